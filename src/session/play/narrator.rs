//! What is said during a game: messages for people, and the same as data for programs.

use super::board::GameBoard;
use super::compare::{self, CostTotals};
use super::rules::LegalMove;
use super::setup::GameSetup;
use super::state::GameState;
use super::turn::GameTurn;
use crate::answer::unlocated;
use crate::base::{Fault, Num, guard};
use crate::render::page::Lines;
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::words::{self, counted};
use crate::report::{Comparison, Seat};
use crate::session::event::SessionEvent;
use crate::session::frontend::{Frontend, RunMode, Stop};
use crate::tree::{Position, Worth};
use itertools::Itertools;
use std::cmp::Ordering;

const COMMANDS: &str = "hint, undo or quit";

/// The most moves that are listed.
const MAX_LISTED_MOVES: usize = 200;

pub struct GameNarrator<'a> {
    state: &'a GameState,
    to: &'a mut dyn Frontend,
}

impl<'a> GameNarrator<'a> {
    pub fn new(state: &'a GameState, to: &'a mut dyn Frontend) -> Self {
        GameNarrator { state, to }
    }

    fn has_human(&self) -> bool {
        self.state.setup.seats.contains(&Seat::Human)
    }

    /// Sends a message. When the output is JSON, messages are sent only if a person plays.
    fn show(&mut self, lines: &[Styled]) -> Result<(), Stop> {
        guard::poll_now()?;
        if self.to.mode() == RunMode::Json && !self.has_human() {
            return Ok(());
        }
        self.to.print(lines)
    }

    pub fn say(&mut self, sentence: impl Into<Styled>) -> Result<(), Stop> {
        self.show(&self.to.page(None).wrap(sentence))
    }

    fn name(&self, player: usize) -> Styled {
        self.state.player_name(player).unwrap_or_default()
    }

    /// Tells the game, its seed, and who plays whom.
    pub fn greet(&mut self) -> Result<(), Stop> {
        let GameSetup { rules, depth, time, seed, compared, .. } = &self.state.setup;
        let limit = match time {
            Some(time) if !rules.engine.is_for_players() => {
                format!("up to {} s a move", time.as_secs_f64())
            }
            _ => format!("depth {depth}"),
        };
        let seats = [Seat::Human, Seat::Ai, Seat::Mcts, Seat::Random];
        let who: Styled = seats.into_iter().filter_map(|seat| self.who_has(seat)).collect();
        self.say(styled![
            paint(Role::Strong, rules.name),
            format!(", seed {seed}, {limit}."),
            who
        ])?;
        if self.has_human() {
            self.help()?;
        }
        if !compared.is_empty() {
            self.say(compare::LEGEND)?;
        }
        Ok(())
    }

    /// ` The engine plays Green and Blue.`, or `None` if no player has this kind of seat.
    fn who_has(&self, seat: Seat) -> Option<Styled> {
        let subject = match seat {
            Seat::Human => "You play",
            Seat::Ai => "The engine plays",
            Seat::Mcts => "Monte Carlo search plays",
            Seat::Random => "A random mover plays",
        };
        let players = self.state.setup.seats.iter().positions(|taken| *taken == seat);
        let mut names = players.map(|player| self.name(player));
        let last = names.next_back()?;
        let others = Styled::join(names, ", ");
        let and = if others.width() > 0 { " and " } else { "" };
        Some(styled![" ", subject, " ", others, and, last, "."])
    }

    pub fn help(&mut self) -> Result<(), Stop> {
        self.say(format!("{} You can also type {COMMANDS}.", self.state.setup.rules.about))
    }

    /// Shows a person the board and their legal moves.
    pub fn offer_moves(&mut self, turn: &GameTurn) -> Result<(), Stop> {
        let mut lines = vec![Styled::default()];
        lines.extend(turn.picked.iter().map(|outcome| format!("Chance picks {outcome}.").into()));
        lines.extend(turn.board.lines()?);
        lines.extend(menu(turn)?);
        self.show(&lines)
    }

    /// Tells a person that their `line` is neither a legal move nor a command.
    pub fn refuse(&mut self, turn: &GameTurn, line: &str) -> Result<(), Stop> {
        let advice = format!("Type {}, {COMMANDS}.", sorted_labels(turn).join(", "));
        if line.is_empty() {
            return self.say(advice);
        }
        self.say(format!("`{}` is not a legal move. {advice}", words::label(line)))
    }

    pub fn announce_move(
        &mut self,
        turn: &GameTurn,
        chosen: &LegalMove,
        comparison: Option<&Comparison>,
    ) -> Result<(), Stop> {
        self.show(&[styled![format!("{:>3}. ", turn.number), turn.describe(chosen)]])?;
        let mut fields = vec![("type", "move".into())];
        if let Some(comparison) = comparison {
            self.show(&compare::turn_table(comparison))?;
            fields = comparison.fields(&unlocated);
        }
        fields.extend([
            ("turn", turn.number.into()),
            ("player", self.state.setup.rules.player(turn.mover).into()),
            ("roll", turn.roll.into()),
            ("label", chosen.label.as_str().into()),
        ]);
        self.to.handle(SessionEvent::Data(fields))
    }

    /// Tells the engine's move, and how the game ends if the engine has proven that.
    pub fn hint(&mut self, turn: &GameTurn) -> Result<(), Stop> {
        let report = turn.search(self.state.setup.rules.engine, self.state.setup.depth)?;
        let name = turn.board.move_name(&turn.chosen_in(&report)?.label);
        let is_proven = report.deepening.as_ref().is_some_and(|deepening| deepening.is_proven);
        let outlook = match &report.value {
            Worth::Score(score) if is_proven => self.outlook(&turn.board, score),
            _ => Styled::default(),
        };
        self.say(styled!["Hint: ", paint(Role::Strong, name), ".", outlook])
    }

    /// How the game ends with best play, if its proven value for MAX is `score`.
    fn outlook(&self, board: &GameBoard, score: &Num) -> Styled {
        if board.position.is_none() {
            return format!(" With best play, it is worth {} to MAX.", words::number(score)).into();
        }
        let winner = match score.cmp(&Num::ZERO) {
            Ordering::Equal => return " With best play, it is a draw.".into(),
            Ordering::Greater => 0,
            Ordering::Less => 1,
        };
        styled![" With best play, ", self.name(winner), " wins."]
    }

    /// Tells how the game has ended, or that it is left unfinished.
    pub fn sum_up(&mut self) -> Result<(), Stop> {
        let GameState { setup, played } = self.state;
        let board = self.state.board()?;
        let outcome = board.outcome()?;
        let winner = board.winner()?;
        let is_over = outcome.is_some();
        if is_over {
            self.show_final_board(&board)?;
        }
        let verdict = match winner {
            Some(winner) => styled![self.name(winner), " ", paint(Role::Strong, "wins")],
            None if is_over => styled!["It is a ", paint(Role::Strong, "draw")],
            None => "The game is left unfinished".into(),
        };
        let score = match outcome {
            Some(worth) if board.position.is_none() => {
                format!(" The score is {}.", words::worth(&worth))
            }
            _ => String::new(),
        };
        let turns = counted(played.len() as u64, "turn", "turns");
        self.say(styled![verdict, " after ", turns, ".", score])?;
        let mut fields = vec![
            ("type", "game".into()),
            ("game", setup.rules.name.into()),
            ("seed", setup.seed.into()),
            ("turns", played.len().into()),
            ("finished", is_over.into()),
            ("winner", winner.map(|winner| setup.rules.player(winner)).into()),
        ];
        if !setup.compared.is_empty() {
            let costs = played.iter().map(|played| played.costs.as_slice()).collect_vec();
            let totals = CostTotals::new(setup.compared, &costs);
            self.show(&totals.lines())?;
            fields.push(("totals", totals.datum()));
        }
        self.to.handle(SessionEvent::Data(fields))
    }

    fn show_final_board(&mut self, board: &GameBoard) -> Result<(), Stop> {
        let mut lines = vec![Styled::default()];
        lines.extend(board.lines()?);
        // The last line of a built-in board tells who has won, which the verdict is about to say.
        if board.position.is_some() {
            lines.pop();
        }
        self.show(&lines)
    }
}

/// The legal moves: a line for each if their labels alone would not say what they do.
fn menu(turn: &GameTurn) -> Result<Lines, Fault> {
    if turn.is_numbered || matches!(turn.board.position, Some(Position::Ludo(_))) {
        let listed = turn.moves.iter().take(MAX_LISTED_MOVES);
        return listed.map(|legal| menu_line(turn, legal)).collect();
    }
    Ok(vec![styled!["Moves: ", paint(Role::Strong, sorted_labels(turn).join(" "))]])
}

fn menu_line(turn: &GameTurn, legal: &LegalMove) -> Result<Styled, Fault> {
    let effect = if turn.is_numbered {
        Styled::join(legal.after.lines()?, " / ").clipped(100)
    } else {
        legal.describe(&turn.board)
    };
    Ok(styled![paint(Role::Strong, format!("{:>6}", legal.label)), "  ", effect])
}

/// The labels of the moves: numbers first, in rising order, and then the others.
fn sorted_labels(turn: &GameTurn) -> impl Iterator<Item = String> {
    let labels = turn.moves.iter().take(MAX_LISTED_MOVES).map(|legal| words::label(&legal.label));
    labels.sorted_by_key(|label| label.parse::<u64>().unwrap_or(u64::MAX))
}
