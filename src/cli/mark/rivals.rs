//! Two columns whose headings name the same role, such as `value` and `root value`.

use super::cell::FilledCell;
use super::columns::Rival;
use super::keys::exercise_number;
use super::leftover::Leftovers;
use super::role::{Part, Role};
use crate::base::{Fault, guard};
use crate::lesson::typed;
use itertools::Itertools;

/// Fails if the column that was not taken has another answer in some row.
pub fn check(sheet: &Leftovers) -> Result<(), Fault> {
    for &Rival { role, taken, other } in &sheet.columns.rivals {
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
fn disagree(role: Role, ours: Option<&FilledCell>, theirs: &FilledCell) -> bool {
    match role {
        Role::Student => false,
        Role::Exercise => differ(ours, theirs, |cell| exercise_number(cell.text)),
        Role::Answer(Part::Value) => differ(ours, theirs, |cell| typed::value(cell.text).ok()),
        Role::Answer(Part::Pruned) => {
            differ(ours, theirs, |cell| Some(cell.nodes()?.into_iter().sorted().collect_vec()))
        }
        Role::Answer(Part::Move) => differ(ours, theirs, |cell| cell.choice()),
    }
}

fn differ<T: PartialEq>(
    ours: Option<&FilledCell>,
    theirs: &FilledCell,
    read: impl Fn(&FilledCell) -> Option<T>,
) -> bool {
    read(theirs).is_some_and(|theirs| ours.and_then(&read) != Some(theirs))
}
