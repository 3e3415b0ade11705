//! Lists and objects as they are written, with the values of the names within them.

use super::super::heap::{HeapContent, ObjectFields};
use super::super::syntax::{Expression, ExpressionKind};
use super::super::value::ProgramValue;
use super::expression::key_of;
use super::{Language, Walker};
use crate::base::{Fault, Num};
use crate::import::literal::LiteralKind;
use crate::import::words::{Key, key, turn_word};
use std::borrow::Cow;

impl<'p, 'a> Walker<'p, 'a> {
    /// The data that `written` makes each time that it is reached.
    pub(super) fn new_data(
        &mut self,
        written: &'p Expression<'a>,
    ) -> Result<ProgramValue<'a>, Fault> {
        // `[...tree]` is a copy.
        if let ExpressionKind::List(_, items) = &written.form
            && let [Expression { form: ExpressionKind::Unary("*", spread), .. }] = items.as_slice()
            && spread.name().is_some()
            && let ProgramValue::Data(id) = self.evaluate(spread)?
        {
            return self.heap.copy(id, false, self.context.region).map(ProgramValue::Data);
        }
        self.written_data(written, names_turns(written))
    }

    /// `has_turns` says whether the outermost list or object names the turns of its nodes.
    fn written_data(
        &mut self,
        written: &'p Expression<'a>,
        has_turns: bool,
    ) -> Result<ProgramValue<'a>, Fault> {
        let first_item = self.heap.next_id();
        let content = match &written.form {
            ExpressionKind::Constant(literal) => HeapContent::Constant(literal.clone()),
            ExpressionKind::List(open, items) => {
                let items = items
                    .iter()
                    .map(|item| self.step(|walker| walker.written_item(item, has_turns)));
                HeapContent::List(*open, items.collect::<Result<_, _>>()?)
            }
            ExpressionKind::Object(pairs) => {
                let mut fields = ObjectFields::default();
                for (written_key, value) in pairs {
                    let word = match self.written_key(written_key)? {
                        Ok(word) => word,
                        Err(unknown) => {
                            fields.push("".into(), written_key.span, unknown);
                            continue;
                        }
                    };
                    let value = match turn_name(value).filter(|_| key(&word) == Key::Turn) {
                        Some(turn) => ProgramValue::scalar(LiteralKind::Name(turn), value.span),
                        None => self.step(|walker| walker.written_item(value, has_turns))?,
                    };
                    fields.push(word, written_key.span, value);
                }
                HeapContent::Object(fields)
            }
            _ => return self.evaluate(written),
        };
        Ok(ProgramValue::Data(self.heap.add_written(
            content,
            written.span,
            self.context.region,
            first_item,
        )))
    }

    /// A name such as `MAX` stays a turn, unless its value is a score: `MAX = 1000` is one, and so
    /// is `MAX = 1` in a tree that names no turns.
    fn written_item(
        &mut self,
        item: &'p Expression<'a>,
        has_turns: bool,
    ) -> Result<ProgramValue<'a>, Fault> {
        let value = self.written_data(item, has_turns)?;
        let Some(turn) = turn_name(item) else { return Ok(value) };
        let is_score =
            value.number().is_some_and(|number| !(has_turns && is_code_for_turn(number)));
        let is_computed = matches!(value, ProgramValue::Unknown(_)) && !has_turns;
        Ok(match is_score || is_computed || matches!(value, ProgramValue::Data(_)) {
            true => value,
            false => ProgramValue::scalar(LiteralKind::Name(turn), item.span),
        })
    }

    /// A key, or else the unknown value that it is. A bare word is a variable in Python.
    fn written_key(
        &mut self,
        written: &'p Expression<'a>,
    ) -> Result<Result<Cow<'a, str>, ProgramValue<'a>>, Fault> {
        if let Some(name) = written.name() {
            let is_variable = match self.language {
                Language::Python => true,
                Language::Plain => key(name) == Key::Other,
                _ => false,
            };
            if !is_variable || turn_word(name).is_some() {
                return Ok(Ok(name.into()));
            }
        }
        let value = self.evaluate(written)?;
        Ok(match (key_of(&value), &value, written.name()) {
            (Some(word), ..) => Ok(word),
            (_, ProgramValue::Scalar(_), _) => Ok(self.text.slice(written.span).into()),
            (_, ProgramValue::Unknown(_), _) => Err(value),
            (.., Some(name)) => Ok(name.into()),
            _ => Err(ProgramValue::unknown(
                Fault::new("a key is a string or a number").at(written.span),
            )),
        })
    }
}

/// The `MAX` of `MAX` or `Player.MAX`.
pub fn turn_name<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    expression.last_name().filter(|name| turn_word(name).is_some())
}

/// Whether turns stand where they belong: as in `(MAX, [3, 5])`, or as all the values of a dict.
fn names_turns(data: &Expression) -> bool {
    match &data.form {
        ExpressionKind::Object(pairs) => {
            pairs.iter().any(|(_, value)| starts_with_turn(value))
                || pairs.iter().all(|(_, value)| turn_name(value).is_some())
        }
        _ => starts_with_turn(data),
    }
}

fn starts_with_turn(node: &Expression) -> bool {
    let ExpressionKind::List(_, items) = &node.form else { return false };
    items.iter().take(2).any(|item| turn_name(item).is_some())
        && items.last().is_some_and(Expression::is_container)
}

/// Whether a number is so small that it may only stand for a player.
fn is_code_for_turn(number: &Num) -> bool {
    matches!(number, Num::Int(-1..=2))
}
