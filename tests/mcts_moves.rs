//! Monte Carlo tree search on games that name their moves, and with a playout policy.

use itertools::Itertools;
use lazymax::search::engine::{ByMove, Game, Moves};
use lazymax::search::mcts::{Mcts, Random};
use lazymax::search::{Node, Side, Tree};
use std::cell::Cell;
use std::convert::Infallible;

const WIN: i32 = i32::MAX;

/// A move that can be cloned and compared, but not copied.
#[derive(Clone, Debug, PartialEq)]
struct Take(u32);

/// What all the positions of one game share.
#[derive(Default)]
struct Table {
    /// Whether the moves come in another order at each call.
    shuffles: bool,
    calls: Cell<u64>,
    built: Cell<u64>,
}

impl Table {
    fn shuffling() -> Self {
        Table { shuffles: true, ..Table::default() }
    }

    fn sticks(&self, left: u32) -> Sticks<'_> {
        Sticks { table: self, left, mover: Side::Max }
    }
}

/// Take one to three sticks; whoever takes the last one wins. So a multiple of four is lost.
#[derive(Clone, Copy)]
struct Sticks<'a> {
    table: &'a Table,
    left: u32,
    mover: Side,
}

impl Tree for Sticks<'_> {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.left {
            0 => Node::Leaf(self.mover.view(-WIN)),
            _ => Node::Turn(self.mover, self.children()),
        })
    }
}

impl Game for Sticks<'_> {}

impl Moves for Sticks<'_> {
    type Move = Take;

    fn moves(&self) -> impl Iterator<Item = Take> {
        let mut takes = (1..=self.left.min(3)).map(Take).collect_vec();
        self.table.calls.update(|calls| calls + 1);
        if self.table.shuffles {
            let first = Random::new(self.table.calls.get()).pick(0..takes.len());
            takes.rotate_left(first.unwrap_or(0));
        }
        takes.into_iter()
    }

    fn play(&self, Take(count): Take) -> Self {
        self.table.built.update(|built| built + 1);
        Sticks { left: self.left - count, mover: !self.mover, ..*self }
    }
}

fn winning_take(left: u32) -> Option<Take> {
    (!left.is_multiple_of(4)).then_some(Take(left % 4))
}

fn value_for_mover(left: u32) -> i32 {
    if left.is_multiple_of(4) { -WIN } else { WIN }
}

#[test]
fn proofs_and_choices_survive_a_changing_order() {
    let table = Table::shuffling();
    for (left, seed) in (1..12).cartesian_product(0..10) {
        let mut mcts = Mcts::with_moves(table.sticks(left)).seed(seed);
        let Ok(outcome) = mcts.search().playouts(100_000).run();
        assert_eq!(outcome.proven, Some(value_for_mover(left)));
        assert_eq!(outcome.choice, outcome.moves[outcome.choice_index.unwrap()].name);
        if let Some(take) = winning_take(left) {
            assert_eq!(outcome.choice, Some(take));
        }
        for each in outcome.moves {
            let Take(count) = each.name.unwrap();
            assert!(each.proven.is_none_or(|value| value == -value_for_mover(left - count)));
        }
    }
}

#[test]
fn a_move_or_its_index_keeps_the_subtree_of_that_move() {
    let table = Table::shuffling();
    for (index, by_move) in (0..3).cartesian_product([true, false]) {
        let mut mcts = Mcts::with_moves(table.sticks(40)).exploration(5.0);
        let Ok(before) = mcts.search().playouts(900).run();
        let followed = &before.moves[index];
        let take = followed.name.clone().unwrap();
        let advanced = if by_move { mcts.advance(take.clone()) } else { mcts.advance_to(index) };
        assert_eq!(advanced, Ok(true));
        assert_eq!(mcts.root().left, 40 - take.0);
        let Ok(kept) = mcts.search().playouts(0).run();
        let visits: u64 = kept.moves.iter().map(|each| each.visits).sum();
        // A node gets its children after eight visits.
        assert_eq!(visits, followed.visits - 8);
    }
}

#[test]
fn only_a_legal_move_is_followed_and_it_needs_no_search() {
    let table = Table::shuffling();
    let mut mcts = Mcts::with_moves(table.sticks(2));
    assert_eq!(mcts.advance(Take(3)), Ok(false));
    assert_eq!(mcts.advance_to(0), Ok(false));
    assert_eq!(mcts.advance(Take(2)), Ok(true));
    assert_eq!(mcts.advance(Take(1)), Ok(false));
    let Ok(outcome) = mcts.search().run();
    assert_eq!((outcome.choice, outcome.proven), (None, Some(WIN)));
}

#[test]
fn a_playout_builds_one_position_for_each_ply() {
    let table = Table::default();
    let mut mcts = Mcts::with_moves(table.sticks(1000)).memory(0).max_plies(50);
    // Adding nodes builds positions too, so the search first finds that it has no room for more.
    let Ok(_) = mcts.search().playouts(100).run();
    table.built.set(0);
    let Ok(_) = mcts.search().playouts(100).run();
    assert_eq!(table.built.get(), 100 * 50);
}

/// A die gives the first player four, five or six sticks to start from.
#[derive(Clone, Copy)]
enum Rolled<'a> {
    Before(&'a Table),
    After(Sticks<'a>),
}

impl Tree for Rolled<'_> {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        let node = match self {
            Rolled::Before(table) => Node::Chance((4..=6).map(|left| table.sticks(left)).collect()),
            Rolled::After(sticks) => sticks.node()?.map(Itertools::collect_vec),
        };
        Ok(node.map(|children| children.into_iter().map(Rolled::After)))
    }
}

impl Game for Rolled<'_> {}

impl Moves for Rolled<'_> {
    type Move = Take;

    fn moves(&self) -> impl Iterator<Item = Take> {
        let Rolled::After(sticks) = self else { panic!("chance has no moves") };
        sticks.moves()
    }

    fn play(&self, take: Take) -> Self {
        let Rolled::After(sticks) = self else { panic!("chance has no moves") };
        Rolled::After(sticks.play(take))
    }
}

#[test]
fn an_outcome_of_chance_has_no_name_and_is_followed_by_its_index() {
    let table = Table::shuffling();
    let mut mcts = Mcts::with_moves(Rolled::Before(&table));
    let Ok(outcome) = mcts.search().playouts(3000).run();
    let found = outcome.moves.into_iter().map(|each| (each.name, each.proven)).collect_vec();
    assert_eq!(found, [(None, Some(-WIN)), (None, Some(WIN)), (None, Some(WIN))]);
    assert_eq!(mcts.advance(Take(1)), Ok(false));
    assert_eq!(mcts.advance_to(2), Ok(true));
    let Ok(kept) = mcts.search().playouts(0).run();
    assert_eq!((kept.choice, kept.proven), (Some(Take(2)), Some(WIN)));
}

/// Finds the winning move nineteen times in twenty.
fn skilful(sticks: &Sticks, random: &mut Random) -> Option<Take> {
    if random.fraction() < 0.95 { winning_take(sticks.left) } else { None }
}

/// Whether the search with the policy wins, when it plays `side` at 200 playouts a move.
fn policy_beats_random_playouts(root: Sticks, side: Side, seed: u64) -> bool {
    let mut guided = Mcts::with_moves(root).wins_only().seed(seed).policy(skilful);
    let mut plain: Mcts<Sticks, ByMove> = Mcts::with_moves(root).wins_only().seed(seed);
    while plain.root().left > 0 {
        let Ok(outcome) = match plain.root().mover == side {
            true => guided.search().playouts(200).run(),
            false => plain.search().playouts(200).run(),
        };
        let take = outcome.choice.unwrap();
        assert_eq!(guided.advance(take.clone()), Ok(true));
        assert_eq!(plain.advance(take), Ok(true));
    }
    plain.root().mover != side
}

#[test]
fn a_good_policy_beats_random_playouts_from_either_side() {
    let table = Table::shuffling();
    let games = (0..50).cartesian_product([Side::Max, Side::Min]);
    let wins = games
        .filter(|&(seed, side)| policy_beats_random_playouts(table.sticks(30), side, seed))
        .count();
    assert!(wins >= 90, "{wins} of 100");
}

#[test]
fn a_seed_repeats_a_search_with_a_policy_however_it_is_split() {
    let table = Table::default();
    let seeded = |seed| Mcts::with_moves(table.sticks(50)).seed(seed).policy(skilful);
    let whole = seeded(5).search().playouts(1000).run();
    let mut split = seeded(5);
    let Ok(_) = split.search().playouts(300).run();
    assert_eq!(split.search().playouts(700).run(), whole);
    assert_ne!(seeded(6).search().playouts(1000).run(), whole);
}

#[test]
fn a_policy_that_never_chooses_changes_nothing() {
    let table = Table::default();
    let mut turns = 0;
    let mut silent = Mcts::new(table.sticks(50)).policy(|_, _| {
        turns += 1;
        None
    });
    let outcome = silent.search().playouts(500).run();
    assert_eq!(outcome, Mcts::new(table.sticks(50)).search().playouts(500).run());
    assert!(turns > 500);
}

#[test]
fn a_policy_may_choose_children_and_a_bad_one_spoils_no_proof() {
    let table = Table::default();
    let mut mcts = Mcts::new(table.sticks(10)).policy(|sticks, _| sticks.children().next());
    // Taking one stick at a time, whoever leaves an even number wins.
    let Ok(early) = mcts.search().playouts(3).run();
    let means = early.moves.iter().map(|each| each.mean).collect_vec();
    assert_eq!(means, [Some(-1.0), Some(1.0), Some(-1.0)]);
    let Ok(late) = mcts.search().playouts(100_000).run();
    assert_eq!((late.choice, late.proven), (Some(1), Some(WIN)));
}
