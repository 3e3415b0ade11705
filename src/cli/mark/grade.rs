//! What one row of answers gets.

use super::sheet::Row;
use crate::lesson::{Attempt, Mark, Mistake, typed};
use crate::render::lesson::sentence;
use crate::render::words::listed;
use crate::session::quiz::key::Key;
use crate::tree::{Datum, Fault, Fields, Num, attempt};
use itertools::Itertools;

pub struct Grade {
    pub is_correct: bool,
    pub score: Num,
    pub mistake: Option<Mistake>,
    pub sentence: String,
    /// Why the row cannot be read.
    pub error: Option<String>,
    /// The fields of the mark, if there is one.
    details: Fields,
}

impl Grade {
    /// Fails only if the work is interrupted.
    pub fn new(row: &Row, key: &Key, tolerance: Option<&Num>) -> Result<Grade, Fault> {
        Ok(attempt(Grade::read(row, key, tolerance))?
            .unwrap_or_else(|fault| Grade::unreadable(&fault)))
    }

    pub fn unreadable(fault: &Fault) -> Grade {
        let details = fault.details();
        let error = [&details.message].into_iter().chain(&details.hint).join("; ");
        Grade {
            is_correct: false,
            score: Num::ZERO,
            mistake: None,
            sentence: format!("Not correct: {error}."),
            error: Some(error),
            details: Vec::new(),
        }
    }

    /// A part that is left empty gets 0, and the others count as ever.
    fn read(row: &Row, key: &Key, tolerance: Option<&Num>) -> Result<Grade, Fault> {
        let attempt = Attempt {
            value: part("value", row.value.as_deref(), typed::value)?,
            pruned: part("pruned", row.pruned.as_deref(), |text| typed::nodes(text, &key.tree))?,
            choice: part("move", row.choice.as_deref(), |text| typed::choice(text, &key.tree))?,
            tolerance: tolerance.cloned(),
            ..Attempt::default()
        };
        let parts = [("value", &row.value), ("pruned", &row.pruned), ("move", &row.choice)];
        let asked = parts.iter().filter_map(|(name, cell)| Some((name, cell.as_ref()?)));
        let (empty, given): (Vec<_>, Vec<_>) = asked.partition(|(_, cell)| cell.is_empty());
        let mark = Mark::new(key.search()?, attempt)?;
        let share = Num::from(100 * given.len()).div(&(given.len() + empty.len()).into())?;
        let names = listed(&empty.iter().map(|(name, _)| format!("`{name}`")).collect_vec());
        let rest = if mark.is_correct() { "right" } else { "wrong" };
        Ok(Grade {
            is_correct: mark.is_correct() && empty.is_empty(),
            score: mark.score().mul(&share)?.quot(&Num::ONE)?.div(&Num::Int(100))?,
            mistake: mark.mistake,
            sentence: match (empty.len(), given.len()) {
                (0, _) => sentence(&mark),
                (_, 0) => "Not correct: there is no answer.".to_owned(),
                _ => format!("Not correct: there is no answer under {names}. The rest is {rest}."),
            },
            error: None,
            details: mark.fields(),
        })
    }

    /// The object of `mark`, with whose answer it is and to what.
    pub fn fields(&self, student: &str, exercise: Option<usize>) -> Fields {
        let own: [(&str, Datum); 8] = [
            ("type", "mark".into()),
            ("student", student.into()),
            ("exercise", exercise.into()),
            ("correct", self.is_correct.into()),
            ("score", (&self.score).into()),
            ("mistake", self.mistake.map(Mistake::name).into()),
            ("sentence", self.sentence.as_str().into()),
            ("error", self.error.as_deref().into()),
        ];
        own.into_iter().chain(self.details.iter().cloned()).unique_by(|(name, _)| *name).collect()
    }
}

fn part<T>(
    column: &str,
    cell: Option<&str>,
    read: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<Option<T>, Fault> {
    cell.filter(|cell| !cell.is_empty()).map(read).transpose().map_err(|fault| under(column, fault))
}

/// `fault`, as that of the cell in `column`.
pub fn under(column: &str, fault: Fault) -> Fault {
    if fault.is_final() {
        return fault;
    }
    let details = fault.details();
    let placed = Fault::new(format!("`{column}` cannot be read, since {}", details.message));
    details.hint.iter().fold(placed, Fault::hint)
}
