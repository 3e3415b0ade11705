//! Reading an exercise back from its script.

use crate::base::{Fault, Fields};
use crate::eval::print::Kept;
use crate::lesson::Lesson;
use crate::render::Answer;
use crate::render::style::Styled;
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::session::Session;
use crate::session::frontend::{Frontend, Stop};
use crate::syntax::Parser;
use crate::tree::GameTree;

/// An exercise's tree, and how it is to be searched.
pub struct Key {
    pub tree: GameTree,
    algorithm: Algorithm,
    options: Options,
}

impl Key {
    pub fn search(&self) -> Result<Report, Fault> {
        report::run(&self.tree, self.algorithm, &self.options, Budget::default())
    }
}

/// The search that `script` asserts its answer against, with all its conventions. The script runs
/// with no files, and fails if the answer is no longer that of its tree.
pub fn read(script: &str) -> Result<Key, Fault> {
    let call = marking(script)?.ok_or_else(|| Fault::new("it asserts no `mark`"))?;
    let mut last = LastMark(None);
    match Session::new().enter("<key>", format!("{script}\n{call}"), &mut last) {
        Err(Stop::Failed(fault)) => Err(fault),
        _ => last.0.ok_or_else(|| Fault::new("its `mark` gives no mark")),
    }
}

/// The text of the `(mark …)` in the script's `(assert (:correct (mark …)))`.
fn marking(script: &str) -> Result<Option<&str>, Fault> {
    const ASSERTION: &str = "\n(assert (:correct ";
    let Some((_, rest)) = script.split_once(ASSERTION) else { return Ok(None) };
    let form = Parser::new(rest, 0).next_form()?;
    Ok(form.and_then(|form| rest.get(..form.span.end as usize)))
}

/// Keeps the search of the last mark, and shows nothing.
struct LastMark(Option<Key>);

impl Frontend for LastMark {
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
        if let Some(Answer::Lesson(Lesson::Mark(mark))) = Answer::of(answer) {
            let Report { tree, algorithm, options, .. } = &mark.report;
            self.0 = algorithm.map(|algorithm| Key {
                tree: tree.clone(),
                algorithm,
                options: options.clone(),
            });
        }
        Ok(true)
    }
}
