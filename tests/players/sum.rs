//! Plain max-n, and pruning by a sum.

use crate::audit::Audit;
use crate::sample::{Pay, Sample, config, leaf, remarks_made, samples, turn};
use lazymax::search::{Counts, Node, Remark, Tree, max_n, pruned_max_n};
use proptest::prelude::*;
use std::convert::Infallible;

proptest! {
    #![proptest_config(config())]

    #[test]
    fn pruning_keeps_the_value_and_the_move((sum, sample) in samples(), hinted: bool) {
        let tree = sample.root(hinted);
        prop_assert_eq!(pruned_max_n(&tree, &sum, &mut ()), max_n(&tree, &mut ()));
    }

    #[test]
    fn events_are_true_and_no_node_is_entered_thrice((sum, sample) in samples(), hinted: bool) {
        let mut audit = Audit::new();
        pruned_max_n(&sample.root(hinted), &sum, &mut audit).unwrap();
        prop_assert!(audit.visits.values().all(|&visits| visits <= 2));
    }
}

fn search(sample: &Sample, sum: i64) -> (Pay, Option<usize>, Vec<Remark<Pay>>) {
    let mut audit = Audit::new();
    let best = pruned_max_n(&sample.root(true), &sum, &mut audit).unwrap();
    assert_eq!(Ok(&best), max_n(&sample.root(true), &mut Audit::new()).as_ref());
    (best.value, best.choice, audit.remarks)
}

#[test]
fn the_samples_meet_every_rule() {
    let rules =
        ["Again", "Immediate", "Partial", "Reopened", "Shallow", "Speculative", "Vindicated"];
    assert_eq!(remarks_made(|sum, sample| search(sample, sum).2), rules);
}

#[test]
fn the_first_of_equal_children_wins() {
    let sample = turn(1, [leaf([0, 1, 0]), leaf([1, 2, 0]), leaf([7, 2, 0])]);
    let best = max_n(&sample.root(true), &mut ()).unwrap();
    assert_eq!((best.value, best.choice), ([1, 2, 0, 0], Some(1)));
}

#[test]
fn chance_is_averaged_by_weight_without_overflow() {
    let sample = Sample::Chance(vec![leaf([i64::MAX, 3, -9]), leaf([i64::MAX, 6, 0])]);
    let best = max_n(&sample.root(true), &mut ()).unwrap();
    assert_eq!((best.value, best.choice), ([i64::MAX, 5, -3, 0], None));
}

#[test]
fn immediate_and_shallow_pruning_leave_leaves_unread() {
    let immediate = turn(0, [leaf([10, 0, 0]), Sample::Unknown]);
    let shallow = turn(0, [leaf([6, 2, 2]), turn(1, [leaf([3, 5, 2]), Sample::Unknown])]);
    for (sample, value) in [(immediate, [10, 0, 0, 0]), (shallow, [6, 2, 2, 0])] {
        assert_eq!(pruned_max_n(&sample.root(true), &10, &mut ()).unwrap().value, value);
        assert_eq!(max_n(&sample.root(true), &mut ()), Err("unknown leaf"));
    }
}

/// The second player's middle move is cut on speculation, and `last` decides whether that holds.
fn speculation(last: [i64; 3]) -> Sample {
    let middle = turn(2, [leaf([1, 4, 5]), leaf([2, 6, 2])]);
    turn(0, [leaf([5, 4, 1]), turn(1, [turn(2, [leaf([3, 3, 4])]), middle, turn(2, [leaf(last)])])])
}

#[test]
fn a_speculation_that_holds_needs_no_second_look() {
    let (value, _, remarks) = search(&speculation([4, 2, 4]), 10);
    assert_eq!(value, [5, 4, 1, 0]);
    let expected = [
        Remark::Speculative { players: [0, 1, 2], bests: [value, [3, 3, 4, 0], [1, 4, 5, 0]] },
        Remark::Partial,
        Remark::Vindicated { players: [0, 1], bests: [value, [3, 3, 4, 0]] },
        Remark::Partial,
    ];
    assert_eq!(remarks, expected);
}

#[test]
fn a_child_searched_again_wins_ties_against_later_ones() {
    let (value, choice, remarks) = search(&speculation([6, 4, 0]), 10);
    assert_eq!((value, choice), ([5, 4, 1, 0], Some(0)));
    let reopened = Remark::Reopened { index: 1, players: [0, 1], bests: [value, [6, 4, 0, 0]] };
    assert_eq!(remarks[2..], [reopened, Remark::Again]);
}

#[test]
fn a_child_searched_again_is_not_cut_while_it_can_tie() {
    let middle = turn(2, [leaf([0, 4, 6]), leaf([9, 1, 0])]);
    let sample = turn(0, [leaf([5, 4, 1]), turn(1, [leaf([3, 3, 4]), middle, leaf([6, 4, 0])])]);
    let (value, choice, remarks) = search(&sample, 10);
    assert_eq!((value, choice), ([5, 4, 1, 0], Some(0)));
    assert_eq!(remarks.last(), Some(&Remark::Again));
}

#[test]
fn huge_entries_and_players_without_an_entry_do_no_harm() {
    let big = i64::MAX - 1;
    let stranger = turn(9, [leaf([0, big, 0]), leaf([1, 1, 1])]);
    let sample = turn(0, [leaf([big, 0, 0]), turn(1, [stranger, leaf([big, 1, 0])])]);
    assert_eq!(search(&sample, i64::MAX).0, [big, 0, 0, 0]);
}

/// A line of this many plies with a leaf before each step.
struct Comb(usize);

impl Tree for Comb {
    type Value = [i32; 3];
    type Error = Infallible;

    fn node(&self) -> Result<Node<[i32; 3], impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.0 {
            0 => Node::Leaf([1, 1, 1]),
            plies => Node::Turn(plies % 3, [Comb(0), Comb(plies - 1)].into_iter()),
        })
    }
}

fn plain_and_pruned_nodes_of_comb() -> [u64; 2] {
    let mut plain = Counts::default();
    let mut pruned = Counts::default();
    assert_eq!(pruned_max_n(&Comb(10_000), &9, &mut pruned), max_n(&Comb(10_000), &mut plain));
    [plain.nodes, pruned.nodes]
}

#[test]
fn a_deep_tree_is_searched_on_a_large_stack() {
    let thread = std::thread::Builder::new()
        .stack_size(32 << 20)
        .spawn(plain_and_pruned_nodes_of_comb)
        .unwrap();
    assert_eq!(thread.join().unwrap(), [20_001; 2]);
}
