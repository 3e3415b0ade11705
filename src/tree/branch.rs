//! Inner nodes whose children are listed: the persistent part of a tree.

use super::guard;
use super::node::Kind;
use super::reshape::payoffs;
use super::{Children, Fault, Num, Open, Size, Span, Tree, Turn};
use crate::search::Side;
use crate::search::star1::Fraction;
use im::Vector;
use std::cell::OnceCell;

pub(super) struct Branch {
    pub turn: Turn,
    pub children: Vector<Tree>,
    pub estimate: Option<Tree>,
    pub span: Span,
    /// Written as a bare list, which under a player node is a payoff.
    pub is_list: bool,
    pub summary: Summary,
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
}

impl Summary {
    const LEAF: Summary =
        Summary { size: Some(Size::LEAF), height: 0, has_chance: false, has_players: false };

    fn of<'a>(turn: Turn, children: impl IntoIterator<Item = &'a Tree>) -> Summary {
        let (has_chance, has_players) = (turn == Turn::Chance, matches!(turn, Turn::Player(_)));
        let top = Summary { size: Some(Size::INNER), height: 0, has_chance, has_players };
        children.into_iter().map(Tree::summary).fold(top, |all, child| Summary {
            size: all.size.zip(child.size).and_then(|(all, child)| all.plus(child)),
            height: all.height.max(child.height.saturating_add(1)),
            has_chance: all.has_chance || child.has_chance,
            has_players: all.has_players || child.has_players,
        })
    }
}

impl Branch {
    pub fn open(&self, tree: &Tree) -> Open {
        let tree = tree.clone();
        let children: Children = Box::new((0..self.children.len()).map(move |index| {
            tree.as_branch().map(|branch| branch.children[index].clone()).ok_or_else(no_children)
        }));
        Open::Inner(self.turn, children)
    }

    pub fn take_parts(&mut self) -> (Vector<Tree>, Option<Tree>) {
        (std::mem::take(&mut self.children), self.estimate.take())
    }

    /// The same node with one child replaced, sharing the others.
    pub fn with_child(&self, index: usize, child: Tree) -> Tree {
        let children = self.children.update(index, child);
        let summary = Summary::of(self.turn, &children);
        let (estimate, value) = (self.estimate.clone(), OnceCell::new());
        Tree::new(Kind::Branch(Box::new(Branch { children, estimate, summary, value, ..*self })))
    }
}

pub fn no_children() -> Fault {
    Fault::new("this node has no children").hint("a node needs at least one, as in (min 3 12)")
}

impl Tree {
    /// An inner node. Lists under a player node become payoffs, and written weights are checked.
    pub fn branch(
        turn: Turn,
        children: Vec<Tree>,
        estimate: Option<Tree>,
        span: Span,
    ) -> Result<Tree, Fault> {
        if children.is_empty() {
            return Err(no_children().at(span));
        }
        if turn == Turn::Chance && !children.iter().any(Tree::may_hide_its_weight) {
            probabilities(children.iter().map(|child| child.tag().weight))
                .map_err(|fault| fault.at(span))?;
        }
        let among_players = match turn {
            Turn::Player(_) => true,
            Turn::Chance => children.iter().any(|child| child.summary().has_players),
            Turn::Side(_) => false,
        };
        if among_players {
            let children = children.iter().map(payoffs).collect();
            return Ok(Tree::assemble(turn, children, estimate.as_ref().map(payoffs), span, false));
        }
        Ok(Tree::assemble(turn, children, estimate, span, false))
    }

    /// `row`, which `depth` plies of `branching` must be able to hold, grouped from the bottom.
    /// Turns alternate from `side`.
    pub fn from_row(
        mut row: Vec<Tree>,
        branching: usize,
        depth: u32,
        side: Side,
        span: Span,
    ) -> Result<Tree, Fault> {
        for ply in (0..depth).rev() {
            let turn = Turn::Side(if ply % 2 == 0 { side } else { !side });
            let node = |children: &[Tree]| Tree::branch(turn, children.to_vec(), None, span);
            row = row.chunks(branching).map(node).collect::<Result<_, _>>()?;
        }
        Ok(row.swap_remove(0))
    }

    /// A node written as a bare list, at which `side` moves.
    pub fn list(side: Side, children: Vec<Tree>, span: Span) -> Result<Tree, Fault> {
        if children.is_empty() {
            return Err(no_children().at(span));
        }
        Ok(Tree::assemble(Turn::Side(side), children, None, span, true))
    }

    pub(super) fn assemble(
        turn: Turn,
        children: Vec<Tree>,
        estimate: Option<Tree>,
        span: Span,
        is_list: bool,
    ) -> Tree {
        let (summary, value) = (Summary::of(turn, &children), OnceCell::new());
        let children = children.into_iter().collect();
        let branch = Branch { turn, children, estimate, span, is_list, summary, value };
        Tree::new(Kind::Branch(Box::new(branch)))
    }

    pub(super) fn as_branch(&self) -> Option<&Branch> {
        match self.kind() {
            Kind::Branch(branch) => Some(branch),
            Kind::Tagged(tagged) => tagged.1.as_branch(),
            _ => None,
        }
    }

    fn may_hide_its_weight(&self) -> bool {
        self.tag().weight.is_none() && matches!(self.resolved().kind(), Kind::Lazy(_))
    }

    pub fn summary(&self) -> Summary {
        match self.kind() {
            Kind::Branch(branch) => branch.summary,
            Kind::Tagged(tagged) => tagged.1.summary(),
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

    /// The items of this very node, if it was written as a bare list.
    pub fn items(&self) -> Option<impl ExactSizeIterator<Item = &Tree>> {
        match self.kind() {
            Kind::Branch(branch) if branch.is_list => Some(branch.children.iter()),
            _ => None,
        }
    }

    /// The same bare lists, with turns that alternate from `side`.
    pub fn relisted(&self, side: Side) -> Tree {
        match self.kind() {
            Kind::Tagged(tagged) => tagged.1.relisted(side).tagged(tagged.0.clone()),
            Kind::Branch(list) if list.is_list && list.turn != Turn::Side(side) => {
                let children = || list.children.iter().map(|child| child.relisted(!side)).collect();
                Tree::assemble(Turn::Side(side), guard::deeper(children), None, list.span, true)
            }
            _ => self.clone(),
        }
    }

    /// The static value as it was written, not computed.
    pub fn written_estimate(&self) -> Option<Tree> {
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
