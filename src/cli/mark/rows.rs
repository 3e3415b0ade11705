//! Which rows are students' answers, and what each of the others is.

use super::columns::Columns;
use super::heading::Heading;
use super::keys::{KeyFolder, exercise_number};
use super::role::Part;
use super::table::{SheetRow, Table};
use crate::lesson::typed;
use crate::tree::{Fault, excerpt, guard};
use itertools::Itertools;

/// Words that label a row of totals, in the languages of common spreadsheets.
const TOTALS: &str = "total, totals, subtotal, average, averages, avg, median, count, minimum, \
    maximum, stdev, deviation, possible, summe, gesamt, gesamtergebnis, ergebnis, mittelwert, \
    durchschnitt, gesamtdurchschnitt, somme, moyenne, totale, promedio, média, totaal, gemiddelde, \
    razem, średnia, celkem, průměr, итого, итог, среднее, 合计, 合計, 平均";

/// Words that may stand beside those, as in `Overall average` and `Points Possible`.
const BESIDE_TOTALS: &str = "class, overall, grand, group, points, score, mark, value, standard, \
    std, of, the, all, students, answers, n, générale, general";

/// Labels of totals that are also people's names, though not common ones.
const RARE_NAMES: &str = "sum, mean, media, suma, soma, summa";

/// Labels of totals that are common names too.
const COMMON_NAMES: &str = "max, min";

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

/// Fails if a student's row stands above the headings, or if other headings follow them.
pub fn sort<'a>(
    table: &'a Table,
    columns: &Columns,
    keys: &KeyFolder,
) -> Result<SortedRows<'a>, Fault> {
    let mut submissions = Vec::new();
    let mut passed_over = Vec::new();
    // From the bottom up, since totals are known in part by having no student below them.
    for row in table.body.iter().rev() {
        guard::poll()?;
        let submission = Submission::new(row, columns, keys);
        let why = match repeats_headings(row, table, columns)? {
            true => Some(NoStudent::RepeatedHeadings),
            false => why_no_student(&submission, columns, submissions.is_empty()),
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
        !typed::is_blank(&self.student)
    }

    /// Whether the cuts or the move are given in letters, which no formula makes of a column.
    fn has_answer_in_letters(&self, columns: &Columns) -> bool {
        let places = [Part::Pruned, Part::Move].into_iter().filter_map(|it| columns.place_of(it));
        // `#DIV/0!` is the average of a column of letters.
        let mut cells = places.map(|at| self.row.answer(at)).filter(|cell| !cell.starts_with('#'));
        cells.any(|cell| cell.contains(char::is_alphabetic) && cell != "(read only)")
    }
}

fn check_is_title(above: &Submission, table: &Table, columns: &Columns) -> Result<(), Fault> {
    let mut answers = columns.parts.iter().map(|column| above.row.answer(column.place));
    if above.exercise.is_none() || answers.all(typed::is_blank) {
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

/// Whether `row` has the headings again, as it does where two exports are pasted together.
fn repeats_headings(row: &SheetRow, table: &Table, columns: &Columns) -> Result<bool, Fault> {
    let own = Heading::new(table.header.cell(columns.exercise));
    let headings = row.filled().map(|(place, cell)| (place, Heading::new(cell))).collect_vec();
    let roles = headings.iter().filter(|(_, heading)| heading.role().is_some()).count();
    let is_numbered = exercise_number(row.answer(columns.exercise)).is_some();
    let has_own = own.has_words() && headings.iter().any(|(_, heading)| *heading == own);
    if row.filled().eq(table.header.filled()) {
        return Ok(true);
    }
    if is_numbered || (roles < 3 && !has_own) {
        return Ok(false);
    }
    let first = table.header.filled().map(|(place, cell)| (place, Heading::new(cell)));
    if first.zip_longest(headings).all(|pair| pair.both().is_some_and(mean_the_same)) {
        return Ok(true);
    }
    Err(Fault::new(format!("line {} has other headings than line {}", row.line, table.header.line))
        .hint("give all rows the same columns, or mark each table as a file of its own"))
}

fn mean_the_same((one, other): ((usize, Heading), (usize, Heading))) -> bool {
    let is_same_role = one.1.role().is_some() && one.1.role() == other.1.role();
    one.0 == other.0 && (one.1 == other.1 || is_same_role)
}

/// `is_last` tells that no student's row comes after this one.
fn why_no_student(row: &Submission, columns: &Columns, is_last: bool) -> Option<NoStudent> {
    if row.has_answer_in_letters(columns) {
        return None;
    }
    let first = row.row.filled().next().map_or("", |(_, cell)| cell);
    let has_exercise = row.exercise.is_some();
    // A label may stand left of the names, but beside a name and an exercise it is something else.
    let labels = [row.student.as_str()].into_iter();
    let mut labels = labels.chain(Some(first).filter(|_| !row.has_name() || !has_exercise));
    if let Some(label) = labels.find(|label| is_label_of_totals(label, has_exercise, is_last)) {
        return Some(NoStudent::Totals(excerpt(label)));
    }
    let is_anybody = row.has_name() || has_exercise;
    (!is_anybody).then_some(NoStudent::Nameless)
}

fn is_label_of_totals(label: &str, has_exercise: bool, is_last: bool) -> bool {
    let label = label.to_lowercase();
    let words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let words = words.filter(|word| !is_in(BESIDE_TOTALS, word)).collect_vec();
    match words[..] {
        [] => false,
        [word] if is_in(RARE_NAMES, word) => !has_exercise || is_last,
        [word] if is_in(COMMON_NAMES, word) => !has_exercise && is_last,
        _ => words.iter().all(|word| is_in(TOTALS, word)),
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(", ").contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_of_totals_has_no_other_words() {
        for label in ["TOTAL:", "Overall average", "Points Possible", "Total (30 students)"] {
            assert!(is_label_of_totals(label, true, false), "{label}");
        }
        for name in ["Count Basie", "Mark", "Total Eclipse", "Max", "Sum", "1234"] {
            assert!(!is_label_of_totals(name, true, false), "{name}");
        }
    }
}
