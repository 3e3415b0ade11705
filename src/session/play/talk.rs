//! What is said at the board, and what a person answers.

use super::Seat;
use super::compare;
use super::rules::Move;
use super::sitting::{Decision, Setup, Sitting};
use crate::base::{Fault, Fields, Num, guard};
use crate::render::page::Lines;
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::unlocated;
use crate::render::words::{self, counted};
use crate::report::Comparison;
use crate::session::frontend::{Frontend, Stop};
use crate::tree::{Position, Worth};
use itertools::Itertools;
use std::cmp::Ordering;

const COMMANDS: &str = "hint, undo or quit";

/// The most moves that are listed.
const OFFERED: usize = 200;

/// Plays one game to its end, or until a person leaves it.
pub fn play(setup: Setup, to: &mut dyn Frontend) -> Result<(), Stop> {
    let mut game = Game::open(setup, to)?;
    while let Some(open) = game {
        let answer = to.ask(&open.prompt()?)?;
        game = open.answer(answer.as_deref().unwrap_or("quit"), to)?;
    }
    Ok(())
}

/// A game that waits for a person. A front end that cannot wait keeps it until they answer.
pub struct Game {
    sitting: Sitting,
    turn: Decision,
}

impl Game {
    /// Plays until a person has to move. `None` if the game ends before that.
    pub fn open(setup: Setup, to: &mut dyn Frontend) -> Result<Option<Game>, Stop> {
        let mut talk = Talk { sitting: Sitting { setup, played: Vec::new() }, to };
        talk.greet()?;
        talk.go_on()
    }

    /// Even a forced move waits for Enter, so that the board never runs away from its player.
    pub fn prompt(&self) -> Result<Styled, Fault> {
        Ok(name(&self.sitting, self.turn.mover)?.then(match self.turn.moves.as_slice() {
            [only] => format!(" (Enter plays {})> ", words::label(&only.label)),
            _ => "> ".to_owned(),
        }))
    }

    /// Takes a person's line, and plays on until the next is needed.
    pub fn answer(self, line: &str, to: &mut dyn Frontend) -> Result<Option<Game>, Stop> {
        let (mut talk, turn) = (Talk { sitting: self.sitting, to }, self.turn);
        let answer = line.trim().to_lowercase();
        if let Some(chosen) = turn.find(line.trim()).or_else(|| talk.meant(&turn, &answer)) {
            talk.make(&turn, chosen, None)?;
            return talk.go_on();
        }
        match answer.trim_start_matches(':') {
            "quit" | "q" | "exit" => return talk.sum_up().map(|()| None),
            "hint" | "h" => talk.hint(&turn)?,
            "help" | "?" => talk.help()?,
            "undo" | "u" if talk.sitting.undo() => {
                talk.say(format!("Undone: back to turn {}.", talk.sitting.played.len() + 1))?;
                return talk.go_on();
            }
            "undo" | "u" => talk.say("There is no move of yours to undo.")?,
            _ => talk.say(refusal(&turn, &answer))?,
        }
        Ok(Some(Game { sitting: talk.sitting, turn }))
    }
}

fn name(sitting: &Sitting, player: usize) -> Result<Styled, Fault> {
    Ok(sitting.board()?.player_name(player, &sitting.setup.rules.player(player)))
}

struct Talk<'a> {
    sitting: Sitting,
    to: &'a mut dyn Frontend,
}

impl Talk<'_> {
    fn go_on(mut self) -> Result<Option<Game>, Stop> {
        while let Some(turn) = self.sitting.next_turn()? {
            if self.sitting.asks(&turn) {
                let picked =
                    turn.picked.iter().map(|outcome| format!("Chance picks {outcome}.").into());
                self.show(
                    &[vec![Styled::default()], picked.collect(), turn.board.lines()?, menu(&turn)?]
                        .concat(),
                )?;
                return Ok(Some(Game { sitting: self.sitting, turn }));
            }
            let (chosen, comparison) = self.sitting.choose(&turn)?;
            self.make(&turn, chosen, comparison.as_ref())?;
        }
        self.sum_up().map(|()| None)
    }

    fn has_human(&self) -> bool {
        self.sitting.setup.seats.contains(&Seat::Human)
    }

    /// Beside JSON, there is text only if a person plays.
    fn show(&mut self, lines: &[Styled]) -> Result<(), Stop> {
        guard::poll_now()?;
        if self.to.is_json() && !self.has_human() { Ok(()) } else { self.to.print(lines) }
    }

    fn say(&mut self, sentence: impl Into<Styled>) -> Result<(), Stop> {
        self.show(&self.to.page(None).wrap(sentence))
    }

    fn record(&mut self, fields: Fields) -> Result<(), Stop> {
        if self.to.is_json() { self.to.object(fields) } else { Ok(()) }
    }

    fn name(&self, player: usize) -> Styled {
        name(&self.sitting, player).unwrap_or_default()
    }

    fn greet(&mut self) -> Result<(), Stop> {
        let Setup { rules, seats, depth, time, seed, rivals, .. } = &self.sitting.setup;
        let who = |(seat, words): (Seat, &str)| {
            let mut names = seats.iter().positions(|taken| *taken == seat).map(|at| self.name(at));
            let (last, others) = (names.next_back()?, Styled::join(names, ", "));
            let and = if others.width() > 0 { " and " } else { "" };
            Some(styled![" ", words, " ", others, and, last, "."])
        };
        let kinds = [
            (Seat::Human, "You play"),
            (Seat::Ai, "The engine plays"),
            (Seat::Mcts, "Monte Carlo search plays"),
            (Seat::Random, "A random mover plays"),
        ];
        let (who, compares) =
            (kinds.into_iter().filter_map(who).collect::<Styled>(), !rivals.is_empty());
        self.say(styled![
            paint(Role::Strong, rules.name),
            match time.filter(|_| !rules.engine.is_for_players()) {
                Some(time) => format!(", seed {seed}, up to {} s a move.", time.as_secs_f64()),
                None => format!(", seed {seed}, depth {depth}."),
            },
            who
        ])?;
        if self.has_human() {
            self.help()?;
        }
        if compares { self.say(compare::LEGEND) } else { Ok(()) }
    }

    fn help(&mut self) -> Result<(), Stop> {
        self.say(format!("{} You can also type {COMMANDS}.", self.sitting.setup.rules.about))
    }

    fn make(
        &mut self,
        turn: &Decision,
        chosen: &Move,
        comparison: Option<&Comparison>,
    ) -> Result<(), Stop> {
        self.show(&[styled![format!("{:>3}. ", turn.number), turn.told(chosen)]])?;
        self.show(&comparison.map(compare::turn).unwrap_or_default())?;
        let mut fields =
            comparison.map_or(vec![("type", "move".into())], |all| all.fields(&unlocated));
        fields.extend([
            ("turn", turn.number.into()),
            ("player", self.sitting.setup.rules.player(turn.mover).into()),
            ("roll", turn.roll.into()),
            ("label", chosen.label.as_str().into()),
        ]);
        self.sitting.make(turn, chosen, comparison);
        self.record(fields)
    }

    /// The move that a person means: by its label, or as the board or a hint names it.
    fn meant<'t>(&self, turn: &'t Decision, answer: &str) -> Option<&'t Move> {
        let initial = self.sitting.setup.rules.player(turn.mover)[..1].to_lowercase();
        let initial = if turn.board.position.is_some() { initial.as_str() } else { "" };
        let is_named = |legal: &&Move| turn.board.move_name(&legal.label).to_lowercase() == answer;
        match (answer, turn.moves.as_slice()) {
            ("", [only]) => Some(only),
            ("y", _) if let Some(chosen) = turn.find("yard") => Some(chosen),
            _ => (turn.find(answer.trim_start_matches(initial)))
                .or_else(|| turn.moves.iter().find(is_named)),
        }
    }

    fn hint(&mut self, turn: &Decision) -> Result<(), Stop> {
        let report = turn.search(self.sitting.setup.rules.engine, self.sitting.setup.depth)?;
        let name = turn.board.move_name(&turn.chosen_in(&report)?.label);
        let is_proven = report.deepening.as_ref().is_some_and(|deepening| deepening.is_proven);
        let outlook = match &report.value {
            Worth::Score(score) if is_proven && turn.board.position.is_none() => {
                format!(" With best play, it is worth {} to MAX.", words::number(score)).into()
            }
            Worth::Score(score) if is_proven => match score.cmp(&Num::ZERO) {
                Ordering::Equal => " With best play, it is a draw.".into(),
                sign => styled![" With best play, ", self.name(sign.is_lt().into()), " wins."],
            },
            _ => Styled::default(),
        };
        self.say(styled!["Hint: ", paint(Role::Strong, name), ".", outlook])
    }

    fn sum_up(&mut self) -> Result<(), Stop> {
        let board = self.sitting.board()?;
        let (outcome, winner) = (board.outcome()?, board.winner()?);
        let is_over = outcome.is_some();
        if is_over {
            let mut last = board.lines()?;
            // The verdict takes the place of a built-in board's last line, which tells who has won.
            last.truncate(last.len() - usize::from(board.position.is_some()));
            self.show(&[vec![Styled::default()], last].concat())?;
        }
        let verdict = match winner {
            Some(winner) => styled![self.name(winner), " ", paint(Role::Strong, "wins")],
            None if is_over => styled!["It is a ", paint(Role::Strong, "draw")],
            None => "The game is left unfinished".into(),
        };
        let score = outcome.filter(|_| board.position.is_none());
        let score =
            score.map_or(String::new(), |worth| format!(" The score is {}.", words::worth(&worth)));
        let turns = self.sitting.played.len();
        self.say(styled![verdict, " after ", counted(turns as u64, "turn", "turns"), ".", score])?;
        let Setup { rules, seed, rivals, .. } = self.sitting.setup;
        let mut fields = vec![
            ("type", "game".into()),
            ("game", rules.name.into()),
            ("seed", seed.into()),
            ("turns", turns.into()),
            ("finished", is_over.into()),
            ("winner", winner.map(|winner| rules.player(winner)).into()),
        ];
        if !rivals.is_empty() {
            let costs =
                self.sitting.played.iter().map(|played| played.costs.as_slice()).collect_vec();
            let totals = compare::Totals::new(rivals, &costs);
            self.show(&totals.lines())?;
            fields.push(("totals", totals.datum()));
        }
        self.record(fields)
    }
}

/// The legal moves, as a person is offered them.
fn menu(turn: &Decision) -> Result<Lines, Fault> {
    let line = |legal: &Move| {
        let what = match turn.is_numbered {
            true => Styled::join(legal.after.lines()?, " / ").clipped(100),
            false => legal.told(&turn.board),
        };
        Ok(styled![paint(Role::Strong, format!("{:>6}", legal.label)), "  ", what])
    };
    if turn.is_numbered || matches!(turn.board.position, Some(Position::Ludo(_))) {
        return turn.moves.iter().take(OFFERED).map(line).collect();
    }
    Ok(vec![styled!["Moves: ", paint(Role::Strong, labels(turn).join(" "))]])
}

/// The labels of the moves, with numbers in their order.
fn labels(turn: &Decision) -> impl Iterator<Item = String> {
    let labels = turn.moves.iter().take(OFFERED).map(|legal| words::label(&legal.label));
    labels.sorted_by_key(|label| label.parse::<u64>().unwrap_or(u64::MAX))
}

fn refusal(turn: &Decision, answer: &str) -> String {
    let labels = labels(turn).join(", ");
    match answer {
        "" => format!("Type {labels}, {COMMANDS}."),
        _ => format!("`{}` is not a legal move. Type {labels}, {COMMANDS}.", words::label(answer)),
    }
}
