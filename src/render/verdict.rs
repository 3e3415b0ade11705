//! What `verify` or `lazymax check` has found, as text.

use super::error::{self, Place};
use super::lesson::{departure, named};
use super::page::{Lines, Page};
use super::search::{filled, pictured};
use super::style::{Role, Styled, paint, styled};
use super::table::{Align, table};
use super::words::{self, grouped, harmless, listed};
use crate::base::Fault;
use crate::lesson::{FailureKind, Finding, Reply, Verdict};
use crate::search::Cut;
use crate::tree::Path;
use itertools::Itertools;

/// The leaves that a row names.
const NAMED_LEAVES: usize = 12;

/// The result of the check, in words that follow the program's name.
pub fn outcome(verdict: &Verdict) -> Styled {
    let Some(finding) = &verdict.finding else {
        let praise = if verdict.is_optimal.is_some() { "correct and optimal" } else { "correct" };
        return styled!["is ", paint(Role::Best, praise)];
    };
    match &finding.theirs {
        Err(failure) if failure.kind == FailureKind::Timeout => paint(Role::Cut, "does not end"),
        Err(failure) if failure.kind == FailureKind::NoAnswer => {
            paint(Role::Cut, "gives no answer")
        }
        Err(_) => paint(Role::Cut, "fails"),
        Ok(Reply { read, .. }) if verdict.is_correct => {
            let is_more = read.as_ref().is_some_and(|read| read.len() > finding.read.len());
            let how =
                paint(Role::Cut, if is_more { "reads more leaves" } else { "reads other leaves" });
            styled!["finds every value, but ", how, " than alpha-beta"]
        }
        Ok(reply) if finding.witness.value.score() == Some(&reply.value) => {
            styled!["gives a ", paint(Role::Cut, "wrong move")]
        }
        Ok(_) => styled!["gives a ", paint(Role::Cut, "wrong value")],
    }
}

pub fn verdict(
    verdict: &Verdict,
    page: Page,
    locate: &dyn Fn(&Fault) -> Option<Place>,
) -> Result<Lines, Fault> {
    let head = styled![harmless(&verdict.name), " ", outcome(verdict), " on "];
    let Some(finding) = &verdict.finding else {
        let head = head.then(format!("all {} trees.", grouped(verdict.trees as u64)));
        let [tried, untried] = scope(verdict);
        return Ok([page.wrap(head), page.wrap(tried), page.wrap(untried)].concat());
    };
    let mut lines = page.wrap(head.then(&finding.notation));
    let record = finding.witness.whole_record().map(|record| filled(record, page)).transpose()?;
    lines.extend(record.iter().flat_map(|record| pictured(record, false, page)));
    let reply = match &finding.theirs {
        Ok(reply) => reply,
        Err(failure) => {
            lines.extend(error::text(&failure.fault, locate(&failure.fault).as_ref(), page));
            let output = failure.output.lines().map(|line| harmless(&line.replace('\t', "    ")));
            lines.extend(output.map(|line| styled!["  ", line]));
            return Ok(lines);
        }
    };
    lines.extend(side_by_side(&words::label(&verdict.name), finding, reply));
    match record.as_ref().zip(finding.step) {
        _ if reply.read.as_ref().is_some_and(Vec::is_empty) => {
            lines.extend(page.wrap(
                "It has read no leaf at all. Does it search a tree of its own, in place of the one \
                 given?",
            ));
        }
        Some((record, step)) => lines.extend(departure(&finding.witness, record, step, page)),
        None if reply.read.is_some() => lines.extend(
            page.wrap("Both read the same leaves, and part only in what they make of them."),
        ),
        None => {}
    }
    lines.extend(match verdict.mistake {
        Some(mistake) => named(mistake, page),
        None => page.aside(
            "No known mistake gives just these results on all the trees. There may be several. \
             Check too that it searches from the left, gives the value first, and counts moves as \
             the manual asks.",
        ),
    });
    Ok(lines)
}

/// The results of alpha-beta and of the program `name`. A `-` is what the program does not tell.
fn side_by_side(name: &str, finding: &Finding, reply: &Reply) -> Lines {
    const COLUMNS: [(&str, Align); 4] = [
        ("search", Align::Left),
        ("value", Align::Right),
        ("move", Align::Right),
        ("leaves read", Align::Left),
    ];
    let ours = vec![
        "alpha-beta".to_owned(),
        words::worth(&finding.witness.value),
        move_number(finding.witness.choice()),
        first_leaves(&finding.read),
    ];
    let theirs = vec![
        name.to_owned(),
        words::number(&reply.value),
        reply.choice.map_or("-".to_owned(), move_number),
        reply.read.as_deref().map_or("-".to_owned(), first_leaves),
    ];
    table(&COLUMNS, &[ours, theirs])
}

fn move_number(choice: Option<usize>) -> String {
    choice.map_or("none".to_owned(), |index| index.saturating_add(1).to_string())
}

fn first_leaves(read: &[Path]) -> String {
    let more = if read.len() > NAMED_LEAVES { " …" } else { "" };
    format!("{}{more}", read.iter().take(NAMED_LEAVES).format(" "))
}

/// What was tried on a program that has passed, and what was not.
fn scope(verdict: &Verdict) -> [String; 2] {
    let family = &verdict.family;
    let shape = match family.depth {
        Some(depth) => format!("trees of depth {depth}"),
        None if family.is_binary => "full binary trees of odd and even depth".to_owned(),
        None => "ragged trees of odd and even depth".to_owned(),
    };
    let reads = match family.cut {
        Cut::Strict => "the leaves read, cutting on α > β",
        Cut::Equal => "the leaves read",
    };
    let mut tried = Vec::new();
    let mut untried = Vec::new();
    for (aspect, is_tried) in [
        ("the value", true),
        ("the move", verdict.tells_moves),
        (reads, verdict.is_optimal.is_some()),
        ("chance nodes", family.has_chance),
        ("infinite leaves", family.has_infinities),
        ("turns that do not alternate", !family.alternates),
        ("depth limits", false),
    ] {
        let list = if is_tried { &mut tried } else { &mut untried };
        list.push(aspect.to_owned());
    }
    let (low, high) = family.leaves;
    [
        format!(
            "Tried: {}, on {shape}, with ties, repeated subtrees and leaves from {low} to {high}.",
            listed(&tried)
        ),
        format!("Not tried: {}.", listed(&untried)),
    ]
}
