//! Tables of texts, each with the values of its trees or with the place where it is refused.

mod changes;
mod literals;
mod outlines;
mod turns;
mod typos;

use super::{Language, Meaning, Shaping, Text, read};
use crate::base::{Fault, guard};
use crate::tree::GameTree;
use Outcome::{Refused, Values};
use itertools::Itertools;
use std::path::Path;

#[derive(Clone, Copy, Debug)]
enum Outcome<'a> {
    /// The value of each tree, in order.
    Values(&'a str),
    /// The line of the error, counted from the start of the case, and some words of its message.
    Refused(usize, &'a str),
}

/// A search of nested lists, for the cases that need one.
const BEST: &str = "\
def best(t, maximizing=True):
    if not isinstance(t, (list, tuple)):
        return t
    return (max if maximizing else min)(best(c, not maximizing) for c in t)
";

/// Worth 4 with MAX at the root, and 6 with MIN.
const TREE: &str = "tree = [[4, 11, 7], [1, 5, 6]]\n";

fn meaning(name: &str) -> Meaning {
    match name {
        "max" | "min" | "MAX" | "MIN" | "chance" | "tree" | "print" | "def" => Meaning::BuiltIn,
        _ => Meaning::None,
    }
}

fn values(file: &str, text: &str) -> Result<String, Fault> {
    let language = Language::of_file(Path::new(file));
    let trees = read(Text::whole(text, 1), language, &Shaping::default(), &meaning)?;
    let trees = trees.ok_or_else(|| Fault::new("it is taken for a script"))?;
    trees.iter().map(GameTree::value).process_results(|mut values| values.join(" "))
}

/// The line of `fault` in `text`, counted from the end of `head`.
fn line_in_case(head: &str, text: &str, fault: &Fault) -> usize {
    let before = text.get(head.len()..fault.details().span.start as usize);
    before.map_or(0, |before| before.matches('\n').count() + 1)
}

/// Reads each case as the rest of a `file` that starts with `head`, and reports all that differ.
#[track_caller]
fn check(file: &str, head: &str, cases: &[(&str, Outcome)]) {
    let mut failures = Vec::new();
    for (case, expected) in cases {
        let text = format!("{head}{case}");
        let found = guard::with_stack(|| values(file, &text));
        let holds = match (&found, expected) {
            (Ok(found), Values(expected)) => found == expected,
            (Err(fault), Refused(at, words)) => {
                line_in_case(head, &text, fault) == *at && fault.details().message.contains(words)
            }
            _ => false,
        };
        if !holds {
            let found = found.map_err(|fault| {
                (line_in_case(head, &text, &fault), fault.details().message.clone())
            });
            failures.push(format!("{case}\n  expected {expected:?}, found {found:?}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}
