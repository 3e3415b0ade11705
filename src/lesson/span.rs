//! The values that a tree with unknown leaves can have.

use crate::report::Options;
use crate::tree::{Fault, Num, Reading, Tree};

/// The least and the greatest value of `tree`, with each unknown within the bounds of `options`.
///
/// Max, min and an average never fall when a leaf rises, so the extremes are reached with all the
/// unknowns at one end.
pub fn span(tree: &Tree, options: &Options) -> Result<[Num; 2], Fault> {
    if tree.has_players()? {
        return Err(Fault::new("a tree of several players has no least and greatest value")
            .hint("`span` takes a tree of max, min and chance nodes"));
    }
    let (low, high) = options.bounds.clone().unwrap_or((Num::NegInfinity, Num::Infinity));
    let with_all_at = |end: Num| {
        let reading =
            Reading { unknown: Some(end), from_right: options.from_right, ..Reading::default() };
        tree.value_with(options.depth, &reading).map_err(|fault| match fault.details().unknown {
            Some(_) => {
                fault.hint("`span` takes an unknown as a whole leaf, and cannot compute with it")
            }
            None => fault,
        })
    };
    Ok([with_all_at(low)?, with_all_at(high)?])
}
