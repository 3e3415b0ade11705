//! Lazy steps from tree to tree. Each makes its children again at every visit.

use super::node::Kind;
use super::{Children, GameTree, LazyNode, Note, Open, Size, Turn, Worth, unknown_leaf};
use crate::base::{Fault, Span, guard};
use crate::search::Depth;
use crate::search::random::{draw, pick};
use itertools::Itertools;
use std::cell::OnceCell;
use std::rc::Rc;

/// The most children that a node may have where all are needed at once.
const MAX_WIDTH: usize = 1_000_000;

pub type TreeFn<R> = Rc<dyn Fn(&GameTree) -> Result<R, Fault>>;

/// Puts a node's children in another order.
pub type Arrange = Rc<dyn Fn(Turn, Vec<GameTree>) -> Result<Vec<GameTree>, Fault>>;

/// All the children of a node.
pub fn all(children: Children) -> Result<Vec<GameTree>, Fault> {
    let most = if children.size_hint().1.is_some_and(|len| len <= 64 * MAX_WIDTH) {
        usize::MAX
    } else {
        MAX_WIDTH
    };
    let all: Vec<GameTree> =
        children.take(most).map(|child| guard::poll().and(child)).try_collect()?;
    if all.len() == most {
        return Err(Fault::new(
            "all the children of this node are needed, and they pass the limit of 1,000,000",
        )
        .hint("if they are endless, keep some with (take N …)"));
    }
    Ok(all)
}

/// The same node, with `step` taken on each child.
pub(super) fn each(open: Open, step: impl Fn(GameTree) -> GameTree + 'static) -> Open {
    match open {
        Open::Inner(turn, children) => {
            Open::Inner(turn, Box::new(children.map(move |child| child.map(&step))))
        }
        leaf => leaf,
    }
}

/// `tree` down to `depth`, where `score` or else the static value gives the leaves.
pub fn limit(tree: GameTree, depth: u32, score: Option<TreeFn<GameTree>>) -> GameTree {
    let salt = if score.is_some() { salt() } else { 0 };
    GameTree::lazy(Limited { tree, depth, score, salt })
}

/// A number that sets the keys of one game, or of one reshaping of it, apart from all others.
pub fn salt() -> u64 {
    thread_local!(static LAST: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    draw(0, LAST.replace(LAST.get() + 1))
}

/// Whether one of the reshapings that made `tree` is a [`limit`].
pub fn is_limited(tree: &GameTree) -> Result<bool, Fault> {
    let mut next = Some(tree.clone());
    while let Some(tree) = next.map(|tree| tree.resolve()).transpose()? {
        if tree.downcast::<Limited>().is_some() {
            return Ok(true);
        }
        next = tree.origin().cloned();
    }
    Ok(false)
}

struct Limited {
    tree: GameTree,
    depth: u32,
    score: Option<TreeFn<GameTree>>,
    salt: u64,
}

impl Limited {
    fn below(&self, open: Open) -> Open {
        let (depth, score) = (self.depth.below(|| self.tree.is_free()), self.score.clone());
        let salt = self.salt;
        each(open, move |tree| GameTree::lazy(Limited { tree, depth, score: score.clone(), salt }))
    }
}

impl LazyNode for Limited {
    fn key(&self) -> Result<Option<u64>, Fault> {
        Ok(self.tree.key()?.map(|key| draw(key ^ self.salt, self.depth.into())))
    }

    fn open(&self) -> Result<Open, Fault> {
        match (self.depth, &self.score) {
            // A finished game keeps its own value.
            (0, Some(score)) if self.tree.turn()?.is_some() => score(&self.tree)?.open(),
            (0, _) => self.tree.at_limit()?.open(),
            _ => self.tree.open().map(|open| self.below(open)),
        }
    }

    fn peek(&self) -> Option<Open> {
        match (self.tree.peek()?, self.depth) {
            (Open::Inner(..), 0) if self.score.is_none() => self.tree.written_estimate()?.peek(),
            (Open::Inner(..), 0) => None,
            (leaf, 0) => Some(leaf),
            (open, _) => Some(self.below(open)),
        }
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        if self.depth == 0 { Ok(None) } else { self.tree.turn() }
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        match &self.score {
            Some(score) if self.tree.turn()?.is_some() => score(&self.tree).map(Some),
            _ => self.tree.estimate(),
        }
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }

    fn size(&self, depth: Option<u32>) -> Option<Size> {
        self.tree.size(Some(depth.unwrap_or(u32::MAX).min(self.depth)))
    }
}

/// `tree` with each leaf and static value replaced by what `change` makes of its worth.
pub fn map_leaves(
    tree: GameTree,
    change: Rc<dyn Fn(Worth) -> Result<GameTree, Fault>>,
) -> GameTree {
    GameTree::lazy(Mapped { tree, change, salt: salt() })
}

struct Mapped {
    tree: GameTree,
    change: Rc<dyn Fn(Worth) -> Result<GameTree, Fault>>,
    salt: u64,
}

impl Mapped {
    fn below(&self, open: Open) -> Open {
        let (change, salt) = (self.change.clone(), self.salt);
        each(open, move |tree| GameTree::lazy(Mapped { tree, change: change.clone(), salt }))
    }
}

impl LazyNode for Mapped {
    fn key(&self) -> Result<Option<u64>, Fault> {
        Ok(self.tree.key()?.map(|key| draw(key, self.salt)))
    }

    fn open(&self) -> Result<Open, Fault> {
        match self.tree.open()? {
            Open::Leaf(worth) => (self.change)(worth)?.open(),
            open => Ok(self.below(open)),
        }
    }

    fn peek(&self) -> Option<Open> {
        self.tree.peek().filter(|open| !matches!(open, Open::Leaf(_))).map(|open| self.below(open))
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(self.tree.estimate()?.map(|leaf| map_leaves(leaf, self.change.clone())))
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }
}

/// `tree` with the children of every node as `how` arranges them. If that is `cheap`, drawings
/// may do it for nodes that no search has read.
pub fn arrange(tree: GameTree, how: Arrange, cheap: bool) -> GameTree {
    GameTree::lazy(Arranged { tree, how: How::By(how, cheap), known: OnceCell::new() })
}

/// `tree` with the children of every node in an order that depends on `seed` and its place alone.
pub fn shuffle(tree: GameTree, seed: u64) -> GameTree {
    GameTree::lazy(Arranged { tree, how: How::Shuffle(seed), known: OnceCell::new() })
}

/// `items` in the order of `seed`: the Fisher–Yates shuffle.
pub fn shuffled<T>(mut items: Vec<T>, seed: u64) -> Vec<T> {
    for last in (1..items.len()).rev() {
        items.swap(last, pick(draw(seed, last as u64), last + 1));
    }
    items
}

struct Arranged {
    tree: GameTree,
    how: How,
    /// The order that a written node's children were given, so that a drawing can name the pruned
    /// ones. A generated node keeps none, so that its memory stays flat.
    known: OnceCell<Vec<GameTree>>,
}

enum How {
    By(Arrange, bool),
    Shuffle(u64),
}

impl Arranged {
    fn below(&self, open: Open) -> Result<Open, Fault> {
        let Open::Inner(turn, children) = open else { return Ok(open) };
        let children: Vec<GameTree> = match &self.how {
            How::By(how, cheap) => {
                let arranged = match self.known.get() {
                    Some(known) => known.clone(),
                    None => how(turn, all(children)?)?,
                };
                if !cheap && self.tree.resolved().as_branch().is_some() {
                    self.known.get_or_init(|| arranged.clone());
                }
                arranged.into_iter().map(|child| arrange(child, how.clone(), *cheap)).collect()
            }
            How::Shuffle(seed) => {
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
            (Open::Inner(..), How::By(_, false)) if self.known.get().is_none() => None,
            (Open::Inner(_, children), _) if children.size_hint().0 > 10_000 => None,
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

/// `tree` as it reads under a player node, where a bare list is a payoff.
pub fn payoffs(tree: &GameTree) -> GameTree {
    match tree.kind() {
        Kind::Tagged(tagged) => payoffs(&tagged.1).tagged(tagged.0.clone()),
        Kind::Branch(branch) if branch.is_list() => {
            let entries: Option<Vec<_>> =
                branch.children.iter().map(|c| c.plain_score().cloned()).collect();
            match entries {
                Some(entries) => GameTree::leaf(Worth::payoff(entries), branch.span),
                None => GameTree::lazy(ListedPayoff(tree.clone())),
            }
        }
        Kind::Branch(branch) if branch.turn == Turn::Chance && !branch.summary.has_players => {
            let children = match branch.note.as_deref() {
                Some(Note::Pairs(pairs)) => pairs.iter().map(payoffs).collect(),
                _ => guard::deeper(|| branch.children.iter().map(payoffs).collect()),
            };
            let estimate = branch.estimate.as_ref().map(payoffs);
            GameTree::assemble(Turn::Chance, children, estimate, branch.span)
        }
        Kind::Lazy(_)
            if tree.downcast::<Payoffs>().is_none()
                && tree.downcast::<ListedPayoff>().is_none() =>
        {
            GameTree::lazy(Payoffs(tree.clone()))
        }
        _ => tree.clone(),
    }
}

/// A node under a player that is not computed yet.
struct Payoffs(GameTree);

impl Payoffs {
    fn settle(node: &GameTree) -> Option<GameTree> {
        (!matches!(node.kind(), Kind::Lazy(_))).then(|| payoffs(node))
    }
}

impl LazyNode for Payoffs {
    fn forward(&self) -> Result<Option<GameTree>, Fault> {
        Ok(Payoffs::settle(&self.0.resolve()?))
    }

    fn forwarded(&self) -> Option<GameTree> {
        Payoffs::settle(&self.0.resolved())
    }

    fn open(&self) -> Result<Open, Fault> {
        self.0.open().map(|open| each(open, |child| payoffs(&child)))
    }

    fn peek(&self) -> Option<Open> {
        self.0.peek().map(|open| each(open, |child| payoffs(&child)))
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(self.0.estimate()?.as_ref().map(payoffs))
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.0)
    }
}

/// A payoff whose entries are not all computed yet.
struct ListedPayoff(GameTree);

impl ListedPayoff {
    fn entries(&self) -> impl Iterator<Item = &GameTree> {
        self.0.as_branch().into_iter().flat_map(|branch| &branch.children)
    }
}

impl LazyNode for ListedPayoff {
    fn open(&self) -> Result<Open, Fault> {
        let entries = self.entries().map(|entry| match entry.open()? {
            Open::Unknown(name) => Err(unknown_leaf(name.as_deref()).at(entry.span())),
            _ => entry.value(),
        });
        Ok(Open::Leaf(entries.process_results(|entries| Worth::payoff(entries))?))
    }

    fn peek(&self) -> Option<Open> {
        let entries = self.entries().map(|entry| entry.resolved().plain_score().cloned());
        Some(Open::Leaf(Worth::payoff(entries.collect::<Option<Vec<_>>>()?)))
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        Ok(None)
    }

    fn span(&self) -> Span {
        self.0.span()
    }
}
