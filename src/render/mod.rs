//! Reports and boards as text, JSON and figures.

pub mod board;
mod caption;
mod compare;
mod cutoffs;
mod diagram;
pub mod error;
pub mod figure;
pub mod json;
pub mod layout;
pub mod lesson;
pub mod mcts;
mod outline;
pub mod page;
pub mod picture;
mod rows;
pub mod search;
pub mod sentence;
pub mod spreadsheet;
pub mod style;
pub mod table;
mod trace;
mod trials;
pub mod verdict;
pub mod walkthrough;
pub mod words;

use crate::answer::{Answer, unfinished};
use crate::base::Fault;
use page::{Lines, Page};
use style::Styled;

/// An answer as a terminal shows it. `locate` says where in the source a fault lies.
pub fn text(
    answer: &Answer,
    page: Page,
    locate: &dyn Fn(&Fault) -> Option<error::Place>,
) -> Result<Lines, Fault> {
    Ok(match answer {
        Answer::Value(printed) => {
            let mut lines = vec![words::harmless(&printed.text).into()];
            if !printed.is_whole {
                lines.extend(page.more("this is the start"));
            }
            lines.extend(printed.hint.iter().flat_map(|hint| page.aside(words::harmless(hint))));
            lines
        }
        Answer::Search(report) => search::report(report, page)?,
        Answer::Mcts(survey) => mcts::survey(survey, page),
        Answer::Unfinished { tree, algorithm, nodes } => {
            let stopped = format!("no value after {} nodes", words::grouped(*nodes));
            [board::of(tree), page.wrap(format!("{stopped}: {}", unfinished(*algorithm)))].concat()
        }
        Answer::Trace(report) | Answer::Step(report, None) => trace::trace(report, page)?,
        Answer::Step(first, Some(second)) => {
            [trace::trace(first, page)?, trace::trace(second, page)?].join(&Styled::default())
        }
        Answer::Compare(_, comparison) => compare::compare(comparison, page),
        Answer::CompareMany(trials) => trials::trials(trials, page),
        Answer::Table(table) => rows::rows(table, page),
        Answer::Verify(found) => verdict::verdict(found, page, locate)?,
        Answer::Lesson(taught) => lesson::text(taught, page)?,
        Answer::Play { .. } => Lines::new(),
        Answer::Figure(figure) => {
            let wrote = format!("wrote {}", words::harmless(&figure.file)).into();
            [vec![wrote], figure::warning(figure).map(|note| page.wrap(note)).unwrap_or_default()]
                .concat()
        }
    })
}
