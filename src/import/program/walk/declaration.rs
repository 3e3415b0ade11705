//! What the type in a declaration does to the value that it is given.

use super::super::syntax::{Assignment, Expression, ExpressionKind};
use super::super::value::{DataId, Link, ProgramValue, Relation};
use super::Walker;
use crate::base::{Fault, Num, Span};
use crate::import::literal::Literal;

impl<'p, 'a> Walker<'p, 'a> {
    /// Makes `value` unknown if the type that `assignment` declares would alter it: C fills an array
    /// with zeros up to its sizes, and drops the fraction of an `int`.
    pub(super) fn check_declared_type(
        &mut self,
        assignment: &'p Assignment<'a>,
        value: &mut ProgramValue<'a>,
        span: Span,
    ) -> Result<(), Fault> {
        let is_int = assignment.declaration.split([' ', '[', '<', '>']).any(|word| word == "int");
        let is_fraction = value.number().is_some_and(has_fraction);
        if is_int && is_fraction {
            *value = ProgramValue::unknown(Fault::new("this `int` is given a fraction").at(span));
        }
        if let ProgramValue::Data(id) = *value
            && is_int
            && let Ok(literal) = self.heap.snapshot(id)?.literal
            && let Some(item) =
                literal.descendants().find(|item| item.number().is_some_and(has_fraction))
        {
            let fault = Fault::new("this `int` is given a fraction").at(item.span);
            self.heap.spoil(Link { data: id, relation: Relation::Same, span }, &fault);
        }
        let mut sizes = Vec::new();
        let mut target = &assignment.target;
        while let ExpressionKind::Index(parts) = &target.form {
            sizes.push(self.evaluate(&parts[1])?.number().and_then(Num::whole::<usize>));
            target = &parts[0];
        }
        sizes.reverse();
        if let ProgramValue::Data(id) = *value
            && !self.fills(id, &sizes)?
        {
            let fault = Fault::new("this data does not fill the sizes that are declared for it")
                .hint(
                    "write every item, with curly brackets around each row, or leave the size out",
                )
                .at(assignment.target.span);
            self.heap.spoil(Link { data: id, relation: Relation::Same, span }, &fault);
        }
        Ok(())
    }

    /// Whether the data has these sizes, from the outermost on. A row may lie in a far larger buffer.
    fn fills(&mut self, id: DataId, sizes: &[Option<usize>]) -> Result<bool, Fault> {
        let len = self.heap.len(id).unwrap_or(0);
        if let [size] = sizes {
            return Ok(size.is_none_or(|size| size == len || size > 2 * len));
        }
        if sizes.iter().all(Option::is_none) {
            return Ok(true);
        }
        let Ok(literal) = self.heap.snapshot(id)?.literal else { return Ok(true) };
        let mut level = vec![&*literal];
        for size in sizes {
            if !level.iter().all(|list| is_list_of(list, *size)) {
                return Ok(false);
            }
            level = level.iter().filter_map(|list| list.items()).flatten().collect();
        }
        Ok(true)
    }
}

/// The `values` of `int values[8]` or `int *values`.
pub fn declared_variable<'e, 'a>(
    target: &'e Expression<'a>,
    value: &Expression,
) -> &'e Expression<'a> {
    match &target.form {
        ExpressionKind::Index(parts)
            if value.is_container() || matches!(value.form, ExpressionKind::Unread(..)) =>
        {
            declared_variable(&parts[0], value)
        }
        ExpressionKind::Binary("*" | "&", parts) => declared_variable(&parts[1], value),
        ExpressionKind::Unary("&", inner) => inner,
        _ => target,
    }
}

fn has_fraction(number: &Num) -> bool {
    number.is_finite() && !number.is_integer()
}

/// Whether `list` is a list of `size` items, or of any number if no size is declared.
fn is_list_of(list: &Literal, size: Option<usize>) -> bool {
    list.items().is_some_and(|items| size.is_none_or(|size| size == items.len()))
}
