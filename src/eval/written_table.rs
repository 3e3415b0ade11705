//! The rows of a table as values, which `(:rows TABLE)` gives back with the keys that were written.

use super::map::Map;
use super::value::Value;
use crate::answer::{Answer, Table, TableCell, TableRow};
use crate::base::Fault;

/// The field `name` of `answer`, if that is the rows or the columns of a table.
pub(super) fn written_field(answer: &Answer, name: &str) -> Option<Value> {
    let Answer::Table(table) = answer else { return None };
    match name {
        "columns" => Some(Value::vector(table.columns.iter().map(|name| key(table, name)))),
        "rows" => {
            let rows = table.rows.iter().map(|row| map_of(table, row));
            rows.collect::<Result<Vec<_>, _>>().ok().map(Value::vector)
        }
        _ => None,
    }
}

fn key(table: &Table, column: &str) -> Value {
    table.keys.get(column).map_or_else(|| Value::keyword(column), value_of)
}

fn map_of(table: &Table, row: &TableRow) -> Result<Value, Fault> {
    let mut map = Map::default();
    for (column, cell) in table.cells(row) {
        map = map.with(key(table, column), value_of(cell).into())?;
    }
    Ok(Value::Map(map))
}

fn value_of(cell: &TableCell) -> Value {
    if cell.is_keyword { Value::keyword(&cell.text) } else { cell.datum.clone().into() }
}
