//! The trees of one item: one for each different way in which the file searches it.

use super::DataItem;
use super::classify::Found;
use crate::base::{Fault, Span, excerpt};
use crate::import::build::build;
use crate::import::graph::{Graph, GraphNode};
use crate::import::program::SearchCall;
use crate::import::shaping::{Account, Shaping};
use crate::import::stated::{Fact, Stated};
use crate::import::{Text, row};
use crate::search::Side;
use crate::tree::{Branching, GameTree, Note, reshape};
use itertools::Itertools;

/// The trees of `item`, by its `calls`. What is stated `beside` it counts where they say nothing.
pub fn readings(
    item: &mut DataItem,
    calls: &[SearchCall],
    beside: &Stated,
    shaping: &Shaping,
    text: Text,
) -> Result<Vec<GameTree>, Fault> {
    let no_call = [SearchCall::default()];
    let calls = if calls.is_empty() { &no_call } else { calls };
    let name = item.around.name.as_deref();
    let trees = match &mut item.found {
        Ok(Found::Row(leaves, own)) => {
            let beside = if item.around.is_likely {
                beside.clone()
            } else {
                Stated { root: beside.root.clone(), ..Stated::default() }
            };
            let given =
                Shaping { branching: shaping.branching.clone().or(own.clone()), ..shaping.clone() };
            let shapings = row_shapings(leaves.len(), calls, &beside, &given)?;
            shapings
                .iter()
                .map(|shaping| row(leaves.clone(), shaping, name, item.span))
                .try_collect()?
        }
        Ok(Found::Graph(graph, account)) => {
            account.name = name.map(str::to_owned);
            graph_trees(graph, account, calls, beside, shaping, text.span(text.body()))?
        }
        Ok(_) => Vec::new(),
        Err(fault) => return Err(fault.clone()),
    };
    if shaping.root.is_none() {
        for (call, tree) in calls.iter().cartesian_product(&trees) {
            check_is_minimax(call, tree)?;
        }
    }
    Ok(trees)
}

/// Fails if `call` gives the nodes or the leaves of `tree` another meaning than minimax does.
fn check_is_minimax(call: &SearchCall, tree: &GameTree) -> Result<(), Fault> {
    let summary = tree.summary();
    let fault = if call.averages && !tree.shows_chance() {
        Fault::new("this search takes averages, and the tree does not say at which nodes")
            .hint("name them, as in ['chance', [3, 5]], or give --root max to search it with max and min alone")
    } else if call.takes_leaves_for_mover && summary.height % 2 == 1 {
        Fault::new(
            "this negamax has no colour, so it takes the leaves at an odd depth as values for MIN",
        )
        .hint("negate those leaves, or give --root max if they are values for MAX")
    } else {
        return Ok(());
    };
    Err(fault.at(call.span))
}

fn row_shapings(
    leaves: usize,
    calls: &[SearchCall],
    beside: &Stated,
    given: &Shaping,
) -> Result<Vec<Shaping>, Fault> {
    // A call that starts further down searches a part of the row.
    let calls = calls.iter().max_set_by_key(|call| call.stated.depth.as_ref().and_then(Fact::get));
    let mut shapings: Vec<Shaping> = Vec::new();
    for call in calls {
        let stated_root =
            call.stated.root.as_ref().or(beside.root.as_ref()).filter(|_| given.root.is_none());
        let root = stated_root
            .map(|fact| fact.value.clone())
            .transpose()?
            .or(given.root)
            .unwrap_or(Side::Max);
        let branching = match &given.branching {
            Some(given) => Some(given.clone()),
            None if call.walks_items => Some(Branching::ByLevel(vec![leaves])),
            None if call.stated.branching.is_some() => call.stated.branching_of(leaves)?,
            None => beside.branching_of(leaves)?,
        };
        // A search that shows no shape adds nothing to one that does.
        match shapings.iter_mut().find(|known| {
            known.root == Some(root)
                && (known.branching == branching
                    || known.branching.is_none()
                    || branching.is_none())
        }) {
            Some(known) => known.branching = known.branching.take().or(branching),
            None => shapings.push(Shaping { root: Some(root), branching }),
        }
    }
    Ok(shapings)
}

fn graph_trees(
    graph: &mut Graph,
    account: &Account,
    calls: &[SearchCall],
    beside: &Stated,
    shaping: &Shaping,
    span: Span,
) -> Result<Vec<GameTree>, Fault> {
    let starts = calls.iter().map(|call| (start_of(call, graph), call));
    // The searches of subtrees count only if there is none of the whole tree.
    let starts = starts.min_set_by_key(|(start, _)| start.is_some());
    let mut trees = Vec::new();
    let mut seen = Vec::new();
    // The starts and sides whose whole tree has been searched, with no depth limit cutting it off.
    let mut whole = Vec::new();
    for (start, call) in starts {
        let root = call.stated.root.as_ref().or(beside.root.as_ref());
        let side = shaping.root.or(root.map_or(Some(Side::Max), Fact::get));
        if seen.contains(&(start, side, call.depth_limit)) {
            continue;
        }
        seen.push((start, side, call.depth_limit));
        let mut account = account.clone();
        if let Some(start) = start {
            account.words.extend([" from `", &excerpt(start), "` down"]);
            graph.root = Some(GraphNode::reference(start.clone(), call.span));
        }
        let tree = build(graph, shaping, root, account, span)?;
        let limit = call.depth_limit.and_then(|plies| u32::try_from(plies).ok());
        match limit.filter(|plies| *plies < tree.summary().height) {
            Some(plies) => trees.push(limited(&tree, plies)),
            None if whole.contains(&(start, side)) => {}
            None => {
                whole.push((start, side));
                trees.push(tree);
            }
        }
    }
    Ok(trees)
}

/// The top of `tree`, whose report says where the file's search stops.
fn limited(tree: &GameTree, plies: u32) -> GameTree {
    let mut provenance = tree.provenance().unwrap_or_default();
    provenance.text = format!("{}, down to ply {plies} as its search has it", provenance.text);
    reshape::limit(tree.noted(Note::Imported(provenance)), plies, None)
}

/// The node below the root at which `call` starts, if it names one.
fn start_of<'c>(call: &'c SearchCall, graph: &Graph) -> Option<&'c String> {
    let start = call.start_names.iter().find(|name| graph.has(name));
    start.filter(|name| graph.is_inner_child(name))
}
