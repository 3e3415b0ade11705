//! Where the nodes of a figure stand from left to right.

use crate::render::layout::{Block, Layout, layout};
use crate::report::Record;
use itertools::Itertools;

/// The least room between two neighbours.
const GAP: usize = 7;

/// The room that sets the leaves of one node apart from those of the next.
const BETWEEN_FAMILIES: usize = 12;

/// The centre of each node and the width of the whole, given the room that each needs on its row.
pub fn columns(record: &Record, widths: &[i32]) -> (Vec<i32>, i32) {
    let own = |id: usize| widths[id].unsigned_abs() as usize;
    let is_leaf = |id: &usize| record.nodes[*id].children.is_empty();
    let block = |id: usize| {
        let children = record.nodes[id].children.clone();
        let family = children.iter().map(|&child| own(child) + GAP).sum::<usize>();
        let is_last = !children.is_empty() && children.iter().all(is_leaf);
        let width = if is_last { own(id).max(family - GAP + BETWEEN_FAMILIES) } else { own(id) };
        Block { width, children }
    };
    let blocks = (0..widths.len()).map(block).collect_vec();
    let Layout { mut centres, width } = layout(&blocks, GAP);
    // Leaves are packed to the left. Those between two subtrees share the room that is there.
    for Block { children, .. } in &blocks {
        for run in children.split_inclusive(|child| !is_leaf(child)) {
            let [leaves @ .., next] = run else { continue };
            let Some(&last) = leaves.last().filter(|_| run[0] != children[0]) else { continue };
            let taken = (blocks[last].width + blocks[*next].width).div_ceil(2) + GAP;
            let slack = (centres[*next] - centres[last]).saturating_sub(taken);
            for (place, &leaf) in leaves.iter().enumerate() {
                centres[leaf] += slack * (place + 1) / run.len();
            }
        }
    }
    let pixels = |length: usize| i32::try_from(length).unwrap_or(0);
    (centres.into_iter().map(pixels).collect(), pixels(width))
}
