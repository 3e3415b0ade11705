//! The promises about a turn's value: `bounds` and `candidates`.

use super::Promise;
use super::naming::indexed;
use super::rules::{Kind, Summary};
use super::trail::PositionId;
use super::walk::{Checked, Walk};
use super::witness::{Horizon, Interval, MAX_PLIES, Witness, negatable};
use crate::search::engine::Game;
use crate::search::{Score, Side};
use std::fmt::Debug;

/// The depths that `bounds` and `candidates` are asked about, where the game has estimates.
const DEPTHS: [u32; 12] = [1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64, u32::MAX];

/// The greatest depth limit of a search.
const MAX_DEPTH: u32 = 8;

impl<'a, G: Game<Value: Debug>, M: Clone + Debug> Walk<'a, G, M> {
    /// Calls `check` with a witness for each horizon, nearest first, while the searches are small.
    pub fn at_each_horizon(
        &mut self,
        mut check: impl FnMut(&mut Self, &mut Witness<'a, G, M>, Horizon) -> Checked<G, M>,
    ) -> Checked<G, M> {
        // Many small searches find most faults, and a few larger ones find the rest.
        let allowance = 32 << self.random(4);
        let depths = (0..=MAX_DEPTH).filter(|_| self.rules.estimator.is_some());
        let limited = depths.map(Horizon::Depth).collect();
        let solved = [1, 3, MAX_PLIES].map(Horizon::End).to_vec();
        for horizons in [limited, solved] {
            for horizon in horizons {
                let mut witness = Witness::new(self.rules, allowance);
                check(self, &mut witness, horizon)?;
                if witness.is_final() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The depths whose promises cover a search to `horizon`.
    fn depths_within(&self, horizon: Horizon) -> &'static [u32] {
        match horizon {
            Horizon::Depth(limit) => &DEPTHS[..DEPTHS.partition_point(|&depth| depth <= limit)],
            Horizon::End(_) if self.rules.estimator.is_some() => &DEPTHS,
            Horizon::End(_) => &[u32::MAX],
        }
    }

    /// Whether `turn` has candidates for `depth` that the engine would ask for.
    fn has_candidates(&self, turn: &G, depth: u32) -> bool {
        self.rules.naming.is_by_index()
            && turn.repetition().is_none()
            && !bounds(turn, depth).is_exact()
            && turn.candidates(depth).is_some()
    }

    pub fn check_candidates_are_children(
        &mut self,
        id: PositionId,
        legal: &[Summary<G::Value>],
    ) -> Checked<G, M> {
        let turn = self.trail.position(id);
        let depths = self.depths_within(Horizon::End(MAX_PLIES));
        let depth = depths[self.random(depths.len())];
        if !self.has_candidates(&turn, depth) {
            return Ok(());
        }
        let name = format!("the `candidates({})`", depth_name(depth));
        let Some(candidates) = turn.candidates(depth) else { return Ok(()) };
        self.check_subset(id, Promise::Candidates, &name, indexed(candidates), legal)
    }

    /// If the position `id` is a turn, holds its bounds and candidates to small searches.
    pub fn check_values(&mut self, id: PositionId) -> Checked<G, M> {
        let turn = self.trail.position(id);
        let Kind::Turn(mover) = self.rules.kind(&turn)? else { return Ok(()) };
        // Many games end alike, so a key that has been searched mostly gives way to new ones.
        let is_new = turn.key().is_none_or(|key| self.valued_keys.insert(key));
        if !is_new && self.random(4) > 0 {
            return Ok(());
        }
        self.at_each_horizon(|walk, witness, horizon| {
            let depths = walk.depths_within(horizon);
            let promises_something =
                |&depth: &u32| has_bounds(&*turn, depth) || walk.has_candidates(&turn, depth);
            if !depths.iter().any(promises_something) {
                return Ok(());
            }
            let value = witness.value(&turn, horizon)?;
            walk.check_bounds(id, horizon, &value)?;
            walk.check_best_candidate(id, mover, witness, horizon, &value)
        })
    }

    fn check_bounds(
        &self,
        id: PositionId,
        horizon: Horizon,
        value: &Interval<G::Value>,
    ) -> Checked<G, M> {
        let turn = self.trail.position(id);
        for &depth in self.depths_within(horizon) {
            let bounds = bounds(&*turn, depth);
            if bounds.low > bounds.high || bounds.is_apart_from(value) {
                let Interval { low, high } = bounds;
                let depth = depth_name(depth);
                let evidence = format!(
                    "`bounds({depth})` is ({low:?}, {high:?}), but the value {horizon} is {value}"
                );
                return self.fail(Promise::Bounds, id, evidence);
            }
        }
        Ok(())
    }

    fn check_best_candidate(
        &mut self,
        id: PositionId,
        mover: Side,
        witness: &mut Witness<'a, G, M>,
        horizon: Horizon,
        value: &Interval<G::Value>,
    ) -> Checked<G, M> {
        let turn = self.trail.position(id);
        let depths = self.depths_within(horizon);
        let depth = depths[self.random(depths.len())];
        if !self.has_candidates(&turn, depth) {
            return Ok(());
        }
        let best = witness.value_of_candidates(&turn, mover, depth, horizon)?;
        let is_worse = match mover {
            Side::Max => best.is_below(value),
            Side::Min => value.is_below(&best),
        };
        if !is_worse {
            return Ok(());
        }
        let depth = depth_name(depth);
        let evidence = format!(
            "the value {horizon} is {value}, but the best of `candidates({depth})` is worth {best}"
        );
        self.fail(Promise::Candidates, id, evidence)
    }
}

fn bounds<G: Game>(turn: &G, depth: u32) -> Interval<G::Value> {
    let (least, most) = turn.bounds(depth);
    Interval { low: negatable(least), high: negatable(most) }
}

/// Whether the bounds rule out any value.
fn has_bounds<G: Game>(turn: &G, depth: u32) -> bool {
    let Interval { low, high } = bounds(turn, depth);
    low > G::Value::infinity().negate() || high < G::Value::infinity()
}

fn depth_name(depth: u32) -> String {
    match depth {
        u32::MAX => "u32::MAX".to_owned(),
        _ => depth.to_string(),
    }
}
