//! Weights that are written in pairs with their outcomes, as in `(chance (0.25 0) (0.75 20))`.

use super::list::Placing;
use super::{GameTree, Tag};
use crate::base::Num;

/// The weights that `items` are, if each lies strictly between 0 and 1 and they add up to 1.
fn weights<'a>(items: impl Iterator<Item = &'a GameTree>) -> Option<Vec<Num>> {
    let weights: Vec<Num> = items.map(as_weight).collect::<Option<_>>()?;
    (weights.iter().fold(Num::ZERO, |sum, as_weight| sum.plus(as_weight)) == Num::ONE)
        .then_some(weights)
}

/// The outcomes, each tagged with its weight. The weights are the first items of the pairs if those
/// can be weights, and otherwise the second items.
pub(super) fn weighed(pairs: &[[GameTree; 2]]) -> Option<Vec<GameTree>> {
    [0, 1].into_iter().find_map(|at| {
        let weights = weights(pairs.iter().map(|pair| &pair[at]))?;
        Some(
            pairs
                .iter()
                .zip(weights)
                .map(|(pair, weight): (&[GameTree; 2], _)| {
                    pair[1 - at].clone().tagged(Tag::weight(weight))
                })
                .collect(),
        )
    })
}

/// The outcomes of `(chance (0.25 0) (0.75 20))`, with the weights out of their pairs.
pub(super) fn unpaired(pairs: &[GameTree]) -> Option<Vec<GameTree>> {
    let outcomes = weighed(&pairs.iter().map(GameTree::pair).collect::<Option<Vec<_>>>()?)?;
    Some(outcomes.into_iter().zip(pairs).map(in_place_of).collect())
}

/// The number that `item` is, if it lies strictly between 0 and 1.
fn as_weight(item: &GameTree) -> Option<Num> {
    let number = item.resolved().plain_score().cloned();
    number.filter(|number| Num::ZERO < *number && *number < Num::ONE)
}

/// `outcome` with the turn and the label of the `pair` that it was written in.
fn in_place_of((outcome, pair): (GameTree, &GameTree)) -> GameTree {
    match pair.placing() {
        Some((side, _)) => outcome.placed(side, Placing::Placed).tagged(pair.tag()),
        None => outcome.tagged(pair.tag()),
    }
}
