//! Iterative deepening: one pass after another, each planned by what the last one found.

use super::game::{Compact, Game, finite};
use super::horizon::DepthLimited;
use super::monitor::Monitor;
use super::naming::Naming;
use super::outcome::{Halt, Outcome};
use super::root::{PassPlan, PassResult};
use super::schedule::Schedule;
use super::threads::Threads;
use super::worker::Worker;
use crate::search::{Estimate, Node};
use std::mem::take;

/// Makes a pass to each depth of `schedule`, until the value is proven or the search is stopped.
/// The outcome is that of the last pass that was finished.
pub(super) fn deepen<'a, G: Game + Estimate, N: Naming<G>>(
    mut worker: Worker<'a, G, DepthLimited<N>>,
    threads: &'a Threads<G>,
    root: &G,
    mut plan: PassPlan,
    mut schedule: Schedule,
    mut report: impl FnMut(&Outcome<G::Value, N::Name>),
) -> Result<Outcome<G::Value, N::Name>, G::Error> {
    let mut last = None;
    let mut stopped = false;
    while let Some(depth) = schedule.depth() {
        plan.depth = depth;
        let nodes_before = worker.monitor.counts.nodes;
        let trial_nodes = schedule.trial_nodes();
        worker.monitor.set_budget(trial_nodes.map_or(u64::MAX, |nodes| nodes_before + nodes));
        let result = threads.pass(&mut worker, root, &plan);
        let needs_more_depth = result.as_ref().is_ok_and(|found| found.uses_estimate);
        if trial_nodes.is_some() && !needs_more_depth && !worker.monitor.is_stopped() {
            schedule.retreat();
            continue;
        }
        schedule.advance(worker.monitor.counts.nodes - nodes_before);
        let mut found = match result {
            Ok(found) => found,
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Stopped | Halt::TooDeep) => {
                stopped = true;
                break;
            }
        };
        plan_next_pass(&mut plan, &mut found, &schedule);
        let finished = last.insert(found.into_outcome::<G, N>(root, Some(depth), &worker.monitor));
        report(finished);
        if finished.proven {
            break;
        }
    }
    let monitor = &mut worker.monitor;
    let last = match last {
        Some(last) => last,
        None => without_search(root, monitor)?.into_outcome::<G, N>(root, Some(0), monitor),
    };
    Ok(Outcome { stopped, counts: monitor.counts, elapsed: monitor.elapsed(), ..last })
}

/// Tells the next pass which value to expect and which move to try first.
fn plan_next_pass<V: Compact>(plan: &mut PassPlan, found: &mut PassResult<V>, schedule: &Schedule) {
    let value = finite(&found.value);
    plan.prediction_error =
        plan.expected.zip(value).map_or(0, |(expected, value)| expected.abs_diff(value));
    // Values swing with who moved last, so a depth of the same parity predicts best.
    plan.expected = if schedule.may_skip() {
        None
    } else if schedule.stride().is_multiple_of(2) {
        value
    } else {
        plan.last_value
    };
    plan.last_value = value;
    plan.ties = take(&mut found.ties);
    plan.pv_move = found.line.first().copied();
}

/// The result when not even one pass was finished: the root's estimate, and its first move.
fn without_search<G: Estimate>(
    root: &G,
    monitor: &mut Monitor,
) -> Result<PassResult<G::Value>, G::Error> {
    monitor.counts.nodes += 1;
    monitor.counts.leaves += 1;
    let node = root.node()?;
    let uses_estimate = !matches!(node, Node::Leaf(_));
    let (value, first_move) = match node {
        Node::Leaf(value) => (value, None),
        Node::Turn(_, mut children) => (root.estimate()?, children.next().map(|_| 0)),
        Node::Chance(_) => (root.estimate()?, None),
    };
    let line = Vec::from_iter(first_move);
    Ok(PassResult { value, line, moves: Vec::new(), ties: Vec::new(), uses_estimate })
}
