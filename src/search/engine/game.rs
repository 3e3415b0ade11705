//! What a game can tell the engine beyond its rules.

use crate::search::{Score, Tree};
use std::iter::{Empty, empty};

/// A [`Tree`] that the engine can search. `impl Game for MyGame {}` is enough; each method is one
/// more piece of knowledge that makes the search faster.
#[allow(unused_variables)]
pub trait Game: Tree<Value: Compact> {
    /// Names this position in the transposition table. Positions with the same key must have the
    /// same side to move and the same value at every depth. The bits need not be well mixed.
    #[inline]
    fn key(&self) -> Option<u64> {
        None
    }

    /// How promising the move to `child` looks to the mover: the highest rank is tried first.
    #[inline]
    fn rank(&self, child: &Self) -> Option<i16> {
        None
    }

    /// A number below 4096 for the move to `child`, shared by the like moves of other positions.
    /// Killers, history and the table remember moves by it, or else by their index. Without a
    /// [`rank`](Self::rank), they alone put the moves in order.
    #[inline]
    fn move_id(&self, child: &Self) -> Option<u16> {
        None
    }

    /// The children that make an estimate of this position unsafe, such as captures, best first.
    /// At the depth limit the mover may take the estimate or one of these. They must run out.
    #[inline]
    fn noisy(&self) -> impl Iterator<Item = Self> {
        empty()
    }

    /// Whether the mover must answer a threat, such as a check. At the depth limit they may not take
    /// the estimate, and every move is tried, for up to four threats in a line.
    #[inline]
    fn is_threatened(&self) -> bool {
        false
    }

    /// What it is worth to MAX when a position comes again, if that ends the game. It must be the
    /// same for all positions, and they need a [`key`](Self::key). Those before the root go to
    /// [`Search::played`](super::Search::played).
    #[inline]
    fn repetition(&self) -> Option<Self::Value> {
        None
    }

    /// This position with the other side to move, where some move is surely better than passing.
    /// Only [`Selective::NullMove`](super::Selective::NullMove) asks for it.
    #[inline]
    fn null_move(&self) -> Option<Self> {
        None
    }

    /// The least and the most that this turn can be worth to MAX, in any search of `depth` plies
    /// or more. `depth` is at least 1, and `u32::MAX` when solving.
    #[inline]
    fn bounds(&self, depth: u32) -> (Self::Value, Self::Value) {
        (Self::Value::infinity().negate(), Self::Value::infinity())
    }

    /// Some of the children, among them a best one for any search of `depth` plies or more. The
    /// engine may skip the others. It is not asked where the two [`Game::bounds`] are equal.
    #[inline]
    fn candidates(&self, depth: u32) -> Option<impl Iterator<Item = Self>> {
        None::<Empty<Self>>
    }
}

/// A score that may fit a table entry. The signed integers up to `i64` are compact, and so is
/// [`Float`](crate::search::Float).
///
/// The two conversions are inverses that keep the order and the sign. The engine takes care of the
/// infinities, and does not store a value that has no `i32`.
pub trait Compact: Score {
    /// This score as an `i32`, if it is exactly that.
    fn to_i32(&self) -> Option<i32>;

    /// The score that `number` stands for, if there is one.
    fn from_i32(number: i32) -> Option<Self>;
}

macro_rules! compact_integers {
    ($($integer:ty),*) => {$(
        impl Compact for $integer {
            #[inline]
            fn to_i32(&self) -> Option<i32> {
                i64::from(*self).try_into().ok()
            }

            #[inline]
            fn from_i32(number: i32) -> Option<Self> {
                i64::from(number).try_into().ok()
            }
        }
    )*};
}

compact_integers!(i8, i16, i32, i64);

#[inline]
pub(super) fn is_infinite<S: Score>(value: &S) -> bool {
    *value >= S::infinity() || *value <= S::infinity().negate()
}

/// A finite `value` as a number.
#[inline]
pub(super) fn finite<S: Compact>(value: &S) -> Option<i32> {
    value.to_i32().filter(|_| !is_infinite(value))
}

/// The finite score that lies `by` above a finite `value`.
#[inline]
pub(super) fn step<S: Compact>(value: &S, by: i32) -> Option<S> {
    S::from_i32(finite(value)?.checked_add(by)?).filter(|value| !is_infinite(value))
}
