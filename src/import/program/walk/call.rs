//! Calls of the functions and classes that the file defines.

use super::super::heap::not_run;
use super::super::syntax::{Argument, CallExpression, Expression, ExpressionKind, FunctionId};
use super::super::value::{ProgramValue, Relation};
use super::super::variables::{FIELDS, GLOBALS, ScopeId};
use super::super::vocabulary::{changes_argument, names_builder, picking_side};
use super::{Context, Walker};
use crate::base::{Fault, Span};

/// How often a function is entered for calls that give it no data. Later calls would find the same.
const MOST_ENTRIES: usize = 16;

/// A call, with its arguments evaluated.
pub struct Invocation<'p, 'a> {
    /// The last name of the callee, or nothing.
    pub name: &'a str,
    /// What stands before the dot, in the call of a method.
    pub receiver: Option<ProgramValue<'a>>,
    pub arguments: Vec<Given<'p, 'a>>,
    pub callee_span: Span,
    pub span: Span,
    pub is_result_used: bool,
}

/// An argument.
pub struct Given<'p, 'a> {
    pub keyword: Option<&'a str>,
    pub written: &'p Expression<'a>,
    pub value: ProgramValue<'a>,
}

/// A function of the file, ready to be entered.
#[derive(Clone)]
pub struct Callee<'a> {
    pub id: FunctionId,
    /// The scope around the function's own.
    pub outer: ScopeId,
    /// The object whose method it is.
    pub instance: Option<ProgramValue<'a>>,
}

/// The parameters of a function, each with its value.
pub type Bindings<'a> = Vec<(&'a str, ProgramValue<'a>)>;

impl<'a> Invocation<'_, 'a> {
    /// The receiver and the arguments.
    pub fn inputs(&self) -> Vec<ProgramValue<'a>> {
        let arguments = self.arguments.iter().map(|given| &given.value);
        self.receiver.iter().chain(arguments).cloned().collect()
    }
}

impl<'p, 'a> Walker<'p, 'a> {
    pub(super) fn call(
        &mut self,
        call: &'p CallExpression<'a>,
        span: Span,
        is_result_used: bool,
    ) -> Result<ProgramValue<'a>, Fault> {
        let name = call.callee.last_name().unwrap_or_default();
        let (receiver, callee) = match &call.callee.form {
            ExpressionKind::Member(object, _) => (Some(self.evaluate(object)?), None),
            _ if picking_side(name).is_some() => (None, None),
            _ => (None, Some(self.evaluate(&call.callee)?)),
        };
        let pick = picking_side(callee.as_ref().and_then(ProgramValue::word).unwrap_or(name));
        let context = Context { under_pick: pick.or(self.context.under_pick), ..self.context };
        let arguments = self.within(context, |walker| walker.arguments(name, &call.arguments))?;
        let callee_span = call.callee.span;
        let invocation =
            Invocation { name, receiver, arguments, callee_span, span, is_result_used };
        if let Some(side) = pick {
            return self.pick(side, &invocation);
        }
        if self.classes.contains(name) {
            return self.construct(&invocation);
        }
        match self.resolve(&invocation, callee.as_ref()) {
            Some(callee) => self.invoke(&callee, &invocation),
            None => self.library_call(&invocation),
        }
    }

    /// The arguments of a call of `name`. Those in `*list` and `**dict` are spread if they are known.
    fn arguments(
        &mut self,
        name: &str,
        written: &'p [Argument<'a>],
    ) -> Result<Vec<Given<'p, 'a>>, Fault> {
        let own = self.functions.find(name, written.len(), "").map(|id| self.functions.get(id));
        let mut arguments = Vec::new();
        for (place, Argument { keyword, value: written }) in written.iter().enumerate() {
            if let ExpressionKind::Unary("*", spread) = &written.form
                && spread.name().is_some()
                && let ProgramValue::Data(id) = self.evaluate(spread)?
                && picking_side(name).is_none()
                && let Some(items) = self.heap.spread(id)?
            {
                arguments.extend(items.into_iter().map(|(keyword, value)| Given {
                    keyword,
                    written: spread,
                    value,
                }));
                continue;
            }
            let parameter = own.and_then(|own| own.parameters.get(place));
            let is_reference =
                parameter.map_or(changes_argument(name), |parameter| parameter.is_reference);
            let value = if is_reference { self.place(written)? } else { self.evaluate(written)? };
            arguments.push(Given { keyword: *keyword, written, value });
        }
        Ok(arguments)
    }

    /// The function of the file that a call means, if any. `callee` is the value of its name.
    fn resolve(
        &self,
        invocation: &Invocation<'p, 'a>,
        callee: Option<&ProgramValue<'a>>,
    ) -> Option<Callee<'a>> {
        let count = invocation.arguments.len();
        if let Some(&ProgramValue::Function(id, outer)) = callee
            && (self.functions.takes(id, count) || self.language.assigns_locally())
        {
            return Some(Callee { id, outer, instance: None });
        }
        let instance = match &invocation.receiver {
            Some(ProgramValue::Data(_)) => return None,
            Some(receiver) => Some(receiver.clone()),
            None => self.own_instance(),
        };
        let class = match &instance {
            Some(ProgramValue::Instance(_, class)) => self.text.slice(*class),
            Some(other) => other.word().unwrap_or(self.frame.class),
            None => self.frame.class,
        };
        let id = self.functions.find(invocation.name, count, class)?;
        // `random.shuffle` is not the file's own `shuffle`, nor is `parts.append` its `append`.
        let is_method = !self.functions.get(id).class.is_empty();
        let is_foreign =
            invocation.receiver.is_some() && (!is_method || !self.functions.takes(id, count));
        (!is_foreign).then(|| self.method(id, instance))
    }

    /// The value of `this`.
    fn own_instance(&self) -> Option<ProgramValue<'a>> {
        let slot = self.variables.find(self.frame.scope, "this")?;
        self.variables.get(slot).cloned()
    }

    pub(super) fn method(&self, id: FunctionId, instance: Option<ProgramValue<'a>>) -> Callee<'a> {
        let outer = match instance {
            _ if self.language.assigns_locally() || self.functions.get(id).class.is_empty() => {
                GLOBALS
            }
            Some(ProgramValue::Instance(fields, _)) => fields,
            _ => FIELDS,
        };
        Callee { id, outer, instance }
    }

    fn construct(&mut self, invocation: &Invocation<'p, 'a>) -> Result<ProgramValue<'a>, Fault> {
        let fields = self.variables.new_scope(FIELDS);
        let instance = ProgramValue::Instance(fields, self.text.span(invocation.name));
        if let Some(id) = self.functions.constructor(invocation.name, invocation.arguments.len()) {
            self.invoke(&self.method(id, Some(instance.clone())), invocation)?;
        }
        Ok(instance)
    }

    pub(super) fn invoke(
        &mut self,
        callee: &Callee<'a>,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<ProgramValue<'a>, Fault> {
        let is_in_recursion = self.note_recursive_call(callee.id, invocation)?;
        if self.active.contains(&callee.id) {
            return Ok(Self::result_of(invocation, Relation::Derived));
        }
        let bindings = self.bindings(callee, invocation)?;
        if !is_in_recursion && self.may_be_search(callee.id)? {
            return self.probe(callee, &bindings, invocation);
        }
        let has_data = invocation
            .inputs()
            .iter()
            .any(|input| input.has_links() || matches!(input, ProgramValue::Instance(..)));
        if !has_data
            && self.entries[callee.id] >= MOST_ENTRIES
            && !self.functions.reaches_recursion(callee.id)?
        {
            return Ok(Self::result_of(invocation, Relation::Derived));
        }
        let searches_before = self.searches.len();
        match self.enter(callee, bindings)? {
            // What a function does to its own lists is not followed, so its result may hold anything.
            ProgramValue::Unknown(_) | ProgramValue::Instance(..)
                if self.searches.len() == searches_before && has_data =>
            {
                Ok(self.made_by(callee.id, invocation, &invocation.inputs())?)
            }
            result => Ok(result),
        }
    }

    /// The result of the function `id`, which has read `sources`.
    pub(super) fn made_by(
        &mut self,
        id: FunctionId,
        invocation: &Invocation<'p, 'a>,
        sources: &[ProgramValue<'a>],
    ) -> Result<ProgramValue<'a>, Fault> {
        let classes = self.classes;
        let makes_objects = self.functions.reach(id)?.iter().any(|name| classes.contains(name));
        let is_builder = makes_objects || names_builder(invocation.name);
        let relation = if is_builder { Relation::Rebuilt } else { Relation::Derived };
        Ok(ProgramValue::from_sources(
            sources,
            relation,
            not_run(invocation.name).at(invocation.callee_span),
            invocation.span,
        ))
    }

    /// The unknown result of a call, in this `relation` to what it is given.
    pub(super) fn result_of(
        invocation: &Invocation<'p, 'a>,
        relation: Relation,
    ) -> ProgramValue<'a> {
        let reason = not_run(invocation.name).at(invocation.callee_span);
        ProgramValue::from_sources(&invocation.inputs(), relation, reason, invocation.span)
    }
}

/// Whether an argument is `*list` or `**dict`, whose items are not known.
pub(super) fn is_spread(given: &Given) -> bool {
    matches!(given.written.form, ExpressionKind::Unary("*", _))
}
