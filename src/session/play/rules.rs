//! What playing a game needs, beyond its tree.

use super::board::Board;
use crate::games::{ConnectFour, Ludo, LudoMove, TicTacToe};
use crate::render::board::player_name;
use crate::render::style::{Role, Styled, paint, styled};
use crate::report::Algorithm;
use crate::tree::{Native, Position};
use itertools::Itertools;

#[derive(Clone, Copy)]
pub struct Rules {
    pub name: &'static str,
    pub players: &'static [&'static str],
    /// What a person must know to play.
    pub about: &'static str,
    pub engine: Algorithm,
    /// The engine's depth where none is given.
    pub depth: u32,
    pub max_depth: u32,
    /// The most playouts for a move of Monte Carlo search.
    pub playouts: u64,
    /// `None` for games of one's own.
    pub start: Option<fn() -> Position>,
}

pub static GAMES: [Rules; 3] = [
    Rules {
        name: "ludo",
        players: &Ludo::PLAYERS,
        about: "Three tokens in the goal win. A six brings one out of the yard, the goal takes an \
            exact roll, and landing on an opponent sends it back. A token shows its progress, from \
            0 to the goal at 52. A move is that number, or yard.",
        engine: Algorithm::PRUNED_MAX_N,
        depth: 3,
        max_depth: Ludo::MAX_DEPTH,
        playouts: 2000,
        start: Some(|| Ludo::start().position()),
    },
    Rules {
        name: "tic-tac-toe",
        players: &["X", "O"],
        about: "Three in a row wins. A move is the number of a cell.",
        engine: Algorithm::DEEPEN,
        depth: 9,
        max_depth: u32::MAX,
        playouts: 20_000,
        start: Some(|| TicTacToe::new().position()),
    },
    Rules {
        name: "connect-four",
        players: &["X", "O"],
        about: "Four in a row wins. A move is the number of a column.",
        engine: Algorithm::DEEPEN,
        depth: 14,
        max_depth: u32::MAX,
        playouts: 200_000,
        start: Some(|| ConnectFour::new().position()),
    },
];

/// A game of one's own with two sides, whose engine deepens for as long as it has time.
pub static OF_SIDES: Rules = Rules {
    name: "your game",
    players: &["MAX", "MIN"],
    about: "A move is its label or number.",
    engine: Algorithm::DEEPEN,
    depth: 1000,
    max_depth: u32::MAX,
    playouts: 10_000,
    start: None,
};

/// The same with numbered players.
pub static OF_PLAYERS: Rules =
    Rules { players: &[], engine: Algorithm::MAX_N, depth: 4, ..OF_SIDES };

impl Rules {
    /// Players count from 0.
    pub fn player(&self, player: usize) -> String {
        self.players
            .get(player)
            .map_or_else(|| format!("Player {}", player + 1), |name| (*name).to_owned())
    }
}

/// A move, and the position that it leads to.
#[derive(Clone)]
pub struct Move {
    /// What a person types for it.
    pub label: String,
    /// Its place among the children.
    pub index: usize,
    pub after: Board,
}

impl Move {
    /// What it does `from` a position, in words that follow the player's name.
    pub fn told(&self, from: &Board) -> Styled {
        let (Some(Position::Ludo(before)), Some(Position::Ludo(after))) =
            (&from.position, &self.after.position)
        else {
            return format!("plays {}", from.move_name(&self.label)).into();
        };
        let roll = before.roll().unwrap_or(0).cast_signed();
        let moved = match before.moves().find(|legal| legal.to_string() == self.label) {
            Some(LudoMove::Token(from)) => match from + roll {
                52 => format!("moves {from} into the goal"),
                to @ 50.. => format!("moves {from} to {to} on the home path"),
                to => format!("moves {from} to {to}"),
            },
            Some(LudoMove::Yard) => "brings a token out".to_owned(),
            Some(LudoMove::Pass) | None => "must pass".to_owned(),
        };
        match captures(before, after) {
            none if none.is_empty() => moved.into(),
            all => styled![
                moved,
                ", ",
                paint(Role::Strong, "capturing"),
                " ",
                Styled::join(all, " and ")
            ],
        }
    }
}

/// `Blue's token at 7`, for each opponent who has lost any.
fn captures(before: &Ludo, after: &Ludo) -> Vec<Styled> {
    let of = |player: usize| {
        let left = after.tokens()[player];
        let lost = before.tokens()[player].into_iter().filter(|token| !left.contains(token));
        let (count, progress) = lost.dedup_with_count().next()?;
        let tokens = if count == 1 { "token".to_owned() } else { format!("{count} tokens") };
        Some(player_name(&before.position(), player).then(format!("'s {tokens} at {progress}")))
    };
    (0..3).filter(|&player| player != before.mover()).filter_map(of).collect()
}
