//! A search run on one leaf's value x, for all x at once.
//!
//! Every number in the search is a line in x. Two lines are compared just above the start of a
//! stretch, and where they cross further on, the stretch ends. So within a stretch the search takes
//! the same steps for every x.

use super::{Algorithm, Options};
use crate::base::{Fault, Num, guard};
use crate::search::watched::{Fraction, Stochastic};
use crate::search::{self, Node, Score, Side, Value, Window};
use crate::tree::{GameTree, View, probabilities};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

/// `slope` times x, plus `intercept`. An infinite one has no slope.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub slope: Num,
    pub intercept: Num,
}

/// The x between `from` and `to`, and the value of the search there.
pub struct Stretch {
    pub from: Num,
    pub to: Num,
    pub value: Line,
}

/// The stretches within the bounds of `options`, where x stands for `leaf` in `tree`.
pub fn sweep(
    tree: &GameTree,
    leaf: &GameTree,
    algorithm: Algorithm,
    options: &Options,
) -> Result<Vec<Stretch>, Fault> {
    let Some(search) = algorithm.method(options).sweep else {
        return Err(Fault::new(format!("`what-if` cannot follow `{}`", algorithm.name))
            .hint("it takes a tree of max, min and chance nodes, and a search of one depth"));
    };
    tree.check_unambiguous(false)?;
    let reading = options.reading();
    let (mut from, end) = options.bounds_or_none();
    let mut stretches = Vec::new();
    while from < end {
        guard::poll()?;
        let ends = Rc::new(StretchEnds { from: from.clone(), to: RefCell::new(end.clone()) });
        let x = SweptValue {
            line: Line { slope: Num::ONE, intercept: Num::ZERO },
            ends: Some(ends.clone()),
        };
        let root = SweptNode { view: View::new(tree, options.depth, &reading), leaf, x: &x };
        let Window { alpha, beta, cut } = options.window();
        let window = Window { alpha: alpha.into(), beta: beta.into(), cut };
        let value: SweptValue = search(&root, window.clone(), options)?;
        // Whether the value is a bound depends on these comparisons too.
        let clamped = value.clone().max(window.alpha).min(window.beta);
        let value = if options.fails_hard() { clamped } else { value };
        let to = ends.to.take();
        stretches.push(Stretch { from, to: to.clone(), value: value.line });
        from = to;
    }
    Ok(stretches)
}

impl Line {
    pub fn flat(intercept: Num) -> Line {
        Line { slope: Num::ZERO, intercept }
    }

    pub fn at(&self, x: &Num) -> Num {
        self.intercept.plus(&self.slope.times(x))
    }
}

/// The stretch that is being searched. Its end moves down with each crossing that is found.
struct StretchEnds {
    from: Num,
    to: RefCell<Num>,
}

/// A line whose comparisons shorten its stretch. Only one that depends on x knows the stretch.
#[derive(Clone, Default)]
pub(super) struct SweptValue {
    line: Line,
    ends: Option<Rc<StretchEnds>>,
}

impl SweptValue {
    /// A line that is computed from this one and `other`.
    fn combined(&self, other: &SweptValue, slope: Num, intercept: Num) -> SweptValue {
        let line =
            if intercept.is_finite() { Line { slope, intercept } } else { Line::flat(intercept) };
        SweptValue { line, ends: self.ends.clone().or(other.ends.clone()) }
    }
}

impl From<Num> for SweptValue {
    fn from(number: Num) -> SweptValue {
        SweptValue { line: Line::flat(number), ends: None }
    }
}

impl Ord for SweptValue {
    fn cmp(&self, other: &SweptValue) -> Ordering {
        let a = &self.line;
        let b = &other.line;
        let crosses = a.slope != b.slope && a.intercept.is_finite() && b.intercept.is_finite();
        let Some(ends) = self.ends.as_ref().or(other.ends.as_ref()).filter(|_| crosses) else {
            return a.intercept.cmp(&b.intercept);
        };
        let crossing = b.intercept.minus(&a.intercept).over(&a.slope.minus(&b.slope));
        // Past their crossing, the steeper line is the greater; before it, the flatter one.
        if crossing <= ends.from {
            return a.slope.cmp(&b.slope);
        }
        ends.to.replace_with(|to| crossing.min(to.clone()));
        b.slope.cmp(&a.slope)
    }
}

impl PartialOrd for SweptValue {
    fn partial_cmp(&self, other: &SweptValue) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for SweptValue {
    fn eq(&self, other: &SweptValue) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for SweptValue {}

impl Value for SweptValue {
    type Player = Side;
    type Weight = Option<Num>;

    fn even_odds() -> Option<Num> {
        None
    }

    fn mean(outcomes: impl Iterator<Item = (Option<Num>, SweptValue)>) -> SweptValue {
        let (weights, values): (Vec<_>, Vec<SweptValue>) = outcomes.unzip();
        let shares = probabilities(weights).into_iter().flatten().zip(values);
        shares.fold(SweptValue::zero(), |sum, (p, value)| sum.plus(&value.times(&p.into())))
    }
}

impl Score for SweptValue {
    fn infinity() -> SweptValue {
        Num::Infinity.into()
    }

    fn negate(self) -> SweptValue {
        self.times(&Num::Int(-1).into())
    }
}

/// Searches multiply and divide by probabilities only, so a line stays a line.
impl Fraction for SweptValue {
    fn zero() -> SweptValue {
        SweptValue::default()
    }

    fn plus(&self, other: &SweptValue) -> SweptValue {
        let a = &self.line;
        let b = &other.line;
        self.combined(other, a.slope.plus(&b.slope), a.intercept.plus(&b.intercept))
    }

    fn times(&self, other: &SweptValue) -> SweptValue {
        let a = &self.line;
        let b = &other.line;
        let slope = a.slope.times(&b.intercept).plus(&b.slope.times(&a.intercept));
        self.combined(other, slope, a.intercept.times(&b.intercept))
    }

    fn over(&self, other: &SweptValue) -> SweptValue {
        self.times(&Num::ONE.over(&other.line.intercept).into())
    }
}

/// A node of a tree in which one leaf is x.
pub(super) struct SweptNode<'a> {
    view: View<'a, Num>,
    leaf: &'a GameTree,
    x: &'a SweptValue,
}

impl<'a> SweptNode<'a> {
    fn below(&self, children: impl Iterator<Item = View<'a, Num>>) -> impl Iterator<Item = Self> {
        children.map(|view| SweptNode { view, ..*self })
    }
}

impl search::Tree for SweptNode<'_> {
    type Value = SweptValue;
    type Error = Fault;

    fn node(&self) -> Result<Node<SweptValue, impl Iterator<Item = Self>>, Fault> {
        Ok(match self.view.node()? {
            Node::Leaf(_) if self.view.tree()?.resolved().is_same(self.leaf) => {
                Node::Leaf(self.x.clone())
            }
            Node::Leaf(value) => Node::Leaf(value.into()),
            Node::Turn(mover, children) => Node::Turn(mover, self.below(children)),
            Node::Chance(outcomes) => Node::Chance(self.below(outcomes)),
        })
    }

    fn weight(&self) -> Option<Num> {
        self.view.weight()
    }
}

impl Stochastic for SweptNode<'_> {
    fn probabilities(&self, outcomes: &[Self]) -> Result<Vec<SweptValue>, Fault> {
        let views: Vec<_> = outcomes.iter().map(|outcome| outcome.view.clone()).collect();
        Ok(self.view.probabilities(&views)?.into_iter().map(SweptValue::from).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixtures::*;

    #[test]
    fn the_value_follows_a_leaf_only_between_its_rivals() {
        let x = leaf(0);
        let tree = max(&[leaf(3), min(&[x.clone(), leaf(7)])]);
        let stretches = sweep(&tree, &x, Algorithm::MINIMAX, &Options::default()).unwrap();
        let found = stretches.into_iter().map(|stretch| (stretch.to, stretch.value));
        let expected = [
            (Num::Int(3), Line::flat(Num::Int(3))),
            (Num::Int(7), Line { slope: Num::ONE, intercept: Num::ZERO }),
            (Num::Infinity, Line::flat(Num::Int(7))),
        ];
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}
