//! Persistent vectors, whose items are lazy.

use super::thunk::{Lazy, LazyVec};
use super::value::Value;
use crate::base::{Num, guard};
use crate::tree::GameTree;
use std::ops::Range;
use std::rc::Rc;

/// Up to this length a change copies the vector. A longer one shares its structure.
const SHORT: usize = 32;

#[derive(Clone)]
pub struct Vector(Rc<VectorData>);

struct VectorData {
    items: VectorItems,
    /// The tree that a literal was parsed into, which knows where each leaf was written.
    literal: Option<GameTree>,
}

#[derive(Clone)]
enum VectorItems {
    Short(LazyVec),
    Long(Box<SharedSlice>),
}

/// A part of an `im` vector. Taking a smaller part only moves the ends, so it takes constant time,
/// and as in Clojure it keeps the other items alive. `im`'s own slicing is faulty.
#[derive(Clone)]
struct SharedSlice {
    all: im::Vector<Lazy>,
    visible: Range<usize>,
}

impl SharedSlice {
    fn get(&self, index: usize) -> Option<&Lazy> {
        if index < self.visible.len() { self.all.get(self.visible.start + index) } else { None }
    }

    /// Puts `item` at `index`, which is the length at most.
    fn set(&mut self, index: usize, item: Lazy) {
        let position = self.visible.start + index;
        match self.all.get_mut(position) {
            Some(old) => *old = item,
            None => self.all.push_back(item),
        }
        self.visible.end = self.visible.end.max(position + 1);
    }

    fn pop(&mut self) {
        if self.visible.end == self.all.len() {
            self.all.pop_back();
        }
        self.visible.end -= 1;
    }
}

impl Vector {
    #[inline]
    fn new(items: VectorItems) -> Vector {
        Vector(Rc::new(VectorData { items, literal: None }))
    }

    #[cold]
    fn long(items: LazyVec) -> Vector {
        let visible = 0..items.len();
        Vector::new(VectorItems::Long(Box::new(SharedSlice {
            all: items.into_iter().collect(),
            visible,
        })))
    }

    /// A parsed literal as a value: a vector if it is a bare list, a number if it is one, or else a
    /// tree.
    pub fn unpack(literal: &GameTree) -> Value {
        let Some(items) = literal.items() else {
            return match literal.plain_score() {
                Some(number) => number.clone().into(),
                None => literal.clone().into(),
            };
        };
        let mut vector: Vector =
            guard::deeper(|| items.map(Vector::unpack).map(Lazy::Now).collect());
        if let Some(data) = Rc::get_mut(&mut vector.0) {
            data.literal = Some(literal.clone());
        }
        Value::Vector(vector)
    }

    /// A short vector of `integers`, if none is missing. It is filled in place, because moving the
    /// items into it would cost as much as computing them.
    #[inline]
    pub fn of_integers(integers: impl ExactSizeIterator<Item = Option<i64>>) -> Option<Vector> {
        if integers.len() > SHORT {
            return None;
        }
        let mut vector = Vector::new(VectorItems::Short(LazyVec::new()));
        let VectorItems::Short(items) = &mut Rc::get_mut(&mut vector.0)?.items else { return None };
        for integer in integers {
            items.push(Num::Int(integer?).into());
        }
        Some(vector)
    }

    pub fn literal(&self) -> Option<&GameTree> {
        self.0.literal.as_ref()
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.0.items {
            VectorItems::Short(items) => items.len(),
            VectorItems::Long(slice) => slice.visible.len(),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&Lazy> {
        match &self.0.items {
            VectorItems::Short(items) => items.get(index),
            VectorItems::Long(slice) => slice.get(index),
        }
    }

    /// The item at `index`, if that is a whole number within the vector.
    #[inline]
    pub fn at(&self, index: &Num) -> Option<&Lazy> {
        match index {
            Num::Int(index) => self.get(usize::try_from(*index).ok()?),
            _ => None,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Lazy> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// Whether the two are the very same vector.
    pub fn is_same(&self, other: &Vector) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// The vector with `item` at `index`, which is its length at most.
    pub fn with(&self, index: usize, item: Lazy) -> Vector {
        match self.0.items.clone() {
            VectorItems::Short(mut items) => {
                match items.get_mut(index) {
                    Some(old) => *old = item,
                    None => items.push(item),
                }
                items.into()
            }
            VectorItems::Long(mut slice) => {
                slice.set(index, item);
                Vector::new(VectorItems::Long(slice))
            }
        }
    }

    /// The vector without its last item, if it has one.
    pub fn without_last(&self) -> Option<Vector> {
        let mut items = self.0.items.clone();
        match &mut items {
            _ if self.len() == 0 => return None,
            VectorItems::Short(items) => drop(items.pop()),
            VectorItems::Long(slice) => slice.pop(),
        }
        Some(Vector::new(items))
    }

    /// The items in `range`, if that lies within the vector. The time does not grow with their
    /// number.
    pub fn slice(&self, range: Range<usize>) -> Option<Vector> {
        if range.start > range.end || range.end > self.len() {
            return None;
        }
        Some(match &self.0.items {
            VectorItems::Long(slice) if range.len() > SHORT => {
                let offset = slice.visible.start;
                let visible = offset + range.start..offset + range.end;
                Vector::new(VectorItems::Long(Box::new(SharedSlice {
                    all: slice.all.clone(),
                    visible,
                })))
            }
            _ => range.filter_map(|index| self.get(index)).cloned().collect(),
        })
    }
}

impl From<LazyVec> for Vector {
    #[inline]
    fn from(items: LazyVec) -> Vector {
        if items.len() > SHORT {
            Vector::long(items)
        } else {
            Vector::new(VectorItems::Short(items))
        }
    }
}

impl FromIterator<Lazy> for Vector {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Lazy>>(items: I) -> Vector {
        LazyVec::from_iter(items).into()
    }
}

impl Drop for VectorData {
    /// Vectors may nest too deep to drop by recursion.
    #[inline]
    fn drop(&mut self) {
        if !matches!(&self.items, VectorItems::Short(items) if items.iter().all(Lazy::is_flat)) {
            guard::dispose(std::mem::replace(&mut self.items, VectorItems::Short(LazyVec::new())));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::integer;
    use crate::search::random::{draw, pick};

    fn integers(vector: &Vector) -> Vec<i64> {
        vector.iter().map(|item| item.computed().unwrap().int().unwrap()).collect()
    }

    #[test]
    fn any_changes_act_as_on_a_plain_vector_and_leave_the_original_alone() {
        for seed in 0..20 {
            let mut model: Vec<i64> = (0..80).collect();
            let mut vector: Vector = model.iter().copied().map(integer).collect();
            for round in 100..200_i64 {
                let bits = draw(seed, round.cast_unsigned());
                let original = (vector.clone(), model.clone());
                let len = model.len();
                match pick(draw(bits, 0), 5) {
                    0 if len > 4 => {
                        let range = pick(bits, 3)..len - pick(draw(bits, 1), 3);
                        vector = vector.slice(range.clone()).unwrap();
                        model = model[range].to_vec();
                    }
                    1 if len > 0 => {
                        vector = vector.without_last().unwrap();
                        model.pop();
                    }
                    2 if len > 0 => {
                        vector = vector.with(pick(bits, len), integer(round));
                        model[pick(bits, len)] = round;
                    }
                    _ => {
                        vector = vector.with(len, integer(round));
                        model.push(round);
                    }
                }
                assert_eq!(integers(&vector), model);
                assert!(vector.get(model.len()).is_none());
                assert_eq!(integers(&original.0), original.1);
            }
        }
    }

    #[test]
    fn a_long_slice_copies_no_item() {
        let vector: Vector = (0..1000).map(integer).collect();
        let slice = vector.slice(100..900).unwrap().slice(400..800).unwrap();
        assert!(std::ptr::eq(slice.get(0).unwrap(), vector.get(500).unwrap()));
    }

    #[test]
    fn a_slice_must_lie_within_the_vector() {
        let vector: Vector = (0..3).map(integer).collect();
        assert_eq!(vector.slice(3..3).unwrap().len(), 0);
        assert!(vector.slice(1..4).is_none());
        assert!(vector.slice(Range { start: 2, end: 1 }).is_none());
    }
}
