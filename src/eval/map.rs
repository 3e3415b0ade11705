//! Persistent maps with any value as a key. The keys are computed, and the values are lazy.

use super::equal::{hash, is_same_key};
use super::thunk::{Lazy, LazyVec};
use super::value::Value;
use crate::base::{Fault, guard};
use itertools::{Either, Itertools};
use smallvec::SmallVec;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

/// Up to this size a map is a list in the order of insertion, as in Clojure.
pub const SHORT_MAP: usize = 8;

#[derive(Clone, Default)]
pub struct Map(Rc<MapData>);

/// The entries by the hashes of their keys. Comparing two keys runs code that may fail, so `im`
/// cannot be given the keys themselves. Its hasher has no seed, so a map has the same order in
/// every run.
type Buckets = im::HashMap<u64, SmallVec<[BucketEntry; 1]>, BuildHasherDefault<DefaultHasher>>;

#[derive(Clone)]
struct BucketEntry {
    key: Value,
    value: Lazy,
    /// How many keys were added to the map before this one.
    rank: u64,
}

#[derive(Clone)]
enum MapData {
    /// Maps that differ in their values alone share their keys.
    Short {
        keys: Rc<[Value]>,
        values: LazyVec,
    },
    Long {
        buckets: Buckets,
        len: usize,
        next_rank: u64,
    },
}

impl Default for MapData {
    fn default() -> MapData {
        MapData::Short { keys: Rc::new([]), values: LazyVec::new() }
    }
}

impl Map {
    /// Up to [`SHORT_MAP`] different `keys`, each with its value.
    #[inline]
    pub fn short(keys: Rc<[Value]>, values: LazyVec) -> Map {
        Map(Rc::new(MapData::Short { keys, values }))
    }

    pub fn len(&self) -> usize {
        match &*self.0 {
            MapData::Short { keys, .. } => keys.len(),
            MapData::Long { len, .. } => *len,
        }
    }

    /// A fast path for a keyword of a short map, which compares addresses only. If it finds
    /// nothing, [`Map::get`] still may.
    #[inline]
    pub fn get_by_address(&self, keyword: &Rc<String>) -> Option<&Lazy> {
        let MapData::Short { keys, values } = &*self.0 else { return None };
        let index = keys
            .iter()
            .position(|key| matches!(key, Value::Keyword(own) if Rc::ptr_eq(own, keyword)));
        values.get(index?)
    }

    #[inline]
    pub fn get(&self, key: &Value) -> Result<Option<&Lazy>, Fault> {
        Ok(match &*self.0 {
            MapData::Short { keys, values } => position(keys.iter(), key)?.map(|at| &values[at]),
            MapData::Long { buckets, .. } => {
                let Some(bucket) = buckets.get(&hash(key)?) else { return Ok(None) };
                position_in_bucket(bucket, key)?.map(|at| &bucket[at].value)
            }
        })
    }

    /// The map with `value` under `key`. It is changed in place unless it is shared.
    pub fn with(mut self, key: Value, value: Lazy) -> Result<Map, Fault> {
        match Rc::make_mut(&mut self.0) {
            MapData::Short { keys, values } => match position(keys.iter(), &key)? {
                Some(at) => values[at] = value,
                None if keys.len() < SHORT_MAP => {
                    *keys = keys.iter().cloned().chain([key]).collect();
                    values.push(value);
                }
                None => {
                    let empty = MapData::Long { buckets: Buckets::default(), len: 0, next_rank: 0 };
                    let long = Map(Rc::new(empty));
                    return long.with_all(self.entries())?.with(key, value);
                }
            },
            MapData::Long { buckets, len, next_rank } => {
                let hash = hash(&key)?;
                let mut bucket = buckets.get(&hash).cloned().unwrap_or_default();
                if let Some(at) = position_in_bucket(&bucket, &key)? {
                    bucket[at].value = value;
                } else {
                    bucket.push(BucketEntry { key, value, rank: *next_rank });
                    *next_rank += 1;
                    *len += 1;
                }
                buckets.insert(hash, bucket);
            }
        }
        Ok(self)
    }

    pub fn with_all(self, mut entries: impl Iterator<Item = (Value, Lazy)>) -> Result<Map, Fault> {
        entries.try_fold(self, |map, (key, value)| map.with(key, value))
    }

    pub fn without(mut self, key: &Value) -> Result<Map, Fault> {
        match Rc::make_mut(&mut self.0) {
            MapData::Short { keys, values } => {
                if let Some(at) = position(keys.iter(), key)? {
                    *keys = keys[..at].iter().chain(&keys[at + 1..]).cloned().collect();
                    values.remove(at);
                }
            }
            MapData::Long { buckets, len, .. } => {
                let hash = hash(key)?;
                let mut bucket = buckets.remove(&hash).unwrap_or_default();
                if let Some(at) = position_in_bucket(&bucket, key)? {
                    bucket.remove(at);
                    *len -= 1;
                }
                if !bucket.is_empty() {
                    buckets.insert(hash, bucket);
                }
            }
        }
        Ok(self)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Value, Lazy)> + use<> {
        match &*self.0 {
            MapData::Short { keys, values } => {
                let keys = keys.clone();
                let values = values.clone().into_iter().enumerate();
                Either::Left(values.map(move |(at, value)| (keys[at].clone(), value)))
            }
            MapData::Long { buckets, .. } => {
                let entries = buckets.clone().into_iter().flat_map(|(_, bucket)| bucket);
                Either::Right(entries.map(|entry| (entry.key, entry.value)))
            }
        }
    }

    /// The entries in the order in which their keys were added, even in a long map.
    pub fn entries_as_added(&self) -> Vec<(Value, Lazy)> {
        let MapData::Long { buckets, .. } = &*self.0 else { return self.entries().collect() };
        let entries = buckets.values().flatten().sorted_by_key(|entry| entry.rank);
        entries.map(|entry| (entry.key.clone(), entry.value.clone())).collect()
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

fn position_in_bucket(bucket: &[BucketEntry], key: &Value) -> Result<Option<usize>, Fault> {
    position(bucket.iter().map(|entry| &entry.key), key)
}

impl Drop for MapData {
    /// Maps may nest too deep to drop by recursion.
    #[inline]
    fn drop(&mut self) {
        match self {
            MapData::Short { keys, values } => {
                if Rc::strong_count(keys) == 1 && !keys.iter().all(Value::is_flat) {
                    guard::dispose(std::mem::take(keys));
                }
                if !values.iter().all(Lazy::is_flat) {
                    guard::dispose(std::mem::take(values));
                }
            }
            MapData::Long { buckets, .. } => guard::dispose(std::mem::take(buckets)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Num;
    use crate::eval::testing::integer;

    fn key(number: i64) -> Value {
        Num::Int(number).into()
    }

    fn squares(numbers: impl Iterator<Item = i64>) -> Map {
        Map::default().with_all(numbers.map(|n| (key(n), integer(n * n)))).unwrap()
    }

    fn at(map: &Map, number: i64) -> Option<i64> {
        map.get(&key(number)).unwrap()?.computed()?.int()
    }

    #[test]
    fn a_short_map_keeps_the_order_of_insertion() {
        let keys: Vec<_> =
            squares([3, 1, 2, 1].into_iter()).entries().map(|(key, _)| key.int()).collect();
        assert_eq!(keys, [Some(3), Some(1), Some(2)]);
    }

    #[test]
    fn a_change_leaves_the_original_alone_at_any_size() {
        for size in [3, 8, 9, 100] {
            let original = squares(0..size);
            let changed =
                original.clone().with(key(1), integer(-1)).unwrap().without(&key(2)).unwrap();
            assert_eq!([at(&changed, 1), at(&changed, 2)], [Some(-1), None]);
            assert_eq!([at(&original, 1), at(&original, 2)], [Some(1), Some(4)]);
            assert_eq!(changed.len() + 1, original.len());
        }
    }
}
