//! Running a search by name on a tree of the language.

use super::algorithms::Method;
use super::log::{Log, Subject};
use super::replay::Replay;
use super::rooted::{Rooted, own_window};
use super::tally::Tally;
use super::variations::{Listed, Packed, Variations};
use super::{Algorithm, Bound, Fail, Options, Property, Report, RootMove};
use crate::base::guard::{max_depth, timed};
use crate::base::{Fault, Num, attempt};
use crate::eval::unfold::Unfolding;
use crate::games::Ludo;
use crate::search::{self, Best, Cut, Limit, Observer, Score, Side, Window};
use crate::tree::{
    Entries, GameTree, Native, Open, Path, Position, Reads, Sum, Turn, View, Worth, reshape,
};
use std::rc::Rc;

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
    /// After so many nodes the search fails with [`Cause::Spent`](crate::base::Cause::Spent).
    pub nodes: Option<u64>,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget { recorded: RECORDED, keeps_start: false, nodes: None }
    }
}

/// A search that can be watched: a built-in one, or a user's function.
#[derive(Clone)]
pub enum Search {
    Builtin(Algorithm),
    Own(Rc<OwnRun>),
}

type OwnRun = dyn Fn(&GameTree, &Options, Budget) -> Result<Report, Fault>;

impl From<Algorithm> for Search {
    fn from(algorithm: Algorithm) -> Search {
        Search::Builtin(algorithm)
    }
}

impl Search {
    pub fn run(&self, tree: &GameTree, options: &Options, budget: Budget) -> Result<Report, Fault> {
        match self {
            Search::Builtin(algorithm) => run(tree, *algorithm, options, budget),
            Search::Own(own) => {
                Ok(Report { own: Some(self.clone()), ..own(tree, options, budget)? })
            }
        }
    }
}

pub fn run(
    tree: &GameTree,
    algorithm: Algorithm,
    options: &Options,
    budget: Budget,
) -> Result<Report, Fault> {
    let report = run_as_written(tree, algorithm, options, budget)?;
    // The search has computed the nodes that it needs, so more of them can be checked now.
    tree.check_unambiguous(algorithm.is_for_players())?;
    Ok(report)
}

/// The same for a tree whose numbers we have put in ourselves, so that none can be a slip for a weight.
pub fn run_as_written(
    tree: &GameTree,
    algorithm: Algorithm,
    options: &Options,
    budget: Budget,
) -> Result<Report, Fault> {
    let position = Position::of(&tree.resolve()?);
    let is_listed = algorithm.is_for_players() && !tree.has_players()?;
    let by_level = is_listed.then(|| tree.with_players()).flatten();
    let tree = by_level.as_ref().unwrap_or(tree);
    let report = run_on(tree, position, algorithm, options, budget)?;
    let prunes_by_promise =
        algorithm.is(Property::PrunesChance) || algorithm == Algorithm::PRUNED_MAX_N;
    if prunes_by_promise && (options.bounds.is_some() || options.sum.is_some()) {
        tree.check_promises(options.depth, &options.reading())?;
    }
    Ok(report)
}

fn run_on(
    tree: &GameTree,
    position: Option<Position>,
    algorithm: Algorithm,
    options: &Options,
    budget: Budget,
) -> Result<Report, Fault> {
    let mut job = Job { tree, position, algorithm, options: options.clone(), budget };
    let (Method::Sides(search, _)
    | Method::Deepening(search)
    | Method::Players(search)
    | Method::Engine(search)) = algorithm.method(options);
    if algorithm.is_engine() {
        return search(&job);
    }
    if algorithm.is_for_players() {
        (job.options.window, job.options.fail) = (None, Fail::Soft);
    }
    if matches!(Position::of(&tree.source()?), Some(Position::Ludo(_)))
        && !reshape::is_limited(tree)?
    {
        job.options.depth.get_or_insert(LUDO_DEPTH);
    }
    let mut report = search(&job)?;
    if options.depth.is_none() && job.options.depth.is_some() {
        report
            .notes
            .push(format!("Ludo is searched {LUDO_DEPTH} turns deep unless :depth is given"));
    }
    let cuts_as_hard = !algorithm.is(Property::Plain) && !algorithm.is(Property::Exhaustive);
    if job.options.fail == Fail::Clamped && options.cut == Cut::Strict && cuts_as_hard {
        report.notes.push(format!("{} takes :fail :clamped as :hard", algorithm.name));
    }
    Ok(report)
}

/// One search of one tree.
#[derive(Clone)]
pub(super) struct Job<'a> {
    pub tree: &'a GameTree,
    /// The built-in game that the tree is, if it is one.
    pub position: Option<Position>,
    pub algorithm: Algorithm,
    pub options: Options,
    budget: Budget,
}

pub(super) type Found<T> = Result<Best<<T as search::Tree>::Value>, <T as search::Tree>::Error>;

type LudoRoot = Limit<Rooted<Ludo>>;

/// A search of any tree of two sides, whose default value is 0.
pub(super) trait TwoSided {
    fn search<T: search::Tree<Value: Score + Default>>(
        root: &T,
        window: Window<T::Value>,
        observer: &mut impl Observer<T>,
    ) -> Found<T>;
}

impl Job<'_> {
    /// The game to search in its own type, unless an option needs the language's.
    fn native(&self) -> Option<Position> {
        let Options { from_right, bounds, sum, .. } = &self.options;
        self.position.filter(|_| !from_right && bounds.is_none() && sum.is_none())
    }

    pub fn two_sided<S: TwoSided>(&self) -> Result<Report, Fault> {
        let is_plain = !self.options.from_right && self.options.bounds.is_none();
        if let Some(root) = Unfolding::of(self.tree, self.options.depth).filter(|_| is_plain) {
            return self.recorded::<Unfolding>(|log| S::search(&root, self.options.window(), log));
        }
        let counted = match self.native() {
            Some(Position::Uniform(game)) if game.shape().1 as usize <= max_depth() => {
                self.natively::<S, _>(game, game.shape())
            }
            Some(Position::TicTacToe(game)) => self.natively::<S, _>(game, (9, 9)),
            Some(Position::ConnectFour(game)) => self.natively::<S, _>(game, (7, 42)),
            _ => None,
        };
        let logged = || self.logged::<Num>(|root, log| S::search(root, self.options.window(), log));
        counted.map_or_else(logged, |counted| self.with_steps(counted?, logged))
    }

    /// No node of `game` has more than `branching` children, and no line more than `plies` moves.
    fn natively<S: TwoSided, G: Native<Value: Score + Default + TryFrom<i128>>>(
        &self,
        game: G,
        (branching, plies): (u32, u32),
    ) -> Option<Result<Report, Fault>> {
        let (window, depth) = (own_window::<G>(&self.options.window())?, self.options.depth);
        let limited = Limit::new(Rooted(game), depth.unwrap_or(plies));
        Some(match (Packed::new(branching, plies.min(depth.unwrap_or(plies))), depth) {
            (Some(lines), None) => self.tallied::<S, _>(&Rooted(game), window, lines),
            (Some(lines), Some(_)) => self.tallied::<S, _>(&limited, window, lines),
            (None, _) => self.tallied::<S, _>(&limited, window, Listed::default()),
        })
    }

    /// Runs `of_ludo` on Ludo as it comes, and `of_tree` on any other tree.
    pub fn players(
        &self,
        of_ludo: impl Fn(&LudoRoot, &mut Log<[i64; 3]>) -> Found<LudoRoot>,
        of_tree: impl for<'t> FnOnce(
            &View<'t, Entries>,
            &mut Log<Entries>,
        ) -> Result<Best<Entries>, Fault>,
    ) -> Result<Report, Fault> {
        if let (Some(Position::Ludo(game)), Some(depth @ ..=Ludo::MAX_DEPTH)) =
            (self.native(), self.options.depth)
        {
            let root = Limit::new(Rooted(game), depth);
            let run = |job: &Job| job.recorded::<LudoRoot>(|log| of_ludo(&root, log));
            let budget = Budget { recorded: 0, keeps_start: false, ..self.budget };
            return self.with_steps(run(&Job { budget, ..self.clone() })?, || run(self));
        }
        let mut report = self.logged(of_tree)?;
        if self.algorithm == Algorithm::PRUNED_MAX_N && report.counts.cutoffs == 0 {
            report.notes.push(why_unpruned(self.tree, self.options.sum.as_ref()));
        }
        Ok(report)
    }

    /// Searches are repeatable, so one that was short is run `again` for its steps.
    fn with_steps(
        &self,
        counted: Report,
        again: impl FnOnce() -> Result<Report, Fault>,
    ) -> Result<Report, Fault> {
        if counted.counts.nodes > self.budget.recorded && !self.budget.keeps_start {
            return Ok(counted);
        }
        Ok(Report { time: counted.time, ..again()? })
    }

    /// Runs `search` on the tree with the language's exact numbers.
    pub fn logged<V: Reads>(
        &self,
        search: impl for<'t> FnOnce(&View<'t, V>, &mut Log<V>) -> Result<Best<V>, Fault>,
    ) -> Result<Report, Fault> {
        let reading = self.options.reading();
        let root = View::new(self.tree, self.options.depth, &reading);
        self.recorded::<View<V>>(|log| search(&root, log))
    }

    fn tallied<S: TwoSided, T: Subject<Value: Score + Default>>(
        &self,
        root: &T,
        window: Window<T::Value>,
        lines: impl Variations,
    ) -> Result<Report, Fault> {
        let mut tally = Tally::new(lines, self.budget.nodes);
        let (best, time) = timed(|| S::search(root, window, &mut tally));
        Ok(Report { time, ..self.report::<T>(&best.map_err(Into::into)?, &tally)? })
    }

    fn recorded<T: Subject>(
        &self,
        search: impl FnOnce(&mut Log<T::Value>) -> Found<T>,
    ) -> Result<Report, Fault> {
        let mut log = Log::new(self.budget.recorded, self.budget.nodes);
        let (best, time) = timed(|| search(&mut log));
        let report = Report { time, ..self.report::<T>(&best.map_err(Into::into)?, &log.tally)? };
        let is_whole = log.is_whole();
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
        // The last pass need not be the one that proved the move.
        let steps = match self.algorithm.is(Property::Passes) {
            true => Vec::from_iter(best.choice),
            false => tally.lines.best(),
        };
        let line = if self.options.from_right { mirror(self.tree, &steps)? } else { Path(steps) };
        let label = line.0.first().map(|&index| label_of(self.tree, index)).transpose()?.flatten();
        let is_short = tally.counts.nodes <= self.budget.recorded;
        let moves = if is_short { Vec::new() } else { self.root_moves::<T>(tally)? };
        let plain = Report::new(self.algorithm.name, self.tree, &self.options, value, tally.counts);
        let algorithm = Some(self.algorithm);
        Ok(Report { algorithm, bound, line, label, moves, route: tally.route, ..plain })
    }

    /// What the root's value proves, and that value as it is reported.
    fn judge(&self, worth: Worth) -> (Bound, Worth) {
        let Worth::Score(value) = worth else { return (Bound::Exact, worth) };
        let window = self.options.window();
        let clamped = value.clone().clamp(window.alpha.clone(), window.beta.clone());
        let reported = if self.options.fails_hard() { clamped } else { value.clone() };
        let is_exact = self.algorithm.is(Property::Exhaustive) && reported == value;
        (if is_exact { Bound::Exact } else { Bound::within(&window, &value) }, reported.into())
    }

    fn root_moves<T: Subject>(
        &self,
        tally: &Tally<T::Value, impl Variations>,
    ) -> Result<Vec<RootMove>, Fault> {
        let turn = self.tree.turn()?;
        let repeats = self.algorithm.is(Property::Passes) || self.algorithm.is(Property::Deepens);
        if repeats || turn == Some(Turn::Chance) {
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
    label(&tree.child(index)?)
}

/// The name of each move of `line`.
pub fn labels_along(
    tree: &GameTree,
    line: &Path,
) -> impl Iterator<Item = Result<Option<Rc<str>>, Fault>> {
    let mut tree = tree.clone();
    line.0.iter().map(move |&index| {
        tree = tree.child(index)?;
        label(&tree)
    })
}

fn label(child: &GameTree) -> Result<Option<Rc<str>>, Fault> {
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

fn why_unpruned(tree: &GameTree, sum: Option<&Sum>) -> String {
    let Some(sum) = sum else {
        return "nothing can be pruned soundly without a bound on what the players share: \
                an unread leaf could be better for all of them. Give one with :sum"
            .to_owned();
    };
    let least = match sum {
        Sum::Within(..) => ". Among three players, give the least entry too, as in :bounds [0 inf]",
        Sum::AtMost(_) => "",
    };
    let chance =
        if tree.shows_chance() { ", and no claim holds through a chance node" } else { "" };
    format!(
        "nothing can be pruned soundly here: with children still unread, what the players along \
         a line were sure of never added up to :sum {sum}{chance}{least}"
    )
}
