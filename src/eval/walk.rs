//! The stream behind `for`, `mapcat` and Clojure's `map`.

use super::expand::{SKIP, STOP};
use super::expr::Lambda;
use super::machine::{Frame, evaluate};
use super::seq::{Cursor, Hint, Pull, Stream, UNKNOWN, exactly, sum};
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, Span};
use std::rc::Rc;

/// A function of one parameter, and the one frame in which all its calls run.
type Step = (Rc<Lambda>, Frame);

/// Items that are computed as they are pulled: what `step` makes of each of `source`, or else that
/// item itself. If it `splices`, each is a sequence, whose own items take its place.
pub struct Walk {
    step: Option<Step>,
    source: Cursor,
    splices: bool,
    inner: Cursor,
    /// An item whose step did not finish.
    held: Option<Lazy>,
}

impl Walk {
    pub fn new(step: Option<Step>, source: Cursor, splices: bool) -> Walk {
        Walk { step, source, splices, inner: Cursor::Done, held: None }
    }
}

impl Stream for Walk {
    fn pull(&mut self) -> Result<Pull, Fault> {
        loop {
            if self.splices
                && let Some(item) = self.inner.next()?
            {
                return Ok(Pull::Item(item));
            }
            let item = match self.held.take() {
                None => self.source.next()?,
                held => held,
            };
            let Some(item) = item else { return Ok(Pull::End) };
            let value = match &mut self.step {
                None => item.force(),
                Some((lambda, frame)) => {
                    frame.slots.truncate(lambda.outer);
                    while frame.slots.len() < lambda.outer {
                        frame.slots.push(Lazy::default());
                    }
                    frame.slots.push(item.clone());
                    evaluate(&lambda.arities[0].body, frame)
                }
            };
            match value.inspect_err(|_| self.held = Some(item))? {
                Value::Keyword(word) if *word == SKIP => {}
                Value::Keyword(word) if *word == STOP => return Ok(Pull::End),
                items if self.splices => self.inner = Cursor::Waiting(items.into(), Span::NOWHERE),
                item => return Ok(Pull::Item(item.into())),
            }
        }
    }

    fn hint(&self) -> Hint {
        let source = sum(self.source.hint(), exactly(self.held.iter().count()));
        match (self.splices, &self.step) {
            (true, _) if source.1 == Some(0) => self.inner.hint(),
            (true, _) => UNKNOWN,
            (false, Some(_)) => (0, source.1),
            (false, None) => source,
        }
    }
}
