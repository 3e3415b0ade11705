//! One node on each line, in any order: `a: [b, c]` and `b=4`.

use super::Text;
use super::build::build;
use super::commas::check_lines;
use super::graph::{Graph, GraphNode};
use super::lexical::{Lexed, numeral};
use super::shaping::{Account, Shaping};
use super::stated::Stated;
use super::words::turn_word;
use crate::base::{Fault, excerpt, guard};
use crate::tree::{GameTree, Turn};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, preceded};
use std::collections::{HashMap, HashSet};

enum NodeLine<'a> {
    Children(&'a str, Option<Turn>, Vec<&'a str>),
    Value(&'a str, &'a str),
}

impl<'a> NodeLine<'a> {
    fn into_children(self) -> Option<Vec<&'a str>> {
        if let NodeLine::Children(.., children) = self { Some(children) } else { None }
    }
}

fn word(input: &str) -> Lexed<'_, &str> {
    // A hyphen before `>` starts an arrow.
    let (_, word) = take_while1(is_in_word)(input)?;
    let word = if input[word.len()..].starts_with('>') { word.trim_end_matches('-') } else { word };
    if word.starts_with('\'') { Err(nom::Err::Error(())) } else { Ok((&input[word.len()..], word)) }
}

fn line(input: &str) -> Option<NodeLine<'_>> {
    let sign = delimited(space, alt((tag(":"), tag("="), tag("->"), tag("→"))), space);
    let turn = opt(delimited((space, char('(')), word.map_opt(turn_word), char(')')));
    let (rest, (name, turn, sign)) = (preceded(space, word), turn, sign).parse(input).ok()?;
    let listed = delimited(char('['), many0(preceded(gap, word)), (gap, char(']')));
    let children = (alt((listed, many1(preceded(gap, word)))), recognize(opt(char(','))));
    let (_, (children, _)) = all_consuming(children).parse(rest).ok()?;
    match children.as_slice() {
        _ if rest.starts_with('[') || !["=", ":"].contains(&sign) => {
            Some(NodeLine::Children(name, turn, children))
        }
        [value] => numeral(value).map(|_| NodeLine::Value(name, value)),
        _ => (sign == ":").then_some(NodeLine::Children(name, turn, children)),
    }
}

/// Whether the line has a child that goes by its name.
fn refers(line: &NodeLine) -> bool {
    matches!(line, NodeLine::Children(.., children) if children.iter().any(is_child_name))
}

/// Whether `text` so far has nothing but lines of this notation.
pub fn is_started(text: Text) -> bool {
    text.lines().all(|written| line(written).is_some())
}

/// The lines of `text` without its settings, and without the titles above the first node.
fn node_lines(text: Text<'_>) -> impl Iterator<Item = &str> + Clone {
    let has_brackets = text.lines().any(|written| written.contains('['));
    let lines = text.lines().filter(move |written| Stated::in_line(text, written).is_none());
    lines.skip_while(move |written| is_title(written, has_brackets))
}

/// Where the nodes list their children in brackets, `Exercise: a small tree` is a title too.
fn is_title(written: &str, has_brackets: bool) -> bool {
    match line(written) {
        _ if written.contains(['=', '[']) => false,
        Some(line) => has_brackets && refers(&line),
        None => !written.contains('{'),
    }
}

/// Whether `text` starts with a node, has nodes that name others, and has few other lines.
pub fn recognises(text: Text) -> bool {
    if node_lines(text).next().and_then(line).is_none() {
        return false;
    }
    let mut count = 0;
    let mut strays = 0;
    let mut has_links = false;
    let mut assigns_children = false;
    for written in node_lines(text) {
        count += 1;
        let Some(line) = line(written) else {
            strays += 1;
            continue;
        };
        has_links |= refers(&line)
            || matches!(line, NodeLine::Children(name, ..) if name.parse::<i64>().is_ok());
        assigns_children |= refers(&line) && written.contains('=');
    }
    // Where `=` gives children too, any other line shows that this is a program.
    let is_program = assigns_children && (strays > 0 || is_row_with_constants(text));
    has_links && !is_program && 3 * strays <= count
}

/// Whether some line names a child that another line describes.
pub fn is_linked(text: Text) -> bool {
    let lines = node_lines(text).filter_map(line);
    let names: HashSet<&str> = lines
        .clone()
        .map(|(NodeLine::Children(name, ..) | NodeLine::Value(name, _))| name)
        .collect();
    let mut families = lines.filter_map(NodeLine::into_children);
    families.any(|children| children.iter().any(|child| names.contains(child)))
}

/// Whether the one list is a row of leaves with constants in it, as in `INF = 10` and
/// `values = [INF, 5, 2, 9]`.
fn is_row_with_constants(text: Text) -> bool {
    let mut parents = node_lines(text).filter_map(line).filter_map(NodeLine::into_children);
    let only = parents.next().filter(|_| parents.next().is_none());
    only.is_some_and(|children| {
        children.len() >= 4 && children.iter().any(|child| numeral(child).is_some())
    })
}

pub fn read(text: Text, shaping: &Shaping) -> Result<GameTree, Fault> {
    let lines: Vec<&str> = node_lines(text).collect();
    check_lines(text, lines.iter().copied())?;
    let mut nodes: Vec<GraphNode> = Vec::new();
    let mut arrows = HashMap::new();
    for written in lines {
        let node = node(text, written, line(written))?;
        // Each arrow from a node adds to its children.
        let is_arrow = written.contains("->") || written.contains('→');
        let first = is_arrow.then(|| *arrows.entry(node.name.clone()).or_insert(nodes.len()));
        match first.and_then(|first| nodes.get_mut(first)) {
            Some(first) => {
                first.turn = first.turn.or(node.turn);
                first.children.extend(node.children);
            }
            None => nodes.push(node),
        }
    }
    let settings = text.lines().filter_map(|written| Stated::in_line(text, written));
    let stated = settings.fold(Stated::default(), Stated::or);
    let account = Account::new("lines", "lines of nodes");
    build(&Graph::new(nodes)?, shaping, stated.root.as_ref(), account, text.span(text.body()))
}

fn node<'a>(
    text: Text,
    written: &'a str,
    line: Option<NodeLine<'a>>,
) -> Result<GraphNode<'a>, Fault> {
    guard::poll()?;
    match line {
        Some(NodeLine::Value(name, value)) => {
            let value = numeral(value).transpose().map_err(|fault| fault.at(text.span(value)))?;
            Ok(GraphNode {
                value: value.map(Into::into),
                ..GraphNode::named(name, text.span(name))
            })
        }
        Some(NodeLine::Children(name, turn, children)) => {
            let children = children
                .into_iter()
                .map(|child| GraphNode::reference(child, text.span(child)))
                .collect();
            Ok(GraphNode { turn, children, ..GraphNode::named(name, text.span(name)) })
        }
        None => Err(Fault::new(format!(
            "`{}` gives neither children nor a value",
            excerpt(written.trim())
        ))
        .hint("a line is a: [b, c], or b=4")
        .at(text.span(written.trim()))),
    }
}

fn is_in_word(c: char) -> bool {
    !c.is_whitespace() && !":=,;[](){}\"<>→".contains(c)
}

/// Whether `child` is neither a number nor a word for nothing.
fn is_child_name(child: &&str) -> bool {
    numeral(child).is_none() && !["None", "null"].contains(child)
}

fn space(input: &str) -> Lexed<'_, &str> {
    take_while(char::is_whitespace)(input)
}

/// What stands between two children.
fn gap(input: &str) -> Lexed<'_, &str> {
    take_while(|c: char| matches!(c, ',' | ';') || c.is_whitespace())(input)
}
