//! Cutting a text into our own forms and the passages that are in another notation.

use super::lexical::gap;
use super::notation::{Meaning, Meanings, starts_script};
use super::{Language, Shaping, Text, read};
use crate::base::{Fault, Span};
use crate::syntax::token::{Token, skip, token};
use crate::syntax::{Dialect, Item, Parser};
use crate::tree::GameTree;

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
    /// The language that the file's extension names. All of such a file is one passage.
    language: Option<Language>,
    shaping: Shaping,
}

impl<'a> Script<'a> {
    pub fn new(text: Text<'a>, language: Option<Language>, shaping: Shaping) -> Script<'a> {
        let parser = Parser::new(text.all, text.source);
        Script { text, parser, settled: 0, language, shaping }
    }

    pub fn next(
        &mut self,
        dialect: Dialect,
        meaning: Meanings,
    ) -> Result<Option<Piece<'a>>, Fault> {
        if let Some(language) = self.language.take()
            && let Some(trees) = read(self.text, Some(language), &self.shaping, meaning)?
        {
            self.parser.seek(self.text.all.len());
            return Ok(Some(Piece::Trees(trees, self.text.span(self.text.body().trim()))));
        }
        let opening =
            self.text.all[self.parser.position()..].strip_prefix('(').map(skip).and_then(token);
        let is_ns =
            matches!(opening, Some((_, Token::Word("ns")))) && meaning("ns") != Meaning::Defined;
        self.parser.dialect = if is_ns { Dialect::Clojure } else { dialect };
        if !self.parser.dialect.has_tree_notation() {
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
                read(passage, None, &self.shaping, meaning)?
            };
            let Some(trees) = trees else { break };
            self.parser.seek(self.settled);
            if !trees.is_empty() {
                return Ok(Some(Piece::Trees(trees, passage.span(passage.body().trim()))));
            }
        }
        Ok(self.parser.next_item()?.map(Piece::Own))
    }

    /// The lines from the next item on, if it starts its line and may not be ours.
    fn passage(&self, meaning: Meanings) -> Option<Text<'a>> {
        let all = self.text.all;
        let at = self.parser.position();
        if at < self.settled || at == all.len() || starts_script(&all[at..], &|_| Meaning::BuiltIn)
        {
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
        let mut end = at;
        let mut is_quoted = false;
        for line in all[at..].split_inclusive('\n') {
            if end > at && !is_quoted && starts_script(line, meaning) {
                break;
            }
            let marks = ["\"\"\"", "'''", "/*", "*/"].map(|mark| line.matches(mark).count());
            is_quoted ^= marks.iter().sum::<usize>() % 2 == 1;
            end += line.len();
        }
        Some(Text { all: &all[..end], start: before.len(), ..self.text })
    }
}
