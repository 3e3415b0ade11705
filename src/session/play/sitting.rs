//! One game from its first turn to its last, whichever game it is. It waits for nobody.

use super::compare::{self, Cost};
use super::rules::{Move, Rules};
use crate::games::Ludo;
use crate::report::{self, Algorithm, Budget, Comparison, Options, Report};
use crate::search::Side;
use crate::search::random::{draw, pick};
use crate::tree::{Fault, GameTree, Open, Position, Span, Turn, guard};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Human,
    Ai,
    Random,
}

pub struct Setup {
    pub rules: &'static Rules,
    pub seats: Vec<Seat>,
    pub depth: u32,
    pub seed: u64,
    /// The searches that are set side by side at each turn of an engine: plain max-n, the engine's
    /// own, and any others.
    pub rivals: &'static [Algorithm],
}

/// A turn once its die is cast. Its roll and its luck follow from the seed and its number alone.
pub struct Decision {
    /// Counted from 1.
    pub number: usize,
    pub roll: Option<u32>,
    /// Random bits for a choice among moves.
    luck: u64,
    pub position: Position,
    /// Counted from 0.
    pub mover: usize,
    /// Those that differ, in the order of the tree. There is one at least.
    pub moves: Vec<Move>,
}

impl Decision {
    /// `None` once the game is over.
    fn new(position: Position, seed: u64, turns: usize) -> Option<Decision> {
        let tree = position.tree(Span::NOWHERE);
        let roll = (tree.turn().ok()? == Some(Turn::Chance)).then(|| Ludo::die(seed, turns as u64));
        let tree = roll.map_or(Ok(tree.clone()), |roll| tree.child(roll as usize - 1)).ok()?;
        let (mover, children) = match tree.open().ok()? {
            Open::Inner(Turn::Side(side), moves) => (usize::from(side == Side::Min), moves),
            Open::Inner(Turn::Player(player), moves) => (player, moves),
            _ => return None,
        };
        let named = |child: GameTree| {
            Some(Move { label: child.tag().label?.to_string(), after: Position::of(&child)? })
        };
        let legal = children.flatten().filter_map(named).unique_by(|legal| legal.label.clone());
        let (position, luck) = (Position::of(&tree)?, draw(!seed, turns as u64));
        Some(Decision { number: turns + 1, roll, luck, position, mover, moves: legal.collect() })
    }

    pub fn is_pass(&self) -> bool {
        self.moves[0].label == "pass"
    }

    pub fn find(&self, label: &str) -> Option<&Move> {
        self.moves.iter().find(|legal| legal.label == label)
    }

    pub fn chosen_in(&self, report: &Report) -> Result<&Move, Fault> {
        let chosen = report.label.as_deref().and_then(|label| self.find(label));
        chosen.ok_or_else(|| Fault::new(format!("{} found no move", report.name)))
    }

    pub fn search(&self, algorithm: Algorithm, depth: u32) -> Result<Report, Fault> {
        let options = Options { depth: Some(depth), seed: Some(self.luck), ..Options::default() };
        let budget = Budget { recorded: 0, ..Budget::default() };
        let report = report::run(&self.position.tree(Span::NOWHERE), algorithm, &options, budget)?;
        // Deepening answers Ctrl-C with its best move so far, but a game ends on it.
        if guard::finish() { Err(guard::interrupted()) } else { Ok(report) }
    }
}

pub struct Played {
    after: Position,
    /// Whether a person was asked for the move.
    was_asked: bool,
    /// What each of the compared searches took, if there were any.
    pub costs: Vec<Cost>,
}

pub struct Sitting {
    pub setup: Setup,
    pub played: Vec<Played>,
}

impl Sitting {
    pub fn position(&self) -> Position {
        self.played.last().map_or_else(self.setup.rules.start, |last| last.after)
    }

    /// `None` once the game is over.
    pub fn next_turn(&self) -> Option<Decision> {
        Decision::new(self.position(), self.setup.seed, self.played.len())
    }

    /// Whether a person has to choose.
    pub fn asks(&self, turn: &Decision) -> bool {
        self.setup.seats[turn.mover] == Seat::Human && !turn.is_pass()
    }

    /// The move of a turn that asks nobody, and the searches that were compared for it.
    pub fn choose<'t>(&self, turn: &'t Decision) -> Result<(&'t Move, Option<Comparison>), Fault> {
        let Setup { rules, seats, depth, rivals, .. } = &self.setup;
        if seats[turn.mover] != Seat::Ai || (rivals.is_empty() && turn.moves.len() == 1) {
            return Ok((&turn.moves[pick(turn.luck, turn.moves.len())], None));
        }
        if rivals.is_empty() {
            return Ok((turn.chosen_in(&turn.search(rules.engine, *depth)?)?, None));
        }
        let reports: Vec<Report> =
            rivals.iter().map(|&rival| turn.search(rival, *depth)).try_collect()?;
        Ok((turn.chosen_in(&reports[1])?, Some(compare::comparison(reports))))
    }

    pub fn make(&mut self, turn: &Decision, chosen: &Move, comparison: Option<&Comparison>) {
        let costs = comparison.map(compare::costs).unwrap_or_default();
        self.played.push(Played { after: chosen.after, was_asked: self.asks(turn), costs });
    }

    /// Goes back to the last turn that asked a person, if there is one.
    pub fn undo(&mut self) -> bool {
        let last = self.played.iter().rposition(|played| played.was_asked);
        last.map(|turns| self.played.truncate(turns)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::super::GAMES;
    use super::*;

    #[test]
    fn a_stack_has_one_move_and_captures_are_told() {
        let game = Ludo::new([[46, 12, 12], [2, 2, -1], [-1, -1, -1]], 0, Some(6)).unwrap();
        let turn = Decision::new(Position::Ludo(game), 0, 0).unwrap();
        assert_eq!(
            turn.moves.iter().map(|legal| legal.told(&turn.position)).join("; "),
            "moves 46 into the goal; moves 12 to 18, capturing Green's 2 tokens at 2"
        );
    }

    /// The games that `engine` loses from here on, against every line of play.
    fn losses(position: Position, engine: usize, seed: u64) -> usize {
        let Some(turn) = Decision::new(position, seed, 0) else {
            return usize::from(position.winner() == Some(1 - engine));
        };
        let best = || turn.chosen_in(&turn.search(GAMES[1].engine, 9).unwrap()).unwrap().clone();
        let moves = if turn.mover == engine { vec![best()] } else { turn.moves.clone() };
        moves.iter().map(|legal| losses(legal.after, engine, seed + 1)).sum()
    }

    #[test]
    fn the_engine_never_loses_at_tic_tac_toe() {
        for (engine, seed) in [(0, 1), (0, 20), (1, 1), (1, 20)] {
            assert_eq!(losses((GAMES[1].start)(), engine, seed), 0);
        }
    }
}
