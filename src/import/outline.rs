//! An indented outline, with or without bullets or the lines of a drawn tree.

use super::graph::{Graph, Node};
use super::literal::numeral;
use super::shape::{Key, is_heading, key, named_turn, turn_word};
use super::stated::Stated;
use super::{Shaping, Text, Told};
use crate::syntax::{MINUS, weight};
use crate::tree::guard::{self, max_depth};
use crate::tree::{Cause, Fault, GameTree, Num, Span, Turn};
use itertools::Itertools;

/// Words that say of a node what its place says already.
const FILLERS: [&str; 6] = ["leaf", "terminal", "value", "utility", "score", "root"];

struct Line<'a> {
    /// The white space and the drawing before the bullet.
    margin: &'a str,
    bullet: &'a str,
    content: &'a str,
}

impl<'a> Line<'a> {
    fn new(written: &'a str) -> Line<'a> {
        let is_drawn =
            |c: char| c.is_whitespace() || matches!(c, '|' | '`' | '\\' | '\u{2500}'..='\u{257f}');
        let mut rest = written.trim_start_matches(is_drawn);
        if let Some(arm) = ["--", "+-", "__"].into_iter().find(|arm| rest.starts_with(arm)) {
            rest = rest[arm.len()..].trim_start_matches(['-', '_', '>']);
        } else if written[..written.len() - rest.len()].ends_with(['|', '`', '\\']) {
            rest = rest.strip_prefix(['-', '_']).unwrap_or(rest);
        }
        let (margin, rest) = written.split_at(written.len() - rest.trim_start().len());
        let first = rest.split_whitespace().next().unwrap_or_default();
        let is_mark = |c: char| MINUS.contains(&c) || "*+•◦▪‣·○●■>—".contains(c);
        let counter = first
            .strip_suffix(['.', ')'])
            .filter(|counter| counter.split('.').all(|part| part.parse::<u8>().is_ok()));
        let bullet = match rest.strip_prefix(is_mark) {
            _ if first.len() < rest.len() && (counter.is_some() || first.chars().all(is_mark)) => {
                first
            }
            Some(word) if numeral(first).is_none() && word.starts_with(char::is_alphanumeric) => {
                &rest[..rest.len() - word.len()]
            }
            _ => "",
        };
        Line { margin, bullet, content: rest[bullet.len()..].trim_start() }
    }

    /// A bullet counts for something, so that its line lies under one without.
    fn indent(&self) -> usize {
        let columns =
            self.margin.chars().fold(0, |at, c| if c == '\t' { at / 8 * 8 + 8 } else { at + 1 });
        let levels = if self.bullet.starts_with(char::is_numeric) {
            self.bullet.split_terminator('.').count()
        } else {
            self.bullet.chars().count()
        };
        8 * columns + levels
    }

    /// Whether it could describe a node, and is no code.
    fn is_plain(&self) -> bool {
        let count = |marks: [char; 2]| self.content.matches(marks).count();
        let is_nested = self.content.matches('[').count() > 1 || self.content.contains(['{', '}']);
        let is_call = self.content.starts_with('(') && self.content.split_whitespace().count() > 2;
        let is_field =
            self.content.split(':').next().is_some_and(|word| key(word) == Key::Children);
        count(['(', '[']) == count([')', ']'])
            && !is_nested
            && !is_call
            && !is_field
            && !self.content.ends_with(',')
    }
}

fn words(content: &str) -> impl Iterator<Item = &str> {
    let words = content.split(|c: char| c.is_whitespace() || ":=,()[]→".contains(c));
    words
        .map(|word| word.trim_matches(['*', '"', '\'', '“', '”', '`']))
        .filter(|word| !["", "-", "->", ">", "–", "—"].contains(word))
}

/// A name and a turn, where given, and then numbers: `A (MAX)`, `D = 3`, `B: 3 12 8`.
fn described<'a>(text: Text, content: &'a str, is_inner: bool) -> Result<Node<'a>, Fault> {
    let (mut node, mut names) = (Node { span: text.span(content), ..Node::default() }, Vec::new());
    let mut numbers: Vec<(Num, &str)> = Vec::new();
    let all = words(content).collect_vec();
    let before =
        |word: &str| content[..(text.span(word).start - node.span.start) as usize].trim_end();
    // In `Node 2` and `Leaf 1: 3`, a number is a part of the name.
    let first_value = all.iter().position(|word| {
        numeral(word).is_some() && before(word).ends_with([':', '=', '(', '[', '>', '→'])
    });
    for (at, word) in all.iter().enumerate() {
        let is_value = first_value.map_or(!is_inner || at == 0, |first| at >= first);
        match (numeral(word).filter(|_| is_value), turn_word(word)) {
            (Some(number), _) => {
                numbers.push((number.map_err(|fault| fault.at(text.span(word)))?, word));
            }
            (_, Some(turn)) if node.turn.is_none() => node.turn = Some(turn),
            _ if *word == "?"
                || !numbers.is_empty()
                || (at > 0 && FILLERS.contains(&&*word.to_lowercase())) => {}
            _ => names.push(*word),
        }
    }
    node.name = match names.as_slice() {
        [] => None,
        [one] => Some((*one).into()),
        _ => Some(names.join(" ").into()),
    };
    node.turn = node.turn.or_else(|| named_turn(node.name.as_deref()?));
    match numbers.len() {
        2.. if is_inner => {
            return Err(Fault::new("this node has leaves on its line, and children below it too")
                .at(node.span));
        }
        2.. => {
            node.children = numbers
                .into_iter()
                .map(|(value, word)| Node::leaf(value, text.span(word)))
                .collect();
        }
        _ => node.value = numbers.pop().map(|(value, _)| value.into()),
    }
    Ok(node)
}

/// The nodes of one line. Under chance, a weight may come first.
fn nodes<'a>(
    text: Text,
    content: &'a str,
    is_inner: bool,
    parent: Option<&Node>,
) -> Result<Vec<Node<'a>>, Fault> {
    let odds = content
        .split_once(':')
        .filter(|_| parent.is_some_and(|parent| parent.turn == Some(Turn::Chance)));
    let odds =
        odds.and_then(|(first, rest)| Some((weight(first.trim())?.ok()?, rest.trim_start())));
    let (weight, content) = odds.map_or((None, content), |(weight, rest)| (Some(weight), rest));
    let leaves = |list: &'a str| {
        list.split(',')
            .map(|leaf| described(text, leaf.trim(), false))
            .try_collect::<_, Vec<_>, _>()
    };
    let is_listed =
        |list: &str| list.contains(',') && list.split(',').all(|leaf| leaf.contains(['=', ':']));
    let node = match content.split_once(':') {
        // `C (MAX): D=2, E=1`
        Some((head, list)) if !is_inner && is_listed(list) => {
            Node { children: leaves(list)?, ..described(text, head, true)? }
        }
        _ if !is_inner && is_listed(content) => return leaves(content),
        _ => described(text, content, is_inner)?,
    };
    let is_row = node.name.is_none()
        && node.turn.is_none()
        && !node.children.is_empty()
        && !content.starts_with(['[', '(']);
    Ok(if is_row { node.children } else { vec![Node { weight, ..node }] })
}

/// Whether `text` so far may be the start of an outline.
pub fn is_started(text: Text) -> bool {
    text.lines().map(Line::new).all(|line| line.is_plain())
}

pub fn read(text: Text, shaping: &Shaping) -> Option<Result<GameTree, Fault>> {
    let all = text.lines().map(Line::new).filter(|line| !line.content.is_empty());
    let lines: Vec<Line> =
        all.map(|line| line.is_plain().then_some(line)).collect::<Option<_>>()?;
    let (lines, stated) = without_settings(text, lines);
    let is_inner =
        |at: usize| lines.get(at + 1).is_some_and(|next| next.indent() > lines[at].indent());
    let has_number = |at: &usize| words(lines[*at].content).any(|word| numeral(word).is_some());
    // What stands above the root is a title.
    let first = (0..lines.len()).find(|at| is_inner(*at))?;
    let is_above = |at: &usize| is_inner(at + 1) && is_title(&lines[*at], &lines[at + 1..]);
    let root = first + (first..).take(3).take_while(is_above).count();
    let leaves = || (root..lines.len()).filter(|at| !is_inner(*at));
    let is_statement =
        |at: usize| lines[at].content.contains('=') && lines[at].content.contains('[');
    (2 * leaves().filter(has_number).count() > leaves().count()
        && !(0..lines.len()).any(is_statement))
    .then(|| {
        let is_leaf = |line: &Line| {
            line.indent() == lines[root].indent()
                && (!line.bullet.is_empty() || numeral(line.content).is_some())
        };
        if let Some(line) = lines[..root].iter().find(|line| is_leaf(line)) {
            return Err(two_roots(text.span(line.content)));
        }
        check_margins(text, &lines[root..])?;
        let graph = Graph::nested(nest(text, &lines[root..])?)?.started_by(stated.root);
        graph.tree(shaping, Told::new("outline", "an outline"), None, text.span(text.body()))
    })
}

/// Takes out the lines such as `depth: 2` and `MIN moves first` that stand outside the tree.
fn without_settings<'a>(text: Text<'a>, lines: Vec<Line<'a>>) -> (Vec<Line<'a>>, Stated) {
    let outermost = lines.iter().map(Line::indent).min();
    let (mut lines, mut kept, mut settings) =
        (lines.into_iter().peekable(), Vec::new(), Vec::new());
    while let Some(line) = lines.next() {
        let is_apart = Some(line.indent()) == outermost
            && lines.peek().is_none_or(|next| next.indent() == line.indent());
        match is_apart.then(|| Stated::in_line(text, line.content)).flatten() {
            Some(setting) => settings.push(setting),
            None => kept.push(line),
        }
    }
    (kept, settings.into_iter().collect())
}

/// Whether `first` is a title, though all the lines `below` stand under it. It is if just one of
/// them would be its child, and it is written unlike that one.
fn is_title(first: &Line, below: &[Line]) -> bool {
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && turn_word(word).is_none();
    let marks = |line: &Line| {
        let has_words = words(line.content).filter(is_name).count() > 1;
        [
            line.bullet.is_empty() && below[0].margin == first.margin,
            has_words,
            line.content.ends_with(':'),
        ]
    };
    let stands_out = marks(first).into_iter().zip(marks(&below[0])).any(|(own, next)| own && !next);
    let is_drawn = !below[0].margin.trim().is_empty();
    let has_one = below[1..].iter().all(|line| line.indent() > below[0].indent());
    let is_key = (first.content.strip_suffix(':').zip(words(below[0].content).next()))
        .is_some_and(|(name, child)| is_heading(name, child));
    has_one
        && (stands_out || is_key)
        && !is_drawn
        && !words(first.content).any(|word| turn_word(word).is_some())
}

fn two_roots(span: Span) -> Fault {
    Fault::new("there are two roots: this line is under no other")
        .hint("put one line above, and indent all others under it")
        .at(span)
}

/// Refuses what could be read in two ways.
fn check_margins(text: Text, lines: &[Line]) -> Result<(), Fault> {
    let mut starts =
        lines.iter().filter(|line| line.margin.trim().is_empty() && !line.margin.is_empty());
    let is_tabbed = starts.next().is_some_and(|first| first.margin.starts_with('\t'));
    if let Some(other) = starts.find(|line| line.margin.starts_with('\t') != is_tabbed) {
        return Err(Fault::new("some lines are indented with tabs, and others with spaces")
            .hint("use one of the two throughout, since a tab has no fixed width")
            .at(text.span(other.content)));
    }
    let has_own_sign = |line: &&Line| {
        line.content.starts_with(char::is_numeric)
            && (line.margin.ends_with("---") || line.bullet.starts_with(MINUS))
    };
    let is_bulleted = lines.iter().any(|line| !line.bullet.is_empty() && !has_own_sign(&line));
    let is_bare = |line: &Line| line.bullet.is_empty() && numeral(line.content).is_some();
    match lines
        .iter()
        .find(has_own_sign)
        .filter(|line| line.margin.ends_with('-') || (!is_bulleted && lines.iter().any(is_bare)))
    {
        Some(line) => {
            Err(Fault::new("the dash before this number may be a bullet or a minus sign")
                .hint("write a negative leaf as -3, with a space before it and none within")
                .at(text.span(line.content)))
        }
        None => Ok(()),
    }
}

fn nest<'a>(text: Text, lines: &[Line<'a>]) -> Result<Node<'a>, Fault> {
    // Each open node, with its own indent and that of its children.
    let mut open: Vec<(usize, usize, Node)> = Vec::new();
    let close = |open: &mut Vec<(usize, usize, Node<'a>)>, indent: usize| {
        while open.len() > 1
            && let Some((.., node)) = open.pop_if(|(own, ..)| *own >= indent)
        {
            open.last_mut()
                .into_iter()
                .zip([node])
                .for_each(|((.., parent), node)| parent.children.push(node));
        }
    };
    for (at, line) in lines.iter().enumerate() {
        guard::poll()?;
        let (indent, span) = (line.indent(), text.span(line.content));
        let below = lines.get(at + 1).map(Line::indent).filter(|next| *next > indent);
        close(&mut open, indent);
        match open.last() {
            Some((own, ..)) if *own >= indent => return Err(two_roots(span)),
            Some((_, siblings, _)) if *siblings != indent => {
                return Err(Fault::new("this line is not in line with any above it")
                    .hint("indent the children of one node alike")
                    .at(span));
            }
            _ if open.len() >= max_depth() => {
                return Err(guard::too_deep("this tree is deeper than", " plies").at(span));
            }
            _ => {}
        }
        let mut nodes =
            nodes(text, line.content, below.is_some(), open.last().map(|(.., parent)| parent))?;
        if let Some(leaf) = nodes.iter().find(|node| {
            below.is_none()
                && node.children.is_empty()
                && node.value.is_none()
                && !line.content.contains('?')
        }) {
            return Err(Fault::new("this leaf has no value")
                .hint("write it as in D: 3, or indent its children under it")
                .cause(Cause::Incomplete)
                .at(leaf.span));
        }
        match (below, open.last_mut()) {
            (None, Some((.., parent))) => parent.children.append(&mut nodes),
            _ => open.extend(below.zip(nodes.pop()).map(|(below, node)| (indent, below, node))),
        }
    }
    close(&mut open, 0);
    Ok(open.pop().map(|(.., root)| root).unwrap_or_default())
}
