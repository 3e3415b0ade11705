//! Progressive deepening as it is taught: alpha-beta to depth 1, 2, 3…, each node trying first the
//! children that did best in the last pass, and a table for the nodes that have several parents.

mod order;
mod table;

use crate::search::fold::fold;
use crate::search::tree::average;
use crate::search::{
    Best, Depth, Estimate, Held, Node, Observer, Remark, Score, SearchResult, Side, Tree, Window,
};
use order::{EarlierValues, EnteredId, ReorderedTurn};
use std::cmp::Ordering;
use std::collections::HashMap;
use table::kind_of_bound;

/// Up to this depth there is a pass to every depth.
const LAST_UNSKIPPED_DEPTH: u32 = 128;

/// A tree is a chain if a pass enters at most this many nodes for each ply of its depth.
const CHAIN_WIDTH: u64 = 16;

/// Makes a pass to each of `depths`, until one reads no estimate. `key` names the shared nodes.
///
/// On a long chain, a pass to every depth would take quadratic time. So past 128 plies the depth
/// doubles from pass to pass, for as long as the tree is a chain.
pub(crate) fn progressive<T: Estimate<Value: Score>, O: Observer<T>>(
    tree: &T,
    mut depths: impl Iterator<Item = u32>,
    key: &dyn Fn(&T) -> Option<usize>,
    window: &Window<T::Value>,
    observer: &mut O,
) -> SearchResult<T> {
    let mut search = Progressive {
        key,
        earlier: EarlierValues::new(),
        table: HashMap::new(),
        estimates: 0,
        nodes: 0,
    };
    let mut best = Best::lost();
    let mut depths_to_advance = 1;
    // Where fewer depths are left, this gives the last one, so that is never skipped.
    while let Some(depth) = depths.by_ref().take(depths_to_advance).last() {
        observer.remark(Remark::Pass(depth));
        search.estimates = 0;
        search.nodes = 0;
        best = search.visit(0, tree, Some(EnteredId::ROOT), depth, window, observer)?;
        if search.estimates == 0 {
            break;
        }
        let is_chain = search.nodes <= CHAIN_WIDTH * u64::from(depth);
        depths_to_advance =
            if depth >= LAST_UNSKIPPED_DEPTH && is_chain { depth as usize } else { 1 };
    }
    Ok(best)
}

/// The depth of a pass that goes to the leaves.
const UNLIMITED: u32 = u32::MAX;

struct Progressive<'a, T: Tree> {
    key: &'a dyn Fn(&T) -> Option<usize>,
    earlier: EarlierValues<T::Value>,
    /// What is known of each shared node, by its key.
    table: HashMap<usize, Held<T::Value>>,
    /// How many estimates this pass has relied on so far.
    estimates: u64,
    /// How many nodes this pass has entered so far.
    nodes: u64,
}

impl<T: Estimate<Value: Score>> Progressive<'_, T> {
    /// Searches `tree` to `depth`. The window and the result are from MAX's side. A node has no
    /// `id` once the memory of earlier values is full.
    fn visit<O: Observer<T>>(
        &mut self,
        index: usize,
        tree: &T,
        id: Option<EnteredId>,
        depth: u32,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> SearchResult<T> {
        observer.enter(index, tree, Side::Max, Some(window))?;
        self.nodes += 1;
        let mut node = tree.node()?;
        if depth == 0 && !matches!(node, Node::Leaf(_)) {
            self.estimates += 1;
            node = Node::Leaf(tree.estimate()?);
        }
        observer.open(&node);
        let key = (self.key)(tree);
        let estimates_before = self.estimates;
        let below = if depth == UNLIMITED { depth } else { depth.below(|| tree.is_free()) };
        let best = match node {
            Node::Leaf(value) => Best::given(value),
            Node::Turn(_, children) | Node::Chance(children)
                if let Some(value) =
                    key.and_then(|key| self.look_up(key, depth, window, observer)) =>
            {
                observer.cutoff(children.size_hint());
                Best::given(value)
            }
            Node::Turn(mover, children) => {
                let best = self.choose(mover, children, id, below, window, observer)?;
                let truth = kind_of_bound(&best.value, window);
                self.store(key, &best.value, truth, depth, estimates_before, observer);
                best
            }
            Node::Chance(outcomes) => {
                let full = Window::full().with_cut(window.cut);
                let mean = average(tree, outcomes, |index, outcome| {
                    let id = id.and_then(|id| self.earlier.child(id, index));
                    Ok(self.visit(index, outcome, id, below, &full, observer)?.value)
                })?;
                self.store(key, &mean, Ordering::Equal, depth, estimates_before, observer);
                Best::given(mean)
            }
        };
        if let Some(id) = id {
            self.earlier.set_value(id, best.value.clone());
        }
        observer.exit(Side::Max, &best.value);
        Ok(best)
    }

    /// The fold, over the children that have a value from before, best first, and then the others.
    fn choose<O: Observer<T>>(
        &mut self,
        mover: Side,
        children: impl Iterator<Item = T>,
        id: Option<EnteredId>,
        depth: u32,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> SearchResult<T> {
        let order = id.map_or_else(Vec::new, |id| self.earlier.sort_children(id, mover));
        if !order.is_sorted() {
            observer.remark(Remark::Reordered(order.as_slice().into()));
        }
        let mut turn = ReorderedTurn::new(mover, &order, observer);
        let children = turn.arrange(children);
        let window = window.clone().view(mover);
        let best = fold(children, window, &mut turn, |position, child, window, turn| {
            let index = turn.index_of(position);
            let id = id.and_then(|id| self.earlier.child(id, position));
            // The fold works from the mover's side. A second `view` turns back to MAX's.
            let window = window.clone().view(mover);
            let best = self.visit(index, child, id, depth, &window, turn.observer())?;
            Ok(mover.view(best.value))
        })?;
        Ok(turn.by_index(&best).view(mover))
    }

    /// The value of a shared node, if the table settles it.
    fn look_up(
        &mut self,
        key: usize,
        depth: u32,
        window: &Window<T::Value>,
        observer: &mut impl Observer<T>,
    ) -> Option<T::Value> {
        let held = self.table.get(&key);
        let settling = held.filter(|held| held.settles(depth, window));
        observer.remark(Remark::LookUp { held: held.cloned(), depth, settles: settling.is_some() });
        let settling = settling?;
        // An entry that rests on estimates counts as one, so that another pass follows.
        self.estimates += u64::from(!settling.is_proven);
        Some(settling.value.clone())
    }

    /// Puts the result of a node in the table, if the node is shared and so has a key. `truth`
    /// is how the true value compares with `value`.
    fn store(
        &mut self,
        key: Option<usize>,
        value: &T::Value,
        truth: Ordering,
        depth: u32,
        estimates_before: u64,
        observer: &mut impl Observer<T>,
    ) {
        let Some(key) = key else { return };
        let is_proven = self.estimates == estimates_before;
        let held = Held { value: value.clone(), truth, depth, is_proven };
        observer.remark(Remark::Store(held.clone()));
        self.table.insert(key, held);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Counts;

    /// A line of this many forced moves. It is worth 7, and estimated at 0.
    struct ForcedLine(u32);

    impl Tree for ForcedLine {
        type Value = i32;
        type Error = ();

        fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, ()> {
            Ok(match self.0 {
                0 => Node::Leaf(7),
                plies => Node::Turn(Side::Max, std::iter::once(ForcedLine(plies - 1))),
            })
        }
    }

    impl Estimate for ForcedLine {
        fn estimate(&self) -> Result<i32, ()> {
            Ok(0)
        }
    }

    /// The nodes that all the passes enter on a chain of so many plies.
    fn nodes_on_chain(plies: u32) -> u64 {
        let chain = ForcedLine(plies);
        let mut counts = Counts::default();
        let found = progressive(&chain, 1..=10_000, &|_| None, &Window::full(), &mut counts);
        assert_eq!(found, Ok(Best { value: 7, choice: Some(0) }));
        counts.nodes
    }

    #[test]
    fn a_chain_gets_a_pass_to_each_depth_up_to_128_and_then_the_depth_doubles() {
        let up_to_128: u64 = (1..=128).map(|depth| depth + 1).sum();
        assert_eq!(nodes_on_chain(128), up_to_128);
        assert_eq!(nodes_on_chain(300), up_to_128 + 257 + 301);
    }
}
