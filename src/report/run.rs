//! Running a search by name on a tree of the language.

use super::log::{Log, Subject};
use super::replay::Replay;
use super::rooted::{Rooted, own_window};
use super::tally::Tally;
use super::variations::{Listed, Packed, Variations};
use super::{Algorithm, Bound, Options, Report, RootMove, engine};
use crate::games::Ludo;
use crate::native::{Native, Position};
use crate::search::null_window::{mtdf, pvs};
use crate::search::star1::star1;
use crate::search::take_while::take_while_negamax;
use crate::search::{self, Best, Limit, Observer, Score, Side, Window};
use crate::tree::guard::max_depth;
use crate::tree::{Entries, Fault, GameTree, Num, Open, Path, Turn, View, Worth, attempt, reshape};
use std::rc::Rc;
use std::time::Instant;

/// The most nodes of a search whose every step is kept.
pub const RECORDED: u64 = 10_000;

/// The turns to which Ludo is searched where no depth is given: it has no end to search to.
const LUDO_DEPTH: u32 = 3;

/// The hint for a search that passes a limit.
pub const SMALLER: &str = "take its top with :depth N, or a part with (at T PATH)";

/// How much of a search to keep, and how far to let it go.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The steps of so many nodes are kept.
    pub recorded: u64,
    /// Whether they are wanted even if the search goes on past them.
    pub keeps_start: bool,
    /// After so many nodes the search fails with [`Cause::Spent`](crate::tree::Cause::Spent).
    pub nodes: Option<u64>,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget { recorded: RECORDED, keeps_start: false, nodes: None }
    }
}

pub fn run(
    tree: &GameTree,
    algorithm: Algorithm,
    options: &Options,
    budget: Budget,
) -> Result<Report, Fault> {
    let position = Position::of(&tree.resolve()?);
    let is_listed = algorithm.is_for_players() && !tree.has_players()?;
    let by_level = is_listed.then(|| tree.with_players()).flatten();
    let tree = by_level.as_ref().unwrap_or(tree);
    let mut job = Job { tree, algorithm, options: options.clone(), budget };
    if algorithm.is_engine() {
        return engine::run(tree, position, algorithm, options);
    }
    if algorithm.is_for_players() {
        (job.options.window, job.options.fails_hard) = (None, false);
    }
    if matches!(Position::of(&tree.source()?), Some(Position::Ludo(_)))
        && !reshape::is_limited(tree)?
    {
        job.options.depth.get_or_insert(LUDO_DEPTH);
    }
    let mut report = match position.and_then(|position| job.natively(position)).transpose()? {
        None => job.dynamically()?,
        Some(report) if report.counts.nodes > budget.recorded && !budget.keeps_start => report,
        // Searches are repeatable, so a short one is run again for its steps.
        Some(timed) => Report { time: timed.time, ..job.again(position)? },
    };
    if options.depth.is_none() && job.options.depth.is_some() {
        report
            .notes
            .push(format!("Ludo is searched {LUDO_DEPTH} turns deep unless :depth is given"));
    }
    Ok(report)
}

struct Job<'a> {
    tree: &'a GameTree,
    algorithm: Algorithm,
    options: Options,
    budget: Budget,
}

type Found<T> = Result<Best<<T as search::Tree>::Value>, <T as search::Tree>::Error>;

impl Job<'_> {
    /// The search in the game's own type, unless an option needs the language's.
    fn natively(&self, position: Position) -> Option<Result<Report, Fault>> {
        let Options { from_right: false, bounds: None, sum: None, depth, .. } = self.options else {
            return None;
        };
        match position {
            Position::Uniform(tree) if tree.shape().1 as usize > max_depth() => None,
            Position::Uniform(game) => self.two_sides(game, game.shape()),
            Position::TicTacToe(game) => self.two_sides(game, (9, 9)),
            Position::ConnectFour(game) => self.two_sides(game, (7, 42)),
            Position::Ludo(game) if self.algorithm.is_for_players() => {
                let root = Limit::new(Rooted(game), depth.filter(|d| *d <= Ludo::MAX_DEPTH)?);
                Some(self.tallied::<Limit<Rooted<Ludo>>, _>(Listed::default(), |tally| {
                    self.ludo(&root, tally)
                }))
            }
            Position::Ludo(_) => None,
        }
    }

    /// No node of `game` has more than `branching` children, and no line more than `plies` moves.
    fn two_sides<G>(&self, game: G, (branching, plies): (u32, u32)) -> Option<Result<Report, Fault>>
    where
        G: Native<Value: Score + TryFrom<i128>>,
    {
        if self.algorithm.is_for_players() || self.algorithm == Algorithm::Star1 {
            return None;
        }
        let (window, zero) = (own_window::<G>(&self.options.window())?, 0.try_into().ok()?);
        let depth = self.options.depth;
        let limited = || Limit::new(Rooted(game), depth.unwrap_or(plies));
        Some(match (Packed::new(branching, plies.min(depth.unwrap_or(plies))), depth) {
            (Some(lines), None) => self.tallied::<Rooted<G>, _>(lines, |tally| {
                self.sides(&Rooted(game), window, zero, tally)
            }),
            (Some(lines), Some(_)) => self.tallied::<Limit<Rooted<G>>, _>(lines, |tally| {
                self.sides(&limited(), window, zero, tally)
            }),
            (None, _) => self.tallied::<Limit<Rooted<G>>, _>(Listed::default(), |tally| {
                self.sides(&limited(), window, zero, tally)
            }),
        })
    }

    fn sides<T: search::Tree<Value: Score>>(
        &self,
        root: &T,
        window: Window<T::Value>,
        zero: T::Value,
        observer: &mut impl Observer<T>,
    ) -> Found<T> {
        match self.algorithm {
            Algorithm::AlphaBeta => search::alpha_beta(root, window, observer),
            Algorithm::Minimax => search::minimax(root, observer),
            Algorithm::TakeWhile => take_while_negamax(root, window, observer),
            Algorithm::Pvs => pvs(root, window, observer),
            Algorithm::Mtdf => mtdf(root, zero, &window, observer),
            _ => search::lazy_negamax(root, window, observer),
        }
    }

    fn ludo(
        &self,
        root: &Limit<Rooted<Ludo>>,
        observer: &mut impl Observer<Limit<Rooted<Ludo>>>,
    ) -> Found<Rooted<Ludo>> {
        match self.algorithm {
            Algorithm::PrunedMaxN => search::guided_max_n(root, observer),
            Algorithm::NaiveMaxN => search::naive_max_n(root, &i64::MIN, observer),
            _ => search::max_n(root, observer),
        }
    }

    /// A native search once more, with its steps.
    fn again(&self, position: Option<Position>) -> Result<Report, Fault> {
        let (Some(Position::Ludo(game)), Some(depth)) = (position, self.options.depth) else {
            return self.dynamically();
        };
        self.logged::<Limit<Rooted<Ludo>>>(|log| self.ludo(&Limit::new(Rooted(game), depth), log))
    }

    fn dynamically(&self) -> Result<Report, Fault> {
        let (reading, depth) = (self.options.reading(), self.options.depth);
        if !self.algorithm.is_for_players() {
            let (root, window) =
                (View::<Num>::new(self.tree, depth, &reading), self.options.window());
            return self.logged::<View<Num>>(|log| match self.algorithm {
                Algorithm::Star1 => star1(&root, self.finite_bounds()?, window, log),
                _ => self.sides(&root, window, Num::ZERO, log),
            });
        }
        let root = View::<Entries>::new(self.tree, depth, &reading);
        let mut report =
            self.logged::<View<Entries>>(|log| match (self.algorithm, &reading.sum) {
                (Algorithm::PrunedMaxN, Some(sum)) => search::pruned_max_n(&root, sum, log),
                (Algorithm::NaiveMaxN, _) => search::naive_max_n(&root, &Num::NegInfinity, log),
                _ => search::max_n(&root, log),
            })?;
        if self.algorithm == Algorithm::PrunedMaxN && report.counts.cutoffs == 0 {
            report.notes.push(why_unpruned(self.tree, reading.sum.as_ref()));
        }
        Ok(report)
    }

    fn finite_bounds(&self) -> Result<&(Num, Num), Fault> {
        let bounds = self.options.bounds.as_ref();
        bounds.filter(|(low, high)| low.is_finite() && high.is_finite()).ok_or_else(|| {
            Fault::new("star1 needs finite bounds on the leaves")
                .hint("give the least and the greatest possible leaf, as in :bounds [0 100]")
        })
    }

    fn tallied<T: Subject<Error: Into<Fault>>, L: Variations>(
        &self,
        lines: L,
        search: impl FnOnce(&mut Tally<T::Value, L>) -> Found<T>,
    ) -> Result<Report, Fault> {
        let (mut tally, start) = (Tally::new(lines, self.budget.nodes), Instant::now());
        let best = search(&mut tally).map_err(Into::into)?;
        let time = start.elapsed();
        Ok(Report { time, ..self.report::<T>(&best, &tally)? })
    }

    fn logged<T: Subject<Error: Into<Fault>>>(
        &self,
        search: impl FnOnce(&mut Log<T::Value>) -> Found<T>,
    ) -> Result<Report, Fault> {
        let (mut log, start) = (Log::new(self.budget.recorded, self.budget.nodes), Instant::now());
        let best = search(&mut log).map_err(Into::into)?;
        let (time, is_whole) = (start.elapsed(), log.is_whole());
        let report = Report { time, ..self.report::<T>(&best, &log.tally)? };
        if !is_whole && !self.budget.keeps_start {
            return Ok(report);
        }
        let (mut record, pruned) =
            Replay::run(log.entries, is_whole, self.algorithm, &self.options);
        let mut line = report.line.0.iter();
        let mut on_line = Some(0).filter(|_| is_whole);
        while let Some(node) = on_line {
            record.nodes[node].is_best = true;
            on_line = line.next().and_then(|&index| record.child(node, index));
        }
        if let Some(root) = record.nodes.first_mut().filter(|root| root.turn().is_some()) {
            root.result = Some((report.bound, report.value.clone()));
        }
        let pruned = pruned.filter(|_| report.counts.nodes <= RECORDED);
        Ok(Report { record: Some(record), pruned, ..report })
    }

    fn report<T: Subject>(
        &self,
        best: &Best<T::Value>,
        tally: &Tally<T::Value, impl Variations>,
    ) -> Result<Report, Fault> {
        let (bound, value) = self.judge(T::worth(&best.value));
        // The last pass of MTD(f) need not be the one that proved the move.
        let steps = match self.algorithm {
            Algorithm::Mtdf => Vec::from_iter(best.choice),
            _ => tally.lines.best(),
        };
        let line = if self.options.from_right { mirror(self.tree, &steps)? } else { Path(steps) };
        let label = line.0.first().map(|&index| label_of(self.tree, index)).transpose()?.flatten();
        let is_short = tally.counts.nodes <= self.budget.recorded;
        let moves = if is_short { Vec::new() } else { self.root_moves::<T>(tally)? };
        let plain =
            Report::new(self.algorithm.name(), self.tree, &self.options, value, tally.counts);
        let algorithm = Some(self.algorithm);
        Ok(Report { algorithm, bound, line, label, moves, route: tally.route, ..plain })
    }

    /// What the root's value proves, and that value as it is reported.
    fn judge(&self, worth: Worth) -> (Bound, Worth) {
        let Worth::Score(value) = worth else { return (Bound::Exact, worth) };
        let window = self.options.window();
        let clamped = value.clone().clamp(window.alpha.clone(), window.beta.clone());
        let reported = if self.options.fails_hard { clamped } else { value.clone() };
        let is_exact = self.algorithm == Algorithm::Minimax && reported == value;
        (if is_exact { Bound::Exact } else { Bound::within(&window, &value) }, reported.into())
    }

    fn root_moves<T: Subject>(
        &self,
        tally: &Tally<T::Value, impl Variations>,
    ) -> Result<Vec<RootMove>, Fault> {
        let turn = self.tree.turn()?;
        if self.algorithm == Algorithm::Mtdf || turn == Some(Turn::Chance) {
            return Ok(Vec::new());
        }
        let befores = [1].into_iter().chain(tally.moves.iter().map(|weighed| weighed.nodes));
        let summed_up = tally.moves.iter().zip(befores).map(|(weighed, before)| {
            let index = match self.options.from_right {
                true => mirror(self.tree, &[weighed.index])?.0[0],
                false => weighed.index,
            };
            let best = T::for_max(weighed.side, &weighed.best.value);
            let result = match turn {
                _ if weighed.best.choice == Some(weighed.index) => Some(self.judge(best)),
                Some(Turn::Side(Side::Max)) => Some((Bound::Upper, best)),
                Some(Turn::Side(Side::Min)) => Some((Bound::Lower, best)),
                _ => None,
            };
            let (label, nodes) = (label_of(self.tree, index)?, Some(weighed.nodes - before));
            Ok(RootMove { index, label, result, nodes })
        });
        summed_up.collect()
    }
}

/// The name of the move to child `index`.
pub(super) fn label_of(tree: &GameTree, index: usize) -> Result<Option<Rc<str>>, Fault> {
    let child = tree.child(index)?;
    attempt(child.resolve())?.ok();
    Ok(child.tag().label)
}

/// The written path of a line that counts children from the right.
fn mirror(tree: &GameTree, steps: &[usize]) -> Result<Path, Fault> {
    let (mut tree, mut path) = (tree.clone(), Vec::new());
    for step in steps {
        let Open::Inner(_, children) = tree.open()? else { break };
        let mut children = reshape::all(children)?;
        path.push(children.len() - 1 - step);
        tree = children.swap_remove(children.len() - 1 - step);
    }
    Ok(Path(path))
}

fn why_unpruned(tree: &GameTree, sum: Option<&Num>) -> String {
    let Some(sum) = sum else {
        return "nothing can be pruned soundly without a bound on what the players share: \
                an unread leaf could be better for all of them. Give one with :sum"
            .to_owned();
    };
    let chance =
        if tree.shows_chance() { ", and no claim holds through a chance node" } else { "" };
    format!(
        "nothing can be pruned soundly here: with children still unread, what the players along \
         a line were sure of never added up to :sum {sum}{chance}"
    )
}
