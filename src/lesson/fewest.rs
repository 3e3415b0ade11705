//! The order of children in which alpha-beta reads the fewest leaves.
//!
//! Whatever alpha-beta reads proves that the root is worth at least and at most its value v. So it
//! cannot read less than the smallest such proof, and it reads just that proof when each node has
//! first the child that the proof needs.

use crate::base::{Fault, Num, attempt, guard};
use crate::search::Side;
use crate::tree::{Children, GameTree, Note, Open, Turn, Worth, reshape};

/// The most nodes of a tree, all of which are looked at.
const MAX_NODES: usize = 1_000_000;

pub fn fewest(tree: &GameTree) -> Result<GameTree, Fault> {
    if tree.has_players()? {
        return Err(Fault::new(":fewest is for alpha-beta, and this is a tree of several players")
            .hint("use :best"));
    }
    if tree.size(None).is_some_and(|size| size.nodes > MAX_NODES as u64) {
        return Err(too_large());
    }
    let mut nodes_left = MAX_NODES;
    ProofTree::new(tree, &tree.value()?, &mut nodes_left)?.reordered(ProofGoal::Exactly)
}

fn too_large() -> Fault {
    Fault::new("this tree passes the limit of 1,000,000 nodes for :fewest")
        .hint("take its top with (limit T N)")
}

/// What is to be proved of a node's value, compared with v.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ProofGoal {
    AtLeast,
    AtMost,
    Exactly,
}

impl ProofGoal {
    /// The goal that one good move of `side` is enough to prove.
    fn of_one_move(side: Side) -> ProofGoal {
        if side == Side::Max { ProofGoal::AtLeast } else { ProofGoal::AtMost }
    }

    /// The goal that shows a value to be `value`. An infinite one needs a proof on one side only.
    fn for_exactly(value: &Num) -> ProofGoal {
        match value {
            Num::Infinity => ProofGoal::AtLeast,
            Num::NegInfinity => ProofGoal::AtMost,
            _ => ProofGoal::Exactly,
        }
    }
}

/// The smallest proof of one goal at one node. Proofs are ordered by their size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SmallestProof {
    leaves: u64,
    first_child: usize,
}

/// A proof for each [`ProofGoal`] that is true of a node.
type Proofs = [Option<SmallestProof>; 3];

/// A node with its proofs.
struct ProofTree {
    tree: GameTree,
    /// `None` where there is nothing to reorder.
    inner: Option<(Turn, Vec<ProofTree>)>,
    proofs: Proofs,
    /// What [`ProofGoal::Exactly`] comes to for the value that this node is compared with.
    exact_goal: ProofGoal,
}

impl ProofTree {
    /// The proofs that compare `tree` with `value`.
    fn new(tree: &GameTree, value: &Num, nodes_left: &mut usize) -> Result<ProofTree, Fault> {
        guard::check_stack()?;
        *nodes_left = nodes_left.checked_sub(1).ok_or_else(too_large)?;
        let exact_goal = ProofGoal::for_exactly(value);
        let mut node = ProofTree { tree: tree.clone(), inner: None, proofs: [None; 3], exact_goal };
        match attempt(tree.open())? {
            Ok(Open::Leaf(Worth::Score(own))) => node.proofs = proofs_by_value(&own, value, 1),
            Ok(Open::Inner(Turn::Side(side), children)) => {
                let children = reshape::all(children)?;
                let children =
                    children.iter().map(|child| ProofTree::new(child, value, nodes_left));
                let children = children.collect::<Result<Vec<_>, _>>()?;
                node.proofs = proofs_by_children(side, &children);
                node.inner = Some((Turn::Side(side), children));
            }
            Ok(Open::Inner(Turn::Chance, outcomes)) if let Ok(own) = attempt(tree.value())? => {
                let outcomes = ProofTree::of_outcomes(outcomes, nodes_left)?;
                let leaves = outcomes.iter().filter_map(|it| it.cost(it.exact_goal)).sum();
                node.proofs = proofs_by_value(&own, value, leaves);
                node.inner = Some((Turn::Chance, outcomes));
            }
            // A node without a value proves nothing, and so goes where it is pruned.
            _ => {}
        }
        Ok(node)
    }

    /// An average needs the exact value of each outcome, so each is compared with its own value.
    fn of_outcomes(outcomes: Children, nodes_left: &mut usize) -> Result<Vec<ProofTree>, Fault> {
        let outcomes = reshape::all(outcomes)?;
        outcomes.iter().map(|it| ProofTree::new(it, &it.value()?, nodes_left)).collect()
    }

    /// The leaves that the smallest proof of `goal` reads.
    fn cost(&self, goal: ProofGoal) -> Option<u64> {
        self.proofs[goal as usize].map(|proof| proof.leaves)
    }

    /// The tree in the order that proves `goal` with the fewest leaves.
    fn reordered(&self, goal: ProofGoal) -> Result<GameTree, Fault> {
        guard::check_stack()?;
        let Some((turn, children)) = &self.inner else { return Ok(self.tree.clone()) };
        let goal = if goal == ProofGoal::Exactly { self.exact_goal } else { goal };
        let first = self.proofs[goal as usize].map_or(0, |proof| proof.first_child);
        let others = (0..children.len()).filter(|&index| index != first);
        let mut sorted = Vec::new();
        for index in [first].into_iter().chain(others) {
            let child = &children[index];
            sorted.push(match *turn {
                Turn::Side(_) if index == first => child.reordered(goal)?,
                // The first move has proved the goal, so this one is pruned.
                Turn::Side(side) if goal == ProofGoal::of_one_move(side) => child.tree.clone(),
                Turn::Side(side) => child.reordered(ProofGoal::of_one_move(!side))?,
                _ => child.reordered(ProofGoal::Exactly)?,
            });
        }
        with_children(&self.tree, *turn, sorted)
    }
}

/// A copy of the node `tree` that has other children.
fn with_children(tree: &GameTree, turn: Turn, children: Vec<GameTree>) -> Result<GameTree, Fault> {
    let node = tree.resolve()?;
    let estimate = attempt(node.estimate())?.ok().flatten();
    let mut copy = GameTree::assemble(turn, children, estimate, node.span());
    if let Some(provenance) = node.provenance() {
        copy = copy.noted(Note::Imported(provenance));
    }
    Ok(copy.tagged(tree.tag()))
}

/// The proofs of a leaf or a chance node, which is read whole whatever is asked of it.
fn proofs_by_value(own: &Num, value: &Num, leaves: u64) -> Proofs {
    let proof = SmallestProof { leaves, first_child: 0 };
    [own >= value, own <= value, own == value].map(|is_true| is_true.then_some(proof))
}

/// One move proves that the mover gets v, and it takes all moves to prove that it gets no more.
fn proofs_by_children(mover: Side, children: &[ProofTree]) -> Proofs {
    let by_one = ProofGoal::of_one_move(mover);
    let by_all = ProofGoal::of_one_move(!mover);
    let cost_of_all: Option<u64> = children.iter().map(|child| child.cost(by_all)).sum();
    let mut proofs = [None; 3];
    proofs[by_one as usize] = cheapest_first_child(children, |child| child.cost(by_one));
    proofs[by_all as usize] = cost_of_all.map(|leaves| SmallestProof { leaves, first_child: 0 });
    proofs[ProofGoal::Exactly as usize] = cheapest_first_child(children, |child| {
        Some(cost_of_all? - child.cost(by_all)? + child.cost(ProofGoal::Exactly)?)
    });
    proofs
}

fn cheapest_first_child(
    children: &[ProofTree],
    cost: impl Fn(&ProofTree) -> Option<u64>,
) -> Option<SmallestProof> {
    let proofs = children.iter().enumerate().filter_map(|(first_child, child)| {
        Some(SmallestProof { leaves: cost(child)?, first_child })
    });
    proofs.min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{TEXTBOOK, search, tree};

    #[test]
    fn the_textbook_tree_needs_five_leaves() {
        let report = search(&fewest(&tree(TEXTBOOK)).unwrap());
        assert_eq!(report.counts.leaves, 5);
        assert_eq!(report.value, Num::Int(3).into());
    }

    #[test]
    fn a_small_refutation_goes_before_a_better_large_one() {
        let reordered = fewest(&tree("(max 5 (min (max 1 1 1) 4))")).unwrap();
        assert_eq!(search(&reordered).counts.leaves, 2);
    }
}
