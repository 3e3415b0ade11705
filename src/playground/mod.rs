//! The web page's requests, and their answers, as JSON. `web/src/protocol.ts` has the types.
//!
//! This module serves that page. It is no part of the library's interface.

mod board;
mod console;
mod edit;
mod host;
mod practice;
mod predict;
mod subject;
mod watch;

use crate::base::{Cause, Fault, Num, excerpt, guard};
use crate::render::style::{Role, Styled};
use crate::session::{Host, Session};
use crate::syntax::{Decoded, decode, number};
use crate::tree::{Path, Worth};
use console::Console;
use host::Page;
use itertools::Itertools;
use serde_json::{Value, json};
use std::rc::Rc;
use std::time::Duration;

/// The time for a request that nobody has asked to wait for.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Playground {
    page: Page,
    console: Console,
}

impl Playground {
    /// `now` gives milliseconds. `emit` is given each event, and at last the answer.
    #[must_use]
    pub fn new(now: fn() -> f64, emit: fn(&str)) -> Playground {
        let page = Page::new(now, emit);
        Playground { console: Console::new(&page), page }
    }

    pub fn answer(&mut self, request: &[u8]) {
        let request: Value = serde_json::from_slice(request).unwrap_or_default();
        let op = text(&request["op"]);
        let may_last = ["enter", "restore", "run", "think"].contains(&op);
        self.page.begin((!may_last).then_some(PATIENCE));
        let host: Rc<dyn Host> = Rc::new(self.page.clone());
        let answer = guard::hosted(&host, || self.dispatch(op, &request));
        self.page.emit(&match answer {
            Ok(answer) => json!({ "answer": answer }),
            Err(fault) => json!({ "fault": described(&fault, text(&request["subject"]["text"])) }),
        });
    }

    fn dispatch(&mut self, op: &str, request: &Value) -> Result<Value, Fault> {
        let on_subject = match op {
            "watch" => watch::watch,
            "why" => watch::why,
            "figure" => watch::figure,
            "question" => practice::question,
            "mark" => practice::mark,
            "edit" => return edit::edit(&self.page, request),
            "searches" => return Ok(watch::searches()),
            "exercise" => return practice::exercise(request),
            "board" => return board::board(request),
            "think" => return board::think(request),
            "decode" => {
                let bytes: Vec<u8> =
                    serde_json::from_value(request["bytes"].clone()).unwrap_or_default();
                return decode(&bytes, encoding_rs::UTF_8)
                    .and_then(Decoded::into_valid)
                    .map(Value::from)
                    .map_err(|fault| fault.hint("save the file as plain text in UTF-8"));
            }
            "run" => {
                let outputs = Session::with_host(self.page.clone()).run(text(&request["text"]));
                return Ok(outputs.iter().map(|output| Value::from(output.json())).collect());
            }
            _ => return self.console.answer(op, request),
        };
        let subject = &request["subject"];
        match subject["answer"].as_u64() {
            Some(number) => {
                self.console.with_subject(number, |subject| on_subject(subject, request))
            }
            None => subject::read(&self.page, subject, |subject| on_subject(subject, request)),
        }
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Its steps count from 0.
fn path(value: &Value) -> Path {
    Path(serde_json::from_value(value.clone()).unwrap_or_default())
}

/// Each span as its class and its text.
fn spans(text: &Styled) -> Value {
    let class = |role: Role| match role {
        Role::Player(colour) => format!("{colour:?}"),
        Role::Token(colour) => format!("{colour:?} token"),
        _ => format!("{role:?}"),
    };
    text.spans().iter().map(|(role, text)| json!([class(*role).to_lowercase(), text])).collect()
}

/// A fault, with its place in the subject's `text` as JavaScript counts.
fn described(fault: &Fault, text: &str) -> Value {
    let details = fault.details();
    if fault.is(Cause::Interrupted) {
        return json!({ "message": "this takes too long to draw", "hint": "run it in the REPL, which can wait" });
    }
    let units = |byte: u32| Some(text.get(..byte as usize)?.encode_utf16().count());
    let ends = [details.span.start, details.span.end].into_iter().filter_map(units);
    let place = ends.collect_array::<2>().filter(|_| details.span.source == subject::SOURCE);
    json!({ "message": details.message, "hint": details.hint, "place": place })
}

/// A number or a payoff as a person types it into a box.
fn worth(typed: &str) -> Result<Worth, Fault> {
    let words = typed.split([' ', '[', ']', '(', ')', ',']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<Num>> = words.map(|word| number(word)?.ok()).collect();
    match numbers.as_deref() {
        Some([only]) => Ok(only.clone().into()),
        Some(all @ [_, ..]) if typed.contains([' ', '[', '(']) => Ok(Worth::payoff(all.to_vec())),
        _ => Err(Fault::new(format!("`{}` is not a number", excerpt(typed)))
            .hint("type one such as 3, -2.5, 1/3 or -inf")),
    }
}
