//! The steps of `lazy-negamax` in the words of a fold: a child is pulled, the accumulator changes,
//! and the fold continues or breaks.

use super::weighing::cutoff_test;
use super::{Narrator, cutoff_name, worth_for};
use crate::base::Num;
use crate::render::words::{name, number};
use crate::report::{Event, Step};
use crate::search::{Side, Window};
use crate::tree::{Turn, Worth};

impl Narrator<'_> {
    /// Who moves at `node`, if its children are folded. Those of a chance node are not.
    pub(super) fn folder(&self, node: usize) -> Option<Side> {
        match self.record.nodes[node].turn()? {
            Turn::Side(side) => Some(side),
            Turn::Chance | Turn::Player(_) => None,
        }
    }

    /// `fold it from α = 3, β = ∞`, where `what` names the node.
    pub(super) fn start_of_fold(&self, step: &Step, what: &str) -> String {
        let start = format!("fold {what}{}", self.given_window(step, "from"));
        match self.folder(step.node) {
            Some(mover) if step.node == 0 => {
                format!("{start}, with the accumulator {}", parts(mover, self.side(step.node)))
            }
            _ => start,
        }
    }

    /// `with 2, (best, β) goes from (∞, ∞) to (2, 2); α 3 ≥ β 2: break`.
    pub(super) fn fold_step(&self, step: &Step) -> Option<String> {
        let Event::Weigh { value, best, best_before, before, .. } = &step.event else {
            return None;
        };
        let mover = self.folder(step.node)?;
        let side = self.side(step.node);
        let now = step.window.as_ref()?;
        let lost = Worth::Score(mover.view(Num::NegInfinity));
        let from =
            accumulator(best_before.as_ref().unwrap_or(&lost), before.as_ref()?, mover, side);
        let to = accumulator(best, now, mover, side);
        let change =
            if from == to { format!("stays {to}") } else { format!("goes from {from} to {to}") };
        // Failing hard clamps the value that is told, and not the one that is folded in.
        let is_clamped = best_before.as_ref() != Some(best) && best != value;
        let unclamped = if is_clamped { ", by its value before clamping" } else { "" };
        let breaks = now.is_closed_by(&now.alpha);
        let verdict = if breaks { "break" } else { "continue" };
        let test = cutoff_test(&now.clone().view(side));
        let value = worth_for(side, value);
        Some(format!("with {value}, {} {change}{unclamped}; {test}: {verdict}", parts(mover, side)))
    }

    /// `α cutoff: [2 2] is never pulled`. `fate` says what never happens to the skipped children.
    pub(super) fn rest_of_fold(&self, step: &Step, fate: &str) -> Option<String> {
        let Event::Cutoff { skipped, first } = &step.event else { return None };
        self.folder(step.node)?;
        if *skipped == Some(0) {
            return None;
        }
        let kind = cutoff_name(self.record.nodes[step.node].turn());
        let names = self.skipped_children(step.node, *skipped, first);
        Some(format!("{kind}: the rest is never {fate}, so skip {names}"))
    }

    /// `the fold of [2] gives ≤ 2`.
    pub(super) fn end_of_fold(&self, step: &Step) -> Option<String> {
        let Event::Exit(bound, worth) = &step.event else { return None };
        self.folder(step.node)?;
        let result = self.returned(step.node, *bound, worth);
        Some(format!("the fold of {} gives {result}", name(self.record, step.node)))
    }
}

/// What the accumulator of `mover` holds, as `side` calls it.
fn parts(mover: Side, side: Side) -> &'static str {
    if mover == side { "(best, α)" } else { "(best, β)" }
}

/// The best value of `mover` and the bound that it pushes, as `side` sees them. The arguments are
/// from MAX's side.
fn accumulator(best: &Worth, window: &Window<Num>, mover: Side, side: Side) -> String {
    let bound = if mover == Side::Max { &window.alpha } else { &window.beta };
    format!("({}, {})", worth_for(side, best), number(&side.view(bound.clone())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Cut;

    #[test]
    fn the_accumulator_of_min_holds_beta_which_negamax_sees_as_a_negated_alpha() {
        let window = Window { alpha: Num::Int(3), beta: Num::Int(5), cut: Cut::Equal };
        let best = Worth::Score(Num::Int(7));
        assert_eq!(accumulator(&best, &window, Side::Min, Side::Max), "(7, 5)");
        assert_eq!(accumulator(&best, &window, Side::Min, Side::Min), "(-7, -5)");
    }
}
