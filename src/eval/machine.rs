//! Call by need. A call in tail position takes no stack, and lets go of its caller's values.

use super::builtin::{Builtin, Run};
use super::call::{Place, Slots};
use super::compile::unknown_function;
use super::eager::{eagerly, head, whole};
use super::expr::{Call, Expr, Kind, Lambda};
use super::scope::Scope;
use super::settle::Settler;
use super::thunk::{Lazy, Work};
use super::value::Value;
use super::{assert, nodes, value};
use crate::tree::guard::{self, Nested};
use crate::tree::{Fault, GameTree, Num, excerpt};
use std::rc::Rc;

/// The most calls in a row that each take the place of the one before.
const MAX_TAIL_CALLS: u32 = 3_000_000;

/// So many of those leave their arguments wholly lazy.
const UNSETTLED: u32 = 10_000;

/// The values of the names in sight.
pub struct Frame {
    pub slots: Slots,
    pub scope: Scope,
}

pub struct Closure {
    lambda: Rc<Lambda>,
    frame: Frame,
}

enum Next {
    Done(Value),
    Call(Value, Slots, Place),
}

impl Frame {
    pub fn top(scope: &Scope) -> Frame {
        Frame { slots: Slots::new(), scope: scope.clone() }
    }

    /// A frame with the slots that `expr` reads, and no others.
    #[inline]
    fn narrowed(&self, expr: &Expr) -> Frame {
        let mut slots = Slots::new();
        for &slot in &expr.free {
            slots.resize_with(slot, Lazy::default);
            slots.push(self.slots[slot].clone());
        }
        Frame { slots, scope: self.scope.clone() }
    }
}

impl Closure {
    pub fn top_level(lambda: &Rc<Lambda>, scope: &Scope) -> Value {
        Value::Function(Rc::new(Closure { lambda: lambda.clone(), frame: Frame::top(scope) }))
    }

    pub fn name(&self) -> &str {
        &self.lambda.name
    }

    pub fn arity(&self) -> usize {
        self.lambda.arity
    }

    #[inline]
    fn enter(self: &Rc<Self>, arguments: Slots) -> Result<Frame, Fault> {
        let (lambda, scope) = (&self.lambda, self.frame.scope.clone());
        if arguments.len() != lambda.arity {
            return Err(self.miscounted(arguments.len()));
        }
        if lambda.outer == 0 && !lambda.sees_itself {
            return Ok(Frame { slots: arguments, scope });
        }
        let mut slots = Slots::new();
        self.frame.slots.iter().for_each(|slot| slots.push(slot.clone()));
        slots.resize_with(lambda.outer, Lazy::default);
        if lambda.sees_itself {
            slots.push(Value::Function(self.clone()).into());
        }
        arguments.into_iter().for_each(|argument| slots.push(argument));
        Ok(Frame { slots, scope })
    }

    #[cold]
    fn miscounted(&self, given: usize) -> Fault {
        let (name, arity) = (excerpt(self.name()), self.arity());
        let plural = if arity == 1 { "" } else { "s" };
        Fault::new(format!("`{name}` takes {arity} argument{plural}, and is given {given}"))
            .hint("a function gets exactly the parameters that it names")
    }
}

impl Drop for Closure {
    #[inline]
    fn drop(&mut self) {
        if !self.frame.slots.is_empty() {
            guard::dispose(std::mem::take(&mut self.frame.slots));
        }
    }
}

#[inline]
pub fn evaluate(expr: &Expr, frame: &mut Frame) -> Result<Value, Fault> {
    match &expr.kind {
        Kind::Constant(value) => Ok(value.clone()),
        Kind::Slot(slot) => frame.slots[*slot].force().map_err(|fault| fault.at(expr.span)),
        _ => match step(expr, frame)? {
            Next::Done(value) => Ok(value),
            Next::Call(function, arguments, place) => apply(&function, arguments, &place),
        },
    }
}

/// Evaluates `expr` up to the call that it ends with, if any.
fn step(mut expr: &Expr, frame: &mut Frame) -> Result<Next, Fault> {
    loop {
        let value = match &expr.kind {
            Kind::Constant(_) | Kind::Slot(_) => evaluate(expr, frame),
            Kind::Global(global) => match global.get(&frame.scope) {
                Some(value) => value.into_value(),
                None => Ok(GameTree::unknown(Some(global.name.clone()), expr.span).into()),
            },
            Kind::If(parts) => {
                expr = &parts[if evaluate(&parts[0], frame)?.is_true()? { 1 } else { 2 }];
                continue;
            }
            Kind::Until(truth, parts) => {
                let Some((last, tests)) = parts.split_last() else {
                    return Ok(Next::Done(Value::Nil));
                };
                for test in tests {
                    let value = evaluate(test, frame)?;
                    if value.is_true()? == *truth {
                        return Ok(Next::Done(value));
                    }
                }
                expr = last;
                continue;
            }
            Kind::Let(outer, bindings, body) => {
                frame.slots.resize_with(*outer, Lazy::default);
                for binding in bindings {
                    let value = delay(binding, frame);
                    frame.slots.push(value);
                }
                let next = step(body, frame);
                frame.slots.truncate(*outer);
                return next;
            }
            Kind::Call(call) => return begin(call, frame).map_err(|fault| fault.at(expr.span)),
            Kind::Assert(parts) => assert::assert(parts, frame),
            Kind::Function(_) | Kind::Vector(_) | Kind::List(..) | Kind::Tagged(..) => {
                construct(expr, frame)
            }
        };
        return value.map(Next::Done).map_err(|fault| fault.at(expr.span));
    }
}

fn begin(call: &Call, frame: &mut Frame) -> Result<Next, Fault> {
    let builtin = head(call, frame);
    if let Some(value) = builtin.and_then(|builtin| eagerly(builtin, call, frame)) {
        return Ok(Next::Done(value));
    }
    let function = match builtin {
        Some(builtin) => Value::Builtin(builtin),
        None => evaluate(&call.head, frame)?,
    };
    let mut arguments = Slots::new();
    if let Some(Builtin { run: Run::Strict(_), quick, .. }) = builtin {
        let _nested = Nested::enter()?;
        for argument in &call.arguments {
            arguments.push(evaluate(argument, frame)?.into());
        }
        if let Some(value) = quick.on(&arguments) {
            return Ok(Next::Done(value));
        }
    } else {
        call.arguments.iter().for_each(|argument| arguments.push(delay(argument, frame)));
    }
    Ok(Next::Call(function, arguments, Place::new(&call.spans, &frame.scope)))
}

/// `expr` as a lazy value.
#[inline]
pub fn delay(expr: &Rc<Expr>, frame: &Frame) -> Lazy {
    let ready = match &expr.kind {
        Kind::Slot(slot) => Some(frame.slots[*slot].clone()),
        Kind::Constant(value) => Some(value.clone().into()),
        Kind::Global(global) => global.get(&frame.scope),
        _ => at_once(expr, frame).map(Lazy::Now),
    };
    ready.unwrap_or_else(|| Lazy::later(Work::Evaluate(expr.clone(), frame.narrowed(expr))))
}

/// The value of `expr`, if making it computes nothing that could wait or fail.
pub fn at_once(expr: &Expr, frame: &Frame) -> Option<Value> {
    match &expr.kind {
        Kind::Constant(value) => Some(value.clone()),
        Kind::Call(call) => match head(call, frame)? {
            builtin @ Builtin { run: Run::Node(_), .. } => {
                let arguments: Slots = call.arguments.iter().map(|a| delay(a, frame)).collect();
                let place = Place::new(&call.spans, &frame.scope);
                let is_ready = builtin.name != "player" || arguments.first()?.computed().is_some();
                is_ready.then(|| builtin.call(arguments, &place).ok())?
            }
            builtin if call.is_eager => eagerly(builtin, call, frame),
            _ => None,
        },
        Kind::Function(_) | Kind::Vector(_) | Kind::List(..) | Kind::Tagged(..) => {
            construct(expr, frame).ok()
        }
        _ => None,
    }
}

/// The value of `expr`, if it is a name that has none or whose own is computed.
pub fn peek(expr: &Expr, frame: &Frame) -> Option<Value> {
    let Kind::Global(global) = &expr.kind else { return None };
    match global.get(&frame.scope) {
        Some(value) => value.computed().cloned(),
        None => Some(GameTree::unknown(Some(global.name.clone()), expr.span).into()),
    }
}

/// Makes a function, a vector or a node, whose parts all wait.
#[inline]
fn construct(expr: &Expr, frame: &Frame) -> Result<Value, Fault> {
    Ok(match &expr.kind {
        Kind::Function(lambda) => Value::Function(Rc::new(Closure {
            lambda: lambda.clone(),
            frame: frame.narrowed(expr),
        })),
        Kind::Vector(items) => {
            let mut slots = Slots::with_capacity(items.len());
            for item in items {
                match item.is_eager().then(|| whole(item, frame)).flatten() {
                    Some(n) => slots.push(Num::Int(n).into()),
                    None => slots.push(delay(item, frame)),
                }
            }
            Value::Vector(slots.into())
        }
        Kind::List(side, spelling, items) => {
            let child = |item: &Rc<Expr>| nodes::child(delay(item, frame), !*side, item.span);
            let children = items.iter().map(child).collect();
            GameTree::list(*side, *spelling, children, None, expr.span)?.loosened().into()
        }
        Kind::Tagged(tag, side, inner) => {
            nodes::loose(delay(inner, frame), *side, inner.span).tagged(tag.clone()).into()
        }
        _ => Value::Nil,
    })
}

/// [`apply`] on one argument. A function that only does sums or makes a vector is spared the
/// means for tail calls, as are most functions of a game.
#[inline]
pub fn apply_to_one(function: &Value, argument: Lazy, place: &Place) -> Result<Value, Fault> {
    let mut slots = Slots::new();
    slots.push(argument);
    let Value::Function(closure) = function else { return apply(function, slots, place) };
    let Lambda { outer: 0, sees_itself: false, arity: 1, body, .. } = &*closure.lambda else {
        return apply(function, slots, place);
    };
    let frame = Frame { slots, scope: closure.frame.scope.clone() };
    match whole(body, &frame) {
        Some(n) => Ok(Num::Int(n).into()),
        None if matches!(body.kind, Kind::Vector(_)) => construct(body, &frame),
        None => apply(function, frame.slots, place),
    }
}

pub fn apply(function: &Value, arguments: Slots, place: &Place) -> Result<Value, Fault> {
    let _nested = Nested::enter().map_err(|fault| fault.at(place.span()))?;
    let mut next = apply_once(function, arguments, place)?;
    let (mut calls, mut settler) = (0, Settler::default());
    loop {
        let (function, mut arguments, place) = match next {
            Next::Done(value) => return Ok(value),
            Next::Call(function, arguments, place) => (function, arguments, place),
        };
        calls += 1;
        if calls > MAX_TAIL_CALLS {
            return Err(Fault::new(
                "runaway recursion: calls in a row pass the limit of 3,000,000",
            )
            .hint("check that the recursion has a case that ends it; `reduce` has no limit")
            .at(place.span()));
        }
        guard::poll()?;
        if calls > UNSETTLED {
            settler.settle_all(&mut arguments)?;
        }
        next = apply_once(&function, arguments, &place)?;
    }
}

#[inline]
fn apply_once(function: &Value, arguments: Slots, place: &Place) -> Result<Next, Fault> {
    let next = match function {
        Value::Function(closure) => {
            closure.enter(arguments).and_then(|mut frame| step(&closure.lambda.body, &mut frame))
        }
        Value::Builtin(builtin) => builtin.call(arguments, place).map(Next::Done),
        Value::Keyword(name) => value::field(name, arguments).map(Next::Done),
        other => Err(not_a_function(other, place.scope())),
    };
    next.map_err(|fault| fault.at(place.span()))
}

#[cold]
pub fn not_a_function(value: &Value, scope: &Scope) -> Fault {
    match value {
        Value::Tree(tree) if let Some(name) = tree.unknown_name() => {
            unknown_function(name, scope).at(tree.span())
        }
        _ => value.is_not("a function").hint("a list calls its first item; data goes in [ ]"),
    }
}
