//! The condition on a tree's unknowns under which a node is pruned.
//!
//! A node is pruned when the best of the earlier siblings at the MAX nodes above it reaches the least
//! of those at the MIN nodes. A chance node hands down no bounds, so the test starts afresh under it.

use super::term::Term;
use crate::base::{Datum, Fault, Fields, Num, guard};
use crate::report::{Algorithm, Fail, Options, Property, SMALLER};
use crate::search::{Cut, Depth, Side};
use crate::tree::{GameTree, Open, Path, Turn, probabilities, reshape};
use itertools::Itertools;
use std::cell::Cell;

/// The most nodes that a condition speaks of.
const NODES: usize = 10_000;

pub struct Condition {
    pub tree: GameTree,
    pub path: Path,
    pub options: Options,
    /// The node is pruned if α reaches β in any of these. `None` if it always is.
    pub tests: Option<Vec<[Term; 2]>>,
}

impl Condition {
    pub fn new(
        tree: &GameTree,
        path: Path,
        algorithm: Algorithm,
        options: &Options,
    ) -> Result<Condition, Fault> {
        if !algorithm.is(Property::Plain)
            || (options.fail, options.cut) == (Fail::Clamped, Cut::Strict)
        {
            return Err(Fault::new(
                "with unknowns, `why` gives the condition for plain alpha-beta only",
            )
            .hint("give the unknowns values, or vary one of them with `what-if`"));
        }
        let terms = Terms { options, room: Cell::new(NODES) };
        let window = options.window();
        let mut bounds = vec![[vec![Term::Number(window.alpha)], vec![Term::Number(window.beta)]]];
        let (mut node, mut depth) = (tree.clone(), options.depth);
        for (ply, &index) in path.0.iter().enumerate() {
            let (Open::Inner(turn, children), false) = (node.open()?, depth == Some(0)) else {
                return Err(Fault::new(format!("{path} lies beyond the depth limit"))
                    .hint("name only nodes that the search could reach"));
            };
            depth = depth.below(|| node.is_free());
            if let (Turn::Side(side), Some(held)) = (turn, bounds.last_mut()) {
                let earlier: Vec<(usize, GameTree)> = match options.from_right {
                    true => reshape::all(children)?
                        .into_iter()
                        .enumerate()
                        .skip(index + 1)
                        .rev()
                        .collect(),
                    false => children
                        .take(index)
                        .enumerate()
                        .map(|(at, child)| child.map(|it| (at, it)))
                        .try_collect()?,
                };
                for (at, sibling) in earlier {
                    let place = Path(path.0[..ply].to_vec()).child(at);
                    held[usize::from(side == Side::Min)].push(terms.of(&sibling, &place, depth)?);
                }
            } else {
                bounds.push([Vec::new(), Vec::new()]);
            }
            node = node.child(index)?;
        }
        let (mut tests, mut is_sure) = (Vec::new(), false);
        for [alphas, betas] in bounds {
            let (alpha, beta) = (Term::best(Side::Max, alphas), Term::best(Side::Min, betas));
            match alpha.reaches(&beta, options.cut) {
                Some(reaches) => is_sure |= reaches,
                None => tests.push([alpha, beta]),
            }
        }
        let tests = (!is_sure).then_some(tests);
        Ok(Condition { tree: tree.clone(), path, options: options.clone(), tests })
    }

    /// Whether the node is pruned, if that is the same for all values of the unknowns.
    pub fn is_pruned(&self) -> Option<bool> {
        self.tests.as_ref().map_or(Some(true), |tests| tests.is_empty().then_some(false))
    }

    /// An expression of the language.
    fn code(&self) -> String {
        let sign = if self.options.cut == Cut::Strict { ">" } else { ">=" };
        let tests =
            self.tests.iter().flatten().map(|[alpha, beta]| format!("({sign} {alpha} {beta})"));
        match (self.is_pruned(), tests.exactly_one()) {
            (Some(is_pruned), _) => is_pruned.to_string(),
            (None, Ok(test)) => test,
            (None, Err(mut tests)) => format!("(or {})", tests.join(" ")),
        }
    }

    /// The fields of any `why`.
    pub fn fields(&self) -> Fields {
        let open = ["at", "alpha", "beta", "bound_from"].map(|name| (name, Datum::Nil));
        let head = [("type", "why".into()), ("pruned", self.is_pruned().into())];
        let read = self.is_pruned().map(|is_pruned| !is_pruned);
        head.into_iter()
            .chain(open)
            .chain([("read", read.into()), ("condition", self.code().into())])
            .collect()
    }
}

/// Turns subtrees into terms.
struct Terms<'a> {
    options: &'a Options,
    room: Cell<usize>,
}

impl Terms<'_> {
    fn of(&self, tree: &GameTree, path: &Path, depth: Option<u32>) -> Result<Term, Fault> {
        guard::check_stack()?;
        let too_large =
            || Fault::new("this condition passes the limit of 10,000 nodes").hint(SMALLER);
        self.room.set(self.room.get().checked_sub(1).ok_or_else(too_large)?);
        let open = if depth == Some(0) { tree.at_limit()?.open() } else { tree.open() };
        let open = open.map_err(|fault| match fault.details().unknown {
            Some(_) => {
                fault.hint("`why` takes an unknown as a whole leaf, and cannot compute with it")
            }
            None => fault,
        });
        let (turn, children) = match open? {
            Open::Leaf(worth) => {
                return Ok(Term::Number(worth.score().cloned().unwrap_or(Num::ZERO)));
            }
            Open::Unknown(name) => {
                let by_path =
                    || format!("?{}", path.0.iter().map(|index| index + 1).format(".")).into();
                let name = name.or(tree.tag().label).unwrap_or_else(by_path);
                return Ok(Term::Unknown(name, self.options.bounds_or_none()));
            }
            Open::Inner(turn, children) => (turn, reshape::all(children)?),
        };
        let depth = if depth == Some(0) { None } else { depth.below(|| tree.is_free()) };
        let terms: Vec<Term> = children
            .iter()
            .enumerate()
            .map(|(at, child)| self.of(child, &path.child(at), depth))
            .try_collect()?;
        Ok(match turn {
            Turn::Side(side) => Term::best(side, terms),
            _ => Term::mean(
                probabilities(children.iter().map(|child| child.tag().weight))?
                    .into_iter()
                    .zip(terms),
            ),
        })
    }
}
