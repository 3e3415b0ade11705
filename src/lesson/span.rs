//! The values that a tree with unknown leaves can have.

use crate::base::{Cause, Fault, Num};
use crate::report::Options;
use crate::tree::{GameTree, Reading};

/// The least and the greatest value of `tree`, with each unknown within the bounds of `options`.
///
/// Max, min and an average never fall when a leaf rises, so the extremes are reached with all the
/// unknowns at one end.
pub fn span(tree: &GameTree, options: &Options) -> Result<[Num; 2], Fault> {
    if tree.has_players()? {
        return Err(Fault::new("a tree of several players has no least and greatest value")
            .hint("`span` takes a tree of max, min and chance nodes"));
    }
    let (low, high) = options.bounds_or_none();
    let with_all_at = |unknown: &Num| {
        let (unknown, from_right) = (Some(unknown.clone()), options.from_right);
        tree.value_with(options.depth, &Reading { from_right, unknown, ..Reading::default() })
    };
    let extreme = |end: Num| {
        with_all_at(&end).map_err(|fault| match fault.details().unknown {
            Some(_) => {
                fault.hint("`span` takes an unknown as a whole leaf, and cannot compute with it")
            }
            None if fault.is(Cause::Input)
                && !end.is_finite()
                && with_all_at(&Num::ZERO).is_ok() =>
            {
                fault.hint(format!("`span` tries the unknowns at {end}: give finite :bounds"))
            }
            None => fault,
        })
    };
    Ok([extreme(low)?, extreme(high)?])
}
