//! Searches made of yes-or-no questions: principal variation search and MTD(f).
//!
//! The usual null window is (α, α + 1), but a fraction has no successor. Here it is [α, α], and a
//! tie goes against the side that asks "can I do better than α?".

use super::fold::for_max;
use super::variant::{Plain, Variant, maximise};
use super::{Best, Cut, Found, Node, Observer, Remark, Score, Side, Tree, Window};
use std::cell::{RefCell, RefMut};

/// Principal variation search: after the first child, ask of each only whether it is better.
///
/// It fails soft, and finds the value and the move of [`lazy_negamax`](super::lazy_negamax). A child
/// that proves better is searched again, so it pays where the best move tends to come first.
///
/// ```
/// use lazymax::games::Uniform;
/// use lazymax::search::{Window, minimax, pvs};
///
/// let tree = Uniform::new(4, 5).seed(7);
/// assert_eq!(pvs(&tree, Window::full(), &mut ()), minimax(&tree, &mut ()));
/// ```
pub fn pvs<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    for_max(0, tree, window, observer, &scout)
}

/// Tests a later child in a null window, and leaves it to the fold only if that is not enough.
fn scout<T: Tree<Value: Score>, O: Observer<T>>(
    index: usize,
    child: &T,
    side: Side,
    window: &Window<T::Value>,
    observer: &mut O,
) -> Result<Option<T::Value>, T::Error> {
    if index > 0 {
        let null = NullWindow { asker: side, bound: window.alpha.clone() };
        let (best, is_exact) = null.test(index, child, side, None, observer)?;
        if is_exact || best.value <= window.alpha || window.is_closed_by(&best.value) {
            return Ok(Some(best.value));
        }
        observer.remark(Remark::Again);
    }
    Ok(None)
}

/// How many nodes MTD(f) remembers between its passes.
const TABLE_SIZE: usize = 500_000;

/// A pass may move the guess by just one leaf, so a wide node could take a pass for each child.
/// After this many passes, one alpha-beta search finishes the work and keeps it linear.
const MOST_PASSES: usize = 128;

/// MTD(f): closes in on the value from `guess` with null windows.
///
/// It fails soft. Any guess gives the same value, and a close one gives it sooner. The move is a
/// best one, but need not be the first of them. Between passes it remembers a bounded number of
/// nodes by their place in the tree, so a node must give the same children each time.
///
/// ```
/// use lazymax::games::TicTacToe;
/// use lazymax::search::{Window, mtdf};
///
/// let Ok(best) = mtdf(&TicTacToe::new(), 1, Window::full(), &mut ());
/// assert_eq!(best.value, 0);
/// ```
pub fn mtdf<T: Tree<Value: Score>>(
    tree: &T,
    guess: T::Value,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    let table = RefCell::new(vec![Bounds::new()]);
    let (mut lower, mut upper) = (T::Value::infinity().negate(), T::Value::infinity());
    let mut guess = guess.max(window.alpha.clone()).min(window.beta.clone());
    let mut choice = None;
    for _ in 0..MOST_PASSES {
        // If the value is known to reach the guess, ask whether it is higher; else whether lower.
        let asker = if guess <= lower || guess <= window.alpha { Side::Max } else { Side::Min };
        let (null, root) =
            (NullWindow { asker, bound: asker.view(guess.clone()) }, Slot(&table, 0));
        let (best, is_exact) = null.test(0, tree, Side::Max, Some(&root), observer)?;
        let rose = best.value > guess || (best.value == guess && asker == Side::Min);
        // Only a pass that ends in the root player's favour proves a move.
        if choice.is_none() || rose == (root.get().mover == Side::Max) {
            choice = best.choice;
        }
        guess = best.value;
        *(if rose { &mut lower } else { &mut upper }) = guess.clone();
        if is_exact || lower >= upper || lower >= window.beta || upper <= window.alpha {
            return Ok(Best { value: guess, choice });
        }
        observer.remark(Remark::Again);
    }
    for_max(0, tree, window.with_cut(Cut::Equal), observer, &Plain)
}

/// The test whether `asker` can get more than `bound`, as the asker sees values.
struct NullWindow<S> {
    asker: Side,
    bound: S,
}

impl<S: Score> NullWindow<S> {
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
        slot: Option<&Slot<S>>,
        observer: &mut O,
    ) -> Result<(Best<S>, bool), T::Error> {
        observer.enter(index, tree, side, Some(&self.window(side)))?;
        let window = self.window(Side::Max);
        if let Some(value) = slot.and_then(|slot| slot.get().probe(&window)) {
            observer.remark(Remark::Recalled);
            observer.exit(Side::Max, &value);
            return Ok((Best::given(side.view(value)), false));
        }
        let node = tree.node()?;
        observer.open(&node);
        let (best, is_exact) = match node {
            Node::Leaf(value) => (Best::given(value), true),
            Node::Chance(outcomes) => {
                let mean = Plain.average(tree, outcomes, Side::Max, &Window::full(), observer)?;
                (Best::given(mean), true)
            }
            Node::Turn(mover, children) => {
                slot.inspect(|slot| slot.get().mover = mover);
                let value_of = |index, child: &T, _, _, observer: &mut O| {
                    let slot = slot.and_then(|slot| slot.child(index));
                    Ok(self.test(index, child, mover, slot.as_ref(), observer)?.0.value)
                };
                let best = maximise(children, mover, self.window(mover), observer, value_of)?;
                (best.view(mover), false)
            }
        };
        slot.inspect(|slot| slot.get().store(&best.value, is_exact, &window));
        observer.exit(Side::Max, &best.value);
        Ok((best.view(side), is_exact))
    }
}

/// What earlier passes proved of a node, from MAX's side.
struct Bounds<S> {
    lower: S,
    upper: S,
    mover: Side,
    /// The places of its children in the table.
    children: Vec<usize>,
}

impl<S: Score> Bounds<S> {
    fn new() -> Self {
        let (lower, upper) = (S::infinity().negate(), S::infinity());
        Bounds { lower, upper, mover: Side::Max, children: Vec::new() }
    }

    fn probe(&self, window: &Window<S>) -> Option<S> {
        match window.is_closed_by(&self.lower) {
            true => Some(self.lower.clone()),
            false => (!window.is_closed_by(&self.upper)).then(|| self.upper.clone()),
        }
    }

    fn store(&mut self, value: &S, is_exact: bool, window: &Window<S>) {
        let is_lower = window.is_closed_by(value);
        if is_exact || is_lower {
            self.lower = value.clone();
        }
        if is_exact || !is_lower {
            self.upper = value.clone();
        }
    }
}

/// The table, and a node's place in it.
struct Slot<'a, S>(&'a RefCell<Vec<Bounds<S>>>, usize);

impl<S: Score> Slot<'_, S> {
    fn get(&self) -> RefMut<'_, Bounds<S>> {
        RefMut::map(self.0.borrow_mut(), |table| &mut table[self.1])
    }

    /// The slot of child `index`, unless the table is full. Children are first met in order.
    fn child(&self, index: usize) -> Option<Self> {
        let next = self.0.borrow().len();
        if index == self.get().children.len() && next < TABLE_SIZE {
            self.get().children.push(next);
            self.0.borrow_mut().push(Bounds::new());
        }
        self.get().children.get(index).map(|&place| Slot(self.0, place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Counts, minimax};

    /// So many plies of 400 children, each better for the mover than the last.
    struct Wide(u32, Side, i64);

    impl Tree for Wide {
        type Value = i64;
        type Error = ();

        fn node(&self) -> Result<Node<i64, impl Iterator<Item = Self>>, ()> {
            let Wide(plies, mover, value) = *self;
            let child = move |index| Wide(plies - 1, !mover, 400 * value + mover.view(index));
            Ok(if plies == 0 { Node::Leaf(value) } else { Node::Turn(mover, (0..400).map(child)) })
        }
    }

    #[test]
    fn mtdf_enters_each_child_of_a_wide_node_a_bounded_number_of_times() {
        for tree in [Wide(1, Side::Max, 0), Wide(1, Side::Min, 0), Wide(2, Side::Max, 0)] {
            let (mut counts, mut whole) = (Counts::default(), Counts::default());
            assert_eq!(mtdf(&tree, 0, Window::full(), &mut counts), minimax(&tree, &mut whole));
            assert!(counts.nodes < 2 * whole.nodes + 20_000, "{counts:?} against {whole:?}");
        }
    }
}
