//! When a watched search forces each node of its tree, and what the user's code prints meanwhile.
//!
//! A record shows the tree as the search left it. To tell what was there before, [`Laziness`] looks
//! at the tree first, without computing anything.

use super::{NodeRecord, NodeShape, Record, Report};
use crate::base::{Fault, guard};
use crate::tree::{GameTree, Open, notation};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// The most nodes that are looked at before a search. Any others count as not computed yet, unless
/// they are written out in their parent.
const MAX_LOOKED_AT: usize = 200_000;

/// The most nodes of the tree as it is printed before and after the search.
const MAX_WRITTEN: usize = 30;

/// What was computed of a tree before a search, and what the search printed.
#[derive(Clone, Default)]
pub struct Laziness {
    /// The tree as `peek` printed it before the search, unless all of it is written out.
    pub before: Option<String>,
    /// The same after the search, if that has changed it.
    pub after: Option<String>,
    /// The nodes that were there before, numbered from 1, by their parent's number and their place.
    /// The root has the number 0.
    existing: Rc<HashMap<(usize, usize), usize>>,
    printed: String,
    /// How many bytes had been printed before the search.
    printed_before: usize,
}

impl Laziness {
    /// Looks at `tree`, which is about to be searched.
    pub fn of(tree: &GameTree) -> Result<Laziness, Fault> {
        if tree.is_written() {
            return Ok(Laziness::default());
        }
        let existing = Rc::new(existing_nodes(tree)?);
        Ok(Laziness { before: Some(peeked(tree)?), existing, ..Laziness::default() })
    }

    /// Runs `search` on that `tree`. Its report then knows when each node is forced.
    pub fn watch(
        &self,
        tree: &GameTree,
        search: impl FnOnce() -> Result<Report, Fault>,
    ) -> Result<Report, Fault> {
        let printed_before = guard::printed_bytes();
        let (report, printed) = guard::holding_printed(search);
        let report = report?;
        let after = self.before.as_ref().map(|_| peeked(tree)).transpose()?;
        let after = after.filter(|after| Some(after) != self.before.as_ref());
        Ok(Report {
            laziness: Laziness { after, printed, printed_before, ..self.clone() },
            ..report
        })
    }
}

fn peeked(tree: &GameTree) -> Result<String, Fault> {
    Ok(notation::peek(tree, MAX_WRITTEN)?.text)
}

fn existing_nodes(root: &GameTree) -> Result<HashMap<(usize, usize), usize>, Fault> {
    let mut existing = HashMap::new();
    let mut queue = VecDeque::from([(0, root.clone())]);
    let mut nodes_left = MAX_LOOKED_AT;
    while let Some((number, tree)) = queue.pop_front() {
        guard::poll()?;
        let Some(Open::Inner(_, children)) = tree.peek().filter(|_| !tree.generates()) else {
            continue;
        };
        for (place, child) in children.take(nodes_left).enumerate() {
            nodes_left -= 1;
            if let Some(child) = child.ok().filter(|child| child.peek().is_some()) {
                let own_number = existing.len() + 1;
                existing.insert((number, place), own_number);
                queue.push_back((own_number, child));
            }
        }
    }
    Ok(existing)
}

impl Report {
    /// All that the user's code printed while this search was watched.
    pub fn printed(&self) -> &str {
        &self.laziness.printed
    }
}

/// When each node of a filled record comes into being, and what is printed at each step.
pub struct Timeline {
    /// By node: how many steps are taken once it exists. `None` if it is never made.
    made_after: Vec<Option<usize>>,
    /// By step.
    printed: HashMap<usize, String>,
}

impl Timeline {
    pub fn new(laziness: &Laziness, record: &Record) -> Timeline {
        Timeline { made_after: made_after(laziness, record), printed: printed_at(laziness, record) }
    }

    /// Whether step `at` is the one that computes or generates `node`.
    pub fn forces(&self, at: usize, node: usize) -> bool {
        self.made_after[node] == Some(at + 1)
    }

    pub fn is_never_made(&self, node: usize) -> bool {
        self.made_after[node].is_none()
    }

    /// What the user's code prints during step `at`.
    pub fn printed(&self, at: usize) -> &str {
        self.printed.get(&at).map_or("", String::as_str)
    }

    /// `picture`, with `_` for each node that does not exist yet after so many `steps`.
    pub fn as_made(&self, mut picture: Record, steps: usize) -> Record {
        for (node, made_after) in picture.nodes.iter_mut().zip(&self.made_after) {
            if made_after.is_none_or(|after| after > steps) {
                node.shape = NodeShape::Unseen;
            }
        }
        picture
    }
}

fn made_after(laziness: &Laziness, record: &Record) -> Vec<Option<usize>> {
    let mut entered_after = vec![None; record.nodes.len()];
    for (at, step) in record.steps.iter().enumerate().rev() {
        if step.event.is_entry() {
            entered_after[step.node] = Some(at + 1);
        }
    }
    // The number of each node among those that existed before the search.
    let mut numbers: Vec<Option<usize>> = Vec::with_capacity(record.nodes.len());
    let mut made_after: Vec<Option<usize>> = Vec::with_capacity(record.nodes.len());
    for (node, entered_after) in record.nodes.iter().zip(entered_after) {
        let Some(parent) = node.parent else {
            numbers.push(Some(0));
            made_after.push(Some(0));
            continue;
        };
        let number = numbers[parent].and_then(|above| laziness.existing.get(&(above, node.index)));
        numbers.push(number.copied());
        let above = record.nodes[parent].tree.as_ref();
        let is_there = number.is_some() || is_written_out(node, above);
        // A value that two places share may be computed at the other one.
        let is_made_elsewhere =
            node.shape != NodeShape::Unseen && above.is_some_and(|tree| !tree.generates());
        made_after.push(match made_after[parent] {
            None => None,
            with_parent if is_there && !has_computed_estimate(node) => with_parent,
            _ => entered_after.or(is_made_elsewhere.then_some(record.steps.len())),
        });
    }
    made_after
}

/// Whether `node` exists as soon as its `parent` does.
fn is_written_out(node: &NodeRecord, parent: Option<&GameTree>) -> bool {
    let is_listed = parent.is_some_and(|parent| parent.resolved().is_listed());
    is_listed && node.tree.as_ref().is_none_or(|tree| !tree.is_lazy())
}

/// Whether `node` is drawn as its static value, and that value has to be computed.
fn has_computed_estimate(node: &NodeRecord) -> bool {
    let estimate = node.tree.as_ref().and_then(GameTree::written_estimate);
    matches!(node.shape, NodeShape::Static(_)) && estimate.is_some_and(|leaf| leaf.is_lazy())
}

/// Cuts the printed text into a piece for each step. The last step also gets all that comes after it.
fn printed_at(laziness: &Laziness, record: &Record) -> HashMap<usize, String> {
    let last_step = record.steps.len().saturating_sub(1);
    let ends = record
        .printed
        .iter()
        .map(|&(at, bytes)| (at, bytes.saturating_sub(laziness.printed_before)));
    let mut pieces: HashMap<usize, String> = HashMap::new();
    let mut start = 0;
    for (at, end) in ends.chain([(last_step, laziness.printed.len())]) {
        if let Some(piece) = laziness.printed.get(start..end).filter(|piece| !piece.is_empty()) {
            pieces.entry(at.min(last_step)).or_default().push_str(piece);
            start = end;
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Span;
    use crate::games::Uniform;
    use crate::report::Algorithm;
    use crate::report::fixtures::*;
    use crate::tree::Position;

    fn timeline(tree: &GameTree) -> (Record, Timeline) {
        let laziness = Laziness::of(tree).unwrap();
        let record = record(tree, Algorithm::ALPHA_BETA).fill(100).unwrap();
        let timeline = Timeline::new(&laziness, &record);
        (record, timeline)
    }

    #[test]
    fn a_written_tree_is_there_from_the_start() {
        let (_, timeline) = timeline(&textbook());
        assert!(timeline.made_after.iter().all(|after| *after == Some(0)));
    }

    #[test]
    fn a_generated_child_is_made_by_the_step_that_enters_it_or_never() {
        let (record, timeline) =
            timeline(&Position::Uniform(Uniform::new(3, 3)).tree(Span::NOWHERE));
        assert!(record.nodes.iter().any(NodeRecord::is_skipped));
        for (at, step) in record.steps.iter().enumerate().skip(1) {
            assert_eq!(timeline.forces(at, step.node), step.event.is_entry());
        }
        for (id, node) in record.nodes.iter().enumerate() {
            assert_eq!(timeline.is_never_made(id), node.is_skipped());
        }
    }
}
