//! Where the nodes of a tree stand from left to right, in any unit.

/// What a node needs on its own row.
pub struct Block {
    pub width: usize,
    /// From left to right. Each comes later in the list of blocks than its parent.
    pub children: Vec<usize>,
}

pub struct TreeLayout {
    /// The centre of each block. A block starts `width / 2` to the left of it.
    pub centres: Vec<usize>,
    pub width: usize,
}

/// The left and right edge of one row of a subtree, from the centre of its root.
#[derive(Clone, Copy)]
struct RowEdges {
    left: isize,
    right: isize,
}

/// The edges of each row of a subtree, the deepest row first.
type Contour = Vec<RowEdges>;

/// Packs subtrees until they are `gap` apart on some row, with each parent midway over its children.
/// Block 0 is the root.
pub fn layout(blocks: &[Block], gap: usize) -> TreeLayout {
    lopsided_layout(blocks, &[], gap)
}

/// Like [`layout`], where a block also needs its `overhangs` entry of room on its right alone.
pub fn lopsided_layout(blocks: &[Block], overhangs: &[usize], gap: usize) -> TreeLayout {
    let mut contours: Vec<Contour> = vec![Vec::new(); blocks.len()];
    // How far each block stands to the right of its parent.
    let mut offsets = vec![0_isize; blocks.len()];
    for (id, block) in blocks.iter().enumerate().rev() {
        let mut below = Contour::new();
        for &child in &block.children {
            let next = std::mem::take(&mut contours[child]);
            offsets[child] = clearance(&below, &next, gap);
            below = join(below, shifted(next, offsets[child]));
        }
        let middle = block.children.last().map_or(0, |&last| offsets[last] / 2);
        for &child in &block.children {
            offsets[child] -= middle;
        }
        let width = block.width.cast_signed();
        let overhang = overhangs.get(id).map_or(0, |room| room.cast_signed());
        contours[id] = shifted(below, -middle);
        contours[id].push(RowEdges { left: -(width / 2), right: width - width / 2 + overhang });
    }
    let whole = contours.first().map_or(&[][..], Vec::as_slice);
    let left = whole.iter().map(|row| row.left).min().unwrap_or(0);
    let right = whole.iter().map(|row| row.right).max().unwrap_or(0);
    let mut centres = vec![left.unsigned_abs(); blocks.len()];
    for (id, block) in blocks.iter().enumerate() {
        for &child in &block.children {
            centres[child] = centres[id].saturating_add_signed(offsets[child]);
        }
    }
    TreeLayout { centres, width: right.abs_diff(left) }
}

/// How far `next` must move to the right to be `gap` clear of `placed` on every row.
fn clearance(placed: &[RowEdges], next: &[RowEdges], gap: usize) -> isize {
    let rows = placed.iter().rev().zip(next.iter().rev());
    rows.map(|(placed, next)| placed.right + gap.cast_signed() - next.left).max().unwrap_or(0)
}

fn shifted(contour: Contour, by: isize) -> Contour {
    contour.into_iter().map(|row| RowEdges { left: row.left + by, right: row.right + by }).collect()
}

/// The contour around two subtrees whose roots are on the same row.
fn join(one: Contour, other: Contour) -> Contour {
    let (mut deep, shallow) = if one.len() < other.len() { (other, one) } else { (one, other) };
    for (row, beside) in deep.iter_mut().rev().zip(shallow.iter().rev()) {
        row.left = row.left.min(beside.left);
        row.right = row.right.max(beside.right);
    }
    deep
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::random::{draw, pick};

    #[test]
    fn blocks_of_one_row_keep_their_order_and_their_gap() {
        for seed in 0..300 {
            let mut blocks = vec![Block { width: 5, children: vec![] }];
            for n in 1..40 {
                let id = blocks.len();
                let parent = pick(draw(seed, 2 * n), id);
                blocks[parent].children.push(id);
                blocks.push(Block { width: 1 + pick(draw(seed, 2 * n + 1), 12), children: vec![] });
            }
            let TreeLayout { centres, width } = layout(&blocks, 2);
            let mut row = vec![0];
            while !row.is_empty() {
                let mut free = 0;
                for &id in &row {
                    let left = centres[id] - blocks[id].width / 2;
                    assert!(left >= free && left + blocks[id].width <= width, "seed {seed}");
                    free = left + blocks[id].width + 2;
                }
                row = row.iter().flat_map(|&id| blocks[id].children.clone()).collect();
            }
        }
    }
}
