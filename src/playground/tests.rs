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
    send(
        playground,
        &json!({ "enter": { "text": text, "columns": 80, "number": 1, "isExample": false } }),
    )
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
        let text = format!("{tree} ; mine");
        assert_eq!(edited, json!({ "text": text, "path": selected, "losses": [] }));
    }
}

fn edit(text: &str, path: &[usize], change: &Value) -> Value {
    ask("edit", &json!({ "subject": subject(text), "path": path, "change": change }))
}

fn watch(subject: &Value) -> Value {
    ask("watch", &json!({ "subject": subject, "predicts": false }))
}

#[test]
fn an_edit_names_what_it_discards() {
    for (text, losses) in [
        ("(max 1 ; one\n 2)", json!(["comments"])),
        ("(max 7 8) ; kept\n(max 1 2)", json!([])),
        ("(chance 1/4: 1 3/4: 2)", json!(["weights"])),
        ("(chance 1/2: 1 1/2: 2)", json!([])),
        ("A\n  B: 1 # one\n  C: 2", json!(["comments", "notation"])),
        (
            "a = [[1, 2], [3, 4]]\nb = {'A': ['B', 'C'], 'B': [5, 6], 'C': [7, 4]}",
            json!(["otherTrees", "notation"]),
        ),
    ] {
        assert_eq!(edit(text, &[], &json!("addChild"))["losses"], losses, "{text}");
    }
}

#[test]
fn an_edit_is_held_to_the_options_of_the_text() {
    let text = ":set :sum 10\n(player 1 [6 2 2] (player 2 [3 5 2] [1 8 1]))";
    let fault = edit(text, &[1, 1], &json!({ "setLeaf": "[9 8 1]" }));
    assert_eq!(fault["message"], "the payoff [9 8 1] breaks :sum 10");
}

#[test]
fn a_weight_takes_its_share_from_the_later_outcomes_if_it_can() {
    let text = "(chance 1/2: 1 1/4: 2 1/4: 3)";
    for (index, weight, tree) in [
        (1, "1/3", "(chance 1/2: 1 1/3: 2 1/6: 3)"),
        (1, "70%", "(chance 1/5: 1 7/10: 2 1/10: 3)"),
        (2, "0,5", "(chance 1/3: 1 1/6: 2 1/2: 3)"),
    ] {
        let edited = edit(text, &[index], &json!({ "setWeight": weight }));
        assert_eq!(edited, json!({ "text": tree, "path": [index], "losses": [] }));
    }
    let fault = edit(text, &[0], &json!({ "setWeight": "2" }));
    assert_eq!(fault["message"], "a probability is a number from 0 to 1");
}

#[test]
fn an_option_is_taken_out_of_the_text() {
    for (text, name, shorter) in [
        (":set :depth 3\n(max 1 2)", "depth", "(max 1 2)"),
        (":set window [0 5] cut strict\n(max 1 2)", "window", ":set cut strict\n(max 1 2)"),
        ("(alpha-beta (max 1 2) :cut :strict)", "cut", "(alpha-beta (max 1 2))"),
    ] {
        assert_eq!(edit(text, &[], &json!({ "removeOption": name }))["text"], shorter);
    }
    let fault = edit("(minimax (max 1 2))", &[], &json!({ "removeOption": "with" }));
    assert_eq!(fault["hint"], "change the text itself");
}

#[test]
fn each_option_in_force_says_where_it_comes_from() {
    let mut subject = subject(":set :cut :equal :bounds [0 2] :with star1\n(chance 1 2)");
    subject["settings"] = json!("cut strict from right");
    let watched = watch(&subject);
    let options = json!([
        { "name": "from", "value": ":right", "isFromText": false },
        { "name": "bounds", "value": "[0 2]", "isFromText": true },
        { "name": "with", "value": "star1", "isFromText": true },
    ]);
    assert_eq!(watched["options"], options);
    let overridden = "The text or its search overrides the option :cut :strict.";
    assert_eq!(watched["warnings"], json!([overridden]));
}

#[test]
fn what_a_misplaced_bracket_leaves_outside_the_tree_is_mentioned() {
    for (text, warning) in [
        (
            "(max (min 3 12))\n(min 2 4)",
            "The text has 2 trees. Only the last, on line 2, is drawn.",
        ),
        ("[[3, 12]], [2, 4]", "The text also has [2 4], which is outside the tree."),
    ] {
        let warnings = &watch(&subject(text))["warnings"];
        assert!(warnings[0].as_str().unwrap().starts_with(warning), "{warnings}");
    }
    let twice = "(def t (max 1 2)) (minimax t) (alpha-beta t)";
    assert_eq!(watch(&subject(twice))["warnings"], json!([]));
}

#[test]
fn a_script_has_the_tree_as_drawn_and_nothing_else_of_its_text() {
    let mut subject = subject("; The value is 2.\n:set :cut :strict\n(def t (max 1 2))\nt");
    subject["order"] = json!("best");
    for (blank, script) in [(true, "(max 2 1)"), (false, ":set :cut :strict\n(max 2 1)\n")] {
        let request = json!({ "subject": subject, "file": "tree.lmx", "blank": blank });
        assert_eq!(ask("figure", &request), script);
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
    assert_eq!(moved.last().unwrap()["answer"]["enter"]["isPlaying"], true);
    assert!(output(&enter(&mut playground, "quit")).contains("unfinished after 1 turn"));
    assert_eq!(output(&enter(&mut playground, "5")), "5");
}

#[test]
fn restoring_is_silent_and_keeps_the_definitions() {
    let mut playground = playground();
    let script = "(def x 41) (println x)\n:help max";
    let sent = send(&mut playground, &json!({ "restore": { "files": [], "script": script } }));
    let state = json!({ "names": ["x"], "settings": [], "script": "(def x 41)\n", "gaps": [], "isPlaying": false });
    assert_eq!(sent, [json!({ "answer": { "restore": state } })]);
    assert_eq!(output(&enter(&mut playground, "(inc x)")), "42");
}
