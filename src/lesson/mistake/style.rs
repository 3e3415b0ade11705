//! The right ways in which people write alpha-beta.

use super::Mistake;
use crate::search::Cut;
use itertools::iproduct;

/// The choices that leave a search's value right.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "any mix of them is written by somebody")]
pub struct SearchStyle {
    /// `None` if it never cuts.
    pub cut: Option<Cut>,
    /// The root does not raise its α.
    pub drops_root_alpha: bool,
    /// The root has a loop of its own, which is free of the flaws of the other nodes' loop.
    pub has_own_root: bool,
    /// A later move of the root may take the place of an equal one.
    pub takes_ties: bool,
    /// The best so far starts at α, as in failing hard.
    pub starts_at_alpha: bool,
    /// A cutoff gives β, as in failing hard.
    pub cuts_to_beta: bool,
    /// The cutoff compares β with the best so far, in place of α.
    pub tests_best: bool,
    /// α rises to the best so far, and not to the child's value.
    pub raises_by_best: bool,
}

impl SearchStyle {
    /// Fail-soft, as lazymax itself searches.
    pub fn plain(cut: Option<Cut>) -> SearchStyle {
        SearchStyle { cut, ..SearchStyle::default() }
    }

    /// Every style. Those that prune as the course's `rule` asks come first.
    pub fn all(rule: Cut) -> impl Iterator<Item = SearchStyle> + Clone {
        let cuts = [Some(rule), None, Some(other_rule(rule))];
        let either = [false, true];
        iproduct!(either, cuts, either, either, either, either, either).map(|choices| SearchStyle {
            drops_root_alpha: choices.0,
            has_own_root: false,
            cut: choices.1,
            takes_ties: choices.2,
            starts_at_alpha: choices.3,
            cuts_to_beta: choices.4,
            tests_best: choices.5,
            raises_by_best: choices.6,
        })
    }

    /// The mistake, if this style reads other leaves than the course's `rule` asks for.
    pub fn pruning_mistake(self, rule: Cut) -> Option<Mistake> {
        match self.cut {
            None => Some(Mistake::NoPruning),
            _ if self.drops_root_alpha => Some(Mistake::RootAlphaDropped),
            Some(cut) if cut == rule => None,
            Some(Cut::Strict) => Some(Mistake::StrictCutoff),
            Some(_) => Some(Mistake::CutOnTie),
        }
    }
}

pub fn other_rule(cut: Cut) -> Cut {
    if cut == Cut::Equal { Cut::Strict } else { Cut::Equal }
}
