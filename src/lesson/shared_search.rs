//! The value of a tree in which a node may have many parents, in time linear in the number of nodes.
//!
//! This is alpha-beta with a transposition table whose keys are the addresses of the nodes. A node
//! is searched at most twice: first in the window that it is given, and then, if the bound from that
//! search does not settle a later window, in the full window.

use crate::base::{Fault, Num, guard};
use crate::search::{Depth, Node, Score, Side, Tree as _, Window};
use crate::tree::{GameTree, Reading, View};
use std::collections::HashMap;

/// A written subtree of up to this many nodes is quicker to search again than to remember.
const SMALL_SUBTREE: u64 = 32;

/// The steps that a search in the full window may take. It reads nodes that alpha-beta would prune,
/// and those may have no end.
const EXACT_SEARCH_FUEL: u64 = 2_000_000;

pub fn value(tree: &GameTree, depth: Option<u32>, reading: &Reading) -> Result<Num, Fault> {
    if tree.resolve()?.is_generated() {
        return tree.value_with(depth, reading);
    }
    let _nested = guard::Nested::enter()?;
    let root = SharedVisit { view: View::new(tree, depth, reading), depth, may_be_shared: true };
    let value = SharedSearch::default().value(&root, &Window::full())?;
    tree.check_unambiguous(false)?;
    Ok(value)
}

/// A node that the search has come to.
struct SharedVisit<'a> {
    view: View<'a, Num>,
    /// The plies that are left, if there is a limit.
    depth: Option<u32>,
    /// False under a generated node, whose descendants are made anew at each visit.
    may_be_shared: bool,
}

/// What is known of a node's value.
struct Proven {
    at_least: Num,
    at_most: Num,
    /// Holding the node keeps its address from being given to another.
    _node: GameTree,
}

impl Proven {
    /// The result of a search in `window`, if the bounds decide it.
    fn settle(&self, window: &Window<Num>) -> Option<Num> {
        if self.at_least == self.at_most || self.at_least >= window.beta {
            Some(self.at_least.clone())
        } else {
            (self.at_most <= window.alpha).then(|| self.at_most.clone())
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ExactSearch {
    #[default]
    Allowed,
    Running,
    /// A search in the full window has failed, so no other is tried, and pruned nodes stay unread.
    GivenUp,
}

#[derive(Default)]
struct SharedSearch {
    /// By the address of the node and the plies that are left.
    table: HashMap<(usize, Option<u32>), Proven>,
    exact_search: ExactSearch,
}

impl SharedSearch {
    /// The fail-soft value of a node. Values and windows are from MAX's side throughout.
    fn value(&mut self, visit: &SharedVisit, window: &Window<Num>) -> Result<Num, Fault> {
        let tree = visit.view.tree()?;
        if !visit.may_be_shared || visit.depth == Some(0) || is_small(tree) {
            return self.search(visit, false, window);
        }
        let node = tree.resolve().map_err(|fault| fault.at(tree.span()))?;
        if node.is_generated() || is_small(&node) {
            return self.search(visit, false, window);
        }
        let key = (node.address(), visit.depth);
        if let Some(proven) = self.table.get(&key) {
            if let Some(value) = proven.settle(window) {
                return Ok(value);
            }
            if let Some(value) = self.try_exact_search(visit)? {
                let exact = Proven { at_least: value.clone(), at_most: value.clone(), _node: node };
                self.table.insert(key, exact);
                return Ok(value);
            }
        }
        let value = self.search(visit, true, window)?;
        let unknown = Proven { at_least: Num::NegInfinity, at_most: Num::Infinity, _node: node };
        let proven = self.table.entry(key).or_insert(unknown);
        if value > window.alpha {
            proven.at_least = value.clone();
        }
        if value < window.beta {
            proven.at_most = value.clone();
        }
        Ok(value)
    }

    /// The exact value, or `None` if it needs a node that fails or takes too long.
    fn try_exact_search(&mut self, visit: &SharedVisit) -> Result<Option<Num>, Fault> {
        match self.exact_search {
            ExactSearch::GivenUp => return Ok(None),
            ExactSearch::Running => return self.search(visit, true, &Window::full()).map(Some),
            ExactSearch::Allowed => self.exact_search = ExactSearch::Running,
        }
        match guard::with_fuel(EXACT_SEARCH_FUEL, || self.search(visit, true, &Window::full())) {
            Ok(value) => {
                self.exact_search = ExactSearch::Allowed;
                Ok(Some(value))
            }
            Err(fault) if fault.is_final() => Err(fault),
            Err(_) => {
                self.exact_search = ExactSearch::GivenUp;
                Ok(None)
            }
        }
    }

    /// Values a node from its children. `may_be_shared` says whether those are worth remembering.
    fn search(
        &mut self,
        visit: &SharedVisit,
        may_be_shared: bool,
        window: &Window<Num>,
    ) -> Result<Num, Fault> {
        guard::poll()?;
        let node = visit.view.node()?;
        let depth = visit.depth.below(|| visit.view.tree().is_ok_and(GameTree::is_free));
        match node.map(|children| children.map(|view| SharedVisit { view, depth, may_be_shared })) {
            Node::Leaf(value) => Ok(value),
            Node::Turn(mover, children) => self.best(mover, children, window),
            Node::Chance(outcomes) => {
                let mut weighted = Vec::new();
                for outcome in outcomes {
                    let value = self.value(&outcome, &Window::full())?;
                    weighted.push((outcome.view.weight(), value));
                }
                visit.view.mean(weighted.into_iter())
            }
        }
    }

    fn best<'a>(
        &mut self,
        mover: Side,
        children: impl Iterator<Item = SharedVisit<'a>>,
        window: &Window<Num>,
    ) -> Result<Num, Fault> {
        let mut window = window.clone();
        let mut best = mover.view(Num::infinity().negate());
        for child in children {
            let value = self.value(&child, &window)?;
            if mover == Side::Max {
                best = best.max(value);
                window.alpha = window.alpha.max(best.clone());
            } else {
                best = best.min(value);
                window.beta = window.beta.min(best.clone());
            }
            if window.alpha >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}

fn is_small(tree: &GameTree) -> bool {
    tree.is_written() && tree.size(None).is_some_and(|size| size.nodes <= SMALL_SUBTREE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Span;
    use crate::search::random::{draw, pick};
    use crate::tree::Turn;

    fn leaf(value: usize) -> GameTree {
        GameTree::leaf(Num::from(value), Span::NOWHERE)
    }

    fn node(turn: impl Into<Turn>, children: Vec<GameTree>) -> GameTree {
        GameTree::assemble(turn.into(), children, None, Span::NOWHERE)
    }

    fn value_within(steps: u64, tree: &GameTree) -> Num {
        guard::with_fuel(steps, || value(tree, None, &Reading::default())).unwrap()
    }

    #[test]
    fn shared_nodes_get_the_value_that_plain_alpha_beta_gives() {
        for seed in 0..200 {
            let mut nodes: Vec<GameTree> = (0..6).map(leaf).collect();
            for step in 0..20 {
                let bits = draw(seed, step);
                let recent = &nodes[nodes.len() - 6..];
                let children = (0..3).map(|n| recent[pick(draw(bits, n), 6)].clone()).collect();
                nodes.push(node([Side::Max, Side::Min][pick(bits, 2)], children));
            }
            let root = nodes.last().unwrap();
            let plain = root.value_with(None, &Reading::default()).unwrap();
            assert_eq!(value_within(100_000, root), plain, "seed {seed}");
        }
    }

    #[test]
    fn a_chain_of_doubled_nodes_takes_a_few_steps_for_each() {
        let chain = (0..60).fold(leaf(7), |below, _| node(Turn::Chance, vec![below; 2]));
        assert_eq!(value_within(2_000, &chain), Num::Int(7));
    }

    #[test]
    fn a_node_that_is_met_in_ever_wider_windows_is_not_searched_each_time() {
        let shared = node(Side::Max, (1..=1000).map(leaf).collect());
        let moves = (1..=1000).map(|cap| node(Side::Min, vec![leaf(cap), shared.clone()]));
        assert_eq!(value_within(20_000, &node(Side::Max, moves.collect())), Num::Int(1000));
    }

    #[test]
    fn a_pruned_leaf_without_a_value_does_no_harm() {
        let mut children: Vec<GameTree> = (1..=50).map(leaf).collect();
        children.push(GameTree::unknown(None, Span::NOWHERE));
        let shared = node(Side::Max, children);
        let moves = (1..=3).map(|cap| node(Side::Min, vec![leaf(cap), shared.clone()]));
        assert_eq!(value_within(10_000, &node(Side::Max, moves.collect())), Num::Int(3));
    }
}
