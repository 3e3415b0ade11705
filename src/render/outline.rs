//! A tree as an indented list, a node a line.

use super::caption;
use super::page::Lines;
use super::picture::Item;
use super::sentence::cutoff_name;
use super::style::{Role, Styled, paint, styled};
use super::words::grouped;
use crate::report::{Fate, NodeRecord, Record};

/// The most plies by which a line is indented.
pub const DEEPEST: usize = 24;

pub(super) fn draw(record: &Record, items: &[Item], current: Option<usize>) -> Lines {
    let mut is_last = vec![false; items.len()];
    items.iter().filter_map(|item| item.children.last()).for_each(|&last| is_last[last] = true);
    let mut rails: Vec<&str> = Vec::new();
    let line = |(item, is_last): (&Item, bool)| {
        let node = &record.nodes[item.node];
        rails.truncate(item.ply.saturating_sub(1));
        let indent = match rails.get(..DEEPEST) {
            Some(first) => format!("{}({}) ", first.concat(), item.ply),
            None => rails.concat(),
        };
        let branch = if item.ply == 0 { Styled::default() } else { branch(item, node, is_last) };
        if item.ply > 0 {
            rails.push(if is_last { "   " } else { "│  " });
        }
        styled![indent, branch, text(item, node, current == Some(item.node))]
    };
    items.iter().zip(is_last).map(line).collect()
}

fn branch(item: &Item, node: &NodeRecord, is_last: bool) -> Styled {
    let (light, heavy) = if is_last { ("└", "┕━ ") } else { ("├", "┝━ ") };
    match node.fate {
        _ if item.is_rest => styled![light, "─ "],
        _ if node.is_best => paint(Role::Best, heavy),
        Fate::Pruned => styled![light, paint(Role::Cut, "╳"), " "],
        _ => styled![light, "─ "],
    }
}

fn text(item: &Item, node: &NodeRecord, is_current: bool) -> Styled {
    if item.is_rest {
        let all = node.width.map(|width| format!(" {} children in all", grouped(width as u64)));
        return paint(Role::Faint, format!("…{}", all.unwrap_or_default()));
    }
    let tag = Some(caption::tag(node)).filter(|tag| !tag.is_empty());
    let is_folded = node.turn().is_some() && item.children.is_empty();
    let cutoff = node.cutoff.as_ref().map(|_| match caption::crossing(node) {
        Some(crossing) => format!(" {}: {crossing}", cutoff_name(node.turn())),
        None => " cutoff".to_owned(),
    });
    let parts = [
        tag.map(|tag| caption::painted(node, &tag)),
        Some(caption::marked(node, is_current)),
        is_folded.then(|| paint(Role::Faint, "…")),
        cutoff.map(|cutoff| paint(Role::Cut, &cutoff)),
    ];
    Styled::join(parts.into_iter().flatten(), " ")
}
