//! `progressive` on a tree of the language.

use super::Report;
use super::run::Job;
use crate::base::guard::{self, max_depth};
use crate::base::{Cause, Fault, Num, attempt};
use crate::search::watched::progressive;
use crate::tree::{GameTree, Open, View};
use std::collections::HashMap;

/// The nodes among which shared ones are looked for.
const SURVEYED: usize = 100_000;

pub(super) fn run(job: &Job) -> Result<Report, Fault> {
    let parents = parents(job.tree)?;
    let key = |node: &View<Num>| {
        let address = node.tree().ok()?.resolved().address();
        parents.get(&address).filter(|(_, count)| *count > 1).map(|_| address)
    };
    let search = |first: u32, last: u32| {
        job.logged(|root, log| progressive(root, first..=last, &key, &job.options.window(), log))
    };
    match search(1, u32::try_from(max_depth()).unwrap_or(u32::MAX).saturating_add(1)) {
        Err(fault) if fault.is(Cause::NoEstimate) => {
            let notes = vec![super::engine::ONE_PASS.to_owned()];
            Ok(Report { notes, ..search(u32::MAX, u32::MAX)? })
        }
        report => report,
    }
}

/// Each written inner node by its address, with the number of edges into it. The map keeps the node,
/// so that no other takes its address.
fn parents(tree: &GameTree) -> Result<HashMap<usize, (GameTree, usize)>, Fault> {
    let (mut parents, mut waiting) = (HashMap::new(), vec![tree.clone()]);
    while let Some(next) = waiting.pop().filter(|_| parents.len() < SURVEYED) {
        guard::poll()?;
        // What cannot be computed at once is left to the search, which may never need it.
        let node = match guard::with_fuel(1000, || attempt(next.resolve())) {
            Ok(Ok(node)) if node.is_listed() => node,
            Err(fault) if !fault.is(Cause::Spent) => return Err(fault),
            _ => continue,
        };
        let (_, count) = parents.entry(node.address()).or_insert((node.clone(), 0));
        *count += 1;
        if let (1, Some(Open::Inner(_, children))) = (*count, node.peek()) {
            waiting.extend(children.flatten());
        }
    }
    Ok(parents)
}
