//! What the parser gives: forms, with wholly literal subtrees already made into trees.

use crate::base::{Num, Span};
use crate::search::Side;
use crate::tree::{GameTree, Spelling, Tag, Turn};
use std::rc::Rc;

/// A piece of a script, and where it was written.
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
    /// A head and its arguments. They are shared because `->` copies its first form, which may hold
    /// another `->`.
    Call(Rc<[Form]>),
    Vector(Vec<Form>),
    /// A list without a head, and the side that moves there.
    Headless(Side, Spelling, Vec<Form>),
    /// Keys and values in turn.
    Map(Vec<Form>),
    /// `#(…)`
    Function(Vec<Form>),
    /// A form under a label or a weight.
    Tagged(Box<(Tag, Form)>),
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
    pub fn named(name: impl Into<Rc<str>>, span: Span) -> Form {
        Form { shape: Shape::Name(name.into()), span }
    }

    /// A call of the built-in `name`, even if the user has defined that name. The head starts with
    /// a colon, which no name in a script can.
    pub fn calling(name: &str, arguments: impl IntoIterator<Item = Form>, span: Span) -> Form {
        let head = Form::named(format!(":{name}"), span);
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

    /// The turn that this form names, if it is the head of a node, such as `max`.
    pub fn turn(&self) -> Option<Turn> {
        self.name().and_then(head_turn)
    }

    /// The items of this form, if it is a bare list in any brackets.
    pub fn list_items(&self) -> Option<Vec<Form>> {
        match &self.shape {
            Shape::Vector(items) | Shape::Headless(_, _, items) => Some(items.clone()),
            Shape::Tree(list) | Shape::LiteralVector(list) => {
                Some(list.items()?.map(Form::of_tree).collect())
            }
            _ => None,
        }
    }

    fn of_tree(tree: &GameTree) -> Form {
        Form { shape: Shape::Tree(tree.clone()), span: tree.span() }
    }

    /// Whether a list that starts with this form is data, as `(3 12)` is, and not a call.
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
