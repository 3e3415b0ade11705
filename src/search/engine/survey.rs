//! A look at all the children of a turn before any is searched. It puts them in order, and often
//! finds a cutoff in the game's bounds or in the table.

use super::expand::{Lead, Turn};
use super::game::Game;
use super::horizon::Horizon;
use super::order::{MOST_ORDERED, Move, priority};
use super::table::Hash;
use super::worker::{Found, SLIGHT, Worker, bounds, settle};
use crate::search::{Node, Side, Window};
use std::ops::ControlFlow::{self, Break, Continue};

/// A child with less depth left is searched sooner than screened.
const SCREENED: u32 = 4;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// Takes moves for as long as there is something to order them by. Those that need a search go
    /// to `waiting`, and the lead is that of the others. `SCREEN` says that they are candidates.
    #[inline(always)]
    pub fn survey<const LINE: bool, const SCREEN: bool>(
        &mut self,
        turn: &Turn<G>,
        moves: &mut impl Iterator<Item = Move<G>>,
        remembered: Option<u16>,
        waiting: &mut Vec<Move<G>>,
    ) -> Found<G, Lead<G::Value>> {
        let Turn { node, mover, ref window, .. } = *turn;
        let favourite = self.favourite.filter(|_| LINE && self.ply == 1);
        let mut lead = Lead::lost();
        for mut next in moves {
            let rank = node.rank(&next.child);
            let known = rank.is_some() || turn.hash.is_some() || favourite > Some(next.index);
            let more = known && next.index + 1 < MOST_ORDERED;
            let deep = !H::IS_LIMITED || next.depth >= SCREENED;
            if SCREEN
                && deep
                && let Some(value) = self.screen(&mut next, mover, window)?
            {
                if lead.offer(value, next.id, false, window) {
                    return Ok(lead);
                }
            } else {
                if !H::IS_LIMITED || next.depth > SLIGHT {
                    next.hash = next.child.key().map(Hash::of);
                    next.hash.inspect(|&hash| self.table.prefetch(hash));
                }
                let first =
                    favourite.map_or(remembered == Some(next.id), |index| index == next.index);
                let credit = self.experience.credit(next.id, mover, self.ply);
                next.priority = priority(first, rank.unwrap_or(0), credit, next.index);
                waiting.push(next);
            }
            if !more {
                break;
            }
        }
        if !LINE && waiting.len() > 1 {
            self.recall(turn, waiting, &mut lead);
        }
        Ok(lead)
    }

    /// What a move is worth to `side`, if the rules and the bounds say enough. It follows forced
    /// moves, so that the table holds only positions with a choice.
    #[inline(always)]
    fn screen(
        &mut self,
        next: &mut Move<G>,
        side: Side,
        window: &Window<G::Value>,
    ) -> Found<G, Option<G::Value>> {
        // The first step stands apart, to share its work with the ranking of the same child.
        let mut flow = self.advance(next, side, window)?;
        loop {
            match flow {
                Break(value) => return Ok(value),
                Continue(()) => flow = self.advance(next, side, window)?,
            }
        }
    }

    /// One step of [`screen`](Self::screen), which goes on after a forced move.
    #[inline(always)]
    fn advance(
        &mut self,
        next: &mut Move<G>,
        side: Side,
        window: &Window<G::Value>,
    ) -> Found<G, ControlFlow<Option<G::Value>>> {
        let depth = if H::IS_LIMITED { next.depth } else { u32::MAX };
        let mover = match next.child.node()? {
            Node::Leaf(value) => {
                self.watch.counts.leaves += 1;
                return self.tick().map(|()| Break(Some(side.view(value))));
            }
            Node::Turn(mover, _) if depth > 0 => mover,
            _ => return Ok(Break(None)),
        };
        let (least, most) = bounds(&next.child, side, depth);
        if let Some(value) = settle(least, &most, window) {
            return self.tick().map(|()| Break(Some(value)));
        }
        let Some(only) = next.child.candidates(depth).map(only) else { return Ok(Break(None)) };
        self.tick()?;
        let Some(only) = only else {
            next.mover = Some(mover);
            return Ok(Break(None));
        };
        (next.depth, next.child) = (H::below(&next.child, depth), only);
        Ok(Continue(()))
    }

    /// Looks for a waiting move that the table knows to be good enough for a cutoff.
    #[inline(always)]
    fn recall(&self, turn: &Turn<G>, waiting: &[Move<G>], lead: &mut Lead<G::Value>) {
        for next in waiting {
            let Some(entry) = next.hash.map(|hash| self.table.get(hash)) else { continue };
            if let Some(value) = entry.answer(turn.mover, &turn.window, next.depth)
                && turn.window.is_closed_by(&value)
            {
                lead.offer(value, next.id, entry.is_guessed(), &turn.window);
                return;
            }
        }
    }
}

/// The item of an iterator that admits to having no second one.
#[inline(always)]
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    if items.size_hint().1 == Some(1) { items.next() } else { None }
}
