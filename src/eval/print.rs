//! Values as text and as data, computing no more than there is room for.

use super::map::Map;
use super::seq::SeqCursor;
use super::thunk::Lazy;
use super::value::Value;
use crate::answer::{Answer, Printed, unlocated};
use crate::base::guard::{self, max_depth};
use crate::base::{Datum, Fault, Fields};
use crate::tree::{GameTree, Open, notation, unknown_leaf};
use std::rc::Rc;

/// How much of a value to print.
#[derive(Clone, Copy)]
pub struct Capacity {
    /// The items of a sequence that may be endless, or the nodes of a generated tree.
    pub open_ended: usize,
    /// The items and nodes in all.
    pub items: usize,
    pub bytes: usize,
}

impl Capacity {
    /// What fits a message.
    pub const BRIEF: Capacity = Capacity { open_ended: 12, items: 24, bytes: 120 };
}

/// How a value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PrintMode {
    /// As the REPL shows a result, with sequences in square brackets.
    Result,
    /// The same without computing anything. `_` stands for what is not computed yet.
    Peek,
    /// As Clojure's `pr-str` does, with sequences in round brackets.
    Readable,
    /// As Clojure's `print` does: the same, with no quotes around strings.
    Plain,
}

/// The value as the REPL shows it, and the opaque values within it.
pub fn print(value: Value, capacity: Capacity) -> Result<(Printed, Vec<Rc<Answer>>), Fault> {
    Printer::new(capacity, PrintMode::Result).run(value.into())
}

/// The value as `pr-str` writes it.
pub fn readable_text(value: Value) -> Result<String, Fault> {
    whole_text(value, PrintMode::Readable)
}

/// The value as `print` writes it.
pub fn plain_text(value: Value) -> Result<String, Fault> {
    whole_text(value, PrintMode::Plain)
}

fn whole_text(value: Value, mode: PrintMode) -> Result<String, Fault> {
    let capacity = Capacity { open_ended: usize::MAX, items: usize::MAX, bytes: MAX_TEXT };
    let (printed, _) = Printer::new(capacity, mode).run(value.into())?;
    if printed.text.len() >= MAX_TEXT { Err(too_long()) } else { Ok(printed.text) }
}

/// The most bytes of a string that a program can build.
pub const MAX_TEXT: usize = 16 << 20;

pub fn too_long() -> Fault {
    Fault::new("this text passes the limit of 16 MiB")
        .hint("if a sequence is endless, keep some with (take N …)")
}

/// The value as far as it is computed, with `_` for the rest.
pub fn peek(value: Lazy) -> Result<Printed, Fault> {
    let capacity = Capacity { open_ended: 500, items: 500, bytes: 4000 };
    let (printed, _) = Printer::new(capacity, PrintMode::Peek).run(value)?;
    Ok(Printed { datum: printed.text.clone().into(), tree: None, ..printed })
}

const KEEPS_NO_NODES: &str = "a generated or reshaped tree keeps no nodes: each search makes those \
                              that it needs again. `step` shows which";

/// Each method adds one kind of value to `text`, and returns that value as data.
struct Printer {
    text: String,
    /// The room that is left.
    capacity: Capacity,
    mode: PrintMode,
    /// Whether nothing has been left out so far.
    is_whole: bool,
    /// Whether a generated tree has been peeked at.
    shows_generated: bool,
    answers: Vec<Rc<Answer>>,
}

impl Printer {
    fn new(capacity: Capacity, mode: PrintMode) -> Printer {
        Printer {
            text: String::new(),
            capacity,
            mode,
            is_whole: true,
            shows_generated: false,
            answers: Vec::new(),
        }
    }

    fn computes(&self) -> bool {
        self.mode != PrintMode::Peek
    }

    fn run(mut self, value: Lazy) -> Result<(Printed, Vec<Rc<Answer>>), Fault> {
        let tree = match value.computed() {
            Some(Value::Vector(items)) => {
                items.literal().filter(|tree| tree.summary().height > 1).cloned()
            }
            _ => None,
        };
        let datum = self.value(value, 0)?;
        let hint = match tree {
            _ if !self.computes() => self.shows_generated.then_some(KEEPS_NO_NODES),
            Some(_) => Some("`it` searches this as a tree"),
            None => None,
        };
        let hint = hint.map(str::to_owned);
        Ok((Printed { text: self.text, datum, is_whole: self.is_whole, tree, hint }, self.answers))
    }

    fn put(&mut self, text: &str, datum: impl Into<Datum>) -> Datum {
        self.text.push_str(text);
        datum.into()
    }

    fn value(&mut self, value: Lazy, depth: usize) -> Result<Datum, Fault> {
        guard::check_stack()?;
        self.capacity.items = self.capacity.items.saturating_sub(1);
        let value = if self.computes() { Some(value.into_value()?) } else { value.peek() };
        let Some(value) = value else { return Ok(self.put("_", Datum::Nil)) };
        Ok(match value {
            Value::Nil | Value::Passed => self.put("nil", Datum::Nil),
            Value::Bool(truth) => self.put(&truth.to_string(), truth),
            Value::Num(number) => self.put(&number.to_string(), number),
            Value::Text(text) if self.mode == PrintMode::Plain => self.put(&text, Datum::Nil),
            Value::Symbol(name) => self.put(&name, name.as_str()),
            Value::Text(text) => self.put(&notation::quote(&text), text.as_str()),
            Value::Keyword(name) => self.put(&format!(":{name}"), name.as_str()),
            Value::Seq(_) if matches!(self.mode, PrintMode::Readable | PrintMode::Plain) => {
                self.items(SeqCursor::new(value)?, ["(", ")"], depth)?
            }
            Value::Vector(_) | Value::Seq(_) => {
                self.items(SeqCursor::new(value)?, ["[", "]"], depth)?
            }
            Value::Set(set) => {
                let members = Value::vector(set.entries().map(|(member, _)| member));
                self.items(SeqCursor::new(members)?, ["#{", "}"], depth)?
            }
            Value::Map(map) => self.map(&map, depth)?,
            Value::Tree(tree) => self.tree(&tree)?,
            Value::Answer(answer) => self.answer(&answer, depth)?,
            Value::Object(fields) => self.object(fields.to_vec(), depth)?,
            Value::Function(_) | Value::Builtin(_) | Value::Reduced(_) | Value::Atom(_) => {
                let text = format!("<{}>", value.description().trim_start_matches("the "));
                self.put(&text, text.as_str())
            }
        })
    }

    fn items(
        &mut self,
        mut cursor: SeqCursor,
        [open, close]: [&str; 2],
        depth: usize,
    ) -> Result<Datum, Fault> {
        let mut has_unknown_rest = false;
        if !self.computes() {
            let (known, (_, most_unknown)) = cursor.known_items(self.capacity.items + 1);
            cursor = SeqCursor::Vector(known.into_iter().collect(), 0);
            has_unknown_rest = most_unknown != Some(0);
        }
        let mut data = Vec::new();
        self.text.push_str(open);
        while let Some(item) = cursor.next()? {
            self.text.push_str(if data.is_empty() { "" } else { " " });
            let is_endless =
                data.len() == self.capacity.open_ended && cursor.size_hint().1.is_none();
            if is_endless || self.is_full(depth) {
                self.is_whole = false;
                has_unknown_rest = false;
                self.text.push('…');
                break;
            }
            data.push(self.value(item, depth + 1)?);
        }
        if has_unknown_rest {
            self.text.push_str(if data.is_empty() { "& _" } else { " & _" });
        }
        Ok(self.put(close, Datum::List(data)))
    }

    fn is_full(&self, depth: usize) -> bool {
        self.capacity.items == 0 || self.text.len() >= self.capacity.bytes || depth >= max_depth()
    }

    fn map(&mut self, map: &Map, depth: usize) -> Result<Datum, Fault> {
        let mut data = Vec::new();
        self.text.push('{');
        for (key, value) in map.entries() {
            self.text.push_str(if data.is_empty() { "" } else { ", " });
            if self.is_full(depth) {
                self.is_whole = false;
                self.text.push('…');
                break;
            }
            let start = self.text.len();
            let key = match self.value(key.into(), depth + 1)? {
                Datum::Text(text) => text,
                _ => self.text[start..].to_owned(),
            };
            self.text.push(' ');
            data.push((key, self.value(value, depth + 1)?));
        }
        Ok(self.put("}", Datum::Map(data)))
    }

    fn tree(&mut self, tree: &GameTree) -> Result<Datum, Fault> {
        if self.computes() && tree.turn()?.is_none() {
            match tree.open()? {
                Open::Leaf(worth) => return Ok(self.put(&worth.to_string(), &worth)),
                Open::Unknown(name) if self.text.is_empty() => {
                    return Err(unknown_leaf(name.as_deref()).at(tree.span()));
                }
                _ => {}
            }
        }
        let write = if self.computes() { notation::write } else { notation::peek };
        let capacity =
            if tree.is_written() { self.capacity.items } else { self.capacity.open_ended };
        let written = write(tree, capacity.min(self.capacity.items))?;
        self.is_whole &= written.is_whole;
        self.shows_generated |= written.has_generated;
        // A written node takes about four bytes.
        self.capacity.items = self.capacity.items.saturating_sub(written.text.len() / 4);
        Ok(self.put(&written.text, written.text.as_str()))
    }

    fn answer(&mut self, answer: &Rc<Answer>, depth: usize) -> Result<Datum, Fault> {
        self.answers.push(answer.clone());
        match &**answer {
            Answer::Value(printed) => Ok(self.put(&printed.text, printed.datum.clone())),
            _ => self.object(answer.fields(&unlocated), depth),
        }
    }

    fn object(&mut self, fields: Fields, depth: usize) -> Result<Datum, Fault> {
        self.text.push('{');
        for (index, (name, datum)) in fields.iter().enumerate() {
            self.text.push_str(if index == 0 { ":" } else { ", :" });
            self.text.push_str(name);
            self.text.push(' ');
            self.value(Value::from(datum.clone()).into(), depth + 1)?;
        }
        Ok(self.put("}", fields))
    }
}

/// A value as it stands in a message: a string bare, and anything else cut short.
pub fn brief(value: Value) -> Result<String, Fault> {
    match value {
        Value::Text(text) => Ok(text.to_string()),
        other => print(other, Capacity::BRIEF).map(|(printed, _)| printed.text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::value;

    #[test]
    fn each_mode_has_its_own_brackets_and_quotes() {
        let items = value("(cons \"a\" [(inc 1)])");
        assert_eq!(peek(items.clone().into()).unwrap().text, "[\"a\" _]");
        assert_eq!(brief(items.clone()).unwrap(), "[\"a\" 2]");
        assert_eq!(readable_text(items.clone()).unwrap(), "(\"a\" 2)");
        assert_eq!(plain_text(items).unwrap(), "(a 2)");
    }

    #[test]
    fn an_item_for_which_there_is_no_room_is_not_computed() {
        let capacity = Capacity { items: 3, ..Capacity::BRIEF };
        let (printed, _) = print(value("[1 2 (error)]"), capacity).unwrap();
        assert_eq!((printed.text.as_str(), printed.is_whole), ("[1 2 …]", false));
    }
}
