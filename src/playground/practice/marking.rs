//! Marking what a student has struck and written on the drawing.

use crate::base::Fault;
use crate::lesson::{Attempt, Entry, Mark, NodeField, typed};
use crate::playground::protocol::{BoxKind, FilledBox, MarkRequest, MarkedExercise, NamedNode};
use crate::playground::subject::SubjectTree;
use crate::render::lesson;
use crate::render::page::Page;
use crate::tree::{GameTree, Path};
use itertools::Itertools;

pub fn mark(subject: &SubjectTree, request: &MarkRequest) -> Result<MarkedExercise, Fault> {
    let mut entries = Vec::new();
    let mut unmarked = MarkedExercise::default();
    for (index, filled) in request.entries.iter().enumerate() {
        let path = Path::from(&filled.path);
        match read_box(filled) {
            Ok(entry) => entries.push(entry),
            Err(fault) => {
                let sentence = lesson::unreadable(&subject.tree, &path, field_of(filled), &fault);
                unmarked.sentences.push((&sentence).into());
                unmarked.unreadable.push(index);
                unmarked.named.push(named(&subject.tree, &path));
            }
        }
    }
    // To mark the rest would give the cuts away for a slip of the finger.
    if !unmarked.unreadable.is_empty() {
        return Ok(unmarked);
    }
    let pruned = request.pruned.iter().map(Into::into).collect();
    for_page(&Mark::new(subject.search()?, attempt(pruned, entries))?)
}

fn attempt(pruned: Vec<Path>, entries: Vec<Entry>) -> Attempt {
    let root =
        entries.iter().find(|entry| entry.path.0.is_empty() && entry.field == NodeField::Value);
    Attempt {
        value: root.map(|entry| entry.given.clone()),
        value_sign: root.map(|entry| entry.sign).unwrap_or_default(),
        pruned: Some(pruned),
        entries,
        ..Attempt::default()
    }
}

fn for_page(mark: &Mark) -> Result<MarkedExercise, Fault> {
    let text = lesson::MarkText::new(mark, Page::FLOWING)?;
    let wrong_step = mark.report.record().zip(mark.step);
    let first_wrong = wrong_step.and_then(|(record, step)| lesson::deciding_node(record, step));
    let wrong_entries = mark.wrong().map(|checked| &checked.entry.path);
    let mentioned = mark.missed.iter().chain(&mark.extra).chain(wrong_entries).chain(&first_wrong);
    Ok(MarkedExercise {
        correct: mark.is_correct(),
        sentences: text.verdict.iter().chain(&text.wrong_step).map(Into::into).collect(),
        details: text.faults.iter().chain(&text.advice).map(Into::into).collect(),
        missed: mark.missed.iter().map(Into::into).collect(),
        extra: mark.extra.iter().map(Into::into).collect(),
        entries: mark.entries.iter().map(|checked| checked.refuted.is_none()).collect(),
        unreadable: Vec::new(),
        named: mentioned.unique().map(|path| named(&mark.report.tree, path)).collect(),
        step: mark.step.map(|step| step + 1),
        first_wrong: first_wrong.as_ref().map(Into::into),
    })
}

fn named(tree: &GameTree, path: &Path) -> NamedNode {
    NamedNode { path: path.into(), name: lesson::called(tree, path) }
}

fn field_of(filled: &FilledBox) -> NodeField {
    match filled.field {
        BoxKind::Value => NodeField::Value,
        BoxKind::Alpha => NodeField::Alpha,
        BoxKind::Beta => NodeField::Beta,
    }
}

/// Reads the value in a box as `lazymax mark` reads one.
fn read_box(filled: &FilledBox) -> Result<Entry, Fault> {
    let (sign, given) = typed::signed_value(&filled.text)?;
    Ok(Entry { path: (&filled.path).into(), field: field_of(filled), sign, given })
}
