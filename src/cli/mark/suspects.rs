//! Looking for a part that has no column among the columns that no role has taken.

use super::cell::FilledCell;
use super::heading::{Heading, Suggestion};
use super::leftover::Leftovers;
use super::role::{AnswerPart, ColumnRole};
use crate::base::{Fault, guard};
use itertools::Itertools;

/// Fails if a part would go unmarked although some column might hold it.
pub fn check(sheet: &Leftovers) -> Result<(), Fault> {
    let mut open = AnswerPart::ALL.into_iter().filter(|part| !sheet.columns.settled.contains(part));
    open.try_for_each(|part| check_part(sheet, part))
}

/// If no answer can be read in the part's own column, the part is treated as having no column,
/// since its answers may be in another one.
fn check_part(sheet: &Leftovers, part: AnswerPart) -> Result<(), Fault> {
    let own = sheet.columns.place_of(part);
    if own.is_some_and(|place| has_readable_cell(sheet, part, place)) {
        return Ok(());
    }
    let mut suspects = Vec::new();
    for place in sheet.free() {
        guard::poll_now()?;
        if might_hold(sheet, part, place) {
            suspects.push(place);
        }
    }
    let readable = suspects.iter().find(|&&place| has_readable_cell(sheet, part, place));
    let Some(&likeliest) = readable.or(suspects.first()) else { return Ok(()) };
    let lack = match own {
        Some(_) => format!("the column of `{part}` has no answer that can be read"),
        None => format!("no column is called `{part}`"),
    };
    let table = sheet.table;
    let message = format!("{lack}, but {} might hold that part", table.column_name(likeliest));
    let flag = table.flag_for(ColumnRole::Answer(part), likeliest);
    let advice = format!("add {flag} if it does, or --column {part}=none if the part is not asked");
    Err(table.column_fault(message, &advice))
}

fn has_readable_cell(sheet: &Leftovers, part: AnswerPart, place: usize) -> bool {
    sheet.cells(place).any(|cell| cell.reads_as(part))
}

/// The heading is weighed against the cells: the less it suggests the part, the more the cells
/// must look like it.
fn might_hold(sheet: &Leftovers, part: AnswerPart, place: usize) -> bool {
    let cells = sheet.cells(place).collect_vec();
    let title = sheet.table.header.cell(place);
    let suggestion = Suggestion::of(title, part);
    if cells.is_empty() {
        false
    } else if sheet.columns.place_of(part).is_some() {
        let is_asked =
            matches!(suggestion, Suggestion::ThePart | Suggestion::AnyAnswer | Suggestion::Mixed);
        is_asked && cells.iter().any(|cell| is_an_attempt(cell, part))
    } else if part == AnswerPart::Move {
        might_hold_the_move(title, &cells)
    } else {
        // Every exam asks for the value and the cuts, so a sheet seldom lacks them.
        match suggestion {
            Suggestion::ThePart | Suggestion::AnyAnswer => true,
            Suggestion::Bookkeeping => follows_the_key(part, &cells),
            _ if part == AnswerPart::Pruned && is_for_ticks(title, &cells) => true,
            _ => cells.iter().any(|cell| cell.could_be(part)),
        }
    }
}

/// A student may call a move by a letter that the tree does not have.
fn is_an_attempt(cell: &FilledCell, part: AnswerPart) -> bool {
    cell.reads_as(part) || (part == AnswerPart::Move && cell.is_one_letter())
}

/// The exam's page asks for no move, and groups and attempts are numbered as moves are. So numbers
/// count only under a heading that suggests a move or a question.
fn might_hold_the_move(title: &str, cells: &[FilledCell]) -> bool {
    let in_words = cells.iter().filter(|cell| !cell.is_digits() && cell.reads_as(AnswerPart::Move));
    let in_words = in_words.filter(|cell| cell.text.contains(char::is_alphabetic)).count();
    let heading = Heading::new(title);
    match Suggestion::of(title, AnswerPart::Move) {
        Suggestion::ThePart => true,
        Suggestion::AnyAnswer | Suggestion::Mixed => {
            cells.iter().any(|cell| is_an_attempt(cell, AnswerPart::Move))
        }
        Suggestion::PerhapsBookkeeping => {
            in_words > 0 && heading.is_a_sentence() && !heading.is_for_remarks()
        }
        Suggestion::Nothing => 2 * in_words >= cells.len() && has_more_than_initials(cells),
        Suggestion::Bookkeeping => false,
    }
}

/// Whether each cell of one letter reads as a move. Among other letters, an `L` is an initial and
/// does not mean "left".
fn has_more_than_initials(cells: &[FilledCell]) -> bool {
    cells.iter().all(|cell| !cell.is_one_letter() || cell.reads_as(AnswerPart::Move))
}

/// Whether a column that is headed like bookkeeping has answers all the same. A group's number or
/// letter is now and then right by chance, but not in most rows.
fn follows_the_key(part: AnswerPart, cells: &[FilledCell]) -> bool {
    let right = cells.iter().filter(|cell| match part {
        AnswerPart::Value => cell.is_the_right_value(),
        _ => cell.names_only_pruned_nodes() || (cell.is_mostly_leaves() && cell.reads_as(part)),
    });
    2 * right.count() >= cells.len()
}

/// Whether the heading is a leaf's label, so that the cells may be ticks.
fn is_for_ticks(title: &str, cells: &[FilledCell]) -> bool {
    let mut headings = cells.iter().map(|cell| FilledCell { text: title, solution: cell.solution });
    headings.any(|heading| heading.nodes().is_some_and(|nodes| nodes.len() == 1))
}
