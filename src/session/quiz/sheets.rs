//! Exercises as files: a question, an answer key and a script for each.

use crate::lesson::Exercise;
use crate::render::figure::document;
use crate::render::lesson::exercise;
use crate::render::page::{Lines, Page};
use crate::report::{Algorithm, Figure, Options};
use crate::tree::Fault;
use itertools::Itertools;

/// The extensions that questions and keys can have.
pub const FORMATS: [&str; 6] = ["svg", "tex", "dot", "html", "txt", "lmx"];

/// A text file is as wide as a printed page, wherever it is made.
const PAGE: Page = Page { columns: 100, lines: usize::MAX };

pub struct Sheet<'a> {
    pub name: String,
    set: &'a Exercise,
    kind: Kind,
    format: &'a str,
}

#[derive(Clone, Copy)]
enum Kind {
    Question,
    Key,
    Script,
}

/// The files of one exercise sort together, and the exercises in their order.
pub fn sheets<'a>(exercises: &'a [Exercise], format: &'a str) -> Vec<Sheet<'a>> {
    let width = exercises.len().to_string().len().max(2);
    let sheet = |(set, kind): (&'a Exercise, Kind)| {
        let end = match kind {
            Kind::Question => format!("-question.{format}"),
            Kind::Key => format!("-key.{format}"),
            Kind::Script => ".lmx".to_owned(),
        };
        Sheet { name: format!("exercise-{:0width$}{end}", set.number), set, kind, format }
    };
    itertools::iproduct!(exercises, [Kind::Question, Kind::Key, Kind::Script]).map(sheet).collect()
}

impl Sheet<'_> {
    pub fn contents(&self) -> Result<String, Fault> {
        let Sheet { name, set, kind, format } = self;
        let text = |head: Lines, body: Lines| head.iter().chain(&body).join("\n") + "\n";
        let title = format!("Exercise {}.", set.number);
        let options = Options::default();
        let figure = match (kind, *format) {
            (Kind::Script, _) => return Ok(exercise::script(set)),
            (Kind::Question, "txt") => {
                let head = PAGE.wrap(format!("{title} {}", exercise::TASK));
                return Ok(text(head, exercise::question(set, PAGE)?));
            }
            (Kind::Key, "txt") => {
                return Ok(text(vec![title.into()], exercise::solution(set, PAGE)?));
            }
            (Kind::Key, "lmx") => {
                return Ok(format!("; {}\n(trace {})\n", exercise::answer(set), set.notation));
            }
            (Kind::Question, _) => Figure::blank(name, &set.report.tree, &options),
            (Kind::Key, _) => {
                Figure::search(name, &set.report.tree, Algorithm::ALPHA_BETA, &options)
            }
        };
        document(&figure.map_err(|fault| fault.hint("lower --branching or --depth"))?)
    }
}
