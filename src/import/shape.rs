//! A literal as a node: nested lists, lists with a name first, and objects.

use super::graph::{Node, Role};
use super::literal::{Entry, Kind, Literal, numeral};
use crate::search::Side;
use crate::syntax::weight;
use crate::tree::{Fault, Num, Span, Spelling, Turn, Worth, excerpt, guard};
use itertools::Itertools;
use std::borrow::Cow;

/// What a key of an object says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Children,
    /// One child, such as `left`.
    Child,
    Value,
    Name,
    Id,
    Parent,
    Turn,
    /// True where this side moves.
    Is(Side),
    Weight,
    Weights,
    Root,
    /// A whole tree, or a part of one, in an object that only wraps it.
    Part,
    Other,
}

/// `word` in lower case and without what separates its parts, if it is short.
pub fn folded<'b>(word: &str, buffer: &'b mut [u8; 24]) -> &'b [u8] {
    let letters = word.bytes().filter(|byte| !b"_- ".contains(byte));
    let count = buffer
        .iter_mut()
        .zip(letters)
        .map(|(slot, byte)| *slot = byte.to_ascii_lowercase())
        .count();
    &buffer[..count]
}

pub fn key(word: &str) -> Key {
    match folded(word, &mut [0; 24]) {
        b"children" | b"child" | b"childs" | b"childnodes" | b"kids" | b"successors"
        | b"branches" | b"outcomes" | b"subtrees" => Key::Children,
        b"left" | b"right" | b"middle" | b"mid" | b"center" | b"centre" | b"leftchild"
        | b"rightchild" | b"middlechild" => Key::Child,
        b"value" | b"val" | b"score" | b"utility" | b"payoff" | b"eval" | b"evaluation"
        | b"heuristic" | b"static" | b"staticvalue" | b"leafvalue" | b"reward" => Key::Value,
        b"name" | b"label" | b"nodename" => Key::Name,
        b"id" | b"nodeid" => Key::Id,
        b"parent" | b"parentid" => Key::Parent,
        b"type" | b"nodetype" | b"kind" | b"turn" | b"player" | b"role" | b"agent"
        | b"rootplayer" | b"roottype" | b"firstplayer" | b"startingplayer" | b"currentplayer"
        | b"tomove" => Key::Turn,
        b"ismax"
        | b"ismaxnode"
        | b"ismaxplayer"
        | b"ismaximizing"
        | b"ismaximizer"
        | b"ismaximizingplayer"
        | b"maximizing"
        | b"maximising"
        | b"maximizingplayer"
        | b"maxplayer"
        | b"maxnode" => Key::Is(Side::Max),
        b"ismin" | b"isminnode" | b"isminimizing" | b"minimizing" => Key::Is(Side::Min),
        b"prob" | b"probability" | b"weight" => Key::Weight,
        b"probs" | b"probabilities" | b"weights" => Key::Weights,
        b"root" | b"rootid" | b"rootnode" | b"start" | b"initial" => Key::Root,
        b"tree" | b"trees" | b"gametree" | b"nodes" | b"graph" | b"leaves" | b"values"
        | b"leafvalues" | b"utilities" | b"scores" => Key::Part,
        _ => Key::Other,
    }
}

/// The turn that a word such as `MAX`, `minimizer` or `NodeType.CHANCE` names.
pub fn turn_word(word: &str) -> Option<Turn> {
    let mut buffer = [0; 24];
    let word = folded(word.rsplit('.').next()?, &mut buffer);
    match word.strip_suffix(b"node").or(word.strip_suffix(b"player")).unwrap_or(word) {
        b"max" | b"maximizer" | b"maximiser" | b"maximizing" | b"maximising" | b"maximize" => {
            Some(Turn::Side(Side::Max))
        }
        b"min" | b"minimizer" | b"minimiser" | b"minimizing" | b"minimising" | b"minimize" => {
            Some(Turn::Side(Side::Min))
        }
        b"chance" | b"random" | b"exp" | b"expect" | b"expectation" | b"avg" | b"average" => {
            Some(Turn::Chance)
        }
        _ => None,
    }
}

/// The turn that a node's name such as `Min1` gives it.
pub fn named_turn(name: &str) -> Option<Turn> {
    turn_word(name.trim_end_matches(char::is_numeric))
        .filter(|turn| *turn != Turn::Chance || name.starts_with(['c', 'C']))
}

/// Whether `name` is one such as `A` or `n12`.
pub fn is_short(name: &str) -> bool {
    name.matches(char::is_alphabetic).count() <= 1
}

/// Whether `name`, which has nothing under it but `child`, is the title of a tree and not its root.
pub fn is_heading(name: &str, child: &str) -> bool {
    let is_word = name.matches(char::is_alphabetic).count() > 3
        && named_turn(name).is_none()
        && (key(name) != Key::Root || name == "root");
    let is_telling = ["tree", "game"].iter().any(|word| name.to_lowercase().contains(word));
    is_word && (is_telling || is_short(child) || key(child) == Key::Root)
}

/// Whether an entry such as `"depth": 7` tells of a tree, and is no node of it.
pub fn is_remark(entry: &Entry) -> bool {
    let is_plain = |entry: &Entry| match folded(&entry.key, &mut [0; 24]) {
        b"depth" | b"maxdepth" | b"height" | b"description" | b"title" | b"comment" | b"note"
        | b"version" | b"author" | b"algorithm" | b"expected" | b"expectedvalue" | b"answer" => {
            !entry.value.is_container()
        }
        b"alpha" | b"beta" => {
            matches!(entry.value.number(), Some(Num::Infinity | Num::NegInfinity))
        }
        _ => false,
    };
    is_plain(entry)
        || entry.value.entries().is_some_and(|all| !all.is_empty() && all.iter().all(is_plain))
}

/// The turn that an entry such as `"type": "max"` or `"maximizing": false` gives.
pub fn turn_of(entry: &Entry) -> Option<Turn> {
    match (key(&entry.key), &entry.value.kind) {
        (Key::Is(side), Kind::Bool(truth)) => Some(Turn::Side(if *truth { side } else { !side })),
        (Key::Other, Kind::Bool(truth)) if let Some(Turn::Side(side)) = turn_word(&entry.key) => {
            Some(Turn::Side(if *truth { side } else { !side }))
        }
        // The colour of negamax.
        (Key::Turn, Kind::Number(colour)) if colour.to_string() == "-1" => {
            Some(Turn::Side(Side::Min))
        }
        (Key::Turn, _) => turn_word(entry.value.word()?),
        _ => None,
    }
}

/// Whether the keys of an object describe a node, and do not name its children.
pub fn is_node(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| match key(&entry.key) {
        Key::Children | Key::Value => true,
        Key::Name | Key::Id | Key::Turn => !entry.value.is_container(),
        _ => entry.key == "data" && entry.value.number().is_some(),
    })
}

/// How the lists of one literal are to be read.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// A node's value has a place of its own before the children, as in `("A", None, ("B", 3))`.
    has_slot: bool,
    /// A node is `(VALUE, [CHILDREN])`.
    is_value_first: bool,
    /// Nodes go by numbers, so that a number among children is no leaf.
    is_numbered: bool,
}

impl Shape {
    pub fn of(root: &Literal) -> Shape {
        let has_slot = match root.items() {
            Some([name, Literal { kind: Kind::Nothing, .. }, _, ..]) => name.word().is_some(),
            Some([name, value, last]) => {
                name.word().is_some() && value.number().is_some() && is_children(last)
            }
            _ => false,
        };
        let mut firsts =
            std::iter::successors(Some(root), |node| value_first(node.items()?)?.first());
        let is_value_first = firsts
            .any(|node| node.items().and_then(value_first).is_some_and(<[_]>::is_empty))
            || record(root)
                .is_some_and(|children| children.iter().any(|child| record(child).is_some()));
        Shape { has_slot, is_value_first, is_numbered: false }
    }

    pub fn numbered(is_numbered: bool) -> Shape {
        Shape { is_numbered, ..Shape::default() }
    }

    pub fn node(self, literal: Literal<'_>) -> Result<Node<'_>, Fault> {
        let span = literal.span;
        Ok(match literal.kind {
            Kind::Number(id) if self.is_numbered => Node::reference(id.to_string(), span),
            Kind::Number(value) => Node::leaf(value, span),
            Kind::Text(name) => Node::reference(name, span),
            Kind::Name(name) => Node { role: Role::Variable, ..Node::named(name, span) },
            Kind::Nothing => Node { span, ..Node::default() },
            Kind::Bool(_) => {
                return Err(Fault::new("a node is needed here, and this is true or false").at(span));
            }
            Kind::List(open, items) => self.list(open, items, span)?,
            Kind::Object(entries) if is_node(&entries) => self.object(entries, span)?,
            Kind::Object(entries) => {
                let mut children = self.by_name(entries)?;
                match children.len() {
                    1 => children.remove(0),
                    _ => Node { children, span, ..Node::default() },
                }
            }
        })
    }

    fn all(self, items: Vec<Literal<'_>>) -> Result<Vec<Node<'_>>, Fault> {
        guard::check_stack()?;
        let mut nodes = Vec::with_capacity(items.len());
        for item in items {
            nodes.push(self.node(item)?);
        }
        Ok(nodes)
    }

    fn by_name(self, entries: Vec<Entry<'_>>) -> Result<Vec<Node<'_>>, Fault> {
        guard::check_stack()?;
        let is_inner = entries.iter().any(|entry| entry.value.is_container() && !is_remark(entry));
        let is_child = |entry: &Entry| match entry.value.kind {
            Kind::Nothing if key(&entry.key) == Key::Child => false,
            _ => !(is_inner && is_remark(entry)),
        };
        entries.into_iter().filter(is_child).map(|entry| self.entry(entry, true)).collect()
    }

    /// `NAME: WHAT`, where that is a value, the children or the whole node. A name that
    /// `may_be_turn` names no node if it is one such as `max`.
    pub fn entry(
        self,
        Entry { key, span, value }: Entry<'_>,
        may_be_turn: bool,
    ) -> Result<Node<'_>, Fault> {
        let has_head = |items: &[Literal]| matches!(items, [head, _, ..] if head.word().and_then(turn_word).is_some());
        let mut node = match value.kind {
            Kind::Number(value) => Node::leaf(value, span),
            Kind::List('(', items) if has_head(&items) => self.list('(', items, span)?,
            Kind::List(_, items) => Node { children: self.all(items)?, span, ..Node::default() },
            Kind::Object(entries) if !is_node(&entries) => {
                let mut children = self.by_name(entries)?;
                match children.as_slice() {
                    [only] if only.name.is_none() && only.turn.is_some() => children.remove(0),
                    _ => Node { children, span, ..Node::default() },
                }
            }
            _ => self.node(value)?,
        };
        match turn_word(&key).filter(|_| may_be_turn && !node.children.is_empty()) {
            // A move leads to a node that is given elsewhere, and keeps that node's name.
            _ if may_be_turn && node.target().is_some_and(|name| numeral(name).is_none()) => {}
            None if node.target().is_some() => {
                node = match node.target().and_then(numeral) {
                    Some(value) => Node { value: Some(value?.into()), ..Node::named(key, span) },
                    None => Node { children: vec![node], ..Node::named(key, span) },
                };
            }
            None => (node.name, node.span) = (Some(key), span),
            turn => node.turn = turn,
        }
        Ok(node)
    }

    fn list(self, open: char, mut items: Vec<Literal<'_>>, span: Span) -> Result<Node<'_>, Fault> {
        if self.is_value_first && value_first(&items).is_some() {
            let (value, children) = (worth(&items[0])?, items.swap_remove(1));
            let Kind::List(_, children) = children.kind else {
                return Ok(Node { value, span, ..Node::default() });
            };
            return Ok(Node { value, children: self.all(children)?, span, ..Node::default() });
        }
        if matches!(items.as_slice(), [value, Literal { kind: Kind::Text(_), .. }] if open == '(' && value.number().is_some_and(Num::is_integer))
        {
            items.swap(0, 1);
        }
        match items.as_slice() {
            [] => Err(Fault::new("this list is empty")
                .hint("a node needs at least one child")
                .at(span)),
            [Literal { kind: Kind::Name(name), span }, Literal { kind: Kind::Number(_), .. }]
                if turn_word(name).is_some() =>
            {
                Err(Fault::new(format!("`{name}` may be a turn or a number here"))
                    .hint(format!(
                        "give it a number first, as in {name} = 1000, or put a turn in quotes"
                    ))
                    .at(*span))
            }
            _ if is_name_first(&items) => self.name_first(open, items, span),
            _ => {
                let spelling = if open == '(' { Spelling::Tuple } else { Spelling::List };
                Ok(Node {
                    role: Role::List(spelling),
                    children: self.all(items)?,
                    span,
                    ..Node::default()
                })
            }
        }
    }

    /// A name, a turn or both; perhaps a value; and the children, bare or in one list.
    fn name_first(
        self,
        open: char,
        items: Vec<Literal<'_>>,
        span: Span,
    ) -> Result<Node<'_>, Fault> {
        let (mut items, mut node) =
            (items.into_iter().peekable(), Node { span, ..Node::default() });
        let is_first_word = |node: &Node, word: &str| match turn_word(word) {
            Some(_) => node.turn.is_none(),
            None => node.name.is_none() && numeral(word).is_none(),
        };
        while let Some(word) =
            items.next_if(|item| item.word().is_some_and(|word| is_first_word(&node, word)))
        {
            match word.word().and_then(turn_word) {
                None => node.name = name(word),
                turn => node.turn = turn,
            }
        }
        let mut rest = items.collect_vec();
        let has_value = match rest.as_slice() {
            [first, ..] if first.is_container() || first.word().is_some() => false,
            [_] => node.turn.is_none() || node.name.is_some(),
            [_, last] if is_children(last) || matches!(last.kind, Kind::Nothing) => true,
            [
                first @ Literal { kind: Kind::Number(_), .. },
                Literal { kind: Kind::List(inner, items), .. },
            ] if node.name.is_some() && !self.has_slot && !is_name_first(items) => {
                if (open, *inner) != ('(', '[') {
                    return Err(Fault::new(
                        "this number may be the node's own value or its first leaf",
                    )
                    .hint("write ('B', 0, [3, 12]) for a value, or ('B', [0, [3, 12]]) for a leaf")
                    .at(first.span));
                }
                true
            }
            [first, ..] => self.has_slot || first.number().is_none(),
            [] => false,
        };
        if has_value {
            node.value = worth(&rest.remove(0))?;
            rest.pop_if(|last| matches!(last.kind, Kind::Nothing));
        }
        if let [Literal { kind: Kind::List(_, items), .. }] = rest.as_mut_slice()
            && !is_name_first(items)
        {
            rest = std::mem::take(items);
        }
        Ok(Node { children: self.all(rest)?, ..node })
    }

    fn object(self, entries: Vec<Entry<'_>>, span: Span) -> Result<Node<'_>, Fault> {
        let (mut node, mut weights) = (Node { span, ..Node::default() }, Vec::new());
        let (mut id, mut unnamed, mut stray) = (None, Vec::new(), None);
        for entry in entries {
            match (key(&entry.key), entry.value.kind) {
                (Key::Value, Kind::Number(value)) => node.value = Some(value.into()),
                (_, Kind::Nothing) => {}
                (Key::Children, Kind::List(_, items)) => node.children = self.all(items)?,
                (Key::Children, Kind::Object(inner)) if !is_node(&inner) => {
                    node.children = self.by_name(inner)?;
                }
                (key, kind) => {
                    let entry = Entry { value: Literal { kind, ..entry.value }, ..entry };
                    node.turn = node.turn.or(turn_of(&entry));
                    match key {
                        Key::Children => node.children = vec![self.node(entry.value)?],
                        Key::Value
                            if entry.value.word().is_some_and(|word| numeral(word).is_none()) =>
                        {
                            id = name(entry.value);
                        }
                        Key::Value => node.value = worth(&entry.value)?,
                        Key::Name => node.name = name(entry.value),
                        Key::Id => id = name(entry.value),
                        Key::Weight => node.weight = Some(probability(&entry.value)?),
                        Key::Other if entry.key == "p" => {
                            node.weight = probability(&entry.value).ok();
                        }
                        Key::Weights => {
                            weights = entry
                                .value
                                .items()
                                .unwrap_or_default()
                                .iter()
                                .map(probability)
                                .try_collect()?;
                        }
                        _ if holds_nodes(&entry) => unnamed.push(entry),
                        Key::Other if ["data", "v", "key"].contains(&&*entry.key) => {
                            stray = entry.value.number().cloned();
                        }
                        _ => {}
                    }
                }
            }
        }
        // One entry such as `moves` holds all the children. Of several, each is one child.
        let are_several = unnamed.len() > 1;
        for entry in if node.children.is_empty() { unnamed } else { Vec::new() } {
            let is_one = are_several || key(&entry.key) == Key::Child;
            match entry.value.kind {
                Kind::Object(ref entries) if is_one && !is_node(entries) => {
                    node.children.push(self.entry(entry, true)?);
                }
                Kind::List(..) if is_one => node.children.push(self.node(entry.value)?),
                Kind::List(_, items) => node.children.extend(self.all(items)?),
                Kind::Object(entries) if !is_node(&entries) => {
                    node.children.extend(self.by_name(entries)?);
                }
                _ => node.children.push(self.node(entry.value)?),
            }
        }
        if !weights.is_empty() && weights.len() != node.children.len() {
            return Err(
                Fault::new("this node needs one probability for each of its children").at(span)
            );
        }
        node.children
            .iter_mut()
            .zip(weights)
            .for_each(|(child, weight)| child.weight = Some(weight));
        node.value = node.value.or(stray.map(Worth::Score));
        (node.turn, node.name) = match node.name.or(id) {
            Some(name)
                if node.turn.is_none()
                    && !node.children.is_empty()
                    && turn_word(&name).is_some() =>
            {
                (turn_word(&name), None)
            }
            name => (node.turn, name),
        };
        Ok(node)
    }
}

/// The children in `(VALUE, [CHILDREN])`.
fn value_first<'l, 'a>(items: &'l [Literal<'a>]) -> Option<&'l [Literal<'a>]> {
    let [value, children, more @ ..] = items else { return None };
    let is_value = matches!(value.kind, Kind::Number(_) | Kind::Nothing);
    let is_padding = |item: &Literal| item.items().is_some_and(<[_]>::is_empty);
    children.items().filter(|_| is_value && more.iter().all(is_padding))
}

/// The same, where the brackets tell: round ones for the node, and square ones for its children.
fn record<'l, 'a>(node: &'l Literal<'a>) -> Option<&'l [Literal<'a>]> {
    let Kind::List('(', items) = &node.kind else { return None };
    value_first(items).filter(|_| matches!(items[1].kind, Kind::List('[', _)))
}

/// Whether this is a list of nodes that each start with a name.
fn is_children(list: &Literal) -> bool {
    list.items().is_some_and(|all| all.iter().all(|item| item.items().is_some_and(is_name_first)))
}

/// Whether a list starts with its own name. One of nothing but names lists its children, and a
/// bare name beside numbers is an unknown leaf.
pub fn is_name_first(items: &[Literal]) -> bool {
    let Some((first, rest)) = items.split_first() else { return false };
    let Some(word) = first.word().filter(|word| numeral(word).is_none()) else { return false };
    let is_quoted = matches!(first.kind, Kind::Text(_));
    let is_named_too = |item: &Literal| {
        item.items().and_then(<[_]>::first).is_some_and(|first| first.word().is_some())
    };
    let has_more = rest.iter().any(|item| item.word().is_none());
    (turn_word(word).is_some() && !rest.is_empty())
        || (is_quoted && has_more)
        || (has_more && rest.iter().all(is_named_too))
}

/// Whether an entry with a key of its own, such as `left` or `moves`, holds children.
fn holds_nodes(entry: &Entry) -> bool {
    let is_one = |literal: &Literal| literal.entries().is_some_and(is_node);
    match &entry.value.kind {
        _ if key(&entry.key) == Key::Child => true,
        _ if ["moves", "next", "nodes"].contains(&&*entry.key) => true,
        Kind::List(_, items) => items.iter().any(is_one),
        Kind::Object(entries) => {
            let is_child = |entry: &Entry| is_one(&entry.value) || key(&entry.key) == Key::Child;
            is_node(entries) || entries.iter().any(is_child)
        }
        _ => false,
    }
}

pub fn name(literal: Literal<'_>) -> Option<Cow<'_, str>> {
    match literal.kind {
        Kind::Text(text) => Some(text).filter(|text| !text.is_empty()),
        Kind::Name(name) => Some(name.into()),
        Kind::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}

/// A number, a payoff, or nothing.
fn worth(literal: &Literal) -> Result<Option<Worth>, Fault> {
    let number = |literal: &Literal| {
        let number = literal.number().cloned().map(Ok).or_else(|| numeral(literal.word()?));
        number
            .unwrap_or_else(|| Err(Fault::new("a number is needed here")))
            .map_err(|fault| fault.at(literal.span))
    };
    match &literal.kind {
        Kind::Nothing => Ok(None),
        Kind::List(_, entries) if !entries.is_empty() => {
            entries.iter().map(number).process_results(|entries| Some(Worth::payoff(entries)))
        }
        _ => number(literal).map(|score| Some(score.into())),
    }
}

fn probability(literal: &Literal) -> Result<Num, Fault> {
    let given = literal.number().cloned().map(Ok).or_else(|| weight(literal.word()?));
    let found = || excerpt(literal.word().unwrap_or("this"));
    given
        .unwrap_or_else(|| Err(Fault::new(format!("`{}` is not a probability", found()))))
        .map_err(|fault| fault.at(literal.span))
}
