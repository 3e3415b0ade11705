//! What `verify` or `lazymax check` has found, as text.

use super::error::{self, Place};
use super::lesson::{departure, named};
use super::page::{Lines, Page};
use super::search::{filled, pictured};
use super::style::{Role, Styled, paint, styled};
use super::table::{Align, table};
use super::words::{self, grouped, harmless, listed};
use crate::base::Fault;
use crate::lesson::{Family, Finding, Reply, Verdict};
use crate::search::Cut;
use crate::tree::Path;
use itertools::Itertools;

/// The leaves that a row names.
const NAMED: usize = 12;

/// What has come of it, in words that follow the program's name.
pub fn outcome(verdict: &Verdict) -> Styled {
    let Some(finding) = &verdict.finding else {
        let praise = if verdict.is_optimal.is_some() { "correct and optimal" } else { "correct" };
        return styled!["is ", paint(Role::Best, praise)];
    };
    match &finding.theirs {
        Err(failure) if failure.kind == "timeout" => paint(Role::Cut, "does not end"),
        Err(failure) if failure.kind == "no-answer" => paint(Role::Cut, "gives no answer"),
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
        return Ok([head]
            .into_iter()
            .chain(scope(verdict).map(Styled::from))
            .flat_map(|text| page.wrap(text))
            .collect());
    };
    let mut lines = page.wrap(head.then(&finding.notation));
    let record = finding.witness.whole_record().map(|record| filled(record, page)).transpose()?;
    lines.extend(record.iter().flat_map(|record| pictured(record, false, page)));
    let reply = match &finding.theirs {
        Ok(reply) => reply,
        Err(failure) => {
            lines.extend(error::text(&failure.fault, locate(&failure.fault).as_ref(), page));
            lines.extend(
                failure
                    .output
                    .lines()
                    .map(|line| styled!["  ", harmless(&line.replace('\t', "    "))]),
            );
            return Ok(lines);
        }
    };
    lines.extend(side_by_side(&words::label(&verdict.name), finding, reply));
    match record.as_ref().zip(finding.step) {
        _ if reply.read.as_ref().is_some_and(Vec::is_empty) => {
            lines.extend(page.wrap("It has read no leaf at all. Does it search a tree of its own, in place of the one given?"));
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

fn side_by_side(name: &str, finding: &Finding, reply: &Reply) -> Lines {
    let place = |choice: Option<usize>| {
        choice.map_or("none".to_owned(), |index| index.saturating_add(1).to_string())
    };
    let leaves = |read: &Vec<Path>| {
        format!(
            "{}{}",
            read.iter().take(NAMED).format(" "),
            if read.len() > NAMED { " …" } else { "" }
        )
    };
    let (witness, unknown) = (&finding.witness, || "-".to_owned());
    let rows = [
        vec![
            "alpha-beta".to_owned(),
            words::worth(&witness.value),
            place(witness.choice()),
            leaves(&finding.read),
        ],
        vec![
            name.to_owned(),
            words::number(&reply.value),
            reply.choice.map_or_else(unknown, place),
            reply.read.as_ref().map_or_else(unknown, leaves),
        ],
    ];
    table(
        &[
            ("search", Align::Left),
            ("value", Align::Right),
            ("move", Align::Right),
            ("leaves read", Align::Left),
        ],
        &rows,
    )
}

/// What a pass has tried, and what it has not.
fn scope(verdict: &Verdict) -> [String; 2] {
    let Family {
        cut,
        leaves: (low, high),
        has_infinities,
        has_chance,
        alternates,
        is_binary,
        depth,
    } = verdict.family;
    let shape = match (is_binary, depth) {
        (true, None) => "full binary trees of odd and even depth".to_owned(),
        (_, Some(depth)) => format!("trees of depth {depth}"),
        (false, None) => "ragged trees of odd and even depth".to_owned(),
    };
    let rule =
        if cut == Cut::Strict { "the leaves read, cutting on α > β" } else { "the leaves read" };
    let parts = [
        (true, "the value"),
        (verdict.tells_moves, "the move"),
        (verdict.is_optimal.is_some(), rule),
        (has_chance, "chance nodes"),
        (has_infinities, "infinite leaves"),
        (!alternates, "turns that do not alternate"),
        (false, "depth limits"),
    ];
    let [tried, untried] = [true, false].map(|is_tried| {
        listed(
            &parts
                .iter()
                .filter(|part| part.0 == is_tried)
                .map(|part| part.1.to_owned())
                .collect_vec(),
        )
    });
    [
        format!(
            "Tried: {tried}, on {shape}, with ties, repeated subtrees and leaves from {low} to {high}."
        ),
        format!("Not tried: {untried}."),
    ]
}
