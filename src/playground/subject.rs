//! The tree that a request is about, and how it is to be searched.

mod leftovers;
pub mod options;

use super::host::WorkerHost;
use super::protocol::{ChildOrder, OptionInForce, TextSubject};
use crate::answer::Answer;
use crate::base::Fault;
use crate::eval::scope::Defaults;
use crate::lesson::fewest;
use crate::report::{Algorithm, AnySearch, Drawing, Options, Report, Setting};
use crate::session::Session;
use crate::tree::order::{Reordering, order};
use crate::tree::{GameTree, reshape};
use std::rc::Rc;

/// The number by which spans name a subject's text. It is the second text of its session, after the
/// settings.
pub const TEXT_SOURCE: u32 = 2;

pub struct SubjectTree {
    pub tree: GameTree,
    pub algorithm: Algorithm,
    pub options: Options,
    /// A search that the user has written, which is watched in the place of `algorithm`.
    pub own: Option<AnySearch>,
    /// It is empty for an answer in the REPL.
    pub text: TextFacts,
}

/// What the page tells about a text, besides the search of its tree.
#[derive(Clone, Default)]
pub struct TextFacts {
    /// How many trees it has.
    pub trees: usize,
    pub options: Vec<OptionInForce>,
    pub warnings: Vec<String>,
}

impl SubjectTree {
    /// The search that `answer` tells of, or else its tree as `session` would search it.
    pub fn of(answer: &Answer, session: &Session) -> Result<SubjectTree, Fault> {
        let tree = answer.tree().ok_or_else(no_tree)?.clone();
        let report = answer.report();
        let options = match report {
            Some(report) => report.options.clone(),
            None => session.scope.defaults().options(Some(&tree))?,
        };
        let algorithm = match report.and_then(|report| report.algorithm).map(Algorithm::watchable) {
            Some(algorithm) if !algorithm.is_engine() => algorithm,
            _ => Algorithm::fitting(&tree, &options)?,
        };
        let own = report.and_then(|report| report.own.clone());
        Ok(SubjectTree { tree, algorithm, options, own, text: TextFacts::default() })
    }

    /// Runs the built-in algorithm, with a record for a drawing.
    pub fn search(&self) -> Result<Report, Fault> {
        Drawing::search(&self.tree, self.algorithm, &self.options)
    }

    /// The search that is drawn.
    pub fn watched(&self) -> AnySearch {
        self.own.clone().unwrap_or(self.algorithm.into())
    }

    /// The same tree under the search of this name, if there is one that can be watched.
    pub fn with_search(&self, name: &str) -> Option<SubjectTree> {
        let algorithm = Algorithm::named(name).filter(|named| !named.is_engine())?;
        Some(SubjectTree {
            tree: self.tree.clone(),
            algorithm,
            options: self.options.clone(),
            own: None,
            text: self.text.clone(),
        })
    }

    /// Notes the options in force, and warns of each of the page's `controls` that is not among them.
    fn note_options(&mut self, controls: &Defaults, search: &str) -> Result<(), Fault> {
        let asked = options::changed(&controls.options(None)?);
        let mut in_force = options::changed(&self.options);
        for OptionInForce { name, value, .. } in asked.iter().filter(|it| !in_force.contains(it)) {
            let warning = format!("The text or its search overrides the option :{name} {value}.");
            self.text.warnings.push(warning);
        }
        for option in &mut in_force {
            option.is_from_text = !asked.contains(option);
        }
        if self.algorithm != Algorithm::fitting(&self.tree, &self.options)? {
            let option = options::option(Setting::With, self.algorithm.name.to_owned());
            let is_asked = search == self.algorithm.name
                || controls.0.iter().any(|(name, _)| *name == option.name);
            in_force.push(OptionInForce { is_from_text: !is_asked, ..option });
        }
        self.text.options = in_force;
        Ok(())
    }
}

/// Runs a subject's text in a session of its own, and then `work` on the last tree that it shows.
/// The tree may be lazy, so it can be used only while that session lasts.
pub fn with_tree_of<R>(
    host: &WorkerHost,
    subject: &TextSubject,
    work: impl FnOnce(&SubjectTree) -> Result<R, Fault>,
) -> Result<R, Fault> {
    let mut session = Session::with_host(host.clone());
    let settings = subject.settings.replace(char::is_control, " ");
    session.answers("<tree>", format!(":set {settings}"))?;
    let controls = session.scope.defaults().clone();
    let answers = session.answers("<tree>", subject.text.clone())?;
    let answer = last_with_tree(&answers)?;
    session.scope.as_latest(|| {
        let mut found = SubjectTree::of(answer, &session)?;
        found.text.trees = leftovers::tree_count(&answers);
        found.text.warnings.extend(leftovers::note(&subject.text, &answers, &found.tree));
        found.tree = reordered(found.tree, subject)?;
        let mut found = found.with_search(&subject.search).unwrap_or(found);
        found.note_options(&controls, &subject.search)?;
        work(&found)
    })
}

fn last_with_tree(answers: &[Rc<Answer>]) -> Result<&Answer, Fault> {
    if let Some(answer) = answers.iter().rfind(|answer| answer.tree().is_some()) {
        return Ok(answer);
    }
    // A flat row of numbers has a hint on how to make it a tree.
    Err(match answers.last().map(|answer| &**answer) {
        Some(Answer::Value(printed)) if let Some(hint) = &printed.hint => no_tree().hint(hint),
        _ => no_tree(),
    })
}

fn no_tree() -> Fault {
    Fault::new("there is no tree to draw")
        .hint("end the text with one, such as (max (min 3 12) (min 2 4)) or [[3, 12], [2, 4]]")
}

fn reordered(tree: GameTree, subject: &TextSubject) -> Result<GameTree, Fault> {
    match subject.order {
        ChildOrder::AsWritten => Ok(tree),
        ChildOrder::Best => order(&tree, Reordering::Best),
        ChildOrder::Fewest => fewest(&tree),
        ChildOrder::Worst => order(&tree, Reordering::Worst),
        ChildOrder::Random => Ok(reshape::shuffle(tree, subject.seed)),
    }
}
