//! Exercises on the drawing, and their marking.

use super::edit::pretty;
use super::subject::Subject;
use super::watch::drawn;
use super::{list, path, spans, text, worth};
use crate::base::Fault;
use crate::lesson::{Attempt, Checked, Entry, Field, Mark, Setter, Wishes, nearest};
use crate::render::lesson;
use crate::render::page::Page;
use crate::render::style::Styled;
use crate::render::words::{self, closing, name, number};
use crate::report::{Algorithm, Bound, Drawing, Fail, Options, Property, Setting};
use crate::tree::{Path, Sum};
use itertools::Itertools;
use serde_json::{Value, json};
use std::iter::once;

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
pub fn question(
    Subject { tree, algorithm, options, .. }: &Subject,
    _: &Value,
) -> Result<Value, Fault> {
    let Options { from_right, cut, fail, .. } = options;
    let from = if *from_right { "right" } else { "left" };
    let has_window = !algorithm.is_for_players() && !algorithm.is(Property::Exhaustive);
    let rule = match has_window {
        true => format!(
            ", cutting once α {} β{}",
            closing(*cut),
            match fail {
                Fail::Soft => "",
                Fail::Hard => " and failing hard",
                Fail::Clamped => " and clamping each value before the test",
            }
        ),
        false => String::new(),
    };
    let task = format!("Search with {} from the {from}{rule}.", algorithm.name);
    Ok(Value::from_iter([
        ("task", once(task).chain(givens(*algorithm, options)).join(" ").into()),
        ("hasWindow", has_window.into()),
        ("fromRight", (*from_right).into()),
        ("drawing", drawn(&Drawing::blank(tree, options)?, true)),
    ]))
}

/// The options on which the answer depends, and which the drawing does not show.
fn givens(algorithm: Algorithm, options: &Options) -> impl Iterator<Item = String> {
    let window = options
        .window
        .as_ref()
        .map(|(alpha, beta)| format!("Start with α = {} and β = {}.", number(alpha), number(beta)));
    let bounds = options.bounds.as_ref().map(|(low, high)| {
        format!("Every leaf lies between {} and {}.", number(low), number(high))
    });
    let sum = options.sum.as_ref().map(|sum| match sum {
        Sum::AtMost(most) => format!("No payoff sums to more than {}.", number(most)),
        Sum::Within(low, high) => {
            format!("Every payoff sums to between {} and {}.", number(low), number(high))
        }
    });
    let all = [(Setting::Window, window), (Setting::Bounds, bounds), (Setting::Sum, sum)];
    all.into_iter().filter_map(move |(setting, given)| given.filter(|_| algorithm.takes(setting)))
}

pub fn mark(subject: &Subject, request: &Value) -> Result<Value, Fault> {
    let typed = list(&request["entries"]);
    let entry = |entry: &Value| {
        let field = [Field::Alpha, Field::Beta]
            .into_iter()
            .find(|field| entry["field"] == field.name())
            .unwrap_or(Field::Value);
        Ok(Entry { path: path(&entry["path"]), field, given: worth(signed(entry).1)? })
    };
    let entries: Vec<Entry> = typed.iter().map(entry).collect::<Result<_, Fault>>()?;
    let root = entries.iter().find(|entry| entry.path.0.is_empty() && entry.field == Field::Value);
    let value = root.map(|entry| entry.given.clone());
    let pruned = Some(list(&request["pruned"]).iter().map(path).collect());
    let mut mark =
        Mark::new(subject.search()?, Attempt { value, pruned, entries, ..Attempt::default() })?;
    let mut lines = lesson::mark(&mark, Page::FLOWING)?;
    let wrong_signs = refute_signs(&mut mark, typed);
    if !wrong_signs.is_empty() {
        let verdict = lesson::mark(&mark, Page::FLOWING)?.into_iter().take(1);
        lines = verdict.chain(wrong_signs).chain(lines.into_iter().skip(1)).collect();
    }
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

/// What is typed in a box, as its sign and the rest. A plain number has the sign `=`.
fn signed(entry: &Value) -> (&'static str, &str) {
    let typed = text(&entry["text"]);
    let rest = typed.trim_start_matches(['≤', '≥', '<', '>', '=', ' ']);
    let has = |sign: char| typed[..typed.len() - rest.len()].contains(sign);
    let sign = match (has('<'), has('>'), has('=')) {
        (true, false, true) => "≤",
        (false, true, true) => "≥",
        (true, ..) => "<",
        (_, true, _) => ">",
        _ if has('≤') => "≤",
        _ if has('≥') => "≥",
        _ => "=",
    };
    (sign, rest)
}

/// Marks as wrong each right number whose sign the search does not bear out, and says why.
fn refute_signs(mark: &mut Mark, typed: &[Value]) -> Vec<Styled> {
    let Some(record) = mark.report.record() else { return Vec::new() };
    let refute = |(checked, typed): (&mut Checked, &Value)| {
        let (Entry { path, field, given }, sign) = (&checked.entry, signed(typed).0);
        let node = nearest(record, path);
        let (what, bound) = match field {
            Field::Value => ("the value", record.nodes[node].result.as_ref()?.0),
            Field::Alpha => ("α", Bound::Exact),
            Field::Beta => ("β", Bound::Exact),
        };
        let (truth, why) = match (bound, sign) {
            (_, "=") | (Bound::Exact, "≤" | "≥") | (Bound::Upper, "≤") | (Bound::Lower, "≥") =>
            {
                return None;
            }
            (Bound::Upper, "<") => ("≤", ": it may be just that"),
            (Bound::Lower, ">") => ("≥", ": it may be just that"),
            (Bound::Upper, _) => ("≤", ": what is left unread could only lower it"),
            (Bound::Lower, _) => ("≥", ": what is left unread could only raise it"),
            (Bound::Exact | Bound::Partial, _) => ("exactly", ""),
        };
        let (place, given) = (name(record, node), words::worth(given));
        checked.refuted = record.steps.iter().rposition(|step| step.node == node);
        Some(format!("At {place}, {what} is {truth} {given}, not {sign} {given}{why}.").into())
    };
    let right = mark.entries.iter_mut().zip(typed).filter(|(checked, _)| checked.refuted.is_none());
    right.filter_map(refute).collect()
}
