//! Watching a search, and verifying one.

use super::keywords::{Keywords, first_option};
use super::own_search::own_search;
use super::settings::{Asked, WATCHING, algorithm, watchable};
use crate::answer::Answer;
use crate::base::{Cause, Fault, grouped};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::value::Value;
use crate::lesson::{Family, Verdict};
use crate::report::{AnySearch, Budget, Laziness, Options, Report, SMALLER, Setting};
use crate::tree::GameTree;
use itertools::Itertools;
use std::rc::Rc;

/// How far a search that is being watched may go.
pub struct WatchLimits {
    /// The nodes whose steps are kept.
    pub recorded: u64,
    /// The nodes after which it gives up.
    pub searched: u64,
}

const TRACED: WatchLimits = WatchLimits { recorded: 100_000, searched: 1_000_000 };

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "trace",
        "(trace T :with SEARCH :view :mover OPTION…)",
        "Tells each step of a search, or the nodes that a function of your own forces. With \
         :view :mover, values and windows are negated as negamax sees them.",
        "(trace (max (min 3 12 8) (min 2 4 6)))",
    )
    .lazy(1, MANY, trace),
    Builtin::new(
        "step",
        "(step T SEARCH SEARCH OPTION…)",
        "Walks through a search on the terminal, forwards and backwards, or through two side \
         by side. One search may also be named with :with. Elsewhere it prints the trace.",
        "(step (max (min 3 12 8) (min 2 4 6)))",
    )
    .lazy(1, MANY, step),
    Builtin::new(
        "verify",
        "(verify F :infinities true :alternate false)",
        "Tries your search F on thousands of trees, shows the smallest on which it is wrong or \
         reads more leaves than alpha-beta, and names its mistake. F gives a value, or [value \
         move].",
        "(verify (fn [t] (first (children t))))",
    )
    .lazy(1, MANY, verify),
];

/// Runs the search that a call asks to watch, on the tree that is its first argument. The
/// options start at `first`, and `more` are the call's own.
pub fn watched(
    call: &Call,
    first: usize,
    limits: &WatchLimits,
    more: &[&str],
) -> Result<(Report, Asked), Fault> {
    let tree = call.tree(0)?;
    let (search, asked) = chosen_search(call, first, &tree, more)?;
    Ok((run_within(limits, &search, &tree, &asked.options, call)?, asked))
}

fn run_within(
    limits: &WatchLimits,
    search: &AnySearch,
    tree: &GameTree,
    options: &Options,
    call: &Call,
) -> Result<Report, Fault> {
    let budget =
        Budget { recorded: limits.recorded, keeps_start: true, nodes: Some(limits.searched) };
    match search.run(tree, options, budget) {
        Err(fault) if fault.is(Cause::Spent) => Err(Fault::new(format!(
            "this search passes the limit of {} nodes for `{}`",
            grouped(limits.searched),
            call.builtin.name
        ))
        .hint(SMALLER)),
        report => report,
    }
}

fn trace(call: &mut Call) -> Result<Value, Fault> {
    Ok(Answer::Trace(traced(call)?).into())
}

/// The search that a call names with `:with`, or the default one, with its steps.
fn traced(call: &Call) -> Result<Report, Fault> {
    let tree = call.tree(0)?;
    // Choosing the search may force the first outcome of chance, so that comes first.
    let (search, asked) = chosen_search(call, 1, &tree, &[])?;
    Laziness::of(&tree)?.watch(&tree, || run_within(&TRACED, &search, &tree, &asked.options, call))
}

fn step(call: &mut Call) -> Result<Value, Fault> {
    let options_at = first_option(call);
    if options_at == 1 {
        return Ok(Answer::Step(traced(call)?, None).into());
    }
    if options_at > 3 {
        let fault = Fault::new("`step` shows two searches at most").hint("`compare` takes more");
        return Err(call.blame(3, fault));
    }
    let tree = call.tree(0)?;
    let laziness = Laziness::of(&tree)?;
    let searches: Vec<AnySearch> =
        (1..options_at).map(|index| named_search(call, index)).try_collect()?;
    let Asked { options, .. } = Asked::read(
        call,
        options_at,
        |setting| searches.iter().all(|search| search.takes(setting)),
        &[Setting::View.row().name],
    )?;
    let mut reports = searches
        .iter()
        .map(|search| laziness.watch(&tree, || run_within(&TRACED, search, &tree, &options, call)));
    let first = reports.next().ok_or_else(|| Fault::new("no search is named"))??;
    Ok(Answer::Step(first, reports.next().transpose()?.map(Box::new)).into())
}

/// The built-in search or the user's function that argument `index` is.
fn named_search(call: &Call, index: usize) -> Result<AnySearch, Fault> {
    if matches!(call.value(index)?, Value::Function(_)) {
        return watched_function(call, index);
    }
    let named = call.read(index, |value| algorithm(&value))?;
    Ok(watchable(named).map_err(|fault| call.blame(index, fault))?.into())
}

fn watched_function(call: &Call, index: usize) -> Result<AnySearch, Fault> {
    let function = own_search(call, index)?;
    Ok(AnySearch::Own(Rc::new(move |tree: &GameTree, options: &Options, budget: Budget| {
        function.report(tree, options, Some(budget.recorded))
    })))
}

/// The search that a call names with `:with`, and its options. A function of the user's own can be
/// shown step by step, but not explained or marked.
pub fn chosen_search(
    call: &Call,
    first: usize,
    tree: &GameTree,
    more: &[&str],
) -> Result<(AnySearch, Asked), Fault> {
    let asked = Asked::read(call, first, Setting::is_watchable, &[more, &WATCHING].concat())?;
    refuse_mcts(call, first)?;
    let only_shows = ["trace", "step", "figure"].contains(&call.builtin.name);
    match asked.keywords.get("with") {
        Some(index) if only_shows && matches!(call.value(index)?, Value::Function(_)) => {
            let search = watched_function(call, index)?;
            let more = [more, &["with"]].concat();
            Ok((search, Asked::read(call, first, Setting::reshapes, &more)?))
        }
        _ => Asked::watching(call, first, tree, more)
            .map(|(algorithm, asked)| (algorithm.into(), asked)),
    }
}

/// Refuses `:with mcts` among the options from argument `first` on.
pub fn refuse_mcts(call: &Call, first: usize) -> Result<(), Fault> {
    for index in (first + 1..call.len()).step_by(2) {
        if matches!(call.value(index - 1)?, Value::Keyword(name) if *name == "with")
            && matches!(call.value(index)?, Value::Builtin(builtin) if builtin.name == "mcts")
        {
            let fault = Fault::new("`mcts` plays random games, and keeps no record of its steps")
                .hint("(mcts T) shows the visits and the mean of each move");
            return Err(call.blame(index, fault));
        }
    }
    Ok(())
}

fn verify(call: &mut Call) -> Result<Value, Fault> {
    let keywords = Keywords::read(call, 1, &["infinities", "alternate"])?;
    let family = Family {
        has_infinities: keywords.flag(call, "infinities")?.unwrap_or(false),
        alternates: keywords.flag(call, "alternate")?.unwrap_or(true),
        ..Family::default()
    };
    let function = own_search(call, 0)?;
    Ok(Answer::Verify(Verdict::new(&function.name, &function, family)?).into())
}
