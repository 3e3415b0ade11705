//! Which game is played, by whom, and how hard the engines think.

use super::board::GameBoard;
use super::rules::{CONNECT_FOUR, GameRules, LUDO, OF_PLAYERS, OF_SIDES, TIC_TAC_TOE};
use crate::base::{Fault, Num, Span, guard};
use crate::report::{Algorithm, Options, Seat};
use crate::search::random::draw;
use crate::tree::{GameTree, Position};
use std::time::Duration;

/// The engine's time for a move in a user's own game, if no depth is given.
const THINKING_TIME: Duration = Duration::from_secs(1);

pub struct GameSetup {
    pub rules: &'static GameRules,
    pub start: GameTree,
    pub seats: Vec<Seat>,
    pub depth: u32,
    /// The most time for one move of an engine.
    pub time: Option<Duration>,
    pub seed: u64,
    /// The searches that are compared at each turn of an engine: first plain max-n, then the
    /// engine's own, then any others. It is empty if nothing is compared.
    pub compared: &'static [Algorithm],
}

impl GameSetup {
    /// A built-in game from its start.
    pub fn new(rules: &'static GameRules, seats: Vec<Seat>, depth: u32, seed: u64) -> GameSetup {
        let start = match rules.start {
            Some(start) => start().tree(Span::NOWHERE),
            None => GameTree::leaf(Num::ZERO, Span::NOWHERE),
        };
        GameSetup { rules, start, seats, depth, time: None, seed, compared: &[] }
    }

    /// Any game from `start`. Without `seats`, a person moves first and engines play the rest.
    pub fn of(
        start: &GameTree,
        seats: Option<Vec<Seat>>,
        options: &Options,
    ) -> Result<GameSetup, Fault> {
        let rules = rules_of(start)?;
        let players = count_players(rules, start)?;
        let seats = seats.unwrap_or_else(|| Seat::usual(players));
        if seats.len() != players {
            let message = format!("this game has {players} players, not {}", seats.len());
            let hint = "give a seat for each, as in :players [:ai :human]";
            return Err(Fault::new(message).hint(hint));
        }
        let needs_time_limit = Position::of(start).is_none() && options.depth.is_none();
        Ok(GameSetup {
            rules,
            start: start.clone(),
            seats,
            depth: options.depth.unwrap_or(rules.depth).clamp(1, rules.max_depth),
            time: options.time.or(needs_time_limit.then_some(THINKING_TIME)),
            seed: options.seed.unwrap_or_else(seed_from_clock),
            compared: &[],
        })
    }
}

fn rules_of(start: &GameTree) -> Result<&'static GameRules, Fault> {
    Ok(match GameBoard::new(start.clone())?.position {
        Some(Position::Ludo(_)) => &LUDO,
        Some(Position::TicTacToe(_)) => &TIC_TAC_TOE,
        Some(_) => &CONNECT_FOUR,
        None if start.has_players()? => &OF_PLAYERS,
        None => &OF_SIDES,
    })
}

/// If the rules name no players, the game has one for each entry of its payoffs.
fn count_players(rules: &GameRules, start: &GameTree) -> Result<usize, Fault> {
    if !rules.players.is_empty() {
        return Ok(rules.players.len());
    }
    let estimate = start.estimate()?;
    Ok(estimate.as_ref().unwrap_or(start).worth()?.numbers().len())
}

/// A seed that is short enough to type again.
fn seed_from_clock() -> u64 {
    draw(guard::now().subsec_nanos().into(), 0) % 100_000
}
