//! Atoms, printing and random numbers.

use super::text::joined;
use crate::base::{Fault, Num, guard};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::print::{plain_text, readable_text};
use crate::eval::thunk::{Lazy, LazyVec};
use crate::eval::value::{Atom, Value};
use std::rc::Rc;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "atom",
        "(atom X)",
        "A place whose value can change, for a table or a counter.",
        "@(atom 0)",
    )
    .strict(1, 1, |call| Ok(Value::Atom(Rc::new(Atom(call.value(0)?.into()))))),
    Builtin::new(
        "deref",
        "(deref ATOM)",
        "The atom's value now. @ATOM is short for it.",
        "(deref (atom 0))",
    )
    .strict(1, 1, deref),
    Builtin::new(
        "reset!",
        "(reset! ATOM X)",
        "Makes X the atom's value, and gives X.",
        "(reset! (atom 0) 5)",
    )
    .strict(2, 2, |call| Ok(reset(call, &*atom(call)?, call.value(1)?))),
    Builtin::new(
        "swap!",
        "(swap! ATOM F X…)",
        "Makes (F OLD X…) the atom's value, and gives that.",
        "(swap! (atom {}) assoc :k 4)",
    )
    .strict(2, MANY, swap),
    Builtin::new(
        "println",
        "(println X…)",
        "Writes its arguments and ends the line. It gives nil.",
        "(println \"best so far:\" 3)",
    )
    .strict(0, MANY, |call| write(call, plain_text, "\n")),
    Builtin::new("print", "(print X…)", "`println` without ending the line.", "(print \"x\\n\")")
        .strict(0, MANY, |call| write(call, plain_text, "")),
    Builtin::new("prn", "(prn X…)", "`println` with strings in quotes.", "(prn \"x\")").strict(
        0,
        MANY,
        |call| write(call, readable_text, "\n"),
    ),
    Builtin::new(
        "rand",
        "(rand N)",
        "A random number from 0 up to N, or up to 1. Every session draws the same ones.",
        "(< (rand 6) 6)",
    )
    .strict(0, 1, random_number),
];

fn deref(call: &mut Call) -> Result<Value, Fault> {
    if let Value::Reduced(value) = call.value(0)? {
        return value.force();
    }
    call.place.scope().note_atom_read();
    Ok(atom(call)?.0.borrow().clone())
}

fn swap(call: &mut Call) -> Result<Value, Fault> {
    let atom = atom(call)?;
    let function = call.callback(1)?;
    let old = Lazy::Now(atom.0.borrow().clone());
    let arguments: LazyVec = [old].into_iter().chain(call.arguments.drain(2..)).collect();
    Ok(reset(call, &atom, function.apply(arguments)?))
}

fn random_number(call: &mut Call) -> Result<Value, Fault> {
    let share = Num::ratio((random_bits(call) % 1_000_000).into(), 1_000_000);
    let end = if call.len() == 0 { Num::ONE } else { call.number(0)? };
    share.mul(&end).map(Value::Num)
}

pub fn random_bits(call: &Call) -> u64 {
    crate::search::random::draw(0, call.place.scope().next_draw())
}

fn atom(call: &Call) -> Result<Rc<Atom>, Fault> {
    call.read(0, |value| {
        if let Value::Atom(atom) = value { Ok(atom) } else { Err(value.is_not("an atom")) }
    })
}

fn reset(call: &Call, atom: &Atom, value: Value) -> Value {
    call.place.scope().note_state_change();
    drop(atom.0.replace(value.clone()));
    value
}

fn write(
    call: &Call,
    to_text: fn(Value) -> Result<String, Fault>,
    end: &str,
) -> Result<Value, Fault> {
    guard::print(&(joined(call, " ", to_text)? + end));
    Ok(Value::Nil)
}
