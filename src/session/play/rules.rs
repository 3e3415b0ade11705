//! What playing a game needs, beyond its tree.

use super::board::GameBoard;
use crate::games::{ConnectFour, Ludo, LudoMove, TicTacToe};
use crate::render::board::player_name;
use crate::render::style::{Role, Styled, paint, styled};
use crate::report::Algorithm;
use crate::tree::{Native, Position};
use itertools::Itertools;

#[derive(Clone, Copy)]
pub struct GameRules {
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
    /// The first position, or `None` for a user's own game.
    pub start: Option<fn() -> Position>,
}

/// The built-in games.
pub static GAMES: [&GameRules; 3] = [&LUDO, &TIC_TAC_TOE, &CONNECT_FOUR];

pub static LUDO: GameRules = GameRules {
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
};

pub static TIC_TAC_TOE: GameRules = GameRules {
    name: "tic-tac-toe",
    players: &["X", "O"],
    about: "Three in a row wins. A move is the number of a cell.",
    engine: Algorithm::DEEPEN,
    depth: 9,
    max_depth: u32::MAX,
    playouts: 20_000,
    start: Some(|| TicTacToe::new().position()),
};

pub static CONNECT_FOUR: GameRules = GameRules {
    name: "connect-four",
    players: &["X", "O"],
    about: "Four in a row wins. A move is the number of a column.",
    engine: Algorithm::DEEPEN,
    depth: 14,
    max_depth: u32::MAX,
    playouts: 200_000,
    start: Some(|| ConnectFour::new().position()),
};

/// A user's own game with two sides. Its engine deepens for as long as it has time.
pub static OF_SIDES: GameRules = GameRules {
    name: "your game",
    players: &["MAX", "MIN"],
    about: "A move is its label or number.",
    engine: Algorithm::DEEPEN,
    depth: 1000,
    max_depth: u32::MAX,
    playouts: 10_000,
    start: None,
};

/// A user's own game with numbered players.
pub static OF_PLAYERS: GameRules =
    GameRules { players: &[], engine: Algorithm::MAX_N, depth: 4, ..OF_SIDES };

impl GameRules {
    /// The name of a player, who is counted from 0.
    pub fn player(&self, player: usize) -> String {
        self.players
            .get(player)
            .map_or_else(|| format!("Player {}", player + 1), |name| (*name).to_owned())
    }
}

/// A move, and the position that it leads to.
#[derive(Clone)]
pub struct LegalMove {
    /// What a person types for it.
    pub label: String,
    /// Its place among the children.
    pub index: usize,
    pub after: GameBoard,
}

impl LegalMove {
    /// What the move does `from` a position, in words that follow the player's name.
    pub fn describe(&self, from: &GameBoard) -> Styled {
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
        let opponents = (0..Ludo::PLAYERS.len()).filter(|&player| player != before.mover());
        let captures = opponents.filter_map(|player| captured(before, after, player)).collect_vec();
        if captures.is_empty() {
            return moved.into();
        }
        styled![moved, ", ", paint(Role::Strong, "capturing"), " ", Styled::join(captures, " and ")]
    }
}

/// What `player` has lost between two positions, as in `Blue's token at 7`.
fn captured(before: &Ludo, after: &Ludo, player: usize) -> Option<Styled> {
    let remaining = after.tokens()[player];
    let lost = before.tokens()[player].into_iter().filter(|token| !remaining.contains(token));
    // A move captures on one tile only, so all the lost tokens have the same progress.
    let (count, progress) = lost.dedup_with_count().next()?;
    let tokens = if count == 1 { "token".to_owned() } else { format!("{count} tokens") };
    Some(player_name(&before.position(), player).then(format!("'s {tokens} at {progress}")))
}
