//! A small tree, and the ways to make it smaller.

use crate::base::{Fault, Num, Span};
use crate::search::Score;
use crate::tree::{GameTree, Turn};
use Specimen::{Leaf, Node};
use itertools::Itertools;
use std::fmt;

#[derive(Clone, PartialEq)]
pub enum Specimen {
    Leaf(Num),
    Node(Turn, Vec<Specimen>),
}

/// As JSON. It names no players, since they take turns from MAX on.
impl fmt::Display for Specimen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Leaf(value) => value.fmt(f),
            Node(Turn::Chance, outcomes) => {
                write!(f, "{{\"chance\":[{}]}}", outcomes.iter().format(","))
            }
            Node(_, children) => write!(f, "[{}]", children.iter().format(",")),
        }
    }
}

impl Specimen {
    pub fn tree(&self) -> Result<GameTree, Fault> {
        match self {
            Leaf(value) => Ok(GameTree::leaf(value.clone(), Span::NOWHERE)),
            Node(turn, children) => {
                let children = children.iter().map(Specimen::tree).try_collect()?;
                GameTree::branch(*turn, children, None, Span::NOWHERE)
            }
        }
    }

    fn children(&self) -> &[Specimen] {
        if let Node(_, children) = self { children } else { &[] }
    }

    pub(super) fn height(&self) -> usize {
        self.children().iter().map(|child| child.height() + 1).max().unwrap_or(0)
    }

    /// Whether a right answer needs a leaf with the tree's value. An only move needs no search, and
    /// the mean of a chance node is no leaf.
    pub(super) fn needs_a_best_leaf(&self) -> bool {
        let has_chance =
            self.descendants().iter().any(|part| matches!(part, Node(Turn::Chance, _)));
        self.children().len() > 1 && !has_chance
    }

    fn descendants(&self) -> Vec<&Specimen> {
        self.children()
            .iter()
            .flat_map(|child| [vec![child], child.descendants()].concat())
            .collect()
    }

    fn leaves(&self) -> impl Iterator<Item = &Num> {
        self.descendants()
            .into_iter()
            .filter_map(|part| if let Leaf(value) = part { Some(value) } else { None })
    }

    /// A leaf with the value of this tree.
    fn collapsed(&self) -> Specimen {
        Leaf(self.tree().and_then(|tree| tree.value()).unwrap_or_default())
    }

    /// Trees of any family that are one step away: mostly smaller, or with plainer leaves.
    pub(super) fn variants(&self) -> Vec<Specimen> {
        let values = self.leaves().filter(|value| value.is_finite()).sorted().dedup().collect_vec();
        let mut variants = Vec::new();
        // Leaves that tie must change together.
        for &old in &values {
            for new in plainer_numbers(old) {
                variants.push(self.map_leaves(&|own| if own == old { &new } else { own }.clone()));
            }
        }
        // A child can become the root if the players swap, with its leaves negated or as they are.
        let swapped = self.children().iter().map(Specimen::with_players_swapped).collect_vec();
        variants.extend(swapped.iter().map(|child| child.map_leaves(&|it| it.clone().negate())));
        variants.extend(swapped);
        // The ranks of the leaves keep their order, with smaller numbers.
        variants
            .push(self.map_leaves(&|it| values.binary_search(&it).map_or(it.clone(), Num::from)));
        variants.push(self.one_ply_lower());
        variants.extend(self.simpler());
        variants
    }

    /// The trees in which one node is collapsed, replaced by a descendant, or removed.
    fn simpler(&self) -> Vec<Specimen> {
        let Node(turn, children) = self else { return [0, 1, -1].map(Num::Int).map(Leaf).to_vec() };
        let mut simpler = vec![self.collapsed()];
        simpler.extend(self.descendants().into_iter().cloned());
        for (index, child) in children.iter().enumerate() {
            let before = &children[..index];
            let after = &children[index + 1..];
            if children.len() > 1 {
                simpler.push(Node(*turn, [before, after].concat()));
            }
            for replacement in child.simpler() {
                simpler.push(Node(*turn, [before, &[replacement], after].concat()));
            }
        }
        simpler
    }

    /// The tree with its lowest inner nodes collapsed.
    fn one_ply_lower(&self) -> Specimen {
        match self {
            Node(turn, children) if self.height() > 1 => {
                Node(*turn, children.iter().map(Specimen::one_ply_lower).collect())
            }
            _ => self.collapsed(),
        }
    }

    fn map_leaves(&self, change: &impl Fn(&Num) -> Num) -> Specimen {
        match self {
            Leaf(value) => Leaf(change(value)),
            Node(turn, children) => {
                Node(*turn, children.iter().map(|child| child.map_leaves(change)).collect())
            }
        }
    }

    fn with_players_swapped(&self) -> Specimen {
        let Node(turn, children) = self else { return self.clone() };
        let turn = if let Turn::Side(side) = turn { Turn::Side(!*side) } else { *turn };
        Node(turn, children.iter().map(Specimen::with_players_swapped).collect())
    }

    pub(super) fn complexity(&self) -> Complexity {
        Complexity {
            nodes: self.descendants().len(),
            of_leaves: self.leaves().map(complexity).sum(),
        }
    }
}

/// How hard a tree is to read. Fewer nodes come first, and then plainer leaves.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Complexity {
    nodes: usize,
    of_leaves: u64,
}

/// Orders numbers as 0, 1, −1, 2, −2 and so on, with all that are not whole at the end.
fn complexity(value: &Num) -> u64 {
    value.whole().map_or(1 << 40, |n: i64| 2 * n.unsigned_abs() + u64::from(n < 0))
}

/// Numbers nearer to 0: the round ones, and those that are a half, a quarter and so on nearer.
fn plainer_numbers(value: &Num) -> Vec<Num> {
    const ROUND: [i64; 10] = [0, 1, 2, 10, 11, 100, 101, 1000, 1001, 10_000];
    let value: i64 = value.whole().unwrap_or(0);
    let size = value.abs();
    let round = ROUND.into_iter().filter(|round| *round < size);
    let steps = (1..32).map(|halvings| size >> halvings).filter(|step| *step > 0);
    let sizes = round.chain(steps.map(|step| size - step));
    sizes.map(|size| Num::Int(size * value.signum())).collect()
}
