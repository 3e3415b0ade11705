//! Floating-point scores.

use super::engine::Compact;
use super::{Score, Side, Value};
use std::fmt;

/// An `f32` as a [`Score`], for every search and for the engine.
///
/// It has one zero and no NaN, so that all values are in order. The infinities are a sure win and a
/// sure loss. The weights of chance are whole numbers, as they are for integer scores: write 0.3
/// and 0.7 as 3 and 7.
///
/// ```
/// use lazymax::search::{Float, Score, Value};
///
/// let mean = Float::mean([(1, Float::new(1.0)), (3, Float::new(-0.5))].into_iter());
/// assert_eq!(mean.get(), -0.125);
/// assert!(mean < mean.negate() && mean.negate() < Float::infinity());
/// ```
// It holds the bits of the magnitude, negated for a negative number: those sort as the floats do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Float(i32);

const INFINITY: i32 = f32::INFINITY.to_bits().cast_signed();

impl Float {
    /// `number` as a score. NaN and −0.0 become 0.
    #[inline]
    #[must_use]
    pub const fn new(number: f32) -> Self {
        let magnitude = if number.is_nan() { 0 } else { number.abs().to_bits().cast_signed() };
        Float(if number < 0.0 { -magnitude } else { magnitude })
    }

    /// The number, which is never NaN.
    #[inline]
    #[must_use]
    pub const fn get(self) -> f32 {
        let magnitude = f32::from_bits(self.0.unsigned_abs());
        if self.0 < 0 { -magnitude } else { magnitude }
    }
}

impl Value for Float {
    type Player = Side;
    type Weight = u32;

    fn even_odds() -> u32 {
        1
    }

    /// An outcome of weight 0 does not count, even if it is infinite. The mean of no outcomes is 0,
    /// and so is that of both infinities.
    #[expect(clippy::cast_possible_truncation, reason = "a mean rounds to the nearest `f32`")]
    fn mean(outcomes: impl Iterator<Item = (u32, Self)>) -> Self {
        let possible = outcomes.filter(|&(weight, _)| weight > 0);
        let (sum, odds) = possible.fold((0.0, 0.0), |(sum, odds), (weight, value)| {
            (sum + f64::from(weight) * f64::from(value.get()), odds + f64::from(weight))
        });
        Float::new((sum / odds) as f32)
    }
}

impl Score for Float {
    #[inline]
    fn infinity() -> Self {
        Float(INFINITY)
    }

    #[inline]
    fn negate(self) -> Self {
        Float(-self.0)
    }
}

/// Every value fits the table, and neighbouring floats are neighbouring integers.
impl Compact for Float {
    #[inline]
    fn to_i32(&self) -> Option<i32> {
        Some(self.0)
    }

    #[inline]
    fn from_i32(number: i32) -> Option<Self> {
        (-INFINITY..=INFINITY).contains(&number).then_some(Float(number))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.get(), formatter)
    }
}

impl fmt::Display for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.get(), formatter)
    }
}
