//! The totals of several searches on many trees.

use super::compare::{failed_row, flaw_note, marked_name, results, same_nodes, timed_table};
use super::page::{Lines, Page};
use super::style::{Role, Styled, paint, styled};
use super::table::Align;
use super::words::{self, counted, grouped, listed};
use crate::report::{FirstDifference, SearchTotals, Trials};
use itertools::Itertools;

const COLUMNS: [(&str, Align); 8] = [
    ("search", Align::Left),
    ("nodes", Align::Right),
    ("leaves", Align::Right),
    ("cutoffs", Align::Right),
    ("mean nodes", Align::Right),
    ("mean leaves", Align::Right),
    ("saved", Align::Right),
    ("seconds", Align::Right),
];

pub fn trials(trials: &Trials, page: Page) -> Lines {
    let mut lines = page.wrap(heading(trials));
    let rows = trials.searches.iter().map(|search| row(trials, search)).collect_vec();
    lines.extend(timed_table(&COLUMNS, &rows, trials.is_timed_fairly(), page));
    let flawed = trials.searches.iter().filter(|search| search.is_flawed);
    lines.extend(flawed.flat_map(|search| flaw_note(&search.name, page)));
    lines.extend(failures(trials).into_iter().flat_map(|text| page.wrap(text)));
    lines.extend(match &trials.first_difference {
        Some(first) => difference(trials, first, page),
        None => agreement(trials).into_iter().flat_map(|text| page.wrap(text)).collect(),
    });
    lines.extend(trials.same_nodes.map(same_nodes).into_iter().flat_map(|text| page.wrap(text)));
    lines.extend(trials.notes().iter().flat_map(|note| page.aside(words::harmless(note))));
    lines
}

fn heading(trials: &Trials) -> String {
    let trees = counted(trials.trees, "tree", "trees");
    if trials.ended().next().is_some() {
        format!("Totals and means of {trees}:")
    } else {
        format!("Stopped after {trees}, because every search had failed:")
    }
}

fn row(trials: &Trials, search: &SearchTotals) -> Lines {
    let name = marked_name(&search.name, search.is_flawed);
    if search.failure.is_some() {
        return failed_row(&name);
    }
    let cells = [
        name,
        grouped(search.counts.nodes),
        grouped(search.counts.leaves),
        grouped(search.counts.cutoffs),
        mean(search.counts.nodes, trials.trees),
        mean(search.counts.leaves, trials.trees),
        trials.all_nodes.map_or("-".to_owned(), |all| words::saved(search.counts.nodes, all)),
        words::seconds(search.time),
    ];
    cells.into_iter().map_into().collect()
}

/// `total / trees`, rounded to two decimals.
fn mean(total: u64, trees: u64) -> String {
    let trees = u128::from(trees.max(1));
    let hundredths = (u128::from(total) * 100 + trees / 2) / trees;
    let whole = u64::try_from(hundredths / 100).unwrap_or(u64::MAX);
    format!("{}.{:02}", grouped(whole), hundredths % 100)
}

/// One sentence for each run of searches that failed on the same tree with the same message.
fn failures(trials: &Trials) -> Vec<String> {
    let failed = trials.searches.iter().filter_map(|search| {
        let failure = search.failure.as_ref()?;
        let message = words::harmless(&failure.fault.details().message);
        let how = format!("failed on tree {}: {message}", grouped(failure.number));
        Some((how, words::label(&search.name)))
    });
    let mut sentences = Vec::new();
    for (how, alike) in &failed.chunk_by(|(how, _)| how.clone()) {
        let names = alike.map(|(_, name)| name).collect_vec();
        sentences.push(format!("{} {how}", listed(&names)));
    }
    if let Some(first) = trials.first_failure().filter(|_| trials.first_difference.is_none()) {
        sentences.push(format!("`it` is now tree {}.", grouped(first.number)));
    }
    sentences
}

fn difference(trials: &Trials, first: &FirstDifference, page: Page) -> Lines {
    let trees = counted(trials.trees, "tree", "trees");
    let sentence = styled![
        "The values ",
        paint(Role::Cut, "differ"),
        format!(" on {} of {trees}.", grouped(trials.differing)),
        format!(" The first is tree {}, which is now `it`:", grouped(first.number)),
    ];
    [page.wrap(sentence), results(&first.comparison, page)].concat()
}

fn agreement(trials: &Trials) -> Option<Styled> {
    let start = if trials.first_failure().is_some() { "The other values " } else { "The values " };
    let sentence = styled![start, paint(Role::Best, "agree"), " on every tree."];
    (trials.ended().count() >= 2).then_some(sentence)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_is_rounded_to_the_nearest_hundredth() {
        assert_eq!([mean(2, 3), mean(4468, 100), mean(2000, 2)], ["0.67", "44.68", "1,000.00"]);
    }
}
