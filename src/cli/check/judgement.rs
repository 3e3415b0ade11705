//! Decides whether a verdict may be given. A program that lazymax cannot run is not at fault.

use super::answer_line::failure;
use super::external::ExternalProgram;
use super::plan::Plan;
use super::python::{PythonProgram, Request};
use crate::base::Fault;
use crate::lesson::{Failure, FailureKind, Family, Mistake, Verdict};
use crate::render::verdict::outcome;

/// A pass on fewer trees than this says too little.
const MIN_TREES: usize = 100;

pub struct Judgement {
    pub name: String,
    /// How a Python file was run, if a way was found.
    pub plan: Option<Plan>,
    /// The error says why there is no verdict.
    pub verdict: Result<Verdict, Failure>,
}

impl Judgement {
    pub fn of_external(
        name: &str,
        program: &ExternalProgram,
        family: Family,
    ) -> Result<Judgement, Fault> {
        let verdict = Verdict::new(name, program, family)?;
        let has_answered = verdict.tells_values;
        let verdict = match verdict.failure() {
            Some(failure) if !has_answered => Err(unanswered(failure, &verdict)),
            _ => Ok(verdict),
        };
        Ok(Judgement { name: name.to_owned(), plan: None, verdict })
    }

    pub fn of_python(name: &str, request: &Request) -> Result<Judgement, Fault> {
        let (program, plan) = match PythonProgram::start(request)? {
            Ok(started) => started,
            Err(failure) => {
                return Ok(Judgement { name: name.to_owned(), plan: None, verdict: Err(failure) });
            }
        };
        let mut verdict = Verdict::new(name, &program, plan.family)?;
        if verdict.is_correct {
            verdict.mistake.take_if(|mistake| !plan.can_show(*mistake));
        }
        let verdict = if !plan.supports(&verdict) {
            Err(doubted(&verdict))
        } else if verdict.is_correct && verdict.trees < MIN_TREES {
            let message = format!("only {} of the test trees could be given to it", verdict.trees);
            Err(failure(FailureKind::NoAnswer, &message, ""))
        } else {
            Ok(verdict)
        };
        Ok(Judgement { name: name.to_owned(), plan: Some(plan), verdict })
    }

    /// How the search fails on its real game, unless a test tree has already shown a fault.
    pub fn difference_on_real_game(&self) -> Option<&str> {
        let is_wrong_on_a_tree = self.verdict.as_ref().is_ok_and(|verdict| !verdict.is_correct);
        self.plan.as_ref()?.real_game.difference.as_deref().filter(|_| !is_wrong_on_a_tree)
    }

    /// The verdict of the test trees, unless there is none or the real game overrules it.
    pub fn verdict_of_trees(&self) -> Option<&Verdict> {
        self.verdict.as_ref().ok().filter(|_| self.difference_on_real_game().is_none())
    }

    pub fn is_correct(&self) -> Option<bool> {
        match self.difference_on_real_game() {
            Some(_) => Some(false),
            None => Some(self.verdict_of_trees()?.is_correct),
        }
    }

    pub fn mistake(&self) -> Option<Mistake> {
        match self.difference_on_real_game() {
            Some(_) => self.plan.as_ref()?.real_game.mistake,
            None => self.verdict_of_trees()?.mistake,
        }
    }

    /// Why the program has given no answer, on one tree or on all.
    pub fn failure(&self) -> Option<&Failure> {
        match &self.verdict {
            _ if self.difference_on_real_game().is_some() => None,
            Ok(verdict) => verdict.failure(),
            Err(failure) => Some(failure),
        }
    }
}

/// For a program that has failed on the very first tree.
fn unanswered(first: &Failure, verdict: &Verdict) -> Failure {
    let tree = verdict.finding.as_ref().map_or("", |finding| &finding.notation);
    let hint = format!(
        "answer each line with one such as {{\"value\": 3}}. The first tree was {tree}; \
         for trees of one shape, give --depth and --branching"
    );
    Failure { fault: Fault::new(first.fault.details().message.clone()).hint(hint), ..first.clone() }
}

/// For a program that goes wrong when lazymax runs it by a guess of its own.
fn doubted(verdict: &Verdict) -> Failure {
    let tree = verdict.finding.as_ref().map_or("", |finding| &finding.notation);
    let likeness = verdict.mistake.map(|mistake| format!(", as with {}", mistake.name()));
    let message = format!(
        "it {} on {tree}{}, but the cause may be the way in which lazymax runs it",
        outcome(verdict),
        likeness.unwrap_or_default()
    );
    let hint =
        "search that tree by hand, or give a --call that passes `tree` or `node` to the search";
    let cause = verdict.failure();
    Failure {
        kind: cause.map_or(FailureKind::NoAnswer, |failure| failure.kind),
        fault: Fault::new(message).hint(hint),
        output: cause.map(|failure| failure.output.clone()).unwrap_or_default(),
    }
}
