//! The value of an entry that is still being typed.
//!
//! Computing it in the user's session would force their lazy values, which `peek` and `println` can
//! tell. So it is computed in a session of its own, from the text of the definitions that it needs.
//! That session shares no value with the user's, has no files, and prints nowhere.

use super::event::SessionEvent;
use super::files::Files;
use super::frontend::RunMode;
use super::journal::Journal;
use super::typing::without_prompts;
use super::{Host, Session};
use crate::answer::Answer;
use crate::base::{Fault, guard};
use crate::render::search;
use crate::render::words::harmless;
use crate::report::Algorithm;
use crate::syntax::Dialect;
use crate::syntax::token::is_word;
use itertools::Itertools;
use std::rc::Rc;
use std::time::Instant;

/// A longer entry has no preview.
const MAX_ENTRY_BYTES: usize = 2000;

/// Nor has an entry that needs more definitions than this.
const MAX_SCRIPT_BYTES: usize = 50_000;

/// Nor has a session whose journal takes long to go through.
const MAX_RECORDS: usize = 2000;

/// A session as it stands at a prompt.
pub struct Snapshot {
    journal: Journal,
    files: Rc<Files>,
    dialect: Dialect,
}

/// All that is needed to compute a preview, on any thread.
pub struct PreviewJob {
    definitions: String,
    entry: String,
}

impl Session {
    pub(crate) fn snapshot(&self) -> Option<Snapshot> {
        (self.journal.len() <= MAX_RECORDS).then(|| Snapshot {
            journal: self.journal.clone(),
            files: self.files.clone(),
            dialect: self.scope.dialect(),
        })
    }
}

impl Snapshot {
    /// `None` if `entry` can have no preview.
    pub fn job(&self, entry: &str) -> Option<PreviewJob> {
        if entry.len() > MAX_ENTRY_BYTES {
            return None;
        }
        let entry = without_prompts(entry.to_owned());
        if entry.trim().is_empty() || entry.trim_start().starts_with(':') {
            return None;
        }
        let names = words(&entry).collect_vec();
        let definitions =
            self.journal.script_for(&names, &self.files, self.dialect, MAX_SCRIPT_BYTES)?;
        let is_refused = words(&definitions).chain(names).any(is_unrepeatable);
        (!is_refused).then_some(PreviewJob { definitions, entry })
    }
}

impl PreviewJob {
    /// The value as one line, if it is found before `deadline`.
    pub fn run(self, deadline: Instant) -> Option<String> {
        let mut session = Session::with_host(PreviewHost { deadline });
        guard::hosted(&session.host(), || {
            session.answers("<definitions>", self.definitions).ok()?;
            let mut shown = session.collect("<entry>", self.entry.clone(), RunMode::Inspect, value);
            // Atoms and random draws are not restored here, so the user's may differ.
            let is_right = shown.failure.is_none() && !session.journal.uses_state();
            let value = shown.items.pop().filter(|_| is_right && Instant::now() < deadline)?;
            (!value.is_empty() && value != self.entry.trim()).then_some(value)
        })
    }
}

/// A host with no files, which interrupts at a deadline.
struct PreviewHost {
    deadline: Instant,
}

impl Host for PreviewHost {
    fn take_interrupt(&self) -> bool {
        Instant::now() >= self.deadline
    }

    fn print(&self, _text: &str) -> bool {
        true
    }
}

/// The value that an answer has, or an empty text if it has no single one.
#[expect(clippy::unnecessary_wraps, reason = "it is a filter for `Session::collect`")]
fn value(event: SessionEvent) -> Result<Option<String>, Fault> {
    let SessionEvent::Answer(answered) = event else { return Ok(None) };
    Ok(Some(match &*answered.answer {
        Answer::Value(printed) => harmless(&printed.text),
        Answer::Search(report) => search::value(report),
        _ => String::new(),
    }))
}

/// All that may be a name in `text`. A word such as `@a` may be one with or without its marks.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| !is_word(c)).filter(|word| !word.is_empty());
    words.flat_map(|word| [word, word.trim_start_matches(['@', '\'', '#', '^', '_'])])
}

/// Whether `name` is that of a built-in whose result depends on more than the definitions, or that
/// takes threads and much memory. `peek` shows what the user's own session has computed so far.
fn is_unrepeatable(name: &str) -> bool {
    ["mcts", "peek"].contains(&name) || Algorithm::named(name).is_some_and(Algorithm::is_engine)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    fn session_after(entries: &[&str]) -> Session {
        let mut session = Session::new();
        for entry in entries {
            session.run(entry);
        }
        session
    }

    fn preview(session: &Session, entry: &str) -> Option<String> {
        session.snapshot()?.job(entry)?.run(Instant::now() + Duration::from_hours(1))
    }

    #[test]
    fn a_preview_sees_definitions_settings_and_the_last_tree() {
        let session = session_after(&[
            "(def x 1) (defn f [n] (+ n x)) (def x 2)",
            "(max 3 (min 3 4))",
            ":set cut strict",
        ]);
        assert_eq!(preview(&session, "(f 40)").unwrap(), "42");
        assert_eq!(preview(&session, "(max x (min 7 9))").unwrap(), "7");
        assert_eq!(preview(&session, "(:leaves (alpha-beta it))").unwrap(), "3");
    }

    #[test]
    fn a_preview_leaves_the_session_as_it_was() {
        let definitions = ["(def a (atom 0)) (def t (max 1 (do (println \"forced\") 2)))"];
        let mut session = session_after(&definitions);
        assert_eq!(preview(&session, "t").unwrap(), "2");
        for entry in ["(swap! a inc)", "@a", "(rand)", "(def t 0)", "(peek t)", "(step t)"] {
            assert_eq!(preview(&session, entry), None, "{entry}");
        }
        let probe = "(peek t) @a (rand) (value t) it";
        assert_eq!(session.transcript(probe), session_after(&definitions).transcript(probe));
    }

    #[test]
    fn a_value_that_was_computed_before_a_redefinition_keeps_its_result() {
        let session = session_after(&["(def b (inc a)) (def a 4)", "b", "(def a 9)"]);
        assert_eq!(preview(&session, "[a b]").unwrap(), "[9 5]");
    }

    #[test]
    fn endless_work_ends_at_the_deadline() {
        let job = Session::new().snapshot().unwrap().job("(count (range))").unwrap();
        assert_eq!(job.run(Instant::now()), None);
    }
}
