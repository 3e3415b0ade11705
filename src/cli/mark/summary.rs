//! What the teacher is told beside the marks: how the class did, and how the sheet was read.

use super::Marking;
use super::grade::RowGrade;
use super::role::AnswerPart;
use super::rows::{NoStudent, PassedOver, Submission};
use crate::base::excerpt;
use crate::lesson::Slip;
use crate::render::words::{counted, harmless, listed};
use itertools::Itertools;
use std::cmp::Reverse;

/// The most rows or columns of one kind that are named.
const MAX_NAMED: usize = 50;

pub fn text(marking: &Marking) -> String {
    let notes = [
        unmarked_parts(marking),
        at_most(marking.rows.passed_over.iter().map(passed_over), "rows that get no mark"),
        at_most(marking.graded().flat_map(unreadable_cells), "cells that cannot be read"),
        at_most(marking.rows.submissions.iter().filter_map(nameless), "rows with no name"),
        at_most(short_rows(marking), "rows that end early"),
        repeated_students(&marking.rows.submissions),
    ];
    let notes = notes.into_iter().flatten().map(|note| format!("note: {note}"));
    let lines = tally(&marking.grades).into_iter().chain(columns(marking)).chain(notes);
    lines.map(|line| harmless(&line)).join("\n")
}

/// How many are right, and how often each mistake was made.
fn tally(grades: &[RowGrade]) -> Vec<String> {
    let wrong = grades.iter().filter(|grade| !grade.is_correct).collect_vec();
    let answers = counted(grades.len() as u64, "answer", "answers");
    let head = format!("{} of {answers} correct", grades.len() - wrong.len());
    let kinds = wrong.into_iter().counts_by(kind_of_wrong).into_iter();
    let kinds = kinds.sorted_by_key(|&(kind, count)| (Reverse(count), kind));
    [head].into_iter().chain(kinds.map(|(kind, count)| format!("{count:5}  {kind}"))).collect()
}

fn kind_of_wrong(grade: &RowGrade) -> &'static str {
    match (grade.mistake, &grade.slip) {
        _ if !grade.errors.is_empty() => "with a cell that cannot be read",
        (Some(mistake), _) => mistake.name(),
        (_, Some(Slip::Negated)) => "with a negated value",
        (_, Some(Slip::Rounded { .. })) => "with a rounded value, which --tolerance can let pass",
        _ if !grade.blanks.is_empty() => "with a part that is not answered",
        _ => "with no mistake that has a name",
    }
}

/// Which column was taken for each role, and which were only copied.
fn columns(marking: &Marking) -> Vec<String> {
    let Marking { table, columns, carried, .. } = marking;
    let student = columns.student.iter().map(|place| table.column_name(*place)).join(" and ");
    let mut taken = vec![
        format!("student from {student}"),
        format!("exercise from {}", table.column_name(columns.exercise)),
    ];
    for column in &columns.parts {
        taken.push(format!("{} from {}", column.part, table.column_name(column.place)));
    }
    let mut lines = vec![format!("read {}", taken.join(", "))];
    if !carried.is_empty() {
        let names = at_most(carried.iter().map(|place| table.column_name(*place)), "columns");
        lines.push(format!("copied without marking: {}", names.join(", ")));
    }
    lines
}

/// Every exam asks for the value and the cuts, so a sheet that lacks one gets a note.
fn unmarked_parts(Marking { columns, .. }: &Marking) -> Vec<String> {
    let lacking = [AnswerPart::Value, AnswerPart::Pruned].into_iter();
    let lacking =
        lacking.filter(|it| columns.place_of(*it).is_none() && !columns.settled.contains(it));
    lacking
        .map(|part| format!("no column is called `{part}`, so that part is not marked"))
        .collect()
}

fn passed_over(PassedOver { line, why }: &PassedOver) -> String {
    let what = match why {
        NoStudent::AboveHeadings => "stands above the headings".to_owned(),
        NoStudent::RepeatedHeadings => "repeats the headings".to_owned(),
        NoStudent::Totals(label) => format!("is `{label}`, which is no student"),
        NoStudent::Nameless => "has no student and no exercise".to_owned(),
    };
    format!("line {line} {what}, so it gets no mark")
}

fn unreadable_cells((submission, grade): (&Submission, &RowGrade)) -> Vec<String> {
    let line = submission.row.line;
    let student = excerpt(&submission.student);
    grade.errors.iter().map(|error| format!("line {line} ({student}): {error}")).collect()
}

fn nameless(submission: &Submission) -> Option<String> {
    let line = submission.row.line;
    (!submission.has_name()).then(|| format!("line {line} is marked, but names no student"))
}

fn short_rows(marking: &Marking) -> impl Iterator<Item = String> {
    marking.rows.submissions.iter().filter_map(|Submission { row, .. }| {
        let lacking =
            marking.columns.parts.iter().find(|column| column.place >= row.cells.len())?;
        Some(format!("line {} ends before `{}`, which counts as no answer", row.line, lacking.part))
    })
}

/// A name that occurs twice is a second attempt or a namesake, and only the teacher can tell which.
fn repeated_students(submissions: &[Submission]) -> Vec<String> {
    let named = submissions.iter().filter(|submission| submission.has_name());
    let groups =
        named.into_group_map_by(|it| it.student.to_lowercase().split_whitespace().join(" "));
    let repeated = groups.into_values().filter(|group| group.len() > 1);
    // Where students do several exercises each, the second attempts must not be crowded out.
    let repeated =
        repeated.sorted_by_key(|group| (are_different_exercises(group), group[0].row.line));
    at_most(repeated.map(|group| repetition(&group)), "students who occur more than once")
}

fn are_different_exercises(group: &[&Submission]) -> bool {
    group.iter().map(|submission| submission.exercise).all_unique()
}

fn repetition(group: &[&Submission]) -> String {
    let student = excerpt(&group[0].student);
    let times =
        if group.len() == 2 { "twice".to_owned() } else { format!("{} times", group.len()) };
    let lines = listed(&at_most(group.iter().map(|it| it.row.line.to_string()), "lines"));
    let how = if are_different_exercises(group) { ", with different exercises" } else { "" };
    format!("`{student}` occurs {times}, on lines {lines}{how}; each row is marked")
}

/// The first of `items`, and then how many more of this `kind` there are.
fn at_most(mut items: impl Iterator<Item = String>, kind: &str) -> Vec<String> {
    let mut named = items.by_ref().take(MAX_NAMED).collect_vec();
    let more = items.count();
    if more > 0 {
        named.push(format!("{more} more {kind}"));
    }
    named
}
