//! The small trees on which `verify` tries a search, and the ways to make one smaller.

use crate::search::Side;
use crate::search::random::{draw, pick};
use crate::tree::{Fault, GameTree, Num, Span, Turn};
use itertools::Itertools;

#[derive(Clone, PartialEq)]
pub enum Specimen {
    Leaf(Num),
    Node(Side, Vec<Specimen>),
}

use Specimen::{Leaf, Node};

/// Which trees there are. The root is always a node, and MAX's if turns alternate.
#[derive(Clone, Copy)]
pub struct Family {
    pub has_infinities: bool,
    pub alternates: bool,
}

impl Family {
    /// Tree `number`. They grow with the number, and their few values make ties common.
    pub fn member(self, number: u64) -> Specimen {
        let mut rolls = (0..).map(|index| draw(draw(0x1A2F, number), index));
        let mut roll = |sides: usize| pick(rolls.next().unwrap_or(0), sides);
        let depth = 1 + roll(2 + usize::try_from(number / 150).unwrap_or(0).min(4));
        let shape = Shape { width: 2 + roll(if depth > 4 { 2 } else { 3 }), spread: 1 << roll(4) };
        self.node(Side::Max, depth, shape, &mut roll)
    }

    fn node(
        self,
        side: Side,
        depth: usize,
        shape: Shape,
        roll: &mut impl FnMut(usize) -> usize,
    ) -> Specimen {
        let side = if self.alternates || roll(2) == 0 { side } else { !side };
        let children = (0..=roll(shape.width)).map(|_| match roll(6) {
            1.. if depth > 1 => self.node(!side, depth - 1, shape, roll),
            _ => Leaf(match roll(12) {
                0 if self.has_infinities => Num::Infinity,
                1 if self.has_infinities => Num::NegInfinity,
                _ => Num::Int(
                    roll(2 * shape.spread + 1).cast_signed() as i64
                        - shape.spread.cast_signed() as i64,
                ),
            }),
        });
        Node(side, children.collect())
    }

    /// Every tree of the family with up to five nodes and leaves of 0, 1 and −1, the smallest first.
    pub fn smallest(self) -> impl Iterator<Item = Specimen> {
        (2..=5).flat_map(move |nodes| self.all(Side::Max, nodes))
    }

    fn all(self, side: Side, nodes: usize) -> Vec<Specimen> {
        if nodes == 1 {
            let ends =
                [Num::Infinity, Num::NegInfinity].into_iter().filter(|_| self.has_infinities);
            return [0, 1, -1].map(Num::Int).into_iter().chain(ends).map(Leaf).collect();
        }
        let sides = [side, !side].into_iter().take(if self.alternates { 1 } else { 2 });
        let rows =
            |side: Side| self.rows(!side, nodes - 1).into_iter().map(move |row| Node(side, row));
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

    /// The trees of the family that are one step smaller or plainer than `tree`.
    pub fn smaller(self, tree: &Specimen) -> Vec<Specimen> {
        let fits = |tree: &Specimen| matches!(tree, Node(side, _) if !self.alternates || *side == Side::Max);
        let mirrored = tree.children().iter().map(Specimen::mirrored);
        let whole = mirrored.chain(self.simpler(tree)).chain([tree.ranked()]);
        whole.filter(|smaller| fits(smaller) && smaller.weight() < tree.weight()).collect()
    }

    fn simpler(self, tree: &Specimen) -> Vec<Specimen> {
        let (side, children) = match tree {
            Leaf(_) => return [0, 1, -1, 2, -2, 3].map(Num::Int).map(Leaf).to_vec(),
            Node(side, children) => (*side, children),
        };
        let with = |index: usize, new: &[Specimen]| {
            Node(side, [&children[..index], new, &children[index + 1..]].concat())
        };
        let fits = |part: &&Specimen| !self.alternates || !matches!(part, Node(s, _) if *s != side);
        let mut simpler = vec![Leaf(tree.value())];
        simpler.extend(tree.descendants().into_iter().filter(fits).cloned());
        for (index, child) in children.iter().enumerate() {
            simpler.extend((children.len() > 1).then(|| with(index, &[])));
            simpler.extend(self.simpler(child).into_iter().map(|new| with(index, &[new])));
        }
        simpler
    }
}

#[derive(Clone, Copy)]
struct Shape {
    width: usize,
    spread: usize,
}

impl Specimen {
    pub fn tree(&self) -> Result<GameTree, Fault> {
        match self {
            Leaf(value) => Ok(GameTree::leaf(value.clone(), Span::NOWHERE)),
            Node(side, children) => {
                let children = children.iter().map(Specimen::tree).try_collect()?;
                GameTree::branch(Turn::Side(*side), children, None, Span::NOWHERE)
            }
        }
    }

    fn children(&self) -> &[Specimen] {
        match self {
            Leaf(_) => &[],
            Node(_, children) => children,
        }
    }

    fn descendants(&self) -> Vec<&Specimen> {
        self.children()
            .iter()
            .flat_map(|child| [vec![child], child.descendants()].concat())
            .collect()
    }

    fn leaves(&self) -> impl Iterator<Item = &Num> {
        self.descendants().into_iter().filter_map(|part| match part {
            Leaf(value) => Some(value),
            Node(..) => None,
        })
    }

    fn value(&self) -> Num {
        match self {
            Leaf(value) => value.clone(),
            Node(side, children) => side.view(
                children.iter().map(|child| side.view(child.value())).max().unwrap_or(Num::ZERO),
            ),
        }
    }

    fn map(&self, turn: &impl Fn(Side) -> Side, leaf: &impl Fn(&Num) -> Num) -> Specimen {
        match self {
            Leaf(value) => Leaf(leaf(value)),
            Node(side, children) => {
                Node(turn(*side), children.iter().map(|c| c.map(turn, leaf)).collect())
            }
        }
    }

    /// With max and min swapped, and the leaves negated.
    fn mirrored(&self) -> Specimen {
        self.map(&|side| !side, &|value| Side::Min.view(value.clone()))
    }

    /// With the finite leaves renumbered from 0, in their order.
    fn ranked(&self) -> Specimen {
        let values = self.leaves().filter(|value| value.is_finite()).sorted().dedup().collect_vec();
        let rank = |value: &Num| values.binary_search(&value).map_or(value.clone(), Num::from);
        self.map(&|side| side, &rank)
    }

    /// Fewer nodes come first, and then plainer leaves: 0, 1, −1, 2 and so on.
    fn weight(&self) -> (usize, u64) {
        let plainness = |value: &Num| {
            value.whole().map_or(1000, |n: i64| 2 * n.unsigned_abs() + u64::from(n < 0))
        };
        (self.descendants().len(), self.leaves().map(plainness).sum())
    }
}
