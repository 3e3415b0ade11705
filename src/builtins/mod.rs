//! The one table of built-ins. Evaluation, help, completion and the manual's list all read it.
//!
//! Each module has a table `ALL`, and below it the functions that implement its entries. A function
//! that needs no Rust goes in `prelude.lmx` instead.

mod clojure;
mod collections;
mod compare;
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
mod one_or_many;
mod own_search;
mod play;
mod reshape;
mod searches;
mod sequences;
pub mod settings;
mod sorting;
mod streams;
mod table;
mod table_figure;
mod text;
mod trees;
mod vectors;
mod watch;

pub use import::written_tree;
pub use table_figure::PLOT_USAGE;

use crate::eval::builtin::Builtin;
use crate::eval::library::Library;
use crate::import::Meaning;
use std::sync::LazyLock;

/// Every built-in, under the heading that help gives it.
pub static GROUPS: LazyLock<[(&str, Vec<&Builtin>); 14]> = LazyLock::new(|| {
    [
        group("nodes", &[nodes::ALL, import::ALL]),
        group("searches", &[&searches::ALL, mcts::ALL]),
        group("watching", &[watch::ALL, compare::ALL, table::ALL]),
        group("teaching", &[lessons::ALL, figure::ALL]),
        group("games", &[games::ALL, play::ALL]),
        group("reading trees", &[trees::ALL]),
        group("reshaping", &[reshape::ALL]),
        group("forms", &[forms::ALL]),
        group("numbers", &[numbers::ALL, maths::ALL]),
        group("sequences", &[sequences::ALL]),
        group("collections", &[vectors::ALL, collections::ALL]),
        group("text", &[text::ALL]),
        group("effects", &[effects::ALL]),
        group("in Clojure", &[clojure::ALL]),
    ]
});

pub static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library::new(all(), include_str!("prelude.lmx")));

fn group(
    heading: &'static str,
    tables: &[&'static [Builtin]],
) -> (&'static str, Vec<&'static Builtin>) {
    (heading, tables.iter().copied().flatten().collect())
}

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
