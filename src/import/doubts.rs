//! The other ways in which the text of a tree could have been meant. A search goes ahead with the
//! likelier reading, and mentions these.

use crate::tree::{Doubt, GameTree, LOOKED_THROUGH, Note, Spelling};
use itertools::Itertools;

/// The first doubt of each kind. In a game that `has_players`, a tuple is a payoff beyond doubt.
pub fn doubts(tree: &GameTree, has_players: bool) -> Vec<Doubt> {
    let inner_nodes = top_inner_nodes(tree);
    let noted = inner_nodes.iter().find_map(noted_doubt);
    let about_tuples = if has_players { None } else { doubt_about_tuples(&inner_nodes) };
    noted.into_iter().chain(about_tuples).collect()
}

/// The written inner nodes that are nearest to the root, level by level.
fn top_inner_nodes(tree: &GameTree) -> Vec<GameTree> {
    let mut nodes = vec![tree.as_written()];
    for index in 0..LOOKED_THROUGH {
        let Some(node) = nodes.get(index).cloned() else { break };
        let room = LOOKED_THROUGH - nodes.len();
        nodes.extend(node.listed_children().take(room));
    }
    nodes.retain(is_inner);
    nodes
}

fn noted_doubt(node: &GameTree) -> Option<Doubt> {
    match node.note()? {
        Note::Imported(provenance) => provenance.doubt.clone(),
        _ => None,
    }
}

/// Tuples may be payoffs if the tree has three levels or more, and its lowest inner nodes, and no
/// others, are tuples of one length.
fn doubt_about_tuples(inner_nodes: &[GameTree]) -> Option<Doubt> {
    let tuples = inner_nodes.iter().filter(|node| is_tuple(node)).collect_vec();
    let mut lengths = tuples.iter().map(|tuple| tuple.listed_children().count());
    let length = lengths.all_equal_value().ok()?;
    let has_three_levels = inner_nodes.len() > tuples.len() + 1;
    if length < 2 || !has_three_levels || !inner_nodes.iter().all(has_leaves_only_if_tuple) {
        return None;
    }
    let text = format!(
        "each tuple is read as a node with {length} leaves. If they are the payoffs of {length} \
         players, write (max-n it)"
    );
    Some(Doubt { kind: "payoffs", text })
}

/// Whether `node` is a tuple of leaves, or else a node of inner nodes.
fn has_leaves_only_if_tuple(node: &GameTree) -> bool {
    node.listed_children().all(|child| is_inner(&child) != is_tuple(node))
}

fn is_inner(node: &GameTree) -> bool {
    node.spelling().is_some()
}

fn is_tuple(node: &GameTree) -> bool {
    node.spelling() == Some(Spelling::Tuple)
}
