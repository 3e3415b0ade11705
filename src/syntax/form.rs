//! What the parser gives: forms, with wholly literal subtrees already made into trees.

use crate::base::{Fault, Num, Span};
use crate::search::Side;
use crate::tree::{GameTree, Spelling, Tag, Turn};
use std::rc::Rc;

#[derive(Clone)]
pub struct Form {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone)]
pub enum Shape {
    Number(Num),
    Text(Rc<str>),
    Keyword(Rc<str>),
    Name(Rc<str>),
    /// `?`, or a node that holds nothing but literals.
    Tree(GameTree),
    /// A vector that holds nothing but numbers, `?`, labels and such vectors.
    LiteralVector(GameTree),
    /// Shared, since a thread copies its first form, which may be another thread.
    Call(Rc<[Form]>),
    Vector(Vec<Form>),
    /// A list without a head, and the side that moves there.
    Headless(Side, Spelling, Vec<Form>),
    /// Keys and values in turn.
    Map(Vec<Form>),
    /// `#(…)`
    Function(Vec<Form>),
    Tagged(Box<(Tag, Form)>),
}

/// Whose meaning a text has where the two languages disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// All is lazy, and `max`, `min` and bare lists are trees.
    #[default]
    Lazymax,
    /// All but sequences is computed in order, and nothing is a tree unless it is asked to be.
    Clojure,
}

/// The turn that a node's head names, in any case. A player's number comes after its head.
pub fn head_turn(name: &str) -> Option<Turn> {
    let heads = [
        ("max", Turn::Side(Side::Max)),
        ("min", Turn::Side(Side::Min)),
        ("chance", Turn::Chance),
        ("player", Turn::Player(0)),
    ];
    heads.into_iter().find(|(head, _)| name.eq_ignore_ascii_case(head)).map(|(_, turn)| turn)
}

impl Form {
    /// A call of the built-in `name`, whatever else has that name.
    pub fn calling(name: &str, arguments: impl IntoIterator<Item = Form>, span: Span) -> Form {
        let head = Form { shape: Shape::Name(format!(":{name}").into()), span };
        Form { shape: Shape::Call([head].into_iter().chain(arguments).collect()), span }
    }

    /// The forms directly within this one.
    pub fn parts(&self) -> &[Form] {
        match &self.shape {
            Shape::Call(items) => items,
            Shape::Vector(items)
            | Shape::Headless(_, _, items)
            | Shape::Map(items)
            | Shape::Function(items) => items,
            Shape::Tagged(tagged) => std::slice::from_ref(&tagged.1),
            _ => &[],
        }
    }

    pub fn name(&self) -> Option<&str> {
        match &self.shape {
            Shape::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_keyword(&self, keyword: &str) -> bool {
        matches!(&self.shape, Shape::Keyword(name) if **name == *keyword)
    }

    /// The form as a tree, if it is wholly literal.
    pub(super) fn literal(&self) -> Option<GameTree> {
        match &self.shape {
            Shape::Number(number) => Some(GameTree::leaf(number.clone(), self.span)),
            Shape::Tree(tree) | Shape::LiteralVector(tree) => Some(tree.clone()),
            Shape::Tagged(tagged) => Some(tagged.1.literal()?.tagged(tagged.0.clone())),
            _ => None,
        }
    }

    /// Whether the form may stand in a [`Shape::LiteralVector`].
    fn is_listed(&self) -> bool {
        match &self.shape {
            Shape::Number(_) | Shape::LiteralVector(_) => true,
            Shape::Tree(tree) => tree.summary().height == 0,
            Shape::Tagged(tagged) => tagged.1.is_listed(),
            _ => false,
        }
    }

    /// Whether a list that starts with this form is data, and no call.
    pub(super) fn is_data(&self) -> bool {
        !matches!(
            self.shape,
            Shape::Name(_)
                | Shape::Keyword(_)
                | Shape::Call(_)
                | Shape::Function(_)
                | Shape::Map(_)
                | Shape::Text(_)
        )
    }
}

fn literals(forms: &[Form]) -> Option<Vec<GameTree>> {
    let mut trees = Vec::with_capacity(forms.len());
    for form in forms {
        trees.push(form.literal()?);
    }
    Some(trees)
}

/// The items between square brackets, as one shape. It takes them if it must keep them.
pub(super) fn vector(side: Side, items: &[Form], span: Span) -> Result<Option<Shape>, Fault> {
    let listed = !items.is_empty() && items.iter().all(Form::is_listed);
    let children = listed.then(|| literals(items)).flatten();
    let list = |children| GameTree::list(side, Spelling::List, children, None, span);
    children.map(|children| list(children).map(Shape::LiteralVector)).transpose()
}

/// The items between round brackets as a tree, if they are wholly literal.
pub(super) fn list(
    side: Side,
    spelling: Spelling,
    items: &[Form],
    span: Span,
) -> Result<Option<Shape>, Fault> {
    let (turn, rest) = match items {
        [] => {
            return Err(Fault::new("this list is empty")
                .hint("a tree looks like (max 3 5); an empty vector is []")
                .at(span));
        }
        [head, ..] if head.is_data() => {
            return literals(items)
                .map(|all| GameTree::list(side, spelling, all, None, span).map(Shape::Tree))
                .transpose();
        }
        [head, rest @ ..] => (head.name().and_then(head_turn), rest),
    };
    let (turn, rest) = match (turn, rest) {
        (
            Some(Turn::Player(_)),
            [Form { shape: Shape::Number(Num::Int(n @ 1..)), .. }, rest @ ..],
        ) => (Turn::Player(usize::try_from(n - 1).unwrap_or(usize::MAX - 1)), rest),
        // Without children it may be a step of a thread, as in (-> 3 (max)), so it stays a call.
        (None | Some(Turn::Player(_)), _) | (_, []) => return Ok(None),
        (Some(turn), _) => (turn, rest),
    };
    let (estimate, rest) = match rest {
        [key, value, rest @ ..] if key.is_keyword("static") => match value.literal() {
            None => return Ok(None),
            estimate => (estimate, rest),
        },
        _ => (None, rest),
    };
    let children = literals(rest).filter(|children| !children.is_empty());
    children.map(|all| GameTree::branch(turn, all, estimate, span).map(Shape::Tree)).transpose()
}

/// The items of a bare list.
pub fn items(form: &Form) -> Option<Vec<Form>> {
    match &form.shape {
        Shape::Vector(items) | Shape::Headless(_, _, items) => Some(items.clone()),
        Shape::Tree(list) | Shape::LiteralVector(list) => {
            let form =
                |item: &GameTree| Form { shape: Shape::Tree(item.clone()), span: item.span() };
            Some(list.items()?.map(form).collect())
        }
        _ => None,
    }
}
