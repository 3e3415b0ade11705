//! What a single word is: a number, `?` or a name.

use super::marks::clojure_number;
use crate::base::{Fault, Span, excerpt};
use crate::syntax::{Dialect, MINUS, Shape, number};
use crate::tree::GameTree;

pub fn shape(word: &str, span: Span, dialect: Dialect) -> Result<Shape, Fault> {
    // Without the notation for trees, `inf` and `?` are names like any other.
    if !dialect.has_tree_notation() && !word.contains(|c: char| c.is_numeric() || c == '#') {
        return Ok(Shape::Name(word.into()));
    }
    if let Some(number) = number(word) {
        return number.map(Shape::Number);
    }
    // Both dialects read `##Inf` and `##-Inf`.
    if let Some(number) = clojure_number(word)
        && (dialect.has_clojure_reader() || !number.is_finite())
    {
        return Ok(Shape::Number(number));
    }
    if word == "?" {
        return Ok(Shape::Tree(GameTree::unknown(None, span)));
    }
    if word.strip_prefix(MINUS) == Some("") {
        return Ok(Shape::Name("-".into()));
    }
    check_name(word, dialect)?;
    Ok(Shape::Name(word.into()))
}

/// Refuses a word that was more likely meant as a number or a comment than as a name.
fn check_name(word: &str, dialect: Dialect) -> Result<(), Fault> {
    let unsigned = word.strip_prefix(|c| c == '+' || MINUS.contains(&c)).unwrap_or(word);
    if unsigned.trim_start_matches(['.', '—']).starts_with(char::is_numeric) {
        return Err(Fault::new(format!("`{}` is not a number", excerpt(word)))
            .hint("numbers look like 3, -2.5, 1/3, 1e3 and inf"));
    }
    if word == "#" && dialect.has_clojure_reader() {
        return Err(Fault::new("lazymax has no regular expressions"));
    }
    if word.starts_with('#') || word.starts_with("//") {
        return Err(Fault::new(format!("`{}` means nothing here", excerpt(word)))
            .hint("a comment starts with `;`"));
    }
    Ok(())
}
