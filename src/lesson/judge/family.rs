//! The trees on which a search is tried.

use super::specimen::Specimen::{self, Leaf, Node};
use crate::base::Num;
use crate::search::random::{draw, pick};
use crate::search::{Cut, Side};
use crate::tree::Turn;
use itertools::Itertools;

const TREES: usize = 3000;

/// Which trees there are, and by which rule they are cut. The root is always a player's, and MAX's if
/// turns alternate.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub struct Family {
    pub cut: Cut,
    /// The least and the greatest finite leaf.
    pub leaves: (i32, i32),
    pub has_infinities: bool,
    pub has_chance: bool,
    pub alternates: bool,
    /// Every node has two children, and all leaves lie equally deep.
    pub is_binary: bool,
    /// The plies above every leaf.
    pub depth: Option<usize>,
}

impl Default for Family {
    fn default() -> Family {
        Family {
            cut: Cut::Equal,
            leaves: (-10_000, 10_000),
            has_infinities: false,
            has_chance: false,
            alternates: true,
            is_binary: false,
            depth: None,
        }
    }
}

/// The choices for one tree.
struct Grower {
    family: Family,
    seed: u64,
    rolls: u64,
    width: usize,
    /// The least leaf, and how many values there are from it on.
    values: (i64, usize),
    /// The subtrees so far, by their turn and their plies, if the tree repeats some.
    made: Option<Vec<((Side, usize), Specimen)>>,
}

impl Grower {
    fn roll(&mut self, sides: usize) -> usize {
        self.rolls += 1;
        pick(draw(self.seed, self.rolls), sides)
    }

    fn node(&mut self, side: Side, plies: usize) -> Specimen {
        let side = if self.family.alternates || self.roll(2) == 0 { side } else { !side };
        let count =
            if self.family.is_binary { 2 } else { 1 + self.roll(self.width).max(self.roll(2)) };
        Node(Turn::Side(side), (0..count).map(|_| self.child(!side, plies - 1)).collect())
    }

    fn child(&mut self, side: Side, plies: usize) -> Specimen {
        let is_even = self.family.is_binary || self.family.depth.is_some();
        if plies == 0 || (!is_even && self.roll(6) == 0) {
            return self.leaf();
        }
        let earlier = self.made.iter().flatten().filter(|(kind, _)| *kind == (side, plies));
        let mut earlier = earlier.map(|(_, tree)| tree.clone()).collect_vec();
        if !earlier.is_empty() && self.roll(2) == 0 {
            return earlier.swap_remove(self.roll(earlier.len()));
        }
        // Two or four equal outcomes keep every average exact in floating point.
        let tree = match self.family.has_chance && self.roll(4) == 0 {
            true => Node(
                Turn::Chance,
                (0..2 << (self.roll(4) / 3)).map(|_| self.child(side, plies - 1)).collect(),
            ),
            false => self.node(side, plies),
        };
        self.made.iter_mut().for_each(|made| made.push(((side, plies), tree.clone())));
        tree
    }

    fn leaf(&mut self) -> Specimen {
        Leaf(match self.roll(12) {
            0 if self.family.has_infinities => Num::Infinity,
            1 if self.family.has_infinities => Num::NegInfinity,
            _ => Num::Int(self.values.0 + self.roll(self.values.1).cast_signed() as i64),
        })
    }
}

impl Family {
    /// The smallest trees, and then seeded ones that grow.
    pub fn trees(self) -> Vec<Specimen> {
        let smallest =
            (2..=5).flat_map(|nodes| self.all(Side::Max, nodes)).filter(|tree| self.has(tree));
        smallest
            .take(TREES / 3)
            .chain((0..).map(|number| self.seeded(number)))
            .take(TREES)
            .collect()
    }

    fn seeded(self, number: usize) -> Specimen {
        let mut grower = Grower {
            family: self,
            seed: draw(0x1A2F, number as u64),
            rolls: 0,
            width: 2,
            values: (0, 1),
            made: None,
        };
        let plies = self.depth.unwrap_or(1 + grower.roll(2 + (number / 150).min(4)));
        grower.width = 2 + grower.roll(if plies > 4 { 2 } else { 3 });
        grower.made = (grower.roll(4) == 0).then(Vec::new);
        // Few values make ties common. The others reach ever further, to both sides or to one.
        let (least, most) = (i64::from(self.leaves.0), i64::from(self.leaves.1));
        let (middle, spread) =
            (0.clamp(least, most), [1, 2, 4, 8, 8, 120, 1200, most - least][grower.roll(8)]);
        let (low, high) = match grower.roll(6) {
            0 => (middle - spread, middle - 1),
            1 => (middle + 1, middle + spread),
            _ => (middle - spread, middle + spread),
        };
        let (low, high) = (low.clamp(least, most), high.clamp(least, most));
        grower.values = (low, usize::try_from(high - low + 1).unwrap_or(usize::MAX).max(1));
        grower.node(Side::Max, plies)
    }

    /// Every tree of so many nodes whose leaves are 0, 1 and −1.
    fn all(self, side: Side, nodes: usize) -> Vec<Specimen> {
        if nodes == 1 {
            let ends =
                [Num::Infinity, Num::NegInfinity].into_iter().filter(|_| self.has_infinities);
            return [0, 1, -1].map(Num::Int).into_iter().chain(ends).map(Leaf).collect();
        }
        let sides = [side, !side].into_iter().take(if self.alternates { 1 } else { 2 });
        let rows = |side: Side| {
            self.rows(!side, nodes - 1).into_iter().map(move |row| Node(Turn::Side(side), row))
        };
        sides.flat_map(rows).collect()
    }

    fn rows(self, side: Side, nodes: usize) -> Vec<Vec<Specimen>> {
        if nodes == 0 {
            return vec![Vec::new()];
        }
        let split = |first| {
            self.all(side, first).into_iter().cartesian_product(self.rows(side, nodes - first))
        };
        (1..=nodes).flat_map(split).map(|(first, rest)| [vec![first], rest].concat()).collect()
    }

    /// The trees of the family that are one step smaller or plainer than `tree`, the smallest first.
    pub fn smaller(self, tree: &Specimen) -> Vec<Specimen> {
        let weight = tree.weight();
        let smaller =
            tree.variants().into_iter().filter(|other| self.has(other) && other.weight() < weight);
        smaller.sorted_by_cached_key(Specimen::weight).dedup().take(TREES).collect()
    }

    fn has(self, tree: &Specimen) -> bool {
        let plies = self.depth.or(self.is_binary.then(|| tree.height()));
        matches!(tree, Node(Turn::Side(_), _)) && self.fits(tree, Side::Max, plies)
    }

    /// Whether `tree` can stand where it is this side's turn, with so many plies below.
    fn fits(self, tree: &Specimen, side: Side, plies: Option<usize>) -> bool {
        let (children, below) = match tree {
            Leaf(value) => {
                let is_within =
                    value.whole().is_some_and(|n| (self.leaves.0..=self.leaves.1).contains(&n));
                return (is_within || !value.is_finite()) && plies.is_none_or(|plies| plies == 0);
            }
            Node(Turn::Side(mover), children) if *mover == side || !self.alternates => {
                (children, !side)
            }
            Node(Turn::Chance, outcomes) if outcomes.len().is_power_of_two() => (outcomes, side),
            Node(..) => return false,
        };
        plies != Some(0)
            && (!self.is_binary || children.len() == 2)
            && children.iter().all(|child| self.fits(child, below, plies.map(|plies| plies - 1)))
    }
}
