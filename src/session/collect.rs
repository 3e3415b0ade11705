//! Running a text with no screen, and collecting its events in a list.

use super::Session;
use super::event::SessionEvent;
use super::frontend::{Frontend, RunMode, Stop};
use crate::answer::Answer;
use crate::base::Fault;
use std::rc::Rc;

/// Turns an event into an item of the list, or leaves it out.
type EventFilter<T> = fn(SessionEvent) -> Result<Option<T>, Fault>;

/// What a text has given, up to its first error.
pub struct Collected<T> {
    pub items: Vec<T>,
    pub failure: Option<Fault>,
}

struct Collector<T> {
    mode: RunMode,
    filter: EventFilter<T>,
    items: Vec<T>,
}

impl<T> Frontend for Collector<T> {
    fn mode(&self) -> RunMode {
        self.mode
    }

    fn handle(&mut self, event: SessionEvent) -> Result<(), Stop> {
        self.items.extend((self.filter)(event)?);
        Ok(())
    }
}

impl Session {
    /// Runs `text`, which errors call `name`, and keeps what `filter` makes of each event.
    pub(crate) fn collect<T>(
        &mut self,
        name: &str,
        text: String,
        mode: RunMode,
        filter: EventFilter<T>,
    ) -> Collected<T> {
        let mut collector = Collector { mode, filter, items: Vec::new() };
        let failure = match self.enter(name, text, &mut collector) {
            Err(Stop::Failed(fault)) => Some(fault),
            _ => None,
        };
        Collected { items: collector.items, failure }
    }

    /// The answers of `text`, in their order. No figure is written, and no game is played.
    pub(crate) fn answers(&mut self, name: &str, text: String) -> Result<Vec<Rc<Answer>>, Fault> {
        let Collected { items, failure } =
            self.collect(name, text, RunMode::Inspect, |event| match event {
                SessionEvent::Answer(answered) => Ok(Some(answered.answer)),
                _ => Ok(None),
            });
        failure.map_or(Ok(items), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(text: &str, mode: RunMode) -> Vec<&'static str> {
        let collected = Session::new().collect("<test>", text.into(), mode, |event| {
            Ok(Some(match event {
                SessionEvent::Answer(_) => "answer",
                SessionEvent::Printed(_) => "printed",
                SessionEvent::Message(_) => "message",
                SessionEvent::Data(_) => "data",
                SessionEvent::Question { .. } => "question",
            }))
        });
        assert!(collected.failure.is_none());
        collected.items
    }

    #[test]
    fn events_come_in_the_order_of_the_text() {
        let text = "(println 1) (def x 2) (max x 3)\n:help max";
        assert_eq!(kinds(text, RunMode::Text), ["printed", "answer", "printed"]);
    }

    #[test]
    fn a_game_whose_question_is_ignored_ends_with_its_data() {
        let mut events = kinds("(play (tic-tac-toe))", RunMode::Text);
        events.dedup();
        assert_eq!(events, ["message", "question", "message", "data"]);
    }

    #[test]
    fn inspecting_writes_no_figure_and_plays_no_game() {
        // This session has no files, so writing the figure would fail.
        let text = "(figure (max 1 2) \"t.svg\") (play (tic-tac-toe))";
        let Ok(answers) = Session::new().answers("<test>", text.into()) else { panic!() };
        assert!(matches!(*answers[0], Answer::Figure(_)));
        assert!(matches!(*answers[1], Answer::Play { .. }));
    }
}
