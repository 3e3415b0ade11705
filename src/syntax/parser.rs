//! Tokens to forms, one top-level form at a time.

use super::form::{self, Form, Shape, head_turn};
use super::token::{Token, skip, token};
use super::{MINUS, number};
use crate::search::Side;
use crate::search::star1::Fraction;
use crate::tree::guard::{self, MAX_DEPTH};
use crate::tree::{Cause, Fault, Num, Span, Tag, Tree, Turn, excerpt};

/// What stands at the top level of a script.
pub enum Item<'a> {
    Form(Form),
    Command(Command<'a>),
}

/// `:name`, and the rest of its line.
pub struct Command<'a> {
    pub name: &'a str,
    pub span: Span,
    pub argument: &'a str,
    pub argument_span: Span,
}

/// What the brackets around a form say about it.
#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    /// Who moves at a bare list here.
    side: Side,
    /// Whether `max(…)` is a node here.
    allows_calls: bool,
    allows_weight: bool,
}

pub struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    source: u32,
    /// The items of all the lists that are open, so that a literal list allocates none.
    items: Vec<Form>,
}

impl<'a> Parser<'a> {
    /// Reads `text`, whose spans are to name `source`.
    pub fn new(text: &'a str, source: u32) -> Parser<'a> {
        let rest = if text.starts_with("#!") {
            &text[text.find('\n').unwrap_or(text.len())..]
        } else {
            text
        };
        Parser { text, rest, source, items: Vec::new() }
    }

    /// Reads only the part of `text` under `span`.
    pub fn within(text: &'a str, span: Span) -> Parser<'a> {
        let text = &text[..span.end as usize];
        Parser { text, rest: &text[span.start as usize..], source: span.source, items: Vec::new() }
    }

    /// The next form, with no thought of commands.
    pub fn next_form(&mut self) -> Result<Option<Form>, Fault> {
        let top = Place { depth: 0, side: Side::Max, allows_calls: true, allows_weight: false };
        self.token().map(|(token, span)| self.form(token, span, top)).transpose()
    }

    pub fn next_item(&mut self) -> Result<Option<Item<'a>>, Fault> {
        let before = self.rest;
        let Some((Token::Keyword(name), span)) = self.token() else {
            self.rest = before;
            return Ok(self.next_form()?.map(Item::Form));
        };
        let line = &self.rest[..self.rest.find('\n').unwrap_or(self.rest.len())];
        self.rest = &self.rest[line.len() - line.trim_start().len()..];
        let start = self.offset();
        self.rest = &self.rest[line.trim_start().len()..];
        let argument_span = Span { source: self.source, start, end: self.offset() };
        Ok(Some(Item::Command(Command { name, span, argument: line.trim(), argument_span })))
    }

    fn offset(&self) -> u32 {
        u32::try_from(self.text.len() - self.rest.len()).unwrap_or(u32::MAX)
    }

    fn token(&mut self) -> Option<(Token<'a>, Span)> {
        self.rest = skip(self.rest);
        let start = self.offset();
        let (rest, token) = token(self.rest)?;
        self.rest = rest;
        Some((token, Span { source: self.source, start, end: self.offset() }))
    }

    fn form(&mut self, token: Token<'a>, span: Span, place: Place) -> Result<Form, Fault> {
        let shape = match token {
            Token::Open(_) | Token::OpenFunction => {
                return self.brackets(&token, None, span, place);
            }
            Token::Word(word)
                if place.allows_calls
                    && self.rest.starts_with('(')
                    && head_turn(word).is_some() =>
            {
                self.rest = &self.rest[1..];
                let head = Form { shape: Shape::Name(word.into()), span };
                return self.brackets(
                    &Token::Open('('),
                    Some(head),
                    Span { end: span.end + 1, ..span },
                    place,
                );
            }
            Token::Prefix(_) | Token::TextPrefix(_) => return self.tagged(token, span, place),
            Token::Word(word) => atom(word, span).map_err(|fault| fault.at(span))?,
            Token::Keyword(name) => Shape::Keyword(name.into()),
            Token::Text(text) => Shape::Text(text.into()),
            Token::Close(_) | Token::Unclosed | Token::Stray(_) => {
                return Err(misplaced(&token).at(span));
            }
        };
        Ok(Form { shape, span })
    }

    /// A weight, a label or both, and the form that they belong to.
    fn tagged(&mut self, first: Token<'a>, start: Span, place: Place) -> Result<Form, Fault> {
        let (mut tag, mut next, mut span) = (Tag::default(), first, start);
        loop {
            let prefix = match next {
                Token::Prefix(word) => prefix(word).map_err(|fault| fault.at(span))?,
                Token::TextPrefix(text) => Tag::label(text),
                _ => break,
            };
            let fault = match (&prefix.weight, &tag) {
                (Some(_), _) if !place.allows_weight => Some(
                    Fault::new(
                        "a number before a colon is a weight, and only outcomes of chance have one",
                    )
                    .hint("to use a number as a label, quote it: \"1\": 5"),
                ),
                (None, Tag { label: Some(_), .. }) | (Some(_), Tag { weight: Some(_), .. }) => {
                    Some(
                        Fault::new("a node takes one weight and one label at most")
                            .hint("is a value missing before this?"),
                    )
                }
                (Some(_), Tag { label: Some(_), .. }) => Some(
                    Fault::new("a weight goes before a label").hint("write it as in 1/4: B: 8"),
                ),
                _ => None,
            };
            if let Some(fault) = fault {
                return Err(fault.at(span));
            }
            tag = tag.or(prefix);
            let nothing = Fault::new("nothing follows this label")
                .hint("put it before its node, as in B: (min 3 12)");
            (next, span) = match self.token() {
                None => return Err(nothing.cause(Cause::Unfinished).at(span)),
                Some((Token::Close(_) | Token::Keyword(_), _)) => return Err(nothing.at(span)),
                Some(found) => found,
            };
        }
        let form = self.form(next, span, place)?;
        Ok(Form { span: start.to(form.span), shape: Shape::Tagged(Box::new((tag, form))) })
    }

    /// All that follows an opening bracket. In the call form, `head` stood before the bracket.
    fn brackets(
        &mut self,
        open: &Token,
        head: Option<Form>,
        start: Span,
        place: Place,
    ) -> Result<Form, Fault> {
        if place.depth >= MAX_DEPTH {
            return Err(Fault::new("brackets nest deeper than the limit of 10,000")
                .hint("no search goes deeper than that either")
                .at(start));
        }
        guard::poll()?;
        let (first, closer) = (self.items.len(), if *open == Token::Open('[') { ']' } else { ')' });
        let (depth, allows_calls) = (place.depth + 1, head.is_some());
        self.items.extend(head);
        let mut inner =
            Place { depth, side: !place.side, allows_calls, allows_weight: closer == ']' };
        let end = loop {
            if let ([head], ')') = (&self.items[first..], closer) {
                inner = inner.under(head, place.side);
            }
            match self.token() {
                Some((Token::Close(found), span)) if found == closer => break span,
                Some((Token::Close(found), span)) => {
                    return Err(Fault::new(format!("found `{found}` where `{closer}` is needed"))
                        .hint("close each bracket with its own kind")
                        .at(span));
                }
                Some((token, span)) => {
                    let item = self.form(token, span, inner)?;
                    self.items.push(item);
                }
                None => {
                    let missing =
                        Fault::new("this bracket is never closed").cause(Cause::Unfinished);
                    return Err(missing
                        .hint(format!("add `{closer}` where the form ends"))
                        .at(start));
                }
            }
        };
        let span = start.to(end);
        let shape = self.close(open, first, place.side, span)?;
        Ok(Form { shape, span })
    }

    /// Takes the items from `first` on, and gives their shape.
    fn close(
        &mut self,
        open: &Token,
        first: usize,
        side: Side,
        span: Span,
    ) -> Result<Shape, Fault> {
        let items = &self.items[first..];
        self.check_commas(items)?;
        let literal = match open {
            Token::Open('[') => form::vector(side, items, span)?,
            Token::Open(_) => form::list(side, items, span)?,
            _ => None,
        };
        let items = self.items.drain(first..);
        Ok(match (literal, open) {
            (Some(shape), _) => shape,
            (None, Token::Open('[')) => Shape::Vector(items.collect()),
            (None, Token::OpenFunction) => Shape::Function(items.collect()),
            (None, _) if items.as_slice()[0].is_data() => Shape::Headless(side, items.collect()),
            (None, _) => Shape::Call(items.collect()),
        })
    }

    /// Refuses `3,5 2,5`, which may be two numbers or four.
    fn check_commas(&self, items: &[Form]) -> Result<(), Fault> {
        let is_number = |form: &Form| match &form.shape {
            Shape::Tagged(tagged) => matches!(tagged.1.shape, Shape::Number(_)),
            shape => matches!(shape, Shape::Number(_)),
        };
        let bytes = self.text.as_bytes();
        let pairs = || {
            items
                .windows(2)
                .filter(|pair| pair.iter().all(is_number))
                .map(|pair| (pair[0].span, pair[1].span))
        };
        let tight = pairs().find(|(left, right)| {
            let around = &bytes[left.end as usize - 1..=right.start as usize];
            matches!(around, [b'0'..=b'9', b',', b'0'..=b'9'])
        });
        let spaced = |(left, right): (Span, Span)| {
            !bytes[left.end as usize..right.start as usize].contains(&b',')
        };
        match tight {
            Some((left, right)) if pairs().any(spaced) => {
                let span = left.to(right);
                let text = excerpt(&self.text[span.start as usize..span.end as usize]);
                Err(Fault::new(format!("`{text}` is ambiguous: it may be one number or two"))
                    .hint("write decimals with a point and thousands without a mark, or put a space after the comma")
                    .at(span))
            }
            _ => Ok(()),
        }
    }
}

impl Place {
    /// The place of the items after `head`, in a list where a bare one would be `side`'s.
    fn under(self, head: &Form, side: Side) -> Place {
        match head.name().and_then(head_turn) {
            Some(Turn::Side(mover)) => Place { side: !mover, ..self },
            Some(Turn::Chance) => Place { side, allows_weight: true, ..self },
            None if head.is_data() => self,
            _ => Place { side: Side::Max, ..self },
        }
    }
}

fn atom(word: &str, span: Span) -> Result<Shape, Fault> {
    if let Some(number) = number(word) {
        return number.map(Shape::Number);
    }
    let unsigned = word.strip_prefix(|c| c == '+' || MINUS.contains(&c)).unwrap_or(word);
    match word {
        "?" => Ok(Shape::Tree(Tree::unknown(None, span))),
        _ if word.strip_prefix(MINUS) == Some("") => Ok(Shape::Name("-".into())),
        _ if unsigned.trim_start_matches(['.', '—']).starts_with(char::is_numeric) => {
            Err(Fault::new(format!("`{}` is not a number", excerpt(word)))
                .hint("numbers look like 3, -2.5, 1/3, 1e3 and inf"))
        }
        _ if word.starts_with('#') || word.starts_with("//") => {
            Err(Fault::new(format!("`{}` means nothing here", excerpt(word)))
                .hint("a comment starts with `;`"))
        }
        _ if word.starts_with('\'') => Err(Fault::new("a single quote means nothing here")
            .hint("text goes in double quotes, and a tree needs no quoting")),
        _ => Ok(Shape::Name(word.into())),
    }
}

/// The word before a colon: a weight if it is a number, and otherwise a label.
fn prefix(word: &str) -> Result<Tag, Fault> {
    match (word.strip_suffix('%').and_then(number), number(word)) {
        (Some(percent), _) => Ok(Tag::weight(percent?.over(&Num::Int(100)))),
        (_, Some(weight)) => weight.map(Tag::weight),
        _ => Ok(Tag::label(word)),
    }
}

fn misplaced(token: &Token) -> Fault {
    match token {
        Token::Close(bracket) => Fault::new(format!("this `{bracket}` closes nothing"))
            .hint("remove it, or add an opening bracket before it"),
        Token::Stray(':') => Fault::new("this colon stands alone")
            .hint("a label touches its colon, as in B: 3, and so does an option, as in :depth 2"),
        Token::Stray('{' | '}') => Fault::new("curly brackets mean nothing here")
            .hint("write lists in square or round brackets, as in [[3 12] [2 4]]"),
        Token::Stray(c) => {
            Fault::new(format!("the character U+{:04X} means nothing here", u32::from(*c)))
                .hint("remove it; it may be invisible in an editor")
        }
        _ => Fault::new("this string is never closed")
            .hint("end it with `\"`")
            .cause(Cause::Unfinished),
    }
}
