//! Telling a call of `figure` for a table from one for a tree, without computing anything.

use super::Vocabulary;
use super::brackets::OpenBracket;
use super::options::plot_options;
use crate::syntax::token::Token;

impl Vocabulary {
    /// Whether `call` is one of `figure` that is given a table, or an option of a plot.
    pub(super) fn is_plot(&self, call: &OpenBracket) -> bool {
        if call.head() != Some("figure") || self.is_defined("figure") {
            return false;
        }
        let has_table = match call.items.get(1) {
            Some((Token::Word(name), _)) => self.tables.contains(*name),
            _ => call.head_of_item(1) == Some("table"),
        };
        has_table || call.items.iter().any(|(token, _)| is_plot_option(token))
    }
}

fn is_plot_option(token: &Token) -> bool {
    plot_options().iter().any(|option| *token == Token::Keyword(option.name))
}
