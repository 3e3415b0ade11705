//! Each cutoff of a search, explained in a sentence.

use super::sentence::{between, cutoff_name, reason};
use super::style::{Role, Styled, paint};
use super::words::{self, counted, listed, name, number};
use crate::report::{Cutoff, Event, Fate, Origins, Record, Shape};
use crate::search::{Side, Window};
use crate::tree::{Num, Turn};
use itertools::Itertools;

/// The skipped children that are named.
const NAMED: usize = 4;

/// A sentence for each node of a filled record that skipped children, in the order of the search.
pub fn explained(record: &Record) -> impl Iterator<Item = Styled> {
    let steps = record.steps.iter().zip(record.origins());
    let cuts = steps.filter(|(step, _)| matches!(step.event, Event::Cutoff { .. }));
    // A node that was searched twice is pictured as the last search left it.
    let last: Vec<_> = cuts.rev().unique_by(|(step, _)| step.node).collect();
    last.into_iter().rev().filter_map(|(step, origins)| {
        let node = &record.nodes[step.node];
        let why = why(record, step.node, node.turn()?, node.cutoff.as_ref()?, origins);
        let kind = paint(Role::Cut, cutoff_name(node.turn()));
        Some(kind.then(format!(
            " at {}: {why}, so {}.",
            name(record, step.node),
            unread(record, step.node)
        )))
    })
}

fn why(record: &Record, id: usize, turn: Turn, cutoff: &Cutoff, origins: Origins) -> String {
    let is_chance = |node: &usize| record.nodes[*node].turn() == Some(Turn::Chance);
    let held = |side: &str, greek: char, bound: &Num, origin: Option<usize>| match origin {
        Some(node) => {
            format!("{side} already has {} from {} ({greek})", number(bound), name(record, node))
        }
        None if !bound.is_finite() => "nothing is better than that".to_owned(),
        None if let Some(chance) = record.ancestry(id).find(is_chance) => format!(
            "past {} ({greek}) this outcome cannot make the average at {} matter",
            number(bound),
            name(record, chance)
        ),
        None => format!("the window ends at {} ({greek})", number(bound)),
    };
    match (&cutoff.reason, &cutoff.window, turn) {
        (Some(remark), ..) => reason(remark),
        (None, Some(Window { alpha, beta, .. }), Turn::Side(Side::Max)) => format!(
            "MAX gets {} or more here (α), but {}",
            number(alpha),
            held("MIN", 'β', beta, origins.beta)
        ),
        (None, Some(Window { alpha, beta, .. }), Turn::Side(Side::Min)) => format!(
            "MIN gets {} or less here (β), but {}",
            number(beta),
            held("MAX", 'α', alpha, origins.alpha)
        ),
        (None, Some(Window { alpha, beta, .. }), _) => format!(
            "the average is {} whatever the other outcomes are, but it matters only {}",
            record.nodes[id].result.as_ref().map(words::result).unwrap_or_default(),
            between(alpha, beta)
        ),
        (None, None, _) => "the other children cannot matter".to_owned(),
    }
}

/// `4 and 6 are never read`.
fn unread(record: &Record, id: usize) -> String {
    let node = &record.nodes[id];
    let pruned = || node.children.iter().filter(|&&child| record.nodes[child].fate == Fate::Pruned);
    let call = |&child: &usize| match &record.nodes[child] {
        leaf if leaf.tag.label.is_none()
            && let Shape::Leaf(worth) = &leaf.shape =>
        {
            words::worth(worth)
        }
        _ => name(record, child),
    };
    let mut names: Vec<String> = pruned().take(NAMED).map(call).collect();
    let count = pruned().count();
    if node.has_more() {
        names.push("any further children".to_owned());
    } else if count > NAMED {
        names.push(counted((count - NAMED) as u64, "more", "more"));
    }
    let verb = if count == 1 && !node.has_more() { "is" } else { "are" };
    format!("{} {verb} never read", listed(&names))
}
