//! Answers as JSON, an object a line.

use super::page::Page;
use super::search::filled;
use super::sentence::Narrator;
use crate::answer::Answer;
use crate::report::{Datum, Event, Fields, Report, Step};
use crate::tree::notation::is_control;
use crate::tree::{Fault, guard};
use std::fmt::{self, Write};

/// Paths of any length would make a deep trace grow with the square of its steps.
const LONGEST_PATH: usize = 100;

/// The fields of an answer. A trace has its first `page.lines` steps among them.
pub fn fields(
    answer: &Answer,
    page: Page,
    locate: &dyn Fn(&Fault) -> Fields,
) -> Result<Fields, Fault> {
    let told = match answer {
        Answer::Trace(report) | Answer::Step(report) => steps(report, page)?,
        _ => Vec::new(),
    };
    Ok([answer.fields(locate), told].concat())
}

fn steps(report: &Report, page: Page) -> Result<Fields, Fault> {
    let Some(record) = &report.record else { return Ok(Vec::new()) };
    let record = filled(record, page)?;
    let narrator = Narrator { record: &record, as_mover: report.options.as_mover };
    let step = |step: &Step| {
        guard::poll()?;
        let window = narrator.window(step);
        let ply = record.nodes[step.node].ply;
        Ok(Datum::Object(vec![
            ("event", event(&step.event).into()),
            ("depth", ply.into()),
            ("path", (ply <= LONGEST_PATH).then(|| record.path(step.node)).as_ref().into()),
            ("alpha", window.as_ref().map(|window| &window.alpha).into()),
            ("beta", window.as_ref().map(|window| &window.beta).into()),
            ("text", narrator.sentence(step).into()),
        ]))
    };
    let steps =
        record.steps.iter().take(page.lines).map(step).collect::<Result<Vec<_>, Fault>>()?;
    let is_whole = record.is_whole && steps.len() == record.steps.len();
    let truncated = (!is_whole).then(|| ("truncated", true.into()));
    Ok([("steps", Datum::List(steps))].into_iter().chain(truncated).collect())
}

fn event(event: &Event) -> &'static str {
    match event {
        Event::Enter => "enter",
        Event::Read => "read",
        Event::Weigh { .. } | Event::Narrow { .. } => "weigh",
        Event::Cutoff { .. } => "cutoff",
        Event::Remark(_) => "remark",
        Event::Exit(..) => "leave",
    }
}

pub fn line(fields: Fields) -> String {
    Json(&Datum::Object(fields)).to_string()
}

/// Written by hand because a number keeps all its digits.
pub struct Json<'a>(pub &'a Datum);

impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { "," };
        match self.0 {
            Datum::Nil => f.write_str("null"),
            Datum::Bool(truth) => truth.fmt(f),
            Datum::Number(number) => match number.decimal() {
                Some(digits) => f.write_str(&digits),
                None => write!(f, "\"{number}\""),
            },
            Datum::Text(text) => {
                // JSON lets some characters stand that a terminal would obey.
                let quoted = serde_json::to_string(text).map_err(|_| fmt::Error)?;
                quoted.chars().try_for_each(|c| match is_control(c) {
                    true => write!(f, "\\u{:04x}", u32::from(c)),
                    false => f.write_char(c),
                })
            }
            Datum::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{}", comma(index), Json(item))?;
                }
                f.write_char(']')
            }
            Datum::Object(fields) => {
                f.write_char('{')?;
                for (index, (name, value)) in fields.iter().enumerate() {
                    write!(f, "{}\"{name}\":{}", comma(index), Json(value))?;
                }
                f.write_char('}')
            }
        }
    }
}
