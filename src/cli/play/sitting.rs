//! One game from its first turn to its last, whichever game it is.

use super::Seat;
use super::compare::{self, Cost, Rivals};
use super::rules::{Move, Playable};
use super::talk::Talk;
use crate::cli::console::{Console, Stop};
use crate::cli::progress::Progress;
use crate::render::board::{board, move_name, player_name};
use crate::render::style::{BOLD, paint};
use crate::render::words::{self, counted, listed};
use crate::report::{Algorithm, Comparison, Fields, Report};
use crate::search::random::{draw, pick};
use crate::tree::{Fault, Num, Worth};
use itertools::Itertools;
use std::cmp::Ordering;

const COMMANDS: &str = "hint, undo or quit";

pub struct Setup {
    pub seats: Vec<Seat>,
    pub depth: u32,
    pub seed: u64,
    pub rivals: Option<Rivals>,
}

pub fn play<G: Playable>(start: G, setup: &Setup, console: &Console) -> Result<(), Stop> {
    let talk = Talk::new(console, setup.seats.contains(&Seat::Human));
    let mut sitting = Sitting { setup, talk, progress: Progress::new(), start, played: Vec::new() };
    sitting.greet()?;
    while let Some(turn) = sitting.next_turn() {
        let seat = setup.seats[turn.game.to_move()];
        match seat {
            Seat::Ai => sitting.engine_moves(&turn)?,
            Seat::Human if !turn.is_pass() => match sitting.ask(&turn)? {
                Wish::Move(chosen) => sitting.make(&turn, chosen, None)?,
                Wish::UndoTo(number) => sitting.undo_to(number)?,
                Wish::Quit => break,
            },
            Seat::Human | Seat::Random => {
                sitting.make(&turn, &turn.moves[pick(turn.luck, turn.moves.len())], None)?;
            }
        }
    }
    sitting.sum_up()
}

/// A turn once its die is cast. Its roll and its luck follow from the seed and its number alone.
struct Turn<G> {
    /// Counted from 1.
    number: usize,
    roll: Option<u32>,
    /// Random bits for a choice among moves.
    luck: u64,
    game: G,
    /// At least one.
    moves: Vec<Move<G>>,
}

impl<G: Playable> Turn<G> {
    fn is_pass(&self) -> bool {
        self.moves[0].label == "pass"
    }

    fn mover(&self) -> String {
        player_name(&self.game.position(), self.game.to_move())
    }

    fn find(&self, label: &str) -> Option<&Move<G>> {
        self.moves.iter().find(|legal| legal.label == label)
    }

    fn chosen_in(&self, report: &Report) -> Result<&Move<G>, Fault> {
        let chosen = report.label.as_deref().and_then(|label| self.find(label));
        chosen.ok_or_else(|| Fault::new(format!("{} found no move", report.name)))
    }

    /// The move that a person means: by its label, or as the board or a hint names it.
    fn meant(&self, answer: &str) -> Option<&Move<G>> {
        let initial = G::PLAYERS[self.game.to_move()][..1].to_lowercase();
        let is_named = |legal: &&Move<G>| move_name(&self.game.position(), &legal.label) == answer;
        match (answer, self.moves.as_slice()) {
            ("", [only]) => Some(only),
            ("y", _) => self.find("yard"),
            _ => (self.find(answer.trim_start_matches(&initial)))
                .or_else(|| self.moves.iter().find(is_named)),
        }
    }

    fn fields(&self, chosen: &Move<G>) -> Fields {
        vec![
            ("turn", self.number.into()),
            ("player", G::PLAYERS[self.game.to_move()].into()),
            ("roll", self.roll.into()),
            ("label", chosen.label.as_str().into()),
        ]
    }
}

struct Played<G> {
    after: G,
    /// Whether a person was asked for the move.
    was_asked: bool,
    /// What each of the compared searches took, if there were any.
    costs: Vec<Cost>,
}

enum Wish<'a, G> {
    Move(&'a Move<G>),
    /// Back to the position after so many turns.
    UndoTo(usize),
    Quit,
}

struct Sitting<'a, G> {
    setup: &'a Setup,
    talk: Talk<'a>,
    progress: Progress,
    start: G,
    played: Vec<Played<G>>,
}

impl<G: Playable> Sitting<'_, G> {
    fn game(&self) -> G {
        self.played.last().map_or(self.start, |last| last.after)
    }

    fn name(&self, player: usize) -> String {
        player_name(&self.start.position(), player)
    }

    /// `None` once the game is over.
    fn next_turn(&self) -> Option<Turn<G>> {
        let (seed, before) = (self.setup.seed, self.played.len());
        let (roll, luck) = (G::throw(seed, before as u64), draw(!seed, before as u64));
        let game = self.game().rolled(roll);
        let moves = game.legal_moves();
        (!moves.is_empty()).then_some(Turn { number: before + 1, roll, luck, game, moves })
    }

    fn greet(&self) -> Result<(), Stop> {
        let Setup { seats, depth, seed, rivals } = self.setup;
        let who = |(seat, words): (Seat, &str)| {
            let players = seats.iter().positions(|taken| *taken == seat);
            let names = players.map(|player| self.name(player)).collect_vec();
            (!names.is_empty()).then(|| format!("{words} {}.", listed(&names)))
        };
        let kinds = [
            (Seat::Human, "You play"),
            (Seat::Ai, "The engine plays"),
            (Seat::Random, "A random mover plays"),
        ];
        let (title, who) = (paint(BOLD, G::NAME), kinds.into_iter().filter_map(who).join(" "));
        self.talk.say(&format!("{title}, seed {seed}, depth {depth}. {who}"))?;
        if seats.contains(&Seat::Human) {
            self.help()?;
        }
        rivals.map_or(Ok(()), |_| self.talk.say(compare::LEGEND))
    }

    fn help(&self) -> Result<(), Stop> {
        self.talk.say(&format!("{} You can also type {COMMANDS}.", G::RULES))
    }

    fn search(&self, turn: &Turn<G>, algorithm: Algorithm) -> Result<Report, Fault> {
        self.progress.during(|| turn.game.search(algorithm, self.setup.depth, turn.luck))
    }

    fn engine_moves(&mut self, turn: &Turn<G>) -> Result<(), Stop> {
        match (self.setup.rivals, turn.moves.as_slice()) {
            (None, [only]) => self.make(turn, only, None),
            (None, _) => self.make(turn, turn.chosen_in(&self.search(turn, G::ENGINE)?)?, None),
            (Some(rivals), _) => {
                let reports = rivals.algorithms().iter().map(|&rival| self.search(turn, rival));
                let reports: Vec<Report> = reports.try_collect()?;
                let chosen = turn.chosen_in(&reports[compare::PRUNED])?;
                self.make(turn, chosen, Some(&compare::comparison(reports)))
            }
        }
    }

    fn make(
        &mut self,
        turn: &Turn<G>,
        chosen: &Move<G>,
        comparison: Option<&Comparison>,
    ) -> Result<(), Stop> {
        let rolled = turn.roll.map(|roll| format!("rolls {roll} and ")).unwrap_or_default();
        let (number, told) = (turn.number, turn.game.told(chosen));
        self.talk.show(&[format!("{number:>3}. {} {rolled}{told}.", turn.mover())])?;
        let fields = match comparison {
            Some(comparison) => {
                self.talk.show(&compare::turn(comparison))?;
                comparison.fields(&crate::answer::unlocated)
            }
            None => vec![("type", "move".into())],
        };
        self.talk.record([fields, turn.fields(chosen)].concat())?;
        self.played.push(Played {
            after: chosen.after,
            was_asked: self.setup.seats[turn.game.to_move()] == Seat::Human && !turn.is_pass(),
            costs: comparison.map(compare::costs).unwrap_or_default(),
        });
        Ok(())
    }

    /// Even a forced move waits for Enter, so that the board never runs away from its player.
    fn ask<'t>(&mut self, turn: &'t Turn<G>) -> Result<Wish<'t, G>, Stop> {
        let menu = turn.game.menu(&turn.moves);
        self.talk.show(&[vec![String::new()], board(&turn.game.position()), menu].concat())?;
        let prompt = match turn.moves.as_slice() {
            [only] => format!("{} (Enter plays {})> ", turn.mover(), only.label),
            _ => format!("{}> ", turn.mover()),
        };
        while let Some(answer) = self.talk.ask(&prompt)? {
            if let Some(chosen) = turn.meant(&answer) {
                return Ok(Wish::Move(chosen));
            }
            match answer.trim_start_matches(':') {
                "quit" | "q" | "exit" => break,
                "hint" | "h" => self.hint(turn)?,
                "help" | "?" => self.help()?,
                "undo" | "u" => match self.played.iter().rposition(|played| played.was_asked) {
                    Some(number) => return Ok(Wish::UndoTo(number)),
                    None => self.talk.say("There is no move of yours to undo.")?,
                },
                _ => self.talk.say(&refusal(turn, &answer))?,
            }
        }
        Ok(Wish::Quit)
    }

    fn hint(&self, turn: &Turn<G>) -> Result<(), Stop> {
        let report = self.search(turn, G::ENGINE)?;
        let name = move_name(&turn.game.position(), &turn.chosen_in(&report)?.label);
        let is_proven = report.deepening.as_ref().is_some_and(|deepening| deepening.is_proven);
        let outlook = match &report.value {
            Worth::Score(score) if is_proven => match score.cmp(&Num::ZERO) {
                Ordering::Greater => format!(" With best play, {} wins.", self.name(0)),
                Ordering::Less => format!(" With best play, {} wins.", self.name(1)),
                Ordering::Equal => " With best play, it is a draw.".to_owned(),
            },
            _ => String::new(),
        };
        self.talk.say(&format!("Hint: {}.{outlook}", paint(BOLD, &name)))
    }

    fn undo_to(&mut self, turns: usize) -> Result<(), Stop> {
        self.played.truncate(turns);
        self.talk.say(&format!("Undone: back to turn {}.", turns + 1))
    }

    fn sum_up(&self) -> Result<(), Stop> {
        let (game, is_over) = (self.game(), self.next_turn().is_none());
        let turns = counted(self.played.len() as u64, "turn", "turns");
        if is_over {
            let mut last = board(&game.position());
            // The verdict takes the place of the board's last line, which tells who has won.
            last.pop();
            self.talk.show(&[vec![String::new()], last].concat())?;
        }
        self.talk.say(&match game.won_by() {
            Some(winner) => format!("{} {} after {turns}.", self.name(winner), paint(BOLD, "wins")),
            None if is_over => format!("It is a {} after {turns}.", paint(BOLD, "draw")),
            None => format!("The game is left unfinished after {turns}."),
        })?;
        let mut fields = vec![
            ("type", "game".into()),
            ("game", G::NAME.into()),
            ("seed", self.setup.seed.into()),
            ("turns", self.played.len().into()),
            ("finished", is_over.into()),
            ("winner", game.won_by().map(|winner| G::PLAYERS[winner]).into()),
        ];
        if let Some(rivals) = self.setup.rivals {
            let costs = self.played.iter().map(|played| played.costs.as_slice()).collect_vec();
            let totals = compare::Totals::new(rivals, &costs);
            self.talk.show(&totals.lines())?;
            fields.push(("totals", totals.datum()));
        }
        self.talk.record(fields)
    }
}

fn refusal<G>(turn: &Turn<G>, answer: &str) -> String {
    let labels = turn.moves.iter().map(|legal| &legal.label);
    let labels = labels.sorted_by_key(|label| (label.len(), *label)).join(", ");
    match answer {
        "" => format!("Type {labels}, {COMMANDS}."),
        _ => format!("`{}` is not a legal move. Type {labels}, {COMMANDS}.", words::label(answer)),
    }
}
