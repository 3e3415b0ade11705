//! Floating-point scores.

use super::engine::Compact;
use super::exact::{Ratio, WeightedSum};
use super::{Score, Side, Value};
use std::fmt;

/// An `f32` as a [`Score`], for every search and for the engine.
///
/// It has one zero and no NaN, so that all values are in order. The infinities are a sure win and a
/// sure loss, and count as ±2¹²⁸ in a mean. The weights of chance are whole numbers, as they are
/// for integer scores: write 0.3 and 0.7 as 3 and 7.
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

/// What infinity counts as in a mean: 2¹²⁸, the number that would follow the largest `f32`.
const INFINITE_WORTH: f64 = f64::from_bits((1023 + 128) << 52);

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

    /// The nearest finite float, unless `ratio` is what an infinity counts as.
    fn nearest(ratio: &Ratio) -> Self {
        let nearest = ratio.nearest_f32();
        if nearest.abs() < f32::MAX {
            return Float::new(nearest);
        }
        let infinity = Float::new(f32::INFINITY.copysign(nearest));
        if *ratio == infinity.to_ratio(0) { infinity } else { Float::new(nearest) }
    }
}

impl Value for Float {
    type Player = Side;
    type Weight = u32;

    fn even_odds() -> u32 {
        1
    }

    /// The float nearest to the exact mean, in which the infinities count as ±2¹²⁸. It is infinite
    /// only if every possible outcome is that infinity. The mean of no outcomes is 0.
    fn mean(outcomes: impl Iterator<Item = (u32, Self)>) -> Self {
        let mut sum = WeightedSum::default();
        outcomes.for_each(|(weight, value)| sum.add(weight, &value.to_ratio(0)));
        Float::nearest(&sum.mean())
    }

    const ROUNDS: bool = true;

    #[inline]
    fn to_odds(weight: &u32) -> u32 {
        *weight
    }

    #[inline]
    fn to_ratio(&self, _: usize) -> Ratio {
        Ratio::from_f64(f64::from(self.get()).clamp(-INFINITE_WORTH, INFINITE_WORTH))
    }

    fn from_ratios(entries: &[Ratio]) -> Self {
        Float::nearest(&entries[0])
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
