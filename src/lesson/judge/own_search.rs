//! A search that a user has written in the language, run on a tree that counts what it forces.

use super::probe::{Meter, MeteredNode};
use super::{Failure, FailureKind, Program, ProgramFacts, Reply, Specimen, Trial};
use crate::base::{Cause, Fault, Span, guard};
use crate::report::{Options, Report};
use crate::tree::order::{Reordering, order};
use crate::tree::{GameTree, Path, Worth, reshape};
use itertools::Itertools;
use std::rc::Rc;

/// The steps that a search gets for one tree: hundreds of times what a sound one needs.
const MAX_STEPS: u64 = 2_000_000;

pub struct OwnSearch {
    pub name: Rc<str>,
    /// Where it was named.
    pub span: Span,
    pub run: Box<dyn Fn(GameTree) -> Result<Worth, Fault>>,
}

impl OwnSearch {
    /// What the search answers for `tree`, and what it read to get there. With a `budget`, it is
    /// stopped after that many nodes, and its steps are kept.
    pub fn report(
        &self,
        tree: &GameTree,
        options: &Options,
        budget: Option<u64>,
    ) -> Result<Report, Fault> {
        let given = reshaped(tree, options)?;
        let meter = match budget {
            Some(budget) => Meter::watching(budget),
            None if given.is_written() => Meter::remembering_all(),
            None => Meter::default(),
        };
        let meter = Rc::new(meter);
        let root_path = budget.map(|_| Path::default());
        let (answer, time) = guard::timed(|| self.metered(&given, root_path, &meter));
        let answer = answer?;
        let worth = match answer.numbers() {
            [value, _move] if !tree.has_players()? => value.clone().into(),
            _ => answer.clone(),
        };
        let report =
            Report { time, ..Report::new(&self.name, tree, options, worth, meter.counts()) };
        if budget.is_none() {
            return Ok(report);
        }
        let options = Options { as_mover: options.as_mover, ..Options::default() };
        Report { tree: given, options, ..report }
            .having_forced(&meter.take_forced(), &meter.take_printed())
    }

    /// Runs the search on a copy of `tree` that counts into `meter`.
    fn metered(
        &self,
        tree: &GameTree,
        path: Option<Path>,
        meter: &Rc<Meter>,
    ) -> Result<Worth, Fault> {
        (self.run)(MeteredNode::root(path, tree.clone(), meter))
    }

    fn reply(&self, tree: &Specimen) -> Result<Reply, Fault> {
        let meter = Rc::new(Meter::remembering_all());
        let answer = self.metered(&tree.tree()?, Some(Path::default()), &meter)?;
        let read = Some(meter.take_leaves_read());
        match answer.numbers() {
            [value] => Ok(Reply { value: Some(value.clone()), read, ..Reply::default() }),
            [value, chosen] => {
                let index = chosen.whole::<usize>().and_then(|place| place.checked_sub(1));
                Ok(Reply {
                    value: Some(value.clone()),
                    choice: Some(index),
                    read,
                    ..Reply::default()
                })
            }
            _ => {
                Err(Fault::new(format!("{answer} is neither a value nor [value move]"))
                    .at(self.span))
            }
        }
    }

    /// Runs the search on `tree`. An error in the search is returned within the [`Trial`], so this
    /// fails only if the work is interrupted.
    fn trial(&self, tree: &Specimen) -> Result<Trial, Fault> {
        let fault = match guard::with_fuel(MAX_STEPS, || self.reply(tree)) {
            Ok(reply) => return Ok(Ok(reply)),
            Err(fault) if fault.is_final() => return Err(fault),
            Err(fault) => fault,
        };
        if !fault.is(Cause::Spent) {
            return Ok(Err(Failure { kind: FailureKind::Crash, fault, output: String::new() }));
        }
        let fault = Fault::new("the search does not end on this tree")
            .hint("check that it stops at a leaf, and that each call gets a smaller tree")
            .at(self.span);
        Ok(Err(Failure { kind: FailureKind::Timeout, fault, output: String::new() }))
    }
}

/// A function takes no options, so those that reshape the tree are applied for it.
fn reshaped(tree: &GameTree, options: &Options) -> Result<GameTree, Fault> {
    let ordered = if options.from_right { order(tree, Reordering::Reverse)? } else { tree.clone() };
    Ok(match options.depth {
        Some(depth) => reshape::limit(ordered, depth, None),
        None => ordered,
    })
}

impl Program for OwnSearch {
    fn facts(&self) -> ProgramFacts {
        ProgramFacts { tells_reads: true, ..ProgramFacts::default() }
    }

    fn run(&self, trees: &[Specimen]) -> Result<Vec<Option<Trial>>, Fault> {
        let trials = trees.iter().map(|tree| self.trial(tree));
        trials.take_while_inclusive(|trial| matches!(trial, Ok(Ok(_)))).map_ok(Some).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{TEXTBOOK, tree};

    #[test]
    fn only_what_the_search_forces_is_counted_and_only_once() {
        let first_leaf_twice = OwnSearch {
            name: "first".into(),
            span: Span::NOWHERE,
            run: Box::new(|tree| {
                tree.child(0)?.child(0)?.value()?;
                Ok(tree.child(0)?.child(0)?.value()?.into())
            }),
        };
        let counts =
            first_leaf_twice.report(&tree(TEXTBOOK), &Options::default(), None).unwrap().counts;
        assert_eq!((counts.nodes, counts.leaves, counts.cutoffs), (3, 1, 2));
    }
}
