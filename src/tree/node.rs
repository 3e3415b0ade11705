//! The one tree type of the language: written nodes that share structure, and lazy ones.

use super::branch::Branch;
use super::{LazyNode, Tag, Turn, Worth};
use crate::base::guard::{self, Nested};
use crate::base::{Cause, Fault, Num, Span, excerpt};
use std::any::Any;
use std::rc::Rc;

/// The most trees in a row that may stand for one another.
const LONGEST_CHAIN: usize = 1000;

/// A persistent tree. One pointer wide, since `im` gives every element the same room.
#[derive(Clone)]
pub struct GameTree(Rc<Kind>);

pub(super) enum Kind {
    Score(Num, Span),
    Payoff(Box<Worth>, Span),
    Unknown(Option<Rc<str>>, Span),
    Branch(Box<Branch>),
    Tagged(Box<TaggedTree>),
    Lazy(Box<dyn LazyNode>),
}

pub(super) struct TaggedTree {
    pub tag: Tag,
    pub tree: GameTree,
}

/// The children of a node, made on demand. A child that fails can be asked for again.
pub type Children = Box<dyn Iterator<Item = Result<GameTree, Fault>>>;

/// A node that has been read.
pub enum Open {
    Leaf(Worth),
    /// `?`, or a name without a value.
    Unknown(Option<Rc<str>>),
    Inner(Turn, Children),
}

impl Open {
    pub fn turn(&self) -> Option<Turn> {
        match self {
            Open::Inner(turn, _) => Some(*turn),
            Open::Leaf(_) | Open::Unknown(_) => None,
        }
    }
}

impl GameTree {
    pub(super) fn new(kind: Kind) -> GameTree {
        GameTree(Rc::new(kind))
    }

    pub(super) fn kind(&self) -> &Kind {
        &self.0
    }

    pub fn leaf(worth: impl Into<Worth>, span: Span) -> GameTree {
        GameTree::new(match worth.into() {
            Worth::Score(score) => Kind::Score(score, span),
            payoff @ Worth::Payoff(_) => Kind::Payoff(Box::new(payoff), span),
        })
    }

    pub fn unknown(name: Option<Rc<str>>, span: Span) -> GameTree {
        GameTree::new(Kind::Unknown(name, span))
    }

    pub fn lazy(node: impl LazyNode) -> GameTree {
        GameTree::new(Kind::Lazy(Box::new(node)))
    }

    /// This tree with the label and weight of `tag`. Where `tag` has none, the tree keeps its own.
    pub fn tagged(self, tag: Tag) -> GameTree {
        match self.kind() {
            _ if tag.label.is_none() && tag.weight.is_none() => self,
            Kind::Tagged(old) => old.tree.clone().under(tag.or(old.tag.clone())),
            _ => self.under(tag),
        }
    }

    fn under(self, tag: Tag) -> GameTree {
        GameTree::new(Kind::Tagged(Box::new(TaggedTree { tag, tree: self })))
    }

    /// Whether the two are one and the same node in memory.
    pub fn is_same(&self, other: &GameTree) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// Equal for two trees that are [the same](GameTree::is_same), while both live.
    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    /// Whether this very node holds a list of its children.
    pub fn is_listed(&self) -> bool {
        matches!(self.kind(), Kind::Branch(_))
    }

    /// The node itself: past its tag, and computed if it was waiting to be.
    pub fn resolve(&self) -> Result<GameTree, Fault> {
        let next = match self.kind() {
            Kind::Tagged(tagged) => Some(tagged.tree.clone()),
            Kind::Lazy(lazy) => lazy.forward()?,
            _ => None,
        };
        let Some(next) = next else { return Ok(self.clone()) };
        let _nested = Nested::enter().map_err(|fault| fault.at(self.own_span()))?;
        next.resolve()
    }

    /// As far as [`GameTree::resolve`] gets without running code of the language.
    pub fn resolved(&self) -> GameTree {
        self.aliases().last().unwrap_or_else(|| self.clone())
    }

    /// The trees that this one is known to stand for, each standing for the next. A value that is defined
    /// as itself would give an endless chain, so there is a limit.
    fn aliases(&self) -> impl Iterator<Item = GameTree> {
        std::iter::successors(self.alias(), GameTree::alias).take(LONGEST_CHAIN)
    }

    fn alias(&self) -> Option<GameTree> {
        match self.kind() {
            Kind::Tagged(tagged) => Some(tagged.tree.clone()),
            Kind::Lazy(lazy) => lazy.forwarded(),
            _ => None,
        }
    }

    /// Reads the node.
    pub fn open(&self) -> Result<Open, Fault> {
        Ok(match self.kind() {
            Kind::Score(score, _) => Open::Leaf(Worth::Score(score.clone())),
            Kind::Payoff(payoff, _) => Open::Leaf(Worth::clone(payoff)),
            Kind::Unknown(name, _) => Open::Unknown(name.clone()),
            Kind::Branch(branch) => branch.open(self),
            Kind::Tagged(tagged) => return tagged.tree.open(),
            Kind::Lazy(_) => return self.ask(LazyNode::open, GameTree::open),
        })
    }

    /// Puts a question to a lazy node, or to the tree that it stands for.
    fn ask<R>(
        &self,
        of_lazy: fn(&dyn LazyNode) -> Result<R, Fault>,
        of_tree: fn(&GameTree) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let Kind::Lazy(lazy) = self.kind() else { return of_tree(self) };
        let answer = Nested::enter().and_then(|_nested| match lazy.forward()? {
            Some(tree) => of_tree(&tree),
            None => of_lazy(lazy.as_ref()),
        });
        answer.map_err(|fault| fault.at(self.span()))
    }

    /// Reads the node if that runs no code of the language: what a drawing may show of it.
    pub fn peek(&self) -> Option<Open> {
        let tree = self.resolved();
        match tree.kind() {
            Kind::Lazy(lazy) => guard::deeper(|| lazy.peek()),
            Kind::Tagged(_) => None,
            _ => tree.open().ok(),
        }
    }

    /// Who moves; `None` at a leaf, whose value stays unread.
    pub fn turn(&self) -> Result<Option<Turn>, Fault> {
        match self.kind() {
            Kind::Branch(branch) => Ok(Some(branch.turn)),
            Kind::Tagged(tagged) => tagged.tree.turn(),
            Kind::Lazy(_) => self.ask(LazyNode::turn, GameTree::turn),
            _ => Ok(None),
        }
    }

    /// The node's static value, as a leaf.
    pub fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        match self.kind() {
            Kind::Branch(branch) => Ok(branch.estimate.clone()),
            Kind::Tagged(tagged) => tagged.tree.estimate(),
            Kind::Lazy(_) => self.ask(LazyNode::estimate, GameTree::estimate),
            _ => Ok(None),
        }
    }

    /// See [`LazyNode::key`].
    pub fn key(&self) -> Result<Option<u64>, Fault> {
        match self.kind() {
            Kind::Tagged(tagged) => tagged.tree.key(),
            Kind::Lazy(_) => self.ask(LazyNode::key, GameTree::key),
            _ => Ok(None),
        }
    }

    /// See [`LazyNode::picture`].
    pub fn picture(&self) -> Result<Option<String>, Fault> {
        match self.kind() {
            Kind::Tagged(tagged) => tagged.tree.picture(),
            Kind::Lazy(_) => self.ask(LazyNode::picture, GameTree::picture),
            _ => Ok(None),
        }
    }

    /// Whether this very node is made anew at each visit.
    pub fn is_generated(&self) -> bool {
        matches!(self.kind(), Kind::Lazy(lazy) if lazy.memo().is_none())
    }

    /// Whether this node, under any tag, had to be computed or generated.
    pub fn is_lazy(&self) -> bool {
        match self.kind() {
            Kind::Tagged(tagged) => tagged.tree.is_lazy(),
            kind => matches!(kind, Kind::Lazy(_)),
        }
    }

    /// Whether this is known to be a generated node or a reshaping, which does its work again at each
    /// visit.
    pub fn is_made_anew(&self) -> bool {
        matches!(self.resolved().kind(), Kind::Lazy(lazy) if !lazy.is_kept())
    }

    /// Whether this is known to be a node that keeps no children, and makes them at each visit. A
    /// reshaping counts as the tree that it reshapes.
    pub fn generates(&self) -> bool {
        let chain =
            std::iter::successors(Some(self.resolved()), |tree| Some(tree.origin()?.resolved()));
        chain.last().is_some_and(|source| source.is_generated())
    }

    /// The static value as a plain number, if this very node has a short cut to it.
    #[inline]
    pub fn static_score(&self) -> Result<Option<Num>, Fault> {
        let Kind::Lazy(lazy) = self.kind() else { return Ok(None) };
        Nested::enter().and_then(|_nested| lazy.static_score())
    }

    /// The leaf that stands for this node at a depth limit.
    pub fn at_limit(&self) -> Result<GameTree, Fault> {
        match self.estimate()? {
            Some(estimate) => Ok(estimate),
            None if self.turn()?.is_none() => Ok(self.clone()),
            None => {
                Err(Fault::new("the depth limit stops at this node, which has no static value")
                    .hint("give it one, as in (min :static 4 …), or search deeper")
                    .cause(Cause::NoEstimate)
                    .at(self.span()))
            }
        }
    }

    /// The label and the weight, as far as they are computed.
    pub fn tag(&self) -> Tag {
        self.aliases().fold(self.own_tag(), |tag, alias| tag.or(alias.own_tag()))
    }

    fn own_tag(&self) -> Tag {
        match self.kind() {
            Kind::Tagged(tagged) => tagged.tag.clone(),
            Kind::Lazy(lazy) => guard::deeper(|| lazy.tag()),
            _ => Tag::default(),
        }
    }

    /// Where the node was written.
    pub fn span(&self) -> Span {
        self.aliases().map(|alias| alias.own_span()).fold(self.own_span(), |outer, inner| {
            if inner == Span::NOWHERE { outer } else { inner }
        })
    }

    fn own_span(&self) -> Span {
        match self.kind() {
            Kind::Score(_, span) | Kind::Payoff(_, span) | Kind::Unknown(_, span) => *span,
            Kind::Branch(branch) => branch.span,
            Kind::Tagged(_) => Span::NOWHERE,
            Kind::Lazy(lazy) => guard::deeper(|| lazy.span()),
        }
    }

    /// See [`LazyNode::is_free`].
    pub fn is_free(&self) -> bool {
        matches!(self.resolved().kind(), Kind::Lazy(lazy) if guard::deeper(|| lazy.is_free()))
    }

    /// This very node as a lazy one of type `L`.
    pub fn downcast<L: LazyNode>(&self) -> Option<&L> {
        match self.kind() {
            Kind::Lazy(lazy) => (lazy.as_ref() as &dyn Any).downcast_ref(),
            _ => None,
        }
    }

    /// The node under all the reshapings of this one.
    pub fn source(&self) -> Result<GameTree, Fault> {
        let tree = self.resolve()?;
        let Some(origin) = tree.origin() else { return Ok(tree) };
        let _nested = Nested::enter()?;
        origin.source()
    }

    /// The node that this very node reshapes.
    pub(super) fn origin(&self) -> Option<&GameTree> {
        if let Kind::Lazy(lazy) = self.kind() { lazy.origin() } else { None }
    }

    /// The value of a leaf, where it is plain to see.
    pub fn plain_score(&self) -> Option<&Num> {
        match self.kind() {
            Kind::Score(score, _) => Some(score),
            _ => None,
        }
    }

    /// The name that this is, if it had no value when it was looked up.
    pub fn unknown_name(&self) -> Option<&str> {
        match self.kind() {
            Kind::Unknown(name, _) => name.as_deref(),
            _ => None,
        }
    }

    /// The tag that is written on this very node, and what stands under it.
    pub fn untagged(&self) -> Option<(&Tag, &GameTree)> {
        match self.kind() {
            Kind::Tagged(tagged) => Some((&tagged.tag, &tagged.tree)),
            _ => None,
        }
    }
}

/// The error for needing the value of an unknown leaf.
pub fn unknown_leaf(name: Option<&str>) -> Fault {
    Fault::new(match name {
        Some(name) => format!("`{}` has no value, and its value is needed", excerpt(name)),
        None => "the search needs this unknown leaf".to_owned(),
    })
    .hint("give it a value, or ask (span T) for the least and greatest value that T can have")
    .cause(Cause::Unknown)
    .blaming(name)
}

impl Drop for Kind {
    fn drop(&mut self) {
        match self {
            Kind::Branch(branch) => guard::dispose(branch.take_parts()),
            Kind::Lazy(lazy) => guard::dispose(std::mem::replace(lazy, Box::new(Gone))),
            _ => {}
        }
    }
}

/// What is left of a lazy node while it is dropped. Having no size, it costs no allocation.
struct Gone;

impl LazyNode for Gone {
    fn open(&self) -> Result<Open, Fault> {
        Ok(Open::Unknown(None))
    }
}
