//! One game from its first turn to its last, whichever game it is. It waits for nobody.

use super::Seat;
use super::board::Board;
use super::compare::{self, Cost};
use super::rules::{GAMES, Move, OF_PLAYERS, OF_SIDES, Rules};
use crate::base::{Fault, Num, Span, guard};
use crate::games::Ludo;
use crate::render::style::{Styled, styled};
use crate::render::words;
use crate::report::{self, Algorithm, Budget, Comparison, Options, Report, Sampling, Survey};
use crate::search::Side;
use crate::search::random::{draw, pick};
use crate::tree::reshape::all;
use crate::tree::{GameTree, Open, Position, Turn, probabilities};
use itertools::Itertools;
use std::time::Duration;

/// The engine's time for a move in a game of one's own, where no depth is given.
const THINKING: Duration = Duration::from_secs(1);

pub struct Setup {
    pub rules: &'static Rules,
    pub start: GameTree,
    pub seats: Vec<Seat>,
    pub depth: u32,
    pub time: Option<Duration>,
    pub seed: u64,
    /// The searches that are set side by side at each turn of an engine: plain max-n, the engine's
    /// own, and any others.
    pub rivals: &'static [Algorithm],
}

impl Setup {
    /// A built-in game from its start.
    pub fn new(rules: &'static Rules, seats: Vec<Seat>, depth: u32, seed: u64) -> Setup {
        let start = rules
            .start
            .map_or(GameTree::leaf(Num::ZERO, Span::NOWHERE), |start| start().tree(Span::NOWHERE));
        Setup { rules, start, seats, depth, time: None, seed, rivals: &[] }
    }

    /// Any game from `start`. Without `seats`, a person takes the first and engines the others.
    pub fn of(
        start: &GameTree,
        seats: Option<Vec<Seat>>,
        options: &Options,
    ) -> Result<Setup, Fault> {
        let rules = match Board::new(start.clone())?.position {
            Some(Position::Ludo(_)) => &GAMES[0],
            Some(Position::TicTacToe(_)) => &GAMES[1],
            Some(_) => &GAMES[2],
            None if start.has_players()? => &OF_PLAYERS,
            None => &OF_SIDES,
        };
        let count = match rules.players.len() {
            0 => start.estimate()?.as_ref().unwrap_or(start).worth()?.numbers().len(),
            count => count,
        };
        let usual =
            || (0..count).map(|seat| if seat == 0 { Seat::Human } else { Seat::Ai }).collect();
        let seats = seats.unwrap_or_else(usual);
        if seats.len() != count {
            return Err(Fault::new(format!("this game has {count} players, not {}", seats.len()))
                .hint("give a seat for each, as in :players [:ai :human]"));
        }
        let is_slow = Position::of(start).is_none() && options.depth.is_none();
        let (depth, time) =
            (options.depth.unwrap_or(rules.depth), options.time.or(is_slow.then_some(THINKING)));
        let seed =
            options.seed.unwrap_or_else(|| draw(guard::now().subsec_nanos().into(), 0) % 100_000);
        Ok(Setup {
            start: start.clone(),
            time,
            ..Setup::new(rules, seats, depth.clamp(1, rules.max_depth), seed)
        })
    }
}

/// A turn once its die is cast. Its roll and its luck follow from the seed and its number alone.
pub struct Decision {
    /// Counted from 1.
    pub number: usize,
    pub roll: Option<u32>,
    /// Random bits for a choice among moves.
    luck: u64,
    /// What else chance has picked since the last turn.
    pub picked: Vec<String>,
    pub board: Board,
    /// Counted from 0.
    pub mover: usize,
    name: Styled,
    /// Those that differ, in the order of the tree. There is one at least.
    pub moves: Vec<Move>,
    /// Whether the moves have no labels of their own to tell them apart.
    pub is_numbered: bool,
    time: Option<Duration>,
}

/// `board` once chance has had its say: a roll of Ludo's die, or the outcomes picked in another game.
fn after_chance(
    mut board: Board,
    seed: u64,
    turns: u64,
) -> Result<(Board, Option<u32>, Vec<String>), Fault> {
    let mut picked = Vec::new();
    while let Open::Inner(Turn::Chance, outcomes) = board.tree.open()? {
        if board.position.is_some() {
            let roll = Ludo::die(seed, turns);
            return Ok((Board::new(board.tree.child(roll as usize - 1)?)?, Some(roll), picked));
        }
        if picked.len() == guard::max_depth() {
            return Err(guard::too_deep("chance moves in a row pass", ""));
        }
        let outcomes: Vec<Board> = all(outcomes)?.into_iter().map(Board::new).try_collect()?;
        let odds = probabilities(outcomes.iter().map(|outcome| outcome.tree.tag().weight))?;
        let mut left =
            Num::ratio((draw(draw(seed, turns), picked.len() as u64) >> 32).into(), 1 << 32);
        let index = odds.iter().position(|p| {
            left = left.minus(p);
            left < Num::ZERO
        });
        let index = index.unwrap_or(0);
        board = outcomes[index].clone();
        picked.push(
            board
                .tree
                .tag()
                .label
                .map_or(format!("outcome {}", index + 1), |label| words::label(&label)),
        );
    }
    Ok((board, None, picked))
}

impl Decision {
    /// `None` once the game is over.
    fn new(board: Board, setup: &Setup, turns: usize) -> Result<Option<Decision>, Fault> {
        let (board, roll, picked) = after_chance(board, setup.seed, turns as u64)?;
        let (mover, children) = match board.tree.open()? {
            Open::Inner(Turn::Side(side), moves) => (usize::from(side == Side::Min), moves),
            Open::Inner(Turn::Player(player), moves) => (player, moves),
            _ => return Ok(None),
        };
        let boards: Vec<Board> = all(children)?.into_iter().map(Board::new).try_collect()?;
        let labels: Option<Vec<_>> = boards.iter().map(|after| after.tree.tag().label).collect();
        // Tokens of Ludo that stand together make the same move.
        let labels = labels.filter(|all| board.position.is_some() || all.iter().all_unique());
        let named = |(index, after): (usize, Board)| {
            let label =
                labels.as_ref().map_or((index + 1).to_string(), |all| all[index].to_string());
            Move { label, index, after }
        };
        let distinct = boards
            .into_iter()
            .enumerate()
            .map(named)
            .unique_by(|legal| legal.label.clone())
            .collect();
        let (luck, name) =
            (draw(!setup.seed, turns as u64), board.player_name(mover, &setup.rules.player(mover)));
        let (number, is_numbered, time) = (turns + 1, labels.is_none(), setup.time);
        Ok(Some(Decision {
            number,
            roll,
            luck,
            picked,
            board,
            mover,
            name,
            moves: distinct,
            is_numbered,
            time,
        }))
    }

    /// `Red rolls 6 and brings a token out.`
    pub fn told(&self, chosen: &Move) -> Styled {
        let rolled = self.roll.map(|roll| format!("rolls {roll} and ")).unwrap_or_default();
        let drew = if self.picked.is_empty() {
            String::new()
        } else {
            format!("gets {} and ", self.picked.join(", "))
        };
        styled![self.name.clone(), " ", rolled, drew, chosen.told(&self.board), "."]
    }

    pub fn is_pass(&self) -> bool {
        self.moves.len() == 1 && self.moves[0].label == "pass"
    }

    pub fn find(&self, label: &str) -> Option<&Move> {
        self.moves.iter().find(|legal| legal.label == label)
    }

    pub fn chosen_in(&self, report: &Report) -> Result<&Move, Fault> {
        self.chosen_by(&report.name, report.choice(), report.label.as_deref())
    }

    fn chosen_by(
        &self,
        search: &str,
        index: Option<usize>,
        label: Option<&str>,
    ) -> Result<&Move, Fault> {
        let placed = self.moves.iter().find(|legal| Some(legal.index) == index);
        let chosen = placed.or_else(|| self.find(label?));
        chosen.ok_or_else(|| Fault::new(format!("{search} found no move")))
    }

    /// The move of Monte Carlo search, and what it has found.
    pub fn sample(&self, playouts: u64) -> Result<(&Move, Survey), Fault> {
        let (playouts, time, seed) = (Some(playouts), self.time, self.luck);
        let sampling = Sampling { playouts, time, seed, ..Sampling::default() };
        let survey = unless_interrupted(sampling.run(&self.board.tree)?)?;
        Ok((self.chosen_by("mcts", survey.choice, survey.label())?, survey))
    }

    pub fn search(&self, algorithm: Algorithm, depth: u32) -> Result<Report, Fault> {
        let options = Options {
            depth: Some(depth),
            seed: Some(self.luck),
            time: self.time,
            ..Options::default()
        };
        let budget = Budget { recorded: 0, ..Budget::default() };
        unless_interrupted(report::run(&self.board.tree, algorithm, &options, budget)?)
    }
}

/// A search may answer Ctrl-C with its best move so far, but a game ends on it.
fn unless_interrupted<T>(found: T) -> Result<T, Fault> {
    if guard::finish() { Err(guard::interrupted()) } else { Ok(found) }
}

pub struct Played {
    after: Board,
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
    fn after_last(&self) -> Result<Board, Fault> {
        self.played
            .last()
            .map_or_else(|| Board::new(self.setup.start.clone()), |last| Ok(last.after.clone()))
    }

    /// The board as it stands. Chance may have ended a game of one's own.
    pub fn board(&self) -> Result<Board, Fault> {
        let board = self.after_last()?;
        if board.position.is_some() {
            return Ok(board);
        }
        Ok(after_chance(board, self.setup.seed, self.played.len() as u64)?.0)
    }

    /// `None` once the game is over.
    pub fn next_turn(&self) -> Result<Option<Decision>, Fault> {
        Decision::new(self.after_last()?, &self.setup, self.played.len())
    }

    /// Whether a person has to choose.
    pub fn asks(&self, turn: &Decision) -> bool {
        self.setup.seats.get(turn.mover) == Some(&Seat::Human) && !turn.is_pass()
    }

    /// The move of a turn that asks nobody, and the searches that were compared for it.
    pub fn choose<'t>(&self, turn: &'t Decision) -> Result<(&'t Move, Option<Comparison>), Fault> {
        let Setup { rules, seats, depth, rivals, .. } = &self.setup;
        if seats.get(turn.mover) == Some(&Seat::Mcts) && turn.moves.len() > 1 {
            return Ok((turn.sample(rules.playouts)?.0, None));
        }
        if seats.get(turn.mover) != Some(&Seat::Ai) || (rivals.is_empty() && turn.moves.len() == 1)
        {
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
        self.played.push(Played { after: chosen.after.clone(), was_asked: self.asks(turn), costs });
    }

    /// Goes back to the last turn that asked a person, if there is one.
    pub fn undo(&mut self) -> bool {
        let last = self.played.iter().rposition(|played| played.was_asked);
        last.map(|turns| self.played.truncate(turns)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turn_at(board: Board, game: usize, seed: u64) -> Option<Decision> {
        Decision::new(board, &Setup::new(&GAMES[game], Vec::new(), 9, seed), 0).unwrap()
    }

    fn board(position: Position) -> Board {
        Board::new(position.tree(Span::NOWHERE)).unwrap()
    }

    #[test]
    fn a_stack_has_one_move_and_captures_are_told() {
        let game = Ludo::new([[46, 12, 12], [2, 2, -1], [-1, -1, -1]], 0, Some(6)).unwrap();
        let turn = turn_at(board(Position::Ludo(game)), 0, 0).unwrap();
        assert_eq!(
            turn.moves.iter().map(|legal| legal.told(&turn.board)).join("; "),
            "moves 46 into the goal; moves 12 to 18, capturing Green's 2 tokens at 2"
        );
    }

    /// The games that `engine` loses from here on, against every line of play.
    fn losses(board: &Board, engine: usize, seed: u64) -> usize {
        let Some(turn) = turn_at(board.clone(), 1, seed) else {
            return usize::from(board.winner().unwrap() == Some(1 - engine));
        };
        let best = || turn.chosen_in(&turn.search(GAMES[1].engine, 9).unwrap()).unwrap().clone();
        let moves = if turn.mover == engine { vec![best()] } else { turn.moves.clone() };
        moves.iter().map(|legal| losses(&legal.after, engine, seed + 1)).sum()
    }

    #[test]
    fn the_engine_never_loses_at_tic_tac_toe() {
        for (engine, seed) in [(0, 1), (0, 20), (1, 1), (1, 20)] {
            assert_eq!(losses(&board(GAMES[1].start.unwrap()()), engine, seed), 0);
        }
    }
}
