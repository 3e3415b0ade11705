//! The one table of built-ins. Evaluation, help, completion and the manual's list all read it.

mod equal;
mod figure;
mod forms;
mod games;
mod import;
mod keywords;
mod lessons;
mod nodes;
mod numbers;
mod reshape;
mod searches;
mod sequences;
pub mod settings;
mod streams;
mod trees;
mod unfold;
mod vectors;
mod watch;

use crate::eval::builtin::{Builtin, Library};
use crate::import::Meaning;
use std::sync::LazyLock;

/// Every built-in, under the heading that help gives it.
pub static GROUPS: LazyLock<[(&str, Vec<&Builtin>); 10]> = LazyLock::new(|| {
    let group =
        |title, parts: &[&'static [Builtin]]| (title, parts.iter().copied().flatten().collect());
    [
        group("nodes", &[nodes::ALL, import::ALL]),
        group("searches", &[&searches::ALL]),
        group("watching", &[watch::ALL]),
        group("teaching", &[lessons::ALL, figure::ALL]),
        group("games", &[games::ALL]),
        group("reading trees", &[trees::ALL]),
        group("reshaping", &[reshape::ALL]),
        group("forms", &[forms::ALL]),
        group("numbers", &[numbers::ALL]),
        group("sequences", &[sequences::ALL, vectors::ALL]),
    ]
});

pub static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| Library(all().map(|builtin| (builtin.name, builtin)).collect()));

pub fn all() -> impl Iterator<Item = &'static Builtin> {
    GROUPS.iter().flat_map(|(_, group)| group.iter().copied())
}

/// What `name` means where nothing is defined.
pub fn meaning(name: &str) -> Meaning {
    match LIBRARY.find(name) {
        _ if ["true", "false", "nil"].contains(&name) => Meaning::Defined,
        Some(_) => Meaning::BuiltIn,
        None => Meaning::None,
    }
}
