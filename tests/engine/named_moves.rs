//! The engine answers with the move that it found, however the game orders, copies or undoes moves.

use crate::cyclic::{At, Cyclic, cyclic_games};
use lazymax::search::engine::{Engine, Game, InPlace, Moves, Search, Selective};
use lazymax::search::{Estimate, Node, Side, Tree};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashSet;
use std::convert::Infallible;

/// Take one, three or four sticks. Whoever takes the last one wins.
#[derive(Clone)]
struct Sticks(usize, Side);

impl Tree for Sticks {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.0 {
            0 => Node::Leaf(self.1.view(-1)),
            _ => Node::Turn(self.1, self.children()),
        })
    }
}

impl Estimate for Sticks {
    fn estimate(&self) -> Result<i32, Infallible> {
        Ok(0)
    }
}

impl Game for Sticks {
    fn key(&self) -> Option<u64> {
        Some((self.0 as u64) << 1 | self.1 as u64)
    }
}

/// A move is the sticks that it takes, so it is not `Copy`. Each set has an order of its own.
impl Moves for Sticks {
    type Move = String;

    fn moves(&self) -> impl Iterator<Item = String> {
        let takes = ["|", "|||", "||||"].into_iter().filter(|take| take.len() <= self.0);
        takes.map(str::to_owned).collect::<HashSet<_>>().into_iter()
    }

    fn play(&self, take: String) -> Self {
        Sticks(self.0 - take.len(), !self.1)
    }
}

impl InPlace for Sticks {
    type Undo = usize;

    fn make(&mut self, take: String) -> usize {
        *self = self.play(take.clone());
        take.len()
    }

    fn undo(&mut self, taken: usize) {
        *self = Sticks(self.0 + taken, !self.1);
    }
}

/// MAX's value after taking from `left` sticks.
fn worth(left: usize, take: &str) -> i32 {
    if matches!((left - take.len()) % 7, 0 | 2) { 1 } else { -1 }
}

#[test]
fn moves_from_a_hash_set_win_and_keep_their_values() {
    for (left, seed) in itertools::iproduct!([4, 5, 6, 10, 26], 0..20) {
        let root = Sticks(left, Side::Max);
        let mut engine = Engine::new();
        let outcomes = [
            engine.search_moves(&root).all_moves().solve().unwrap(),
            engine.search_moves(&root).all_moves().seed(seed).deepen(40).unwrap(),
            engine.search_in_place(&root).all_moves().threads(2).deepen(40).unwrap(),
        ];
        for outcome in outcomes {
            assert_eq!((outcome.value, worth(left, &outcome.line[0])), (1, 1));
            assert_eq!(outcome.line.concat().len(), left);
            let worths: Vec<_> = outcome.choices.iter().map(|take| worth(left, take)).collect();
            assert_eq!((worths.len(), outcome.moves), (3, worths));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_line_is_legal_and_keeps_the_value(game in cyclic_games(16, 0.0), seed: Option<u64>) {
        let game = Cyclic { is_shuffled: true, ..game };
        let root = At(&game, 0);
        let mut engine = Engine::with_table(4096).unwrap();
        let search = engine.search_in_place(&root).all_moves();
        let outcome = seed.into_iter().fold(search, Search::seed).solve().unwrap();
        for (&to, &value) in outcome.choices.iter().zip(&outcome.moves) {
            assert_eq!(At(&game, to).truth(&mut vec![0]), i64::from(value).into());
        }
        if let Some(to) = outcome.choice() {
            assert_eq!(At(&game, to).truth(&mut vec![0]), root.truth(&mut vec![]));
        }
        let starts = [0].iter().chain(&outcome.line);
        assert!(starts.zip(&outcome.line).all(|(&from, to)| game.places[from].moves.contains(to)));
    }

    #[test]
    fn making_and_undoing_enters_the_nodes_that_copying_does(game in cyclic_games(40, 0.05), is_selective: bool) {
        let game = Cyclic { is_shuffled: false, ..game };
        let root = At(&game, 0);
        let ways = if is_selective { Selective::ALL } else { &[] };
        let Ok(copied) = Engine::new().search_moves(&root).selective(ways).seed(1).deepen(7);
        let Ok(undone) = Engine::new().search_in_place(&root).selective(ways).seed(1).deepen(7);
        assert_eq!((undone.value, undone.line, undone.counts.nodes), (copied.value, copied.line, copied.counts.nodes));
    }
}
