//! Watching a search, and setting several side by side.

use super::{Builtin, MANY};
use crate::answer::Answer;
use crate::eval::call::{Call, Callee};
use crate::eval::probe::probe;
use crate::eval::settings::Asked;
use crate::eval::value::Value;
use crate::report::{self, Algorithm, Budget, Comparison, Options, Report, SMALLER};
use crate::tree::notation::grouped;
use crate::tree::order::{Order, order};
use crate::tree::{Cause, Fault, GameTree, attempt, reshape};
use std::rc::Rc;
use std::time::Instant;

/// How far a search that is being watched may go.
pub struct Reach {
    /// The nodes whose steps are kept.
    pub kept: u64,
    /// The nodes after which it gives up.
    pub searched: u64,
}

const TRACED: Reach = Reach { kept: 100_000, searched: 1_000_000 };

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "trace",
        "(trace T :with SEARCH :view :mover OPTION…)",
        "Tells each step of a search. With :view :mover, values and windows are negated as negamax sees them.",
        "(trace (max (min 3 12 8) (min 2 4 6)))",
    )
    .lazy(1, MANY, |call| Ok(Answer::Trace(watched(call, 1, &TRACED, &[])?.0).into())),
    Builtin::new(
        "step",
        "(step T :with SEARCH OPTION…)",
        "Walks through a search on the terminal, forwards and backwards. Elsewhere it prints the trace.",
        "(step (max (min 3 12 8) (min 2 4 6)))",
    )
    .lazy(1, MANY, |call| Ok(Answer::Step(watched(call, 1, &TRACED, &[])?.0).into())),
    Builtin::new(
        "compare",
        "(compare T SEARCH… OPTION…)",
        "A table of several searches on one tree: those that fit it, or those named, among them functions of your own.",
        "(compare (max (min 3 12 8) (min 2 4 6) (min 14 5 2)))",
    )
    .lazy(1, MANY, compare),
];

/// Runs the search that a call asks to watch, on the tree that is its first argument. The
/// options start at `first`, and `more` are the call's own.
pub fn watched(
    call: &Call,
    first: usize,
    reach: &Reach,
    more: &[&str],
) -> Result<(Report, Asked), Fault> {
    let tree = call.tree(0)?;
    let (algorithm, asked) = Asked::watching(call, first, &tree, more)?;
    let budget = Budget { recorded: reach.kept, keeps_start: true, nodes: Some(reach.searched) };
    match report::run(&tree, algorithm, &asked.options, budget) {
        Err(fault) if fault.is(Cause::Spent) => Err(Fault::new(format!(
            "this search passes the limit of {} nodes for `{}`",
            grouped(reach.searched),
            call.builtin.name
        ))
        .hint(SMALLER)),
        report => Ok((report?, asked)),
    }
}

enum Rival {
    Builtin(Algorithm),
    Function(Rc<str>, Callee),
}

fn compare(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    let is_option =
        |index: &usize| matches!(call.arguments[*index].computed(), Some(Value::Keyword(_)));
    let options_at = (1..call.len()).find(is_option).unwrap_or(call.len());
    let Asked { options, .. } = Asked::read(call, options_at, |_| true, &[])?;
    let mut rivals: Vec<Rival> =
        (1..options_at).map(|index| rival(call, index)).collect::<Result<_, _>>()?;
    if rivals.is_empty() {
        rivals.extend(Algorithm::rivals(&tree, &options)?.into_iter().map(Rival::Builtin));
    }
    let results = rivals.into_iter().map(|rival| {
        let (name, report) = match rival {
            Rival::Builtin(search) => {
                (search.name().into(), report::run(&tree, search, &options, Budget::default()))
            }
            Rival::Function(name, function) => {
                (name.clone(), own_search(&name, &function, &tree, &options))
            }
        };
        Ok((name, attempt(report)?.map_err(|fault| fault.at(call.span()))))
    });
    let results = results.collect::<Result<_, Fault>>()?;
    Ok(Answer::Compare(tree, Comparison { results, options }).into())
}

fn rival(call: &Call, index: usize) -> Result<Rival, Fault> {
    Ok(match call.value(index)? {
        Value::Builtin(builtin) if let Some(algorithm) = builtin.algorithm() => {
            Rival::Builtin(algorithm)
        }
        _ => Rival::Function(super::verify::name_of(call, index)?, call.callee(index)?),
    })
}

/// A function takes no options, so those that reshape the tree are applied for it.
fn own_search(
    name: &str,
    function: &Callee,
    tree: &GameTree,
    options: &Options,
) -> Result<Report, Fault> {
    let turned = if options.from_right { order(tree, Order::Reverse)? } else { tree.clone() };
    let given = options.depth.map_or(turned.clone(), |depth| reshape::limit(turned, depth, None));
    let start = Instant::now();
    let (value, counts) = probe(function, &given)?;
    let time = start.elapsed();
    Ok(Report { time, ..Report::new(name, tree, options, value, counts) })
}
