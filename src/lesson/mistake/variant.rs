//! Alpha-beta as a student may have it: in some style, and perhaps with one flaw.

use super::style::{SearchStyle, other_rule};
use super::{Flaw, Mistake, search};
use crate::base::{Fault, Num, guard};
use crate::report::{self, Algorithm, Budget, Options, Property, Report};
use crate::search::{Cut, Window};
use crate::tree::{GameTree, Path, Worth};
use std::collections::{HashMap, HashSet};

/// The steps after which a flawed search is given up.
const MAX_STEPS: u64 = 1_000_000;

#[derive(Clone)]
pub struct SearchVariant {
    pub style: SearchStyle,
    pub flaw: Option<Flaw>,
}

/// What a [`SearchVariant`] ends with.
pub struct VariantResult {
    pub value: Worth,
    /// The moves that it may choose: the best, and in a style that takes ties, those that equal it.
    pub choices: Vec<usize>,
    pub pruned: Vec<Path>,
    /// The leaves, in the order of their reading.
    pub read: Vec<Path>,
    /// The final values and windows of the nodes that were asked about, where those are known.
    pub nodes: HashMap<Path, (Worth, Window<Num>)>,
}

impl VariantResult {
    pub(super) fn new(value: Worth, pruned: Vec<Path>) -> VariantResult {
        VariantResult {
            value,
            choices: Vec::new(),
            pruned,
            read: Vec::new(),
            nodes: HashMap::new(),
        }
    }
}

impl SearchVariant {
    /// Plain alpha-beta under the rule `cut`, or minimax if there is none.
    pub fn sound(cut: Option<Cut>) -> SearchVariant {
        SearchVariant { style: SearchStyle::plain(cut), flaw: None }
    }

    /// The searches that a student may have done by hand, the plainest first.
    pub fn by_hand(rule: Cut) -> impl Iterator<Item = SearchVariant> {
        let style = SearchStyle::plain(Some(rule));
        let without_flaw = [
            SearchVariant::sound(None),
            SearchVariant::sound(Some(other_rule(rule))),
            SearchVariant { style: SearchStyle { drops_root_alpha: true, ..style }, flaw: None },
        ];
        let flawed = Flaw::by_hand().map(|flaw| SearchVariant { style, flaw: Some(flaw) });
        without_flaw.into_iter().chain(flawed)
    }

    pub fn with_own_root(&self) -> SearchVariant {
        SearchVariant { style: SearchStyle { has_own_root: true, ..self.style }, ..self.clone() }
    }

    pub fn mistake(&self, rule: Cut) -> Option<Mistake> {
        self.flaw.as_ref().map(Flaw::mistake).or(self.style.pruning_mistake(rule))
    }

    /// What this variant gives in place of the `real` search. `None` if that search cannot go wrong
    /// in this way, or if the variant fails, as it does when it reads an unknown leaf.
    pub fn in_place_of(
        &self,
        real: &Report,
        asked: &HashSet<&Path>,
    ) -> Result<Option<VariantResult>, Fault> {
        let Some(algorithm) = real.algorithm else { return Ok(None) };
        let is_sound = self.flaw.is_none() && !self.style.drops_root_alpha;
        let result = guard::with_fuel(MAX_STEPS, || match self.style.cut {
            None => Ok(Some(VariantResult::new(real.value.clone(), Vec::new()))),
            Some(cut) if is_sound && !algorithm.is_for_players() => rerun(real, algorithm, cut),
            _ if algorithm.is(Property::Plain) => {
                search::run(self, &real.tree, &real.options, asked).map(Some)
            }
            _ => Ok(None),
        });
        match result {
            Err(fault) if !fault.is_final() => Ok(None),
            result => result,
        }
    }

    /// Searches `tree` with the default options.
    pub fn search(&self, tree: &GameTree) -> Result<VariantResult, Fault> {
        search::run(self, tree, &Options::default(), &HashSet::new())
    }
}

/// The `real` search once more, under another rule for ties.
fn rerun(real: &Report, algorithm: Algorithm, cut: Cut) -> Result<Option<VariantResult>, Fault> {
    let options = Options { cut, ..real.options.clone() };
    let budget = Budget { nodes: Some(Budget::default().recorded), ..Budget::default() };
    let report = report::run(&real.tree, algorithm, &options, budget)?;
    Ok(report.pruned().map(|pruned| VariantResult::new(report.value.clone(), pruned.to_vec())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{TEXTBOOK, path, search, tree};
    use crate::search::Side;

    fn with_flaw(flaw: Flaw, text: &str) -> VariantResult {
        let variant = SearchVariant { flaw: Some(flaw), ..SearchVariant::sound(Some(Cut::Equal)) };
        variant.search(&tree(text)).unwrap()
    }

    #[test]
    fn every_style_finds_the_true_value() {
        let tree = tree(TEXTBOOK);
        for style in SearchStyle::all(Cut::Equal) {
            let found = SearchVariant { style, flaw: None }.search(&tree).unwrap();
            assert_eq!(found.value, Num::Int(3).into());
        }
        let plain = SearchVariant::sound(Some(Cut::Equal)).search(&tree).unwrap();
        assert_eq!(plain.pruned, search(&tree).pruned().unwrap());
    }

    #[test]
    fn each_flaw_gives_its_own_wrong_value() {
        for (flaw, value) in [
            (Flaw::Always(Side::Max), 14),
            (Flaw::SwappedPlayers { negates: false }, 6),
            (Flaw::FirstChild(Some(Side::Min)), 14),
            (Flaw::LastValue(Some(Side::Max)), 2),
        ] {
            assert_eq!(with_flaw(flaw, TEXTBOOK).value, Num::Int(value).into());
        }
    }

    #[test]
    fn a_shallow_search_misses_a_deep_cutoff() {
        let text = "(max 5 (min (max (min 1 9))))";
        assert_eq!(search(&tree(text)).pruned().unwrap(), [path(&[2, 1, 1, 2])]);
        assert_eq!(with_flaw(Flaw::Shallow, text).pruned, []);
    }
}
