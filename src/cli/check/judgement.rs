//! Decides whether a verdict may be given. A program that lazymax cannot run is not at fault.

use super::answer_line::failure;
use super::external::ExternalProgram;
use super::plan::{Finding, Plan};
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
    /// The verdict of the test trees. The error says why they give none.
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
        verdict.mistake.take_if(|mistake| plan.rules_out(*mistake));
        if verdict.is_correct {
            verdict.mistake.take_if(|mistake| !plan.can_show(*mistake));
        }
        let is_shown_wrong = !verdict.is_correct && plan.supports(&verdict);
        let verdict = if let Some(finding) = plan.finding.as_ref().filter(|_| !is_shown_wrong) {
            let fault = Fault::new(finding.text.as_str()).hint(finding.advice.as_str());
            Err(Failure { kind: FailureKind::NoAnswer, fault, output: String::new() })
        } else if !plan.supports(&verdict) {
            Err(doubted(&verdict))
        } else if verdict.is_correct && verdict.trees < MIN_TREES {
            let message = format!("only {} of the test trees could be given to it", verdict.trees);
            Err(failure(FailureKind::NoAnswer, &message, ""))
        } else {
            Ok(verdict)
        };
        Ok(Judgement { name: name.to_owned(), plan: Some(plan), verdict })
    }

    /// A fault that is certain, unless a test tree has already shown one.
    pub fn fault_beside_trees(&self) -> Option<&Finding> {
        let finding = self.plan.as_ref()?.finding.as_ref()?;
        (finding.is_certain && self.verdict.is_err()).then_some(finding)
    }

    pub fn is_correct(&self) -> Option<bool> {
        match &self.verdict {
            Ok(verdict) => Some(verdict.is_correct),
            Err(_) => self.fault_beside_trees().map(|_| false),
        }
    }

    pub fn is_optimal(&self) -> Option<bool> {
        match &self.verdict {
            Ok(verdict) => verdict.is_optimal,
            Err(_) => self.fault_beside_trees().map(|_| false),
        }
    }

    pub fn mistake(&self) -> Option<Mistake> {
        match &self.verdict {
            Ok(verdict) => verdict.mistake,
            Err(_) => self.fault_beside_trees()?.mistake,
        }
    }

    /// Why the program has given no answer, on one tree or on all.
    pub fn failure(&self) -> Option<&Failure> {
        match &self.verdict {
            Ok(verdict) => verdict.failure(),
            Err(failure) => self.fault_beside_trees().is_none().then_some(failure),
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
