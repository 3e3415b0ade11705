//! What to ask before each step is shown. The wrong choices are those that the usual mistakes give.

use crate::base::Num;
use crate::lesson::Mistake;
use crate::render::words::{name, number, worth};
use crate::report::{Event, Record, Step};
use crate::search::{Cut, Side, Window};
use crate::tree::Turn;
use itertools::Itertools;
use serde_json::{Value, json};

/// A choice, and the mistake that leads to it.
type Choice = (String, Option<Mistake>);

/// A question or `null` for each step.
pub fn questions(record: &Record) -> Vec<Value> {
    let question = |(at, step): (usize, &Step)| {
        let (text, choices) = ask(record, &record.steps[..at], step)?;
        let right = choices.first()?.0.clone();
        let choices =
            choices.into_iter().unique_by(|(text, _)| text.clone()).sorted_by(|a, b| a.0.cmp(&b.0));
        let choice = |(text, mistake): Choice| {
            let advice = mistake.map(Mistake::advice);
            json!({ "right": text == right, "text": text, "advice": advice })
        };
        let choices = choices.map(choice).collect_vec();
        (choices.len() > 1).then(|| json!({ "text": text, "choices": choices }))
    };
    record.steps.iter().enumerate().map(|step| question(step).into()).collect()
}

fn spelled(alpha: &Num, beta: &Num) -> String {
    format!("α = {}, β = {}", number(alpha), number(beta))
}

/// The question that `step` answers, with the right choice first.
fn ask(record: &Record, earlier: &[Step], step: &Step) -> Option<(String, Vec<Choice>)> {
    let (node, here, last) = (&record.nodes[step.node], name(record, step.node), earlier.last()?);
    let goes_on =
        node.parent == Some(last.node) && matches!(step.event, Event::Enter | Event::Read);
    if matches!(last.event, Event::Weigh { .. }) && (goes_on || step.event.skips()) {
        return Some(cut_or_not(record, last, goes_on));
    }
    match (&step.event, &step.window) {
        (Event::Enter, Some(Window { alpha, beta, .. })) if goes_on => Some((
            format!("With which α and β is {here} entered?"),
            vec![
                (spelled(alpha, beta), None),
                (spelled(&Num::NegInfinity, beta), Some(Mistake::ShallowOnly)),
                (spelled(alpha, &Num::Infinity), Some(Mistake::ShallowOnly)),
            ],
        )),
        (Event::Weigh { value, before: Some(before), .. }, Some(now)) => {
            let (score, Window { alpha, beta, .. }) = (value.score()?, before);
            let (raised, lowered) = (spelled(score, beta), spelled(alpha, score));
            let (own, other) = if node.turn()? == Turn::Side(Side::Max) {
                (raised, lowered)
            } else {
                (lowered, raised)
            };
            let right = spelled(&now.alpha, &now.beta);
            Some((
                format!("{here} gets {} from a child. What are its α and β then?", number(score)),
                vec![
                    (right, None),
                    (other, Some(Mistake::SwappedUpdates)),
                    (own, None),
                    (spelled(alpha, beta), None),
                ],
            ))
        }
        (Event::Exit(_, value), _) => {
            let children =
                node.children.iter().filter_map(|&child| record.nodes[child].result.as_ref());
            let values = [value].into_iter().chain(children.map(|(_, value)| value).take(5));
            Some((
                format!("Which value does {here} hand up?"),
                values.map(|value| (worth(value), None)).collect(),
            ))
        }
        _ => None,
    }
}

fn cut_or_not(record: &Record, weighing: &Step, goes_on: bool) -> (String, Vec<Choice>) {
    let tie = weighing.window.as_ref().filter(|window| window.alpha == window.beta);
    let mistake = match tie.map(|window| window.cut) {
        _ if record.has_null_windows => None,
        Some(Cut::Strict) => Some(Mistake::CutOnTie),
        Some(_) => Some(Mistake::StrictCutoff),
        None => (!goes_on).then_some(Mistake::NoPruning),
    };
    let [on, cut] = ["It goes on to its next child", "It skips the rest"].map(str::to_owned);
    let (right, wrong) = if goes_on { (on, cut) } else { (cut, on) };
    (
        format!("What does {} do next?", name(record, weighing.node)),
        vec![(right, None), (wrong, mistake)],
    )
}
