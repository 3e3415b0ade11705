//! Keeping the accumulator of a long loop shallow.
//!
//! In a lazy language, each round of a loop can wrap the last one's result in another thunk, or
//! with `(reduce max …)` in another node. A million rounds then leave a chain too deep to force. To
//! *settle* a value is to compute it before it is needed, so that no such chain builds up.

use super::thunk::Lazy;
use super::value::Value;
use crate::base::Fault;
use crate::base::guard::{self, max_depth};
use crate::tree::GameTree;

/// The rounds between two attempts to force the items of the accumulator.
const PERIOD: u64 = 256;

/// The work that one attempt may take. An item that nobody needs may never end.
const FUEL: u64 = 1_000_000;

/// Items are forced only `MAX_NESTING` levels deep, and only in collections of up to `MAX_ITEMS`.
const MAX_NESTING: u32 = 2;
const MAX_ITEMS: usize = 256;

/// A tree among the items that is taller than this has its value computed, which it then remembers.
const TALL: u32 = 200;

/// Watches one loop.
#[derive(Default)]
pub struct Settler {
    rounds: u64,
    /// How many attempts have failed or run out of fuel. Each doubles the wait for the next.
    failures: u32,
}

impl Settler {
    /// The accumulator after one more round.
    #[inline]
    pub fn settle(&mut self, value: Value) -> Result<Value, Fault> {
        self.rounds += 1;
        if let Some(tree) = too_tall_to_search(&value) {
            return tree.value().map(Value::Num);
        }
        if matches!(value, Value::Vector(_) | Value::Map(_)) {
            self.attempt_if_due(|| force_items(&value, MAX_NESTING))?;
        }
        Ok(value)
    }

    /// The same for the arguments of one more `recur` or tail call.
    #[inline]
    pub fn settle_all(&mut self, arguments: &mut [Lazy]) -> Result<(), Fault> {
        self.rounds += 1;
        for argument in &mut *arguments {
            if let Some(tree) = argument.computed().and_then(too_tall_to_search) {
                *argument = tree.value()?.into();
            }
        }
        self.attempt_if_due(|| {
            arguments.iter().try_for_each(|argument| force_items(&argument.force()?, MAX_NESTING))
        })
    }

    #[inline]
    fn attempt_if_due(&mut self, force: impl FnOnce() -> Result<(), Fault>) -> Result<(), Fault> {
        if !self.rounds.is_multiple_of(PERIOD << self.failures.min(32)) {
            return Ok(());
        }
        match guard::with_fuel(FUEL, force) {
            Ok(()) => {}
            Err(fault) if fault.is_final() => return Err(fault),
            // Nobody has asked for that item yet, so its fault must not end the loop.
            Err(_) => self.failures += 1,
        }
        Ok(())
    }
}

fn too_tall_to_search(value: &Value) -> Option<&GameTree> {
    let Value::Tree(tree) = value else { return None };
    (tree.summary().height as usize > max_depth()).then_some(tree)
}

fn force_items(value: &Value, depth: u32) -> Result<(), Fault> {
    match value {
        Value::Vector(items) if depth > 0 && items.len() <= MAX_ITEMS => {
            items.iter().try_for_each(|item| force_items(&item.force()?, depth - 1))
        }
        Value::Map(map) if depth > 0 && map.len() <= MAX_ITEMS => {
            map.entries().try_for_each(|(_, value)| force_items(&value.force()?, depth - 1))
        }
        Value::Tree(tree) if tree.summary().height > TALL => tree.value().map(drop),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::value;

    #[test]
    fn items_are_forced_once_in_a_period_and_their_faults_are_ignored() {
        let accumulator = value("[(inc 1) (error)]");
        let Value::Vector(items) = &accumulator else { panic!("this is no vector") };
        let mut settler = Settler::default();
        for _ in 0..PERIOD {
            assert!(items.get(0).unwrap().computed().is_none());
            settler.settle(accumulator.clone()).unwrap();
        }
        assert_eq!(items.get(0).unwrap().computed().and_then(Value::int), Some(2));
        assert_eq!(settler.failures, 1);
    }
}
