//! A node a line, in any order: `a: [b, c]` and `b=4`.

use super::graph::{Graph, Node};
use super::literal::numeral;
use super::shape::turn_word;
use super::stated::Stated;
use super::{Shaping, Text, Told};
use crate::tree::{Fault, GameTree, Turn, excerpt, guard};
use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use std::collections::HashMap;

type Lexed<'a, T> = IResult<&'a str, T, ()>;

enum Line<'a> {
    Children(&'a str, Option<Turn>, Vec<&'a str>),
    Value(&'a str, &'a str),
}

fn word(input: &str) -> Lexed<'_, &str> {
    let is_word = |c: char| !c.is_whitespace() && !":=,[](){}\"<>→".contains(c);
    // A hyphen before `>` starts an arrow.
    let (_, word) = take_while1(is_word)(input)?;
    let word = if input[word.len()..].starts_with('>') { word.trim_end_matches('-') } else { word };
    if word.starts_with('\'') { Err(nom::Err::Error(())) } else { Ok((&input[word.len()..], word)) }
}

fn line(input: &str) -> Option<Line<'_>> {
    let space = || take_while(char::is_whitespace);
    let gap = || take_while(|c: char| c == ',' || c.is_whitespace());
    let sign = delimited(space(), alt((tag(":"), tag("="), tag("->"), tag("→"))), space());
    let turn = opt(delimited((space(), char('(')), word.map_opt(turn_word), char(')')));
    let (rest, (name, turn, sign)) = (preceded(space(), word), turn, sign).parse(input).ok()?;
    let listed = delimited(char('['), many0(preceded(gap(), word)), (gap(), char(']')));
    let children = (alt((listed, many1(preceded(gap(), word)))), recognize(opt(char(','))));
    let (_, (children, _)) = all_consuming(children).parse(rest).ok()?;
    match children.as_slice() {
        _ if rest.starts_with('[') || !["=", ":"].contains(&sign) => {
            Some(Line::Children(name, turn, children))
        }
        [value] => numeral(value).map(|_| Line::Value(name, value)),
        _ => (sign == ":").then_some(Line::Children(name, turn, children)),
    }
}

/// Whether the line has a child that goes by its name.
fn refers(line: &Line) -> bool {
    let is_name = |child: &&str| numeral(child).is_none() && !["None", "null"].contains(child);
    matches!(line, Line::Children(.., children) if children.iter().any(is_name))
}

/// Whether `text` so far has nothing but lines of this notation.
pub fn is_started(text: Text) -> bool {
    text.lines().all(|written| line(written).is_some())
}

pub fn read(text: Text, shaping: &Shaping) -> Option<Result<GameTree, Fault>> {
    // A title may stand above. A colon in it is followed by words, and by no bracket.
    let is_title = |written: &&str| !written.contains(['=', '[', '{']) && line(written).is_none();
    let has_brackets = text.lines().any(|written| written.contains('['));
    let is_heading = |written: &&str| {
        is_title(written)
            || (has_brackets
                && !written.contains(['=', '['])
                && line(written).is_some_and(|line| refers(&line)))
    };
    let stated = |written| Stated::in_line(text, written);
    let all = text.lines().filter(|written| stated(written).is_none()).skip_while(is_heading);
    line(all.clone().next()?)?;
    let lines = all.map(|written| (written, line(written))).collect_vec();
    let read = || lines.iter().filter_map(|(_, line)| line.as_ref());
    let is_numbered =
        |line: &Line| matches!(line, Line::Children(name, ..) if name.parse::<i64>().is_ok());
    // Where `=` gives children too, any other line shows that this is a program.
    let is_program = lines
        .iter()
        .any(|(written, line)| written.contains('=') && line.as_ref().is_some_and(refers));
    let strays = lines.len() - read().count();
    let is_ours = read().any(|line| refers(line) || is_numbered(line))
        && if is_program { strays == 0 } else { 3 * strays <= lines.len() };
    is_ours.then(|| {
        let (mut nodes, mut arrows) = (Vec::<Node>::new(), HashMap::new());
        for (written, line) in lines {
            let node = node(text, written, line)?;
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
        let first = text.lines().filter_map(stated).collect::<Stated>().root;
        Graph::new(nodes)?.started_by(first).tree(
            shaping,
            Told::new("lines", "lines of nodes"),
            None,
            text.span(text.body()),
        )
    })
}

fn node<'a>(text: Text, written: &'a str, line: Option<Line<'a>>) -> Result<Node<'a>, Fault> {
    guard::poll()?;
    match line {
        Some(Line::Value(name, value)) => {
            let value = numeral(value).transpose().map_err(|fault| fault.at(text.span(value)))?;
            Ok(Node { value: value.map(Into::into), ..Node::named(name, text.span(name)) })
        }
        Some(Line::Children(name, turn, children)) => {
            let children = children
                .into_iter()
                .map(|child| Node::reference(child, text.span(child)))
                .collect();
            Ok(Node { turn, children, ..Node::named(name, text.span(name)) })
        }
        None => Err(Fault::new(format!(
            "`{}` gives neither children nor a value",
            excerpt(written.trim())
        ))
        .hint("a line is a: [b, c], or b=4")
        .at(text.span(written.trim()))),
    }
}
