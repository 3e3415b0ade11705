//! Data as Python, JavaScript, Java and JSON write it.

use crate::base::{Num, Span};
use std::borrow::Cow;

#[derive(Clone)]
pub struct Literal<'a> {
    pub kind: LiteralKind<'a>,
    pub span: Span,
}

#[derive(Clone)]
pub enum LiteralKind<'a> {
    Number(Num),
    Text(Cow<'a, str>),
    /// A word without quotes.
    Name(&'a str),
    Bool(bool),
    /// `None` or `null`.
    Nothing,
    /// The opening bracket, and the items.
    List(char, Vec<Literal<'a>>),
    Object(Vec<LiteralEntry<'a>>),
}

#[derive(Clone)]
pub struct LiteralEntry<'a> {
    pub key: Cow<'a, str>,
    pub span: Span,
    pub value: Literal<'a>,
}

impl<'a> Literal<'a> {
    /// The text or the bare word that this is.
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            LiteralKind::Text(text) => Some(text),
            LiteralKind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<&Num> {
        if let LiteralKind::Number(number) = &self.kind { Some(number) } else { None }
    }

    pub fn items(&self) -> Option<&[Literal<'a>]> {
        if let LiteralKind::List(_, items) = &self.kind { Some(items) } else { None }
    }

    pub fn entries(&self) -> Option<&[LiteralEntry<'a>]> {
        if let LiteralKind::Object(entries) = &self.kind { Some(entries) } else { None }
    }

    /// The text, the bare word or the number that this is, as the name of a node.
    pub fn as_name(&self) -> Option<Cow<'a, str>> {
        match &self.kind {
            LiteralKind::Text(text) => Some(text.clone()).filter(|text| !text.is_empty()),
            LiteralKind::Name(name) => Some((*name).into()),
            LiteralKind::Number(number) => Some(number.to_string().into()),
            _ => None,
        }
    }

    pub fn is_container(&self) -> bool {
        matches!(self.kind, LiteralKind::List(..) | LiteralKind::Object(_))
    }

    /// This and all that lies within it, in the order of the text.
    pub fn descendants(&self) -> impl Iterator<Item = &Literal<'a>> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let literal = waiting.pop()?;
            match &literal.kind {
                LiteralKind::List(_, items) => waiting.extend(items.iter().rev()),
                LiteralKind::Object(entries) => {
                    waiting.extend(entries.iter().rev().map(|entry| &entry.value));
                }
                _ => {}
            }
            Some(literal)
        })
    }
}
