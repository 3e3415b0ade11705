//! What the result of a search says of the true value.

use crate::base::Num;
use crate::search::{Side, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// The true value is at least the result.
    Lower,
    /// The true value is at most the result.
    Upper,
    /// The result comes from only some of the children, and proves nothing.
    Partial,
}

impl Bound {
    /// The name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Bound::Exact | Bound::Partial => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Bound::Exact => "=",
            Bound::Lower => "≥",
            Bound::Upper => "≤",
            Bound::Partial => "~",
        }
    }

    /// What a fail-soft search in `window` has proved by returning `value`. An edge of the window
    /// that is infinite never makes a value a mere bound.
    pub fn within(window: &Window<Num>, value: &Num) -> Bound {
        if *value >= window.beta && window.beta != Num::Infinity {
            Bound::Lower
        } else if *value <= window.alpha && window.alpha != Num::NegInfinity {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }

    /// This bound, which is from MAX's side, as `side` sees it. Negating a value turns a lower
    /// bound into an upper one.
    pub fn view(self, side: Side) -> Bound {
        match (self, side) {
            (Bound::Lower, Side::Min) => Bound::Upper,
            (Bound::Upper, Side::Min) => Bound::Lower,
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_on_or_past_a_finite_edge_is_a_bound() {
        let window = Window::new(Num::Int(0), Num::Int(10)).unwrap();
        let bounds = [-1, 0, 5, 10, 11].map(|value| Bound::within(&window, &Num::Int(value)));
        assert_eq!(bounds, [Bound::Upper, Bound::Upper, Bound::Exact, Bound::Lower, Bound::Lower]);
        assert_eq!(Bound::within(&window, &Num::Infinity), Bound::Lower);
    }

    #[test]
    fn an_infinite_value_is_exact_in_the_full_window() {
        assert_eq!(Bound::within(&Window::full(), &Num::Infinity), Bound::Exact);
        assert_eq!(Bound::within(&Window::full(), &Num::NegInfinity), Bound::Exact);
    }
}
