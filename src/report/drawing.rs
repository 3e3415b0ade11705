//! A tree with all of its nodes listed, and perhaps its search: what a figure shows.

use super::fill::Uncomputed;
use super::{
    Algorithm, AnySearch, Budget, NodeRecord, NodeShape, Options, Property, Record, Report, SMALLER,
};
use crate::base::{Cause, Fault, attempt, guard};
use crate::search::Counts;
use crate::tree::{GameTree, Open, Worth};
use std::collections::HashMap;
use std::rc::Rc;

const MAX_NODES: usize = 2000;
const MAX_PLIES: usize = 100;

/// One node more than may be drawn is listed, so that a tree that is too large shows it.
const LISTED: usize = MAX_NODES + 1;

/// The most nodes that a drawn search enters. Some searches enter a node many times.
const MAX_ENTERED: u64 = 8000;

/// The steps that are spent on computing what a search has pruned.
const FUEL: u64 = 2_000_000;

pub struct Drawing {
    /// Lists every node.
    pub record: Record,
    pub options: Options,
    /// The search. It is `None` in a blank figure, whose record has no steps or results either.
    pub solution: Option<Solution>,
    /// The one step to show in place of the whole search, counted from 1. At 0 it has not begun.
    pub step: Option<usize>,
    /// The static values that are written at inner nodes, by id. They are shown in a blank figure
    /// and in a figure of deepening.
    pub statics: HashMap<usize, Worth>,
}

/// The search that a drawing shows.
pub struct Solution {
    pub name: Rc<str>,
    /// `None` for a user's function.
    pub algorithm: Option<Algorithm>,
    pub counts: Counts,
}

impl Drawing {
    /// `tree` down to the depth limit in `options`, which no search has touched.
    pub fn blank(tree: &GameTree, options: &Options) -> Result<Drawing, Fault> {
        let record = Record::unsearched(tree, options.depth, LISTED)?;
        check_computed(&record)?;
        check_size(&record)?;
        let statics = written_statics(&record)?;
        Ok(Drawing { record, options: options.clone(), solution: None, step: None, statics })
    }

    /// Runs a search, which stops as soon as it is too large to draw.
    pub fn search(
        tree: &GameTree,
        search: impl Into<AnySearch>,
        options: &Options,
    ) -> Result<Report, Fault> {
        let budget = Budget { recorded: MAX_ENTERED, keeps_start: true, nodes: Some(MAX_ENTERED) };
        match search.into().run(tree, options, budget) {
            Err(fault) if fault.is(Cause::Spent) => {
                // If the tree itself is too large, that is the more useful thing to say.
                check_size(&Record::unsearched(tree, options.depth, LISTED)?)?;
                Err(too_long())
            }
            report => report,
        }
    }

    pub fn of(report: &Report) -> Result<Drawing, Fault> {
        let record = with_pruned_nodes(report.whole_record().ok_or_else(too_long)?)?;
        check_size(&record)?;
        let solution = Some(Solution {
            name: report.name.clone(),
            algorithm: report.algorithm,
            counts: report.counts,
        });
        let statics =
            if report.is(Property::Deepens) { written_statics(&record)? } else { HashMap::new() };
        Ok(Drawing { record, options: report.options.clone(), solution, step: None, statics })
    }
}

/// Adds the pruned nodes, as a textbook shows them. Those that fail or take too long stay unseen.
fn with_pruned_nodes(searched: &Record) -> Result<Record, Fault> {
    match guard::with_fuel(FUEL, || searched.clone().grow(LISTED, Uncomputed::Compute)) {
        Err(fault) if fault.is(Cause::Spent) => searched.fill(LISTED),
        record => record,
    }
}

fn check_size(record: &Record) -> Result<(), Fault> {
    let limit = if record.nodes.iter().any(|node| node.ply > MAX_PLIES) {
        "100 plies"
    } else if record.nodes.len() > MAX_NODES || !record.is_complete() {
        "2,000 nodes"
    } else {
        return Ok(());
    };
    let message = format!("this tree is too large to draw: it passes the limit of {limit}");
    Err(Fault::new(message).hint(SMALLER))
}

fn too_long() -> Fault {
    Fault::new("this search is too long to draw: it passes the limit of 8,000 nodes entered")
        .hint(SMALLER)
}

/// Fails with the error of the first node that could not be computed.
fn check_computed(record: &Record) -> Result<(), Fault> {
    let mut unseen = record.nodes.iter().filter(|node| node.shape == NodeShape::Unseen);
    unseen.try_for_each(|node| compute(record, node))
}

fn compute(record: &Record, node: &NodeRecord) -> Result<(), Fault> {
    let parent = node.parent.and_then(|parent| record.nodes[parent].tree.as_ref());
    match (&node.tree, parent) {
        (Some(tree), _) if node.depth == Some(0) => tree.at_limit()?.open().map(drop),
        (Some(tree), _) => tree.open().map(drop),
        (None, Some(parent)) => parent.child(node.index).map(drop),
        (None, None) => Ok(()),
    }
}

/// The static values that were written at inner nodes, by id. One that fails is left out.
fn written_statics(record: &Record) -> Result<HashMap<usize, Worth>, Fault> {
    let mut statics = HashMap::new();
    for (id, node) in record.nodes.iter().enumerate().filter(|(_, node)| node.turn().is_some()) {
        if let Some(tree) = &node.tree
            && let Ok(Some(worth)) = attempt(written_static(tree))?
        {
            statics.insert(id, worth);
        }
    }
    Ok(statics)
}

/// The static value as any reshaping has left it. One that a game computes is left out.
fn written_static(tree: &GameTree) -> Result<Option<Worth>, Fault> {
    let is_written = tree.written_estimate().or(tree.source()?.written_estimate()).is_some();
    let estimate = if is_written { tree.estimate()? } else { None };
    Ok(match estimate.as_ref().map(GameTree::open).transpose()? {
        Some(Open::Leaf(worth)) => Some(worth),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixtures::*;

    #[test]
    fn a_blank_drawing_has_static_values_and_no_steps() {
        let drawing = Drawing::blank(&estimated(), &Options::default()).unwrap();
        assert!(drawing.record.steps.is_empty());
        assert_eq!(drawing.statics, HashMap::from([(1, score(1)), (2, score(5))]));
    }

    #[test]
    fn a_tree_of_too_many_nodes_is_refused() {
        let wide = max(&vec![leaf(0); MAX_NODES]);
        let Err(fault) = Drawing::blank(&wide, &Options::default()) else { panic!("it is drawn") };
        assert!(fault.details().message.ends_with("the limit of 2,000 nodes"));
    }
}
