//! A cutoff in one sentence, for under a picture and beside a replay. The reason is worked out by
//! [`Moment`], which `why` puts into longer words.

use super::sentence::{between, cutoff_name, reason};
use super::style::{Role, Styled, paint};
use super::words::{self, listed, name, number, side_name};
use crate::report::{BoundSource, Fate, Grounds, Moment, NodeShape, Record, WindowEdge};
use crate::search::{Remark, Side};
use itertools::Itertools;

/// The most skipped children that a sentence names.
const NAMED_CHILDREN: usize = 4;

/// A sentence for each node of a filled record that skipped children, in the order of the search.
pub fn explained(record: &Record) -> impl Iterator<Item = Styled> {
    record.cutoffs().into_iter().filter_map(|moment| sentence(record, &moment))
}

fn sentence(record: &Record, moment: &Moment) -> Option<Styled> {
    let turn = record.nodes[moment.node].turn()?;
    let is_by_table = matches!(moment.remark, Some(Remark::LookUp { .. }));
    let kind = if is_by_table { "cutoff" } else { cutoff_name(Some(turn)) };
    let here = name(record, moment.node);
    let unread = unread(record, moment.node);
    Some(
        paint(Role::Cut, kind)
            .then(format!(" at {here}: {}, so {unread}.", why_safe(record, moment))),
    )
}

/// `MIN gets 2 or less here (β), but MAX already has 3 from [1] (α)`.
pub fn why_safe(record: &Record, moment: &Moment) -> String {
    match moment.grounds(record) {
        Grounds::Rule(remark) => reason(remark),
        Grounds::Crossed { mover, window } => {
            let own = number(moment.edge(record, window, mover).value);
            let further = if mover == Side::Max { "more" } else { "less" };
            let against = opposing_bound(record, &moment.edge(record, window, !mover));
            let letter = words::bound_letter(mover);
            format!("{} gets {own} or {further} here ({letter}), but {against}", side_name(mover))
        }
        Grounds::Average(window) => format!(
            "the average is {} whatever the other outcomes are, but it matters only {}",
            record.nodes[moment.node].result.as_ref().map(words::result).unwrap_or_default(),
            between(window)
        ),
        Grounds::Untold => "the search asks for no more".to_owned(),
    }
}

/// Why the mover gains nothing by going past `edge`.
fn opposing_bound(record: &Record, edge: &WindowEdge) -> String {
    let value = number(edge.value);
    let letter = words::bound_letter(edge.side);
    match edge.source {
        BoundSource::Node(node) | BoundSource::Chance { inherited_from: Some(node), .. } => {
            let side = side_name(edge.side);
            format!("{side} already has {value} from {} ({letter})", name(record, node))
        }
        _ if !edge.value.is_finite() => "nothing is better than that".to_owned(),
        _ if edge.is_leaf_bound => format!("no leaf lies beyond {value} ({letter})"),
        BoundSource::Chance { node, .. } => format!(
            "past {value} ({letter}) this outcome cannot make the average at {} matter",
            name(record, node)
        ),
        BoundSource::Given => format!("the window ends at {value} ({letter})"),
    }
}

/// `4 and 6 are never read`.
fn unread(record: &Record, id: usize) -> String {
    let node = &record.nodes[id];
    let children = node.children.iter().copied();
    let pruned = children.filter(|&child| record.nodes[child].fate == Fate::Pruned).collect_vec();
    let first = pruned.iter().take(NAMED_CHILDREN);
    let mut names = first.map(|&child| value_or_name(record, child)).collect_vec();
    if node.has_more() {
        names.push("any further children".to_owned());
    } else if pruned.len() > NAMED_CHILDREN {
        names.push(words::more(pruned.len() - NAMED_CHILDREN));
    }
    let verb = if pruned.len() == 1 && !node.has_more() { "is" } else { "are" };
    format!("{} {verb} never read", listed(&names))
}

/// A leaf with no label goes by its value.
fn value_or_name(record: &Record, id: usize) -> String {
    match &record.nodes[id].shape {
        NodeShape::Leaf(worth) if record.nodes[id].tag.label.is_none() => words::worth(worth),
        _ => name(record, id),
    }
}
