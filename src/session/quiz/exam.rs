//! Exercises as two documents: all the questions, and all the keys.

use super::sheets::{Sheet, drawn_search, scripts, too_large};
use crate::base::{Fault, guard};
use crate::lesson::Exercise;
use crate::render::figure::{Booklet, BookletPage};
use crate::render::lesson::exercise;
use crate::report::Drawing;

/// A tree with more leaves than this is printed in landscape.
const MAX_PORTRAIT_LEAVES: usize = 16;

#[derive(Clone, Copy)]
pub struct Exam<'a> {
    pub exercises: &'a [Exercise],
    pub title: &'a str,
    /// The address of the playground.
    pub playground: Option<&'a str>,
}

type PageMaker = fn(Exam, &Exercise) -> Result<BookletPage, Fault>;
type BookletFormat = fn(&Booklet) -> Result<String, Fault>;

/// Both documents in both formats, and the scripts by which answers are marked.
pub fn sheets(exam: Exam<'_>) -> Vec<Sheet<'_>> {
    let documents = documents(exam).into_iter().map(|sheet| sheet.with_seal(exam.exercises));
    documents.chain(scripts(exam.exercises)).collect()
}

/// The documents, as yet without their seals.
pub(super) fn documents(exam: Exam<'_>) -> Vec<Sheet<'_>> {
    let documents: [(&str, PageMaker); 2] = [("exam", question), ("key", key)];
    let formats: [(&str, BookletFormat); 2] = [("tex", Booklet::tex), ("html", Booklet::html)];
    let each = itertools::iproduct!(documents, formats).map(|((name, page), (format, write))| {
        let contents = Box::new(move || write(&booklet(exam, page)?));
        Sheet { name: format!("{name}.{format}"), contents }
    });
    each.collect()
}

fn booklet(exam: Exam, page: PageMaker) -> Result<Booklet, Fault> {
    let pages =
        exam.exercises.iter().map(|problem| guard::poll().and_then(|()| page(exam, problem)));
    Ok(Booklet {
        title: exam.title.to_owned(),
        is_landscape: exam
            .exercises
            .iter()
            .any(|problem| problem.leaves.len() > MAX_PORTRAIT_LEAVES),
        pages: pages.collect::<Result<_, _>>()?,
    })
}

/// The seed is left out, since it would give a student the key.
fn question(exam: Exam, problem: &Exercise) -> Result<BookletPage, Fault> {
    Ok(BookletPage {
        heading: format!("Exercise {}", problem.number),
        above: &["Name"],
        text: exercise::task(problem.course),
        drawing: Drawing::blank(&problem.report.tree, &problem.course.options())
            .map_err(too_large)?,
        below: &["Value", "Leaves never read"],
        link: exam.playground.map(|address| exercise::link(problem, address)),
    })
}

fn key(_: Exam, problem: &Exercise) -> Result<BookletPage, Fault> {
    let search = Drawing::search(
        &problem.report.tree,
        drawn_search(problem.course),
        &problem.course.options(),
    );
    Ok(BookletPage {
        heading: format!("Key to exercise {} of seed {}", problem.number, problem.seed),
        above: &[],
        text: exercise::answer(problem),
        drawing: search.and_then(|report| Drawing::of(&report)).map_err(too_large)?,
        below: &[],
        link: None,
    })
}
