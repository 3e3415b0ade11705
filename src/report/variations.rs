//! The best line from each node that a search has open.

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
pub struct Listed(Vec<Vec<usize>>);

impl Variations for Listed {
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
pub struct Packed {
    lines: [u64; PLIES],
    /// One more than the most children of a node, so that no digit is 0.
    base: u64,
}

/// More than any line that fits a number.
const PLIES: usize = 128;

impl Packed {
    /// `None` if lines of so many plies may not fit.
    pub fn new(branching: u32, plies: u32) -> Option<Packed> {
        let base = u64::from(branching) + 1;
        base.checked_pow(plies).map(|_| Packed { lines: [0; PLIES], base })
    }
}

impl Variations for Packed {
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
