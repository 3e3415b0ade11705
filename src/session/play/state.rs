//! A game in progress: the moves so far, and the move that an engine makes next. Nothing here waits
//! for a person or prints.

use super::board::GameBoard;
use super::chance;
use super::compare::{self, SearchCost};
use super::rules::LegalMove;
use super::setup::GameSetup;
use super::turn::GameTurn;
use crate::base::Fault;
use crate::render::style::Styled;
use crate::report::{Comparison, Report, Seat};
use itertools::Itertools;

pub struct PlayedMove {
    after: GameBoard,
    /// Whether a person was asked for the move.
    was_asked: bool,
    /// What each of the compared searches took, if any were compared.
    pub costs: Vec<SearchCost>,
}

pub struct GameState {
    pub setup: GameSetup,
    pub played: Vec<PlayedMove>,
}

impl GameState {
    pub fn new(setup: GameSetup) -> GameState {
        GameState { setup, played: Vec::new() }
    }

    fn after_last_move(&self) -> Result<GameBoard, Fault> {
        match self.played.last() {
            Some(last) => Ok(last.after.clone()),
            None => GameBoard::new(self.setup.start.clone()),
        }
    }

    /// The board as it stands. In a user's own game this is after the moves of chance, because they
    /// may end the game.
    pub fn board(&self) -> Result<GameBoard, Fault> {
        let board = self.after_last_move()?;
        if board.position.is_some() {
            return Ok(board);
        }
        Ok(chance::resolve(board, self.setup.seed, self.played.len() as u64)?.board)
    }

    /// The name of a player, who is counted from 0.
    pub fn player_name(&self, player: usize) -> Result<Styled, Fault> {
        Ok(self.board()?.player_name(player, &self.setup.rules.player(player)))
    }

    /// `None` once the game is over.
    pub fn next_turn(&self) -> Result<Option<GameTurn>, Fault> {
        GameTurn::new(self.after_last_move()?, &self.setup, self.played.len())
    }

    /// Whether a person has to choose the move of `turn`.
    pub fn needs_person(&self, turn: &GameTurn) -> bool {
        self.setup.seats.get(turn.mover) == Some(&Seat::Human) && !turn.is_pass()
    }

    /// The move of a turn that needs no person, and the searches that were compared for it.
    pub fn choose<'t>(
        &self,
        turn: &'t GameTurn,
    ) -> Result<(&'t LegalMove, Option<Comparison>), Fault> {
        let GameSetup { rules, seats, depth, compared, .. } = &self.setup;
        let has_choice = turn.moves.len() > 1;
        match seats.get(turn.mover) {
            Some(Seat::Ai) if !compared.is_empty() => {
                let reports: Vec<Report> =
                    compared.iter().map(|&search| turn.search(search, *depth)).try_collect()?;
                // The second of the compared searches is the engine's own.
                let chosen = turn.chosen_in(&reports[1])?;
                Ok((chosen, Some(compare::comparison(reports))))
            }
            Some(Seat::Ai) if has_choice => {
                let report = turn.search(rules.engine, *depth)?;
                Ok((turn.chosen_in(&report)?, None))
            }
            Some(Seat::Mcts) if has_choice => {
                let (chosen, _) = turn.sample(rules.playouts)?;
                Ok((chosen, None))
            }
            _ => Ok((turn.random_move(), None)),
        }
    }

    pub fn make_move(
        &mut self,
        turn: &GameTurn,
        chosen: &LegalMove,
        comparison: Option<&Comparison>,
    ) {
        self.played.push(PlayedMove {
            after: chosen.after.clone(),
            was_asked: self.needs_person(turn),
            costs: comparison.map(compare::costs).unwrap_or_default(),
        });
    }

    /// Goes back to the last turn that asked a person, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(turns) = self.played.iter().rposition(|played| played.was_asked) else {
            return false;
        };
        self.played.truncate(turns);
        true
    }
}
