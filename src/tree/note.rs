//! What a node remembers of the text that it was read from. The readers write these notes.

use super::GameTree;
use super::list::Spelling;
use crate::base::Fault;
use crate::search::Cut;
use std::rc::Rc;

/// The most nodes of a tree that are looked through for notes.
pub const LOOKED_THROUGH: usize = 10_000;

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
    pub fn as_written(&self) -> GameTree {
        let all = std::iter::successors(Some(self.resolved()), origin_of);
        all.take(LOOKED_THROUGH).last().unwrap_or_else(|| self.clone())
    }

    pub fn provenance(&self) -> Option<Provenance> {
        match self.as_written().note()? {
            Note::Imported(provenance) => Some(provenance.clone()),
            _ => None,
        }
    }

    /// How this very node was written, if it holds a list of its children.
    pub fn spelling(&self) -> Option<Spelling> {
        Some(self.as_branch()?.spelling)
    }

    /// The children that this very node holds, as far as they are computed. It computes nothing.
    pub fn listed_children(&self) -> impl Iterator<Item = GameTree> {
        self.as_branch().into_iter().flat_map(|branch| &branch.children).map(GameTree::resolved)
    }

    pub fn note(&self) -> Option<&Note> {
        self.as_branch()?.note.as_deref()
    }
}

/// The tree that `tree` is a reshaping of.
fn origin_of(tree: &GameTree) -> Option<GameTree> {
    Some(tree.origin()?.resolved())
}
