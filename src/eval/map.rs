//! Persistent maps with any value as a key. The keys are computed, and the values are lazy.

use super::call::Slots;
use super::equal::{hash, is_same_key};
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, guard};
use itertools::Either;
use smallvec::SmallVec;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

/// Up to this size a map is a list in the order of insertion, as in Clojure.
pub const SHORT: usize = 8;

#[derive(Clone, Default)]
pub struct Map(Rc<Entries>);

/// Keys are compared in the language, which may fail, so `im` sees only their hashes. Its hasher has no
/// seed, and so a map has the same order in every run.
type Buckets = im::HashMap<u64, SmallVec<[(Value, Lazy); 1]>, BuildHasherDefault<DefaultHasher>>;

#[derive(Clone)]
enum Entries {
    /// Maps that differ in their values alone share their keys.
    Short(Rc<[Value]>, Slots),
    Long(Buckets, usize),
}

impl Default for Entries {
    fn default() -> Entries {
        Entries::Short(Rc::new([]), Slots::new())
    }
}

impl Map {
    /// Up to [`SHORT`] different `keys`, each with its value.
    #[inline]
    pub fn short(keys: Rc<[Value]>, values: Slots) -> Map {
        Map(Rc::new(Entries::Short(keys, values)))
    }

    pub fn len(&self) -> usize {
        match &*self.0 {
            Entries::Short(keys, _) => keys.len(),
            Entries::Long(_, len) => *len,
        }
    }

    /// The value under a keyword that a short map holds at this very address.
    #[inline]
    pub fn quickly(&self, name: &Rc<String>) -> Option<&Lazy> {
        let Entries::Short(keys, values) = &*self.0 else { return None };
        values.get(
            keys.iter()
                .position(|key| matches!(key, Value::Keyword(own) if Rc::ptr_eq(own, name)))?,
        )
    }

    #[inline]
    pub fn get(&self, key: &Value) -> Result<Option<&Lazy>, Fault> {
        Ok(match &*self.0 {
            Entries::Short(keys, values) => position(keys.iter(), key)?.map(|at| &values[at]),
            Entries::Long(buckets, _) => {
                let bucket = buckets.get(&hash(key)?).map_or(&[][..], |bucket| bucket);
                position(bucket.iter().map(|(own, _)| own), key)?.map(|at| &bucket[at].1)
            }
        })
    }

    /// It changes in place unless it is shared.
    pub fn with(mut self, key: Value, value: Lazy) -> Result<Map, Fault> {
        match Rc::make_mut(&mut self.0) {
            Entries::Short(keys, values) => match position(keys.iter(), &key)? {
                Some(at) => values[at] = value,
                None if keys.len() < SHORT => {
                    *keys = keys.iter().cloned().chain([key]).collect();
                    values.push(value);
                }
                None => {
                    let long = Map(Rc::new(Entries::Long(Buckets::default(), 0)));
                    return self
                        .entries()
                        .chain([(key, value)])
                        .try_fold(long, |map, (key, value)| map.with(key, value));
                }
            },
            Entries::Long(buckets, len) => {
                let hash = hash(&key)?;
                let mut bucket = buckets.get(&hash).cloned().unwrap_or_default();
                if let Some(at) = position(bucket.iter().map(|(own, _)| own), &key)? {
                    bucket[at].1 = value;
                } else {
                    bucket.push((key, value));
                    *len += 1;
                }
                buckets.insert(hash, bucket);
            }
        }
        Ok(self)
    }

    pub fn without(mut self, key: &Value) -> Result<Map, Fault> {
        match Rc::make_mut(&mut self.0) {
            Entries::Short(keys, values) => {
                if let Some(at) = position(keys.iter(), key)? {
                    *keys = keys[..at].iter().chain(&keys[at + 1..]).cloned().collect();
                    values.remove(at);
                }
            }
            Entries::Long(buckets, len) => {
                let hash = hash(key)?;
                let mut bucket = buckets.remove(&hash).unwrap_or_default();
                if let Some(at) = position(bucket.iter().map(|(own, _)| own), key)? {
                    bucket.remove(at);
                    *len -= 1;
                }
                buckets.extend((!bucket.is_empty()).then_some((hash, bucket)));
            }
        }
        Ok(self)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Value, Lazy)> + use<> {
        match &*self.0 {
            Entries::Short(keys, values) => {
                let keys = keys.clone();
                Either::Left(
                    values
                        .clone()
                        .into_iter()
                        .enumerate()
                        .map(move |(at, value)| (keys[at].clone(), value)),
                )
            }
            Entries::Long(buckets, _) => {
                Either::Right(buckets.clone().into_iter().flat_map(|(_, bucket)| bucket))
            }
        }
    }
}

#[inline]
fn position<'a>(
    keys: impl Iterator<Item = &'a Value>,
    key: &Value,
) -> Result<Option<usize>, Fault> {
    for (at, own) in keys.enumerate() {
        if is_same_key(own, key)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

impl Drop for Entries {
    #[inline]
    fn drop(&mut self) {
        match self {
            Entries::Short(keys, values) => {
                if Rc::strong_count(keys) == 1 && !keys.iter().all(Value::is_flat) {
                    guard::dispose(std::mem::take(keys));
                }
                if !values.iter().all(Lazy::is_flat) {
                    guard::dispose(std::mem::take(values));
                }
            }
            Entries::Long(buckets, _) => guard::dispose(std::mem::take(buckets)),
        }
    }
}
