//! The values of operators.

use super::super::heap::HeapContent;
use super::super::number::{NumberType, arithmetic};
use super::super::syntax::{Expression, ExpressionKind};
use super::super::value::{ProgramValue, Relation};
use super::expression::{computed, key_of};
use super::{Language, Walker};
use crate::base::{Fault, Num, Span};
use crate::import::literal::LiteralKind;
use crate::import::words::turn_word;
use crate::search::Score;
use std::cmp::Ordering;

impl<'p, 'a> Walker<'p, 'a> {
    pub(super) fn unary(
        &mut self,
        operator: &str,
        operand: &'p Expression<'a>,
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        let value = if operator == "&" { self.place(operand)? } else { self.evaluate(operand)? };
        Ok(match (operator, value.number(), value.truth()) {
            ("-", Some(number), _) => {
                ProgramValue::scalar(LiteralKind::Number(number.clone().negate()), span)
            }
            ("+", Some(_), _) | ("&", ..) => value,
            ("not", _, Some(truth)) => ProgramValue::scalar(LiteralKind::Bool(!truth), span),
            ("*", ..) => ProgramValue::from_sources(&[value], Relation::Part, computed(), span),
            _ => {
                self.note_negation(operator, operand);
                ProgramValue::from_sources(&[value], Relation::Derived, computed(), span)
            }
        })
    }

    /// The value of an expression whose address is taken. An item stays a part of its data then.
    pub(super) fn place(
        &mut self,
        expression: &'p Expression<'a>,
    ) -> Result<ProgramValue<'a>, Fault> {
        let value = self.evaluate(expression)?;
        let (ExpressionKind::Index(parts), ProgramValue::Scalar(_)) = (&expression.form, &value)
        else {
            return Ok(value);
        };
        let data = self.evaluate(&parts[0])?;
        Ok(ProgramValue::from_sources(&[data], Relation::Part, computed(), expression.span))
    }

    /// `and` or `or`. The right operand counts unless the left one has the truth `decisive`.
    pub(super) fn logical(
        &mut self,
        decisive: bool,
        [left, right]: &'p [Expression<'a>; 2],
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        let left = self.evaluate(left)?;
        match left.truth() {
            Some(truth) if truth == decisive => {
                self.ruled_out(|walker| walker.evaluate(right))?;
                Ok(left)
            }
            Some(_) => self.evaluate(right),
            None => {
                let context = self.in_branch();
                let right = self.perhaps(context, |walker| walker.evaluate(right))?;
                // `x and False` is false whatever x is.
                Ok(if !decisive && right.truth() == Some(false) {
                    right
                } else {
                    left.or(right, span)
                })
            }
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: &str,
        operands: &'p [Expression<'a>; 2],
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        let values = [self.evaluate(&operands[0])?, self.evaluate(&operands[1])?];
        match operator {
            // C++ reads input into the right side of `>>`, and Ruby appends to the left side of `<<`.
            ">>" if self.language == Language::C && values[0].number().is_none() => {
                let input =
                    ProgramValue::unknown(Fault::new("this is read from the input").at(span));
                self.store(&operands[1], input, span)?;
            }
            "<<" if self.language == Language::Other => self.spoil(&values[0], span),
            _ => {}
        }
        if let Some(truth) = self.relation(operator, &values)? {
            return Ok(ProgramValue::scalar(LiteralKind::Bool(truth), span));
        }
        let [left, right] =
            operands.each_ref().map(|operand| NumberType::of(self.text.slice(operand.span)));
        Ok(self.operate(operator, &values, left.with(right), span))
    }

    /// The result of an arithmetical operator.
    pub(super) fn operate(
        &self,
        operator: &str,
        values: &[ProgramValue<'a>; 2],
        number_type: NumberType,
        span: Span,
    ) -> ProgramValue<'a> {
        let result = match values.each_ref().map(ProgramValue::number) {
            [Some(left), Some(right)] => {
                arithmetic(operator, [left, right], number_type, self.language)
            }
            _ => Err(computed()),
        };
        let is_pointer = self.language == Language::C && matches!(values[0], ProgramValue::Data(_));
        let relation = match operator {
            "+" if is_pointer => Relation::Part,
            "+" => Relation::Rearranged,
            _ => Relation::Derived,
        };
        match result {
            Ok(number) => ProgramValue::scalar(LiteralKind::Number(number), span),
            Err(fault) => ProgramValue::from_sources(values, relation, fault, span),
        }
    }

    /// Whether a comparison or an `in` holds, if it is one and that is known.
    fn relation(
        &mut self,
        operator: &str,
        [left, right]: &[ProgramValue<'a>; 2],
    ) -> Result<Option<bool>, Fault> {
        Ok(match operator {
            "==" => are_equal(left, right),
            "!=" => are_equal(left, right).map(|equal| !equal),
            "<" => order(left, right).map(Ordering::is_lt),
            "<=" => order(left, right).map(Ordering::is_le),
            ">" => order(left, right).map(Ordering::is_gt),
            ">=" => order(left, right).map(Ordering::is_ge),
            "in" => self.contains(right, left)?,
            "not in" => self.contains(right, left)?.map(|contains| !contains),
            _ => None,
        })
    }

    fn contains(
        &mut self,
        container: &ProgramValue<'a>,
        item: &ProgramValue<'a>,
    ) -> Result<Option<bool>, Fault> {
        let (ProgramValue::Data(id), Some(key)) = (container, key_of(item)) else {
            return Ok(None);
        };
        if self.heap[*id].change.is_some() {
            return Ok(None);
        }
        Ok(match self.heap.open(*id)? {
            HeapContent::Object(fields) => Some(fields.get(&key).is_some()),
            HeapContent::List(_, items) => {
                items.iter().try_fold(false, |found, other| Some(found || are_equal(item, other)?))
            }
            HeapContent::Constant(_) => None,
        })
    }

    pub(super) fn choice(
        &mut self,
        [condition, then, otherwise]: &'p [Expression<'a>; 3],
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        if let Some(truth) = self.evaluate(condition)?.truth() {
            let (taken, skipped) = if truth { (then, otherwise) } else { (otherwise, then) };
            self.ruled_out(|walker| walker.evaluate(skipped))?;
            return self.evaluate(taken);
        }
        self.note_chosen_best(condition, then);
        let context = self.in_branch();
        let then = self.perhaps(context, |walker| walker.evaluate(then))?;
        let otherwise = self.perhaps(context, |walker| walker.evaluate(otherwise))?;
        Ok(then.or(otherwise, span))
    }
}

/// Whether two values are equal, if that is known. Names that the file does not define are equal or
/// different only if they are turns, as `Player.MAX` and `Player.MIN` are.
fn are_equal(left: &ProgramValue, right: &ProgramValue) -> Option<bool> {
    match (left.kind()?, right.kind()?) {
        (LiteralKind::Name(left), LiteralKind::Name(right)) => {
            Some(turn_word(left)? == turn_word(right)?)
        }
        (LiteralKind::Name(_), _) | (_, LiteralKind::Name(_)) => None,
        (LiteralKind::Text(left), LiteralKind::Text(right)) => Some(left == right),
        (LiteralKind::Nothing, LiteralKind::Nothing) => Some(true),
        (left, right) => Some(as_number(left).is_some() && as_number(left) == as_number(right)),
    }
}

/// A truth value compares as 0 or 1.
fn as_number(kind: &LiteralKind) -> Option<Num> {
    match kind {
        LiteralKind::Number(number) => Some(number.clone()),
        LiteralKind::Bool(truth) => Some(Num::Int((*truth).into())),
        _ => None,
    }
}

/// How two values compare, if both are known numbers.
fn order(left: &ProgramValue, right: &ProgramValue) -> Option<Ordering> {
    left.number().zip(right.number()).map(|(left, right)| left.cmp(right))
}
