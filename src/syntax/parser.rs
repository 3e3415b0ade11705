//! Tokens to forms, one top-level form at a time.

use super::form::{self, Dialect, Form, Shape, head_turn};
use super::marks::clojure_number;
use super::token::{Token, skip, token};
use super::{MINUS, commas, number, weight};
use crate::base::guard::{self, max_depth};
use crate::base::{Cause, Fault, Span, excerpt};
use crate::search::Side;
use crate::tree::{GameTree, Note, Placing, Spelling, Tag, Turn};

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
pub(super) struct Place {
    pub depth: usize,
    /// Who moves at a bare list here.
    side: Side,
    /// Whether `max(…)` is a node here.
    allows_calls: bool,
    allows_weight: bool,
}

pub struct Parser<'a> {
    text: &'a str,
    pub(super) rest: &'a str,
    pub dialect: Dialect,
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
        Parser { text, rest, dialect: Dialect::Lazymax, source, items: Vec::new() }
    }

    /// Reads only the part of `text` under `span`.
    pub fn within(text: &'a str, span: Span) -> Parser<'a> {
        let text = &text[..span.end as usize];
        Parser {
            text,
            rest: &text[span.start as usize..],
            dialect: Dialect::Lazymax,
            source: span.source,
            items: Vec::new(),
        }
    }

    /// The next form, with no thought of commands.
    pub fn next_form(&mut self) -> Result<Option<Form>, Fault> {
        let allows_calls = self.dialect == Dialect::Lazymax;
        let top = Place { depth: 0, side: Side::Max, allows_calls, allows_weight: false };
        let form =
            self.kept_token(top)?.map(|(token, span)| self.form(token, span, top)).transpose()?;
        match form {
            Some(head) if allows_calls && head.name().and_then(head_turn).is_some() => {
                self.unbracketed(head, top)
            }
            form => Ok(form),
        }
    }

    /// `max (min 3 12) (min 2 4)`: the rest of the line, and any lines indented below it.
    fn unbracketed(&mut self, head: Form, top: Place) -> Result<Option<Form>, Fault> {
        let column = |text: &str| text.len() - text.rfind('\n').map_or(0, |end| end + 1);
        let (first, start) = (self.items.len(), head.span);
        let margin = column(&self.text[..start.start as usize]);
        let inner = Place { depth: 1, ..top }.under(&head, top.side);
        self.items.push(head);
        let mut span = start;
        loop {
            let gap = &self.rest[..self.rest.len() - skip(self.rest).len()];
            let goes_on = !gap.contains('\n') || column(gap) > margin;
            let Some((token, at)) = goes_on.then(|| self.token()).flatten() else { break };
            let item = self.form(token, at, inner)?;
            span = start.to(item.span);
            self.items.push(item);
        }
        let is_function = |item: &Form| item.name().and_then(head_turn).is_some();
        let holds_one = |item: &Form| match &item.shape {
            Shape::Call(items) => {
                items[1..].iter().find(|item| is_function(item)).map(|at| at.span)
            }
            _ => is_function(item).then_some(item.span),
        };
        if let Some(stray) = self.items[first + 1..].iter().find_map(holds_one) {
            return Err(Fault::new("this node has no brackets of its own")
                .hint("a node looks like (max 3 5), or like max(3, 5) with no space before the bracket")
                .at(stray));
        }
        if span == start {
            return Ok(self.items.pop());
        }
        self.spread(first, inner.side)?;
        Ok(Some(Form { shape: self.close(&Token::Open('('), first, top.side, span)?, span }))
    }

    /// `min([3, 12])` means `min(3, 12)`, as in Python. A list among the items is then `side`'s.
    fn spread(&mut self, first: usize, side: Side) -> Result<(), Fault> {
        if let [_, only] = &self.items[first..]
            && let Some(items) = form::items(only)
        {
            if let Some(list) = only.literal() {
                list.check_commas()?;
            }
            self.items.pop();
            self.items.extend(items.into_iter().map(|item| match &item.shape {
                Shape::Tree(tree) | Shape::LiteralVector(tree) => {
                    Form { shape: Shape::Tree(tree.placed(side, Placing::Placed)), ..item }
                }
                _ => item,
            }));
        }
        Ok(())
    }

    /// `(min [3 12 8])` means `(min 3 12 8)` too, if the list is written out. `side` would move at a
    /// bare list in the node's place.
    fn spread_only_list(&mut self, first: usize, side: Side) -> Result<(), Fault> {
        let [head, only] = &self.items[first..] else { return Ok(()) };
        let is_written_out = matches!(only.shape, Shape::Tree(_) | Shape::LiteralVector(_));
        match head.name().and_then(head_turn).filter(|_| is_written_out) {
            Some(Turn::Side(mover)) => self.spread(first, !mover),
            Some(Turn::Chance) => self.spread(first, side),
            _ => Ok(()),
        }
    }

    /// `list` under a label such as `MIN:`, which gives a bare list its turn.
    fn under_turn(&mut self, label: &str, list: Form, side: Side) -> Result<Form, Fault> {
        let below = match head_turn(label) {
            Some(Turn::Side(mover)) => !mover,
            Some(Turn::Chance) => side,
            _ => return Ok(list),
        };
        if form::items(&list).is_none_or(|items| items.is_empty()) {
            return Ok(list);
        }
        let first = self.items.len();
        let span = list.span;
        let head = Form { shape: Shape::Name(label.to_lowercase().into()), span };
        self.items.extend([head, list]);
        self.spread(first, below)?;
        Ok(Form { shape: self.close(&Token::Open('('), first, side, span)?, span })
    }

    /// The bytes of the text before the next item.
    pub fn position(&self) -> usize {
        self.text.len() - skip(self.rest).len()
    }

    /// Goes on from byte `position`.
    pub fn seek(&mut self, position: usize) {
        self.rest = &self.text[position..];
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

    pub(super) fn offset(&self) -> u32 {
        u32::try_from(self.text.len() - self.rest.len()).unwrap_or(u32::MAX)
    }

    /// The next token that `#_` does not strike out.
    fn kept_token(&mut self, place: Place) -> Result<Option<(Token<'a>, Span)>, Fault> {
        loop {
            match self.token() {
                Some((Token::Word(word) | Token::Prefix(word), span)) if word.starts_with("#_") => {
                    self.seek(span.start as usize + 2);
                    self.after(span, place)?;
                }
                found => return Ok(found),
            }
        }
    }

    pub(super) fn token(&mut self) -> Option<(Token<'a>, Span)> {
        self.rest = skip(self.rest);
        let start = self.offset();
        let (rest, token) = token(self.rest)?;
        self.rest = rest;
        Some((token, Span { source: self.source, start, end: self.offset() }))
    }

    pub(super) fn form(
        &mut self,
        token: Token<'a>,
        span: Span,
        place: Place,
    ) -> Result<Form, Fault> {
        let shape = match token {
            Token::Open(_) | Token::OpenFunction | Token::OpenSet => {
                return self.brackets(&token, None, span, place);
            }
            Token::Word(word) if let Some(mark) = self.mark(word) => {
                return self.marked(mark, span, place);
            }
            Token::Prefix(mark @ ("'" | "^" | "\\")) if self.mark(mark).is_some() => {
                return self.marked(mark, span, place);
            }
            // Every keyword is of the one namespace.
            Token::Stray(':') if self.dialect == Dialect::Clojure && self.rest.starts_with(':') => {
                return self.after(span, place);
            }
            Token::Word(word) if let Some(open) = self.call_bracket(word, place) => {
                self.rest = &self.rest[1..];
                let head = Form { shape: Shape::Name(word.into()), span };
                let start = Span { end: span.end + 1, ..span };
                return self.brackets(&Token::Open(open), Some(head), start, place);
            }
            Token::Word(word) if let Some(rest) = self.spaced_percent(word, place) => {
                self.rest = rest;
                let span = Span { end: self.offset(), ..span };
                let word = &self.text[span.start as usize..span.end as usize - 1];
                return self.tagged(Token::Prefix(word), span, place);
            }
            Token::Prefix(_) | Token::TextPrefix(_) => return self.tagged(token, span, place),
            Token::Word(word) => atom(word, span, self.dialect).map_err(|fault| fault.at(span))?,
            Token::Keyword(name) => Shape::Keyword(name.into()),
            Token::Text(text) => Shape::Text(text.into()),
            Token::Close(_) | Token::Unclosed | Token::Stray(_) => {
                return Err(misplaced(&token).at(span));
            }
        };
        Ok(Form { shape, span })
    }

    /// The bracket of `max(…)` or `Max[…]`, if `word` starts such a call.
    fn call_bracket(&self, word: &str, place: Place) -> Option<char> {
        let open = self.rest.chars().next().filter(|c| matches!(c, '(' | '['))?;
        // Within a script's vectors, `[max(…)]` may also be a binding.
        let is_data = place.allows_weight && self.rest[1..].starts_with(char::is_numeric);
        let is_listed = is_data && self.text[..self.offset() as usize - word.len()].ends_with('[');
        head_turn(word).filter(|_| place.allows_calls || is_listed).map(|_| open)
    }

    /// What follows `90 %:`, if `word` starts such a weight.
    fn spaced_percent(&self, word: &str, place: Place) -> Option<&'a str> {
        let rest = place.allows_weight.then_some(self.rest)?;
        let rest =
            rest.trim_start_matches([' ', '\u{a0}', '\u{202f}', '\u{2009}']).strip_prefix("%:")?;
        number(word).map(|_| rest)
    }

    /// A weight, a label or both, and the form that they belong to.
    fn tagged(&mut self, first: Token<'a>, start: Span, place: Place) -> Result<Form, Fault> {
        let (mut tag, mut next, mut span) = (Tag::default(), first, start);
        loop {
            let prefix = match next {
                Token::Prefix(word) => prefix(word, place).map_err(|fault| fault.at(span))?,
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
        let mut form = self.form(next, span, place)?;
        if let Some(label) = tag.label.as_deref().filter(|_| self.dialect == Dialect::Lazymax) {
            form = self.under_turn(label, form, place.side)?;
        }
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
        if place.depth >= max_depth() {
            return Err(guard::too_deep("brackets nest deeper than", "")
                .hint("no search goes deeper than that either")
                .at(start));
        }
        guard::poll()?;
        let closer = match open {
            Token::Open('[') => ']',
            Token::Open('{') | Token::OpenSet => '}',
            _ => ')',
        };
        let first = self.items.len();
        let (depth, is_call) = (place.depth + 1, head.is_some());
        let allows_calls = is_call || (place.allows_calls && closer == ']');
        self.items.extend(head);
        let mut inner = Place {
            depth,
            side: !place.side,
            allows_calls,
            allows_weight: closer == ']' && !is_call,
        };
        let end = loop {
            if let [head] = &self.items[first..]
                && (closer == ')' || is_call)
            {
                inner = inner.under(head, place.side);
            }
            match self.kept_token(inner)? {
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
        if is_call {
            self.spread(first, inner.side)?;
        }
        let open = if is_call { &Token::Open('(') } else { open };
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
        if self.dialect == Dialect::Clojure || matches!(open, Token::Open('{') | Token::OpenSet) {
            return plain(open, self.items.split_off(first), span);
        }
        let ambiguity = commas::check(self.text, &self.items[first..])?;
        if *open == Token::Open('(') {
            self.spread_only_list(first, side)?;
        }
        let items = &self.items[first..];
        let has_commas =
            matches!(items, [a, b, ..] if commas::between(self.text, a, b).contains(','));
        let spelling = if has_commas { Spelling::Tuple } else { Spelling::List };
        let mut literal = match open {
            Token::Open('[') => form::vector(side, items, span)?,
            Token::Open(_) => form::list(side, spelling, items, span)?,
            _ => None,
        };
        let is_node = items.first().and_then(Form::name).and_then(head_turn).is_some();
        match (ambiguity, &mut literal) {
            (Some(fault), _) if is_node => return Err(fault),
            (Some(fault), Some(Shape::Tree(tree) | Shape::LiteralVector(tree))) => {
                *tree = tree.noted(Note::Ambiguous(fault));
            }
            _ => {}
        }
        let items = self.items.drain(first..);
        Ok(match (literal, open) {
            (Some(shape), _) => shape,
            (None, Token::Open('[')) => Shape::Vector(items.collect()),
            (None, Token::OpenFunction) => Shape::Function(items.collect()),
            (None, _) if items.as_slice()[0].is_data() => {
                Shape::Headless(side, spelling, items.collect())
            }
            (None, _) => Shape::Call(items.collect()),
        })
    }
}

impl Place {
    pub fn deeper(self) -> Place {
        Place { depth: self.depth + 1, ..self }
    }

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

/// The shape of brackets that hold no tree.
fn plain(open: &Token, items: Vec<Form>, span: Span) -> Result<Shape, Fault> {
    let is_pasted = |item: &Form| matches!(item.shape, Shape::Tagged(_));
    Ok(match open {
        Token::Open('{') if items.len() % 2 == 1 || items.iter().step_by(2).any(is_pasted) => {
            return Err(Fault::new(
                "these curly brackets hold no map: a value must follow each key",
            )
            .hint(
                "a map looks like {:a 1 :b 2}; a pasted tree stands alone, or in (read-tree TEXT)",
            )
            .at(span));
        }
        Token::Open('{') => Shape::Map(items),
        Token::Open('[') => Shape::Vector(items),
        Token::OpenSet => Form::calling("hash-set", items, span).shape,
        _ if items.is_empty() => Form::calling("list", [], span).shape,
        Token::OpenFunction => Shape::Function(items),
        _ => Shape::Call(items.into()),
    })
}

fn atom(word: &str, span: Span, dialect: Dialect) -> Result<Shape, Fault> {
    // To Clojure, `inf` and `?` are names like any other.
    let is_name =
        dialect == Dialect::Clojure && !word.contains(|c: char| c.is_numeric() || c == '#');
    if is_name {
        return Ok(Shape::Name(word.into()));
    }
    if let Some(number) = number(word) {
        return number.map(Shape::Number);
    }
    if let Some(number) =
        clojure_number(word).filter(|n| dialect == Dialect::Clojure || !n.is_finite())
    {
        return Ok(Shape::Number(number));
    }
    let unsigned = word.strip_prefix(|c| c == '+' || MINUS.contains(&c)).unwrap_or(word);
    match word {
        "?" => Ok(Shape::Tree(GameTree::unknown(None, span))),
        _ if word.strip_prefix(MINUS) == Some("") => Ok(Shape::Name("-".into())),
        _ if unsigned.trim_start_matches(['.', '—']).starts_with(char::is_numeric) => {
            Err(Fault::new(format!("`{}` is not a number", excerpt(word)))
                .hint("numbers look like 3, -2.5, 1/3, 1e3 and inf"))
        }
        "#" if dialect == Dialect::Clojure => Err(Fault::new("lazymax has no regular expressions")),
        _ if word.starts_with('#') || word.starts_with("//") => {
            Err(Fault::new(format!("`{}` means nothing here", excerpt(word)))
                .hint("a comment starts with `;`"))
        }
        _ => Ok(Shape::Name(word.into())),
    }
}

/// The word before a colon: a weight if it is a number, and otherwise a label.
fn prefix(word: &str, place: Place) -> Result<Tag, Fault> {
    let may_be_label = word.contains(|c| matches!(c, '=' | '⁄' | '∕' | '¼'..='¾' | '⅐'..='⅞'));
    match weight(word) {
        Some(weight) if place.allows_weight || !may_be_label => weight.map(Tag::weight),
        _ => Ok(Tag::label(word)),
    }
}

fn misplaced(token: &Token) -> Fault {
    match token {
        Token::Close(bracket) => Fault::new(format!("this `{bracket}` closes nothing"))
            .hint("remove it, or add an opening bracket before it"),
        Token::Stray(':') => Fault::new("this colon stands alone")
            .hint("a label touches its colon, as in B: 3, and so does an option, as in :depth 2"),
        Token::Stray(c) => {
            Fault::new(format!("the character U+{:04X} means nothing here", u32::from(*c)))
                .hint("remove it; it may be invisible in an editor")
        }
        _ => Fault::new("this string is never closed")
            .hint("end it with `\"`")
            .cause(Cause::Unfinished),
    }
}
