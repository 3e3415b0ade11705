//! What a tree keeps of how it was written, and where that could be read in another way.

use super::branch::Branch;
use super::list::{Placing, Spelling};
use super::{GameTree, Num, Tag, Turn, notation};
use crate::search::Cut;
use crate::search::star1::Fraction;
use itertools::Itertools;
use std::rc::Rc;

/// How many nodes of a tree are looked through for doubts.
const LOOKED_THROUGH: usize = 10_000;

/// A second reading of the text, which the tree does not follow.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// `weights`, `payoffs`, `commas`, `one-list` or `branching`.
    pub kind: &'static str,
    /// How it was read, and how to spell the other reading.
    pub text: String,
}

/// Where a tree in another notation came from.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    pub notation: &'static str,
    /// The name that the text gives the whole tree.
    pub name: Option<String>,
    /// How it was read, in a sentence.
    pub text: String,
    /// The size of the text.
    pub bytes: u32,
    pub doubt: Option<Doubt>,
    /// The search that the text asks for, by name, and its rule for ties.
    pub rules: Option<(&'static str, Cut)>,
}

/// What a node remembers of its text.
pub enum Note {
    Doubt(Doubt),
    Imported(Provenance),
    /// The pairs that were taken for weights and outcomes. Under a player they are payoffs.
    Pairs(Vec<GameTree>),
}

/// The weights that `items` are, if each lies strictly between 0 and 1 and they add up to 1.
fn weights<'a>(items: impl Iterator<Item = &'a GameTree>) -> Option<Vec<Num>> {
    let weight = |item: &GameTree| {
        let number = item.resolved().plain_score().cloned();
        number.filter(|number| Num::ZERO < *number && *number < Num::ONE)
    };
    let weights: Vec<Num> = items.map(weight).collect::<Option<_>>()?;
    (weights.iter().fold(Num::ZERO, |sum, weight| sum.plus(weight)) == Num::ONE).then_some(weights)
}

/// The outcomes under their weights, if the first of each pair are weights, or else the second.
fn weighed(pairs: &[[GameTree; 2]]) -> Option<Vec<GameTree>> {
    [0, 1].into_iter().find_map(|at| {
        let weights = weights(pairs.iter().map(|pair| &pair[at]))?;
        let weigh =
            |(pair, weight): (&[GameTree; 2], _)| pair[1 - at].clone().tagged(Tag::weight(weight));
        Some(pairs.iter().zip(weights).map(weigh).collect())
    })
}

/// The outcomes of `(chance (0.25 0) (0.75 20))`, with the weights out of their pairs.
pub(super) fn unpaired(pairs: &[GameTree]) -> Option<Vec<GameTree>> {
    let outcomes = weighed(&pairs.iter().map(GameTree::pair).collect::<Option<Vec<_>>>()?)?;
    let lift = |(outcome, pair): (GameTree, &GameTree)| match pair.placing() {
        Some((side, _)) => outcome.placed(side, Placing::Placed).tagged(pair.tag()),
        None => outcome.tagged(pair.tag()),
    };
    Some(outcomes.into_iter().zip(pairs).map(lift).collect())
}

impl GameTree {
    /// This inner node, remembering `note`.
    pub fn noted(&self, note: Note) -> GameTree {
        let branch =
            self.as_branch().map(|branch| branch.altered(|new| new.note = Some(Rc::new(note))));
        branch.map_or_else(|| self.clone(), |branch| branch.tagged(self.tag()))
    }

    /// The written node under all the reshapings of this one, as far as they are computed.
    fn as_written(&self) -> GameTree {
        let next = |tree: &GameTree| Some(tree.origin()?.resolved());
        let all = std::iter::successors(Some(self.resolved()), next);
        all.take(LOOKED_THROUGH).last().unwrap_or_else(|| self.clone())
    }

    pub fn provenance(&self) -> Option<Provenance> {
        match self.as_written().as_branch()?.note.as_deref()? {
            Note::Imported(provenance) => Some(provenance.clone()),
            _ => None,
        }
    }

    /// The first doubt of each kind. Among `players`, a tuple is a payoff beyond doubt.
    pub fn doubts(&self, players: bool) -> Vec<Doubt> {
        let mut nodes = vec![self.as_written()];
        for at in 0..LOOKED_THROUGH {
            let Some(node) = nodes.get(at).cloned() else { break };
            let children = node.as_branch().into_iter().flat_map(|branch| &branch.children);
            nodes.extend(children.take(LOOKED_THROUGH - nodes.len()).map(GameTree::resolved));
        }
        let branches = || nodes.iter().filter_map(GameTree::as_branch);
        let structural = branches().filter(|_| !players).filter_map(Branch::doubt);
        let payoffs = tuples(&branches().collect_vec()).filter(|_| !players);
        let all = branches().filter_map(Branch::noted_doubt).chain(structural).chain(payoffs);
        all.unique_by(|doubt| doubt.kind).collect()
    }
}

impl Branch {
    fn noted_doubt(&self) -> Option<Doubt> {
        match self.note.as_deref()? {
            Note::Doubt(doubt) => Some(doubt.clone()),
            Note::Imported(provenance) => provenance.doubt.clone(),
            Note::Pairs(_) => None,
        }
    }

    fn doubt(&self) -> Option<Doubt> {
        let spelled = |children: Vec<GameTree>| {
            let node = GameTree::assemble(self.turn, children, None, self.span);
            notation::peek(&node, 12).ok().map(|written| written.text)
        };
        if self.children.len() == 1 && (self.placing == Placing::Fixed || self.turn == Turn::Chance)
        {
            let only = self.children[0].resolved();
            let items = only.items().filter(|items| items.len() > 1 && !self.is_list())?;
            let (turn, other) = (self.turn, spelled(items.take(12).cloned().collect())?);
            let text = format!(
                "the list is the one child of {turn}, and has a turn of its own. To make its items the \
                 children, write {other}"
            );
            return Some(Doubt { kind: "one-list", text });
        }
        let is_even = self.turn == Turn::Chance && self.children.len().is_multiple_of(2);
        let flat = || self.children.iter().cloned().tuples().map(|(a, b)| [a, b]).collect_vec();
        let is_open = self.turn == Turn::Chance && self.children[0].tag().weight.is_none();
        let late =
            is_open.then(|| unpaired(&self.children.iter().cloned().collect_vec())).flatten();
        let other = spelled(late.or_else(|| weighed(&(is_open && is_even).then(flat)?))?)?;
        let text = format!(
            "the outcomes of chance are read as equally likely. If some of the numbers are weights, \
             write {other}"
        );
        Some(Doubt { kind: "weights", text })
    }
}

/// The doubt about a tree of three levels or more whose lowest nodes, and no others, are tuples of
/// one length.
fn tuples(branches: &[&Branch]) -> Option<Doubt> {
    let fits = |branch: &&Branch| {
        let is_tuple = branch.spelling == Spelling::Tuple;
        branch.children.iter().all(|child| child.resolved().as_branch().is_none() == is_tuple)
    };
    let tuples = branches.iter().filter(|branch| branch.spelling == Spelling::Tuple);
    let length = tuples.clone().map(|tuple| tuple.children.len()).all_equal_value().ok()?;
    let is_deep = tuples.count() + 1 < branches.len();
    (length > 1 && is_deep && branches.iter().all(fits)).then(|| Doubt {
        kind: "payoffs",
        text: format!(
            "each tuple is read as a node with {length} leaves. If they are the payoffs of {length} \
             players, write (max-n it)"
        ),
    })
}
