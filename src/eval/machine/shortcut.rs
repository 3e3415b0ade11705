//! The two kinds of call that games are mostly made of, prepared when they are compiled: arithmetic
//! on integers, and taking a part of a map or a vector.
//!
//! As in [`eager`], nothing here forces a value or fails. If an operand is not computed yet or is
//! no integer, or a result overflows, the answer is `None` and the call is made in the ordinary
//! way.

use super::{Environment, eager};
use crate::base::Num;
use crate::eval::builtin::Builtin;
use crate::eval::compile::NTH_OR_NIL;
use crate::eval::expr::{CallExpr, Expr, ExprKind};
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::eval::vector::Vector;
use std::rc::Rc;
use std::slice::from_ref;

/// How deep calls may nest in one [`Arithmetic`], and how many arguments each may have.
const MAX_HEIGHT: usize = 8;
const MAX_ARGUMENTS: usize = 16;

pub enum Shortcut {
    Arithmetic(Rc<Arithmetic>),
    /// `(:key m)`, `(get m :key)` or `(nth v 0)`, where the collection is in `slot`.
    Part {
        slot: usize,
        key: Value,
    },
}

/// `(mod (+ (* n 31) 1) 7)` as a first operand and the operations on it: n, times 31, plus 1,
/// modulo 7.
#[derive(Clone)]
pub struct Arithmetic {
    first: Operand,
    operations: Vec<IntegerOperation>,
}

#[derive(Clone)]
enum IntegerOperation {
    Unary(fn(i64) -> Option<i64>),
    Binary(fn(i64, i64) -> Option<i64>, Operand),
}

#[derive(Clone)]
enum Operand {
    Integer(i64),
    Slot(usize),
    Part {
        slot: usize,
        key: Value,
    },
    Arithmetic(Rc<Arithmetic>),
    /// A top-level name or an eager call, either of which needs an [`Environment`].
    Other(Rc<Expr>),
}

impl Shortcut {
    pub fn of(call: &CallExpr) -> Option<Shortcut> {
        let arguments: Vec<&ExprKind> =
            call.arguments.iter().map(|argument| &argument.kind).collect();
        let ExprKind::Constant(function) = &call.head.kind else { return None };
        match (function, arguments.as_slice()) {
            (Value::Keyword(_), [ExprKind::Slot(slot)]) => {
                Some(Shortcut::Part { slot: *slot, key: function.clone() })
            }
            (Value::Builtin(builtin), [ExprKind::Slot(slot), ExprKind::Constant(key)])
                if takes_a_part(builtin) =>
            {
                Some(Shortcut::Part { slot: *slot, key: key.clone() })
            }
            (Value::Builtin(builtin), _) if call.height <= MAX_HEIGHT => {
                Some(Shortcut::Arithmetic(Arithmetic::of(builtin, &call.arguments)?.into()))
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn value(&self, env: &Environment) -> Option<Lazy> {
        match self {
            Shortcut::Arithmetic(_) => self.integer(env).map(|integer| Num::Int(integer).into()),
            Shortcut::Part { slot, key } => part(&env.slots[*slot], key).cloned(),
        }
    }

    /// The value of arithmetic, as a bare integer.
    #[inline]
    pub(super) fn integer(&self, env: &Environment) -> Option<i64> {
        match self {
            Shortcut::Arithmetic(arithmetic) => arithmetic.value(&env.slots, Some(env)),
            Shortcut::Part { .. } => None,
        }
    }
}

fn takes_a_part(builtin: &Builtin) -> bool {
    ["get", "nth", NTH_OR_NIL.name].contains(&builtin.name)
}

#[inline]
fn part<'a>(collection: &'a Lazy, key: &Value) -> Option<&'a Lazy> {
    match (collection.computed()?, key) {
        (Value::Map(map), Value::Keyword(name)) => map.get_by_address(name),
        (Value::Vector(items), Value::Num(index)) => items.at(index),
        _ => None,
    }
}

impl Arithmetic {
    fn of(builtin: &Builtin, arguments: &[Rc<Expr>]) -> Option<Arithmetic> {
        let (first, others) = arguments.split_first()?;
        let mut arithmetic = match Operand::of(first) {
            Operand::Arithmetic(inner) => Arithmetic::clone(&inner),
            first => Arithmetic { first, operations: Vec::new() },
        };
        if others.is_empty() {
            arithmetic.operations.push(IntegerOperation::Unary(builtin.fast_paths.integer_unary?));
            return Some(arithmetic);
        }
        if !builtin.takes(arguments.len()) || arguments.len() > MAX_ARGUMENTS {
            return None;
        }
        let operator = builtin.fast_paths.integer_binary?;
        for other in others {
            arithmetic.operations.push(IntegerOperation::Binary(operator, Operand::of(other)));
        }
        Some(arithmetic)
    }

    /// Without an `env`, only the operands that lie in `slots` can be read.
    fn value(&self, slots: &[Lazy], env: Option<&Environment>) -> Option<i64> {
        let mut total = self.first.value(slots, env)?;
        for operation in &self.operations {
            total = match operation {
                IntegerOperation::Unary(operator) => operator(total)?,
                IntegerOperation::Binary(operator, operand) => {
                    operator(total, operand.value(slots, env)?)?
                }
            };
        }
        // `Num::Int` never holds the one integer that cannot be negated.
        Some(total).filter(|total| *total != i64::MIN)
    }

    /// See [`Operand::in_terms_of_parameter`].
    fn in_terms_of_parameter(&self, bindings: &[Operand]) -> Option<Arithmetic> {
        let operations = self.operations.iter().map(|operation| match operation {
            IntegerOperation::Binary(operator, operand) => {
                Some(IntegerOperation::Binary(*operator, operand.in_terms_of_parameter(bindings)?))
            }
            IntegerOperation::Unary(_) => Some(operation.clone()),
        });
        let operations = operations.collect::<Option<_>>()?;
        Some(Arithmetic { first: self.first.in_terms_of_parameter(bindings)?, operations })
    }
}

impl Operand {
    fn of(expr: &Rc<Expr>) -> Operand {
        Operand::simple(expr).unwrap_or_else(|| Operand::Other(expr.clone()))
    }

    /// `expr` as any operand but [`Operand::Other`].
    fn simple(expr: &Expr) -> Option<Operand> {
        match &expr.kind {
            ExprKind::Constant(value) => value.int().map(Operand::Integer),
            ExprKind::Slot(slot) => Some(Operand::Slot(*slot)),
            ExprKind::Call(call) => Some(match call.shortcut.as_ref()? {
                Shortcut::Arithmetic(arithmetic) => Operand::Arithmetic(arithmetic.clone()),
                Shortcut::Part { slot, key } => Operand::Part { slot: *slot, key: key.clone() },
            }),
            _ => None,
        }
    }

    /// The same operand, reading nothing but a function's one parameter, which is slot 0.
    /// `bindings` are what slots 1, 2 and so on stand for.
    fn in_terms_of_parameter(&self, bindings: &[Operand]) -> Option<Operand> {
        match self {
            Operand::Integer(_) | Operand::Slot(0) | Operand::Part { slot: 0, .. } => {
                Some(self.clone())
            }
            Operand::Slot(slot) => bindings.get(slot - 1).cloned(),
            Operand::Arithmetic(arithmetic) => {
                Some(Operand::Arithmetic(arithmetic.in_terms_of_parameter(bindings)?.into()))
            }
            Operand::Part { .. } | Operand::Other(_) => None,
        }
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "most operands take two instructions")]
    fn value(&self, slots: &[Lazy], env: Option<&Environment>) -> Option<i64> {
        match self {
            Operand::Integer(integer) => Some(*integer),
            Operand::Slot(slot) => slots[*slot].computed()?.int(),
            Operand::Part { slot, key } => part(&slots[*slot], key)?.computed()?.int(),
            Operand::Arithmetic(arithmetic) => arithmetic.value(slots, env),
            Operand::Other(expr) => other_operand(expr, env?),
        }
    }
}

fn other_operand(expr: &Expr, env: &Environment) -> Option<i64> {
    match &expr.kind {
        ExprKind::Call(call) => eager::try_call(call, env)?.int(),
        ExprKind::Global(global) => global.get(&env.scope).ok()??.computed()?.int(),
        _ => None,
    }
}

/// A function that only does arithmetic on its one parameter and the parts of that, as the `:moves`
/// and `:score` of many games do. It can be called with no [`Environment`].
pub struct Formula {
    /// The one result, or the items of the vector that it gives.
    results: Vec<Operand>,
    is_vector: bool,
}

impl Formula {
    /// `body` is that of a function whose parameter is slot 0.
    pub fn of(mut body: &Expr) -> Option<Formula> {
        let mut known = Vec::new();
        while let ExprKind::Let { bindings, body: inner, .. } = &body.kind {
            for binding in bindings {
                match Operand::simple(binding)?.in_terms_of_parameter(&known)? {
                    // A `let` name for arithmetic is refused, since the formula would repeat that
                    // arithmetic at each use of the name.
                    Operand::Arithmetic(_) => return None,
                    operand => known.push(operand),
                }
            }
            body = inner;
        }
        let is_vector = matches!(body.kind, ExprKind::Vector(_));
        let results = match &body.kind {
            ExprKind::Vector(items) => items.iter().map(AsRef::as_ref).collect(),
            _ => vec![body],
        };
        let results =
            results.into_iter().map(|expr| Operand::simple(expr)?.in_terms_of_parameter(&known));
        Some(Formula { results: results.collect::<Option<_>>()?, is_vector })
    }

    #[inline]
    pub fn integer(&self, argument: &Lazy) -> Option<i64> {
        if self.is_vector { None } else { self.results.first()?.value(from_ref(argument), None) }
    }

    #[inline]
    pub fn vector(&self, argument: &Lazy) -> Option<Vector> {
        let items = self.results.iter().map(|result| result.value(from_ref(argument), None));
        if self.is_vector { Vector::of_integers(items) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::{integer, run, value};

    /// What the formula of the function in `script` gives for `argument`.
    fn by_formula(script: &str, argument: &Lazy) -> Option<i64> {
        let Value::Function(function) = value(script) else { panic!("{script} is no function") };
        function.formula()?.integer(argument)
    }

    #[test]
    fn a_formula_reads_its_parameter_and_the_parts_of_it() {
        assert_eq!(by_formula("(fn [n] (inc (+ n n 1)))", &integer(5)), Some(12));
        let state = value("{:a 1 :b 20}").into();
        assert_eq!(by_formula("(fn [{:keys [a b]}] (+ a b))", &state), Some(21));
    }

    #[test]
    fn whatever_is_no_small_integer_takes_the_ordinary_way() {
        assert_eq!(by_formula("(fn [n] (inc n))", &integer(i64::MAX)), None);
        assert_eq!(by_formula("(fn [n] (inc n))", &value("1/2").into()), None);
        assert_eq!(run("((fn [n] (inc n)) 1/2)"), "1.5");
    }

    #[test]
    fn hiding_a_builtin_takes_the_shortcut_only_from_the_code_that_uses_it() {
        let functions = "(defn f [n] (+ n 1)) (defn g [n] (inc n)) (defn inc [n] 0)";
        assert_eq!(by_formula(&format!("{functions} f"), &integer(5)), Some(6));
        assert_eq!(by_formula(&format!("{functions} g"), &integer(5)), None);
    }
}
