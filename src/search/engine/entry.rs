//! What the table knows of a position, in 64 bits.

use super::game::{Compact, finite, is_infinite};
use crate::search::{Side, Window};

/// A run of bits in a [`TableEntry`].
#[derive(Clone, Copy)]
struct BitField {
    shift: u32,
    width: u32,
}

/// Whether the true value is at least [`VALUE`]. With [`AT_MOST`] too, it is exact.
const AT_LEAST: BitField = BitField { shift: 0, width: 1 };
const AT_MOST: BitField = BitField { shift: 1, width: 1 };
const USES_ESTIMATE: BitField = BitField { shift: 2, width: 1 };
/// Whether this is a further entry of its position, filed under its depth too.
const SHALLOW: BitField = BitField { shift: 3, width: 1 };
/// Which search stored it, modulo 8.
const AGE: BitField = BitField { shift: 4, width: 3 };
/// The binary logarithm of the nodes that its search took.
const WORK: BitField = BitField { shift: 7, width: 5 };
/// One more than the id of the best move, or 0.
const MOVE: BitField = BitField { shift: 12, width: 13 };
/// The plies searched. All ones means no limit.
const DEPTH: BitField = BitField { shift: 25, width: 7 };
/// From the side of MAX, as the bounds are.
const VALUE: BitField = BitField { shift: 32, width: 32 };

impl BitField {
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
    fn get(self, entry: TableEntry) -> u32 {
        (entry.0 >> self.shift) as u32 & self.max()
    }
}

/// The result of searching a position, as its mover sees it.
pub(super) struct NodeResult<'a, S> {
    pub mover: Side,
    pub value: &'a S,
    pub window: &'a Window<S>,
    pub depth: u32,
    /// Whether the value rests on an estimate. If not, it holds for every greater depth too.
    pub uses_estimate: bool,
    pub move_id: Option<u16>,
    pub nodes: u64,
}

/// A [`NodeResult`] in one word. Zero is the empty entry.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct TableEntry(pub u64);

impl TableEntry {
    /// `None` where the value or the depth does not fit.
    #[inline]
    pub fn new<S: Compact>(result: &NodeResult<S>, age: u8) -> Option<Self> {
        let NodeResult { mover, value, window, depth, uses_estimate, move_id, nodes } = *result;
        let number = match finite(value) {
            Some(number) if number.unsigned_abs() < i32::MAX.unsigned_abs() => number,
            _ if *value == S::infinity() => i32::MAX,
            _ if is_infinite(value) => -i32::MAX,
            _ => return None,
        };
        let for_mover =
            PackedBound { number, at_least: *value > window.alpha, at_most: *value < window.beta };
        let PackedBound { number, at_least, at_most } = for_mover.view(mover);
        (depth < DEPTH.max() || depth == u32::MAX).then(|| {
            TableEntry(
                AT_LEAST.put(at_least)
                    | AT_MOST.put(at_most)
                    | USES_ESTIMATE.put(uses_estimate)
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
    /// A deeper result that uses an estimate is not taken, though it may be the better one. That way
    /// a value depends on the position and the depth alone, and not on the table or other threads.
    #[inline]
    #[allow(clippy::needless_bitwise_bool, reason = "one unpredictable branch in place of five")]
    pub fn probe<S: Compact>(self, side: Side, window: &Window<S>, depth: u32) -> Option<S> {
        if self.0 == 0 {
            return None;
        }
        let searched = self.depth();
        let holds = (searched == depth) | (searched < depth) & !self.uses_estimate();
        let for_max = PackedBound {
            number: VALUE.get(self).cast_signed(),
            at_least: AT_LEAST.get(self) == 1,
            at_most: AT_MOST.get(self) == 1,
        };
        let PackedBound { number, at_least, at_most } = for_max.view(side);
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
        TableEntry(self.0 | SHALLOW.put(true))
    }

    /// The same entry, good for its move alone.
    #[inline]
    pub fn without_value(self) -> Self {
        TableEntry(self.0 & !(AT_LEAST.put(true) | AT_MOST.put(true)))
    }

    #[inline]
    pub fn uses_estimate(self) -> bool {
        USES_ESTIMATE.get(self) == 1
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

/// A value as the table holds it, and how the true value compares with it.
struct PackedBound {
    number: i32,
    at_least: bool,
    at_most: bool,
}

impl PackedBound {
    /// Turns MAX's bound into that of `side`, or back.
    #[inline]
    fn view(self, side: Side) -> Self {
        let PackedBound { number, at_least, at_most } = self;
        match side {
            Side::Max => self,
            Side::Min => PackedBound { number: -number, at_least: at_most, at_most: at_least },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(alpha: i32, beta: i32) -> Window<i32> {
        Window::new(alpha, beta).unwrap()
    }

    #[test]
    fn a_lower_bound_for_one_side_is_an_upper_bound_for_the_other() {
        let result = NodeResult {
            mover: Side::Min,
            value: &12,
            window: &window(0, 10),
            depth: 4,
            uses_estimate: true,
            move_id: Some(3),
            nodes: 100,
        };
        let entry = TableEntry::new(&result, 0).unwrap();
        assert_eq!(entry.move_id(), Some(3));
        assert_eq!(entry.probe(Side::Min, &window(0, 12), 4), Some(12));
        assert_eq!(entry.probe(Side::Max, &window(-12, 0), 4), Some(-12));
        assert_eq!(entry.probe(Side::Min, &window(0, 13), 4), None);
        assert_eq!(entry.probe(Side::Min, &window(0, 12), 5), None);
    }
}
