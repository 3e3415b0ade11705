//! A class's answers, as a spreadsheet saves them.

use crate::tree::Fault;
use csv::{ReaderBuilder, StringRecord, Trim};
use itertools::Itertools;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// A row of its own after the text. No decoded text holds it, and only an open quote swallows it.
const END: &str = "\0";

const COLUMNS: [&str; 5] = ["student", "exercise", "value", "pruned", "move"];

/// One student's answer to one exercise. A part that the sheet does not ask for is `None`.
pub struct Row {
    pub student: String,
    pub exercise: String,
    pub value: Option<String>,
    pub pruned: Option<String>,
    pub choice: Option<String>,
    /// There are cells past the header's last, so that any cell may be under the wrong name.
    pub overflows: bool,
}

/// The rows under the header that are not empty. An error's message goes after the file's name.
pub fn rows(text: &str) -> Result<Vec<Row>, Fault> {
    let text = format!("{text}\n{END}");
    let headers = SEPARATORS.iter().rev().filter_map(|&separator| {
        let all = records(&text, separator).enumerate();
        let best = all.min_by_key(|(_, record)| std::cmp::Reverse(likeness(record)))?;
        Some((separator, best))
    });
    let (separator, (at, header)) =
        headers.max_by_key(|(_, (_, header))| likeness(header)).unwrap_or_default();
    let mut body = records(&text, separator).skip(at + 1).collect_vec();
    let last = body.pop().unwrap_or_else(|| header.clone());
    if last != [END][..] {
        let line = last.position().map_or(1, csv::Position::line);
        return Err(Fault::new(format!("a quote in the row on line {line} is never closed"))
            .hint("close it or remove it, or save the sheet again as CSV"));
    }
    let [student, exercise, value, pruned, choice] = places(&header)?;
    body.retain(|record| record.iter().any(|cell| !cell.is_empty()) && *record != header);
    let cell = |record: &StringRecord, place: usize| record.get(place).unwrap_or("").to_owned();
    // A template may have a column for a move that the exam does not ask for.
    let choice = choice.filter(|&place| body.iter().any(|record| !cell(record, place).is_empty()));
    let row = |record: &StringRecord| {
        let part = |place: Option<usize>| place.map(|place| cell(record, place));
        Row {
            student: part(student).unwrap_or_default(),
            exercise: part(exercise).unwrap_or_default(),
            value: part(value),
            pruned: part(pruned),
            choice: part(choice),
            overflows: record.iter().skip(header.len()).any(|cell| !cell.is_empty()),
        }
    };
    Ok(body.iter().map(row).collect())
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // Text in memory, in rows of any length, always reads.
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

/// Other headings that mean the same, for a sheet in which no column has the very name.
const ALIASES: [(&str, &[&str]); 5] = [
    ("student", &["student name", "student id", "name", "full name"]),
    ("exercise", &["exercise number", "exercise no", "variant"]),
    ("value", &["root value", "value of the root", "minimax value"]),
    (
        "pruned",
        &[
            "pruned leaves",
            "pruned nodes",
            "leaves pruned",
            "nodes pruned",
            "leaves never read",
            "never read",
            "cuts",
        ],
    ),
    ("move", &["best move"]),
];

fn is_called(cell: &str, name: &str) -> bool {
    let words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.format(" ").to_string().eq_ignore_ascii_case(name)
}

/// The columns of `header` with this name, or else with the first of its aliases that any has.
fn named(header: &StringRecord, name: &str) -> Vec<usize> {
    let aliases = ALIASES.iter().filter(|(own, _)| *own == name).flat_map(|(_, all)| *all).copied();
    let places = |name: &str| header.iter().positions(|cell| is_called(cell, name)).collect_vec();
    [name]
        .into_iter()
        .chain(aliases)
        .map(places)
        .find(|places| !places.is_empty())
        .unwrap_or_default()
}

/// How many of the columns a row names.
fn likeness(record: &StringRecord) -> usize {
    COLUMNS.iter().filter(|name| !named(record, name).is_empty()).count()
}

/// Where each of [`COLUMNS`] stands.
fn places(header: &StringRecord) -> Result<[Option<usize>; 5], Fault> {
    if let Some(twice) = COLUMNS.into_iter().find(|name| named(header, name).len() > 1) {
        return Err(Fault::new(format!("two columns are called `{twice}`")).hint("rename one"));
    }
    let places = COLUMNS.map(|name| named(header, name).first().copied());
    // Such a column holds cuts, and leaving it out would pass wrong ones.
    let speaks_of_cuts =
        |cell: &&str| ["prun", "read", "cut"].iter().any(|part| cell.to_lowercase().contains(part));
    if let Some(cell) =
        header.iter().find(speaks_of_cuts).filter(|_| places[3].is_none() && likeness(header) > 1)
    {
        return Err(Fault::new(format!(
            "no column is called `pruned`, though one is called `{}`",
            crate::tree::excerpt(cell)
        ))
        .hint("call the column of the leaves that are never read `pruned`"));
    }
    let missing = match places {
        [None, ..] => "`student`",
        [_, None, ..] => "`exercise`",
        [_, _, None, None, _] => "`value` or `pruned`",
        _ => return Ok(places),
    };
    Err(Fault::new(format!("no column is called {missing}"))
        .hint("one row must name the columns: student, exercise, value, pruned, and move if asked"))
}
