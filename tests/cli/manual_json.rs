//! The manual's tables of JSON types, fields and trace events match what the program prints.
//!
//! The tables start in `docs/command-line.md`. The last cell of a row names fields in backticks,
//! and each link in that cell adds the table of fields in the section that it leads to.

use crate::manual::examples;
use crate::markdown::{code_spans, links, table};
use crate::support::{Desk, feed, files, lazymax};
use itertools::Itertools;
use lazymax::session::Session;
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

/// Scripts for what neither the snapshots nor the examples of the built-ins print.
const SCRIPTS: [&str; 11] = [
    ":set",
    "(uniform 10 40)",
    "(range)",
    "(step (max 1 2) minimax alpha-beta)",
    ":set lines 2\n(trace (max 1 2) :with pvs :fail :clamped)",
    "(def s (max 7 9)) (trace (max (min 5 s) (min 6 s)) :with deepen)",
    "(compare (max 1 ?)) (compare (list (max 1 ?)))",
    "(compare [(max 5 20 7) (max 1 2)] take-while-negamax alpha-beta :window [0 10])",
    "(verify (fn [t] (/ 1 0)))",
    "(mark (max 1 (min 2 3)) :values [[2] 2])",
    "(figure (uniform 40 2) \"wide.svg\")",
];

/// The subcommands, in an order in which `mark` finds the key that `quiz` writes.
const COMMANDS: [&str; 6] = [
    "quiz --seed 7 --out key --document --playground https://example.org",
    "mark answers.csv --key key",
    "play tic-tac-toe --players random,random --seed 1",
    "play ludo --players ai,ai,ai --depth 1 --compare",
    "solve connect-four positions.txt",
    "homework.py -e :trace",
];

/// The files that those commands read.
const FILES: [(&str, &str); 3] = [
    ("answers.csv", "student,exercise,value,pruned\nAda,1,5,none\n"),
    ("positions.txt", "4455\n"),
    ("homework.py", "tree = [[3, 12], [2, 4]]\n"),
];

/// Fields that hold the user's own data, whose keys the manual cannot list.
const USER_DATA: [&str; 3] = ["value.value", "table.rows", "mark.columns"];

/// Names that are either printed or documented.
#[derive(Default)]
struct JsonNames {
    types: BTreeSet<String>,
    /// Each field with the way to it, as in `search.nodes` or `trace.steps.event`.
    fields: BTreeSet<String>,
    events: BTreeSet<String>,
}

impl JsonNames {
    fn documented() -> JsonNames {
        let mut names = JsonNames::default();
        let types = table("command-line.md#types-and-their-fields", "type");
        let nested = table("command-line.md#objects-inside-objects", "place");
        names.types = first_column(&types).collect();
        names.events = first_column(&table("command-line.md#steps-of-a-trace", "event")).collect();
        for row in types.iter().chain(&nested) {
            for owner in code_spans(&row[0]) {
                let fields = listed_fields(&row[2]);
                names.fields.extend(fields.iter().map(|field| format!("{owner}.{field}")));
            }
        }
        names
    }

    fn printed() -> JsonNames {
        let mut names = JsonNames::default();
        for object in objects_of_scripts().iter().chain(&objects_of_commands()) {
            assert!(object["type"].is_string(), "{object} has no type");
            names.collect("", object);
        }
        names
    }

    /// Adds the names in `value`, which stands at `place` unless it has a type of its own.
    fn collect(&mut self, place: &str, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.collect(place, item)),
            Value::Object(fields) => {
                self.types.extend(value["type"].as_str().map(str::to_owned));
                self.events.extend(value["event"].as_str().map(str::to_owned));
                let owner = value["type"].as_str().unwrap_or(place);
                for (name, field) in fields.iter().filter(|(name, _)| *name != "type") {
                    let field_place = format!("{owner}.{name}");
                    if owner == "game.totals" {
                        // The manual describes the four phases of a game in one row.
                        self.collect("game.totals.PHASE", field);
                    } else if !USER_DATA.contains(&field_place.as_str()) {
                        self.collect(&field_place, field);
                    }
                    self.fields.insert(field_place);
                }
            }
            _ => {}
        }
    }
}

fn first_column(rows: &[Vec<String>]) -> impl Iterator<Item = String> {
    rows.iter().flat_map(|row| code_spans(&row[0])).map(str::to_owned)
}

/// The fields that a cell names, and those in the sections that it links to.
fn listed_fields(cell: &str) -> Vec<String> {
    let mut fields = code_spans(cell).map(str::to_owned).collect_vec();
    for link in links(cell) {
        let page = if link.starts_with('#') { "command-line.md" } else { "" };
        fields.extend(first_column(&table(&format!("{page}{link}"), "field")));
    }
    fields
}

/// Every built-in has an example, so what a new built-in prints is tested without a change here.
fn objects_of_scripts() -> Vec<Value> {
    let snapshots = files("tests/cli/snapshots", "lmx");
    let snapshots = snapshots.iter().map(|path| fs::read_to_string(path).unwrap());
    let scripts = snapshots.chain(examples()).chain(SCRIPTS.map(str::to_owned));
    let outputs = scripts.flat_map(|script| Session::with_host(Desk::default()).run(&script));
    outputs.map(|output| serde_json::from_str(output.json()).unwrap()).collect()
}

fn objects_of_commands() -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in FILES {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let mut commands = COMMANDS.map(|command| command.split(' ').collect_vec()).to_vec();
    // A program that gives no answer gets a verdict too, and this program is always installed.
    commands.push(vec!["check", "--", env!("CARGO_BIN_EXE_lazymax"), "--version"]);
    let mut objects = Vec::new();
    for arguments in commands {
        let ran = feed(lazymax().arg("--json").args(&arguments).current_dir(&folder), "");
        assert!(!ran.out.is_empty(), "{arguments:?} prints no object: {}", ran.err);
        objects.extend(ran.objects());
    }
    objects
}

/// One line for each name that is in only one of the two sets.
fn mismatches(kind: &str, printed: &BTreeSet<String>, listed: &BTreeSet<String>) -> Vec<String> {
    let undocumented = printed.difference(listed);
    let unprinted = listed.difference(printed);
    undocumented
        .map(|name| format!("the {kind} `{name}` is printed, but not documented"))
        .chain(unprinted.map(|name| format!("the {kind} `{name}` is documented, but not printed")))
        .collect()
}

#[test]
fn the_manual_lists_exactly_the_types_fields_and_events_that_are_printed() {
    let documented = JsonNames::documented();
    let printed = JsonNames::printed();
    let found = [
        mismatches("type", &printed.types, &documented.types),
        mismatches("field", &printed.fields, &documented.fields),
        mismatches("event", &printed.events, &documented.events),
    ]
    .concat();
    assert!(found.is_empty(), "mend the manual, or add a script that prints it: {found:#?}");
}
