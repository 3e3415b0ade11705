//! Written-out trees, with a minimax that shares nothing with the library.

use lazymax::search::{Node, Side, Tree};
use proptest::prelude::*;

pub const INFINITY: i32 = i32::MAX;

#[derive(Clone, Debug, PartialEq)]
pub enum Written {
    Leaf(i32),
    Turn(Side, Vec<Written>),
    /// A leaf that fails when it is read, as `?` does at the prompt.
    Unknown,
}

impl Tree for &Written {
    type Value = i32;
    type Error = &'static str;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, &'static str> {
        match *self {
            Written::Leaf(value) => Ok(Node::Leaf(*value)),
            Written::Turn(side, children) => Ok(Node::Turn(*side, children.iter())),
            Written::Unknown => Err("an unknown leaf was read"),
        }
    }
}

impl Written {
    pub fn children(&self) -> &[Written] {
        match self {
            Written::Turn(_, children) => children,
            Written::Leaf(_) | Written::Unknown => &[],
        }
    }

    pub fn value(&self) -> i32 {
        let values = self.children().iter().map(Written::value);
        match self {
            Written::Leaf(value) => *value,
            Written::Turn(Side::Max, _) => values.max().unwrap(),
            Written::Turn(Side::Min, _) => values.min().unwrap(),
            Written::Unknown => panic!("an unknown leaf has no value"),
        }
    }

    /// The first child that has the value of this node.
    pub fn first_best_move(&self) -> Option<usize> {
        self.children().iter().position(|child| child.value() == self.value())
    }

    /// The same game with MAX and MIN swapped, and the leaves negated.
    pub fn swapped(&self) -> Written {
        match self {
            Written::Leaf(value) => Written::Leaf(-value),
            Written::Turn(side, children) => {
                Written::Turn(!*side, children.iter().map(Written::swapped).collect())
            }
            Written::Unknown => Written::Unknown,
        }
    }

    /// This tree with `filler` in place of each subtree whose path is not among `kept`.
    pub fn keeping(&self, kept: &[Vec<usize>], filler: &Written) -> Written {
        self.keeping_below(&[], kept, filler)
    }

    fn keeping_below(&self, path: &[usize], kept: &[Vec<usize>], filler: &Written) -> Written {
        if !kept.iter().any(|kept| kept == path) {
            return filler.clone();
        }
        let Written::Turn(side, children) = self else { return self.clone() };
        let children = children
            .iter()
            .enumerate()
            .map(|(index, child)| child.keeping_below(&[path, &[index]].concat(), kept, filler));
        Written::Turn(*side, children.collect())
    }
}

/// Ragged trees whose turns come in any order. The leaves are few numbers and the two infinities,
/// so that ties are common.
pub fn trees() -> impl Strategy<Value = Written> {
    let value = prop_oneof![12 => -3..=3, 1 => Just(INFINITY), 1 => Just(-INFINITY)];
    turns(value.prop_map(Written::Leaf).prop_recursive(5, 60, 3, turns))
}

fn turns(children: impl Strategy<Value = Written>) -> impl Strategy<Value = Written> {
    let side = prop_oneof![Just(Side::Max), Just(Side::Min)];
    (side, prop::collection::vec(children, 1..=4))
        .prop_map(|(side, children)| Written::Turn(side, children))
}
