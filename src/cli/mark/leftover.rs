//! The columns that no role has taken. They are carried through to the marks, unless they might hold
//! part of an answer: then no mark is given until the teacher has said what they are.

use super::cell::FilledCell;
use super::columns::Columns;
use super::keys::Keys;
use super::role::AnswerPart;
use super::rows::Submission;
use super::table::AnswerSheet;
use super::{overflow, rivals, suspects};
use crate::base::{Fault, excerpt};
use crate::lesson::typed;
use itertools::Itertools;

/// A sheet whose roles have their columns, with all that is needed to judge the other columns.
pub struct Leftovers<'a> {
    pub table: &'a AnswerSheet<'a>,
    pub columns: &'a Columns,
    pub submissions: &'a [Submission<'a>],
    pub keys: &'a Keys,
}

impl<'a> Leftovers<'a> {
    /// Fails if one of the columns could change a mark.
    pub fn check(&self) -> Result<(), Fault> {
        self.check_blank_headings()?;
        rivals::check(self)?;
        suspects::check(self)?;
        self.check_some_part_is_marked()?;
        overflow::check(self)
    }

    /// The places of the columns that are carried through. The pieces of a name are among them.
    pub fn carried(&self) -> Vec<usize> {
        let pieces = self.columns.student.iter().copied();
        let pieces = pieces.filter(|_| self.columns.student.len() > 1);
        let others =
            self.free().filter(|&at| !self.table.header.cell(at).is_empty() || self.is_used(at));
        others.chain(pieces).sorted().dedup().collect()
    }

    /// Whether any student's cell in the column holds more than a dash.
    fn is_used(&self, place: usize) -> bool {
        self.cells(place).next().is_some()
    }

    pub fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.table.header.cells.len()).filter(|place| !self.columns.is_taken(*place))
    }

    pub fn cells(&self, place: usize) -> impl Iterator<Item = FilledCell<'a>> {
        self.submissions.iter().filter_map(move |submission| self.cell(submission, place))
    }

    /// The cell of `submission` at `place`, unless it is blank.
    pub fn cell(&self, submission: &Submission<'a>, place: usize) -> Option<FilledCell<'a>> {
        let text = submission.row.answer(place);
        let solution = self.keys.solution(submission);
        (!typed::is_blank(text)).then_some(FilledCell { text, solution })
    }

    /// A cell with no heading is most often the rest of a list that was split at its commas.
    fn check_blank_headings(&self) -> Result<(), Fault> {
        for submission in self.submissions {
            let row = submission.row;
            for (place, _) in row.filled() {
                let is_known =
                    self.columns.is_taken(place) || !self.table.header.cell(place).is_empty();
                let Some(cell) = self.cell(submission, place).filter(|_| !is_known) else {
                    continue;
                };
                if self.is_in_the_margin(&cell, place) {
                    continue;
                }
                let message = format!(
                    "line {} has `{}` in column #{}, which has no heading",
                    row.line,
                    excerpt(cell.text),
                    place + 1
                );
                let advice = "if it is the rest of an answer, put the whole answer in one cell, with \
                    quotes round it and no space before them. Otherwise give the column a heading; \
                    --column PART='HEADING' then says if it holds a part";
                return Err(self.table.column_fault(message, advice));
            }
        }
        Ok(())
    }

    /// Whether `cell` stands left of the answers, as row numbers do. No answer can overflow to the
    /// left. But a cell between the exercise and the answers does not count if it reads as an
    /// answer, since it may have been typed a column too early.
    fn is_in_the_margin(&self, cell: &FilledCell, place: usize) -> bool {
        let is_left_of_answers = self.columns.parts.iter().all(|column| place < column.place);
        let may_be_an_answer = AnswerPart::ALL.into_iter().any(|part| cell.reads_as(part));
        is_left_of_answers && (place < self.columns.exercise || !may_be_an_answer)
    }

    fn check_some_part_is_marked(&self) -> Result<(), Fault> {
        if !self.columns.parts.is_empty() {
            return Ok(());
        }
        let settled = &self.columns.settled;
        let message =
            if settled.contains(&AnswerPart::Value) && settled.contains(&AnswerPart::Pruned) {
                "--column leaves nothing to mark, since no column is taken for `value` or `pruned`"
            } else {
                "no column is called `value` or `pruned`"
            };
        let advice = "name their columns with --column value='HEADING' --column pruned='HEADING'";
        Err(self.table.column_fault(message.to_owned(), advice))
    }
}
