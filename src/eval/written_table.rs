//! The rows of a table as the script wrote them, which `(:rows TABLE)` gives back.

use super::value::Value;
use crate::answer::Answer;

pub struct WrittenTable {
    /// The key of each column.
    pub columns: Value,
    /// A map for each row.
    pub rows: Value,
}

/// The field `name` of `answer`, if that is the rows or the columns of a table.
pub(super) fn written_field(answer: &Answer, name: &str) -> Option<Value> {
    let Answer::Table(table) = answer else { return None };
    let written: &WrittenTable = table.as_written.as_deref()?.downcast_ref()?;
    match name {
        "columns" => Some(written.columns.clone()),
        "rows" => Some(written.rows.clone()),
        _ => None,
    }
}
