//! Walking the body of a function, with its parameters bound to the arguments of a call.

use super::super::heap::{HeapContent, ObjectFields, not_run};
use super::super::syntax::{FunctionId, Rest};
use super::super::value::{ProgramValue, Relation};
use super::super::variables::Slot;
use super::call::{Bindings, Callee, Given, Invocation, is_spread};
use super::{Context, Frame, Walker};
use crate::base::Fault;
use std::collections::HashSet;

impl<'p, 'a> Walker<'p, 'a> {
    /// The value of each parameter: by position, by keyword, or by default.
    pub(super) fn bindings(
        &mut self,
        callee: &Callee<'a>,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<Bindings<'a>, Fault> {
        let has_spread = invocation.arguments.iter().any(is_spread);
        let positional = invocation.arguments.iter().filter(|given| given.keyword.is_none());
        let mut positional = positional.take_while(|given| !is_spread(given));
        let mut bindings = Vec::new();
        for parameter in &self.functions.get(callee.id).parameters {
            if let Some(rest) = parameter.rest.filter(|_| !has_spread) {
                let content = match rest {
                    Rest::Positional => HeapContent::List(
                        '(',
                        positional.by_ref().map(|given| given.value.clone()).collect(),
                    ),
                    Rest::Keywords => {
                        HeapContent::Object(self.other_keywords(callee.id, invocation))
                    }
                };
                let data = self.heap.add(content, invocation.span, self.context.region);
                bindings.push((parameter.name, ProgramValue::Data(data)));
                continue;
            }
            let by_keyword =
                invocation.arguments.iter().find(|given| given.keyword == Some(parameter.name));
            let value = match (by_keyword.or_else(|| positional.next()), &parameter.default) {
                (Some(given), _) => given.value.clone(),
                (None, Some(default)) if !has_spread => self.evaluate(default)?,
                (None, _) => ProgramValue::unknown(
                    Fault::new("this argument is not known").at(invocation.span),
                ),
            };
            bindings.push((parameter.name, value));
        }
        Ok(bindings)
    }

    /// The keyword arguments for which the function `id` has no parameter.
    fn other_keywords(&self, id: FunctionId, invocation: &Invocation<'p, 'a>) -> ObjectFields<'a> {
        let parameters = &self.functions.get(id).parameters;
        let mut fields = ObjectFields::default();
        for given in &invocation.arguments {
            if let Some(keyword) =
                given.keyword.filter(|keyword| parameters.iter().all(|own| own.name != *keyword))
            {
                fields.push(keyword.into(), given.written.span, given.value.clone());
            }
        }
        fields
    }

    /// Walks the body of a function, and gives what it returns.
    pub(super) fn enter(
        &mut self,
        callee: &Callee<'a>,
        bindings: Bindings<'a>,
    ) -> Result<ProgramValue<'a>, Fault> {
        let function = self.functions.get(callee.id);
        let scope = self.variables.new_scope(callee.outer);
        let was_given_data =
            self.frame.was_given_data || bindings.iter().any(|(_, value)| value.has_links());
        let mut frame = Frame::new(scope, function.class, function.span, was_given_data);
        let references = function.parameters.iter().filter(|parameter| parameter.is_reference);
        frame.references = references.map(|parameter| parameter.name).collect();
        let selves = callee
            .instance
            .iter()
            .flat_map(|instance| ["self", "this"].map(|name| (name, instance.clone())));
        for (name, value) in bindings.into_iter().chain(selves) {
            self.variables.set(Slot { scope, name }, value, function.span);
        }
        self.entries[callee.id] += 1;
        self.active.push(callee.id);
        let outer_frame = std::mem::replace(&mut self.frame, frame);
        self.block(&function.body)?;
        let frame = std::mem::replace(&mut self.frame, outer_frame);
        self.active.pop();
        let result = frame.returned.into_iter().reduce(|one, other| one.or(other, function.span));
        Ok(result
            .unwrap_or_else(|| ProgramValue::unknown(not_run(function.name).at(function.span))))
    }

    /// Enters the functions among the arguments of a call that the file does not define, such as
    /// that of `tree.forEach(…)`. They may be called any number of times, with any item of its data.
    pub(super) fn call_back(&mut self, invocation: &Invocation<'p, 'a>) -> Result<(), Fault> {
        let inputs = invocation.inputs();
        let all = ProgramValue::from_sources(
            &inputs,
            Relation::Same,
            not_run(invocation.name),
            invocation.span,
        );
        for given in &invocation.arguments {
            let ProgramValue::Function(id, outer) = given.value else { continue };
            let function = self.functions.get(id);
            let item = all.any_item(invocation.span);
            let required =
                function.parameters.iter().filter(|parameter| parameter.default.is_none());
            let inner = Invocation {
                name: function.name,
                receiver: None,
                arguments: required
                    .map(|_| Given { keyword: None, written: given.written, value: item.clone() })
                    .collect(),
                callee_span: given.written.span,
                span: invocation.span,
                is_result_used: true,
            };
            let callee = Callee { id, outer, instance: None };
            self.repeatedly(|walker| walker.invoke(&callee, &inner))?;
        }
        Ok(())
    }

    /// Enters `main`, and then each function that nothing has called, for the trees within it.
    pub(super) fn uncalled_functions(&mut self) -> Result<(), Fault> {
        let functions = (0..self.functions.len()).map(|id| (id, self.functions.get(id)));
        let (mains, others): (Vec<_>, Vec<_>) =
            functions.partition(|(_, function)| function.name.eq_ignore_ascii_case("main"));
        let named_in_calls: HashSet<&str> =
            others.iter().flat_map(|(_, function)| &function.callees).copied().collect();
        let (inner, outermost): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|(_, function)| named_in_calls.contains(function.name));
        for (id, function) in mains.into_iter().chain(outermost).chain(inner) {
            let is_main = function.name.eq_ignore_ascii_case("main");
            if self.entries[id] > 0
                || function.name.is_empty()
                || (!is_main && self.functions.is_recursive(id)?)
            {
                continue;
            }
            let callee = self.method(id, None);
            let invocation = Invocation {
                name: function.name,
                receiver: None,
                arguments: Vec::new(),
                callee_span: function.span,
                span: function.span,
                is_result_used: false,
            };
            let bindings = self.bindings(&callee, &invocation)?;
            let context = match is_main {
                true => self.context,
                false => Context { is_uncalled: true, ..self.in_new_region() },
            };
            self.within(context, |walker| walker.enter(&callee, bindings))?;
        }
        Ok(())
    }
}
