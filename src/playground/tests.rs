//! Requests and messages as JSON, the way that the page sends and reads them.

use super::Playground;
use itertools::Itertools;
use serde_json::{Value, json};
use std::cell::RefCell;

const TREE: &str = "(max (min 3 12 8) (min 2.5 4 6))";

thread_local! {
    static SENT: RefCell<Vec<Value>> = RefCell::default();
}

fn playground() -> Playground {
    Playground::new(
        || 0.0,
        |message| SENT.with_borrow_mut(|sent| sent.push(serde_json::from_str(message).unwrap())),
    )
}

/// The messages that `request` brings.
fn send(playground: &mut Playground, request: &Value) -> Vec<Value> {
    playground.answer(request.to_string().as_bytes());
    SENT.take()
}

/// The answer to one request, or its fault.
fn ask(op: &str, request: &Value) -> Value {
    let last = send(&mut playground(), &json!({ op: request })).pop().unwrap();
    last.get("fault").unwrap_or(&last["answer"][op]).clone()
}

fn subject(text: &str) -> Value {
    json!({ "text": text, "settings": "", "search": "", "order": "", "seed": 0 })
}

fn enter(playground: &mut Playground, text: &str) -> Vec<Value> {
    send(playground, &json!({ "enter": { "text": text, "columns": 80, "number": 1 } }))
}

/// The text of all the output in `messages`.
fn output(messages: &[Value]) -> String {
    let lines = messages.iter().filter_map(|message| message["output"]["lines"].as_array());
    let spans = lines.flatten().flat_map(|line| line.as_array().unwrap()).map(|span| &span[1]);
    spans.map(|text| text.as_str().unwrap()).join("")
}

#[test]
fn a_misspelt_field_is_refused() {
    let fault = ask("complete", &json!({ "txet": "(ma" }));
    assert!(fault["message"].as_str().unwrap().contains("missing field `text`"), "{fault}");
}

#[test]
fn the_place_of_a_fault_is_counted_as_javascript_counts() {
    let fault = ask("question", &json!({ "subject": subject("; 🌳\n(max 1 nil)") }));
    assert_eq!(fault["place"], json!([12, 15]));
}

#[test]
fn a_box_takes_a_sign_and_a_decimal_comma() {
    for (text, is_right) in [("2.5", true), ("2,5", true), ("≤ 2,5", true), (">=5/2", false)] {
        let entries = [json!({ "path": [1], "field": "value", "text": text })];
        let pruned = [[1, 1], [1, 2]];
        let request = json!({ "subject": subject(TREE), "pruned": pruned, "entries": entries });
        assert_eq!(ask("mark", &request)["entries"], json!([is_right]), "{text}");
    }
}

#[test]
fn an_edit_rewrites_only_its_node() {
    let subject = subject("(max (min 3 12) 5) ; mine");
    for (path, change, tree, selected) in [
        (json!([0, 1]), json!({ "setLeaf": "7" }), "(max (min 3 7) 5)", json!([0, 1])),
        (json!([0]), json!({ "setMover": "max" }), "(max (max 3 12) 5)", json!([0])),
        (json!([1]), json!("addChild"), "(max (min 3 12) (min 5 0))", json!([1, 1])),
        (json!([0, 0]), json!("remove"), "(max (min 12) 5)", json!([0])),
        (json!([1]), json!("moveLeft"), "(max 5 (min 3 12))", json!([0])),
        (json!([0, 0]), json!("moveRight"), "(max (min 12 3) 5)", json!([0, 1])),
    ] {
        let edited = ask("edit", &json!({ "subject": subject, "path": path, "change": change }));
        assert_eq!(edited, json!({ "text": format!("{tree} ; mine"), "path": selected }));
    }
}

#[test]
fn a_search_in_the_repl_can_be_watched_by_its_number() {
    let mut playground = playground();
    let number = enter(&mut playground, TREE)[0]["output"]["watch"].clone();
    let request = json!({ "watch": { "subject": { "answer": number }, "predicts": false } });
    let summary = &send(&mut playground, &request)[0]["answer"]["watch"]["summary"];
    assert!(summary.as_str().unwrap().contains("value 3"), "{summary}");
}

#[test]
fn a_game_in_the_repl_waits_for_the_next_entry_that_is_no_code() {
    let mut playground = playground();
    let opening = enter(&mut playground, "(play (tic-tac-toe) :players [:human :human])");
    assert!(output(&opening).ends_with("Enter your move below."));
    assert_eq!(output(&enter(&mut playground, "(+ 1 2)")), "3");
    let moved = enter(&mut playground, "5");
    assert!(output(&moved).contains("X plays cell 5."));
    assert_eq!(moved.last(), Some(&json!({ "answer": { "enter": false } })));
    assert!(output(&enter(&mut playground, "quit")).contains("unfinished after 1 turn"));
    assert_eq!(output(&enter(&mut playground, "5")), "5");
}

#[test]
fn restoring_is_silent_and_keeps_the_definitions() {
    let mut playground = playground();
    let entries = ["(def x 41) (println x)", ":help max"];
    let sent = send(&mut playground, &json!({ "restore": { "files": [], "entries": entries } }));
    assert_eq!(sent, [json!({ "answer": { "restore": null } })]);
    assert_eq!(output(&enter(&mut playground, "(inc x)")), "42");
}
