//! The score of a marked answer, from 0 to 1.

use super::Mark;
use crate::base::Num;
use crate::search::Depth;
use crate::tree::Path;

impl Mark {
    /// The mean of the parts that are given, rounded down to hundredths, so that only a correct
    /// answer gets 1.
    pub fn score(&self) -> Num {
        self.score_with_unanswered(0)
    }

    /// The score if `unanswered` more parts were asked for, each of which counts 0.
    pub fn score_with_unanswered(&self, unanswered: usize) -> Num {
        let parts = self.scores_of_parts();
        let sum = parts.iter().fold(Num::ZERO, |sum, part| sum.plus(part));
        let count = Num::from(parts.len() + unanswered);
        let hundred = Num::Int(100);
        sum.times(&hundred).quot(&count).unwrap_or_default().over(&hundred)
    }

    fn scores_of_parts(&self) -> Vec<Num> {
        let mut parts = Vec::new();
        if self.attempt.value.is_some() {
            parts.push(all_or_nothing(self.has_right_value()));
        }
        parts.extend(self.is_best_move.map(all_or_nothing));
        if self.attempt.has_cuts() {
            parts.push(self.score_of_cuts());
        }
        if !self.entries.is_empty() {
            let right = self.entries.len() - self.wrong().count();
            parts.push(Num::from(right).over(&self.entries.len().into()));
        }
        parts
    }

    /// Of the leaves that the search or the student skips, the share that both skip.
    fn score_of_cuts(&self) -> Num {
        if self.has_right_cuts() {
            return Num::ONE;
        }
        let pruned = self.leaves_under(self.report.pruned().unwrap_or_default());
        let by_both = pruned.minus(&self.leaves_under(&self.missed)).max(Num::ZERO);
        let by_either = pruned.plus(&self.leaves_under(&self.extra));
        by_both.over(&by_either)
    }

    /// A subtree whose size is not known counts as one leaf.
    fn leaves_under(&self, paths: &[Path]) -> Num {
        let mut leaves = Num::ZERO;
        for path in paths {
            let limit = self.report.options.depth;
            let depth_left = path.0.iter().fold(limit, |depth, _| depth.below(|| false));
            let size = self.report.tree.at(path).ok().and_then(|node| node.size(depth_left));
            leaves = leaves.plus(&size.map_or(1, |size| size.leaves).into());
        }
        leaves
    }
}

fn all_or_nothing(is_right: bool) -> Num {
    if is_right { Num::ONE } else { Num::ZERO }
}
