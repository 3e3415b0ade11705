//! Grading what a program has made of one tree.

use super::{FailureKind, Program, Reply, Specimen, Trial};
use crate::base::{Fault, Num};
use crate::lesson::mistake::SearchVariant;
use crate::search::Cut;
use crate::tree::{GameTree, Path};

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaseGrade {
    Right,
    /// The answer is right, but other leaves are read than the course asks for.
    Wasteful,
    Wrong,
    Failed(FailureKind),
}

/// A tree, and what a program has made of it.
pub struct JudgedCase {
    pub specimen: Specimen,
    pub tree: GameTree,
    pub trial: Trial,
    pub grade: CaseGrade,
}

impl JudgedCase {
    /// Runs `program` on each tree, up to the first on which it fails.
    pub fn run(
        program: &dyn Program,
        specimens: Vec<Specimen>,
        rule: Cut,
    ) -> Result<Vec<JudgedCase>, Fault> {
        let trials = program.run(&specimens)?;
        let mut cases = Vec::new();
        for (specimen, trial) in specimens.into_iter().zip(trials) {
            let Some(trial) = trial else { continue };
            let tree = specimen.tree()?;
            let grade = match &trial {
                Ok(reply) => grade(reply, &tree, rule)?,
                Err(failure) => CaseGrade::Failed(failure.kind),
            };
            cases.push(JudgedCase { specimen, tree, trial, grade });
        }
        Ok(cases)
    }

    pub fn forget_reads(&mut self) {
        if let Ok(reply) = &mut self.trial {
            reply.read = None;
        }
        if self.grade == CaseGrade::Wasteful {
            self.grade = CaseGrade::Right;
        }
    }
}

/// Whether the program must have read leaves that it does not report, as when it works on copies.
///
/// A search that is always right has its value from a leaf. A faulty one may be right by luck, so
/// its reads are only doubted if it never reports any.
pub fn are_reads_incomplete(cases: &[JudgedCase]) -> Result<bool, Fault> {
    let reads =
        cases.iter().filter_map(|case| Some((case, case.trial.as_ref().ok()?.read.as_ref()?)));
    if cases.iter().any(|case| case.grade > CaseGrade::Wasteful) {
        return Ok(reads.into_iter().all(|(_, read)| read.is_empty()));
    }
    for (case, read) in reads.filter(|(case, _)| case.specimen.needs_a_best_leaf()) {
        let value = case.tree.value()?;
        let has_value =
            |path| case.tree.at(path).and_then(|leaf| leaf.value()).is_ok_and(|own| own == value);
        if !read.iter().any(has_value) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn grade(reply: &Reply, tree: &GameTree, rule: Cut) -> Result<CaseGrade, Fault> {
    let value = tree.value()?;
    let has_right_move = match reply.choice {
        None => true,
        Some(choice) => choice.is_some_and(|index| is_move_worth(tree, index, &value)),
    };
    let has_right_value = reply.value.as_ref().is_none_or(|own| *own == value);
    if !has_right_value || !has_right_move || reply.went_too_deep {
        return Ok(CaseGrade::Wrong);
    }
    let Some(read) = &reply.read else { return Ok(CaseGrade::Right) };
    let needed = leaves_read(tree, Some(rule))?;
    // A course that cuts only on α > β wants the ties read, so fewer leaves are a fault there too.
    let is_wasteful = if rule == Cut::Strict { *read != needed } else { read.len() > needed.len() };
    Ok(if is_wasteful { CaseGrade::Wasteful } else { CaseGrade::Right })
}

fn is_move_worth(tree: &GameTree, index: usize, value: &Num) -> bool {
    tree.child(index).and_then(|child| child.value()).is_ok_and(|own| own == *value)
}

/// The leaves that alpha-beta reads under the rule `cut`, or all of them if there is no rule.
pub fn leaves_read(tree: &GameTree, cut: Option<Cut>) -> Result<Vec<Path>, Fault> {
    Ok(SearchVariant::sound(cut).search(tree)?.read)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::tree;

    #[test]
    fn a_reply_is_graded_by_its_value_its_move_and_its_reads() {
        let tree = tree("(max 3 (min 3 1))");
        let right = Reply { value: Some(Num::Int(3)), choice: Some(Some(0)), ..Reply::default() };
        let reads_all = Reply { read: leaves_read(&tree, None).ok(), ..right.clone() };
        let wrong_move = Reply { choice: Some(Some(1)), ..right.clone() };
        assert_eq!(grade(&right, &tree, Cut::Equal).unwrap(), CaseGrade::Right);
        assert_eq!(grade(&wrong_move, &tree, Cut::Equal).unwrap(), CaseGrade::Wrong);
        assert_eq!(grade(&reads_all, &tree, Cut::Equal).unwrap(), CaseGrade::Wasteful);
        assert_eq!(grade(&reads_all, &tree, Cut::Strict).unwrap(), CaseGrade::Right);
    }
}
