//! Computing early what a long loop would pile up.

use super::thunk::Lazy;
use super::value::Value;
use crate::base::Fault;
use crate::base::guard::{self, max_depth};
use crate::tree::GameTree;

/// Keeps the accumulator of a long fold from becoming a chain of delayed work.
#[derive(Default)]
pub struct Settler {
    steps: u64,
    /// How often an item was too much work; each time doubles the wait.
    failures: u32,
}

impl Settler {
    #[inline]
    pub fn settle(&mut self, value: Value) -> Result<Value, Fault> {
        self.steps += 1;
        match &value {
            _ if let Some(tree) = too_tall(&value) => {
                return tree.value().map(Value::Num);
            }
            Value::Vector(_) | Value::Map(_) => self.now_and_then(|| force_items(&value, 2))?,
            _ => {}
        }
        Ok(value)
    }

    /// The same for the arguments of one more call in a row.
    #[inline]
    pub fn settle_all(&mut self, arguments: &mut [Lazy]) -> Result<(), Fault> {
        self.steps += 1;
        for argument in &mut *arguments {
            if let Some(tree) = argument.computed().and_then(too_tall) {
                *argument = tree.value()?.into();
            }
        }
        self.now_and_then(|| arguments.iter().try_for_each(|one| force_items(&one.force()?, 2)))
    }

    #[inline]
    fn now_and_then(&mut self, force: impl FnOnce() -> Result<(), Fault>) -> Result<(), Fault> {
        if self.steps.is_multiple_of(256 << self.failures.min(32)) {
            match guard::with_fuel(1_000_000, force) {
                Err(fault) if fault.is_final() => return Err(fault),
                // Nobody has asked for that value yet, so its fault is no fault of the loop.
                outcome => self.failures += u32::from(outcome.is_err()),
            }
        }
        Ok(())
    }
}

/// `(reduce max …)` nests a node in a node; no search could go down them all.
fn too_tall(value: &Value) -> Option<&GameTree> {
    let Value::Tree(tree) = value else { return None };
    (tree.summary().height as usize > max_depth()).then_some(tree)
}

fn force_items(value: &Value, depth: u32) -> Result<(), Fault> {
    match value {
        Value::Vector(items) if depth > 0 && items.len() <= 256 => {
            items.iter().try_for_each(|item| force_items(&item.force()?, depth - 1))
        }
        Value::Map(map) if depth > 0 && map.len() <= 256 => {
            map.entries().try_for_each(|(_, value)| force_items(&value.force()?, depth - 1))
        }
        Value::Tree(tree) if tree.summary().height > 200 => tree.value().map(drop),
        _ => Ok(()),
    }
}
