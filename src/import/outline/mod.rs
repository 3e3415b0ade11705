//! An indented outline, with or without bullets or the lines of a drawn tree.

mod content;
mod line;
mod weights;

use super::Text;
use super::build::build;
use super::commas::check_lines;
use super::graph::Graph;
use super::lexical::numeral;
use super::notation::no_tree;
use super::shaping::{Account, Shaping};
use super::stated::Stated;
use super::words::{is_heading, turn_word};
use crate::base::guard::{self, max_depth};
use crate::base::{Fault, Span};
use crate::syntax::MINUS;
use crate::tree::GameTree;
use content::{OutlineEntry, has_number, root_node, words};
use line::OutlineLine;

/// Whether `text` so far may be the start of an outline.
pub fn is_started(text: Text) -> bool {
    text.lines().map(OutlineLine::new).all(|line| line.is_plain())
}

/// The lines of an outline, and what stands above and beside them.
struct Outline<'a> {
    lines: Vec<OutlineLine<'a>>,
    /// The place of the root among the lines. Those before it are titles.
    root: usize,
    stated: Stated,
}

impl<'a> Outline<'a> {
    /// `None` if `text` has a line of code, or no line lies under another.
    fn of(text: Text<'a>) -> Option<Outline<'a>> {
        let all = text.lines().map(OutlineLine::new).filter(|line| !line.content.is_empty());
        let lines: Vec<OutlineLine> =
            all.map(|line| line.is_plain().then_some(line)).collect::<Option<_>>()?;
        let (lines, stated) = without_settings(text, lines);
        let first = (0..lines.len()).find(|at| is_inner(&lines, *at))?;
        let titles = (first..)
            .take(3)
            .take_while(|at| is_inner(&lines, at + 1) && is_title(&lines[*at], &lines[at + 1..]));
        let root = first + titles.count();
        let in_titles =
            lines[first..root].iter().filter_map(|title| Stated::in_line(text, title.content));
        let stated = in_titles.fold(stated, Stated::or);
        Some(Outline { lines, root, stated })
    }
}

fn is_inner(lines: &[OutlineLine], at: usize) -> bool {
    lines.get(at + 1).is_some_and(|next| next.indent() > lines[at].indent())
}

/// Whether `text` is indented lines with no code among them, most of whose leaves have a number.
pub fn recognises(text: Text) -> bool {
    let Some(Outline { lines, root, .. }) = Outline::of(text) else { return false };
    let leaves = (root..lines.len()).filter(|at| !is_inner(&lines, *at));
    let valued = leaves.clone().filter(|at| has_number(lines[*at].content));
    let has_assignment = lines.iter().any(|line| {
        line.content
            .split_once('=')
            .is_some_and(|(name, value)| value.contains('[') && !name.contains('['))
    });
    2 * valued.count() > leaves.count() && !has_assignment
}

pub fn read(text: Text, shaping: &Shaping) -> Result<GameTree, Fault> {
    let Outline { lines, root, stated } = Outline::of(text).ok_or_else(|| no_tree(text))?;
    let (titles, lines) = lines.split_at(root);
    let stray_leaf = titles.iter().find(|title| {
        title.indent() == lines[0].indent()
            && (!title.bullet.is_empty() || numeral(title.content).is_some())
    });
    if let Some(leaf) = stray_leaf {
        return Err(two_roots(text.span(leaf.content)));
    }
    check_margins(text, lines)?;
    check_lines(text, lines.iter().map(|line| line.content))?;
    let graph = Graph::nested(root_node(text, &nest(text, lines)?)?);
    let account = Account::new("outline", "an outline");
    build(&graph, shaping, stated.root.as_ref(), account, text.span(text.body()))
}

/// Takes out the lines such as `depth: 2` and `MIN moves first` that stand outside the tree.
fn without_settings<'a>(
    text: Text<'a>,
    lines: Vec<OutlineLine<'a>>,
) -> (Vec<OutlineLine<'a>>, Stated) {
    let outermost = lines.iter().map(OutlineLine::indent).min();
    let mut lines = lines.into_iter().peekable();
    let mut kept = Vec::new();
    let mut stated = Stated::default();
    while let Some(line) = lines.next() {
        let is_apart = Some(line.indent()) == outermost
            && lines.peek().is_none_or(|next| next.indent() == line.indent());
        match is_apart.then(|| Stated::in_line(text, line.content)).flatten() {
            Some(setting) => stated = stated.or(setting),
            None => kept.push(line),
        }
    }
    (kept, stated)
}

/// Whether `first` is a title, though all the lines `below` stand under it. It is if just one of
/// them would be its child, and it is written unlike that one.
fn is_title(first: &OutlineLine, below: &[OutlineLine]) -> bool {
    let is_level = below[0].margin == first.margin;
    let stands_out = signs_of_title(first, is_level)
        .into_iter()
        .zip(signs_of_title(&below[0], is_level))
        .any(|(own, next)| own && !next);
    let is_drawn = !below[0].margin.trim().is_empty();
    let has_one = below[1..].iter().all(|line| line.indent() > below[0].indent());
    let is_key = (first.content.strip_suffix(':').zip(words(below[0].content).next()))
        .is_some_and(|(name, child)| is_heading(name, child));
    // `MIN moves first:` is a title, where `MIN:` and `Root (MIN)` are nodes.
    let is_sentence = words(first.content).any(|word| ["first", "starts"].contains(&word));
    has_one
        && (stands_out || is_key)
        && !is_drawn
        && (is_sentence || !words(first.content).any(|word| turn_word(word).is_some()))
}

fn two_roots(span: Span) -> Fault {
    Fault::new("there are two roots: this line is under no other")
        .hint("put one line above, and indent all others under it")
        .at(span)
}

/// Refuses what could be read in two ways.
fn check_margins(text: Text, lines: &[OutlineLine]) -> Result<(), Fault> {
    let mut starts =
        lines.iter().filter(|line| line.margin.trim().is_empty() && !line.margin.is_empty());
    let is_tabbed = starts.next().is_some_and(|first| first.margin.starts_with('\t'));
    if let Some(other) = starts.find(|line| line.margin.starts_with('\t') != is_tabbed) {
        return Err(Fault::new("some lines are indented with tabs, and others with spaces")
            .hint("use one of the two throughout, since a tab has no fixed width")
            .at(text.span(other.content)));
    }
    let is_bulleted = lines.iter().any(|line| !line.bullet.is_empty() && !has_own_sign(line));
    match lines.iter().find(|line| has_own_sign(line)).filter(|line| {
        line.margin.ends_with('-') || (!is_bulleted && lines.iter().any(is_bare_number))
    }) {
        Some(line) => {
            Err(Fault::new("the dash before this number may be a bullet or a minus sign")
                .hint("write a negative leaf as -3, with a space before it and none within")
                .at(text.span(line.content)))
        }
        None => Ok(()),
    }
}

/// The first of `lines`, with the others under it by their indents.
fn nest<'a>(text: Text, lines: &[OutlineLine<'a>]) -> Result<OutlineEntry<'a>, Fault> {
    let mut open: Vec<OpenEntry> = Vec::new();
    for line in lines {
        guard::poll()?;
        let indent = line.indent();
        let span = text.span(line.content);
        close(&mut open, indent);
        if let Some(parent) = open.last_mut() {
            if parent.indent >= indent {
                return Err(two_roots(span));
            }
            if *parent.children_indent.get_or_insert(indent) != indent {
                return Err(Fault::new("this line is not in line with any above it")
                    .hint("indent the children of one node alike")
                    .at(span));
            }
        }
        if open.len() >= max_depth() {
            return Err(guard::too_deep("this tree is deeper than", " plies").at(span));
        }
        let entry = OutlineEntry { content: line.content, below: Vec::new() };
        open.push(OpenEntry { entry, indent, children_indent: None });
    }
    close(&mut open, 0);
    open.pop().map(|root| root.entry).ok_or_else(|| no_tree(text))
}

/// An entry whose children may still follow.
struct OpenEntry<'a> {
    entry: OutlineEntry<'a>,
    indent: usize,
    children_indent: Option<usize>,
}

/// Hands each open entry that is indented this far or further to its parent. The root stays open.
fn close(open: &mut Vec<OpenEntry>, indent: usize) {
    while open.len() > 1
        && let Some(child) = open.pop_if(|last| last.indent >= indent)
        && let Some(parent) = open.last_mut()
    {
        parent.entry.below.push(child.entry);
    }
}

fn is_node_name(word: &&str) -> bool {
    word.starts_with(char::is_alphabetic) && turn_word(word).is_none()
}

/// Whether the dash before a number may be its minus sign, and no bullet.
fn has_own_sign(line: &OutlineLine) -> bool {
    line.content.starts_with(char::is_numeric)
        && (line.margin.ends_with("---") || line.bullet.starts_with(MINUS))
}

fn is_bare_number(line: &OutlineLine) -> bool {
    line.bullet.is_empty() && numeral(line.content).is_some()
}

/// What may set a title apart: it has no bullet, several words, or a colon. `is_level` tells
/// whether the first two lines have the same margin.
fn signs_of_title(line: &OutlineLine, is_level: bool) -> [bool; 3] {
    let has_words = words(line.content).filter(is_node_name).count() > 1;
    [line.bullet.is_empty() && is_level, has_words, line.content.ends_with(':')]
}
