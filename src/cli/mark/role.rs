//! What a column of the sheet is for, and the `--column` flag that says so.

use std::fmt;
use std::str::FromStr;

/// A part of an answer. Each part that the sheet asks for counts the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerPart {
    Value,
    Pruned,
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    Student,
    Exercise,
    Answer(AnswerPart),
}

impl AnswerPart {
    pub const ALL: [AnswerPart; 3] = [AnswerPart::Value, AnswerPart::Pruned, AnswerPart::Move];
}

impl ColumnRole {
    pub const ALL: [ColumnRole; 5] = [
        ColumnRole::Student,
        ColumnRole::Exercise,
        ColumnRole::Answer(AnswerPart::Value),
        ColumnRole::Answer(AnswerPart::Pruned),
        ColumnRole::Answer(AnswerPart::Move),
    ];

    pub fn name(self) -> &'static str {
        match self {
            ColumnRole::Student => "student",
            ColumnRole::Exercise => "exercise",
            ColumnRole::Answer(AnswerPart::Value) => "value",
            ColumnRole::Answer(AnswerPart::Pruned) => "pruned",
            ColumnRole::Answer(AnswerPart::Move) => "move",
        }
    }
}

impl fmt::Display for ColumnRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for AnswerPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ColumnRole::Answer(*self).fmt(f)
    }
}

/// One `--column`, such as `value=Q2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnFlag {
    pub role: ColumnRole,
    pub column: ColumnName,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnName {
    Heading(String),
    /// `#3`, here counted from 0.
    Place(usize),
    /// `none`: the exam does not ask for this part.
    NotAsked,
}

impl FromStr for ColumnFlag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ColumnFlag, Self::Err> {
        let (role, column) = text.split_once('=').ok_or("write PART=HEADING, as in value=Q2")?;
        let role =
            ColumnRole::ALL.into_iter().find(|own| own.name().eq_ignore_ascii_case(role.trim()));
        let role = role.ok_or("before the =, write student, exercise, value, pruned or move")?;
        let place = column.trim().strip_prefix('#').and_then(|digits| digits.parse::<usize>().ok());
        let column = match (column.trim(), place) {
            (_, Some(place)) => ColumnName::Place(place.checked_sub(1).ok_or("count from #1")?),
            ("", _) => return Err("after the =, write a heading, a place such as #3, or none"),
            ("none", _) if matches!(role, ColumnRole::Answer(_)) => ColumnName::NotAsked,
            (heading, _) => ColumnName::Heading(heading.to_owned()),
        };
        Ok(ColumnFlag { role, column })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(text: &str) -> Result<ColumnName, &'static str> {
        text.parse::<ColumnFlag>().map(|flag| flag.column)
    }

    #[test]
    fn a_flag_names_a_heading_a_place_or_no_column() {
        assert_eq!(column("Value=v = ?"), Ok(ColumnName::Heading("v = ?".to_owned())));
        assert_eq!(column("pruned=#3"), Ok(ColumnName::Place(2)));
        assert_eq!(column("move=none"), Ok(ColumnName::NotAsked));
        for wrong in ["value", "value=", "cuts=Q1", "value=#0"] {
            assert!(column(wrong).is_err(), "{wrong}");
        }
    }
}
