//! What to ask a student before each step is shown. The wrong choices are those that the usual
//! mistakes lead to.

use super::protocol::{StepChoice, StepQuestion};
use crate::base::Num;
use crate::lesson::Mistake;
use crate::render::words::{name, number, worth};
use crate::report::{Event, Record, Step};
use crate::search::{Cut, Side, Window};
use crate::tree::{Turn, Worth};
use itertools::Itertools;
use std::iter::once;

/// The most values of children that are offered as a node's value.
const MAX_OFFERED_VALUES: usize = 5;

/// An entry for each step of `record`.
pub fn questions(record: &Record) -> Vec<Option<StepQuestion>> {
    let steps = record.steps.iter().enumerate();
    let questions = steps.map(|(index, step)| {
        let previous = record.steps[..index].last()?;
        question_before(record, previous, step)
    });
    questions.collect()
}

/// The question that `step` answers, if there is one worth asking.
fn question_before(record: &Record, previous: &Step, step: &Step) -> Option<StepQuestion> {
    let is_next_child = record.nodes[step.node].parent == Some(previous.node)
        && matches!(step.event, Event::Enter | Event::Read);
    if matches!(previous.event, Event::Weigh { .. }) && (is_next_child || step.event.skips()) {
        return cutoff_question(record, previous, is_next_child);
    }
    match (&step.event, &step.window) {
        (Event::Enter, Some(window)) if is_next_child => entry_question(record, step.node, window),
        (Event::Weigh { value, before: Some(before), .. }, Some(after)) => {
            update_question(record, step.node, value.score()?, before, after)
        }
        (Event::Exit(_, value), _) => value_question(record, step.node, value),
        _ => None,
    }
}

/// Whether a node cuts off or `goes_on`, after the step in which it has weighed a child.
fn cutoff_question(record: &Record, weighing: &Step, goes_on: bool) -> Option<StepQuestion> {
    const GOES_ON: &str = "It goes on to its next child";
    const CUTS_OFF: &str = "It skips the rest";
    let tie = weighing.window.as_ref().filter(|window| window.alpha == window.beta);
    let mistake = match tie.map(|window| window.cut) {
        _ if record.has_null_windows => None,
        Some(Cut::Strict) => Some(Mistake::CutOnTie),
        Some(_) => Some(Mistake::StrictCutoff),
        None if goes_on => None,
        None => Some(Mistake::NoPruning),
    };
    let truth = if goes_on { GOES_ON } else { CUTS_OFF };
    let other = if goes_on { CUTS_OFF } else { GOES_ON };
    let text = format!("What does {} do next?", name(record, weighing.node));
    question(text, truth.to_owned(), vec![wrong(other.to_owned(), mistake)])
}

/// The window that `node` inherits.
fn entry_question(record: &Record, node: usize, window: &Window<Num>) -> Option<StepQuestion> {
    let Window { alpha, beta, .. } = window;
    let text = format!("With which α and β is {} entered?", name(record, node));
    let others = vec![
        wrong(spelled(&Num::NegInfinity, beta), Some(Mistake::ShallowOnly)),
        wrong(spelled(alpha, &Num::Infinity), Some(Mistake::ShallowOnly)),
    ];
    question(text, spelled(alpha, beta), others)
}

/// The window of `node` once a child has given it `score`.
fn update_question(
    record: &Record,
    node: usize,
    score: &Num,
    before: &Window<Num>,
    after: &Window<Num>,
) -> Option<StepQuestion> {
    let alpha_raised = spelled(score, &before.beta);
    let beta_lowered = spelled(&before.alpha, score);
    let (own_bound_moved, other_bound_moved) = match record.nodes[node].turn()? {
        Turn::Side(Side::Max) => (alpha_raised, beta_lowered),
        _ => (beta_lowered, alpha_raised),
    };
    let others = vec![
        wrong(other_bound_moved, Some(Mistake::SwappedUpdates)),
        wrong(own_bound_moved, None),
        wrong(spelled(&before.alpha, &before.beta), None),
    ];
    let here = name(record, node);
    let text = format!("{here} gets {} from a child. What are its α and β then?", number(score));
    question(text, spelled(&after.alpha, &after.beta), others)
}

/// The value that `node` returns.
fn value_question(record: &Record, node: usize, value: &Worth) -> Option<StepQuestion> {
    let children = record.nodes[node].children.iter();
    let results = children.filter_map(|&child| record.nodes[child].result.as_ref());
    let others = results.take(MAX_OFFERED_VALUES).map(|(_, value)| wrong(worth(value), None));
    let text = format!("Which value does {} hand up?", name(record, node));
    question(text, worth(value), others.collect())
}

fn spelled(alpha: &Num, beta: &Num) -> String {
    format!("α = {}, β = {}", number(alpha), number(beta))
}

fn wrong(text: String, mistake: Option<Mistake>) -> StepChoice {
    StepChoice { text, right: false, advice: mistake.map(Mistake::advice) }
}

/// A question whose choices are sorted, so that their order does not give the right one away. Of
/// equal choices the first is kept, and there is no question if only the right one is left.
fn question(text: String, right: String, others: Vec<StepChoice>) -> Option<StepQuestion> {
    let choices = once(StepChoice { text: right, right: true, advice: None })
        .chain(others)
        .unique_by(|choice| choice.text.clone())
        .sorted_by(|one, other| one.text.cmp(&other.text))
        .collect_vec();
    (choices.len() > 1).then_some(StepQuestion { text, choices })
}
