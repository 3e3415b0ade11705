//! The recursion: the fold, with what the game and the table know brought to bear at each node.

use super::entry::{Entry, Finding};
use super::game::{Game, is_infinite, step};
use super::horizon::Horizon;
use super::order::{Agenda, Experience, MOST_ORDERED, MOVE_IDS, Move, priority};
use super::outcome::Halt;
use super::table::{Hash, Table};
use super::watch::Watch;
use crate::search::{Node, Score, Side, Tree, Window};
use itertools::process_results;
use std::marker::PhantomData;
use std::mem::take;

pub(super) type Found<G, T = <G as Tree>::Value> = Result<T, Halt<<G as Tree>::Error>>;

/// One thread's search.
///
/// Its methods take a `LINE` flag. With it, a node leaves its best line in [`Worker::line`], and
/// so cannot take a value from the table or skip a child without counting it.
pub(super) struct Worker<'a, G, H> {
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
    agenda: Agenda<G>,
    horizon: PhantomData<H>,
}

/// A node at which a player chooses. Values are as that player sees them.
struct Turn<'a, G: Tree> {
    node: &'a G,
    mover: Side,
    window: Window<G::Value>,
    depth: u32,
    /// No move can be worth more.
    most: G::Value,
    hash: Option<Hash>,
}

/// The accumulator of the fold.
struct Lead<V> {
    value: V,
    id: Option<u16>,
    guessed: bool,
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
            agenda: Agenda::new(),
            horizon: PhantomData,
        }
    }

    /// What `node` is worth to `side`, who is asking within `window`. It fails soft.
    #[inline]
    pub fn value<const LINE: bool>(
        &mut self,
        node: &G,
        side: Side,
        window: Window<G::Value>,
        depth: u32,
    ) -> Found<G> {
        if self.watch.tick() {
            self.look()?;
        }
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
        let value = match H::guess(node, depth) {
            Some(estimate) => self.quiesce(node, mover, mover.view(estimate?), &window)?,
            None => self.turn::<LINE>(node, mover, children, window, depth)?,
        };
        Ok(if mover == side { value } else { value.negate() })
    }

    #[cold]
    fn look(&mut self) -> Found<G, ()> {
        if self.watch.look() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// Any outcome can tip an average, so each is searched in the full window.
    #[inline(never)]
    fn average(&mut self, node: &G, outcomes: impl Iterator<Item = G>, depth: u32) -> Found<G> {
        if let Some(estimate) = H::guess(node, depth) {
            self.watch.counts.leaves += 1;
            self.guessed = true;
            return Ok(estimate?);
        }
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

    /// At the depth limit the mover takes the estimate or a noisy move.
    #[inline]
    fn quiesce(
        &mut self,
        node: &G,
        mover: Side,
        estimate: G::Value,
        window: &Window<G::Value>,
    ) -> Found<G> {
        self.watch.counts.leaves += 1;
        let mut best = estimate;
        if best < window.beta {
            for child in node.noisy() {
                let value = self.value::<false>(&child, mover, window.clone().raise(&best), 0)?;
                best = best.max(value);
                if best >= window.beta {
                    break;
                }
            }
        }
        self.guessed = true;
        Ok(best)
    }

    /// Answers from the game's bounds or the table if it can, and otherwise from the children.
    #[inline(never)]
    fn turn<const LINE: bool>(
        &mut self,
        node: &G,
        mover: Side,
        children: impl Iterator<Item = G>,
        window: Window<G::Value>,
        depth: u32,
    ) -> Found<G> {
        let depth = if H::IS_LIMITED { depth } else { u32::MAX };
        let is_root = LINE && self.ply == 0;
        // A value inside the window, or an infinite one, may be the root's: its line is wanted.
        let suffices = |value: &G::Value| {
            let outside = *value <= window.alpha || *value >= window.beta;
            !LINE || (outside && !is_root && !is_infinite(value))
        };
        let (least, most) = bounds(node, mover, depth);
        if (least >= window.beta || least == most) && suffices(&least) {
            return Ok(least);
        }
        if most <= window.alpha && suffices(&most) {
            return Ok(most);
        }
        let hash = node.key().map(Hash::of);
        let entry = hash.map_or(Entry::default(), |hash| self.table.get(hash));
        if let Some(value) = entry.answer(&window, depth).filter(suffices) {
            self.guessed = entry.is_guessed();
            return Ok(value);
        }

        let turn = Turn { node, mover, window, depth, most, hash };
        let (nodes, mark) = (self.watch.counts.nodes, self.agenda.mark());
        self.ply += 1;
        let lead = match if LINE { None } else { node.candidates(depth) } {
            Some(candidates) => self.choose::<LINE>(&turn, candidates, entry.move_id()),
            None => self.choose::<LINE>(&turn, children, entry.move_id()),
        };
        self.ply -= 1;
        self.agenda.drop_since(mark);
        let Lead { value, id, guessed } = lead?;
        self.guessed = guessed;

        let (window, move_id, nodes) =
            (&turn.window, id.unwrap_or(0), self.watch.counts.nodes - nodes);
        let finding = Finding { value: &value, window, depth, guessed, move_id, nodes };
        if let Some(hash) = hash
            && let Some(entry) = Entry::new(&finding, self.table.age())
        {
            self.table.put(hash, entry);
        }
        Ok(value)
    }

    /// The fold, over the children in the order of their promise.
    #[inline]
    fn choose<const LINE: bool>(
        &mut self,
        turn: &Turn<G>,
        children: impl Iterator<Item = G>,
        remembered: Option<u16>,
    ) -> Found<G, Lead<G::Value>> {
        let Turn { node, mover, depth, .. } = *turn;
        let (mark, ply, below) = (self.agenda.mark(), self.ply, H::below(node, depth));
        let favourite = self.favourite.filter(|_| LINE && ply == 1);
        let mut moves = children.enumerate().map(|(index, child)| {
            let id = node.move_id(&child).map_or(index, usize::from) % MOVE_IDS;
            Move { id: u16::try_from(id).unwrap_or(0), child, index, priority: 0 }
        });
        for next in moves.by_ref() {
            let rank = node.rank(&next.child);
            let first = favourite.map_or(remembered == Some(next.id), |index| index == next.index);
            let credit =
                if H::IS_LIMITED { self.experience.credit(next.id, mover, ply) } else { 0 };
            let priority = priority(first, rank.unwrap_or(0), credit, next.index);
            let known = rank.is_some() || turn.hash.is_some() || favourite > Some(next.index);
            let more = known && next.index + 1 < MOST_ORDERED;
            if let Some(key) = next.child.key().filter(|_| below > 0) {
                self.table.prefetch(Hash::of(key));
            }
            self.agenda.push(Move { priority, ..next });
            if !more {
                break;
            }
        }

        let mut line = Vec::new();
        let mut lead = Lead { value: G::Value::infinity().negate(), id: None, guessed: false };
        while let Some(next) = self.agenda.take_best(mark).or_else(|| moves.next()) {
            let window = turn.window.clone().raise(&lead.value);
            let value = if LINE && lead.id.is_some() && turn.hash.is_some() {
                self.challenge(&next.child, mover, window, below)?
            } else {
                self.value::<LINE>(&next.child, mover, window, below)?
            };
            lead.guessed |= self.guessed;
            if value > lead.value || lead.id.is_none() {
                (lead.value, lead.id) = (value, Some(next.id));
                if LINE {
                    line = take(&mut self.line);
                    line.push(next.index);
                }
            }
            if lead.value >= turn.window.beta || lead.value >= turn.most {
                lead.guessed = self.guessed;
                let left = self.agenda.mark() > mark || moves.size_hint().1 != Some(0);
                self.watch.counts.cutoffs += u64::from(left);
                if H::IS_LIMITED {
                    self.experience.reward(next.id, mover, ply, depth);
                }
                break;
            }
            if H::IS_LIMITED {
                self.experience.blame(next.id, mover, depth);
            }
        }
        if LINE {
            self.line = line;
        }
        Ok(lead)
    }

    /// A later child is first asked only whether it beats alpha, which is cheaper than by how much.
    fn challenge(
        &mut self,
        child: &G,
        mover: Side,
        window: Window<G::Value>,
        depth: u32,
    ) -> Found<G> {
        if let Some(beta) = step(&window.alpha, 1).filter(|beta| *beta < window.beta) {
            let value =
                self.value::<false>(child, mover, Window { beta, ..window.clone() }, depth)?;
            if value <= window.alpha || (value >= window.beta && !is_infinite(&value)) {
                self.line.clear();
                return Ok(value);
            }
        }
        self.value::<true>(child, mover, window, depth)
    }
}

/// The game's bounds as `side` sees them.
#[inline]
pub(super) fn bounds<G: Game>(node: &G, side: Side, depth: u32) -> (G::Value, G::Value) {
    let (least, most) = node.bounds(depth);
    match side {
        Side::Max => (least, most),
        Side::Min => (most.negate(), least.negate()),
    }
}
