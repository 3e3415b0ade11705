//! The order of children in which alpha-beta reads the fewest leaves.
//!
//! Whatever it reads proves that the root is worth at least and at most its value v. So the least that
//! it can read is the smallest such proof, and it reads just that when each node has first the child
//! that the proof needs.

use crate::base::{Fault, Num, attempt, guard};
use crate::search::Side;
use crate::tree::reshape::all;
use crate::tree::{GameTree, Note, Open, Turn, Worth};
use std::cell::Cell;

/// The most nodes of a tree, all of which are looked at.
const NODES: usize = 1_000_000;

/// What is to be shown of a node's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    AtLeast,
    AtMost,
    Exactly,
}

/// A node, and for each goal that it can meet, the fewest leaves that show it and the child to try first.
struct Plan {
    tree: GameTree,
    /// `None` where there is nothing to reorder.
    inner: Option<(Turn, Vec<Plan>)>,
    proofs: [Option<(u64, usize)>; 3],
    /// The goal that stands for exactness: an infinite value needs a proof on one side only.
    exactly: Goal,
}

pub fn fewest(tree: &GameTree) -> Result<GameTree, Fault> {
    if tree.has_players()? {
        return Err(Fault::new(":fewest is for alpha-beta, and this is a tree of several players")
            .hint("use :best"));
    }
    if tree.size(None).is_some_and(|size| size.nodes > NODES as u64) {
        return Err(too_large());
    }
    let plan = Plan::new(tree, &tree.value()?, &Cell::new(NODES))?;
    plan.carry_out(Some(Goal::Exactly))
}

fn too_large() -> Fault {
    Fault::new("this tree passes the limit of 1,000,000 nodes for :fewest")
        .hint("take its top with (limit T N)")
}

impl Plan {
    fn new(tree: &GameTree, value: &Num, room: &Cell<usize>) -> Result<Plan, Fault> {
        guard::check_stack()?;
        room.set(room.get().checked_sub(1).ok_or_else(too_large)?);
        // A leaf, or a chance node, which is read whole whatever is asked of it.
        let whole = |own: &Num, leaves: u64| {
            [own >= value, own <= value, own == value].map(|is_met| is_met.then_some((leaves, 0)))
        };
        let (inner, proofs) = match attempt(tree.open())? {
            Ok(Open::Leaf(Worth::Score(own))) => (None, whole(&own, 1)),
            Ok(Open::Inner(turn @ Turn::Side(side), children)) => {
                let plans = all(children)?.into_iter().map(|child| Plan::new(&child, value, room));
                let plans: Vec<Plan> = plans.collect::<Result<_, _>>()?;
                let proofs = proofs(side, &plans);
                (Some((turn, plans)), proofs)
            }
            Ok(Open::Inner(Turn::Chance, outcomes)) if let Ok(own) = attempt(tree.value())? => {
                let plans = all(outcomes)?.into_iter().map(|it| Plan::new(&it, &it.value()?, room));
                let plans: Vec<Plan> = plans.collect::<Result<_, _>>()?;
                let leaves = plans.iter().filter_map(|plan| plan.cost(plan.exactly)).sum();
                (Some((Turn::Chance, plans)), whole(&own, leaves))
            }
            // What has no value proves nothing, and goes where it is pruned.
            _ => (None, [None; 3]),
        };
        let exactly = match value {
            Num::Infinity => Goal::AtLeast,
            Num::NegInfinity => Goal::AtMost,
            _ => Goal::Exactly,
        };
        Ok(Plan { tree: tree.clone(), inner, proofs, exactly })
    }

    fn cost(&self, goal: Goal) -> Option<u64> {
        self.proofs[goal as usize].map(|(leaves, _)| leaves)
    }

    /// The tree in the order that meets `goal`. One without a goal is pruned, and stays as it is.
    fn carry_out(&self, goal: Option<Goal>) -> Result<GameTree, Fault> {
        guard::check_stack()?;
        let goal = goal.map(|goal| if goal == Goal::Exactly { self.exactly } else { goal });
        let (Some(goal), Some((turn, plans))) = (goal, &self.inner) else {
            return Ok(self.tree.clone());
        };
        let first = self.proofs[goal as usize].map_or(0, |(_, first)| first);
        let goal_of = |index: usize| match turn {
            Turn::Side(_) if index == first => Some(goal),
            Turn::Side(side) => Some(wish(!*side)).filter(|_| goal != wish(*side)),
            _ => Some(Goal::Exactly),
        };
        let order = [first].into_iter().chain((0..plans.len()).filter(|&index| index != first));
        let children = order.map(|index| plans[index].carry_out(goal_of(index)));
        let (children, node) = (children.collect::<Result<_, _>>()?, self.tree.resolve()?);
        let sorted = GameTree::assemble(
            *turn,
            children,
            attempt(node.estimate())?.ok().flatten(),
            node.span(),
        );
        let sorted =
            node.provenance().map_or(sorted.clone(), |from| sorted.noted(Note::Imported(from)));
        Ok(sorted.tagged(self.tree.tag()))
    }
}

/// The goal that one good move of `side` meets.
fn wish(side: Side) -> Goal {
    if side == Side::Max { Goal::AtLeast } else { Goal::AtMost }
}

fn proofs(mover: Side, children: &[Plan]) -> [Option<(u64, usize)>; 3] {
    let (by_one, by_all) = (wish(mover), wish(!mover));
    let cheapest = |cost: &dyn Fn(&Plan) -> Option<u64>| {
        children.iter().enumerate().filter_map(|(index, child)| Some((cost(child)?, index))).min()
    };
    let all: Option<u64> = children.iter().map(|child| child.cost(by_all)).sum();
    let mut proofs = [None; 3];
    proofs[by_one as usize] = cheapest(&|child| child.cost(by_one));
    proofs[by_all as usize] = all.map(|leaves| (leaves, 0));
    proofs[Goal::Exactly as usize] =
        cheapest(&|child| Some(all? - child.cost(by_all)? + child.cost(Goal::Exactly)?));
    proofs
}
