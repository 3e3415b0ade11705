//! Reading an exercise back from its script.

use crate::base::Fault;
use crate::lesson::Lesson;
use crate::render::Answer;
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::session::Session;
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
    let answers = Session::new().answers("<key>", format!("{script}\n{call}"))?;
    let last = answers.last().and_then(|answer| key_of(answer));
    last.ok_or_else(|| Fault::new("its `mark` gives no mark"))
}

/// The text of the `(mark …)` in the script's `(assert (:correct (mark …)))`.
fn marking(script: &str) -> Result<Option<&str>, Fault> {
    const ASSERTION: &str = "\n(assert (:correct ";
    let Some((_, rest)) = script.split_once(ASSERTION) else { return Ok(None) };
    let form = Parser::new(rest, 0).next_form()?;
    Ok(form.and_then(|form| rest.get(..form.span.end as usize)))
}

/// The search that `answer` was marked against, if it is a mark.
fn key_of(answer: &Answer) -> Option<Key> {
    let Answer::Lesson(Lesson::Mark(mark)) = answer else { return None };
    let Report { tree, algorithm, options, .. } = &mark.report;
    Some(Key { tree: tree.clone(), algorithm: (*algorithm)?, options: options.clone() })
}
