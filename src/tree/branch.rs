//! Inner nodes whose children are listed: the persistent part of a tree.

use super::list::{Placing, Spelling};
use super::node::Kind;
use super::note::Note;
use super::reshape::payoffs;
use super::weights::unpaired;
use super::{Children, GameTree, Open, Pruning, Size, Turn};
use crate::base::{Fault, Num, Span};
use crate::search::Side;
use im::Vector;
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Branch {
    pub turn: Turn,
    pub children: Vector<GameTree>,
    pub estimate: Option<GameTree>,
    pub span: Span,
    pub spelling: Spelling,
    /// The side of a bare list that stands here.
    pub side: Side,
    pub placing: Placing,
    pub note: Option<Rc<Note>>,
    pub summary: Summary,
    pub pruning: Pruning,
    /// The node's value, once it has been used as a number.
    value: OnceCell<Num>,
}

/// What is known of a tree without reading a lazy node.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// `None` if a lazy node lies below.
    pub size: Option<Size>,
    pub height: u32,
    pub has_chance: bool,
    pub has_players: bool,
    /// Whether a node may be misread, so that a search has to refuse the tree.
    pub is_ambiguous: bool,
}

impl Summary {
    const LEAF: Summary = Summary {
        size: Some(Size::LEAF),
        height: 0,
        has_chance: false,
        has_players: false,
        is_ambiguous: false,
    };

    fn of<'a>(turn: Turn, children: impl IntoIterator<Item = &'a GameTree>) -> Summary {
        let top = Summary {
            size: Some(Size::INNER),
            has_chance: turn == Turn::Chance,
            has_players: matches!(turn, Turn::Player(_)),
            ..Summary::LEAF
        };
        children.into_iter().map(GameTree::summary).fold(top, |all, child| Summary {
            size: all.size.zip(child.size).and_then(|(all, child)| all.plus(child)),
            height: all.height.max(child.height.saturating_add(1)),
            has_chance: all.has_chance || child.has_chance,
            has_players: all.has_players || child.has_players,
            is_ambiguous: all.is_ambiguous || child.is_ambiguous,
        })
    }
}

impl Branch {
    pub fn open(&self, tree: &GameTree) -> Open {
        let tree = tree.clone();
        let children: Children = Box::new((0..self.children.len()).map(move |index| {
            tree.as_branch().map(|branch| branch.children[index].clone()).ok_or_else(no_children)
        }));
        Open::Inner(self.turn, children)
    }

    pub fn take_parts(&mut self) -> (Vector<GameTree>, Option<GameTree>) {
        (std::mem::take(&mut self.children), self.estimate.take())
    }

    pub fn is_list(&self) -> bool {
        self.spelling != Spelling::Node
    }

    /// A copy of this node that shares its children, after `change`.
    pub fn altered(&self, change: impl FnOnce(&mut Branch)) -> GameTree {
        let mut copy = Box::new(Branch { value: OnceCell::new(), ..self.clone() });
        change(&mut copy);
        GameTree::new(Kind::Branch(copy))
    }

    /// The same node with one child replaced, sharing the others.
    pub fn with_child(&self, index: usize, child: GameTree) -> GameTree {
        self.altered(|node| {
            node.children[index] = child;
            node.summary = Summary::of(node.turn, &node.children);
            node.note.take_if(|note| matches!(**note, Note::Pairs(_)));
            node.summary.is_ambiguous |= node.is_ambiguous();
        })
    }

    fn new(turn: Turn, children: Vec<GameTree>, estimate: Option<GameTree>, span: Span) -> Branch {
        Branch {
            turn,
            summary: Summary::of(turn, &children),
            children: children.into_iter().collect(),
            estimate,
            span,
            spelling: Spelling::Node,
            side: Side::Max,
            placing: Placing::Fixed,
            note: None,
            pruning: Pruning::On,
            value: OnceCell::new(),
        }
    }
}

impl From<Branch> for GameTree {
    fn from(mut branch: Branch) -> GameTree {
        branch.summary.is_ambiguous |= branch.is_ambiguous();
        GameTree::new(Kind::Branch(Box::new(branch)))
    }
}

pub fn no_children() -> Fault {
    Fault::new("this node has no children").hint("a node needs at least one, as in (min 3 12)")
}

impl GameTree {
    /// An inner node. Lists under a player node become payoffs, and written weights are checked.
    pub fn branch(
        turn: Turn,
        children: Vec<GameTree>,
        estimate: Option<GameTree>,
        span: Span,
    ) -> Result<GameTree, Fault> {
        if children.is_empty() {
            return Err(no_children().at(span));
        }
        match turn {
            Turn::Side(_) => Ok(GameTree::assemble(turn, children, estimate, span)),
            Turn::Player(_) => {
                Ok(GameTree::among_players(turn, &children, estimate.as_ref(), span))
            }
            Turn::Chance => GameTree::chance(children, estimate, span),
        }
    }

    fn chance(
        written: Vec<GameTree>,
        estimate: Option<GameTree>,
        span: Span,
    ) -> Result<GameTree, Fault> {
        let (outcomes, pairs) = match unpaired(&written) {
            Some(outcomes) => (outcomes, Some(written)),
            None => (written, None),
        };
        if !outcomes.iter().any(GameTree::may_hide_its_weight) {
            probabilities(outcomes.iter().map(|outcome| outcome.tag().weight))
                .map_err(|fault| fault.at(span))?;
        }
        if outcomes.iter().any(|outcome| outcome.summary().has_players) {
            return Ok(GameTree::among_players(Turn::Chance, &outcomes, estimate.as_ref(), span));
        }
        let (side, placing) =
            outcomes.iter().find_map(GameTree::placing).unwrap_or((Side::Max, Placing::Fixed));
        let note = pairs.filter(|_| are_leaves(&outcomes)).map(|pairs| Rc::new(Note::Pairs(pairs)));
        Ok(Branch { side, placing, note, ..Branch::new(Turn::Chance, outcomes, estimate, span) }
            .into())
    }

    fn among_players(
        turn: Turn,
        children: &[GameTree],
        estimate: Option<&GameTree>,
        span: Span,
    ) -> GameTree {
        GameTree::assemble(
            turn,
            children.iter().map(payoffs).collect(),
            estimate.map(payoffs),
            span,
        )
    }

    /// A node that names no turn, at which `side` moves because of where it stands.
    pub fn list(
        side: Side,
        spelling: Spelling,
        children: Vec<GameTree>,
        estimate: Option<GameTree>,
        span: Span,
    ) -> Result<GameTree, Fault> {
        if children.is_empty() {
            return Err(no_children().at(span));
        }
        let node = Branch::new(Turn::Side(side), children, estimate, span);
        Ok(Branch { spelling, side, placing: Placing::Placed, ..node }.into())
    }

    /// An inner node of children that are known to be fit for it.
    pub fn assemble(
        turn: Turn,
        children: Vec<GameTree>,
        estimate: Option<GameTree>,
        span: Span,
    ) -> GameTree {
        Branch::new(turn, children, estimate, span).into()
    }

    pub(super) fn as_branch(&self) -> Option<&Branch> {
        match self.kind() {
            Kind::Branch(branch) => Some(branch),
            Kind::Tagged(tagged) => tagged.tree.as_branch(),
            _ => None,
        }
    }

    fn may_hide_its_weight(&self) -> bool {
        self.tag().weight.is_none() && matches!(self.resolved().kind(), Kind::Lazy(_))
    }

    pub fn summary(&self) -> Summary {
        match self.kind() {
            Kind::Branch(branch) => branch.summary,
            Kind::Tagged(tagged) => tagged.tree.summary(),
            Kind::Lazy(_) => Summary { size: None, ..Summary::LEAF },
            Kind::Payoff(..) => Summary { has_players: true, ..Summary::LEAF },
            Kind::Score(..) | Kind::Unknown(..) => Summary::LEAF,
        }
    }

    /// Whether every node is there already.
    pub fn is_written(&self) -> bool {
        self.summary().size.is_some()
    }

    /// Where this very node keeps its value, so that using it as a number searches it once.
    pub(super) fn memo(&self) -> Option<&OnceCell<Num>> {
        match self.kind() {
            Kind::Branch(branch) => Some(&branch.value),
            Kind::Lazy(lazy) => lazy.memo(),
            _ => None,
        }
    }

    /// The static value as it was written, not computed.
    pub fn written_estimate(&self) -> Option<GameTree> {
        self.resolved().as_branch()?.estimate.clone()
    }
}

/// The probabilities of a chance node's outcomes, from their weights.
pub fn probabilities(weights: impl IntoIterator<Item = Option<Num>>) -> Result<Vec<Num>, Fault> {
    let weights: Vec<Option<Num>> = weights.into_iter().collect();
    if weights.iter().all(Option::is_none) {
        return Ok(vec![Num::ONE.over(&weights.len().into()); weights.len()]);
    }
    let weights: Vec<Num> = weights.into_iter().collect::<Option<_>>().ok_or_else(|| {
        Fault::new("some outcomes of this chance node have a weight and some have none")
            .hint("weigh all of them, as in (chance 1/4: 8 3/4: 2), or none")
    })?;
    if let Some(bad) = weights.iter().find(|weight| !(Num::ZERO..=Num::ONE).contains(weight)) {
        return Err(Fault::new(format!("the weight {bad} is not a probability"))
            .hint("write a weight from 0 to 1, as 1/4:, 0.25: or 25%:"));
    }
    let total = weights.iter().try_fold(Num::ZERO, |total, weight| total.add(weight))?;
    if total != Num::ONE {
        return Err(Fault::new(format!(
            "the weights of this chance node add up to {total}, not to 1"
        ))
        .hint("weights are exact probabilities, such as 1/3: and 2/3:, not 0.33: or odds"));
    }
    Ok(weights)
}

/// Whether none of the `outcomes` is a written inner node.
fn are_leaves(outcomes: &[GameTree]) -> bool {
    outcomes.iter().all(|outcome| outcome.resolved().as_branch().is_none())
}
