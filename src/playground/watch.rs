//! Drawing a search, and explaining its nodes.

use super::subject::Subject;
use super::{path, predict, spans, text};
use crate::base::Fault;
use crate::lesson::Why;
use crate::render::figure::{self, Replay};
use crate::render::lesson::explanation;
use crate::render::page::Page;
use crate::render::search::summary;
use crate::report::{Algorithm, Drawing, Figure, Record};
use crate::tree::notation;
use itertools::Itertools;
use serde_json::{Value, json};

/// The searches that can be watched.
pub fn searches() -> Value {
    let watchable = Algorithm::ALL.iter().filter(|algorithm| !algorithm.is_engine());
    watchable
        .map(|algorithm| json!({ "name": algorithm.name, "about": algorithm.help[0][1] }))
        .collect()
}

pub fn drawn(drawing: &Drawing, is_filled_in: bool) -> Value {
    let (Replay { svg, search }, record) = (Replay::new(drawing, is_filled_in), &drawing.record);
    let place = |id: usize| {
        let turn = record.nodes[id].turn().map(|turn| turn.to_string());
        json!({ "path": record.path(id).0, "turn": turn, "leaf": leaf(record, id) })
    };
    let places = (0..record.nodes.len()).map(place).collect_vec();
    Value::from_iter([("svg", svg.into()), ("search", search), ("places", places.into())])
}

/// A leaf as it would be typed.
fn leaf(record: &Record, id: usize) -> Option<String> {
    let tree = record.nodes[id].tree.as_ref().filter(|_| record.nodes[id].turn().is_none())?;
    Some(notation::peek(&tree.resolved(), 20).ok()?.text)
}

pub fn watch(subject: &Subject, request: &Value) -> Result<Value, Fault> {
    let report = Drawing::search(&subject.tree, subject.watched(), &subject.options)?;
    let drawing = Drawing::of(&report)?;
    let mut drawings = vec![drawn(&drawing, false)];
    if let Some(other) = subject.with(text(&request["beside"])) {
        drawings.push(drawn(&Drawing::of(&other.search()?)?, false));
    }
    let questions = (request["predicts"] == true).then(|| predict::questions(&drawing.record));
    let read = subject.tree.provenance().map(|from| from.text);
    let doubts = report.doubts().into_iter().map(|doubt| doubt.text);
    let notes = read.into_iter().chain(report.notes.iter().cloned()).chain(doubts).collect_vec();
    let summary = summary(&report, Page::FLOWING).first().map(ToString::to_string);
    let mut answer = json!({ "summary": summary, "notes": notes, "questions": questions });
    answer["drawings"] = drawings.into();
    Ok(answer)
}

pub fn why(subject: &Subject, request: &Value) -> Result<Value, Fault> {
    if subject.own.is_some() {
        return Ok(json!([spans(
            &"Only your function knows why it reads or skips this node.".into()
        )]));
    }
    let report = subject.search()?;
    let (record, path) = (Drawing::of(&report)?.record, path(&request["path"]));
    subject.tree.at(&path)?;
    Ok(explanation(&Why::new(report, path)?, &record).iter().map(spans).collect())
}

pub fn figure(
    subject @ Subject { tree, options, .. }: &Subject,
    request: &Value,
) -> Result<Value, Fault> {
    let figure = match request["blank"] == true {
        true => Figure::blank(text(&request["file"]), tree, options),
        false => Figure::search(text(&request["file"]), tree, subject.watched(), options),
    };
    figure::document(&figure?).map(Value::from)
}
