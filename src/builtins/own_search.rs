//! A function of the user's as a search.

use crate::base::{Fault, Span};
use crate::eval::call::Call;
use crate::eval::nodes::{to_leaf, to_root};
use crate::eval::value::Value;
use crate::lesson::OwnSearch;
use crate::tree::{GameTree, Pruning, Worth};

/// The function of one tree that argument `index` is.
pub fn own_search(call: &Call, index: usize) -> Result<OwnSearch, Fault> {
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
