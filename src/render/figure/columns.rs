//! Where the nodes of a figure stand from left to right.

use crate::render::layout::{Block, TreeLayout, layout};
use crate::report::Record;
use itertools::Itertools;

/// The least room between two neighbours.
const GAP: usize = 7;

/// The room that sets the leaves of one node apart from those of the next.
const BETWEEN_FAMILIES: usize = 12;

/// The centre of each node and the width of the whole tree, in pixels.
pub struct NodeColumns {
    pub centres: Vec<i32>,
    pub width: i32,
}

/// Places the nodes, given the width that each needs on its row.
pub fn columns(record: &Record, widths: &[i32]) -> NodeColumns {
    let widths = widths.iter().map(|width| width.unsigned_abs() as usize).collect_vec();
    let blocks = (0..widths.len()).map(|id| block(record, &widths, id)).collect_vec();
    let TreeLayout { mut centres, width } = layout(&blocks, GAP);
    for parent in &blocks {
        spread_leaves(&blocks, &parent.children, &mut centres);
    }
    NodeColumns { centres: centres.into_iter().map(pixels).collect(), width: pixels(width) }
}

fn pixels(length: usize) -> i32 {
    i32::try_from(length).unwrap_or(0)
}

/// A node with only leaves under it is made wider than they are, which keeps families apart.
fn block(record: &Record, widths: &[usize], id: usize) -> Block {
    let children = record.nodes[id].children.clone();
    let has_only_leaves = children.iter().all(|&child| record.nodes[child].children.is_empty());
    let mut width = widths[id];
    if has_only_leaves && !children.is_empty() {
        let family = children.iter().map(|&child| widths[child] + GAP).sum::<usize>() - GAP;
        width = width.max(family + BETWEEN_FAMILIES);
    }
    Block { width, children }
}

/// The layout packs leaves to the left. This spreads those between two subtrees over their room.
fn spread_leaves(blocks: &[Block], siblings: &[usize], centres: &mut [usize]) {
    let runs = siblings.split_inclusive(|&sibling| !blocks[sibling].children.is_empty());
    // The first run has no subtree on its left.
    for run in runs.skip(1) {
        let [leaves @ .., next] = run else { continue };
        let Some(&last) = leaves.last() else { continue };
        let taken = (blocks[last].width + blocks[*next].width).div_ceil(2) + GAP;
        let slack = (centres[*next] - centres[last]).saturating_sub(taken);
        for (place, &leaf) in leaves.iter().enumerate() {
            centres[leaf] += slack * (place + 1) / run.len();
        }
    }
}
