//! The trees on which a search is tried.

use super::generator::random_tree;
use super::specimen::Specimen::{self, Leaf, Node};
use crate::base::Num;
use crate::search::{Cut, Side};
use crate::tree::Turn;
use itertools::{Itertools, iproduct};

/// How many trees a search is tried on.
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
    /// MAX and MIN take turns. Otherwise either may move at any node.
    pub alternates: bool,
    /// The children of every node.
    pub branching: Option<usize>,
    pub max_width: usize,
    /// The plies above every leaf.
    pub depth: Option<usize>,
    pub max_depth: usize,
    /// All the leaves of one tree lie equally deep. A fixed `branching` or `depth` implies that.
    pub is_level: bool,
}

impl Default for Family {
    fn default() -> Family {
        Family {
            cut: Cut::Equal,
            leaves: (-10_000, 10_000),
            has_infinities: false,
            has_chance: false,
            alternates: true,
            branching: None,
            max_width: 7,
            depth: None,
            max_depth: 6,
            is_level: false,
        }
    }
}

impl Family {
    /// The most leaves of a tree with a fixed `branching`.
    pub const MAX_LEAVES: usize = 1000;

    pub fn has_level_leaves(self) -> bool {
        self.is_level || self.branching.is_some() || self.depth.is_some()
    }

    /// The smallest trees, and then random ones that grow.
    pub fn trees(self) -> Vec<Specimen> {
        let smallest = (2..=5).flat_map(|nodes| self.all_trees(Side::Max, nodes));
        let smallest = smallest.filter(|tree| self.contains(tree)).take(TREES / 3);
        let random = (0..).map(|number| random_tree(self, number));
        smallest.chain(random).take(TREES).collect()
    }

    /// Every tree with this many nodes whose finite leaves are 0, 1 and −1.
    fn all_trees(self, side: Side, nodes: usize) -> Vec<Specimen> {
        if nodes == 1 {
            let ends =
                [Num::Infinity, Num::NegInfinity].into_iter().filter(|_| self.has_infinities);
            return [0, 1, -1].map(Num::Int).into_iter().chain(ends).map(Leaf).collect();
        }
        let movers = if self.alternates { vec![side] } else { vec![side, !side] };
        let mut trees = Vec::new();
        for mover in movers {
            let forests = self.all_forests(!mover, nodes - 1);
            trees.extend(forests.into_iter().map(|children| Node(Turn::Side(mover), children)));
        }
        trees
    }

    /// Every list of such trees that has this many nodes in all.
    fn all_forests(self, side: Side, nodes: usize) -> Vec<Vec<Specimen>> {
        if nodes == 0 {
            return vec![Vec::new()];
        }
        let mut forests = Vec::new();
        for in_first in 1..=nodes {
            let firsts = self.all_trees(side, in_first);
            let rests = self.all_forests(side, nodes - in_first);
            forests
                .extend(iproduct!(firsts, rests).map(|(first, rest)| [vec![first], rest].concat()));
        }
        forests
    }

    /// The trees of the family that are one step smaller or plainer than `tree`, the smallest first.
    pub fn smaller(self, tree: &Specimen) -> Vec<Specimen> {
        let complexity = tree.complexity();
        let smaller = tree
            .variants()
            .into_iter()
            .filter(|other| self.contains(other) && other.complexity() < complexity);
        smaller.sorted_by_cached_key(Specimen::complexity).dedup().take(TREES).collect()
    }

    fn contains(self, tree: &Specimen) -> bool {
        let height = tree.height();
        let plies = self.depth.or(self.has_level_leaves().then_some(height));
        let has_root = matches!(tree, Node(Turn::Side(_), _));
        has_root && height <= self.max_depth && self.fits(tree, Side::Max, plies)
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
            && self.branching.map_or(children.len() <= self.max_width, |all| children.len() == all)
            && children.iter().all(|child| self.fits(child, below, plies.map(|plies| plies - 1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tree_belongs_to_its_family() {
        let usual = Family::default();
        for family in [
            Family { leaves: (3, 9), branching: Some(2), ..usual },
            Family { branching: Some(9), ..usual },
            Family { max_width: 3, max_depth: 2, is_level: true, ..usual },
        ] {
            let trees = family.trees();
            assert_eq!(trees.len(), TREES);
            assert!(trees.iter().all(|tree| family.contains(tree)));
        }
    }

    #[test]
    fn some_nodes_have_seven_children() {
        let is_wide = |tree: &Specimen| matches!(tree, Node(_, children) if children.len() == 7);
        assert!(Family::default().trees().iter().any(is_wide));
    }

    #[test]
    fn shrinking_tries_the_smallest_tree_first() {
        let tree = Node(Turn::Side(Side::Max), [40, 7].map(Num::Int).map(Leaf).to_vec());
        let smaller = Family::default().smaller(&tree);
        assert_eq!(smaller[0].to_string(), "[7]");
        assert!(smaller.iter().all(|other| other.complexity() < tree.complexity()));
    }
}
