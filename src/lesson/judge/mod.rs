//! Judging somebody's search by what it does on thousands of small trees.

mod diagnosis;
mod family;
mod probe;
mod specimen;

pub use family::Family;
pub use probe::OwnSearch;
pub use specimen::Specimen;

use super::mistake::{Mistake, Style, Suspect};
use super::{Attempt, Mark};
use crate::base::{Fault, Fields, Num, guard};
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::search::Cut;
use crate::tree::{GameTree, Path, notation};
use itertools::Itertools;
use std::collections::HashSet;
use std::time::Duration;

/// How long a tree is made smaller. Each round may have to start the program anew.
const SHRINKING: Duration = Duration::from_secs(10);

pub trait Program {
    /// What it makes of each tree, up to the first on which it fails.
    fn run(&self, trees: &[Specimen]) -> Result<Vec<Trial>, Fault>;

    /// Whether its reads are known even before it has answered.
    fn tells_reads(&self) -> bool {
        false
    }
}

pub type Trial = Result<Reply, Failure>;

#[derive(Clone)]
pub struct Reply {
    pub value: Num,
    /// The move, counted from 0, if it tells moves. It may tell that it has none.
    #[expect(clippy::option_option, reason = "the two kinds of none differ")]
    pub choice: Option<Option<usize>>,
    /// The leaves, each once and from the left, if it tells them.
    pub read: Option<Vec<Path>>,
}

#[derive(Clone)]
pub struct Failure {
    /// `crash`, `timeout` or `no-answer`.
    pub kind: &'static str,
    pub fault: Fault,
    /// The last that the program has said of it.
    pub output: String,
}

pub struct Verdict {
    pub name: String,
    pub family: Family,
    /// How many trees it was tried on.
    pub trees: usize,
    pub is_correct: bool,
    /// `None` where its reads are not known.
    pub is_optimal: Option<bool>,
    pub tells_moves: bool,
    pub mistake: Option<Mistake>,
    /// `None` when all is well.
    pub finding: Option<Finding>,
}

/// The smallest tree on which the search goes wrong, or reads other leaves than it should.
pub struct Finding {
    /// Alpha-beta's search of that tree.
    pub witness: Report,
    pub notation: String,
    /// The leaves that alpha-beta reads.
    pub read: Vec<Path>,
    pub theirs: Trial,
    /// The step of the witness at which their reads part.
    pub step: Option<usize>,
}

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Right,
    Wasteful,
    Wrong,
    Failed(&'static str),
}

/// A tree, and what a program has made of it.
struct Case {
    specimen: Specimen,
    tree: GameTree,
    trial: Trial,
    grade: Grade,
}

/// The leaves that alpha-beta reads under the rule `cut`, or all of them.
fn reads(tree: &GameTree, cut: Option<Cut>) -> Result<Vec<Path>, Fault> {
    let sound = Suspect { style: Style::plain(cut), flaw: None };
    Ok(sound.search(tree, &Options::default(), &HashSet::new())?.read)
}

impl Case {
    fn new(specimen: Specimen, trial: Trial, rule: Cut) -> Result<Case, Fault> {
        let tree = specimen.tree()?;
        let grade = match &trial {
            Err(failure) => Grade::Failed(failure.kind),
            Ok(Reply { value, choice, read }) => {
                let truth = tree.value()?;
                let is_best = |index: usize| {
                    tree.child(index).and_then(|child| child.value()).is_ok_and(|own| own == truth)
                };
                let needed = read.as_ref().map(|_| reads(&tree, Some(rule))).transpose()?;
                match read.as_ref().zip(needed) {
                    _ if *value != truth
                        || choice.is_some_and(|index| !index.is_some_and(is_best)) =>
                    {
                        Grade::Wrong
                    }
                    // A course that cuts on α > β only wants the ties read.
                    Some((read, needed)) if rule == Cut::Strict && *read != needed => {
                        Grade::Wasteful
                    }
                    Some((read, needed)) if read.len() > needed.len() => Grade::Wasteful,
                    _ => Grade::Right,
                }
            }
        };
        Ok(Case { specimen, tree, trial, grade })
    }
}

fn cases(program: &dyn Program, specimens: Vec<Specimen>, rule: Cut) -> Result<Vec<Case>, Fault> {
    let trials = program.run(&specimens)?;
    specimens
        .into_iter()
        .zip(trials)
        .map(|(specimen, trial)| Case::new(specimen, trial, rule))
        .collect()
}

impl Verdict {
    pub fn new(name: &str, program: &dyn Program, family: Family) -> Result<Verdict, Fault> {
        let all = cases(program, family.trees(), family.cut)?;
        let mut worst = all.iter().map(|case| case.grade).max().unwrap_or(Grade::Right);
        let suspect = match worst {
            Grade::Wasteful | Grade::Wrong => diagnosis::suspect(&all, family.cut)?,
            Grade::Right | Grade::Failed(_) => None,
        };
        let mistake = suspect.as_ref().and_then(|suspect| match &suspect.flaw {
            None if worst == Grade::Wrong => {
                suspect.style.takes_ties.then_some(Mistake::BoundTakenAsTie)
            }
            _ => suspect.mistake(family.cut),
        });
        // Failing hard under a strict rule reads more than failing soft, and is right all the same.
        if worst == Grade::Wasteful && suspect.is_some() && mistake.is_none() {
            worst = Grade::Right;
        }
        let replies = || all.iter().filter_map(|case| case.trial.as_ref().ok());
        let tells_reads = replies().any(|reply| reply.read.is_some());
        let (tells_moves, trees) = (replies().any(|reply| reply.choice.is_some()), all.len());
        let bad = all.into_iter().filter(|case| case.grade == worst && worst != Grade::Right);
        let smallest = bad.min_by_key(|case| case.specimen.weight());
        let finding = smallest.map(|case| Finding::new(shrink(program, family, case)?, family.cut));
        Ok(Verdict {
            name: name.to_owned(),
            family,
            trees,
            is_correct: worst <= Grade::Wasteful,
            is_optimal: (tells_reads || program.tells_reads()).then_some(worst == Grade::Right),
            tells_moves,
            mistake,
            finding: finding.transpose()?,
        })
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.finding.as_ref()?.theirs.as_ref().err()
    }

    /// The fields that `verify` and `check` have in common.
    pub fn fields(&self, kind: &str) -> Fields {
        vec![
            ("type", kind.into()),
            ("correct", self.is_correct.into()),
            ("optimal", self.is_optimal.into()),
            ("mistake", self.mistake.map(Mistake::name).into()),
            ("tree", self.finding.as_ref().map(|finding| finding.notation.as_str()).into()),
        ]
    }
}

/// Takes smaller trees for as long as one gets the same grade.
fn shrink(program: &dyn Program, family: Family, mut case: Case) -> Result<Case, Fault> {
    let start = guard::now();
    // Each try of a tree that hangs would take the whole time limit, and small trees came first.
    while case.grade != Grade::Failed("timeout") && guard::now().saturating_sub(start) < SHRINKING {
        let tried = cases(program, family.smaller(&case.specimen), family.cut)?;
        let Some(smaller) = tried.into_iter().find(|other| other.grade == case.grade) else {
            break;
        };
        case = smaller;
    }
    Ok(case)
}

impl Finding {
    fn new(Case { tree, trial, .. }: Case, cut: Cut) -> Result<Finding, Fault> {
        let options = Options { cut, ..Options::default() };
        let witness = report::run(&tree, Algorithm::ALPHA_BETA, &options, Budget::default())?;
        let read = trial.as_ref().ok().and_then(|reply| reply.read.as_ref());
        let leaves = reads(&tree, None)?.into_iter();
        let pruned = read.map(|read| leaves.filter(|leaf| !read.contains(leaf)).collect_vec());
        let mark = Mark::new(witness, Attempt { pruned, ..Attempt::default() })?;
        let (notation, read) = (notation::write(&tree, usize::MAX)?.text, reads(&tree, Some(cut))?);
        Ok(Finding { step: mark.step, witness: mark.report, notation, read, theirs: trial })
    }
}
