//! The marks, as CSV for a spreadsheet or as JSON.

use super::Marking;
use super::grade::RowGrade;
use super::rows::Submission;
use super::table::SheetRow;
use crate::base::{Datum, Fields};
use crate::lesson::Mistake;
use crate::render::spreadsheet::{BYTE_ORDER_MARK, as_text};
use itertools::Itertools;
use std::collections::HashSet;
use std::io;

const OWN_HEADINGS: [&str; 6] = ["student", "exercise", "correct", "score", "mistake", "sentence"];

/// A column of the sheet that is copied to the marks.
pub struct Carried {
    place: usize,
    /// Its heading there, which no other column has.
    heading: String,
}

/// A heading that is taken gets the column's place after it: `Score (#7)`.
pub fn carried(header: &SheetRow, places: &[usize]) -> Vec<Carried> {
    let mut taken: HashSet<String> = OWN_HEADINGS.map(str::to_owned).into();
    let mut all = Vec::new();
    for &place in places {
        let mut heading = header.cell(place).to_owned();
        while heading.is_empty() || !taken.insert(heading.to_lowercase()) {
            heading = [heading, format!("(#{})", place + 1)].join(" ").trim_start().into();
        }
        all.push(Carried { place, heading });
    }
    all
}

pub fn csv(marking: &Marking, carried: &[Carried]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings = carried.iter().map(|column| as_text(&column.heading));
    writer.write_record(OWN_HEADINGS.map(str::to_owned).into_iter().chain(headings))?;
    for (Submission { row, student, exercise }, grade) in marking.graded() {
        let written = row.cell(marking.columns.exercise);
        let own = [
            as_text(student),
            exercise.map_or_else(|| as_text(written), |number| number.to_string()),
            grade.is_correct.to_string(),
            grade.score.to_string(),
            grade.mistake.map(Mistake::name).unwrap_or_default().to_owned(),
            as_text(&grade.sentence),
        ];
        let others = carried.iter().map(|column| as_text(row.cell(column.place)));
        writer.write_record(own.into_iter().chain(others))?;
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // ASCII reads the same in every encoding, and some programs mishandle a byte-order mark.
    Ok(if bytes.is_ascii() { bytes } else { [BYTE_ORDER_MARK.as_bytes(), &bytes].concat() })
}

/// The JSON object for one row: the student, the exercise, the mark and the copied columns.
pub fn object(submission: &Submission, grade: &RowGrade, carried: &[Carried]) -> Fields {
    let row = submission.row;
    let error = (!grade.errors.is_empty()).then(|| grade.errors.join("; "));
    let others = carried.iter().map(|it| (it.heading.clone(), row.cell(it.place).into()));
    let own: [(&str, Datum); 10] = [
        ("type", "mark".into()),
        ("student", submission.student.as_str().into()),
        ("exercise", submission.exercise.into()),
        ("correct", grade.is_correct.into()),
        ("score", (&grade.score).into()),
        ("mistake", grade.mistake.map(Mistake::name).into()),
        ("sentence", grade.sentence.as_str().into()),
        ("error", error.as_deref().into()),
        ("line", row.line.into()),
        ("columns", Datum::Map(others.collect())),
    ];
    own.into_iter().chain(grade.details.iter().cloned()).unique_by(|(name, _)| *name).collect()
}
