//! From all that the walk has seen, to the data that may be trees and the calls that search each.

use super::heap::{Heap, Snapshot, not_run};
use super::syntax::{Expression, ExpressionKind};
use super::uses::{SearchCall, SeenSearch};
use super::value::{DataId, ProgramValue};
use crate::base::{Fault, Span};
use crate::import::Text;
use crate::import::literal::Literal;
use crate::import::stated::{Fact, StatedSetting};
use crate::search::Side;
use std::collections::HashSet;
use std::rc::Rc;

/// What a source file holds.
pub struct Findings<'a> {
    /// In the order in which they are written.
    pub data: Vec<Written<'a>>,
    pub settings: Vec<StatedSetting>,
    /// Who moves first in each search of the file, whatever data it searches.
    pub turns: Vec<Fact<Side>>,
    /// Whether there are functions, declarations or searches, and not just data.
    pub is_program: bool,
}

/// A list or an object that may be a tree, or a part of one.
pub struct Written<'a> {
    pub name: Option<&'a str>,
    pub span: Span,
    pub literal: Result<Literal<'a>, Fault>,
    /// A change to it that could not be applied. The literal is as it was before that.
    pub change: Option<Fault>,
    /// Whether the literal fails by its syntax, and not by a value within it.
    pub has_typo: bool,
    /// The calls that search it.
    pub calls: Vec<SearchCall>,
}

/// All that the walk has seen.
pub struct Traced<'a> {
    pub heap: Heap<'a>,
    pub candidates: Vec<Candidate<'a>>,
    pub searches: Vec<SeenSearch<'a>>,
    pub loop_picks: Vec<Vec<Side>>,
    pub written_out_root: Option<Fact<Side>>,
    pub settings: Vec<StatedSetting>,
}

/// Data that the file assigns to a name, or that stands alone.
pub struct Candidate<'a> {
    name: Option<&'a str>,
    span: Span,
    /// It fails if brackets are written there, but their value is not known.
    data: Result<DataId, Fault>,
    has_typo: bool,
}

impl<'a> Candidate<'a> {
    /// The candidate for `value`, if that is data or was meant to be. `written` is its expression.
    pub fn of(
        value: &ProgramValue,
        name: Option<&'a str>,
        written: &Expression,
        text: Text,
    ) -> Option<Candidate<'a>> {
        let span = written.span;
        let has_typo = matches!(written.form, ExpressionKind::Unread(..));
        let written = text.slice(span);
        let has_brackets = written.starts_with('(')
            || written.contains(['[', '{', ']', '}'])
            || (has_typo && written.contains(':'));
        let data = match value {
            ProgramValue::Data(id) => Ok(*id),
            ProgramValue::Unknown(unknown) if has_brackets => Err(unknown.reason.clone()),
            ProgramValue::Instance(_, class) if has_brackets => {
                Err(not_run(text.slice(*class)).at(*class))
            }
            _ => return None,
        };
        Some(Candidate { name, span, data, has_typo })
    }
}

impl<'a> Traced<'a> {
    /// All the data that is searched, and all other data that the file assigns or that stands alone.
    pub fn findings(mut self, has_code: bool) -> Result<Findings<'a>, Fault> {
        let mut states = self.searched_states();
        states.extend(self.unsearched_states(&states)?);
        states.sort_by_key(|state| state.span.start);
        let called = self.searches.iter().filter(|search| !search.is_uncalled && !search.is_guess);
        let turns = called.filter_map(|search| search.call.stated.root.clone());
        let turns = turns.chain(self.written_out_root.clone()).collect();
        let is_program = has_code || !self.searches.is_empty();
        let mut settings = std::mem::take(&mut self.settings);
        settings.sort_by_key(|setting| setting.start);
        drop(self);
        let data = states.into_iter().map(State::into_written).collect();
        Ok(Findings { data, settings, turns, is_program })
    }

    /// The candidates that no search takes, as they are at the end of the file. Data is left out if
    /// it lies within other data, holds what is searched, or was copied to be searched.
    fn unsearched_states(&mut self, searched: &[State<'a>]) -> Result<Vec<State<'a>>, Fault> {
        let searched: HashSet<DataId> = searched.iter().filter_map(|state| state.data).collect();
        let origins: HashSet<DataId> =
            searched.iter().flat_map(|id| self.heap.lineage(*id)).collect();
        let mut left_out: HashSet<DataId> =
            searched.iter().flat_map(|id| self.heap.within(*id)).collect();
        // A function that is entered twice makes its data twice, from the same text.
        let mut starts: HashSet<u32> =
            searched.iter().map(|id| self.heap[*id].span.start).collect();
        let mut states = Vec::new();
        // Later data comes first, since it may hold the earlier.
        for Candidate { name, span, data, has_typo } in
            std::mem::take(&mut self.candidates).into_iter().rev()
        {
            let start = data.as_ref().map_or(span.start, |id| self.heap[*id].span.start);
            if data.as_ref().is_ok_and(|id| left_out.contains(id)) || !starts.insert(start) {
                continue;
            }
            let snapshot = match &data {
                Ok(id) => {
                    let parts = self.heap.within(*id);
                    if parts.iter().any(|part| origins.contains(part)) {
                        continue;
                    }
                    if self.heap[*id].change.is_none() {
                        left_out.extend(parts);
                    }
                    self.heap.snapshot(*id)?
                }
                Err(fault) => Snapshot { literal: Err(fault.clone()), change: None, version: 0 },
            };
            states.push(State {
                data: data.ok(),
                name,
                span,
                has_typo,
                snapshot,
                calls: Vec::new(),
            });
        }
        Ok(states)
    }
}

/// A [`Written`] whose literal is still shared with the heap.
pub struct State<'a> {
    pub data: Option<DataId>,
    pub name: Option<&'a str>,
    pub span: Span,
    pub snapshot: Snapshot<'a>,
    pub has_typo: bool,
    pub calls: Vec<SearchCall>,
}

impl<'a> State<'a> {
    fn into_written(self) -> Written<'a> {
        let State { name, span, snapshot, has_typo, calls, .. } = self;
        let literal = snapshot.literal.map(Rc::unwrap_or_clone);
        Written { name, span, literal, change: snapshot.change, has_typo, calls }
    }
}
