//! The engine's recursion: leaves, chance, and cutoffs by the game's bounds.

use super::abdada::Abdada;
use super::expand::Decision;
use super::game::{Game, is_infinite};
use super::horizon::{Horizon, Seed};
use super::monitor::{Monitor, is_stack_low};
use super::moves::Naming;
use super::order::{History, Move};
use super::outcome::Halt;
use super::path::Path;
use super::selective::Selection;
use super::table::{Hash, Table};
use crate::search::fold::fold;
use crate::search::observer::FoldObserver;
use crate::search::{Node, Score, Side, Tree, Window};
use itertools::process_results;
use std::marker::PhantomData;

pub(super) type OrHalt<G, T = <G as Tree>::Value> = Result<T, Halt<<G as Tree>::Error>>;

/// A turn with few moves and no more depth than this is not worth a table probe.
pub(super) const FRONTIER: u32 = 2;

/// Any stack holds so many plies. Without optimisation, one may take many kilobytes.
const SAFE_PLIES: usize = if cfg!(debug_assertions) { 2 } else { 32 };

/// One thread's search.
///
/// Its methods take a `LINE` flag. With it, a node leaves its best line in [`Worker::line`], and
/// so cannot skip a child without counting it.
pub(super) struct Worker<'a, G: Game, H: Horizon<G>> {
    pub table: &'a mut Table,
    pub monitor: Monitor<'a>,
    pub history: History,
    /// The best line from the node just left, last move first.
    pub line: Vec<usize>,
    /// Whether the table has answered for a node that may lie on the best line.
    pub is_line_short: bool,
    /// Whether the value of the node just left rests on an estimate.
    pub guessed: bool,
    /// The child of the root to try first.
    pub pv_move: Option<usize>,
    /// How far from the expected value the first window reaches.
    pub aspiration: i32,
    pub ply: usize,
    pub path: Path,
    pub selection: Selection,
    /// The ply that the last null move on the path leads to.
    pub passed_at: usize,
    /// The threats that have been answered past the depth limit, on this line.
    pub threats: u32,
    /// Whether a move has been tried past the depth limit. Then no child is cheap.
    pub has_noise: bool,
    /// Present while other threads search too.
    pub abdada: Option<Abdada<'a, G::Value>>,
    /// Empty lists of moves, reused so that a node allocates nothing.
    pub move_lists: Vec<Vec<Move<Seed<G, H>>>>,
    horizon: PhantomData<H>,
}

impl<'a, G: Game, H: Horizon<G>> Worker<'a, G, H> {
    pub fn new(
        table: &'a mut Table,
        monitor: Monitor<'a>,
        path: Path,
        selection: Selection,
    ) -> Self {
        Worker {
            table,
            monitor,
            history: History::default(),
            line: Vec::new(),
            is_line_short: false,
            guessed: false,
            pv_move: None,
            aspiration: 1,
            ply: 0,
            path,
            selection,
            passed_at: 0,
            threats: 0,
            has_noise: false,
            abdada: None,
            move_lists: Vec::new(),
            horizon: PhantomData,
        }
    }

    /// What `node` is worth to `side`, who is asking within `window`. It fails soft.
    #[inline(never)]
    pub fn value<const LINE: bool>(
        &mut self,
        node: &G,
        side: Side,
        window: Window<G::Value>,
        depth: u32,
    ) -> OrHalt<G> {
        let depth = if H::IS_LIMITED { depth } else { u32::MAX };
        if depth == 0 {
            self.line.clear();
            return self.horizon(node, side, window);
        }
        self.unless_repeated(
            node,
            side,
            #[inline(always)]
            |worker| worker.enter::<LINE>(node, side, window, depth),
        )
    }

    #[inline(always)]
    fn enter<const LINE: bool>(
        &mut self,
        node: &G,
        side: Side,
        window: Window<G::Value>,
        depth: u32,
    ) -> OrHalt<G> {
        self.tick()?;
        if LINE {
            self.line.clear();
        }
        self.guessed = false;
        let (mover, children) = match node.node()? {
            Node::Leaf(value) => {
                self.monitor.counts.leaves += 1;
                return Ok(side.view(value));
            }
            Node::Turn(mover, children) => (mover, children),
            Node::Chance(outcomes) => return Ok(side.view(self.average(node, outcomes, depth)?)),
        };
        let window = if mover == side { window } else { window.negate() };
        let value = self.decide::<LINE>(node, mover, children, window, depth)?;
        Ok(if mover == side { value } else { value.negate() })
    }

    /// Counts a node.
    #[inline]
    pub fn tick(&mut self) -> OrHalt<G, ()> {
        if self.monitor.tick() && self.must_stop() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// Goes down one ply, if the stack has room.
    #[inline(always)]
    pub fn descend(&mut self) -> OrHalt<G, ()> {
        if self.ply >= SAFE_PLIES && is_stack_low() {
            return Err(Halt::TooDeep);
        }
        self.ply += 1;
        Ok(())
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        self.monitor.poll()
            || self.abdada.as_mut().is_some_and(|abdada| abdada.is_settled(self.table))
    }

    /// Any outcome can tip an average, so each is searched in the full window.
    #[inline(never)]
    fn average(&mut self, node: &G, outcomes: impl Iterator<Item = G>, depth: u32) -> OrHalt<G> {
        let (below, mut guessed) = (H::below(node, depth), false);
        self.descend()?;
        let valued = outcomes.map(|outcome| -> OrHalt<G, _> {
            let value = self.value::<false>(&outcome, Side::Max, Window::full(), below)?;
            guessed |= self.guessed;
            Ok((outcome.weight(), value))
        });
        let mean = process_results(valued, |valued| node.mean(valued));
        self.ply -= 1;
        self.guessed = guessed;
        Ok(mean??)
    }

    /// Answers from the game's bounds if it can, and otherwise from the table or the children.
    #[inline(always)]
    fn decide<const LINE: bool>(
        &mut self,
        node: &G,
        mover: Side,
        children: impl Iterator<Item = G>,
        window: Window<G::Value>,
        depth: u32,
    ) -> OrHalt<G> {
        let (least, most) = bounds(node, mover, depth);
        if let Some(value) = bounds_cutoff(least, &most, &window)
            && self.suffices::<LINE>(&value, &window)
        {
            return Ok(value);
        }
        let below = self.below(node, depth);
        let seeds = H::Naming::seeds(node, children);
        if !LINE && is_frontier(below, &seeds) && self.is_quiet(node) {
            let search = |worker: &mut Self, child: &G, side, window| {
                worker.value::<false>(child, side, window, below)
            };
            return match H::Naming::candidates(node, depth) {
                _ if below == 0 => self.fold_unordered(node, seeds, mover, window, Self::horizon),
                Some(candidates) => self.fold_unordered(node, candidates, mover, window, search),
                None => self.fold_unordered(node, seeds, mover, window, search),
            };
        }
        let decision =
            Decision { node, mover, window, depth, most, hash: node.key().map(Hash::of) };
        match if LINE { None } else { H::Naming::candidates(node, depth) } {
            Some(candidates) => self.expand::<false, true>(&decision, candidates),
            None => self.expand::<LINE, false>(&decision, seeds),
        }
    }

    /// Whether the children of `node` are likely to cost no more than an estimate.
    #[inline(always)]
    fn is_quiet(&self, node: &G) -> bool {
        !self.has_noise && H::Naming::noisy(node).next().is_none()
    }

    /// Whether `value` may be returned without its line. A value inside the window, or an infinite
    /// one, may become the root's value, which needs a line.
    #[inline]
    pub fn suffices<const LINE: bool>(&self, value: &G::Value, window: &Window<G::Value>) -> bool {
        let outside = *value <= window.alpha || *value >= window.beta;
        !LINE || (outside && self.ply > 0 && !is_infinite(value))
    }

    /// Folds the children in the order given. Near the depth limit, that is faster than ordering.
    #[inline(always)]
    fn fold_unordered(
        &mut self,
        node: &G,
        seeds: impl Iterator<Item = Seed<G, H>>,
        mover: Side,
        window: Window<G::Value>,
        value_of: impl Fn(&mut Self, &G, Side, Window<G::Value>) -> OrHalt<G>,
    ) -> OrHalt<G> {
        let children = seeds.map(|seed| H::Naming::build(node, seed));
        let best = fold(children, window, self, |_, child, window, worker| {
            let earlier_guessed = worker.guessed;
            let value = value_of(worker, child, mover, window.clone())?;
            // A cutoff rests on its own child alone. Any other value rests on all the children.
            worker.guessed |= earlier_guessed && !window.is_closed_by(&value);
            Ok(value)
        });
        best.map(|best| best.value)
    }
}

impl<G: Game, H: Horizon<G>> FoldObserver<G::Value> for Worker<'_, G, H> {
    #[inline]
    fn cut_off(&mut self, (_, at_most): (usize, Option<usize>)) {
        self.monitor.counts.cutoffs += u64::from(at_most != Some(0));
    }
}

/// The value, if the bounds meet or lie outside `window`.
#[inline]
pub(super) fn bounds_cutoff<S: Score>(least: S, most: &S, window: &Window<S>) -> Option<S> {
    if least >= window.beta || least == *most {
        Some(least)
    } else {
        (*most <= window.alpha).then(|| most.clone())
    }
}

/// The game's bounds as `side` sees them.
#[inline(always)]
pub(super) fn bounds<G: Game>(node: &G, side: Side, depth: u32) -> (G::Value, G::Value) {
    let (least, most) = node.bounds(depth);
    match side {
        Side::Max => (least, most),
        Side::Min => (most.negate(), least.negate()),
    }
}

/// Whether a turn is so near the depth limit that ordering its moves does not pay.
#[inline]
fn is_frontier(below: u32, children: &impl Iterator) -> bool {
    below == 0 || (below < FRONTIER && children.size_hint().1.is_some_and(|most| most <= 16))
}
