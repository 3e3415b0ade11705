//! Which of the literals of a file are trees, and which belong together.

mod classify;
mod companions;
mod edges;
mod keys;
mod lists;
mod objects;
mod readings;
mod settings;
mod shape;
mod verdict;
mod wrappers;

use super::commas::check_lists;
use super::literal::Literal;
use super::program::{Findings, SearchCall, Written};
use super::stated::{Stated, unknown_root};
use super::{Shaping, Text};
use crate::base::{Cause, Fault, Span, attempt, guard};
use crate::search::Side;
use crate::tree::GameTree;
use classify::{Found, classify};
use itertools::Itertools;
use std::rc::Rc;
use verdict::Verdicts;
use wrappers::{Part, WrapperFacts};

/// A list or an object of the file, without its wrappers, and what it has turned out to be.
struct DataItem<'a> {
    found: Result<Found<'a>, Fault>,
    around: WrapperFacts<'a>,
    span: Span,
    source: Rc<Source>,
}

/// What the program does with the data that an item is, or is a part of.
struct Source {
    /// Whether its text could be read as a literal.
    is_read: bool,
    has_typo: bool,
    /// Why no tree in it can be given: a change to it, or a comma that may be part of a number.
    refusal: Option<Fault>,
    calls: Vec<SearchCall>,
}

impl DataItem<'_> {
    fn is_searched(&self) -> bool {
        !self.source.calls.is_empty()
    }

    fn is_tree(&self) -> bool {
        matches!(self.found, Ok(Found::Row(..) | Found::Graph(..)))
    }
}

/// The trees among `findings`, in the order of the text. There is at least one.
pub fn trees(findings: Findings, text: Text, shaping: &Shaping) -> Result<Vec<GameTree>, Fault> {
    let Findings { data, settings, turns, is_program } = findings;
    let is_alone = data.len() == 1 && text.lines().nth(1).is_none();
    let parts = data.into_iter().flat_map(|written| parts(written, text, is_alone, is_program));
    let mut items = items(parts.collect())?;
    let starts = items
        .iter()
        .filter(|item| item.is_tree())
        .map(|item| item.span.start as usize)
        .collect_vec();
    // If no tree is known to be searched, a search of unknown data probably takes one of them.
    let is_any_searched = items.iter().any(|item| item.is_tree() && item.is_searched());
    let untraced = turns.iter().find(|turn| !is_any_searched && turn.get() != Some(Side::Max));
    let untraced =
        Stated { root: untraced.map(|turn| unknown_root(turn.span)), ..Stated::default() };
    let mut verdicts = Verdicts::new(text, is_any_searched);
    let mut companions = companions::Companions::default();
    for at in 0..items.len() {
        guard::poll()?;
        let refusal = companions.complete(&mut items, at)?;
        let item = &mut items[at];
        let beside = untraced.clone().or(item.around.stated.clone());
        let beside = beside.or(settings::stated_for(item.span, &starts, &settings));
        if let Err(fault) = verdicts.judge(item, &beside, refusal, shaping) {
            // The missing nodes are likely to be in data that has a typo.
            let typo = items
                .iter()
                .filter(|item| item.source.has_typo)
                .find_map(|item| item.found.as_ref().err());
            return Err(typo.filter(|_| fault.is(Cause::Incomplete)).cloned().unwrap_or(fault));
        }
    }
    verdicts.finish()
}

/// The parts of `written`, each with its place and its source.
fn parts<'a>(
    written: Written<'a>,
    text: Text,
    is_alone: bool,
    is_program: bool,
) -> Vec<(Part<'a>, Span, Rc<Source>)> {
    let Written { name, span, literal, change, has_typo, calls } = written;
    let numbers = match &literal {
        Ok(literal) => literal.descendants().filter_map(Literal::number).take(4).count(),
        Err(_) => text
            .slice(span)
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .filter(|run| !run.is_empty())
            .take(4)
            .count(),
    };
    // In a program, the commas mean what its language says.
    let commas = literal
        .as_ref()
        .ok()
        .filter(|_| !is_program)
        .and_then(|literal| check_lists(text, literal).err());
    let is_likely = numbers == 4 || is_alone || (name.is_none() && calls.is_empty());
    let source =
        Rc::new(Source { is_read: literal.is_ok(), has_typo, refusal: change.or(commas), calls });
    let around = WrapperFacts { name: name.map(Into::into), is_likely, ..WrapperFacts::default() };
    let parts = match literal {
        Ok(literal) if name.is_some_and(|name| Stated::of(name, &literal).is_some()) => Vec::new(),
        Ok(literal) => wrappers::unwrapped(literal, around),
        Err(fault) => vec![Part { literal: Err(fault), around }],
    };
    parts
        .into_iter()
        .map(|part| {
            let span = part.literal.as_ref().map_or(span, |literal| literal.span);
            (part, span, source.clone())
        })
        .collect()
}

/// Classifies each part. A set of nodes and the set of edges after it make one item.
fn items(parts: Vec<(Part<'_>, Span, Rc<Source>)>) -> Result<Vec<DataItem<'_>>, Fault> {
    let has_numbered_values =
        parts.iter().any(|(part, ..)| part.literal.as_ref().is_ok_and(is_values_by_number));
    let mut items = Vec::new();
    let mut parts = parts.into_iter().peekable();
    while let Some((Part { literal, mut around }, span, source)) = parts.next() {
        guard::poll()?;
        let is_node_set = literal.as_ref().is_ok_and(edges::is_node_set);
        let edge_set =
            parts.next_if(|(next, ..)| is_node_set && next.literal.is_ok()).map(|(next, ..)| next);
        around.is_likely |= edge_set.as_ref().is_some_and(|next| next.around.is_likely);
        let found = literal.and_then(|literal| match edge_set {
            Some(edge_set) => edges::sets(&literal, &edge_set.literal?),
            None if edges::is_edge_list(&literal, around.name.as_deref(), has_numbered_values) => {
                edges::edge_list(&literal, around.root.take())
            }
            None => classify(literal, around.root.take(), around.turn),
        });
        items.push(DataItem { found: attempt(found)?, around, span, source });
    }
    Ok(items)
}

/// Whether `literal` is a dict such as `{3: 30, 4: 50}`.
fn is_values_by_number(literal: &Literal) -> bool {
    let entries = literal.entries().unwrap_or_default();
    !entries.is_empty()
        && entries
            .iter()
            .all(|entry| entry.key.parse::<i64>().is_ok() && entry.value.number().is_some())
}
