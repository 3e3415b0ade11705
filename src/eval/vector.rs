//! Vectors, whose items are lazy.

use super::call::Slots;
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Num, guard};
use crate::tree::GameTree;
use std::rc::Rc;

/// Up to this length a change copies the vector. A longer one shares its structure.
const SHORT: usize = 32;

#[derive(Clone)]
pub struct Vector(Rc<Inner>);

struct Inner {
    items: Items,
    /// The tree that a literal was parsed into, which knows where each leaf was written.
    literal: Option<GameTree>,
}

#[derive(Clone)]
enum Items {
    Short(Slots),
    Long(Box<im::Vector<Lazy>>),
}

impl Vector {
    #[inline]
    fn new(items: Items) -> Vector {
        let items = match items {
            Items::Short(items) if items.len() > SHORT => {
                Items::Long(Box::new(items.into_iter().collect()))
            }
            items => items,
        };
        Vector(Rc::new(Inner { items, literal: None }))
    }

    /// A literal as a value: a number, a vector if it is a bare list, and otherwise a tree.
    pub fn unpack(literal: &GameTree) -> Value {
        let Some(items) = literal.items() else {
            return literal
                .plain_score()
                .cloned()
                .map_or_else(|| literal.clone().into(), Value::Num);
        };
        let mut vector: Vector =
            guard::deeper(|| items.map(Vector::unpack).map(Lazy::Now).collect());
        if let Some(inner) = Rc::get_mut(&mut vector.0) {
            inner.literal = Some(literal.clone());
        }
        Value::Vector(vector)
    }

    /// These whole numbers, if all are there. It is filled in place, since moving it costs as much.
    #[inline]
    pub fn of_wholes(wholes: impl ExactSizeIterator<Item = Option<i64>>) -> Option<Vector> {
        let mut inner = Rc::new(Inner { items: Items::Short(Slots::new()), literal: None });
        let (Items::Short(items), ..=SHORT) = (&mut Rc::get_mut(&mut inner)?.items, wholes.len())
        else {
            return None;
        };
        for whole in wholes {
            items.push(Num::Int(whole?).into());
        }
        Some(Vector(inner))
    }

    pub fn literal(&self) -> Option<&GameTree> {
        self.0.literal.as_ref()
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.0.items {
            Items::Short(items) => items.len(),
            Items::Long(items) => items.len(),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&Lazy> {
        match &self.0.items {
            Items::Short(items) => items.get(index),
            Items::Long(items) => items.get(index),
        }
    }

    /// The item at a number of the language.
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

    pub fn is_same(&self, other: &Vector) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// The vector with `item` at `index`, which is its length at most.
    pub fn with(&self, index: usize, item: Lazy) -> Vector {
        let mut items = self.0.items.clone();
        match (&mut items, index < self.len()) {
            (Items::Short(items), true) => items[index] = item,
            (Items::Short(items), false) => items.push(item),
            (Items::Long(items), true) => items[index] = item,
            (Items::Long(items), false) => items.push_back(item),
        }
        Vector::new(items)
    }

    pub fn without_last(&self) -> Vector {
        let mut items = self.0.items.clone();
        match &mut items {
            Items::Short(items) => items.pop(),
            Items::Long(items) => items.pop_back(),
        };
        Vector::new(items)
    }
}

impl From<Slots> for Vector {
    #[inline]
    fn from(items: Slots) -> Vector {
        if items.len() > SHORT {
            return Vector::new(Items::Short(items));
        }
        Vector(Rc::new(Inner { items: Items::Short(items), literal: None }))
    }
}

impl FromIterator<Lazy> for Vector {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Lazy>>(items: I) -> Vector {
        Vector::new(Items::Short(items.into_iter().collect()))
    }
}

impl Drop for Inner {
    #[inline]
    fn drop(&mut self) {
        if !matches!(&self.items, Items::Short(items) if items.iter().all(Lazy::is_flat)) {
            guard::dispose(std::mem::replace(&mut self.items, Items::Short(Slots::new())));
        }
    }
}
