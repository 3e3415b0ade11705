//! Building a [`Record`] from what a search has told its observer.

use super::proof::ProvedRange;
use crate::base::Num;
use crate::report::step::NAMED_CHILDREN;
use crate::report::{
    Algorithm, Bound, Cutoff, Event, Fate, NodeShape, Options, Property, Record, Step,
};
use crate::search::{Best, Remark, Window};
use crate::tree::{GameTree, Open, Position, Turn, Worth};

/// Has one method for each thing that a search tells its observer.
pub struct RecordBuilder {
    record: Record,
    algorithm: Algorithm,
    depth: Option<u32>,
    from_right: bool,
    fails_hard: bool,
    /// The nodes that the search is within, the root first.
    visits: Vec<Visit>,
    /// For each node, the ids of its children by the index that the search gives them.
    child_ids: Vec<Vec<Option<usize>>>,
    /// For each node, what is proved of its value.
    proved: Vec<ProvedRange>,
    /// The node that was left last, and its value, until its parent has weighed it.
    returned: Option<(usize, Worth)>,
}

/// A node that the search has entered and not yet left.
#[derive(Default)]
struct Visit {
    node: usize,
    /// The window on entering, and the window now.
    given: Option<Window<Num>>,
    window: Option<Window<Num>>,
    /// The best value so far.
    best: Option<Worth>,
    /// The places of the children that this visit has entered.
    entered: Vec<usize>,
    /// The remark that would explain a cutoff now.
    reason: Option<Remark<Worth>>,
    is_cut: bool,
    is_partial: bool,
}

impl RecordBuilder {
    pub fn new(algorithm: Algorithm, options: &Options) -> RecordBuilder {
        let record = Record {
            has_null_windows: algorithm.is(Property::NullWindows),
            bounds: options.bounds.clone().filter(|_| algorithm.is(Property::StopsAtBounds)),
            ..Record::default()
        };
        RecordBuilder {
            record,
            algorithm,
            depth: options.depth,
            from_right: options.from_right,
            fails_hard: options.fails_hard(),
            visits: Vec::new(),
            child_ids: Vec::new(),
            proved: Vec::new(),
            returned: None,
        }
    }

    pub fn enter(
        &mut self,
        index: usize,
        tree: Option<GameTree>,
        window: Option<Window<Num>>,
        is_computed: bool,
    ) {
        let nodes_before = self.record.nodes.len();
        let node = match self.visits.last() {
            Some(parent) => self.enter_child(parent.node, index, tree),
            None if self.record.nodes.is_empty() => self.record.add_root(tree, self.depth),
            None => 0,
        };
        self.child_ids.resize_with(self.record.nodes.len(), Vec::new);
        self.proved.resize(self.record.nodes.len(), ProvedRange::ANY);
        self.record.nodes[node].fate = Fate::Entered;
        self.record.nodes[node].was_computed |= is_computed && node >= nodes_before;
        self.visits.push(Visit { node, given: window.clone(), window, ..Visit::default() });
    }

    /// Lists child `index` under `parent`, and gives its id: the same one each time it is entered.
    fn enter_child(&mut self, parent: usize, index: usize, tree: Option<GameTree>) -> usize {
        let place = self.place(parent, index);
        let ids = &mut self.child_ids[parent];
        ids.resize(ids.len().max(index + 1), None);
        let child =
            *ids[index].get_or_insert_with(|| add_child(&mut self.record, parent, place, tree));
        if self.record.nodes[child].fate != Fate::Entered {
            self.record.nodes[parent].children.push(child);
        }
        if let Some(visit) = self.visits.last_mut() {
            visit.entered.push(place);
        }
        child
    }

    pub fn open_inner(&mut self, turn: Turn, width: Option<usize>) {
        let Some(visit) = self.visits.last() else { return };
        let node = &mut self.record.nodes[visit.node];
        node.shape = NodeShape::Inner(turn);
        node.width = width.or(node.width);
        self.add_step(Event::Enter);
    }

    pub fn read_leaf(&mut self, worth: Worth) {
        let Some(visit) = self.visits.last() else { return };
        let node = &mut self.record.nodes[visit.node];
        // Deepening tells of a leaf and of a static value alike, so the tree is asked which it was.
        if self.algorithm.is(Property::Deepens)
            && matches!(node.tree.as_ref().map(GameTree::turn), Some(Ok(Some(_))))
        {
            node.shape = NodeShape::Static(worth.clone());
            return self.add_step(Event::Estimate(worth));
        }
        let is_static = node.depth == Some(0)
            && matches!(node.tree.as_ref().and_then(GameTree::peek), Some(Open::Inner(..)));
        node.shape = if is_static { NodeShape::Static(worth) } else { NodeShape::Leaf(worth) };
        self.add_step(Event::Read);
    }

    pub fn weigh(&mut self, index: usize, best: Best<Worth>, window: Option<Window<Num>>) {
        let Some((child, value)) = self.returned.take() else { return };
        let Some(visit) = self.visits.last_mut() else { return };
        let event = match (self.record.nodes[visit.node].turn(), window) {
            // At a chance node, a search tells the range of the average in place of a window.
            (Some(Turn::Chance), Some(range)) => Event::Narrow { range: (range.alpha, range.beta) },
            (_, window) => {
                let before = std::mem::replace(&mut visit.window, window);
                let is_better = best.choice == Some(index);
                let best_before = visit.best.replace(best.value.clone());
                Event::Weigh { child, value, best: best.value, best_before, is_better, before }
            }
        };
        self.add_step(event);
    }

    pub fn cutoff(&mut self, skipped: Option<usize>) {
        let Some(visit) = self.visits.last_mut() else { return };
        let id = visit.node;
        let node = &mut self.record.nodes[id];
        node.width = node.width.or(skipped.map(|count| visit.entered.len().saturating_add(count)));
        visit.is_cut = skipped != Some(0);
        if visit.is_cut {
            let reason = visit.reason.clone();
            node.cutoff = Some(Cutoff { window: visit.window.clone(), reason });
        }
        let entered = visit.entered.clone();
        self.add_step(Event::Cutoff { skipped, first: self.first_skipped(id, entered) });
    }

    /// The first few places under `id` that are not among those `entered`, in the search's order.
    fn first_skipped(&self, id: usize, mut entered: Vec<usize>) -> Vec<usize> {
        let node = &self.record.nodes[id];
        if self.algorithm.is_for_players() {
            // Max-n takes a node up again where it stopped, so the earlier visits count too.
            entered.extend(node.children.iter().map(|&child| self.record.nodes[child].index));
        }
        entered.sort_unstable();
        let places = (0..node.width.unwrap_or(0)).map(|index| self.place(id, index));
        places.filter(|place| entered.binary_search(place).is_err()).take(NAMED_CHILDREN).collect()
    }

    pub fn remark(&mut self, mut remark: Remark<Worth>) {
        let node = self.visits.last().map_or(0, |visit| visit.node);
        match &mut remark {
            Remark::Reopened { index, .. } => *index = self.place(node, *index),
            Remark::Reordered(order) => {
                order.iter_mut().for_each(|index| *index = self.place(node, *index));
            }
            Remark::Pass(_) => self.start_pass(),
            _ => {}
        }
        if let Some(visit) = self.visits.last_mut() {
            if remark == Remark::Partial {
                // This is no step of its own: the node's result will say so.
                visit.is_partial = true;
                return;
            }
            if explains_cutoff(&remark) {
                visit.reason = Some(remark.clone());
            }
        }
        self.add_step(Event::Remark(remark));
    }

    /// The nodes show the last pass, so a new pass erases what the one before has left in them.
    fn start_pass(&mut self) {
        for node in &mut self.record.nodes {
            if matches!(node.shape, NodeShape::Static(_)) {
                node.shape = NodeShape::Unseen;
            }
            node.fate = Fate::Waiting;
            node.result = None;
            node.cutoff = None;
            node.children.clear();
        }
        self.proved.fill(ProvedRange::ANY);
    }

    pub fn exit(&mut self, worth: Worth) {
        let Some(visit) = self.visits.pop() else { return };
        let id = visit.node;
        let node = &mut self.record.nodes[id];
        if node.turn().is_some() && !visit.is_cut && !visit.entered.is_empty() {
            node.width = node.width.or(Some(node.children.len()));
        }
        let is_leaf = matches!(node.shape, NodeShape::Leaf(_) | NodeShape::Static(_));
        let (bound, worth) = match worth {
            Worth::Score(value) if is_leaf => {
                self.proved[id] = ProvedRange::exactly(&value);
                (Bound::Exact, value.into())
            }
            Worth::Score(value) => self.result_of(&visit, value),
            payoff @ Worth::Payoff(_) if visit.is_partial => (Bound::Partial, payoff),
            payoff @ Worth::Payoff(_) => (Bound::Exact, payoff),
        };
        self.record.nodes[id].result = Some((bound, worth.clone()));
        if !is_leaf {
            let event = Event::Exit(bound, worth.clone());
            self.record.steps.push(Step { node: id, window: visit.window, event });
        }
        self.returned = Some((id, worth));
    }

    /// What an inner node proves by returning `value`, and that value as it is reported.
    fn result_of(&mut self, visit: &Visit, value: Num) -> (Bound, Worth) {
        let Some(window) = &visit.given else { return (Bound::Exact, value.into()) };
        let by_window = Bound::within(window, &value);
        let mut range = self.range_of(visit, &value, by_window);
        if let Some(bounds) = &self.record.bounds {
            range = range.within(bounds);
        }
        // A flawed search is reported by what it claims, since its values may be wrong.
        let by_proof = range.bound_of(&value).filter(|_| !self.algorithm.is(Property::Flawed));
        self.proved[visit.node] = range;
        match by_window {
            Bound::Lower if self.fails_hard && value > window.beta => {
                (Bound::Lower, window.beta.clone().into())
            }
            Bound::Upper if self.fails_hard && value < window.alpha => {
                (Bound::Upper, window.alpha.clone().into())
            }
            _ => (by_proof.unwrap_or(by_window), value.into()),
        }
    }

    /// The range of an inner node's value, by the table or by what is proved of its children.
    fn range_of(&self, visit: &Visit, value: &Num, by_window: Bound) -> ProvedRange {
        if let Some(Remark::LookUp { held: Some(held), .. }) = &visit.reason {
            return ProvedRange::stored(held.truth, value);
        }
        let node = &self.record.nodes[visit.node];
        let read = node.children.iter().map(|&child| self.proved[child].clone());
        let mut children = read.chain(node.has_more().then_some(ProvedRange::ANY));
        let range = match node.turn() {
            Some(Turn::Side(side)) => children.reduce(|best, child| best.best_for(side, child)),
            _ if children.all(|child| child.is_exact()) => None,
            _ => Some(ProvedRange::bounded(by_window, value)),
        };
        range.unwrap_or_else(|| ProvedRange::exactly(value))
    }

    /// Notes that so many `bytes` have been printed by the time of the next step.
    pub fn printed(&mut self, bytes: usize) {
        self.record.printed.push((self.record.steps.len(), bytes));
    }

    pub fn finish(mut self) -> Record {
        for id in 0..self.record.nodes.len() {
            self.record.sort_children(id);
            let node = &mut self.record.nodes[id];
            if !node.has_more() {
                // A later visit has read all that the cutoff skipped.
                node.cutoff = None;
            }
        }
        self.record
    }

    fn add_step(&mut self, event: Event) {
        let visit = self.visits.last();
        let node = visit.map_or(0, |visit| visit.node);
        let window = visit.and_then(|visit| visit.window.clone());
        self.record.steps.push(Step { node, window, event });
    }

    /// The written place of the child of `parent` that the search counts as `index`.
    fn place(&self, parent: usize, index: usize) -> usize {
        match self.record.nodes[parent].width {
            Some(width) if self.from_right => width - 1 - index,
            _ => index,
        }
    }
}

/// Adds a node to `record`. In a built-in game, it is the parent that names the move.
fn add_child(record: &mut Record, parent: usize, place: usize, tree: Option<GameTree>) -> usize {
    let position = record.nodes[parent].tree.as_ref().and_then(Position::of);
    let id = record.add_node(parent, place, tree);
    let tag = &mut record.nodes[id].tag;
    tag.label = tag.label.take().or_else(|| position?.label(place));
    id
}

/// Whether a cutoff that follows `remark` at the same node is explained by it.
fn explains_cutoff(remark: &Remark<Worth>) -> bool {
    !matches!(
        remark,
        Remark::Again
            | Remark::Recalled
            | Remark::Pass(_)
            | Remark::Reordered(_)
            | Remark::Store(_)
            | Remark::LookUp { settles: false, .. }
    )
}
