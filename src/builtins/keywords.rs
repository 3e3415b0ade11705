//! The `:name value` pairs at the end of a call.

use crate::base::{Fault, Num, excerpt};
pub use crate::eval::call::choice;
use crate::eval::call::{Call, Callback, whole};
use crate::eval::value::Value;
use itertools::Itertools;
use std::rc::Rc;

/// Each option's name, and the index of its value among the arguments.
pub struct Keywords(Vec<(Rc<String>, usize)>);

impl Keywords {
    /// Reads the arguments from `first` on as options, of which `known` are allowed.
    pub fn read(call: &Call, first: usize, known: &[&str]) -> Result<Keywords, Fault> {
        let mut found = Keywords(Vec::new());
        for index in (first..call.len()).step_by(2) {
            let name = call.read(index, |value| option_name(value, call, known))?;
            if index + 1 == call.len() {
                let fault = Fault::new(format!(":{} has no value", excerpt(&name)));
                return Err(call.blame(index, fault.hint("a value follows each option")));
            }
            if found.get(&name).is_some() {
                let fault = Fault::new(format!(":{} is given twice", excerpt(&name)));
                return Err(call.blame(index, fault.hint("remove one of them")));
            }
            found.0.push((name, index + 1));
        }
        Ok(found)
    }

    /// The option's value as a function, if it is given.
    pub fn callback(&self, call: &Call, name: &str) -> Result<Option<Callback>, Fault> {
        self.get(name).map(|index| call.callback(index)).transpose()
    }

    /// The index of the option's value, if it is given.
    pub fn get(&self, name: &str) -> Option<usize> {
        self.0.iter().find(|(given, _)| **given == name).map(|(_, index)| *index)
    }

    /// The option's value as `read` takes it, if it is given.
    pub fn value<R>(
        &self,
        call: &Call,
        name: &str,
        read: impl FnOnce(Value) -> Result<R, Fault>,
    ) -> Result<Option<R>, Fault> {
        self.get(name).map(|index| call.read(index, read)).transpose()
    }

    pub fn flag(&self, call: &Call, name: &str) -> Result<Option<bool>, Fault> {
        self.value(call, name, |value| match value {
            Value::Bool(truth) => Ok(truth),
            other => Err(other.is_not("true or false")),
        })
    }
}

/// The name of the keyword `value`, if it is one of the `known` options of `call`.
fn option_name(value: Value, call: &Call, known: &[&str]) -> Result<Rc<String>, Fault> {
    if let Value::Keyword(name) = &value
        && known.contains(&name.as_str())
    {
        return Ok(name.clone());
    }
    let options = known.iter().map(|name| format!(":{name}")).collect_vec();
    let hint = match known {
        [] => format!("write {}", call.builtin.usage),
        _ => format!("the options are {}", options.join(" ")),
    };
    Err(match value {
        Value::Keyword(name) => {
            Fault::new(format!("`{}` has no option :{} here", call.builtin.name, excerpt(&name)))
                .hint(hint)
                .suggest(&format!(":{name}"), options.iter().map(String::as_str))
        }
        other => {
            Fault::new(format!("an option is needed here, and this is {}", other.description()))
                .hint(hint)
        }
    })
}

/// A vector of two numbers, either of which may be the greater.
pub fn pair(value: &Value) -> Result<(Num, Num), Fault> {
    match value {
        Value::Vector(items) if let Some((low, high)) = items.iter().collect_tuple() => {
            Ok((low.force()?.number()?, high.force()?.number()?))
        }
        _ => {
            Err(value.is_not("a pair of numbers").hint("put both in square brackets, as in [0 10]"))
        }
    }
}

/// `[LOW HIGH]`, where the two may be equal.
pub fn interval(value: &Value) -> Result<(Num, Num), Fault> {
    let (low, high) = pair(value)?;
    if low > high {
        return Err(Fault::new("the low end is above the high end").hint("write the low end first"));
    }
    Ok((low, high))
}

/// Any whole number of 64 bits, with or without a sign.
pub fn seed(value: &Value) -> Result<u64, Fault> {
    let range = (i128::from(i64::MIN), i128::from(u64::MAX));
    let seed = whole(value, "a seed", range)?;
    Ok(u64::try_from(seed.rem_euclid(1 << 64)).unwrap_or(0))
}

/// The index of the first option, in a call that takes a tree, some searches, and then options.
pub fn first_option(call: &Call) -> usize {
    (1..call.len())
        .find(|&index| matches!(call.arguments[index].computed(), Some(Value::Keyword(_))))
        .unwrap_or(call.len())
}
