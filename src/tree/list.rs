//! Bare lists, which name no turn and take it from where they stand.

use super::node::Kind;
use super::reshape::{each, payoffs};
use super::{GameTree, LazyNode, Open, Turn};
use crate::base::{Fault, guard};
use crate::search::Side;
use itertools::Itertools;

/// How an inner node was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// With a head or a name.
    Node,
    /// As a bare list, which under a player node is a payoff.
    List,
    /// As a bare list in round brackets with commas, as books write a payoff.
    Tuple,
}

/// What may still change a node's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// It has no parent yet, and will take its turn from the one that it gets.
    Loose,
    /// It alternates with the parent that it has, and keeps its turn if it is taken from there.
    Placed,
    /// Its turn is settled, and nothing changes it.
    Fixed,
}

impl GameTree {
    /// The side that a list has here, and what may change it. `None` if nothing can. A chance
    /// node hands its side on to the lists among its outcomes.
    pub fn placing(&self) -> Option<(Side, Placing)> {
        let (side, placing) = match self.kind() {
            Kind::Tagged(tagged) => return tagged.tree.placing(),
            Kind::Branch(branch) => (branch.side, branch.placing),
            Kind::Lazy(lazy) => lazy.placing()?,
            _ => return None,
        };
        (placing != Placing::Fixed).then_some((side, placing))
    }

    /// The same lists, with turns that alternate from `side`.
    pub fn placed(&self, side: Side, placing: Placing) -> GameTree {
        match self.kind() {
            _ if self.placing().is_none_or(|now| now == (side, placing)) => self.clone(),
            Kind::Tagged(tagged) => tagged.tree.placed(side, placing).tagged(tagged.tag.clone()),
            Kind::Branch(list) => list.altered(|list| {
                list.placing = placing;
                if std::mem::replace(&mut list.side, side) == side {
                    return;
                }
                let below = if list.turn == Turn::Chance { side } else { !side };
                if let Turn::Side(mover) = &mut list.turn {
                    *mover = side;
                }
                list.children = guard::deeper(|| {
                    list.children
                        .iter()
                        .map(|child: &GameTree| child.placed(below, Placing::Placed))
                        .collect()
                });
            }),
            Kind::Lazy(lazy) => lazy.placed(side, placing).unwrap_or_else(|| self.clone()),
            _ => self.clone(),
        }
    }

    /// This tree, ready to take its turn from a parent.
    pub fn loosened(&self) -> GameTree {
        self.placing().map_or_else(|| self.clone(), |(side, _)| self.placed(side, Placing::Loose))
    }

    /// The items of this very node, if it was written as a bare list.
    pub fn items(&self) -> Option<impl ExactSizeIterator<Item = &GameTree>> {
        match self.kind() {
            Kind::Branch(branch) if branch.is_list() => Some(branch.children.iter()),
            _ => None,
        }
    }

    /// The two items of a bare list, if it has two and no label.
    pub(super) fn pair(&self) -> Option<[GameTree; 2]> {
        let list = self.resolved();
        let pair = list.items()?.cloned().collect_array()?;
        self.tag().weight.is_none().then_some(pair)
    }

    /// The number of entries of the payoff that this node is, if it may be read as one.
    fn payoff_length(&self) -> Option<usize> {
        let list = self.resolved();
        match list.peek()? {
            Open::Leaf(worth) => worth.score().is_none().then(|| worth.numbers().len()),
            _ => list.items()?.try_fold(0, |count, item| may_be_leaf(item).then_some(count + 1)),
        }
    }

    /// Nested lists of payoffs as a game of several players, who take their turns level by level.
    pub fn with_players(&self) -> Option<GameTree> {
        let players = std::iter::successors(first_written_child(self), first_written_child)
            .find_map(|node| node.payoff_length())?;
        (players > 1).then(|| GameTree::lazy(ByLevel { tree: self.clone(), player: 0, players }))
    }
}

/// A node of nested lists at which `player` moves, of so many `players` who take turns level by level.
struct ByLevel {
    tree: GameTree,
    player: usize,
    players: usize,
}

impl ByLevel {
    fn below(&self, open: Open) -> Open {
        let Open::Inner(turn, children) = open else { return open };
        let players = self.players;
        let is_named = self.tree.resolved().placing().is_none();
        let turn = match turn {
            Turn::Side(side) if is_named && players == 2 => {
                Turn::Player((side == Side::Min).into())
            }
            Turn::Side(_) => Turn::Player(self.player),
            other => other,
        };
        let player =
            if let Turn::Player(mover) = turn { (mover + 1) % players } else { self.player };
        each(Open::Inner(turn, children), move |tree| match tree.payoff_length() {
            Some(_) => payoffs(&tree),
            None => GameTree::lazy(ByLevel { tree, player, players }),
        })
    }
}

impl LazyNode for ByLevel {
    fn open(&self) -> Result<Open, Fault> {
        match self.tree.resolve()?.payoff_length() {
            Some(_) => payoffs(&self.tree).open(),
            None => self.tree.open().map(|open| self.below(open)),
        }
    }

    fn peek(&self) -> Option<Open> {
        self.tree.peek().map(|open| self.below(open))
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(self.tree.estimate()?.as_ref().map(payoffs))
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }
}

/// Whether `item` is a leaf, or is not computed yet.
fn may_be_leaf(item: &GameTree) -> bool {
    item.peek().is_none_or(|open| open.turn().is_none())
}

fn first_written_child(node: &GameTree) -> Option<GameTree> {
    node.resolved().as_branch()?.children.front().cloned()
}
