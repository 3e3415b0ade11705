//! The root: aspiration windows and bisection for its value, and the values of its moves.

use super::game::{Compact, Game, finite, is_infinite, step};
use super::horizon::Horizon;
use super::line::LineMove;
use super::naming::Naming;
use super::plan::{PassPlan, PassResult, PassResultOf};
use super::turn::bounds;
use super::worker::{OrHalt, Worker};
use crate::search::random::{draw, pick};
use crate::search::{Node, Score, Side, Window};

/// How much further a window reaches each time that the value lies outside it.
const WIDENING: i32 = 4;
/// So many searches of the root may use the narrowest window, as those of MTD(f) do.
const NARROW_TRIES: u32 = 12;
/// If the last pass missed its expected value by more, narrow windows would take too many steps.
const SMALL_ERROR: u32 = 64;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// Searches `root` once, as `plan` says.
    pub fn pass(&mut self, root: &G, plan: &PassPlan) -> OrHalt<G, PassResultOf<G, H>> {
        self.path.clear();
        self.is_line_cut_short = false;
        self.ply = 0;
        self.experience.thrift.begin_pass(self.monitor.counts.nodes);
        self.pass_depth = plan.depth;
        self.pv_move = plan.pv_move;
        self.aspiration = (plan.prediction_error / 2).max(1).cast_signed();
        let narrow_tries = self.narrow_tries(root, plan);
        let value = if plan.value_only {
            self.exact_value::<false>(root, plan.depth, plan.expected, narrow_tries)?
        } else {
            self.exact_value::<true>(root, plan.depth, plan.expected, narrow_tries)?
        };
        let uses_estimate = self.uses_estimate;
        let line = self.best_line(root, plan.depth, &value)?;
        let mut pass = PassResult::new(value, line, uses_estimate);
        if !pass.line.is_empty() && (plan.all_moves || plan.seed.is_some()) {
            self.ply = 1;
            self.compare_moves(root, plan, &mut pass)?;
        }
        Ok(pass)
    }

    /// How many searches of `root` use the narrowest window. They pay only where a repeated search is
    /// quick, because the table holds most of it. The table holds nothing of quiescence.
    fn narrow_tries(&self, root: &G, plan: &PassPlan) -> u32 {
        let has_table = root.key().is_some() && self.table.max_bytes() > 0;
        let is_quick_to_repeat =
            has_table && !self.findings.has_tried_noisy_move && !self.findings.has_met_chance;
        let is_near = plan.prediction_error <= SMALL_ERROR;
        if is_quick_to_repeat && is_near && self.selection.is_exact() { NARROW_TRIES } else { 0 }
    }

    /// MAX's exact value of `node`. The window starts around the `expected` value, and is widened for
    /// as long as the value lies outside it. In the first `narrow_tries`, it reaches only one step
    /// past the last result.
    fn exact_value<const LINE: bool>(
        &mut self,
        node: &G,
        depth: u32,
        expected: Option<i32>,
        mut narrow_tries: u32,
    ) -> OrHalt<G> {
        let bisected = if H::IS_LIMITED { None } else { self.bisect(node)? };
        let expected = match bisected {
            Some(value) if !LINE => return Ok(value),
            Some(value) => Some(value),
            None => expected.and_then(G::Value::from_i32),
        };
        let mut window = Window::full();
        let mut delta = if narrow_tries > 0 { 1 } else { self.aspiration };
        if let Some(expected) = expected {
            window.alpha = lowered(&expected, delta);
            window.beta = raised(&expected, delta);
        }
        loop {
            let value = self.value::<LINE>(node, Side::Max, window.clone(), depth)?;
            narrow_tries = narrow_tries.saturating_sub(1);
            if narrow_tries == 0 {
                delta = delta.saturating_mul(WIDENING);
            }
            if value <= window.alpha && !is_infinite(&window.alpha) {
                window.alpha = lowered(&value, delta);
            } else if value >= window.beta && !is_infinite(&window.beta) {
                window.beta = raised(&value, delta);
            } else {
                return Ok(value);
            }
        }
    }

    /// MAX's value of a turn, found by narrowing the game's bounds with null-window searches until
    /// they meet. `None` if `node` is no turn, or the bounds are not finite.
    fn bisect(&mut self, node: &G) -> OrHalt<G, Option<G::Value>> {
        let Node::Turn(mover, _) = node.node()? else { return Ok(None) };
        let (mut least, mut most) = bounds(node, mover, u32::MAX);
        while least < most {
            let Some(window) = next_null_window(&least, &most) else { return Ok(None) };
            let value = self.value::<false>(node, mover, window.clone(), u32::MAX)?;
            if value < window.beta {
                most = value.clone();
            }
            if value > window.alpha {
                least = value;
            }
        }
        Ok(Some(mover.view(least)))
    }

    /// Values the other moves as far as `plan` needs, and lets its seed pick among the best.
    fn compare_moves(
        &mut self,
        root: &G,
        plan: &PassPlan,
        pass: &mut PassResultOf<G, H>,
    ) -> OrHalt<G, ()> {
        let Node::Turn(mover, children) = root.node()? else { return Ok(()) };
        let best = mover.view(pass.value.clone());
        let below = H::below(root, plan.depth);

        let reaches_best =
            Window::new(lowered(&best, 1), best.clone()).unwrap_or_else(Window::full);
        let mut ties = Vec::new();
        for (index, handle) in self.handles_of_root(root, children).enumerate() {
            let name = H::Naming::name(&handle, index);
            let child = H::Naming::build(root, handle);
            self.uses_estimate = false;
            let value = if pass.choice() == Some(index) {
                pass.value.clone()
            } else if plan.all_moves {
                self.exact_value::<false>(&child, below, finite(&pass.value), 0)?
            } else {
                mover.view(self.value::<false>(&child, mover, reaches_best.clone(), below)?)
            };
            pass.uses_estimate |= self.uses_estimate;
            if value == pass.value {
                ties.push(LineMove { name: name.clone(), index });
            }
            pass.moves.extend(plan.all_moves.then_some((name, value)));
        }
        if plan.seed.is_none() {
            return Ok(());
        }

        // Of moves that win equally, those that already did so in the last pass win sooner.
        let is_gain = best > best.clone().negate();
        if is_gain
            && plan.last_value == finite(&pass.value)
            && ties.iter().any(|tie| plan.ties.binary_search(&tie.index).is_ok())
        {
            ties.retain(|tie| plan.ties.binary_search(&tie.index).is_ok());
        }
        pass.ties = ties.iter().map(|tie| tie.index).collect();
        if let Some(chosen) = pick_by_seed(&ties, plan.seed)
            && pass.choice() != Some(chosen.index)
            && let Some(child) = H::Naming::follow(root, &chosen.name)?
        {
            self.exact_value::<true>(&child, below, finite(&pass.value), 0)?;
            self.line.push(chosen.clone());
            pass.line = self.best_line(root, plan.depth, &pass.value)?;
        }
        Ok(())
    }
}

/// The one of equally good `moves` that `seed` picks, or with no seed the first.
pub(super) fn pick_by_seed<M>(moves: &[M], seed: Option<u64>) -> Option<&M> {
    moves.get(seed.map_or(0, |seed| pick(draw(seed, 0), moves.len())))
}

/// The score that lies `by` below `value`, or minus infinity if there is none.
fn lowered<S: Compact>(value: &S, by: i32) -> S {
    step(value, -by).unwrap_or_else(|| S::infinity().negate())
}

/// The score that lies `by` above `value`, or infinity if there is none.
fn raised<S: Compact>(value: &S, by: i32) -> S {
    step(value, by).unwrap_or_else(S::infinity)
}

/// The next null window between two bounds. Where it can, it lies halfway from zero to one of them:
/// far from zero a probe is cheap, since the game's bounds soon end it.
fn next_null_window<S: Compact>(least: &S, most: &S) -> Option<Window<S>> {
    let least = finite(least)?;
    let most = finite(most)?;
    let middle = least.midpoint(most);
    let alpha = if middle <= 0 { middle.min(least / 2) } else { middle.max(most / 2) };
    let alpha = alpha.max(least).min(most - 1);
    Window::new(S::from_i32(alpha)?, S::from_i32(alpha + 1)?)
}
