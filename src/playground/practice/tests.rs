//! Exercises and their marks, as the page asks for them.

use crate::playground::Playground;
use serde_json::{Value, json};
use std::cell::RefCell;

const TREE: &str = "(max (min 3 12 8) (min 2 4 6))";

thread_local! {
    static LAST_MESSAGE: RefCell<Value> = RefCell::default();
}

fn ask(op: &str, request: &Value) -> Value {
    let mut playground =
        Playground::new(|| 0.0, |message| LAST_MESSAGE.set(serde_json::from_str(message).unwrap()));
    playground.answer(json!({ op: request }).to_string().as_bytes());
    let message = LAST_MESSAGE.take();
    assert_eq!(message.get("fault"), None);
    message["answer"][op].clone()
}

fn subject(text: &str, settings: &str) -> Value {
    json!({ "text": text, "settings": settings, "search": "", "order": "", "seed": 0 })
}

fn question(text: &str, settings: &str) -> Value {
    ask("question", &json!({ "subject": subject(text, settings) }))
}

fn key(text: &str, settings: &str) -> Value {
    question(text, settings)["key"].clone()
}

#[test]
fn the_key_stays_as_browsers_have_stored_it() {
    assert_eq!(key(TREE, ""), "e5f6de7ce4e8fe33");
}

#[test]
fn the_key_does_not_depend_on_spelling() {
    for (text, settings) in [
        ("(max (min 3 12 8) (min 2 4 6)) ; mine\n", ""),
        ("[[3, 12, 8], [2, 4, 6.0]]", ""),
        ("(max B: (min 3 12 8) C: (min 2 4 6))", ""),
        ("(alpha-beta (max (min 3 12 8) (min 2 4 6)))", ""),
        (TREE, "view mover"),
    ] {
        assert_eq!(key(text, settings), key(TREE, ""), "{text} {settings}");
    }
}

#[test]
fn the_key_depends_on_all_that_bears_on_the_answer() {
    let keys = [
        key(TREE, ""),
        key(TREE, "cut strict"),
        key(TREE, "fail hard"),
        key(TREE, "from right"),
        key(TREE, ":window [0 5]"),
        key("(minimax (max (min 3 12 8) (min 2 4 6)))", ""),
        key("(max (min 3 12 8) (min 2 4 7))", ""),
        key("(max (min 3 12) 8 (min 2 4 6))", ""),
        key("(max (max 3 12 8) (min 2 4 6))", ""),
        key("(chance 1/4: 1 3/4: 2)", ""),
        key("(chance 3/4: 1 1/4: 2)", ""),
    ];
    for (index, key) in keys.iter().enumerate() {
        assert!(!keys[..index].contains(key), "key {index}");
    }
}

#[test]
fn nodes_are_solved_after_their_children_in_the_direction_of_the_search() {
    for (settings, paths) in [("", json!([[0], [1], []])), ("from right", json!([[1], [0], []]))] {
        let exercise = question(TREE, settings);
        let ids: Vec<usize> = serde_json::from_value(exercise["solvingOrder"].clone()).unwrap();
        let found = ids.iter().map(|id| exercise["drawing"]["places"][id]["path"].clone());
        assert_eq!(found.collect::<Value>(), paths);
    }
}

#[test]
fn a_box_that_cannot_be_read_is_named_and_nothing_is_marked() {
    let entries = json!([
        { "path": [0], "field": "alpha", "text": "−∞" },
        { "path": [1], "field": "value", "text": "two" },
    ]);
    let marked =
        ask("mark", &json!({ "subject": subject(TREE, ""), "pruned": [], "entries": entries }));
    assert_eq!(marked["unreadable"], json!([1]));
    assert_eq!(marked["named"], json!([{ "path": [1], "name": "[2]" }]));
    assert_eq!(marked["missed"], json!([]));
}
