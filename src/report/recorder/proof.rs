//! Whether the result at a node is its true value, or only a bound on it.
//!
//! The window alone would call every result outside it a bound. But a node that has read all of its
//! children may know its value exactly, so each node keeps the range that is proved for it.

use crate::base::Num;
use crate::report::Bound;
use crate::search::Side;
use std::cmp::Ordering;

/// The least and the most that a node is proved to be worth.
#[derive(Clone, Debug, PartialEq)]
pub struct ProvedRange {
    low: Num,
    high: Num,
}

impl ProvedRange {
    /// Nothing is proved.
    pub const ANY: ProvedRange = ProvedRange { low: Num::NegInfinity, high: Num::Infinity };

    pub fn exactly(value: &Num) -> ProvedRange {
        ProvedRange { low: value.clone(), high: value.clone() }
    }

    /// The range of a result that is such a `bound`.
    pub fn bounded(bound: Bound, value: &Num) -> ProvedRange {
        match bound {
            Bound::Lower => ProvedRange { low: value.clone(), high: Num::Infinity },
            Bound::Upper => ProvedRange { low: Num::NegInfinity, high: value.clone() },
            Bound::Exact | Bound::Partial => ProvedRange::exactly(value),
        }
    }

    /// The range of an entry of a table, where the true value may compare with `value` as `truth`.
    pub fn stored(truth: Ordering, value: &Num) -> ProvedRange {
        let bound = match truth {
            Ordering::Less => Bound::Upper,
            Ordering::Equal => Bound::Exact,
            Ordering::Greater => Bound::Lower,
        };
        ProvedRange::bounded(bound, value)
    }

    /// The range of a node at which `side` chooses between these two.
    pub fn best_for(self, side: Side, other: ProvedRange) -> ProvedRange {
        let choose = if side == Side::Max { Num::max } else { Num::min };
        ProvedRange { low: choose(self.low, other.low), high: choose(self.high, other.high) }
    }

    /// This range, given that no leaf lies outside `bounds`.
    pub fn within(self, (least, most): &(Num, Num)) -> ProvedRange {
        ProvedRange { low: self.low.max(least.clone()), high: self.high.min(most.clone()) }
    }

    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    /// What `value` says of a true value in this range. `None` if it lies strictly inside.
    pub fn bound_of(&self, value: &Num) -> Option<Bound> {
        match (self.low.cmp(value), self.high.cmp(value)) {
            (Ordering::Equal, Ordering::Equal) => Some(Bound::Exact),
            (Ordering::Equal, _) => Some(Bound::Lower),
            (_, Ordering::Equal) | (Ordering::Less, Ordering::Less) => Some(Bound::Upper),
            (Ordering::Greater, _) => Some(Bound::Lower),
            (Ordering::Less, Ordering::Greater) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unread_child_makes_the_result_a_bound() {
        let two = Num::Int(2);
        let [at_max, at_min] = [Side::Max, Side::Min]
            .map(|side| ProvedRange::exactly(&two).best_for(side, ProvedRange::ANY));
        assert_eq!(at_max.bound_of(&two), Some(Bound::Lower));
        assert_eq!(at_min.bound_of(&two), Some(Bound::Upper));
        assert_eq!(ProvedRange::ANY.bound_of(&two), None);
    }

    #[test]
    fn a_lower_bound_at_the_greatest_leaf_is_exact() {
        let ten = Num::Int(10);
        let range = ProvedRange::bounded(Bound::Lower, &ten).within(&(Num::ZERO, ten.clone()));
        assert_eq!(range.bound_of(&ten), Some(Bound::Exact));
    }
}
