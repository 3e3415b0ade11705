//! The top-level forms that make a new scope: `def`, `defn`, `declare`, `ns` and the like.

use super::compile::Compiler;
use super::compile::names::is_reserved;
use super::expr::{ExprKind, Lambda};
use super::machine::{self, Environment};
use super::scope::{Definition, Scope};
use super::thunk::Lazy;
use crate::base::Fault;
use crate::syntax::{Dialect, Form, Shape};
use std::collections::HashSet;
use std::rc::Rc;

/// A top-level function, with what is needed to compile it again.
pub struct DefinedFunction {
    pub lambda: Rc<Lambda>,
    source: FunctionSource,
    /// The names that were compiled as built-ins. They mean something else once the user defines
    /// them.
    builtins_used: HashSet<Rc<str>>,
}

#[derive(Clone)]
struct FunctionSource {
    name: Rc<str>,
    text: FunctionText,
    dialect: Dialect,
}

#[derive(Clone)]
enum FunctionText {
    /// What follows the name and the docstring of a `defn`.
    Arities(Vec<Form>),
    /// The `(fn …)` or `#(…)` of a `def`.
    Literal(Form),
}

impl Scope {
    /// This scope after `form`, if that is a definition or a declaration.
    pub fn after(&self, form: &Form) -> Option<Result<Scope, Fault>> {
        let Shape::Call(items) = &form.shape else { return None };
        let (head, arguments) = items.split_first()?;
        let word = head.name().filter(|word| !self.defines_or_declares(word))?;
        let first_name = arguments.first().and_then(Form::name);
        Some(match word {
            "ns" => Ok(self.with_dialect(Dialect::Clojure)),
            "comment" => Ok(self.clone()),
            "require" | "use" if self.dialect().allows_require() => Ok(self.clone()),
            "defonce" if first_name.is_some_and(|name| self.defines(name)) => Ok(self.clone()),
            "declare" => Ok(self.declare(arguments)),
            "def" | "defonce" => self.as_latest(|| self.def(arguments)),
            "defn" | "defn-" => self.as_latest(|| self.defn(arguments)),
            _ => return None,
        })
    }

    fn declare(&self, arguments: &[Form]) -> Scope {
        let names = arguments.iter().filter_map(Form::name);
        names
            .filter(|name| !is_reserved(name, self.dialect()))
            .fold(self.clone(), |scope, name| scope.declaring(name))
    }

    fn def(&self, arguments: &[Form]) -> Result<Scope, Fault> {
        let (name, [form]) = self.name_and_rest("def", arguments)? else {
            return Err(Compiler::new(self).malformed("def"));
        };
        let is_function = match &form.shape {
            Shape::Call(items) => items[0].name() == Some("fn"),
            shape => matches!(shape, Shape::Function(_)),
        };
        if is_function {
            return self.define_function(name, FunctionText::Literal(form.clone()));
        }
        self.define(name, Definition::Value(self.compile_value(name, form)?))
    }

    fn defn(&self, arguments: &[Form]) -> Result<Scope, Fault> {
        let (name, rest) = self.name_and_rest("defn", arguments)?;
        let arities = match rest {
            [] => return Err(Compiler::new(self).malformed("defn")),
            [Form { shape: Shape::Map(_), .. }, after_metadata @ ..] if rest.len() > 1 => {
                after_metadata
            }
            _ => rest,
        };
        self.define_function(name, FunctionText::Arities(arities.to_vec()))
    }

    /// The name that the form `word` defines, and what follows that and any docstring.
    fn name_and_rest<'a>(
        &self,
        word: &str,
        arguments: &'a [Form],
    ) -> Result<(&'a Rc<str>, &'a [Form]), Fault> {
        let [Form { shape: Shape::Name(name), span }, rest @ ..] = arguments else {
            return Err(Compiler::new(self).malformed(word));
        };
        if is_reserved(name, self.dialect()) {
            let message = format!("`{name}` is part of the notation, and cannot be defined");
            return Err(Fault::new(message).hint("choose another name").at(*span));
        }
        Ok(match rest {
            [Form { shape: Shape::Text(_), .. }, after_docstring @ ..] if rest.len() > 1 => {
                (name, after_docstring)
            }
            _ => (name, rest),
        })
    }

    fn define_function(&self, name: &Rc<str>, text: FunctionText) -> Result<Scope, Fault> {
        let source = FunctionSource { name: name.clone(), text, dialect: self.dialect() };
        self.define(name, self.compile_function(source)?)
    }

    /// This scope with `definition`. A function sees the names as they are where it is used. So if
    /// `name` was a built-in until now, the functions that use it are compiled again.
    fn define(&self, name: &Rc<str>, definition: Definition) -> Result<Scope, Fault> {
        let mut scope = self.with(name, definition);
        if self.defines(name) || !self.library().knows(name) {
            return Ok(scope);
        }
        let users = self.functions().filter(|function| function.builtins_used.contains(name));
        for function in users {
            match scope.compile_function(function.source.clone()) {
                Ok(compiled) => scope = scope.with(&function.source.name, compiled),
                Err(fault) if fault.is_final() => return Err(fault),
                // The function makes sense only with the built-in, as when a `recur` needs its
                // `loop`.
                Err(_) => {}
            }
        }
        Ok(scope)
    }

    fn compile_function(&self, source: FunctionSource) -> Result<Definition, Fault> {
        // Within a function its name means that function, even if a built-in has the same name.
        let scope = self.declaring(&source.name).with_dialect(source.dialect);
        let mut compiler = Compiler::new(&scope);
        let lambda = match &source.text {
            FunctionText::Arities(arities) => compiler.lambda(&source.name, arities)?,
            FunctionText::Literal(form) => match compiler.compile(form)?.kind {
                ExprKind::Function(lambda) => lambda,
                _ => return Err(compiler.malformed("fn")),
            },
        };
        let builtins_used = compiler.into_builtins_used();
        Ok(Definition::Function(Rc::new(DefinedFunction { lambda, source, builtins_used })))
    }

    fn compile_value(&self, name: &Rc<str>, form: &Form) -> Result<Lazy, Fault> {
        // Clojure's own way to memoize a recursive function is (def f (memoize (fn [n] (f …)))).
        // There the inner `f` is the new one, even if a built-in has that name.
        let scope = if self.dialect().sees_latest_definition() {
            self.declaring(name)
        } else {
            self.clone()
        };
        let expr = Compiler::new(&scope).compile(form)?;
        if expr.is_strict {
            return machine::evaluate(&expr, &mut Environment::top(self)).map(Lazy::Now);
        }
        // A name with no older definition stands for the new value, as in (def ones (cons 1 ones)).
        Ok(Lazy::definition(Rc::new(expr), |itself| {
            if self.defines(name) {
                self.clone()
            } else {
                self.with(name, Definition::Value(itself))
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn a_value_sees_the_older_meaning_of_its_own_name() {
        assert_eq!(run("(def n 1) (def n (inc n)) n"), "2");
        assert_eq!(run("(def inc (inc 1)) inc"), "2");
    }

    #[test]
    fn in_clojures_dialect_a_value_sees_the_builtin_of_its_name_until_it_is_defined() {
        assert_eq!(run("(ns test) (def inc (inc 1)) inc"), "2");
        let recursive = "(def first (do (fn [n] (if (< n 3) (first (inc n)) n))))";
        assert_eq!(run(&format!("(ns test) {recursive} (first 0)")), "3");
    }

    #[test]
    fn a_function_sees_itself_under_the_name_of_a_builtin() {
        assert_eq!(run("(defn loop [n] (if (< n 3) (loop (inc n)) n)) (loop 0)"), "3");
        assert_eq!(run("(def loop (fn [n] (if (< n 3) (loop (inc n)) n))) (loop 0)"), "3");
    }

    #[test]
    fn an_older_function_sees_a_definition_that_hides_a_builtin() {
        assert_eq!(run("(defn f [x] (inc x)) (defn inc [x] 0) (f 5)"), "0");
        assert_eq!(run("(defn f [x] (second x)) (defn second [x] 0) (f [1 2])"), "0");
        assert_eq!(run("(defn f [x] (when x 1)) (defn when [a b] (+ a b)) (f 2)"), "3");
    }

    #[test]
    fn a_function_that_is_compiled_again_keeps_its_dialect() {
        assert_eq!(
            run("(defn f [] (let [x (error)] (inc 1))) (ns test) (defn inc [x] 7) (f)"),
            "7"
        );
    }

    #[test]
    fn a_function_that_needs_the_builtin_keeps_it() {
        let counts = "(defn f [] (loop [n 0] (if (< n 3) (recur (inc n)) n)))";
        assert_eq!(run(&format!("{counts} (def loop 0) (f)")), "3");
    }

    #[test]
    fn a_declared_name_is_no_builtin() {
        assert_eq!(run("(declare loop) (defn f [] (loop 4)) (defn loop [n] (inc n)) (f)"), "5");
    }

    #[test]
    fn a_reserved_word_cannot_be_defined() {
        for name in ["if", "nil", "max", "MIN"] {
            assert!(error(&format!("(def {name} 1)")).contains("cannot be defined"), "{name}");
        }
        assert_eq!(run("(ns test) (def max 1) max"), "1");
    }
}
