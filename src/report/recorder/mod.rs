//! The observer that writes a search down as a [`Record`].
//!
//! This file translates what the search tells, in its own types and from the mover's side, into the
//! language's numbers from MAX's side. [`builder`] turns that into nodes and steps, and [`proof`]
//! works out whether each result is exact or a bound.
//!
//! Building takes longer than searching, and the record may never be asked for. So the calls on the
//! builder are only queued while the search runs, and [`PendingRecord::build`] makes them.

mod builder;
mod proof;

use super::tally::{StopSignal, Tally};
use super::variations::ListedLines;
use super::{Algorithm, Options, Record};
use crate::base::{Fault, Num, guard};
use crate::search::{self, Best, Node, Observer, Remark, Side, Value, Window};
use crate::tree::{GameTree, Reads, Turn, View, Worth};
use builder::RecordBuilder;

/// A tree whose nodes and values a report can hold.
pub trait Reportable:
    search::Tree<Error: From<StopSignal> + Into<Fault>, Value: Value<Player: Into<Turn>>>
{
    /// This node as a tree of the language, unless it could not be generated.
    fn game_tree(&self) -> Option<GameTree>;

    /// `value` in the language's numbers.
    fn worth(value: &Self::Value) -> Worth;

    /// The same from MAX's side, for a `value` that is as `side` sees it.
    fn worth_for_max(side: Side, value: &Self::Value) -> Worth {
        match Self::worth(value) {
            Worth::Score(score) => Worth::Score(side.view(score)),
            payoff @ Worth::Payoff(_) => payoff,
        }
    }

    /// The same for a window. Payoffs have none.
    fn window_for_max(side: Side, window: Option<&Window<Self::Value>>) -> Option<Window<Num>> {
        let window = window?;
        let alpha = Self::worth(&window.alpha).score()?.clone();
        let beta = Self::worth(&window.beta).score()?.clone();
        Some(Window { alpha, beta, cut: window.cut }.view(side))
    }
}

impl<V: Reads> Reportable for View<'_, V> {
    fn game_tree(&self) -> Option<GameTree> {
        self.tree().ok().cloned()
    }

    fn worth(value: &V) -> Worth {
        value.worth()
    }
}

/// A [`Tally`] that also records the steps of the first `capacity` nodes.
pub struct Recorder<V> {
    pub tally: Tally<V>,
    calls: Vec<BuilderCall>,
    capacity: u64,
    /// The bytes printed so far, if it is noted when the user's code prints.
    printed: Option<usize>,
}

type BuilderCall = Box<dyn FnOnce(&mut RecordBuilder)>;

impl<V> Recorder<V> {
    /// The search is stopped once it has entered `max_nodes`.
    pub fn new(capacity: u64, max_nodes: Option<u64>) -> Self {
        let tally = Tally::new(ListedLines::default(), max_nodes);
        Recorder { tally, calls: Vec::new(), capacity, printed: None }
    }

    /// From now on, notes at which steps the user's code prints.
    pub fn note_printing(&mut self) {
        self.printed = Some(guard::printed_bytes());
    }

    /// Whether every step so far has been recorded.
    pub fn is_whole(&self) -> bool {
        self.tally.counts.nodes <= self.capacity
    }

    fn queue(&mut self, call: impl FnOnce(&mut RecordBuilder) + 'static) {
        if let Some(printed) = &mut self.printed {
            let bytes = guard::printed_bytes();
            if std::mem::replace(printed, bytes) != bytes {
                self.calls.push(Box::new(move |builder| builder.printed(bytes)));
            }
        }
        self.calls.push(Box::new(call));
    }

    /// Ends the recording of a search by `algorithm` with these `options`.
    pub fn finish(self, algorithm: Algorithm, options: &Options) -> PendingRecord {
        let builder = RecordBuilder::new(algorithm, options);
        PendingRecord { is_whole: self.is_whole(), builder, calls: self.calls }
    }
}

/// A record that has not been built yet.
pub struct PendingRecord {
    builder: RecordBuilder,
    calls: Vec<BuilderCall>,
    is_whole: bool,
}

impl PendingRecord {
    pub fn build(mut self) -> Record {
        for call in self.calls {
            call(&mut self.builder);
        }
        Record { is_whole: self.is_whole, ..self.builder.finish() }
    }
}

/// Whether `tree` stands for a lazy value that has been computed.
fn is_computed_value(tree: &GameTree) -> bool {
    tree.is_lazy() && !tree.resolved().is_generated()
}

/// The length that an iterator's size hint gives, if it gives just one.
pub fn exact_length((least, most): (usize, Option<usize>)) -> Option<usize> {
    most.filter(|most| *most == least)
}

// Most nodes of a long search lie past the capacity. For those, each method only calls the tally
// and makes one comparison, which is worth inlining.
impl<T: Reportable> Observer<T> for Recorder<T::Value> {
    #[inline]
    fn enter(
        &mut self,
        index: usize,
        node: &T,
        side: Side,
        window: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        self.tally.enter(index, node, side, window)?;
        if self.is_whole() {
            let tree = node.game_tree();
            let window = T::window_for_max(side, window);
            let is_watched = self.printed.is_some();
            let is_computed = is_watched && tree.as_ref().is_some_and(is_computed_value);
            self.queue(move |builder| builder.enter(index, tree, window, is_computed));
        }
        Ok(())
    }

    #[inline]
    fn open(&mut self, node: &Node<T::Value, impl Iterator<Item = T>>) {
        self.tally.open(node);
        if self.is_whole() {
            match node {
                Node::Leaf(value) => {
                    let worth = T::worth(value);
                    self.queue(move |builder| builder.read_leaf(worth));
                }
                Node::Turn(player, moves) => {
                    let turn = (*player).into();
                    let width = exact_length(moves.size_hint());
                    self.queue(move |builder| builder.open_inner(turn, width));
                }
                Node::Chance(outcomes) => {
                    let width = exact_length(outcomes.size_hint());
                    self.queue(move |builder| builder.open_inner(Turn::Chance, width));
                }
            }
        }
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
        if self.is_whole() {
            let best = Best { value: T::worth_for_max(side, &best.value), choice: best.choice };
            let window = T::window_for_max(side, window);
            self.queue(move |builder| builder.weigh(index, best, window));
        }
    }

    #[inline]
    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        Observer::<T>::cutoff(&mut self.tally, left);
        if self.is_whole() {
            self.queue(move |builder| builder.cutoff(exact_length(left)));
        }
    }

    fn remark(&mut self, remark: Remark<T::Value>) {
        if self.is_whole() {
            let remark = remark.map(|value| T::worth(&value));
            self.queue(move |builder| builder.remark(remark));
        }
    }

    #[inline]
    fn exit(&mut self, side: Side, value: &T::Value) {
        Observer::<T>::exit(&mut self.tally, side, value);
        if self.is_whole() {
            let worth = T::worth_for_max(side, value);
            self.queue(move |builder| builder.exit(worth));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::report::fixtures::*;
    use crate::report::{Algorithm, Bound, Budget, Event, NodeShape, Options, Record, run};
    use itertools::Itertools;

    fn events(record: &Record) -> String {
        let names = record.steps.iter().map(|step| match step.event {
            Event::Enter => "enter",
            Event::Read => "read",
            Event::Estimate(_) => "estimate",
            Event::Weigh { .. } => "weigh",
            Event::Narrow { .. } => "narrow",
            Event::Cutoff { .. } => "cutoff",
            Event::Remark(_) => "remark",
            Event::Exit(..) => "exit",
        });
        names.collect_vec().join(" ")
    }

    #[test]
    fn each_step_is_recorded_in_order() {
        let tree = max(&[leaf(3), min(&leaves([2, 4]))]);
        let record = record(&tree, Algorithm::ALPHA_BETA);
        assert_eq!(events(&record), "enter read weigh enter read weigh cutoff exit weigh exit");
    }

    #[test]
    fn negamax_is_recorded_from_the_side_of_max() {
        let record = record(&textbook(), Algorithm::LAZY_NEGAMAX);
        let results = record.nodes[0].children.iter().map(|&id| record.nodes[id].result.clone());
        let expected = [Some((Bound::Exact, score(3))), Some((Bound::Upper, score(2)))];
        assert_eq!(results.collect_vec(), expected);
    }

    #[test]
    fn a_node_that_is_searched_again_is_recorded_once() {
        let tree = max(&[leaf(1), min(&leaves([5, 4]))]);
        let report = search(&tree, Algorithm::PVS);
        assert!(report.counts.nodes > 5);
        assert_eq!(report.record().unwrap().nodes.len(), 5);
    }

    #[test]
    fn deepening_tells_static_values_from_leaves() {
        let record = record(&estimated(), Algorithm::PROGRESSIVE);
        assert_eq!(events(&record).matches("estimate").count(), 2);
        assert_eq!(record.nodes[node_at(&record, &[1, 0])].shape, NodeShape::Leaf(score(8)));
    }

    #[test]
    fn the_start_of_a_long_search_is_kept_only_on_request() {
        let [dropped, kept] = [false, true].map(|keeps_start| {
            let budget = Budget { recorded: 3, keeps_start, nodes: None };
            run(&textbook(), Algorithm::MINIMAX, &Options::default(), budget).unwrap()
        });
        assert!(dropped.record().is_none());
        assert_eq!(kept.record().unwrap().nodes.len(), 3);
        assert!(kept.whole_record().is_none());
    }
}
