//! A user's rows of data, under named columns.

use crate::base::{Datum, Fault, Fields, Num, excerpt};
use itertools::Itertools;
use std::collections::HashMap;

const MAX_CELLS: usize = 1_000_000;
const MAX_COLUMNS: usize = 1000;
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Default)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<TableRow>,
    /// The key that each column was written with, by the name of the column.
    pub keys: HashMap<String, TableCell>,
    /// The length of all the text in its cells.
    bytes: usize,
}

/// A cell for each column, or `None` where the row lacks that key. It may end before the columns
/// do.
#[derive(Clone)]
pub struct TableRow(Vec<Option<TableCell>>);

#[derive(Clone)]
pub struct TableCell {
    pub datum: Datum,
    /// As it is printed, but with no quotes around a string and no colon before a keyword.
    pub text: String,
    /// As data, a keyword is a string. This tells the two apart.
    pub is_keyword: bool,
}

impl TableCell {
    pub fn number(&self) -> Option<&Num> {
        if let Datum::Number(number) = &self.datum { Some(number) } else { None }
    }
}

impl TableRow {
    /// The cell in `column`, unless it is missing or nil.
    pub fn get(&self, column: usize) -> Option<&TableCell> {
        self.0.get(column)?.as_ref().filter(|cell| cell.datum != Datum::Nil)
    }
}

impl Table {
    /// Adds a row of cells, each with the name of its column. A new name adds a column.
    pub fn push(&mut self, cells: Vec<(String, TableCell)>) -> Result<(), Fault> {
        let mut row = Vec::new();
        for (name, cell) in cells {
            let column = self.find_or_add_column(&name)?;
            self.bytes += cell.text.len();
            row.resize(row.len().max(column + 1), None);
            if row[column].replace(cell).is_some() {
                let number = self.rows.len() + 1;
                let name = excerpt(&name);
                return Err(Fault::new(format!("two keys of row {number} are named `{name}`"))
                    .hint("give each column a name of its own"));
            }
        }
        self.rows.push(TableRow(row));
        if self.rows.len() * self.columns.len().max(1) > MAX_CELLS || self.bytes > MAX_BYTES {
            return Err(Fault::new("this table passes the limit of 1,000,000 cells or 64 MiB")
                .hint("if the rows are endless, keep some with (take N …)"));
        }
        Ok(())
    }

    fn find_or_add_column(&mut self, name: &str) -> Result<usize, Fault> {
        if let Some(column) = self.columns.iter().position(|known| known == name) {
            return Ok(column);
        }
        if self.columns.len() == MAX_COLUMNS {
            return Err(Fault::new("this table passes the limit of 1,000 columns")
                .hint("each key is a column, so give the rows the same keys"));
        }
        self.columns.push(name.to_owned());
        Ok(self.columns.len() - 1)
    }

    /// The index of the column that is called `name`.
    pub fn column(&self, name: &str) -> Result<usize, Fault> {
        self.columns.iter().position(|known| known == name).ok_or_else(|| {
            let known = self.columns.iter().take(12).map(|known| excerpt(known)).join(", ");
            Fault::new(format!("this table has no column `{}`", excerpt(name)))
                .hint(format!("its columns are: {known}"))
                .suggest(name, self.columns.iter().map(String::as_str))
        })
    }

    pub fn fields(&self) -> Fields {
        vec![
            ("type", "table".into()),
            ("columns", Datum::list(self.columns.iter().cloned())),
            ("rows", Datum::list(self.rows.iter().map(|row| self.row_as_map(row)))),
        ]
    }

    /// The cells that `row` has, each with the name of its column.
    pub fn cells<'a>(
        &'a self,
        row: &'a TableRow,
    ) -> impl Iterator<Item = (&'a str, &'a TableCell)> {
        let cells = self.columns.iter().zip(&row.0);
        cells.filter_map(|(name, cell)| Some((name.as_str(), cell.as_ref()?)))
    }

    fn row_as_map(&self, row: &TableRow) -> Datum {
        let entries = self.cells(row).map(|(name, cell)| (name.to_owned(), cell.datum.clone()));
        Datum::Map(entries.collect())
    }
}
