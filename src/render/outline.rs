//! A tree as an indented list, a node a line.

use super::caption;
use super::page::Lines;
use super::picture::PictureItem;
use super::sentence::cutoff_name;
use super::style::{Role, Styled, paint, styled};
use super::words::grouped;
use crate::report::{Fate, NodeRecord, Record};

/// The most plies by which a line is indented.
pub const MAX_INDENT: usize = 24;

pub(super) fn draw(record: &Record, items: &[PictureItem], current: Option<usize>) -> Lines {
    let mut is_last = vec![false; items.len()];
    for &last in items.iter().filter_map(|item| item.children.last()) {
        is_last[last] = true;
    }
    let mut lines = Lines::new();
    // For each ply above the current item, the upright line that leads on to later siblings.
    let mut rails: Vec<&str> = Vec::new();
    for (item, is_last) in items.iter().zip(is_last).filter(|(item, _)| !item.is_hidden(record)) {
        let node = &record.nodes[item.node];
        let text = text(item, node, current == Some(item.node));
        if item.ply == 0 {
            lines.push(text);
            continue;
        }
        rails.truncate(item.ply - 1);
        let indent = match rails.get(..MAX_INDENT) {
            Some(first) => format!("{}({}) ", first.concat(), item.ply),
            None => rails.concat(),
        };
        lines.push(styled![indent, branch(item, node, is_last), text]);
        rails.push(if is_last { "   " } else { "│  " });
    }
    lines
}

fn branch(item: &PictureItem, node: &NodeRecord, is_last: bool) -> Styled {
    let light = if is_last { "└" } else { "├" };
    let heavy = if is_last { "┕━ " } else { "┝━ " };
    match node.fate {
        _ if item.is_rest => styled![light, "─ "],
        _ if node.is_best => paint(Role::Best, heavy),
        Fate::Pruned => styled![light, paint(Role::Cut, "╳"), " "],
        _ => styled![light, "─ "],
    }
}

fn text(item: &PictureItem, node: &NodeRecord, is_current: bool) -> Styled {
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
