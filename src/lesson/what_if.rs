//! How a search depends on one leaf.
//!
//! The search takes the same steps within each stretch that [`report::sweep`] finds, so one run there
//! speaks for the whole stretch.

use super::Term;
use crate::base::{Datum, Fault, Fields, Num, attempt, excerpt, guard};
use crate::report::{self, Algorithm, Bound, Budget, Line, Options, SMALLER, Stretch};
use crate::search::Depth;
use crate::tree::{GameTree, Open, Path, Turn, Worth};
use itertools::Itertools;
use std::rc::Rc;

/// The most nodes of a tree, which is searched twice for each of its leaves.
const NODES: usize = 1000;

/// The leaf that varies.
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
    pub ranges: Vec<Range>,
}

pub struct Range {
    pub low: End,
    pub high: End,
    pub value: Line,
    pub course: Course,
}

pub struct End {
    pub at: Num,
    pub is_included: bool,
}

/// All that a search shows besides its value.
#[derive(PartialEq)]
pub struct Course {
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
        let mut survey = Survey::default();
        survey.visit(tree, options.depth, &mut Path::default())?;
        let (name, places) = survey.places(tree, varied)?;
        let with = |leaf: &GameTree| {
            places.iter().try_fold(tree.clone(), |tree, path| tree.edit(path, |_| Ok(leaf.clone())))
        };
        let search = |low: &Num, high: &Num, line: Option<Line>| {
            let tree = with(&GameTree::leaf(sample(low, high), tree.span()))?;
            let report = report::run_as_written(&tree, algorithm, options, Budget::default())?;
            let (bound, choice) = (report.bound, report.choice());
            let course =
                Course { bound, choice, pruned: report.pruned().ok_or_else(too_large)?.to_vec() };
            let value =
                line.unwrap_or(Line::flat(report.value.score().cloned().unwrap_or_default()));
            let [low, high] =
                [low, high].map(|at| End { at: at.clone(), is_included: low == high });
            Ok::<_, Fault>(Range { low, high, value, course })
        };
        let (low, high) = options.bounds_or_none();
        let x = GameTree::leaf(sample(&low, &high), tree.span());
        let pieces = || {
            let mut pieces =
                Vec::from_iter(low.is_finite().then(|| search(&low, &low, None)).transpose()?);
            for Stretch { from, to, value } in report::sweep(&with(&x)?, &x, algorithm, options)? {
                pieces.push(search(&from, &to, Some(value))?);
                pieces.extend(to.is_finite().then(|| search(&to, &to, None)).transpose()?);
            }
            Ok(pieces)
        };
        Ok(WhatIf { tree: tree.clone(), name, ranges: merge(pieces().map_err(one_at_a_time)?) })
    }

    /// The value in `range`, in terms of the unknown.
    pub fn term(&self, range: &Range) -> Term {
        let Line { slope, intercept } = range.value.clone();
        let x = Term::Unknown(self.name.clone(), (Num::NegInfinity, Num::Infinity));
        if slope == Num::ZERO {
            Term::Number(intercept)
        } else {
            Term::Sum(vec![(slope, x)], intercept)
        }
    }

    pub fn fields(&self) -> Fields {
        let range = |range: &Range| {
            vec![
                ("from", (&range.low.at).into()),
                ("includes_from", range.low.is_included.into()),
                ("to", (&range.high.at).into()),
                ("includes_to", range.high.is_included.into()),
                (
                    "value",
                    match self.term(range) {
                        Term::Number(number) => number.into(),
                        line => line.to_string().into(),
                    },
                ),
                ("bound", range.course.bound.name().into()),
                ("move", range.course.choice.map(|index| index + 1).into()),
                ("pruned", Datum::list(&range.course.pruned)),
            ]
        };
        vec![
            ("type", "what-if".into()),
            ("unknown", (*self.name).into()),
            ("ranges", Datum::list(self.ranges.iter().map(range))),
        ]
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

/// Joins the neighbours that behave alike. A point that would fit both of its neighbours goes to
/// the one with a constant value, which is why those are joined first.
#[expect(clippy::result_large_err, reason = "`coalesce` hands both ranges back")]
fn merge(pieces: Vec<Range>) -> Vec<Range> {
    let follows = |range: &Range, line: &Line| {
        let is_point = range.low.at == range.high.at;
        range.value == *line || (is_point && range.value.intercept == line.at(&range.low.at))
    };
    let constants = pieces.into_iter().coalesce(|left, right| {
        if left.course == right.course && left.value.slope == Num::ZERO && left.value == right.value
        {
            return Ok(Range { high: right.high, ..left });
        }
        Err((left, right))
    });
    let all = constants.coalesce(|left, right| match () {
        () if left.course != right.course => Err((left, right)),
        () if follows(&right, &left.value) => Ok(Range { high: right.high, ..left }),
        () if follows(&left, &right.value) => Ok(Range { low: left.low, ..right }),
        () => Err((left, right)),
    });
    all.collect()
}

/// The leaves of a tree, down to a depth limit.
#[derive(Default)]
struct Survey {
    leaves: Vec<Path>,
    unknowns: Vec<(Path, Option<Rc<str>>)>,
    nodes: usize,
}

impl Survey {
    /// A part that cannot be computed is left for a search to complain of, if one needs it.
    fn visit(&mut self, tree: &GameTree, depth: Option<u32>, path: &mut Path) -> Result<(), Fault> {
        guard::check_stack()?;
        self.nodes += 1;
        if self.nodes > NODES {
            return Err(too_large());
        }
        let open = match depth {
            Some(0) => tree.at_limit().and_then(|leaf| match leaf.open()? {
                Open::Inner(..) => Ok(Open::Leaf(leaf.value()?.into())),
                leaf => Ok(leaf),
            }),
            _ => tree.open(),
        };
        match attempt(open)? {
            Ok(Open::Leaf(Worth::Score(_))) => self.leaves.push(path.clone()),
            Ok(Open::Unknown(name)) => self.unknowns.push((path.clone(), name)),
            Ok(Open::Inner(Turn::Side(_) | Turn::Chance, children)) => {
                let depth = depth.below(|| tree.is_free());
                for (index, child) in children.enumerate() {
                    let Ok(child) = attempt(child)? else { break };
                    path.0.push(index);
                    self.visit(&child, depth, path)?;
                    path.0.pop();
                }
            }
            Ok(_) => {
                return Err(Fault::new("`what-if` takes a tree of max, min and chance nodes only")
                    .at(tree.span()));
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// What the varied leaf is called, and where it stands.
    fn places(&self, tree: &GameTree, varied: Varied) -> Result<(Rc<str>, Vec<Path>), Fault> {
        let called = |name: Option<&Rc<str>>| -> Vec<Path> {
            let same = self.unknowns.iter().filter(|(_, other)| other.as_ref() == name);
            same.map(|(path, _)| path.clone()).collect()
        };
        let names = || self.unknowns.iter().filter_map(|(_, name)| name.as_ref());
        let path = match varied {
            Varied::Name(name) if names().contains(&name) => {
                return Ok((name.clone(), called(Some(&name))));
            }
            Varied::Name(name) => attempt(tree.find(&name))?.map_err(|_| {
                Fault::new(format!(
                    "`{}` names no unknown and no one leaf of this tree",
                    excerpt(&name)
                ))
                .hint("an unknown is a whole leaf that has no value, as in (min x 4)")
            })?,
            Varied::Only => match (called(None).as_slice(), names().all_equal_value()) {
                ([path], _) => path.clone(),
                ([], Ok(name)) => return Ok((name.clone(), called(Some(name)))),
                _ if self.unknowns.is_empty() => {
                    return Err(Fault::new("this tree has no unknown")
                        .hint("write one as a leaf, as in (min x 4), or name a leaf by its path"));
                }
                _ => {
                    return Err(Fault::new("this tree has more than one unknown")
                        .hint("name the one to vary, as in (what-if (min x 4 ?) x)"));
                }
            },
            Varied::At(path) => path,
        };
        if let Some((_, Some(name))) = self.unknowns.iter().find(|(other, _)| *other == path) {
            return Ok((name.clone(), called(Some(name))));
        }
        if !self.leaves.iter().chain(self.unknowns.iter().map(|(path, _)| path)).contains(&path) {
            return Err(Fault::new(format!("{path} is not a leaf of this search"))
                .hint("`what-if` varies one leaf, or one unknown wherever it stands"));
        }
        let label =
            tree.at(&path)?.tag().label.filter(|label| label.starts_with(char::is_alphabetic));
        Ok((label.unwrap_or_else(|| "x".into()), vec![path]))
    }
}

fn one_at_a_time(fault: Fault) -> Fault {
    match fault.details().unknown {
        Some(_) => fault.hint("`what-if` varies one unknown, and only where it is a whole leaf"),
        None => fault,
    }
}

fn too_large() -> Fault {
    Fault::new("this tree passes the limit of 1,000 nodes for `what-if`").hint(SMALLER)
}
