//! Where the nodes of a figure stand from left to right.

use super::spacing::{Room, Spacing};
use crate::render::layout::{Block, TreeLayout, lopsided_layout};
use crate::report::Record;
use itertools::Itertools;

/// The centre of each node and the width of the whole tree, in pixels.
pub struct NodeColumns {
    pub centres: Vec<i32>,
    pub width: i32,
}

/// Places the nodes, given the room that each needs on its row.
pub fn columns(record: &Record, rooms: &[Room], spacing: Spacing) -> NodeColumns {
    let widened = match spacing {
        Spacing::Book => widened_parent,
        Spacing::Slide => widened_last_child,
    };
    let rooms = (0..rooms.len()).map(|id| widened(record, rooms, id)).collect_vec();
    let overhangs = rooms.iter().map(|room| length(room.overhang())).collect_vec();
    let blocks = record
        .nodes
        .iter()
        .zip(&rooms)
        .map(|(node, room)| Block { width: length(room.centred), children: node.children.clone() });
    let blocks = blocks.collect_vec();
    let gap = length(spacing.gap());
    let TreeLayout { mut centres, width } = lopsided_layout(&blocks, &overhangs, gap);
    for parent in &blocks {
        spread_leaves(&blocks, &parent.children, &mut centres, gap);
    }
    NodeColumns { centres: centres.into_iter().map(pixels).collect(), width: pixels(width) }
}

fn pixels(length: usize) -> i32 {
    i32::try_from(length).unwrap_or(0)
}

fn length(pixels: i32) -> usize {
    pixels.unsigned_abs() as usize
}

/// A node with only leaves under it is made wider than they are, which keeps families apart.
fn widened_parent(record: &Record, rooms: &[Room], id: usize) -> Room {
    let children = &record.nodes[id].children;
    let has_only_leaves = children.iter().all(|&child| record.nodes[child].children.is_empty());
    if children.is_empty() || !has_only_leaves {
        return rooms[id];
    }
    let gap = Spacing::Book.gap();
    let family = children.iter().map(|&child| rooms[child].centred + gap).sum::<i32>() - gap;
    rooms[id].or(Room { centred: family + Spacing::Book.between_families(), right: 0 })
}

/// On a slide, a node's notes use the room over the next family. So there it is the last child
/// that keeps families apart.
fn widened_last_child(record: &Record, rooms: &[Room], id: usize) -> Room {
    let parent = record.nodes[id].parent.map(|parent| &record.nodes[parent]);
    if parent.and_then(|parent| parent.children.last()) != Some(&id) {
        return rooms[id];
    }
    let right = rooms[id].centred / 2 + Spacing::Slide.between_families();
    rooms[id].or(Room { centred: 0, right })
}

/// The layout packs leaves to the left. This spreads those between two subtrees over their room.
fn spread_leaves(blocks: &[Block], siblings: &[usize], centres: &mut [usize], gap: usize) {
    let runs = siblings.split_inclusive(|&sibling| !blocks[sibling].children.is_empty());
    // The first run has no subtree on its left.
    for run in runs.skip(1) {
        let [leaves @ .., next] = run else { continue };
        let Some(&last) = leaves.last() else { continue };
        let taken = (blocks[last].width + blocks[*next].width).div_ceil(2) + gap;
        let slack = (centres[*next] - centres[last]).saturating_sub(taken);
        for (place, &leaf) in leaves.iter().enumerate() {
            centres[leaf] += slack * (place + 1) / run.len();
        }
    }
}
