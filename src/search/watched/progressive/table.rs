//! When a result in the table answers for a node.

use crate::search::{Cut, Held, Score, Window};
use std::cmp::Ordering;

impl<V> Held<V> {
    /// Whether this result is true of a search with `depth` plies left.
    pub(crate) fn holds_at(&self, depth: u32) -> bool {
        self.depth == depth || (self.is_proven && self.depth < depth)
    }
}

impl<S: Score> Held<S> {
    /// Whether a search of `depth` plies in `window` may return this value without a search.
    pub(super) fn settles(&self, depth: u32, window: &Window<S>) -> bool {
        if !self.holds_at(depth) {
            return false;
        }
        if self.truth.is_eq() {
            return true;
        }
        // Under the strict rule, a bound on the very edge of the window does not close it.
        let is_on_edge = self.value == window.alpha || self.value == window.beta;
        self.truth == kind_of_bound(&self.value, window)
            && !(is_on_edge && window.cut == Cut::Strict)
    }
}

/// How the true value may compare with the `value` that a search in `window` has returned:
/// `Greater` for a lower bound, `Less` for an upper bound, and `Equal` if it is exact.
pub(super) fn kind_of_bound<S: Score>(value: &S, window: &Window<S>) -> Ordering {
    if *value >= window.beta && *value < S::infinity() {
        Ordering::Greater
    } else if *value <= window.alpha && *value > S::infinity().negate() {
        Ordering::Less
    } else {
        Ordering::Equal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lower_bound_settles_only_a_window_that_it_closes() {
        let at_least_five = Held { value: 5, truth: Ordering::Greater, depth: 2, is_proven: false };
        let up_to = |beta| Window::new(0, beta).unwrap();
        assert!(at_least_five.settles(2, &up_to(5)));
        assert!(!at_least_five.settles(2, &up_to(6)));
        assert!(!at_least_five.settles(2, &up_to(5).with_cut(Cut::Strict)));
        assert!(!at_least_five.settles(3, &up_to(5)));
        assert!(Held { is_proven: true, ..at_least_five }.settles(3, &up_to(5)));
    }
}
