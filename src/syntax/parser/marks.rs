//! What Clojure's reader adds: quotes and other marks before a form, characters, and its numbers.

use super::{BracketContext, Parser};
use crate::base::guard::{self, max_depth};
use crate::base::{Cause, Fault, Num, Span, excerpt};
use crate::syntax::token::{Token, is_word};
use crate::syntax::{Dialect, Form, Shape, number};

impl Parser<'_> {
    /// The mark that `word` starts with. Outside Clojure, `^` and `\` are letters of a name.
    pub(super) fn mark(&self, word: &str) -> Option<&'static str> {
        let marks: &[&str] = if self.dialect.has_clojure_reader() {
            &["'", "@", "#'", "^", "\\"]
        } else {
            &["'", "@"]
        };
        marks.iter().copied().find(|mark| word.starts_with(mark))
    }

    /// The form that starts with `mark` at `start`.
    pub(super) fn marked(
        &mut self,
        mark: &str,
        start: Span,
        around: BracketContext,
    ) -> Result<Form, Fault> {
        let start = Span { end: start.start + u32::try_from(mark.len()).unwrap_or(1), ..start };
        self.seek(start.end as usize);
        if mark == "\\" {
            return self.character(start);
        }
        let outer = self.dialect;
        if mark == "'" {
            // A quoted list is data, and never a tree.
            self.dialect = Dialect::Clojure;
        }
        let form = self.form_after(start, around);
        self.dialect = outer;
        let form = form?;
        let span = start.to(form.span);
        match mark {
            // The user has put a string in single quotes.
            "'" if !outer.has_clojure_reader()
                && form.name().is_some_and(|name| name.ends_with('\'')) =>
            {
                Err(Fault::new("a single quote means nothing here")
                    .hint("text goes in double quotes")
                    .at(span))
            }
            "'" => Ok(Form::calling("quote", [form], span)),
            "@" => Ok(Form::calling("deref", [form], span)),
            // A type hint or other metadata changes no value.
            "^" => self.form_after(span, around),
            _ => Ok(form),
        }
    }

    /// The form that must follow the mark at `before`.
    pub(super) fn form_after(
        &mut self,
        before: Span,
        around: BracketContext,
    ) -> Result<Form, Fault> {
        if around.depth >= max_depth() {
            return Err(guard::too_deep("marks nest deeper than", "").at(before));
        }
        let nothing =
            Fault::new("nothing follows this mark").hint("put it before a form").at(before);
        match self.token() {
            None => Err(nothing.cause(Cause::Unfinished)),
            Some((Token::Close(_), _)) => Err(nothing),
            Some((token, span)) => self.form(token, span, around.deeper()),
        }
    }

    /// `\x` or `\newline`, as a string of one letter.
    fn character(&mut self, start: Span) -> Result<Form, Fault> {
        let rest = self.rest;
        let first = rest.chars().next().map_or(0, char::len_utf8);
        let is_name = rest.starts_with(char::is_alphabetic);
        let length = if is_name { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first };
        self.rest = &rest[length..];
        let span = Span { end: self.offset(), ..start };
        let letter = match &rest[..length] {
            "newline" => "\n",
            "space" => " ",
            "tab" => "\t",
            letter if length == first && first > 0 => letter,
            other => {
                return Err(
                    Fault::new(format!("`\\{}` is not a character", excerpt(other))).at(span)
                );
            }
        };
        Ok(Form { shape: Shape::Text(letter.into()), span })
    }
}

/// The number that `word` spells in one of Clojure's own ways: `##Inf`, `7N`, `0xFF`.
pub(super) fn clojure_number(word: &str) -> Option<Num> {
    match word {
        "##Inf" => Some(Num::Infinity),
        "##-Inf" => Some(Num::NegInfinity),
        _ if let Some(digits) = word.strip_prefix("0x") => {
            i64::from_str_radix(digits, 16).ok().map(Num::from)
        }
        _ if let Some(digits) = word.strip_prefix("2r") => {
            i64::from_str_radix(digits, 2).ok().map(Num::from)
        }
        _ => number(word.strip_suffix(['N', 'M'])?)?.ok().filter(Num::is_finite),
    }
}
