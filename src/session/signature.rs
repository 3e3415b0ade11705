//! The parameters and the docstring of a definition.

use crate::builtins::LIBRARY;
use crate::syntax::{Form, Parser, Shape};
use itertools::Itertools;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Signature {
    /// A call for each number of arguments, such as `(f a b)`. A plain value has none.
    calls: Vec<String>,
    pub docstring: Option<Rc<str>>,
    /// Whether the value is written as a call of `table`.
    pub is_table: bool,
}

impl Signature {
    /// The signature of a `def` or a `defn`, which stands in `text`.
    pub fn of_definition(form: &Form, text: &str) -> Signature {
        let [head, name, rest @ ..] = form.parts() else { return Signature::default() };
        let docstring = match rest {
            [Form { shape: Shape::Text(docstring), .. }, _, ..] => Some(docstring.clone()),
            _ => None,
        };
        let arities = match rest.last().map(Form::parts) {
            _ if matches!(head.name(), Some("defn" | "defn-")) => rest,
            Some([head, arities @ ..]) if head.name() == Some("fn") => arities,
            _ => &[],
        };
        let name = name.name().unwrap_or_default();
        let calls = parameter_lists(arities, text).into_iter().map(|list| call(name, list));
        let value_head = rest.last().and_then(|value| value.parts().first());
        let is_table = arities.is_empty() && value_head.and_then(Form::name) == Some("table");
        Signature { calls: calls.collect(), docstring, is_table }
    }

    pub fn of_prelude(name: &str) -> Option<Signature> {
        let (_, text) = LIBRARY.source(name)?;
        let form = Parser::of_library(text).next_form().ok()??;
        Some(Signature::of_definition(&form, text))
    }

    /// All the ways to call it, if it is a function.
    pub fn usage(&self) -> Option<String> {
        (!self.calls.is_empty()).then(|| self.calls.join(" "))
    }
}

/// What stands within the square brackets of each arity.
fn parameter_lists<'a>(arities: &[Form], text: &'a str) -> Vec<&'a str> {
    if let Some(only) = arities.iter().find_map(|form| within_square_brackets(form, text)) {
        return vec![only];
    }
    let firsts = arities.iter().filter_map(|arity| arity.parts().first());
    firsts.filter_map(|first| within_square_brackets(first, text)).collect()
}

fn within_square_brackets<'a>(form: &Form, text: &'a str) -> Option<&'a str> {
    let written = text.get(form.span.start as usize..form.span.end as usize)?;
    written.strip_prefix('[')?.strip_suffix(']')
}

fn call(name: &str, parameters: &str) -> String {
    format!("({})", [name].into_iter().chain(parameters.split_whitespace()).join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signature(text: &str) -> Signature {
        Signature::of_definition(&Parser::new(text, 1).next_form().unwrap().unwrap(), text)
    }

    #[test]
    fn each_way_to_write_a_function_has_its_usage() {
        for (text, usage) in [
            ("(defn f \"Doc.\" [a\n [b c]] [a])", Some("(f a [b c])")),
            ("(defn f ([a] a) ([a b] b))", Some("(f a) (f a b)")),
            ("(def f (fn [] 1))", Some("(f)")),
            ("(def f [a])", None),
        ] {
            assert_eq!(signature(text).usage().as_deref(), usage, "{text}");
        }
    }

    #[test]
    fn a_string_that_is_the_value_is_no_docstring() {
        assert_eq!(signature("(def a \"Doc.\" 1)").docstring.as_deref(), Some("Doc."));
        assert_eq!(signature("(def a \"text\")").docstring, None);
    }
}
