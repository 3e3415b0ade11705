//! Searches made of yes-or-no questions: principal variation search and MTD(f).
//!
//! The usual null window is (α, α + 1), but a fraction has no successor. Here it is [α, α], and a
//! tie goes against the side that asks "can I do better than α?".

mod memory;
mod mtdf;
mod pvs;

pub use mtdf::mtdf;
pub use pvs::pvs;

use super::fold::{expected_value, fold};
use super::observer::TurnObserver;
use super::{Best, Cut, Node, Observer, Remark, Score, Side, Tree, Window};
use memory::RememberedNode;

/// The question whether `asker` can get more than `bound`, as the asker sees values.
struct NullWindow<S> {
    asker: Side,
    bound: S,
}

/// The fail-soft answer to a [`NullWindow`].
struct NullWindowResult<S> {
    best: Best<S>,
    /// Whether the value is known to be exact, as that of a leaf is. Otherwise it is a bound.
    is_exact: bool,
}

impl<S: Score> NullWindow<S> {
    /// The window as `side` sees it.
    fn window(&self, side: Side) -> Window<S> {
        let is_asker = side == self.asker;
        let bound = if is_asker { self.bound.clone() } else { self.bound.clone().negate() };
        let cut = if is_asker { Cut::Strict } else { Cut::Equal };
        Window { alpha: bound.clone(), beta: bound, cut }
    }

    /// Searches `tree`, and answers as `side` sees values. If the node has a place in `memory`,
    /// that is read before the search and written after it.
    fn test<T: Tree<Value = S>>(
        &self,
        index: usize,
        tree: &T,
        side: Side,
        memory: Option<&RememberedNode<S>>,
        observer: &mut impl Observer<T>,
    ) -> Result<NullWindowResult<S>, T::Error> {
        observer.enter(index, tree, side, Some(&self.window(side)))?;
        let window = self.window(Side::Max);
        if let Some(value) = memory.and_then(|memory| memory.probe(&window)) {
            observer.remark(Remark::Recalled);
            observer.exit(Side::Max, &value);
            return Ok(NullWindowResult { best: Best::given(side.view(value)), is_exact: false });
        }
        let node = tree.node()?;
        observer.open(&node);
        let is_exact = !matches!(node, Node::Turn(..));
        let best = match node {
            Node::Leaf(value) => Best::given(value),
            Node::Turn(mover, children) => {
                self.choose(mover, children, memory, observer)?.view(mover)
            }
            Node::Chance(outcomes) => {
                Best::given(expected_value(tree, outcomes, Cut::Equal, observer)?)
            }
        };
        if let Some(memory) = memory {
            memory.store(&best.value, is_exact, &window);
        }
        observer.exit(Side::Max, &best.value);
        Ok(NullWindowResult { best: best.view(side), is_exact })
    }

    /// The fold, which asks the same question of each child.
    fn choose<T: Tree<Value = S>>(
        &self,
        mover: Side,
        children: impl Iterator<Item = T>,
        memory: Option<&RememberedNode<S>>,
        observer: &mut impl Observer<T>,
    ) -> Result<Best<S>, T::Error> {
        if let Some(memory) = memory {
            memory.set_mover(mover);
        }
        let mut turn = TurnObserver::new(mover, observer);
        fold(children, self.window(mover), &mut turn, |index, child, _, turn| {
            let memory = memory.and_then(|memory| memory.child(index));
            Ok(self.test(index, child, mover, memory.as_ref(), turn.observer)?.best.value)
        })
    }
}
