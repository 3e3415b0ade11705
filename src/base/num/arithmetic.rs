//! Arithmetic on exact numbers: checked for the language, and total for the searches.

use super::Num::{self, Big, Infinity, Int, NegInfinity};
use crate::base::Fault;
use crate::search::Score;
use crate::search::watched::Fraction;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

/// The most digits that arithmetic may produce. It keeps each operation short enough to interrupt.
const COMPUTED_DIGITS: u64 = 20_000;

/// Arithmetic that fails where the result is undefined, or too long.
impl Num {
    /// This result, unless it passes the limit on digits.
    fn checked(self) -> Result<Num, Fault> {
        match &self {
            Big(big) if big.numer().bits().max(big.denom().bits()) > COMPUTED_DIGITS * 10 / 3 => {
                Err(Fault::new("this number is too long: the limit is 20,000 digits for a result")
                    .hint("numbers are exact, so repeated products grow quickly"))
            }
            _ => Ok(self),
        }
    }

    pub fn add(&self, other: &Num) -> Result<Num, Fault> {
        match (self, other) {
            (Infinity, NegInfinity) | (NegInfinity, Infinity) => Err(undefined("inf minus inf")),
            _ => self.plus(other).checked(),
        }
    }

    pub fn sub(&self, other: &Num) -> Result<Num, Fault> {
        self.add(&other.clone().negate())
    }

    pub fn mul(&self, other: &Num) -> Result<Num, Fault> {
        match (self, other) {
            (Int(0), Infinity | NegInfinity) | (Infinity | NegInfinity, Int(0)) => {
                Err(undefined("zero times inf"))
            }
            _ => self.times(other).checked(),
        }
    }

    pub fn div(&self, other: &Num) -> Result<Num, Fault> {
        match other {
            Int(0) => Err(Fault::new("division by zero").hint("write inf for an infinite value")),
            _ if !self.is_finite() && !other.is_finite() => Err(undefined("inf divided by inf")),
            _ => self.over(other).checked(),
        }
    }

    /// This number to the power `exponent`, by repeated squaring.
    pub fn pow(&self, exponent: i64) -> Result<Num, Fault> {
        let mut power = Num::ONE;
        for bit in (0..u64::BITS).rev() {
            power = power.mul(&power)?;
            if (exponent.unsigned_abs() >> bit) & 1 == 1 {
                power = power.mul(self)?;
            }
        }
        if exponent < 0 { Num::ONE.div(&power) } else { Ok(power) }
    }

    /// The quotient, rounded towards zero.
    pub fn quot(&self, other: &Num) -> Result<Num, Fault> {
        let exact = self.div(other)?;
        Ok(if exact.is_finite() { exact.big().trunc().into() } else { exact })
    }

    /// The remainder, with the sign of the divisor.
    pub fn modulo(&self, other: &Num) -> Result<Num, Fault> {
        if !self.is_finite() || !other.is_finite() {
            return Err(undefined("a remainder with inf"));
        }
        self.sub(&other.mul(&self.div(other)?.big().floor().into())?)
    }
}

fn undefined(what: &str) -> Fault {
    Fault::new(format!("{what} has no value")).hint("use a large finite number in place of inf")
}

/// Total arithmetic, for callers that have ruled out the undefined cases. Of two infinities that are
/// added the first wins, and zero times either is zero.
impl Num {
    pub fn plus(&self, other: &Num) -> Num {
        match self.small().zip(other.small()) {
            Some(((a, b), (c, d))) => Num::ratio(a * d + c * b, b * d),
            None if !self.is_finite() => self.clone(),
            None if !other.is_finite() => other.clone(),
            None => {
                // Knuth's way: the only common factors of the result are those of the denominators.
                let x = self.big();
                let y = other.big();
                let common = gcd(x.denom(), y.denom());
                let top = x.numer() * (y.denom() / &common) + y.numer() * (x.denom() / &common);
                let again = gcd(&top, &common);
                let bottom = x.denom() / common * (y.denom() / &again);
                if top.is_zero() {
                    Num::ZERO
                } else {
                    BigRational::new_raw(top / again, bottom).into()
                }
            }
        }
    }

    pub fn minus(&self, other: &Num) -> Num {
        self.plus(&other.clone().negate())
    }

    pub fn times(&self, other: &Num) -> Num {
        match self.small().zip(other.small()) {
            Some(((a, b), (c, d))) => Num::ratio(a * c, b * d),
            None if *self == Num::ZERO || *other == Num::ZERO => Num::ZERO,
            None if self.is_finite() && other.is_finite() => {
                let x = self.big();
                let y = other.big();
                // Cancelling crosswise first keeps the products small.
                let p = gcd(x.numer(), y.denom());
                let q = gcd(y.numer(), x.denom());
                let top = x.numer() / &p * (y.numer() / &q);
                BigRational::new_raw(top, x.denom() / q * (y.denom() / p)).into()
            }
            None if (*self > Num::ZERO) == (*other > Num::ZERO) => Infinity,
            None => NegInfinity,
        }
    }

    pub fn over(&self, other: &Num) -> Num {
        match (other, other.small()) {
            (Int(0) | Infinity | NegInfinity, _) => Num::ZERO,
            (_, Some((n, d))) => self.times(&Num::ratio(d * n.signum(), n.abs())),
            _ => self.times(&other.big().recip().into()),
        }
    }
}

impl Fraction for Num {
    fn zero() -> Num {
        Num::ZERO
    }

    fn plus(&self, other: &Num) -> Num {
        Num::plus(self, other)
    }

    fn times(&self, other: &Num) -> Num {
        Num::times(self, other)
    }

    fn over(&self, other: &Num) -> Num {
        Num::over(self, other)
    }
}

/// One step of Euclid first: the library's binary method is quadratic when one side is small.
fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (long, short) = if a.bits() >= b.bits() { (a, b) } else { (b, a) };
    if short.is_zero() { long.abs() } else { short.gcd(&(long % short)) }
}
