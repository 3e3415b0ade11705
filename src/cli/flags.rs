//! Flags that stand for options of a search, such as `--cut strict`. They read the table of options.

use crate::report::{Alternative, Options, Setting};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// What a flag has chosen for one option.
#[derive(Clone, Copy)]
pub struct Chosen(&'static Alternative);

/// A parser for the words that `setting` accepts.
pub fn word_of(setting: Setting) -> impl TypedValueParser<Value = Chosen> {
    let alternatives = setting.row().alternatives();
    let words = alternatives.iter().map(|one| PossibleValue::new(one.word));
    PossibleValuesParser::new(words).try_map(move |word| {
        let found = alternatives.iter().find(|one| one.word.eq_ignore_ascii_case(&word));
        found.map(Chosen).ok_or("this is none of its words")
    })
}

/// The word that `setting` has unless a flag says otherwise.
pub fn default_of(setting: Setting) -> &'static str {
    setting.row().alternatives().first().map_or("", |first| first.word)
}

/// The default options, with what the flags have `chosen`.
pub fn options(chosen: &[Chosen]) -> Options {
    let mut options = Options::default();
    for Chosen(alternative) in chosen {
        (alternative.store)(&mut options);
    }
    options
}
