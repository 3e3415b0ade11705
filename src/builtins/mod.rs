//! The one table of built-ins. Evaluation, help, completion and the manual's list all read it.

mod clojure;
mod collections;
mod effects;
mod figure;
mod forms;
mod games;
mod import;
mod keywords;
mod lessons;
mod maths;
mod mcts;
mod nodes;
mod numbers;
mod play;
mod reshape;
mod searches;
mod sequences;
pub mod settings;
mod streams;
mod text;
mod trees;
mod vectors;
mod watch;

pub use import::written_tree;

use crate::eval::builtin::{Builtin, Run};
use crate::eval::library::Library;
use crate::eval::scope::Scope;
use crate::import::Meaning;
use crate::syntax::Dialect;
use crate::syntax::token::{Token, skip, token};
use std::sync::LazyLock;

/// A heading of help, our own built-ins under it, and those that leave their names free for unknowns.
type Group = (&'static str, Vec<&'static [Builtin]>, Vec<&'static [Builtin]>);

fn groups() -> [Group; 14] {
    [
        ("nodes", vec![nodes::ALL, import::ALL], vec![]),
        ("searches", vec![&searches::ALL], vec![mcts::ALL]),
        ("watching", vec![watch::ALL], vec![]),
        ("teaching", vec![lessons::ALL, figure::ALL], vec![]),
        ("games", vec![games::ALL], vec![play::ALL]),
        ("reading trees", vec![trees::ALL], vec![]),
        ("reshaping", vec![reshape::ALL], vec![]),
        ("forms", vec![forms::ALL], vec![forms::BORROWED]),
        ("numbers", vec![numbers::ALL], vec![maths::ALL]),
        ("sequences", vec![sequences::ALL], vec![sequences::BORROWED]),
        ("collections", vec![vectors::ALL], vec![collections::ALL]),
        ("text", vec![], vec![text::ALL]),
        ("effects", vec![], vec![effects::ALL]),
        ("in Clojure", vec![], vec![clojure::ALL]),
    ]
}

/// Every built-in, under the heading that help gives it.
pub static GROUPS: LazyLock<[(&str, Vec<&Builtin>); 14]> = LazyLock::new(|| {
    groups()
        .map(|(title, own, borrowed)| (title, own.into_iter().chain(borrowed).flatten().collect()))
});

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let own = groups().into_iter().flat_map(|(_, own, _)| own).flatten();
    let borrowed = groups().into_iter().flat_map(|(_, _, borrowed)| borrowed).flatten();
    Library::new(own, borrowed.chain(sequences::HIDDEN), include_str!("prelude.lmx"))
});

pub fn all() -> impl Iterator<Item = &'static Builtin> {
    GROUPS.iter().flat_map(|(_, group)| group.iter().copied())
}

/// What `name` means where nothing is defined.
pub fn meaning(name: &str) -> Meaning {
    match name {
        "true" | "false" | "nil" => Meaning::Defined,
        _ if LIBRARY.knows(name) => Meaning::BuiltIn,
        _ => Meaning::None,
    }
}

/// `scope`, ready for `text` to be run in it.
pub fn before_running(text: &str, scope: &Scope) -> Scope {
    forms_redefined(text).fold(scope.clone(), |scope, name| scope.promising(name))
}

/// The names of forms that `text` defines as its own, which then win even before their definition.
fn forms_redefined(text: &str) -> impl Iterator<Item = &str> {
    let named = text.split("(def").skip(1).filter_map(|rest| {
        let rest = rest
            .strip_prefix('n')
            .unwrap_or(rest)
            .trim_start_matches('-')
            .strip_prefix(char::is_whitespace)?;
        if let (_, Token::Word(name)) = token(skip(rest))? { Some(name) } else { None }
    });
    named.filter(|name| {
        let is_form = LIBRARY
            .find(name, Dialect::Lazymax)
            .is_some_and(|found| matches!(found.run, Run::Form));
        is_form && LIBRARY.own(name).is_none()
    })
}
