//! The sentence for the step in which a node compares a child's value with its best so far.

use super::{Narrator, worth_for};
use crate::base::Num;
use crate::render::words::number;
use crate::report::Step;
use crate::search::{Cut, Side, Window};
use crate::tree::{Turn, Worth};
use std::cmp::Ordering;

/// The fields of [`Event::Weigh`](crate::report::Event::Weigh) that the sentence tells.
pub struct Weighing<'a> {
    pub value: &'a Worth,
    pub best: &'a Worth,
    pub is_better: bool,
    pub before: Option<&'a Window<Num>>,
}

impl Narrator<'_> {
    /// `2 is the best so far, so β falls to 2; α 3 ≥ β 2`.
    pub(super) fn weigh(&self, step: &Step, weighing: &Weighing) -> String {
        let side = self.side(step.node);
        let turn = self.record.nodes[step.node].turn();
        let value = worth_for(side, weighing.value);
        let whom = match turn {
            Some(player @ Turn::Player(_)) => format!(" for {player}"),
            _ => String::new(),
        };
        let weighed = if weighing.is_better {
            format!("{value} is the best so far{whom}")
        } else {
            format!("{value} is no better than {}{whom}", worth_for(side, weighing.best))
        };
        let (Some(before), Some(now)) = (weighing.before, self.window(step)) else {
            return weighed;
        };
        if self.record.has_null_windows
            && before.alpha == before.beta
            && let Some(best) = weighing.best.score()
            && let Some(Turn::Side(mover)) = turn
        {
            // The window `before` has the parent's rule for ties, but this node cuts by its own.
            let asked = before.clone().with_cut(now.cut);
            return format!("{weighed}; {}", null_window_answer(asked, best, mover, side));
        }
        let change = window_change(&before.clone().view(side), &now, &value);
        format!("{weighed}{change}; {}", cutoff_test(&now))
    }
}

/// What the null window `asked` wants of `mover`, and whether `best` settles it. The arguments are
/// from MAX's side, and the words from that of `side`.
fn null_window_answer(asked: Window<Num>, best: &Num, mover: Side, side: Side) -> String {
    let bound = number(&side.view(asked.alpha.clone()));
    let is_strict = asked.cut == Cut::Strict;
    let relation = if mover == side {
        if is_strict { "more than" } else { "at least" }
    } else if is_strict {
        "less than"
    } else {
        "at most"
    };
    let is_settled = asked.view(mover).is_closed_by(&mover.view(best.clone()));
    let answer = if is_settled { "that settles it" } else { "that is still open" };
    format!("the null window asks for {relation} {bound}, and {answer}")
}

/// `, so α rises to 3`, or nothing. `value` is the child's value as the sentence has told it.
fn window_change(before: &Window<Num>, now: &Window<Num>, value: &str) -> String {
    let (change, bound) = if now.alpha != before.alpha {
        ("α rises", number(&now.alpha))
    } else if now.beta != before.beta {
        ("β falls", number(&now.beta))
    } else {
        return String::new();
    };
    // Failing hard clamps the value that is told, and not the one that is tested.
    let unclamped = if bound == value { "" } else { ", its value before clamping" };
    format!(", so {change} to {bound}{unclamped}")
}

/// `α 3 < β 5`.
pub(super) fn cutoff_test(window: &Window<Num>) -> String {
    let relation = match (window.alpha.cmp(&window.beta), window.cut) {
        (Ordering::Less, _) => "<",
        (Ordering::Equal, Cut::Strict) => "is not above",
        (Ordering::Greater, Cut::Strict) => ">",
        _ => "≥",
    };
    format!("α {} {relation} β {}", number(&window.alpha), number(&window.beta))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn null_window(at: i64, cut: Cut) -> Window<Num> {
        Window { alpha: Num::Int(at), beta: Num::Int(at), cut }
    }

    #[test]
    fn a_tie_cuts_unless_the_rule_is_strict() {
        assert_eq!(cutoff_test(&null_window(3, Cut::Equal)), "α 3 ≥ β 3");
        assert_eq!(cutoff_test(&null_window(3, Cut::Strict)), "α 3 is not above β 3");
    }

    #[test]
    fn a_null_window_is_negated_for_the_mover() {
        let [for_max, for_min] = [Side::Max, Side::Min].map(|side| {
            null_window_answer(null_window(3, Cut::Equal), &Num::Int(2), Side::Min, side)
        });
        assert_eq!(for_max, "the null window asks for at most 3, and that settles it");
        assert_eq!(for_min, "the null window asks for at least -3, and that settles it");
    }
}
