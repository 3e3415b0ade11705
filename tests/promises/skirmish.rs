//! Faults in a game that names its moves, and makes them in place.

use crate::broken;
use lazymax::search::engine::{Game, InPlace, Moves};
use lazymax::search::promises::{Promise, check, check_in_place, check_moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    KeyWithoutMover,
    KeyWithoutClock,
    MovesLeaveOneOut,
    NoisyMoveIsIllegal,
    NoisyMovesGoRound,
    IdTooLarge,
    MakeForgetsTheClock,
    UndoForgetsARareCapture,
    UndoKeepsOneMoveOnly,
    UndoForgetsTheClock,
}

const SQUARES: u8 = 24;
const LAST_PLY: u8 = 90;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Jump {
    from: u8,
    to: u8,
}

/// Pieces jump one or two squares either way round a ring, and capture by landing. The game ends
/// when the mover has no piece, or after [`LAST_PLY`] plies. Undoing a capture reorders the pieces.
#[derive(Clone)]
struct Skirmish {
    pieces: Vec<(Side, u8)>,
    mover: Side,
    clock: u8,
    last_captured: Option<(Side, u8)>,
    has_key: bool,
    fault: Fault,
}

impl Skirmish {
    fn new(fault: Fault) -> Self {
        let sides = [Side::Max, Side::Min].into_iter().cycle();
        let pieces = sides.zip((0..SQUARES).step_by(3)).collect();
        Skirmish { pieces, mover: Side::Max, clock: 0, last_captured: None, has_key: true, fault }
    }

    fn owner(&self, square: u8) -> Option<Side> {
        self.pieces.iter().find(|piece| piece.1 == square).map(|piece| piece.0)
    }

    fn squares(&self, side: Side) -> u32 {
        self.pieces.iter().filter(|piece| piece.0 == side).map(|piece| 1 << piece.1).sum()
    }

    fn lead(&self) -> i32 {
        self.pieces.iter().map(|piece| piece.0.view(1)).sum()
    }

    fn jumps(&self, lengths: &'static [u8]) -> impl Iterator<Item = Jump> {
        let own = self.pieces.iter().filter(|piece| piece.0 == self.mover);
        own.flat_map(move |&(_, from)| {
            lengths.iter().map(move |length| Jump { from, to: (from + length) % SQUARES })
        })
        .filter(|jump| self.owner(jump.to) != Some(self.mover))
    }

    fn legal(&self) -> impl Iterator<Item = Jump> {
        self.jumps(&[1, 2, SQUARES - 1, SQUARES - 2])
    }

    fn shift(&mut self, from: u8, to: u8) {
        for piece in self.pieces.iter_mut().filter(|piece| piece.1 == from) {
            piece.1 = to;
        }
    }

    /// Plays a jump, and gives the piece that it captures.
    fn apply(&mut self, jump: Jump) -> Option<(Side, u8)> {
        let victim = self.pieces.iter().position(|piece| piece.1 == jump.to);
        let captured = victim.map(|index| self.pieces.swap_remove(index));
        self.shift(jump.from, jump.to);
        self.mover = !self.mover;
        self.clock += u8::from(self.fault != Fault::NoisyMovesGoRound);
        captured
    }
}

impl Tree for Skirmish {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.squares(self.mover) == 0 || self.clock >= LAST_PLY {
            true => Node::Leaf(100 * self.lead()),
            false => Node::Turn(self.mover, self.legal().map(|jump| self.play(jump))),
        })
    }
}

impl Estimate for Skirmish {
    fn estimate(&self) -> Result<i32, Infallible> {
        Ok(self.lead())
    }
}

impl Game for Skirmish {
    fn key(&self) -> Option<u64> {
        let mover = (self.fault != Fault::KeyWithoutMover).then_some(self.mover);
        let clock = (self.fault != Fault::KeyWithoutClock).then_some(self.clock);
        let mut hasher = DefaultHasher::new();
        (self.squares(Side::Max), self.squares(Side::Min), mover, clock).hash(&mut hasher);
        self.has_key.then(|| hasher.finish())
    }

    fn is_threatened(&self) -> bool {
        self.squares(self.mover).is_power_of_two()
    }

    fn null_move(&self) -> Option<Self> {
        Some(Skirmish { mover: !self.mover, ..self.clone() })
    }
}

impl Moves for Skirmish {
    type Move = Jump;

    /// They come in the opposite order to the children of `node`.
    fn moves(&self) -> impl Iterator<Item = Jump> {
        let is_left_out = |jump: &Jump| self.fault == Fault::MovesLeaveOneOut && jump.to == 13;
        let jumps: Vec<_> = self.legal().filter(|jump| !is_left_out(jump)).collect();
        jumps.into_iter().rev()
    }

    fn play(&self, jump: Jump) -> Self {
        let mut child = self.clone();
        child.apply(jump);
        child
    }

    fn id_of(&self, jump: Jump) -> Option<u16> {
        let scale = if self.fault == Fault::IdTooLarge { 180 } else { 24 };
        Some(u16::from(jump.from) * scale + u16::from(jump.to))
    }

    fn noisy_moves(&self) -> impl Iterator<Item = Jump> {
        let lengths: &[u8] =
            if self.fault == Fault::NoisyMoveIsIllegal { &[1, 3] } else { &[1, 2] };
        self.jumps(lengths)
            .filter(|jump| self.owner(jump.to).is_some() || self.fault == Fault::NoisyMovesGoRound)
    }
}

impl InPlace for Skirmish {
    type Undo = (Jump, Option<(Side, u8)>, u8);

    fn make(&mut self, jump: Jump) -> Self::Undo {
        let clock = self.clock;
        self.last_captured = self.apply(jump);
        if self.fault == Fault::MakeForgetsTheClock && self.last_captured.is_some() {
            self.clock = clock;
        }
        (jump, self.last_captured, clock)
    }

    fn undo(&mut self, (jump, captured, clock): Self::Undo) {
        self.shift(jump.to, jump.from);
        self.pieces.extend(match self.fault {
            Fault::UndoForgetsARareCapture if jump.from >= SQUARES - 2 && jump.to < 2 => None,
            Fault::UndoKeepsOneMoveOnly => self.last_captured.take(),
            _ => captured,
        });
        self.mover = !self.mover;
        if self.fault != Fault::UndoForgetsTheClock || captured.is_none() {
            self.clock = clock;
        }
    }
}

#[test]
fn moves_may_change_their_order() {
    for (seed, has_key) in [(0, true), (1, false)] {
        let root = Skirmish { has_key, ..Skirmish::new(Fault::None) };
        check_in_place(&root).seed(seed).for_deepening().unwrap();
        check_moves(&root).seed(seed).for_solving().unwrap();
        check(&root).seed(seed).for_deepening().unwrap();
    }
}

#[test]
fn each_fault_is_named() {
    let faults = [
        (Fault::KeyWithoutMover, Promise::KeyMover),
        (Fault::KeyWithoutClock, Promise::KeyValue),
        (Fault::MovesLeaveOneOut, Promise::Moves),
        (Fault::NoisyMoveIsIllegal, Promise::NoisyIsLegal),
        (Fault::NoisyMovesGoRound, Promise::NoisyRunsOut),
        (Fault::IdTooLarge, Promise::MoveId),
        (Fault::MakeForgetsTheClock, Promise::Make),
        (Fault::UndoForgetsARareCapture, Promise::Undo),
        (Fault::UndoKeepsOneMoveOnly, Promise::Undo),
        (Fault::UndoForgetsTheClock, Promise::Undo),
    ];
    for (fault, promise) in faults {
        for seed in 0..5 {
            let found = broken(check_in_place(&Skirmish::new(fault)).seed(seed).for_deepening());
            assert_eq!(found.promise, promise, "{fault:?}: {found}");
        }
    }
}

#[test]
fn faults_of_the_board_are_found_without_a_key() {
    let faults = [
        (Fault::MakeForgetsTheClock, Promise::Make),
        (Fault::UndoForgetsARareCapture, Promise::Undo),
        (Fault::UndoForgetsTheClock, Promise::Undo),
    ];
    for (fault, promise) in faults {
        let root = Skirmish { has_key: false, ..Skirmish::new(fault) };
        let found = broken(check_in_place(&root).nodes(500_000).for_deepening());
        assert_eq!(found.promise, promise, "{fault:?}: {found}");
    }
}

#[test]
fn only_the_methods_of_the_chosen_search_are_checked() {
    check_moves(&Skirmish::new(Fault::UndoForgetsTheClock)).nodes(20_000).for_solving().unwrap();
    check(&Skirmish::new(Fault::MovesLeaveOneOut)).nodes(20_000).for_solving().unwrap();
}
