//! The positions of the built-in games.

mod ludo;

use super::page::Lines;
use super::style::{Colour, Role, Styled, paint, styled};
use crate::games::{ConnectFour, TicTacToe};
use crate::search::Side;
use crate::tree::{GameTree, Position};
use itertools::Itertools;

/// The board of the position that `tree` is, if it is one.
pub fn of(tree: &GameTree) -> Lines {
    Position::of(tree).map(|position| board(&position)).unwrap_or_default()
}

pub fn board(position: &Position) -> Lines {
    match position {
        Position::Uniform(_) => Vec::new(),
        Position::TicTacToe(game) => tic_tac_toe(*game),
        Position::ConnectFour(game) => connect_four(game),
        Position::Ludo(game) => ludo::board(game),
    }
}

/// A move's label in the words of its game.
pub fn move_name(position: &Position, label: &str) -> String {
    match position {
        Position::TicTacToe(_) => format!("cell {label}"),
        Position::ConnectFour(_) => format!("column {label}"),
        Position::Ludo(_) if label.starts_with(char::is_numeric) => format!("token at {label}"),
        _ => label.to_owned(),
    }
}

/// A player's name, in that player's colour. Players count from 0.
pub fn player_name(position: &Position, player: usize) -> Styled {
    match position {
        Position::Ludo(_) => ludo::name(player),
        _ => mark(if player == 0 { Side::Max } else { Side::Min }),
    }
}

fn mark(side: Side) -> Styled {
    match side {
        Side::Max => paint(Role::Player(Colour::Red), "X"),
        Side::Min => paint(Role::Player(Colour::Yellow), "O"),
    }
}

/// The mark in a cell, or `empty` if it has none.
fn mark_or(cell: Option<Side>, empty: &str) -> Styled {
    cell.map_or_else(|| paint(Role::Faint, empty), mark)
}

fn status(winner: Option<Side>, mover: Side, legal_moves: usize) -> Styled {
    match winner {
        Some(side) => mark(side).then(" has won"),
        None if legal_moves == 0 => "a draw".into(),
        None => mark(mover).then(" to move"),
    }
}

fn tic_tac_toe(game: TicTacToe) -> Lines {
    let numbered = game.cells().into_iter().zip(1..);
    let cells: Lines = numbered.map(|(cell, number)| mark_or(cell, &format!("{number}"))).collect();
    let rows = cells.chunks(3).map(|row| styled![" ", Styled::join(row.to_vec(), " │ ")]);
    let status = status(game.winner(), game.mover(), game.moves().len());
    Itertools::intersperse(rows, "───┼───┼───".into()).chain([status]).collect()
}

fn connect_four(game: &ConnectFour) -> Lines {
    let cells = game.cells().map(|cell| mark_or(cell, "·"));
    let rows = cells.chunks(7).map(|row| styled!["│ ", Styled::join(row.to_vec(), " "), " │"]);
    let status = status(game.winner(), game.mover(), game.moves().len());
    rows.chain(["└ 1 2 3 4 5 6 7 ┘".into(), status]).collect()
}
