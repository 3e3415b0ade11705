//! Answers as JSON, an object a line.

use super::page::Page;
use super::sentence::Story;
use crate::answer::{Answer, trace_fields};
use crate::base::{Datum, Fault, Fields, guard};
use crate::report::{Event, Report};
use crate::search::Remark;
use crate::tree::notation::is_control;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A step at a deeper node than this has no path in JSON. Otherwise the size of a deep trace would
/// grow with the square of its steps.
const LONGEST_PATH: usize = 100;

/// The fields of an answer. A trace has its first `page.lines` steps among them.
pub fn fields(
    answer: &Answer,
    page: Page,
    locate: &dyn Fn(&Fault) -> Fields,
) -> Result<Fields, Fault> {
    let extra = match answer {
        Answer::Trace(report) | Answer::Step(report, None) => steps(report, page)?,
        Answer::Step(first, Some(second)) => {
            let beside = [trace_fields(second), steps(second, page)?].concat();
            [steps(first, page)?, vec![("beside", beside.into())]].concat()
        }
        Answer::Figure(figure) => Vec::from_iter(
            super::figure::warning(figure).map(|note| ("notes", Datum::list([note]))),
        ),
        _ => Vec::new(),
    };
    Ok([answer.fields(locate), extra].concat())
}

fn steps(report: &Report, page: Page) -> Result<Fields, Fault> {
    let Some(record) = report.record() else { return Ok(Vec::new()) };
    let story = Story::new(report, record, page)?;
    let mut steps = Vec::new();
    for at in 0..record.steps.len().min(page.lines) {
        guard::poll()?;
        steps.push(Datum::Object(step_fields(&story, at)));
    }
    let is_whole = record.is_whole && steps.len() == record.steps.len();
    let mut fields = vec![("steps", Datum::List(steps))];
    if !is_whole {
        fields.push(("truncated", true.into()));
    }
    Ok(fields)
}

fn step_fields(story: &Story, at: usize) -> Fields {
    let narrator = story.narrator();
    let step = &story.record.steps[at];
    let window = narrator.window(step);
    let ply = narrator.record.nodes[step.node].ply;
    let path = (ply <= LONGEST_PATH).then(|| narrator.record.path(step.node));
    vec![
        ("event", event(&step.event).into()),
        ("depth", ply.into()),
        ("path", path.as_ref().into()),
        ("alpha", window.as_ref().map(|window| &window.alpha).into()),
        ("beta", window.as_ref().map(|window| &window.beta).into()),
        ("text", story.sentence(at).into()),
    ]
}

fn event(event: &Event) -> &'static str {
    match event {
        Event::Enter => "enter",
        Event::Read | Event::Estimate(_) => "read",
        Event::Weigh { .. } | Event::Narrow { .. } => "weigh",
        Event::Cutoff { .. } => "cutoff",
        Event::Remark(Remark::Pass(_)) => "pass",
        Event::Remark(Remark::Reordered(_)) => "order",
        Event::Remark(Remark::LookUp { .. }) => "look-up",
        Event::Remark(Remark::Store(_)) => "store",
        Event::Remark(_) => "remark",
        Event::Exit(..) => "leave",
    }
}

pub fn line(fields: Fields) -> String {
    let line = serde_json::to_string(&Datum::Object(fields)).unwrap_or_default();
    if line.contains(is_control) { line.chars().map(escaped).collect() } else { line }
}

/// JSON lets some characters stand in a string that a terminal would obey, so they are escaped too.
fn escaped(c: char) -> String {
    if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
}

impl Serialize for Datum {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Datum::Nil => to.serialize_none(),
            Datum::Bool(truth) => to.serialize_bool(*truth),
            // A raw number keeps all its digits.
            Datum::Number(number) => match number.decimal().map(RawValue::from_string) {
                Some(Ok(digits)) => digits.serialize(to),
                _ => to.collect_str(number),
            },
            Datum::Text(text) => to.serialize_str(text),
            Datum::List(items) => to.collect_seq(items),
            Datum::Map(entries) => to.collect_map(entries.iter().map(|(key, value)| (key, value))),
            Datum::Object(fields) => {
                to.collect_map(fields.iter().map(|(name, value)| (name, value)))
            }
        }
    }
}
