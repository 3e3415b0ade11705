//! The recursion: the fold, with what the game and the table know brought to bear at each node.

use super::crew::Crew;
use super::expand::Turn;
use super::game::{Game, is_infinite};
use super::horizon::Horizon;
use super::order::{Experience, Move};
use super::outcome::Halt;
use super::table::{Hash, Table};
use super::watch::Watch;
use crate::search::variant::maximise;
use crate::search::{Node, Observer, Score, Side, Tree, Window};
use itertools::process_results;
use std::marker::PhantomData;

pub(super) type Found<G, T = <G as Tree>::Value> = Result<T, Halt<<G as Tree>::Error>>;

/// A turn with few moves and no more depth than this is not worth a look in the table.
pub(super) const SLIGHT: u32 = 2;

/// One thread's search.
///
/// Its methods take a `LINE` flag. With it, a node leaves its best line in [`Worker::line`], and
/// so cannot take a value from the table or skip a child without counting it.
pub(super) struct Worker<'a, G: Tree, H> {
    pub table: &'a mut Table,
    pub watch: Watch<'a>,
    pub experience: Experience,
    /// The best line from the node just left, last move first.
    pub line: Vec<usize>,
    /// Whether the value of the node just left rests on an estimate.
    pub guessed: bool,
    /// The child of the root to try first.
    pub favourite: Option<usize>,
    pub ply: usize,
    /// The other threads, while there are any.
    pub crew: Option<Crew<'a, G::Value>>,
    /// Empty lists of moves, kept for their memory.
    pub spare: Vec<Vec<Move<G>>>,
    horizon: PhantomData<H>,
}

impl<'a, G: Game, H: Horizon<G>> Worker<'a, G, H> {
    pub fn new(table: &'a mut Table, watch: Watch<'a>) -> Self {
        Worker {
            table,
            watch,
            experience: Experience::default(),
            line: Vec::new(),
            guessed: false,
            favourite: None,
            ply: 0,
            crew: None,
            spare: Vec::new(),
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
    ) -> Found<G> {
        let depth = if H::IS_LIMITED { depth } else { u32::MAX };
        if depth == 0 {
            self.line.clear();
            return self.horizon(node, side, window);
        }
        self.tick()?;
        if LINE {
            self.line.clear();
        }
        self.guessed = false;
        let (mover, children) = match node.node()? {
            Node::Leaf(value) => {
                self.watch.counts.leaves += 1;
                return Ok(side.view(value));
            }
            Node::Turn(mover, children) => (mover, children),
            Node::Chance(outcomes) => return Ok(side.view(self.average(node, outcomes, depth)?)),
        };
        let window = if mover == side { window } else { window.negate() };
        let value = self.turn::<LINE>(node, mover, children, window, depth)?;
        Ok(if mover == side { value } else { value.negate() })
    }

    /// Counts a node.
    #[inline]
    pub fn tick(&mut self) -> Found<G, ()> {
        if self.watch.tick() && self.must_stop() { Err(Halt::Stopped) } else { Ok(()) }
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        self.watch.look() || self.crew.as_mut().is_some_and(|crew| crew.is_overtaken(self.table))
    }

    /// Any outcome can tip an average, so each is searched in the full window.
    #[inline(never)]
    fn average(&mut self, node: &G, outcomes: impl Iterator<Item = G>, depth: u32) -> Found<G> {
        let (below, mut guessed) = (H::below(node, depth), false);
        self.ply += 1;
        let valued = outcomes.map(|outcome| -> Found<G, _> {
            let value = self.value::<false>(&outcome, Side::Max, Window::full(), below)?;
            guessed |= self.guessed;
            Ok((outcome.weight(), value))
        });
        let mean = process_results(valued, |valued| node.mean(valued));
        self.ply -= 1;
        self.guessed = guessed;
        Ok(mean??)
    }

    /// What `node` is worth to `side` at the depth limit.
    #[inline(always)]
    fn horizon(&mut self, node: &G, side: Side, window: Window<G::Value>) -> Found<G> {
        self.tick()?;
        self.watch.counts.leaves += 1;
        let mover = match node.node()? {
            Node::Leaf(value) => {
                self.guessed = false;
                return Ok(side.view(value));
            }
            Node::Turn(mover, _) => Some(mover),
            Node::Chance(_) => None,
        };
        let estimate = side.view(H::estimate(node)?);
        let value = match mover {
            Some(mover) if mover == side => self.quiesce(node, mover, estimate, window)?,
            Some(mover) => self.quiesce(node, mover, estimate.negate(), window.negate())?.negate(),
            None => estimate,
        };
        self.guessed = true;
        Ok(value)
    }

    /// The mover takes the estimate or a noisy move.
    #[inline]
    fn quiesce(
        &mut self,
        node: &G,
        mover: Side,
        estimate: G::Value,
        window: Window<G::Value>,
    ) -> Found<G> {
        let noisy = (estimate < window.beta).then(|| node.noisy());
        let Some(noisy) = noisy.filter(|noisy| noisy.size_hint().1 != Some(0)) else {
            return Ok(estimate);
        };
        let (noisy, window) = (noisy.map(Move::new), window.raise(&estimate));
        let best = maximise(noisy, mover, window, self, |_, next, mover, window, worker| {
            worker.horizon(&next.child, mover, window)
        });
        Ok(estimate.max(best?.value))
    }

    /// Answers from the game's bounds if it can, and otherwise from the table or the children.
    #[inline(always)]
    fn turn<const LINE: bool>(
        &mut self,
        node: &G,
        mover: Side,
        children: impl Iterator<Item = G>,
        window: Window<G::Value>,
        depth: u32,
    ) -> Found<G> {
        let (least, most) = bounds(node, mover, depth);
        if let Some(value) = settle(least, &most, &window)
            && self.suffices::<LINE>(&value, &window)
        {
            return Ok(value);
        }
        let below = H::below(node, depth);
        if !LINE && is_slight(below, &children) && node.noisy().next().is_none() {
            let search = |worker: &mut Self, child: &G, side, window| {
                worker.value::<false>(child, side, window, below)
            };
            return match node.candidates(depth) {
                _ if below == 0 => self.skim(children, mover, window, Self::horizon),
                Some(candidates) => self.skim(candidates, mover, window, search),
                None => self.skim(children, mover, window, search),
            };
        }
        let turn = Turn { node, mover, window, depth, most, hash: node.key().map(Hash::of) };
        match if LINE { None } else { node.candidates(depth) } {
            Some(candidates) => self.expand::<false, true>(&turn, candidates),
            None => self.expand::<LINE, false>(&turn, children),
        }
    }

    /// Whether `value` will do without a line. One inside the window, or an infinite one, may be
    /// the root's.
    #[inline]
    pub fn suffices<const LINE: bool>(&self, value: &G::Value, window: &Window<G::Value>) -> bool {
        let outside = *value <= window.alpha || *value >= window.beta;
        !LINE || (outside && self.ply > 0 && !is_infinite(value))
    }

    /// A quiet turn on the last plies takes less time to fold as it comes than to look up or order.
    #[inline(always)]
    fn skim(
        &mut self,
        children: impl Iterator<Item = G>,
        mover: Side,
        window: Window<G::Value>,
        value_of: impl Fn(&mut Self, &G, Side, Window<G::Value>) -> Found<G>,
    ) -> Found<G> {
        let best = maximise(
            children.map(Move::new),
            mover,
            window,
            self,
            #[inline(always)]
            |_, next, mover, window, worker| {
                let guessed = worker.guessed;
                let value = value_of(worker, &next.child, mover, window.clone())?;
                worker.guessed |= guessed && !window.is_closed_by(&value);
                Ok(value)
            },
        );
        Ok(best?.value)
    }
}

impl<G: Game, H> Observer<Move<G>> for Worker<'_, G, H> {
    #[inline]
    fn cutoff(&mut self, (_, at_most): (usize, Option<usize>)) {
        self.watch.counts.cutoffs += u64::from(at_most != Some(0));
    }
}

/// What bounds alone say within `window`, if that is enough.
#[inline]
pub(super) fn settle<S: Score>(least: S, most: &S, window: &Window<S>) -> Option<S> {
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

/// Whether a turn is so near the depth limit that it is best skimmed.
#[inline]
fn is_slight(below: u32, children: &impl Iterator) -> bool {
    below == 0 || (below < SLIGHT && children.size_hint().1.is_some_and(|most| most <= 8))
}
