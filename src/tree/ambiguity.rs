//! Trees that are almost never meant as they are written. A search refuses them, and shows how to
//! write each of the two readings.

use super::branch::Branch;
use super::list::Placing;
use super::note::{LOOKED_THROUGH, Note};
use super::weights::{unpaired, weighed};
use super::{GameTree, Tag, Turn, notation};
use crate::base::{Fault, Num};
use itertools::Itertools;

/// The most nodes that are spelled out in a hint.
const SPELLED: usize = 12;

impl GameTree {
    /// Fails if a node of this tree is ambiguous, as far as the nodes are computed. `players` says
    /// that the game has several players, so that pairs of numbers are certainly payoffs.
    pub fn check_unambiguous(&self, players: bool) -> Result<(), Fault> {
        let mut waiting = vec![self.as_written()];
        for _ in 0..LOOKED_THROUGH {
            let Some(node) = waiting.pop() else { break };
            let Some(branch) = node.as_branch() else { continue };
            if let Some(fault) = branch.ambiguity(players) {
                return Err(fault);
            }
            if branch.summary.is_ambiguous || branch.summary.size.is_none() {
                let children = branch.children.iter().rev().map(GameTree::resolved);
                waiting.extend(children.filter(|child| {
                    child.summary().is_ambiguous
                        || child.as_branch().is_some() && !child.is_written()
                }));
            }
        }
        Ok(())
    }

    /// Fails if the commas of this very list are ambiguous.
    pub fn check_commas(&self) -> Result<(), Fault> {
        match self.as_branch().and_then(|branch| branch.note.as_deref()) {
            Some(Note::Ambiguous(fault)) => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    /// The same as [`GameTree::check_unambiguous`] for the written nodes and the root alone, which takes no time if all is well.
    pub(super) fn check_written_and_root(&self) -> Result<(), Fault> {
        if self.summary().is_ambiguous {
            return self.check_unambiguous(false);
        }
        self.as_branch().and_then(|root| root.ambiguity(false)).map_or(Ok(()), Err)
    }
}

impl Branch {
    fn ambiguity(&self, players: bool) -> Option<Fault> {
        if let Some(Note::Ambiguous(fault)) = self.note.as_deref() {
            return Some(fault.clone());
        }
        let outcomes = self.as_outcomes().filter(|_| !players)?;
        let as_written = self.children.iter().take(SPELLED).cloned();
        let (message, as_written) = match self.turn {
            Turn::Chance => {
                let weight = Num::ONE.over(&self.children.len().into());
                let even = as_written.map(|outcome| outcome.tagged(Tag::weight(weight.clone())));
                ("some of these numbers may be weights, or all may be outcomes", even.collect())
            }
            _ => (
                "each of these pairs may be a weight and an outcome, or a node with two children",
                as_written.collect(),
            ),
        };
        let weighted = self.spelled(Turn::Chance, outcomes)?;
        let plain = self.spelled(self.turn, as_written)?;
        let in_data = if self.turn == Turn::Chance {
            ""
        } else {
            ". In other notations, name the turn, as in ['chance', (0.9, 4), (0.1, 20)]"
        };
        Some(
            Fault::new(message)
                .hint(format!("write {weighted}, or {plain}{in_data}"))
                .at(self.span),
        )
    }

    /// Whether this very node is ambiguous, as far as its children are computed.
    pub(super) fn is_ambiguous(&self) -> bool {
        matches!(self.note.as_deref(), Some(Note::Ambiguous(_))) || self.as_outcomes().is_some()
    }

    /// The weighted outcomes that the children are, if some of their numbers are taken for weights:
    /// in `(chance 0.9 3 0.1 4)`, or in the bare list `[(0.9, 3), (0.1, 4)]`.
    fn as_outcomes(&self) -> Option<Vec<GameTree>> {
        let first = self.children.front()?;
        if self.turn == Turn::Chance && first.tag().weight.is_none() {
            let children = self.children.iter().cloned().collect_vec();
            // Equal numbers have the same mean either way.
            if children
                .iter()
                .map(|child| child.resolved().plain_score().cloned())
                .all_equal_value()
                .is_ok_and(|number| number.is_some())
            {
                return None;
            }
            let pairs =
                children.iter().cloned().tuples().map(|(one, other)| [one, other]).collect_vec();
            return unpaired(&children)
                .or_else(|| weighed(&pairs).filter(|_| 2 * pairs.len() == children.len()));
        }
        if !self.may_lack_its_turn() || !is_pair_with_fraction(first) {
            return None;
        }
        // Where all the numbers are fractions, they are likely to be chances of winning.
        let outcomes = unpaired(&self.children.iter().cloned().collect_vec())?;
        outcomes.iter().any(|outcome| !is_fraction(&outcome.resolved())).then_some(outcomes)
    }

    /// Whether the node was written with no turn, so that it may have been meant for chance.
    fn may_lack_its_turn(&self) -> bool {
        self.is_list() || self.placing != Placing::Fixed
    }

    fn spelled(&self, turn: Turn, children: Vec<GameTree>) -> Option<String> {
        let node = GameTree::assemble(turn, children, None, self.span);
        notation::peek(&node, SPELLED).ok().map(|written| written.text)
    }
}

fn is_pair_with_fraction(node: &GameTree) -> bool {
    node.items().is_some_and(|mut items| items.len() == 2 && items.any(is_fraction))
}

fn is_fraction(leaf: &GameTree) -> bool {
    leaf.plain_score()
        .is_some_and(|number| !number.is_integer() && Num::ZERO < *number && *number < Num::ONE)
}
