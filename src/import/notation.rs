//! Telling the notation of a text. It is told once, before any tree is read.

use super::lexical::{gap, numeral};
use super::program::BUILT_BY_CODE;
use super::stated::Stated;
use super::words::{Key, key};
use super::{Language, Text, cs188, lines, outline};
use crate::base::{Fault, attempt, excerpt};
use crate::syntax::token::{Token, skip, token};
use crate::syntax::{Form, Item, Parser, Shape, head_turn, number};
use crate::tree::Branching;

/// The hint for text in which no tree can be found.
pub const NOTATIONS: &str =
    "`:help notations` and docs/notation.md list the notations that can be read";

/// So many lines are enough to tell an outline by.
const TELLING_LINES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Our own.
    Script,
    Cs188,
    Lines,
    Outline,
    /// Source code, or data as a programming language or JSON writes it.
    Program(Language),
}

/// What a name means to a script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    None,
    BuiltIn,
    Defined,
}

pub type Meanings<'m> = &'m dyn Fn(&str) -> Meaning;

impl Notation {
    /// The notation of `text`, whose file has the extension of `language`. It fails for a notation
    /// that is known and not read.
    pub fn of(
        text: Text,
        language: Option<Language>,
        meaning: Meanings,
    ) -> Result<Notation, Fault> {
        let body = skip(text.body());
        if let Some(language) = language.filter(|_| !starts_script(body, meaning)) {
            return Ok(Notation::Program(language));
        }
        if is_script(text, meaning)? {
            return Ok(Notation::Script);
        }
        let head = text.first_lines(TELLING_LINES);
        let program = Notation::Program(Language::of_text(text.body()));
        if body.starts_with(['{', '[']) {
            return Ok(program);
        }
        if cs188::recognises(text) {
            return Ok(Notation::Cs188);
        }
        if is_outline(head) {
            return Ok(Notation::Outline);
        }
        if lines::recognises(head) || lines::recognises(text) {
            return Ok(Notation::Lines);
        }
        if let Some(fault) = unread_notation(text) {
            return Err(fault);
        }
        Ok(if may_hold_data(body) || is_foreign(body, meaning) {
            program
        } else {
            Notation::Script
        })
    }
}

/// Whether `body` has an assignment, or brackets that may be a list or an object.
fn may_hold_data(body: &str) -> bool {
    body.contains(['[', '{', '='])
        || body.starts_with('(')
        || body.contains("(\"")
        || body.contains("('")
}

/// Whether `text` is an outline. Indented lines that name one another are not: they are in the
/// notation of [`lines`], with one node on each line.
fn is_outline(text: Text) -> bool {
    outline::recognises(text) && !(lines::recognises(text) && lines::is_linked(text))
}

/// Whether `text` is a valid script, or one with a typo that the script parser explains best.
fn is_script(text: Text, meaning: Meanings) -> Result<bool, Fault> {
    let body = skip(text.body());
    if is_plain_list(body) || starts_script(body, &|_| Meaning::BuiltIn) {
        return Ok(true);
    }
    let is_object =
        body.strip_prefix('{').is_some_and(|inner| !skip(inner).starts_with([':', '}']));
    if is_object || starts_outline(body) || states_a_fact(text) {
        return Ok(false);
    }
    let mut parser = Parser::within(text.all, text.span(text.body()));
    loop {
        let start = parser.position();
        match attempt(parser.next_item())? {
            Ok(None) => return Ok(true),
            Ok(Some(Item::Command(_))) => {}
            Ok(Some(Item::Form(form))) if is_of_script(&form, text, meaning) => {}
            _ => return Ok(is_slip(&text.all[start..])),
        }
    }
}

/// Whether `text` starts with a command, or with the call of a name that has a meaning.
pub fn starts_script(text: &str, meaning: Meanings) -> bool {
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

/// Whether `text` is lists of numbers, with no word and no mark that another notation would need.
fn is_plain_list(text: &str) -> bool {
    text.starts_with(['[', '(']) && text.bytes().all(is_plain_byte)
}

/// Whether `text` starts with `max` or the like, above a line that has no brackets.
fn starts_outline(text: &str) -> bool {
    let Some((rest, Token::Word(head))) = token(text) else { return false };
    let second_line = text.lines().nth(1);
    head_turn(head).is_some()
        && !rest.starts_with(['(', '['])
        && second_line.is_some_and(|line| !line.trim().is_empty() && !line.contains(['(', '[']))
}

/// Whether `text` has a line such as `depth: 2` beside a list, or a title such as `MIN first:` before
/// one. To a script these would be mere labels.
fn states_a_fact(text: Text) -> bool {
    let mut first_lines = text.lines().take(8);
    text.body().contains('[')
        && first_lines
            .any(|line| line.len() < 100 && is_setting(text, line) || states_something(text, line))
}

/// Whether `rest`, where a text stops being a valid script, looks like a script with a typo.
fn is_slip(rest: &str) -> bool {
    let has_foreign_mark = rest.contains(['\'', '{', '#', '‘', '=', '"'])
        || ["//", "None", "null"].iter().any(|mark| rest.contains(mark));
    let mut words = rest.split(|c: char| c.is_whitespace() || "()[],".contains(c));
    let has_foreign_number = words.any(|word| number(word).is_none() && numeral(word).is_some());
    // In `[(A, B), (A, C)]`, names with commas after them are data.
    let has_listed_name = rest.match_indices('(').any(|(at, _)| {
        let name_end = rest[at + 1..].trim_start_matches(char::is_alphanumeric);
        rest[at + 1..].starts_with(char::is_alphabetic) && name_end.starts_with(',')
    });
    let is_node = matches!(token(rest), Some((after, Token::Word(head)))
        if head_turn(head).is_some() && after.trim_start_matches(' ').starts_with(['(', '[']) && !after.contains("):"));
    let is_list = rest.starts_with(['[', '(']) && !has_listed_name;
    (is_node || is_list) && !has_foreign_mark && !has_foreign_number
}

/// Whether `form`, at the top level, is a form of a script and no data of another notation.
fn is_of_script(form: &Form, text: Text, meaning: Meanings) -> bool {
    stands_alone(form, meaning)
        && is_sound(form, meaning)
        && !is_row_of_leaves(form)
        && !is_name_first(form, text)
}

/// Whether `form` is `leaves: [3, 5, 6, 9]`, with enough numbers for a tree of two levels.
fn is_row_of_leaves(form: &Form) -> bool {
    let Shape::Tagged(tagged) = &form.shape else { return false };
    let (Some(label), Shape::LiteralVector(row)) = (&tagged.0.label, &tagged.1.shape) else {
        return false;
    };
    let leaves = row.items().filter(|_| row.summary().height == 1).map_or(0, |items| items.len());
    key(label) == Key::Part && Branching::fitting(leaves).next().is_some()
}

/// Whether `form` is a whole tree such as `["A", ["B", 3], ["C", 4]]`. Other vectors of strings and
/// numbers, such as `[["a", 1], ["b", 2]]`, are values.
fn is_name_first(form: &Form, text: Text) -> bool {
    let written = text.slice(form.span);
    let Some(height) = named_height(form).filter(|_| written.contains("\",")) else { return false };
    match form.parts().first().map(|first| &first.shape) {
        Some(Shape::Text(name)) if head_turn(name).is_some() => true,
        Some(Shape::Text(_)) => written.matches('[').nth(2).is_some(),
        _ => height > 2,
    }
}

/// How deep `form` nests, if it has strings only as the names at the start of its vectors.
fn named_height(form: &Form) -> Option<u32> {
    match &form.shape {
        Shape::Number(_) | Shape::Name(_) => Some(0),
        Shape::LiteralVector(list) => Some(list.summary().height),
        Shape::Vector(items) => {
            let below = items.iter().skip_while(|item| matches!(item.shape, Shape::Text(_)));
            let heights: Option<Vec<u32>> = below.map(named_height).collect();
            Some(heights?.into_iter().max()? + 1)
        }
        _ => None,
    }
}

/// Whether a script would have a use for `form` at its top level.
fn stands_alone(form: &Form, meaning: Meanings) -> bool {
    match &form.shape {
        Shape::Name(_) => !is_undefined_name(form, meaning),
        Shape::Tagged(tagged) if let Shape::Vector(items) = &tagged.1.shape => {
            !items.iter().any(|item| is_undefined_name(item, meaning))
        }
        Shape::Tagged(tagged) => {
            stands_alone(&tagged.1, meaning) && !matches!(tagged.1.shape, Shape::Text(_))
        }
        _ => true,
    }
}

/// Whether all within `form` has a meaning to a script.
fn is_sound(form: &Form, meaning: Meanings) -> bool {
    match &form.shape {
        Shape::Name(name) => meaning(name) != Meaning::None || numeral(name).is_none(),
        // Other notations have quotes and curly brackets too.
        Shape::Map(items) => {
            items.iter().step_by(2).all(|key| matches!(key.shape, Shape::Keyword(_)))
        }
        Shape::Call(items) if items[0].name() == Some(":quote") => false,
        Shape::Call(items) if let Some(head) = items[0].name() => meaning(head) != Meaning::None,
        Shape::Call(items) => !matches!(items[0].shape, Shape::Text(_)),
        Shape::Vector(items) | Shape::Headless(_, _, items) => {
            items.iter().all(|item| is_sound(item, meaning))
        }
        Shape::Tagged(tagged) => is_sound(&tagged.1, meaning),
        _ => true,
    }
}

fn first_line(text: Text<'_>) -> Option<&str> {
    let mut lines = text.body().lines().map(str::trim);
    lines.find(|line| !line.starts_with([';', '%']) && !gap(line).is_empty())
}

/// The error for a notation of trees that is not read, if `text` is in one.
fn unread_notation(text: Text) -> Option<Fault> {
    let first = first_line(text)?;
    let is_clause = first.starts_with(":-")
        || first.ends_with(":-")
        || first.split('%').next()?.trim_end().ends_with(").");
    let has_assignment = text.body().contains("= [") || text.body().contains("= {");
    let kind = match first.split(|c: char| !c.is_alphanumeric()).next()? {
        "EFG" | "NFG" => "Gambit's notation",
        "digraph" | "graph" | "strict"
            if text.body().contains('{') && !first.contains(['=', ':']) =>
        {
            "DOT"
        }
        _ if is_clause && !has_assignment && !first.split('(').next()?.contains(' ') => "Prolog",
        _ if first.starts_with(":-") => "Prolog",
        _ if first.starts_with('<') && first.ends_with('>') && !has_assignment => "XML",
        _ => return None,
    };
    let message = format!("this looks like {kind}, which is not a notation that lazymax reads");
    Some(Fault::new(message).hint(NOTATIONS).at(text.span(first)))
}

/// Whether `body` starts with a word that means nothing to a script, and goes on after it.
fn is_foreign(body: &str, meaning: Meanings) -> bool {
    match token(body) {
        Some((rest, Token::Word(word))) => {
            let has_no_use = is_unknown(word, meaning) || ["def", "let"].contains(&word);
            has_no_use && !word.starts_with(char::is_numeric) && !skip(rest).is_empty()
        }
        Some((rest, Token::Prefix(_))) => {
            matches!(token(skip(rest)), Some((_, Token::Word(word))) if is_unknown(word, meaning))
                && body.trim().contains('\n')
        }
        _ => body.starts_with("\"\"\""),
    }
}

/// The error for `text`, which is no script and holds no tree.
pub fn no_tree(text: Text) -> Fault {
    if let Some(name) = text.lines().find_map(call_with_numbers) {
        let message = format!(
            "no tree can be found in this text: `{}` is a call, and no code is run here",
            excerpt(name)
        );
        return Fault::new(message).hint(BUILT_BY_CODE).at(text.span(name));
    }
    if let Some(class) = text.lines().find(|line| line.starts_with("class ")) {
        let message = "no tree can be found in this text: it may be built of objects, and no code \
                       is run here";
        return Fault::new(message).hint(BUILT_BY_CODE).at(text.span(class));
    }
    Fault::new("no tree can be found in this text: it is in no notation that lazymax reads")
        .hint(NOTATIONS)
        .at(text.span(first_line(text).unwrap_or(text.body())))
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

fn is_plain_byte(byte: u8) -> bool {
    matches!(byte, b'(' | b')' | b'[' | b']' | b','..=b'.' | b'0'..=b'9' | b' ' | b'\n')
}

/// Whether `line` starts with a title that says what follows, as `leaves:` does.
fn states_something(text: Text, line: &str) -> bool {
    let title = line.split_once(':').map(|(title, _)| title.trim());
    title.is_some_and(|title| head_turn(title).is_none() && Stated::in_line(text, title).is_some())
}

fn is_undefined_name(item: &Form, meaning: Meanings) -> bool {
    item.name().is_some_and(|name| meaning(name) != Meaning::Defined)
}

fn is_unknown(word: &str, meaning: Meanings) -> bool {
    meaning(word) == Meaning::None && numeral(word).is_none()
}

fn is_setting(text: Text, line: &str) -> bool {
    line.trim().contains([':', ' ']) && Stated::in_line(text, line).is_some()
}
