//! `=`: trees by structure, a tree and a number by value, and sequences item by item. And the
//! hash that goes with it.

use super::map::Map;
use super::nodes::to_tree;
use super::seq::Cursor;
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
        (Value::Map(a), Value::Map(b)) | (Value::Set(a), Value::Set(b)) => entries(&a, &b)?,
        (Object(a), Object(b)) => a == b,
        (Answer(a), Answer(b)) => Rc::ptr_eq(&a, &b),
        (Function(a), Function(b)) => Rc::ptr_eq(&a, &b),
        (Builtin(a), Builtin(b)) => a.name == b.name,
        (Vector(a), Vector(b)) if a.is_same(&b) || a.len() != b.len() => a.is_same(&b),
        (a @ (Vector(_) | Seq(_)), b @ (Vector(_) | Seq(_))) => {
            items(Cursor::new(a)?, Cursor::new(b)?, equal)?
        }
        (Value::Tree(tree), other) | (other, Value::Tree(tree)) => tree_is(&tree, other)?,
        (report @ Answer(_), Num(number)) | (Num(number), report @ Answer(_)) => {
            report.number()? == number
        }
        _ => false,
    })
}

fn items(
    mut left: Cursor,
    mut right: Cursor,
    equal: fn(Value, Value) -> Result<bool, Fault>,
) -> Result<bool, Fault> {
    loop {
        match (left.next()?, right.next()?) {
            (Some(a), Some(b)) if equal(a.force()?, b.force()?)? => {}
            (a, b) => return Ok(a.is_none() && b.is_none()),
        }
    }
}

fn entries(left: &Map, right: &Map) -> Result<bool, Fault> {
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

/// As [`equal`], but a node that is made on demand is not read. It goes by its [`identity`].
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
            let [left, right] = [left, right].map(|items| Cursor::new(items.clone()));
            items(left?, right?, |a, b| is_same_key(&a, &b))
        }
        (.., None, None) => equal(left.clone(), right.clone()),
        (.., left, right) => Ok(left == right),
    }
}

/// The key of a generated node, or else its address.
fn identity(value: &Value) -> Result<Option<u64>, Fault> {
    let Value::Tree(tree) = value else { return Ok(None) };
    let node = tree.resolve()?;
    if !node.is_generated() {
        return Ok(None);
    }
    Ok(Some(node.key()?.unwrap_or(node.address() as u64)))
}

/// The same for values that are the [same key](is_same_key), and for the same data in every run.
pub fn hash(value: &Value) -> Result<u64, Fault> {
    let of_text =
        |kind: u64, text: &str| text.bytes().fold(kind, |hash, byte| draw(hash, byte.into()));
    Ok(match value {
        Value::Num(number) => number
            .whole()
            .map_or_else(|| of_text(0, &number.to_string()), |n: i64| draw(1, n.cast_unsigned())),
        Value::Bool(truth) => draw(2, (*truth).into()),
        Value::Text(text) => of_text(3, text),
        Value::Keyword(name) => of_text(4, name),
        Value::Symbol(name) => of_text(5, name),
        Value::Builtin(builtin) => of_text(6, builtin.name),
        Value::Vector(_) | Value::Seq(_) => {
            let (_nested, mut cursor, mut all) = (Nested::enter()?, Cursor::new(value.clone())?, 7);
            while let Some(item) = cursor.next()? {
                all = draw(draw(all, 0), hash(&item.into_value()?)?);
            }
            all
        }
        Value::Map(map) | Value::Set(map) => {
            let _nested = Nested::enter()?;
            map.entries().try_fold(
                8 + u64::from(matches!(value, Value::Set(_))),
                |all, (key, value)| {
                    Ok::<_, Fault>(all.wrapping_add(draw(hash(&key)?, hash(&value.into_value()?)?)))
                },
            )?
        }
        Value::Tree(tree) => {
            identity(value)?.map_or_else(|| hash(&Value::from(&tree.worth()?)), Ok)?
        }
        Value::Atom(atom) => draw(10, Rc::as_ptr(atom).addr() as u64),
        Value::Function(closure) => of_text(11, closure.name()),
        _ => 12,
    })
}

fn tree_is(tree: &GameTree, other: Value) -> Result<bool, Fault> {
    let is_unknown = |tree: &GameTree| tree.unknown_name().is_some();
    match other {
        Value::Num(number) => Ok(tree.value()? == number),
        // A number is a leaf, so a leaf that stands for one is compared by value too.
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
