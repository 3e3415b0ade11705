//! The examples, the help and the manual say what the program does.
//!
//! `BLESS=1 cargo test --test cli manual` rewrites the manual from the program's output.

use crate::support::{feed, files, lazymax, text};
use itertools::Itertools;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;

/// A string that is evaluated after each entry of a transcript, to separate their outputs.
const MARK: &str = "\"end of entry\"";

#[test]
fn every_example_script_asserts_and_passes() {
    let folder = tempfile::tempdir().unwrap();
    for path in files("examples", "lmx") {
        assert!(fs::read_to_string(&path).unwrap().contains("(assert "), "{}", path.display());
        let run = feed(lazymax().arg(&path).current_dir(&folder), "");
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{}", path.display());
    }
}

fn parse_group(line: &str) -> (String, Vec<String>) {
    let (title, names) = line.split_once("  ").unwrap();
    (title.to_owned(), names.split_whitespace().map(str::to_owned).collect())
}

/// The headings of `:help`, each with its built-ins.
fn groups() -> Vec<(String, Vec<String>)> {
    // In the overview, a star marks a flawed search and is no part of its name.
    let pages = [text(":help").replace('*', ""), text(":help clojure")];
    let table = pages.iter().map(|page| page.rsplit("\n\n").next().unwrap()).join("");
    let table = table.replace("\n    ", " ");
    table.lines().map(parse_group).collect()
}

/// The usage, the purpose and the example of a built-in.
fn entry(name: &str) -> [String; 3] {
    let help = text(&format!(":help {name}"));
    let (usage, rest) = help.split_once('\n').unwrap();
    let (about, rest) = rest.split_once("  example: ").unwrap();
    let about = about.split("  options: ").next().unwrap().split_whitespace().join(" ");
    [usage.to_owned(), about, rest.lines().next().unwrap().to_owned()]
}

/// The example of each built-in.
pub fn examples() -> impl Iterator<Item = String> {
    groups().into_iter().flat_map(|(_, names)| names).map(|name| entry(&name)[2].clone())
}

#[test]
fn the_example_of_every_built_in_runs() {
    let folder = tempfile::tempdir().unwrap();
    for example in examples() {
        let run = feed(lazymax().current_dir(&folder), &example);
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{example}");
    }
}

fn untimed_lines(text: &str) -> Vec<String> {
    text.lines().map(untimed).collect_vec()
}

/// Fails if the page at `path` differs from `true_text` in more than its timings. With `BLESS` set,
/// it rewrites the page instead.
fn hold(path: &Path, true_text: &str) {
    let page = fs::read_to_string(path).unwrap_or_default();
    let differing = untimed_lines(&page).into_iter().zip_longest(untimed_lines(true_text));
    if let Some(pair) =
        differing.into_iter().find(|pair| pair.as_ref().both().is_none_or(|(a, b)| a != b))
    {
        assert!(std::env::var_os("BLESS").is_some(), "{} is outdated: {pair:?}", path.display());
        fs::write(path, true_text).unwrap();
    }
}

fn is_seconds(word: &str) -> bool {
    word.split_once('.').is_some_and(|(_, part)| part.len() == 6 && part.parse::<u32>().is_ok())
}

/// A line without its seconds, and without the rate that follows them.
fn untimed(line: &str) -> String {
    let words = line.split_whitespace().collect_vec();
    match words.iter().position(|word| is_seconds(word)) {
        Some(at) => words[..at].iter().chain(words.iter().skip(at + 2)).join(" "),
        None if words.contains(&"nodes/s") => words.join(" "),
        None => line.to_owned(),
    }
}

fn table_row(name: &str) -> String {
    let [usage, about, example] = entry(name).map(|text| text.replace('|', "\\|"));
    format!("| `{usage}` | {} | `{example}` |", about.replace('*', "\\*"))
}

fn table_section((title, names): &(String, Vec<String>)) -> String {
    let title = title[..1].to_uppercase() + &title[1..];
    format!(
        "## {title}\n\n| call | meaning | example |\n|---|---|---|\n{}\n",
        names.iter().map(|name| table_row(name)).join("\n")
    )
}

#[test]
fn the_list_of_built_ins_is_the_real_table() {
    let head = "# Built-ins\n\n`:help NAME` shows each of these at the prompt. T is a tree, F a function, \
        and OPTION any of the\n[search options](searches.md#options). The [prelude](../src/builtins/prelude.lmx) \
        has the rest of Clojure's functions.\n";
    let page = format!("{head}\n{}", groups().iter().map(table_section).join("\n"));
    hold(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/built-ins.md"), &page);
}

fn has_open_bracket(entry: &str) -> bool {
    entry.matches(['(', '[']).count() > entry.matches([')', ']']).count()
}

/// The entries of a transcript: from `> ` until the brackets close.
fn entries(block: &str) -> Vec<String> {
    block.lines().fold(Vec::new(), |mut entries: Vec<String>, line| {
        match (entries.last_mut(), line.strip_prefix("> ")) {
            (Some(entry), _) if has_open_bracket(entry) => entry.extend(["\n", line]),
            (_, Some(start)) => entries.push(start.to_owned()),
            _ => {}
        }
        entries
    })
}

/// What each of `entries` prints in one session, errors included.
fn outputs(entries: &[String]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut command = lazymax();
    command.args(entries.iter().flat_map(|entry| ["-e", entry, "-e", MARK])).current_dir(&folder);
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    let printed = printed.replace("<-e>", "<repl>");
    let mut each = printed.split(&format!("{MARK}\n")).map(str::to_owned).collect_vec();
    if !child.wait().unwrap().success() {
        // The command stops at the first error. A failed entry changes nothing, so the later
        // entries get their output from a run without it.
        let failed = each.len() - 1;
        let others = [&entries[..failed], &entries[failed + 1..]].concat();
        each.extend(outputs(&others).into_iter().skip(failed));
    }
    each
}

#[test]
fn every_transcript_is_what_the_program_prints() {
    for path in files("docs", "md").into_iter().chain(files(".", "md")) {
        let page = fs::read_to_string(&path).unwrap();
        let parts = page.split("```lazymax\n").collect_vec();
        let blocks = parts[1..].iter().map(|part| part.split_once("```").unwrap()).collect_vec();
        let all = blocks.iter().flat_map(|(block, _)| entries(block)).collect_vec();
        if all.is_empty() {
            continue;
        }
        let mut printed = outputs(&all).into_iter();
        let mut true_text = Vec::from(parts[0]);
        for (block, prose) in blocks {
            let told =
                entries(block).into_iter().map(|e| format!("> {e}\n{}", printed.next().unwrap()));
            write!(true_text, "```lazymax\n{}```{prose}", told.format("")).unwrap();
        }
        hold(&path, &String::from_utf8(true_text).unwrap());
    }
}
