//! Reading the items of any collection or sequence, one at a time.

use super::{Pull, Seq, SeqState, SizeHint, Stream, UNKNOWN, add_hints, exactly};
use crate::base::guard::{self, Nested};
use crate::base::{Fault, Span};
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::eval::vector::Vector;

/// A size hint counts no more remembered items than this.
const MAX_COUNTED: usize = 100_000;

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

    pub(super) fn duplicate(&self) -> Option<SeqCursor> {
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
                add_hints(exactly(count), rest)
            }
        }
    }

    /// Visits what [`SeqCursor::known_items`] gives, and returns the hint for the items after
    /// those.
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
