//! What leaves are worth, and to whom.

use super::exact::Ratio;
use std::ops::Not;

/// What a search computes: a [`Score`] for two sides, or a payoff for several players.
pub trait Value: Clone {
    /// Names who is to move.
    type Player: Copy;

    /// The odds of an outcome of chance.
    type Weight: Clone;

    /// The weight of an outcome where all are equally likely.
    fn even_odds() -> Self::Weight;

    /// The weighted average. Integers round towards zero. A search still compares moves by their
    /// exact means, and rounds only the value that it reports.
    fn mean(outcomes: impl Iterator<Item = (Self::Weight, Self)>) -> Self;

    /// Whether `mean` rounds. A type that says so has the conversions below, with which a
    /// search keeps its means exact.
    #[doc(hidden)]
    const ROUNDS: bool = false;

    /// `weight` as a number.
    #[doc(hidden)]
    fn to_odds(_weight: &Self::Weight) -> u32 {
        unreachable!("only a value that rounds is converted")
    }

    /// One item for each entry of a value.
    #[doc(hidden)]
    #[inline]
    fn per_entry<A>(mut make: impl FnMut(usize) -> A) -> impl AsRef<[A]> + AsMut<[A]> {
        [make(0)]
    }

    /// An entry of this value as a fraction. A score has just entry 0.
    #[doc(hidden)]
    fn to_ratio(&self, _entry: usize) -> Ratio {
        unreachable!("only a value that rounds is converted")
    }

    /// The value with these entries, rounded as `mean` rounds.
    #[doc(hidden)]
    #[must_use]
    fn from_ratios(_entries: &[Ratio]) -> Self {
        unreachable!("only a value that rounds is converted")
    }
}

/// A value that MAX wants high and MIN wants low. The signed integers up to `i64` are scores, and
/// so is [`Float`](super::Float).
pub trait Score: Value<Player = Side> + Ord {
    /// No score is higher, and none is lower than its negation.
    fn infinity() -> Self;

    /// The same score as the other side sees it.
    #[must_use]
    fn negate(self) -> Self;
}

macro_rules! integer_scores {
    ($($integer:ty),*) => {$(
        impl Value for $integer {
            type Player = Side;
            type Weight = u32;

            fn even_odds() -> u32 {
                1
            }

            fn mean(outcomes: impl Iterator<Item = (u32, Self)>) -> Self {
                let (sum, odds) = outcomes.fold((0, 0), |(sum, odds), (weight, value)| {
                    (sum + i128::from(weight) * i128::from(value), odds + i128::from(weight))
                });
                sum.checked_div(odds).and_then(|mean| mean.try_into().ok()).unwrap_or(0)
            }

            const ROUNDS: bool = true;

            #[inline]
            fn to_odds(weight: &u32) -> u32 {
                *weight
            }

            #[inline]
            fn to_ratio(&self, _: usize) -> Ratio {
                Ratio::whole((*self).into())
            }

            fn from_ratios(entries: &[Ratio]) -> Self {
                entries[0].truncate().unwrap_or(0)
            }
        }

        impl Score for $integer {
            #[inline]
            fn infinity() -> Self {
                Self::MAX
            }

            #[inline]
            fn negate(self) -> Self {
                -self.max(-Self::MAX)
            }
        }
    )*};
}

integer_scores!(i8, i16, i32, i64);

/// One of the two players of a zero-sum game. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Wants the value high.
    Max,
    /// Wants the value low.
    Min,
}

impl Side {
    /// Turns MAX's value into this side's, or this side's into MAX's.
    #[inline]
    pub fn view<S: Score>(self, value: S) -> S {
        match self {
            Side::Max => value,
            Side::Min => value.negate(),
        }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::Max => Side::Min,
            Side::Min => Side::Max,
        }
    }
}

/// A node's value and the move that attains it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best<V> {
    /// The value; only a bound where it lies on or outside the window of the search.
    pub value: V,
    /// The first child with that value, counted from 0; `None` at a leaf or a chance node.
    pub choice: Option<usize>,
}

impl<V> Best<V> {
    /// A value that nobody chose.
    #[inline]
    pub(crate) fn given(value: V) -> Self {
        Best { value, choice: None }
    }

    /// The same move, with a value of another type.
    #[inline]
    pub(crate) fn map<W>(&self, convert: impl Fn(&V) -> W) -> Best<W> {
        Best { value: convert(&self.value), choice: self.choice }
    }
}

impl<S: Score> Best<S> {
    /// The result of a player without a move, and so where a fold over moves starts.
    #[inline]
    pub(crate) fn lost() -> Self {
        Best::given(S::infinity().negate())
    }

    /// The better of this and child `index`. The earlier one wins a tie.
    #[inline]
    pub(crate) fn or_better(self, index: usize, value: S) -> Self {
        let choice =
            if value > self.value || self.choice.is_none() { Some(index) } else { self.choice };
        Best { value: self.value.max(value), choice }
    }

    /// The result as the other side sees it.
    #[inline]
    pub(crate) fn negate(self) -> Self {
        Best { value: self.value.negate(), choice: self.choice }
    }

    /// Turns MAX's result into that of `side`, or back.
    #[inline]
    pub(crate) fn view(self, side: Side) -> Self {
        Best { value: side.view(self.value), choice: self.choice }
    }
}
