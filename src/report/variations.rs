//! The best line, or principal variation, from each node that a search is within.
//!
//! The tally calls these methods at every node, so they are inlined.

/// Plies count from 0 at the root, and moves from 0 on the left.
pub trait Variations {
    /// A node is entered, and has no line yet.
    fn start(&mut self, ply: usize);

    /// The node at `ply` has weighed the child that was left last, and takes its line if it is best.
    fn weigh(&mut self, ply: usize, index: usize, is_best: bool);

    /// The root's line.
    fn best(&self) -> Vec<usize>;
}

/// Lines of any length, each with its last move first.
#[derive(Default)]
pub struct ListedLines(Vec<Vec<usize>>);

impl Variations for ListedLines {
    #[inline]
    fn start(&mut self, ply: usize) {
        match self.0.get_mut(ply) {
            Some(line) => line.clear(),
            None => self.0.push(Vec::new()),
        }
    }

    #[inline]
    fn weigh(&mut self, ply: usize, index: usize, is_best: bool) {
        if is_best && let Some([own, below]) = self.0.get_mut(ply..=ply + 1) {
            std::mem::swap(own, below);
            own.push(index);
        }
    }

    fn best(&self) -> Vec<usize> {
        self.0.first().into_iter().flatten().rev().copied().collect()
    }
}

/// Each line as one number, whose digits are its moves. Whether a move is the best so far cannot
/// be predicted, and this way needs no branch for it.
pub struct PackedLines {
    lines: [u64; PLIES],
    /// One more than the most children of a node, so that no digit is 0.
    base: u64,
}

/// More plies than any line that fits a number. As a power of two, it spares the bounds checks.
const PLIES: usize = 128;

impl PackedLines {
    /// `None` if lines of so many plies may not fit.
    pub fn new(branching: u32, plies: u32) -> Option<PackedLines> {
        let base = u64::from(branching) + 1;
        base.checked_pow(plies).map(|_| PackedLines { lines: [0; PLIES], base })
    }
}

impl Variations for PackedLines {
    #[inline]
    fn start(&mut self, ply: usize) {
        self.lines[ply % PLIES] = 0;
    }

    #[inline]
    fn weigh(&mut self, ply: usize, index: usize, is_best: bool) {
        let longer = self.lines[(ply + 1) % PLIES] * self.base + index as u64 + 1;
        let own = &mut self.lines[ply % PLIES];
        *own = std::hint::select_unpredictable(is_best, longer, *own);
    }

    fn best(&self) -> Vec<usize> {
        let rests = std::iter::successors(Some(self.lines[0]), |line| Some(line / self.base));
        let digits = rests.map(|line| line % self.base).take_while(|digit| *digit > 0);
        digits.filter_map(|digit| usize::try_from(digit - 1).ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The root tries three moves of two plies each, and the second is the best.
    fn best_line(mut lines: impl Variations) -> Vec<usize> {
        lines.start(0);
        for (index, reply, is_best) in [(0, 2, true), (1, 0, true), (2, 1, false)] {
            lines.start(1);
            lines.start(2);
            lines.weigh(1, reply, true);
            lines.weigh(0, index, is_best);
        }
        lines.best()
    }

    #[test]
    fn both_kinds_keep_the_line_of_the_best_move() {
        assert_eq!(best_line(ListedLines::default()), [1, 0]);
        assert_eq!(best_line(PackedLines::new(3, 2).unwrap()), [1, 0]);
    }

    #[test]
    fn lines_that_overflow_a_number_are_not_packed() {
        assert!(PackedLines::new(7, 21).is_some());
        assert!(PackedLines::new(7, 22).is_none());
    }
}
