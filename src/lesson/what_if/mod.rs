//! How a search depends on one leaf.
//!
//! The search takes the same steps within each stretch that [`report::sweep`] finds, so one run there
//! speaks for the whole stretch.

mod leaves;

use super::{Share, Term};
use crate::base::{Datum, Fault, Fields, Num};
use crate::report::{self, Algorithm, Bound, Budget, Line, Options, SMALLER, Stretch};
use crate::tree::{GameTree, Path};
use leaves::VariedLeaf;
use std::rc::Rc;

/// How the user has named the leaf that varies.
pub enum Varied {
    /// Every unknown of this name, or else the leaf with this label.
    Name(Rc<str>),
    /// The tree's one unknown.
    Only,
    At(Path),
}

pub struct WhatIf {
    pub tree: GameTree,
    /// What the leaf's value is called.
    pub name: Rc<str>,
    /// From low to high.
    pub ranges: Vec<LeafRange>,
}

/// Values of the leaf for which the search behaves alike.
pub struct LeafRange {
    pub low: Endpoint,
    pub high: Endpoint,
    /// The value of the root, as a function of the leaf.
    pub value: Line,
    pub behaviour: SearchBehaviour,
}

pub struct Endpoint {
    pub at: Num,
    pub is_included: bool,
}

/// All that a search shows besides its value.
#[derive(PartialEq)]
pub struct SearchBehaviour {
    pub bound: Bound,
    /// The move, counted from 0.
    pub choice: Option<usize>,
    pub pruned: Vec<Path>,
}

impl WhatIf {
    pub fn new(
        tree: &GameTree,
        varied: Varied,
        algorithm: Algorithm,
        options: &Options,
    ) -> Result<WhatIf, Fault> {
        let VariedLeaf { name, paths } = VariedLeaf::find(tree, options.depth, varied)?;
        let search = VariedSearch { tree, paths: &paths, algorithm, options };
        let pieces = search.pieces().map_err(with_hint_on_unknowns)?;
        // A point that fits both its neighbours goes to the one with a constant value, so those are
        // joined first.
        let ranges = join_neighbours(pieces, common_constant);
        let ranges = join_neighbours(ranges, common_line);
        Ok(WhatIf { tree: tree.clone(), name, ranges })
    }

    /// The value in `range`, in terms of the unknown.
    pub fn term(&self, range: &LeafRange) -> Term {
        let Line { slope, intercept } = range.value.clone();
        if slope == Num::ZERO {
            return Term::Number(intercept);
        }
        let bounds = (Num::NegInfinity, Num::Infinity);
        let unknown = Term::Unknown { name: self.name.clone(), bounds };
        Term::Sum { shares: vec![Share { factor: slope, term: unknown }], constant: intercept }
    }

    pub fn fields(&self) -> Fields {
        vec![
            ("type", "what-if".into()),
            ("unknown", (*self.name).into()),
            ("ranges", Datum::list(self.ranges.iter().map(|range| self.range_fields(range)))),
        ]
    }

    fn range_fields(&self, range: &LeafRange) -> Fields {
        let value = match self.term(range) {
            Term::Number(number) => number.into(),
            line => line.to_string().into(),
        };
        vec![
            ("from", (&range.low.at).into()),
            ("includes_from", range.low.is_included.into()),
            ("to", (&range.high.at).into()),
            ("includes_to", range.high.is_included.into()),
            ("value", value),
            ("bound", range.behaviour.bound.name().into()),
            ("move", range.behaviour.choice.map(|index| index + 1).into()),
            ("pruned", Datum::list(&range.behaviour.pruned)),
        ]
    }
}

/// A search that can be run with any number at the `paths`.
struct VariedSearch<'a> {
    tree: &'a GameTree,
    paths: &'a [Path],
    algorithm: Algorithm,
    options: &'a Options,
}

impl VariedSearch<'_> {
    /// Each open stretch, and each finite point at the end of one, from low to high.
    fn pieces(&self) -> Result<Vec<LeafRange>, Fault> {
        let (low, high) = self.options.bounds_or_none();
        let mut pieces = Vec::new();
        if low.is_finite() {
            pieces.push(self.piece(&low, &low)?);
        }
        let leaf = GameTree::leaf(sample(&low, &high), self.tree.span());
        let tree = self.tree_with(&leaf)?;
        for Stretch { from, to, value } in
            report::sweep(&tree, &leaf, self.algorithm, self.options)?
        {
            pieces.push(LeafRange { value, ..self.piece(&from, &to)? });
            if to.is_finite() {
                pieces.push(self.piece(&to, &to)?);
            }
        }
        Ok(pieces)
    }

    /// What one search between `low` and `high` shows. Its value is given as a constant.
    fn piece(&self, low: &Num, high: &Num) -> Result<LeafRange, Fault> {
        let tree = self.tree_with(&GameTree::leaf(sample(low, high), self.tree.span()))?;
        let report =
            report::run_as_written(&tree, self.algorithm, self.options, Budget::default())?;
        let is_point = low == high;
        Ok(LeafRange {
            low: Endpoint { at: low.clone(), is_included: is_point },
            high: Endpoint { at: high.clone(), is_included: is_point },
            value: Line::flat(report.value.score().cloned().unwrap_or_default()),
            behaviour: SearchBehaviour {
                bound: report.bound,
                choice: report.choice(),
                pruned: report.pruned().ok_or_else(too_large)?.to_vec(),
            },
        })
    }

    fn tree_with(&self, leaf: &GameTree) -> Result<GameTree, Fault> {
        let mut tree = self.tree.clone();
        for path in self.paths {
            tree = tree.edit(path, |_| Ok(leaf.clone()))?;
        }
        Ok(tree)
    }
}

/// A number between `low` and `high`, or the one that both are.
fn sample(low: &Num, high: &Num) -> Num {
    match (low.is_finite(), high.is_finite()) {
        (true, true) => low.plus(high).over(&Num::Int(2)),
        (true, false) => low.plus(&Num::ONE),
        (false, true) => high.minus(&Num::ONE),
        (false, false) => Num::ZERO,
    }
}

/// Joins neighbours that behave alike, if `common_value` finds one line for the two.
fn join_neighbours(
    ranges: Vec<LeafRange>,
    common_value: fn(&LeafRange, &LeafRange) -> Option<Line>,
) -> Vec<LeafRange> {
    let mut joined: Vec<LeafRange> = Vec::new();
    for right in ranges {
        if let Some(left) = joined.last_mut()
            && left.behaviour == right.behaviour
            && let Some(value) = common_value(left, &right)
        {
            left.value = value;
            left.high = right.high;
        } else {
            joined.push(right);
        }
    }
    joined
}

fn common_constant(left: &LeafRange, right: &LeafRange) -> Option<Line> {
    (left.value.slope == Num::ZERO && left.value == right.value).then(|| left.value.clone())
}

fn common_line(left: &LeafRange, right: &LeafRange) -> Option<Line> {
    if right.lies_on(&left.value) {
        Some(left.value.clone())
    } else {
        left.lies_on(&right.value).then(|| right.value.clone())
    }
}

impl LeafRange {
    fn lies_on(&self, line: &Line) -> bool {
        let is_point = self.low.at == self.high.at;
        self.value == *line || (is_point && self.value.intercept == line.at(&self.low.at))
    }
}

fn with_hint_on_unknowns(fault: Fault) -> Fault {
    match fault.details().unknown {
        Some(_) => fault.hint("`what-if` varies one unknown, and only where it is a whole leaf"),
        None => fault,
    }
}

fn too_large() -> Fault {
    Fault::new("this tree passes the limit of 1,000 nodes for `what-if`").hint(SMALLER)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{message, path, tree};

    fn what_if(text: &str, varied: Varied) -> Result<WhatIf, Fault> {
        WhatIf::new(&tree(text), varied, Algorithm::LAZY_NEGAMAX, &Options::default())
    }

    #[test]
    fn a_point_goes_to_the_neighbour_with_a_constant_value() {
        let table = what_if("(max (min 3 12) (min ? 4))", Varied::Only).unwrap();
        let values: Vec<String> =
            table.ranges.iter().map(|it| table.term(it).to_string()).collect();
        assert_eq!(values, ["3", "x", "4"]);
        let [first, _, last] = &table.ranges[..] else { panic!() };
        assert!(first.high.is_included && last.low.is_included);
        assert_eq!(first.behaviour.pruned, [path(&[2, 2])]);
    }

    #[test]
    fn the_leaf_must_be_clear() {
        assert_eq!(message(what_if("(max 1 2)", Varied::Only)), "this tree has no unknown");
        assert_eq!(
            message(what_if("(max ? ?)", Varied::Only)),
            "this tree has more than one unknown"
        );
        assert_eq!(&*what_if("(max 1 B: 2)", Varied::At(path(&[2]))).unwrap().name, "B");
    }
}
