//! The promises of `make` and `undo`. A board is held to the positions that `play` gave.

use super::Promise;
use super::naming::children;
use super::rules::{MAX_WIDTH, difference};
use super::trail::PositionId;
use super::walk::{Checked, SHARE, Walk};
use crate::search::engine::InPlace;
use std::fmt::Debug;

/// How closely a board is compared with a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Position,
    /// The children too, which show what the key and the estimate leave out.
    Children,
}

/// Checks `make` and `undo` along a playout. Chance makes no move, so each outcome gets a new board.
pub(super) fn check_line<G: InPlace<Value: Debug, Move: Debug>>(
    walk: &mut Walk<'_, G, G::Move>,
    line: &[PositionId],
) -> Checked<G, G::Move> {
    let stretches: Vec<_> = line.chunk_by(|_, &next| walk.trail.move_to(next).is_some()).collect();
    let deadline = walk.rules.spent() + 6 * SHARE;
    let first = walk.random(stretches.len());
    for stretch in stretches[first..].iter().chain(&stretches[..first]) {
        let start = if walk.random(2) == 0 { 0 } else { walk.random(stretch.len()) };
        walk.try_every_move(&stretch[start..], deadline)?;
        if walk.rules.spent() >= deadline {
            break;
        }
    }
    stretches.iter().try_for_each(|stretch| walk.make_all_then_undo_all(stretch))
}

impl<G: InPlace<Value: Debug, Move: Debug>> Walk<'_, G, G::Move> {
    /// Makes the moves of `line` on one board, and then takes them all back.
    fn make_all_then_undo_all(&self, line: &[PositionId]) -> Checked<G, G::Move> {
        let mut board = G::clone(&self.trail.position(line[0]));
        let mut made = Vec::new();
        for (&parent, &child) in line.iter().zip(&line[1..]) {
            let Some(next) = self.trail.move_to(child) else { break };
            made.push((parent, next.clone(), board.make(next.clone())));
            if let Some(fault) = self.mismatch_at(&board, child, Detail::Position)? {
                return self.fail(
                    Promise::Make,
                    parent,
                    format!("after `make({next:?})`, {fault}"),
                );
            }
        }
        for (later, (parent, next, undo)) in made.into_iter().rev().enumerate() {
            board.undo(undo);
            if let Some(fault) = self.mismatch_at(&board, parent, Detail::Position)? {
                let evidence = match later {
                    0 => format!("after making and undoing {next:?}, {fault}"),
                    _ => format!("after making and undoing {next:?} and {later} more, {fault}"),
                };
                return self.fail(Promise::Undo, parent, evidence);
            }
        }
        Ok(())
    }

    /// Goes down `line` on one board, and makes and undoes every move on the way, as a search does.
    /// Damage that does not show at once stays on the board, and may show further down.
    fn try_every_move(&self, line: &[PositionId], deadline: u64) -> Checked<G, G::Move> {
        let mut board = G::clone(&self.trail.position(line[0]));
        // This board is never undone, so it tells a fault of `make` from one of `undo`.
        let mut only_made = board.clone();
        for (&parent, &child) in line.iter().zip(&line[1..]) {
            let Some(chosen) = self.trail.move_to(child) else { break };
            let turn = self.trail.position(parent);
            for next in turn.moves().take(MAX_WIDTH) {
                self.try_move(&mut board, parent, &next, Detail::Position)?;
            }
            if let Some(fault) = self.mismatch(&board, &turn, Detail::Children)? {
                return self.blame_undo(parent, &fault);
            }

            only_made.make(chosen.clone());
            if let Some(fault) = self.mismatch_at(&only_made, child, Detail::Children)? {
                let evidence = format!("after `make({chosen:?})`, {fault}");
                return self.fail(Promise::Make, parent, evidence);
            }
            board.make(chosen);
            if let Some(fault) = self.mismatch_at(&board, child, Detail::Children)? {
                return self.blame_undo(child, &fault);
            }
            if self.rules.spent() >= deadline {
                break;
            }
        }
        Ok(())
    }

    /// Makes and undoes one move on `board`, which stands at the position `id`.
    fn try_move(
        &self,
        board: &mut G,
        id: PositionId,
        next: &G::Move,
        detail: Detail,
    ) -> Checked<G, G::Move> {
        let turn = self.trail.position(id);
        let played = turn.play(next.clone());
        let undo = board.make(next.clone());
        if let Some(fault) = self.mismatch(board, &played, detail)? {
            let mut fresh = G::clone(&turn);
            fresh.make(next.clone());
            if detail == Detail::Position && self.mismatch(&fresh, &played, detail)?.is_none() {
                return self.blame_undo(id, &format!("and then `make({next:?})`, {fault}"));
            }
            return self.fail(Promise::Make, id, format!("after `make({next:?})`, {fault}"));
        }
        board.undo(undo);
        match self.mismatch(board, &turn, detail)? {
            Some(fault) => {
                self.fail(Promise::Undo, id, format!("after making and undoing {next:?}, {fault}"))
            }
            None => Ok(()),
        }
    }

    /// Fails for a board that earlier undoing has damaged. It names the move, if one move of this
    /// turn does such damage to a new board.
    fn blame_undo(&self, id: PositionId, fault: &str) -> Checked<G, G::Move> {
        let turn = self.trail.position(id);
        if self.rules.summary(&turn)?.is_turn() {
            for next in turn.moves().take(MAX_WIDTH) {
                self.try_move(&mut G::clone(&turn), id, &next, Detail::Children)?;
            }
        }
        let evidence = format!("after making and undoing the other moves along the line, {fault}");
        self.fail(Promise::Undo, id, evidence)
    }

    fn mismatch_at(
        &self,
        board: &G,
        id: PositionId,
        detail: Detail,
    ) -> Result<Option<String>, G::Error> {
        self.mismatch(board, &self.trail.position(id), detail)
    }

    /// How `board` differs from the position that it should be.
    fn mismatch(&self, board: &G, right: &G, detail: Detail) -> Result<Option<String>, G::Error> {
        let found = self.rules.summary(board)?;
        let expected = self.rules.summary(right)?;
        if found != expected {
            return Ok(Some(format!("the board is {found}, but should be {expected}")));
        }
        if detail == Detail::Position {
            return Ok(None);
        }
        let found = self.rules.summaries(children(board)?)?;
        let expected = self.rules.summaries(children(right)?)?;
        Ok(difference(("the board", &found), ("the right position", &expected)))
    }
}
