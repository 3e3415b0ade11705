//! How often each answer has been set, so that a fair exam can avoid repeating one.

use crate::report::Report;
use crate::tree::Path;
use itertools::Itertools;
use std::collections::HashMap;

/// How much an answer repeats earlier ones. Less is better, and the first field counts most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Repeats {
    /// How often the same cuts have been set with the same value.
    whole_answer: usize,
    /// 0 if these cuts are new. Otherwise 1, plus how many more times they have been set than the
    /// rarest cuts.
    cuts: usize,
}

/// For each set of cuts, the values that have gone with it.
#[derive(Default)]
pub struct AnswerTally(HashMap<Vec<Path>, Vec<String>>);

impl AnswerTally {
    pub fn add(&mut self, key: &Report) {
        self.0.entry(cuts(key)).or_default().push(key.value.to_string());
    }

    pub fn repeats(&self, key: &Report) -> Repeats {
        let Some(values) = self.0.get(&cuts(key)) else { return Repeats::default() };
        let rarest = self.0.values().map(Vec::len).min().unwrap_or(0);
        let value = key.value.to_string();
        Repeats {
            whole_answer: values.iter().filter(|earlier| **earlier == value).count(),
            cuts: 1 + values.len() - rarest,
        }
    }

    /// How many different sets of cuts there are.
    pub fn cuts(&self) -> usize {
        self.0.len()
    }

    /// How many different answer keys there are. Two differ if their cuts or their values do.
    pub fn keys(&self) -> usize {
        self.0.values().map(|values| values.iter().unique().count()).sum()
    }
}

fn cuts(key: &Report) -> Vec<Path> {
    key.pruned().unwrap_or_default().to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{search, tree};

    #[test]
    fn new_cuts_are_better_than_a_new_value_which_is_better_than_a_copy() {
        let [first, new_value, new_cuts] =
            ["(max 3 (min 1 9))", "(max 4 (min 1 9))", "(max 3 (min 9 1))"]
                .map(|it| search(&tree(it)));
        let mut tally = AnswerTally::default();
        tally.add(&first);
        assert!(tally.repeats(&new_cuts) < tally.repeats(&new_value));
        assert!(tally.repeats(&new_value) < tally.repeats(&first));
        tally.add(&new_value);
        assert_eq!((tally.cuts(), tally.keys()), (1, 2));
    }
}
