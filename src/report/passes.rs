//! `progressive` on a tree of the language: which nodes are shared, and to which depths to search.

use super::Report;
use super::engine::ONE_PASS;
use super::job::SearchJob;
use crate::base::guard::{self, max_depth};
use crate::base::{Cause, Fault, Num, attempt};
use crate::search::watched::progressive;
use crate::tree::{GameTree, Open, View};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// The most nodes among which shared ones are looked for.
const MAX_SURVEYED: usize = 100_000;

/// The most steps that are spent on computing one node in that survey.
const FUEL_PER_NODE: u64 = 1000;

pub(super) fn run(job: &SearchJob) -> Result<Report, Fault> {
    let shared = SharedNodes::of(&job.tree)?;
    // One pass past the limit on depth, so that an endless tree ends in that limit's error.
    let deepest = u32::try_from(max_depth()).unwrap_or(u32::MAX).saturating_add(1);
    match search(job, &shared, 1..=deepest) {
        Err(fault) if fault.is(Cause::NoEstimate) => {
            let report = search(job, &shared, u32::MAX..=u32::MAX)?;
            Ok(Report { notes: vec![ONE_PASS.to_owned()], ..report })
        }
        report => report,
    }
}

fn search(
    job: &SearchJob,
    shared: &SharedNodes,
    depths: RangeInclusive<u32>,
) -> Result<Report, Fault> {
    let window = job.options.window();
    job.on_view(|root, recorder| {
        progressive(root, depths, &|node| shared.key(node), &window, recorder)
    })
}

/// The written inner nodes that have several parents, by address. The map keeps each node alive, so
/// that no other takes its address.
struct SharedNodes(HashMap<usize, GameTree>);

impl SharedNodes {
    fn of(tree: &GameTree) -> Result<SharedNodes, Fault> {
        let mut seen = HashMap::new();
        let mut shared = HashMap::new();
        let mut waiting = vec![tree.clone()];
        while seen.len() < MAX_SURVEYED
            && let Some(next) = waiting.pop()
        {
            guard::poll()?;
            let Some(node) = cheaply_resolved(&next)?.filter(GameTree::is_listed) else { continue };
            if seen.insert(node.address(), node.clone()).is_some() {
                shared.insert(node.address(), node);
            } else if let Some(Open::Inner(_, children)) = node.peek() {
                waiting.extend(children.flatten());
            }
        }
        Ok(SharedNodes(shared))
    }

    /// The key of `node` in the table, if it is shared. The search asks this at every node of every
    /// pass, and most trees share nothing.
    fn key(&self, node: &View<Num>) -> Option<usize> {
        if self.0.is_empty() {
            return None;
        }
        let address = node.tree().ok()?.resolved().address();
        self.0.contains_key(&address).then_some(address)
    }
}

/// What fails or takes long to compute is left to the search, which may never need it.
fn cheaply_resolved(tree: &GameTree) -> Result<Option<GameTree>, Fault> {
    match guard::with_fuel(FUEL_PER_NODE, || attempt(tree.resolve())) {
        Ok(resolved) => Ok(resolved.ok()),
        Err(fault) if fault.is(Cause::Spent) => Ok(None),
        Err(fault) => Err(fault),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Algorithm;
    use crate::report::fixtures::{self, estimated, leaves, max, min, score, textbook};

    #[test]
    fn only_a_node_with_two_parents_is_shared() {
        let twice = min(&leaves([1, 2]));
        let tree = max(&[twice.clone(), min(&leaves([1, 2])), twice.clone()]);
        let SharedNodes(shared) = SharedNodes::of(&tree).unwrap();
        assert_eq!(shared.into_keys().collect::<Vec<_>>(), [twice.address()]);
    }

    #[test]
    fn a_tree_without_static_values_is_searched_in_one_pass() {
        assert_eq!(fixtures::search(&textbook(), Algorithm::PROGRESSIVE).notes, [ONE_PASS]);
        let report = fixtures::search(&estimated(), Algorithm::PROGRESSIVE);
        assert_eq!((report.value, report.notes.len()), (score(6), 0));
    }
}
