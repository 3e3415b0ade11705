//! Calls of functions and methods that the file does not define. Their names say what they do.

use super::super::heap::{HeapContent, ObjectFields};
use super::super::syntax::ExpressionKind;
use super::super::value::{Link, ProgramValue, Relation};
use super::super::vocabulary::{
    changes_argument, changes_receiver, copy_depth, gives_items, lists_arguments, names_builder,
    only_reads, rearranges,
};
use super::call::{Given, Invocation};
use super::probe::Among;
use super::{Context, Walker};
use crate::base::{Fault, Num};
use crate::import::lexical::numeral;
use crate::import::literal::LiteralKind;
use crate::search::{Score, Side};

impl<'p, 'a> Walker<'p, 'a> {
    pub(super) fn library_call(
        &mut self,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<ProgramValue<'a>, Fault> {
        if let Some(constant) = self.constant_result(invocation) {
            return Ok(ProgramValue::scalar(LiteralKind::Number(constant), invocation.span));
        }
        if let Some(data) = self.data_result(invocation)? {
            return Ok(data);
        }
        self.call_back(invocation)?;
        if self.note_undefined_search(invocation)? {
            return Ok(Self::search_result(invocation));
        }
        self.apply_effects(invocation)?;
        let relation = match invocation.name {
            name if gives_items(name) => Relation::Part,
            name if rearranges(name) => Relation::Rearranged,
            name if names_builder(name) || name.starts_with(char::is_uppercase) => {
                Relation::Rebuilt
            }
            _ => Relation::Derived,
        };
        Ok(Self::result_of(invocation, relation))
    }

    /// `max(…)` or `min(…)`, which makes the choice of `side`.
    pub(super) fn pick(
        &mut self,
        side: Side,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<ProgramValue<'a>, Fault> {
        if let Some(constant) = self.constant_result(invocation) {
            return Ok(ProgramValue::scalar(LiteralKind::Number(constant), invocation.span));
        }
        self.note_last_ply(side, invocation)?;
        let context = Context { under_pick: Some(side), ..self.context };
        self.within(context, |walker| walker.call_back(invocation))?;
        let among = match invocation.arguments.as_slice() {
            arguments if arguments.iter().any(|given| given.keyword == Some("axis")) => {
                Among::EachRow
            }
            [_, Given { keyword: None, .. }, ..] => Among::Two,
            _ => Among::List,
        };
        self.note_pick(side, among, false, invocation.span);
        Ok(Self::result_of(invocation, Relation::Part))
    }

    /// The result of `float('inf')`, `len(values)` and the like.
    fn constant_result(&self, invocation: &Invocation) -> Option<Num> {
        let has_limits = invocation
            .receiver
            .as_ref()
            .and_then(ProgramValue::word)
            .is_some_and(|word| word.contains("numeric_limits"));
        let inputs = invocation.inputs();
        match (invocation.name, inputs.as_slice()) {
            ("max" | "infinity", _) if has_limits => Some(Num::Infinity),
            ("lowest", _) if has_limits => Some(Num::NegInfinity),
            ("min", _) if has_limits && !self.is_for_floats(invocation) => Some(Num::NegInfinity),
            ("len" | "size", [ProgramValue::Data(id)]) => self.heap.len(*id).map(Num::from),
            ("float" | "double" | "Number" | "int" | "long", [value]) => {
                let number =
                    value.number().cloned().or_else(|| numeral(value.word()?.trim())?.ok())?;
                match invocation.name {
                    "int" | "long" => number.quot(&Num::ONE).ok(),
                    _ => Some(number),
                }
            }
            ("abs", [value]) => {
                value.number().map(|number| number.clone().max(number.clone().negate()))
            }
            _ => None,
        }
    }

    fn is_for_floats(&self, invocation: &Invocation) -> bool {
        self.text.slice(invocation.callee_span).contains("<double>")
            || self.text.slice(invocation.callee_span).contains("<float>")
    }

    /// The result of a call that makes data, or copies it.
    fn data_result(
        &mut self,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<Option<ProgramValue<'a>>, Fault> {
        let Invocation { name, receiver, arguments, span, .. } = invocation;
        let region = self.context.region;
        if matches!(*name, "dict" | "OrderedDict") && arguments.iter().all(has_keyword) {
            let mut fields = ObjectFields::default();
            for (keyword, given) in
                arguments.iter().filter_map(|given| Some((given.keyword?, given)))
            {
                fields.push(keyword.into(), self.text.span(keyword), given.value.clone());
            }
            return Ok(Some(ProgramValue::Data(self.heap.add(
                HeapContent::Object(fields),
                *span,
                region,
            ))));
        }
        let is_on_data = receiver.as_ref().is_some_and(ProgramValue::has_links);
        if lists_arguments(name)
            && !is_on_data
            && !matches!(receiver.as_ref().and_then(ProgramValue::word), Some("Map"))
        {
            let items = arguments.iter().map(|given| given.value.clone()).collect();
            return Ok(Some(ProgramValue::Data(self.heap.add(
                HeapContent::List('[', items),
                *span,
                region,
            ))));
        }
        let Some(is_deep) = copy_depth(name) else { return Ok(None) };
        let arguments: Vec<&Given> =
            arguments.iter().filter(|given| !keeps_values(given)).collect();
        let original = match (receiver, arguments.as_slice()) {
            (Some(ProgramValue::Data(id)), []) => *id,
            // A literal that is only wrapped in a call needs no copy.
            (_, [given @ Given { value: ProgramValue::Data(_), .. }])
                if given.written.is_container() && !is_on_data =>
            {
                return Ok(Some(given.value.clone()));
            }
            (_, [Given { value: ProgramValue::Data(id), .. }]) if !is_on_data => *id,
            _ => return Ok(None),
        };
        // The list of a dict is that of its keys.
        if self.heap.is_object(original) && matches!(*name, "list" | "tuple" | "from") {
            return Ok(None);
        }
        self.heap.copy(original, is_deep, region).map(|copy| Some(ProgramValue::Data(copy)))
    }

    /// Applies or notes what a call does to the data that it is given.
    fn apply_effects(&mut self, invocation: &Invocation<'p, 'a>) -> Result<(), Fault> {
        let Invocation { name, receiver, arguments, span, is_result_used, .. } = invocation;
        if matches!(*name, "exec" | "globals" | "locals" | "vars") && receiver.is_none() {
            for data in 0..self.heap.next_id() {
                let link = Link { data, relation: Relation::Same, span: *span };
                self.heap.spoil(link, &self.change(data, "may change", *span));
            }
        }
        if let Some(receiver) = receiver.as_ref().filter(|receiver| receiver.has_links()) {
            let is_for_effect = !is_result_used && !only_reads(name) && !gives_items(name);
            if !self.append(receiver, invocation)? && (changes_receiver(name) || is_for_effect) {
                self.spoil(receiver, *span);
            }
            return Ok(());
        }
        for given in arguments {
            // `scanf("%d", &x)` and the like assign to a variable.
            if let ExpressionKind::Unary("&", variable) = &given.written.form
                && given.value.number().is_some()
            {
                self.store(variable, Self::result_of(invocation, Relation::Derived), *span)?;
            } else if changes_argument(name) {
                self.spoil(&given.value, *span);
            } else if !is_result_used && !only_reads(name) {
                for link in given.value.links(*span).into_iter().filter(|link| link.is_shared()) {
                    self.heap.suspect(link.data, &self.change(link.data, "may change", *span));
                }
            }
        }
        Ok(())
    }

    /// Applies `list.append(item)`, if the call is that and is certain. Says whether it has.
    fn append(
        &mut self,
        list: &ProgramValue<'a>,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<bool, Fault> {
        if matches!(invocation.name, "append" | "push" | "push_back")
            && let [Given { value: item @ (ProgramValue::Scalar(_) | ProgramValue::Data(_)), .. }] =
                invocation.arguments.as_slice()
            && let Some(id) = self.editable(list)
            && let HeapContent::List(_, items) = self.heap.edit(id)?
        {
            items.push(item.clone());
            return Ok(true);
        }
        Ok(false)
    }
}

fn has_keyword(given: &Given) -> bool {
    given.keyword.is_some()
}

/// Whether this is a `dtype` under which an array keeps the numbers as they are.
fn keeps_values(given: &Given) -> bool {
    given.keyword == Some("dtype") && matches!(given.value.word(), Some("float" | "object"))
}
