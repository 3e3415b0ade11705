//! What the table knows of a position, in 64 bits.

use super::game::{Compact, finite, is_infinite};
use crate::search::{Side, Window};

/// A run of bits in an [`Entry`].
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

const AT_LEAST: Field = Field { shift: 0, width: 1 };
const AT_MOST: Field = Field { shift: 1, width: 1 };
const GUESSED: Field = Field { shift: 2, width: 1 };
/// Whether this is a further entry of its position, filed under its depth too.
const SHALLOW: Field = Field { shift: 3, width: 1 };
const AGE: Field = Field { shift: 4, width: 3 };
const WORK: Field = Field { shift: 7, width: 5 };
/// One more than the id of the best move, or 0.
const MOVE: Field = Field { shift: 12, width: 13 };
const DEPTH: Field = Field { shift: 25, width: 7 };
/// From the side of MAX, as the bounds are.
const VALUE: Field = Field { shift: 32, width: 32 };

impl Field {
    #[inline]
    const fn max(self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    #[inline]
    fn put(self, number: impl Into<u32>) -> u64 {
        u64::from(number.into() & self.max()) << self.shift
    }

    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    fn get(self, entry: Entry) -> u32 {
        (entry.0 >> self.shift) as u32 & self.max()
    }
}

/// The result of searching a position, as its mover sees it.
pub(super) struct Unpacked<'a, S> {
    pub mover: Side,
    pub value: &'a S,
    pub window: &'a Window<S>,
    pub depth: u32,
    /// Whether the value rests on an estimate. If not, it holds for every greater depth too.
    pub guessed: bool,
    pub move_id: Option<u16>,
    pub nodes: u64,
}

/// An [`Unpacked`] in one word. Zero is the empty entry.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Entry(pub u64);

impl Entry {
    /// `None` where the value or the depth does not fit.
    #[inline]
    pub fn new<S: Compact>(result: &Unpacked<S>, age: u8) -> Option<Self> {
        let Unpacked { mover, value, window, depth, guessed, move_id, nodes } = *result;
        let number = match finite(value) {
            Some(number) if number.unsigned_abs() < i32::MAX.unsigned_abs() => number,
            _ if *value == S::infinity() => i32::MAX,
            _ if is_infinite(value) => -i32::MAX,
            _ => return None,
        };
        let (at_least, at_most) = (*value > window.alpha, *value < window.beta);
        let (number, at_least, at_most) = view(mover, number, at_least, at_most);
        (depth < DEPTH.max() || depth == u32::MAX).then(|| {
            Entry(
                AT_LEAST.put(at_least)
                    | AT_MOST.put(at_most)
                    | GUESSED.put(guessed)
                    | AGE.put(age)
                    | WORK.put((nodes | 1).ilog2().min(WORK.max()))
                    | MOVE.put(move_id.map_or(0, |id| id + 1))
                    | DEPTH.put(depth)
                    | VALUE.put(number.cast_unsigned()),
            )
        })
    }

    /// The value to `side`, if it is what a search of `depth` plies within `window` could return.
    ///
    /// A deeper guess is not used, though it may be the better one: a value then depends on the
    /// position and the depth alone, and not on the table's size or on other threads.
    #[inline]
    #[allow(clippy::needless_bitwise_bool, reason = "one unpredictable branch in place of five")]
    pub fn probe<S: Compact>(self, side: Side, window: &Window<S>, depth: u32) -> Option<S> {
        if self.0 == 0 {
            return None;
        }
        let searched = self.depth();
        let holds = (searched == depth) | (searched < depth) & !self.is_guessed();
        let (number, at_least, at_most) =
            (VALUE.get(self).cast_signed(), AT_LEAST.get(self) == 1, AT_MOST.get(self) == 1);
        let (number, at_least, at_most) = view(side, number, at_least, at_most);
        let value = match number {
            i32::MAX => S::infinity(),
            number if number == -i32::MAX => S::infinity().negate(),
            number => S::from_i32(number)?,
        };
        let decides =
            at_least & (at_most | (value >= window.beta)) | at_most & (value <= window.alpha);
        (holds & decides).then_some(value)
    }

    /// The plies that were searched; 0 for the empty entry.
    #[inline]
    pub fn depth(self) -> u32 {
        if DEPTH.get(self) == DEPTH.max() { u32::MAX } else { DEPTH.get(self) }
    }

    #[inline]
    pub fn is_shallow(self) -> bool {
        SHALLOW.get(self) == 1
    }

    #[inline]
    pub fn shallow(self) -> Self {
        Entry(self.0 | SHALLOW.put(true))
    }

    #[inline]
    pub fn is_guessed(self) -> bool {
        GUESSED.get(self) == 1
    }

    /// The last move that proved a lower bound.
    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    pub fn move_id(self) -> Option<u16> {
        (MOVE.get(self) as u16).checked_sub(1)
    }

    /// What it would cost to lose this entry: the log of its nodes, less for an earlier search.
    #[inline]
    pub fn worth(self, age: u8) -> u32 {
        let searches_ago = u32::from(age).wrapping_sub(AGE.get(self)) & AGE.max();
        WORK.get(self).saturating_sub(2 * searches_ago) + u32::from(self.0 != 0)
    }
}

/// Turns a number and its kinds of bound from the side of MAX to `side`, or back.
#[inline]
fn view(side: Side, number: i32, at_least: bool, at_most: bool) -> (i32, bool, bool) {
    if side == Side::Max { (number, at_least, at_most) } else { (-number, at_most, at_least) }
}
