//! Progressive deepening as it is taught: alpha-beta to depth 1, 2, 3…, each node trying first the
//! children that did best in the last pass, and a table for the nodes that have several parents.

use crate::search::observer::Held;
use crate::search::tree::average;
use crate::search::variant::maximise;
use crate::search::{
    Best, Cut, Depth, Estimate, Found, Node, Observer, Remark, Score, Side, Tree, Window,
};
use itertools::Itertools;
use std::cell::{Cell, RefCell};
use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

/// How many nodes have their values remembered for the order of the next pass.
const REMEMBERED: usize = 1_000_000;

/// Makes a pass to each of `depths`, until one reads no estimate. `key` names the shared nodes.
pub(crate) fn progressive<T: Estimate<Value: Score>, O: Observer<T>>(
    tree: &T,
    depths: impl Iterator<Item = u32>,
    key: &dyn Fn(&T) -> Option<usize>,
    window: &Window<T::Value>,
    observer: &mut O,
) -> Found<T> {
    let places = RefCell::new(vec![Place::default()]);
    let search = Progressive { key, places, table: RefCell::default(), guesses: Cell::new(0) };
    let mut best = Best::lost();
    for depth in depths {
        observer.remark(Remark::Pass(depth));
        search.guesses.set(0);
        best = search.visit(0, tree, Some(0), depth, window, observer)?;
        if search.guesses.get() == 0 {
            break;
        }
    }
    Ok(best)
}

/// What earlier passes found at one node.
struct Place<V> {
    /// From MAX's side.
    value: Option<V>,
    /// The index and the place of each child that has been entered, in the order last used.
    children: Vec<(usize, usize)>,
}

impl<V> Default for Place<V> {
    fn default() -> Self {
        Place { value: None, children: Vec::new() }
    }
}

struct Progressive<'a, T: Tree> {
    key: &'a dyn Fn(&T) -> Option<usize>,
    places: RefCell<Vec<Place<T::Value>>>,
    table: RefCell<HashMap<usize, Held<T::Value>>>,
    /// The estimates that this pass rests on so far.
    guesses: Cell<u64>,
}

impl<T: Estimate<Value: Score>> Progressive<'_, T> {
    /// The window and the result are from MAX's side.
    fn visit<O: Observer<T>>(
        &self,
        index: usize,
        tree: &T,
        place: Option<usize>,
        depth: u32,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> Found<T> {
        observer.enter(index, tree, Side::Max, Some(window))?;
        let mut node = tree.node()?;
        if depth == 0 && !matches!(node, Node::Leaf(_)) {
            self.guesses.update(|count| count + 1);
            node = Node::Leaf(tree.estimate()?);
        }
        observer.open(&node);
        let (key, guesses) = ((self.key)(tree), self.guesses.get());
        let below = if depth == u32::MAX { depth } else { depth.below(|| tree.is_free()) };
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
                let best = self.choose(mover, children, place, below, window, observer)?;
                let truth = truth(&best.value, window);
                self.store(key, &best.value, truth, depth, guesses, observer);
                best
            }
            Node::Chance(outcomes) => {
                let full = Window::full().with_cut(window.cut);
                let mean = average(tree, outcomes, |index, outcome| {
                    let place = self.place_of(place, index, index);
                    Ok(self.visit(index, outcome, place, below, &full, observer)?.value)
                })?;
                self.store(key, &mean, Ordering::Equal, depth, guesses, observer);
                Best::given(mean)
            }
        };
        if let Some(place) = place {
            self.places.borrow_mut()[place].value = Some(best.value.clone());
        }
        observer.exit(Side::Max, &best.value);
        Ok(best)
    }

    /// Folds the children that have a value from before, best first, and then the others.
    fn choose<O: Observer<T>>(
        &self,
        mover: Side,
        mut children: impl Iterator<Item = T>,
        place: Option<usize>,
        depth: u32,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> Found<T> {
        let order = place.map_or_else(Vec::new, |place| self.reorder(place, mover));
        if !order.is_sorted() {
            observer.remark(Remark::Reordered(order.as_slice().into()));
        }
        let mut known = children.by_ref().take(order.len()).map(Some).collect_vec();
        let first = order.iter().filter_map(|&index| known.get_mut(index)?.take()).collect_vec();
        let value_of = |turn, child: &T, _, window: Window<T::Value>, placed: &mut Placed<O>| {
            let index = placed.index(turn);
            let (place, window) = (self.place_of(place, turn, index), window.view(mover));
            Ok(mover.view(self.visit(index, child, place, depth, &window, placed.observer)?.value))
        };
        let mut placed = Placed { observer, order: &order };
        let children = first.into_iter().chain(children);
        let best = maximise(children, mover, window.clone().view(mover), &mut placed, value_of)?;
        Ok(placed.best(&best).view(mover))
    }

    /// Sorts the children that have been entered by their last values. Equal ones keep their order.
    fn reorder(&self, place: usize, mover: Side) -> Vec<usize> {
        let mut places = self.places.borrow_mut();
        let mut children = std::mem::take(&mut places[place].children);
        children
            .sort_by_key(|&(_, child)| Reverse(places[child].value.clone().map(|v| mover.view(v))));
        let order = children.iter().map(|(index, _)| *index).collect();
        places[place].children = children;
        order
    }

    /// The place of child `index`, whose `turn` it is, unless memory is full.
    fn place_of(&self, parent: Option<usize>, turn: usize, index: usize) -> Option<usize> {
        let (mut places, parent) = (self.places.borrow_mut(), parent?);
        let next = places.len();
        if turn == places[parent].children.len() && next < REMEMBERED {
            places[parent].children.push((index, next));
            places.push(Place::default());
        }
        places[parent].children.get(turn).map(|(_, place)| *place)
    }

    /// The value, if the table settles it.
    fn look_up(
        &self,
        key: usize,
        depth: u32,
        window: &Window<T::Value>,
        observer: &mut impl Observer<T>,
    ) -> Option<T::Value> {
        let held = self.table.borrow().get(&key).cloned();
        let settling = held.clone().filter(|held| {
            let decides = held.truth.is_eq() || held.truth == truth(&held.value, window);
            let is_tie =
                window.cut == Cut::Strict && [&window.alpha, &window.beta].contains(&&held.value);
            held.holds_at(depth) && decides && (held.truth.is_eq() || !is_tie)
        });
        observer.remark(Remark::LookUp { held, depth, settles: settling.is_some() });
        settling.map(|held| {
            self.guesses.update(|count| count + u64::from(!held.is_proven));
            held.value
        })
    }

    fn store(
        &self,
        key: Option<usize>,
        value: &T::Value,
        truth: Ordering,
        depth: u32,
        guesses_before: u64,
        observer: &mut impl Observer<T>,
    ) {
        let Some(key) = key else { return };
        let is_proven = self.guesses.get() == guesses_before;
        let held = Held { value: value.clone(), truth, depth, is_proven };
        observer.remark(Remark::Store(held.clone()));
        self.table.borrow_mut().insert(key, held);
    }
}

impl<V> Held<V> {
    pub(crate) fn holds_at(&self, depth: u32) -> bool {
        self.depth == depth || (self.is_proven && self.depth < depth)
    }
}

/// How the true value may compare with what a search in `window` has returned.
fn truth<S: Score>(value: &S, window: &Window<S>) -> Ordering {
    match () {
        () if *value >= window.beta && *value < S::infinity() => Ordering::Greater,
        () if *value <= window.alpha && *value > S::infinity().negate() => Ordering::Less,
        () => Ordering::Equal,
    }
}

/// Tells an observer of children by their own indices, where the fold counts them as they come.
struct Placed<'a, O> {
    observer: &'a mut O,
    order: &'a [usize],
}

impl<O> Placed<'_, O> {
    fn index(&self, turn: usize) -> usize {
        self.order.get(turn).copied().unwrap_or(turn)
    }

    fn best<V: Clone>(&self, best: &Best<V>) -> Best<V> {
        Best { value: best.value.clone(), choice: best.choice.map(|turn| self.index(turn)) }
    }
}

impl<T: Tree, O: Observer<T>> Observer<T> for Placed<'_, O> {
    fn update(
        &mut self,
        turn: usize,
        side: Side,
        best: &Best<T::Value>,
        window: Option<&Window<T::Value>>,
    ) {
        self.observer.update(self.index(turn), side, &self.best(best), window);
    }

    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        self.observer.cutoff(left);
    }
}
