//! Each cutoff of a search, explained in a sentence.

use super::sentence::{between, cutoff_name, reason};
use super::style::{Role, Styled, paint};
use super::words::{self, counted, listed, name, number};
use crate::base::Num;
use crate::report::{Cutoff, Event, Fate, Origins, Record, Shape, Step};
use crate::search::{Remark, Side, Window};
use crate::tree::Turn;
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
        let has_own_reason = node
            .cutoff
            .as_ref()?
            .reason
            .as_ref()
            .is_some_and(|it| matches!(it, Remark::LookUp { .. }));
        let kind = paint(Role::Cut, cutoff_name(node.turn().filter(|_| !has_own_reason)));
        Some(kind.then(format!(
            " at {}: {why}, so {}.",
            name(record, step.node),
            unread(record, step.node)
        )))
    })
}

/// Why the cutoff that `step` is, if it is one, is safe; and the node whose value set the bound that
/// the mover has run up against.
pub fn of_step(record: &Record, step: &Step, origins: Origins) -> Option<(String, Option<usize>)> {
    let node = Some(&record.nodes[step.node]).filter(|_| step.event.skips())?;
    // The cutoff in the picture may be that of a later pass.
    let has_crossed = step.window.as_ref().is_some_and(|window| window.alpha >= window.beta);
    let reason = node.cutoff.as_ref().and_then(|cutoff| cutoff.reason.clone());
    let is_recalled = |reason: &Remark<_>| matches!(reason, Remark::LookUp { .. });
    let reason = reason.filter(|reason| !(has_crossed && is_recalled(reason)));
    if reason.is_none() && !has_crossed && node.turn() != Some(Turn::Chance) {
        return None;
    }
    let (turn, cutoff) = (node.turn()?, Cutoff { window: step.window.clone(), reason });
    let origin = if turn == Turn::Side(Side::Max) { origins.beta } else { origins.alpha };
    let why = why(record, step.node, turn, &cutoff, origins);
    Some((format!("This is safe: {why}."), origin))
}

fn why(record: &Record, id: usize, turn: Turn, cutoff: &Cutoff, origins: Origins) -> String {
    let is_chance = |node: &usize| record.nodes[*node].turn() == Some(Turn::Chance);
    let held = |side: &str, greek: char, bound: &Num, origin: Option<usize>| match origin {
        Some(node) => {
            format!("{side} already has {} from {} ({greek})", number(bound), name(record, node))
        }
        None if !bound.is_finite() => "nothing is better than that".to_owned(),
        None if record.bounds.as_ref().is_some_and(|(low, high)| [low, high].contains(&bound)) => {
            format!("no leaf lies beyond {} ({greek})", number(bound))
        }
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
        (None, None, _) => "the search asks for no more".to_owned(),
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
