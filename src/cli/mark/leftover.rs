//! The columns that no role has taken. They are carried through to the marks, unless they might hold
//! part of an answer: then no mark is given until the teacher has said what they are.

use super::columns::Columns;
use super::date;
use super::heading::{Heading, Sound};
use super::keys::Keys;
use super::role::{Part, Role};
use super::rows::Submission;
use super::table::Table;
use crate::base::{Fault, excerpt, guard};
use crate::lesson::typed;
use crate::tree::GameTree;
use itertools::Itertools;

pub struct Leftovers<'a> {
    pub table: &'a Table<'a>,
    pub columns: &'a Columns,
    pub submissions: &'a [Submission<'a>],
    pub keys: &'a Keys,
}

/// A cell that is not blank, and the tree of its row if the key has one.
struct FilledCell<'a> {
    text: &'a str,
    tree: Option<&'a GameTree>,
}

impl<'a> Leftovers<'a> {
    /// Fails if one of the columns could change a mark.
    pub fn check(&self) -> Result<(), Fault> {
        self.check_blank_headings()?;
        for part in Part::ALL.into_iter().filter(|part| !self.columns.settled.contains(part)) {
            self.check_part_is_not_elsewhere(part)?;
        }
        if self.columns.parts.is_empty() {
            let message = "no column is called `value` or `pruned`".to_owned();
            let advice =
                "name their columns with --column value='HEADING' --column pruned='HEADING'";
            return Err(self.table.column_fault(message, advice));
        }
        self.check_cuts_do_not_go_on()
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

    fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.table.header.cells.len()).filter(|place| !self.columns.is_taken(*place))
    }

    fn cells(&self, place: usize) -> impl Iterator<Item = FilledCell<'a>> {
        let all = self.submissions.iter().map(move |submission| FilledCell {
            text: submission.row.answer(place),
            tree: self.keys.of(submission).map(|key| &key.tree),
        });
        all.filter(|cell| !typed::is_blank(cell.text))
    }

    /// A cell with no heading is most often the rest of a list that was split at its commas.
    fn check_blank_headings(&self) -> Result<(), Fault> {
        let has_row_numbers = self.has_row_numbers();
        for Submission { row, .. } in self.submissions {
            for (place, cell) in row.filled().filter(|(_, cell)| !typed::is_blank(cell)) {
                let is_known = self.columns.is_taken(place) || (place == 0 && has_row_numbers);
                if is_known || !self.table.header.cell(place).is_empty() {
                    continue;
                }
                let message = format!(
                    "line {} has `{}` in column #{}, which has no heading",
                    row.line,
                    excerpt(cell),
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

    /// Whether the first column has no heading and numbers the rows, as pandas and R write it.
    fn has_row_numbers(&self) -> bool {
        let numbers = self.cells(0).map(|cell| cell.text.parse::<u64>().ok()).collect_vec();
        self.table.header.cell(0).is_empty()
            && numbers.iter().all(Option::is_some)
            && numbers.iter().all_unique()
    }

    /// A column in which no answer can be read counts as none, since the answers may be in another.
    fn check_part_is_not_elsewhere(&self, part: Part) -> Result<(), Fault> {
        let own = self.columns.place_of(part);
        if own.is_some_and(|place| self.cells(place).any(|cell| cell.reads_as(part))) {
            return Ok(());
        }
        let mut suspects = Vec::new();
        for place in self.free() {
            guard::poll_now()?;
            if self.might_hold(part, place) {
                suspects.push(place);
            }
        }
        // The error names the likeliest one.
        let best =
            suspects.into_iter().min_by_key(|&at| !self.cells(at).any(|it| it.reads_as(part)));
        let Some(place) = best else { return Ok(()) };
        let lack = match own {
            Some(_) => format!("the column of `{part}` has no answer that can be read"),
            None => format!("no column is called `{part}`"),
        };
        let message = format!("{lack}, but {} might hold that part", self.table.column_name(place));
        let flag = self.table.flag_for(Role::Answer(part), place);
        let advice =
            format!("add {flag} if it does, or --column {part}=none if the part is not asked");
        Err(self.table.column_fault(message, &advice))
    }

    /// The heading is weighed against the cells: the less it sounds like the part, the more the
    /// cells must look like it.
    fn might_hold(&self, part: Part, place: usize) -> bool {
        let cells = self.cells(place).collect_vec();
        let readable = cells.iter().filter(|cell| cell.reads_as(part)).collect_vec();
        // A student may call a move by a letter that the tree does not have.
        let has_letters = part == Part::Move && cells.iter().any(FilledCell::is_one_letter);
        let is_lacking = self.columns.place_of(part).is_none();
        match (Sound::of(self.table.header.cell(place), part), part) {
            (Sound::NoAnswer, _) => false,
            // Every exam asks for the value and the cuts, so a sheet seldom lacks them.
            (Sound::ThePart, _) | (Sound::AnyAnswer, Part::Value | Part::Pruned) if is_lacking => {
                !cells.is_empty()
            }
            (Sound::ThePart | Sound::AnyAnswer | Sound::Mixed, _) => {
                !readable.is_empty() || has_letters
            }
            _ if !is_lacking => false,
            // Groups and years are numbered as moves are.
            (Sound::PerhapsBookkeeping, Part::Move) => readable.iter().any(|it| !it.is_digits()),
            (Sound::Unknown, Part::Move) => !cells.is_empty() && 2 * readable.len() >= cells.len(),
            _ => readable.iter().any(|cell| !cell.is_an_id()),
        }
    }

    /// `G,H` without quotes puts H in the next column, and `pruned 2` may hold more of the list.
    fn check_cuts_do_not_go_on(&self) -> Result<(), Fault> {
        let Some(own) = self.columns.place_of(Part::Pruned) else { return Ok(()) };
        let next = own + 1;
        if self.columns.settled.contains(&Part::Pruned) || self.columns.is_taken(next) {
            return Ok(());
        }
        let heading = Heading::new(self.table.header.cell(next));
        let is_sequel = heading.is_a_placeholder() || heading.continues(Part::Pruned);
        if heading.is_about_an_answer() || !(is_sequel || heading.is_for_remarks()) {
            return Ok(());
        }
        for submission in self.submissions {
            let Some(key) = self.keys.of(submission) else { continue };
            let row = submission.row;
            let is_split = is_sequel || !row.cell(own).contains([' ', ',', ';']);
            let more = typed::nodes(row.answer(next), &key.tree).unwrap_or_default();
            if is_split && !more.is_empty() {
                let message = format!(
                    "on line {}, the pruned leaves seem to go on under {}",
                    row.line,
                    self.table.column_name(next)
                );
                let flag = self.table.flag_for(Role::Answer(Part::Pruned), own);
                let advice =
                    format!("put the whole list in one cell, or add {flag} if it is whole");
                return Err(self.table.column_fault(message, &advice));
            }
        }
        Ok(())
    }
}

impl FilledCell<'_> {
    fn reads_as(&self, part: Part) -> bool {
        match (part, self.tree) {
            (Part::Value, _) => {
                typed::value(self.text).is_ok() || date::is_day_and_month(self.text)
            }
            // `no` and `0` are the answers to many questions.
            (Part::Pruned, _) if self.text == "0" || self.text.eq_ignore_ascii_case("no") => false,
            (Part::Pruned, Some(tree)) => typed::nodes(self.text, tree).is_ok(),
            // Course platforms write points as `1.0`.
            (Part::Move, _) if self.text.contains(".0") => false,
            (Part::Move, Some(tree)) => typed::choice(self.text, tree).is_ok(),
            (_, None) => false,
        }
    }

    /// A number with five digits or more is somebody's id, and no value of an exercise.
    fn is_an_id(&self) -> bool {
        self.text.len() >= 5 && self.is_digits()
    }

    fn is_digits(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn is_one_letter(&self) -> bool {
        self.text.chars().exactly_one().is_ok_and(char::is_alphabetic)
    }
}
