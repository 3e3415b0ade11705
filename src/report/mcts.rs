//! `mcts`: Monte Carlo tree search on a tree of the language.

use super::engine::GRACE;
use super::labels::label;
use crate::base::{Datum, Fault, Fields, Num, grouped, guard};
use crate::search::mcts::{Amounts, MAX_PLIES, Mcts, Move, PLAYOUTS, Reward};
use crate::search::{Score, Tree};
use crate::tree::{
    Entries, GameTree, Native, Open, Position, Reading, Reads, Sampled, View, Worth,
};
use num_rational::BigRational;
use std::convert::identity;
use std::rc::Rc;
use std::time::Duration;

/// The playouts between two reports of progress.
const PLAYOUTS_PER_STATUS: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The highest mean.
    Score,
    /// A score above zero, by any margin.
    Win,
}

/// The options of a search. Each has a default.
#[derive(Clone, Default)]
pub struct Sampling {
    pub playouts: Option<u64>,
    pub time: Option<Duration>,
    pub seed: u64,
    pub goal: Option<Goal>,
    pub depth: Option<u32>,
    pub plies: Option<u32>,
}

/// What the playouts have found.
pub struct Survey {
    pub tree: GameTree,
    pub goal: Goal,
    pub seed: u64,
    /// The most plies of one playout.
    pub plies: u32,
    pub choice: Option<usize>,
    /// The value, if it is proven. Where the goal is to win, it is 1, 0 or -1.
    pub proven: Option<Worth>,
    pub moves: Vec<Surveyed>,
    pub playouts: u64,
    /// The playouts that had not ended after `plies`.
    pub unfinished: u64,
    pub was_interrupted: bool,
    pub time: Duration,
}

/// One child of the root.
pub struct Surveyed {
    pub label: Option<Rc<str>>,
    pub visits: u64,
    pub mean: Option<Worth>,
    pub proven: Option<Worth>,
}

/// How to turn the values of a tree into those of the language.
struct Units<V> {
    worth: fn(&V) -> Worth,
    /// How many of the tree's units make 1.
    unit: i64,
    is_score: bool,
}

impl Sampling {
    pub fn run(&self, tree: &GameTree) -> Result<Survey, Fault> {
        let position = Position::of(&tree.resolve()?).filter(|_| self.depth.is_none());
        let has_winner =
            matches!(position, Some(Position::TicTacToe(_) | Position::ConnectFour(_)));
        let goal = self.goal.unwrap_or(if has_winner { Goal::Win } else { Goal::Score });
        // A view refuses to go past the limit on depth, and a playout reads its last node too.
        let deepest = u32::try_from(guard::max_depth().saturating_sub(1)).ok();
        let plies = self.plies.unwrap_or(MAX_PLIES);
        let plies = deepest.filter(|_| position.is_none()).map_or(plies, |most| plies.min(most));
        let job = SamplingJob { tree, asked: self, goal, plies };
        let reading = Reading::default();
        match position {
            Some(Position::Uniform(game)) => job.on_game(job.with_goal(game)),
            Some(Position::TicTacToe(game)) => job.on_game(job.with_goal(game)),
            Some(Position::ConnectFour(game)) => job.on_game(job.with_goal(game)),
            _ if !tree.has_players()? => {
                job.on_tree(job.with_goal(Sampled(View::<Num>::new(tree, self.depth, &reading))))
            }
            _ if goal == Goal::Win => Err(Fault::new(":goal :win is for a game of two sides")
                .hint("leave it out: each of several players plays for their own entry")),
            Some(Position::Ludo(game)) => job.on_game(Mcts::new(game)),
            None => {
                job.on_tree(Mcts::new(Sampled(View::<Entries>::new(tree, self.depth, &reading))))
            }
        }
    }
}

struct SamplingJob<'a> {
    tree: &'a GameTree,
    asked: &'a Sampling,
    goal: Goal,
    plies: u32,
}

impl SamplingJob<'_> {
    fn with_goal<T: Tree<Value: Reward + Score>>(&self, root: T) -> Mcts<T> {
        if self.goal == Goal::Win { Mcts::new(root).wins_only() } else { Mcts::new(root) }
    }

    fn on_game<G: Native<Value: Reward>>(&self, mcts: Mcts<G>) -> Result<Survey, Fault> {
        let units = Units { worth: G::worth, unit: G::UNIT, is_score: !self.tree.has_players()? };
        self.survey(mcts, &units, |never| match never {})
    }

    fn on_tree<V: Reads + Reward>(&self, mcts: Mcts<Sampled<V>>) -> Result<Survey, Fault> {
        self.survey(mcts, &Units { worth: V::worth, unit: 1, is_score: V::IS_SCORE }, identity)
    }

    fn survey<T: Tree<Value: Reward>>(
        &self,
        mcts: Mcts<T>,
        units: &Units<T::Value>,
        to_fault: fn(T::Error) -> Fault,
    ) -> Result<Survey, Fault> {
        let Sampling { playouts, time, seed, .. } = *self.asked;
        let most = playouts.unwrap_or(if time.is_some() { u64::MAX } else { PLAYOUTS });
        let mut mcts = mcts.seed(seed).max_plies(self.plies);
        let start = guard::now();
        // The moves are listed even if there is no time for a playout.
        guard::with_time(time.map(|time| time + GRACE), || mcts.run_until(|_| true))
            .map_err(to_fault)?;
        let played = guard::with_time(time, || mcts.run_until(|made| should_stop(made, most)));
        // Being stopped within the user's code ends the playouts, and is no error.
        if let Err(fault) = played.map_err(to_fault)
            && !fault.is_final()
        {
            return Err(fault);
        }
        // Ctrl-C is answered with what has been found, and ends nothing else.
        let was_interrupted = guard::poll_now().is_err();
        guard::answer_interrupt();
        guard::poll_now()?;
        let outcome = mcts.run_until(|_| true).map_err(to_fault)?;
        let labels = labels(self.tree, outcome.moves.len())?;
        let moves = labels.into_iter().zip(&outcome.moves);
        Ok(Survey {
            tree: self.tree.clone(),
            goal: self.goal,
            seed,
            plies: self.plies,
            choice: outcome.choice,
            proven: outcome.proven.as_ref().map(|value| self.proven(value, units)),
            moves: moves.map(|(label, found)| self.surveyed(label, found, units)).collect(),
            playouts: outcome.playouts,
            unfinished: outcome.unfinished,
            was_interrupted,
            time: guard::now().saturating_sub(start),
        })
    }

    fn surveyed<V: Reward>(
        &self,
        label: Option<Rc<str>>,
        found: &Move<V>,
        units: &Units<V>,
    ) -> Surveyed {
        let unit = if self.goal == Goal::Win { 1 } else { units.unit };
        Surveyed {
            label,
            visits: found.visits,
            mean: found.mean.as_ref().and_then(|mean| rounded(mean.parts(), unit, units.is_score)),
            proven: found.proven.as_ref().map(|value| self.proven(value, units)),
        }
    }

    fn proven<V>(&self, value: &V, units: &Units<V>) -> Worth {
        match (self.goal, (units.worth)(value)) {
            (Goal::Win, Worth::Score(score)) => score.clamp(Num::Int(-1), Num::ONE).into(),
            (_, worth) => worth,
        }
    }
}

/// Whether to stop after `made` playouts. It also tells the host of the progress.
fn should_stop(made: u64, most: u64) -> bool {
    if made.is_multiple_of(PLAYOUTS_PER_STATUS) {
        guard::set_status(format!("{} playouts", grouped(made)));
    }
    made >= most || guard::poll().is_err()
}

/// A mean to six decimals. A payoff has none until a playout has shown its players.
#[allow(clippy::cast_precision_loss, reason = "a unit is small")]
fn rounded(mean: &[f64], unit: i64, is_score: bool) -> Option<Worth> {
    let mut numbers = mean.iter().map(|part| to_six_decimals(part / unit as f64)).peekable();
    let first = numbers.peek()?.clone();
    Some(if is_score { first.into() } else { Worth::payoff(numbers) })
}

fn to_six_decimals(number: f64) -> Num {
    let millionths = BigRational::from_float((number * 1e6).round()).unwrap_or_default();
    Num::from(millionths / BigRational::from_integer(1_000_000.into()))
}

/// The labels of the first `count` children.
fn labels(tree: &GameTree, count: usize) -> Result<Vec<Option<Rc<str>>>, Fault> {
    match (count > 0).then(|| tree.open()).transpose()? {
        Some(Open::Inner(_, children)) => {
            children.take(count).map(|child| label(&child?)).collect()
        }
        _ => Ok(Vec::new()),
    }
}

impl Survey {
    /// The label of the move that it chooses.
    pub fn label(&self) -> Option<&str> {
        self.moves.get(self.choice?)?.label.as_deref()
    }

    pub fn fields(&self) -> Fields {
        let moves = self.moves.iter().enumerate().map(|(index, each)| each.fields(index));
        vec![
            ("type", "mcts".into()),
            ("move", self.choice.map(|index| index + 1).into()),
            ("label", self.label().into()),
            ("value", self.proven.as_ref().into()),
            ("proven", self.proven.is_some().into()),
            ("goal", if self.goal == Goal::Win { "win" } else { "score" }.into()),
            ("seed", self.seed.into()),
            ("playouts", self.playouts.into()),
            ("unfinished", self.unfinished.into()),
            ("stopped", self.was_interrupted.into()),
            ("seconds", self.time.into()),
            ("moves", Datum::list(moves)),
        ]
    }
}

impl Surveyed {
    fn fields(&self, index: usize) -> Fields {
        vec![
            ("move", (index + 1).into()),
            ("label", self.label.as_deref().into()),
            ("visits", self.visits.into()),
            ("mean", self.mean.as_ref().into()),
            ("value", self.proven.as_ref().into()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixtures::*;

    #[test]
    fn playouts_prove_the_value_of_a_small_tree() {
        let survey = Sampling::default().run(&textbook()).unwrap();
        assert_eq!(survey.proven, Some(score(3)));
        assert_eq!(survey.choice, Some(0));
    }

    #[test]
    fn a_mean_is_in_the_languages_units() {
        assert_eq!(rounded(&[300.000_01], 100, true), Some(score(3)));
        assert_eq!(rounded(&[], 1, false), None);
    }
}
