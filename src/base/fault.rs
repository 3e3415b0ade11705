//! Errors, and the places in the source that they point at.

/// A stretch of bytes in one of the session's sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// Sources count from 1; what was never written down has 0.
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const NOWHERE: Span = Span { source: 0, start: 0, end: 0 };

    /// The source number of the prelude. A fault there points at the user's call that led to it.
    pub const PRELUDE: u32 = u32::MAX;

    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// Why something could not be read, computed or searched. One pointer wide, to keep results small.
#[derive(Clone, Debug)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub cause: Cause,
    pub message: String,
    pub hint: Option<String>,
    pub span: Span,
    /// The undefined name that caused this fault, if there is one.
    pub unknown: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Any mistake in the input that has no cause of its own below.
    Input,
    /// A depth limit stops at a node that has no static value.
    NoEstimate,
    /// The value of an unknown leaf is needed.
    Unknown,
    /// The text ends inside a form: a prompt should ask for more.
    Unfinished,
    /// A tree lacks a part that may be given further on.
    Incomplete,
    /// Calls and values nest too deep.
    Runaway,
    Interrupted,
    OutOfTime,
    /// Work that was given a budget has used it up.
    Spent,
}

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Fault {
        Fault(Box::new(Details {
            cause: Cause::Input,
            message: message.into(),
            hint: None,
            span: Span::NOWHERE,
            unknown: None,
        }))
    }

    pub fn cause(mut self, cause: Cause) -> Fault {
        self.0.cause = cause;
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Fault {
        self.0.hint = Some(hint.into());
        self
    }

    pub fn blaming(mut self, name: Option<&str>) -> Fault {
        self.0.unknown = name.map(str::to_owned);
        self
    }

    /// Points at `span`, unless the fault already points somewhere nearer its cause.
    pub fn at(mut self, span: Span) -> Fault {
        if self.0.span == Span::NOWHERE && span.source != Span::PRELUDE {
            self.0.span = span;
        }
        self
    }

    /// Hints at the nearest of `known`, if `name` looks like a slip for it.
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
        let length = name.chars().count();
        let name = name.to_lowercase();
        // A longer name may have more wrong letters: one in three, and three at most.
        let slips = length.div_ceil(3).min(3).min(length.saturating_sub(1));
        let near = known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= slips);
        let scored = near.map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known));
        let close = scored.filter(|(distance, _)| *distance <= slips);
        // Of names that are equally near, one with the same first letter is the likelier.
        let initial = name.chars().next();
        let nearest = close
            .min_by_key(|(distance, known)| (*distance, known.chars().next() != initial, *known));
        match nearest {
            Some((_, nearest)) => self.hint(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }

    pub fn details(&self) -> &Details {
        &self.0
    }

    pub fn is(&self, cause: Cause) -> bool {
        self.0.cause == cause
    }

    /// Whether the work was ended from outside, so that nothing may go on in its place.
    pub fn is_final(&self) -> bool {
        self.is(Cause::Interrupted) || self.is(Cause::OutOfTime)
    }
}

/// Separates the faults that the caller may recover from. The outer error is an interrupt, or a
/// budget that has run out, and must be passed on. The inner one is a mistake in the input.
pub fn attempt<T>(result: Result<T, Fault>) -> Result<Result<T, Fault>, Fault> {
    match result {
        Err(fault) if fault.is_final() || fault.is(Cause::Spent) => Err(fault),
        result => Ok(result),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggestion_keeps_the_first_letter_if_it_can() {
        let fault = Fault::new("").suggest("mn", ["fn", "min"]);
        assert_eq!(fault.details().hint.as_deref(), Some("did you mean `min`?"));
    }
}
