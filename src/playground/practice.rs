//! Exercises on the drawing, and their marking.

use super::edit::pretty;
use super::subject::Subject;
use super::watch::drawn;
use super::{list, path, spans, text, worth};
use crate::lesson::{Attempt, Entry, Field, Mark, Setter, Wishes};
use crate::render::lesson;
use crate::render::page::Page;
use crate::render::words::closing;
use crate::report::{Drawing, Options};
use crate::tree::{Fault, Path};
use itertools::Itertools;
use serde_json::{Value, json};

/// The tree that `lazymax quiz` sets first for this seed and shape.
pub fn exercise(request: &Value) -> Result<Value, Fault> {
    let whole =
        |name: &str| request[name].as_u64().and_then(|n| u8::try_from(n).ok()).unwrap_or(2).max(2);
    let (branching, depth) = (whole("branching").into(), Some(whole("depth").into()));
    let wishes = Wishes { branching, depth, cutoffs: None, is_deep: false, has_tie: false };
    let exercise = Setter::new(wishes, request["seed"].as_u64().unwrap_or(0))?.set()?;
    pretty(&exercise.report.tree, 0).map(Value::from)
}

/// The tree with nothing of the answer, and what to do with it.
pub fn question(Subject { tree, algorithm, options }: &Subject, _: &Value) -> Result<Value, Fault> {
    let Options { from_right, cut, fails_hard, .. } = options;
    let from = if *from_right { "right" } else { "left" };
    let rule = match algorithm.is_for_players() {
        true => String::new(),
        false => format!(
            ", cutting once α {} β{}",
            closing(*cut),
            if *fails_hard { " and failing hard" } else { "" }
        ),
    };
    let task = format!("Search with {} from the {from}{rule}.", algorithm.name);
    Ok(Value::from_iter([
        ("task", task.into()),
        ("drawing", drawn(&Drawing::blank(tree, options)?, true)),
    ]))
}

pub fn mark(subject: &Subject, request: &Value) -> Result<Value, Fault> {
    let entry = |entry: &Value| {
        let field = [Field::Alpha, Field::Beta]
            .into_iter()
            .find(|field| entry["field"] == field.name())
            .unwrap_or(Field::Value);
        let typed = text(&entry["text"]).trim_start_matches(['≤', '≥', '<', '>', '=', ' ']);
        Ok(Entry { path: path(&entry["path"]), field, given: worth(typed)? })
    };
    let entries: Vec<Entry> =
        list(&request["entries"]).iter().map(entry).collect::<Result<_, Fault>>()?;
    let root = entries.iter().find(|entry| entry.path.0.is_empty() && entry.field == Field::Value);
    let value = root.map(|entry| entry.given.clone());
    let pruned = Some(list(&request["pruned"]).iter().map(path).collect());
    let mark = Mark::new(subject.search()?, Attempt { value, pruned, entries })?;
    let lines = lesson::mark(&mark, Page::FLOWING)?;
    let paths = |paths: &[Path]| paths.iter().map(|path| path.0.clone()).collect_vec();
    Ok(json!({
        "correct": mark.is_correct(),
        "sentences": lines.iter().map(spans).collect_vec(),
        "missed": paths(&mark.missed),
        "extra": paths(&mark.extra),
        "entries": mark.entries.iter().map(|checked| checked.refuted.is_none()).collect_vec(),
        "step": mark.step.map(|step| step + 1),
    }))
}
