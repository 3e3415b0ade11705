//! What one row of answers gets.

use super::columns::{Columns, PartColumn};
use super::date;
use super::keys::Keys;
use super::role::{AnswerPart, ColumnRole};
use super::rows::Submission;
use super::table::SheetRow;
use crate::base::{Fault, Fields, Num, attempt, excerpt, guard};
use crate::lesson::{Attempt, Mark, Mistake, Slip, typed};
use crate::render::lesson::{findings, sentence};
use crate::render::words::listed;
use crate::session::quiz::key::AnswerKey;
use crate::tree::Worth;
use itertools::Itertools;

pub struct RowGrade {
    pub is_correct: bool,
    pub score: Num,
    pub mistake: Option<Mistake>,
    pub slip: Option<Slip>,
    pub sentence: String,
    /// An error message for each cell that cannot be read.
    pub errors: Vec<String>,
    /// The parts that have no answer.
    pub blanks: Vec<AnswerPart>,
    /// The fields of the mark, if there is one.
    pub details: Fields,
}

/// Grades rows by one set of columns and keys.
pub struct Grader<'a> {
    pub columns: &'a Columns,
    pub keys: &'a Keys,
    pub tolerance: Option<Num>,
}

impl Grader<'_> {
    /// One grade for each of `submissions`.
    pub fn grade_all(&self, submissions: &[Submission]) -> Result<Vec<RowGrade>, Fault> {
        submissions.iter().map(|it| guard::poll_now().and_then(|()| self.grade(it))).collect()
    }

    /// An error in the row is recorded in its grade, so this fails only if the work is interrupted.
    fn grade(&self, submission: &Submission) -> Result<RowGrade, Fault> {
        let Some(key) = self.keys.of(submission) else {
            let fault = match submission.row.answer(self.columns.exercise) {
                cell if typed::is_blank(cell) => Fault::new("the cell is empty"),
                cell => Fault::new(format!("the key has no exercise `{}`", excerpt(cell))),
            };
            return Ok(RowGrade::without_mark(unreadable(ColumnRole::Exercise, &fault)));
        };
        let grade = attempt(self.against(key, submission.row))?;
        Ok(grade.unwrap_or_else(|fault| RowGrade::without_mark(with_hint(&fault))))
    }

    /// A part that is blank or cannot be read gets 0, and the other parts are marked as usual.
    fn against(&self, key: &AnswerKey, row: &SheetRow) -> Result<RowGrade, Fault> {
        let search = key.search()?;
        let mut answer = Attempt { tolerance: self.tolerance.clone(), ..Attempt::default() };
        let mut blanks = Vec::new();
        let mut errors = Vec::new();
        for &PartColumn { part, place } in &self.columns.parts {
            let cell = row.answer(place);
            if typed::is_blank(cell) {
                blanks.push(part);
                continue;
            }
            let read = match part {
                AnswerPart::Value => value(cell, &search.value).map(|it| answer.value = Some(it)),
                AnswerPart::Pruned => {
                    typed::nodes(cell, &key.tree).map(|it| answer.pruned = Some(it))
                }
                AnswerPart::Move => {
                    typed::choice(cell, &key.tree).map(|it| answer.choice = Some(it))
                }
            };
            if let Err(fault) = attempt(read)? {
                errors.push(unreadable(ColumnRole::Answer(part), &fault));
            }
        }
        let mark = Mark::new(search, answer)?;
        let unanswered = blanks.len() + errors.len();
        Ok(RowGrade {
            is_correct: mark.is_correct() && unanswered == 0,
            score: mark.score_with_unanswered(unanswered),
            mistake: mark.mistake(),
            slip: mark.slips().into_iter().next(),
            sentence: explanation(&mark, &blanks, &errors),
            errors,
            blanks,
            details: mark.fields(),
        })
    }
}

impl RowGrade {
    fn without_mark(error: String) -> RowGrade {
        RowGrade {
            is_correct: false,
            score: Num::ZERO,
            mistake: None,
            slip: None,
            sentence: format!("Not correct: {error}."),
            errors: vec![error],
            blanks: Vec::new(),
            details: Vec::new(),
        }
    }
}

/// A value as a spreadsheet saves it. `right` is the key's value.
fn value(cell: &str, right: &Worth) -> Result<Worth, Fault> {
    let read = match right {
        Worth::Score(_) => typed::score(cell).map(Worth::Score),
        Worth::Payoff(_) => typed::value(cell),
    };
    if date::is_date(cell) && !read.as_ref().is_ok_and(|given| given == right) {
        let message = format!("`{}` is a date", excerpt(cell));
        return Err(Fault::new(message).hint(
            "a spreadsheet turns a value such as 15/2 into a date: format the column as text, and \
             type the student's value again",
        ));
    }
    // The comma in `5,125` marks decimals, unless the tree has values in the thousands.
    let is_small = right.score().is_some_and(|right| right.to_f64().abs() < 1000.0);
    match read {
        Err(fault) if is_small => {
            typed::score(&cell.replace(',', ".")).map(Worth::Score).or(Err(fault))
        }
        read => read,
    }
}

fn explanation(mark: &Mark, blanks: &[AnswerPart], errors: &[String]) -> String {
    if blanks.is_empty() && errors.is_empty() {
        return sentence(mark);
    }
    if errors.is_empty() && mark.attempt.is_empty() {
        return "Not correct: there is no answer.".to_owned();
    }
    let names = listed(&blanks.iter().map(|part| format!("`{part}`")).collect_vec());
    let blank = (!blanks.is_empty()).then(|| format!("there is no answer under {names}"));
    let lost = blank.iter().chain(errors).join("; ");
    let rest = match (mark.attempt.is_empty(), mark.is_correct()) {
        (true, _) => String::new(),
        (false, true) => " The rest is right.".to_owned(),
        (false, false) => format!(" The rest is wrong. {}", findings(mark)),
    };
    format!("Not correct: {lost}.{rest}")
}

fn unreadable(role: ColumnRole, fault: &Fault) -> String {
    format!("`{role}` cannot be read, since {}", with_hint(fault))
}

fn with_hint(fault: &Fault) -> String {
    let details = fault.details();
    [&details.message].into_iter().chain(&details.hint).join("; ")
}
