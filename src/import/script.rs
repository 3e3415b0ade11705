//! Telling our own notation from the others, within one text.

use super::literal::{gap, numeral};
use super::{NOTATIONS, Shaping, Text, data, lines, outline, read};
use crate::syntax::token::{Token, skip, token};
use crate::syntax::{Dialect, Form, Item, Parser, Shape, head_turn};
use crate::tree::{Cause, Fault, GameTree, Span, excerpt};
use itertools::Itertools;

/// What a name means to a script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    None,
    BuiltIn,
    Defined,
}

type Meanings<'m> = &'m dyn Fn(&str) -> Meaning;

pub enum Piece<'a> {
    Own(Item<'a>),
    /// The trees of a passage in another notation.
    Trees(Vec<GameTree>, Span),
}

/// A text, piece by piece. A passage in another notation ends at a line that starts with a call or
/// a command of ours.
pub struct Script<'a> {
    text: Text<'a>,
    parser: Parser<'a>,
    /// The text before this byte is known to be ours.
    settled: usize,
}

impl<'a> Script<'a> {
    pub fn new(text: &'a str, source: u32) -> Script<'a> {
        Script { text: Text::whole(text, source), parser: Parser::new(text, source), settled: 0 }
    }

    pub fn next(
        &mut self,
        dialect: Dialect,
        meaning: Meanings,
    ) -> Result<Option<Piece<'a>>, Fault> {
        let opening =
            self.text.all[self.parser.position()..].strip_prefix('(').map(skip).and_then(token);
        let is_ns =
            matches!(opening, Some((_, Token::Word("ns")))) && meaning("ns") != Meaning::Defined;
        self.parser.dialect = if is_ns { Dialect::Clojure } else { dialect };
        if self.parser.dialect == Dialect::Clojure {
            return Ok(self.parser.next_item()?.map(Piece::Own));
        }
        while let Some(passage) = self.passage(meaning) {
            self.settled = passage.all.len();
            // The comments of other languages may stand between our forms.
            let is_comment =
                gap(passage.body()).is_empty() && !passage.body().trim_start().starts_with("#(");
            let trees = if is_comment {
                Some(Vec::new())
            } else {
                read(passage, &Shaping::default(), meaning).transpose()?
            };
            let Some(trees) = trees else { break };
            self.parser.seek(self.settled);
            if !trees.is_empty() {
                return Ok(Some(Piece::Trees(trees, passage.span(passage.body().trim()))));
            }
        }
        if let Some(line) = self.line()
            && let Some(tree) = data::labelled_row(line, &Shaping::default())
        {
            self.parser.seek(line.all.len());
            return Ok(Some(Piece::Trees(vec![tree?], line.span(line.body().trim()))));
        }
        Ok(self.parser.next_item()?.map(Piece::Own))
    }

    /// The line that the next item starts, if it starts one.
    fn line(&self) -> Option<Text<'a>> {
        let (all, start) = (self.text.all, self.parser.position());
        let line = all[..start].ends_with('\n').then(|| all[start..].lines().next())??;
        Some(Text { all: &all[..start + line.len()], start, ..self.text })
    }

    /// The lines from the next item on, if it starts its line and may not be ours.
    fn passage(&self, meaning: Meanings) -> Option<Text<'a>> {
        let (all, at) = (self.text.all, self.parser.position());
        if at < self.settled || at == all.len() || starts_ours(&all[at..], &|_| Meaning::BuiltIn) {
            return None;
        }
        let name = all[at..].strip_prefix('@').and_then(token);
        if ["#{", "{:", "'(", "'[", "##Inf", "##-Inf", "#_(", "@("]
            .iter()
            .any(|mark| all[at..].starts_with(mark))
            || matches!(name, Some((_, Token::Word(name))) if meaning(name) == Meaning::Defined)
        {
            return None;
        }
        let before = all[..at].trim_end_matches(|c: char| c.is_whitespace() && c != '\n');
        if !before.is_empty() && !before.ends_with('\n') {
            return None;
        }
        let (mut end, mut is_quoted) = (at, false);
        for line in all[at..].split_inclusive('\n') {
            if end > at && !is_quoted && starts_ours(line, meaning) {
                break;
            }
            let marks = ["\"\"\"", "'''", "/*", "*/"].map(|mark| line.matches(mark).count());
            is_quoted ^= marks.iter().sum::<usize>() % 2 == 1;
            end += line.len();
        }
        Some(Text { all: &all[..end], start: before.len(), ..self.text })
    }
}

/// Whether `text` starts with a command, or with the call of a name that has a meaning.
fn starts_ours(text: &str, meaning: Meanings) -> bool {
    match text.strip_prefix('(').map(skip).and_then(token) {
        Some((_, Token::Word(head))) => {
            numeral(head).is_none()
                && head != "None"
                && !head.starts_with(['\'', '#'])
                && meaning(head) != Meaning::None
        }
        Some((_, Token::Keyword(_))) => true,
        _ => text
            .strip_prefix(':')
            .is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '?')),
    }
}

/// Whether `text` has no word and no mark that another notation would need.
pub(super) fn is_plainly_ours(text: &str) -> bool {
    let is_plain = |byte: &u8| matches!(byte, b'(' | b')' | b'[' | b']' | b','..=b'.' | b'0'..=b'9' | b' ' | b'\n');
    let is_list = text.trim_start().starts_with(['[', '(']);
    (is_list && text.as_bytes().iter().all(is_plain))
        || starts_ours(skip(text), &|_| Meaning::BuiltIn)
}

/// Whether `text`, in which another notation has `found` this, is to be read as a script all the same.
pub(super) fn is_ours(text: Text, found: &Result<Vec<GameTree>, Fault>, meaning: Meanings) -> bool {
    let body = skip(text.body());
    let has_marks = || {
        body.contains(['\'', '{', '#', '‘'])
            || ["//", "(\"", "\",", "None", "null"].iter().any(|mark| body.contains(mark))
    };
    let is_broken_list = found.is_err() && body.starts_with(['[', '(']) && !has_marks();
    // Strings in square brackets make a plain vector, unless they name the nodes of a whole tree.
    let is_named_tree = |tree: &GameTree| tree.summary().height > 1 || tree.tag().label.is_some();
    let takes_strings = !(found.as_ref().is_ok_and(|trees| trees.iter().all(is_named_tree))
        && body.matches('[').nth(2).is_some());
    let mut parser = Parser::within(text.all, text.span(text.body()));
    let mut items = std::iter::from_fn(|| parser.next_item().transpose());
    // `max` with lines indented below it is an outline, where they have no brackets.
    let is_outline = body.lines().nth(1).is_some_and(|second| !second.contains(['(', '[']))
        && matches!(token(body), Some((rest, Token::Word(head))) if head_turn(head).is_some() && !rest.starts_with(['(', '[']));
    let is_script = |item: Result<Item, Fault>| match item {
        Ok(Item::Form(form)) => {
            stands_alone(&form, meaning) && is_sound(&form, takes_strings, meaning)
        }
        other => other.is_ok(),
    };
    is_broken_list || (!is_outline && items.all(is_script))
}

/// Whether a script would have a use for `form` at its top level.
fn stands_alone(form: &Form, meaning: Meanings) -> bool {
    let is_unknown =
        |item: &Form| item.name().is_some_and(|name| meaning(name) != Meaning::Defined);
    match &form.shape {
        Shape::Name(_) => !is_unknown(form),
        Shape::Tagged(tagged) if let Shape::Vector(items) = &tagged.1.shape => {
            !items.iter().any(is_unknown)
        }
        Shape::Tagged(tagged) => {
            stands_alone(&tagged.1, meaning) && !matches!(tagged.1.shape, Shape::Text(_))
        }
        _ => true,
    }
}

/// Whether all within `form` has a meaning to a script.
fn is_sound(form: &Form, takes_strings: bool, meaning: Meanings) -> bool {
    let all = |items: &[Form]| items.iter().all(|item| is_sound(item, takes_strings, meaning));
    match &form.shape {
        Shape::Text(_) => takes_strings,
        Shape::Name(name) => meaning(name) != Meaning::None || numeral(name).is_none(),
        // Other notations have quotes and curly brackets too.
        Shape::Map(items) => {
            items.iter().step_by(2).all(|key| matches!(key.shape, Shape::Keyword(_)))
        }
        Shape::Call(items) if items[0].name() == Some(":quote") => false,
        Shape::Call(items) if let Some(head) = items[0].name() => meaning(head) != Meaning::None,
        Shape::Call(items) => !matches!(items[0].shape, Shape::Text(_)),
        Shape::Vector(items) | Shape::Headless(_, _, items) => all(items),
        Shape::Tagged(tagged) => all(std::slice::from_ref(&tagged.1)),
        _ => true,
    }
}

/// The error for `text`, in which no tree was found, if it is no script either.
pub(super) fn refusal(text: Text, meaning: Meanings) -> Option<Fault> {
    let body = text.body();
    let first = body
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with([';', '%']) && !gap(line).is_empty())?;
    let word = first.split(|c: char| !c.is_alphanumeric()).next()?;
    let kind = match word {
        "EFG" | "NFG" => "Gambit's notation",
        "digraph" | "graph" | "strict" if body.contains('{') && !first.contains('=') => "DOT",
        _ if first.starts_with(":-")
            || first.ends_with(":-")
            || first.split('%').next()?.trim_end().ends_with(").") =>
        {
            "Prolog"
        }
        _ if first.starts_with('<') && first.ends_with('>') => "XML",
        _ => "",
    };
    let is_foreign = match token(skip(body))? {
        (rest, Token::Word(word)) => {
            let is_assigned =
                meaning(word) == Meaning::BuiltIn && rest.trim_start_matches(' ').starts_with("= ");
            let has_no_use =
                meaning(word) == Meaning::None || ["def", "let"].contains(&word) || is_assigned;
            has_no_use
                && crate::syntax::number(word).is_none()
                && !word.starts_with(char::is_numeric)
                && !skip(rest).is_empty()
        }
        (rest, Token::Prefix(_)) => {
            matches!(token(skip(rest)), Some((_, Token::Word(word))) if meaning(word) == Meaning::None && numeral(word).is_none())
                && body.trim().contains('\n')
        }
        (_, token) => {
            (token == Token::Open('{') && !skip(&skip(body)[1..]).starts_with([':', '}']))
                || body.trim_start().starts_with("\"\"\"")
        }
    };
    let message = match kind {
        "" if is_foreign && let Some(name) = text.lines().find_map(call_with_numbers) => {
            let message = format!(
                "no tree can be found in this text: `{}` is a call, and no code is run here",
                excerpt(name)
            );
            let hint = "assign the tree as plain data, as in tree = [[3, 12], [2, 4]]";
            return Some(Fault::new(message).hint(hint).at(text.span(name)));
        }
        "" if is_foreign => {
            "no tree can be found in this text: it is in no notation that lazymax reads".to_owned()
        }
        "" => return None,
        _ => format!("this looks like {kind}, which is not a notation that lazymax reads"),
    };
    Some(Fault::new(message).hint(NOTATIONS).at(text.span(first)))
}

/// The function in `Node(3)` or `minimax([3, 5])`.
fn call_with_numbers(line: &str) -> Option<&str> {
    line.match_indices('(').find_map(|(at, _)| {
        let name = line[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let arguments = line[at + 1..].split(['(', ')']).next()?;
        let has_number =
            arguments.split([',', '[', ']', '=']).any(|word| numeral(word.trim()).is_some());
        (has_number && !name.is_empty()).then_some(name)
    })
}

/// What an entry at a prompt needs before it is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// It ends within brackets or quotes.
    End,
    /// It is a tree that more lines may add to, so an empty line ends it.
    EmptyLine,
    /// It lacks some of its nodes, which may follow after an empty line too.
    Nodes,
}

pub fn need(entry: &str, dialect: Dialect, meaning: Meanings) -> Need {
    let (mut script, text) = (Script::new(entry, 0), Text::whole(entry, 0));
    let pieces = std::iter::from_fn(|| script.next(dialect, meaning).transpose());
    let last = pieces.take_while_inclusive(Result::is_ok).last();
    let is_root = |word: &str| {
        let is_name =
            word.starts_with(char::is_uppercase) || word == "root" || head_turn(word).is_some();
        is_name && meaning(word) != Meaning::Defined && word != "player"
    };
    let is_started = || {
        let first = entry.split_whitespace().find(|word| word.starts_with(char::is_alphanumeric));
        let is_outline = first.map(|word| word.trim_end_matches(':')).is_some_and(is_root)
            && outline::is_started(text);
        is_outline || (entry.contains('=') && lines::is_started(text))
    };
    match last {
        Some(Err(fault)) if fault.is(Cause::Unfinished) && !entry.trim_end().ends_with(':') => {
            Need::End
        }
        Some(Err(fault)) if fault.is(Cause::Incomplete) || fault.is(Cause::Unfinished) => {
            Need::Nodes
        }
        Some(Ok(Piece::Trees(trees, _))) => match trees[0].provenance().map(|from| from.notation) {
            Some("lines" | "outline") => Need::EmptyLine,
            _ => Need::Nothing,
        },
        Some(Err(_) | Ok(Piece::Own(Item::Form(Form { shape: Shape::Name(_), .. }))))
            if is_started() =>
        {
            Need::EmptyLine
        }
        _ => Need::Nothing,
    }
}
