//! Call by need. A call in tail position takes no stack, and lets go of its caller's values.

use super::builtin::{Builtin, Run};
use super::call::{Place, Slots};
use super::compile::unknown_function;
use super::eager::{head, ready};
use super::expr::{Arity, Call, Expr, Kind, Lambda};
use super::map::Map;
use super::scope::Scope;
use super::seq::{Cursor, Seq};
use super::settle::Settler;
use super::shortcut::Formula;
use super::thunk::{Lazy, Work};
use super::value::Value;
use super::walk::Walk;
use super::{assert, nodes};
use crate::base::guard::{self, Nested};
use crate::base::{Fault, Num, excerpt};
use crate::syntax::Dialect;
use crate::tree::GameTree;
use itertools::Itertools;
use smallvec::smallvec;
use std::ops::Range;
use std::rc::Rc;

/// The most calls in a row that each take the place of the one before.
const MAX_TAIL_CALLS: u32 = 3_000_000;

/// So many of those leave their arguments wholly lazy.
const UNSETTLED: u32 = 10_000;

/// Most functions have no more names than fit here.
type Locals = smallvec::SmallVec<[Lazy; 7]>;

/// The values of the names in sight.
pub struct Frame {
    pub slots: Locals,
    pub scope: Scope,
}

pub struct Closure {
    lambda: Rc<Lambda>,
    slots: Locals,
    /// A function of the prelude serves all sessions, and takes the scope of its caller.
    scope: Option<Scope>,
}

enum Next {
    Done(Value),
    Call(Value, Slots, Place),
    Recur(Slots),
}

impl Frame {
    pub fn top(scope: &Scope) -> Frame {
        Frame { slots: Locals::new(), scope: scope.clone() }
    }

    /// A frame with the slots that `expr` reads, and no others.
    #[inline]
    fn narrowed(&self, expr: &Expr) -> Frame {
        self.narrowed_to(expr, usize::MAX)
    }

    /// The same among the first `count` slots.
    #[inline]
    fn narrowed_to(&self, expr: &Expr, count: usize) -> Frame {
        let mut slots = Locals::new();
        for &slot in expr.free.iter().take_while(|slot| **slot < count) {
            while slots.len() < slot {
                slots.push(Lazy::default());
            }
            slots.push(self.slots[slot].clone());
        }
        Frame { slots, scope: self.scope.clone() }
    }
}

impl Closure {
    pub fn top_level(lambda: &Rc<Lambda>, scope: &Scope) -> Value {
        let (lambda, scope) = (lambda.clone(), Some(scope.clone()));
        Value::Function(Rc::new(Closure { lambda, slots: Locals::new(), scope }))
    }

    pub(super) fn unscoped(lambda: Rc<Lambda>) -> Value {
        Value::Function(Rc::new(Closure { lambda, slots: Locals::new(), scope: None }))
    }

    pub fn name(&self) -> &str {
        &self.lambda.name
    }

    #[inline]
    pub(super) fn formula(&self) -> Option<&Formula> {
        self.lambda
            .formula
            .as_ref()
            .filter(|_| self.scope.as_ref().is_some_and(Scope::allows_shortcuts))
    }

    pub fn takes(&self, count: usize) -> bool {
        self.arity(count).is_some()
    }

    #[inline]
    fn arity(&self, given: usize) -> Option<&Arity> {
        let mut arities = self.lambda.arities.iter();
        let exact = arities.clone().find(|arity| arity.count == given && arity.rest.is_none());
        exact.or_else(|| arities.find(|arity| arity.count <= given && arity.rest.is_some()))
    }

    #[inline]
    fn enter(self: &Rc<Self>, mut arguments: Slots, place: &Place) -> Result<Next, Fault> {
        let scope = self.scope.as_ref().unwrap_or(place.scope()).clone();
        let arity = self.arity(arguments.len()).ok_or_else(|| self.miscounted(arguments.len()))?;
        if let Some(dialect) = arity.rest {
            let rest = match (arguments.len() - arity.count, dialect) {
                (0, Dialect::Clojure) => Value::Nil,
                _ => Cursor::Vector(arguments.drain(arity.count..).collect(), 0).into_value(),
            };
            arguments.push(rest.into());
        }
        let mut frame = Frame { slots: Locals::new(), scope };
        self.furnish(&mut frame.slots);
        for argument in &mut arguments {
            frame.slots.push(std::mem::take(argument));
        }
        step(&arity.body, &mut frame)
    }

    /// Fills the slots that come before the parameters.
    #[inline]
    fn furnish(self: &Rc<Self>, slots: &mut Locals) {
        if self.lambda.outer > 0 {
            self.slots.iter().for_each(|slot| slots.push(slot.clone()));
            slots.resize_with(self.lambda.outer, Lazy::default);
        }
        if self.lambda.sees_itself {
            slots.push(Value::Function(self.clone()).into());
        }
    }

    #[cold]
    fn miscounted(&self, given: usize) -> Fault {
        let count = |arity: &Arity| {
            format!("{}{}", arity.count, if arity.rest.is_some() { " or more" } else { "" })
        };
        let (name, counts) =
            (excerpt(self.name()), self.lambda.arities.iter().map(count).join(" or "));
        let plural = if counts == "1" { "" } else { "s" };
        Fault::new(format!("`{name}` takes {counts} argument{plural}, and is given {given}"))
            .hint("a function gets exactly the parameters that it names")
    }
}

impl Drop for Closure {
    #[inline]
    fn drop(&mut self) {
        if !self.slots.is_empty() {
            guard::dispose(std::mem::take(&mut self.slots));
        }
    }
}

#[inline]
pub fn evaluate(expr: &Expr, frame: &mut Frame) -> Result<Value, Fault> {
    match &expr.kind {
        Kind::Constant(value) => Ok(value.clone()),
        Kind::Slot(slot) => frame.slots[*slot].force().map_err(|fault| fault.at(expr.span)),
        Kind::Call(call)
            if let Some(value) = call.shortcut.as_ref().and_then(|_| ready(call, frame)) =>
        {
            Ok(value)
        }
        Kind::Map(keys, values) if !expr.is_strict => {
            Ok(Value::Map(Map::short(keys.clone(), delay_all(values, frame))))
        }
        _ => match step(expr, frame)? {
            Next::Done(value) => Ok(value),
            Next::Call(function, arguments, place) => apply(&function, arguments, &place),
            Next::Recur(_) => Err(misplaced_recur().at(expr.span)),
        },
    }
}

#[cold]
fn misplaced_recur() -> Fault {
    Fault::new("`recur` must be the last thing that its `loop` or function does")
        .hint("where its value is still needed, call the function by name")
}

/// `expr` as an argument or a binding.
#[inline]
fn pass(expr: &Rc<Expr>, frame: &mut Frame) -> Result<Lazy, Fault> {
    if expr.is_strict { evaluate(expr, frame).map(Lazy::Now) } else { Ok(delay(expr, frame)) }
}

fn pass_all(exprs: &[Rc<Expr>], frame: &mut Frame) -> Result<Slots, Fault> {
    let mut slots = Slots::with_capacity(exprs.len());
    for expr in exprs {
        slots.push(pass(expr, frame)?);
    }
    Ok(slots)
}

fn repeat(slots: &Range<usize>, body: &Expr, frame: &mut Frame) -> Result<Next, Fault> {
    let mut settler = Settler::default();
    loop {
        let mut values = match step(body, frame)? {
            Next::Recur(values) => values,
            next => return Ok(next),
        };
        guard::poll()?;
        if !body.is_strict {
            settler.settle_all(&mut values)?;
        }
        frame.slots.truncate(slots.start);
        frame.slots.extend(values);
    }
}

/// Evaluates `expr` up to the call that it ends with, if any.
fn step(mut expr: &Expr, frame: &mut Frame) -> Result<Next, Fault> {
    loop {
        let value = match &expr.kind {
            Kind::Constant(_) | Kind::Slot(_) => evaluate(expr, frame),
            Kind::Global(global) => match global.get(&frame.scope)? {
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
                if frame.slots.len() != *outer {
                    frame.slots.resize_with(*outer, Lazy::default);
                }
                for binding in bindings {
                    let value = pass(binding, frame)?;
                    frame.slots.push(value);
                }
                let next = step(body, frame);
                frame.slots.truncate(*outer);
                return next;
            }
            Kind::Do(parts) => {
                let Some((last, others)) = parts.split_last() else {
                    return Ok(Next::Done(Value::Nil));
                };
                others.iter().try_for_each(|part| evaluate(part, frame).map(drop))?;
                expr = last;
                continue;
            }
            Kind::For(lambda, source, splices) => {
                let source = match pass(source, frame)? {
                    Lazy::Now(Value::Vector(items)) => Cursor::Vector(items, 0),
                    items => Cursor::Waiting(items, source.span),
                };
                let step =
                    (lambda.clone(), frame.narrowed_to(&lambda.arities[0].body, lambda.outer));
                Ok(Seq::from_stream(Walk::new(Some(step), source, *splices)))
            }
            Kind::Loop(slots, body) => return repeat(slots, body, frame),
            Kind::Recur(values) => {
                return values
                    .iter()
                    .map(|value| evaluate(value, frame).map(Lazy::Now))
                    .try_collect()
                    .map(Next::Recur);
            }
            Kind::Vector(items) if expr.is_strict => {
                pass_all(items, frame).map(|items| Value::Vector(items.into()))
            }
            Kind::Map(keys, values) if expr.is_strict => {
                pass_all(values, frame).map(|values| Value::Map(Map::short(keys.clone(), values)))
            }
            Kind::Call(call) => return begin(call, frame).map_err(|fault| fault.at(expr.span)),
            Kind::Assert(parts) => assert::assert(parts, frame),
            Kind::Function(_)
            | Kind::Vector(_)
            | Kind::List(..)
            | Kind::Tagged(..)
            | Kind::Map(..)
            | Kind::Delayed(_) => construct(expr, frame),
        };
        return value.map(Next::Done).map_err(|fault| fault.at(expr.span));
    }
}

fn begin(call: &Call, frame: &mut Frame) -> Result<Next, Fault> {
    if let Some(value) = ready(call, frame) {
        return Ok(Next::Done(value));
    }
    let builtin = head(call, frame);
    let function = match builtin {
        Some(builtin) => Value::Builtin(builtin),
        None => callable(evaluate(&call.head, frame)?, &frame.scope)?,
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
        let _nested = call.head.is_strict.then(Nested::enter).transpose()?;
        arguments = pass_all(&call.arguments, frame)?;
    }
    Ok(Next::Call(function, arguments, Place::new(call, &frame.scope)))
}

/// `expr` as a lazy value.
#[inline]
pub fn delay(expr: &Rc<Expr>, frame: &Frame) -> Lazy {
    let ready = match &expr.kind {
        Kind::Slot(slot) => Some(frame.slots[*slot].clone()),
        Kind::Constant(value) => Some(value.clone().into()),
        Kind::Global(global) => global.get(&frame.scope).ok().flatten(),
        Kind::Call(call) if let (true, Some(shortcut)) = (call.is_eager, &call.shortcut) => {
            shortcut.take(frame)
        }
        _ => at_once(expr, frame).map(Lazy::Now),
    };
    ready.unwrap_or_else(|| Lazy::later(Work::Evaluate(expr.clone(), frame.narrowed(expr))))
}

/// The value of `expr`, if making it computes nothing that could wait or fail.
pub fn at_once(expr: &Expr, frame: &Frame) -> Option<Value> {
    match &expr.kind {
        Kind::Constant(value) => Some(value.clone()),
        _ if expr.is_strict => None,
        Kind::Call(call) => match head(call, frame) {
            Some(builtin @ Builtin { run: Run::Node(_), .. }) => {
                let arguments: Slots = call.arguments.iter().map(|a| delay(a, frame)).collect();
                let place = Place::new(call, &frame.scope);
                let is_ready = builtin.name != "player" || arguments.first()?.computed().is_some();
                is_ready.then(|| builtin.call(arguments, &place).ok())?
            }
            _ if call.is_eager => ready(call, frame),
            _ => None,
        },
        Kind::Function(_)
        | Kind::Vector(_)
        | Kind::List(..)
        | Kind::Tagged(..)
        | Kind::Map(..)
        | Kind::Delayed(_) => construct(expr, frame).ok(),
        _ => None,
    }
}

/// The value of `expr`, if it is a name that has none or whose own is computed.
pub fn peek(expr: &Expr, frame: &Frame) -> Option<Value> {
    let Kind::Global(global) = &expr.kind else { return None };
    match global.get(&frame.scope).ok()? {
        Some(value) => value.computed().cloned(),
        None => Some(GameTree::unknown(Some(global.name.clone()), expr.span).into()),
    }
}

#[inline]
fn delay_all(items: &[Rc<Expr>], frame: &Frame) -> Slots {
    let mut slots = Slots::with_capacity(items.len());
    for item in items {
        match &item.kind {
            Kind::Slot(slot) if let Lazy::Now(Value::Num(Num::Int(n))) = frame.slots[*slot] => {
                slots.push(Num::Int(n).into());
            }
            Kind::Call(call)
                if call.is_eager
                    && let Some(n) = call.shortcut.as_ref().and_then(|it| it.whole(frame)) =>
            {
                slots.push(Num::Int(n).into());
            }
            _ => slots.push(delay(item, frame)),
        }
    }
    slots
}

/// Makes a function, a collection or a node, whose parts all wait.
#[inline]
fn construct(expr: &Expr, frame: &Frame) -> Result<Value, Fault> {
    Ok(match &expr.kind {
        Kind::Function(lambda) => {
            let Frame { slots, scope } = frame.narrowed(expr);
            Value::Function(Rc::new(Closure { lambda: lambda.clone(), slots, scope: Some(scope) }))
        }
        Kind::Vector(items) => Value::Vector(delay_all(items, frame).into()),
        Kind::Map(keys, values) => Value::Map(Map::short(keys.clone(), delay_all(values, frame))),
        Kind::Delayed(body) => {
            let items = Lazy::later(Work::Evaluate(body.clone(), frame.narrowed(body)));
            Cursor::Waiting(items, body.span).into_value()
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

/// [`apply`] on one argument, as the functions of a game are called.
#[inline]
pub fn apply_to_one(function: &Value, argument: Lazy, place: &Place) -> Result<Value, Fault> {
    let Value::Function(closure) = function else {
        return apply(function, smallvec![argument], place);
    };
    let ([Arity { count: 1, rest: None, body }], Some(scope)) =
        (closure.lambda.arities.as_slice(), &closure.scope)
    else {
        return apply(function, smallvec![argument], place);
    };
    if let Some(whole) = closure.formula().and_then(|formula| formula.whole(&argument)) {
        return Ok(Num::Int(whole).into());
    }
    let mut frame = Frame { slots: Locals::new(), scope: scope.clone() };
    closure.furnish(&mut frame.slots);
    frame.slots.push(argument);
    let result = Nested::enter().and_then(|_nested| match step(body, &mut frame)? {
        Next::Done(value) => Ok(value),
        next => {
            drop(frame);
            follow(next)
        }
    });
    result.map_err(|fault| fault.at(place.span()))
}

pub fn apply(function: &Value, arguments: Slots, place: &Place) -> Result<Value, Fault> {
    let _nested = Nested::enter().map_err(|fault| fault.at(place.span()))?;
    match apply_once(function, arguments, place)? {
        Next::Done(value) => Ok(value),
        next => follow(next).map_err(|fault| fault.at(place.span())),
    }
}

/// Makes one call in tail position after another.
fn follow(mut next: Next) -> Result<Value, Fault> {
    let (mut calls, mut settler) = (0, Settler::default());
    loop {
        let (function, mut arguments, place) = match next {
            Next::Done(value) => return Ok(value),
            Next::Call(function, arguments, place) => (function, arguments, place),
            Next::Recur(_) => return Err(misplaced_recur()),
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
        Value::Function(closure) => closure.enter(arguments, place),
        Value::Builtin(builtin) => builtin.call(arguments, place).map(Next::Done),
        other => look_up(other, arguments, place),
    };
    next.map_err(|fault| fault.at(place.span()))
}

/// A call of a keyword or a collection, or of a name that only the library has.
fn look_up(function: &Value, arguments: Slots, place: &Place) -> Result<Next, Fault> {
    let function = callable(function.clone(), place.scope())?;
    let (argument, default) = match (&function, arguments.as_slice()) {
        (Value::Function(_) | Value::Builtin(_), _) => {
            return apply_once(&function, arguments, place);
        }
        (_, [argument]) => (argument.force()?, None),
        (Value::Keyword(_) | Value::Map(_), [argument, default]) => {
            (argument.force()?, Some(default.clone()))
        }
        _ => {
            return Err(Fault::new(format!(
                "{} is given {} arguments",
                function.description(),
                arguments.len()
            ))
            .hint(
                "it looks one thing up, as in (:value REPORT), (:key MAP DEFAULT) or (MAP KEY)",
            ));
        }
    };
    let found = match (&function, &argument) {
        (Value::Keyword(_), Value::Map(_) | Value::Set(_) | Value::Nil) => {
            argument.get(&function)?
        }
        (Value::Keyword(name), Value::Answer(_) | Value::Object(_) | Value::Tree(_))
            if default.is_none() =>
        {
            Some(argument.field(name)?.into())
        }
        (Value::Keyword(name), _) if default.is_none() && !place.is_strict => {
            Some(argument.field(name)?.into())
        }
        (Value::Keyword(_), _) => argument.get(&function)?,
        (Value::Vector(_), _) => Some(function.get(&argument)?.ok_or_else(|| {
            Fault::new(format!(
                "{} has no item at {}",
                function.description(),
                argument.description()
            ))
            .hint("items count from 0")
        })?),
        _ => function.get(&argument)?,
    };
    found.or(default).unwrap_or_default().into_value().map(Next::Done)
}

/// `value` where a function is needed.
#[inline]
pub fn callable(value: Value, scope: &Scope) -> Result<Value, Fault> {
    match &value {
        Value::Function(_)
        | Value::Builtin(_)
        | Value::Keyword(_)
        | Value::Map(_)
        | Value::Set(_)
        | Value::Vector(_) => Ok(value),
        Value::Tree(tree) if let Some(name) = tree.unknown_name() => {
            scope.borrowed(name)?.ok_or_else(|| unknown_function(name, scope).at(tree.span()))
        }
        _ => Err(value.is_not("a function").hint("a list calls its first item; data goes in [ ]")),
    }
}
