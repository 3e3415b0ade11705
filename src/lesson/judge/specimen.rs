//! A small tree, and the ways to make it smaller.

use crate::base::{Fault, Num, Span};
use crate::search::{Score, Side};
use crate::tree::{GameTree, Turn};
use Specimen::{Leaf, Node};
use itertools::Itertools;
use std::fmt;

#[derive(Clone, PartialEq)]
pub enum Specimen {
    Leaf(Num),
    Node(Turn, Vec<Specimen>),
}

/// As JSON, in which the turns go without saying.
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

    fn collapsed(&self) -> Specimen {
        Leaf(self.tree().and_then(|tree| tree.value()).unwrap_or_default())
    }

    /// Trees of any family that are a step away: mostly smaller, or with plainer leaves.
    pub(super) fn variants(&self) -> Vec<Specimen> {
        let values = self.leaves().filter(|value| value.is_finite()).sorted().dedup().collect_vec();
        let rank = |value: &Num| values.binary_search(&value).map_or(value.clone(), Num::from);
        // Leaves that tie must change together.
        let swaps = values.iter().flat_map(|&old| plainer(old).map(move |new| (old, new)));
        let changed = swaps.map(|(old, new)| {
            self.map(&|side| side, &|own| if own == old { new.clone() } else { own.clone() })
        });
        let mirrored = self
            .children()
            .iter()
            .map(|child| child.map(&|side| !side, &|value| value.clone().negate()));
        let turned = self.children().iter().map(|child| child.map(&|side| !side, &Num::clone));
        let whole = [self.map(&|side| side, &rank), self.lowered()];
        changed.chain(mirrored).chain(turned).chain(whole).chain(self.simpler()).collect()
    }

    fn simpler(&self) -> Vec<Specimen> {
        let Node(turn, children) = self else { return [0, 1, -1].map(Num::Int).map(Leaf).to_vec() };
        let with = |index: usize, new: &[Specimen]| {
            Node(*turn, [&children[..index], new, &children[index + 1..]].concat())
        };
        let mut simpler = vec![self.collapsed()];
        simpler.extend(self.descendants().into_iter().cloned());
        for (index, child) in children.iter().enumerate() {
            simpler.extend((children.len() > 1).then(|| with(index, &[])));
            simpler.extend(child.simpler().into_iter().map(|new| with(index, &[new])));
        }
        simpler
    }

    /// With its lowest nodes as leaves.
    fn lowered(&self) -> Specimen {
        match self {
            Node(turn, children) if self.height() > 1 => {
                Node(*turn, children.iter().map(Specimen::lowered).collect())
            }
            _ => self.collapsed(),
        }
    }

    fn map(&self, mover: &impl Fn(Side) -> Side, leaf: &impl Fn(&Num) -> Num) -> Specimen {
        let Node(turn, children) = self else {
            return if let Leaf(value) = self { Leaf(leaf(value)) } else { self.clone() };
        };
        let turn = if let Turn::Side(side) = turn { Turn::Side(mover(*side)) } else { *turn };
        Node(turn, children.iter().map(|child| child.map(mover, leaf)).collect())
    }

    /// Fewer nodes come first, and then plainer leaves: 0, 1, −1, 2 and so on.
    pub(super) fn weight(&self) -> (usize, u64) {
        let plainness = |value: &Num| {
            value.whole().map_or(1 << 40, |n: i64| 2 * n.unsigned_abs() + u64::from(n < 0))
        };
        (self.descendants().len(), self.leaves().map(plainness).sum())
    }
}

/// Numbers nearer to 0: those around the powers of ten, and those a half, a quarter and so on nearer.
fn plainer(value: &Num) -> impl Iterator<Item = Num> + use<> {
    let value: i64 = value.whole().unwrap_or(0);
    let round = [0, 1, 2, 10, 11, 100, 101, 1000, 1001, 10_000]
        .into_iter()
        .filter(move |size| *size < value.abs());
    let nearer = (1..32)
        .map(move |halvings| value.abs() >> halvings)
        .filter(|step| *step > 0)
        .map(move |step| value.abs() - step);
    round.chain(nearer).map(move |size| Num::Int(size * value.signum()))
}
