//! Help while typing: completion, colour, signatures, and entries over several lines.

mod brackets;
mod complete;
mod entry;
mod highlight;
mod options;
mod plot;

pub use brackets::{ends_in_string, indentation, open_brackets};
pub use entry::{bare_command, without_prompts};
pub use highlight::highlight;

use super::Session;
use super::signature::Signature;
use crate::builtins::{self, LIBRARY, PLOT_USAGE};
use crate::import::{Meaning, Need, need};
use crate::syntax::Dialect;
use crate::syntax::token::{Token, skip, token};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The names that a session knows.
#[derive(Clone, Default)]
pub struct Vocabulary {
    /// In alphabetical order.
    names: Vec<(String, Meaning)>,
    /// How to call each of the user's functions.
    usages: HashMap<String, String>,
    /// The names that are defined as a call of `table`.
    tables: HashSet<String>,
    dialect: Dialect,
}

impl Session {
    pub(crate) fn vocabulary(&self) -> Vocabulary {
        let names = self.scope.names().sorted_unstable().dedup();
        let names = names.map(|name| (name.to_owned(), self.meaning(name))).collect();
        let latest: HashMap<&str, &Signature> = self.journal.signatures().collect();
        let tables = latest.iter().filter(|(_, found)| found.is_table);
        let tables = tables.map(|(name, _)| (*name).to_owned()).collect();
        let usages = latest.into_iter();
        let usages = usages.filter_map(|(name, found)| Some((name.to_owned(), found.usage()?)));
        Vocabulary { names, usages: usages.collect(), tables, dialect: self.scope.dialect() }
    }
}

impl Vocabulary {
    /// What `entry` lacks. Any other error is shown when it runs.
    pub fn need(&self, entry: &str) -> Need {
        need(&without_prompts(entry.to_owned()), self.dialect, &|name| self.meaning(name))
    }

    /// How to call the innermost function whose call is open at the end of `before`.
    pub fn signature(&self, before: &str) -> Option<String> {
        let open = open_brackets(before);
        let call = open.iter().rfind(|bracket| bracket.head().is_some())?;
        if self.is_plot(call) {
            return Some(PLOT_USAGE.to_owned());
        }
        let name = call.head()?;
        if self.is_defined(name) {
            return self.usages.get(name).cloned();
        }
        match LIBRARY.builtin(name, self.dialect) {
            Some(builtin) => Some(builtin.usage.to_owned()),
            None => Signature::of_prelude(name)?.usage(),
        }
    }

    fn meaning(&self, name: &str) -> Meaning {
        match self.names.binary_search_by_key(&name, |(known, _)| known) {
            Ok(index) => self.names[index].1,
            Err(_) => builtins::meaning(name),
        }
    }

    fn is_defined(&self, name: &str) -> bool {
        self.meaning(name) == Meaning::Defined
    }
}

/// The tokens of `line`, each with its bytes.
fn tokens(line: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let start = skip(rest);
        let (after, token) = token(start)?;
        rest = after;
        Some((token, line.len() - start.len()..line.len() - after.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_signature_is_that_of_the_innermost_open_call() {
        let mut session = Session::new();
        session.run("(defn f \"Adds.\" [a & more] a) (def inc 1) (def tb (table []))");
        let vocabulary = session.vocabulary();
        for (before, signature) in [
            ("(alpha-beta (max 1 2) :window [0", Some("(alpha-beta T OPTION…)")),
            ("(max (f ", Some("(f a & more)")),
            ("(memoize ", Some("(memoize f)")),
            ("(figure tb ", Some(PLOT_USAGE)),
            ("(inc ", None),
            ("(f 1)", None),
        ] {
            assert_eq!(vocabulary.signature(before).as_deref(), signature, "{before}");
        }
    }
}
