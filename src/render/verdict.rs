//! What `verify` or `lazymax check` has found, as text.

use super::error::{self, Place};
use super::lesson::{departure, named};
use super::page::{Lines, Page};
use super::search::{filled, pictured};
use super::style::{Role, Styled, paint, styled};
use super::table::{Align, table};
use super::words::{self, grouped, harmless, listed};
use crate::base::Fault;
use crate::lesson::{FailureKind, Family, Finding, Reply, Verdict};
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
            let found = if verdict.tells_values { "every value" } else { "every best move" };
            styled!["finds ", found, ", but ", how, " than alpha-beta"]
        }
        Ok(reply) if reply.went_too_deep => paint(Role::Cut, "looks past its depth limit"),
        Ok(reply)
            if reply.value.is_none() || finding.witness.value.score() == reply.value.as_ref() =>
        {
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
        return Ok([page.wrap(head), scope(verdict, page)].concat());
    };
    let remark = finding.theirs.as_ref().ok().and_then(|reply| reply.remark.as_ref());
    let remark = remark.map(|remark| format!(", {}", harmless(remark))).unwrap_or_default();
    let mut lines = page.wrap(head.then(&finding.notation).then(remark));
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
        _ if reply.went_too_deep => lines.extend(page.wrap(
            "It was told this tree's depth. The game goes on below the leaves that are drawn, and it \
             has read a position down there.",
        )),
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
    lines.extend(advice(verdict, page));
    if verdict.is_correct {
        lines.extend(scope(verdict, page));
    }
    Ok(lines)
}

fn advice(verdict: &Verdict, page: Page) -> Lines {
    let Some(mistake) = verdict.mistake else {
        return page.aside(
            "No known mistake gives just these results on all the trees. There may be several. \
             Check too that it searches from the left.",
        );
    };
    let mut lines = named(mistake, page);
    if mistake.is_of_negamax() && verdict.facts.is_negamax.is_none() {
        lines.extend(page.aside(
            "That is for a negamax. In a pair of loops for MAX and MIN, look for a minus sign or a \
             return that should not be there.",
        ));
    }
    lines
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
        reply.value.as_ref().map_or("-".to_owned(), words::number),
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
fn scope(verdict: &Verdict, page: Page) -> Lines {
    let family = &verdict.family;
    let reads = match family.cut {
        Cut::Strict => "the leaves read, cutting on α > β",
        Cut::Equal => "the leaves read",
    };
    let mut tried = Vec::new();
    let mut untried = Vec::new();
    for (aspect, is_tried) in [
        ("the value", verdict.tells_values),
        ("the move", verdict.tells_moves),
        (reads, verdict.is_optimal.is_some()),
        ("chance nodes", family.has_chance),
        ("infinite leaves", family.has_infinities),
        ("turns that do not alternate", !family.alternates),
        ("depth limits", verdict.facts.has_depth_limit),
    ] {
        let list = if is_tried { &mut tried } else { &mut untried };
        list.push(aspect.to_owned());
    }
    let (low, high) = family.leaves;
    let tried = format!(
        "Tried: {}, on {}, with ties, repeated subtrees and leaves from {low} to {high}.",
        listed(&tried),
        shape_of_trees(family)
    );
    [page.wrap(tried), page.wrap(format!("Not tried: {}.", listed(&untried)))].concat()
}

fn shape_of_trees(family: &Family) -> String {
    let kind = if family.has_level_leaves() { "level" } else { "ragged" };
    let depth = match family.depth {
        Some(depth) => format!("of depth {depth}"),
        None => format!("of depth up to {}", family.max_depth),
    };
    let width = match family.branching {
        Some(branching) => format!("{branching}"),
        None => format!("up to {}", family.max_width),
    };
    format!("{kind} trees {depth} whose nodes have {width} children")
}
