//! Exercises as files: a question, an answer key and a script for each.

use crate::cli::export;
use crate::cli::files::reason;
use crate::lesson::Exercise;
use crate::render::figure::document;
use crate::render::lesson::exercise;
use crate::render::page::{Lines, Page};
use crate::render::style::unpainted;
use crate::report::{Algorithm, Figure, Options};
use crate::tree::{Fault, guard};
use clap::ValueEnum;
use std::fs;
use std::path::Path;

/// A text file is as wide as a printed page, wherever it is made.
const PAGE: Page = Page { columns: 100, lines: usize::MAX };

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Svg,
    Tex,
    Dot,
    Html,
    Txt,
    Lmx,
}

#[derive(Clone, Copy)]
enum Sheet {
    Question,
    Key,
    Script,
}

/// Writes the files of `exercises` into `folder`, and none of them if one is in the way.
pub fn write(
    exercises: &[Exercise],
    folder: &Path,
    format: Format,
    overwrites: bool,
) -> Result<(), Fault> {
    let sheets = [Sheet::Question, Sheet::Key, Sheet::Script];
    let files = || {
        let each = itertools::iproduct!(exercises, sheets);
        each.map(|(set, sheet)| (set, sheet, sheet.name(set.number, exercises.len(), format)))
    };
    files().try_for_each(|(.., name)| check(&folder.join(name), overwrites))?;
    for (set, sheet, name) in files() {
        guard::poll()?;
        let contents = sheet.contents(set, &name, format)?;
        make(folder)?;
        export::write(folder.join(name), contents, overwrites)?;
    }
    Ok(())
}

fn check(path: &Path, overwrites: bool) -> Result<(), Fault> {
    let fault =
        |why: &str| Fault::new(format!("`{}` {why}, so nothing is written", path.display()));
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => {
            Err(fault("is not an ordinary file").hint("give another --out"))
        }
        _ if !overwrites && path.symlink_metadata().is_ok() => {
            Err(fault("exists").hint("give another --out, or --force to overwrite"))
        }
        Ok(old) if old.permissions().readonly() => {
            Err(fault("is read-only").hint("give another --out"))
        }
        _ => Ok(()),
    }
}

fn make(folder: &Path) -> Result<(), Fault> {
    fs::create_dir_all(folder).map_err(|error| {
        let why = if folder.is_file() { "it is a file".to_owned() } else { reason(&error) };
        Fault::new(format!("cannot make the folder `{}`: {why}", folder.display()))
    })
}

impl Sheet {
    /// The files of one exercise sort together, and the exercises in their order.
    fn name(self, number: usize, count: usize, format: Format) -> String {
        let extension = format.to_possible_value();
        let extension = extension.as_ref().map_or("", |value| value.get_name());
        let stem = format!("exercise-{number:0width$}", width = count.to_string().len().max(2));
        match self {
            Sheet::Question => format!("{stem}-question.{extension}"),
            Sheet::Key => format!("{stem}-key.{extension}"),
            Sheet::Script => format!("{stem}.lmx"),
        }
    }

    fn contents(self, set: &Exercise, name: &str, format: Format) -> Result<String, Fault> {
        let text = |head: Lines, body: Lines| unpainted(&[head, body].concat().join("\n")) + "\n";
        let title = format!("Exercise {}.", set.number);
        let options = Options::default();
        let figure = match (self, format) {
            (Sheet::Script, _) => return Ok(exercise::script(set)),
            (Sheet::Question, Format::Txt) => {
                let head = PAGE.wrap(&format!("{title} {}", exercise::TASK));
                return Ok(text(head, exercise::question(set, PAGE)?));
            }
            (Sheet::Key, Format::Txt) => {
                return Ok(text(vec![title], exercise::solution(set, PAGE)?));
            }
            (Sheet::Key, Format::Lmx) => {
                return Ok(format!("; {}\n(trace {})\n", exercise::answer(set), set.notation));
            }
            (Sheet::Question, _) => Figure::blank(name, &set.report.tree, &options),
            (Sheet::Key, _) => {
                Figure::search(name, &set.report.tree, Algorithm::AlphaBeta, &options)
            }
        };
        document(&figure.map_err(|fault| fault.hint("lower --branching or --depth"))?)
    }
}
