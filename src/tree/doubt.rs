//! What a tree keeps of how it was written, and where that could be read in another way.

use super::GameTree;
use super::branch::Branch;
use super::list::Spelling;
use crate::base::Fault;
use crate::search::Cut;
use itertools::Itertools;
use std::rc::Rc;

/// How many nodes of a tree are looked through for doubts.
pub(super) const LOOKED_THROUGH: usize = 10_000;

/// A second reading of the text, which the tree does not follow.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// `payoffs` or `branching`.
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
    /// The error that is due if the node is searched.
    Ambiguous(Fault),
    Imported(Provenance),
    /// The pairs that were taken for weights and outcomes. Under a player they are payoffs.
    Pairs(Vec<GameTree>),
}

impl GameTree {
    /// This inner node, remembering `note`.
    pub fn noted(&self, note: Note) -> GameTree {
        let Some(branch) = self.as_branch() else { return self.clone() };
        let noted = branch.altered(|new| {
            new.summary.is_ambiguous |= matches!(note, Note::Ambiguous(_));
            new.note = Some(Rc::new(note));
        });
        noted.tagged(self.tag())
    }

    /// The written node under all the reshapings of this one, as far as they are computed.
    pub(super) fn as_written(&self) -> GameTree {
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
        let branches = nodes.iter().filter_map(GameTree::as_branch).collect_vec();
        let of_reading = branches.iter().find_map(|branch| match branch.note.as_deref()? {
            Note::Imported(provenance) => provenance.doubt.clone(),
            _ => None,
        });
        of_reading.into_iter().chain(tuples(&branches).filter(|_| !players)).collect()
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
