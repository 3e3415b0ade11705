//! Judging somebody's search by what it does on thousands of small trees.

mod case;
mod diagnosis;
mod family;
mod generator;
mod own_search;
mod probe;
mod specimen;

pub use family::Family;
pub use own_search::OwnSearch;
pub use specimen::Specimen;

use super::mistake::Mistake;
use super::{Attempt, Mark};
use crate::base::{Fault, Fields, Num, guard};
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::search::Cut;
use crate::tree::{Path, notation};
use case::{CaseGrade, JudgedCase, leaves_read};
use itertools::Itertools;
use std::time::Duration;

/// How long to look for a smaller tree that shows the fault. Each round may have to start the program anew.
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(10);

/// The search that is judged.
pub trait Program {
    /// What the program answers for each tree, up to the first on which it fails.
    fn run(&self, trees: &[Specimen]) -> Result<Vec<Trial>, Fault>;

    /// Whether the program is known to report the leaves that it reads, even if it never answers.
    fn tells_reads(&self) -> bool {
        false
    }
}

/// What a program has made of one tree.
pub type Trial = Result<Reply, Failure>;

#[derive(Clone)]
pub struct Reply {
    pub value: Num,
    /// The move, counted from 0. `None` if the program reports no moves, and `Some(None)` if it
    /// reports that it has found none.
    #[expect(clippy::option_option, reason = "the two kinds of none differ")]
    pub choice: Option<Option<usize>>,
    /// The leaves, each once and from the left, if the program reports them.
    pub read: Option<Vec<Path>>,
}

#[derive(Clone)]
pub struct Failure {
    pub kind: FailureKind,
    pub fault: Fault,
    /// The last output of the program before it failed.
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FailureKind {
    Crash,
    NoAnswer,
    Timeout,
}

impl FailureKind {
    pub const ALL: [FailureKind; 3] = [Self::Crash, Self::NoAnswer, Self::Timeout];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            FailureKind::Crash => "crash",
            FailureKind::NoAnswer => "no-answer",
            FailureKind::Timeout => "timeout",
        }
    }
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
    /// The first step of alpha-beta's search from which the program's reads differ.
    pub step: Option<usize>,
}

impl Verdict {
    pub fn new(name: &str, program: &dyn Program, family: Family) -> Result<Verdict, Fault> {
        let cases = JudgedCase::run(program, family.trees(), family.cut)?;
        let mut worst = cases.iter().map(|case| case.grade).max().unwrap_or(CaseGrade::Right);
        let mut mistake = None;
        if matches!(worst, CaseGrade::Wasteful | CaseGrade::Wrong)
            && let Some(variant) = diagnosis::matching_variant(&cases, family.cut)?
        {
            mistake = if variant.flaw.is_none() && worst == CaseGrade::Wrong {
                variant.style.takes_ties.then_some(Mistake::BoundTakenAsTie)
            } else {
                variant.mistake(family.cut)
            };
            // Failing hard under a strict rule reads more than failing soft, and is right all the same.
            if worst == CaseGrade::Wasteful && mistake.is_none() {
                worst = CaseGrade::Right;
            }
        }
        let replies = cases.iter().filter_map(|case| case.trial.as_ref().ok()).collect_vec();
        let tells_reads = program.tells_reads() || replies.iter().any(|reply| reply.read.is_some());
        Ok(Verdict {
            name: name.to_owned(),
            family,
            trees: cases.len(),
            is_correct: worst <= CaseGrade::Wasteful,
            is_optimal: tells_reads.then_some(worst == CaseGrade::Right),
            tells_moves: replies.iter().any(|reply| reply.choice.is_some()),
            mistake,
            finding: smallest_finding(program, family, cases, worst)?,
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

/// The smallest tree that gets the grade `worst`, unless that grade is right.
fn smallest_finding(
    program: &dyn Program,
    family: Family,
    cases: Vec<JudgedCase>,
    worst: CaseGrade,
) -> Result<Option<Finding>, Fault> {
    let bad = cases.into_iter().filter(|case| case.grade == worst && worst != CaseGrade::Right);
    let Some(smallest) = bad.min_by_key(|case| case.specimen.complexity()) else { return Ok(None) };
    Finding::new(shrink(program, family, smallest)?, family.cut).map(Some)
}

/// Takes smaller trees for as long as one gets the same grade.
fn shrink(
    program: &dyn Program,
    family: Family,
    mut case: JudgedCase,
) -> Result<JudgedCase, Fault> {
    // Each try of a tree that hangs would take the whole time limit, and small trees came first.
    if case.grade == CaseGrade::Failed(FailureKind::Timeout) {
        return Ok(case);
    }
    let start = guard::now();
    while guard::now().saturating_sub(start) < MAX_SHRINKING_TIME {
        let tried = JudgedCase::run(program, family.smaller(&case.specimen), family.cut)?;
        match tried.into_iter().find(|other| other.grade == case.grade) {
            Some(smaller) => case = smaller,
            None => break,
        }
    }
    Ok(case)
}

impl Finding {
    fn new(JudgedCase { tree, trial, .. }: JudgedCase, cut: Cut) -> Result<Finding, Fault> {
        let options = Options { cut, ..Options::default() };
        let witness = report::run(&tree, Algorithm::ALPHA_BETA, &options, Budget::default())?;
        let their_reads = trial.as_ref().ok().and_then(|reply| reply.read.as_ref());
        let all_leaves = leaves_read(&tree, None)?.into_iter();
        let pruned = their_reads.map(|read| all_leaves.filter(|it| !read.contains(it)).collect());
        let mark = Mark::new(witness, Attempt { pruned, ..Attempt::default() })?;
        Ok(Finding {
            step: mark.step,
            witness: mark.report,
            notation: notation::write(&tree, usize::MAX)?.text,
            read: leaves_read(&tree, Some(cut))?,
            theirs: trial,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::mistake::{Flaw, SearchVariant};

    impl Program for SearchVariant {
        fn run(&self, trees: &[Specimen]) -> Result<Vec<Trial>, Fault> {
            let mut trials = Vec::new();
            for specimen in trees {
                let found = self.search(&specimen.tree()?)?;
                let value = found.value.score().unwrap().clone();
                trials.push(Ok(Reply { value, choice: None, read: Some(found.read) }));
            }
            Ok(trials)
        }
    }

    fn verdict(flaw: Option<Flaw>) -> Verdict {
        let program = SearchVariant { flaw, ..SearchVariant::sound(Some(Cut::Equal)) };
        Verdict::new("search", &program, Family { depth: Some(2), ..Family::default() }).unwrap()
    }

    #[test]
    fn a_sound_search_is_correct_and_optimal() {
        let verdict = verdict(None);
        assert!(verdict.is_correct && verdict.finding.is_none());
        assert_eq!((verdict.is_optimal, verdict.trees), (Some(true), 3000));
    }

    #[test]
    fn a_flaw_is_named_and_shown_on_a_tree_of_two_leaves() {
        let verdict = verdict(Some(Flaw::FirstChild(None)));
        assert_eq!((verdict.is_correct, verdict.mistake), (false, Some(Mistake::FirstChildOnly)));
        assert_eq!(verdict.finding.unwrap().witness.tree.size(None).unwrap().leaves, 2);
    }
}
