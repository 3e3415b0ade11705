//! The laws of alpha-beta, after Nipkow's *Alpha-Beta Pruning Verified*. In them, `v` is the true
//! value, `(a, b)` the window and `r` the result.

use crate::written::{INFINITY, Written, trees};
use itertools::iproduct;
use lazymax::games::{Order, Uniform};
use lazymax::search::{
    Best, Counts, Cut, Observer, Side, Tree, Window, alpha_beta, lazy_negamax, minimax, mtdf, pvs,
    star1,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// An observer that keeps the path of each node entered, in order.
#[derive(Default)]
struct Route {
    /// The index of each open node, starting with the root's.
    open: Vec<usize>,
    entered: Vec<Vec<usize>>,
}

impl<T: Tree> Observer<T> for Route {
    fn enter(
        &mut self,
        index: usize,
        _: &T,
        _: Side,
        _: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        self.open.push(index);
        self.entered.push(self.open[1..].to_vec());
        Ok(())
    }

    fn exit(&mut self, _: Side, _: &T::Value) {
        self.open.pop();
    }
}

/// The fold's result, and the paths of the nodes that it entered.
fn watch_fold(tree: &Written, window: &Window<i32>) -> (Best<i32>, Vec<Vec<usize>>) {
    let mut route = Route::default();
    let best = lazy_negamax(&tree, window.clone(), &mut route).unwrap();
    (best, route.entered)
}

/// The results of the searches that find the first best move, each with its name.
fn fail_soft_results(tree: &Written, window: &Window<i32>) -> [(&'static str, Best<i32>); 4] {
    [
        ("lazy_negamax", lazy_negamax(&tree, window.clone(), &mut ()).unwrap()),
        ("alpha_beta", alpha_beta(&tree, window.clone(), &mut ()).unwrap()),
        ("pvs", pvs(&tree, window.clone(), &mut ()).unwrap()),
        ("star1", star1(&tree, -INFINITY..=INFINITY, window.clone(), &mut ()).unwrap()),
    ]
}

/// Fail-hard alpha-beta as the textbooks give it. It notes the path of each node that it enters.
fn fail_hard(
    tree: &Written,
    path: &[usize],
    mut a: i32,
    mut b: i32,
    entered: &mut Vec<Vec<usize>>,
) -> i32 {
    entered.push(path.to_vec());
    let Written::Turn(side, children) = tree else { return tree.value().clamp(a, b) };
    for (index, child) in children.iter().enumerate() {
        let value = fail_hard(child, &[path, &[index]].concat(), a, b, entered);
        match side {
            Side::Max => a = value,
            Side::Min => b = value,
        }
        if a >= b {
            break;
        }
    }
    if *side == Side::Max { a } else { b }
}

/// Narrow windows, wide ones and the full one, which cut on α ≥ β.
fn windows() -> impl Strategy<Value = Window<i32>> {
    let finite = (-4..4, 1..6).prop_map(|(a, width)| Window::new(a, a + width).unwrap());
    prop_oneof![3 => finite, 1 => Just(Window::full())]
}

fn cuts() -> impl Strategy<Value = Cut> {
    prop_oneof![Just(Cut::Equal), Just(Cut::Strict)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1975),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_full_window_gives_the_true_value_and_a_best_move(tree in trees(), cut in cuts(), guess in -4..4) {
        let window = Window::full().with_cut(cut);
        let truth = (tree.value(), tree.first_best_move());
        for (name, best) in fail_soft_results(&tree, &window) {
            prop_assert_eq!((best.value, best.choice), truth, "{}", name);
        }
        let best = minimax(&&tree, &mut ()).unwrap();
        prop_assert_eq!((best.value, best.choice), truth);

        let best = mtdf(&&tree, guess, window, &mut ()).unwrap();
        prop_assert_eq!(best.value, tree.value());
        prop_assert_eq!(tree.children()[best.choice.unwrap()].value(), tree.value());
    }

    #[test]
    fn any_window_gives_a_fail_soft_bound(tree in trees(), window in windows(), cut in cuts()) {
        let window = window.with_cut(cut);
        let v = tree.value();
        let a = *window.alpha();
        let b = *window.beta();
        let by_mtdf = ("mtdf", mtdf(&&tree, 0, window.clone(), &mut ()).unwrap());
        for (name, best) in fail_soft_results(&tree, &window).into_iter().chain([by_mtdf]) {
            let r = best.value;
            prop_assert!(v.min(b) <= r && r <= v.max(a), "{} gives {} for {}", name, r, v);
        }
    }

    #[test]
    fn fail_hard_gives_the_clamped_value_from_the_same_nodes(tree in trees(), window in windows()) {
        let a = *window.alpha();
        let b = *window.beta();
        let mut entered = Vec::new();
        let hard = fail_hard(&tree, &[], a, b, &mut entered);
        let (soft, entered_by_fold) = watch_fold(&tree, &window);
        prop_assert_eq!(hard, tree.value().clamp(a, b));
        prop_assert_eq!(hard, soft.value.clamp(a, b));
        prop_assert_eq!(entered, entered_by_fold);
    }

    #[test]
    fn the_fold_and_the_loops_enter_the_same_nodes(tree in trees(), window in windows(), cut in cuts()) {
        let window = window.with_cut(cut);
        let mut route = Route::default();
        let best = alpha_beta(&&tree, window.clone(), &mut route).unwrap();
        prop_assert_eq!(watch_fold(&tree, &window), (best, route.entered));
    }

    #[test]
    fn what_is_pruned_cannot_matter(tree in trees(), other in trees(), window in windows(), cut in cuts()) {
        let window = window.with_cut(cut);
        let (best, entered) = watch_fold(&tree, &window);
        for filler in [other, Written::Unknown] {
            let changed = tree.keeping(&entered, &filler);
            prop_assert_eq!(watch_fold(&changed, &window), (best.clone(), entered.clone()));
        }
    }

    #[test]
    fn swapping_the_sides_negates_the_value(tree in trees(), window in windows()) {
        let negated = Window::new(-window.beta(), -window.alpha()).unwrap();
        let (best, entered) = watch_fold(&tree, &window);
        let (swapped, entered_when_swapped) = watch_fold(&tree.swapped(), &negated);
        prop_assert_eq!((swapped.value, swapped.choice), (-best.value, best.choice));
        prop_assert_eq!(entered_when_swapped, entered);
    }
}

fn leaves_read(tree: &Uniform) -> u64 {
    let mut counts = Counts::default();
    let Ok(_) = lazy_negamax(tree, Window::full(), &mut counts);
    counts.leaves
}

#[test]
fn the_best_order_reads_knuth_and_moores_count_and_the_worst_reads_all() {
    for (branching, d) in iproduct!(1..=5, 0..=6) {
        let tree = Uniform::new(branching, d);
        let b = u64::from(branching);
        assert_eq!(leaves_read(&tree.order(Order::Best)), b.pow(d.div_ceil(2)) + b.pow(d / 2) - 1);
        assert_eq!(leaves_read(&tree.order(Order::Worst)), b.pow(d));
    }
}

#[test]
fn a_leaf_that_is_needed_and_fails_ends_the_search() {
    let tree = Written::Turn(Side::Max, vec![Written::Leaf(1), Written::Unknown]);
    assert_eq!(lazy_negamax(&&tree, Window::full(), &mut ()), Err("an unknown leaf was read"));
}
