//! What the lines of an outline say: names, turns and values.

use super::weights::take_weights;
use crate::base::{Cause, Fault, Num, excerpt, guard};
use crate::import::Text;
use crate::import::graph::GraphNode;
use crate::import::lexical::numeral;
use crate::import::words::{named_turn, turn_word};
use crate::syntax::{MINUS, weight};
use crate::tree::Turn;
use itertools::Itertools;

/// Words that say of a node what its place says already.
const FILLERS: [&str; 6] = ["leaf", "terminal", "value", "utility", "score", "root"];

/// What one line says, and the lines that lie directly under it.
pub struct OutlineEntry<'a> {
    pub content: &'a str,
    pub below: Vec<OutlineEntry<'a>>,
}

/// The words of one line, each with its place in the line.
pub struct Phrase<'a> {
    pub content: &'a str,
    pub words: Vec<Word<'a>>,
    pub is_inner: bool,
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// The line up to this word, without the spaces at its end.
    pub before: &'a str,
    /// The line after this word, without the spaces at its start.
    pub after: &'a str,
    pub is_bracketed: bool,
}

pub fn words(content: &str) -> impl Iterator<Item = &str> {
    let words = content.split(|c: char| c.is_whitespace() || ":=,;()[]→".contains(c));
    words
        .map(|word| word.trim_matches(['*', '"', '\'', '“', '”', '`']))
        .filter(|word| !["", "-", "->", "-->", ">", "–", "—"].contains(word))
}

pub fn has_number(content: &str) -> bool {
    words(content).any(|word| numeral(word).is_some())
}

impl<'a> Phrase<'a> {
    fn new(content: &'a str, is_inner: bool) -> Phrase<'a> {
        let mut placed = Vec::new();
        let mut open_brackets = 0;
        let mut previous_end = 0;
        for text in words(content) {
            let start = text.as_ptr().addr() - content.as_ptr().addr();
            let gap = &content[previous_end..start];
            open_brackets += gap.matches(['(', '[']).count();
            open_brackets = open_brackets.saturating_sub(gap.matches([')', ']']).count());
            previous_end = start + text.len();
            placed.push(Word {
                text,
                before: content[..start].trim_end(),
                after: content[previous_end..].trim_start(),
                is_bracketed: open_brackets > 0,
            });
        }
        Phrase { content, words: placed, is_inner }
    }

    /// The place of the first word that is a value. In `Node 2` and `Leaf 1: 3`, a number is a part
    /// of the name.
    pub fn first_value(&self) -> usize {
        let starts_with_value = self
            .words
            .first()
            .is_some_and(|first| is_value(first.text) && !first.after.starts_with([':', '=']));
        match self.words.iter().position(is_marked_value) {
            _ if starts_with_value => 0,
            Some(marked) => marked,
            None if self.is_inner => self.words.len(),
            None => {
                self.words.iter().position(|word| is_value(word.text)).unwrap_or(self.words.len())
            }
        }
    }
}

fn is_value(word: &str) -> bool {
    word == "?" || numeral(word).is_some()
}

pub fn root_node<'a>(text: Text, root: &OutlineEntry<'a>) -> Result<GraphNode<'a>, Fault> {
    let node = described(text, &Phrase::new(root.content, true))?;
    with_children(text, node, &root.below)
}

/// `node`, with the nodes of `entries` as its children.
fn with_children<'a>(
    text: Text,
    mut node: GraphNode<'a>,
    entries: &[OutlineEntry<'a>],
) -> Result<GraphNode<'a>, Fault> {
    guard::poll()?;
    guard::check_stack()?;
    let mut phrases = entries
        .iter()
        .map(|entry| Phrase::new(entry.content, !entry.below.is_empty()))
        .collect_vec();
    let weights = take_weights(text, &mut phrases, node.turn)?;
    if weights.iter().any(Option::is_some) {
        node.turn = Some(Turn::Chance);
    }
    for ((entry, phrase), weight) in entries.iter().zip(&phrases).zip(weights) {
        if phrase.is_inner {
            let child = GraphNode { weight, ..described(text, phrase)? };
            node.children.push(with_children(text, child, &entry.below)?);
        } else {
            node.children.extend(last_line(text, phrase, weight, entries.len() == 1)?);
        }
    }
    Ok(node)
}

/// The nodes of a line that has no lines under it. `is_only` says that it has none beside it either.
fn last_line<'a>(
    text: Text,
    phrase: &Phrase<'a>,
    weight: Option<Num>,
    is_only: bool,
) -> Result<Vec<GraphNode<'a>>, Fault> {
    let content = phrase.content;
    let node = match content.split_once(':') {
        _ if weight.is_some() => leaf_or_parent(text, phrase)?,
        // `C (MAX): D=2, E=1`
        Some((head, list)) if is_named_leaves(list) => GraphNode {
            children: named_leaves(text, list)?,
            ..described(text, &Phrase::new(head, true))?
        },
        _ if is_named_leaves(content) => return named_leaves(text, content),
        _ => leaf_or_parent(text, phrase)?,
    };
    // `3 12 8` is three leaves. `[3, 12, 8]` is a node of its own only beside other lines.
    let is_own_node = node.name.is_some()
        || node.turn.is_some()
        || weight.is_some()
        || (content.starts_with(['[', '(']) && !is_only);
    Ok(if is_own_node || node.children.is_empty() {
        vec![GraphNode { weight, ..node }]
    } else {
        node.children
    })
}

fn is_named_leaves(list: &str) -> bool {
    list.contains([',', ';'])
        && list
            .split([',', ';'])
            .all(|leaf| leaf.contains(['=', ':']) && leaf.contains('(') == leaf.contains(')'))
}

fn named_leaves<'a>(text: Text, list: &'a str) -> Result<Vec<GraphNode<'a>>, Fault> {
    list.split([',', ';'])
        .map(|leaf| leaf_or_parent(text, &Phrase::new(leaf.trim(), false)))
        .collect()
}

/// A leaf, or a node whose leaves stand on its own line.
fn leaf_or_parent<'a>(text: Text, phrase: &Phrase<'a>) -> Result<GraphNode<'a>, Fault> {
    let node = described(text, phrase)?;
    if node.children.is_empty() && node.value.is_none() && !phrase.content.contains('?') {
        return Err(Fault::new("this leaf has no value")
            .hint("write it as in D: 3, or indent its children under it")
            .cause(Cause::Incomplete)
            .at(node.span));
    }
    Ok(node)
}

/// A name and a turn, where given, and then values: `A (MAX)`, `D = 3`, `B: 3 12 8`.
fn described<'a>(text: Text, phrase: &Phrase<'a>) -> Result<GraphNode<'a>, Fault> {
    let mut node = GraphNode { span: text.span(phrase.content), ..GraphNode::default() };
    let (head, tail) = phrase.words.split_at(phrase.first_value());
    let turn_place = phrase.words.iter().position(|word| turn_word(word.text).is_some());
    let names = head
        .iter()
        .enumerate()
        .filter(|(at, word)| Some(*at) != turn_place && (*at == 0 || !is_filler(word)))
        .map(|(_, word)| word.text)
        .collect_vec();
    node.name = match names.as_slice() {
        [] => None,
        [one] => Some((*one).into()),
        _ => Some(names.join(" ").into()),
    };
    let own_turn = turn_place.and_then(|at| turn_word(phrase.words[at].text));
    node.turn = own_turn.or_else(|| named_turn(node.name.as_deref()?));
    let mut leaves = values(text, tail, phrase.is_inner)?;
    match leaves.len() {
        0 | 1 => node.value = leaves.pop().and_then(|leaf| leaf.value),
        _ if phrase.is_inner => {
            return Err(Fault::new("this node has leaves on its line, and children below it too")
                .at(node.span));
        }
        _ => node.children = leaves,
    }
    Ok(node)
}

/// The values that `tail`, the end of a line, starts with. A remark may follow them, as in
/// `3 (pruned)`, but nothing that could be a further value or a part of one.
fn values<'a>(text: Text, tail: &[Word<'a>], is_inner: bool) -> Result<Vec<GraphNode<'a>>, Fault> {
    let (values, remark) = tail.split_at(
        tail.iter()
            .take_while(|word| is_value(word.text) && word.is_bracketed == tail[0].is_bracketed)
            .count(),
    );
    if let Some(stray) = remark.iter().find(|word| could_be_value(word)).filter(|_| !is_inner) {
        return Err(Fault::new(format!(
            "`{}` may be a leaf, a part of one, or a remark",
            excerpt(stray.text)
        ))
        .hint("write each leaf as one number, and start a remark with #")
        .at(text.span(stray.text)));
    }
    values.iter().map(|word| leaf(text, word)).collect()
}

fn could_be_value(word: &Word) -> bool {
    let is_letter = word.text.chars().count() == 1
        && word.text.starts_with(char::is_alphabetic)
        && word.before.ends_with(',');
    let is_number = word.text.trim_start_matches(MINUS).starts_with(char::is_numeric)
        || is_value(word.text)
        || weight(word.text).is_some();
    is_letter || is_number || ["+", "/", "×", "^", "%"].contains(&word.text)
}

fn leaf<'a>(text: Text, word: &Word<'a>) -> Result<GraphNode<'a>, Fault> {
    let span = text.span(word.text);
    let Some(number) = numeral(word.text) else {
        return Ok(GraphNode { span, ..GraphNode::default() });
    };
    let before_mark =
        word.before.strip_suffix(|c| MINUS.contains(&c) || c == '*').map(str::trim_end);
    let is_after_sign = !word.before.ends_with("**")
        && before_mark.is_some_and(|before| {
            before.ends_with([':', '=', ',']) || words(before).last().is_some_and(is_value)
        });
    if is_after_sign {
        return Err(Fault::new(
            "the mark before this number may be a sign, an operator or a bullet",
        )
        .hint("write a negative leaf as -3, with no space within")
        .at(span));
    }
    Ok(GraphNode::leaf(number.map_err(|fault| fault.at(span))?, span))
}

/// Whether `word` is a value with a colon, a bracket or an arrow before it.
fn is_marked_value(word: &Word) -> bool {
    is_value(word.text) && word.before.ends_with([':', '=', '(', '[', '>', '→'])
}

fn is_filler(word: &Word) -> bool {
    FILLERS.contains(&&*word.text.to_lowercase())
}
