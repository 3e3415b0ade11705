//! Assignments to variables, and changes to data.

use super::super::heap::HeapContent;
use super::super::number::NumberType;
use super::super::syntax::{Assignment, Expression, ExpressionKind};
use super::super::value::{DataId, ProgramValue, Relation};
use super::super::variables::{FIELDS, GLOBALS, Slot};
use super::data::turn_name;
use super::declaration::declared_variable;
use super::expression::{key_of, position};
use super::{Language, Walker};
use crate::base::{Fault, Span, excerpt};
use crate::import::literal::LiteralKind;

impl<'p, 'a> Walker<'p, 'a> {
    pub(super) fn assign(
        &mut self,
        assignment: &'p Assignment<'a>,
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        let Assignment { target, operator, value: written, declaration } = assignment;
        let mut value = self.evaluate(written)?;
        if *operator == "del" {
            return self.delete(target, span).map(|()| value);
        }
        if !matches!(*operator, "=" | ":=") {
            value = self.updated(assignment, value, span)?;
        }
        let is_declared =
            !declaration.is_empty() || matches!(target.form, ExpressionKind::Binary(..));
        let variable = if is_declared { declared_variable(target, written) } else { target };
        if is_declared
            && matches!(variable.form, ExpressionKind::Name(_) | ExpressionKind::List(..))
        {
            self.check_declared_type(assignment, &mut value, span)?;
            self.bind(target, value.clone())?;
        } else {
            self.store(target, value.clone(), span)?;
        }
        if let Some(name) = variable.last_name().filter(|_| self.is_at_own_data()) {
            // In `player = MIN`, the name says more than its number.
            let turn = turn_name(written)
                .map(|turn| ProgramValue::scalar(LiteralKind::Name(turn), written.span));
            let setting =
                turn.as_ref().filter(|_| !matches!(value.kind(), Some(LiteralKind::Bool(_))));
            self.note_setting(declaration, name, setting.unwrap_or(&value), span)?;
            if *operator == "=" || *operator == ":=" {
                self.note_candidate(name, &value, written);
            }
        }
        Ok(value)
    }

    /// The new value in `x += value`. For a list, that changes the list itself.
    fn updated(
        &mut self,
        assignment: &'p Assignment<'a>,
        value: ProgramValue<'a>,
        span: Span,
    ) -> Result<ProgramValue<'a>, Fault> {
        let old = self.evaluate(&assignment.target)?;
        let may_be_list =
            matches!(old, ProgramValue::Data(_)) || matches!(value, ProgramValue::Data(_));
        if may_be_list {
            self.spoil(&old, span);
            return Ok(old);
        }
        let operator = assignment.operator.trim_end_matches('=');
        Ok(self.operate(operator, &[old, value], NumberType::Unknown, span))
    }

    fn delete(&mut self, target: &'p Expression<'a>, span: Span) -> Result<(), Fault> {
        match &target.form {
            ExpressionKind::List(_, targets) => {
                targets.iter().try_for_each(|one| self.delete(one, span))?;
            }
            ExpressionKind::Index(parts) => self.spoil_written(&parts[0], span)?,
            ExpressionKind::Slice(parts) => self.spoil_written(&parts[0], span)?,
            ExpressionKind::Member(object, _) => self.spoil_written(object, span)?,
            _ => {}
        }
        Ok(())
    }

    /// Makes the variables of a declaration or of a loop, in the present scope.
    pub(super) fn bind(
        &mut self,
        target: &'p Expression<'a>,
        value: ProgramValue<'a>,
    ) -> Result<(), Fault> {
        match &target.form {
            ExpressionKind::Name(name) => {
                self.set(Slot { scope: self.frame.scope, name }, value, target.span);
            }
            ExpressionKind::List(_, targets) => {
                for (one, item) in
                    targets.iter().zip(self.unpack(&value, targets.len(), target.span)?)
                {
                    self.bind(one, item)?;
                }
            }
            ExpressionKind::Binary(operator, parts) => {
                if *operator == "&" {
                    self.frame.references.extend(parts[1].name());
                }
                self.bind(&parts[1], value)?;
            }
            ExpressionKind::Index(parts) => self.bind(&parts[0], value)?,
            ExpressionKind::Unary(_, inner) => self.bind(inner, value)?,
            _ => {}
        }
        Ok(())
    }

    /// Assigns to a variable, to an item or to several of them, in the statement at `span`.
    pub(super) fn store(
        &mut self,
        target: &'p Expression<'a>,
        value: ProgramValue<'a>,
        span: Span,
    ) -> Result<(), Fault> {
        match &target.form {
            ExpressionKind::Name(name) if self.frame.references.contains(name) => {
                self.spoil_written(target, span)?;
            }
            ExpressionKind::Name(name) => self.set(self.slot_to_assign(name), value, span),
            ExpressionKind::List(_, targets) => {
                for (one, item) in targets.iter().zip(self.unpack(&value, targets.len(), span)?) {
                    self.store(one, item.clone(), span)?;
                    if let Some(name) = one.last_name().filter(|_| self.is_at_own_data()) {
                        self.note_setting("", name, &item, span)?;
                        self.note_candidate(name, &item, one);
                    }
                }
            }
            ExpressionKind::Member(object, name) => match self.evaluate(object)? {
                ProgramValue::Instance(scope, _) => self.set(Slot { scope, name }, value, span),
                ProgramValue::Scalar(_) => self.set(Slot { scope: FIELDS, name }, value, span),
                object => {
                    let key = ProgramValue::scalar(LiteralKind::Text((*name).into()), target.span);
                    self.set_item(&object, &key, value, span)?;
                }
            },
            ExpressionKind::Index(parts) => {
                let object = self.evaluate(&parts[0])?;
                let index = self.evaluate(&parts[1])?;
                self.set_item(&object, &index, value, span)?;
            }
            ExpressionKind::Slice(parts) => self.spoil_written(&parts[0], span)?,
            // Python's `*rest` takes what is left. Elsewhere, the star follows a pointer.
            ExpressionKind::Unary("*", inner) if self.language.assigns_locally() => {
                self.store(inner, value, span)?;
            }
            ExpressionKind::Unary(_, inner) => self.spoil_written(inner, span)?,
            _ => self.spoil_written(target, span)?,
        }
        Ok(())
    }

    fn slot_to_assign(&self, name: &'a str) -> Slot<'a> {
        let own = Slot { scope: self.frame.scope, name };
        let is_outer = self.frame.outer_names.contains(&name);
        if self.language.assigns_locally() && !is_outer {
            return own;
        }
        let is_nested_function = self.language == Language::Other && !self.active.is_empty();
        let fallback =
            if is_nested_function && !is_outer { own } else { Slot { scope: GLOBALS, name } };
        self.variables.find(own.scope, name).unwrap_or(fallback)
    }

    /// Gives a variable a value. Data that goes by this name is spoilt if it is not certain what
    /// replaces it.
    fn set(&mut self, slot: Slot<'a>, value: ProgramValue<'a>, span: Span) {
        if let Some(&ProgramValue::Data(old)) = self.variables.get(slot)
            && self.heap[old].home == Some(slot)
        {
            let is_doubtful = match value {
                ProgramValue::Data(new) => {
                    self.heap[new].span != self.heap[old].span
                        && self.context.is_conditional
                        && self.heap[old].region != self.context.region
                }
                _ => !value.links(span).iter().any(|link| link.relation == Relation::Rebuilt),
            };
            if is_doubtful && !self.note_write_back(&ProgramValue::Data(old), &value, span) {
                self.spoil(&ProgramValue::Data(old), span);
            }
        }
        if let ProgramValue::Data(id) = value
            && self.heap[id].home.is_none()
        {
            self.heap.set_home(id, slot);
        }
        self.variables.set(slot, value, span);
    }

    /// The values of the `count` variables in `a, b = value`.
    fn unpack(
        &mut self,
        value: &ProgramValue<'a>,
        count: usize,
        span: Span,
    ) -> Result<Vec<ProgramValue<'a>>, Fault> {
        if let ProgramValue::Data(id) = *value
            && self.heap.len(id) == Some(count)
            && let HeapContent::List(_, items) = self.heap.open(id)?
        {
            return Ok(items.clone());
        }
        let reason = Fault::new("this value is computed, and no code is run here");
        Ok(vec![
            ProgramValue::from_sources(
                std::slice::from_ref(value),
                Relation::Part,
                reason,
                span
            );
            count
        ])
    }

    /// `object[index] = value`. It is applied if it is certain and its place is known.
    fn set_item(
        &mut self,
        object: &ProgramValue<'a>,
        index: &ProgramValue<'a>,
        value: ProgramValue<'a>,
        span: Span,
    ) -> Result<(), Fault> {
        let language = self.language;
        if let Some(id) =
            self.editable(object).filter(|_| !matches!(value, ProgramValue::Unknown(_)))
        {
            match (self.heap.edit(id)?, key_of(index), index) {
                (HeapContent::Object(fields), Some(key), ProgramValue::Scalar(written)) => {
                    fields.set(key, written.span, value);
                    return Ok(());
                }
                (HeapContent::List(_, items), ..)
                    if let Some(at) = position(index, items.len(), language) =>
                {
                    items[at] = value;
                    return Ok(());
                }
                _ => {}
            }
        }
        if !self.note_write_back(object, &value, span) {
            self.spoil(object, span);
        }
        Ok(())
    }

    /// The data that `value` is, if a change to it here is certain to happen, and to happen once.
    pub(super) fn editable(&self, value: &ProgramValue) -> Option<DataId> {
        let ProgramValue::Data(id) = *value else { return None };
        let data = &self.heap[id];
        (data.region == self.context.region && data.change.is_none()).then_some(id)
    }

    fn spoil_written(&mut self, changed: &'p Expression<'a>, span: Span) -> Result<(), Fault> {
        let value = self.evaluate(changed)?;
        self.spoil(&value, span);
        Ok(())
    }

    /// Notes that the statement at `span` changes `value` in a way that cannot be applied.
    pub(super) fn spoil(&mut self, value: &ProgramValue, span: Span) {
        for link in value.links(span) {
            self.heap.spoil(link, &self.change(link.data, "changes", span));
        }
    }

    /// The error for a tree that the statement at `span` alters. `changes` is the verb of the
    /// message: "changes" or "may change".
    pub(super) fn change(&self, id: DataId, changes: &str, span: Span) -> Fault {
        let name = match self.heap.lineage(id).find_map(|id| self.heap[id].home) {
            Some(slot) => format!("`{}`", excerpt(slot.name)),
            None => "the data".to_owned(),
        };
        Fault::new(format!("this {changes} {name}, and no code is run here"))
            .hint("write the tree as it is to be searched, or make this line a comment")
            .at(span)
    }
}
