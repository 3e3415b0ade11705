//! A tree with the children of each node in another order.

use super::all;
use crate::base::Fault;
use crate::search::random::{draw, pick};
use crate::tree::{GameTree, LazyNode, Open, Size, Turn};
use std::cell::OnceCell;
use std::rc::Rc;

/// The most children that are put in order for a drawing alone.
const WIDEST_DRAWN: usize = 10_000;

/// Puts a node's children in another order.
pub type Arrange = Rc<dyn Fn(Turn, Vec<GameTree>) -> Result<Vec<GameTree>, Fault>>;

/// `tree` with the children of every node as `how` arranges them. If that `is_cheap`, drawings
/// may do it for nodes that no search has read.
pub fn arrange(tree: GameTree, how: Arrange, is_cheap: bool) -> GameTree {
    GameTree::lazy(Arranged {
        tree,
        how: Arrangement::By { arrange: how, is_cheap },
        known: OnceCell::new(),
    })
}

/// `tree` with the children of every node in an order that depends on `seed` and its place alone.
pub fn shuffle(tree: GameTree, seed: u64) -> GameTree {
    GameTree::lazy(Arranged { tree, how: Arrangement::Shuffle(seed), known: OnceCell::new() })
}

/// `items` in the order of `seed`: the Fisher–Yates shuffle.
fn shuffled<T>(mut items: Vec<T>, seed: u64) -> Vec<T> {
    for last in (1..items.len()).rev() {
        items.swap(last, pick(draw(seed, last as u64), last + 1));
    }
    items
}

struct Arranged {
    tree: GameTree,
    how: Arrangement,
    /// The order that a written node's children were given, so that a drawing can name the pruned
    /// ones. A generated node keeps none, so that its memory stays flat.
    known: OnceCell<Vec<GameTree>>,
}

enum Arrangement {
    By { arrange: Arrange, is_cheap: bool },
    Shuffle(u64),
}

impl Arranged {
    fn below(&self, open: Open) -> Result<Open, Fault> {
        let Open::Inner(turn, children) = open else { return Ok(open) };
        let children: Vec<GameTree> = match &self.how {
            Arrangement::By { arrange: how, is_cheap } => {
                let arranged = match self.known.get() {
                    Some(known) => known.clone(),
                    None => how(turn, all(children)?)?,
                };
                if !is_cheap && self.tree.resolved().as_branch().is_some() {
                    self.known.get_or_init(|| arranged.clone());
                }
                arranged.into_iter().map(|child| arrange(child, how.clone(), *is_cheap)).collect()
            }
            Arrangement::Shuffle(seed) => {
                let seeded = all(children)?.into_iter().zip(0..);
                shuffled(seeded.map(|(child, n)| shuffle(child, draw(!seed, n))).collect(), *seed)
            }
        };
        Ok(Open::Inner(turn, Box::new(children.into_iter().map(Ok))))
    }
}

impl LazyNode for Arranged {
    fn key(&self) -> Result<Option<u64>, Fault> {
        self.tree.key()
    }

    fn open(&self) -> Result<Open, Fault> {
        self.below(self.tree.open()?)
    }

    fn peek(&self) -> Option<Open> {
        match (self.tree.peek()?, &self.how) {
            (Open::Inner(..), Arrangement::By { is_cheap: false, .. })
                if self.known.get().is_none() =>
            {
                None
            }
            (Open::Inner(_, children), _) if children.size_hint().0 > WIDEST_DRAWN => None,
            (open, _) => self.below(open).ok(),
        }
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        self.tree.turn()
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        self.tree.estimate()
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }

    fn size(&self, depth: Option<u32>) -> Option<Size> {
        self.tree.size(depth)
    }
}
