//! The answer of a top-level form. Everything that is rendered is one of these.

use crate::base::{Datum, Fault, Fields};
use crate::lesson::{Lesson, Verdict};
use crate::report::{Algorithm, Comparison, Figure, Options, Report, Seat, Survey, Trials};
use crate::tree::{GameTree, Worth};

pub use crate::report::{Table, TableCell, TableRow};

pub enum Answer {
    Value(Printed),
    Search(Report),
    Mcts(Survey),
    /// A tree that was given as a top-level form, and whose search passed the limit of `nodes`
    /// nodes.
    Unfinished {
        tree: GameTree,
        algorithm: Algorithm,
        nodes: u64,
    },
    Trace(Report),
    Compare(GameTree, Comparison),
    CompareMany(Trials),
    Table(Table),
    Verify(Verdict),
    Lesson(Lesson),
    /// A request to walk through a search on the terminal, perhaps with another one beside it.
    Step(Report, Option<Box<Report>>),
    /// A request to write a file.
    Figure(Figure),
    /// A request to play a game.
    Play {
        tree: GameTree,
        seats: Option<Vec<Seat>>,
        options: Options,
    },
}

/// A value as text and as data.
pub struct Printed {
    pub text: String,
    pub datum: Datum,
    /// Whether there was room for all of it.
    pub is_whole: bool,
    /// The tree that the value was written as, if it is a nested list.
    pub tree: Option<GameTree>,
    /// Advice on how to search the value, if the user may have meant it as a tree.
    pub hint: Option<String>,
}

impl Answer {
    /// What it is worth as a leaf or a number, if it can be one.
    pub fn worth(&self) -> Option<&Worth> {
        if let Answer::Search(report) = self { Some(&report.value) } else { None }
    }

    /// The field of its JSON object that is called `name`. A search computes no other field.
    pub fn field(&self, name: &str) -> Option<Datum> {
        let fields = match self {
            Answer::Search(report) => report.fields_where(|field| field == name),
            _ => self.fields(&unlocated),
        };
        fields.into_iter().find(|(field, _)| *field == name).map(|(_, datum)| datum)
    }

    /// The report of the search, if the answer is about exactly one.
    pub fn report(&self) -> Option<&Report> {
        match self {
            Answer::Search(report) | Answer::Trace(report) | Answer::Step(report, _) => {
                Some(report)
            }
            Answer::Lesson(Lesson::Why(why)) => Some(&why.report),
            Answer::Lesson(Lesson::Mark(mark)) => Some(&mark.report),
            Answer::Verify(verdict) => verdict.finding.as_ref().map(|finding| &finding.witness),
            _ => None,
        }
    }

    /// What a watched search has printed. Its text shows this among the steps.
    pub fn printed_within(&self) -> String {
        match self {
            Answer::Trace(report) => report.printed().to_owned(),
            Answer::Step(first, second) => {
                std::iter::once(first).chain(second.as_deref()).map(Report::printed).collect()
            }
            _ => String::new(),
        }
    }

    /// The tree that `it` stands for afterwards.
    pub fn tree(&self) -> Option<&GameTree> {
        match self {
            Answer::Value(printed) => printed.tree.as_ref(),
            Answer::Unfinished { tree, .. } | Answer::Compare(tree, _) => Some(tree),
            Answer::Lesson(Lesson::WhatIf(table)) => Some(&table.tree),
            Answer::Lesson(Lesson::Condition(condition)) => Some(&condition.tree),
            Answer::CompareMany(trials) => trials.suspect(),
            Answer::Figure(figure) => figure.tree.as_ref(),
            Answer::Mcts(survey) => Some(&survey.tree),
            _ => self.report().map(|report| &report.tree),
        }
    }

    /// The fields of its JSON object. `locate` gives those of an error within it.
    pub fn fields(&self, locate: &dyn Fn(&Fault) -> Fields) -> Fields {
        match self {
            Answer::Value(Printed { datum, is_whole, .. }) => {
                let mut fields = vec![("value", datum.clone())];
                if !is_whole {
                    fields.push(("truncated", true.into()));
                }
                with_type("value", fields)
            }
            Answer::Search(report) => report.fields(),
            Answer::Mcts(survey) => survey.fields(),
            Answer::Unfinished { algorithm, nodes, .. } => with_type(
                "unfinished",
                vec![
                    ("algorithm", algorithm.name.into()),
                    ("nodes", (*nodes).into()),
                    ("message", unfinished(*algorithm).into()),
                ],
            ),
            Answer::Trace(report) | Answer::Step(report, _) => trace_fields(report),
            Answer::Compare(_, comparison) => {
                [comparison.fields(locate), vec![("trees", 1_u64.into())]].concat()
            }
            Answer::CompareMany(trials) => trials.fields(locate),
            Answer::Table(table) => table.fields(),
            Answer::Verify(verdict) => {
                let error =
                    verdict.failure().map(|failure| ("error", locate(&failure.fault).into()));
                verdict.fields("verify").into_iter().chain(error).collect()
            }
            Answer::Play { .. } => with_type("game", Vec::new()),
            Answer::Lesson(lesson) => lesson.fields(),
            Answer::Figure(figure) => {
                with_type("figure", vec![("file", figure.file.as_str().into())])
            }
        }
    }
}

/// A trace has the fields of its search, except for the first, which is the type.
pub fn trace_fields(report: &Report) -> Fields {
    with_type("trace", report.fields().split_off(1))
}

/// `fields`, after a first field that names the type of their object.
fn with_type(name: &str, mut fields: Fields) -> Fields {
    fields.insert(0, ("type", name.into()));
    fields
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

/// The advice for an [`Answer::Unfinished`]: the calls that would search its tree.
pub fn unfinished(algorithm: Algorithm) -> String {
    let name = algorithm.name;
    let timed = if algorithm.is_for_players() {
        ""
    } else {
        ", or (deepen it :time 2) for two seconds' worth"
    };
    format!("use ({name} it) for the whole search, ({name} it :depth 4) for its top{timed}")
}
