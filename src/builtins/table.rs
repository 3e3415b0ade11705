//! A sequence of maps as a table.

use super::keywords::Keywords;
use crate::answer::{Answer, unlocated};
use crate::base::{Datum, Fault, Fields, excerpt, guard};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, items};
use crate::eval::print::{Capacity, print};
use crate::eval::seq::{ENDLESS, SeqCursor};
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::report::{Table, TableCell};
use itertools::Itertools;

pub const ALL: &[Builtin] = &[Builtin::new(
    "table",
    "(table ROWS :columns [KEY…])",
    "A table with a row for each map or report, and a column for each key, or for those that \
         :columns lists. `figure` writes it as .csv, or plots it as .svg.",
    "(table (for [d [2 4]] {:depth d, :leaves (:leaves (alpha-beta (uniform 3 d)))}))",
)
.lazy(1, MANY, table)];

/// How much of a collection or a tree one cell holds.
const CELL: Capacity = Capacity { open_ended: 10_000, items: 10_000, bytes: 100_000 };

const EXAMPLE: &str = "write the rows as in [{:depth 2, :leaves 5} {:depth 4, :leaves 17}]";

/// One entry of a row.
struct RowEntry {
    key: TableCell,
    cell: TableCell,
}

fn table(call: &mut Call) -> Result<Value, Fault> {
    let keywords = Keywords::read(call, 1, &["columns"])?;
    let chosen = keywords.value(call, "columns", column_names)?;
    let rows = call.take(0).into_value();
    let table = rows.and_then(|rows| table_of(rows, chosen.as_deref()));
    Ok(Answer::Table(table.map_err(|fault| call.blame(0, fault))?).into())
}

/// The name of the column that `key` stands for.
pub fn column_name(key: Value) -> Result<String, Fault> {
    Ok(cell(key)?.text)
}

/// The names of the columns for a vector or a sequence of keys, or for one key.
pub fn column_names(keys: Value) -> Result<Vec<String>, Fault> {
    let names = match keys {
        Value::Vector(_) | Value::Seq(_) => items(keys, column_name)?,
        key => vec![column_name(key)?],
    };
    match names.iter().duplicates().next() {
        Some(name) => Err(Fault::new(format!("the column `{}` is given twice", excerpt(name)))
            .hint("remove one of them")),
        None => Ok(names),
    }
}

fn table_of(rows: Value, chosen: Option<&[String]>) -> Result<Table, Fault> {
    if !matches!(rows, Value::Vector(_) | Value::Seq(_) | Value::Set(_) | Value::Nil) {
        return Err(rows.is_not("a sequence of maps").hint(EXAMPLE));
    }
    let mut rows = SeqCursor::new(rows)?;
    if rows.size_hint() == ENDLESS {
        return Err(Fault::new("these rows are endless").hint("keep some with (take N …)"));
    }
    let mut table = Table::default();
    table.columns = chosen.unwrap_or_default().to_vec();
    while let Some(row) = rows.next()? {
        guard::poll()?;
        let mut cells = Vec::new();
        for entry in row_entries(row.into_value()?, table.rows.len() + 1, chosen)? {
            let column = entry.key.text.clone();
            table.keys.entry(column.clone()).or_insert(entry.key);
            cells.push((column, entry.cell));
        }
        table.push(cells)?;
    }
    let unseen = table.columns.iter().find(|name| !table.keys.contains_key(*name));
    if let Some(name) = unseen.filter(|_| !table.rows.is_empty()) {
        return Err(Fault::new(format!("no row has the key `{}`", excerpt(name)))
            .hint("list in :columns only keys that the rows have"));
    }
    Ok(table)
}

/// The entries of row `number`. Those outside the `chosen` columns are not computed.
fn row_entries(
    row: Value,
    number: usize,
    chosen: Option<&[String]>,
) -> Result<Vec<RowEntry>, Fault> {
    let entries = match row {
        Value::Map(map) => map.entries_as_added(),
        Value::Object(fields) => entries_of_report(fields.to_vec()),
        Value::Answer(answer) => entries_of_report(answer.fields(&unlocated)),
        other => {
            let found = other.description();
            return Err(Fault::new(format!("row {number} is {found}, and not a map")).hint(EXAMPLE));
        }
    };
    let mut kept = Vec::new();
    for (key, value) in entries {
        let key = cell(key)?;
        if chosen.is_none_or(|chosen| chosen.contains(&key.text)) {
            kept.push(RowEntry { key, cell: cell(value.into_value()?)? });
        }
    }
    Ok(kept)
}

/// The fields of a report as the entries of a map, with `-` for `_` as keywords have it.
fn entries_of_report(fields: Fields) -> Vec<(Value, Lazy)> {
    let entries = fields
        .into_iter()
        .map(|(name, datum)| (Value::keyword(&name.replace('_', "-")), Value::from(datum).into()));
    entries.collect()
}

fn cell(value: Value) -> Result<TableCell, Fault> {
    if let Value::Text(text) | Value::Keyword(text) = &value {
        let is_keyword = matches!(value, Value::Keyword(_));
        return Ok(TableCell {
            datum: Datum::Text(text.to_string()),
            text: text.to_string(),
            is_keyword,
        });
    }
    let description = value.description();
    let (printed, _) = print(value, CELL)?;
    if !printed.is_whole {
        return Err(Fault::new(format!("{description} is too large for a cell of this table"))
            .hint("a cell holds 10,000 items at most; keep a part of it, or a number about it"));
    }
    Ok(TableCell { datum: printed.datum, text: printed.text, is_keyword: false })
}
