//! Running a search by name on a tree of the language.

use super::job::SearchJob;
use super::{Algorithm, Fail, Options, Property, Report, Setting};
use crate::base::Fault;
use crate::search::Cut;
use crate::tree::{GameTree, Position, reshape};
use std::rc::Rc;

/// The most nodes of a search that has a record, unless its budget says otherwise.
pub const RECORDED: u64 = 10_000;

/// The turns to which Ludo is searched where no depth is given: it has no end to search to.
const LUDO_DEPTH: u32 = 3;

/// The hint for a search that passes a limit.
pub const SMALLER: &str = "take its top with :depth N, or a part with (at T PATH)";

/// How much of a search to record, and how far to let it go.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The most nodes whose steps are recorded.
    pub recorded: u64,
    /// Whether those steps are wanted even if the search goes on past them.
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
pub enum AnySearch {
    Builtin(Algorithm),
    Own(Rc<OwnRun>),
}

type OwnRun = dyn Fn(&GameTree, &Options, Budget) -> Result<Report, Fault>;

impl From<Algorithm> for AnySearch {
    fn from(algorithm: Algorithm) -> AnySearch {
        AnySearch::Builtin(algorithm)
    }
}

impl AnySearch {
    /// Whether `setting` is one of this search's options.
    pub fn takes(&self, setting: Setting) -> bool {
        match self {
            AnySearch::Builtin(algorithm) => algorithm.takes(setting),
            AnySearch::Own(_) => setting.reshapes(),
        }
    }

    pub fn run(&self, tree: &GameTree, options: &Options, budget: Budget) -> Result<Report, Fault> {
        match self {
            AnySearch::Builtin(algorithm) => run(tree, *algorithm, options, budget),
            AnySearch::Own(function) => {
                let report = function(tree, options, budget)?;
                Ok(Report { own: Some(self.clone()), ..report })
            }
        }
    }
}

/// Searches `tree`, and refuses it if the text that it was written as has a second reading.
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

/// As [`run`], without the check for ambiguity. It is for a tree whose numbers lazymax has
/// generated, so that none can be a mistyped weight.
pub fn run_as_written(
    tree: &GameTree,
    algorithm: Algorithm,
    options: &Options,
    budget: Budget,
) -> Result<Report, Fault> {
    let position = Position::of(&tree.resolve()?);
    // Nested lists name no players, so a search for players gives each level to the next one.
    let lacks_players = algorithm.is_for_players() && !tree.has_players()?;
    let with_players = lacks_players.then(|| tree.with_players()).flatten();
    let tree = with_players.as_ref().unwrap_or(tree);

    let used = options_to_use(tree, algorithm, options)?;
    let notes = notes_on_options(algorithm, options, &used);
    let mut report = SearchJob::new(tree, position, algorithm, used, budget).run_lazily()?;
    report.notes.extend(notes);

    // A search that prunes by `:bounds` or `:sum` is right only if the unread leaves keep to them.
    let prunes_by_promise =
        algorithm.is(Property::PrunesChance) || algorithm == Algorithm::PRUNED_MAX_N;
    if prunes_by_promise && (options.bounds.is_some() || options.sum.is_some()) {
        tree.check_promises(options.depth, &options.reading())?;
    }
    Ok(report)
}

/// The options that were `asked` for, without those that do not apply, and with a depth for Ludo.
fn options_to_use(
    tree: &GameTree,
    algorithm: Algorithm,
    asked: &Options,
) -> Result<Options, Fault> {
    let mut options = asked.clone();
    if algorithm.is_engine() {
        return Ok(options);
    }
    if algorithm.is_for_players() {
        options.window = None;
        options.fail = Fail::Soft;
    }
    let is_ludo = matches!(Position::of(&tree.source()?), Some(Position::Ludo(_)));
    if is_ludo && !reshape::is_limited(tree)? {
        options.depth.get_or_insert(LUDO_DEPTH);
    }
    Ok(options)
}

/// Tells the user where the search does not run quite as it was `asked` to.
fn notes_on_options(algorithm: Algorithm, asked: &Options, used: &Options) -> Vec<String> {
    let mut notes = Vec::new();
    if asked.depth.is_none() && used.depth.is_some() {
        notes.push(format!("Ludo is searched {LUDO_DEPTH} turns deep unless :depth is given"));
    }
    let lacks_clamping = !algorithm.is_engine()
        && !algorithm.is(Property::Plain)
        && !algorithm.is(Property::Exhaustive);
    if lacks_clamping && used.fail == Fail::Clamped && used.cut == Cut::Strict {
        notes.push(format!("{} takes :fail :clamped as :hard", algorithm.name));
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Cause;
    use crate::report::fixtures::*;

    #[test]
    fn alpha_beta_finds_the_value_and_the_line_in_seven_nodes() {
        let report = search(&textbook(), Algorithm::ALPHA_BETA);
        assert_eq!(report.value, score(3));
        assert_eq!(report.line.0, [0, 0]);
        assert_eq!([report.counts.nodes, report.counts.leaves, report.counts.cutoffs], [7, 4, 1]);
    }

    #[test]
    fn a_search_stops_when_its_nodes_are_spent() {
        let budget = Budget { nodes: Some(5), ..Budget::default() };
        let stopped = run(&textbook(), Algorithm::MINIMAX, &Options::default(), budget);
        assert!(stopped.is_err_and(|fault| fault.is(Cause::Spent)));
    }

    #[test]
    fn a_search_that_cannot_clamp_says_so() {
        let options = Options { fail: Fail::Clamped, cut: Cut::Strict, ..Options::default() };
        let notes = search_with(&textbook(), Algorithm::PVS, &options).notes;
        assert_eq!(notes, ["pvs takes :fail :clamped as :hard"]);
        assert!(search_with(&textbook(), Algorithm::ALPHA_BETA, &options).notes.is_empty());
    }
}
