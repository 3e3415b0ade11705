//! Searches made of yes-or-no questions: principal variation search and MTD(f).
//!
//! The usual null window is (α, α + 1), but a fraction has no successor. Here it is [α, α], and a
//! tie goes against the side that asks "can I do better than α?".

use super::fold::for_max;
use super::variant::{Plain, Variant, maximise};
use super::{Best, Cut, Found, Node, Observer, Remark, Score, Side, Tree, Window};
use std::cell::RefCell;
use std::collections::HashMap;

/// Principal variation search: after the first child, ask of each only whether it is better.
pub(crate) fn pvs<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    for_max(0, tree, window, observer, &Scout)
}

/// Tests each later child in a null window, and leaves it to the fold only if it passes.
struct Scout;

impl<T: Tree<Value: Score>, O: Observer<T>> Variant<T, O> for Scout {
    fn shortcut(
        &self,
        index: usize,
        child: &T,
        side: Side,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> Result<Option<T::Value>, T::Error> {
        if index == 0 {
            return Ok(None);
        }
        let table = Table::with_capacity(0);
        let null_window = NullWindow { asker: side, bound: window.alpha.clone(), table: &table };
        let (best, is_exact) = null_window.test(index, child, side, None, observer)?;
        if is_exact || best.value <= window.alpha || window.is_closed_by(&best.value) {
            return Ok(Some(best.value));
        }
        observer.remark(Remark::Again);
        Ok(None)
    }
}

/// How many nodes MTD(f) remembers between its passes.
const TABLE_SIZE: usize = 500_000;

/// A pass may move the guess by just one leaf, so a wide node could take a pass for each child.
/// After this many passes, one alpha-beta search finishes the work and keeps it linear.
const MOST_PASSES: usize = 128;

/// MTD(f): closes in on the value from `guess` with null windows.
pub(crate) fn mtdf<T: Tree<Value: Score>>(
    tree: &T,
    guess: T::Value,
    window: &Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    let table = Table::with_capacity(TABLE_SIZE);
    let (mut lower, mut upper) = (T::Value::infinity().negate(), T::Value::infinity());
    let mut guess = guess.clamp(window.alpha.clone(), window.beta.clone());
    let mut choice = None;
    for _ in 0..MOST_PASSES {
        // If the value is known to reach the guess, ask whether it is higher; if not, whether lower.
        let asker =
            if guess <= lower.clone().max(window.alpha.clone()) { Side::Max } else { Side::Min };
        let null_window = NullWindow { asker, bound: asker.view(guess.clone()), table: &table };
        let (best, is_exact) = null_window.test(0, tree, Side::Max, Some(0), observer)?;
        let rose = best.value > guess || (best.value == guess && asker == Side::Min);
        // Only a pass that ends in the root player's favour proves a move.
        if choice.is_none() || rose == (table.root_mover() == Side::Max) {
            choice = best.choice;
        }
        guess = best.value;
        *(if rose { &mut lower } else { &mut upper }) = guess.clone();
        if is_exact || lower >= upper || lower >= window.beta || upper <= window.alpha {
            return Ok(Best { value: guess, choice });
        }
        observer.remark(Remark::Again);
    }
    for_max(0, tree, window.clone().with_cut(Cut::Equal), observer, &Plain)
}

/// The test whether `asker` can get more than `bound`, as the asker sees values.
struct NullWindow<'a, S> {
    asker: Side,
    bound: S,
    table: &'a Table<S>,
}

impl<S: Score> NullWindow<'_, S> {
    fn window(&self, side: Side) -> Window<S> {
        let (bound, cut) = if side == self.asker {
            (self.bound.clone(), Cut::Strict)
        } else {
            (self.bound.clone().negate(), Cut::Equal)
        };
        Window { alpha: bound.clone(), beta: bound, cut }
    }

    /// A fail-soft answer as `side` sees it, and whether it is surely the exact value.
    fn test<T: Tree<Value = S>, O: Observer<T>>(
        &self,
        index: usize,
        tree: &T,
        side: Side,
        slot: Option<usize>,
        observer: &mut O,
    ) -> Result<(Best<S>, bool), T::Error> {
        observer.enter(index, tree, side, Some(&self.window(side)))?;
        let for_max = self.window(Side::Max);
        if let Some(value) = slot.and_then(|slot| self.table.probe(slot, &for_max)) {
            observer.remark(Remark::Recalled);
            observer.exit(Side::Max, &value);
            return Ok((Best::given(side.view(value)), false));
        }
        let node = tree.node()?;
        observer.open(&node);
        let (best, is_exact) = match node {
            Node::Leaf(value) => (Best::given(value), true),
            Node::Chance(outcomes) => (
                Best::given(Plain.average(tree, outcomes, Side::Max, &Window::full(), observer)?),
                true,
            ),
            Node::Turn(mover, children) => {
                if slot == Some(0) {
                    self.table.0.borrow_mut().root_mover = mover;
                }
                let best = maximise(
                    children,
                    mover,
                    self.window(mover),
                    observer,
                    |at, child, _, _, o| {
                        let slot = slot.and_then(|slot| self.table.child(slot, at));
                        Ok(self.test(at, child, mover, slot, o)?.0.value)
                    },
                )?;
                (best.view(mover), false)
            }
        };
        if let Some(slot) = slot {
            self.table.store(slot, &best.value, is_exact, &for_max);
        }
        observer.exit(Side::Max, &best.value);
        Ok((best.view(side), is_exact))
    }
}

/// Bounds from MAX's side on the nodes met so far. A node is known by its parent and its index.
struct Table<S>(RefCell<Bounds<S>>);

struct Bounds<S> {
    capacity: usize,
    root_mover: Side,
    slots: HashMap<(usize, usize), usize>,
    known: Vec<(S, S)>,
}

impl<S: Score> Table<S> {
    fn with_capacity(capacity: usize) -> Self {
        let known = if capacity > 0 { vec![Self::unbounded()] } else { Vec::new() };
        Table(RefCell::new(Bounds {
            capacity,
            root_mover: Side::Max,
            slots: HashMap::new(),
            known,
        }))
    }

    fn unbounded() -> (S, S) {
        (S::infinity().negate(), S::infinity())
    }

    fn root_mover(&self) -> Side {
        self.0.borrow().root_mover
    }

    fn child(&self, parent: usize, index: usize) -> Option<usize> {
        let Bounds { capacity, slots, known, .. } = &mut *self.0.borrow_mut();
        if known.len() >= *capacity {
            return slots.get(&(parent, index)).copied();
        }
        Some(*slots.entry((parent, index)).or_insert_with(|| {
            known.push(Self::unbounded());
            known.len() - 1
        }))
    }

    fn probe(&self, slot: usize, window: &Window<S>) -> Option<S> {
        let (lower, upper) = self.0.borrow().known[slot].clone();
        if window.is_closed_by(&lower) {
            Some(lower)
        } else {
            (!window.is_closed_by(&upper)).then_some(upper)
        }
    }

    fn store(&self, slot: usize, value: &S, is_exact: bool, window: &Window<S>) {
        let (lower, upper) = &mut self.0.borrow_mut().known[slot];
        let is_lower = window.is_closed_by(value);
        if is_exact || is_lower {
            *lower = value.clone();
        }
        if is_exact || !is_lower {
            *upper = value.clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Order, Uniform};
    use crate::search::{Counts, minimax};

    #[test]
    fn mtdf_takes_linear_work_on_wide_nodes() {
        // In the worst order each child is better than the last, so a pass gains only one.
        for (branching, depth) in [(50_000, 1), (400, 2)] {
            let tree = Uniform::new(branching, depth).order(Order::Worst);
            let (mut counts, mut whole) = (Counts::default(), Counts::default());
            assert_eq!(
                mtdf(&tree, -i64::MAX, &Window::full(), &mut counts),
                minimax(&tree, &mut whole)
            );
            assert!(counts.nodes < 3 * whole.nodes, "{} of {}", counts.nodes, whole.nodes);
        }
    }
}
