//! Trees of the forms that hold nothing but literals. Making them while parsing spares a large
//! written tree from being compiled and evaluated.

use super::{Form, Shape};
use crate::base::{Fault, Num, Span};
use crate::search::Side;
use crate::tree::{GameTree, Spelling, Turn};

/// `form` as a tree, if it is wholly literal.
pub fn tree(form: &Form) -> Option<GameTree> {
    match &form.shape {
        Shape::Number(number) => Some(GameTree::leaf(number.clone(), form.span)),
        Shape::Tree(tree) | Shape::LiteralVector(tree) => Some(tree.clone()),
        Shape::Tagged(tagged) => {
            let (tag, inner) = &**tagged;
            Some(tree(inner)?.tagged(tag.clone()))
        }
        _ => None,
    }
}

fn trees(forms: &[Form]) -> Option<Vec<GameTree>> {
    let mut trees = Vec::with_capacity(forms.len());
    for form in forms {
        trees.push(tree(form)?);
    }
    Some(trees)
}

/// The items between square brackets as a [`Shape::LiteralVector`], if each may stand in one.
pub fn vector(side: Side, items: &[Form], span: Span) -> Result<Option<Shape>, Fault> {
    if items.is_empty() || !items.iter().all(is_vector_item) {
        return Ok(None);
    }
    let Some(children) = trees(items) else { return Ok(None) };
    let list = GameTree::list(side, Spelling::List, children, None, span)?;
    Ok(Some(Shape::LiteralVector(list)))
}

fn is_vector_item(form: &Form) -> bool {
    match &form.shape {
        Shape::Number(_) | Shape::LiteralVector(_) => true,
        Shape::Tree(tree) => tree.summary().height == 0,
        Shape::Tagged(tagged) => is_vector_item(&tagged.1),
        _ => false,
    }
}

/// The items between round brackets as a [`Shape::Tree`], if they are a bare list or a node of
/// literals.
pub fn list(
    side: Side,
    spelling: Spelling,
    items: &[Form],
    span: Span,
) -> Result<Option<Shape>, Fault> {
    let Some((head, arguments)) = items.split_first() else {
        return Err(Fault::new("this list is empty")
            .hint("a tree looks like (max 3 5); an empty vector is []")
            .at(span));
    };
    let tree = if head.is_data() {
        trees(items).map(|children| GameTree::list(side, spelling, children, None, span))
    } else {
        head.turn().and_then(|turn| node(turn, arguments, span))
    };
    Ok(tree.transpose()?.map(Shape::Tree))
}

/// The node whose head names `turn`, if its `arguments` are literals.
fn node(turn: Turn, arguments: &[Form], span: Span) -> Option<Result<GameTree, Fault>> {
    let (turn, arguments) = match (turn, arguments) {
        (
            Turn::Player(_),
            [Form { shape: Shape::Number(Num::Int(number @ 1..)), .. }, rest @ ..],
        ) => (Turn::Player(usize::try_from(number - 1).unwrap_or(usize::MAX - 1)), rest),
        (Turn::Player(_), _) => return None,
        _ => (turn, arguments),
    };
    let (estimate, children) = match arguments {
        [key, value, rest @ ..] if key.is_keyword("static") => (Some(tree(value)?), rest),
        _ => (None, arguments),
    };
    // Without children it may be a step of `->`, as in (-> 3 (max)), so it stays a call.
    if children.is_empty() {
        return None;
    }
    Some(GameTree::branch(turn, trees(children)?, estimate, span))
}
