//! Judging somebody's search by what it does on thousands of small trees.

mod case;
mod diagnosis;
mod family;
mod generator;
mod own_search;
mod probe;
mod program;
mod specimen;

pub use family::Family;
pub use own_search::OwnSearch;
pub use program::{Failure, FailureKind, Program, ProgramFacts, Reply, Trial};
pub use specimen::Specimen;

use super::mistake::Mistake;
use super::{Attempt, Mark};
use crate::base::{Fault, Fields, guard};
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::search::Cut;
use crate::tree::{Path, notation};
use case::{CaseGrade, JudgedCase, leaves_read};
use diagnosis::Diagnosis;
use itertools::Itertools;
use std::time::Duration;

/// How long to look for a smaller tree that shows the fault. Each round may have to start the program anew.
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(10);

pub struct Verdict {
    pub name: String,
    pub family: Family,
    /// How many trees it was tried on.
    pub trees: usize,
    pub is_correct: bool,
    /// `None` where its reads are not known.
    pub is_optimal: Option<bool>,
    pub facts: ProgramFacts,
    pub tells_values: bool,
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
        let facts = program.facts();
        let mut cases = JudgedCase::run(program, family.trees(), family.cut)?;
        let are_reads_trusted = facts.tells_reads || !case::are_reads_incomplete(&cases)?;
        if !are_reads_trusted {
            cases.iter_mut().for_each(JudgedCase::forget_reads);
        }
        let Diagnosis { worst, mistake } = diagnosis::diagnose(&cases, family, facts)?;
        let replies = cases.iter().filter_map(|case| case.trial.as_ref().ok()).collect_vec();
        let tells_reads = facts.tells_reads || replies.iter().any(|reply| reply.read.is_some());
        let tells_values = replies.iter().any(|reply| reply.value.is_some());
        let tells_moves = replies.iter().any(|reply| reply.choice.is_some());
        let trees = cases.len();
        let mut smallest = smallest_case(program, family, cases, worst)?;
        if !are_reads_trusted {
            smallest.iter_mut().for_each(JudgedCase::forget_reads);
        }
        Ok(Verdict {
            name: name.to_owned(),
            family,
            trees,
            is_correct: worst <= CaseGrade::Wasteful,
            is_optimal: tells_reads.then_some(worst == CaseGrade::Right),
            facts,
            tells_values,
            tells_moves,
            mistake,
            finding: smallest.map(|case| Finding::new(case, family.cut)).transpose()?,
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
fn smallest_case(
    program: &dyn Program,
    family: Family,
    cases: Vec<JudgedCase>,
    worst: CaseGrade,
) -> Result<Option<JudgedCase>, Fault> {
    let bad = cases.into_iter().filter(|case| case.grade == worst && worst != CaseGrade::Right);
    let Some(smallest) = bad.min_by_key(|case| case.specimen.complexity()) else { return Ok(None) };
    shrink(program, family, smallest).map(Some)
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
        fn run(&self, trees: &[Specimen]) -> Result<Vec<Option<Trial>>, Fault> {
            let mut trials = Vec::new();
            for specimen in trees {
                let found = self.search(&specimen.tree()?)?;
                let value = found.value.score().cloned();
                trials.push(Some(Ok(Reply { value, read: Some(found.read), ..Reply::default() })));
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
