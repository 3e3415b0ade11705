//! Exact means for values that round.
//!
//! With leaves of ±1, one chance in six and five chances in six both round to 0. So a search
//! compares moves by their [`Exact`] values, and rounds only what it reports.

mod ratio;
mod score;
mod sum;

pub(super) use ratio::Ratio;
pub(crate) use score::{Exact, mean};
pub(super) use sum::WeightedSum;
