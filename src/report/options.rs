//! The options of a search.

use super::Algorithm;
use crate::base::{Fault, Num};
use crate::search::{Cut, Window};
use crate::tree::{Reading, Sum};
use std::time::Duration;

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
        Algorithm::ALL.iter().any(|search| !search.is_engine() && search.takes(self))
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

/// What becomes of a value outside its window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fail {
    #[default]
    Soft,
    /// It is reported clamped, and tested as it is.
    Hard,
    /// It is clamped before the parent tests it.
    Clamped,
}

/// A search ignores the options that it does not [take](Algorithm::takes).
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub depth: Option<u32>,
    /// Alpha and beta at the root; alpha is the lower.
    pub window: Option<(Num, Num)>,
    pub cut: Cut,
    pub fail: Fail,
    pub from_right: bool,
    pub bounds: Option<(Num, Num)>,
    pub sum: Option<Sum>,
    pub time: Option<Duration>,
    pub threads: Option<usize>,
    pub table_bytes: Option<usize>,
    pub all_moves: bool,
    pub seed: Option<u64>,
    /// Traces show each step as the side to move sees it, and not as MAX does.
    pub as_mover: bool,
}

impl Options {
    pub fn fails_hard(&self) -> bool {
        self.fail != Fail::Soft
    }

    pub fn window(&self) -> Window<Num> {
        let (alpha, beta) = self.window.clone().unwrap_or((Num::NegInfinity, Num::Infinity));
        Window { alpha, beta, cut: self.cut }
    }

    /// The bounds on the leaves, infinite where none are given.
    pub fn bounds_or_none(&self) -> (Num, Num) {
        self.bounds.clone().unwrap_or((Num::NegInfinity, Num::Infinity))
    }

    /// The same, unless one of them is infinite.
    pub(super) fn finite_bounds(&self) -> Result<(Num, Num), Fault> {
        Some(self.bounds_or_none()).filter(|(low, high)| low.is_finite() && high.is_finite()).ok_or_else(|| {
            Fault::new("star1 needs finite bounds on the leaves")
                .hint("give the least and the greatest leaf, as in :bounds [0 100], or use interval-search")
        })
    }

    pub fn reading(&self) -> Reading {
        let (bounds, sum) = (self.bounds.clone(), self.sum.clone());
        Reading { from_right: self.from_right, bounds, sum, ..Reading::default() }
    }
}
