//! What a name means. One rule holds for all names. A name is the first of these that fits:
//!
//! 1. a parameter, or a name that `let` binds;
//! 2. what the user has defined or declared;
//! 3. a built-in, or a function of the prelude;
//! 4. an unknown leaf, until the user defines it.
//!
//! A function cannot be a node, a leaf or a label. So where one of those is needed, step 3 is
//! skipped, and `(max 3 (min 2 first last))` has two unknowns. Only the running program can tell
//! where a value ends up, so that part of the rule is in [`Value::unknown_name`] and
//! [`Lazy::force_as_data`].

use super::Compiler;
use super::patterns::NTH_OR_NIL;
use crate::base::{Fault, Num, excerpt};
use crate::eval::builtin::Builtin;
use crate::eval::expr::ExprKind;
use crate::eval::global::{Global, Lookup};
use crate::eval::library::lacking;
use crate::eval::scope::Scope;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::syntax::{Dialect, head_turn, number};
use std::rc::Rc;

/// The words without which no program can be written.
const RESERVED: [&str; 8] = ["true", "false", "nil", "def", "defn", "fn", "let", "if"];

/// What the compiler's own rewritings of `for` and of patterns call. No script can spell these
/// names.
pub(super) const FOR_EACH: &str = "for each";
pub(super) const FOR_ALL: &str = "for all";
static INTERNAL: [&Builtin; 3] =
    [&Builtin::new(FOR_EACH, "", "", ""), &Builtin::new(FOR_ALL, "", "", ""), &NTH_OR_NIL];

/// Whether `name` is part of the notation. Such a name cannot be defined, and is never an unknown.
pub fn is_reserved(name: &str, dialect: Dialect) -> bool {
    RESERVED.contains(&name) || (dialect.has_tree_notation() && head_turn(name).is_some())
}

enum Resolved {
    Slot(usize),
    /// `true`, `false`, `nil`, or a constant of Java's.
    Constant(Value),
    Builtin(&'static Builtin),
    /// A function of the prelude, by its full name.
    Prelude(&'static str),
    /// A name that the user has defined, or may define yet.
    Global,
}

/// What the name at the head of a list is.
pub(super) enum CallHead {
    /// A form such as `if`, by the name that the library has for it.
    Form(&'static str),
    Function(ExprKind),
}

impl Compiler<'_> {
    fn resolve(&mut self, name: &Rc<str>) -> Resolved {
        let slot_name = if &**name == "%" { "%1" } else { name };
        if let Some(slot) = self.slots.iter().rposition(|slot| **slot == *slot_name) {
            return Resolved::Slot(slot);
        }
        // See `Form::calling`.
        if let Some(name) = name.strip_prefix(':') {
            return match INTERNAL.into_iter().find(|builtin| builtin.name == name) {
                Some(builtin) => Resolved::Builtin(builtin),
                None => self.in_library(name).unwrap_or(Resolved::Global),
            };
        }
        if !self.is_prelude && self.scope.defines_or_declares(name) {
            return Resolved::Global;
        }
        if let Some(value) = constant(name) {
            return Resolved::Constant(value);
        }
        let Some(found) = self.in_library(name) else { return Resolved::Global };
        self.builtins_used.insert(name.clone());
        found
    }

    fn in_library(&self, name: &str) -> Option<Resolved> {
        let library = self.scope.library();
        match library.builtin(name, self.dialect) {
            Some(builtin) => Some(Resolved::Builtin(builtin)),
            None => library.source(name).map(|(full_name, _)| Resolved::Prelude(full_name)),
        }
    }

    pub(super) fn name_as_head(&mut self, name: &Rc<str>) -> Result<CallHead, Fault> {
        // The body of a function may call one that is defined further on.
        let may_come_later = self.is_in_function || self.scope.defines_or_declares(name);
        match self.resolve(name) {
            Resolved::Builtin(builtin) if builtin.is_form() => Ok(CallHead::Form(builtin.name)),
            Resolved::Global if !may_come_later => Err(unknown_function(name, self.scope)),
            resolved => Ok(CallHead::Function(self.reference(name, resolved))),
        }
    }

    /// A name anywhere but at the head of a list.
    pub(super) fn name_as_value(&mut self, name: &Rc<str>) -> Result<ExprKind, Fault> {
        let may_be_unknown = self.dialect.has_tree_notation() && !is_reserved(name, self.dialect);
        let function = match self.resolve(name) {
            Resolved::Builtin(builtin) if builtin.is_form() && !may_be_unknown => {
                return Err(form_has_no_value(name));
            }
            // A form has no value, so here its name can only be an unknown.
            Resolved::Builtin(builtin) if builtin.is_form() => {
                return Ok(self.reference(name, Resolved::Global));
            }
            Resolved::Builtin(builtin) if may_be_unknown => Value::Builtin(builtin),
            Resolved::Prelude(full_name) if may_be_unknown => {
                self.scope.library().prelude_function(full_name, self.scope)?.unwrap_or_default()
            }
            resolved => return Ok(self.reference(name, resolved)),
        };
        Ok(ExprKind::BuiltinName(Lazy::builtin_name(name, function, self.scope)))
    }

    fn reference(&self, name: &Rc<str>, resolved: Resolved) -> ExprKind {
        match resolved {
            Resolved::Slot(slot) => ExprKind::Slot(slot),
            Resolved::Constant(value) => ExprKind::Constant(value),
            Resolved::Builtin(builtin) => ExprKind::Constant(Value::Builtin(builtin)),
            Resolved::Prelude(name) => ExprKind::Global(Global::new(name.into(), Lookup::Prelude)),
            Resolved::Global if self.dialect.sees_latest_definition() => {
                ExprKind::Global(Global::new(name.clone(), Lookup::LatestScope))
            }
            Resolved::Global => ExprKind::Global(Global::new(name.clone(), Lookup::OwnScope)),
        }
    }
}

fn constant(name: &str) -> Option<Value> {
    match name {
        "true" => Some(true.into()),
        "false" => Some(false.into()),
        "nil" => Some(Value::Nil),
        _ => java_constant(name).map(Value::Num),
    }
}

/// The constants of Java that searches use.
fn java_constant(name: &str) -> Option<Num> {
    let digits = match name.split_once('/')? {
        ("Double" | "Float", "POSITIVE_INFINITY") => "inf",
        ("Double" | "Float", "NEGATIVE_INFINITY") => "-inf",
        ("Double", "MAX_VALUE") => "1.7976931348623157e308",
        ("Double", "MIN_VALUE") => "4.9e-324",
        ("Float", "MAX_VALUE") => "3.4028235e38",
        ("Float", "MIN_VALUE") => "1.4e-45",
        ("Long", "MAX_VALUE") => "9223372036854775807",
        ("Long", "MIN_VALUE") => "-9223372036854775808",
        ("Integer", "MAX_VALUE") => "2147483647",
        ("Integer", "MIN_VALUE") => "-2147483648",
        ("Math", "PI") => "3.141592653589793",
        ("Math", "E") => "2.718281828459045",
        _ => return None,
    };
    number(digits)?.ok()
}

fn form_has_no_value(name: &str) -> Fault {
    Fault::new(format!("`{name}` is a form, and has no value of its own"))
        .hint(format!("put it first in a list; :help {name} shows how"))
}

/// The commands of a session that have no built-in of the same name.
const ONLY_COMMANDS: [&str; 5] = ["help", "quit", "exit", "load", "save"];

/// The error for a call of `name`, which has no value.
pub fn unknown_function(name: &str, scope: &Scope) -> Fault {
    let is_form = scope.library().builtin(name, scope.dialect()).is_some_and(Builtin::is_form);
    if is_form && !scope.defines_or_declares(name) {
        return form_has_no_value(name);
    }
    if ONLY_COMMANDS.contains(&name) && !scope.defines_or_declares(name) {
        return Fault::new(format!("`{name}` is a command, and not a function"))
            .hint(format!("start a line with :{name}, and use no brackets"));
    }
    if !scope.library().knows(name)
        && let Some(fault) = lacking(name)
    {
        return fault;
    }
    let shown = excerpt(name);
    let hint = if name.starts_with(char::is_uppercase) {
        format!("to name a node, write {shown}: (max …), or {shown}: [3 12] for a list")
    } else {
        "define it with `defn`; :help lists the built-ins. A list of leaves goes in [ ]".to_owned()
    };
    Fault::new(format!("there is no function `{shown}`")).hint(hint).suggest(name, scope.names())
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    /// A name that nothing has, a built-in, a function of the prelude and a form.
    const NAMES: [&str; 4] = ["x", "first", "second", "when"];

    #[test]
    fn any_name_is_an_unknown_where_a_leaf_is_needed() {
        for name in NAMES {
            assert_eq!(run(&format!("(max 3 (min 2 {name}))")), format!("(max 3 (min 2 {name}))"));
            assert_eq!(run(&format!("(+ (max 3 (min 2 {name})))")), "3");
            let needed = error(&format!("(+ (max 3 {name}))"));
            assert_eq!(needed, format!("`{name}` has no value, and its value is needed"));
        }
    }

    #[test]
    fn any_unknown_can_be_given_a_value_later() {
        for name in NAMES {
            for tree in ["(max 3 N)", "(max 3 [N 9])", "(let [n N] (max 3 n))", "(max 3 (+ N 0))"] {
                let tree = tree.replace('N', name);
                assert_eq!(run(&format!("(def t {tree}) (def {name} 5) (+ t)")), "5", "{tree}");
            }
        }
    }

    #[test]
    fn a_parameter_wins_over_a_definition_and_a_definition_over_a_builtin() {
        for name in NAMES {
            assert_eq!(run(&format!("(def {name} 1) [{name} ((fn [{name}] {name}) 2)]")), "[1 2]");
        }
    }

    #[test]
    fn a_builtin_is_a_function_wherever_no_leaf_is_needed() {
        assert_eq!(run("(for [f [first second]] (f [7 8]))"), "[7 8]");
    }

    #[test]
    fn a_later_definition_does_not_change_the_function_that_a_value_uses() {
        assert_eq!(
            run("(def v (let [f first] [(f [7]) (inc 1)])) (def first 0) (def inc 0) v"),
            "[7 2]"
        );
    }

    #[test]
    fn the_prelude_and_the_forms_ignore_the_users_definitions() {
        assert_eq!(run("(def nth 0) (let [[a] [7]] [a (second [7 8])])"), "[7 8]");
    }

    #[test]
    fn a_form_cannot_be_passed_as_a_function() {
        let message = "`and` is a form, and has no value of its own";
        assert_eq!(error("(let [f and] (f 1 2))"), message);
        assert_eq!(error("(ns test) [and]"), message);
    }

    #[test]
    fn only_a_function_may_call_what_is_not_defined_yet() {
        assert_eq!(run("(defn f [] (g)) (defn g [] 1) (f)"), "1");
        assert_eq!(error("(def a (g))"), "there is no function `g`");
    }
}
