//! Alpha and beta.

use super::{Score, Side};

/// The values that can still change a choice higher up: those between alpha and beta.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window<S> {
    pub(crate) alpha: S,
    pub(crate) beta: S,
    pub(crate) cut: Cut,
}

/// When a window counts as closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cut {
    /// Cut on α ≥ β.
    #[default]
    Equal,
    /// Cut on α > β only.
    Strict,
}

impl<S> Window<S> {
    /// What the maximising side is already sure of.
    pub fn alpha(&self) -> &S {
        &self.alpha
    }

    /// What the minimising side is already sure of.
    pub fn beta(&self) -> &S {
        &self.beta
    }

    /// The same window under another rule for ties.
    #[must_use]
    pub fn with_cut(self, cut: Cut) -> Self {
        Window { cut, ..self }
    }

    /// The same window in values of another type.
    #[inline]
    pub(crate) fn map<W>(&self, convert: impl Fn(&S) -> W) -> Window<W> {
        Window { alpha: convert(&self.alpha), beta: convert(&self.beta), cut: self.cut }
    }

    /// The same window in values that can hold these.
    #[inline]
    pub(crate) fn lift<W: From<S>>(&self) -> Window<W>
    where
        S: Clone,
    {
        self.map(|value| value.clone().into())
    }
}

impl<S: Score> Window<S> {
    /// From minus to plus infinity: a search in it gives the exact value.
    #[must_use]
    pub fn full() -> Self {
        Window { alpha: S::infinity().negate(), beta: S::infinity(), cut: Cut::Equal }
    }

    /// The window from `alpha` to `beta`, if `alpha` is the lower.
    pub fn new(alpha: S, beta: S) -> Option<Self> {
        (alpha < beta).then_some(Window { alpha, beta, cut: Cut::Equal })
    }

    /// The window as the other side sees it: (−β, −α).
    #[inline]
    pub(crate) fn negate(self) -> Self {
        Window { alpha: self.beta.negate(), beta: self.alpha.negate(), cut: self.cut }
    }

    /// Turns MAX's window into that of `side`, or back.
    #[inline]
    pub(crate) fn view(self, side: Side) -> Self {
        if side == Side::Max { self } else { self.negate() }
    }

    /// The window once the mover is sure of `value`.
    #[inline]
    pub(crate) fn raise(self, value: &S) -> Self {
        Window { alpha: self.alpha.max(value.clone()), ..self }
    }

    /// Whether `value` is so good for the mover that the other side will not come here.
    #[inline]
    pub(crate) fn is_closed_by(&self, value: &S) -> bool {
        *value >= self.beta && (self.cut == Cut::Equal || *value > self.beta)
    }
}
