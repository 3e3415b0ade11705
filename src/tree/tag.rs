//! The label and the weight of a node.

use crate::base::Num;
use std::rc::Rc;

/// What is written on the edge into a node.
#[derive(Clone, Debug, Default)]
pub struct Tag {
    pub label: Option<Rc<str>>,
    pub weight: Option<Num>,
}

impl Tag {
    pub fn label(label: impl Into<Rc<str>>) -> Tag {
        Tag { label: Some(label.into()), weight: None }
    }

    pub fn weight(weight: Num) -> Tag {
        Tag { label: None, weight: Some(weight) }
    }

    pub fn or(self, other: Tag) -> Tag {
        Tag { label: self.label.or(other.label), weight: self.weight.or(other.weight) }
    }
}
