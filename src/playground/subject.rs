//! The tree that a request is about, and how it is to be searched.

use super::host::Page;
use super::text;
use crate::base::{Fault, Fields};
use crate::eval::print::Kept;
use crate::lesson::fewest;
use crate::render::Answer;
use crate::render::style::Styled;
use crate::report::{Algorithm, Drawing, Options, Report, Search};
use crate::session::Session;
use crate::session::frontend::{Frontend, Stop};
use crate::tree::order::{Order, order};
use crate::tree::{GameTree, reshape};
use serde_json::Value;

/// The number by which spans name a subject's text. Its settings come before it.
pub const SOURCE: u32 = 2;

pub struct Subject {
    pub tree: GameTree,
    pub algorithm: Algorithm,
    pub options: Options,
    /// A function of the user's, which is watched in the place of the algorithm.
    pub own: Option<Search>,
}

impl Subject {
    /// What `answer` has searched, or else its tree as `session` would search it.
    pub fn of(answer: &Answer, session: &Session) -> Result<Subject, Fault> {
        let (tree, defaults) =
            (answer.tree().ok_or_else(no_tree)?.clone(), session.scope.defaults());
        let options = match answer.report() {
            Some(report) => report.options.clone(),
            None => defaults.options(Some(&tree))?,
        };
        let own = answer
            .report()
            .and_then(|report| report.algorithm)
            .map(Algorithm::watchable)
            .filter(|own| !own.is_engine());
        let algorithm = own.map_or_else(|| Algorithm::fitting(&tree, &options), Ok)?;
        Ok(Subject {
            tree,
            algorithm,
            options,
            own: answer.report().and_then(|report| report.own.clone()),
        })
    }

    pub fn search(&self) -> Result<Report, Fault> {
        Drawing::search(&self.tree, self.algorithm, &self.options)
    }

    pub fn watched(&self) -> Search {
        self.own.clone().unwrap_or(self.algorithm.into())
    }

    /// The same under the search of this name, if there is one that tells its steps.
    pub fn with(&self, name: &str) -> Option<Subject> {
        let algorithm = Algorithm::named(name).filter(|named| !named.is_engine())?;
        Some(Subject {
            tree: self.tree.clone(),
            algorithm,
            options: self.options.clone(),
            own: None,
        })
    }
}

fn no_tree() -> Fault {
    Fault::new("there is no tree to draw")
        .hint("end the text with one, such as (max (min 3 12) (min 2 4)) or [[3, 12], [2, 4]]")
}

/// Runs a subject's text in a session of its own, and then `work` on the last tree that it shows.
pub fn read<R>(
    page: &Page,
    request: &Value,
    work: impl FnOnce(&Subject) -> Result<R, Fault>,
) -> Result<R, Fault> {
    let (mut session, mut answers) = (Session::with_host(page.clone()), Answers(Vec::new()));
    let settings = text(&request["settings"]).replace(char::is_control, " ");
    for text in [format!(":set {settings}"), text(&request["text"]).to_owned()] {
        if let Err(Stop::Failed(fault)) = session.enter("<tree>", text, &mut answers) {
            return Err(fault);
        }
    }
    let mut answers = answers.0.iter().rev().filter_map(Answer::of);
    let answer = answers.clone().find(|answer| answer.tree().is_some());
    let answer = answer.ok_or_else(|| match answers.next() {
        Some(Answer::Value(printed)) if let Some(hint) = &printed.hint => no_tree().hint(hint),
        _ => no_tree(),
    })?;
    session.scope.as_latest(|| {
        let mut subject = Subject::of(answer, &session)?;
        subject.tree = match text(&request["order"]) {
            "best" => order(&subject.tree, Order::Best)?,
            "fewest" => fewest(&subject.tree)?,
            "worst" => order(&subject.tree, Order::Worst)?,
            "random" => reshape::shuffle(subject.tree, request["seed"].as_u64().unwrap_or(0)),
            _ => subject.tree,
        };
        work(&subject.with(text(&request["search"])).unwrap_or(subject))
    })
}

/// Keeps the answers, and shows nothing.
struct Answers(Vec<Kept>);

impl Frontend for Answers {
    fn is_json(&self) -> bool {
        false
    }

    fn print(&mut self, _: &[Styled]) -> Result<(), Stop> {
        Ok(())
    }

    fn object(&mut self, _: Fields) -> Result<(), Stop> {
        Ok(())
    }

    fn take(&mut self, answer: &Kept) -> Result<bool, Stop> {
        self.0.push(answer.clone());
        Ok(true)
    }
}
