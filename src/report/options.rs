//! The options of a search.

use crate::base::{Fault, Num};
use crate::search::{Cut, Window};
use crate::tree::{Reading, Sum};
use std::time::Duration;

/// What becomes of a value outside its window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fail {
    #[default]
    Soft,
    /// It is clamped only in the report. The parent tests the unclamped value.
    Hard,
    /// It is clamped before the parent tests it.
    Clamped,
}

/// A search ignores the options that it does not [take](super::Algorithm::takes).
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
        let (low, high) = self.bounds_or_none();
        if low.is_finite() && high.is_finite() {
            return Ok((low, high));
        }
        Err(Fault::new("star1 needs finite bounds on the leaves").hint(
            "give the least and the greatest leaf, as in :bounds [0 100], or use interval-search",
        ))
    }

    pub fn reading(&self) -> Reading {
        Reading {
            from_right: self.from_right,
            bounds: self.bounds.clone(),
            sum: self.sum.clone(),
            ..Reading::default()
        }
    }
}
