//! The literals that a text assigns or that stand alone in it. None of it is run.

use super::Text;
use super::literal::{Entry, Kind, Literal, Reader, comment, gap, is_space, quoted};
use super::shape::turn_word;
use crate::tree::{Cause, Fault, attempt, guard};
use nom::bytes::complete::take_till;
use nom::{IResult, Parser};
use std::borrow::Cow;
use std::collections::HashMap;

/// The most bytes by which names may make a text longer, when their values take their places.
const SUBSTITUTED: usize = 16 << 20;

/// The longest declaration that is looked at.
const DECLARATION: usize = 200;

pub struct Statement<'a> {
    pub name: Option<Cow<'a, str>>,
    pub literal: Result<Literal<'a>, Fault>,
    /// How many numbers it has, as far as it could be read.
    pub numbers: usize,
    /// Whether it is a part of a later one.
    pub is_used: bool,
}

struct Scanner<'a> {
    text: Text<'a>,
    reader: Reader<'a>,
    statements: Vec<Statement<'a>>,
    /// The statement that last assigned each name, and its size with all its names replaced.
    assigned: HashMap<&'a str, (usize, usize)>,
    substituted: usize,
}

pub fn statements(text: Text<'_>) -> Result<Vec<Statement<'_>>, Fault> {
    let (statements, assigned) = Default::default();
    let mut scanner =
        Scanner { text, reader: Reader::new(text), statements, assigned, substituted: 0 };
    // A literal without a name counts only among titles and others like it, and not within code.
    let (mut rest, mut is_code) = (start(text.body()), false);
    while !rest.is_empty() {
        guard::poll()?;
        let declared = declaration(rest);
        let read = match declared {
            Some((name, key, value)) => scanner.statement(Some(name), key, value)?,
            None if !is_code && rest.starts_with(['[', '(', '{']) => {
                scanner.statement(None, None, rest)?
            }
            None => None,
        };
        let after = read.unwrap_or_else(|| end(rest));
        let is_title = || !rest[..rest.len() - after.len()].contains(['[', '{', '=', ';']);
        let is_data = |last: &Statement| {
            last.literal
                .as_ref()
                .is_ok_and(|literal| last.name.is_none() || !literal.is_container())
        };
        is_code |= if read.is_some() {
            !scanner.statements.last().is_some_and(is_data)
        } else {
            !is_title()
        };
        rest = start(after);
    }
    Ok(scanner.statements)
}

/// Skips to the next statement, past comments of ours too and the fences of Markdown.
fn start(mut input: &str) -> &str {
    input = input.strip_prefix(';').unwrap_or(input);
    loop {
        input = gap(input);
        if !input.starts_with(';') && !input.starts_with("```") {
            return input;
        }
        input = &input[input.find('\n').unwrap_or(input.len())..];
    }
}

/// Skips a statement: to the end of its line, or past a semicolon or an opening brace.
fn end(mut input: &str) -> &str {
    loop {
        let plain: IResult<_, _, ()> = take_till(|c| "\n;{#/\"'`".contains(c))(input);
        input = plain.map_or(input, |(rest, _)| rest);
        input = match comment.or(quoted).parse(input) {
            Ok((rest, _)) => rest,
            Err(_) if input.is_empty() || input.starts_with(['\n', ';']) => return input,
            Err(_) if input.starts_with('{') => return &input[1..],
            Err(_) => &input[1..],
        };
    }
}

/// The name, the key and the value of `NAME = …`, `int[] NAME = …`, `NAME: Type = …` or `NAME[KEY] = …`.
fn declaration(input: &str) -> Option<(&str, Option<&str>, &str)> {
    let is_declaring = |c: char| c.is_alphanumeric() || " \t\u{a0}_$.,:<>[]*&|'\"‘’“”".contains(c);
    let window = &input[..input.ceil_char_boundary(DECLARATION)];
    let head = &input[..window.find(|c| !is_declaring(c))?];
    let value = match input[head.len()..].strip_prefix('=') {
        Some(value) => Some(value).filter(|value| !value.starts_with(['=', '>']))?,
        // C++ needs no sign: `vector<int> leaves{3, 5}`.
        None => Some(&input[head.len()..])
            .filter(|value| value.starts_with('{') && head.contains("> "))?,
    };
    let typed = head
        .match_indices(':')
        .find(|(at, _)| !head[..*at].ends_with(':') && !head[at + 1..].starts_with(':'));
    let target = head[..typed.map_or(head.len(), |(at, _)| at)].trim_end();
    let is_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    if let Some((name, key)) = target.strip_suffix(']').and_then(|target| target.split_once('['))
        && name.chars().all(is_name)
        && !name.is_empty()
    {
        return Some((name, Some(key), gap(value)));
    }
    let named = without_sizes(target);
    let name = &named[named.trim_end_matches(is_name).len()..];
    let is_unpacking = named.contains(',') && !named.contains('<');
    let is_target = input.starts_with(|c: char| c.is_alphabetic() || matches!(c, '_' | '$'));
    (is_target && !name.is_empty() && !is_unpacking && !named.contains(['\'', '"']))
        .then(|| (name, None, gap(value)))
}

/// A declaration without the `[8]` or `[2][N]` at its end.
fn without_sizes(target: &str) -> &str {
    let open = target.strip_suffix(']').and_then(|open| open.rsplit_once('['));
    open.map_or(target, |(before, _)| without_sizes(before.trim_end()))
}

impl<'a> Scanner<'a> {
    /// Takes the literal at the start of `input`, and gives the text after it. `None` if it is
    /// only the start of an expression.
    fn statement(
        &mut self,
        name: Option<&'a str>,
        key: Option<&'a str>,
        input: &'a str,
    ) -> Result<Option<&'a str>, Fault> {
        let read = attempt(self.reader.read(input))?;
        let (rest, literal) = match read {
            Ok((rest, literal)) if is_end(rest, name.is_none()) => {
                (rest, Ok(self.unquoted(literal)))
            }
            Ok((rest, _)) if name.is_none() && input.starts_with(['[', '{']) => {
                let next = gap(rest);
                let fault = Fault::new("the tree has ended before this")
                    .hint("check its brackets: one pair goes around all of it");
                (rest, Err(fault.at(self.text.span(&next[..next.ceil_char_boundary(1)]))))
            }
            Err(fault)
                if input.starts_with(['[', '{'])
                    || (input.starts_with('(') && self.reader.numbers > 1) =>
            {
                let after =
                    (fault.details().span.end as usize).max(self.text.all.len() - input.len() + 1);
                let is_open = fault.is(Cause::Unfinished);
                (if is_open { "" } else { end(&self.text.all[after..]) }, Err(fault))
            }
            Err(fault) if fault.is(Cause::Unfinished) => ("", Err(fault)),
            _ => return Ok(None),
        };
        let (mut literal, mut size) = (literal, input.len() - rest.len());
        if let (Ok(literal), 1..) = (&mut literal, self.reader.names) {
            let before = self.substituted;
            self.substitute(literal)?;
            size += self.substituted - before;
        }
        match (name, key, literal) {
            (Some(name), Some(key), Ok(value)) => self.extend(name, key, value),
            (_, Some(_), _) => {}
            (_, None, literal) => {
                self.assigned.extend(name.map(|name| (name, (self.statements.len(), size))));
                let (name, numbers) = (name.map(Cow::from), self.reader.numbers);
                self.statements.push(Statement { name, literal, numbers, is_used: false });
            }
        }
        Ok(Some(rest))
    }

    /// The literal within a string, if that is all that it holds.
    fn unquoted(&mut self, literal: Literal<'a>) -> Literal<'a> {
        let Kind::Text(Cow::Borrowed(text)) = literal.kind else { return literal };
        match self.reader.read(gap(text)) {
            Ok((rest, inner)) if gap(rest).is_empty() && inner.is_container() => inner,
            _ => literal,
        }
    }

    /// `tree['A'] = ['B', 'C']`.
    fn extend(&mut self, name: &str, key: &'a str, value: Literal<'a>) {
        let statement = self.assigned.get(name).map(|(at, _)| &mut self.statements[*at]);
        let word = quoted(key).ok().map(|(_, word)| word).or(key.parse::<u64>().ok().map(|_| key));
        if let (
            Some(Statement {
                literal: Ok(Literal { kind: Kind::Object(entries), .. }),
                numbers,
                ..
            }),
            Some(word),
        ) = (statement, word)
        {
            *numbers += self.reader.numbers;
            entries.push(Entry { key: word.into(), span: self.text.span(key), value });
        }
    }

    /// Puts in the place of each name the number or the container that it was given before.
    fn substitute(&mut self, literal: &mut Literal<'a>) -> Result<(), Fault> {
        guard::check_stack()?;
        match &mut literal.kind {
            Kind::List(_, items) => items.iter_mut().try_for_each(|item| self.substitute(item))?,
            Kind::Object(entries) => {
                entries.iter_mut().try_for_each(|entry| self.substitute(&mut entry.value))?;
            }
            Kind::Name(name)
                if let (None, Some(&(at, size))) = (turn_word(name), self.assigned.get(name)) =>
            {
                let earlier = &mut self.statements[at];
                let Ok(value) = &earlier.literal else { return Ok(()) };
                self.substituted += size;
                if self.substituted > SUBSTITUTED {
                    return Err(Fault::new("the values of these names pass the limit of 16 MiB")
                        .at(literal.span));
                }
                self.reader.numbers += earlier.numbers;
                (literal.kind, earlier.is_used) = (value.kind.clone(), true);
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a statement ends here. One literal without a name may follow another on its line.
fn is_end(rest: &str, is_bare: bool) -> bool {
    let next = rest.trim_start_matches(|c| is_space(c) && c != '\n');
    let ends = ["\n", ";", "#", "//", "/*", "}", "as ", "satisfies "];
    let goes_on = is_bare && gap(next).starts_with([',', ']', ')', '}']);
    !goes_on
        && (next.is_empty()
            || ends.iter().any(|end| next.starts_with(end))
            || (is_bare && next.starts_with('{')))
}
