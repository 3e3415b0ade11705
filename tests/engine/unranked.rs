//! Real games that rank no moves, searched for long enough that the engine changes its ways.

use crate::games::{ESTIMATES, amazons::Amazons, ataxx::Ataxx, oware::Oware, ultimate::Ultimate};
use lazymax::search::engine::{Engine, Game, Moves};
use lazymax::search::{Estimate, Limit, Node, Tree, Window, lazy_negamax, promises};
use std::cell::Cell;
use std::convert::Infallible;
use std::fmt::Debug;

trait Played: Tree<Value = i16, Error = Infallible> + Moves<Move: Debug> + Estimate + Clone {}

impl<G: Tree<Value = i16, Error = Infallible> + Moves<Move: Debug> + Estimate + Clone> Played
    for G
{
}

fn plain_value<G: Played>(position: &G, depth: u32) -> i16 {
    lazy_negamax(&Limit::new(position.clone(), depth), Window::full(), &mut ()).unwrap().value
}

/// The position after `plies` arbitrary moves.
fn after<G: Played>(start: G, plies: usize) -> G {
    (0..plies).fold(start, |position, ply| {
        let moves: Vec<_> = position.moves().collect();
        position.play(moves[ply * 7 % moves.len()].clone())
    })
}

/// One engine plays a few moves, so that each search starts with what the last has learnt.
fn assert_plays_the_best_moves<G: Played>(mut position: G, depth: u32) {
    promises::check_moves(&position).nodes(5000).for_deepening().unwrap();
    let mut engine = Engine::new();
    for _ in 0..3 {
        let Ok(outcome) = engine.search_moves(&position).deepen(depth);
        assert_eq!(outcome.value, plain_value(&position, depth));
        position = position.play(outcome.choice().unwrap());
        assert_eq!(outcome.value, plain_value(&position, depth - 1));
    }
}

#[test]
fn the_values_and_moves_are_those_of_plain_alpha_beta() {
    assert_plays_the_best_moves(after(Ataxx::START, 6), 4);
    assert_plays_the_best_moves(after(Ultimate::START, 10), 5);
    assert_plays_the_best_moves(after(Amazons::START, 16), 3);
    assert_plays_the_best_moves(after(Oware::START, 4), 9);
}

#[test]
fn a_learnt_order_saves_most_estimates() {
    let position = after(Ataxx::START, 10);
    ESTIMATES.set(0);
    let value = plain_value(&position, 4);
    let plain = ESTIMATES.replace(0);
    assert_eq!(Engine::new().search_moves(&position).deepen(4).unwrap().value, value);
    assert!(ESTIMATES.get() * 3 < plain, "{} against {plain}", ESTIMATES.get());
}

/// Ataxx without move ids. Its moves start somewhere else at each call.
#[derive(Clone)]
struct Nameless<'a>(Ataxx, &'a Cell<usize>);

impl Tree for Nameless<'_> {
    type Value = i16;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        Ok(self.0.node()?.map(|_| self.children()))
    }
}

impl Estimate for Nameless<'_> {
    fn estimate(&self) -> Result<i16, Infallible> {
        self.0.estimate()
    }
}

impl Game for Nameless<'_> {
    fn key(&self) -> Option<u64> {
        self.0.key()
    }
}

impl Moves for Nameless<'_> {
    type Move = <Ataxx as Moves>::Move;

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        let mut moves: Vec<_> = self.0.moves().collect();
        let start = self.1.replace(self.1.get() + 7) % moves.len();
        moves.rotate_left(start);
        moves.into_iter()
    }

    fn play(&self, next: Self::Move) -> Self {
        Nameless(self.0.play(next), self.1)
    }
}

#[test]
fn the_table_knows_its_move_in_any_order() {
    let calls = Cell::new(0);
    // The start is symmetric, so several moves tie.
    let root = Nameless(Ataxx::START, &calls);
    let mut engine = Engine::new();
    let Ok(first) = engine.search_moves(&root).deepen(4);
    assert_eq!(first.value, plain_value(&root.0, 4));
    // The table's move is tried first, and only a better one displaces it.
    for _ in 0..5 {
        assert_eq!(engine.search_moves(&root).stride(4).deepen(4).unwrap().line[0], first.line[0]);
    }
}

/// Ataxx without `Moves`. It counts the children that are built.
struct Indexed<'a> {
    position: Ataxx,
    last_id: Option<u16>,
    built: &'a Cell<u64>,
}

impl Tree for Indexed<'_> {
    type Value = i16;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        let Indexed { position, built, .. } = *self;
        let child = move |next| {
            built.update(|count| count + 1);
            Indexed { position: position.play(next), last_id: position.id_of(next), built }
        };
        Ok(self.position.node()?.map(|_| self.position.moves().map(child)))
    }
}

impl Estimate for Indexed<'_> {
    fn estimate(&self) -> Result<i16, Infallible> {
        self.position.estimate()
    }
}

impl Game for Indexed<'_> {
    fn key(&self) -> Option<u64> {
        self.position.key()
    }

    fn move_id(&self, child: &Self) -> Option<u16> {
        child.last_id
    }
}

#[test]
fn a_wide_game_builds_few_children_that_it_does_not_enter() {
    let built = Cell::new(0);
    let root = Indexed { position: after(Ataxx::START, 10), last_id: None, built: &built };
    let Ok(outcome) = Engine::new().search(&root).deepen(4);
    assert_eq!(outcome.value, plain_value(&root.position, 4));
    let nodes = outcome.counts.nodes;
    assert!(built.get() < 4 * nodes, "{} children for {nodes} nodes", built.get());
}
