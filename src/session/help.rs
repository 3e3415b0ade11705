//! What `:help` says.

use super::Session;
use super::commands::COMMANDS;
use super::signature::Signature;
use crate::base::{Fault, excerpt};
use crate::builtins::{self, GROUPS, LIBRARY};
use crate::eval::builtin::Builtin;
use crate::eval::library::lacking;
use crate::render::page::{Lines, Page};
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::words::harmless;
use crate::report::{Algorithm, Property, SETTINGS};
use crate::syntax::Dialect;
use itertools::Itertools;

/// The pages that are about no one name.
const PAGES: [&str; 5] = ["options", "notations", "laziness", "clojure", "prelude"];

/// The first group of built-ins that comes from Clojure. So do all those after it.
const FIRST_CLOJURE_GROUP: &str = "forms";

/// The width of the column of the groups' headings.
const HEADING_WIDTH: usize = 15;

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

/// All that `:set` takes: the options of a search, and those of the session.
pub fn settable() -> impl Iterator<Item = Topic> + Clone {
    let lines =
        Topic::new("lines", ":set lines N", "the most lines of one tree, trace or sequence");
    let dialect =
        Topic::new("dialect", ":set dialect D", "lazymax or clojure, which (ns …) also chooses");
    SETTINGS.iter().map(|row| Topic::new(row.name, row.usage, row.purpose)).chain([lines, dialect])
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

/// Help on `topic`, or on everything if that is empty. The user's own definition comes first.
pub fn about(topic: &str, session: &Session, page: Page) -> Result<Lines, Fault> {
    let name = topic.trim_matches([':', '(', ')', '`']);
    let own = session.journal.signatures().filter(|(defined, _)| *defined == name).last();
    let own = own.map(|(_, signature)| explain_definition(name, signature, page));
    let ours = own_page(name, page).unwrap_or_else(|| about_name(name, page));
    match own {
        Some(own) if ours.is_empty() => Ok(own),
        Some(own) => Ok([own, ours].join(&Styled::default())),
        None if ours.is_empty() => Err(lacking(name).unwrap_or_else(|| no_help(name, session))),
        None => Ok(ours),
    }
}

fn no_help(name: &str, session: &Session) -> Fault {
    let known = topics().map(|topic| -> &str { topic }).chain(session.scope.names());
    Fault::new(format!("there is no help on `{}`", excerpt(name)))
        .hint("`:help` and `:help clojure` list the names")
        .suggest(name, known)
}

fn own_page(name: &str, page: Page) -> Option<Lines> {
    Some(match name {
        "" => overview(page),
        "options" => entries(settable(), page),
        "notations" => entries(NOTATIONS.into_iter(), page),
        "laziness" => essay(include_str!("laziness.txt"), page),
        "clojure" => clojure(page),
        "prelude" => page.wrap(format!(
            "These are written in the language, and `:help NAME` shows how: {}",
            LIBRARY.prelude().map(|(name, _)| name).sorted().join(" ")
        )),
        "it" => page.wrap("`it` is the last tree that was searched or shown."),
        _ => return None,
    })
}

/// What `name` means as a built-in, as a command and as an option.
fn about_name(name: &str, page: Page) -> Lines {
    let builtin = builtins::all().find(|builtin| builtin.name == name);
    let explained = match builtin.or(LIBRARY.builtin(name, Dialect::Lazymax)) {
        Some(builtin) => explain(builtin, page),
        None => LIBRARY.source(name).iter().flat_map(|(_, text)| text.lines()).map_into().collect(),
    };
    let command = named(COMMANDS.into_iter(), name.trim_end_matches('!'), page);
    [explained, command, named(settable(), name, page)].concat()
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    let listed = COMMANDS.into_iter().chain(settable()).map(|topic| topic.name);
    LIBRARY.names().chain(listed).chain(PAGES)
}

/// With its command and the next prompt, this fits a screen of 80 columns and 24 lines.
fn overview(page: Page) -> Lines {
    let start = [
        Topic::example("(max (min 3 12 8) (min 2 4 6))", "search a tree; `it` is the last one"),
        Topic::example("(def t (uniform 3 4))", "name a tree"),
        Topic::example("(alpha-beta t :cut :strict)", "choose a search and its options"),
        Topic::example(":trace  :step  :compare", "watch the search of `it`, or compare several"),
        Topic::example(":set OPTION VALUE", "give an option a default"),
        Topic::example(":load FILE  :save FILE", "run a script, or save your definitions as one"),
        Topic::example(":help NAME", "explain any name; * marks a flawed search"),
        Topic::example(":help TOPIC", "options, notations, laziness or clojure"),
        Topic::example(":quit", "leave, as Ctrl-D does"),
    ];
    let groups = GROUPS.iter().take_while(|(title, _)| *title != FIRST_CLOJURE_GROUP);
    [entries(start.into_iter(), page), listed_groups(groups, page)].join(&Styled::default())
}

fn clojure(page: Page) -> Lines {
    let start = page.wrap("These compute as in Clojure. `:help prelude` lists more functions.");
    let groups = GROUPS.iter().skip_while(|(title, _)| *title != FIRST_CLOJURE_GROUP);
    [start, listed_groups(groups, page)].join(&Styled::default())
}

fn listed_groups<'a>(
    groups: impl Iterator<Item = &'a (&'a str, Vec<&'a Builtin>)>,
    page: Page,
) -> Lines {
    let lines = groups.flat_map(|(title, group)| {
        let names = group.iter().map(|builtin| listed_name(builtin)).join(" ");
        hanging(&paint(Role::Strong, *title), HEADING_WIDTH, &names, page)
    });
    lines.collect()
}

/// The name of `builtin`, with a star if it is a search that is flawed on purpose.
fn listed_name(builtin: &Builtin) -> String {
    let is_flawed =
        Algorithm::named(builtin.name).is_some_and(|search| search.is(Property::Flawed));
    format!("{}{}", builtin.name, if is_flawed { "*" } else { "" })
}

/// A text whose paragraphs are split by blank lines. A line that starts with two spaces is an
/// example, and keeps its shape.
fn essay(text: &str, page: Page) -> Lines {
    let paragraphs = text.trim_end().split("\n\n").map(|text| paragraph(text, page));
    paragraphs.collect_vec().join(&Styled::default())
}

fn paragraph(text: &str, page: Page) -> Lines {
    let mut lines = Lines::new();
    for (is_example, mut run) in &text.lines().chunk_by(|line| line.starts_with("  ")) {
        if is_example {
            lines.extend(run.map(|line| paint(Role::Name, line)));
        } else {
            lines.extend(hanging(&Styled::default(), 0, &run.join(" "), page));
        }
    }
    lines
}

fn explain_definition(name: &str, signature: &Signature, page: Page) -> Lines {
    let usage = signature.usage().unwrap_or_else(|| name.to_owned());
    let about =
        signature.docstring.as_deref().unwrap_or("You have defined this, with no docstring.");
    let about = harmless(&about.split_whitespace().join(" "));
    [vec![paint(Role::Strong, harmless(&usage))], hanging(&Styled::default(), 2, &about, page)]
        .concat()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overview_leaves_room_for_two_prompts_on_a_standard_screen() {
        let lines = overview(Page { columns: 80, lines: 100 });
        assert!(lines.len() <= 22, "{} lines", lines.len());
        assert!(lines.iter().all(|line| line.width() <= 80));
    }

    #[test]
    fn an_essay_wraps_its_prose_and_keeps_its_examples() {
        let text = "one two three\nfour five six\n  (a   b)\n\nseven\n";
        let lines = essay(text, Page { columns: 20, lines: 100 });
        let lines = lines.iter().map(Styled::to_string).collect_vec();
        assert_eq!(lines, ["one two three four", "five six", "  (a   b)", "", "seven"]);
    }
}
