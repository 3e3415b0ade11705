//! Values as the floating-point numbers that playouts average.

#![allow(clippy::cast_precision_loss, reason = "only means are rounded; proofs keep exact values")]

use super::proof::{Exact, Interval, NodeProof};
use crate::search::{Float, Value};
use std::fmt::Debug;
use std::slice;

/// A value that playouts can average: a signed integer up to `i64`, a [`Float`], or an array of
/// `i32` or `i64`.
///
/// It cannot be implemented outside this crate.
pub trait Reward: Value {
    /// An average: `f64` for a score, and `[f64; N]` for a payoff.
    type Mean: Amounts + Clone + Debug + PartialEq;

    #[doc(hidden)]
    type Proof: NodeProof<Self>;

    #[doc(hidden)]
    fn amounts(&self) -> Self::Mean;

    #[doc(hidden)]
    fn odds(weight: Self::Weight) -> f64;
}

/// One number, or one for each player.
pub trait Amounts: Sized {
    fn zero() -> Self;
    fn parts(&self) -> &[f64];
    fn parts_mut(&mut self) -> &mut [f64];

    #[inline]
    fn add(&mut self, other: &Self) {
        self.parts_mut().iter_mut().zip(other.parts()).for_each(|(sum, part)| *sum += part);
    }
}

impl Amounts for f64 {
    fn zero() -> f64 {
        0.0
    }

    #[inline]
    fn parts(&self) -> &[f64] {
        slice::from_ref(self)
    }

    #[inline]
    fn parts_mut(&mut self) -> &mut [f64] {
        slice::from_mut(self)
    }
}

impl<const N: usize> Amounts for [f64; N] {
    fn zero() -> Self {
        [0.0; N]
    }

    fn parts(&self) -> &[f64] {
        self
    }

    fn parts_mut(&mut self) -> &mut [f64] {
        self
    }
}

/// For a game whose players are not counted until a leaf is read.
impl Amounts for Vec<f64> {
    fn zero() -> Self {
        Vec::new()
    }

    fn parts(&self) -> &[f64] {
        self
    }

    fn parts_mut(&mut self) -> &mut [f64] {
        self
    }

    fn add(&mut self, other: &Self) {
        self.resize(self.len().max(other.len()), 0.0);
        self.iter_mut().zip(other).for_each(|(sum, part)| *sum += part);
    }
}

macro_rules! score_rewards {
    ($($integer:ty),*) => {$(
        impl Reward for $integer {
            type Mean = f64;
            type Proof = Interval<Self>;

            #[inline]
            fn amounts(&self) -> f64 {
                match *self {
                    Self::MAX => f64::INFINITY,
                    score if score <= -Self::MAX => f64::NEG_INFINITY,
                    score => i64::from(score) as f64,
                }
            }

            #[inline]
            fn odds(weight: u32) -> f64 {
                weight.into()
            }
        }
    )*};
}

score_rewards!(i8, i16, i32, i64);

impl Reward for Float {
    type Mean = f64;
    type Proof = Interval<Self>;

    #[inline]
    fn amounts(&self) -> f64 {
        self.get().into()
    }

    #[inline]
    fn odds(weight: u32) -> f64 {
        weight.into()
    }
}

macro_rules! payoff_rewards {
    ($($integer:ty),*) => {$(
        impl<const N: usize> Reward for [$integer; N] {
            type Mean = [f64; N];
            type Proof = Exact<Self>;

            #[inline]
            fn amounts(&self) -> [f64; N] {
                self.map(|entry| i64::from(entry) as f64)
            }

            #[inline]
            fn odds(weight: u32) -> f64 {
                weight.into()
            }
        }
    )*};
}

payoff_rewards!(i32, i64);
