//! Which literals of a text are trees, and which belong together.

use super::graph::{Graph, Node};
use super::literal::{Entry, Kind, Literal, Reader, gap, numeral};
use super::shape::{
    Key, Shape, is_heading, is_name_first, is_node, is_remark, is_short, key, name, turn_of,
    turn_word,
};
use super::source::{Setting, Statement, statements};
use super::stated::Stated;
use super::{Shaping, Text, Told};
use crate::tree::{
    Branching, Cause, Doubt, Fault, GameTree, Note, Num, Span, Spelling, Tag, Turn, attempt,
    excerpt, guard,
};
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
    stated: Stated,
}

/// What a part turns out to be.
enum Found<'a> {
    /// The leaves, and their branching if the list shows it.
    Row(Vec<GameTree>, Option<Branching>),
    Graph(Box<Graph<'a>>, Told),
    Values(HashMap<Cow<'a, str>, (Num, Span)>),
    Turns(HashMap<Cow<'a, str>, Turn>),
    Nothing,
}

/// `None` if the text has no literal that looks like a tree.
pub fn read(text: Text, shaping: &Shaping) -> Option<Result<Vec<GameTree>, Fault>> {
    let mut parts = Vec::new();
    let (all, settings) = match statements(text) {
        Ok(all) => all,
        Err(fault) => return Some(Err(fault)),
    };
    let is_alone = all.len() == 1 && text.lines().nth(1).is_none();
    for Statement { name, literal, numbers, is_used } in all {
        let is_open = literal.as_ref().is_err_and(|fault| fault.is(Cause::Unfinished));
        let is_data = |literal: &Literal| {
            literal.is_container()
                && name.as_ref().is_none_or(|name| Stated::of(name, literal).is_none())
        };
        if !is_used && literal.as_ref().map_or(true, is_data) {
            let is_likely = numbers >= 4 || is_alone || is_open || name.is_none();
            let stated = Stated::default();
            unwrap(
                Part { name, literal, is_likely, root: None, turn: None, stated },
                0,
                &mut parts,
            );
        }
    }
    trees(parts, &settings, shaping, text.span(text.body())).transpose()
}

/// `leaves: [3, 5, 6, 9]`. In our notation that is one node with a label, so it stays one, with a doubt.
pub fn labelled_row(text: Text, shaping: &Shaping) -> Option<Result<GameTree, Fault>> {
    let (label, list) = text.body().trim_start().split_once(':')?;
    let list =
        Some(list.trim_start()).filter(|list| list.starts_with('[') && key(label) == Key::Part)?;
    let (rest, list) = Reader::new(text).read(list).ok()?;
    let leaves = leaves(list.items().filter(|_| gap(rest).is_empty())?)?;
    let branching = Branching::fitting(leaves.len()).next()?;
    if shaping.branching.is_some() {
        return Some(super::row(leaves, shaping, Some(label), list.span));
    }
    let text = format!(
        "the {} numbers are read as the children of one node. For a tree of branching {branching}, \
         write `{label} =` in place of `{label}:`",
        leaves.len()
    );
    let doubt = Note::Doubt(Doubt { kind: "branching", text });
    let tree = GameTree::list(shaping.side(), Spelling::List, leaves, None, list.span);
    Some(tree.map(|tree| tree.noted(doubt).tagged(Tag::label(label))))
}

/// `items` as leaves, if all are numbers.
fn leaves(items: &[Literal]) -> Option<Vec<GameTree>> {
    items.iter().map(|item| Some(GameTree::leaf(item.number()?.clone(), item.span))).collect()
}

/// A row of leaves. Before them may stand a `None` for each inner node, as in a heap.
fn row<'a>(items: &[Literal]) -> Option<Found<'a>> {
    let inner = items.iter().take_while(|item| matches!(item.kind, Kind::Nothing)).count();
    let leaves = leaves(&items[inner..])?;
    // A heap may leave its place 0 empty.
    let fits = |base: &usize| {
        inner.checked_sub((leaves.len() - 1) / (base - 1)).is_some_and(|spare| spare < 2)
    };
    let branching = match inner {
        0 => None,
        _ => Some(Branching::Even(Branching::fitting(leaves.len()).find(fits)?)),
    };
    Some(Found::Row(leaves, branching))
}

/// Whether an entry of an outermost object tells of the tree, and is no node of it.
fn is_aside(entry: &Entry) -> bool {
    is_remark(entry)
        || (key(&entry.key) != Key::Root && Stated::of(&entry.key, &entry.value).is_some())
}

/// Whether the key of `entry` is only the title of a tree, as in `{"game": {"A": …}}`.
fn is_titled(entry: &Entry) -> bool {
    let inner = entry.value.entries().filter(|inner| !is_node(inner)).unwrap_or_default();
    let refers = |entry: &Entry| {
        entry.value.items().is_some_and(|all| all.iter().all(|item| item.word().is_some()))
    };
    match inner.iter().filter(|entry| !is_aside(entry)).exactly_one() {
        Ok(root) => root.value.is_container() && is_heading(&entry.key, &root.key),
        Err(mut all) => is_heading(&entry.key, "") && all.any(refers),
    }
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
    let Part { name, literal: Ok(Literal { mut kind, span }), is_likely, root, turn, mut stated } =
        part
    else {
        return parts.push(part);
    };
    if let Kind::Object(entries) = &mut kind
        && (wraps(entries, 0) || !is_node(entries))
        && entries.iter().any(|entry| entry.value.is_container() && !is_aside(entry))
    {
        let own = entries.iter().filter_map(|entry| Stated::of(&entry.key, &entry.value));
        stated = own.chain([stated]).collect();
        let is_wrapper = wraps(entries, 0);
        entries.retain(|entry| !is_aside(entry) || (is_wrapper && turn_of(entry).is_some()));
    }
    let within = |name, literal, root, turn| Part {
        name,
        literal: Ok(literal),
        is_likely,
        root,
        turn,
        stated: stated.clone(),
    };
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
            let is_object = |item: &Literal| item.entries().is_some();
            let has_objects =
                |entry: &&Entry| entry.value.items().is_some_and(|all| all.iter().any(is_object));
            if inner.iter().filter(|entry| is_named(entry)).all(|entry| {
                has_objects(&entry)
                    && !entry.value.items().is_some_and(|all| all.iter().any(is_listed))
            }) && let Some(edges) = inner.iter().find(|entry| names_edges(&entry.key))
            {
                let fault = Fault::new("a list of edges beside a list of nodes is not read").hint(
                    "name the children in each node, as in {'id': 'A', 'children': ['B', 'C']}",
                );
                let part = within(None, edges.value.clone(), None, turn);
                return parts.push(Part { literal: Err(fault.at(edges.span)), ..part });
            }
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
        Kind::Object(mut entries) if depth < 8 && entries.len() == 1 && is_titled(&entries[0]) => {
            let Entry { key, value, .. } = entries.remove(0);
            unwrap(within(Some(key), value, root, turn), depth + 1, parts);
        }
        kind => parts.push(within(name, Literal { kind, span }, root, turn)),
    }
}

fn trees(
    parts: Vec<Part>,
    settings: &[Setting],
    shaping: &Shaping,
    whole: Span,
) -> Result<Option<Vec<GameTree>>, Fault> {
    let (mut found, mut about) = (Vec::new(), Vec::new());
    let is_by_number =
        |entry: &Entry| entry.key.parse::<i64>().is_ok() && entry.value.number().is_some();
    let has_numbered_values = parts
        .iter()
        .filter_map(|part| part.literal.as_ref().ok()?.entries())
        .any(|entries| !entries.is_empty() && entries.iter().all(is_by_number));
    let mut parts = parts.into_iter().peekable();
    while let Some(Part { name, literal, is_likely, root, turn, stated }) = parts.next() {
        guard::poll()?;
        let span = literal.as_ref().map_or(whole, |literal| literal.span);
        let edges =
            parts.next_if(|next| literal.as_ref().is_ok_and(is_node_set) && next.literal.is_ok());
        let is_likely = is_likely || edges.as_ref().is_some_and(|edges| edges.is_likely);
        found.push(attempt(literal.and_then(|literal| match edges {
            Some(edges) => sets(&literal, &edges.literal?),
            None if is_edge_list(&literal, name.as_deref(), has_numbered_values) => {
                edge_list(&literal, root)
            }
            None => classify(literal, root, turn),
        }))?);
        about.push((name, is_likely, span, stated));
    }
    let is_tree =
        |found: &Result<Found, Fault>| matches!(found, Ok(Found::Row(..) | Found::Graph(..)));
    let starts = found.iter().positions(is_tree).map(|at| about[at].2.start as usize).collect_vec();
    let (mut trees, mut passed, mut used) = (Vec::new(), Vec::new(), HashSet::new());
    for (at, (name, is_likely, span, stated)) in about.iter().enumerate() {
        let name = name.as_deref();
        let around = settings_for(span.start as usize, &starts, settings);
        let stated: Stated = [stated.clone()].into_iter().chain(around).collect();
        let (tree, is_game) = match std::mem::replace(&mut found[at], Ok(Found::Nothing)) {
            Ok(Found::Row(leaves, own)) => {
                let branching = stated.branching(leaves.len()).filter(|_| *is_likely);
                let branching = shaping.branching.clone().or(own).or(branching);
                let shaping = Shaping { root: shaping.root.or(stated.root), branching };
                (super::row(leaves, &shaping, name, *span), false)
            }
            Ok(Found::Graph(mut graph, mut told)) => {
                graph.first = stated.root;
                let values = complete(&mut graph, &found, at, &mut used).map_err(|both| {
                    let [one, other] =
                        both.map(|at| excerpt(about[at].0.as_deref().unwrap_or("{…}")));
                    Fault::new(format!(
                        "both `{one}` and `{other}` give values to the leaves of this tree"
                    ))
                    .hint("remove the one that is not meant, or make it a comment")
                    .at(*span)
                })?;
                if let Some(values) = values {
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
                let tree = graph.tree(shaping, told, name, whole);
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

/// What holds for the tree at byte `start`, the weightiest first. Trees begin at `starts`. Where
/// the first of them has no setting above it, each is taken to have its own below.
fn settings_for(start: usize, starts: &[usize], settings: &[Setting]) -> Vec<Stated> {
    let (above, below) = settings.split_at(settings.partition_point(|one| one.start < start));
    let next = starts.get(starts.partition_point(|other| *other <= start));
    let above = above.iter().rev().take(NEAR);
    let below = below.iter().take(NEAR).take_while(|one| next.is_none_or(|next| one.start < *next));
    let near = match settings.first().map(|first| &first.start) > starts.first() {
        true => below.chain(above).collect_vec(),
        false => above.chain(below).collect_vec(),
    };
    near.iter().filter(|one| one.scope.contains(&start)).map(|one| one.stated.clone()).collect()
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
/// Fails with the places of two dicts of values that fit it equally well.
fn complete<'a>(
    graph: &mut Graph<'a>,
    found: &[Result<Found<'a>, Fault>],
    at: usize,
    used: &mut HashSet<usize>,
) -> Result<Option<usize>, [usize; 2]> {
    let near = || {
        (at.saturating_sub(NEAR)..found.len().min(at + NEAR))
            .sorted_by_key(|other| other.abs_diff(at))
    };
    let turns = near().find_map(|other| match &found[other] {
        Ok(Found::Turns(turns)) if turns.keys().any(|name| graph.has(name)) => Some(turns),
        _ => None,
    });
    graph.turns = turns.cloned().unwrap_or_default();
    let dicts = near().filter_map(|other| match &found[other] {
        Ok(Found::Values(values)) => Some((other, values)),
        _ => None,
    });
    let dicts = dicts.collect_vec();
    if dicts.is_empty() {
        return Ok(None);
    }
    // The best has the most leaves, then nothing but leaves, and then serves no other tree.
    let leaves: HashSet<&str> = graph.unvalued().collect();
    let given = |values: &HashMap<Cow<str>, _>| {
        leaves.iter().filter(|name| values.contains_key(**name)).count()
    };
    let mut best = dicts.into_iter().filter(|(_, values)| given(values) > 0).max_set_by_key(
        |(other, values)| (given(values), given(values) == values.len(), !used.contains(other)),
    );
    if best.first().is_some_and(|(other, _)| !used.contains(other)) {
        best.sort_by_key(|(other, _)| *other);
    }
    let Some(&(first, values)) = best.first() else { return Ok(None) };
    let differs = |(other, rival): &&(usize, &HashMap<Cow<str>, (Num, Span)>)| {
        !used.contains(other)
            && leaves.iter().any(|name| {
                values.get(*name).map(|(value, _)| value)
                    != rival.get(*name).map(|(value, _)| value)
            })
    };
    // Several dicts are no riddle where later trees take the others.
    let takes_one = |later: &&Result<Found, Fault>| matches!(later, Ok(Found::Graph(later, _)) if later.unvalued().any(|name| leaves.contains(name)));
    let rivals = best.iter().filter(differs).collect_vec();
    if !rivals.is_empty()
        && rivals.len() > found[at..].iter().take(2 * NEAR).filter(takes_one).count()
    {
        return Err([first, rivals[0].0]);
    }
    graph.values.clone_from(values);
    used.insert(first);
    Ok(Some(first))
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
    match literal.kind {
        Kind::List(_, items) if items.is_empty() => Ok(Found::Nothing),
        Kind::Object(entries) if entries.is_empty() => Ok(Found::Nothing),
        Kind::List(_, items) if let Some(row) = row(&items) => Ok(row),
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
            let is_child = |entry: &Entry| {
                key(&entry.key) != Key::Child || !matches!(entry.value.kind, Kind::Nothing)
            };
            let mut nodes: Vec<Node> = entries
                .into_iter()
                .filter(is_child)
                .map(|entry| shape.entry(entry, is_one))
                .try_collect()?;
            let is_linked = nodes.iter().flat_map(Node::all).any(|node| node.target().is_some());
            match () {
                () if nodes.is_empty() => Ok(Found::Nothing),
                () if is_one => nested(nodes.remove(0), Told::new("objects", "nested names")),
                () if !is_linked && let Some(leaf) = odd_leaf(&nodes) => {
                    Err(Fault::new("this entry may be a leaf, or a remark on the tree beside it")
                        .hint("remove it, or put all the nodes under one root")
                        .at(leaf.span))
                }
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

/// A leaf with a word for its name, beside one whole tree whose nodes go by letters.
fn odd_leaf<'n, 'a>(nodes: &'n [Node<'a>]) -> Option<&'n Node<'a>> {
    let is_lettered = |node: &Node| node.name.as_deref().is_none_or(is_short);
    let tree = nodes.iter().filter(|node| !node.children.is_empty()).exactly_one().ok()?;
    nodes.iter().find(|node| !is_lettered(node)).filter(|_| tree.all().all(is_lettered))
}

fn is_listed(item: &Literal) -> bool {
    item.entries().is_some_and(|entries| entries.iter().any(is_link))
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

fn names_edges(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split('_').any(|part| ["edges", "edgelist", "links", "arcs"].contains(&part))
        || name == "edge_list"
}

/// Whether `list` pairs parents with children. Pairs of numbers are nested lists as well, so those
/// need a `name` that says so, or values for their nodes.
fn is_edge_list(list: &Literal, name: Option<&str>, has_values: bool) -> bool {
    let Some(first) = list.items().and_then(|all| all.first()?.items()?.first()) else {
        return false;
    };
    if name.is_some_and(names_edges) {
        return true;
    }
    let ends = |pair: Result<&[Literal; 2], _>| {
        let [parent, child] = pair.ok()?.each_ref().map(|end| {
            Some(end)
                .filter(|end| !end.is_container())
                .cloned()
                .and_then(self::name)
                .map(Cow::into_owned)
        });
        parent.zip(child)
    };
    let may_be = first.word().map_or(has_values, |word| numeral(word).is_none());
    may_be
        && pairs(list).map(ends).collect::<Option<(HashSet<_>, HashSet<_>)>>().is_some_and(
            |(parents, children)| {
                !parents.is_disjoint(&children)
                    && (first.word().is_some() || parents.difference(&children).count() == 1)
            },
        )
}

/// `[('A', 'B'), ('B', 3)]`.
fn edge_list<'a>(edges: &Literal<'a>, root: Option<Node<'a>>) -> Result<Found<'a>, Fault> {
    let (mut nodes, mut places) = (Vec::new(), HashMap::new());
    for pair in pairs(edges) {
        let [parent, child] = pair?;
        let name = named(parent)?;
        let place = *places.entry(name.clone()).or_insert_with(|| {
            nodes.push(Node::named(name, parent.span));
            nodes.len() - 1
        });
        nodes[place].children.push(Node::reference(named(child)?, child.span));
    }
    Ok(Found::Graph(Graph::new(nodes)?.rooted(root).into(), Told::new("sets", "a list of edges")))
}

fn named<'a>(literal: &Literal<'a>) -> Result<Cow<'a, str>, Fault> {
    name(literal.clone()).ok_or_else(|| Fault::new("a name is needed here").at(literal.span))
}

/// Whether this is `{(A,MAX),(B,MIN)}`.
fn is_node_set(set: &Literal) -> bool {
    pairs(set)
        .next()
        .is_some_and(|pair| pair.is_ok_and(|[_, turn]| turn.word().and_then(turn_word).is_some()))
}

/// `{(A,MAX),(B,MIN)} {(A,B),(B,3)}`.
fn sets<'a>(nodes: &Literal<'a>, edges: &Literal<'a>) -> Result<Found<'a>, Fault> {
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
