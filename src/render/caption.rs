//! What is written at one node of a picture on the terminal.

use super::style::{Role, Styled, paint};
use super::words::{self, clipped, number};
use crate::report::{Cutoff, Fate, NodeRecord, NodeShape};
use crate::tree::Turn;
use itertools::Itertools;

/// `1/4: B:`, or nothing.
pub fn tag(node: &NodeRecord) -> String {
    let weight = node.tag.weight.as_ref().map(|weight| clipped(&weight.fraction(), 24));
    let label = node.tag.label.as_deref().map(words::label);
    weight.into_iter().chain(label).map(|text| format!("{text}:")).join(" ")
}

/// `min ≤ 2`, `12`, or in brackets what was never entered.
pub fn body(node: &NodeRecord) -> String {
    let text = match (&node.shape, &node.result) {
        (NodeShape::Inner(turn), Some(result)) => format!("{turn} {}", words::result(result)),
        (NodeShape::Inner(turn), None) => turn.to_string(),
        (NodeShape::Leaf(worth), _) => words::worth(worth),
        (NodeShape::Static(worth), _) => format!("≈{}", words::worth(worth)),
        (NodeShape::Unknown(name), _) => words::label(name.as_deref().unwrap_or("?")),
        (NodeShape::Unseen, _) => "_".to_owned(),
    };
    if node.is_skipped() { format!("({text})") } else { text }
}

/// `α 3 ≥ β 2`, if the node's bounds crossed.
pub fn crossing(node: &NodeRecord) -> Option<String> {
    match (&node.cutoff, node.turn()) {
        (Some(Cutoff { window: Some(window), reason: None }), Some(Turn::Side(_))) => {
            let test = words::closing(window.cut);
            Some(format!("α {} {test} β {}", number(&window.alpha), number(&window.beta)))
        }
        _ => None,
    }
}

/// `text` in the colour of `node`.
pub fn painted(node: &NodeRecord, text: &str) -> Styled {
    let role = match node.fate {
        _ if node.is_best => Role::Best,
        Fate::Entered => Role::Plain,
        _ => Role::Faint,
    };
    paint(role, text)
}

/// The body in its colour, and marked if the search stands there.
pub fn marked(node: &NodeRecord, is_current: bool) -> Styled {
    let body = body(node);
    if is_current { paint(Role::Current, format!("▶{body}◀")) } else { painted(node, &body) }
}
