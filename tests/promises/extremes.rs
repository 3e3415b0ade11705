//! Games that are endless, very wide or very large, and games that fail.

use crate::broken;
use lazymax::search::engine::{Game, InPlace, Moves};
use lazymax::search::promises::{Failure, Promise, Report, check, check_in_place};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::thread;

/// A uniform game, in which all positions of a ply share a key.
#[derive(Clone, Copy)]
struct Tower {
    ply: u64,
    height: u64,
    width: u64,
    /// The plies up to which every move is noisy.
    noisy_until: u64,
    fails_at: u64,
    is_chance: bool,
    _board: [u8; 4096],
}

const ENDLESS: Tower = Tower {
    ply: 0,
    height: u64::MAX,
    width: 2,
    noisy_until: 0,
    fails_at: u64::MAX,
    is_chance: false,
    _board: [0; 4096],
};

impl Tree for Tower {
    type Value = i8;
    type Error = u64;

    fn node(&self) -> Result<Node<i8, impl Iterator<Item = Self>>, u64> {
        Ok(match self.ply {
            ply if ply == self.fails_at => return Err(ply),
            ply if ply == self.height => Node::Leaf(0),
            _ if self.is_chance => Node::Chance(self.children()),
            ply if ply % 2 == 0 => Node::Turn(Side::Max, self.children()),
            _ => Node::Turn(Side::Min, self.children()),
        })
    }
}

impl Estimate for Tower {
    fn estimate(&self) -> Result<i8, u64> {
        Ok(0)
    }

    fn is_free(&self) -> bool {
        true
    }
}

impl Game for Tower {
    fn key(&self) -> Option<u64> {
        Some(self.ply)
    }

    fn noisy(&self) -> impl Iterator<Item = Self> {
        self.noisy_moves().map(|next| self.play(next))
    }

    fn is_threatened(&self) -> bool {
        true
    }

    fn bounds(&self, _: u32) -> (i8, i8) {
        (0, 0)
    }
}

impl Moves for Tower {
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = u64> {
        0..self.width
    }

    fn play(&self, _: u64) -> Self {
        Tower { ply: self.ply + 1, ..*self }
    }

    fn noisy_moves(&self) -> impl Iterator<Item = u64> {
        self.moves().take_while(|_| self.ply < self.noisy_until)
    }
}

impl InPlace for Tower {
    type Undo = ();

    fn make(&mut self, _: u64) {
        self.ply += 1;
    }

    fn undo(&mut self, (): ()) {
        self.ply -= 1;
    }
}

/// Checks `root` in both namings, on a small stack.
fn checked(root: &Tower) -> Result<Report, Failure<usize, u64>> {
    thread::scope(|scope| {
        let both = || {
            let in_place = check_in_place(root).for_deepening();
            let by_index = check(root).for_deepening();
            assert_eq!(in_place.is_ok(), by_index.is_ok());
            by_index
        };
        let builder = thread::Builder::new().stack_size(256 << 10);
        builder.spawn_scoped(scope, both).unwrap().join().unwrap()
    })
}

#[test]
fn an_endless_game_is_left_unfinished() {
    for is_chance in [false, true] {
        let report = checked(&Tower { is_chance, ..ENDLESS }).unwrap();
        assert_eq!((report.finished, report.longest), (0, 2000));
    }
}

#[test]
fn an_endlessly_wide_game_is_played_to_its_end() {
    for is_chance in [false, true] {
        let report =
            checked(&Tower { width: u64::MAX, height: 300, is_chance, ..ENDLESS }).unwrap();
        assert_eq!((report.finished, report.longest), (report.playouts, 300));
    }
}

#[test]
fn long_noisy_lines_are_told_from_endless_ones() {
    checked(&Tower { noisy_until: 5000, ..ENDLESS }).unwrap();
    for width in [1, u64::MAX] {
        let found = broken(checked(&Tower { noisy_until: u64::MAX, width, ..ENDLESS }));
        assert_eq!(found.promise, Promise::NoisyRunsOut);
    }
}

#[test]
fn the_games_own_error_is_passed_on() {
    let failure = checked(&Tower { fails_at: 700, ..ENDLESS }).unwrap_err();
    assert_eq!(failure, Failure::Game(700));
    assert_eq!(failure.to_string(), "the game failed: 700");
}

#[test]
fn a_finished_game_and_an_empty_budget_are_checked() {
    assert_eq!(checked(&Tower { height: 0, ..ENDLESS }).unwrap().longest, 0);
    assert_eq!(check(&ENDLESS).nodes(0).for_solving().unwrap().playouts, 1);
}
