//! Random games with cycles, chance, captures and threats, whose moves may come in any order.

use lazymax::search::engine::{Game, InPlace, Moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use num_rational::Rational64;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Debug)]
pub struct Place {
    /// `None` is chance.
    pub mover: Option<Side>,
    /// The estimate. For a place without moves, its sign tells who has won.
    pub estimate: i32,
    pub is_threatened: bool,
    /// Where the moves lead. Those that go a multiple of three places on are noisy.
    pub moves: Vec<usize>,
}

#[derive(Debug)]
pub struct Cyclic {
    pub places: Vec<Place>,
    pub win: i32,
    pub draw: Option<i32>,
    pub has_noise: bool,
    /// Whether each call of `moves` starts the list somewhere else.
    pub is_shuffled: bool,
    pub calls: AtomicUsize,
}

impl Cyclic {
    /// A game in which a repetition is a draw, and a win is worth `i32::MAX`.
    pub fn new(places: Vec<Place>) -> Self {
        let calls = AtomicUsize::new(0);
        Cyclic { places, win: i32::MAX, draw: Some(0), has_noise: true, is_shuffled: false, calls }
    }
}

/// Games of up to `most` places, with this share of chance nodes.
pub fn cyclic_games(most: usize, chance: f64) -> impl Strategy<Value = Cyclic> {
    let mover = (weighted(chance), any::<bool>()).prop_map(|(is_chance, is_max)| {
        (!is_chance).then_some(if is_max { Side::Max } else { Side::Min })
    });
    let targets = prop_oneof![1 => Just(vec![]), 4 => vec(0..1000_usize, 1..4)];
    let place = (mover, -3..6, weighted(0.3), targets).prop_map(
        |(mover, estimate, is_threatened, moves)| Place { mover, estimate, is_threatened, moves },
    );
    let win = prop_oneof![Just(i32::MAX), Just(100)];
    (vec(place, 3..most), win, any::<[bool; 2]>()).prop_map(
        |(mut places, win, [has_noise, is_shuffled])| {
            let count = places.len();
            for to in places.iter_mut().flat_map(|place| &mut place.moves) {
                *to %= count;
            }
            Cyclic { win, has_noise, is_shuffled, ..Cyclic::new(places) }
        },
    )
}

#[derive(Clone, Copy)]
pub struct At<'a>(pub &'a Cyclic, pub usize);

impl<'a> At<'a> {
    pub fn place(self) -> &'a Place {
        &self.0.places[self.1]
    }

    /// The value, if the game is over.
    pub fn result(self) -> Option<i32> {
        self.place().moves.is_empty().then(|| self.place().estimate.signum() * self.0.win)
    }

    /// The value by every line, when it is a draw to reach a place on `path`.
    pub fn truth(self, path: &mut Vec<usize>) -> Rational64 {
        if path.contains(&self.1) {
            return i64::from(self.0.draw.unwrap()).into();
        }
        if let Some(result) = self.result() {
            return i64::from(result).into();
        }
        path.push(self.1);
        let values: Vec<_> =
            self.place().moves.iter().map(|&to| At(self.0, to).truth(path)).collect();
        path.pop();
        match self.place().mover {
            Some(Side::Max) => values.into_iter().max().unwrap(),
            Some(Side::Min) => values.into_iter().min().unwrap(),
            None => values.iter().sum::<Rational64>() / i64::try_from(values.len()).unwrap(),
        }
    }
}

impl Tree for At<'_> {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(match (self.result(), self.place().mover) {
            (Some(value), _) => Node::Leaf(value),
            (None, Some(mover)) => Node::Turn(mover, self.children()),
            (None, None) => Node::Chance(self.children()),
        })
    }
}

impl Estimate for At<'_> {
    fn estimate(&self) -> Result<i32, Infallible> {
        Ok(self.place().estimate)
    }
}

impl Game for At<'_> {
    fn key(&self) -> Option<u64> {
        Some(self.1 as u64)
    }

    fn is_threatened(&self) -> bool {
        self.0.has_noise && self.place().is_threatened
    }

    /// A pass leads where the first move does, so it is never better than moving.
    fn null_move(&self) -> Option<Self> {
        self.place().moves.first().map(|&to| At(self.0, to))
    }

    fn repetition(&self) -> Option<i32> {
        self.0.draw
    }
}

impl Moves for At<'_> {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        let moves = &self.place().moves;
        let start = if self.0.is_shuffled { self.0.calls.fetch_add(1, Relaxed) } else { 0 };
        (start..start + moves.len()).map(|index| moves[index % moves.len()])
    }

    fn play(&self, to: usize) -> Self {
        At(self.0, to)
    }

    fn noisy_moves(&self) -> impl Iterator<Item = usize> {
        self.moves()
            .filter(|&to| self.0.has_noise && to > self.1 && (to - self.1).is_multiple_of(3))
    }
}

impl InPlace for At<'_> {
    type Undo = usize;

    fn make(&mut self, to: usize) -> usize {
        assert!(self.place().moves.contains(&to), "the move belongs to another position");
        std::mem::replace(&mut self.1, to)
    }

    fn undo(&mut self, from: usize) {
        self.1 = from;
    }
}
