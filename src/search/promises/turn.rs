//! The promises that can be checked without a search: those of one position and its children.

use super::naming::{Children, children};
use super::rules::{Kind, MAX_WIDTH, Summary, difference, side_name};
use super::trail::PositionId;
use super::walk::{Checked, Walk};
use super::witness::negatable;
use super::{Broken, Failure, Promise, Step};
use crate::search::Side;
use crate::search::engine::Game;
use std::fmt::Debug;
use std::rc::Rc;

const MOVE_IDS: u16 = 4096;

impl<G: Game<Value: Debug>, M: Clone + Debug> Walk<'_, G, M> {
    /// Checks what a position says of itself, and compares it with any other that has its key.
    pub fn check_position(&mut self, id: PositionId) -> Checked<G, M, Summary<G::Value>> {
        let summary = self.rules.summary(&self.trail.position(id))?;
        match (&summary.kind, &summary.estimate) {
            (Kind::Leaf(value), _) => self.check_negation(id, "the leaf's value", value)?,
            (_, Some(estimate)) => self.check_negation(id, "the estimate", estimate)?,
            (_, None) => {}
        }
        if summary.is_turn() {
            self.check_repetition(id)?;
        }
        self.check_key(id, &summary)?;
        Ok(summary)
    }

    fn check_negation(&self, id: PositionId, name: &str, value: &G::Value) -> Checked<G, M> {
        let lowest = negatable(value.clone());
        if lowest == *value {
            return Ok(());
        }
        let evidence = format!("{name} is {value:?}; write a sure loss as {lowest:?}");
        self.fail(Promise::Negation, id, evidence)
    }

    fn check_repetition(&mut self, id: PositionId) -> Checked<G, M> {
        let turn = self.trail.position(id);
        let draw = turn.repetition();
        if draw.is_some() && turn.key().is_none() {
            let evidence = format!("`repetition` is {draw:?}, but `key` is None");
            return self.fail(Promise::Repetition, id, evidence);
        }
        let first = *self.first_turn.get_or_insert(id);
        let first_draw = self.trail.position(first).repetition();
        if draw == first_draw {
            return Ok(());
        }
        let evidence = format!("it is {draw:?} here, and {first_draw:?} in the other position");
        let broken = self.trail.broken(Promise::Repetition, id, evidence);
        Err(Failure::Broken(Broken { other_line: Some(self.trail.line(first)), ..broken }))
    }

    /// If the position `id` is a turn, checks its lists of moves and each of its children.
    pub fn check_turn(&mut self, id: PositionId) -> Checked<G, M> {
        let turn = self.trail.position(id);
        let Kind::Turn(mover) = self.rules.kind(&turn)? else { return Ok(()) };
        let mut legal = Vec::new();
        for (next, child) in self.rules.naming.moves(&turn)?.take(MAX_WIDTH) {
            if let Some(number @ MOVE_IDS..) = self.rules.naming.id(&turn, &next, &child) {
                return self.fail(Promise::MoveId, id, format!("move {next:?} has id {number}"));
            }
            let child_id = self.trail.add(id, (Step::Move(next), child));
            legal.push(self.check_position(child_id)?);
        }
        self.check_children(id, &legal)?;
        let noisy = self.rules.naming.noisy(&turn);
        self.check_subset(id, Promise::NoisyIsLegal, "the noisy moves", noisy, &legal)?;
        self.check_candidates_are_children(id, &legal)?;
        self.check_null_move(id, mover)
    }

    /// Compares the `legal` moves with a new list of children from `node`.
    fn check_children(&self, id: PositionId, legal: &[Summary<G::Value>]) -> Checked<G, M> {
        let turn = self.trail.position(id);
        let listed = self.rules.summaries(children(&*turn)?)?;
        if !self.rules.naming.is_by_index() {
            return match difference(("`moves`", legal), ("`node`", &listed)) {
                Some(evidence) => self.fail(Promise::Moves, id, evidence),
                None => Ok(()),
            };
        }
        if let Some(evidence) = difference(("one call of `node`", legal), ("the next", &listed)) {
            return self.fail(Promise::SameChildren, id, evidence);
        }
        let Some(index) = legal.iter().zip(&listed).position(|(first, second)| first != second)
        else {
            return Ok(());
        };
        let evidence = format!("child {index} was {}, and then {}", legal[index], listed[index]);
        self.fail(Promise::ChildOrder, id, evidence)
    }

    /// Checks that each child in `subset` is `legal`, and that its `size_hint` is true.
    pub fn check_subset<N>(
        &self,
        id: PositionId,
        promise: Promise,
        name: &str,
        subset: Children<'_, G, N>,
        legal: &[Summary<G::Value>],
    ) -> Checked<G, M> {
        let hint @ (least, most) = subset.size_hint();
        let subset = self.rules.summaries(subset)?;
        let count = subset.len();
        if (count < least && count < MAX_WIDTH) || most.is_some_and(|most| count > most) {
            let evidence = format!("{name} number {count}, but their `size_hint` is {hint:?}");
            return self.fail(Promise::SizeHint, id, evidence);
        }
        match subset.iter().position(|child| !legal.contains(child)) {
            Some(index) if legal.len() < MAX_WIDTH => {
                let stranger = &subset[index];
                let evidence =
                    format!("item {index} of {name} gives {stranger}, which is no child");
                self.fail(promise, id, evidence)
            }
            _ => Ok(()),
        }
    }

    fn check_null_move(&mut self, id: PositionId, mover: Side) -> Checked<G, M> {
        let turn = self.trail.position(id);
        if turn.is_threatened() {
            return Ok(());
        }
        let Some(passed) = turn.null_move() else { return Ok(()) };
        if self.rules.kind(&passed)? == Kind::Turn(mover) {
            let evidence = format!("{} is to move both before it and after it", side_name(mover));
            return self.fail(Promise::NullMove, id, evidence);
        }
        let passed_id = self.trail.add(id, (Step::NullMove, Rc::new(passed)));
        self.check_position(passed_id).map(drop)
    }
}
