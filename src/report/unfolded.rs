//! The fast path for a game of `unfold`, which is searched with no tree made for each node.
//!
//! This is the only file of `report` that knows the evaluator.

use super::Report;
use super::job::{SearchJob, TwoSidedSearch};
use super::recorder::Reportable;
use crate::base::{Fault, Num};
use crate::eval::unfold::Unfolding;
use crate::tree::{GameTree, Worth};

impl SearchJob {
    /// `None` if the tree is no such game, or if an option needs the whole tree.
    pub(super) fn on_unfolded<S: TwoSidedSearch>(&self) -> Option<Result<Report, Fault>> {
        if self.options.from_right || self.options.bounds.is_some() {
            return None;
        }
        let root = Unfolding::of(&self.tree, self.options.depth)?;
        let window = self.options.window();
        Some(self.with_recorder::<Unfolding>(|recorder| S::search(&root, window, recorder)))
    }
}

impl Reportable for Unfolding {
    fn game_tree(&self) -> Option<GameTree> {
        self.tree()
    }

    fn worth(value: &Num) -> Worth {
        value.clone().into()
    }
}
