//! Lazy sequences.
//!
//! A [`Seq`] is the value, and a [`SeqCursor`] reads one. A sequence that several values share remembers
//! its items, as a linked list. If the cursor is its only owner, the cursor takes the [`Stream`] out of it
//! instead. So a pipeline such as `(reduce + (map inc (range n)))` allocates no list and holds no head.

use super::thunk::{Lazy, needs_itself};
use super::value::Value;
use super::vector::Vector;
use crate::base::guard::{self, Nested};
use crate::base::{Fault, Span};
use std::cell::RefCell;
use std::mem::{replace, take};
use std::rc::Rc;

/// The least and the most items that are left, as [`Iterator::size_hint`] gives them.
pub type SizeHint = (usize, Option<usize>);

/// A size hint counts no more remembered items than this.
const MAX_COUNTED: usize = 100_000;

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

/// A place in a vector or a sequence.
#[derive(Default)]
pub enum SeqCursor {
    #[default]
    Done,
    /// At the start of a value that has yet to be computed, and where that was written.
    Unforced(Lazy, Span),
    /// At this index of a vector.
    Vector(Vector, usize),
    Shared(Seq),
    Stream(Box<dyn Stream>),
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

impl SeqCursor {
    /// The start of a collection, of a string, or of `nil`, which is empty.
    #[inline]
    pub fn new(value: Value) -> Result<SeqCursor, Fault> {
        match value {
            Value::Vector(vector) => Ok(SeqCursor::Vector(vector, 0)),
            Value::Seq(seq) => Ok(SeqCursor::Shared(seq)),
            Value::Nil => Ok(SeqCursor::Done),
            other => SeqCursor::of_other(&other),
        }
    }

    /// The start of `items`, which are computed when the first is asked for.
    #[inline]
    pub fn of_lazy(items: Lazy, span: Span) -> SeqCursor {
        match items {
            Lazy::Now(Value::Vector(vector)) => SeqCursor::Vector(vector, 0),
            items => SeqCursor::Unforced(items, span),
        }
    }

    fn of_other(value: &Value) -> Result<SeqCursor, Fault> {
        match value {
            Value::Map(map) => {
                let entries = map.entries().map(|(key, value)| [Lazy::Now(key), value]);
                let pairs = entries.map(|entry| Value::Vector(entry.into_iter().collect()));
                Ok(MapItems::cursor(map.len(), pairs))
            }
            Value::Set(set) => {
                Ok(MapItems::cursor(set.len(), set.entries().map(|(member, _)| member)))
            }
            Value::Text(text) => SeqCursor::new(Value::vector(
                text.chars().map(|letter| Value::text(&letter.to_string())),
            )),
            other => Err(other.is_not("a sequence or a vector")),
        }
    }

    /// The items that are left, as a sequence.
    #[inline]
    pub fn into_value(self) -> Value {
        match self {
            SeqCursor::Shared(seq) | SeqCursor::Unforced(Lazy::Now(Value::Seq(seq)), _) => {
                Value::Seq(seq)
            }
            cursor => Seq::of(SeqState::Pending(cursor)),
        }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Lazy>, Fault> {
        if let SeqCursor::Vector(vector, index) = self {
            *index += 1;
            return Ok(vector.get(*index - 1).cloned());
        }
        self.advance()
    }

    /// The item after the next `index` ones.
    pub fn nth(mut self, index: usize) -> Result<Option<Lazy>, Fault> {
        for left in (1..=index).rev() {
            if let SeqCursor::Vector(vector, start) = &self {
                return Ok(vector.get(start.saturating_add(left)).cloned());
            }
            if self.next()?.is_none() {
                return Ok(None);
            }
        }
        self.next()
    }

    /// [`SeqCursor::next`] for anything but a vector.
    fn advance(&mut self) -> Result<Option<Lazy>, Fault> {
        loop {
            *self = match self {
                SeqCursor::Done => return Ok(None),
                SeqCursor::Vector(..) => return self.next(),
                SeqCursor::Unforced(lazy, span) => lazy
                    .force_as_data()
                    .and_then(SeqCursor::new)
                    .map_err(|fault| fault.at(*span))?,
                SeqCursor::Stream(stream) => {
                    match Nested::enter().and_then(|_nested| stream.pull())? {
                        Pull::Item(item) => return Ok(Some(item)),
                        Pull::End => SeqCursor::Done,
                        Pull::Become(cursor) => cursor,
                    }
                }
                SeqCursor::Shared(seq) => {
                    guard::poll()?;
                    let Some(cursor) = seq.private_cursor() else {
                        let (first, rest) = seq.split()?.unzip();
                        *self = rest.unwrap_or_default();
                        return Ok(first);
                    };
                    cursor
                }
            };
        }
    }

    fn duplicate(&self) -> Option<SeqCursor> {
        match self {
            SeqCursor::Done => Some(SeqCursor::Done),
            SeqCursor::Vector(vector, index) => Some(SeqCursor::Vector(vector.clone(), *index)),
            SeqCursor::Stream(stream) => stream.duplicate(),
            SeqCursor::Unforced(..) | SeqCursor::Shared(_) => None,
        }
    }

    /// Up to `most` items that can be had without running any code, and how many may follow them.
    pub fn known_items(&self, most: usize) -> (Vec<Lazy>, SizeHint) {
        let mut items = Vec::new();
        let rest = self.visit_known(most, &mut |item| items.push(item.clone()));
        (items, rest)
    }

    pub fn size_hint(&self) -> SizeHint {
        match self {
            SeqCursor::Done => (0, Some(0)),
            SeqCursor::Vector(vector, index) => exactly(vector.len().saturating_sub(*index)),
            SeqCursor::Stream(stream) if guard::has_stack() => stream.size_hint(),
            SeqCursor::Stream(_) => UNKNOWN,
            SeqCursor::Unforced(..) | SeqCursor::Shared(_) => {
                let mut count = 0;
                let rest = self.visit_known(MAX_COUNTED, &mut |_| count += 1);
                sum(exactly(count), rest)
            }
        }
    }

    /// Visits what [`SeqCursor::known_items`] gives, and returns the hint for the items after those.
    fn visit_known(&self, mut most: usize, visit: &mut dyn FnMut(&Lazy)) -> SizeHint {
        let mut rest = match self {
            SeqCursor::Unforced(lazy, _) => lazy.clone(),
            SeqCursor::Shared(seq) => Value::Seq(seq.clone()).into(),
            SeqCursor::Vector(vector, index) => {
                let end = vector.len().min(index.saturating_add(most));
                (*index..end).filter_map(|index| vector.get(index)).for_each(visit);
                return exactly(vector.len() - end);
            }
            SeqCursor::Done | SeqCursor::Stream(_) => return self.size_hint(),
        };
        loop {
            let seq = match rest.computed() {
                Some(Value::Seq(seq)) if guard::has_stack() => seq.clone(),
                Some(Value::Vector(items)) => {
                    return SeqCursor::Vector(items.clone(), 0).visit_known(most, visit);
                }
                Some(Value::Nil) => return exactly(0),
                _ => return UNKNOWN,
            };
            // The borrow fails if the sequence leads back to itself, which ends the visit.
            let Ok(cell) = seq.0.state.try_borrow_mut() else { return UNKNOWN };
            match &*cell {
                SeqState::Cons(..) if most == 0 => return (1, None),
                SeqState::Cons(first, next, _) => {
                    visit(first);
                    rest = next.clone();
                    most -= 1;
                }
                SeqState::Pending(cursor) => return cursor.visit_known(most, visit),
                SeqState::Running => return UNKNOWN,
            }
        }
    }
}

/// The entries of a map, or the members of a set.
struct MapItems {
    left: usize,
    items: Box<dyn Iterator<Item = Value>>,
}

impl MapItems {
    fn cursor(len: usize, items: impl Iterator<Item = Value> + 'static) -> SeqCursor {
        SeqCursor::Stream(Box::new(MapItems { left: len, items: Box::new(items) }))
    }
}

impl Stream for MapItems {
    fn pull(&mut self) -> Result<Pull, Fault> {
        self.left = self.left.saturating_sub(1);
        Ok(self.items.next().map(Lazy::Now).into())
    }

    fn size_hint(&self) -> SizeHint {
        exactly(self.left)
    }
}

pub const UNKNOWN: SizeHint = (0, None);
pub const ENDLESS: SizeHint = (usize::MAX, None);

pub fn exactly(count: usize) -> SizeHint {
    (count, Some(count))
}

/// The hint for the items of one sequence and then those of another.
pub fn sum(first: SizeHint, second: SizeHint) -> SizeHint {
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
