//! From the events of a search to its record.

use super::log::Entry;
use super::{
    Algorithm, Bound, Cutoff, Event, Fate, NodeRecord, Options, Property, Record, Shape, Step,
};
use crate::base::Num;
use crate::search::{Best, Remark, Side, Window};
use crate::tree::{GameTree, Open, Path, Position, Turn, Worth};
use std::collections::HashMap;

/// The most numbers in a list of pruned paths.
const PRUNED_NUMBERS: usize = 100_000;

/// How many skipped children a step names.
const NAMED: usize = 6;

/// A node that the search has entered and not yet left.
struct Visit {
    node: usize,
    given: Option<Window<Num>>,
    window: Option<Window<Num>>,
    /// The children entered in this visit, in their order.
    entered: Vec<usize>,
    reason: Option<Remark<Worth>>,
    is_cut: bool,
    is_partial: bool,
}

pub(super) struct Replay<'a> {
    record: Record,
    algorithm: Algorithm,
    options: &'a Options,
    open: Vec<Visit>,
    ids: HashMap<(usize, usize), usize>,
    /// The least and the most that each node is proved to be worth.
    proved: Vec<(Num, Num)>,
    /// The node that was left last, and its value.
    last: Option<(usize, Worth)>,
    /// The nodes that were cut off, in the order of their first cutoff.
    cut: Vec<usize>,
}

impl<'a> Replay<'a> {
    /// The record, and the pruned paths where they can be listed.
    pub fn run(
        entries: Vec<Entry>,
        is_whole: bool,
        algorithm: Algorithm,
        options: &'a Options,
    ) -> (Record, Option<Vec<Path>>) {
        let has_null_windows = algorithm.is(Property::NullWindows);
        let bounds = options.bounds.clone().filter(|_| algorithm.is(Property::StopsAtBounds));
        let record = Record { is_whole, has_null_windows, bounds, ..Record::default() };
        let (open, ids, proved, cut) = Default::default();
        let mut replay = Replay { record, algorithm, options, open, ids, proved, last: None, cut };
        for entry in entries {
            replay.take(entry);
        }
        replay.settle();
        let pruned = is_whole.then(|| replay.pruned()).flatten();
        (replay.record, pruned)
    }

    fn take(&mut self, entry: Entry) {
        match entry {
            Entry::Enter { index, tree, window } => self.enter(index, tree, window),
            Entry::Leaf(worth) => self.leaf(worth),
            Entry::Inner(turn, width) => {
                if let Some(node) = self.current() {
                    (node.shape, node.width) = (Shape::Inner(turn), width.or(node.width));
                }
                self.step(Event::Enter);
            }
            Entry::Update { index, best, window } => self.update(index, best, window),
            Entry::Cutoff(skipped) => self.cutoff(skipped),
            Entry::Remark(remark) => self.remark(remark),
            Entry::Exit(worth) => self.exit(worth),
        }
    }

    fn current(&mut self) -> Option<&mut NodeRecord> {
        self.open.last().map(|visit| &mut self.record.nodes[visit.node])
    }

    fn step(&mut self, event: Event) {
        let (node, window) = self.open.last().map_or((0, None), |v| (v.node, v.window.clone()));
        self.record.steps.push(Step { node, window, event });
    }

    /// The written place of the child of `parent` that the search counts as `index`.
    fn place(&self, parent: usize, index: usize) -> usize {
        match self.record.nodes[parent].width {
            Some(width) if self.options.from_right => width - 1 - index,
            _ => index,
        }
    }

    fn enter(&mut self, index: usize, tree: Option<GameTree>, window: Option<Window<Num>>) {
        let parent = self.open.last().map(|visit| visit.node);
        let place = parent.map_or(0, |parent| self.place(parent, index));
        let nodes = &mut self.record.nodes;
        let node = *self.ids.entry((parent.unwrap_or(usize::MAX), place)).or_insert(nodes.len());
        if node == nodes.len() {
            let mut new = NodeRecord::new(parent.map(|id| (id, &nodes[id])), place, tree);
            match parent {
                None => new.depth = self.options.depth,
                Some(parent) => {
                    let position = nodes[parent].tree.as_ref().and_then(Position::of);
                    new.tag.label = new.tag.label.or_else(|| position?.label(place));
                }
            }
            nodes.push(new);
            self.proved.push((Num::NegInfinity, Num::Infinity));
        }
        if std::mem::replace(&mut nodes[node].fate, Fate::Entered) != Fate::Entered
            && let Some(parent) = parent
        {
            nodes[parent].children.push(node);
        }
        if let Some(visit) = self.open.last_mut() {
            visit.entered.push(place);
        }
        let (given, entered) = (window.clone(), Vec::new());
        let (reason, is_cut, is_partial) = (None, false, false);
        self.open.push(Visit { node, given, window, entered, reason, is_cut, is_partial });
    }

    fn leaf(&mut self, worth: Worth) {
        let deepens = self.algorithm.is(Property::Deepens);
        let Some(node) = self.current() else { return };
        if deepens && node.tree.as_ref().is_some_and(|tree| matches!(tree.turn(), Ok(Some(_)))) {
            node.shape = Shape::Static(worth.clone());
            return self.step(Event::Estimate(worth));
        }
        let is_inner = |tree: &GameTree| matches!(tree.peek(), Some(Open::Inner(..)));
        let is_static = node.depth == Some(0) && node.tree.as_ref().is_some_and(is_inner);
        node.shape = if is_static { Shape::Static(worth) } else { Shape::Leaf(worth) };
        self.step(Event::Read);
    }

    fn update(&mut self, index: usize, best: Best<Worth>, window: Option<Window<Num>>) {
        let (Some(visit), Some((child, value))) = (self.open.last_mut(), self.last.take()) else {
            return;
        };
        let event = match (self.record.nodes[visit.node].turn(), window) {
            (Some(Turn::Chance), Some(range)) => Event::Narrow { range: (range.alpha, range.beta) },
            (_, window) => {
                let before = std::mem::replace(&mut visit.window, window);
                let is_better = best.choice == Some(index);
                Event::Weigh { child, value, best: best.value, is_better, before }
            }
        };
        self.step(event);
    }

    fn cutoff(&mut self, skipped: Option<usize>) {
        let Some(visit) = self.open.last_mut() else { return };
        let (id, node) = (visit.node, &mut self.record.nodes[visit.node]);
        node.width = node.width.or(skipped.map(|count| visit.entered.len().saturating_add(count)));
        visit.is_cut = skipped != Some(0);
        if visit.is_cut {
            let cutoff = Cutoff { window: visit.window.clone(), reason: visit.reason.clone() };
            if node.cutoff.replace(cutoff).is_none() {
                self.cut.push(id);
            }
        }
        let (width, mut entered) = (node.width.unwrap_or(0), visit.entered.clone());
        if self.algorithm.is_for_players() {
            // A node that is taken up again goes on where it stopped.
            let nodes = &self.record.nodes;
            entered.extend(nodes[id].children.iter().map(|&child| nodes[child].index));
        }
        entered.sort_unstable();
        let places = (0..width).map(|index| self.place(id, index));
        let first = places.filter(|place| entered.binary_search(place).is_err()).take(NAMED);
        self.step(Event::Cutoff { skipped, first: first.collect() });
    }

    fn remark(&mut self, mut remark: Remark<Worth>) {
        let indices = match &mut remark {
            Remark::Reopened { index, .. } => std::slice::from_mut(index),
            Remark::Reordered(order) => order,
            _ => &mut [],
        };
        for index in indices {
            *index = self.place(self.open.last().map_or(0, |visit| visit.node), *index);
        }
        match (&remark, self.open.last_mut()) {
            (Remark::Pass(_), _) => self.start_pass(),
            (Remark::Partial, Some(visit)) => return visit.is_partial = true,
            (
                Remark::Again
                | Remark::Recalled
                | Remark::Reordered(_)
                | Remark::Store(_)
                | Remark::LookUp { settles: false, .. },
                _,
            )
            | (_, None) => {}
            (reason, Some(visit)) => visit.reason = Some(reason.clone()),
        }
        self.step(Event::Remark(remark));
    }

    /// The picture is that of the last pass, so what the others have left in it goes.
    fn start_pass(&mut self) {
        for (node, proved) in self.record.nodes.iter_mut().zip(&mut self.proved) {
            if matches!(node.shape, Shape::Static(_)) {
                node.shape = Shape::Unseen;
            }
            (node.fate, node.result, node.cutoff) = (Fate::Waiting, None, None);
            node.children.clear();
            *proved = (Num::NegInfinity, Num::Infinity);
        }
        self.cut.clear();
    }

    fn exit(&mut self, worth: Worth) {
        let Some(visit) = self.open.last() else { return };
        let id = visit.node;
        let node = &mut self.record.nodes[id];
        // A weight or a label may be known only now that the node is computed.
        node.tag = node.tag.clone().or(node.tree.as_ref().map(GameTree::tag).unwrap_or_default());
        if node.turn().is_some() && !visit.is_cut && !visit.entered.is_empty() {
            node.width = node.width.or(Some(node.children.len()));
        }
        let is_leaf = matches!(node.shape, Shape::Leaf(_) | Shape::Static(_));
        let (bound, worth) = match worth {
            Worth::Score(value) if is_leaf => {
                self.proved[id] = (value.clone(), value.clone());
                (Bound::Exact, value.into())
            }
            Worth::Score(value) => self.judge(id, value),
            payoff @ Worth::Payoff(_) if visit.is_partial => (Bound::Partial, payoff),
            payoff @ Worth::Payoff(_) => (Bound::Exact, payoff),
        };
        self.record.nodes[id].result = Some((bound, worth.clone()));
        if !is_leaf {
            self.step(Event::Exit(bound, worth.clone()));
        }
        self.open.pop();
        self.last = Some((id, worth));
    }

    /// What the current node's `value` proves. A value outside the window is still exact where
    /// the children leave no doubt.
    fn judge(&mut self, id: usize, value: Num) -> (Bound, Worth) {
        let Some(window) = self.open.last().and_then(|visit| visit.given.clone()) else {
            return (Bound::Exact, value.into());
        };
        let by_window = Bound::within(&window, &value);
        let (mut low, mut high) = self.range(id, &value, by_window);
        if let Some((least, most)) = &self.record.bounds {
            (low, high) = (low.max(least.clone()), high.min(most.clone()));
        }
        let bound = match (low == value, high == value) {
            _ if self.algorithm.is(Property::Flawed) => by_window,
            (true, true) => Bound::Exact,
            (true, false) => Bound::Lower,
            (false, true) => Bound::Upper,
            (false, false) if low > value => Bound::Lower,
            (false, false) if high < value => Bound::Upper,
            (false, false) => by_window,
        };
        self.proved[id] = (low, high);
        match by_window {
            Bound::Lower if self.options.fails_hard() && value > window.beta => {
                (Bound::Lower, window.beta.into())
            }
            Bound::Upper if self.options.fails_hard() && value < window.alpha => {
                (Bound::Upper, window.alpha.into())
            }
            _ => (bound, value.into()),
        }
    }

    /// The least and the most that a node can be worth, by what is proved of its children.
    fn range(&self, id: usize, value: &Num, by_window: Bound) -> (Num, Num) {
        let node = &self.record.nodes[id];
        let unread = node.has_more().then_some((Num::NegInfinity, Num::Infinity));
        let ranges = node.children.iter().map(|&child| self.proved[child].clone()).chain(unread);
        let (lows, highs): (Vec<Num>, Vec<Num>) = ranges.unzip();
        let recalled = self.open.last().and_then(|visit| match &visit.reason {
            Some(Remark::LookUp { held, .. }) => held.as_ref().map(|held| held.truth),
            _ => None,
        });
        let range = match (node.turn(), by_window) {
            _ if let Some(truth) = recalled => Some((
                if truth.is_lt() { Num::NegInfinity } else { value.clone() },
                if truth.is_gt() { Num::Infinity } else { value.clone() },
            )),
            (Some(Turn::Side(Side::Max)), _) => lows.into_iter().max().zip(highs.into_iter().max()),
            (Some(Turn::Side(Side::Min)), _) => lows.into_iter().min().zip(highs.into_iter().min()),
            (_, Bound::Lower) if lows != highs => Some((value.clone(), Num::Infinity)),
            (_, Bound::Upper) if lows != highs => Some((Num::NegInfinity, value.clone())),
            _ => None,
        };
        range.unwrap_or_else(|| (value.clone(), value.clone()))
    }

    /// Puts children in their places, and forgets the cutoffs that a second look undid.
    fn settle(&mut self) {
        let places: Vec<usize> = self.record.nodes.iter().map(|node| node.index).collect();
        for node in &mut self.record.nodes {
            node.children.sort_unstable_by_key(|&child| places[child]);
            if !node.has_more() {
                node.cutoff = None;
            }
        }
    }

    fn pruned(&self) -> Option<Vec<Path>> {
        let (mut paths, mut capacity) = (Vec::new(), PRUNED_NUMBERS);
        for &id in &self.cut {
            let node = &self.record.nodes[id];
            let skipped = node.width? - node.children.len();
            capacity = capacity.checked_sub(skipped.saturating_mul(node.ply + 1))?;
            let (parent, places) = (self.record.path(id), 0..node.width?);
            let places = places.map(|index| self.place(id, index));
            let skipped = places.filter(|&place| self.record.child(id, place).is_none());
            paths.extend(skipped.map(|place| parent.child(place)));
        }
        Some(paths)
    }
}
