//! Proving that `quiz` wrote a file. Only such a file may be replaced or removed.
//!
//! A file with a [`seal`] is proved by that. Any other is written again from the exercise's script
//! and compared: a script, a text file, or a figure or document of version 0.1.0.

use super::exam::{self, Exam};
use super::sheets::Sheet;
use super::written::ExamFile;
use super::{key, old_page, seal, sheets};
use crate::base::{Fault, attempt, guard};
use crate::lesson::Exercise;
use crate::render::lesson::exercise;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::slice;

/// Stands for the title and the address of the playground, which no script records.
const ANY_TEXT: &str = "ANYTEXTOFTHETEACHER";

/// A file that looks like part of an exam, by its name and a few phrases in it.
pub struct FoundFile {
    pub kind: ExamFile,
    pub text: String,
}

/// Such files in one folder, by their names.
pub type FoundFiles = BTreeMap<String, FoundFile>;

/// The names of the candidates that are just as `quiz` wrote them.
pub fn names(candidates: &FoundFiles) -> Result<BTreeSet<String>, Fault> {
    let scripts = own_scripts(candidates)?;
    let mut figures = BTreeSet::new();
    for (name, candidate) in candidates {
        guard::poll_now()?;
        if is_own_figure(name, candidate, &scripts)? {
            figures.insert(name.as_str());
        }
    }
    let script_names = scripts.keys().map(|stem| format!("{stem}.lmx")).collect_vec();
    let mut own = own_documents(candidates, &first_exam(scripts))?;
    let has_documents = !own.is_empty();
    // With `--document`, `quiz` writes no separate figures. But a teacher may have drawn one that
    // is identical to ours, so there a figure counts only as part of a full set.
    let loose = figures.iter().filter(|name| !has_documents || is_in_full_set(name, &figures));
    own.extend(loose.map(|name| (*name).to_owned()));
    own.extend(script_names);
    Ok(own)
}

/// Exercises by the stems of their files, such as `exercise-01`.
type Scripts<'a> = BTreeMap<&'a str, Exercise>;

fn own_scripts(candidates: &FoundFiles) -> Result<Scripts<'_>, Fault> {
    let mut scripts = Scripts::new();
    for (name, FoundFile { kind, text }) in candidates {
        guard::poll_now()?;
        let ExamFile::Script(number) = *kind else { continue };
        let Some(seed) = kind.seed(text) else { continue };
        let stem = name.trim_end_matches(".lmx");
        if has_fitting_width(stem, candidates)
            && let Ok(restored) = attempt(restore(number, seed, text))?
            && exercise::script(&restored) == *text
        {
            scripts.insert(stem, restored);
        }
    }
    Ok(scripts)
}

fn restore(number: usize, seed: u64, script: &str) -> Result<Exercise, Fault> {
    Exercise::restore(number, seed, &key::read(script)?.search()?)
}

/// `quiz` pads numbers to two digits, or to the width of the highest number. So it can have written
/// `exercise-001` only if there is an `exercise-100`.
fn has_fitting_width(stem: &str, candidates: &FoundFiles) -> bool {
    match stem.trim_start_matches("exercise-").len() {
        ..=1 => false,
        2 => true,
        width => candidates.contains_key(&format!("exercise-1{}.lmx", "0".repeat(width - 1))),
    }
}

fn is_own_figure(name: &str, candidate: &FoundFile, scripts: &Scripts) -> Result<bool, Fault> {
    let Some(exercise) = name.rsplit_once('-').and_then(|(stem, _)| scripts.get(stem)) else {
        return Ok(false);
    };
    if seal::is_present(&candidate.text) {
        return Ok(seal::is_intact(&candidate.text, name, slice::from_ref(exercise)));
    }
    let written = match candidate.kind {
        ExamFile::Question(_) => sheets::question(exercise, name),
        ExamFile::Key(_) => sheets::key(exercise, name),
        _ => return Ok(false),
    };
    let Ok(written) = attempt(written)? else { return Ok(false) };
    Ok(written == candidate.text || old_page::is_old_version_of(&candidate.text, &written))
}

/// Whether `figures` has the question and the key in the format of `name`, for its exercise and for
/// the first one. A run that writes loose figures always writes those.
fn is_in_full_set(name: &str, figures: &BTreeSet<&str>) -> bool {
    let Some((stem, rest)) = name.rsplit_once('-') else { return false };
    let Some((_, format)) = rest.split_once('.') else { return false };
    let width = stem.trim_start_matches("exercise-").len();
    let first_stem = format!("exercise-{:0width$}", 1);
    itertools::iproduct!([stem, &first_stem], ["question", "key"])
        .all(|(stem, kind)| figures.contains(format!("{stem}-{kind}.{format}").as_str()))
}

fn own_documents(
    candidates: &FoundFiles,
    exercises: &[Exercise],
) -> Result<BTreeSet<String>, Fault> {
    let mut own = BTreeSet::new();
    for playground in [None, Some(ANY_TEXT)] {
        for sheet in exam::documents(Exam { exercises, title: ANY_TEXT, playground }) {
            if let Some(candidate) = candidates.get(&sheet.name)
                && !own.contains(&sheet.name)
                && is_own_document(&candidate.text, &sheet, exercises)?
            {
                own.insert(sheet.name);
            }
        }
    }
    Ok(own)
}

/// Whether `text` is the document of which `sheet` makes the template.
fn is_own_document(text: &str, sheet: &Sheet, exercises: &[Exercise]) -> Result<bool, Fault> {
    if seal::is_present(text) {
        return Ok(seal::is_intact(text, &sheet.name, exercises));
    }
    Ok(attempt((sheet.contents)())?.is_ok_and(|template| fits_template(text, &template)))
}

/// The exercises from number 1 on, for as long as they share a seed.
fn first_exam(scripts: Scripts) -> Vec<Exercise> {
    let in_order = scripts.into_values().sorted_by_key(|exercise| exercise.number).collect_vec();
    let seed = in_order.first().map(|first| first.seed);
    in_order.into_iter().take_while(|exercise| Some(exercise.seed) == seed).collect()
}

/// Whether `text` is `template` with something in the place of each [`ANY_TEXT`].
fn fits_template(text: &str, template: &str) -> bool {
    text.lines().count() == template.lines().count()
        && text.lines().zip(template.lines()).all(|(line, pattern)| fits_line(line, pattern))
}

fn fits_line(line: &str, pattern: &str) -> bool {
    let Some((start, _)) = pattern.split_once(ANY_TEXT) else { return line == pattern };
    let end = pattern.rsplit(ANY_TEXT).next().unwrap_or_default();
    line.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_title_may_differ_from_the_template() {
        let template = format!("<h1>{ANY_TEXT}</h1>\n<p>Search.</p>\n");
        assert!(fits_template("<h1>AI midterm</h1>\n<p>Search.</p>\n", &template));
        assert!(!fits_template("<h1>AI midterm</h1>\n<p>Search well.</p>\n", &template));
        assert!(!fits_template("<h1>AI</h1>\n<p>Search.</p>\n<p>Good luck.</p>\n", &template));
    }
}
