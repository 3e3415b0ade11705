//! The conventions by which a course searches its trees.

use super::letter;
use crate::base::{Fault, Num, Span};
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::search::{Cut, Side};
use crate::tree::{GameTree, Tag, Turn};
use itertools::Itertools;

#[derive(Clone, Copy)]
pub struct Course {
    pub cut: Cut,
    pub from_right: bool,
    pub root: Side,
    /// Chance follows every move, and the search is Star1.
    pub has_chance: bool,
}

impl Default for Course {
    fn default() -> Course {
        Course { cut: Cut::Equal, from_right: false, root: Side::Max, has_chance: false }
    }
}

impl Course {
    /// With chance, every leaf lies between 0 and this.
    pub const CEILING: usize = 10;

    pub fn algorithm(self) -> Algorithm {
        if self.has_chance { Algorithm::STAR1 } else { Algorithm::LAZY_NEGAMAX }
    }

    pub fn options(self) -> Options {
        let bounds = self.has_chance.then(|| (Num::ZERO, Course::CEILING.into()));
        Options { cut: self.cut, from_right: self.from_right, bounds, ..Options::default() }
    }

    pub(super) fn search(self, tree: &GameTree) -> Result<Report, Fault> {
        report::run(tree, self.algorithm(), &self.options(), Budget::default())
    }

    /// The tree with these leaves, which get their letters from the left.
    pub(super) fn tree(self, values: &[usize], branching: usize) -> Result<GameTree, Fault> {
        let mut row = values.iter().enumerate().map(lettered_leaf).collect_vec();
        for ply in (0..values.len().ilog(branching)).rev() {
            let turn = self.turn(ply);
            let parents = row
                .chunks(branching)
                .map(|children| GameTree::branch(turn, children.to_vec(), None, Span::NOWHERE));
            row = parents.try_collect()?;
        }
        Ok(row.swap_remove(0))
    }

    fn turn(self, ply: u32) -> Turn {
        if self.has_chance && ply % 2 == 1 {
            return Turn::Chance;
        }
        let moves_made = if self.has_chance { ply / 2 } else { ply };
        Turn::Side(if moves_made % 2 == 0 { self.root } else { !self.root })
    }
}

fn lettered_leaf((place, &value): (usize, &usize)) -> GameTree {
    GameTree::leaf(Num::from(value), Span::NOWHERE).tagged(Tag::label(letter(place)))
}
