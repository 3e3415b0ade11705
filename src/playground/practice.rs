//! Exercises on the drawing, and their marking.

use super::protocol::{
    BlankExercise, BoxKind, ExerciseRequest, FilledBox, MarkRequest, MarkedExercise,
};
use super::subject::SubjectTree;
use super::{tree_text, watch};
use crate::base::Fault;
use crate::lesson::{Attempt, Entry, Mark, NodeField, Setter, Wishes, typed};
use crate::render::lesson;
use crate::render::page::Page;
use crate::render::words::{closing, number};
use crate::report::{Algorithm, Drawing, Fail, Options, Property, Setting};
use crate::tree::Sum;
use itertools::Itertools;

/// The text of the tree that `lazymax quiz` sets first for this seed and shape.
pub fn exercise(request: &ExerciseRequest) -> Result<String, Fault> {
    let wishes = Wishes {
        branching: request.branching.max(2).into(),
        depth: Some(request.depth.max(2).into()),
        cutoffs: None,
        is_deep: false,
        has_tie: false,
    };
    let exercise = Setter::new(wishes, request.seed)?.set()?;
    tree_text::indented(&exercise.report.tree, 0)
}

/// The tree with nothing of the answer, and the student's task.
pub fn question(subject: &SubjectTree) -> Result<BlankExercise, Fault> {
    let SubjectTree { tree, algorithm, options, .. } = subject;
    let has_window = !algorithm.is_for_players() && !algorithm.is(Property::Exhaustive);
    let side = if options.from_right { "right" } else { "left" };
    let rule = if has_window { cutoff_rule(options) } else { String::new() };
    let mut sentences = vec![format!("Search with {} from the {side}{rule}.", algorithm.name)];
    sentences.extend(givens(*algorithm, options));
    Ok(BlankExercise {
        task: sentences.join(" "),
        has_window,
        from_right: options.from_right,
        drawing: watch::drawn_exercise(&Drawing::blank(tree, options)?),
    })
}

/// The end of the task's sentence, such as `, cutting once α ≥ β and failing hard`.
fn cutoff_rule(options: &Options) -> String {
    let failing = match options.fail {
        Fail::Soft => "",
        Fail::Hard => " and failing hard",
        Fail::Clamped => " and clamping each value before the test",
    };
    format!(", cutting once α {} β{failing}", closing(options.cut))
}

/// A sentence for each option on which the answer depends, and which the drawing does not show.
fn givens(algorithm: Algorithm, options: &Options) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((alpha, beta)) = &options.window
        && algorithm.takes(Setting::Window)
    {
        sentences.push(format!("Start with α = {} and β = {}.", number(alpha), number(beta)));
    }
    if let Some((low, high)) = &options.bounds
        && algorithm.takes(Setting::Bounds)
    {
        sentences.push(format!("Every leaf lies between {} and {}.", number(low), number(high)));
    }
    if let Some(sum) = &options.sum
        && algorithm.takes(Setting::Sum)
    {
        sentences.push(match sum {
            Sum::AtMost(most) => format!("No payoff sums to more than {}.", number(most)),
            Sum::Within(low, high) => {
                format!("Every payoff sums to between {} and {}.", number(low), number(high))
            }
        });
    }
    sentences
}

pub fn mark(subject: &SubjectTree, request: &MarkRequest) -> Result<MarkedExercise, Fault> {
    let entries: Vec<Entry> = request.entries.iter().map(read_box).try_collect()?;
    let root =
        entries.iter().find(|entry| entry.path.0.is_empty() && entry.field == NodeField::Value);
    let attempt = Attempt {
        value: root.map(|entry| entry.given.clone()),
        value_sign: root.map(|entry| entry.sign).unwrap_or_default(),
        pruned: Some(request.pruned.iter().map(Into::into).collect()),
        entries,
        ..Attempt::default()
    };
    let mark = Mark::new(subject.search()?, attempt)?;
    let lines = lesson::mark(&mark, Page::FLOWING)?;
    Ok(MarkedExercise {
        correct: mark.is_correct(),
        sentences: lines.iter().map(Into::into).collect(),
        missed: mark.missed.iter().map(Into::into).collect(),
        extra: mark.extra.iter().map(Into::into).collect(),
        entries: mark.entries.iter().map(|checked| checked.refuted.is_none()).collect(),
        step: mark.step.map(|step| step + 1),
    })
}

/// Reads the value in a box as `lazymax mark` reads one.
fn read_box(filled: &FilledBox) -> Result<Entry, Fault> {
    let field = match filled.field {
        BoxKind::Value => NodeField::Value,
        BoxKind::Alpha => NodeField::Alpha,
        BoxKind::Beta => NodeField::Beta,
    };
    let (sign, given) = typed::signed_value(&filled.text)?;
    Ok(Entry { path: (&filled.path).into(), field, sign, given })
}
