//! A score that remembers what rounding took from it.

use super::Ratio;
use super::averaging::Unrounded;
use super::fraction::{ExactEntries, WithFractions};
use crate::search::Score;
use crate::search::engine::Compact;
use std::cmp::Ordering;
use std::rc::Rc;
use std::slice;

/// A score of type `S`, or a mean of such scores with nothing rounded.
///
/// Rounding never reverses an order, so the fractions are compared only where the rounded scores
/// are equal.
pub(crate) type Exact<S> = WithFractions<S, Ratio>;

impl<S: Score> Exact<S> {
    /// The value rounded once: towards zero for an integer, and to the nearest for a float.
    #[inline]
    pub fn rounded(&self) -> S {
        self.rounded.clone()
    }

    /// Whether [`Exact::rounded`] loses something.
    #[inline]
    pub fn is_rounded(&self) -> bool {
        self.fractions.is_some()
    }

    /// `ratio` as a score. A mean with `i32::MIN` in it may lie a little below minus infinity, and
    /// then it counts as minus infinity.
    pub(in crate::search) fn from_ratio(ratio: Ratio) -> Self {
        let rounded = S::from_ratios(slice::from_ref(&ratio));
        let is_fraction = rounded > S::infinity().negate() && rounded.to_ratio(0) != ratio;
        Exact { rounded, fractions: is_fraction.then(|| Rc::new(ratio)) }
    }

    #[inline]
    pub(in crate::search) fn ratio(&self) -> Ratio {
        self.exact_entry(0)
    }

    #[inline(never)]
    fn cmp_fractions(&self, other: &Self) -> Ordering {
        match (&self.fractions, &other.fractions) {
            (Some(this), Some(other)) => this.cmp(other),
            _ => self.ratio().cmp(&other.ratio()),
        }
    }
}

impl<S: Score> ExactEntries<S> for Ratio {
    #[inline]
    fn as_slice(&self) -> &[Ratio] {
        slice::from_ref(self)
    }

    fn value_with(entries: &[Ratio]) -> Exact<S> {
        Exact::from_ratio(entries[0].clone())
    }
}

impl<S: Score> Score for Exact<S> {
    #[inline]
    fn infinity() -> Self {
        S::infinity().into()
    }

    #[inline]
    fn negate(self) -> Self {
        Exact { rounded: self.rounded.negate(), fractions: self.fractions.map(negate_shared) }
    }
}

/// The negation of `fraction`, in the same allocation if nothing else holds it.
#[inline(never)]
fn negate_shared(mut fraction: Rc<Ratio>) -> Rc<Ratio> {
    let ratio = Rc::make_mut(&mut fraction);
    *ratio = ratio.times(-1);
    fraction
}

/// A fraction has no `i32`.
impl<S: Compact> Compact for Exact<S> {
    #[inline]
    fn to_i32(&self) -> Option<i32> {
        if self.is_rounded() { None } else { self.rounded.to_i32() }
    }

    #[inline]
    fn from_i32(number: i32) -> Option<Self> {
        S::from_i32(number).map(Exact::from)
    }
}

impl<S: Score> Ord for Exact<S> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let order = self.rounded.cmp(&other.rounded);
        if const { S::ROUNDS } && order.is_eq() && (self.is_rounded() || other.is_rounded()) {
            return self.cmp_fractions(other);
        }
        order
    }
}

impl<S: Score> PartialOrd for Exact<S> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S: Score> PartialEq for Exact<S> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<S: Score> Eq for Exact<S> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::exact::mean;
    use crate::search::{Float, Node, Tree, Value};
    use std::iter;

    /// `wins` chances in six of `win`, and otherwise its negation.
    fn gamble<S: Score<Weight = u32>>(wins: u32, win: S) -> Exact<S> {
        let win = Exact::from(win);
        Exact::mean([(wins, win.clone()), (6 - wins, win.negate())].into_iter())
    }

    #[test]
    fn means_that_round_alike_keep_their_order() {
        let gambles = [0, 1, 2, 3, 4, 5, 6].map(|wins| gamble(wins, 1));
        assert!(gambles.is_sorted_by(|worse, better| worse < better));
        assert_eq!(gambles.each_ref().map(Exact::rounded), [-1, 0, 0, 0, 0, 0, 1]);
        assert_eq!(gambles[3].to_i32(), Some(0));
        assert_eq!(gambles[4].to_i32(), None);
        assert_eq!(gambles[1].clone().negate(), gambles[5]);
    }

    #[test]
    fn a_mean_of_floats_is_infinite_only_if_every_possible_outcome_is() {
        let gambles = [0, 1, 2, 3, 4, 5, 6].map(|wins| gamble(wins, Float::infinity()));
        assert!(gambles.is_sorted_by(|worse, better| worse.rounded() < better.rounded()));
        assert_eq!(gambles[6], Exact::infinity());
        let nearly = [(u32::MAX, Float::infinity()), (1, Float::new(f32::MAX))];
        assert_eq!(Float::mean(nearly.into_iter()), Float::new(f32::MAX));
    }

    /// A chance node that adds this much to its mean.
    struct Bonus(i32);

    impl Tree for Bonus {
        type Value = i32;
        type Error = ();

        fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, ()> {
            Ok(Node::Chance(iter::empty()))
        }

        fn mean(&self, outcomes: impl Iterator<Item = (u32, i32)>) -> Result<i32, ()> {
            i32::mean(outcomes).checked_add(self.0).ok_or(())
        }
    }

    #[test]
    fn a_tree_may_fail_or_follow_a_rule_of_its_own() {
        let outcomes = || [(1, Exact::from(3)), (2, gamble(5, 1))].into_iter();
        assert_eq!(mean(&Bonus(0), outcomes()).unwrap().ratio(), Ratio::Small(13, 9));
        assert_eq!(mean(&Bonus(10), outcomes()), Ok(Exact::from(11)));
        assert_eq!(mean(&Bonus(i32::MAX), outcomes()), Err(()));
    }
}
