//! Two columns whose headings name the same role, such as `value` and `root value`.

use super::cell::FilledCell;
use super::columns::RivalColumn;
use super::keys::exercise_number;
use super::leftover::Leftovers;
use super::role::{AnswerPart, ColumnRole};
use crate::base::{Fault, guard};
use crate::lesson::typed;
use itertools::Itertools;

/// Fails if the column that was not taken has another answer in some row.
pub fn check(sheet: &Leftovers) -> Result<(), Fault> {
    for &RivalColumn { role, taken, other } in &sheet.columns.rivals {
        for submission in sheet.submissions {
            guard::poll()?;
            let Some(theirs) = sheet.cell(submission, other) else { continue };
            if !disagree(role, sheet.cell(submission, taken).as_ref(), &theirs) {
                continue;
            }
            let table = sheet.table;
            let message = format!(
                "{} and {} could both be `{role}`, and they disagree on line {}",
                table.column_name(taken),
                table.column_name(other),
                submission.row.line
            );
            let flags = [taken, other].map(|place| table.flag_for(role, place));
            return Err(table.column_fault(message, &format!("choose with {}", flags.join(" or "))));
        }
    }
    Ok(())
}

/// A cell that cannot be read as `role` disagrees with nothing: `cuts` may hold a count.
fn disagree<'a>(role: ColumnRole, ours: Option<&FilledCell<'a>>, theirs: &FilledCell<'a>) -> bool {
    match role {
        ColumnRole::Student => false,
        ColumnRole::Exercise => differ(ours, theirs, |cell| exercise_number(cell.text)),
        ColumnRole::Answer(AnswerPart::Value) => {
            differ(ours, theirs, |cell| typed::value(cell.text).ok())
        }
        ColumnRole::Answer(AnswerPart::Pruned) => {
            differ(ours, theirs, |cell| Some(cell.nodes()?.into_iter().sorted().collect_vec()))
        }
        ColumnRole::Answer(AnswerPart::Move) => differ(ours, theirs, FilledCell::choice),
    }
}

fn differ<'a, T: PartialEq>(
    ours: Option<&FilledCell<'a>>,
    theirs: &FilledCell<'a>,
    read: impl Fn(&FilledCell<'a>) -> Option<T>,
) -> bool {
    read(theirs).is_some_and(|theirs| ours.and_then(&read) != Some(theirs))
}
