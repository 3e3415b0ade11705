//! An exercise as a question, as a key, and as a script.

use crate::lesson::Exercise;
use crate::render::page::{Lines, Page};
use crate::render::picture::Picture;
use crate::render::words::{listed, worth};
use crate::report::{Fate, Record};
use crate::tree::Fault;
use itertools::Itertools;

/// What the student is to do.
pub const TASK: &str = "Search the tree with alpha-beta from left to right, and cut as soon as \
    α ≥ β. What is its value, and which leaves are never read?";

/// The tree with nothing of the answer, and none of it left out.
pub fn question(exercise: &Exercise, page: Page) -> Result<Lines, Fault> {
    let mut record = Record::unsearched(&exercise.report.tree, None, usize::MAX)?;
    // Nodes that wait for a search are drawn faint.
    for node in &mut record.nodes {
        node.fate = Fate::Entered;
    }
    Ok(Picture::fit(&record, whole(page), false).draw(&record, None))
}

/// The tree as the search leaves it, and the answer.
pub fn solution(exercise: &Exercise, page: Page) -> Result<Lines, Fault> {
    let record = exercise.recorded()?.record.map(|record| record.fill(usize::MAX)).transpose()?;
    let picture =
        record.map(|record| Picture::fit(&record, whole(page), false).draw(&record, None));
    Ok([picture.unwrap_or_default(), page.wrap(answer(exercise))].concat())
}

/// `The value is 7, and D and G are never read.`
pub fn answer(exercise: &Exercise) -> String {
    let unread = match exercise.unread().map(str::to_owned).collect_vec().as_slice() {
        [] => "every leaf is read".to_owned(),
        [one] => format!("{one} is never read"),
        many => format!("{} are never read", listed(many)),
    };
    format!("The value is {}, and {unread}.", worth(&exercise.report.value))
}

/// A script that defines the tree, asserts the answer and shows the search.
pub fn script(exercise: &Exercise) -> String {
    let Exercise { number, seed, notation, report, .. } = exercise;
    let (value, unread) = (&report.value, exercise.unread().join(" "));
    format!(
        "; Exercise {number} of seed {seed}.\n\
         (def exercise {notation})\n\n\
         ; Its value, and the leaves that are never read.\n\
         (assert (:correct (mark exercise :value {value} :pruned [{unread}]\n  \
         :with lazy-negamax :from :left :cut :equal :window [-inf inf])))\n\n\
         exercise\n"
    )
}

fn whole(page: Page) -> Page {
    Page { lines: usize::MAX, ..page }
}
