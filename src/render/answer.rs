//! What a top-level form gives, and so all that there is to render.

use crate::base::{Fault, Fields};
use crate::eval::print::{Kept, Printed};
use crate::eval::value::{Opaque, Value};
use crate::lesson::{Lesson, Verdict};
use crate::report::{Algorithm, Comparison, Figure, Options, Report, Survey};
use crate::tree::{GameTree, Worth};
use std::any::Any;
use std::rc::Rc;

pub enum Answer {
    Value(Printed),
    Search(Report),
    Mcts(Survey),
    /// A bare tree that used up its nodes.
    Unfinished {
        tree: GameTree,
        algorithm: Algorithm,
        nodes: u64,
    },
    Trace(Report),
    Compare(GameTree, Comparison),
    Verify(Verdict),
    Lesson(Lesson),
    /// A request to walk through a search on the terminal.
    Step(Report),
    /// A request to write a file.
    Figure(Figure),
    /// A request to sit down at a game.
    Play {
        tree: GameTree,
        seats: Option<Vec<Seat>>,
        options: Options,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Human,
    Ai,
    Random,
    Mcts,
}

impl Seat {
    pub const ALL: [Seat; 4] = [Seat::Human, Seat::Ai, Seat::Random, Seat::Mcts];

    pub fn name(self) -> &'static str {
        ["human", "ai", "random", "mcts"][self as usize]
    }
}

impl Opaque for Answer {
    fn object(&self) -> Fields {
        self.fields(&unlocated)
    }

    fn worth(&self) -> Option<&Worth> {
        if let Answer::Search(report) = self { Some(&report.value) } else { None }
    }

    fn printed(&self) -> Option<&Printed> {
        if let Answer::Value(printed) = self { Some(printed) } else { None }
    }
}

impl From<Answer> for Kept {
    fn from(answer: Answer) -> Kept {
        Rc::new(Box::new(answer))
    }
}

impl From<Answer> for Value {
    fn from(answer: Answer) -> Value {
        Value::Answer(answer.into())
    }
}

impl Answer {
    pub fn of(kept: &Kept) -> Option<&Answer> {
        (&***kept as &dyn Any).downcast_ref()
    }

    /// The one search that it tells of.
    pub fn report(&self) -> Option<&Report> {
        match self {
            Answer::Search(report) | Answer::Trace(report) | Answer::Step(report) => Some(report),
            Answer::Lesson(Lesson::Why(why)) => Some(&why.report),
            Answer::Lesson(Lesson::Mark(mark)) => Some(&mark.report),
            Answer::Verify(verdict) => verdict.finding.as_ref().map(|finding| &finding.witness),
            _ => None,
        }
    }

    /// The tree that `it` stands for afterwards.
    pub fn tree(&self) -> Option<&GameTree> {
        match self {
            Answer::Value(printed) => printed.tree.as_ref(),
            Answer::Unfinished { tree, .. } | Answer::Compare(tree, _) => Some(tree),
            Answer::Lesson(Lesson::WhatIf(table)) => Some(&table.tree),
            Answer::Lesson(Lesson::Condition(condition)) => Some(&condition.tree),
            Answer::Figure(figure) => Some(&figure.tree),
            Answer::Mcts(survey) => Some(&survey.tree),
            _ => self.report().map(|report| &report.tree),
        }
    }

    /// The fields of its JSON object. `locate` gives those of an error within it.
    pub fn fields(&self, locate: &dyn Fn(&Fault) -> Fields) -> Fields {
        let typed = |name: &str, rest: Fields| [vec![("type", name.into())], rest].concat();
        match self {
            Answer::Value(Printed { datum, is_whole, .. }) => {
                let truncated = (!is_whole).then(|| ("truncated", true.into()));
                typed("value", [("value", datum.clone())].into_iter().chain(truncated).collect())
            }
            Answer::Search(report) => report.fields(),
            Answer::Mcts(survey) => survey.fields(),
            Answer::Unfinished { algorithm, nodes, .. } => typed(
                "unfinished",
                vec![
                    ("algorithm", algorithm.name.into()),
                    ("nodes", (*nodes).into()),
                    ("message", unfinished(*algorithm).into()),
                ],
            ),
            Answer::Trace(report) | Answer::Step(report) => {
                typed("trace", report.fields().split_off(1))
            }
            Answer::Compare(_, comparison) => comparison.fields(locate),
            Answer::Verify(verdict) => {
                let error =
                    verdict.failure().map(|failure| ("error", locate(&failure.fault).into()));
                verdict.fields("verify").into_iter().chain(error).collect()
            }
            Answer::Play { .. } => typed("game", Vec::new()),
            Answer::Lesson(lesson) => lesson.fields(),
            Answer::Figure(figure) => typed("figure", vec![("file", figure.file.as_str().into())]),
        }
    }
}

/// The fields of an error, without its place in the source.
pub fn unlocated(fault: &Fault) -> Fields {
    let details = fault.details();
    vec![
        ("type", "error".into()),
        ("message", details.message.as_str().into()),
        ("hint", details.hint.as_deref().into()),
    ]
}

/// Which call to use on a tree that was too large to search bare.
pub fn unfinished(algorithm: Algorithm) -> String {
    let name = algorithm.name;
    let timed = if algorithm.is_for_players() {
        ""
    } else {
        ", or (deepen it :time 2) for two seconds' worth"
    };
    format!("use ({name} it) for the whole search, ({name} it :depth 4) for its top{timed}")
}
