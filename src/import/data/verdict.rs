//! Whether each item of a file is searched, passed over, or a reason to refuse the file.

use super::DataItem;
use super::classify::Found;
use super::readings::readings;
use crate::base::{Cause, Fault, attempt, excerpt};
use crate::import::notation::no_tree;
use crate::import::stated::Stated;
use crate::import::words::parts;
use crate::import::{Shaping, Text};
use crate::tree::{GameTree, Note};
use itertools::Itertools;

/// The most items that a report names as passed over.
const MOST_MENTIONED: usize = 3;

pub struct Verdicts<'a> {
    text: Text<'a>,
    /// Whether the file searches any item that may be a tree, and whether one has turned out to be.
    is_any_searched: bool,
    has_searched_tree: bool,
    trees: Vec<GameTree>,
    passed: Vec<Passed>,
}

/// An item that is no tree.
struct Passed {
    name: String,
    fault: Fault,
    likeness: Likeness,
    is_searched: bool,
    /// Whether a report says that it was passed over.
    is_mentioned: bool,
}

/// How much an item looks as if it was meant to be a tree. If the file has none, the fault of the
/// likeliest is its error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// It is empty, and the program fills it.
    Filled,
    /// It holds the values of leaves.
    Values,
    /// It has several lists or keys.
    Table,
    /// Some of its nodes are missing.
    Incomplete,
    /// It has four numbers or more.
    Numbers,
    /// It has that many, and a value within it is not known.
    UnreadNumbers,
    Typo,
}

impl<'a> Verdicts<'a> {
    pub fn new(text: Text<'a>, is_any_searched: bool) -> Verdicts<'a> {
        Verdicts {
            text,
            is_any_searched,
            has_searched_tree: false,
            trees: Vec::new(),
            passed: Vec::new(),
        }
    }

    /// Takes the trees of `item`, or passes it over, or fails. `refusal` is a reason not to trust the
    /// dicts that go with it.
    pub fn judge(
        &mut self,
        item: &mut DataItem,
        beside: &Stated,
        refusal: Option<Fault>,
        shaping: &Shaping,
    ) -> Result<(), Fault> {
        let source = item.source.clone();
        let refusal = source.refusal.clone().or(refusal);
        if !item.is_tree() {
            return self.judge_other(item, refusal);
        }
        let trees = attempt(readings(item, &source.calls, beside, shaping, self.text))?;
        // An item may be a tree that fails only because of the file's calls and settings. Then the
        // error is theirs, and the item still counts as a tree.
        let is_tree = trees.is_ok()
            || attempt(readings(item, &[], &Stated::default(), shaping, self.text))?.is_ok();
        if is_tree && is_other_data(item) {
            return Ok(());
        }
        let is_meant = self.is_meant(item);
        match (refusal, trees) {
            (Some(fault), _) | (None, Err(fault)) if is_tree && is_meant => return Err(fault),
            (None, Err(fault))
                if is_game(item) || item.around.name.is_none() && item.around.is_likely =>
            {
                return Err(fault);
            }
            (Some(fault), _) | (None, Err(fault)) => self.pass(item, fault),
            (None, Ok(_))
                if self.is_any_searched && !item.is_searched() && !may_be_leaves(item) =>
            {
                self.pass(item, Fault::new("no search is called on it").at(item.span));
            }
            (None, Ok(trees)) => {
                self.has_searched_tree |= item.is_searched();
                self.trees.extend(trees);
            }
        }
        Ok(())
    }

    /// Whether a tree is one that the user wants the value of.
    fn is_meant(&self, item: &DataItem) -> bool {
        item.is_searched() || (!self.is_any_searched && may_be_leaves(item))
    }

    fn judge_other(&mut self, item: &DataItem, refusal: Option<Fault>) -> Result<(), Fault> {
        match (&item.found, refusal) {
            (Err(fault), _)
                if item.around.is_likely
                    && (item.around.name.is_none()
                        || (item.is_searched() && !item.source.is_read)) =>
            {
                return Err(fault.clone());
            }
            (Err(fault), _) => self.pass(item, fault.clone()),
            (Ok(Found::Values(_)), _) => {
                let fault =
                    Fault::new("these are the values of leaves, and there is no tree for them")
                        .hint("add a dict of children, as in {'A': ['B', 'C']}")
                        .cause(Cause::Incomplete);
                self.pass_as(item, fault.at(item.span), Likeness::Values);
            }
            (Ok(Found::Nothing), Some(fault)) if item.is_searched() => {
                self.pass_as(item, fault, Likeness::Filled);
            }
            _ => {}
        }
        Ok(())
    }

    fn pass(&mut self, item: &DataItem, fault: Fault) {
        let likeness = match (item.around.is_likely, item.source.is_read) {
            _ if item.source.has_typo => Likeness::Typo,
            (true, false) => Likeness::UnreadNumbers,
            (true, true) => Likeness::Numbers,
            (false, _) if fault.is(Cause::Incomplete) => Likeness::Incomplete,
            (false, _) if self.looks_like_table(item) => Likeness::Table,
            (false, _) if item.is_searched() => Likeness::Filled,
            (false, _) => return,
        };
        self.pass_as(item, fault, likeness);
    }

    fn looks_like_table(&self, item: &DataItem) -> bool {
        self.text.slice(item.span).matches(['[', ':']).nth(2).is_some()
    }

    fn pass_as(&mut self, item: &DataItem, fault: Fault, likeness: Likeness) {
        let name = excerpt(item.around.name.as_deref().unwrap_or("a literal"));
        let is_mentioned = likeness == Likeness::Incomplete
            || (item.around.is_likely && likeness > Likeness::Values);
        self.passed.push(Passed {
            name,
            fault,
            likeness,
            is_searched: item.is_searched(),
            is_mentioned,
        });
    }

    /// The trees. It fails if there are none, or if what the file searches is none of them.
    pub fn finish(mut self) -> Result<Vec<GameTree>, Fault> {
        let lacks_searched = !self.has_searched_tree
            && self
                .passed
                .iter()
                .any(|passed| passed.is_searched && passed.likeness >= Likeness::Incomplete);
        let Some(last) = self.trees.last_mut().filter(|_| !lacks_searched) else {
            let likeliest = self.passed.into_iter().rev().max_by_key(|passed| {
                (
                    passed.likeness >= Likeness::UnreadNumbers,
                    passed.is_searched && passed.likeness > Likeness::Values,
                    passed.likeness,
                )
            });
            return Err(likeliest.map_or_else(|| no_tree(self.text), |passed| passed.fault));
        };
        let mentioned = self
            .passed
            .iter()
            .filter(|passed| passed.is_mentioned)
            .take(MOST_MENTIONED)
            .collect_vec();
        if let Some(mut provenance) = last.provenance().filter(|_| !mentioned.is_empty()) {
            for Passed { name, fault, .. } in mentioned {
                provenance.text.extend([
                    ". `",
                    name,
                    "` is passed over: ",
                    &fault.details().message,
                ]);
            }
            *last = last.noted(Note::Imported(provenance));
        }
        Ok(self.trees)
    }
}

/// Whether an item that makes a tree is some other data all the same, such as a list of names.
fn is_other_data(item: &DataItem) -> bool {
    let Ok(Found::Graph(graph, _)) = &item.found else { return false };
    let has_all_values = graph.unvalued().next().is_none();
    let is_called_tree =
        item.around.name.as_deref().is_some_and(|name| name.to_lowercase().ends_with("tree"));
    !(item.around.is_likely
        || is_called_tree
        || graph.is_game()
        || !graph.values.is_empty()
        || has_all_values)
}

fn is_game(item: &DataItem) -> bool {
    matches!(&item.found, Ok(Found::Graph(graph, _)) if graph.is_game())
}

/// Whether the name of an item allows that it is a tree. A row of numbers may be anything, so its
/// name has to say that it holds leaves. Nested lists only must not be a board or the like.
fn may_be_leaves(item: &DataItem) -> bool {
    let Some(name) = item.around.name.as_deref() else { return true };
    match item.found {
        Ok(Found::Row(..)) => {
            has_stem(name, &["val", "lea", "score", "tree", "util", "terminal", "node", "row"])
        }
        _ => !has_stem(name, &["board", "grid", "direction", "win", "pos"]),
    }
}

fn has_stem(name: &str, stems: &[&str]) -> bool {
    parts(name).iter().any(|part| stems.iter().any(|stem| part.starts_with(stem)))
}
