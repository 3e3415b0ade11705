//! The stream behind `for`, `mapcat` and Clojure's `map`, which compute each item as it is pulled.

use super::expr::Lambda;
use super::machine::{Environment, evaluate};
use super::seq::{Pull, SeqCursor, SizeHint, Stream, UNKNOWN, add_hints, exactly};
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, Span};
use std::rc::Rc;

/// The keywords that the step of a `for` gives in place of an item when a `:when` or a `:while`
/// fails. No script can spell them.
pub(super) const SKIP: &str = " skip";
pub(super) const STOP: &str = " stop";

pub struct ForStream {
    source: SeqCursor,
    /// What is made of each item of `source`. Without a step, the item is only computed.
    step: Option<ForStep>,
    /// Whether each result is a sequence, whose own items take its place.
    flattens: bool,
    /// What is left of the latest such sequence.
    inner: SeqCursor,
    /// An item whose step failed or was interrupted. The next pull starts with it again.
    unfinished: Option<Lazy>,
}

/// A function of one parameter, and the one environment in which all of its calls run.
struct ForStep {
    lambda: Rc<Lambda>,
    env: Environment,
}

impl ForStep {
    #[inline]
    fn call(&mut self, item: Lazy) -> Result<Value, Fault> {
        self.env.resize(self.lambda.outer_slots);
        self.env.slots.push(item);
        evaluate(self.lambda.first_body(), &mut self.env)
    }
}

impl ForStream {
    /// The items of `source`, each computed as it is pulled.
    pub fn computing(source: SeqCursor) -> ForStream {
        ForStream { source, step: None, flattens: false, inner: SeqCursor::Done, unfinished: None }
    }

    /// The items of each of the sequences in `source`.
    pub fn flattening(source: SeqCursor) -> ForStream {
        ForStream { flattens: true, ..ForStream::computing(source) }
    }

    /// One level of a `for` that is evaluated in `env`.
    #[inline]
    pub(super) fn level(
        lambda: &Rc<Lambda>,
        env: &Environment,
        source: SeqCursor,
        flattens: bool,
    ) -> ForStream {
        let env = env.captured_below(lambda.first_body(), lambda.outer_slots);
        let step = Some(ForStep { lambda: lambda.clone(), env });
        ForStream { source, step, flattens, inner: SeqCursor::Done, unfinished: None }
    }
}

impl Stream for ForStream {
    fn pull(&mut self) -> Result<Pull, Fault> {
        loop {
            if self.flattens
                && let Some(item) = self.inner.next()?
            {
                return Ok(Pull::Item(item));
            }
            let item = match self.unfinished.take() {
                None => self.source.next()?,
                unfinished => unfinished,
            };
            let Some(item) = item else { return Ok(Pull::End) };
            let result = match &mut self.step {
                Some(step) => step.call(item.clone()),
                None => item.force(),
            };
            match result.inspect_err(|_| self.unfinished = Some(item))? {
                Value::Keyword(word) if *word == SKIP => {}
                Value::Keyword(word) if *word == STOP => return Ok(Pull::End),
                items if self.flattens => {
                    self.inner = SeqCursor::Unforced(items.into(), Span::NOWHERE);
                }
                item => return Ok(Pull::Item(item.into())),
            }
        }
    }

    fn size_hint(&self) -> SizeHint {
        let (least, most) =
            add_hints(self.source.size_hint(), exactly(self.unfinished.iter().count()));
        if self.flattens {
            return if most == Some(0) { self.inner.size_hint() } else { UNKNOWN };
        }
        // A step may skip any item.
        if self.step.is_some() { (0, most) } else { (least, most) }
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::seq::SeqCursor;
    use crate::eval::testing::{run, value};

    #[test]
    fn no_item_is_computed_ahead() {
        assert_eq!(run("(first (for [x [1 2]] (if (< x 2) x (error))))"), "1");
    }

    #[test]
    fn an_item_whose_step_fails_is_not_skipped() {
        let mut cursor = SeqCursor::new(value("(for [x [1 2]] (if (< x 2) (error) x))")).unwrap();
        assert!(cursor.next().is_err());
        assert!(cursor.next().is_err());
    }
}
