//! Exercises on the drawing, and their marking.

mod identity;
mod marking;
#[cfg(test)]
mod tests;

pub use marking::mark;

use super::protocol::{BlankExercise, ExerciseRequest};
use super::subject::SubjectTree;
use super::{tree_text, watch};
use crate::base::Fault;
use crate::lesson::{Setter, Wishes};
use crate::render::words::{closing, number};
use crate::report::{Algorithm, Drawing, Fail, Options, Property, Setting};
use crate::tree::Sum;

/// The text of the tree that `lazymax quiz` sets first for this seed and shape.
pub fn exercise(request: &ExerciseRequest) -> Result<String, Fault> {
    let wishes = Wishes {
        branching: request.branching.max(2).into(),
        depth: Some(request.depth.max(2).into()),
        cutoffs: None,
        is_deep: false,
        has_tie: false,
    };
    let exercise = Setter::new(wishes, request.seed)?.set()?;
    tree_text::indented(&exercise.report.tree, 0)
}

/// The tree with nothing of the answer, and the student's task.
pub fn question(subject: &SubjectTree) -> Result<BlankExercise, Fault> {
    let SubjectTree { tree, algorithm, options, .. } = subject;
    let has_window = !algorithm.is_for_players() && !algorithm.is(Property::Exhaustive);
    let side = if options.from_right { "right" } else { "left" };
    let rule = if has_window { cutoff_rule(options) } else { String::new() };
    let mut sentences = vec![format!("Search with {} from the {side}{rule}.", algorithm.name)];
    sentences.extend(givens(*algorithm, options));
    let drawing = Drawing::blank(tree, options)?;
    Ok(BlankExercise {
        key: identity::key(&drawing, *algorithm),
        task: sentences.join(" "),
        has_window,
        solving_order: solving_order(&drawing, 0),
        drawing: watch::drawn_exercise(&drawing),
    })
}

/// The inner nodes from `id` down, as a search that prunes nothing would finish them. The order of
/// the real search would give its cuts away.
fn solving_order(drawing: &Drawing, id: usize) -> Vec<usize> {
    let node = &drawing.record.nodes[id];
    if node.turn().is_none() {
        return Vec::new();
    }
    let mut children = node.children.clone();
    if drawing.options.from_right {
        children.reverse();
    }
    let below = children.into_iter().flat_map(|child| solving_order(drawing, child));
    below.chain([id]).collect()
}

/// The end of the task's sentence, such as `, cutting once α ≥ β and failing hard`.
fn cutoff_rule(options: &Options) -> String {
    let failing = match options.fail {
        Fail::Soft => "",
        Fail::Hard => " and failing hard",
        Fail::Clamped => " and clamping each value before the test",
    };
    format!(", cutting once α {} β{failing}", closing(options.cut))
}

/// A sentence for each option on which the answer depends, and which the drawing does not show.
fn givens(algorithm: Algorithm, options: &Options) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((alpha, beta)) = &options.window
        && algorithm.takes(Setting::Window)
    {
        sentences.push(format!("Start with α = {} and β = {}.", number(alpha), number(beta)));
    }
    if let Some((low, high)) = &options.bounds
        && algorithm.takes(Setting::Bounds)
    {
        sentences.push(format!("Every leaf lies between {} and {}.", number(low), number(high)));
    }
    if let Some(sum) = &options.sum
        && algorithm.takes(Setting::Sum)
    {
        sentences.push(match sum {
            Sum::AtMost(most) => format!("No payoff sums to more than {}.", number(most)),
            Sum::Within(low, high) => {
                format!("Every payoff sums to between {} and {}.", number(low), number(high))
            }
        });
    }
    sentences
}
