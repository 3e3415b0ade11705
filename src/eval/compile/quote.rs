//! `quote`: a form as data.

use crate::base::{Fault, guard};
use crate::eval::map::Map;
use crate::eval::seq::SeqCursor;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::eval::vector::Vector;
use crate::syntax::{Form, Shape};
use itertools::Itertools;

pub fn quoted(form: &Form) -> Result<Value, Fault> {
    guard::check_stack()?;
    Ok(match &form.shape {
        Shape::Number(number) => number.clone().into(),
        Shape::Text(text) => Value::text(text),
        Shape::Keyword(name) => Value::keyword(name),
        Shape::Name(name) => match &**name {
            "nil" => Value::Nil,
            "true" => true.into(),
            "false" => false.into(),
            _ => Value::Symbol(name.to_string().into()),
        },
        Shape::Vector(items) => Value::vector(each_quoted(items)?),
        Shape::Map(items) => {
            let entries = each_quoted(items)?.into_iter().tuples();
            Value::Map(
                Map::default().with_all(entries.map(|(key, value)| (key, Lazy::Now(value))))?,
            )
        }
        // The parser has written `#{…}` and `()` as calls.
        Shape::Call(items) if items[0].name() == Some(":hash-set") => {
            let members = each_quoted(&items[1..])?.into_iter();
            Value::Set(Map::default().with_all(members.map(|member| (member, Lazy::default())))?)
        }
        Shape::Call(items) if items[0].name() == Some(":list") => quoted_list(&[])?,
        Shape::Call(_) | Shape::Headless(..) => quoted_list(form.parts())?,
        Shape::Tree(tree) | Shape::LiteralVector(tree) => Vector::unpack(tree),
        Shape::Function(_) | Shape::Tagged(_) => {
            return Err(Fault::new("this cannot be quoted").at(form.span));
        }
    })
}

fn each_quoted(forms: &[Form]) -> Result<Vec<Value>, Fault> {
    forms.iter().map(quoted).collect()
}

fn quoted_list(forms: &[Form]) -> Result<Value, Fault> {
    let items = Value::vector(each_quoted(forms)?);
    Ok(SeqCursor::new(items)?.into_value())
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::run;

    #[test]
    fn nothing_in_a_quoted_form_is_called_or_looked_up() {
        assert_eq!(run("'(inc x nil {:a #{1}} ())"), "[inc x nil {:a #{1}} []]");
    }
}
