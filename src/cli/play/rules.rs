//! What `play` needs to know of a game, beyond its tree.

use crate::games::{ConnectFour, Ludo, LudoMove, TicTacToe};
use crate::native::Native;
use crate::render::board::{move_name, player_name};
use crate::render::style::{BOLD, paint};
use crate::render::words::listed;
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::search::{Node, Side};
use crate::tree::{Fault, Span, guard};
use itertools::Itertools;
use std::sync::atomic::Ordering::Relaxed;

/// A move, and the position that it leads to.
#[derive(Clone)]
pub struct Move<G> {
    /// What a person types for it.
    pub label: String,
    pub after: G,
}

pub trait Playable: Native {
    const NAME: &str;
    const PLAYERS: &[&str];
    /// What a person must know to play.
    const RULES: &str;
    const ENGINE: Algorithm;
    /// The engine's depth where none is given.
    const DEPTH: u32;
    const MAX_DEPTH: u32 = u32::MAX;

    /// Players count from 0.
    fn to_move(&self) -> usize;

    fn won_by(&self) -> Option<usize>;

    /// The roll in this turn, in a game with a die. It picks a child of a chance node, from 1.
    fn throw(_seed: u64, _turn: u64) -> Option<u32> {
        None
    }

    /// What a move does, in words that follow the player's name.
    fn told(&self, chosen: &Move<Self>) -> String {
        format!("plays {}", move_name(&self.position(), &chosen.label))
    }

    /// The legal moves, as a person is offered them.
    fn menu(&self, moves: &[Move<Self>]) -> Vec<String> {
        let labels = moves.iter().map(|legal| &legal.label).sorted();
        vec![format!("Moves: {}", paint(BOLD, &labels.format(" ").to_string()))]
    }

    /// The position once the die is cast.
    fn rolled(self, roll: Option<u32>) -> Self {
        match (self.node(), roll) {
            (Ok(Node::Chance(mut rolls)), Some(roll)) => rolls.nth(roll as usize - 1),
            _ => None,
        }
        .unwrap_or(self)
    }

    /// The moves that differ, in the order of the tree. A finished game has none.
    fn legal_moves(&self) -> Vec<Move<Self>> {
        let Ok(Node::Turn(_, children)) = self.node() else { return Vec::new() };
        let named = |(index, after)| Some(Move { label: self.label(index)?, after });
        children.enumerate().filter_map(named).unique_by(|legal| legal.label.clone()).collect()
    }

    /// `seed` picks among the engine's equal moves.
    fn search(&self, algorithm: Algorithm, depth: u32, seed: u64) -> Result<Report, Fault> {
        let options = Options { depth: Some(depth), seed: Some(seed), ..Options::default() };
        let budget = Budget { recorded: 0, ..Budget::default() };
        let report =
            report::run(&self.position().tree(Span::NOWHERE), algorithm, &options, budget)?;
        // Deepening answers Ctrl-C with its best move so far, but a game ends on it.
        if guard::ANSWERED.swap(false, Relaxed) {
            guard::INTERRUPT.store(true, Relaxed);
        }
        guard::poll().map(|()| report)
    }
}

fn seat(side: Side) -> usize {
    usize::from(side == Side::Min)
}

impl Playable for TicTacToe {
    const NAME: &str = "tic-tac-toe";
    const PLAYERS: &[&str] = &["X", "O"];
    const RULES: &str = "Three in a row wins. A move is the number of a cell.";
    const ENGINE: Algorithm = Algorithm::Deepen;
    const DEPTH: u32 = 9;

    fn to_move(&self) -> usize {
        seat(self.mover())
    }

    fn won_by(&self) -> Option<usize> {
        self.winner().map(seat)
    }
}

impl Playable for ConnectFour {
    const NAME: &str = "connect-four";
    const PLAYERS: &[&str] = &["X", "O"];
    const RULES: &str = "Four in a row wins. A move is the number of a column.";
    const ENGINE: Algorithm = Algorithm::Deepen;
    const DEPTH: u32 = 14;

    fn to_move(&self) -> usize {
        seat(self.mover())
    }

    fn won_by(&self) -> Option<usize> {
        self.winner().map(seat)
    }
}

impl Playable for Ludo {
    const NAME: &str = "ludo";
    const PLAYERS: &[&str] = &Ludo::PLAYERS;
    const RULES: &str = "Three tokens in the goal win. A six brings one out of the yard, the goal \
        takes an exact roll, and landing on an opponent sends it back. A token shows its progress, \
        from 0 to the goal at 52. A move is that number, or yard.";
    const ENGINE: Algorithm = Algorithm::PrunedMaxN;
    const DEPTH: u32 = 3;
    const MAX_DEPTH: u32 = Ludo::MAX_DEPTH;

    fn to_move(&self) -> usize {
        self.mover()
    }

    fn won_by(&self) -> Option<usize> {
        self.winner()
    }

    fn throw(seed: u64, turn: u64) -> Option<u32> {
        Some(Ludo::die(seed, turn))
    }

    fn told(&self, chosen: &Move<Ludo>) -> String {
        let roll = self.roll().unwrap_or(0).cast_signed();
        let moved = match self.moves().find(|legal| legal.to_string() == chosen.label) {
            Some(LudoMove::Token(from)) => match from + roll {
                52 => format!("moves {from} into the goal"),
                to @ 50.. => format!("moves {from} to {to} on the home path"),
                to => format!("moves {from} to {to}"),
            },
            Some(LudoMove::Yard) => "brings a token out".to_owned(),
            Some(LudoMove::Pass) | None => "must pass".to_owned(),
        };
        match captures(self, &chosen.after).as_slice() {
            [] => moved,
            captured => format!("{moved}, {} {}", paint(BOLD, "capturing"), listed(captured)),
        }
    }

    fn menu(&self, moves: &[Move<Ludo>]) -> Vec<String> {
        let line = |legal: &Move<Ludo>| {
            format!("{}  {}", paint(BOLD, &format!("{:>6}", legal.label)), self.told(legal))
        };
        moves.iter().map(line).collect()
    }
}

/// `Blue's token at 7`, for each opponent who has lost any.
fn captures(before: &Ludo, after: &Ludo) -> Vec<String> {
    let of = |player: usize| {
        let left = after.tokens()[player];
        let lost = before.tokens()[player].into_iter().filter(|token| !left.contains(token));
        let (count, progress) = lost.dedup_with_count().next()?;
        let tokens = if count == 1 { "token".to_owned() } else { format!("{count} tokens") };
        Some(format!("{}'s {tokens} at {progress}", player_name(&before.position(), player)))
    };
    (0..3).filter(|&player| player != before.mover()).filter_map(of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::style::unpainted;

    #[test]
    fn a_menu_has_one_move_for_a_stack_and_tells_of_captures() {
        let game = Ludo::new([[46, 12, 12], [2, 2, -1], [-1, -1, -1]], 0, Some(6)).unwrap();
        assert_eq!(
            unpainted(&game.menu(&game.legal_moves()).join("\n")),
            "    46  moves 46 into the goal\n    12  moves 12 to 18, capturing Green's 2 tokens at 2"
        );
    }

    /// The games that `engine` loses from here on, against every line of play.
    fn losses(game: TicTacToe, engine: usize, seed: u64) -> usize {
        let mut moves = game.legal_moves();
        if game.to_move() == engine && !moves.is_empty() {
            let best = game.search(TicTacToe::ENGINE, TicTacToe::DEPTH, seed).unwrap().label;
            moves.retain(|legal| best.as_deref() == Some(&legal.label));
            assert_eq!(moves.len(), 1);
        }
        let later = moves.iter().map(|legal| losses(legal.after, engine, seed + 1));
        usize::from(game.won_by() == Some(1 - engine)) + later.sum::<usize>()
    }

    #[test]
    fn the_engine_never_loses_at_tic_tac_toe() {
        for (engine, seed) in [(0, 1), (0, 20), (1, 1), (1, 20)] {
            assert_eq!(losses(TicTacToe::new(), engine, seed), 0);
        }
    }
}
