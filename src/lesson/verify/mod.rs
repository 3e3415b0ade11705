//! Checking a user's search against minimax and alpha-beta.

mod probe;
mod specimen;

pub use probe::OwnSearch;
pub use specimen::Family;

use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::search::{self, Counts, Window};
use crate::tree::{Cause, Fault, Fields, GameTree, Num, Reading, View, Worth, guard, notation};
use specimen::Specimen;
use std::rc::Rc;

/// The seeded trees that are tried after the smallest ones.
const TREES: u64 = 3000;

/// The steps that a search gets for one tree: hundreds of times what a sound one needs.
const STEPS: u64 = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    None,
    ReadsMore,
    Wrong,
}

pub struct Verdict {
    pub name: Rc<str>,
    /// How many trees it was tried on.
    pub trees: u64,
    /// `None` when all is well.
    pub finding: Option<Finding>,
}

/// A tree on which the search goes wrong, or reads too much.
pub struct Finding {
    /// Alpha-beta's search of that tree.
    pub witness: Report,
    pub notation: String,
    /// What the user's search made of it.
    pub theirs: Result<(Worth, Counts), Fault>,
}

impl Finding {
    pub fn is_correct(&self) -> bool {
        self.theirs.as_ref().is_ok_and(|(value, _)| *value == self.witness.value)
    }
}

impl Verdict {
    pub fn new(function: &OwnSearch, family: Family) -> Result<Verdict, Fault> {
        let (mut trees, mut worst) = (0, (Flaw::None, None));
        for specimen in family.smallest().chain((0..TREES).map(|number| family.member(number))) {
            trees += 1;
            let flaw = flaw(function, &specimen)?;
            if flaw > worst.0 {
                worst = (flaw, Some(specimen));
            }
            if flaw == Flaw::Wrong {
                break;
            }
        }
        let finding = worst.1.map(|specimen| {
            let tree = shrink(function, family, specimen, worst.0)?.tree()?;
            Ok(Finding {
                witness: report::run(
                    &tree,
                    Algorithm::ALPHA_BETA,
                    &Options::default(),
                    Budget::default(),
                )?,
                notation: notation::write(&tree, usize::MAX)?.text,
                theirs: trial(function, &tree)?,
            })
        });
        let finding: Result<_, Fault> = finding.transpose();
        Ok(Verdict { name: function.name.clone(), trees, finding: finding? })
    }

    pub fn fields(&self, locate: &dyn Fn(&Fault) -> Fields) -> Fields {
        let finding = self.finding.as_ref();
        let error = finding.and_then(|finding| finding.theirs.as_ref().err());
        let mut fields = vec![
            ("type", "verify".into()),
            ("correct", finding.is_none_or(Finding::is_correct).into()),
            ("optimal", finding.is_none().into()),
            ("tree", finding.map(|finding| finding.notation.as_str()).into()),
        ];
        fields.extend(error.map(|fault| ("error", locate(fault).into())));
        fields
    }
}

/// What the function makes of `tree`, or how it fails.
fn trial(function: &OwnSearch, tree: &GameTree) -> Result<Result<(Worth, Counts), Fault>, Fault> {
    match guard::with_fuel(STEPS, || function.probe(tree)) {
        Err(fault) if fault.is_final() => Err(fault),
        Err(fault) if fault.is(Cause::Spent) => {
            Ok(Err(Fault::new("the search does not end on this tree")
                .hint("check that it stops at a leaf, and that each call gets a smaller tree")
                .at(function.span)))
        }
        result => Ok(result),
    }
}

fn flaw(function: &OwnSearch, specimen: &Specimen) -> Result<Flaw, Fault> {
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
    function: &OwnSearch,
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
