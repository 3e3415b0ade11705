//! Integer payoffs against max-n in exact fractions.

use crate::sample::{Pay, Sample, config, leaf, samples, turn};
use lazymax::search::{Counts, Limit, Node, Tree, guided_max_n, max_n, pruned_max_n};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use proptest::prelude::*;

type Fractions = [BigRational; 4];

/// The value and the move of `tree`, with nothing rounded.
pub fn exact_max_n<T: Tree<Value = Pay, Error = &'static str>>(
    tree: &T,
) -> (Fractions, Option<usize>) {
    match tree.node().unwrap() {
        Node::Leaf(payoff) => (payoff.map(whole), None),
        Node::Turn(player, moves) => moves
            .enumerate()
            .map(|(index, child)| (exact_max_n(&child).0, Some(index)))
            .reduce(|best, next| if next.0[player] > best.0[player] { next } else { best })
            .unwrap_or_default(),
        Node::Chance(outcomes) => {
            let mut sums = Fractions::default();
            let mut odds = BigRational::zero();
            for outcome in outcomes {
                let weight = whole(outcome.weight().into());
                for (sum, entry) in sums.iter_mut().zip(exact_max_n(&outcome).0) {
                    *sum += entry * &weight;
                }
                odds += weight;
            }
            (if odds.is_zero() { sums } else { sums.map(|sum| sum / &odds) }, None)
        }
        _ => unreachable!("there is no other kind of node"),
    }
}

fn whole(number: i64) -> BigRational {
    BigRational::from_integer(number.into())
}

/// What a search of `tree` should report.
fn expected<T: Tree<Value = Pay, Error = &'static str>>(tree: &T) -> (Pay, Option<usize>) {
    let (value, choice) = exact_max_n(tree);
    (value.map(|entry| entry.to_integer().to_i64().unwrap()), choice)
}

/// `sample` with chance at every other ply, and with `change` added to each entry.
fn with_more_chance(sample: Sample, change: i64, is_chance: bool) -> Sample {
    match sample {
        Sample::Leaf(payoff) => Sample::Leaf(payoff.map(|entry| entry + change)),
        Sample::Turn(_, children) | Sample::Chance(children) if is_chance => {
            Sample::Chance(below(children, change, false))
        }
        Sample::Turn(player, children) => Sample::Turn(player, below(children, change, true)),
        Sample::Chance(children) => Sample::Chance(below(children, change, false)),
        Sample::Unknown => Sample::Unknown,
    }
}

fn below(children: Vec<Sample>, change: i64, is_chance: bool) -> Vec<Sample> {
    children.into_iter().map(|child| with_more_chance(child, change, is_chance)).collect()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn max_n_and_its_pruning_by_sum_take_the_exact_move((sum, sample) in samples(), is_dicey: bool) {
        let sample = if is_dicey { with_more_chance(sample, 0, false) } else { sample };
        let tree = sample.root(true);
        let plain = max_n(&tree, &mut ()).unwrap();
        prop_assert_eq!((plain.value, plain.choice), expected(&tree));
        prop_assert_eq!(pruned_max_n(&tree, &sum, &mut ()), Ok(plain));
    }

    #[test]
    fn hints_keep_the_exact_move((_, sample) in samples(), change in -3..=0_i64, depth in 2..6_u32) {
        let sample = with_more_chance(sample, change, false);
        let tree = Limit::new(sample.root(true), depth);
        let guided = guided_max_n(&tree, &mut ()).unwrap();
        prop_assert_eq!((guided.value, guided.choice), expected(&tree));
    }
}

#[test]
fn two_chances_in_three_beat_one_and_each_node_is_counted_once() {
    let win = leaf([1, 0, 0]);
    let loss = leaf([0, 1, 0]);
    // The second outcome has twice the weight of the first.
    let unlikely = Sample::Chance(vec![win.clone(), loss.clone()]);
    let likely = Sample::Chance(vec![loss, win]);
    let sample = turn(0, [unlikely, likely]);
    let mut counts = Counts::default();
    let best = max_n(&sample.root(true), &mut counts).unwrap();
    assert_eq!((best.value, best.choice), ([0; 4], Some(1)));
    assert_eq!((counts.nodes, counts.leaves), (7, 4));
}
