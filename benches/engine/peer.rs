//! Connect Four for the `minimax` crate, on the very bitboard code that our game runs on.

use crate::board::{Bitboard, CELLS, CentreFirst, column, has_four};
use crate::position::ThreatBoard;
use minimax::{Evaluator, Game, Winner};
use std::cell::Cell;
use std::marker::PhantomData;

thread_local!(pub static NODES: Cell<u64> = const { Cell::new(0) });

/// The peer gets the faster of two states: the bare board where nothing is evaluated, and the board
/// with its threats where the heuristic needs them.
pub trait State: Copy + Default {
    fn board(&self) -> &Bitboard;
    fn after(&self, cell: u64) -> Self;
    fn is_lost(&self) -> bool;
    fn worth(&self) -> i16;

    fn opening(columns: &str) -> Self {
        columns.bytes().fold(Self::default(), |state, digit| {
            state.after(state.board().playable() & column(u32::from(digit - b'1')))
        })
    }
}

impl State for Bitboard {
    fn board(&self) -> &Bitboard {
        self
    }

    fn after(&self, cell: u64) -> Self {
        self.play(cell)
    }

    fn is_lost(&self) -> bool {
        has_four(self.other)
    }

    fn worth(&self) -> i16 {
        0
    }
}

impl State for ThreatBoard {
    fn board(&self) -> &Bitboard {
        &self.board
    }

    fn after(&self, cell: u64) -> Self {
        self.play(cell)
    }

    fn is_lost(&self) -> bool {
        self.is_won()
    }

    #[allow(clippy::cast_possible_truncation)]
    fn worth(&self) -> i16 {
        self.estimate() as i16
    }
}

/// The rules and the evaluation. With `COUNT`, each move made adds to [`NODES`].
#[derive(Default)]
pub struct Rules<S, const COUNT: bool = false>(PhantomData<S>);

impl<S: State, const COUNT: bool> Game for Rules<S, COUNT> {
    type S = S;
    /// The number of a cell.
    type M = u8;

    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    fn generate_moves(state: &S, moves: &mut Vec<u8>) -> Option<Winner> {
        Self::get_winner(state).or_else(|| {
            let cells = CentreFirst::new(state.board().playable());
            moves.extend(cells.map(|cell| cell.trailing_zeros() as u8));
            None
        })
    }

    #[inline]
    fn apply(state: &mut S, cell: u8) -> Option<S> {
        if COUNT {
            NODES.set(NODES.get() + 1);
        }
        Some(state.after(1 << cell))
    }

    #[inline]
    fn get_winner(state: &S) -> Option<Winner> {
        let win = state.is_lost().then_some(Winner::PlayerJustMoved);
        win.or((state.board().stones() == CELLS).then_some(Winner::Draw))
    }

    /// The peer indexes by the low half and checks the high half, so both must be well mixed.
    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    fn zobrist_hash(state: &S) -> u64 {
        let product = u128::from(state.board().key()) * 0x9E37_79B9_7F4A_7C15;
        (product ^ product >> 64) as u64
    }

    fn table_index(cell: u8) -> u16 {
        cell.into()
    }

    fn max_table_index() -> u16 {
        48
    }
}

impl<S: State, const COUNT: bool> Evaluator for Rules<S, COUNT> {
    type G = Self;

    #[inline]
    fn evaluate(&self, state: &S) -> i16 {
        state.worth()
    }
}
