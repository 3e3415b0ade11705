//! Drawing a search, and explaining its nodes.

use super::predict;
use super::protocol::{
    DrawnNode, FigureRequest, PageDrawing, StyledLine, WatchRequest, WatchableSearch, WatchedSearch,
};
use super::subject::{SubjectTree, options};
use super::tree_text;
use crate::base::{Fault, Num};
use crate::lesson::Why;
use crate::render::figure::{self, Replay};
use crate::render::lesson::explanation;
use crate::render::page::Page;
use crate::render::search::summary;
use crate::render::style::Styled;
use crate::report::{Algorithm, Content, Drawing, Figure, Format, Record};
use crate::tree::{Path, Turn, notation, reshape};

/// The searches that can be watched.
pub fn searches() -> Vec<WatchableSearch> {
    let watchable = Algorithm::ALL.iter().filter(|algorithm| !algorithm.is_engine());
    watchable
        .map(|algorithm| WatchableSearch { name: algorithm.name, about: algorithm.help[0].about })
        .collect()
}

pub fn watch(subject: &SubjectTree, request: &WatchRequest) -> Result<WatchedSearch, Fault> {
    let report = Drawing::search(&subject.tree, subject.watched(), &subject.options)?;
    let drawing = Drawing::of(&report)?;
    let mut drawings = vec![drawn_search(&drawing)];
    if let Some(other) = request.beside.as_deref().and_then(|name| subject.with_search(name)) {
        drawings.push(drawn_search(&Drawing::of(&other.search()?)?));
    }
    let mut notes = Vec::new();
    notes.extend(subject.tree.provenance().map(|from| from.text));
    notes.extend(report.notes.iter().cloned());
    notes.extend(report.doubts().into_iter().map(|doubt| doubt.text));
    let summary = summary(&report, Page::FLOWING).first().map(ToString::to_string);
    Ok(WatchedSearch {
        drawings,
        summary: summary.unwrap_or_default(),
        notes,
        warnings: subject.text.warnings.clone(),
        options: subject.text.options.clone(),
        questions: request.predicts.then(|| predict::questions(&drawing.record)),
    })
}

fn drawn_search(drawing: &Drawing) -> PageDrawing {
    for_page(Replay::new(drawing, false), &drawing.record)
}

/// A blank `drawing`, with space at each node for what a student fills in.
pub fn drawn_exercise(drawing: &Drawing) -> PageDrawing {
    for_page(Replay::new(drawing, true), &drawing.record)
}

fn for_page(replay: Replay, record: &Record) -> PageDrawing {
    let places = (0..record.nodes.len()).map(|id| DrawnNode {
        path: (&record.path(id)).into(),
        turn: record.nodes[id].turn().map(|turn| turn.to_string()),
        leaf: leaf_text(record, id),
        weight: weight_text(record, id),
    });
    PageDrawing { svg: replay.svg, search: replay.search, places: places.collect() }
}

/// The node `id` as it would be typed, if it is a leaf.
fn leaf_text(record: &Record, id: usize) -> Option<String> {
    let node = &record.nodes[id];
    if node.turn().is_some() {
        return None;
    }
    Some(notation::peek(&node.tree.as_ref()?.resolved(), 20).ok()?.text)
}

/// The probability of the node `id`, if it is an outcome of a chance node.
fn weight_text(record: &Record, id: usize) -> Option<String> {
    let node = &record.nodes[id];
    let parent = &record.nodes[node.parent?];
    if parent.turn() != Some(Turn::Chance) {
        return None;
    }
    let even = Num::ONE.over(&parent.children.len().into());
    Some(node.tag.weight.as_ref().unwrap_or(&even).fraction())
}

/// Why the search reads or prunes the node at `path`.
pub fn why(subject: &SubjectTree, path: Path) -> Result<Vec<StyledLine>, Fault> {
    if subject.own.is_some() {
        let sentence = Styled::from("Only your function knows why it reads or skips this node.");
        return Ok(vec![(&sentence).into()]);
    }
    let report = subject.search()?;
    let record = Drawing::of(&report)?.record;
    // This fails if there is no such node.
    subject.tree.at(&path)?;
    Ok(explanation(&Why::new(report, path)?, &record).iter().map(Into::into).collect())
}

/// The contents of a figure's file.
pub fn figure(subject: &SubjectTree, request: &FigureRequest) -> Result<String, Fault> {
    if Format::of(&request.file)? == Format::Lmx {
        return script(subject, request.blank);
    }
    let SubjectTree { tree, options, .. } = subject;
    if request.blank {
        return figure::document(&Figure::blank(&request.file, tree, options)?);
    }
    let mut figure = Figure::search(&request.file, tree, subject.watched(), options)?;
    if let Content::Html(drawing) = &mut figure.content {
        // A replay shows the result after the last step.
        drawing.step = Some(request.step.unwrap_or(drawing.record.steps.len() + 1));
    } else if request.step.is_some() {
        figure = figure.stepped(request.step)?;
    }
    figure::document(&figure)
}

/// The tree as it is drawn, with nothing else of its text. Unless `is_bare`, its options come first.
fn script(subject: &SubjectTree, is_bare: bool) -> Result<String, Fault> {
    // A game computes its static values, so they are written as the leaves at the depth limit.
    let tree = match subject.options.depth {
        Some(depth) if !subject.tree.is_written() => {
            reshape::limit(subject.tree.clone(), depth, None)
        }
        _ => subject.tree.clone(),
    };
    let text = tree_text::indented(&tree, 0)?;
    if is_bare {
        return Ok(text);
    }
    Ok(format!("{}{text}\n", options::set_line(subject.text.options.iter())))
}
