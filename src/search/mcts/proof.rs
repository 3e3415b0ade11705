//! What is certain about a node. Proofs compare exact values, and assume nothing of their scale.

use super::reward::{Amounts, Reward};
use crate::search::{Payoff, Score, Side, Value};
use itertools::Itertools;

/// What is certain about the value of a node, and how that follows from its children.
pub trait NodeProof<V: Value>: Clone + PartialEq {
    fn unknown() -> Self;

    fn exactly(value: V) -> Self;

    /// The value, if it is certain.
    fn value(&self) -> Option<&V>;

    /// What a turn without moves is worth, unless that is the mean of no outcomes.
    fn without_moves(player: V::Player) -> Option<V>;

    /// What follows for a turn of `player` from the proofs of its moves.
    fn of_turn<'a>(player: V::Player, moves: impl Iterator<Item = &'a Self>) -> Self
    where
        Self: 'a;

    /// What follows for a chance node from the proofs of its outcomes. No average is taken, since
    /// integers would round it.
    fn of_chance<'a>(outcomes: impl Iterator<Item = &'a Self>) -> Self
    where
        Self: 'a;

    /// The first of the moves that secure the most for `player`, if any secures anything.
    fn safest<'a>(player: V::Player, moves: impl Iterator<Item = &'a Self>) -> Option<usize>
    where
        Self: 'a;

    /// Whether `player`, whose turn has this proof, has nothing to gain from `child`.
    fn rules_out(&self, player: V::Player, child: &Self) -> bool;

    /// The least and the most that `player` can get, rounded.
    fn range(&self, player: V::Player) -> (f64, f64);

    /// What `player` gets of these amounts.
    fn share(player: V::Player, amounts: &[f64]) -> f64;
}

/// The least and the most that a score can be (Cazenave and Saffidine, *Score Bounded Monte-Carlo
/// Tree Search*).
#[derive(Clone, PartialEq)]
pub struct Interval<S> {
    low: S,
    high: S,
}

impl<S: Score> Interval<S> {
    /// The interval of the greater of two scores.
    #[inline]
    fn max(self, other: Self) -> Self {
        Interval { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// The least interval that holds both.
    fn hull(self, other: Self) -> Self {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Turns MAX's interval into that of `side`, or back.
    #[inline]
    fn view(&self, side: Side) -> Self {
        let Interval { low, high } = self.clone();
        match side {
            Side::Max => Interval { low, high },
            Side::Min => Interval { low: high.negate(), high: low.negate() },
        }
    }
}

impl<S: Score + Reward<Mean = f64>> NodeProof<S> for Interval<S> {
    #[inline]
    fn unknown() -> Self {
        Interval { low: S::infinity().negate(), high: S::infinity() }
    }

    #[inline]
    fn exactly(value: S) -> Self {
        let value = value.max(S::infinity().negate());
        Interval { low: value.clone(), high: value }
    }

    #[inline]
    fn value(&self) -> Option<&S> {
        (self.low == self.high).then_some(&self.low)
    }

    fn without_moves(side: Side) -> Option<S> {
        Some(side.view(S::infinity().negate()))
    }

    #[inline]
    fn of_turn<'a>(side: Side, moves: impl Iterator<Item = &'a Self>) -> Self
    where
        S: 'a,
    {
        let lost = Self::exactly(S::infinity().negate());
        moves.map(|child| child.view(side)).fold(lost, Self::max).view(side)
    }

    fn of_chance<'a>(outcomes: impl Iterator<Item = &'a Self>) -> Self
    where
        S: 'a,
    {
        outcomes.cloned().reduce(Self::hull).unwrap_or_else(Self::unknown)
    }

    fn safest<'a>(side: Side, moves: impl Iterator<Item = &'a Self>) -> Option<usize>
    where
        S: 'a,
    {
        let secured = moves.map(|child| child.view(side).low).enumerate();
        let (index, most) = secured.min_by(|(_, a), (_, b)| b.cmp(a))?;
        (most > S::infinity().negate()).then_some(index)
    }

    /// The move that gives the turn its lower bound is never ruled out.
    #[inline]
    fn rules_out(&self, side: Side, child: &Self) -> bool {
        let secured = self.view(side).low;
        let child = child.view(side);
        child.high <= secured && child.low < secured
    }

    #[inline]
    fn range(&self, side: Side) -> (f64, f64) {
        let Interval { low, high } = self.view(side);
        (low.amounts(), high.amounts())
    }

    #[inline]
    fn share(side: Side, amounts: &[f64]) -> f64 {
        let score = amounts.first().copied().unwrap_or(0.0);
        if side == Side::Max { score } else { -score }
    }
}

/// A payoff, once it is certain. A bound for one player would say nothing of the others.
#[derive(Clone, PartialEq)]
pub struct Exact<P>(Option<P>);

impl<P: Payoff + Reward + PartialEq> NodeProof<P> for Exact<P> {
    fn unknown() -> Self {
        Exact(None)
    }

    fn exactly(value: P) -> Self {
        Exact(Some(value))
    }

    fn value(&self) -> Option<&P> {
        self.0.as_ref()
    }

    fn without_moves(_: usize) -> Option<P> {
        None
    }

    fn of_turn<'a>(player: usize, moves: impl Iterator<Item = &'a Self>) -> Self
    where
        P: 'a,
    {
        let values = moves.map(|child| child.value().ok_or(()));
        let best = values.process_results(|values| values.min_by(|a, b| b.cmp_for(a, player)));
        Exact(best.ok().flatten().cloned())
    }

    fn of_chance<'a>(mut outcomes: impl Iterator<Item = &'a Self>) -> Self
    where
        P: 'a,
    {
        outcomes.all_equal_value().map_or(Exact(None), Self::clone)
    }

    fn safest<'a>(player: usize, moves: impl Iterator<Item = &'a Self>) -> Option<usize>
    where
        P: 'a,
    {
        let certain = moves.enumerate().filter_map(|(index, child)| Some((index, child.value()?)));
        certain.min_by(|(_, a), (_, b)| b.cmp_for(a, player)).map(|(index, _)| index)
    }

    fn rules_out(&self, _: usize, _: &Self) -> bool {
        false
    }

    fn range(&self, player: usize) -> (f64, f64) {
        let share = self.value().map(|value| Self::share(player, value.amounts().parts()));
        share.map_or((f64::NEG_INFINITY, f64::INFINITY), |share| (share, share))
    }

    fn share(player: usize, amounts: &[f64]) -> f64 {
        amounts.get(player).copied().unwrap_or(0.0)
    }
}
