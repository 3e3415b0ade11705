//! What a column of the sheet is for, and the `--column` flag that says so.

use std::fmt;
use std::str::FromStr;

/// A part of an answer. Each part that the sheet asks for counts the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Value,
    Pruned,
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Student,
    Exercise,
    Answer(Part),
}

impl Part {
    pub const ALL: [Part; 3] = [Part::Value, Part::Pruned, Part::Move];
}

impl Role {
    pub const ALL: [Role; 5] = [
        Role::Student,
        Role::Exercise,
        Role::Answer(Part::Value),
        Role::Answer(Part::Pruned),
        Role::Answer(Part::Move),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Role::Student => "student",
            Role::Exercise => "exercise",
            Role::Answer(Part::Value) => "value",
            Role::Answer(Part::Pruned) => "pruned",
            Role::Answer(Part::Move) => "move",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Role::Answer(*self).fmt(f)
    }
}

/// One `--column`, such as `value=Q2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnFlag {
    pub role: Role,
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
        let role = Role::ALL.into_iter().find(|own| own.name().eq_ignore_ascii_case(role.trim()));
        let role = role.ok_or("before the =, write student, exercise, value, pruned or move")?;
        let place = column.trim().strip_prefix('#').and_then(|digits| digits.parse::<usize>().ok());
        let column = match (column.trim(), place) {
            (_, Some(place)) => ColumnName::Place(place.checked_sub(1).ok_or("count from #1")?),
            ("", _) => return Err("after the =, write a heading, a place such as #3, or none"),
            ("none", _) if matches!(role, Role::Answer(_)) => ColumnName::NotAsked,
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
