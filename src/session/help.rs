//! What `:help` says.

use super::commands::COMMANDS;
use crate::base::{Fault, excerpt};
use crate::builtins::{self, GROUPS, LIBRARY};
use crate::eval::builtin::Builtin;
use crate::eval::library::lacking;
use crate::render::page::{Lines, Page};
use crate::render::style::{Role, Styled, paint, styled};
use crate::report::{Algorithm, SETTINGS};
use crate::syntax::Dialect;
use itertools::Itertools;

/// One line of help.
#[derive(Clone, Copy)]
pub struct Topic {
    /// What `:help NAME` finds it by. An example has no name.
    pub name: &'static str,
    usage: &'static str,
    purpose: &'static str,
}

impl Topic {
    pub const fn new(name: &'static str, usage: &'static str, purpose: &'static str) -> Topic {
        Topic { name, usage, purpose }
    }

    const fn example(usage: &'static str, purpose: &'static str) -> Topic {
        Topic::new("", usage, purpose)
    }
}

/// All that `:set` takes: the options of a search, and one of the session's own.
pub fn settable() -> impl Iterator<Item = Topic> + Clone {
    let lines =
        Topic::new("lines", ":set lines N", "the most lines of one tree, trace or sequence");
    SETTINGS.iter().map(|row| Topic::new(row.name, row.usage, row.purpose)).chain([lines])
}

/// An example and the name of each notation that can be pasted or loaded.
const NOTATIONS: [Topic; 10] = [
    Topic::example("max(min(3, 12), min(2, 4))", "calls, or (max (min 3 12) (min 2 4))"),
    Topic::example("values = [3, 5, 6, 9]", "a named row of leaves"),
    Topic::example(
        "{'A': ['B', 3], 'B': [2, 4]}",
        "a dict of children; a second dict may hold the leaves",
    ),
    Topic::example("[(3, 12), (2, 4)]", "nested lists, in any brackets"),
    Topic::example("['A', ['B', ('D', 3)]]", "lists with the name first"),
    Topic::example("{\"children\": [{\"value\": 3}]}", "objects, nested or in a table"),
    Topic::example("class: \"GraphGameTreeTest\" …", "a .test file of Berkeley's CS188"),
    Topic::example("a: [b, c] and b=4", "a node a line, in any order"),
    Topic::example("{(A,MAX),(B,MIN)} {(A,B),(B,3)}", "sets of nodes and edges"),
    Topic::example("A, with B: 3 indented below", "an outline, with or without bullets"),
];

/// Help on `topic`, or on everything if that is empty.
pub fn about(topic: &str, page: Page) -> Result<Lines, Fault> {
    let name = topic.trim_matches([':', '(', ')', '`']);
    let lines = match name {
        "" => overview(page),
        "options" => entries(settable(), page),
        "notations" => entries(NOTATIONS.into_iter(), page),
        "prelude" => page.wrap(format!(
            "These are written in the language, and `:help NAME` shows how: {}",
            LIBRARY.prelude().map(|(name, _)| name).sorted().join(" ")
        )),
        "it" => page.wrap("`it` is the last tree that was searched or shown."),
        _ => {
            let builtin = builtins::all()
                .find(|builtin| builtin.name == name)
                .or(LIBRARY.builtin(name, Dialect::Lazymax));
            let explained = builtin.map(|builtin| explain(builtin, page)).or(LIBRARY
                .source(name)
                .map(|(_, source): (_, &str)| source.lines().map(Styled::from).collect()));
            [
                explained.unwrap_or_default(),
                named(COMMANDS.into_iter(), name, page),
                named(settable(), name, page),
            ]
            .concat()
        }
    };
    if lines.is_empty() {
        if let Some(fault) = lacking(name) {
            return Err(fault);
        }
        return Err(Fault::new(format!("there is no help on `{}`", excerpt(name)))
            .hint("`:help` lists the names")
            .suggest(name, topics()));
    }
    Ok(lines)
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    let listed = COMMANDS.into_iter().chain(settable()).map(|topic| topic.name);
    LIBRARY.names().chain(listed).chain(["options", "notations", "prelude"])
}

fn overview(page: Page) -> Lines {
    let start = [
        Topic::example(
            "(max (min 3 12 8) (min 2 4 6))",
            "search a tree; `:help notations` lists other ways to write one",
        ),
        Topic::example("(def t (uniform 3 4))", "name a tree"),
        Topic::example(
            "(alpha-beta t :cut :strict)",
            "choose a search; `:help options` lists options",
        ),
        Topic::example(
            "(mapv second {:a 1 :b 2})",
            "compute as in Clojure; `:help prelude` lists more functions",
        ),
    ];
    let groups = GROUPS
        .iter()
        .flat_map(|(title, group): &(&str, Vec<&Builtin>)| {
            let names = group.iter().map(|builtin| builtin.name).join(" ");
            hanging(&paint(Role::Strong, *title), 15, &names, page)
        })
        .collect();
    [entries(start.into_iter(), page), entries(COMMANDS.into_iter(), page), groups]
        .join(&Styled::default())
}

fn explain(builtin: &Builtin, page: Page) -> Lines {
    let takes = Algorithm::named(builtin.name).map(|algorithm| {
        let taken = SETTINGS.iter().filter(|row| algorithm.takes(row.setting));
        format!("options: {}", taken.map(|row| format!(":{}", row.name)).join(" "))
    });
    let about = [builtin.about.to_owned()].into_iter().chain(takes);
    let about = about.flat_map(|text| hanging(&Styled::default(), 2, &text, page)).collect();
    let example = styled!["  example: ", paint(Role::Name, builtin.example)];
    [vec![paint(Role::Strong, builtin.usage)], about, vec![example]].concat()
}

/// The lines of those of `topics` that have this `name`.
fn named(topics: impl Iterator<Item = Topic> + Clone, name: &str, page: Page) -> Lines {
    entries(topics.filter(|topic| topic.name == name), page)
}

fn entries(topics: impl Iterator<Item = Topic> + Clone, page: Page) -> Lines {
    let widest = topics.clone().map(|topic| Styled::from(topic.usage).width()).max().unwrap_or(0);
    topics
        .flat_map(|topic| hanging(&paint(Role::Name, topic.usage), widest + 2, topic.purpose, page))
        .collect()
}

/// `text` in a column of its own, beside `head`.
fn hanging(head: &Styled, indent: usize, text: &str, page: Page) -> Lines {
    let column = Page { columns: page.columns.saturating_sub(indent).max(20), ..page };
    let heads = [head.clone()].into_iter().chain(std::iter::repeat(Styled::default()));
    heads
        .zip(column.wrap(text))
        .map(|(head, line): (Styled, Styled)| {
            let gap = " ".repeat(indent.saturating_sub(head.width()));
            styled![head, gap, line.to_string().trim_start()]
        })
        .collect()
}
