//! Checking a user's search against minimax and alpha-beta.

use super::{Builtin, MANY};
use crate::answer::Answer;
use crate::eval::call::{Call, Callee};
use crate::eval::keywords::Keywords;
use crate::eval::probe::probe;
use crate::eval::specimen::{Family, Specimen};
use crate::eval::value::Value;
use crate::report::{self, Algorithm, Budget, Finding, Options, Verdict};
use crate::search::{self, Counts, Window};
use crate::tree::{Cause, Fault, GameTree, Num, Reading, View, Worth, guard, notation};
use std::rc::Rc;

/// The seeded trees that are tried after the smallest ones.
const TREES: u64 = 3000;

/// The steps that a search gets for one tree: hundreds of times what a sound one needs.
const STEPS: u64 = 2_000_000;

pub const ALL: &[Builtin] = &[Builtin::new(
    "verify",
    "(verify F :infinities true :alternate false)",
    "Tries your search F on thousands of trees, and shows the smallest on which its value is wrong, or else it reads more leaves than alpha-beta.",
    "(verify (fn [t] (first (children t))))",
)
.lazy(1, MANY, verify)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    None,
    ReadsMore,
    Wrong,
}

/// What to call the function of one tree that argument `index` is.
pub fn name_of(call: &Call, index: usize) -> Result<Rc<str>, Fault> {
    call.callee(index)?;
    call.read(index, |function| match function {
        Value::Function(closure) if closure.arity() == 1 => Ok(closure.name().into()),
        Value::Builtin(builtin) => Ok(builtin.name.into()),
        other => Err(other
            .is_not("a function of one tree")
            .hint("fill in any other parameters, as in #(search % -inf inf)")),
    })
}

fn verify(call: &mut Call) -> Result<Value, Fault> {
    let keywords = Keywords::read(call, 1, &["infinities", "alternate"])?;
    let family = Family {
        has_infinities: keywords.flag(call, "infinities")?.unwrap_or(false),
        alternates: keywords.flag(call, "alternate")?.unwrap_or(true),
    };
    let (name, function) = (name_of(call, 0)?, call.callee(0)?);
    let (mut trees, mut worst) = (0, (Flaw::None, None));
    for specimen in family.smallest().chain((0..TREES).map(|number| family.member(number))) {
        trees += 1;
        let flaw = flaw(&function, &specimen)?;
        if flaw > worst.0 {
            worst = (flaw, Some(specimen));
        }
        if flaw == Flaw::Wrong {
            break;
        }
    }
    let finding = worst.1.map(|specimen| {
        let tree = shrink(&function, family, specimen, worst.0)?.tree()?;
        Ok(Finding {
            witness: report::run(
                &tree,
                Algorithm::AlphaBeta,
                &Options::default(),
                Budget::default(),
            )?,
            notation: notation::write(&tree, usize::MAX)?.text,
            theirs: trial(&function, &tree)?,
        })
    });
    let finding: Result<_, Fault> = finding.transpose();
    Ok(Answer::Verify(Verdict { name, trees, finding: finding? }).into())
}

/// What the function makes of `tree`, or how it fails.
fn trial(function: &Callee, tree: &GameTree) -> Result<Result<(Worth, Counts), Fault>, Fault> {
    match guard::with_fuel(STEPS, || probe(function, tree)) {
        Err(fault) if fault.is(Cause::Interrupted) => Err(fault),
        Err(fault) if fault.is(Cause::Spent) => {
            Ok(Err(Fault::new("the search does not end on this tree")
                .hint("check that it stops at a leaf, and that each call gets a smaller tree")
                .at(function.span())))
        }
        result => Ok(result),
    }
}

fn flaw(function: &Callee, specimen: &Specimen) -> Result<Flaw, Fault> {
    let (tree, reading, mut least) = (specimen.tree()?, Reading::default(), Counts::default());
    let root = View::<Num>::new(&tree, None, &reading);
    let truth = Worth::Score(search::minimax(&root, &mut ())?.value);
    search::alpha_beta(&root, Window::full(), &mut least)?;
    Ok(match trial(function, &tree)? {
        Ok((value, counts)) if value == truth && counts.leaves <= least.leaves => Flaw::None,
        Ok((value, _)) if value == truth => Flaw::ReadsMore,
        _ => Flaw::Wrong,
    })
}

/// Takes smaller trees for as long as one shows the same flaw.
fn shrink(
    function: &Callee,
    family: Family,
    mut specimen: Specimen,
    shown: Flaw,
) -> Result<Specimen, Fault> {
    'smaller: loop {
        for smaller in family.smaller(&specimen) {
            if flaw(function, &smaller)? == shown {
                specimen = smaller;
                continue 'smaller;
            }
        }
        return Ok(specimen);
    }
}
