//! Which rows are students' answers, and what each of the others is.

use super::columns::Columns;
use super::heading::{Heading, is_listed};
use super::keys::{KeyFolder, exercise_number};
use super::role::AnswerPart;
use super::table::{AnswerSheet, SEPARATORS, SheetRow, split_ignoring_quotes};
use crate::base::{Fault, excerpt, guard};
use crate::lesson::typed;
use itertools::Itertools;

/// Words that label a row of totals, in the languages of common spreadsheets.
const TOTALS: &str = "total, totals, subtotal, average, averages, avg, median, count, minimum, \
    maximum, stdev, deviation, possible, summe, gesamt, gesamtergebnis, ergebnis, mittelwert, \
    durchschnitt, gesamtdurchschnitt, somme, moyenne, totale, promedio, média, totaal, gemiddelde, \
    razem, średnia, celkem, průměr, итого, итог, среднее, 合计, 合計, 平均";

/// Words that may stand beside those, as in `Overall average` and `Points Possible`.
const BESIDE_TOTALS: &str = "class, overall, grand, group, points, score, mark, value, standard, \
    std, of, the, all, students, answers, n, générale, general";

/// Words that label a number in a title.
const TITLE_LABELS: &str =
    "points, marks, score, weight, week, seed, count, room, date, semester, term, year";

/// One student's answer to one exercise.
pub struct Submission<'a> {
    pub row: &'a SheetRow<'a>,
    pub student: String,
    /// `None` if the row names no exercise of the key.
    pub exercise: Option<usize>,
}

/// A row that gets no mark.
pub struct PassedOver {
    pub line: u64,
    pub why: NoStudent,
}

pub enum NoStudent {
    AboveHeadings,
    RepeatedHeadings,
    /// With the label of the row.
    Totals(String),
    Nameless,
}

pub struct SortedRows<'a> {
    pub submissions: Vec<Submission<'a>>,
    pub passed_over: Vec<PassedOver>,
}

/// Fails if a student's row cannot be read by the headings: if it stands above them, follows other
/// headings, or has another separator.
pub fn sort<'a>(
    table: &'a AnswerSheet,
    columns: &Columns,
    keys: &KeyFolder,
) -> Result<SortedRows<'a>, Fault> {
    let mut submissions = Vec::new();
    let mut passed_over = Vec::new();
    // From the bottom up, since totals are known in part by having no student below them.
    for row in table.body.iter().rev() {
        guard::poll()?;
        let submission = Submission::new(row, columns, keys);
        check_separator(&submission, table, columns)?;
        let why = if repeats_headings(row, table, columns)? {
            Some(NoStudent::RepeatedHeadings)
        } else {
            why_no_student(&submission, columns, submissions.is_empty())
        };
        match why {
            Some(why) => passed_over.push(PassedOver { line: row.line, why }),
            None => submissions.push(submission),
        }
    }
    for row in table.above.iter().rev() {
        check_is_title(&Submission::new(row, columns, keys), table, columns)?;
        passed_over.push(PassedOver { line: row.line, why: NoStudent::AboveHeadings });
    }
    submissions.reverse();
    passed_over.reverse();
    Ok(SortedRows { submissions, passed_over })
}

impl<'a> Submission<'a> {
    fn new(row: &'a SheetRow<'a>, columns: &Columns, keys: &KeyFolder) -> Submission<'a> {
        let pieces = columns.student.iter().map(|place| row.cell(*place));
        let student = pieces.filter(|piece| !piece.is_empty()).join(" ");
        Submission { row, student, exercise: keys.find(row.answer(columns.exercise)) }
    }

    pub fn has_name(&self) -> bool {
        self.student.contains(char::is_alphanumeric)
    }

    /// Whether the cuts or the move are given in letters. A row of totals would have numbers there.
    fn has_answer_in_letters(&self, columns: &Columns) -> bool {
        let places = [AnswerPart::Pruned, AnswerPart::Move]
            .into_iter()
            .filter_map(|it| columns.place_of(it));
        // `#DIV/0!` is the average of a column of letters, and Canvas writes `(read only)`.
        let mut cells = places.map(|at| self.row.answer(at)).filter(|cell| !cell.starts_with('#'));
        cells.any(|cell| cell.contains(char::is_alphabetic) && cell != "(read only)")
    }
}

fn check_separator(row: &Submission, table: &AnswerSheet, columns: &Columns) -> Result<(), Fault> {
    let others = SEPARATORS.into_iter().map(char::from).filter(|it| *it != table.separator);
    let mut fitting =
        others.filter(|other| columns.fit(&split_ignoring_quotes(row.row.text, *other)));
    if row.exercise.is_some() || fitting.next().is_none() {
        return Ok(());
    }
    Err(Fault::new(format!("line {} has another separator than the headings", row.row.line))
        .hint("use the same separator between the cells of every row"))
}

fn check_is_title(above: &Submission, table: &AnswerSheet, columns: &Columns) -> Result<(), Fault> {
    let mut answers = columns.parts.iter().map(|column| above.row.answer(column.place));
    if above.exercise.is_none() || answers.all(typed::is_blank) {
        return Ok(());
    }
    if is_title_with_numbers(above, columns) {
        return Ok(());
    }
    if matches!(why_no_student(above, columns, false), Some(NoStudent::Totals(_))) {
        return Ok(());
    }
    Err(Fault::new(format!(
        "line {} looks like a student's row, but stands above the headings on line {}",
        above.row.line, table.header.line
    ))
    .hint("move the headings to the top, or remove that line"))
}

/// Whether `row` is like `Max points,1,1,1` or `Week,7,Points,10`, and only fits the columns by chance.
fn is_title_with_numbers(row: &Submission, columns: &Columns) -> bool {
    let cuts = columns.place_of(AnswerPart::Pruned).map(|place| row.row.answer(place));
    let has_number_for_cuts = cuts.is_some_and(|cell| cell != "0" && typed::score(cell).is_ok());
    let has_label = Heading::new(&row.student).has_any(TITLE_LABELS);
    has_number_for_cuts || (has_label && !row.has_answer_in_letters(columns))
}

/// Whether `row` has the headings again, as it does where two exports are pasted together.
fn repeats_headings(row: &SheetRow, table: &AnswerSheet, columns: &Columns) -> Result<bool, Fault> {
    if row.filled().eq(table.header.filled()) {
        return Ok(true);
    }
    if !is_a_header(row, table, columns) {
        return Ok(false);
    }
    let mut places = 0..row.cells.len().max(table.header.cells.len());
    if places.all(|place| mean_the_same(row.cell(place), table.header.cell(place))) {
        return Ok(true);
    }
    Err(Fault::new(format!("line {} has other headings than line {}", row.line, table.header.line))
        .hint("give all rows the same columns, or mark each table as a file of its own"))
}

/// Whether `row` has no exercise, but the heading of that column or those of three roles.
fn is_a_header(row: &SheetRow, table: &AnswerSheet, columns: &Columns) -> bool {
    if exercise_number(row.answer(columns.exercise)).is_some() {
        return false;
    }
    let of_exercise = Heading::new(table.header.cell(columns.exercise));
    let headings = row.filled().map(|(_, cell)| Heading::new(cell)).collect_vec();
    let roles = headings.iter().filter_map(Heading::role).count();
    roles >= 3 || (of_exercise.has_words() && headings.contains(&of_exercise))
}

fn mean_the_same(one: &str, other: &str) -> bool {
    let one = Heading::new(one);
    let other = Heading::new(other);
    one == other || (one.role().is_some() && one.role() == other.role())
}

/// `is_last` tells that no student's row comes after this one.
fn why_no_student(row: &Submission, columns: &Columns, is_last: bool) -> Option<NoStudent> {
    let has_answer = row.has_answer_in_letters(columns);
    let has_exercise = row.exercise.is_some();
    let first = row.row.filled().next().map_or("", |(_, cell)| cell);
    // A label may stand left of the names, but beside a name and an exercise it is something else.
    let label = if row.has_name() && has_exercise { &row.student } else { first };
    for label in [&row.student, label] {
        let is_totals = match Label::of(label) {
            Label::Totals => !(has_answer && has_exercise),
            Label::RareName => !has_answer && (is_last || !has_exercise),
            Label::CommonName => !has_answer && is_last && !has_exercise,
            Label::Other => false,
        };
        if is_totals {
            return Some(NoStudent::Totals(excerpt(label)));
        }
    }
    let is_anybody = row.has_name() || has_exercise || has_answer;
    (!is_anybody).then_some(NoStudent::Nameless)
}

/// What the text in the place of a student's name may be.
#[derive(Debug, PartialEq, Eq)]
enum Label {
    Totals,
    /// A word for totals that is also a rare name, such as Sum.
    RareName,
    /// A word for totals that is also a common name, such as Max.
    CommonName,
    Other,
}

impl Label {
    fn of(text: &str) -> Label {
        let text = text.to_lowercase();
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let words = words.filter(|word| !is_listed(BESIDE_TOTALS, word)).collect_vec();
        match words[..] {
            ["sum" | "mean" | "media" | "suma" | "soma" | "summa"] => Label::RareName,
            ["max" | "min"] => Label::CommonName,
            [_, ..] if words.iter().all(|word| is_listed(TOTALS, word)) => Label::Totals,
            _ => Label::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_of_totals_has_no_other_words() {
        for label in ["TOTAL:", "Overall average", "Points Possible", "Total (30 students)"] {
            assert_eq!(Label::of(label), Label::Totals, "{label}");
        }
        for name in ["Count Basie", "Mark", "Total Eclipse", "Max Roe", "1234"] {
            assert_eq!(Label::of(name), Label::Other, "{name}");
        }
    }
}
