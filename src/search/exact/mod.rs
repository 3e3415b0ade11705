//! Exact means for values that round.
//!
//! With leaves of ±1, one chance in six and five chances in six both round to 0. So a search
//! compares moves by their [`Exact`] values, and rounds only what it reports.
//!
//! Most games never need a fraction, and should not pay for one. So a plain search runs in the
//! tree's own values until a mean has to round, and only then starts again in exact ones.

mod arithmetic;
mod averaging;
mod fraction;
mod lifted;
mod passes;
mod payoff;
mod ratio;
mod relay;
mod score;
mod sum;

pub(super) use arithmetic::{Arithmetic, Fractions, Native, Whole};
pub(super) use averaging::mean;
pub(super) use lifted::Lifted;
pub(super) use passes::{exactly, in_two_passes};
pub(super) use payoff::ExactPayoff;
pub(super) use ratio::Ratio;
pub(super) use relay::{Relay, relay_all};
pub(crate) use score::Exact;
pub(super) use sum::WeightedSum;
