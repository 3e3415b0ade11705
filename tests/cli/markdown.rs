//! Reads the headings, tables and links of the manual's pages.

use itertools::Itertools;
use std::fs;
use std::path::Path;

/// The lines of a page that are outside its blocks of code.
pub fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap_or_else(|_| panic!("{} is missing", page.display()));
    let mut is_code = false;
    let mut lines = Vec::new();
    for line in text.lines() {
        if line.starts_with("```") {
            is_code = !is_code;
        } else if !is_code {
            lines.push(line.to_owned());
        }
    }
    lines
}

/// What follows `#` in a link to this line, if the line is a heading. The rule is GitHub's.
pub fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?;
    let kept = title.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    Some(kept.collect::<String>().to_lowercase().replace(' ', "-"))
}

/// The rows of a table, each as its cells. `link` names the table's section, as in
/// `searches.md#reports`, and `first_heading` is the heading of its first column.
pub fn table(link: &str, first_heading: &str) -> Vec<Vec<String>> {
    let (page, section) = link.split_once('#').expect("the link names a section");
    let lines = prose(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page));
    let header = format!("| {first_heading} |");
    let rows = lines
        .iter()
        .skip_while(|line| anchor(line).as_deref() != Some(section))
        .skip(1)
        .take_while(|line| anchor(line).is_none())
        .skip_while(|line| !line.starts_with(&header))
        .take_while(|line| line.starts_with('|'))
        .skip(2) // the header, and the rule under it
        .map(|row| row.split('|').skip(1).map(|cell| cell.trim().to_owned()).collect())
        .collect_vec();
    assert!(!rows.is_empty(), "{link} has no table that starts with `{header}`");
    rows
}

/// The pieces of `text` that stand between backticks.
pub fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The target of each link and picture in `text`.
pub fn links(text: &str) -> impl Iterator<Item = &str> {
    text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
}
