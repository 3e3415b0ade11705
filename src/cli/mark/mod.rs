//! `lazymax mark`: a sheet of answers, marked against the exercises that `quiz` wrote.

mod grade;
mod keys;
mod sheet;

use super::console::{Console, warn};
use super::files;
use crate::lesson::Mistake;
use crate::render::words::{counted, harmless};
use crate::session::files::text_of;
use crate::session::frontend::{Frontend, Stop};
use crate::session::quiz::key::Key;
use crate::syntax::number;
use crate::tree::{Fault, Num, guard};
use clap::ValueHint;
use grade::{Grade, under};
use itertools::Itertools;
use keys::Keys;
use sheet::Row;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// CSV with the columns student, exercise, value, pruned, and move if asked; `-` is standard input
    #[arg(value_name = "ANSWERS", value_hint = ValueHint::FilePath)]
    answers: PathBuf,

    /// The folder that `quiz --out` wrote
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    key: PathBuf,

    /// How far a value may be from the right one
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<String>,
}

fn tolerance(text: &str) -> Result<String, &'static str> {
    let is_fit = matches!(number(text), Some(Ok(amount)) if amount >= Num::ZERO);
    is_fit.then(|| text.to_owned()).ok_or("give a number that is not negative, such as 0.01")
}

struct Marked<'a> {
    row: &'a Row,
    exercise: Option<usize>,
    grade: Grade,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Stop> {
    let (rows, keys) = (read(&args.answers)?, Keys::open(&args.key)?);
    let (mut loaded, tolerance) =
        (HashMap::new(), args.tolerance.as_deref().and_then(number).transpose()?);
    let all: Vec<Marked> =
        rows.iter().map(|row| mark(row, &keys, &mut loaded, tolerance.as_ref())).try_collect()?;
    match console.is_json {
        true => all.iter().try_for_each(|Marked { row, exercise, grade }| {
            console.object(grade.fields(&row.student, *exercise))
        }),
        false => console.raw(&table(&all)?),
    }?;
    warn(&summary(&all));
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Row>, Fault> {
    let (name, bytes) = match path.to_str() {
        Some("-") => ("standard input".to_owned(), files::read(io::stdin())),
        _ => (
            format!("`{}`", path.display()),
            File::open(files::expanded(path)).and_then(files::read),
        ),
    };
    // Workbooks are ZIP or OLE archives.
    if bytes
        .as_ref()
        .is_ok_and(|all| all.starts_with(b"PK\x03\x04") || all.starts_with(b"\xD0\xCF"))
    {
        return Err(Fault::new(format!("{name} is a workbook, and not CSV"))
            .hint("save the sheet as CSV in the spreadsheet"));
    }
    sheet::rows(&text_of(&name, bytes)?).map_err(|fault| {
        let details = fault.details();
        details.hint.iter().fold(Fault::new(format!("in {name}, {}", details.message)), Fault::hint)
    })
}

/// A fault in the row is its grade. One in the key ends the run, since no student is to blame.
fn mark<'a>(
    row: &'a Row,
    keys: &Keys,
    loaded: &mut HashMap<usize, Key>,
    tolerance: Option<&Num>,
) -> Result<Marked<'a>, Fault> {
    guard::poll_now()?;
    let found = keys.find(&row.exercise);
    let exercise = found.as_ref().ok().map(|(number, _)| *number);
    let grade = match found {
        _ if row.overflows => Grade::unreadable(
            &Fault::new("the row has more cells than the header")
                .hint("put quotes round a cell that holds the separator"),
        ),
        Err(fault) => Grade::unreadable(&under("exercise", fault)),
        Ok((number, script)) => match loaded.entry(number) {
            Entry::Occupied(known) => Grade::new(row, known.get(), tolerance)?,
            Entry::Vacant(new) => Grade::new(row, new.insert(keys::read(script)?), tolerance)?,
        },
    };
    Ok(Marked { row, exercise, grade })
}

fn table(all: &[Marked]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["student", "exercise", "correct", "score", "mistake", "sentence"])?;
    for Marked { row, exercise, grade } in all {
        writer.write_record([
            as_text(&row.student),
            exercise.map_or_else(|| as_text(&row.exercise), |number| number.to_string()),
            grade.is_correct.to_string(),
            grade.score.to_string(),
            grade.mistake.map(Mistake::name).unwrap_or_default().to_owned(),
            as_text(&grade.sentence),
        ])?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A user's text, which no terminal obeys and no spreadsheet takes for a formula. One that splits
/// its rows at semicolons starts a cell after each of those too.
fn as_text(text: &str) -> String {
    let guarded = |piece: &str| match piece
        .trim_start_matches([' ', '"'])
        .starts_with(['=', '+', '-', '@'])
    {
        true => format!("'{piece}"),
        false => piece.to_owned(),
    };
    harmless(text).split(';').map(guarded).join(";")
}

/// How many are right, what is not marked, and how often each mistake was made.
fn summary(all: &[Marked]) -> String {
    let wrong = all.iter().map(|marked| &marked.grade).filter(|grade| !grade.is_correct);
    let kinds = wrong.clone().counts_by(|grade| match (&grade.error, grade.mistake) {
        (Some(_), _) => "cannot be read",
        (None, Some(mistake)) => mistake.name(),
        (None, None) => "with no mistake that has a name",
    });
    let kinds = kinds.into_iter().sorted_by_key(|&(kind, count)| (std::cmp::Reverse(count), kind));
    let answers = counted(all.len() as u64, "answer", "answers");
    let head = format!("{} of {answers} correct", all.len() - wrong.count());
    let parts =
        all.first().map(|Marked { row, .. }| [("value", &row.value), ("pruned", &row.pruned)]);
    let unmarked = parts.into_iter().flatten().filter(|(_, cell)| cell.is_none());
    let notes = unmarked
        .map(|(name, _)| format!("note: no column is called `{name}`, so that part is not marked"));
    [head]
        .into_iter()
        .chain(kinds.map(|(kind, count)| format!("{count:5}  {kind}")))
        .chain(notes)
        .join("\n")
}
