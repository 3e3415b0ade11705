//! Random trees of a [`Family`]. They are the same in every run, and later ones are larger.

use super::Family;
use super::specimen::Specimen::{self, Leaf, Node};
use crate::base::Num;
use crate::search::Side;
use crate::search::random::{draw, pick};
use crate::tree::Turn;
use itertools::Itertools;

const SEED: u64 = 0x1A2F;

/// After this many trees, they may be one ply deeper.
const TREES_PER_PLY: usize = 150;

/// One tree in so many has nodes as wide as the family allows, if it is shallow.
const WIDE_TREE_INTERVAL: usize = 5;
const MAX_PLIES_OF_WIDE_TREE: usize = 3;

/// Trees with a fixed branching are kept to this many leaves, unless their depth is fixed too.
const USUAL_LEAVES: usize = 256;

pub fn random_tree(family: Family, number: usize) -> Specimen {
    let mut dice = TreeDice { seed: draw(SEED, number as u64), rolls: 0 };
    let random_plies = 1 + dice.roll(2 + (number / TREES_PER_PLY).min(4));
    let plies = family.depth.unwrap_or(random_plies.min(most_plies(family)));
    let usual_width = 2 + dice.roll(if plies > 4 { 2 } else { 3 });
    let is_wide = number.is_multiple_of(WIDE_TREE_INTERVAL) && plies <= MAX_PLIES_OF_WIDE_TREE;
    let max_width = if is_wide { family.max_width } else { usual_width.min(family.max_width) };
    let repeats_subtrees = dice.one_in(4);
    let values = LeafValues::random(family, &mut dice);
    let mut generator =
        TreeGenerator { family, dice, max_width, values, repeats_subtrees, subtrees: Vec::new() };
    generator.node(Side::Max, plies)
}

fn most_plies(family: Family) -> usize {
    let by_size = family.branching.map(|branching| USUAL_LEAVES.ilog(branching) as usize);
    by_size.map_or(family.max_depth, |plies| plies.min(family.max_depth))
}

struct TreeDice {
    seed: u64,
    rolls: u64,
}

impl TreeDice {
    /// A number below `sides`.
    fn roll(&mut self, sides: usize) -> usize {
        self.rolls += 1;
        pick(draw(self.seed, self.rolls), sides)
    }

    fn one_in(&mut self, sides: usize) -> bool {
        self.roll(sides) == 0
    }
}

/// The whole numbers from which the leaves of one tree are drawn.
struct LeafValues {
    least: i64,
    count: usize,
}

impl LeafValues {
    /// A narrow range makes ties common. Others reach further from 0, to both sides or to one.
    fn random(family: Family, dice: &mut TreeDice) -> LeafValues {
        let least = i64::from(family.leaves.0);
        let most = i64::from(family.leaves.1);
        let middle = 0.clamp(least, most);
        let reach = [1, 2, 4, 8, 8, 120, 1200, most - least][dice.roll(8)];
        let ends = match dice.roll(6) {
            0 => [middle - reach, middle - 1],
            1 => [middle + 1, middle + reach],
            _ => [middle - reach, middle + reach],
        };
        let [low, high] = ends.map(|end| end.clamp(least, most));
        let count = usize::try_from(high - low + 1).unwrap_or(usize::MAX).max(1);
        LeafValues { least: low, count }
    }
}

/// A subtree that may be used again, where the same side moves with the same plies below.
struct EarlierSubtree {
    side: Side,
    plies: usize,
    tree: Specimen,
}

struct TreeGenerator {
    family: Family,
    dice: TreeDice,
    max_width: usize,
    values: LeafValues,
    /// Repeated subtrees are transpositions, which show the faults of a cache.
    repeats_subtrees: bool,
    subtrees: Vec<EarlierSubtree>,
}

impl TreeGenerator {
    fn node(&mut self, side: Side, plies: usize) -> Specimen {
        let side = if self.family.alternates || self.dice.one_in(2) { side } else { !side };
        let width = match self.family.branching {
            Some(branching) => branching,
            // The second roll makes an only child rarer.
            None => 1 + self.dice.roll(self.max_width).max(self.dice.roll(2)),
        };
        Node(Turn::Side(side), (0..width).map(|_| self.child(!side, plies - 1)).collect())
    }

    fn child(&mut self, side: Side, plies: usize) -> Specimen {
        if plies == 0 || (!self.family.has_level_leaves() && self.dice.one_in(6)) {
            return self.leaf();
        }
        let earlier = self.subtrees.iter().filter(|it| it.side == side && it.plies == plies);
        let earlier = earlier.collect_vec();
        if !earlier.is_empty() && self.dice.one_in(2) {
            return earlier[self.dice.roll(earlier.len())].tree.clone();
        }
        let tree = if self.family.has_chance && self.dice.one_in(4) {
            self.chance_node(side, plies)
        } else {
            self.node(side, plies)
        };
        if self.repeats_subtrees {
            self.subtrees.push(EarlierSubtree { side, plies, tree: tree.clone() });
        }
        tree
    }

    /// Two or four equally likely outcomes keep every average exact in floating point.
    fn chance_node(&mut self, side: Side, plies: usize) -> Specimen {
        let outcomes = [2, 2, 2, 4][self.dice.roll(4)];
        Node(Turn::Chance, (0..outcomes).map(|_| self.child(side, plies - 1)).collect())
    }

    fn leaf(&mut self) -> Specimen {
        Leaf(match self.dice.roll(12) {
            0 if self.family.has_infinities => Num::Infinity,
            1 if self.family.has_infinities => Num::NegInfinity,
            _ => {
                Num::Int(self.values.least + self.dice.roll(self.values.count).cast_signed() as i64)
            }
        })
    }
}
