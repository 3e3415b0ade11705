//! Lazy sequences. One that is shared remembers its items; one that is not is a plain stream, so a
//! pipeline of them allocates no cells and holds no head.

use super::thunk::{Lazy, needs_itself};
use super::value::Value;
use super::vector::Vector;
use crate::base::guard::{self, Nested};
use crate::base::{Fault, Span};
use std::cell::RefCell;
use std::mem::{replace, take};
use std::rc::Rc;

/// The least and the most items that are left.
pub type Hint = (usize, Option<usize>);

/// A source of items. A pull that fails must leave it as it was, since it may be tried again.
pub trait Stream {
    fn pull(&mut self) -> Result<Pull, Fault>;

    fn hint(&self) -> Hint;

    /// A copy, where making the items again is cheaper than remembering them.
    fn duplicate(&self) -> Option<Cursor> {
        None
    }
}

pub enum Pull {
    Item(Lazy),
    End,
    /// The rest is this, which takes the stream's place.
    Become(Cursor),
}

impl From<Option<Lazy>> for Pull {
    #[inline]
    fn from(item: Option<Lazy>) -> Pull {
        item.map_or(Pull::End, Pull::Item)
    }
}

#[derive(Clone)]
pub struct Seq(Rc<Shared>);

struct Shared(RefCell<Cell>);

enum Cell {
    /// An item, the rest, and where the rest was written.
    Cons(Lazy, Lazy, Span),
    Pending(Cursor),
    Running,
}

/// A place in a vector or a sequence.
#[derive(Default)]
pub enum Cursor {
    #[default]
    Done,
    /// Not yet known to be a vector or a sequence.
    Waiting(Lazy, Span),
    Vector(Vector, usize),
    Shared(Seq),
    Stream(Box<dyn Stream>),
}

impl Seq {
    pub fn cons(first: Lazy, rest: Lazy, span: Span) -> Value {
        Seq::of(Cell::Cons(first, rest, span))
    }

    #[inline]
    pub fn from_stream(stream: impl Stream + 'static) -> Value {
        Cursor::Stream(Box::new(stream)).into_value()
    }

    #[inline]
    fn of(cell: Cell) -> Value {
        Value::Seq(Seq(Rc::new(Shared(RefCell::new(cell)))))
    }

    /// What stands for this sequence from now on, unless others need its cell to be filled.
    #[inline]
    fn release(&mut self) -> Option<Cursor> {
        let is_sole = Rc::strong_count(&self.0) == 1;
        match &mut *self.0.0.borrow_mut() {
            Cell::Pending(cursor) if is_sole => Some(take(cursor)),
            Cell::Pending(cursor) => cursor.duplicate(),
            _ => None,
        }
    }

    /// The first item and the rest, which are remembered.
    fn split(&self) -> Result<Option<(Lazy, Cursor)>, Fault> {
        let cell = &self.0.0;
        if let Cell::Cons(first, rest, span) = &*cell.borrow() {
            return Ok(Some((first.clone(), Cursor::Waiting(rest.clone(), *span))));
        }
        let Cell::Pending(mut cursor) = cell.replace(Cell::Running) else {
            return Err(needs_itself());
        };
        let first = Nested::enter().and_then(|_nested| cursor.next());
        let Ok(Some(first)) = first else {
            cell.replace(Cell::Pending(cursor));
            return first.map(|_| None);
        };
        let rest = Lazy::Now(cursor.into_value());
        cell.replace(Cell::Cons(first.clone(), rest.clone(), Span::NOWHERE));
        Ok(Some((first, Cursor::Waiting(rest, Span::NOWHERE))))
    }
}

impl Cursor {
    /// The start of a collection, of a string, or of `nil`, which is empty.
    #[inline]
    pub fn new(value: Value) -> Result<Cursor, Fault> {
        match value {
            Value::Vector(vector) => Ok(Cursor::Vector(vector, 0)),
            Value::Seq(seq) => Ok(Cursor::Shared(seq)),
            Value::Nil => Ok(Cursor::Done),
            other => Cursor::of_other(&other),
        }
    }

    fn of_other(value: &Value) -> Result<Cursor, Fault> {
        let (len, items): (usize, Box<dyn Iterator<Item = Lazy>>) = match value {
            Value::Map(map) => {
                let entry = |(key, value)| {
                    Value::Vector([Lazy::Now(key), value].into_iter().collect()).into()
                };
                (map.len(), Box::new(map.entries().map(entry)))
            }
            Value::Set(set) => {
                (set.len(), Box::new(set.entries().map(|(member, _)| member.into())))
            }
            Value::Text(text) => {
                return Cursor::new(Value::vector(
                    text.chars().map(|letter| Value::text(&letter.to_string())),
                ));
            }
            other => return Err(other.is_not("a sequence or a vector")),
        };
        Ok(Cursor::Stream(Box::new(Counted(len, items))))
    }

    /// The items that are left, as a sequence.
    #[inline]
    pub fn into_value(self) -> Value {
        match self {
            Cursor::Shared(seq) | Cursor::Waiting(Lazy::Now(Value::Seq(seq)), _) => Value::Seq(seq),
            cursor => Seq::of(Cell::Pending(cursor)),
        }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Lazy>, Fault> {
        if let Cursor::Vector(vector, index) = self {
            *index += 1;
            return Ok(vector.get(*index - 1).cloned());
        }
        self.advance()
    }

    fn advance(&mut self) -> Result<Option<Lazy>, Fault> {
        loop {
            *self = match self {
                Cursor::Done => return Ok(None),
                Cursor::Vector(..) => return self.next(),
                Cursor::Waiting(lazy, span) => {
                    lazy.force().and_then(Cursor::new).map_err(|fault| fault.at(*span))?
                }
                Cursor::Stream(stream) => {
                    match Nested::enter().and_then(|_nested| stream.pull())? {
                        Pull::Item(item) => return Ok(Some(item)),
                        Pull::End => Cursor::Done,
                        Pull::Become(cursor) => cursor,
                    }
                }
                Cursor::Shared(seq) => {
                    guard::poll()?;
                    let Some(cursor) = seq.release() else {
                        let (first, rest) = seq.split()?.unzip();
                        *self = rest.unwrap_or_default();
                        return Ok(first);
                    };
                    cursor
                }
            };
        }
    }

    fn duplicate(&self) -> Option<Cursor> {
        match self {
            Cursor::Done => Some(Cursor::Done),
            Cursor::Vector(vector, index) => Some(Cursor::Vector(vector.clone(), *index)),
            Cursor::Stream(stream) => stream.duplicate(),
            Cursor::Waiting(..) | Cursor::Shared(_) => None,
        }
    }

    /// Up to `most` items that are there without running any code, and what may follow them.
    pub fn seen(&self, most: usize) -> (Vec<Lazy>, Hint) {
        let mut items = Vec::new();
        let rest = self.walk(most, &mut |item| items.push(item.clone()));
        (items, rest)
    }

    pub fn hint(&self) -> Hint {
        match self {
            Cursor::Done => (0, Some(0)),
            Cursor::Vector(vector, index) => exactly(vector.len().saturating_sub(*index)),
            Cursor::Stream(stream) if guard::has_stack() => stream.hint(),
            Cursor::Stream(_) => UNKNOWN,
            Cursor::Waiting(..) | Cursor::Shared(_) => {
                let mut count = 0;
                let rest = self.walk(100_000, &mut |_| count += 1);
                sum(exactly(count), rest)
            }
        }
    }

    /// Visits up to `most` items that are there, and gives the hint for those after them.
    fn walk(&self, mut most: usize, visit: &mut dyn FnMut(&Lazy)) -> Hint {
        let mut rest = match self {
            Cursor::Waiting(lazy, _) => lazy.clone(),
            Cursor::Shared(seq) => Value::Seq(seq.clone()).into(),
            Cursor::Vector(vector, index) => {
                let end = vector.len().min(index.saturating_add(most));
                (*index..end).filter_map(|index| vector.get(index)).for_each(visit);
                return exactly(vector.len() - end);
            }
            Cursor::Done | Cursor::Stream(_) => return self.hint(),
        };
        loop {
            let seq = match rest.computed() {
                Some(Value::Seq(seq)) if guard::has_stack() => seq.clone(),
                Some(Value::Vector(items)) => {
                    return Cursor::Vector(items.clone(), 0).walk(most, visit);
                }
                Some(Value::Nil) => return exactly(0),
                _ => return UNKNOWN,
            };
            // The borrow that is held also keeps a sequence that leads to itself from being followed.
            let Ok(cell) = seq.0.0.try_borrow_mut() else { return UNKNOWN };
            match &*cell {
                Cell::Cons(..) if most == 0 => return (1, None),
                Cell::Cons(first, next, _) => {
                    visit(first);
                    (rest, most) = (next.clone(), most - 1);
                }
                Cell::Pending(cursor) => return cursor.walk(most, visit),
                Cell::Running => return UNKNOWN,
            }
        }
    }
}

/// So many items that are there already.
struct Counted(usize, Box<dyn Iterator<Item = Lazy>>);

impl Stream for Counted {
    fn pull(&mut self) -> Result<Pull, Fault> {
        self.0 = self.0.saturating_sub(1);
        Ok(self.1.next().into())
    }

    fn hint(&self) -> Hint {
        exactly(self.0)
    }
}

pub const UNKNOWN: Hint = (0, None);
pub const ENDLESS: Hint = (usize::MAX, None);

pub fn exactly(count: usize) -> Hint {
    (count, Some(count))
}

pub fn sum(first: Hint, second: Hint) -> Hint {
    let most = first.1.zip(second.1).and_then(|(first, second)| first.checked_add(second));
    (first.0.saturating_add(second.0), most)
}

impl Drop for Shared {
    #[inline]
    fn drop(&mut self) {
        if !matches!(self.0.get_mut(), Cell::Pending(Cursor::Done)) {
            guard::dispose(replace(self.0.get_mut(), Cell::Running));
        }
    }
}
