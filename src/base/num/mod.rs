//! Exact numbers: integers, fractions and the two infinities.

mod arithmetic;

use crate::search::{Score, Side, Value};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

/// The bits of a [`Num::Ratio`] that hold its denominator.
const LOW_BITS: u32 = 24;

/// A number in lowest terms, in the first variant that holds it, so that equal means identical.
#[derive(Debug, PartialEq, Eq)]
pub enum Num {
    /// Never `i64::MIN`, so that negation is total.
    Int(i64),
    /// The numerator, above [`LOW_BITS`] of denominator. With one word in each variant, a number
    /// travels in two registers.
    Ratio(i64),
    Big(Rc<BigRational>),
    Infinity,
    NegInfinity,
}

use Num::{Big, Infinity, Int, NegInfinity, Ratio};

impl Clone for Num {
    /// A whole number is copied after one test, where a derived clone jumps through a table.
    #[inline]
    fn clone(&self) -> Num {
        #[inline(never)]
        fn any(number: &Num) -> Num {
            match number {
                Int(n) => Int(*n),
                Ratio(both) => Ratio(*both),
                Big(big) => Big(big.clone()),
                Infinity => Infinity,
                NegInfinity => NegInfinity,
            }
        }
        if let Int(n) = self { Int(*n) } else { any(self) }
    }
}

impl Num {
    pub const ZERO: Num = Int(0);
    pub const ONE: Num = Int(1);

    /// `numerator / denominator`, where the denominator is positive.
    pub fn ratio(numerator: i128, denominator: i128) -> Num {
        let common = if denominator == 1 { 1 } else { numerator.gcd(&denominator) };
        let numerator = numerator / common;
        let denominator = denominator / common;
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(n), Ok(1)) if n != i64::MIN => Int(n),
            (Ok(n), Ok(d)) if n.unsigned_abs() >> (63 - LOW_BITS) == 0 && d >> LOW_BITS == 0 => {
                Ratio(n << LOW_BITS | d)
            }
            _ => Big(Rc::new(BigRational::new_raw(numerator.into(), denominator.into()))),
        }
    }

    pub fn is_finite(&self) -> bool {
        !matches!(self, Infinity | NegInfinity)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Int(_)) || matches!(self, Big(big) if big.is_integer())
    }

    /// This number in a machine type, if it is a whole number that fits.
    pub fn whole<T: TryFrom<i128>>(&self) -> Option<T> {
        match self {
            Int(n) => i128::from(*n).try_into().ok(),
            Big(big) if big.is_integer() => big.numer().to_i128()?.try_into().ok(),
            _ => None,
        }
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Infinity => f64::INFINITY,
            NegInfinity => f64::NEG_INFINITY,
            _ => self.big().to_f64().unwrap_or(0.0),
        }
    }

    /// The numerator and the denominator, if both fit in a machine word.
    fn small(&self) -> Option<(i128, i128)> {
        match *self {
            Int(n) => Some((n.into(), 1)),
            Ratio(both) => Some(((both >> LOW_BITS).into(), (both & ((1 << LOW_BITS) - 1)).into())),
            _ => None,
        }
    }

    /// A finite number as a big fraction.
    fn big(&self) -> BigRational {
        match (self, self.small()) {
            (Big(big), _) => BigRational::clone(big),
            (_, Some((n, d))) => BigRational::new_raw(n.into(), d.into()),
            _ => BigRational::zero(),
        }
    }

    /// The digits of this number, if its decimal ends.
    pub fn decimal(&self) -> Option<String> {
        if let Int(n) = self {
            return Some(n.to_string());
        }
        let big = self.is_finite().then(|| self.big())?;
        let twos = u32::try_from(big.denom().trailing_zeros()?).ok()?;
        // A decimal ends if the denominator has no factors but 2 and 5.
        let mut rest = big.denom() >> twos;
        let mut fives = 0;
        while (&rest % 5u32).is_zero() {
            rest /= 5u32;
            fives += 1;
        }
        (rest == BigInt::from(1)).then(|| {
            let places = twos.max(fives);
            let digits =
                (big.numer().abs() * BigInt::from(10).pow(places) / big.denom()).to_string();
            let padding = "0".repeat((places as usize + 1).saturating_sub(digits.len()));
            let digits = padding + &digits;
            let (whole, part) = digits.split_at(digits.len() - places as usize);
            let sign = if big.is_negative() { "-" } else { "" };
            format!("{sign}{whole}{}{part}", if part.is_empty() { "" } else { "." })
        })
    }

    /// As a fraction, even where the decimal ends: the usual way to write a probability.
    pub fn fraction(&self) -> String {
        if self.is_finite() { self.big().to_string() } else { self.to_string() }
    }
}

impl From<BigRational> for Num {
    fn from(big: BigRational) -> Num {
        match (big.numer().to_i64(), big.denom().to_u32()) {
            (Some(n), Some(d)) => Num::ratio(n.into(), d.into()),
            _ => Big(Rc::new(big)),
        }
    }
}

impl Default for Num {
    fn default() -> Num {
        Num::ZERO
    }
}

impl From<i64> for Num {
    #[inline]
    fn from(n: i64) -> Num {
        if n == i64::MIN { Num::ratio(n.into(), 1) } else { Int(n) }
    }
}

impl From<u64> for Num {
    fn from(n: u64) -> Num {
        Num::ratio(n.into(), 1)
    }
}

impl From<usize> for Num {
    fn from(n: usize) -> Num {
        Num::from(n as u64)
    }
}

impl Ord for Num {
    #[inline]
    fn cmp(&self, other: &Num) -> Ordering {
        if let (Int(a), Int(b)) = (self, other) { a.cmp(b) } else { compare_any(self, other) }
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a search takes two at each node, in registers")]
    fn max(self, other: Num) -> Num {
        match (&self, &other) {
            (Int(a), Int(b)) => Int(*a.max(b)),
            _ if compare_any(&self, &other).is_gt() => self,
            _ => other,
        }
    }
}

fn compare_any(left: &Num, right: &Num) -> Ordering {
    match (left, right) {
        (Infinity, Infinity) | (NegInfinity, NegInfinity) => Ordering::Equal,
        (Infinity, _) | (_, NegInfinity) => Ordering::Greater,
        (NegInfinity, _) | (_, Infinity) => Ordering::Less,
        _ => compare_fractions(left, right),
    }
}

fn compare_fractions(left: &Num, right: &Num) -> Ordering {
    if let Some(((a, b), (c, d))) = left.small().zip(right.small()) {
        return (a * d).cmp(&(c * b));
    }
    let left = left.big();
    let right = right.big();
    (left.numer() * right.denom()).cmp(&(right.numer() * left.denom()))
}

impl PartialOrd for Num {
    #[inline]
    fn partial_cmp(&self, other: &Num) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Value for Num {
    type Player = Side;
    /// `None` where the outcomes are equally likely.
    type Weight = Option<Num>;

    fn even_odds() -> Option<Num> {
        None
    }

    fn mean(outcomes: impl Iterator<Item = (Option<Num>, Num)>) -> Num {
        let (sum, odds) = outcomes.fold((Num::ZERO, Num::ZERO), |(sum, odds), (weight, value)| {
            let weight = weight.unwrap_or(Num::ONE);
            (sum.plus(&weight.times(&value)), odds.plus(&weight))
        });
        sum.over(&odds)
    }
}

impl Score for Num {
    #[inline]
    fn infinity() -> Num {
        Infinity
    }

    #[inline]
    fn negate(self) -> Num {
        if let Int(n) = self { Int(-n) } else { negate_any(self) }
    }
}

fn negate_any(number: Num) -> Num {
    match number {
        Int(n) => Int(-n),
        Ratio(both) => Ratio(-(both >> LOW_BITS) << LOW_BITS | both & ((1 << LOW_BITS) - 1)),
        Big(big) => Big(Rc::new(-&*big)),
        Infinity => NegInfinity,
        NegInfinity => Infinity,
    }
}

/// A decimal where that ends, and otherwise a fraction. Either reads back as the same number.
impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Infinity => f.write_str("inf"),
            NegInfinity => f.write_str("-inf"),
            _ => f.write_str(&self.decimal().unwrap_or_else(|| self.fraction())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::iproduct;

    #[test]
    fn arithmetic_agrees_with_big_fractions_at_the_edges_of_each_variant() {
        let tops = [
            0,
            1,
            -7,
            10,
            (1 << 39) - 1,
            -(1 << 39),
            i128::from(i64::MAX),
            i128::from(i64::MIN),
            1 << 100,
        ];
        let bottoms = [1, 3, 10, (1 << 24) - 1, 1 << 24, i128::from(u32::MAX), 1 << 70];
        let all: Vec<Num> = iproduct!(tops, bottoms).map(|(n, d)| Num::ratio(n, d)).collect();
        for (a, b) in iproduct!(&all, &all) {
            assert_eq!(a.add(b).unwrap(), (a.big() + b.big()).into());
            assert_eq!(a.sub(b).unwrap(), (a.big() - b.big()).into());
            assert_eq!(a.mul(b).unwrap(), (a.big() * b.big()).into());
            assert_eq!(a.cmp(b), a.big().cmp(&b.big()));
            assert_eq!(a.div(b).ok(), (*b != Num::ZERO).then(|| (a.big() / b.big()).into()));
        }
    }

    #[test]
    fn decimals_end_or_stay_fractions() {
        let shown =
            [(3, 2), (-1, 40), (1, 3), (1 << 70, 1)].map(|(n, d)| Num::ratio(n, d).to_string());
        assert_eq!(shown, ["1.5", "-0.025", "1/3", "1180591620717411303424"]);
    }
}
