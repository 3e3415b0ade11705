//! Watching a search, and setting several side by side.

use super::keywords::Keywords;
use super::settings::{Asked, WATCHING};
use crate::answer::Answer;
use crate::base::{Cause, Fault, Span, attempt, grouped};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::nodes::{to_leaf, to_root};
use crate::eval::value::Value;
use crate::lesson::{Family, OwnSearch, Verdict};
use crate::report::{
    self, Algorithm, AnySearch, Budget, Comparison, Options, Report, SMALLER, Setting,
};
use crate::tree::{GameTree, Pruning, Worth};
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
    .lazy(1, MANY, |call| Ok(Answer::Trace(watched(call, 1, &TRACED, &[])?.0).into())),
    Builtin::new(
        "step",
        "(step T :with SEARCH OPTION…)",
        "Walks through a search on the terminal, forwards and backwards. Elsewhere it prints \
         the trace.",
        "(step (max (min 3 12 8) (min 2 4 6)))",
    )
    .lazy(1, MANY, |call| Ok(Answer::Step(watched(call, 1, &TRACED, &[])?.0).into())),
    Builtin::new(
        "compare",
        "(compare T SEARCH… OPTION…)",
        "A table of several searches on one tree: those that fit it, or those named, among \
         them functions of your own.",
        "(compare (max (min 3 12 8) (min 2 4 6) (min 14 5 2)))",
    )
    .lazy(1, MANY, compare),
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
    let budget =
        Budget { recorded: limits.recorded, keeps_start: true, nodes: Some(limits.searched) };
    match search.run(&tree, &asked.options, budget) {
        Err(fault) if fault.is(Cause::Spent) => Err(Fault::new(format!(
            "this search passes the limit of {} nodes for `{}`",
            grouped(limits.searched),
            call.builtin.name
        ))
        .hint(SMALLER)),
        report => Ok((report?, asked)),
    }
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
            let function = own_search(call, index)?;
            let more = [more, &["with"]].concat();
            Ok((
                AnySearch::Own(Rc::new(
                    move |tree: &GameTree, options: &Options, budget: Budget| {
                        function.report(tree, options, Some(budget.recorded))
                    },
                )),
                Asked::read(call, first, Setting::reshapes, &more)?,
            ))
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

/// One of the searches that `compare` runs.
enum Rival {
    Builtin(Algorithm),
    Function(OwnSearch),
}

fn compare(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    let options_at = (1..call.len())
        .find(|index: &usize| matches!(call.arguments[*index].computed(), Some(Value::Keyword(_))))
        .unwrap_or(call.len());
    let Asked { options, .. } = Asked::read(call, options_at, |_| true, &[])?;
    let mut rivals: Vec<Rival> =
        (1..options_at).map(|index| rival(call, index)).collect::<Result<_, _>>()?;
    if rivals.is_empty() {
        rivals.extend(Algorithm::rivals(&tree, &options)?.into_iter().map(Rival::Builtin));
    }
    let mut results = Vec::new();
    for rival in rivals {
        let (name, report) = match rival {
            Rival::Builtin(search) => {
                (search.name.into(), report::run(&tree, search, &options, Budget::default()))
            }
            Rival::Function(function) => {
                (function.name.clone(), function.report(&tree, &options, None))
            }
        };
        // A search that fails gets a row that says so. Only an interrupt ends the comparison.
        results.push((name, attempt(report)?.map_err(|fault| fault.at(call.span()))));
    }
    Ok(Answer::Compare(tree, Comparison { results, options }).into())
}

fn rival(call: &Call, index: usize) -> Result<Rival, Fault> {
    Ok(match call.value(index)? {
        Value::Builtin(builtin) if let Some(algorithm) = Algorithm::named(builtin.name) => {
            Rival::Builtin(algorithm)
        }
        _ => Rival::Function(own_search(call, index)?),
    })
}

/// The function of one tree that argument `index` is.
fn own_search(call: &Call, index: usize) -> Result<OwnSearch, Fault> {
    let function = call.callback(index)?.with_pruning(Pruning::Off);
    let name = call.read(index, |function| match function {
        Value::Function(closure) if closure.takes(1) => Ok(closure.name().into()),
        Value::Builtin(builtin) => Ok(builtin.name.into()),
        other => Err(other
            .is_not("a function of one tree")
            .hint("fill in any other parameters, as in #(search % ##-Inf ##Inf)")),
    })?;
    let span = function.span();
    Ok(OwnSearch {
        name,
        span,
        run: Box::new(move |tree: GameTree| worth_of_result(function.call(tree.into())?, span)),
    })
}

/// The value that a user's search has found, if it returns `result`.
fn worth_of_result(result: Value, span: Span) -> Result<Worth, Fault> {
    match result {
        Value::Map(_) => {
            Err(result.is_not("a value").hint("take it out, as in #(:score (search %))").at(span))
        }
        Value::Vector(_) => to_leaf(result, span)?.worth(),
        _ => to_root(result, Pruning::Off, span)?.worth(),
    }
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
