//! Data as Python, JavaScript, Java and JSON write it.

use super::Text;
use crate::search::Score;
use crate::syntax::{MINUS, number};
use crate::tree::guard::{self, max_depth};
use crate::tree::{Cause, Fault, Num, Span, excerpt};
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_until, take_while1};
use nom::character::complete::{anychar, char, digit0, one_of, satisfy, space0, space1};
use nom::combinator::{opt, peek, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use std::borrow::Cow;

type Lexed<'a, T> = IResult<&'a str, T, ()>;

#[derive(Clone)]
pub struct Literal<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
}

#[derive(Clone)]
pub enum Kind<'a> {
    Number(Num),
    Text(Cow<'a, str>),
    /// A word without quotes.
    Name(&'a str),
    Bool(bool),
    /// `None` or `null`.
    Nothing,
    /// The opening bracket, and the items.
    List(char, Vec<Literal<'a>>),
    Object(Vec<Entry<'a>>),
}

#[derive(Clone)]
pub struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub span: Span,
    pub value: Literal<'a>,
}

impl<'a> Literal<'a> {
    /// The text or the bare word that this is.
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) => Some(text),
            Kind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<&Num> {
        if let Kind::Number(number) = &self.kind { Some(number) } else { None }
    }

    pub fn items(&self) -> Option<&[Literal<'a>]> {
        if let Kind::List(_, items) = &self.kind { Some(items) } else { None }
    }

    pub fn entries(&self) -> Option<&[Entry<'a>]> {
        if let Kind::Object(entries) = &self.kind { Some(entries) } else { None }
    }

    pub fn is_container(&self) -> bool {
        matches!(self.kind, Kind::List(..) | Kind::Object(_))
    }
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}')
}

pub fn comment(input: &str) -> Lexed<'_, &str> {
    let line = (alt((tag("#"), tag("//"))), take_till(|c| c == '\n'));
    alt((recognize(line), recognize((tag("/*"), take_until("*/"), tag("*/"))))).parse(input)
}

/// Skips white space, comments, and Python's backslash at the end of a line.
#[inline]
pub fn gap(input: &str) -> &str {
    let input = input.trim_ascii_start();
    if input
        .as_bytes()
        .first()
        .is_none_or(|byte| byte.is_ascii_graphic() && !b"#/\\".contains(byte))
    {
        return input;
    }
    let skipped = many0_count(alt((take_while1(is_space), comment, tag("\\\n")))).parse(input);
    skipped.map_or(input, |(rest, _)| rest)
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '$' | '∞')
}

/// A number or a name, with its sign and its exponent.
fn word(input: &str) -> Lexed<'_, &str> {
    let sign = (satisfy(|c| c == '+' || MINUS.contains(&c)), space0);
    let (rest, body) = preceded(opt(sign), take_while1(is_word)).parse(input)?;
    let is_number = body.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let (rest, _) = match () {
        () if is_number && body.ends_with(['e', 'E']) => {
            opt(recognize((one_of("+-"), digit0))).parse(rest)?
        }
        () if is_number => opt(recognize((char('/'), take_while1(is_word)))).parse(rest)?,
        () => (rest, None),
    };
    Ok((rest, &input[..input.len() - rest.len()]))
}

/// What stands between two quotes, as it is written. Only triple quotes hold several lines.
pub fn quoted(input: &str) -> Lexed<'_, &str> {
    let triple = |quotes| delimited(tag(quotes), take_until(quotes), tag(quotes));
    let single = |(open, close, stops): (&'static str, &'static str, &'static str)| {
        let part = alt((is_not(stops), recognize((char('\\'), anychar))));
        delimited(one_of(open), recognize(many0_count(part)), one_of(close))
    };
    match input.chars().next() {
        Some('"') => triple("\"\"\"").or(single(("\"", "\"", "\"\\\n"))).parse(input),
        Some('\'') => triple("'''").or(single(("'", "'", "'\\\n"))).parse(input),
        Some('`') => single(("`", "`", "`\\")).parse(input),
        Some('‘' | '’') => single(("‘’", "’'", "’'\\\n")).parse(input),
        _ => single(("“”„", "”“\"", "”“\"\\\n")).parse(input),
    }
}

fn unescaped(written: &str) -> Cow<'_, str> {
    if !written.contains('\\') {
        return written.into();
    }
    let json = format!("\"{}\"", written.replace("\\'", "'"));
    serde_json::from_str::<String>(&json).unwrap_or_else(|_| written.to_owned()).into()
}

/// The number that a word spells in any of the languages, infinities included.
pub fn numeral(word: &str) -> Option<Result<Num, Fault>> {
    if let Some(plain) = number(word) {
        return Some(plain);
    }
    let body = word.trim_start_matches(|c| c == '+' || c == ' ' || MINUS.contains(&c));
    let last = body.rsplit('.').next()?.to_ascii_lowercase();
    let magnitude = match last.as_str() {
        _ if body.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            number(body.replace('_', "").trim_end_matches(['f', 'F', 'd', 'D', 'l', 'L', 'n']))?
        }
        "inf" | "infty" | "infinity" | "∞" | "positive_infinity" | "max_value" | "int_max"
        | "maxsize" | "maxint" | "max_safe_integer" => Ok(Num::Infinity),
        "ninf" | "negative_infinity" | "int_min" | "min_safe_integer" => Ok(Num::NegInfinity),
        // The least double, in Java and in JavaScript, is a positive number.
        "min_value" if !body.starts_with(['D', 'F', 'N']) => Ok(Num::NegInfinity),
        _ => return None,
    };
    Some(magnitude.map(|number| if word.starts_with(MINUS) { number.negate() } else { number }))
}

/// What may stand before the bracket of a list: `new int[][]`, `vec!`, `[]int`.
fn list_type(input: &str) -> Lexed<'_, ()> {
    let sizes = || many0_count((space0, char('['), digit0, char(']')));
    let java = value((), (tag("new"), space1, take_while1(is_word), sizes(), space0));
    let go = value((), (peek(tag("[]")), sizes(), take_while1(is_word)));
    terminated(alt((java, go, value((), tag("vec!")))), peek(one_of("{["))).parse(input)
}

/// The argument of `float('inf')`.
fn converted(input: &str) -> Option<(&str, &str)> {
    delimited((char('('), space0), quoted.or(word), (space0, char(')'))).parse(input).ok()
}

pub struct Reader<'a> {
    text: Text<'a>,
    has_prompts: bool,
    /// The items of all the lists that are open, so that each list is allocated once.
    items: Vec<Literal<'a>>,
    entries: Vec<Entry<'a>>,
    /// How many numbers and bare names the last literal had, as far as it was read.
    pub numbers: usize,
    pub names: usize,
}

type Read<'a, T> = Result<(&'a str, T), Fault>;

impl<'a> Reader<'a> {
    pub fn new(text: Text<'a>) -> Reader<'a> {
        let has_prompts = text.body().trim_start().starts_with(">>>");
        Reader { text, has_prompts, items: Vec::new(), entries: Vec::new(), numbers: 0, names: 0 }
    }

    /// The literal at the start of `input`, and the text after it.
    pub fn read(&mut self, input: &'a str) -> Read<'a, Literal<'a>> {
        (self.items, self.entries, self.numbers, self.names) = Default::default();
        self.literal(input, 0)
    }

    /// The same, where Python's tuples need no brackets: `3, 5, 2, 9`.
    pub fn read_assigned(&mut self, input: &'a str) -> Read<'a, Literal<'a>> {
        let (mut rest, first) = self.read(input)?;
        let mut items = vec![first];
        while let Some(next) = rest.trim_start_matches(' ').strip_prefix(',').map(gap)
            && let Ok((after, item)) = self.literal(next, 0)
            && !gap(after).starts_with('=')
        {
            rest = after;
            items.push(item);
        }
        let span = self.text.span(&input[..input.len() - rest.len()]);
        let (rest, kind) = unwrapped((rest, Kind::List('(', items)));
        Ok((rest, Literal { kind, span }))
    }

    /// Skips a gap, and the `...` that start lines in a paste from Python's prompt.
    #[inline]
    fn gap(&self, input: &'a str) -> &'a str {
        let mut rest = gap(input);
        while self.has_prompts
            && rest.starts_with("...")
            && input[..input.len() - rest.len()].ends_with('\n')
        {
            rest = gap(&rest[3..]);
        }
        rest
    }

    fn literal(&mut self, input: &'a str, depth: usize) -> Read<'a, Literal<'a>> {
        let (rest, kind) = match input.as_bytes() {
            [b'[', b']', ..] | [b'n' | b'v', ..] if let Ok((rest, ())) = list_type(input) => {
                self.container(rest, depth, false)?
            }
            [b'[' | b'(' | b'{', ..] => self.container(input, depth, false)?,
            _ if let Ok((rest, word)) = word(input) => self.named(word, rest, depth)?,
            _ if let Ok((rest, text)) = quoted(input) => (rest, Kind::Text(unescaped(text))),
            [b'?', ..] => (&input[1..], Kind::Nothing),
            [b'"' | b'\'', ..] => return Err(self.fault(input, "this string is never closed")),
            _ => return Err(self.fault(input, "a number, a name or a list is needed here")),
        };
        Ok((rest, Literal { kind, span: self.text.span(&input[..input.len() - rest.len()]) }))
    }

    /// A word, or the call that it starts if that only wraps data.
    fn named(&mut self, word: &'a str, rest: &'a str, depth: usize) -> Read<'a, Kind<'a>> {
        let at = |fault: Fault| fault.at(self.text.span(word));
        if let Some(number) = numeral(word) {
            self.numbers += 1;
            return Ok((rest, Kind::Number(number.map_err(at)?)));
        }
        let function =
            word.rsplit(['.', '-', '+', ' ', '−']).next().filter(|_| rest.starts_with('('));
        let kind = match (function, word) {
            (Some("float" | "int" | "Number"), _) if let Some((rest, inner)) = converted(rest) => {
                let number =
                    numeral(inner).ok_or_else(|| at(Fault::new("this is not a number")))??;
                self.numbers += 1;
                return Ok((
                    rest,
                    Kind::Number(if word.starts_with(MINUS) { number.negate() } else { number }),
                ));
            }
            (Some("dict" | "OrderedDict"), _) => {
                return self.container(rest, depth, true).map(unwrapped);
            }
            (Some("array" | "list" | "tuple"), _) => {
                return self.container(rest, depth, false).map(unwrapped);
            }
            (Some("asList" | "of" | "listOf" | "arrayOf" | "intArrayOf"), _) => {
                return self.container(rest, depth, false);
            }
            (Some(_), _) => {
                return Err(at(Fault::new(format!(
                    "`{}` is a call, and no code is run here",
                    excerpt(word)
                )))
                .hint("write the tree as plain data: lists, dicts, strings and numbers"));
            }
            (None, "None" | "null" | "nil" | "undefined" | "NULL" | "nullptr") => Kind::Nothing,
            (None, "True" | "true" | "False" | "false") => Kind::Bool(word.starts_with(['T', 't'])),
            (None, _) => {
                self.names += 1;
                Kind::Name(word)
            }
        };
        Ok((rest, kind))
    }

    /// A list or an object. In a call of `dict`, `=` follows a key.
    fn container(&mut self, input: &'a str, depth: usize, is_dict: bool) -> Read<'a, Kind<'a>> {
        if depth >= max_depth() {
            return Err(self.fault(
                input,
                &guard::too_deep("brackets nest deeper than", "").details().message,
            ));
        }
        guard::poll()?;
        let open = char::from(input.as_bytes()[0]);
        let close = match open {
            '[' => ']',
            '{' => '}',
            _ => ')',
        };
        let (first_item, first_entry) = (self.items.len(), self.entries.len());
        let (mut rest, mut commas) = (self.gap(&input[1..]), Commas::default());
        while !rest.starts_with(close) {
            if rest.is_empty() {
                let fault =
                    self.fault(input, "this bracket is never closed").cause(Cause::Unfinished);
                return Err(fault.hint(format!("add `{close}` where it ends")));
            }
            let (after, item) = self.literal(rest, depth + 1)?;
            let after_gap = self.gap(after);
            let keyed = after_gap
                .strip_prefix(if is_dict { '=' } else { ':' })
                .filter(|_| open == '{' || is_dict);
            let (after, may_abut) =
                match (keyed.map(|value| self.gap(value)), self.entries.len() > first_entry) {
                    (Some(""), _) => ("", true),
                    (Some(value), _) if self.items.len() == first_item && !item.is_container() => {
                        let key = if let Kind::Text(key) = item.kind {
                            key
                        } else {
                            rest[..rest.len() - after.len()].into()
                        };
                        let (after, value) = self.literal(value, depth + 1)?;
                        self.entries.push(Entry { key, span: item.span, value });
                        (after, false)
                    }
                    (None, false) => {
                        let may_abut = item.word().is_none();
                        self.items.push(item);
                        (after, may_abut)
                    }
                    _ => {
                        return Err(self.fault(
                            rest,
                            "some items here have a key and a colon, and some have none",
                        ));
                    }
                };
            rest = self.separator(after, close, may_abut, &mut commas)?;
        }
        let kind = match self.entries.len() > first_entry
            || (open == '{' && self.items.len() == first_item)
        {
            true => Kind::Object(self.entries.drain(first_entry..).collect()),
            false => Kind::List(open, self.items.drain(first_item..).collect()),
        };
        Ok((&rest[1..], kind))
    }

    /// Skips what follows an item. Numbers and lists need no comma, if no others on their line have one.
    fn separator(
        &self,
        after: &'a str,
        close: char,
        may_abut: bool,
        commas: &mut Commas,
    ) -> Result<&'a str, Fault> {
        let next = self.gap(after);
        let rest = match next.strip_prefix(',') {
            Some(rest) => {
                commas.given = true;
                self.gap(rest)
            }
            None if next.is_empty() || next.starts_with(close) => return Ok(next),
            None if next.starts_with([')', ']', '}']) => {
                let message = format!("found `{}` where `{close}` is needed", &next[..1]);
                return Err(self
                    .fault(next, &message)
                    .hint("close each bracket with its own kind"));
            }
            None => {
                let digits = next.strip_prefix(MINUS).unwrap_or(next);
                let starts_item =
                    next.starts_with(['[', '(', '{']) || digits.starts_with(char::is_numeric);
                let between = &after[..after.len() - next.len()];
                commas.left_out |= !between.contains('\n');
                commas.is_broken = !(may_abut && starts_item) || between.is_empty();
                next
            }
        };
        if commas.is_broken || (commas.given && commas.left_out) {
            return Err(self
                .fault(next, &format!("a comma or `{close}` is needed here"))
                .hint("put a comma between all items, and write decimals with a point"));
        }
        Ok(rest)
    }

    fn fault(&self, at: &str, message: &str) -> Fault {
        Fault::new(message).at(self.text.span(&at[..at.ceil_char_boundary(1)]))
    }
}

/// How the items of one list have been kept apart so far.
#[derive(Default)]
struct Commas {
    given: bool,
    left_out: bool,
    is_broken: bool,
}

/// The one argument of a call such as `np.array(…)`.
fn unwrapped<'a>((rest, kind): (&'a str, Kind<'a>)) -> (&'a str, Kind<'a>) {
    match kind {
        Kind::List(_, mut items) if items.len() == 1 => (rest, items.remove(0).kind),
        kind => (rest, kind),
    }
}
