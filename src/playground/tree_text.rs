//! A tree as text for the page's editor.

use crate::base::Fault;
use crate::tree::reshape::all;
use crate::tree::{GameTree, Open, Turn, notation};

/// The most nodes of a tree that is edited.
const MAX_NODES: usize = 2000;

/// The columns of the editor.
const WIDTH: usize = 38;

/// A node that is no leaf, taken apart.
pub struct InnerNode {
    pub turn: Turn,
    pub children: Vec<GameTree>,
}

impl InnerNode {
    /// `None` if `node` is a leaf or an unknown.
    pub fn of(node: &GameTree) -> Result<Option<InnerNode>, Fault> {
        let Open::Inner(turn, children) = node.open()? else { return Ok(None) };
        Ok(Some(InnerNode { turn, children: all(children)? }))
    }

    fn has_inner_child(&self) -> bool {
        self.children.iter().any(|child| matches!(child.turn(), Ok(Some(_))))
    }
}

/// `tree` on one line. It fails if the tree is too large to edit.
pub fn flat(tree: &GameTree) -> Result<String, Fault> {
    let written = notation::write(tree, MAX_NODES)?;
    if !written.is_whole {
        let fault = Fault::new("this tree passes the limit of 2,000 nodes for editing");
        return Err(fault.hint("change its text"));
    }
    Ok(written.text)
}

/// `tree` as text that starts in this `column`. A node that is too wide for the editor gets a line
/// for each child, unless all its children are leaves.
pub fn indented(tree: &GameTree, column: usize) -> Result<String, Fault> {
    let one_line = flat(tree)?;
    let InnerNode { turn, children } = match InnerNode::of(tree)? {
        Some(node) if column + one_line.len() > WIDTH && node.has_inner_child() => node,
        _ => return Ok(one_line),
    };
    let label = tree.tag().label.map(|label| notation::label(&label) + ": ").unwrap_or_default();
    let estimate = match tree.written_estimate() {
        Some(leaf) => format!(" :static {}", flat(&leaf)?),
        None => String::new(),
    };
    let mut text = format!("{label}({turn}{estimate}");
    for child in &children {
        text += "\n";
        text += &" ".repeat(column + 2);
        if turn == Turn::Chance
            && let Some(weight) = child.tag().weight
        {
            text += &(weight.fraction() + ": ");
        }
        text += &indented(child, column + 2)?;
    }
    Ok(text + ")")
}
