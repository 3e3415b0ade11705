//! `=`: trees by structure, a tree and a number by value, and sequences item by item.

use crate::eval::nodes::to_tree;
use crate::eval::seq::Cursor;
use crate::eval::value::Value;
use crate::search::Side;
use crate::tree::guard::Nested;
use crate::tree::{Fault, GameTree, Open, Span};
use std::rc::Rc;

pub fn equal(left: Value, right: Value) -> Result<bool, Fault> {
    use Value::{Answer, Bool, Builtin, Function, Keyword, Nil, Num, Object, Seq, Text, Vector};
    let _nested = Nested::enter()?;
    Ok(match (left, right) {
        (Num(a), Num(b)) => a == b,
        (Nil, Nil) => true,
        (Bool(a), Bool(b)) => a == b,
        (Text(a), Text(b)) | (Keyword(a), Keyword(b)) => a == b,
        (Object(a), Object(b)) => a == b,
        (Answer(a), Answer(b)) => Rc::ptr_eq(&a, &b),
        (Function(a), Function(b)) => Rc::ptr_eq(&a, &b),
        (Builtin(a), Builtin(b)) => a.name == b.name,
        (Vector(a), Vector(b)) if a.is_same(&b) || a.len() != b.len() => a.is_same(&b),
        (a @ (Vector(_) | Seq(_)), b @ (Vector(_) | Seq(_))) => {
            items(Cursor::new(a)?, Cursor::new(b)?)?
        }
        (Value::Tree(tree), other) | (other, Value::Tree(tree)) => tree_is(&tree, other)?,
        (report @ Answer(_), Num(number)) | (Num(number), report @ Answer(_)) => {
            report.number()? == number
        }
        _ => false,
    })
}

fn items(mut left: Cursor, mut right: Cursor) -> Result<bool, Fault> {
    loop {
        match (left.next()?, right.next()?) {
            (Some(a), Some(b)) if equal(a.force()?, b.force()?)? => {}
            (a, b) => return Ok(a.is_none() && b.is_none()),
        }
    }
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
