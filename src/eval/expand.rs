//! The forms that are short for others. Each is a template in the language itself.

use crate::base::{Fault, Span};
use crate::syntax::{Dialect, Form, Parser, Shape, items};
use itertools::Itertools;
use std::slice::from_ref;

/// What the function of a `for` gives in place of an item. No text can spell these keywords.
pub const SKIP: &str = " skip";
pub const STOP: &str = " stop";

/// The form that `(name forms…)` is short for, unless it has the wrong shape.
pub fn expand(name: &str, forms: &[Form], span: Span) -> Result<Option<Form>, Fault> {
    let fill = |template: &str, parts: &[&[Form]]| fill(template, parts, span);
    let (Some(first), rest) = (forms.first(), forms.get(1..).unwrap_or_default()) else {
        return Ok(None);
    };
    let (one, bindings) =
        (from_ref(first), if let Shape::Vector(items) = &first.shape { &items[..] } else { &[] });
    let is_branch = (1..=2).contains(&rest.len());
    let (then, otherwise) = rest.split_at(rest.len().min(1));
    let bound = |template: &str| fill(template, &[&bindings[..1], &bindings[1..], then, otherwise]);
    let arrow = if name.ends_with(">>") { "->>" } else { "->" };
    Ok(Some(match (name, bindings.len()) {
        ("when", _) => fill("(if $0 (do $1))", &[one, rest]),
        ("when-not", _) => fill("(if $0 nil (do $1))", &[one, rest]),
        ("if-not", _) if is_branch => fill("(if $0 (do $2) $1)", &[one, then, otherwise]),
        ("if-let", 2) if is_branch => bound("(let [%x $1] (if %x (let [$0 %x] $2) $3))"),
        ("if-some", 2) if is_branch => {
            bound("(let [%x $1] (if (nil? %x) (do $3) (let [$0 %x] $2)))")
        }
        ("when-let", 2) => fill("(if-let $0 (do $1))", &[one, rest]),
        ("when-some", 2) => fill("(if-some $0 (do $1))", &[one, rest]),
        ("when-first", 2) => bound("(when-let [%s (seq $1)] (let [$0 (first %s)] $2 $3))"),
        ("dotimes", 2) => bound("(doseq [$0 (range $1)] $2 $3)"),
        ("doseq", _) => fill("(dorun (for $0 (do $1)))", &[one, rest]),
        ("while", _) => fill("(loop [] (when $0 $1 (recur)))", &[one, rest]),
        ("for", 2..) if bindings.len().is_multiple_of(2) && rest.len() == 1 => {
            return comprehension(bindings, &rest[0], span);
        }
        ("letfn", _) if matches!(first.shape, Shape::Vector(_)) => {
            return letfn(bindings, rest, span);
        }
        ("case", _) => {
            let test = |constants: &Form| {
                let is_list = matches!(
                    constants.shape,
                    Shape::Call(_) | Shape::Headless(..) | Shape::Tree(_)
                );
                let all = items(constants).unwrap_or_else(|| constants.parts().to_vec());
                let all = if is_list { &all[..] } else { from_ref(constants) };
                let tests: Vec<Form> = all
                    .iter()
                    .map(|it| fill("(= %x (quote $0))", &[from_ref(it)]))
                    .try_collect()?;
                fill("(or $0)", &[&tests])
            };
            fill("(let [%x $0] (cond $1))", &[one, &cases(rest, test, span)?])
        }
        ("condp", _)
            if rest
                .iter()
                .any(|form| matches!(&form.shape, Shape::Keyword(word) if &**word == ">>")) =>
        {
            Err(Fault::new("`:>>` is Clojure's, and lazymax does not have it").at(span))
        }
        ("condp", _) if !rest.is_empty() => {
            let test = |value: &Form| fill("(%f $0 %x)", &[from_ref(value)]);
            fill("(let [%f $0 %x $1] (cond $2))", &[one, then, &cases(otherwise, test, span)?])
        }
        ("cond->" | "cond->>", _) if rest.len().is_multiple_of(2) => {
            let step = |pair: &[Form]| {
                fill(&format!("(if $0 ({arrow} %x $1) %x)"), &[&pair[..1], &pair[1..]])
            };
            let steps: Vec<Form> = rest.chunks(2).map(step).try_collect()?;
            fill("(as-> $0 %x $1)", &[one, &steps])
        }
        ("some->" | "some->>", _) => {
            let step = |step: &Form| {
                fill(&format!("(if (nil? %x) nil ({arrow} %x $0))"), &[from_ref(step)])
            };
            let steps: Vec<Form> = rest.iter().map(step).try_collect()?;
            fill("(as-> $0 %x $1)", &[one, &steps])
        }
        ("as->", _) if !rest.is_empty() => {
            let values = one.iter().chain(otherwise);
            let bindings = values.flat_map(|value| [rest[0].clone(), value.clone()]).collect_vec();
            fill("(let [$0] $1)", &[&bindings, then])
        }
        ("lazy-cat", _) => {
            let parts: Vec<Form> =
                forms.iter().map(|part| fill("(lazy-seq $0)", &[from_ref(part)])).try_collect()?;
            fill("(concat $0)", &[&parts])
        }
        _ => return Ok(None),
    }?))
}

/// The cases of a `cond`, with the default or else an error at their end.
fn cases(
    forms: &[Form],
    test: impl Fn(&Form) -> Result<Form, Fault>,
    span: Span,
) -> Result<Vec<Form>, Fault> {
    let (pairs, default) = forms.as_chunks::<2>();
    let failure = fill("(error \"no case fits\" %x)", &[], span)?;
    let last = [fill("true", &[], span)?, default.first().cloned().unwrap_or(failure)];
    let pairs = pairs.iter().map(|[constant, value]| Ok([test(constant)?, value.clone()]));
    pairs.chain([Ok(last)]).flatten_ok().collect()
}

/// From the inside out, each sequence wraps what follows it in a function.
fn comprehension(bindings: &[Form], body: &Form, span: Span) -> Result<Option<Form>, Fault> {
    let [skip, stop] = [SKIP, STOP].map(|name| [Form { shape: Shape::Keyword(name.into()), span }]);
    let (mut form, mut walk) = (body.clone(), "for each");
    for [left, right] in bindings.as_chunks::<2>().0.iter().rev() {
        let (right, inner) = (from_ref(right), from_ref(&form));
        form = match &left.shape {
            Shape::Keyword(_) if std::ptr::eq(left, bindings.as_ptr()) => return Ok(None),
            _ if left.is_keyword("when") => fill("(if $0 $1 $2)", &[right, inner, &skip], span)?,
            _ if left.is_keyword("while") => fill("(if $0 $1 $2)", &[right, inner, &stop], span)?,
            _ if left.is_keyword("let") => fill("(let $0 $1)", &[right, inner], span)?,
            _ => {
                let parameters = fill("[$0]", &[from_ref(left)], span)?;
                Form::calling(
                    std::mem::replace(&mut walk, "for all"),
                    [right[0].clone(), parameters, form],
                    span,
                )
            }
        };
    }
    Ok(Some(form))
}

/// One function makes any of them by its number, so that they see each other with no cycle to free.
fn letfn(functions: &[Form], body: &[Form], span: Span) -> Result<Option<Form>, Fault> {
    let Some(names) =
        functions.iter().map(|function| function.parts().first()).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    let made = |(index, name): (usize, &&Form)| {
        Ok::<_, Fault>([(*name).clone(), fill(&format!("(%make {index})"), &[], span)?])
    };
    let all: Vec<Form> = names.iter().enumerate().map(made).flatten_ok().try_collect()?;
    let mut choices = Vec::new();
    for (index, function) in functions.iter().enumerate() {
        let (name, rest) = function.parts().split_at(1);
        // A function sees itself by name, and makes the others only when it is called.
        let others = [&all[..2 * index], &all[2 * index + 2..]].concat();
        let template = if others.is_empty() {
            "(fn $0 $1)"
        } else {
            "(fn [& %all] (let [$2] (apply (fn $0 $1) %all)))"
        };
        choices.extend([
            fill(&index.to_string(), &[], span)?,
            fill(template, &[name, rest, &others], span)?,
        ]);
    }
    fill("(let [%make (fn %make [%n] (case %n $0)) $1] $2)", &[&choices, &all, body], span)
        .map(Some)
}

/// `template` with `parts[N]` in place of `$N`. Its names mean the built-ins, whatever is defined, and
/// those that start with `%` are out of the user's reach.
fn fill(template: &str, parts: &[&[Form]], span: Span) -> Result<Form, Fault> {
    fn filled(form: &Form, parts: &[&[Form]], span: Span) -> Vec<Form> {
        let inner = || form.parts().iter().flat_map(|part| filled(part, parts, span));
        let shape = match (&form.shape, form.name()) {
            (_, Some(name)) if let Some(index) = name.strip_prefix('$') => {
                return index.parse().map_or(Vec::new(), |index: usize| parts[index].to_vec());
            }
            (_, Some("nil" | "true" | "&")) => form.shape.clone(),
            (_, Some(name)) if name.starts_with('%') => Shape::Name(format!(" {name}").into()),
            (_, Some(name)) => Shape::Name(format!(":{name}").into()),
            (Shape::Call(_), _) => Shape::Call(inner().collect()),
            (Shape::Vector(_), _) => Shape::Vector(inner().collect()),
            (shape, _) => shape.clone(),
        };
        vec![Form { shape, span }]
    }
    let mut parser = Parser::new(template, Span::PRELUDE);
    parser.dialect = Dialect::Clojure;
    let form = parser.next_form()?.and_then(|form| filled(&form, parts, span).pop());
    form.ok_or_else(|| Fault::new("this has the wrong shape"))
}
