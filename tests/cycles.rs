//! The engine on random graphs with cycles, against a minimax that remembers its path.

use lazymax::search::engine::{Engine, Game, Halt, Moves, Selective};
use lazymax::search::{Estimate, Node, Side, Tree};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The estimate that marks a position as threatened.
const THREATENED: i32 = 99;

#[derive(Debug)]
struct Graph {
    /// Who moves, the value or the estimate, and where the moves lead.
    vertices: Vec<(bool, i32, Vec<usize>)>,
    draw: Option<i32>,
    built: AtomicU64,
}

fn graphs(most: usize, draw: impl Strategy<Value = Option<i32>>) -> impl Strategy<Value = Graph> {
    let value = prop_oneof![8 => -3..4, 1 => Just(i32::MAX), 1 => Just(-i32::MAX)];
    let vertices = vec((any::<bool>(), value, vec(0..1000_usize, 0..4)), 2..most);
    (vertices, draw).prop_map(|(vertices, draw)| Graph { vertices, draw, built: 0.into() })
}

fn draws() -> impl Strategy<Value = Option<i32>> {
    (-1..2).prop_map(Some)
}

#[derive(Clone, Copy)]
struct At<'a>(&'a Graph, usize);

impl At<'_> {
    fn mover(self) -> Side {
        if self.0.vertices[self.1].0 { Side::Max } else { Side::Min }
    }

    /// The value, by every line, when it is a draw to reach a place on `path`.
    fn truth(self, depth: u32, path: &mut Vec<usize>) -> i32 {
        path.push(self.1);
        let values = self.moves().filter(|_| depth > 0).map(|to| match self.0.draw {
            Some(draw) if path.contains(&to) => draw,
            _ => At(self.0, to).truth(depth - 1, path),
        });
        let best = values.max_by_key(|&value| self.mover().view(value));
        path.pop();
        best.unwrap_or(self.0.vertices[self.1].1)
    }
}

impl Tree for At<'_> {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.moves().next() {
            Some(_) => Node::Turn(self.mover(), self.children()),
            None => Node::Leaf(self.0.vertices[self.1].1),
        })
    }
}

impl Estimate for At<'_> {
    fn estimate(&self) -> Result<i32, Infallible> {
        Ok(self.0.vertices[self.1].1)
    }
}

impl Game for At<'_> {
    fn key(&self) -> Option<u64> {
        Some(self.1 as u64)
    }

    fn is_threatened(&self) -> bool {
        self.0.vertices[self.1].1 == THREATENED
    }

    fn repetition(&self) -> Option<i32> {
        self.0.draw
    }
}

impl Moves for At<'_> {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        self.0.vertices[self.1].2.iter().map(|to| to % self.0.vertices.len())
    }

    fn play(&self, to: usize) -> Self {
        self.0.built.fetch_add(1, Relaxed);
        At(self.0, to)
    }

    fn rank_of(&self, to: usize) -> Option<i16> {
        i16::try_from(to % 3).ok()
    }
}

fn keys(places: &[usize]) -> impl Iterator<Item = u64> {
    places.iter().map(|&place| place as u64)
}

fn worth_of_move(graph: &Graph, played: &[usize], to: usize) -> i32 {
    match played.contains(&to) {
        true => graph.draw.unwrap(),
        false => At(graph, to).truth(u32::MAX, &mut played.to_vec()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    /// One engine plays a whole game, so each search meets what the last has left.
    #[test]
    fn what_is_proven_is_true_and_its_move_attains_it(graph in graphs(22, draws()), threads in 1..3_usize) {
        let mut engine = Engine::with_table(4096).unwrap();
        let mut root = At(&graph, 0);
        let mut played = vec![];
        let mut selective = Engine::with_table(4096).unwrap();
        while !played.contains(&root.1) {
            let truth = root.truth(u32::MAX, &mut played);
            let Ok(_) = engine.search(&root).played(keys(&played)).deepen(3);
            let Ok(guess) = selective.search(&root).played(keys(&played)).selective(Selective::ALL).deepen(9);
            assert!(!guess.proven || guess.value == truth);
            let Ok(deepened) = engine.search_moves(&root).played(keys(&played)).deepen(u32::MAX);
            let solved = engine.search(&root).played(keys(&played)).threads(threads).all_moves().solve().unwrap();
            assert_eq!((deepened.value, deepened.proven, solved.value), (truth, true, truth));
            played.push(root.1);
            let worths = root.moves().map(|to| worth_of_move(&graph, &played, to));
            assert_eq!(solved.moves, worths.collect::<Vec<_>>());
            let Some(to) = deepened.choice() else { break };
            let worth = worth_of_move(&graph, &played, to);
            assert_eq!([worth, solved.moves[solved.line[0]]], [truth; 2]);
            root = At(&graph, to);
        }
    }

    #[test]
    fn without_a_table_every_depth_is_exact(graph in graphs(20, draws())) {
        let mut engine = Engine::with_table(0).unwrap();
        let root = At(&graph, 0);
        let Ok(_) = engine.search_moves(&root).played([1]).deepen_with(9, |so_far| {
            assert_eq!(so_far.value, root.truth(so_far.depth.unwrap(), &mut vec![1]));
        });
    }

    #[test]
    fn without_the_rule_every_depth_is_exact_even_after_a_selective_search(graph in graphs(12, Just(None))) {
        let mut engine = Engine::with_table(4096).unwrap();
        let root = At(&graph, 0);
        let Ok(guess) = engine.search_moves(&root).selective(Selective::ALL).deepen(9);
        assert_eq!(guess.choice().is_some(), root.moves().any(|to| Some(to) == guess.choice()));
        assert_eq!(guess.choice().is_some(), root.moves().next().is_some());
        for _ in 0..2 {
            let Ok(_) = engine.search(&root).deepen_with(9, |so_far| {
                assert_eq!(so_far.value, root.truth(so_far.depth.unwrap(), &mut vec![]));
            });
        }
    }
}

fn ring_vertex(width: usize, place: usize) -> (bool, i32, Vec<usize>) {
    let estimate = i32::try_from(place * 37 % 11).unwrap() - 5;
    (place.is_multiple_of(2), estimate, (1..=width).map(|step| place + step * step).collect())
}

/// So many places, each with moves to the next few, and no end.
fn ring(places: usize, width: usize) -> Graph {
    Graph {
        vertices: (0..places).map(|place| ring_vertex(width, place)).collect(),
        draw: None,
        built: 0.into(),
    }
}

#[test]
fn a_threat_is_answered_past_the_depth_limit_even_by_a_repetition() {
    let vertices = vec![(true, 3, vec![1]), (false, THREATENED, vec![0])];
    for (draw, value) in [(None, 3), (Some(0), 0)] {
        let graph = Graph { vertices: vertices.clone(), draw, built: 0.into() };
        assert_eq!(Engine::new().search(&At(&graph, 0)).deepen(1).unwrap().value, value);
    }
}

#[test]
fn a_position_is_kept_at_each_depth_that_it_is_met_at() {
    let graph = ring(30, 4);
    let Ok(outcome) = Engine::new().search(&At(&graph, 0)).deepen(40);
    assert!(outcome.depth == Some(40) && outcome.counts.nodes < 100_000, "{outcome:?}");
}

#[test]
fn a_named_move_is_played_only_to_be_entered() {
    let graph = ring(100_000, 30);
    let Ok(outcome) = Engine::new().search_moves(&At(&graph, 0)).deepen(5);
    let built = graph.built.load(Relaxed);
    let nodes = outcome.counts.nodes;
    assert!(nodes > 2000 && built < nodes + nodes / 10, "{built} for {nodes}");
}

#[test]
fn a_limit_on_nodes_is_met_exactly() {
    let graph = ring(1000, 9);
    for limit in [1, 31, 32, 33, 5000] {
        let Ok(outcome) = Engine::new().search(&At(&graph, 0)).nodes(limit).deepen(u32::MAX);
        assert!(outcome.stopped && outcome.choice().is_some());
        assert_eq!(outcome.counts.nodes, limit + u64::from(outcome.depth == Some(0)));
    }
    assert_eq!(Engine::new().search(&At(&graph, 0)).nodes(5).solve(), Err(Halt::Stopped));
}

#[test]
fn an_endless_line_stops_before_the_stack_ends() {
    let graph = ring(7, 1);
    let Ok(outcome) = Engine::new().search(&At(&graph, 0)).deepen(u32::MAX);
    assert!(outcome.stopped && outcome.depth > Some(100) && outcome.choice() == Some(0));
    assert_eq!(Engine::new().search(&At(&graph, 0)).solve(), Err(Halt::TooDeep));
}
