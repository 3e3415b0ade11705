//! A list of nodes, as a student types it.

use super::names::{Names, NodeId};
use super::{is_blank, plain};
use crate::base::{Fault, Num, excerpt, guard};
use crate::syntax::number;
use crate::tree::{GameTree, Path};
use itertools::Itertools;
use std::collections::{BTreeSet, HashSet};

/// Ways to say that nothing is pruned.
const NOTHING: [&str; 7] = ["none", "nothing", "nil", "no", "∅", "[]", "{}"];

/// Words that name no node, as in `the leaves G and H are pruned`.
const FILLERS: [&str; 13] = [
    "the", "leaf", "leaves", "node", "nodes", "is", "are", "prune", "pruned", "skipped", "cut",
    "cuts", "cutoffs",
];

/// Characters that part words as a space does.
const SPACES: [char; 12] = [' ', '&', '+', '/', '(', ')', '{', '}', '"', '“', '”', '•'];

/// Why a list of nodes cannot be read.
#[derive(Debug)]
pub enum UnreadableNodes {
    /// With the word that names no node, shortened if it is long.
    NoSuchNode(String),
    Other(Fault),
}

impl From<Fault> for UnreadableNodes {
    fn from(fault: Fault) -> UnreadableNodes {
        UnreadableNodes::Other(fault)
    }
}

impl From<UnreadableNodes> for Fault {
    fn from(error: UnreadableNodes) -> Fault {
        match error {
            UnreadableNodes::NoSuchNode(word) => Fault::new(format!("no node is called `{word}`"))
                .hint("give labels, a range such as e-h, paths such as [2 3], or none"),
            UnreadableNodes::Other(fault) => fault,
        }
    }
}

/// Labels in any case, ranges such as `g-j`, edges, paths, the values of leaves without a label; or
/// `none`.
pub fn nodes(text: &str, tree: &GameTree) -> Result<Vec<Path>, Fault> {
    read_nodes(text, tree).map_err(Fault::from)
}

/// The same as [`nodes`], for a caller that words the error itself.
pub fn read_nodes(text: &str, tree: &GameTree) -> Result<Vec<Path>, UnreadableNodes> {
    let names = Names::of(tree)?;
    if let Some(id) = names.labelled(text.trim())? {
        return Ok(vec![names.path(id)]);
    }
    let text = plain(text).trim_end_matches('.').replace("->", "-").replace('→', "-");
    if !text.is_empty() && is_blank(&text) || text.eq_ignore_ascii_case("n/a") {
        let message = format!("`{}` may mean no cuts or no answer", excerpt(&text));
        return Err(Fault::new(message).hint("write none for no cuts").into());
    }
    if says_nothing(&text, &names)? {
        return Ok(Vec::new());
    }
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    for piece in text.split_inclusive(']') {
        let (phrases, path) = split_off_path(piece, &names)?;
        for phrase in phrases.split([',', ';', '\n', '[', ']']) {
            let ids = in_phrase(phrase.trim(), &names)?;
            found.extend(ids.into_iter().filter(|&id| seen.insert(id)).map(|id| names.path(id)));
        }
        if let Some(path) = path {
            tree.at(&path)?;
            found.push(path);
        }
    }
    if found.is_empty() {
        return Err(Fault::new("no node is named").hint("name some, or write none").into());
    }
    Ok(found)
}

/// Whether `text` is `none`, or a sentence such as `no leaves are pruned`.
fn says_nothing(text: &str, names: &Names) -> Result<bool, UnreadableNodes> {
    let lower = text.to_lowercase();
    let words = lower.split_whitespace().filter(|word| !FILLERS.contains(word));
    let Ok(word) = words.exactly_one() else { return Ok(false) };
    let is_zero = word == "0" && names.leaves_worth(&Num::ZERO).is_empty();
    Ok((is_zero || NOTHING.contains(&word)) && names.labelled(word)?.is_none())
}

/// If `piece` ends in a path such as `[2 3]`: the text before the path, and the path.
fn split_off_path<'a>(
    piece: &'a str,
    names: &Names,
) -> Result<(&'a str, Option<Path>), UnreadableNodes> {
    let bracketed = piece.strip_suffix(']').and_then(|piece| piece.rsplit_once('['));
    let Some((before, steps)) = bracketed else { return Ok((piece, None)) };
    let Some(path) = path_of(steps) else { return Ok((piece, None)) };
    let are_values = path.0.iter().all(|step| !names.leaves_worth(&(step + 1).into()).is_empty());
    if steps.contains(',') && are_values {
        return Err(Fault::new(format!("{path} may be a path or the values of leaves"))
            .hint("write a path without commas, and values without square brackets")
            .into());
    }
    Ok((before, Some(path)))
}

/// `2 3`, counted from 1.
fn path_of(steps: &str) -> Option<Path> {
    let steps = steps.split([',', ' ']).filter(|step| !step.is_empty());
    let steps = steps.map(|step| step.parse::<usize>().ok()?.checked_sub(1));
    steps.collect::<Option<Vec<usize>>>().filter(|steps| !steps.is_empty()).map(Path)
}

/// The nodes that are named between two commas.
fn in_phrase(phrase: &str, names: &Names) -> Result<BTreeSet<NodeId>, UnreadableNodes> {
    if let Some(id) = names.labelled(phrase)? {
        return Ok(BTreeSet::from([id]));
    }
    let mut found = BTreeSet::new();
    // The node that the last word named, if it named just one.
    let mut latest = None;
    for word in words(phrase, names)? {
        guard::poll()?;
        if latest.take().is_some_and(|id| repeats_value(id, &word, names)) {
            continue;
        }
        let ids = in_word(&word, names)?;
        latest = ids.iter().copied().exactly_one().ok();
        found.extend(ids);
    }
    Ok(found)
}

/// Whether `word` only tells the value of the leaf before it, as in `G (6)`.
fn repeats_value(leaf: NodeId, word: &str, names: &Names) -> bool {
    let Some(Ok(value)) = number(word) else { return false };
    names.is_leaf_worth(leaf, &value) && names.leaves_worth(&value).is_empty()
}

/// The words of a phrase that name nodes. `G - J` and `G = 6` are one word each.
fn words(phrase: &str, names: &Names) -> Result<Vec<String>, UnreadableNodes> {
    // A dash and a space at the start are the bullet of a list.
    let phrase = phrase.strip_prefix("- ").unwrap_or(phrase);
    let mut words = Vec::new();
    for word in phrase.split(SPACES).filter(|word| !word.is_empty()) {
        let lower = word.to_lowercase();
        let is_filler = FILLERS.contains(&lower.trim_end_matches([':', '=']));
        match lower.as_str() {
            "and" => {}
            _ if is_filler && names.labelled(word)?.is_none() => {}
            "to" | "through" => words.push("..".to_owned()),
            "-" => words.push(" - ".to_owned()),
            _ => words.push(word.to_owned()),
        }
    }
    Ok(words.into_iter().coalesce(join_at_sign).collect())
}

/// Two words as one if a sign links them, and otherwise both as they are.
fn join_at_sign(left: String, right: String) -> Result<String, (String, String)> {
    const LINKS: [&str; 5] = ["-", " - ", "..", "=", ":"];
    let ends_open = LINKS.iter().any(|link| left.ends_with(link));
    let starts_open = LINKS.iter().any(|link| right.starts_with(link)) && number(&right).is_none();
    if ends_open || starts_open { Ok(left + &right) } else { Err((left, right)) }
}

fn in_word(word: &str, names: &Names) -> Result<Vec<NodeId>, UnreadableNodes> {
    if let Some(id) = names.labelled(word)? {
        return Ok(vec![id]);
    }
    if let Some(value) = number(word).transpose()? {
        return Ok(vec![names.leaf_worth(&value)?.ok_or_else(|| number_for_name(word, names))?]);
    }
    if let Some((label, value)) = word.split_once(['=', ':']) {
        return Ok(vec![leaf_with_value(label, value, names)?]);
    }
    if let Some((first, last)) = word.split_once("..") {
        return Ok(edge_or_range(labelled(first, names)?, labelled(last, names)?, names));
    }
    if word.contains('-') {
        return hyphenated(word, names);
    }
    run_of_letters(word, names)
}

/// `G=6`. A value that is not the leaf's leaves it open which leaf is meant.
fn leaf_with_value(label: &str, value: &str, names: &Names) -> Result<NodeId, UnreadableNodes> {
    let id = labelled(label, names)?;
    match number(value) {
        Some(Ok(value)) if names.is_leaf_worth(id, &value) => Ok(id),
        _ => Err(Fault::new(format!("{label} is not a leaf with the value {}", excerpt(value)))
            .hint("check the label and the value, or give the label alone")
            .into()),
    }
}

/// Two labels are an edge or a range. More are a way down the tree, or else a list: `G-H-J-N`.
fn hyphenated(word: &str, names: &Names) -> Result<Vec<NodeId>, UnreadableNodes> {
    if word.split('-').any(|label| label.trim().is_empty()) {
        return Err(unknown(word.trim()));
    }
    let ids: Vec<NodeId> =
        word.split('-').map(|label| labelled(label.trim(), names)).try_collect()?;
    let links = ids.len() - 1;
    let edges = ids.iter().tuple_windows().filter(|&(&from, &to)| names.is_edge(from, to)).count();
    // In `G-H - M-P`, the hyphens without spaces may well be ranges.
    let is_evenly_spaced = [0, links].contains(&word.matches(" - ").count());
    match ids[..] {
        [first, last] => Ok(edge_or_range(first, last, names)),
        [.., last] if edges == links => Ok(vec![last]),
        _ if edges == 0 && is_evenly_spaced => Ok(ids),
        _ => Err(Fault::new(format!("`{}` may be a list, or edges and ranges", excerpt(word)))
            .hint("put commas between the items of a list")
            .into()),
    }
}

fn edge_or_range(first: NodeId, last: NodeId, names: &Names) -> Vec<NodeId> {
    if names.is_edge(first, last) { vec![last] } else { names.range(first, last) }
}

/// `def` is three labels, if each label of the tree is one letter and these letters are in order.
fn run_of_letters(word: &str, names: &Names) -> Result<Vec<NodeId>, UnreadableNodes> {
    let is_in_order = word.chars().tuple_windows().all(|(left, right)| left < right);
    if !is_in_order || !names.are_single_letters() {
        return Err(unknown(word));
    }
    let letters = word.chars().map(|letter| labelled(&letter.to_string(), names));
    let ids: Vec<NodeId> = letters.try_collect().map_err(|_| unknown(word))?;
    if matches!(ids[..], [first, last] if names.is_edge(first, last)) {
        return Err(Fault::new(format!("`{}` may be an edge or two nodes", excerpt(word)))
            .hint("put a hyphen in an edge, and a space between nodes")
            .into());
    }
    Ok(ids)
}

fn labelled(word: &str, names: &Names) -> Result<NodeId, UnreadableNodes> {
    names.labelled(word)?.ok_or_else(|| unknown(word))
}

fn number_for_name(word: &str, names: &Names) -> UnreadableNodes {
    let Some(label) = names.first_leaf_label() else { return unknown(word) };
    Fault::new(format!("`{}` is a number, and not the name of a leaf", excerpt(word)))
        .hint(format!("give the labels of the leaves, such as {label}, and not their values"))
        .into()
}

fn unknown(word: &str) -> UnreadableNodes {
    UnreadableNodes::NoSuchNode(excerpt(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{TEXTBOOK, message, path, tree};

    #[test]
    fn a_list_is_read_however_it_is_written() {
        let tree = tree(TEXTBOOK);
        for text in ["E F", "e-f", "ef", "leaves E and F", "E=4, F=6", "E (4) F (6)", "[2 2] [2 3]"]
        {
            assert_eq!(nodes(text, &tree).unwrap(), [path(&[2, 2]), path(&[2, 3])], "{text}");
        }
        assert_eq!(nodes("no leaves are pruned", &tree).unwrap(), []);
    }

    #[test]
    fn the_word_that_names_no_node_is_handed_back() {
        let unread = read_nodes("E, z", &tree(TEXTBOOK));
        assert!(matches!(unread, Err(UnreadableNodes::NoSuchNode(word)) if word == "z"));
    }

    #[test]
    fn a_list_with_two_readings_is_refused() {
        let tree = tree(TEXTBOOK);
        assert_eq!(message(nodes("-", &tree)), "`-` may mean no cuts or no answer");
        assert_eq!(message(nodes("E=6", &tree)), "E is not a leaf with the value 6");
    }
}
