//! Exercises as files: a question, an answer key and a script for each.

use super::seal::sealed;
use crate::base::Fault;
use crate::lesson::{Course, Exercise};
use crate::render::figure::document;
use crate::render::lesson::exercise;
use crate::render::page::{Lines, Page};
use crate::report::{Algorithm, Figure};
use itertools::Itertools;
use std::slice;

/// The extensions that questions and keys can have.
pub const FORMATS: [&str; 6] = ["svg", "tex", "dot", "html", "txt", "lmx"];

/// A text file is as wide as a printed page, wherever it is made.
const PAGE: Page = Page { columns: 100, lines: usize::MAX };

/// A file whose contents are made only once its name is known to be free.
pub struct Sheet<'a> {
    pub name: String,
    pub contents: Box<dyn Fn() -> Result<String, Fault> + 'a>,
}

impl<'a> Sheet<'a> {
    /// The same file, with the seal that ties it to the `exercises` that it shows.
    pub(super) fn with_seal(self, exercises: &'a [Exercise]) -> Sheet<'a> {
        let Sheet { name, contents } = self;
        Sheet {
            name: name.clone(),
            contents: Box::new(move || Ok(sealed(contents()?, &name, exercises))),
        }
    }
}

/// Makes the contents of the file with this name for an exercise.
type MakeContents = fn(&Exercise, &str) -> Result<String, Fault>;

/// A question, a key and a script for each exercise.
pub fn sheets<'a>(exercises: &'a [Exercise], format: &'a str) -> Vec<Sheet<'a>> {
    let mut sheets = Vec::new();
    for problem in exercises {
        let stem = stem(problem, exercises);
        sheets.push(figure_sheet(problem, format!("{stem}-question.{format}"), question));
        sheets.push(figure_sheet(problem, format!("{stem}-key.{format}"), key));
    }
    sheets.extend(scripts(exercises));
    sheets
}

fn figure_sheet(problem: &Exercise, name: String, make: MakeContents) -> Sheet<'_> {
    let sheet = Sheet { name: name.clone(), contents: Box::new(move || make(problem, &name)) };
    sheet.with_seal(slice::from_ref(problem))
}

pub fn scripts(exercises: &[Exercise]) -> impl Iterator<Item = Sheet<'_>> {
    exercises.iter().map(|problem| Sheet {
        name: format!("{}.lmx", stem(problem, exercises)),
        contents: Box::new(|| Ok(exercise::script(problem))),
    })
}

/// The search that a key draws. It makes the same cuts as the course's own.
pub fn drawn_search(course: Course) -> Algorithm {
    if course.has_chance { course.algorithm() } else { Algorithm::ALPHA_BETA }
}

pub fn too_large(fault: Fault) -> Fault {
    fault.hint("lower --branching or --depth")
}

/// `exercise-07`. The number is padded, so that the files sort in the order of the exercises.
fn stem(problem: &Exercise, all: &[Exercise]) -> String {
    let width = all.len().to_string().len().max(2);
    format!("exercise-{:0width$}", problem.number)
}

pub(super) fn question(problem: &Exercise, name: &str) -> Result<String, Fault> {
    if format_of(name) == "txt" {
        let head =
            PAGE.wrap(format!("Exercise {}. {}", problem.number, exercise::task(problem.course)));
        return Ok(text(&head, &exercise::question(problem, PAGE)?));
    }
    document(
        &Figure::blank(name, &problem.report.tree, &problem.course.options()).map_err(too_large)?,
    )
}

pub(super) fn key(problem: &Exercise, name: &str) -> Result<String, Fault> {
    if format_of(name) == "txt" {
        let head = vec![format!("Exercise {}.", problem.number).into()];
        return Ok(text(&head, &exercise::solution(problem, PAGE)?));
    }
    if format_of(name) == "lmx" {
        return Ok(exercise::traced(problem));
    }
    let search = drawn_search(problem.course);
    let options = problem.course.options();
    document(&Figure::search(name, &problem.report.tree, search, &options).map_err(too_large)?)
}

fn format_of(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

fn text(head: &Lines, body: &Lines) -> String {
    head.iter().chain(body).join("\n") + "\n"
}
