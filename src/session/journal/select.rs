//! Choosing the records that a script must repeat.
//!
//! This is a liveness analysis. It goes from the last record to the first, and keeps a definition
//! only if its name is wanted at the end, or is used before it is defined again.

use super::{FormRecord, Journal, RecordKind, TreeSource};
use crate::builtins::LIBRARY;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

type Names<'a> = HashSet<&'a str>;

/// How a script repeats a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeat {
    Whole,
    /// It only gives `it` the tree of the record.
    TreeOnly,
    /// The record matters, but cannot be repeated.
    Impossible,
}

pub(super) type Selection<'a> = Vec<(&'a FormRecord, Repeat)>;

/// For each name, the names that any of its definitions mentions.
struct Mentions<'a>(HashMap<&'a str, Names<'a>>);

impl<'a> Mentions<'a> {
    fn of(records: impl Iterator<Item = &'a Rc<FormRecord>>) -> Mentions<'a> {
        let mut all = HashMap::<&str, Names>::new();
        for record in records {
            if let Some(name) = record.defined_name() {
                all.entry(name).or_default().extend(mentioned(record));
            }
        }
        Mentions(all)
    }

    /// `names`, and all the names that they lead to.
    fn reached_from(&self, names: impl IntoIterator<Item = &'a str>) -> Names<'a> {
        let mut reached = Names::new();
        let mut waiting = Vec::from_iter(names);
        while let Some(name) = waiting.pop() {
            if reached.insert(name) {
                waiting.extend(self.0.get(name).into_iter().flatten());
            }
        }
        reached
    }
}

/// What the records after some point need and do.
#[derive(Default)]
struct Future<'a> {
    /// The names whose definitions at this point are needed.
    live: Names<'a>,
    /// The names that are defined after this point.
    defined: Names<'a>,
    changes_state: bool,
}

impl Journal {
    /// The records that give every definition and setting its present value. With `keeps_it`, that
    /// includes the last tree.
    pub(super) fn select_all(&self, keeps_it: bool) -> Selection<'_> {
        let definitions = self.0.iter().filter(|record| keeps_it || !is_answered(record));
        let names = definitions.filter_map(|record| record.defined_name());
        self.select(self.function_mentions().reached_from(names), None)
    }

    /// The records that give `names` their present values, unless those depend on an atom or on a
    /// random number.
    pub(super) fn select_for<'a>(&'a self, names: &[&'a str]) -> Selection<'a> {
        let wanted = Mentions::of(self.0.iter()).reached_from(names.iter().copied());
        self.select(wanted.clone(), Some(&wanted))
    }

    /// A function looks its names up where it is used, so a use of it is a use of those names.
    fn function_mentions(&self) -> Mentions<'_> {
        Mentions::of(self.0.iter().filter(|record| is_function(record)))
    }

    /// With `only`, an effect counts only if it is a late lookup of one of those names.
    fn select<'a>(&'a self, wanted: Names<'a>, only: Option<&Names>) -> Selection<'a> {
        let functions = self.function_mentions();
        let first_captures = self.first_captures(&functions);
        let mut future = Future { live: wanted, ..Future::default() };
        let mut selection = Selection::new();
        for (index, record) in self.0.iter().enumerate().rev() {
            let effects = &record.effects;
            let is_state_needed = only.is_none()
                && (effects.changes_state || effects.reads_atom && future.changes_state);
            let fixes_older_value = late_names(record).any(|name| {
                first_captures.get(name).is_some_and(|first| *first < index)
                    && only.is_none_or(|only| only.contains(name))
                    && (future.defined.contains(name) || is_undone(record))
            });
            let is_live = record.defined_name().is_some_and(|name| future.live.contains(name));
            let repeats = repeats(record, is_live, is_state_needed || fixes_older_value);
            future.pass(record, !repeats.is_empty(), &functions);
            selection.extend(repeats.iter().rev().map(|repeat| (&**record, *repeat)));
        }
        selection.reverse();
        selection
    }

    /// For each name, the number of the first record whose lazy value may look that name up.
    fn first_captures<'a>(&'a self, functions: &Mentions<'a>) -> HashMap<&'a str, usize> {
        let mut first = HashMap::new();
        for (index, record) in self.0.iter().enumerate() {
            if record.defined_name().is_some() && !is_function(record) {
                for name in functions.reached_from(mentioned(record)) {
                    first.entry(name).or_insert(index);
                }
            }
        }
        first
    }
}

impl<'a> Future<'a> {
    /// Moves to the point before `record`.
    fn pass(&mut self, record: &'a FormRecord, is_kept: bool, functions: &Mentions<'a>) {
        if let Some(name) = record.defined_name() {
            self.defined.insert(name);
            // The first definition of a built-in's name changes how later forms are compiled.
            if !LIBRARY.knows(name) {
                self.live.remove(name);
            }
        }
        self.changes_state |= record.effects.changes_state;
        if is_kept && !is_function(record) && !matches!(record.kind, RecordKind::Failed { .. }) {
            self.live.extend(functions.reached_from(mentioned(record).chain(late_names(record))));
        }
    }
}

/// What a script does for `record`. `is_live` says whether the name that it defines is needed, and
/// `has_effect` whether its effects are.
fn repeats(record: &FormRecord, is_live: bool, has_effect: bool) -> &'static [Repeat] {
    match &record.kind {
        RecordKind::Setting | RecordKind::Declaration => &[Repeat::Whole],
        _ if !is_live && !has_effect => &[],
        RecordKind::Value(..) | RecordKind::Function(..) => &[Repeat::Whole],
        RecordKind::Failed { .. } => &[Repeat::Impossible],
        RecordKind::Answered { can_repeat, it } => {
            let has_own_source = is_live && !matches!(it, Some(TreeSource::Form));
            match (has_own_source, can_repeat) {
                (true, _) if !has_effect => &[Repeat::TreeOnly],
                (_, true) => &[Repeat::Whole],
                (true, false) => &[Repeat::Impossible, Repeat::TreeOnly],
                (false, false) => &[Repeat::Impossible],
            }
        }
    }
}

fn mentioned(record: &FormRecord) -> impl Iterator<Item = &str> {
    record.mentions.iter().map(AsRef::as_ref)
}

fn late_names(record: &FormRecord) -> impl Iterator<Item = &str> {
    record.effects.late_names.iter().map(AsRef::as_ref)
}

fn is_function(record: &FormRecord) -> bool {
    matches!(record.kind, RecordKind::Function(..))
}

fn is_answered(record: &FormRecord) -> bool {
    matches!(record.kind, RecordKind::Answered { .. })
}

fn is_undone(record: &FormRecord) -> bool {
    matches!(record.kind, RecordKind::Failed { used_undone_name: true })
}
