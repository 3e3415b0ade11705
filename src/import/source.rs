//! The literals that a text assigns or that stand alone in it. None of it is run.

use super::Text;
use super::literal::{Entry, Kind, Literal, Reader, comment, gap, is_space, quoted};
use super::shape::{Key, key, turn_word};
use super::stated::Stated;
use crate::tree::{Cause, Fault, Num, attempt, guard};
use nom::bytes::complete::take_till;
use nom::{IResult, Parser};
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

/// The most bytes by which names may make a text longer, when their values take their places.
const SUBSTITUTED: usize = 16 << 20;

/// The longest declaration that is looked at.
const DECLARATION: usize = 200;

/// How many lines away an indented setting may be of use.
const BLOCK: usize = 200;

/// A statement such as `maximizing = False`.
pub struct Setting {
    pub stated: Stated,
    pub start: usize,
    /// The bytes of its block, so that a function's variable says nothing of trees outside it.
    pub scope: Range<usize>,
}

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

pub fn statements(text: Text<'_>) -> Result<(Vec<Statement<'_>>, Vec<Setting>), Fault> {
    let (mut settings, mut follows_title) = (Vec::new(), false);
    let (statements, assigned) = Default::default();
    let mut scanner =
        Scanner { text, reader: Reader::new(text), statements, assigned, substituted: 0 };
    // A literal without a name counts only among titles and others like it, and not within code.
    let (mut rest, mut is_code) = (start(text.body()), false);
    while !rest.is_empty() {
        guard::poll()?;
        let declared = declaration(rest);
        let read = match declared {
            _ if let Some(after) = scanner.constants(rest) => Some(after),
            Some((name, key, value)) => scanner.statement(Some(name), key, value)?,
            None if !is_code && rest.starts_with(['[', '(', '{']) => {
                scanner.statement(None, None, rest)?
            }
            None => None,
        };
        let after = read.unwrap_or_else(|| end(rest));
        let written = &rest[..rest.len() - after.len()];
        let is_title = || !written.contains(['[', '{', '=', ';']);
        let start_at = text.all.len() - rest.len();
        let line = (written.len() < DECLARATION && (declared.is_some() || !is_code))
            .then(|| Text { all: &text.all[..start_at + written.len()], start: start_at, ..text })
            .and_then(|statement| statement.lines().next());
        let stated = line.and_then(|line| Stated::in_line(text, line.trim_end_matches(',')));
        // Of the titles `MAX` and `MIN`, one under the other, the first is the root's.
        let is_side = stated.as_ref().is_some_and(|stated| stated.root.is_some()) && is_title();
        if let Some(stated) = stated.filter(|_| !(is_side && follows_title)) {
            settings.push(Setting { stated, start: start_at, scope: block(text.all, start_at) });
        }
        follows_title = is_side;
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
    Ok((scanner.statements, settings))
}

/// The lines around byte `at` that are indented as far as its own, or further.
fn block(all: &str, at: usize) -> Range<usize> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let start = all[..at].rfind('\n').map_or(0, |end| end + 1);
    let own = indent(&all[start..]);
    if own == 0 {
        return 0..all.len();
    }
    let is_within = |line: &&str| indent(line) >= own || gap(line).is_empty();
    let above = all[..start].split_inclusive('\n').rev().take(BLOCK).take_while(is_within);
    let below = all[start..].split_inclusive('\n').take(BLOCK).take_while(is_within);
    start - above.map(str::len).sum::<usize>()..start + below.map(str::len).sum::<usize>()
}

/// Skips to the next statement, past comments of ours too, Python's prompt and the fences of Markdown.
fn start(mut input: &str) -> &str {
    input = input.strip_prefix(';').unwrap_or(input);
    loop {
        input = gap(input);
        input = input.strip_prefix(">>>").map_or(input, gap);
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
    /// Takes `MAX, MIN = 1000, -1000` at the start of `input`, and gives the text after it.
    fn constants(&mut self, input: &'a str) -> Option<&'a str> {
        let is_listed = |c: char| c.is_alphanumeric() || " _,".contains(c);
        let names = &input[..input.find(|c| !is_listed(c))?];
        let values = input[names.len()..].strip_prefix('=').filter(|_| names.contains(','))?;
        let (rest, values) = self.reader.read_assigned(gap(values)).ok()?;
        let values = values.items().filter(|values| {
            values.len() == names.split(',').count()
                && values.iter().all(|value| value.number().is_some())
                && is_end(rest, false)
        })?;
        for (name, value) in names.split(',').map(str::trim).zip(values) {
            let size = (value.span.end - value.span.start) as usize;
            self.assigned.insert(name, (self.statements.len(), size));
            let (name, literal) = (Some(name.into()), Ok(value.clone()));
            self.statements.push(Statement { name, literal, numbers: 1, is_used: false });
        }
        Some(rest)
    }

    /// Takes the literal at the start of `input`, and gives the text after it. `None` if it is
    /// only the start of an expression.
    fn statement(
        &mut self,
        name: Option<&'a str>,
        key: Option<&'a str>,
        input: &'a str,
    ) -> Result<Option<&'a str>, Fault> {
        let read = attempt(match name {
            Some(_) => self.reader.read_assigned(input),
            None => self.reader.read(input),
        })?;
        let (rest, literal) = match read {
            Ok((rest, literal)) if is_end(rest, name.is_none()) => {
                (rest, Ok(self.unquoted(literal)))
            }
            // `int MAX = 1000, MIN = -1000;`
            Ok((rest, literal))
                if name.is_some()
                    && let Some(next) = rest.strip_prefix(',')
                    && declaration(next.trim_start_matches(' ')).is_some() =>
            {
                (next, Ok(literal))
            }
            Ok((rest, literal))
                if literal.is_container()
                    && name.map_or(input.starts_with(['[', '{']), |_| !is_argument(rest)) =>
            {
                let next = gap(rest);
                let message = match name.is_some() && !next.starts_with([',', ']', '}']) {
                    true => "the data goes on as an expression, and no code is run here",
                    false => "the tree has ended before this",
                };
                let fault = Fault::new(message)
                    .hint("check its brackets: one pair goes around all of it")
                    .at(self.text.span(&next[..next.ceil_char_boundary(1)]));
                (if name.is_some() { end(rest) } else { rest }, Err(fault))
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
            self.substitute(literal, has_turns(literal))?;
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
    fn substitute(&mut self, literal: &mut Literal<'a>, has_turns: bool) -> Result<(), Fault> {
        guard::check_stack()?;
        match &mut literal.kind {
            Kind::List(_, items) => {
                items.iter_mut().try_for_each(|item| self.substitute(item, has_turns))?;
            }
            Kind::Object(entries) => {
                for Entry { key: word, value, .. } in entries {
                    if key(word) != Key::Turn || value.word().and_then(turn_word).is_none() {
                        self.substitute(value, has_turns)?;
                    }
                }
            }
            Kind::Name(name) if let Some(&(at, size)) = self.assigned.get(name) => {
                let earlier = &mut self.statements[at];
                let Ok(value) = &earlier.literal else { return Ok(()) };
                // `MAX = 1` may only be a code for the turn, where `MAX = 1000` is a score.
                let is_code = |n: &Num| ["-1", "0", "1", "2"].contains(&&*n.to_string());
                let is_score = value.number().is_some_and(|n| !has_turns || !is_code(n));
                if turn_word(name).is_some() && !is_score {
                    return Ok(());
                }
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

/// Whether turns stand where they belong: as in `(MAX, [3, 5])`, or as all the values of a dict.
fn has_turns(literal: &Literal) -> bool {
    let is_turn = |item: &Literal| item.word().and_then(turn_word).is_some();
    let is_led = |node: &Literal| {
        node.items().is_some_and(|items| {
            items.iter().take(2).any(is_turn) && items.last().is_some_and(Literal::is_container)
        })
    };
    let values = literal.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    is_led(literal)
        || values.clone().any(is_led)
        || (values.len() > 0 && values.clone().all(is_turn))
}

/// Whether what follows `NAME = VALUE` shows it to be the argument of a call.
fn is_argument(rest: &str) -> bool {
    let next = gap(rest.strip_prefix(',').unwrap_or(rest));
    next.starts_with(')') || (rest.starts_with(',') && declaration(next).is_some())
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
