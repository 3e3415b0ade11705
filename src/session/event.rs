//! What a session tells its front end while a text runs.

use super::files::Files;
use crate::answer::Answer;
use crate::base::{Fault, Fields};
use crate::render::page::{Lines, Page};
use crate::render::style::Styled;
use crate::render::{self, error, json};
use itertools::Itertools;
use std::rc::Rc;

/// One thing that happens while a text runs. An error is no event: it ends the run with a
/// [`Stop`](super::frontend::Stop).
pub enum SessionEvent<'a> {
    /// A form has given its answer.
    Answer(Answered<'a>),
    /// Text that is a result, such as what `println` or `:help` writes.
    Printed(&'a [Styled]),
    /// Text that is only for a person, such as the board of a game.
    Message(&'a [Styled]),
    /// Data that is only for a program, such as a move of a game. A message tells people the same.
    Data(Fields),
    /// The session needs a line from a person, which the front end puts in `reply`.
    Question { prompt: &'a Styled, reply: &'a mut UserReply },
}

/// What a front end replies to a question.
pub enum UserReply {
    Line(String),
    /// The input has ended. This is the reply of a front end that ignores the question.
    EndOfInput,
    /// The front end cannot wait for the line. A game is then put aside until
    /// [`Session::continue_game`](super::Session::continue_game) is called.
    Later,
}

impl SessionEvent<'_> {
    /// The event as text for a person, if it has any.
    pub fn into_lines(self) -> Result<Option<Lines>, Fault> {
        Ok(match self {
            SessionEvent::Answer(answered) => Some(answered.lines()?),
            SessionEvent::Printed(lines) | SessionEvent::Message(lines) => Some(lines.to_vec()),
            SessionEvent::Data(_) | SessionEvent::Question { .. } => None,
        })
    }

    /// The event as a JSON object for a program, if it has one.
    pub fn into_fields(self) -> Result<Option<Fields>, Fault> {
        Ok(match self {
            SessionEvent::Answer(answered) => Some(answered.fields()?),
            SessionEvent::Printed(lines) => {
                let text = lines.iter().join("\n");
                Some(vec![("type", "text".into()), ("text", text.into())])
            }
            SessionEvent::Data(fields) => Some(fields),
            SessionEvent::Message(_) | SessionEvent::Question { .. } => None,
        })
    }
}

/// An answer, with what it takes to render it. Rendering may force lazy values, so it is done while
/// the event is handled, when the definitions of that moment still hold.
pub struct Answered<'a> {
    pub answer: Rc<Answer>,
    pub(super) page: Page,
    /// The texts that an error within the answer points into.
    pub(super) files: &'a Files,
}

impl Answered<'_> {
    fn lines(&self) -> Result<Lines, Fault> {
        render::text(&self.answer, self.page, &|fault| self.files.locate(fault))
    }

    fn fields(&self) -> Result<Fields, Fault> {
        json::fields(&self.answer, self.page, &|fault| {
            error::fields(fault, self.files.locate(fault).as_ref())
        })
    }
}
