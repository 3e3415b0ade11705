//! A game as a dialogue: engines move, a person is asked, and their line is acted on.

use super::narrator::GameNarrator;
use super::rules::LegalMove;
use super::setup::GameSetup;
use super::state::GameState;
use super::turn::GameTurn;
use crate::base::Fault;
use crate::render::style::Styled;
use crate::render::words;
use crate::session::event::UserReply;
use crate::session::frontend::{Frontend, Stop};

/// Plays a game until it ends or a person leaves it. If the front end puts off a question, the game
/// is given back, to be passed to [`resume`].
pub fn play(setup: GameSetup, to: &mut dyn Frontend) -> Result<Option<WaitingGame>, Stop> {
    let state = GameState::new(setup);
    GameNarrator::new(&state, to).greet()?;
    let game = play_until_person(state, to)?;
    keep_asking(game, to)
}

/// Gives `game` the line that it waits for, and goes on as [`play`] does.
pub fn resume(
    game: WaitingGame,
    line: &str,
    to: &mut dyn Frontend,
) -> Result<Option<WaitingGame>, Stop> {
    let game = game.take_line(line, to)?;
    keep_asking(game, to)
}

fn keep_asking(
    mut waiting: Option<WaitingGame>,
    to: &mut dyn Frontend,
) -> Result<Option<WaitingGame>, Stop> {
    while let Some(game) = waiting {
        waiting = match to.question(&game.prompt()?)? {
            UserReply::Line(line) => game.take_line(&line, to)?,
            UserReply::EndOfInput => game.take_line("quit", to)?,
            UserReply::Later => return Ok(Some(game)),
        };
    }
    Ok(None)
}

/// Makes the moves that need no person. It gives `None` if they end the game.
fn play_until_person(
    mut state: GameState,
    to: &mut dyn Frontend,
) -> Result<Option<WaitingGame>, Stop> {
    while let Some(turn) = state.next_turn()? {
        if state.needs_person(&turn) {
            GameNarrator::new(&state, to).offer_moves(&turn)?;
            return Ok(Some(WaitingGame { state, turn }));
        }
        let (chosen, comparison) = state.choose(&turn)?;
        GameNarrator::new(&state, to).announce_move(&turn, chosen, comparison.as_ref())?;
        state.make_move(&turn, chosen, comparison.as_ref());
    }
    GameNarrator::new(&state, to).sum_up()?;
    Ok(None)
}

/// A game at a turn that a person has to take.
pub struct WaitingGame {
    state: GameState,
    turn: GameTurn,
}

impl WaitingGame {
    /// Shows the board and the legal moves again.
    #[cfg(feature = "playground")]
    pub fn show(&self, to: &mut dyn Frontend) -> Result<(), Stop> {
        GameNarrator::new(&self.state, to).offer_moves(&self.turn)
    }

    /// Even a forced move waits for Enter, so that the player has time to see the board.
    fn prompt(&self) -> Result<Styled, Fault> {
        let name = self.state.player_name(self.turn.mover)?;
        Ok(name.then(match self.turn.moves.as_slice() {
            [only] => format!(" (Enter plays {})> ", words::label(&only.label)),
            _ => "> ".to_owned(),
        }))
    }

    /// Acts on a person's line, which is a move or a command, and plays on until the next is needed.
    fn take_line(mut self, line: &str, to: &mut dyn Frontend) -> Result<Option<WaitingGame>, Stop> {
        let line = line.trim();
        let lowercase = line.to_lowercase();
        if let Some(chosen) = self.turn.find(line).or_else(|| self.move_meant_by(&lowercase)) {
            let chosen = chosen.clone();
            GameNarrator::new(&self.state, to).announce_move(&self.turn, &chosen, None)?;
            self.state.make_move(&self.turn, &chosen, None);
            return play_until_person(self.state, to);
        }
        let command = lowercase.trim_start_matches(':');
        let has_undone = matches!(command, "undo" | "u") && self.state.undo();
        let mut narrator = GameNarrator::new(&self.state, to);
        match command {
            "quit" | "q" | "exit" => {
                narrator.sum_up()?;
                return Ok(None);
            }
            "undo" | "u" if has_undone => {
                narrator.say(format!("Undone: back to turn {}.", self.state.played.len() + 1))?;
                return play_until_person(self.state, to);
            }
            "undo" | "u" => narrator.say("There is no move of yours to undo.")?,
            "hint" | "h" => narrator.hint(&self.turn)?,
            "help" | "?" => narrator.help()?,
            _ => narrator.refuse(&self.turn, &lowercase)?,
        }
        Ok(Some(self))
    }

    /// The move that a line in lower case stands for. Besides a label, that may be a token as the
    /// board shows it (`r9`), a move as a hint names it (`cell 2`), or nothing for a forced move.
    fn move_meant_by(&self, line: &str) -> Option<&LegalMove> {
        let WaitingGame { state, turn } = self;
        if let ("", [only]) = (line, turn.moves.as_slice()) {
            return Some(only);
        }
        if line == "y"
            && let Some(from_yard) = turn.find("yard")
        {
            return Some(from_yard);
        }
        let label = if turn.board.position.is_some() {
            let initial = state.setup.rules.player(turn.mover)[..1].to_lowercase();
            line.trim_start_matches(&initial)
        } else {
            line
        };
        turn.find(label).or_else(|| {
            turn.moves
                .iter()
                .find(|legal| turn.board.move_name(&legal.label).to_lowercase() == line)
        })
    }
}
