//! A cutoff in one sentence, for under a picture and beside a replay. The reason is worked out by
//! [`Moment`], which `why` puts into longer words.

use super::sentence::{Narrator, between, cutoff_name};
use super::style::{Role, Styled, paint};
use super::words::{self, listed, name};
use crate::report::{BoundSource, Fate, Grounds, Moment, NodeShape, Record, WindowEdge};
use crate::search::Remark;
use crate::tree::Worth;
use itertools::Itertools;

/// The most skipped children that a sentence names.
const NAMED_CHILDREN: usize = 4;

/// A sentence for each node of a filled record that skipped children, in the order of the search.
pub fn explained(narrator: Narrator<'_>) -> impl Iterator<Item = Styled> {
    narrator.record.cutoffs().into_iter().map(move |moment| sentence(narrator, &moment))
}

/// `α cutoff at [2]: MIN gets …, so 4 and 6 are never read.`
pub fn sentence(narrator: Narrator, moment: &Moment) -> Styled {
    let record = narrator.record;
    let is_by_table = matches!(moment.remark, Some(Remark::LookUp { .. }));
    let kind = if is_by_table { "cutoff" } else { cutoff_name(record.nodes[moment.node].turn()) };
    let here = name(record, moment.node);
    let unread = unread(record, moment.node);
    let why = why_safe(narrator, moment);
    paint(Role::Cut, kind).then(format!(" at {here}: {why}, so {unread}."))
}

/// The nodes that [`sentence`] names.
pub fn named_in_sentence(record: &Record, moment: &Moment) -> Vec<usize> {
    let first = pruned_children(record, moment.node).into_iter().take(NAMED_CHILDREN);
    let by_name = first.filter(|&child| unlabelled_leaf(record, child).is_none());
    [moment.node].into_iter().chain(named_in_why_safe(record, moment)).chain(by_name).collect()
}

/// `MIN gets 2 or less here (β), but MAX already has 3 from [1] (α)`.
pub fn why_safe(narrator: Narrator, moment: &Moment) -> String {
    let record = narrator.record;
    let here = moment.node;
    match moment.grounds(record) {
        Grounds::Rule(remark) => narrator.reason(here, remark),
        Grounds::Crossed { mover, window } => {
            let gets = narrator.gets(here, mover, moment.edge(record, window, mover).value);
            let letter = narrator.letter_at(here, mover);
            let against = opposing_bound(narrator, here, &moment.edge(record, window, !mover));
            format!("{gets} here ({letter}), but {against}")
        }
        Grounds::Average(window) => format!(
            "the average is {} whatever the other outcomes are, but it matters only {}",
            record.nodes[here].result.as_ref().map(words::result).unwrap_or_default(),
            between(window)
        ),
        Grounds::Untold => "the search asks for no more".to_owned(),
    }
}

/// The node that [`why_safe`] names, if it names one.
pub fn named_in_why_safe(record: &Record, moment: &Moment) -> Option<usize> {
    let Grounds::Crossed { mover, window } = moment.grounds(record) else { return None };
    let edge = moment.edge(record, window, !mover);
    match edge.source {
        BoundSource::Node(node) | BoundSource::Chance { inherited_from: Some(node), .. } => {
            Some(node)
        }
        _ if !edge.value.is_finite() || edge.is_leaf_bound => None,
        BoundSource::Chance { node, .. } => Some(node),
        BoundSource::Given => None,
    }
}

/// Why the mover at the node `here` gains nothing by going past `edge`.
fn opposing_bound(narrator: Narrator, here: usize, edge: &WindowEdge) -> String {
    let record = narrator.record;
    let value = narrator.number_at(here, edge.value);
    let letter = narrator.letter_at(here, edge.side);
    match edge.source {
        BoundSource::Node(node) | BoundSource::Chance { inherited_from: Some(node), .. } => {
            let has = narrator.already_has(here, edge.side, edge.value);
            let by = if narrator.as_mover { "with" } else { "from" };
            format!("{has} {by} {} ({letter})", name(record, node))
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

fn pruned_children(record: &Record, id: usize) -> Vec<usize> {
    let children = record.nodes[id].children.iter().copied();
    children.filter(|&child| record.nodes[child].fate == Fate::Pruned).collect()
}

/// `4 and 6 are never read`.
fn unread(record: &Record, id: usize) -> String {
    let node = &record.nodes[id];
    let pruned = pruned_children(record, id);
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
    unlabelled_leaf(record, id).map_or_else(|| name(record, id), words::worth)
}

fn unlabelled_leaf(record: &Record, id: usize) -> Option<&Worth> {
    match &record.nodes[id].shape {
        NodeShape::Leaf(worth) if record.nodes[id].tag.label.is_none() => Some(worth),
        _ => None,
    }
}
