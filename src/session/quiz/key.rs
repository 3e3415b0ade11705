//! Reading an exercise back from its script.

use crate::answer::Answer;
use crate::base::Fault;
use crate::lesson::Lesson;
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::session::Session;
use crate::syntax::{Form, Parser};
use crate::tree::GameTree;

/// An exercise's tree, and how it is to be searched.
pub struct AnswerKey {
    pub tree: GameTree,
    algorithm: Algorithm,
    options: Options,
}

impl AnswerKey {
    pub fn search(&self) -> Result<Report, Fault> {
        report::run(&self.tree, self.algorithm, &self.options, Budget::default())
    }
}

/// The search that `script` asserts its answer against, with all its conventions. The script runs
/// with no files, and fails if the answer is no longer that of its tree.
pub fn read(script: &str) -> Result<AnswerKey, Fault> {
    let call = asserted_mark(script)?.ok_or_else(|| Fault::new("it asserts no `mark`"))?;
    // An assertion shows nothing, so its `mark` is run once more after the script.
    let call = &script[call.span.start as usize..call.span.end as usize];
    let answers = Session::new().answers("<key>", format!("{script}\n{call}"))?;
    let key = answers.last().and_then(|answer| key_of(answer));
    key.ok_or_else(|| Fault::new("its `mark` gives no mark"))
}

/// The `(mark …)` in the script's first `(assert (:correct (mark …)))`.
fn asserted_mark(script: &str) -> Result<Option<Form>, Fault> {
    let mut parser = Parser::new(script, 0);
    while let Some(form) = parser.next_form()? {
        if let [assert, claim] = form.parts()
            && assert.name() == Some("assert")
            && let [field, call] = claim.parts()
            && field.is_keyword("correct")
        {
            return Ok(Some(call.clone()));
        }
    }
    Ok(None)
}

/// The search that `answer` was marked against, if it is a mark.
fn key_of(answer: &Answer) -> Option<AnswerKey> {
    let Answer::Lesson(Lesson::Mark(mark)) = answer else { return None };
    let Report { tree, algorithm, options, .. } = &mark.report;
    Some(AnswerKey { tree: tree.clone(), algorithm: (*algorithm)?, options: options.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_assertion_is_found_however_it_is_laid_out() {
        let script = ":set from right\n(def t (max (min 1 2) 3)) ; (assert (:correct no))\n\
            (assert\n  (:correct\n    (mark t :value 3 :pruned [[1 1]])))";
        let search = read(script).unwrap().search().unwrap();
        assert!(search.options.from_right);
        assert_eq!(search.counts.leaves, 2);
    }

    #[test]
    fn a_script_without_an_assertion_is_no_key() {
        let fault = read("(def t (max 1 2))").err().unwrap();
        assert_eq!(fault.details().message, "it asserts no `mark`");
    }
}
