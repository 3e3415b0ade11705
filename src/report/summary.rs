//! The result of one search.

use super::recording::Recording;
use super::{Algorithm, AnySearch, Bound, Laziness, Options, Property};
use crate::base::{Datum, Fields};
use crate::import;
use crate::search::Counts;
use crate::tree::{Doubt, GameTree, Path, Size, Worth};
use std::rc::Rc;
use std::time::Duration;

pub struct Report {
    /// The name of the algorithm, or of the user's function.
    pub name: Rc<str>,
    /// `None` for a user's function.
    pub algorithm: Option<Algorithm>,
    /// The user's function, if it can be run again.
    pub own: Option<AnySearch>,
    pub tree: GameTree,
    pub options: Options,
    pub value: Worth,
    pub bound: Bound,
    /// The best line; its first step is the move.
    pub line: Path,
    /// The name of the move.
    pub label: Option<Rc<str>>,
    pub counts: Counts,
    pub time: Duration,
    /// The size of the whole tree down to the depth limit, where that is known.
    pub total: Option<Size>,
    /// What [`Report::record`] and [`Report::pruned`] read.
    pub recording: Recording,
    /// The first moves of the root, in the order searched, if the search is too long to record.
    pub moves: Vec<RootMove>,
    /// Equal for two searches that go through the children in order and enter the same nodes.
    pub route: u64,
    pub deepening: Option<Deepening>,
    /// What the user should know of how the search ran.
    pub notes: Vec<String>,
    /// What `trace` and `step` add: when nodes are forced, and what is printed.
    pub laziness: Laziness,
}

/// What a search learnt of one move of the root.
pub struct RootMove {
    pub index: usize,
    pub label: Option<Rc<str>>,
    /// `None` where all that is known is that an earlier move is as good.
    pub result: Option<(Bound, Worth)>,
    pub nodes: Option<u64>,
}

/// What only the engine reports.
pub struct Deepening {
    pub iterations: Vec<FinishedDepth>,
    /// The last depth that was finished; `None` for a search to the end.
    pub depth: Option<u32>,
    pub is_proven: bool,
    pub was_stopped: bool,
    pub threads: usize,
}

/// One finished depth. The nodes and the time include those of the depths before.
pub struct FinishedDepth {
    pub depth: u32,
    pub value: Worth,
    pub line: Path,
    /// The name of each move of the line, or else its number.
    pub names: Vec<Rc<str>>,
    pub nodes: u64,
    pub time: Duration,
}

impl Report {
    /// A report with nothing but a value and counts.
    pub fn new(
        name: &str,
        tree: &GameTree,
        options: &Options,
        value: Worth,
        counts: Counts,
    ) -> Report {
        Report {
            name: name.into(),
            algorithm: None,
            own: None,
            tree: tree.clone(),
            options: options.clone(),
            value,
            bound: Bound::Exact,
            line: Path::default(),
            label: None,
            counts,
            time: Duration::ZERO,
            total: tree.size(options.depth),
            recording: Recording::default(),
            moves: Vec::new(),
            route: 0,
            deepening: None,
            notes: Vec::new(),
            laziness: Laziness::default(),
        }
    }

    /// Whether the search is a built-in one with this property.
    pub fn is(&self, property: Property) -> bool {
        self.algorithm.is_some_and(|algorithm| algorithm.is(property))
    }

    /// The move, counted from 0.
    pub fn choice(&self) -> Option<usize> {
        self.line.0.first().copied()
    }

    /// The other readings of the text that the tree was written as.
    pub fn doubts(&self) -> Vec<Doubt> {
        import::doubts(&self.tree, self.value.score().is_none())
    }

    /// The fields of its JSON object.
    pub fn fields(&self) -> Fields {
        self.fields_where(|_| true)
    }

    /// The fields whose names are wanted. The search is recorded only if `pruned` is among them.
    pub fn fields_where(&self, is_wanted: impl Fn(&str) -> bool) -> Fields {
        let pruned = if is_wanted("pruned") { self.pruned() } else { None };
        let mut fields = vec![
            ("type", "search".into()),
            ("algorithm", (*self.name).into()),
            ("value", (&self.value).into()),
            ("bound", self.bound.name().into()),
            ("move", self.choice().map(|index| index + 1).into()),
            ("label", self.label.as_deref().into()),
            ("line", (&self.line).into()),
            ("nodes", self.counts.nodes.into()),
            ("leaves", self.counts.leaves.into()),
            ("cutoffs", self.counts.cutoffs.into()),
            ("pruned", pruned.map(Datum::list).into()),
            ("seconds", self.time.into()),
            ("doubts", Datum::list(self.doubts().into_iter().map(|doubt| doubt.kind))),
        ];
        if let Some(from) = self.tree.provenance() {
            fields.extend([("notation", from.notation.into()), ("name", from.name.into())]);
        }
        if let Some(deepening) = &self.deepening {
            fields.extend(deepening.fields());
        }
        if self.deepening.is_some() && self.options.all_moves {
            fields.push(("moves", Datum::list(self.moves.iter().map(RootMove::fields))));
        }
        if !self.notes.is_empty() {
            fields.push(("notes", Datum::list(self.notes.iter().cloned())));
        }
        fields.retain(|(name, _)| is_wanted(name));
        fields
    }
}

impl RootMove {
    fn fields(&self) -> Fields {
        vec![
            ("move", (self.index + 1).into()),
            ("label", self.label.as_deref().into()),
            ("value", self.result.as_ref().map(|(_, worth)| worth).into()),
        ]
    }
}

impl Deepening {
    fn fields(&self) -> Fields {
        vec![
            ("depth", self.depth.into()),
            ("proven", self.is_proven.into()),
            ("stopped", self.was_stopped.into()),
            ("threads", self.threads.into()),
            ("depths", Datum::list(self.iterations.iter().map(FinishedDepth::fields))),
        ]
    }
}

impl FinishedDepth {
    fn fields(&self) -> Fields {
        vec![
            ("depth", self.depth.into()),
            ("value", (&self.value).into()),
            ("line", (&self.line).into()),
            ("nodes", self.nodes.into()),
            ("seconds", self.time.into()),
        ]
    }
}
