//! `lazymax mark`: a sheet of answers, marked against the exercises that `quiz` wrote.
//!
//! Every row and every column is accounted for before any mark is given. [`Marking::new`] has the
//! steps in their order.

mod cell;
mod columns;
mod date;
mod grade;
mod heading;
mod keys;
mod leftover;
mod output;
mod overflow;
mod quotes;
mod rivals;
mod role;
mod rows;
mod summary;
mod suspects;
mod table;

use super::console::{Console, warn};
use super::files;
use crate::base::{Fault, Num};
use crate::lesson::typed;
use crate::session::files::decoded;
use crate::session::frontend::Stop;
use crate::syntax::number;
use clap::ValueHint;
use columns::Columns;
use encoding_rs::Encoding;
use grade::{Grader, RowGrade};
use keys::KeyFolder;
use leftover::Leftovers;
use role::{AnswerPart, ColumnFlag};
use rows::{SortedRows, Submission};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use table::AnswerSheet;

#[derive(clap::Args)]
pub struct MarkArgs {
    /// CSV with the columns student, exercise, value, pruned, and move if asked; `-` is standard input
    #[arg(value_name = "ANSWERS", value_hint = ValueHint::FilePath)]
    answers: PathBuf,

    /// The folder that `quiz --out` wrote
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    key: PathBuf,

    /// The column of student, exercise, value, pruned or move: value='Q2' by its heading, value='#3'
    /// by its place, or move=none if the part is not asked
    #[arg(long = "column", value_name = "PART=HEADING")]
    columns: Vec<ColumnFlag>,

    /// How far a value may be from the right one
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<String>,
}

fn tolerance(text: &str) -> Result<String, &'static str> {
    let is_fit = matches!(number(text), Some(Ok(amount)) if amount >= Num::ZERO);
    is_fit.then(|| text.to_owned()).ok_or("give a number that is not negative, such as 0.01")
}

pub fn run(
    args: &MarkArgs,
    encoding: &'static Encoding,
    console: &mut Console,
) -> Result<(), Stop> {
    let name = name_of(&args.answers);
    let text = read(&args.answers, &name, encoding)?;
    let table = AnswerSheet::read(&text, &args.columns).map_err(|fault| within(&name, fault))?;
    let marking = Marking::new(&table, &name, args)?;
    let carried = output::carried(&table.header, &marking.carried);
    if console.is_json {
        for (submission, grade) in marking.graded() {
            console.object(output::object(submission, grade, &carried))?;
        }
    } else {
        console.raw(&output::csv(&marking, &carried)?)?;
    }
    warn(&summary::text(&marking));
    Ok(())
}

/// A sheet that is accounted for, and its grades.
struct Marking<'a> {
    table: &'a AnswerSheet<'a>,
    columns: Columns,
    /// The places of the columns that are copied to the marks.
    carried: Vec<usize>,
    rows: SortedRows<'a>,
    /// One for each submission.
    grades: Vec<RowGrade>,
}

impl<'a> Marking<'a> {
    /// `name` is what errors call the sheet.
    fn new(table: &'a AnswerSheet, name: &str, args: &MarkArgs) -> Result<Marking<'a>, Fault> {
        let folder = KeyFolder::open(&args.key)?;
        let laid_out = lay_out(table, &args.columns, &folder);
        let (columns, rows) = laid_out.map_err(|fault| within(name, fault))?;
        let submissions = &rows.submissions;
        let keys = folder.load(submissions)?;

        let leftovers = Leftovers { table, columns: &columns, submissions, keys: &keys };
        leftovers.check().map_err(|fault| within(name, fault))?;
        let carried = leftovers.carried();

        let tolerance = args.tolerance.as_deref().and_then(number).transpose()?;
        let grades = Grader { columns: &columns, keys: &keys, tolerance }.grade_all(submissions)?;
        Ok(Marking { table, columns, carried, rows, grades })
    }

    fn graded(&self) -> impl Iterator<Item = (&Submission<'a>, &RowGrade)> {
        self.rows.submissions.iter().zip(&self.grades)
    }
}

/// What each column and each row of `table` is.
fn lay_out<'a>(
    table: &'a AnswerSheet,
    flags: &[ColumnFlag],
    folder: &KeyFolder,
) -> Result<(Columns, SortedRows<'a>), Fault> {
    quotes::check_closed(table)?;
    let mut columns = Columns::find(table, flags)?;
    quotes::check_no_row_is_swallowed(table, &columns)?;
    let rows = rows::sort(table, &columns, folder)?;
    // A template may have a column for a move that the exam does not ask for.
    if let Some(place) = columns.place_of(AnswerPart::Move)
        && !columns.settled.contains(&AnswerPart::Move)
        && rows.submissions.iter().all(|submission| typed::is_blank(submission.row.answer(place)))
    {
        columns.parts.retain(|column| column.part != AnswerPart::Move);
    }
    Ok((columns, rows))
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn name_of(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".to_owned()
    } else {
        format!("`{}`", path.display())
    }
}

fn read(path: &Path, name: &str, encoding: &'static Encoding) -> Result<String, Fault> {
    let bytes = if is_standard_input(path) {
        files::read(io::stdin())
    } else {
        File::open(files::expanded(path)).and_then(files::read)
    };
    if bytes.as_deref().is_ok_and(is_workbook) {
        return Err(Fault::new(format!("{name} is a workbook, and not CSV"))
            .hint("save the sheet as CSV in the spreadsheet"));
    }
    decoded(name, bytes, encoding)?.into_valid().map_err(|fault| within(name, fault))
}

/// Workbooks are ZIP or OLE archives.
fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// `fault`, with the name of the sheet at the start of its message.
fn within(name: &str, fault: Fault) -> Fault {
    if fault.is_final() {
        return fault;
    }
    let details = fault.details();
    details.hint.iter().fold(Fault::new(format!("in {name}, {}", details.message)), Fault::hint)
}
