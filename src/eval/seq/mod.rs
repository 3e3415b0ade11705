//! Lazy sequences.
//!
//! A [`Seq`] is the value, and a [`SeqCursor`] reads one. A sequence that several values share
//! remembers its items, as a linked list. If the cursor is its only owner, the cursor takes the
//! [`Stream`] out of it instead. So a pipeline such as `(reduce + (map inc (range n)))` allocates
//! no list and holds no head.

mod cursor;

pub use cursor::SeqCursor;

use super::thunk::{Lazy, needs_itself};
use super::value::Value;
use crate::base::guard::{self, Nested};
use crate::base::{Fault, Span};
use std::cell::RefCell;
use std::mem::{replace, take};
use std::rc::Rc;

/// The least and the most items that are left, as [`Iterator::size_hint`] gives them.
pub type SizeHint = (usize, Option<usize>);

/// A source of items. A pull that fails must leave it as it was, since it may be tried again.
pub trait Stream {
    fn pull(&mut self) -> Result<Pull, Fault>;

    fn size_hint(&self) -> SizeHint;

    /// A copy, where making the items again is cheaper than remembering them.
    fn duplicate(&self) -> Option<SeqCursor> {
        None
    }
}

pub enum Pull {
    Item(Lazy),
    End,
    /// The remaining items are those of this cursor, which takes the stream's place.
    Become(SeqCursor),
}

impl From<Option<Lazy>> for Pull {
    #[inline]
    fn from(item: Option<Lazy>) -> Pull {
        item.map_or(Pull::End, Pull::Item)
    }
}

#[derive(Clone)]
pub struct Seq(Rc<SeqCell>);

struct SeqCell {
    state: RefCell<SeqState>,
}

enum SeqState {
    /// The first item, the rest, and where the rest was written.
    Cons(Lazy, Lazy, Span),
    /// The first item has not been pulled from this cursor yet.
    Pending(SeqCursor),
    /// The first item is being pulled.
    Running,
}

impl Seq {
    pub fn cons(first: Lazy, rest: Lazy, span: Span) -> Value {
        Seq::of(SeqState::Cons(first, rest, span))
    }

    #[inline]
    pub fn from_stream(stream: impl Stream + 'static) -> Value {
        SeqCursor::Stream(Box::new(stream)).into_value()
    }

    #[inline]
    fn of(state: SeqState) -> Value {
        Value::Seq(Seq(Rc::new(SeqCell { state: RefCell::new(state) })))
    }

    /// A cursor that reads the items without remembering them, if no other owner would miss them.
    #[inline]
    fn private_cursor(&mut self) -> Option<SeqCursor> {
        let is_only_owner = Rc::strong_count(&self.0) == 1;
        match &mut *self.0.state.borrow_mut() {
            SeqState::Pending(cursor) if is_only_owner => Some(take(cursor)),
            SeqState::Pending(cursor) => cursor.duplicate(),
            _ => None,
        }
    }

    /// The first item and the rest, which are remembered.
    fn split(&self) -> Result<Option<(Lazy, SeqCursor)>, Fault> {
        let cell = &self.0.state;
        if let SeqState::Cons(first, rest, span) = &*cell.borrow() {
            return Ok(Some((first.clone(), SeqCursor::Unforced(rest.clone(), *span))));
        }
        let SeqState::Pending(mut cursor) = cell.replace(SeqState::Running) else {
            return Err(needs_itself());
        };
        let first = Nested::enter().and_then(|_nested| cursor.next());
        let Ok(Some(first)) = first else {
            cell.replace(SeqState::Pending(cursor));
            return first.map(|_| None);
        };
        let rest = Lazy::Now(cursor.into_value());
        cell.replace(SeqState::Cons(first.clone(), rest.clone(), Span::NOWHERE));
        Ok(Some((first, SeqCursor::Unforced(rest, Span::NOWHERE))))
    }
}

pub const UNKNOWN: SizeHint = (0, None);
pub const ENDLESS: SizeHint = (usize::MAX, None);

pub fn exactly(count: usize) -> SizeHint {
    (count, Some(count))
}

/// The hint for the items of one sequence and then those of another.
pub fn add_hints(first: SizeHint, second: SizeHint) -> SizeHint {
    let most = first.1.zip(second.1).and_then(|(first, second)| first.checked_add(second));
    (first.0.saturating_add(second.0), most)
}

impl Drop for SeqCell {
    /// A remembered sequence is a list too long to drop by recursion.
    #[inline]
    fn drop(&mut self) {
        if !matches!(self.state.get_mut(), SeqState::Pending(SeqCursor::Done)) {
            guard::dispose(replace(self.state.get_mut(), SeqState::Running));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::{integer, value};
    use std::cell::Cell;

    /// The numbers from 0 on. The test can see how many have been pulled.
    struct Naturals(Rc<Cell<i64>>);

    impl Stream for Naturals {
        fn pull(&mut self) -> Result<Pull, Fault> {
            Ok(Pull::Item(integer(self.0.replace(self.0.get() + 1))))
        }

        fn size_hint(&self) -> SizeHint {
            ENDLESS
        }
    }

    fn nth(items: Value, index: usize) -> Option<i64> {
        SeqCursor::new(items).unwrap().nth(index).unwrap()?.computed()?.int()
    }

    #[test]
    fn a_shared_sequence_pulls_each_item_once() {
        let pulled = Rc::new(Cell::new(0));
        let naturals = Seq::from_stream(Naturals(pulled.clone()));
        assert_eq!([nth(naturals.clone(), 4), nth(naturals.clone(), 2)], [Some(4), Some(2)]);
        assert_eq!(pulled.get(), 5);
        let (known, rest) = SeqCursor::new(naturals).unwrap().known_items(100);
        assert_eq!((known.len(), rest), (5, ENDLESS));
    }

    #[test]
    fn the_only_owner_of_a_sequence_reads_its_stream_directly() {
        let mut cursor = SeqCursor::new(Seq::from_stream(Naturals(Rc::default()))).unwrap();
        cursor.next().unwrap();
        assert!(matches!(cursor, SeqCursor::Stream(_)));
    }

    #[test]
    fn a_size_hint_computes_nothing() {
        let hints = ["(cons 1 [2 3])", "(cons 1 (error))", "{:a (error)}"]
            .map(|script| SeqCursor::new(value(script)).unwrap().size_hint());
        assert_eq!(hints, [(3, Some(3)), (1, None), (1, Some(1))]);
    }
}
