//! Fractions of any size, which are quick while they are small.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use num_traits::float::FloatCore;
use std::borrow::Cow;
use std::cmp::Ordering;

/// A numerator and a positive denominator. They need not be in lowest terms: a sum has the least
/// common denominator of its terms, and that keeps them small enough.
#[derive(Clone, Debug)]
pub enum Ratio {
    Small(i128, i128),
    Big(Box<(BigInt, BigInt)>),
}

impl Ratio {
    pub const ZERO: Ratio = Ratio::whole(0);

    #[inline]
    pub const fn whole(number: i128) -> Self {
        Ratio::Small(number, 1)
    }

    /// The exact value of a finite `number`.
    #[inline]
    pub fn from_f64(number: f64) -> Self {
        if number == 0.0 {
            return Ratio::ZERO;
        }
        let (mantissa, exponent, sign) = FloatCore::integer_decode(number);
        let zeros = mantissa.trailing_zeros();
        let odd = i128::from(sign) * i128::from(mantissa >> zeros);
        match i32::from(exponent) + zeros.cast_signed() {
            power @ 0..64 => Ratio::whole(odd << power),
            power @ -126..0 => Ratio::Small(odd, 1 << -power),
            power @ 64.. => Ratio::big(BigInt::from(odd) << power, 1.into()),
            power => Ratio::big(odd.into(), BigInt::from(1) << -power),
        }
    }

    fn big(numerator: BigInt, denominator: BigInt) -> Self {
        match (numerator.to_i128(), denominator.to_i128()) {
            (Some(numerator), Some(denominator)) => Ratio::Small(numerator, denominator),
            _ => Ratio::Big(Box::new((numerator, denominator))),
        }
    }

    fn to_big(&self) -> Cow<'_, (BigInt, BigInt)> {
        match self {
            &Ratio::Small(numerator, denominator) => {
                Cow::Owned((numerator.into(), denominator.into()))
            }
            Ratio::Big(terms) => Cow::Borrowed(terms),
        }
    }

    #[inline]
    pub fn plus(&self, other: &Ratio) -> Ratio {
        if let (&Ratio::Small(a, b), &Ratio::Small(c, d)) = (self, other)
            && let Some((numerator, denominator)) = small_sum((a, b), (c, d))
        {
            return Ratio::Small(numerator, denominator);
        }
        self.big_sum(other)
    }

    #[cold]
    fn big_sum(&self, other: &Ratio) -> Ratio {
        let (a, b) = &*self.to_big();
        let (c, d) = &*other.to_big();
        if b == d {
            return Ratio::big(a + c, b.clone());
        }
        let common = b.lcm(d);
        Ratio::big(a * (&common / b) + c * (&common / d), common)
    }

    #[inline]
    pub fn minus(&self, other: &Ratio) -> Ratio {
        self.plus(&other.times(-1))
    }

    #[inline]
    pub fn times(&self, factor: i64) -> Ratio {
        if let Ratio::Small(numerator, denominator) = *self
            && let Some(numerator) = product(numerator, factor.into())
        {
            return Ratio::Small(numerator, denominator);
        }
        self.big_product(factor, 1)
    }

    /// This fraction divided by a positive `divisor`.
    #[inline]
    pub fn over(&self, divisor: i64) -> Ratio {
        if let Ratio::Small(numerator, denominator) = *self
            && let Some(denominator) = product(denominator, divisor.into())
        {
            return Ratio::Small(numerator, denominator);
        }
        self.big_product(1, divisor)
    }

    #[cold]
    fn big_product(&self, factor: i64, divisor: i64) -> Ratio {
        let (numerator, denominator) = &*self.to_big();
        Ratio::big(numerator * factor, denominator * divisor)
    }

    #[cold]
    fn big_cmp(&self, other: &Ratio) -> Ordering {
        let (a, b) = &*self.to_big();
        let (c, d) = &*other.to_big();
        (a * d).cmp(&(c * b))
    }

    /// Rounds towards zero. `None` if the result does not fit.
    #[inline]
    pub fn truncate<N: TryFrom<i128>>(&self) -> Option<N> {
        let whole = match self {
            &Ratio::Small(numerator, denominator) => quotient(numerator, denominator),
            Ratio::Big(terms) => (&terms.0 / &terms.1).to_i128()?,
        };
        whole.try_into().ok()
    }

    /// The nearest `f32`, and of two that are equally near the even one. A fraction that is too
    /// large gives the largest finite `f32`.
    #[expect(clippy::cast_possible_truncation, reason = "each cast rounds to the nearest")]
    pub fn nearest_f32(&self) -> f32 {
        /// Well above the relative error of an approximation, and well below that of an `f32`.
        const MARGIN: f64 = 16.0 * f64::EPSILON;

        let largest = f64::from(f32::MAX);
        let approximation = self.approximate().clamp(-largest, largest);
        let error = approximation.abs() * MARGIN;
        let below = (approximation - error) as f32;
        let above = (approximation + error) as f32;
        if below >= above {
            return below;
        }
        let midpoint = f64::midpoint(below.into(), above.into());
        match self.cmp(&Ratio::from_f64(midpoint)) {
            Ordering::Less => below,
            Ordering::Equal => midpoint as f32,
            Ordering::Greater => above,
        }
    }

    /// A close `f64`, for a fraction within the range of `f32`.
    #[expect(clippy::cast_precision_loss, reason = "it is an approximation")]
    fn approximate(&self) -> f64 {
        /// A denominator of this length keeps both terms precise and within the range of `f64`.
        const BITS_KEPT: u64 = 512;

        match self {
            &Ratio::Small(numerator, denominator) => numerator as f64 / denominator as f64,
            Ratio::Big(terms) => {
                let (numerator, denominator) = &**terms;
                let dropped = denominator.bits().saturating_sub(BITS_KEPT);
                let shorten = |term: &BigInt| (term >> dropped).to_f64().unwrap_or(f64::MAX);
                shorten(numerator) / shorten(denominator)
            }
        }
    }
}

/// a × b, unless that overflows. Numbers of 64 bits need no check.
#[inline]
fn product(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
}

/// a / b for a positive b. Numbers of 64 bits need just one instruction.
#[inline]
fn quotient(a: i128, b: i128) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => (a / b).into(),
        _ => a / b,
    }
}

/// a/b + c/d, unless that overflows.
#[inline]
fn small_sum((a, b): (i128, i128), (c, d): (i128, i128)) -> Option<(i128, i128)> {
    if b == d || c == 0 {
        return Some((a.checked_add(c)?, b));
    }
    let (left_factor, right_factor) = to_common_denominator(b, d);
    let numerator = product(a, left_factor)?.checked_add(product(c, right_factor)?)?;
    Some((numerator, product(b, left_factor)?))
}

/// The least factors that make two denominators equal.
#[inline]
fn to_common_denominator(b: i128, d: i128) -> (i128, i128) {
    if b == 1 || d == 1 {
        return (d, b);
    }
    let shared = match (u64::try_from(b), u64::try_from(d)) {
        (Ok(b), Ok(d)) => b.gcd(&d).into(),
        _ => b.gcd(&d),
    };
    (quotient(d, shared), quotient(b, shared))
}

impl Ord for Ratio {
    #[inline]
    fn cmp(&self, other: &Ratio) -> Ordering {
        if let (&Ratio::Small(a, b), &Ratio::Small(c, d)) = (self, other)
            && let (Some(left), Some(right)) = (product(a, d), product(c, b))
        {
            return left.cmp(&right);
        }
        self.big_cmp(other)
    }
}

impl PartialOrd for Ratio {
    #[inline]
    fn partial_cmp(&self, other: &Ratio) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    #[inline]
    fn eq(&self, other: &Ratio) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Float;

    /// 1/3ⁿ.
    fn tiny(n: u32) -> Ratio {
        (0..n).fold(Ratio::whole(1), |ratio, _| ratio.over(3))
    }

    #[test]
    fn arithmetic_goes_on_beyond_128_bits() {
        let sum = Ratio::whole(1).over(2).plus(&tiny(200));
        assert!(sum > Ratio::Small(1, 2));
        assert_eq!(sum.minus(&tiny(200)).times(2), Ratio::whole(1));
        assert_eq!(sum.times(-5).truncate(), Some(-2));
    }

    #[test]
    fn a_fraction_beside_the_midpoint_of_two_floats_rounds_to_its_own_side() {
        for below in [0.0, 1.0, 1.0_f32.next_up(), -3.5, 1e-42, 1e38] {
            let above = below.next_up();
            let midpoint = Ratio::from_f64(f64::midpoint(below.into(), above.into()));
            let even = if below.to_bits() % 2 == 0 { below } else { above };
            let rounded = [midpoint.minus(&tiny(900)), midpoint.clone(), midpoint.plus(&tiny(900))]
                .map(|ratio| ratio.nearest_f32());
            assert_eq!(rounded.map(Float::new), [below, even, above].map(Float::new));
        }
    }
}
