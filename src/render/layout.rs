//! Where the nodes of a tree stand from left to right, in any unit.

/// What a node needs on its own row.
pub struct Block {
    pub width: usize,
    /// From left to right. Each comes later in the list of blocks than its parent.
    pub children: Vec<usize>,
}

pub struct Layout {
    /// The centre of each block. A block starts `width / 2` to the left of it.
    pub centres: Vec<usize>,
    pub width: usize,
}

/// The left and right edge of each row of a subtree, from its root's centre, the deepest row first.
type Contour = Vec<(isize, isize)>;

/// Packs subtrees until they are `gap` apart on some row, with each parent midway over its children.
/// Block 0 is the root.
pub fn layout(blocks: &[Block], gap: usize) -> Layout {
    let mut contours: Vec<Contour> = vec![Vec::new(); blocks.len()];
    let mut offsets = vec![0_isize; blocks.len()];
    for (id, block) in blocks.iter().enumerate().rev() {
        let mut contour = Contour::new();
        for &child in &block.children {
            let next = std::mem::take(&mut contours[child]);
            let rows = contour.iter().rev().zip(next.iter().rev());
            let apart = rows.map(|(left, right)| left.1 + gap.cast_signed() - right.0);
            offsets[child] = apart.max().unwrap_or(0);
            contour = join(contour, shifted(next, offsets[child]));
        }
        let middle = block.children.last().map_or(0, |&last| offsets[last] / 2);
        block.children.iter().for_each(|&child| offsets[child] -= middle);
        let (width, mut contour) = (block.width.cast_signed(), shifted(contour, -middle));
        contour.push((-(width / 2), width - width / 2));
        contours[id] = contour;
    }
    let whole = contours.first().map_or(&[][..], Vec::as_slice);
    let left = whole.iter().map(|row| row.0).min().unwrap_or(0);
    let right = whole.iter().map(|row| row.1).max().unwrap_or(0);
    let mut centres = vec![left.unsigned_abs(); blocks.len()];
    for (id, block) in blocks.iter().enumerate() {
        for &child in &block.children {
            centres[child] = centres[id].saturating_add_signed(offsets[child]);
        }
    }
    Layout { centres, width: right.abs_diff(left) }
}

fn shifted(contour: Contour, by: isize) -> Contour {
    contour.into_iter().map(|(left, right)| (left + by, right + by)).collect()
}

fn join(one: Contour, other: Contour) -> Contour {
    let (mut deep, shallow) = if one.len() < other.len() { (other, one) } else { (one, other) };
    for (row, beside) in deep.iter_mut().rev().zip(shallow.iter().rev()) {
        *row = (row.0.min(beside.0), row.1.max(beside.1));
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
            let random = |n: u64, below: usize| pick(draw(seed, n), below);
            let mut blocks = vec![Block { width: 5, children: vec![] }];
            for n in 1..40 {
                let (parent, id) = (random(2 * n, blocks.len()), blocks.len());
                blocks[parent].children.push(id);
                blocks.push(Block { width: 1 + random(2 * n + 1, 12), children: vec![] });
            }
            let Layout { centres, width } = layout(&blocks, 2);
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
