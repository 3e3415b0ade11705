//! The observer that keeps a search's events, in the language's own types and from MAX's side.

use super::tally::{Stop, Tally};
use super::variations::Listed;
use crate::base::{Fault, Num};
use crate::eval::unfold::Unfolding;
use crate::search::{self, Best, Node, Observer, Remark, Side, Value, Window};
use crate::tree::{GameTree, Reads, Turn, View, Worth};

/// A tree whose nodes and values a report can hold.
pub trait Subject:
    search::Tree<Error: From<Stop> + Into<Fault>, Value: Value<Player: Into<Turn>>>
{
    /// This node as a tree of the language, unless it could not be generated.
    fn handle(&self) -> Option<GameTree>;

    fn worth(value: &Self::Value) -> Worth;

    /// `value`, which is as `side` sees it, from MAX's side.
    fn for_max(side: Side, value: &Self::Value) -> Worth {
        match Self::worth(value) {
            Worth::Score(score) => Worth::Score(side.view(score)),
            payoff @ Worth::Payoff(_) => payoff,
        }
    }
}

impl<V: Reads> Subject for View<'_, V> {
    fn handle(&self) -> Option<GameTree> {
        self.tree().ok().cloned()
    }

    fn worth(value: &V) -> Worth {
        value.worth()
    }
}

impl Subject for Unfolding {
    fn handle(&self) -> Option<GameTree> {
        self.tree()
    }

    fn worth(value: &Num) -> Worth {
        value.worth()
    }
}

/// One call on the observer.
pub enum Entry {
    Enter {
        index: usize,
        tree: Option<GameTree>,
        window: Option<Window<Num>>,
    },
    Leaf(Worth),
    /// An inner node, and the number of its children where that is known.
    Inner(Turn, Option<usize>),
    Update {
        index: usize,
        best: Best<Worth>,
        window: Option<Window<Num>>,
    },
    /// The number of children skipped, where that is known.
    Cutoff(Option<usize>),
    Remark(Remark<Worth>),
    Exit(Worth),
}

/// A [`Tally`] that also keeps the events of the first `capacity` nodes.
pub struct Log<V> {
    pub tally: Tally<V>,
    pub entries: Vec<Entry>,
    capacity: u64,
}

impl<V> Log<V> {
    pub fn new(capacity: u64, budget: Option<u64>) -> Self {
        Log { tally: Tally::new(Listed::default(), budget), entries: Vec::new(), capacity }
    }

    pub fn is_whole(&self) -> bool {
        self.tally.counts.nodes <= self.capacity
    }

    #[inline]
    fn keep(&mut self, entry: impl FnOnce() -> Entry) {
        if self.is_whole() {
            self.entries.push(entry());
        }
    }
}

fn exact((least, most): (usize, Option<usize>)) -> Option<usize> {
    most.filter(|most| *most == least)
}

fn window_for_max<T: Subject>(side: Side, window: &Window<T::Value>) -> Option<Window<Num>> {
    let edge = |value: &T::Value| T::worth(value).score().cloned();
    let window = Window { alpha: edge(&window.alpha)?, beta: edge(&window.beta)?, cut: window.cut };
    Some(if side == Side::Max { window } else { window.negate() })
}

impl<T: Subject> Observer<T> for Log<T::Value> {
    #[inline]
    fn enter(
        &mut self,
        index: usize,
        node: &T,
        side: Side,
        window: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        self.tally.enter(index, node, side, window)?;
        self.keep(|| {
            let window = window.and_then(|window| window_for_max::<T>(side, window));
            Entry::Enter { index, tree: node.handle(), window }
        });
        Ok(())
    }

    #[inline]
    fn open(&mut self, node: &Node<T::Value, impl Iterator<Item = T>>) {
        self.tally.open(node);
        self.keep(|| match node {
            Node::Leaf(value) => Entry::Leaf(T::worth(value)),
            Node::Turn(player, moves) => Entry::Inner((*player).into(), exact(moves.size_hint())),
            Node::Chance(outcomes) => Entry::Inner(Turn::Chance, exact(outcomes.size_hint())),
        });
    }

    #[inline]
    fn update(
        &mut self,
        index: usize,
        side: Side,
        best: &Best<T::Value>,
        window: Option<&Window<T::Value>>,
    ) {
        Observer::<T>::update(&mut self.tally, index, side, best, window);
        self.keep(|| Entry::Update {
            index,
            best: Best { value: T::for_max(side, &best.value), choice: best.choice },
            window: window.and_then(|window| window_for_max::<T>(side, window)),
        });
    }

    #[inline]
    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        Observer::<T>::cutoff(&mut self.tally, left);
        self.keep(|| Entry::Cutoff(exact(left)));
    }

    fn remark(&mut self, remark: Remark<T::Value>) {
        self.keep(|| Entry::Remark(remark.map(|value| T::worth(&value))));
    }

    #[inline]
    fn exit(&mut self, side: Side, value: &T::Value) {
        Observer::<T>::exit(&mut self.tally, side, value);
        self.keep(|| Entry::Exit(T::for_max(side, value)));
    }
}
