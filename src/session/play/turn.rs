//! One turn of a game: who moves, which moves are legal, and what a search makes of them.

use super::board::GameBoard;
use super::chance::{self, AfterChance};
use super::rules::LegalMove;
use super::setup::GameSetup;
use crate::base::{Fault, guard};
use crate::render::style::{Styled, styled};
use crate::report::{self, Algorithm, Budget, Options, Report, Sampling, Survey};
use crate::search::Side;
use crate::search::random::{draw, pick};
use crate::tree::reshape::all;
use crate::tree::{Open, Turn};
use itertools::Itertools;
use std::time::Duration;

/// A player's turn, after chance has made its moves.
pub struct GameTurn {
    /// Counted from 1.
    pub number: usize,
    /// The roll of the die, in Ludo.
    pub roll: Option<u32>,
    /// The outcomes that chance has picked since the last turn, in any other game.
    pub picked: Vec<String>,
    pub board: GameBoard,
    /// The player to move, counted from 0.
    pub mover: usize,
    mover_name: Styled,
    /// The distinct moves, in the order of the tree. There is at least one.
    pub moves: Vec<LegalMove>,
    /// Whether the moves go by their numbers, because no labels tell them apart.
    pub is_numbered: bool,
    /// The seed for choices among the moves. It follows from the game's seed and `number` alone.
    seed: u64,
    time: Option<Duration>,
}

impl GameTurn {
    /// The turn at `board`, after so many `turns`. It is `None` once the game is over.
    pub(super) fn new(
        board: GameBoard,
        setup: &GameSetup,
        turns: usize,
    ) -> Result<Option<GameTurn>, Fault> {
        let AfterChance { board, roll, picked } = chance::resolve(board, setup.seed, turns as u64)?;
        let (mover, children) = match board.tree.open()? {
            Open::Inner(Turn::Side(side), children) => (usize::from(side == Side::Min), children),
            Open::Inner(Turn::Player(player), children) => (player, children),
            _ => return Ok(None),
        };
        let children: Vec<GameBoard> =
            all(children)?.into_iter().map(GameBoard::new).try_collect()?;
        let labels = usable_labels(&board, &children);
        let is_numbered = labels.is_none();
        let labels =
            labels.unwrap_or_else(|| (1..=children.len()).map(|n| n.to_string()).collect());
        let distinct = (labels.into_iter().zip(children).enumerate())
            .map(|(index, (label, after))| LegalMove { label, index, after })
            .unique_by(|legal| legal.label.clone())
            .collect();
        Ok(Some(GameTurn {
            number: turns + 1,
            roll,
            picked,
            mover,
            mover_name: board.player_name(mover, &setup.rules.player(mover)),
            board,
            moves: distinct,
            is_numbered,
            seed: draw(!setup.seed, turns as u64),
            time: setup.time,
        }))
    }

    /// The turn in a sentence, such as `Red rolls 6 and brings a token out.`
    pub fn describe(&self, chosen: &LegalMove) -> Styled {
        let mut sentence = styled![self.mover_name.clone(), " "];
        if let Some(roll) = self.roll {
            sentence = sentence.then(format!("rolls {roll} and "));
        }
        if !self.picked.is_empty() {
            sentence = sentence.then(format!("gets {} and ", self.picked.join(", ")));
        }
        styled![sentence, chosen.describe(&self.board), "."]
    }

    pub fn is_pass(&self) -> bool {
        self.moves.len() == 1 && self.moves[0].label == "pass"
    }

    pub fn find(&self, label: &str) -> Option<&LegalMove> {
        self.moves.iter().find(|legal| legal.label == label)
    }

    pub fn random_move(&self) -> &LegalMove {
        &self.moves[pick(self.seed, self.moves.len())]
    }

    /// The move that the search of `report` has chosen.
    pub fn chosen_in(&self, report: &Report) -> Result<&LegalMove, Fault> {
        self.chosen_by(&report.name, report.choice(), report.label.as_deref())
    }

    /// The move at `index` among the children. If that child repeats an earlier move, it is not
    /// listed, and its `label` finds the one that is.
    fn chosen_by(
        &self,
        search: &str,
        index: Option<usize>,
        label: Option<&str>,
    ) -> Result<&LegalMove, Fault> {
        let listed = self.moves.iter().find(|legal| Some(legal.index) == index);
        let chosen = listed.or_else(|| self.find(label?));
        chosen.ok_or_else(|| Fault::new(format!("{search} found no move")))
    }

    /// The move of Monte Carlo search, and what it has found.
    pub fn sample(&self, playouts: u64) -> Result<(&LegalMove, Survey), Fault> {
        let sampling = Sampling {
            playouts: Some(playouts),
            time: self.time,
            seed: self.seed,
            ..Sampling::default()
        };
        let survey = sampling.run(&self.board.tree)?;
        check_interrupt()?;
        Ok((self.chosen_by("mcts", survey.choice, survey.label())?, survey))
    }

    pub fn search(&self, algorithm: Algorithm, depth: u32) -> Result<Report, Fault> {
        let options = Options {
            depth: Some(depth),
            seed: Some(self.seed),
            time: self.time,
            ..Options::default()
        };
        let budget = Budget { recorded: 0, ..Budget::default() };
        let report = report::run(&self.board.tree, algorithm, &options, budget)?;
        check_interrupt()?;
        Ok(report)
    }
}

/// The labels of the `children` of `board`, if all have one and a person could choose by them.
fn usable_labels(board: &GameBoard, children: &[GameBoard]) -> Option<Vec<String>> {
    let labels = children.iter().map(|child| Some(child.tree.tag().label?.to_string()));
    let labels: Vec<String> = labels.collect::<Option<_>>()?;
    // In a built-in game, equal labels are the same move: tokens of Ludo that stand together.
    (board.position.is_some() || labels.iter().all_unique()).then_some(labels)
}

/// A search may answer Ctrl-C with its best move so far, but Ctrl-C must end a game.
fn check_interrupt() -> Result<(), Fault> {
    if guard::finish() { Err(guard::interrupted()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::super::rules::{GameRules, LUDO, TIC_TAC_TOE};
    use super::*;
    use crate::base::Span;
    use crate::games::Ludo;
    use crate::tree::Position;

    fn turn_at(board: GameBoard, rules: &'static GameRules, seed: u64) -> Option<GameTurn> {
        GameTurn::new(board, &GameSetup::new(rules, Vec::new(), 9, seed), 0).unwrap()
    }

    fn board(position: Position) -> GameBoard {
        GameBoard::new(position.tree(Span::NOWHERE)).unwrap()
    }

    #[test]
    fn a_stack_has_one_move_and_captures_are_told() {
        let game = Ludo::new([[46, 12, 12], [2, 2, -1], [-1, -1, -1]], 0, Some(6)).unwrap();
        let turn = turn_at(board(Position::Ludo(game)), &LUDO, 0).unwrap();
        assert_eq!(
            turn.moves.iter().map(|legal| legal.describe(&turn.board)).join("; "),
            "moves 46 into the goal; moves 12 to 18, capturing Green's 2 tokens at 2"
        );
    }

    /// The games that the player `engine` loses from here on, against every line of play.
    fn losses(board: &GameBoard, engine: usize, seed: u64) -> usize {
        let Some(turn) = turn_at(board.clone(), &TIC_TAC_TOE, seed) else {
            return usize::from(board.winner().unwrap() == Some(1 - engine));
        };
        if turn.mover == engine {
            let report = turn.search(TIC_TAC_TOE.engine, 9).unwrap();
            return losses(&turn.chosen_in(&report).unwrap().after, engine, seed + 1);
        }
        turn.moves.iter().map(|legal| losses(&legal.after, engine, seed + 1)).sum()
    }

    #[test]
    fn the_engine_never_loses_at_tic_tac_toe() {
        for (engine, seed) in [(0, 1), (0, 20), (1, 1), (1, 20)] {
            assert_eq!(losses(&board(TIC_TAC_TOE.start.unwrap()()), engine, seed), 0);
        }
    }
}
