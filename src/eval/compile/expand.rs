//! The forms that are short for others, as macros are in Clojure. Each is a template in the
//! language.
//!
//! In a template, `$0`, `$1` and so on stand for the lists of forms that are given with it. A name
//! that starts with `%` is one that the user's code cannot see. Any other name means the built-in,
//! whatever the user has defined.

use super::names::{FOR_ALL, FOR_EACH};
use crate::base::{Fault, Span};
use crate::eval::comprehension::{SKIP, STOP};
use crate::syntax::{Form, Parser, Shape};
use itertools::Itertools;
use std::slice::from_ref;

/// The form that `(name forms…)` is short for. There is none if `forms` have the wrong shape.
pub fn expand(name: &str, forms: &[Form], span: Span) -> Result<Option<Form>, Fault> {
    let Some((first, rest)) = forms.split_first() else { return Ok(None) };
    let expander = Expander { span };
    let subject = from_ref(first);
    let form = match (name, rest) {
        ("when", _) => expander.fill("(if $0 (do $1))", &[subject, rest]),
        ("when-not", _) => expander.fill("(if $0 nil (do $1))", &[subject, rest]),
        ("if-not", [_] | [_, _]) => {
            expander.fill("(if $0 (do $2) $1)", &[subject, &rest[..1], &rest[1..]])
        }
        ("doseq", _) => expander.fill("(dorun (for $0 (do $1)))", &[subject, rest]),
        ("while", _) => expander.fill("(loop [] (when $0 $1 (recur)))", &[subject, rest]),
        ("case", _) => expander.case(first, rest),
        ("condp", [value, clauses @ ..]) => expander.condp(first, value, clauses),
        ("cond->", _) if rest.len().is_multiple_of(2) => {
            expander.steps(first, rest.chunks(2), "(if $0 (-> %x $1) %x)")
        }
        ("cond->>", _) if rest.len().is_multiple_of(2) => {
            expander.steps(first, rest.chunks(2), "(if $0 (->> %x $1) %x)")
        }
        ("some->", _) => expander.steps(first, rest.chunks(1), "(if (nil? %x) nil (-> %x $0))"),
        ("some->>", _) => expander.steps(first, rest.chunks(1), "(if (nil? %x) nil (->> %x $0))"),
        ("as->", [alias, steps @ ..]) => expander.as_thread(first, alias, steps),
        ("lazy-cat", _) => {
            expander.fill("(concat $0)", &[&expander.fill_each("(lazy-seq $0)", forms)?])
        }
        _ => match &first.shape {
            Shape::Vector(bindings) => return expander.with_bindings(name, bindings, rest),
            _ => return Ok(None),
        },
    };
    form.map(Some)
}

/// Expands one form. All that it adds points at that form.
struct Expander {
    span: Span,
}

impl Expander {
    /// The forms that start with a vector of bindings.
    fn with_bindings(
        &self,
        name: &str,
        bindings: &[Form],
        body: &[Form],
    ) -> Result<Option<Form>, Fault> {
        let template = match (name, bindings, body) {
            ("for", _, [item]) => return self.comprehension(bindings, item),
            ("letfn", ..) => return self.letfn(bindings, body),
            ("if-let", [_, _], [_] | [_, _]) => "(let [%x $1] (if %x (let [$0 %x] $2) $3))",
            ("if-some", [_, _], [_] | [_, _]) => {
                "(let [%x $1] (if (nil? %x) (do $3) (let [$0 %x] $2)))"
            }
            ("when-let", [_, _], _) => "(if-let [$0 $1] (do $2 $3))",
            ("when-some", [_, _], _) => "(if-some [$0 $1] (do $2 $3))",
            ("when-first", [_, _], _) => "(when-let [%s (seq $1)] (let [$0 (first %s)] $2 $3))",
            ("dotimes", [_, _], _) => "(doseq [$0 (range $1)] $2 $3)",
            _ => return Ok(None),
        };
        let (pattern, value) = bindings.split_at(1);
        let (first_of_body, rest_of_body) = body.split_at(body.len().min(1));
        self.fill(template, &[pattern, value, first_of_body, rest_of_body]).map(Some)
    }

    fn case(&self, value: &Form, clauses: &[Form]) -> Result<Form, Fault> {
        let cases = self.cond_cases(clauses, |constants| {
            let tests = self.fill_each("(= %x (quote $0))", &case_constants(constants))?;
            self.fill("(or $0)", &[&tests])
        })?;
        self.fill("(let [%x $0] (cond $1))", &[from_ref(value), &cases])
    }

    fn condp(&self, test: &Form, value: &Form, clauses: &[Form]) -> Result<Form, Fault> {
        if clauses.iter().any(|form| form.is_keyword(">>")) {
            return Err(
                Fault::new("`:>>` is Clojure's, and lazymax does not have it").at(self.span)
            );
        }
        let cases =
            self.cond_cases(clauses, |other| self.fill("(%f $0 %x)", &[from_ref(other)]))?;
        self.fill("(let [%f $0 %x $1] (cond $2))", &[from_ref(test), from_ref(value), &cases])
    }

    /// The cases of a `cond` for `clauses`, which are pairs and perhaps a default. `test` makes a
    /// test of the first of each pair. Without a default, it is an error if no test holds.
    fn cond_cases(
        &self,
        clauses: &[Form],
        test: impl Fn(&Form) -> Result<Form, Fault>,
    ) -> Result<Vec<Form>, Fault> {
        let (pairs, default) = clauses.as_chunks::<2>();
        let mut cases = Vec::new();
        for [selector, result] in pairs {
            cases.extend([test(selector)?, result.clone()]);
        }
        cases.push(Form::named("true", self.span));
        cases.push(match default {
            [default] => default.clone(),
            _ => self.fill("(error \"no case fits\" %x)", &[])?,
        });
        Ok(cases)
    }

    /// Passes `first` through `template` once for each of `steps`. The value so far is `%x` there.
    fn steps<'a>(
        &self,
        first: &Form,
        steps: impl Iterator<Item = &'a [Form]>,
        template: &str,
    ) -> Result<Form, Fault> {
        let steps = steps.map(|step| self.fill(template, &[&step[..1], &step[1..]]));
        let steps: Vec<Form> = steps.try_collect()?;
        self.fill("(as-> $0 %x $1)", &[from_ref(first), &steps])
    }

    /// `as->`: a `let` that binds `alias` to `first`, and then to each step.
    fn as_thread(&self, first: &Form, alias: &Form, steps: &[Form]) -> Result<Form, Fault> {
        let values = [first].into_iter().chain(steps);
        let bindings = values.flat_map(|value| [alias.clone(), value.clone()]).collect_vec();
        self.fill("(let [$0] $1)", &[&bindings, from_ref(alias)])
    }

    /// `for`. From the last binding to the first, each wraps what follows it.
    fn comprehension(&self, bindings: &[Form], item: &Form) -> Result<Option<Form>, Fault> {
        let (pairs @ [[first, _], ..], []) = bindings.as_chunks::<2>() else { return Ok(None) };
        if matches!(first.shape, Shape::Keyword(_)) {
            return Ok(None);
        }
        let skip = [Form { shape: Shape::Keyword(SKIP.into()), span: self.span }];
        let stop = [Form { shape: Shape::Keyword(STOP.into()), span: self.span }];
        let mut form = item.clone();
        // The innermost level gives items. Each level around it joins the sequences that it gets.
        let mut level = FOR_EACH;
        for [left, right] in pairs.iter().rev() {
            form = if left.is_keyword("when") {
                self.fill("(if $0 $1 $2)", &[from_ref(right), from_ref(&form), &skip])?
            } else if left.is_keyword("while") {
                self.fill("(if $0 $1 $2)", &[from_ref(right), from_ref(&form), &stop])?
            } else if left.is_keyword("let") {
                self.fill("(let $0 $1)", &[from_ref(right), from_ref(&form)])?
            } else {
                let parameters = self.fill("[$0]", &[from_ref(left)])?;
                let call = Form::calling(level, [right.clone(), parameters, form], self.span);
                level = FOR_ALL;
                call
            };
        }
        Ok(Some(form))
    }

    /// `letfn`. Functions that held each other would form a cycle, which is never freed. So
    /// `(%make N)` makes the Nth function, and each function makes the others anew when it is
    /// called.
    fn letfn(&self, functions: &[Form], body: &[Form]) -> Result<Option<Form>, Fault> {
        let mut bindings = Vec::new();
        for (index, function) in functions.iter().enumerate() {
            let Some(name) = function.parts().first() else { return Ok(None) };
            bindings.extend([name.clone(), self.fill("(%make $0)", &[&[self.number(index)]])?]);
        }
        let mut cases = Vec::new();
        for (index, function) in functions.iter().enumerate() {
            let (name, arities) = function.parts().split_at(1);
            let others = [&bindings[..2 * index], &bindings[2 * index + 2..]].concat();
            let template = if others.is_empty() {
                "(fn $0 $1)"
            } else {
                "(fn [& %all] (let [$2] (apply (fn $0 $1) %all)))"
            };
            cases.extend([self.number(index), self.fill(template, &[name, arities, &others])?]);
        }
        let template = "(let [%make (fn %make [%n] (case %n $0)) $1] $2)";
        self.fill(template, &[&cases, &bindings, body]).map(Some)
    }

    fn number(&self, number: usize) -> Form {
        Form { shape: Shape::Number(number.into()), span: self.span }
    }

    /// `template` once for each of `forms`, which is `$0` in it.
    fn fill_each(&self, template: &str, forms: &[Form]) -> Result<Vec<Form>, Fault> {
        forms.iter().map(|form| self.fill(template, &[from_ref(form)])).collect()
    }

    /// `template`, with the forms of `holes[N]` in place of `$N`.
    fn fill(&self, template: &str, holes: &[&[Form]]) -> Result<Form, Fault> {
        let template = Parser::of_library(template).next_form()?;
        let filled = template.and_then(|template| self.filled(&template, holes).pop());
        filled.ok_or_else(|| Fault::new("this has the wrong shape"))
    }

    /// The forms that one part of a template stands for. Only a hole stands for more or fewer than
    /// one.
    fn filled(&self, part: &Form, holes: &[&[Form]]) -> Vec<Form> {
        let inner = part.parts().iter().flat_map(|part| self.filled(part, holes));
        let shape = match &part.shape {
            Shape::Name(name)
                if let Some(Ok(index)) = name.strip_prefix('$').map(str::parse::<usize>) =>
            {
                return holes[index].to_vec();
            }
            Shape::Name(name) if ["nil", "&"].contains(&&**name) => part.shape.clone(),
            // No name in a script starts with a space or a colon.
            Shape::Name(name) if name.starts_with('%') => Shape::Name(format!(" {name}").into()),
            Shape::Name(name) => Shape::Name(format!(":{name}").into()),
            Shape::Call(_) => Shape::Call(inner.collect()),
            Shape::Vector(_) => Shape::Vector(inner.collect()),
            shape => shape.clone(),
        };
        vec![Form { shape, span: self.span }]
    }
}

/// The constants of one clause of `case`. A list in round brackets stands for each of its items.
fn case_constants(form: &Form) -> Vec<Form> {
    match form.shape {
        Shape::Call(_) | Shape::Headless(..) | Shape::Tree(_) => {
            form.list_items().unwrap_or_else(|| form.parts().to_vec())
        }
        _ => vec![form.clone()],
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn case_takes_a_list_for_any_of_its_constants() {
        assert_eq!(run("(for [x [:a :c 5]] (case x :a 1 (:b :c) 2 0))"), "[1 2 0]");
    }

    #[test]
    fn for_skips_stops_and_binds() {
        let script = "(for [x [1 2 3] :when (< 1 x) y [1 9 2] :while (< y 5) :let [z (+ x y)]] z)";
        assert_eq!(run(script), "[3 4]");
    }

    #[test]
    fn a_template_ignores_what_the_user_has_defined() {
        assert_eq!(run("(def do 1) (def -> 2) (when true do (cond-> 5 true inc false inc))"), "6");
    }

    #[test]
    fn a_template_hides_none_of_the_users_names() {
        assert_eq!(run("(let [%x 7] (if-let [y 1] (+ %x y)))"), "8");
    }

    #[test]
    fn a_form_that_fits_no_template_is_named() {
        assert_eq!(error("(if-let [x] 1)"), "this `if-let` has the wrong shape");
        assert_eq!(error("(for [:when x] 1)"), "this `for` has the wrong shape");
    }
}
