//! Which literals of a text are trees, and which belong together.

use super::graph::{Graph, Node};
use super::literal::{Entry, Kind, Literal};
use super::shape::{Key, Shape, is_name_first, is_node, key, name, turn_of, turn_word};
use super::source::{Statement, statements};
use super::{Shaping, Text, Told};
use crate::tree::{Cause, Fault, GameTree, Note, Num, Span, Turn, attempt, excerpt, guard};
use itertools::Itertools;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// How many statements away from its tree a dict of values may stand.
const NEAR: usize = 16;

/// A literal, with what the object around it says of it.
struct Part<'a> {
    name: Option<Cow<'a, str>>,
    literal: Result<Literal<'a>, Fault>,
    /// Whether it has enough numbers to have been meant for a tree.
    is_likely: bool,
    root: Option<Node<'a>>,
    turn: Option<Turn>,
}

/// What a part turns out to be.
enum Found<'a> {
    Row(Vec<GameTree>),
    Graph(Box<Graph<'a>>, Told),
    Values(HashMap<Cow<'a, str>, (Num, Span)>),
    Turns(HashMap<Cow<'a, str>, Turn>),
    Nothing,
}

/// `None` if the text has no literal that looks like a tree.
pub fn read(text: Text, shaping: &Shaping) -> Option<Result<Vec<GameTree>, Fault>> {
    let mut parts = Vec::new();
    let all = match statements(text) {
        Ok(all) => all,
        Err(fault) => return Some(Err(fault)),
    };
    let is_alone = all.len() == 1 && text.lines().nth(1).is_none();
    for Statement { name, literal, numbers, is_used } in all {
        let is_open = literal.as_ref().is_err_and(|fault| fault.is(Cause::Unfinished));
        if !is_used && literal.as_ref().map_or(true, Literal::is_container) {
            let is_likely = numbers >= 4 || is_alone || is_open || name.is_none();
            unwrap(Part { name, literal, is_likely, root: None, turn: None }, 0, &mut parts);
        }
    }
    trees(parts, shaping, text.span(text.body())).transpose()
}

/// Whether an object only wraps a tree, as `{"root": …}` and `{"title": …, "tree": …}` do.
fn wraps(entries: &[Entry], depth: usize) -> bool {
    let holds_tree = |entry: &Entry| match (key(&entry.key), entry.value.entries()) {
        (Key::Root, Some(inner)) => {
            is_node(inner) || entries.iter().any(|other| turn_of(other).is_some())
        }
        (Key::Root, None) => !entry.value.is_container() && entry.value.number().is_none(),
        (Key::Part, _) => entry.value.is_container(),
        (Key::Other, Some(inner)) => depth < 2 && wraps(inner, depth + 1),
        _ => false,
    };
    !entries.iter().any(|entry| key(&entry.key) == Key::Children)
        && entries.iter().take(100).any(holds_tree)
}

/// Whether a list or an object holds several trees that are each written whole.
fn are_trees<'l, 'a: 'l>(mut items: impl Iterator<Item = &'l Literal<'a>>) -> bool {
    let has_own_children = |entry: &Entry| {
        let first = entry.value.items().and_then(<[_]>::first);
        key(&entry.key) == Key::Children && first.is_some_and(Literal::is_container)
    };
    items.all(|item| {
        item.entries()
            .is_some_and(|entries| entries.iter().any(has_own_children) || wraps(entries, 0))
    })
}

/// Adds `part` to `parts`, or else the parts that it wraps.
fn unwrap<'a>(part: Part<'a>, depth: usize, parts: &mut Vec<Part<'a>>) {
    let Part { name, literal: Ok(Literal { kind, span }), is_likely, root, turn } = part else {
        return parts.push(part);
    };
    let within =
        |name, literal, root, turn| Part { name, literal: Ok(literal), is_likely, root, turn };
    match kind {
        Kind::List(_, items) if depth < 8 && !items.is_empty() && are_trees(items.iter()) => {
            for item in items {
                unwrap(within(None, item, None, turn), depth + 1, parts);
            }
        }
        Kind::Object(entries)
            if depth < 8
                && (wraps(&entries, 0)
                    || (entries.len() > 1
                        && !is_node(&entries)
                        && are_trees(entries.iter().map(|entry| &entry.value)))) =>
        {
            let turn = entries.iter().find_map(turn_of).or(turn);
            let (inner, facts): (Vec<_>, Vec<_>) =
                entries.into_iter().partition(|entry| entry.value.is_container());
            let (roots, facts): (Vec<_>, Vec<_>) =
                facts.into_iter().partition(|entry| key(&entry.key) == Key::Root);
            let root = roots.into_iter().find_map(|Entry { value, .. }| {
                Some(Node::reference(self::name(value.clone())?, value.span))
            });
            let is_named = |entry: &Entry| matches!(key(&entry.key), Key::Part | Key::Root);
            let has_parts = inner.iter().any(is_named);
            if root.is_some() && !has_parts {
                let leaves = facts.into_iter().filter(|entry| entry.value.number().is_some());
                let table =
                    Literal { kind: Kind::Object(inner.into_iter().chain(leaves).collect()), span };
                return parts.push(within(name, table, root, turn));
            }
            let holds_one = |entry: &Entry| {
                entry.value.entries().is_some_and(|entries| wraps(entries, 0) || is_node(entries))
            };
            for entry in inner.into_iter().filter(|entry| has_parts || holds_one(entry)) {
                let name = if is_named(&entry) { name.clone() } else { Some(entry.key.clone()) };
                let is_likely = is_likely && (is_named(&entry) || !has_parts);
                unwrap(
                    Part { is_likely, ..within(name, entry.value, root.clone(), turn) },
                    depth + 1,
                    parts,
                );
            }
        }
        kind => parts.push(within(name, Literal { kind, span }, root, turn)),
    }
}

fn trees(parts: Vec<Part>, shaping: &Shaping, whole: Span) -> Result<Option<Vec<GameTree>>, Fault> {
    let (mut found, mut about) = (Vec::new(), Vec::new());
    let mut parts = parts.into_iter().peekable();
    while let Some(Part { name, literal, is_likely, root, turn }) = parts.next() {
        guard::poll()?;
        let span = literal.as_ref().map_or(whole, |literal| literal.span);
        let edges =
            parts.next_if(|next| literal.as_ref().is_ok_and(is_node_set) && next.literal.is_ok());
        found.push(attempt(literal.and_then(|literal| match edges {
            Some(edges) => sets(&literal, &edges.literal?),
            None => classify(literal, root, turn),
        }))?);
        about.push((name, is_likely, span, turn));
    }
    let (mut trees, mut passed, mut used) = (Vec::new(), Vec::new(), HashSet::new());
    for (at, (name, is_likely, span, turn)) in about.iter().enumerate() {
        let name = name.as_deref();
        let root = shaping
            .root
            .or(turn.and_then(|turn| if let Turn::Side(side) = turn { Some(side) } else { None }));
        let shaping = Shaping { root, ..shaping.clone() };
        let (tree, is_game) = match std::mem::replace(&mut found[at], Ok(Found::Nothing)) {
            Ok(Found::Row(leaves)) => (super::row(leaves, &shaping, name, *span), false),
            Ok(Found::Graph(mut graph, mut told)) => {
                if let Some(values) = complete(&mut graph, &found, at, &mut used) {
                    told.words.extend(
                        about[values]
                            .0
                            .iter()
                            .map(|name| format!(" whose values are in `{}`", excerpt(name))),
                    );
                }
                let is_tree = *is_likely
                    || graph.is_game()
                    || !graph.values.is_empty()
                    || graph.unvalued().next().is_none();
                let tree = graph.tree(&shaping, told, name, whole);
                if !is_tree && tree.is_ok() {
                    continue;
                }
                (tree, graph.is_game())
            }
            Ok(apart) => {
                found[at] = Ok(apart);
                continue;
            }
            Err(fault) => (Err(fault), false),
        };
        match attempt(tree)? {
            Ok(tree) => trees.push(tree),
            Err(fault)
                if is_game || name.is_none() && *is_likely || fault.is(Cause::Unfinished) =>
            {
                return Err(fault);
            }
            Err(fault) if *is_likely || fault.is(Cause::Incomplete) => passed.push((name, fault)),
            Err(_) => {}
        }
    }
    let values = found.iter().zip(&about).find(|(found, _)| matches!(found, Ok(Found::Values(_))));
    match (trees.last_mut(), passed.first()) {
        (None, Some((_, fault))) => Err(fault.clone()),
        (None, None) => values.map_or(Ok(None), |(_, (_, _, span, _))| {
            Err(Fault::new("these are the values of leaves, and there is no tree for them")
                .hint("add a dict of children, as in {'A': ['B', 'C']}")
                .cause(Cause::Incomplete)
                .at(*span))
        }),
        (Some(last), _) => {
            *last = with_passed(last, &passed);
            Ok(Some(trees))
        }
    }
}

/// `tree`, whose report is also to tell of what looked like a tree and was none.
fn with_passed(tree: &GameTree, passed: &[(Option<&str>, Fault)]) -> GameTree {
    let Some(mut from) = tree.provenance().filter(|_| !passed.is_empty()) else {
        return tree.clone();
    };
    for (name, fault) in passed.iter().take(3) {
        let name = excerpt(name.unwrap_or("a literal"));
        from.text.extend([". `", &name, "` is passed over: ", &fault.details().message]);
    }
    tree.noted(Note::Imported(from))
}

/// Gives `graph` the values and the turns that are listed near it, and tells where the values are.
fn complete<'a>(
    graph: &mut Graph<'a>,
    found: &[Result<Found<'a>, Fault>],
    at: usize,
    used: &mut HashSet<usize>,
) -> Option<usize> {
    let near = || {
        (at.saturating_sub(NEAR)..found.len().min(at + NEAR))
            .sorted_by_key(|other| other.abs_diff(at))
    };
    let turns = near().find_map(|other| match &found[other] {
        Ok(Found::Turns(turns)) if turns.keys().any(|name| graph.has(name)) => Some(turns),
        _ => None,
    });
    graph.turns = turns.cloned().unwrap_or_default();
    let values = near().filter_map(|other| match &found[other] {
        Ok(Found::Values(values)) => Some((
            other,
            values,
            graph.unvalued().filter(|name| values.contains_key(*name)).count(),
        )),
        _ => None,
    });
    let (best, values, _) = values
        .filter(|(.., given)| *given > 0)
        .min_by_key(|(other, _, given)| (usize::MAX - given, used.contains(other)))?;
    graph.values.clone_from(values);
    used.insert(best);
    Some(best)
}

fn classify<'a>(
    literal: Literal<'a>,
    root: Option<Node<'a>>,
    turn: Option<Turn>,
) -> Result<Found<'a>, Fault> {
    let (shape, span) = (Shape::of(&literal), literal.span);
    let nested = |node: Node<'a>, told| {
        Ok(Found::Graph(Graph::nested(Node { turn: node.turn.or(turn), ..node })?.into(), told))
    };
    let table = |nodes, told| Ok(Found::Graph(Box::new(Graph::new(nodes)?.rooted(root)), told));
    let is_listed =
        |item: &Literal| item.entries().is_some_and(|entries| entries.iter().any(is_link));
    match literal.kind {
        Kind::List(_, items) if items.is_empty() => Ok(Found::Nothing),
        Kind::Object(entries) if entries.is_empty() => Ok(Found::Nothing),
        Kind::List(_, items) if items.iter().all(|item| item.number().is_some()) => {
            let leaf = |item: &Literal| Some(GameTree::leaf(item.number()?.clone(), item.span));
            Ok(Found::Row(items.iter().filter_map(leaf).collect()))
        }
        Kind::List(_, items)
            if items.iter().any(is_listed) && items.iter().all(|item| item.entries().is_some()) =>
        {
            table(listed_nodes(items)?, Told::new("objects", "a list of nodes"))
        }
        Kind::List(_, ref items) if is_name_first(items) => {
            nested(shape.node(literal)?, Told::new("name-first", "lists with the name first"))
        }
        Kind::Object(ref entries) if is_node(entries) => {
            nested(shape.node(literal)?, Told::new("objects", "objects"))
        }
        Kind::Object(entries) if entries.iter().all(|entry| entry.value.number().is_some()) => {
            let value = |entry: Entry<'a>| {
                Some((entry.key, (entry.value.number()?.clone(), entry.value.span)))
            };
            Ok(Found::Values(entries.into_iter().filter_map(value).collect()))
        }
        Kind::Object(entries) if entries.iter().all(|entry| entry.value.word().is_some()) => {
            Ok(Found::Turns(
                entries
                    .into_iter()
                    .filter_map(|entry| Some((entry.key, turn_word(entry.value.word()?)?)))
                    .collect(),
            ))
        }
        Kind::Object(entries) => {
            let is_numbered =
                entries.len() > 1 && entries.iter().all(|entry| entry.key.parse::<i64>().is_ok());
            let has_objects = entries.iter().any(|entry| entry.value.entries().is_some());
            let has_nodes = entries.iter().any(|entry| entry.value.entries().is_some_and(is_node));
            let (shape, is_one) = (Shape::numbered(is_numbered), entries.len() == 1);
            let mut nodes: Vec<Node> =
                entries.into_iter().map(|entry| shape.entry(entry, is_one)).try_collect()?;
            let is_linked = nodes.iter().flat_map(Node::all).any(|node| node.target().is_some());
            match () {
                () if is_one => nested(nodes.remove(0), Told::new("objects", "nested names")),
                () if has_objects && !is_linked => nested(
                    Node { children: nodes, span, ..Node::default() },
                    Told::new("objects", "nested names"),
                ),
                () if has_nodes => table(nodes, Told::new("objects", "a table of nodes")),
                () => table(nodes, Told::new("dict", "a dict of children")),
            }
        }
        _ => nested(shape.node(literal)?, Told::new("lists", "nested lists")),
    }
}

/// Whether an entry names a node's parent or its children, which are then given elsewhere.
fn is_link(entry: &Entry) -> bool {
    let first = entry.value.items().and_then(<[_]>::first);
    key(&entry.key) == Key::Parent
        || (key(&entry.key) == Key::Children && first.is_some_and(|first| first.word().is_some()))
}

/// The nodes of a flat list of objects, each of which names its children or its parent.
fn listed_nodes(items: Vec<Literal<'_>>) -> Result<Vec<Node<'_>>, Fault> {
    let mut nodes = Vec::new();
    let mut families: HashMap<Cow<str>, Vec<Node>> = HashMap::new();
    for item in items {
        let of = |wanted| {
            name(item.entries()?.iter().find(|entry| key(&entry.key) == wanted)?.value.clone())
        };
        let (id, parent, span) = (of(Key::Id), of(Key::Parent), item.span);
        let mut node = Shape::default().node(item)?;
        let id = id
            .or(node.name)
            .ok_or_else(|| Fault::new("this node needs an id or a name").at(span))?;
        if let Some(parent) = parent {
            families.entry(parent).or_default().push(Node::reference(id.clone(), span));
        }
        node.name = Some(id);
        nodes.push(node);
    }
    for node in nodes.iter_mut().filter(|node| node.children.is_empty()) {
        node.children = node.name.as_ref().and_then(|id| families.remove(id)).unwrap_or_default();
    }
    Ok(nodes)
}

fn pairs<'l, 'a>(
    set: &'l Literal<'a>,
) -> impl Iterator<Item = Result<&'l [Literal<'a>; 2], Fault>> {
    let pair = |item: &'l Literal<'a>| {
        let pair = item.items().and_then(|items| items.try_into().ok());
        pair.ok_or_else(|| Fault::new("a pair such as (A,B) is needed here").at(item.span))
    };
    set.items().unwrap_or_default().iter().map(pair)
}

/// Whether this is `{(A,MAX),(B,MIN)}`.
fn is_node_set(set: &Literal) -> bool {
    pairs(set)
        .next()
        .is_some_and(|pair| pair.is_ok_and(|[_, turn]| turn.word().and_then(turn_word).is_some()))
}

/// `{(A,MAX),(B,MIN)} {(A,B),(B,3)}`.
fn sets<'a>(nodes: &Literal<'a>, edges: &Literal<'a>) -> Result<Found<'a>, Fault> {
    let named = |literal: &Literal<'a>| {
        name(literal.clone()).ok_or_else(|| Fault::new("a name is needed here").at(literal.span))
    };
    let mut children: HashMap<Cow<str>, Vec<Node>> = HashMap::new();
    let mut all = Vec::new();
    for pair in pairs(nodes) {
        let [node, turn] = pair?;
        let turn = turn
            .word()
            .and_then(turn_word)
            .ok_or_else(|| Fault::new("MAX or MIN is needed here").at(turn.span))?;
        children.insert(named(node)?, Vec::new());
        all.push(Node { turn: Some(turn), ..Node::named(named(node)?, node.span) });
    }
    for pair in pairs(edges) {
        let [parent, child] = pair?;
        let family = children.get_mut(&named(parent)?).ok_or_else(|| {
            Fault::new("this node is missing from the first set")
                .hint("list it there with MAX or MIN")
                .at(parent.span)
        })?;
        family.push(Node::reference(named(child)?, child.span));
    }
    for node in &mut all {
        node.children =
            node.name.as_ref().and_then(|name| children.remove(name)).unwrap_or_default();
    }
    Ok(Found::Graph(Graph::new(all)?.into(), Told::new("sets", "sets of nodes and edges")))
}
