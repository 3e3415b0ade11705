//! What `:help` says.

use super::commands::COMMANDS;
use crate::base::{Fault, excerpt};
use crate::builtins::{self, GROUPS, LIBRARY};
use crate::eval::builtin::Builtin;
use crate::eval::library::lacking;
use crate::render::page::{Lines, Page};
use crate::render::style::{Role, Styled, paint, styled};
use crate::report::{Algorithm, Setting};
use itertools::Itertools;

/// The name, the usage and the purpose of each option that `:set` takes.
pub const OPTIONS: [(&str, &str, &str); 15] = [
    ("depth", ":depth N", "stop after N plies, at static values"),
    ("window", ":window [A B]", "the root's α and β"),
    ("cut", ":cut :strict", "cut on α > β only, where :equal cuts on α ≥ β"),
    (
        "fail",
        ":fail :hard",
        "clamp each value to its window, unlike :soft; :clamped does so before the test",
    ),
    ("from", ":from :right", "visit children from the right, not the :left"),
    (
        "bounds",
        ":bounds [LO HI]",
        "every leaf lies within these; star1 and interval-search prune by them",
    ),
    (
        "sum",
        ":sum S",
        "a payoff's entries add up to S at most, or lie in [LO HI]; for pruned-max-n",
    ),
    ("time", ":time SECONDS", "the time that deepen, solve and mcts may take"),
    ("threads", ":threads N", "the threads of deepen and solve"),
    ("table-mb", ":table-mb N", "the size of their transposition table, in MiB"),
    ("moves", ":moves :all", "have them value every move of the root, not only the :best"),
    (
        "seed",
        ":seed S",
        "have them pick among equal moves by this seed, which also draws the playouts of mcts",
    ),
    ("with", ":with SEARCH", "the search to trace, step through, draw or mark"),
    ("view", ":view :mover", "tell values as negamax sees them, not as :max does"),
    ("lines", ":set lines N", "the most lines of one tree, trace or sequence"),
];

/// An example and the name of each notation that can be pasted or loaded.
const NOTATIONS: [(&str, &str, &str); 10] = [
    ("", "max(min(3, 12), min(2, 4))", "calls, or (max (min 3 12) (min 2 4))"),
    ("", "values = [3, 5, 6, 9]", "a named row of leaves"),
    ("", "{'A': ['B', 3], 'B': [2, 4]}", "a dict of children; a second dict may hold the leaves"),
    ("", "[(3, 12), (2, 4)]", "nested lists, in any brackets"),
    ("", "['A', ['B', ('D', 3)]]", "lists with the name first"),
    ("", "{\"children\": [{\"value\": 3}]}", "objects, nested or in a table"),
    ("", "class: \"GraphGameTreeTest\" …", "a .test file of Berkeley's CS188"),
    ("", "a: [b, c] and b=4", "a node a line, in any order"),
    ("", "{(A,MAX),(B,MIN)} {(A,B),(B,3)}", "sets of nodes and edges"),
    ("", "A, with B: 3 indented below", "an outline, with or without bullets"),
];

/// Help on `topic`, or on everything if that is empty.
pub fn about(topic: &str, page: Page) -> Result<Lines, Fault> {
    let name = topic.trim_matches([':', '(', ')', '`']);
    let named = |table: &[(&'static str, &'static str, &'static str)]| {
        entries(table.iter().filter(|(entry, ..)| *entry == name), page)
    };
    let lines = match name {
        "" => overview(page),
        "options" => entries(OPTIONS.iter(), page),
        "notations" => entries(NOTATIONS.iter(), page),
        "prelude" => page.wrap(format!(
            "These are written in the language, and `:help NAME` shows how: {}",
            LIBRARY.prelude().map(|(name, _)| name).sorted().join(" ")
        )),
        "it" => page.wrap("`it` is the last tree that was searched or shown."),
        _ => {
            let builtin =
                builtins::all().find(|builtin| builtin.name == name).or(LIBRARY.own(name));
            let source = |(_, source): (_, &str)| source.lines().map(Styled::from).collect();
            let explained =
                builtin.map(|builtin| explain(builtin, page)).or(LIBRARY.source(name).map(source));
            [explained.unwrap_or_default(), named(&COMMANDS), named(&OPTIONS)].concat()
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
    let listed = COMMANDS.iter().chain(&OPTIONS).map(|(name, ..)| *name);
    LIBRARY.names().chain(listed).chain(["options", "notations", "prelude"])
}

fn overview(page: Page) -> Lines {
    let start = [
        (
            "",
            "(max (min 3 12 8) (min 2 4 6))",
            "search a tree; `:help notations` lists other ways to write one",
        ),
        ("", "(def t (uniform 3 4))", "name a tree"),
        ("", "(alpha-beta t :cut :strict)", "choose a search; `:help options` lists options"),
        (
            "",
            "(mapv second {:a 1 :b 2})",
            "compute as in Clojure; `:help prelude` lists more functions",
        ),
    ];
    let group = |(title, group): &(&str, Vec<&Builtin>)| {
        let names = group.iter().map(|builtin| builtin.name).join(" ");
        hanging(&paint(Role::Strong, *title), 15, &names, page)
    };
    let groups = GROUPS.iter().flat_map(group).collect();
    [entries(start.iter(), page), entries(COMMANDS.iter(), page), groups].join(&Styled::default())
}

fn explain(builtin: &Builtin, page: Page) -> Lines {
    let takes = Algorithm::named(builtin.name).map(|algorithm| {
        let settings = Setting::ALL.into_iter().filter(|(setting, _)| algorithm.takes(*setting));
        format!("options: {}", settings.map(|(_, name)| format!(":{name}")).join(" "))
    });
    let about = [builtin.about.to_owned()].into_iter().chain(takes);
    let about = about.flat_map(|text| hanging(&Styled::default(), 2, &text, page)).collect();
    let example = styled!["  example: ", paint(Role::Name, builtin.example)];
    [vec![paint(Role::Strong, builtin.usage)], about, vec![example]].concat()
}

fn entries<'a>(
    table: impl Iterator<Item = &'a (&'a str, &'a str, &'a str)> + Clone,
    page: Page,
) -> Lines {
    let indent =
        table.clone().map(|(_, usage, _)| Styled::from(*usage).width() + 2).max().unwrap_or(0);
    table
        .flat_map(|(_, usage, purpose)| hanging(&paint(Role::Name, *usage), indent, purpose, page))
        .collect()
}

/// `text` in a column of its own, beside `head`.
fn hanging(head: &Styled, indent: usize, text: &str, page: Page) -> Lines {
    let column = Page { columns: page.columns.saturating_sub(indent).max(20), ..page };
    let heads = [head.clone()].into_iter().chain(std::iter::repeat(Styled::default()));
    let line = |(head, line): (Styled, Styled)| {
        let gap = " ".repeat(indent.saturating_sub(head.width()));
        styled![head, gap, line.to_string().trim_start()]
    };
    heads.zip(column.wrap(text)).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::scope::Defaults;

    #[test]
    fn every_option_that_can_be_set_has_help() {
        let settable: Vec<&str> = Defaults::names().chain(["lines"]).collect();
        assert_eq!(settable, OPTIONS.map(|(name, ..)| name));
    }
}
