//! Equality, and the hash that goes with it.
//!
//! `=` compares two trees by structure, a tree and a number by value, and sequences item by item.
//! The keys of a map are compared a little differently: see [`is_same_key`].

use super::map::Map;
use super::nodes::to_tree;
use super::seq::SeqCursor;
use super::value::Value;
use crate::base::guard::Nested;
use crate::base::{Fault, Span};
use crate::search::Side;
use crate::search::random::draw;
use crate::tree::{GameTree, Open};
use std::rc::Rc;

pub fn equal(left: Value, right: Value) -> Result<bool, Fault> {
    use Value::{Answer, Bool, Builtin, Function, Keyword, Nil, Num, Object, Seq, Text, Vector};
    let _nested = Nested::enter()?;
    Ok(match (left, right) {
        (Num(a), Num(b)) => a == b,
        (Nil, Nil) => true,
        (Bool(a), Bool(b)) => a == b,
        (Text(a), Text(b)) | (Keyword(a), Keyword(b)) | (Value::Symbol(a), Value::Symbol(b)) => {
            a == b
        }
        (Value::Atom(a), Value::Atom(b)) => Rc::ptr_eq(&a, &b),
        (Value::Map(a), Value::Map(b)) | (Value::Set(a), Value::Set(b)) => equal_entries(&a, &b)?,
        (Object(a), Object(b)) => a == b,
        (Answer(a), Answer(b)) => Rc::ptr_eq(&a, &b),
        (Function(a), Function(b)) => Rc::ptr_eq(&a, &b),
        (Builtin(a), Builtin(b)) => a.name == b.name,
        (Vector(a), Vector(b)) if a.is_same(&b) => true,
        (Vector(a), Vector(b)) if a.len() != b.len() => false,
        (a @ (Vector(_) | Seq(_)), b @ (Vector(_) | Seq(_))) => {
            equal_items(SeqCursor::new(a)?, SeqCursor::new(b)?, equal)?
        }
        (Value::Tree(tree), other) | (other, Value::Tree(tree)) => tree_equals(&tree, other)?,
        (report @ Answer(_), Num(number)) | (Num(number), report @ Answer(_)) => {
            report.number()? == number
        }
        _ => false,
    })
}

fn equal_items(
    mut left: SeqCursor,
    mut right: SeqCursor,
    equal: fn(Value, Value) -> Result<bool, Fault>,
) -> Result<bool, Fault> {
    loop {
        match (left.next()?, right.next()?) {
            (Some(a), Some(b)) if equal(a.force()?, b.force()?)? => {}
            (a, b) => return Ok(a.is_none() && b.is_none()),
        }
    }
}

fn equal_entries(left: &Map, right: &Map) -> Result<bool, Fault> {
    if left.len() != right.len() {
        return Ok(false);
    }
    for (key, value) in left.entries() {
        match right.get(&key)? {
            Some(other) if equal(value.force()?, other.force()?)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// As [`equal`], except that generated nodes are compared by their [`identity`]. Comparing their
/// structure would search them, which is what a user's table of positions is there to avoid.
#[inline]
pub fn is_same_key(left: &Value, right: &Value) -> Result<bool, Fault> {
    Ok(match (left, right) {
        (Value::Keyword(a), Value::Keyword(b)) => Rc::ptr_eq(a, b) || a == b,
        (Value::Num(a), Value::Num(b)) => a == b,
        _ => is_same_structure(left, right)?,
    })
}

fn is_same_structure(left: &Value, right: &Value) -> Result<bool, Fault> {
    let _nested = Nested::enter()?;
    match (left, right, identity(left)?, identity(right)?) {
        (Value::Vector(_) | Value::Seq(_), Value::Vector(_) | Value::Seq(_), ..) => {
            let [left, right] = [left, right].map(|items| SeqCursor::new(items.clone()));
            equal_items(left?, right?, |a, b| is_same_key(&a, &b))
        }
        (.., None, None) => equal(left.clone(), right.clone()),
        (.., left, right) => Ok(left == right),
    }
}

/// If `value` is a generated node, the key of its position, or without one its address.
fn identity(value: &Value) -> Result<Option<u64>, Fault> {
    let Value::Tree(tree) = value else { return Ok(None) };
    let node = tree.resolve()?;
    if !node.is_generated() {
        return Ok(None);
    }
    Ok(Some(node.key()?.unwrap_or(node.address() as u64)))
}

/// A hash that is the same for values that are the [same key](is_same_key). For plain data it is
/// also the same in every run. Each kind of value starts from a seed of its own, from 0 to 12.
pub fn hash(value: &Value) -> Result<u64, Fault> {
    Ok(match value {
        Value::Num(number) => match number.whole::<i64>() {
            Some(integer) => draw(1, integer.cast_unsigned()),
            None => hash_text(0, &number.to_string()),
        },
        Value::Bool(truth) => draw(2, (*truth).into()),
        Value::Text(text) => hash_text(3, text),
        Value::Keyword(name) => hash_text(4, name),
        Value::Symbol(name) => hash_text(5, name),
        Value::Builtin(builtin) => hash_text(6, builtin.name),
        Value::Vector(_) | Value::Seq(_) => hash_items(7, SeqCursor::new(value.clone())?)?,
        Value::Map(map) => hash_entries(8, map)?,
        Value::Set(set) => hash_entries(9, set)?,
        Value::Tree(tree) => match identity(value)? {
            Some(identity) => identity,
            None => hash(&Value::from(&tree.worth()?))?,
        },
        Value::Atom(atom) => draw(10, Rc::as_ptr(atom).addr() as u64),
        Value::Function(closure) => hash_text(11, closure.name()),
        _ => 12,
    })
}

fn hash_text(seed: u64, text: &str) -> u64 {
    text.bytes().fold(seed, |hash, byte| draw(hash, byte.into()))
}

fn hash_items(seed: u64, mut items: SeqCursor) -> Result<u64, Fault> {
    let _nested = Nested::enter()?;
    let mut total = seed;
    while let Some(item) = items.next()? {
        total = draw(draw(total, 0), hash(&item.into_value()?)?);
    }
    Ok(total)
}

/// The hashes of the entries are added, so that their order does not matter.
fn hash_entries(seed: u64, map: &Map) -> Result<u64, Fault> {
    let _nested = Nested::enter()?;
    let mut total = seed;
    for (key, value) in map.entries() {
        total = total.wrapping_add(draw(hash(&key)?, hash(&value.into_value()?)?));
    }
    Ok(total)
}

fn is_unknown(tree: &GameTree) -> bool {
    tree.unknown_name().is_some()
}

fn tree_equals(tree: &GameTree, other: Value) -> Result<bool, Fault> {
    match other {
        Value::Num(number) => Ok(tree.value()? == number),
        // A leaf counts as a number, so a leaf and an inner node are compared by value too.
        Value::Tree(other) => match (tree.turn()?, other.turn()?) {
            (None, Some(_)) | (Some(_), None) => Ok(tree.worth()? == other.worth()?),
            _ if is_unknown(tree) != is_unknown(&other) => Ok(tree.value()? == other.value()?),
            _ => tree.equals(&other),
        },
        _ if is_unknown(tree) => Err(Value::Tree(tree.clone()).is_not("a value")),
        Value::Vector(_) | Value::Seq(_) => match tree.open()? {
            Open::Leaf(worth) => equal(Value::from(&worth), other),
            _ if tree.has_players()? => equal(Value::from(&tree.worth()?), other),
            _ if matches!(&other, Value::Vector(items) if items.len() == 0) => Ok(false),
            _ => tree.equals(&to_tree(other, Side::Max, Span::NOWHERE)?),
        },
        _ => Ok(false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::value;

    #[test]
    fn equal_values_have_equal_hashes() {
        let pairs = [
            ("[1 2]", "(cons 1 [2])"),
            ("{:a 1 :b 2}", "{:b 2 :a 1}"),
            ("4/2", "2.0"),
            ("(max 1 2)", "2"),
        ];
        for (left, right) in pairs {
            assert!(equal(value(left), value(right)).unwrap(), "{left}");
            assert_eq!(hash(&value(left)).unwrap(), hash(&value(right)).unwrap(), "{left}");
        }
    }

    #[test]
    fn order_kind_and_structure_tell_values_apart() {
        let pairs =
            [("[1 2]", "[2 1]"), (":a", "\"a\""), ("(max 1 2)", "(max 2 1)"), ("[]", "nil")];
        for (left, right) in pairs {
            assert!(!equal(value(left), value(right)).unwrap(), "{left}");
        }
    }

    #[test]
    fn nothing_after_the_first_difference_is_computed() {
        assert!(!equal(value("[1 (error)]"), value("[2 (error)]")).unwrap());
    }
}
