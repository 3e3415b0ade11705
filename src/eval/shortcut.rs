//! The two kinds of call that games are mostly made of, worked out once when they are compiled: sums
//! of whole numbers, and a part of a map or a vector. As in [`eager`](super::eager), nothing here
//! forces a value or fails.

use super::builtin::Builtin;
use super::eager::ready;
use super::expr::{Call, Expr, Kind};
use super::machine::Frame;
use super::thunk::Lazy;
use super::value::Value;
use super::vector::Vector;
use std::rc::Rc;
use std::slice::from_ref;

/// How deep calls may nest in a sum.
const HEIGHT: usize = 8;

pub enum Shortcut {
    Sum(Rc<Sum>),
    /// What the value in a slot holds under a key.
    Part(usize, Value),
}

/// A first number, and what is done to it in turn.
#[derive(Clone)]
pub struct Sum {
    first: Operand,
    steps: Vec<Step>,
}

#[derive(Clone)]
enum Step {
    Alone(fn(i64) -> Option<i64>),
    With(fn(i64, i64) -> Option<i64>, Operand),
}

#[derive(Clone)]
enum Operand {
    Whole(i64),
    Slot(usize),
    Part(usize, Value),
    Sum(Rc<Sum>),
    Other(Rc<Expr>),
}

impl Shortcut {
    /// `builtin` is what the head of `call` means as long as nothing else is given its name.
    pub fn of(call: &Call, builtin: Option<&Builtin>) -> Option<Shortcut> {
        let kinds: Vec<&Kind> = call.arguments.iter().map(|argument| &argument.kind).collect();
        match (&call.head.kind, builtin, kinds.as_slice()) {
            (Kind::Constant(key @ Value::Keyword(_)), _, [Kind::Slot(slot)]) => {
                Some(Shortcut::Part(*slot, key.clone()))
            }
            (_, Some(builtin), [Kind::Slot(slot), Kind::Constant(key)]) if picks(builtin) => {
                Some(Shortcut::Part(*slot, key.clone()))
            }
            (_, Some(builtin), _) if call.height <= HEIGHT => {
                Sum::of(builtin, &call.arguments).map(|sum| Shortcut::Sum(sum.into()))
            }
            _ => None,
        }
    }

    /// Whether a definition of this built-in's name makes short cuts wrong.
    pub fn relies_on(builtin: &Builtin) -> bool {
        picks(builtin) || builtin.quick.whole1.is_some() || builtin.quick.whole2.is_some()
    }

    /// Its value as a whole number, which travels in a register.
    #[inline]
    pub fn whole(&self, frame: &Frame) -> Option<i64> {
        match self {
            Shortcut::Sum(sum) if frame.scope.allows_shortcuts() => {
                sum.value(&frame.slots, Some(frame))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn take(&self, frame: &Frame) -> Option<Lazy> {
        if !frame.scope.allows_shortcuts() {
            return None;
        }
        match self {
            Shortcut::Sum(sum) => sum
                .value(&frame.slots, Some(frame))
                .map(|whole| crate::base::Num::Int(whole).into()),
            Shortcut::Part(slot, key) => part(&frame.slots[*slot], key).cloned(),
        }
    }
}

fn picks(builtin: &Builtin) -> bool {
    ["get", "nth", "nth or nil"].contains(&builtin.name)
}

#[inline]
fn part<'a>(whole: &'a Lazy, key: &Value) -> Option<&'a Lazy> {
    match (whole.computed()?, key) {
        (Value::Map(map), Value::Keyword(name)) => map.quickly(name),
        (Value::Vector(items), Value::Num(index)) => items.at(index),
        _ => None,
    }
}

impl Sum {
    fn of(builtin: &Builtin, arguments: &[Rc<Expr>]) -> Option<Sum> {
        let (first, others) = arguments.split_first()?;
        let mut sum = match &first.kind {
            Kind::Call(call) if let Some(Shortcut::Sum(inner)) = &call.shortcut => {
                Sum::clone(inner)
            }
            _ => Sum { first: Operand::of(first), steps: Vec::new() },
        };
        match (others, builtin.quick.whole1, builtin.quick.whole2) {
            ([], Some(step), _) => sum.steps.push(Step::Alone(step)),
            ([_, ..], _, Some(step)) if builtin.takes(arguments.len()) && others.len() < 16 => {
                sum.steps.extend(others.iter().map(|other| Step::With(step, Operand::of(other))));
            }
            _ => return None,
        }
        Some(sum)
    }

    /// Without a `frame`, it can use `slots` alone.
    fn value(&self, slots: &[Lazy], frame: Option<&Frame>) -> Option<i64> {
        let mut total = self.first.value(slots, frame)?;
        for step in &self.steps {
            total = match step {
                Step::Alone(step) => step(total)?,
                Step::With(step, operand) => step(total, operand.value(slots, frame)?)?,
            };
        }
        Some(total).filter(|total| *total != i64::MIN)
    }

    /// The same sum of a function's one parameter, where each later slot is one of `bound`.
    fn of_parameter(&self, bound: &[Operand]) -> Option<Sum> {
        let step = |step: &Step| match step {
            Step::With(step, operand) => Some(Step::With(*step, operand.of_parameter(bound)?)),
            Step::Alone(_) => Some(step.clone()),
        };
        Some(Sum {
            first: self.first.of_parameter(bound)?,
            steps: self.steps.iter().map(step).collect::<Option<_>>()?,
        })
    }
}

impl Operand {
    fn of(expr: &Rc<Expr>) -> Operand {
        Operand::plain(expr).unwrap_or_else(|| Operand::Other(expr.clone()))
    }

    fn plain(expr: &Expr) -> Option<Operand> {
        match &expr.kind {
            Kind::Constant(value) => value.int().map(Operand::Whole),
            Kind::Slot(slot) => Some(Operand::Slot(*slot)),
            Kind::Call(call) => Some(match call.shortcut.as_ref()? {
                Shortcut::Sum(sum) => Operand::Sum(sum.clone()),
                Shortcut::Part(slot, key) => Operand::Part(*slot, key.clone()),
            }),
            _ => None,
        }
    }

    fn of_parameter(&self, bound: &[Operand]) -> Option<Operand> {
        match self {
            Operand::Whole(_) | Operand::Slot(0) | Operand::Part(0, _) => Some(self.clone()),
            // A name for a sum may be used many times, and is computed once.
            Operand::Slot(slot) => {
                bound.get(slot - 1).filter(|it| !matches!(it, Operand::Sum(_))).cloned()
            }
            Operand::Sum(sum) => sum.of_parameter(bound).map(|sum| Operand::Sum(sum.into())),
            Operand::Part(..) | Operand::Other(_) => None,
        }
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "most operands take two instructions")]
    fn value(&self, slots: &[Lazy], frame: Option<&Frame>) -> Option<i64> {
        match self {
            Operand::Whole(whole) => Some(*whole),
            Operand::Slot(slot) => slots[*slot].computed()?.int(),
            Operand::Part(slot, key) => part(&slots[*slot], key)?.computed()?.int(),
            Operand::Sum(sum) => sum.value(slots, frame),
            Operand::Other(expr) => other(expr, frame?),
        }
    }
}

fn other(expr: &Expr, frame: &Frame) -> Option<i64> {
    match &expr.kind {
        Kind::Call(call) => ready(call, frame)?.int(),
        Kind::Global(global) => global.get(&frame.scope).ok()??.computed()?.int(),
        _ => None,
    }
}

/// A function of one parameter that only does sums on it and its parts, and so needs no frame.
pub struct Formula {
    sums: Vec<Operand>,
    is_vector: bool,
}

impl Formula {
    /// `body` is that of a function whose parameter is slot 0.
    pub fn of(mut body: &Expr) -> Option<Formula> {
        let mut bound = Vec::new();
        while let Kind::Let(_, bindings, inner) = &body.kind {
            for binding in bindings {
                let operand = Operand::plain(binding)?.of_parameter(&bound);
                bound.push(operand.filter(|it| !matches!(it, Operand::Sum(_)))?);
            }
            body = inner;
        }
        let (items, is_vector) = match &body.kind {
            Kind::Vector(items) => (items.iter().map(AsRef::as_ref).collect(), true),
            _ => (vec![body], false),
        };
        let sums = items.into_iter().map(|item| Operand::plain(item)?.of_parameter(&bound));
        Some(Formula { sums: sums.collect::<Option<_>>()?, is_vector })
    }

    #[inline]
    pub fn whole(&self, argument: &Lazy) -> Option<i64> {
        self.sums.first().filter(|_| !self.is_vector)?.value(from_ref(argument), None)
    }

    #[inline]
    pub fn vector(&self, argument: &Lazy) -> Option<Vector> {
        let whole = |sum: &Operand| sum.value(from_ref(argument), None);
        self.is_vector.then(|| Vector::of_wholes(self.sums.iter().map(whole)))?
    }
}
