//! The values of expressions.

use super::super::heap::HeapContent;
use super::super::syntax::{Expression, ExpressionKind, ListComprehension};
use super::super::value::{ProgramValue, Relation};
use super::super::variables::{FIELDS, Slot};
use super::super::vocabulary::picking_side;
use super::probe::Among;
use super::{Language, Walker};
use crate::base::{Fault, Span};
use crate::import::lexical::numeral;
use crate::import::literal::LiteralKind;
use std::borrow::Cow;

/// The reason why the value of an operator or of an index is not known.
pub fn computed() -> Fault {
    Fault::new("this expression is not computed, since no code is run here")
        .hint("write the data as it is to be searched")
}

impl<'p, 'a> Walker<'p, 'a> {
    pub(super) fn evaluate(
        &mut self,
        expression: &'p Expression<'a>,
    ) -> Result<ProgramValue<'a>, Fault> {
        self.step(|walker| walker.value_of(expression))
    }

    /// An expression whose value is not used.
    pub(super) fn discard(&mut self, expression: &'p Expression<'a>) -> Result<(), Fault> {
        match &expression.form {
            ExpressionKind::Call(call) => self.call(call, expression.span, false).map(drop),
            _ => self.evaluate(expression).map(drop),
        }
    }

    pub(super) fn evaluate_all(
        &mut self,
        expressions: impl IntoIterator<Item = &'p Expression<'a>>,
    ) -> Result<Vec<ProgramValue<'a>>, Fault> {
        expressions.into_iter().map(|expression| self.evaluate(expression)).collect()
    }

    fn value_of(&mut self, expression: &'p Expression<'a>) -> Result<ProgramValue<'a>, Fault> {
        let span = expression.span;
        match &expression.form {
            ExpressionKind::Scalar(kind) => Ok(ProgramValue::scalar(kind.clone(), span)),
            ExpressionKind::Constant(_) | ExpressionKind::List(..) | ExpressionKind::Object(_) => {
                self.new_data(expression)
            }
            ExpressionKind::Name(name) => Ok(self.name(name, span)),
            ExpressionKind::Member(object, name) => {
                let object = self.evaluate(object)?;
                self.member(object, name, span)
            }
            ExpressionKind::Index(parts) => {
                let object = self.evaluate(&parts[0])?;
                let index = self.evaluate(&parts[1])?;
                self.item(object, &index, span)
            }
            ExpressionKind::Slice(parts) => self.slice(parts, span),
            ExpressionKind::Call(call) => self.call(call, span, true),
            ExpressionKind::Unary(operator, operand) => self.unary(operator, operand, span),
            ExpressionKind::Binary(operator @ ("and" | "or"), operands) => {
                self.logical(*operator == "or", operands, span)
            }
            ExpressionKind::Binary(operator, operands) => self.binary(operator, operands, span),
            ExpressionKind::Choice(parts) => self.choice(parts, span),
            ExpressionKind::Assignment(assignment) => self.assign(assignment, span),
            ExpressionKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExpressionKind::Lambda(id) => Ok(ProgramValue::Function(*id, self.frame.scope)),
            ExpressionKind::Statement(statement) => {
                self.block(std::slice::from_ref(statement))?;
                Ok(ProgramValue::unknown(computed().at(span)))
            }
            ExpressionKind::Template(parts) => {
                self.evaluate_all(parts)?;
                Ok(ProgramValue::unknown(computed().at(span)))
            }
            ExpressionKind::Unread(fault, parts) => {
                // The lists that are written within it are only pieces of it.
                let first_piece = self.heap.next_id();
                let mut parts = self.evaluate_all(parts)?;
                parts.retain(|part| part.links(span).iter().all(|link| link.data < first_piece));
                Ok(ProgramValue::from_sources(&parts, Relation::Derived, fault.clone(), span))
            }
        }
    }

    fn name(&mut self, name: &'a str, span: Span) -> ProgramValue<'a> {
        match self.variables.find(self.frame.scope, name) {
            Some(slot) => self.read(slot, span),
            None => self.undefined(name, span),
        }
    }

    /// The value of a variable that is named at `span`.
    fn read(&mut self, slot: Slot<'a>, span: Span) -> ProgramValue<'a> {
        match self.variables.get(slot).cloned() {
            Some(ProgramValue::Scalar(literal)) => ProgramValue::scalar(literal.kind, span),
            Some(value) => {
                self.note_read(slot, &value, span);
                value
            }
            None => self.undefined(slot.name, span),
        }
    }

    /// A name that the file gives no value: an infinity such as `math.inf`, or else a mere word.
    fn undefined(&mut self, name: &'a str, span: Span) -> ProgramValue<'a> {
        if let Some(side) = name
            .rsplit(['.', ':'])
            .next()
            .filter(|last| last.starts_with('m'))
            .and_then(picking_side)
        {
            self.note_pick(side, Among::EachRow, false, span);
        }
        match numeral(name) {
            Some(Ok(infinity)) => ProgramValue::scalar(LiteralKind::Number(infinity), span),
            _ => ProgramValue::scalar(LiteralKind::Name(name), span),
        }
    }

    fn member(
        &mut self,
        object: ProgramValue<'a>,
        name: &'a str,
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        let slot = match &object {
            ProgramValue::Instance(scope, _) => self
                .filled_slot(Slot { scope: *scope, name })
                .or(self.filled_slot(Slot { scope: FIELDS, name })),
            ProgramValue::Scalar(_) if !matches!(object.word(), Some("math" | "np")) => {
                self.filled_slot(Slot { scope: FIELDS, name })
            }
            _ => None,
        };
        match (&object, slot) {
            (_, Some(slot)) => Ok(self.read(slot, span)),
            (ProgramValue::Scalar(_), None) => Ok(self.undefined(self.text.slice(span), span)),
            (ProgramValue::Data(id), _) if !self.heap.is_object(*id) => Ok(
                match self
                    .heap
                    .len(*id)
                    .filter(|_| matches!(name, "length" | "Length" | "size" | "Count"))
                {
                    Some(len) => ProgramValue::scalar(LiteralKind::Number(len.into()), span),
                    None => ProgramValue::from_sources(
                        &[object],
                        Relation::Rearranged,
                        computed(),
                        span,
                    ),
                },
            ),
            _ => {
                self.item(object, &ProgramValue::scalar(LiteralKind::Text(name.into()), span), span)
            }
        }
    }

    /// `slot`, if it has been given a value.
    fn filled_slot(&self, slot: Slot<'a>) -> Option<Slot<'a>> {
        self.variables.get(slot).is_some().then_some(slot)
    }

    /// `object[index]`. Within a recursive function it stands for any item, as the calls differ.
    pub(super) fn item(
        &mut self,
        object: ProgramValue<'a>,
        index: &ProgramValue<'a>,
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        if let ProgramValue::Data(id) = object
            && self.probes.is_empty()
            && self.heap[id].change.is_none()
        {
            let item = match self.heap.open(id)? {
                HeapContent::List(_, items) => {
                    position(index, items.len(), self.language).map(|at| &items[at])
                }
                HeapContent::Object(fields) => key_of(index).and_then(|key| fields.get(&key)),
                HeapContent::Constant(_) => None,
            };
            if let Some(item) = item {
                return Ok(item.clone());
            }
        }
        if index.varies() {
            return Ok(object.any_item(span));
        }
        let reason = match &object {
            ProgramValue::Data(id) => self.heap[*id].change.clone(),
            _ => None,
        };
        Ok(ProgramValue::from_sources(
            &[object],
            Relation::Part,
            reason.unwrap_or_else(computed),
            span,
        ))
    }

    fn slice(
        &mut self,
        parts: &'p [Expression<'a>],
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        let values = self.evaluate_all(parts)?;
        match values.as_slice() {
            [ProgramValue::Data(id)] => {
                self.heap.copy(*id, false, self.context.region).map(ProgramValue::Data)
            }
            _ => Ok(ProgramValue::from_sources(&values, Relation::Rearranged, computed(), span)),
        }
    }

    fn comprehension(
        &mut self,
        comprehension: &'p ListComprehension<'a>,
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        let outer = self.frame.scope;
        self.frame.scope = self.variables.new_scope(outer);
        let elements = self.repeatedly(|walker| {
            for iteration in &comprehension.iterations {
                let source = walker.evaluate(&iteration.source)?;
                walker.bind(&iteration.target, source.any_item(iteration.target.span))?;
            }
            walker.evaluate_all(&comprehension.conditions)?;
            walker.evaluate_all(&comprehension.elements)
        })?;
        self.frame.scope = outer;
        Ok(ProgramValue::from_sources(&elements, Relation::Rearranged, computed(), span).settled())
    }
}

/// The key of an object that `index` is, if it is known.
pub fn key_of<'a>(index: &ProgramValue<'a>) -> Option<Cow<'a, str>> {
    match index.kind()? {
        LiteralKind::Text(text) => Some(text.clone()),
        LiteralKind::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}

/// The place that `index` means in a list of `len` items. Python counts negative ones from the end.
pub fn position(index: &ProgramValue, len: usize, language: Language) -> Option<usize> {
    let index: isize = index.number()?.whole()?;
    let place = match index {
        0.. => index.unsigned_abs(),
        _ if language.assigns_locally() => len.checked_add_signed(index)?,
        _ => return None,
    };
    (place < len).then_some(place)
}
