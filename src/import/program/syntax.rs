//! The syntax tree of a source file: the statements and expressions that all the languages share.

use crate::base::{Fault, Span};
use crate::import::literal::{Literal, LiteralKind};
use std::collections::HashSet;
use std::rc::Rc;

pub struct ParsedProgram<'a> {
    pub statements: Vec<Statement<'a>>,
    /// Every function of the file, wherever it is defined.
    pub functions: Vec<Function<'a>>,
    pub classes: HashSet<&'a str>,
}

/// A place in [`ParsedProgram::functions`].
pub type FunctionId = usize;

pub struct Function<'a> {
    /// Empty for a function without a name.
    pub name: &'a str,
    /// The class that it is a method of, or nothing.
    pub class: &'a str,
    pub parameters: Vec<Parameter<'a>>,
    pub body: Vec<Statement<'a>>,
    /// The names that the body calls, or hands to a call.
    pub callees: HashSet<&'a str>,
    pub span: Span,
}

pub struct Parameter<'a> {
    pub name: &'a str,
    pub default: Option<Expression<'a>>,
    /// Whether it is a reference of C++, so that assigning to it changes the argument.
    pub is_reference: bool,
    pub rest: Option<Rest>,
}

/// The arguments that a parameter such as `*args` or `**options` collects.
#[derive(Clone, Copy)]
pub enum Rest {
    Positional,
    Keywords,
}

pub enum Statement<'a> {
    /// An expression whose value is not used.
    Expression(Expression<'a>),
    /// An expression that is part of a statement of another kind, as in `assert x`.
    Operand(Expression<'a>),
    /// Data that stands alone, with no name or after a title such as `Tree:`.
    Data(Expression<'a>),
    /// A line of words, such as `MIN moves first`.
    Title(&'a str),
    If(Box<Conditional<'a>>),
    Loop(Box<Loop<'a>>),
    /// A block that is sure to be entered, such as that of `try` or `with`.
    Block(Vec<Statement<'a>>),
    /// A block that may be skipped, such as that of `except` or `case`.
    Optional(Vec<Statement<'a>>),
    Class(Vec<Statement<'a>>),
    Function(FunctionId),
    Return(Option<Expression<'a>>),
    /// `break` or `continue`.
    Jump,
    /// `global` or `nonlocal`.
    Global(Vec<&'a str>),
}

pub struct Conditional<'a> {
    pub condition: Expression<'a>,
    pub then: Vec<Statement<'a>>,
    pub otherwise: Vec<Statement<'a>>,
}

pub struct Loop<'a> {
    pub iteration: Option<Iteration<'a>>,
    /// The body, with the condition and the step of a `while` or of C's `for`.
    pub body: Vec<Statement<'a>>,
}

/// `for target in source`.
pub struct Iteration<'a> {
    pub target: Expression<'a>,
    pub source: Expression<'a>,
}

pub struct Expression<'a> {
    pub form: ExpressionKind<'a>,
    pub span: Span,
}

pub enum ExpressionKind<'a> {
    /// A number, a string, a truth value or `None`.
    Scalar(LiteralKind<'a>),
    /// A list or an object with no name or operator within it.
    Constant(Rc<Literal<'a>>),
    Name(&'a str),
    /// The opening bracket, and the items.
    List(char, Vec<Expression<'a>>),
    /// Keys and their values.
    Object(Vec<(Expression<'a>, Expression<'a>)>),
    Member(Box<Expression<'a>>, &'a str),
    Index(Box<[Expression<'a>; 2]>),
    /// A slice such as `x[1:]`: what is sliced, and then the bounds that are given.
    Slice(Vec<Expression<'a>>),
    Call(Box<CallExpression<'a>>),
    Unary(&'a str, Box<Expression<'a>>),
    Binary(&'a str, Box<[Expression<'a>; 2]>),
    /// A condition, and the values for true and for false.
    Choice(Box<[Expression<'a>; 3]>),
    Assignment(Box<Assignment<'a>>),
    Comprehension(Box<ListComprehension<'a>>),
    Lambda(FunctionId),
    /// A statement in the place of a value, as `if` may be in Rust and Kotlin.
    Statement(Box<Statement<'a>>),
    /// A string with code in it, and the expressions of that code.
    Template(Vec<Expression<'a>>),
    /// Text that is not understood: why, and the expressions that were found within it.
    Unread(Fault, Vec<Expression<'a>>),
}

pub struct CallExpression<'a> {
    pub callee: Expression<'a>,
    pub arguments: Vec<Argument<'a>>,
}

pub struct Argument<'a> {
    pub keyword: Option<&'a str>,
    pub value: Expression<'a>,
}

pub struct Assignment<'a> {
    pub target: Expression<'a>,
    /// `=`, `+=` and so on. `del x` is an assignment too, with `del` here.
    pub operator: &'a str,
    pub value: Expression<'a>,
    /// The words before the target, such as `static int[]` or `let`. Empty if there are none.
    pub declaration: &'a str,
}

/// `[element for target in source if condition]`.
pub struct ListComprehension<'a> {
    pub iterations: Vec<Iteration<'a>>,
    pub conditions: Vec<Expression<'a>>,
    pub elements: Vec<Expression<'a>>,
}

impl<'a> Expression<'a> {
    pub fn unread(fault: Fault, parts: Vec<Expression<'a>>, span: Span) -> Expression<'a> {
        Expression { form: ExpressionKind::Unread(fault, parts), span }
    }

    pub fn name(&self) -> Option<&'a str> {
        if let ExpressionKind::Name(name) = self.form { Some(name) } else { None }
    }

    /// The last name of `x`, `self.x` or `Math.x`.
    pub fn last_name(&self) -> Option<&'a str> {
        if let ExpressionKind::Name(name) | ExpressionKind::Member(_, name) = self.form {
            Some(name)
        } else {
            None
        }
    }

    /// Whether this is written as a list or an object.
    pub fn is_container(&self) -> bool {
        matches!(
            self.form,
            ExpressionKind::Constant(_) | ExpressionKind::List(..) | ExpressionKind::Object(_)
        )
    }
}
