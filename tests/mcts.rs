//! Monte Carlo tree search, against the exact searches and on awkward trees.

use itertools::Itertools;
use lazymax::games::{ConnectFour, Ludo, TicTacToe, Uniform};
use lazymax::search::mcts::{Mcts, Outcome, Reward};
use lazymax::search::{Float, Node, Side, Tree, Value, max_n, minimax};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
enum Written<V: Value> {
    Leaf(V),
    Turn(V::Player, Vec<Self>),
    Chance(Vec<(u32, Self)>),
    Broken,
}

use Written::{Broken, Chance, Leaf, Turn};

/// A node of a written tree, with its weight.
struct At<'a, V: Value>(u32, &'a Written<V>);

impl<V: Value<Weight = u32>> Tree for At<'_, V> {
    type Value = V;
    type Error = &'static str;

    fn node(&self) -> Result<Node<V, impl Iterator<Item = Self>>, &'static str> {
        let node = match self.1 {
            Leaf(value) => Node::Leaf(value.clone()),
            Turn(player, all) => Node::Turn(*player, all.iter().map(|to| At(1, to)).collect_vec()),
            Chance(all) => Node::Chance(all.iter().map(|(odds, to)| At(*odds, to)).collect()),
            Broken => return Err("broken"),
        };
        // A filter hides the number of children, as many games do.
        Ok(node.map(|children| children.into_iter().filter(|_| true)))
    }

    fn weight(&self) -> u32 {
        self.0
    }
}

/// A game that never ends, with so many moves at each turn.
struct Endless(usize);

impl Tree for Endless {
    type Value = i32;
    type Error = ();

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, ()> {
        Ok(Node::Turn(Side::Max, (0..self.0).map(|_| Endless(2))))
    }
}

fn run<T: Tree<Value: Reward>>(mcts: &mut Mcts<T>, playouts: u64) -> Outcome<T::Value> {
    mcts.search().playouts(playouts).run().ok().expect("the tree is sound")
}

fn trees<V>(
    leaf: impl Strategy<Value = V> + 'static,
    player: impl Strategy<Value = V::Player> + Clone + 'static,
) -> impl Strategy<Value = Written<V>>
where
    V: Value<Player: std::fmt::Debug> + std::fmt::Debug + 'static,
{
    leaf.prop_map(Leaf).prop_recursive(5, 60, 4, move |inner| {
        let moves = prop::collection::vec(inner.clone(), 0..4);
        prop_oneof![
            6 => (player.clone(), moves).prop_map(|(player, moves)| Turn(player, moves)),
            1 => prop::collection::vec((0..3_u32, inner), 0..3).prop_map(Chance),
        ]
    })
}

fn sides() -> impl Strategy<Value = Side> + Clone {
    prop::sample::select(&[Side::Max, Side::Min])
}

fn floats() -> impl Strategy<Value = Float> {
    let numbers = &[f32::NEG_INFINITY, -0.5, 0.0, 1e-30, 0.25, f32::MAX, f32::INFINITY];
    prop::sample::select(numbers).prop_map(Float::new)
}

/// Whatever is proven, at the root and after each of `steps`, is what `exact` gives.
fn check_proofs<V>(tree: &Written<V>, steps: &[(u64, usize)], exact: impl Fn(&At<V>) -> V)
where
    V: Reward<Weight = u32> + PartialEq + std::fmt::Debug,
{
    let mut mcts = Mcts::new(At(1, tree));
    for &(playouts, index) in steps {
        let outcome = run(&mut mcts, playouts);
        let values = match mcts.root().node().unwrap() {
            Node::Turn(_, all) | Node::Chance(all) => all.map(|child| exact(&child)).collect(),
            _ => Vec::new(),
        };
        for (found, value) in outcome.moves.iter().zip(&values) {
            assert!(found.proven.as_ref().is_none_or(|proven| proven == value));
        }
        if let Some(proven) = &outcome.proven {
            assert_eq!(*proven, exact(mcts.root()));
            assert!(outcome.choice.is_none_or(|choice| values[choice] == *proven));
        }
        assert_eq!(mcts.advance(index), Ok(index < values.len()));
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    /// The large leaves are neighbours that no `f64` tells apart.
    #[test]
    fn proofs_agree_with_minimax_at_any_scale(
        tree in trees(prop_oneof![4 => -2..3_i64, 2 => 1_i64 << 60..(1 << 60) + 3, 1 => Just(i64::MAX), 1 => Just(-i64::MAX)], sides()),
        steps in prop::collection::vec((0..80_u64, 0..3_usize), 1..4),
    ) {
        check_proofs(&tree, &steps, |node| minimax(node, &mut ()).unwrap().value);
    }

    #[test]
    fn proofs_agree_with_minimax_on_floats(
        tree in trees(floats(), sides()),
        steps in prop::collection::vec((0..80_u64, 0..3_usize), 1..4),
    ) {
        check_proofs(&tree, &steps, |node| minimax(node, &mut ()).unwrap().value);
    }

    #[test]
    fn proofs_agree_with_max_n(
        tree in trees([0..3_i32, 0..3, 0..3], 0..4_usize),
        steps in prop::collection::vec((0..80_u64, 0..3_usize), 1..4),
    ) {
        check_proofs(&tree, &steps, |node| max_n(node, &mut ()).unwrap().value);
    }
}

#[test]
fn small_trees_are_proven() {
    for seed in 0..20 {
        let tree = Uniform::new(3, 3).seed(seed);
        let Ok(best) = minimax(&tree, &mut ());
        let outcome = run(&mut Mcts::new(tree), 100_000);
        assert_eq!(outcome.proven, Some(best.value));
        assert!(outcome.playouts < 100_000);
    }
}

fn choice_and_proof(outcome: &Outcome<i32>) -> (Option<usize>, Option<i32>) {
    (outcome.choice, outcome.proven)
}

#[test]
fn one_win_proves_a_turn_only_where_margins_do_not_count() {
    let slow = Turn(Side::Min, vec![Turn(Side::Max, vec![Leaf(9)])]);
    let tree = Turn(Side::Max, vec![Leaf(1), slow]);
    assert_eq!(choice_and_proof(&run(&mut Mcts::new(At(1, &tree)), 100)), (Some(1), Some(9)));
    assert_eq!(
        choice_and_proof(&run(&mut Mcts::new(At(1, &tree)).wins_only(), 0)),
        (Some(0), Some(i32::MAX))
    );
}

#[test]
fn it_holds_the_draw_at_tic_tac_toe() {
    let position: TicTacToe = "X........".parse().unwrap();
    for seed in 0..5 {
        assert_eq!(run(&mut Mcts::new(position).wins_only().seed(seed), 3000).choice, Some(3));
    }
}

#[test]
fn chance_goes_by_weight_and_a_gamble_is_weighed_against_a_sure_thing() {
    let gamble = Chance(vec![(3, Leaf(100_i32)), (1, Leaf(0)), (0, Leaf(-9000))]);
    let outcome = run(&mut Mcts::new(At(1, &gamble)), 4000);
    assert!(outcome.moves[0].visits.abs_diff(3000) < 100);
    assert_eq!((outcome.choice, outcome.proven, outcome.moves[2].visits), (None, None, 0));
    for (sure, choice) in [(70, 1), (80, 0)] {
        let tree = Turn(Side::Max, vec![Leaf(sure), gamble.clone()]);
        let outcome = run(&mut Mcts::new(At(1, &tree)), 4000);
        assert_eq!(outcome.choice, Some(choice));
        assert!((outcome.moves[1].mean.unwrap() - 75.0).abs() < 2.5);
    }
}

/// A sure win with so many chances in six, or else a sure loss.
fn die(chances: u32) -> Written<Float> {
    let win = Leaf(Float::new(f32::INFINITY));
    let loss = Leaf(Float::new(f32::NEG_INFINITY));
    Chance(vec![(chances, win), (6 - chances, loss)])
}

#[test]
fn infinite_floats_have_finite_means_and_the_better_odds_are_chosen() {
    for (side, choice, mean) in [(Side::Max, 1, 2.0 / 3.0), (Side::Min, 0, -2.0 / 3.0)] {
        let tree = Turn(side, vec![die(1), die(5)]);
        let outcome = run(&mut Mcts::new(At(1, &tree)), 4000);
        assert_eq!((outcome.choice, outcome.proven), (Some(choice), None));
        assert!((outcome.moves[choice].mean.unwrap() - mean).abs() < 0.05);
    }
}

#[test]
fn a_fraction_counts_as_it_is_or_as_a_win() {
    let tree = Turn(Side::Max, vec![coin(Float::new(0.125), Float::new(0.25))]);
    let by_score = run(&mut Mcts::new(At(1, &tree)), 1000);
    assert!((by_score.moves[0].mean.unwrap() - 0.1875).abs() < 0.01);
    let by_wins = run(&mut Mcts::new(At(1, &tree)).wins_only(), 1000);
    assert_eq!(by_wins.proven, Some(Float::new(f32::INFINITY)));
}

fn children(tree: &Uniform) -> Vec<Uniform> {
    match tree.node() {
        Ok(Node::Turn(_, moves)) => moves.collect_vec(),
        _ => unreachable!("the tree is two plies deep"),
    }
}

#[test]
fn a_playout_takes_every_move_equally_often() {
    for branching in [7, 11] {
        let tree = Uniform::new(branching, 2).seed(3);
        let outcome = run(&mut Mcts::new(tree).memory(0).exploration(1000.0), 40_000);
        for (child, found) in children(&tree).iter().zip(&outcome.moves) {
            let sum = i32::try_from(
                children(child)
                    .iter()
                    .map(|leaf: &Uniform| minimax(leaf, &mut ()).unwrap().value)
                    .sum::<i64>(),
            )
            .unwrap();
            assert!((found.mean.unwrap() - f64::from(sum) / f64::from(branching)).abs() < 2.0);
        }
    }
}

fn coin<V: Value>(heads: V, tails: V) -> Written<V> {
    Chance(vec![(1, Leaf(heads)), (1, Leaf(tails))])
}

#[test]
fn each_player_plays_for_their_own_entry() {
    let trap: Written<[i32; 3]> =
        Turn(2, vec![coin([0, 9, 0], [0, 9, 2]), coin([0, 0, 8], [0, 2, 9])]);
    let tree = Turn(1, vec![trap, coin([9, 3, 0], [9, 5, 0])]);
    let outcome = run(&mut Mcts::new(At(1, &tree)), 2000);
    let [first, own, _] = outcome.moves[1].mean.unwrap();
    assert_eq!(outcome.choice, Some(1));
    assert!((first - 9.0).abs() < 1e-9 && (own - 4.0).abs() < 0.2);
}

#[test]
fn games_of_ludo_end_within_the_usual_plies() {
    let outcome = run(&mut Mcts::new(Ludo::start()), 200);
    assert_eq!((outcome.playouts, outcome.unfinished, outcome.moves.len()), (200, 0, 6));
}

fn visits_at_scale(unit: i64) -> Vec<u64> {
    let coins: [Written<i64>; 3] =
        [(1, 7), (2, 8), (0, 6)].map(|(a, b): (i64, i64)| coin(a * unit, b * unit));
    let tree = Turn(Side::Min, coins.into());
    run(&mut Mcts::new(At(1, &tree)), 500).moves.iter().map(|each| each.visits).collect_vec()
}

#[test]
fn the_scale_of_the_leaves_changes_nothing() {
    assert_eq!(visits_at_scale(1), visits_at_scale(1 << 40));
    assert_eq!(visits_at_scale(1).iter().position_max(), Some(2));
}

fn seeded_connect_four(seed: u64) -> Mcts<ConnectFour> {
    Mcts::new(ConnectFour::new()).seed(seed)
}

#[test]
fn a_seed_gives_one_outcome_however_the_playouts_are_split() {
    let whole = run(&mut seeded_connect_four(5), 1000);
    let mut split = seeded_connect_four(5);
    run(&mut split, 300);
    assert_eq!(run(&mut split, 700), whole);
    assert_ne!(run(&mut seeded_connect_four(6), 1000), whole);
}

#[test]
fn playouts_go_on_when_memory_is_full() {
    for (bytes, most) in [(0, 8), (4000, 100)] {
        let outcome = run(&mut Mcts::new(ConnectFour::new()).wins_only().memory(bytes), 3000);
        assert!((8..=most).contains(&outcome.nodes));
        assert_eq!((outcome.playouts, outcome.choice), (3000, Some(0)));
    }
}

#[test]
fn a_move_keeps_its_subtree_and_frees_the_rest() {
    let mut mcts = Mcts::new(ConnectFour::new()).wins_only().memory(20_000);
    for _ in 0..4 {
        let before = run(&mut mcts, 2000);
        let choice = before.choice.unwrap();
        assert_eq!(mcts.advance(choice), Ok(true));
        let kept = run(&mut mcts, 0);
        let visits: u64 = kept.moves.iter().map(|each| each.visits).sum();
        assert!((before.moves[choice].visits / 2..before.moves[choice].visits).contains(&visits));
        assert!(kept.nodes < before.nodes && run(&mut mcts, 2000).nodes > kept.nodes);
    }
}

#[test]
fn an_endless_game_counts_as_zero_and_takes_no_stack() {
    for (width, plies) in [(1, 300_000), (3, 1), (usize::MAX, 5)] {
        let outcome = run(&mut Mcts::new(Endless(width)).max_plies(plies), 10);
        assert_eq!((outcome.unfinished, outcome.proven), (10, None));
        assert_eq!((outcome.moves.len(), outcome.moves[0].mean), (width.min(65_536), Some(0.0)));
    }
}

#[test]
fn children_that_are_not_looked_at_prevent_a_proof() {
    let tree = Turn(Side::Max, (0..70_000).map(Leaf).collect());
    let outcome = run(&mut Mcts::new(At(1, &tree)), 2);
    assert_eq!((outcome.choice, outcome.proven), (Some(65_535), None));
}

#[test]
fn the_time_and_the_interrupt_end_a_search_with_a_move() {
    let mut mcts = Mcts::new(Endless(3));
    let start = Instant::now();
    let timed = mcts.search().time(Duration::from_millis(20)).run().unwrap();
    assert!(start.elapsed() >= Duration::from_millis(20) && timed.choice.is_some());
    let flag = AtomicBool::new(false);
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| flag.store(true, Relaxed));
        mcts.search().interrupt(&flag).run().unwrap()
    });
    assert_eq!(mcts.search().interrupt(&flag).run().unwrap(), outcome);
}

/// A clock that gains a millisecond at each reading.
fn ticking_clock() -> Duration {
    static MILLISECONDS: AtomicU64 = AtomicU64::new(5000);
    Duration::from_millis(MILLISECONDS.fetch_add(1, Relaxed))
}

#[test]
fn a_time_limit_goes_by_the_callers_clock() {
    let mut mcts = Mcts::new(Endless(3));
    let outcome = mcts.search().time_by(ticking_clock, Duration::from_millis(20)).run().unwrap();
    // The clock is read at the start, and before each playout.
    assert_eq!(outcome.playouts, 19);
}

#[test]
fn an_error_of_the_tree_is_returned() {
    let tree = Turn(Side::Max, vec![Leaf(1), Turn(Side::Min, vec![Turn(Side::Max, vec![Broken])])]);
    let mut mcts = Mcts::new(At(1, &tree));
    assert_eq!(mcts.search().run(), Err("broken"));
    assert_eq!(run(&mut mcts, 0).choice, Some(0));
}
