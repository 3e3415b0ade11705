//! Exercises as files: a question, an answer key and a script for each.

use crate::base::Fault;
use crate::lesson::{Course, Exercise};
use crate::render::figure::document;
use crate::render::lesson::exercise;
use crate::render::page::{Lines, Page};
use crate::report::{Algorithm, Figure};
use itertools::Itertools;

/// The extensions that questions and keys can have.
pub const FORMATS: [&str; 6] = ["svg", "tex", "dot", "html", "txt", "lmx"];

/// A text file is as wide as a printed page, wherever it is made.
const PAGE: Page = Page { columns: 100, lines: usize::MAX };

/// A file whose contents are made only once its name is known to be free.
pub struct Sheet<'a> {
    pub name: String,
    pub contents: Box<dyn Fn() -> Result<String, Fault> + 'a>,
}

/// A question, a key and a script for each exercise.
pub fn sheets<'a>(exercises: &'a [Exercise], format: &'a str) -> Vec<Sheet<'a>> {
    let each = |set: &'a Exercise| {
        let sheet = |kind: &str, make: fn(&Exercise, &str) -> Result<String, Fault>| {
            let name = format!("{}-{kind}.{format}", stem(set, exercises));
            Sheet { name: name.clone(), contents: Box::new(move || make(set, &name)) }
        };
        [sheet("question", question), sheet("key", key)]
    };
    exercises.iter().flat_map(each).chain(scripts(exercises)).collect()
}

pub fn scripts(exercises: &[Exercise]) -> impl Iterator<Item = Sheet<'_>> {
    exercises.iter().map(|set| Sheet {
        name: format!("{}.lmx", stem(set, exercises)),
        contents: Box::new(|| Ok(exercise::script(set))),
    })
}

/// The search that a key draws. It makes the same cuts as the course's own.
pub fn drawn_search(course: Course) -> Algorithm {
    if course.has_chance { course.algorithm() } else { Algorithm::ALPHA_BETA }
}

pub fn too_large(fault: Fault) -> Fault {
    fault.hint("lower --branching or --depth")
}

/// The files of one exercise sort together, and the exercises in their order.
fn stem(set: &Exercise, all: &[Exercise]) -> String {
    let width = all.len().to_string().len().max(2);
    format!("exercise-{:0width$}", set.number)
}

pub(super) fn question(set: &Exercise, name: &str) -> Result<String, Fault> {
    if is(name, "txt") {
        let head = PAGE.wrap(format!("Exercise {}. {}", set.number, exercise::task(set.course)));
        return Ok(text(&head, &exercise::question(set, PAGE)?));
    }
    document(&Figure::blank(name, &set.report.tree, &set.course.options()).map_err(too_large)?)
}

pub(super) fn key(set: &Exercise, name: &str) -> Result<String, Fault> {
    if is(name, "txt") {
        let head = vec![format!("Exercise {}.", set.number).into()];
        return Ok(text(&head, &exercise::solution(set, PAGE)?));
    }
    if is(name, "lmx") {
        return Ok(exercise::traced(set));
    }
    let (search, options) = (drawn_search(set.course), set.course.options());
    document(&Figure::search(name, &set.report.tree, search, &options).map_err(too_large)?)
}

fn is(name: &str, format: &str) -> bool {
    name.ends_with(format)
}

fn text(head: &Lines, body: &Lines) -> String {
    head.iter().chain(body).join("\n") + "\n"
}
