//! Which column is taken for each role, by `--column` or by its heading.

use super::heading::Heading;
use super::keys::exercise_number;
use super::role::{AnswerPart, ColumnFlag, ColumnName, ColumnRole};
use super::table::AnswerSheet;
use crate::base::{Fault, excerpt};
use itertools::Itertools;

/// The columns that are taken for each role, by their indices from 0.
pub struct Columns {
    /// Several where a name comes in pieces, such as a first and a last one.
    pub student: Vec<usize>,
    pub exercise: usize,
    pub parts: Vec<PartColumn>,
    /// The parts that `--column` has given a column, or `none`. No other column is suspected of
    /// holding them.
    pub settled: Vec<AnswerPart>,
    pub rivals: Vec<RivalColumn>,
}

/// A second column whose heading names a role, such as `variant` beside `exercise`.
pub struct RivalColumn {
    pub role: ColumnRole,
    pub taken: usize,
    pub other: usize,
}

#[derive(Clone, Copy)]
pub struct PartColumn {
    pub part: AnswerPart,
    pub place: usize,
}

/// A role, and a column that is taken for it.
type ColumnClaim = (ColumnRole, usize);

impl Columns {
    /// Fails unless the student and the exercise have their columns. A part may have none.
    pub fn find(table: &AnswerSheet, flags: &[ColumnFlag]) -> Result<Columns, Fault> {
        let mut claims = claimed_by_flags(table, flags)?;
        let free =
            table.header.filled().filter(|(place, _)| claims.iter().all(|it| it.1 != *place));
        let free = free.map(|(place, cell)| (place, Heading::new(cell))).collect_vec();
        let mut rivals = Vec::new();
        for role in ColumnRole::ALL.into_iter().filter(|role| !is_flagged(*role, flags)) {
            let places = headed(role, &free, table)?;
            rivals.extend(places.iter().flat_map(|&taken| rivals_of(role, taken, &free)));
            claims.extend(places.into_iter().map(|place| (role, place)));
        }
        let student = places(ColumnRole::Student, &claims).collect_vec();
        if student.is_empty() {
            return Err(missing(ColumnRole::Student, table));
        }
        let exercise = places(ColumnRole::Exercise, &claims).next();
        let exercise = exercise.ok_or_else(|| missing(ColumnRole::Exercise, table))?;
        let parts = claims.iter().filter_map(|&(role, place)| match role {
            ColumnRole::Answer(part) => Some(PartColumn { part, place }),
            _ => None,
        });
        let settled =
            AnswerPart::ALL.into_iter().filter(|part| is_flagged(ColumnRole::Answer(*part), flags));
        Ok(Columns {
            student,
            exercise,
            parts: parts.sorted_by_key(|column| column.part as u8).collect(),
            settled: settled.collect(),
            rivals,
        })
    }

    pub fn place_of(&self, part: AnswerPart) -> Option<usize> {
        self.parts.iter().find(|column| column.part == part).map(|column| column.place)
    }

    /// Whether `cells` look like a student's row: they have an exercise in the right place, and
    /// there are enough of them for a name and an answer.
    pub fn fit(&self, cells: &[&str]) -> bool {
        cells.get(self.exercise).is_some_and(|cell| exercise_number(cell).is_some())
            && self.student.iter().all(|place| *place < cells.len())
            && self.parts.iter().any(|column| column.place < cells.len())
    }

    /// The part that the column at `place` is taken for.
    pub fn part_at(&self, place: usize) -> Option<AnswerPart> {
        self.parts.iter().find(|column| column.place == place).map(|column| column.part)
    }

    pub fn is_taken(&self, place: usize) -> bool {
        self.student.contains(&place)
            || self.exercise == place
            || self.parts.iter().any(|column| column.place == place)
    }
}

fn is_flagged(role: ColumnRole, flags: &[ColumnFlag]) -> bool {
    flags.iter().any(|flag| flag.role == role)
}

fn places(role: ColumnRole, claims: &[ColumnClaim]) -> impl Iterator<Item = usize> {
    claims.iter().filter(move |(own, _)| *own == role).map(|(_, place)| *place)
}

fn missing(role: ColumnRole, table: &AnswerSheet) -> Fault {
    let advice = format!("name its column with --column {role}='HEADING'");
    table.column_fault(format!("no column is called `{role}`"), &advice)
}

fn claimed_by_flags(table: &AnswerSheet, flags: &[ColumnFlag]) -> Result<Vec<ColumnClaim>, Fault> {
    let single = flags.iter().map(|flag| flag.role).filter(|role| *role != ColumnRole::Student);
    if let Some(role) = single.map(ColumnRole::name).duplicates().next() {
        return Err(Fault::new(format!("--column names `{role}` twice"))
            .hint("only `student` can have several columns"));
    }
    let mut claims: Vec<ColumnClaim> = Vec::new();
    for flag in flags {
        let Some(place) = flagged_place(table, flag)? else { continue };
        // One column may give both the student and the exercise. A part of the answer needs a
        // column of its own.
        let shared = claims.iter().find(|(_, other)| *other == place);
        if let Some((other, _)) = shared.filter(|(other, _)| is_part(*other) || is_part(flag.role))
        {
            let column = table.column_name(place);
            let message = format!("--column gives {column} to both `{other}` and `{}`", flag.role);
            return Err(table.column_fault(message, "give each its own column"));
        }
        claims.push((flag.role, place));
    }
    Ok(claims)
}

fn is_part(role: ColumnRole) -> bool {
    matches!(role, ColumnRole::Answer(_))
}

fn flagged_place(table: &AnswerSheet, flag: &ColumnFlag) -> Result<Option<usize>, Fault> {
    let role = flag.role;
    match &flag.column {
        ColumnName::NotAsked => Ok(None),
        ColumnName::Heading(name) => match places_called(name, table)[..] {
            [place] => Ok(Some(place)),
            [] => Err(table.column_fault(
                format!("no column is called `{}`", excerpt(name)),
                &format!("give the whole heading, or its place, as in --column {role}='#2'"),
            )),
            [first, ..] => Err(twice(&excerpt(name), role, first, table)),
        },
        ColumnName::Place(place) if *place >= table.header.cells.len() => {
            let message = format!("there is no column #{}", place + 1);
            Err(table.column_fault(message, "count the columns from #1"))
        }
        ColumnName::Place(place)
            if role == ColumnRole::Exercise
                && exercise_number(table.header.cell(*place)).is_some() =>
        {
            let line = table.header.line;
            Err(Fault::new(format!(
                "line {line} looks like a student's row, and not like headings"
            ))
            .hint("put a row of headings above it, such as student,exercise,value,pruned"))
        }
        ColumnName::Place(place) => Ok(Some(*place)),
    }
}

/// The columns with just this heading, or else with the same words.
fn places_called(name: &str, table: &AnswerSheet) -> Vec<usize> {
    let words = Heading::new(name);
    let cells = table.header.filled();
    let alike = cells.filter(|(_, cell)| Heading::new(cell) == words);
    let alike = alike.filter(|(_, cell)| words.has_words() || *cell == name);
    alike.max_set_by_key(|(_, cell)| *cell == name).into_iter().map(|(place, _)| place).collect()
}

/// The column among `free` whose heading names `role` best. A student may have a first and a last
/// name instead.
fn headed(
    role: ColumnRole,
    free: &[(usize, Heading)],
    table: &AnswerSheet,
) -> Result<Vec<usize>, Fault> {
    let named = free.iter().filter_map(|(place, it)| Some((*place, it.distance_from(role)?)));
    match named.min_set_by_key(|(_, distance)| *distance)[..] {
        [] if role == ColumnRole::Student => Ok(first_and_last_name(free).unwrap_or_default()),
        [] => Ok(Vec::new()),
        [(place, _)] if role == ColumnRole::Student => Ok(with_rest_of_name(place, free)),
        [(place, _)] => Ok(vec![place]),
        [(first, _), ..] => Err(twice(role.name(), role, first, table)),
    }
}

/// The other columns whose headings name `role`. There are none for the student, since a mark is
/// the same whether the name or the id is shown.
fn rivals_of(role: ColumnRole, taken: usize, free: &[(usize, Heading)]) -> Vec<RivalColumn> {
    let named =
        free.iter().filter(|(_, it)| role != ColumnRole::Student && it.role() == Some(role));
    let others = named.map(|(place, _)| *place).filter(|place| *place != taken);
    others.map(|other| RivalColumn { role, taken, other }).collect()
}

/// `Name` is half of the name if it stands beside `Surname` alone, or beside `First name` alone.
fn with_rest_of_name(place: usize, free: &[(usize, Heading)]) -> Vec<usize> {
    let is_name = free.contains(&(place, Heading::new("name")));
    let halves = free.iter().filter(|(_, it)| it.is_given_name() || it.is_family_name());
    match halves.exactly_one() {
        Ok((given, heading)) if is_name && heading.is_given_name() => vec![*given, place],
        Ok((family, _)) if is_name => vec![place, *family],
        _ => vec![place],
    }
}

fn first_and_last_name(free: &[(usize, Heading)]) -> Option<Vec<usize>> {
    let (given, _) = free.iter().filter(|(_, it)| it.is_given_name()).exactly_one().ok()?;
    let (family, _) = free.iter().filter(|(_, it)| it.is_family_name()).exactly_one().ok()?;
    Some(vec![*given, *family])
}

fn twice(name: &str, role: ColumnRole, first: usize, table: &AnswerSheet) -> Fault {
    let advice = format!("choose one by its place, as in --column {role}='#{}'", first + 1);
    table.column_fault(format!("two columns are called `{name}`"), &advice)
}
