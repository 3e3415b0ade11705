//! The searches by name, and the options that each takes.

use crate::native::Position;
use crate::search::{Cut, Window};
use crate::tree::{Fault, GameTree, Num, Reading};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    LazyNegamax,
    AlphaBeta,
    Minimax,
    TakeWhile,
    Star1,
    Pvs,
    Mtdf,
    MaxN,
    PrunedMaxN,
    NaiveMaxN,
    Deepen,
    Solve,
}

use Algorithm::{AlphaBeta, Deepen, LazyNegamax, MaxN, Minimax, Mtdf, NaiveMaxN, PrunedMaxN};
use Algorithm::{Pvs, Solve, Star1, TakeWhile};

impl Algorithm {
    pub fn name(self) -> &'static str {
        match self {
            LazyNegamax => "lazy-negamax",
            AlphaBeta => "alpha-beta",
            Minimax => "minimax",
            TakeWhile => "take-while-negamax",
            Star1 => "star1",
            Pvs => "pvs",
            Mtdf => "mtdf",
            MaxN => "max-n",
            PrunedMaxN => "pruned-max-n",
            NaiveMaxN => "naive-max-n",
            Deepen => "deepen",
            Solve => "solve",
        }
    }

    pub fn is_for_players(self) -> bool {
        matches!(self, MaxN | PrunedMaxN | NaiveMaxN)
    }

    /// Whether it runs on the engine, which tells no observer of its steps.
    pub fn is_engine(self) -> bool {
        matches!(self, Deepen | Solve)
    }

    pub fn takes(self, setting: Setting) -> bool {
        match setting {
            Setting::Depth => true,
            Setting::From => !self.is_engine(),
            Setting::Window | Setting::Cut | Setting::Fail => {
                !self.is_engine() && !self.is_for_players()
            }
            Setting::Bounds => !self.is_for_players(),
            Setting::Sum => self.is_for_players(),
            Setting::Time | Setting::Threads | Setting::Table | Setting::Moves | Setting::Seed => {
                self.is_engine()
            }
        }
    }

    /// The search that runs on `tree` where none is named.
    pub fn fitting(tree: &GameTree, options: &Options) -> Result<Algorithm, Fault> {
        let is_ludo = matches!(Position::of(&tree.resolve()?), Some(Position::Ludo(_)));
        Ok(match tree.has_players()? {
            true if is_ludo || options.sum.is_some() => PrunedMaxN,
            true => MaxN,
            false => LazyNegamax,
        })
    }

    /// The searches that are compared on `tree` where none is named.
    pub fn rivals(tree: &GameTree, options: &Options) -> Result<Vec<Algorithm>, Fault> {
        Ok(match (tree.has_players()?, tree.shows_chance(), &options.bounds) {
            (true, ..) => vec![MaxN, PrunedMaxN],
            (false, true, Some(_)) => vec![LazyNegamax, AlphaBeta, Minimax, Star1],
            (false, true, None) => vec![LazyNegamax, AlphaBeta, Minimax],
            (false, false, _) => vec![LazyNegamax, AlphaBeta, Minimax, TakeWhile],
        })
    }
}

/// One option of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Depth,
    Window,
    Cut,
    Fail,
    From,
    Bounds,
    Sum,
    Time,
    Threads,
    Table,
    Moves,
    Seed,
}

impl Setting {
    /// Whether some search that tells its steps takes it.
    pub fn is_watchable(self) -> bool {
        LazyNegamax.takes(self) || MaxN.takes(self)
    }

    pub const ALL: [(Setting, &str); 12] = [
        (Setting::Depth, "depth"),
        (Setting::Window, "window"),
        (Setting::Cut, "cut"),
        (Setting::Fail, "fail"),
        (Setting::From, "from"),
        (Setting::Bounds, "bounds"),
        (Setting::Sum, "sum"),
        (Setting::Time, "time"),
        (Setting::Threads, "threads"),
        (Setting::Table, "table-mb"),
        (Setting::Moves, "moves"),
        (Setting::Seed, "seed"),
    ];
}

/// A search ignores the options that it does not [take](Algorithm::takes).
#[derive(Clone, Debug, Default)]
#[allow(clippy::struct_excessive_bools)]
pub struct Options {
    pub depth: Option<u32>,
    /// Alpha and beta at the root; alpha is the lower.
    pub window: Option<(Num, Num)>,
    pub cut: Cut,
    pub fails_hard: bool,
    pub from_right: bool,
    pub bounds: Option<(Num, Num)>,
    pub sum: Option<Num>,
    pub time: Option<Duration>,
    pub threads: Option<usize>,
    pub table_bytes: Option<usize>,
    pub all_moves: bool,
    pub seed: Option<u64>,
    /// Traces show each step as the side to move sees it, and not as MAX does.
    pub as_mover: bool,
}

impl Options {
    pub fn window(&self) -> Window<Num> {
        let (alpha, beta) = self.window.clone().unwrap_or((Num::NegInfinity, Num::Infinity));
        Window { alpha, beta, cut: self.cut }
    }

    pub fn reading(&self) -> Reading {
        let (bounds, sum) = (self.bounds.clone(), self.sum.clone());
        Reading { from_right: self.from_right, bounds, sum, ..Reading::default() }
    }
}
