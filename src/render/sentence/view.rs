//! A record holds its numbers from MAX's side. These are the same numbers as they are told, which
//! under `:view :mover` is from the side of whoever moves at the node.

use super::Narrator;
use crate::base::Num;
use crate::render::words::{bound_letter, number, side_name};
use crate::report::Record;
use crate::search::Side;
use crate::tree::Worth;

impl Narrator<'_> {
    /// `value` as it is told at `node`.
    pub fn number_at(&self, node: usize, value: &Num) -> String {
        number(&self.side(node).view(value.clone()))
    }

    /// What the bound that `owner` is sure of is called at `node`: α or β.
    pub fn letter_at(&self, node: usize, owner: Side) -> char {
        bound_letter(if owner == self.side(node) { Side::Max } else { Side::Min })
    }

    /// `MIN gets 2 or less`, where `mover` moves at `node`.
    pub fn gets(&self, node: usize, mover: Side, value: &Num) -> String {
        let further = if mover == self.side(node) { "more" } else { "less" };
        format!("{} gets {} or {further}", side_name(mover), self.number_at(node, value))
    }

    /// `MAX already has 3`, as it is told at `node`. If the numbers there are the other side's, it
    /// is `MAX can already hold MIN to -3`.
    pub fn already_has(&self, node: usize, owner: Side, value: &Num) -> String {
        let value = self.number_at(node, value);
        if self.as_mover && owner != self.side(node) {
            format!("{} can already hold {} to {value}", side_name(owner), side_name(!owner))
        } else {
            format!("{} already has {value}", side_name(owner))
        }
    }

    /// A copy of the record to draw, whose inner nodes have their results and windows as they are
    /// told. No sentence may be made from it.
    pub fn record_as_told(&self) -> Record {
        let mut told = self.record.clone();
        for (id, node) in told.nodes.iter_mut().enumerate() {
            if node.turn().is_none() {
                continue;
            }
            let side = self.side(id);
            if let Some((bound, Worth::Score(score))) = &mut node.result {
                *bound = bound.view(side);
                *score = side.view(score.clone());
            }
            if let Some(cutoff) = &mut node.cutoff {
                cutoff.window = cutoff.window.take().map(|window| window.view(side));
            }
        }
        told
    }
}
