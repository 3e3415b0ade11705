//! Setting several searches side by side.

use super::own_search::own_search;
use super::settings::Asked;
use crate::answer::Answer;
use crate::base::{Fault, attempt};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::value::Value;
use crate::lesson::OwnSearch;
use crate::report::{self, Algorithm, Budget, Comparison};

pub const ALL: &[Builtin] = &[Builtin::new(
    "compare",
    "(compare T SEARCH… OPTION…)",
    "A table of several searches on one tree: those that fit it, or those named, among \
         them functions of your own.",
    "(compare (max (min 3 12 8) (min 2 4 6) (min 14 5 2)))",
)
.lazy(1, MANY, compare)];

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
