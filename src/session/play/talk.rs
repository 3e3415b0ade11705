//! What is said at the board, and what a person answers.

use super::compare;
use super::rules::Move;
use super::sitting::{Decision, Seat, Setup, Sitting};
use crate::render::board::{board, move_name, player_name};
use crate::render::page::Lines;
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::unlocated;
use crate::render::words::{self, counted};
use crate::report::Comparison;
use crate::session::frontend::{Frontend, Stop};
use crate::tree::{Fields, Num, Position, Worth, guard};
use itertools::Itertools;
use std::cmp::Ordering;

const COMMANDS: &str = "hint, undo or quit";

/// Plays one game to its end, or until a person leaves it.
pub fn play(setup: Setup, to: &mut dyn Frontend) -> Result<(), Stop> {
    let mut talk = Talk { sitting: Sitting { setup, played: Vec::new() }, to };
    talk.greet()?;
    while let Some(turn) = talk.sitting.next_turn() {
        if !talk.sitting.asks(&turn) {
            let (chosen, comparison) = talk.sitting.choose(&turn)?;
            talk.make(&turn, chosen, comparison.as_ref())?;
        } else if !talk.ask(&turn)? {
            break;
        }
    }
    talk.sum_up()
}

struct Talk<'a> {
    sitting: Sitting,
    to: &'a mut dyn Frontend,
}

impl Talk<'_> {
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
        player_name(&self.sitting.position(), player)
    }

    fn greet(&mut self) -> Result<(), Stop> {
        let Setup { rules, seats, depth, seed, rivals } = &self.sitting.setup;
        let who = |(seat, words): (Seat, &str)| {
            let mut names = seats.iter().positions(|taken| *taken == seat).map(|at| self.name(at));
            let (last, others) = (names.next_back()?, Styled::join(names, ", "));
            let and = if others.width() > 0 { " and " } else { "" };
            Some(styled![" ", words, " ", others, and, last, "."])
        };
        let kinds = [
            (Seat::Human, "You play"),
            (Seat::Ai, "The engine plays"),
            (Seat::Random, "A random mover plays"),
        ];
        let (who, compares) =
            (kinds.into_iter().filter_map(who).collect::<Styled>(), !rivals.is_empty());
        self.say(styled![
            paint(Role::Strong, rules.name),
            format!(", seed {seed}, depth {depth}."),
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
        let rolled = turn.roll.map(|roll| format!("rolls {roll} and ")).unwrap_or_default();
        let (number, told) = (format!("{:>3}. ", turn.number), chosen.told(&turn.position));
        self.show(&[styled![number, self.name(turn.mover), " ", rolled, told, "."]])?;
        self.show(&comparison.map(compare::turn).unwrap_or_default())?;
        let mut fields =
            comparison.map_or(vec![("type", "move".into())], |all| all.fields(&unlocated));
        fields.extend([
            ("turn", turn.number.into()),
            ("player", self.sitting.setup.rules.players[turn.mover].into()),
            ("roll", turn.roll.into()),
            ("label", chosen.label.as_str().into()),
        ]);
        self.sitting.make(turn, chosen, comparison);
        self.record(fields)
    }

    /// Has a person move or undo, and says whether they stay. Even a forced move waits for Enter, so
    /// that the board never runs away from its player.
    fn ask(&mut self, turn: &Decision) -> Result<bool, Stop> {
        self.show(&[vec![Styled::default()], board(&turn.position), menu(turn)].concat())?;
        let prompt = self.name(turn.mover).then(match turn.moves.as_slice() {
            [only] => format!(" (Enter plays {})> ", only.label),
            _ => "> ".to_owned(),
        });
        while let Some(answer) = self.to.ask(&prompt)? {
            let answer = answer.trim().to_lowercase();
            if let Some(chosen) = self.meant(turn, &answer) {
                return self.make(turn, chosen, None).map(|()| true);
            }
            match answer.trim_start_matches(':') {
                "quit" | "q" | "exit" => break,
                "hint" | "h" => self.hint(turn)?,
                "help" | "?" => self.help()?,
                "undo" | "u" if self.sitting.undo() => {
                    let number = self.sitting.played.len() + 1;
                    return self.say(format!("Undone: back to turn {number}.")).map(|()| true);
                }
                "undo" | "u" => self.say("There is no move of yours to undo.")?,
                _ => self.say(refusal(turn, &answer))?,
            }
        }
        Ok(false)
    }

    /// The move that a person means: by its label, or as the board or a hint names it.
    fn meant<'t>(&self, turn: &'t Decision, answer: &str) -> Option<&'t Move> {
        let initial = self.sitting.setup.rules.players[turn.mover][..1].to_lowercase();
        let is_named = |legal: &&Move| move_name(&turn.position, &legal.label) == answer;
        match (answer, turn.moves.as_slice()) {
            ("", [only]) => Some(only),
            ("y", _) => turn.find("yard"),
            _ => (turn.find(answer.trim_start_matches(&initial)))
                .or_else(|| turn.moves.iter().find(is_named)),
        }
    }

    fn hint(&mut self, turn: &Decision) -> Result<(), Stop> {
        let report = turn.search(self.sitting.setup.rules.engine, self.sitting.setup.depth)?;
        let name = move_name(&turn.position, &turn.chosen_in(&report)?.label);
        let is_proven = report.deepening.as_ref().is_some_and(|deepening| deepening.is_proven);
        let outlook = match &report.value {
            Worth::Score(score) if is_proven => match score.cmp(&Num::ZERO) {
                Ordering::Equal => " With best play, it is a draw.".into(),
                sign => styled![" With best play, ", self.name(sign.is_lt().into()), " wins."],
            },
            _ => Styled::default(),
        };
        self.say(styled!["Hint: ", paint(Role::Strong, name), ".", outlook])
    }

    fn sum_up(&mut self) -> Result<(), Stop> {
        let (position, is_over) = (self.sitting.position(), self.sitting.next_turn().is_none());
        if is_over {
            let mut last = board(&position);
            // The verdict takes the place of the board's last line, which tells who has won.
            last.pop();
            self.show(&[vec![Styled::default()], last].concat())?;
        }
        let verdict = match position.winner() {
            Some(winner) => styled![self.name(winner), " ", paint(Role::Strong, "wins")],
            None if is_over => styled!["It is a ", paint(Role::Strong, "draw")],
            None => "The game is left unfinished".into(),
        };
        let turns = self.sitting.played.len();
        self.say(styled![verdict, " after ", counted(turns as u64, "turn", "turns"), "."])?;
        let Setup { rules, seed, rivals, .. } = self.sitting.setup;
        let mut fields = vec![
            ("type", "game".into()),
            ("game", rules.name.into()),
            ("seed", seed.into()),
            ("turns", turns.into()),
            ("finished", is_over.into()),
            ("winner", position.winner().map(|winner| rules.players[winner]).into()),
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
fn menu(turn: &Decision) -> Lines {
    let line = |legal: &Move| {
        styled![
            paint(Role::Strong, format!("{:>6}", legal.label)),
            "  ",
            legal.told(&turn.position)
        ]
    };
    if let Position::Ludo(_) = turn.position {
        return turn.moves.iter().map(line).collect();
    }
    let labels = turn.moves.iter().map(|legal| &legal.label).sorted().join(" ");
    vec![styled!["Moves: ", paint(Role::Strong, labels)]]
}

fn refusal(turn: &Decision, answer: &str) -> String {
    let labels = turn.moves.iter().map(|legal| &legal.label);
    let labels = labels.sorted_by_key(|label| (label.len(), *label)).join(", ");
    match answer {
        "" => format!("Type {labels}, {COMMANDS}."),
        _ => format!("`{}` is not a legal move. Type {labels}, {COMMANDS}.", words::label(answer)),
    }
}
