//! How often each key has been set.

use crate::report::Report;
use crate::tree::Path;
use itertools::Itertools;
use std::collections::HashMap;

/// How much of a key has been set before; the least is the best. First comes how often the whole
/// key has, then how far its cuts are ahead of the rarest ones, with 0 for new cuts.
pub type Wear = (usize, usize);

/// For each set of cuts, the values that have gone with it.
#[derive(Default)]
pub struct Spread(HashMap<Vec<Path>, Vec<String>>);

impl Spread {
    pub fn add(&mut self, key: &Report) {
        self.0.entry(cuts(key)).or_default().push(key.value.to_string());
    }

    pub fn wear(&self, key: &Report) -> Wear {
        let Some(values) = self.0.get(&cuts(key)) else { return (0, 0) };
        let (rarest, own) = (self.0.values().map(Vec::len).min(), key.value.to_string());
        let alike = values.iter().filter(|value| **value == own).count();
        (alike, 1 + values.len() - rarest.unwrap_or(0))
    }

    /// How many different sets of cuts there are.
    pub fn cuts(&self) -> usize {
        self.0.len()
    }

    /// How many keys differ in their cuts or their value.
    pub fn keys(&self) -> usize {
        self.0.values().map(|values| values.iter().unique().count()).sum()
    }
}

fn cuts(key: &Report) -> Vec<Path> {
    key.pruned().unwrap_or_default().to_vec()
}
