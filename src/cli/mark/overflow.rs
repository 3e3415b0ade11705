//! Answers that go on in another column. Without quotes, `G,H` and `5,5` are two cells each.

use super::cell::FilledCell;
use super::heading::Heading;
use super::leftover::Leftovers;
use super::role::{AnswerPart, ColumnRole};
use super::rows::Submission;
use crate::base::{Fault, guard};
use std::collections::HashSet;

/// The most digits after a decimal comma. A longer number is an id or a year.
const MAX_DECIMALS: usize = 3;

/// The most by which a rounded value may differ from the right one.
const ROUNDING: f64 = 0.051;

/// Fails if a cell may be the rest of an answer. A part that `--column` names is not checked.
pub fn check(sheet: &Leftovers) -> Result<(), Fault> {
    if let Some(own) = unsettled_place(sheet, AnswerPart::Value) {
        for submission in sheet.submissions {
            guard::poll()?;
            if has_decimals_in_next_cell(sheet, submission, own) {
                return Err(goes_on(sheet, submission, AnswerPart::Value, own, own + 1));
            }
        }
    }
    if let Some(own) = unsettled_place(sheet, AnswerPart::Pruned) {
        check_numbered_columns(sheet, own)?;
        check_next_column(sheet, own)?;
    }
    Ok(())
}

fn unsettled_place(sheet: &Leftovers, part: AnswerPart) -> Option<usize> {
    sheet.columns.place_of(part).filter(|_| !sheet.columns.settled.contains(&part))
}

fn heading_at(sheet: &Leftovers, place: usize) -> Heading {
    Heading::new(sheet.table.header.cell(place))
}

fn has_decimals_in_next_cell(sheet: &Leftovers, submission: &Submission, own: usize) -> bool {
    let next = own + 1;
    let Some(whole) = sheet.cell(submission, own) else { return false };
    let Some(decimals) = sheet.cell(submission, next) else { return false };
    let are_digits = decimals.is_digits() && decimals.text.len() <= MAX_DECIMALS;
    let Ok(joined) = format!("{}.{}", whole.text, decimals.text).parse::<f64>() else {
        return false;
    };
    if sheet.table.separator != ',' || !are_digits {
        return false;
    }
    if sheet.columns.part_at(next) == Some(AnswerPart::Pruned) {
        // The cuts have then moved one column to the right.
        return sheet.cell(submission, next + 1).is_some_and(|cell| {
            cell.reads_as(AnswerPart::Pruned)
                && (cell.is_mostly_leaves() || cell.names_only_pruned_nodes())
        });
    }
    let heading = heading_at(sheet, next);
    let right = whole.solution.and_then(|solution| solution.value.score());
    let is_right_if_joined = !whole.is_the_right_value()
        && right.is_some_and(|right| (right.to_f64() - joined).abs() < ROUNDING);
    is_right_if_joined || heading.is_for_comments() || heading.is_a_placeholder()
}

/// A column such as `pruned 2` may hold more of the list, wherever it stands.
fn check_numbered_columns(sheet: &Leftovers, own: usize) -> Result<(), Fault> {
    for place in sheet.free() {
        let heading = heading_at(sheet, place);
        let is_sequel = heading.continues(AnswerPart::Pruned)
            || (place == own + 1 && heading.is_a_placeholder());
        if !is_sequel || heading.is_about_an_answer() {
            continue;
        }
        for submission in sheet.submissions {
            guard::poll()?;
            let nodes = sheet.cell(submission, place).and_then(|cell| cell.nodes());
            if nodes.is_some_and(|nodes| !nodes.is_empty()) {
                return Err(goes_on(sheet, submission, AnswerPart::Pruned, own, place));
            }
        }
    }
    Ok(())
}

fn check_next_column(sheet: &Leftovers, own: usize) -> Result<(), Fault> {
    let next = own + 1;
    let heading = heading_at(sheet, next);
    if sheet.columns.student.contains(&next) || heading.is_for_the_key() {
        return Ok(());
    }
    let part = sheet.columns.part_at(next);
    let may_hold_letters = !sheet.columns.is_taken(next) && !heading.is_never_a_letter();
    let mut suspects = Vec::new();
    // A letter that other rows have too, where it continues no list, is a group or a grade.
    let mut usual = HashSet::new();
    for submission in sheet.submissions {
        guard::poll()?;
        let Some(rest) = sheet.cell(submission, next) else { continue };
        let list = sheet.cell(submission, own);
        let is_own_answer = part.is_some_and(|part| rest.reads_as(part));
        match list.map_or(Fit::None, |list| fit(&list, &rest)) {
            _ if is_own_answer => {}
            Fit::Close => suspects.push((submission, rest.text)),
            Fit::Loose if !may_hold_letters => suspects.push((submission, rest.text)),
            _ if may_hold_letters => {
                usual.insert(rest.text);
            }
            _ => {}
        }
    }
    match suspects.into_iter().find(|(_, text)| !usual.contains(text)) {
        Some((submission, _)) => Err(goes_on(sheet, submission, AnswerPart::Pruned, own, next)),
        None => Ok(()),
    }
}

/// How well a cell would do as the rest of a list of leaves.
enum Fit {
    None,
    /// It names leaves that the list lacks.
    Loose,
    /// Those leaves are indeed pruned, or they carry the list on from left to right.
    Close,
}

fn fit(list: &FilledCell, rest: &FilledCell) -> Fit {
    let listed = list.nodes().unwrap_or_default();
    let more = rest.nodes().unwrap_or_default();
    if listed.is_empty() || more.is_empty() || more.iter().any(|node| listed.contains(node)) {
        return Fit::None;
    }
    let comes_later = more.iter().min() > listed.iter().max();
    let is_split_at_commas = listed.len() == 1 || rest.is_mostly_leaves();
    if rest.names_only_pruned_nodes() || (comes_later && is_split_at_commas) {
        Fit::Close
    } else {
        Fit::Loose
    }
}

fn goes_on(
    sheet: &Leftovers,
    row: &Submission,
    part: AnswerPart,
    own: usize,
    other: usize,
) -> Fault {
    let table = sheet.table;
    let subject =
        if part == AnswerPart::Value { "the value seems" } else { "the pruned leaves seem" };
    let line = row.row.line;
    let message = format!("on line {line}, {subject} to go on under {}", table.column_name(other));
    let flag = table.flag_for(ColumnRole::Answer(part), own);
    let advice = format!(
        "put the whole answer in one cell, with quotes round it, or add {flag} if it is whole"
    );
    table.column_fault(message, &advice)
}
