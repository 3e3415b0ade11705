//! The values that a tree with unknown leaves can have.

use super::shared_search;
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
    Ok([extreme(tree, options, &low)?, extreme(tree, options, &high)?])
}

/// The value with every unknown at `end`. An error gets a hint that speaks of `span`.
fn extreme(tree: &GameTree, options: &Options, end: &Num) -> Result<Num, Fault> {
    value_with_unknowns_at(tree, options, end).map_err(|fault| {
        if fault.details().unknown.is_some() {
            return fault
                .hint("`span` takes an unknown as a whole leaf, and cannot compute with it");
        }
        let is_due_to_infinity = fault.is(Cause::Input)
            && !end.is_finite()
            && value_with_unknowns_at(tree, options, &Num::ZERO).is_ok();
        if is_due_to_infinity {
            return fault.hint(format!("`span` tries the unknowns at {end}: give finite :bounds"));
        }
        fault
    })
}

fn value_with_unknowns_at(tree: &GameTree, options: &Options, value: &Num) -> Result<Num, Fault> {
    let unknown = Some(value.clone());
    let reading = Reading { from_right: options.from_right, unknown, ..Reading::default() };
    shared_search::value(tree, options.depth, &reading)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::tree;

    #[test]
    fn the_ends_are_reached_with_all_unknowns_low_or_all_high() {
        let ends = span(&tree("(max (min 5 ? ?) (min 2 ? ?) 3)"), &Options::default());
        assert_eq!(ends.unwrap(), [Num::Int(3), Num::Int(5)]);
        let bounded = Options { bounds: Some((Num::ZERO, Num::Int(10))), ..Options::default() };
        let ends = span(&tree("(max 4 (chance ? 6))"), &bounded);
        assert_eq!(ends.unwrap(), [Num::Int(4), Num::Int(8)]);
    }

    #[test]
    fn an_average_of_both_infinities_asks_for_bounds() {
        let fault = span(&tree("(chance ? inf)"), &Options::default()).unwrap_err();
        assert!(fault.details().hint.as_ref().unwrap().contains("give finite :bounds"));
    }
}
