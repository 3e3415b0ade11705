//! The condition on a tree's unknowns under which a node is pruned.
//!
//! A node is pruned when the best of the earlier siblings at the MAX nodes above it reaches the least
//! of those at the MIN nodes. A chance node hands down no bounds, so the test starts afresh under it.

use super::term::Term;
use crate::base::{Datum, Fault, Fields, Num, guard};
use crate::report::{Algorithm, Fail, Options, Property, SMALLER};
use crate::search::{Cut, Depth, Side};
use crate::tree::{Children, GameTree, Open, Path, Turn, probabilities, reshape};
use itertools::Itertools;
use std::rc::Rc;

/// The most nodes that a condition speaks of.
const MAX_NODES: usize = 10_000;

pub struct Condition {
    pub tree: GameTree,
    pub path: Path,
    pub options: Options,
    /// The node is pruned if any of these tests holds. `None` if it always is.
    pub tests: Option<Vec<CutoffTest>>,
}

/// The test whether α reaches β.
pub struct CutoffTest {
    pub alpha: Term,
    pub beta: Term,
}

/// The values that have raised α and lowered β, since the root or since a chance node.
#[derive(Default)]
struct BoundTerms {
    alphas: Vec<Term>,
    betas: Vec<Term>,
}

impl Condition {
    pub fn new(
        tree: &GameTree,
        path: Path,
        algorithm: Algorithm,
        options: &Options,
    ) -> Result<Condition, Fault> {
        let clamps_before_strict_test = options.fail == Fail::Clamped && options.cut == Cut::Strict;
        if !algorithm.is(Property::Plain) || clamps_before_strict_test {
            return Err(Fault::new(
                "with unknowns, `why` gives the condition for plain alpha-beta only",
            )
            .hint("give the unknowns values, or vary one of them with `what-if`"));
        }
        let bounds = TermBuilder { options, nodes_left: MAX_NODES }.bounds_along(tree, &path)?;
        let tests = open_tests(bounds, options.cut);
        Ok(Condition { tree: tree.clone(), path, options: options.clone(), tests })
    }

    /// Whether the node is pruned, if that is the same for all values of the unknowns.
    pub fn is_pruned(&self) -> Option<bool> {
        match &self.tests {
            None => Some(true),
            Some(tests) if tests.is_empty() => Some(false),
            Some(_) => None,
        }
    }

    /// The condition as an expression of the language.
    fn code(&self) -> String {
        if let Some(is_pruned) = self.is_pruned() {
            return is_pruned.to_string();
        }
        let sign = if self.options.cut == Cut::Strict { ">" } else { ">=" };
        let tests = self.tests.iter().flatten();
        let tests = tests.map(|CutoffTest { alpha, beta }| format!("({sign} {alpha} {beta})"));
        tests.exactly_one().unwrap_or_else(|mut tests| format!("(or {})", tests.join(" ")))
    }

    /// The same fields as a `why` without unknowns has.
    pub fn fields(&self) -> Fields {
        vec![
            ("type", "why".into()),
            ("pruned", self.is_pruned().into()),
            ("at", Datum::Nil),
            ("alpha", Datum::Nil),
            ("beta", Datum::Nil),
            ("bound_from", Datum::Nil),
            ("read", self.is_pruned().map(|is_pruned| !is_pruned).into()),
            ("condition", self.code().into()),
        ]
    }
}

/// The tests that depend on the unknowns, or `None` if some test always holds.
fn open_tests(bounds: Vec<BoundTerms>, cut: Cut) -> Option<Vec<CutoffTest>> {
    let mut tests = Vec::new();
    for BoundTerms { alphas, betas } in bounds {
        let alpha = Term::best(Side::Max, alphas);
        let beta = Term::best(Side::Min, betas);
        match alpha.reaches(&beta, cut) {
            Some(true) => return None,
            Some(false) => {}
            None => tests.push(CutoffTest { alpha, beta }),
        }
    }
    Some(tests)
}

/// Turns subtrees into terms.
struct TermBuilder<'a> {
    options: &'a Options,
    nodes_left: usize,
}

impl TermBuilder<'_> {
    /// The bounds on the way down `path`: one set for the root, and one for each chance node.
    fn bounds_along(&mut self, tree: &GameTree, path: &Path) -> Result<Vec<BoundTerms>, Fault> {
        let window = self.options.window();
        let mut finished = Vec::new();
        let mut current = BoundTerms {
            alphas: vec![Term::Number(window.alpha)],
            betas: vec![Term::Number(window.beta)],
        };
        let mut node = tree.clone();
        let mut node_path = Path::default();
        let mut depth = self.options.depth;
        for &index in &path.0 {
            let (turn, children) = match node.open()? {
                Open::Inner(turn, children) if depth != Some(0) => (turn, children),
                _ => return Err(super::beyond_depth_limit(path)),
            };
            depth = depth.below(|| node.is_free());
            if let Turn::Side(side) = turn {
                let terms =
                    if side == Side::Max { &mut current.alphas } else { &mut current.betas };
                for (place, sibling) in self.searched_before(index, children)? {
                    terms.push(self.term(&sibling, &node_path.child(place), depth)?);
                }
            } else {
                finished.push(std::mem::take(&mut current));
            }
            node = node.child(index)?;
            node_path.0.push(index);
        }
        finished.push(current);
        Ok(finished)
    }

    /// The children that are searched before the one at `index`, with their places.
    fn searched_before(
        &self,
        index: usize,
        children: Children,
    ) -> Result<Vec<(usize, GameTree)>, Fault> {
        if self.options.from_right {
            let all = reshape::all(children)?.into_iter().enumerate();
            return Ok(all.skip(index + 1).rev().collect());
        }
        children.take(index).enumerate().map(|(place, child)| Ok((place, child?))).collect()
    }

    fn term(&mut self, tree: &GameTree, path: &Path, depth: Option<u32>) -> Result<Term, Fault> {
        guard::check_stack()?;
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or_else(too_large)?;
        let open = if depth == Some(0) { tree.at_limit()?.open() } else { tree.open() };
        let (turn, children) = match open.map_err(with_hint_on_unknowns)? {
            Open::Leaf(worth) => {
                return Ok(Term::Number(worth.score().cloned().unwrap_or(Num::ZERO)));
            }
            Open::Unknown(name) => {
                let name = name.or(tree.tag().label).unwrap_or_else(|| name_by_path(path));
                return Ok(Term::Unknown { name, bounds: self.options.bounds_or_none() });
            }
            Open::Inner(turn, children) => (turn, reshape::all(children)?),
        };
        // A static value that is itself a tree is read whole.
        let depth = if depth == Some(0) { None } else { depth.below(|| tree.is_free()) };
        let mut terms = Vec::new();
        for (place, child) in children.iter().enumerate() {
            terms.push(self.term(child, &path.child(place), depth)?);
        }
        if let Turn::Side(side) = turn {
            return Ok(Term::best(side, terms));
        }
        let probabilities = probabilities(children.iter().map(|child| child.tag().weight))?;
        Ok(Term::mean(probabilities.into_iter().zip(terms)))
    }
}

/// `?2.1` for the `?` at the path [2 1].
fn name_by_path(path: &Path) -> Rc<str> {
    format!("?{}", path.0.iter().map(|index| index + 1).format(".")).into()
}

fn with_hint_on_unknowns(fault: Fault) -> Fault {
    match fault.details().unknown {
        Some(_) => fault.hint("`why` takes an unknown as a whole leaf, and cannot compute with it"),
        None => fault,
    }
}

fn too_large() -> Fault {
    Fault::new("this condition passes the limit of 10,000 nodes").hint(SMALLER)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{path, tree};

    fn code(text: &str, steps: &[usize]) -> String {
        let options = Options::default();
        Condition::new(&tree(text), path(steps), Algorithm::LAZY_NEGAMAX, &options).unwrap().code()
    }

    #[test]
    fn a_node_is_pruned_when_the_earlier_siblings_close_the_window() {
        assert_eq!(code("(max (min 5 a: ?) (min ? 7))", &[2, 2]), "(>= (min 5 a) ?2.1)");
        assert_eq!(code("(max 5 (min ? 2 7))", &[2, 3]), "true");
        assert_eq!(code("(max ? (min 2 7))", &[2, 1]), "false");
    }

    #[test]
    fn no_bound_passes_a_chance_node() {
        assert_eq!(code("(max 5 (chance (min 2 ?) 1))", &[2, 1, 2]), "false");
    }
}
