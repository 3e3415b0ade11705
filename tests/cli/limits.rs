//! Each limit, just below and far above, for every consumer of a tree.

use crate::support::{Desk, error, json, text};
use lazymax::session::{Output, Session};

const CONSUMERS: [&str; 13] = [
    "t",
    "(alpha-beta t)",
    "(compare t)",
    "(compare t pvs mtdf solve star1 value :bounds [0 9])",
    "(trace t)",
    "(= t (map-leaves t abs))",
    "(span t)",
    "(why t [1])",
    "(mark t :value 1 :pruned [])",
    "(order t :best)",
    "(shuffle t)",
    "[t (peek t)]",
    "(figure t \"t.lmx\")",
];

/// Gives `tree` to `consumer`, once for text and once for JSON. Each result says whether that
/// failed, and holds all that was printed.
fn consume(tree: &str, consumer: &str) -> [(bool, String); 2] {
    // Defining `t` again drops the tree.
    let script = format!("{tree}\n{consumer}\n(def t 0) (max 0)");
    let text = Session::with_host(Desk::default()).transcript(&script);
    let outputs = Session::with_host(Desk::default()).run(&script);
    let lines: Vec<&str> = outputs.iter().map(Output::json).collect();
    let fails = lines[lines.len() - 1].starts_with(r#"{"type":"error""#);
    [(text.is_err(), text.unwrap_or_else(|told| told)), (fails, lines.concat())]
}

fn nested(depth: usize) -> String {
    format!("(def t {}1{})", "(max ".repeat(depth), ")".repeat(depth))
}

#[test]
fn a_tree_just_within_the_depth_limit_suits_every_consumer() {
    let generated = "(def t (unfold 0 :moves #(if (< % 9999) [(inc %)] []) :score (fn [n] 1)))";
    for (tree, consumer) in itertools::iproduct!([&nested(9999), generated], CONSUMERS) {
        for (fails, shown) in consume(tree, consumer) {
            assert!(!fails && !shown.contains("failed"), "{consumer}: {shown:.500}");
        }
    }
}

#[test]
fn a_tree_far_past_the_depth_limit_is_refused_by_name() {
    assert!(error(&nested(1_000_000)).contains("10,000"));
    let trees = [
        "(def t (uniform 1 100000000 :range [0 9]))",
        "(def t (unfold 0 :moves (fn [n] [n]) :score abs))",
    ];
    for (tree, consumer) in itertools::iproduct!(trees, CONSUMERS) {
        for (fails, shown) in consume(tree, consumer) {
            let is_told = shown.contains("10,000") || consumer.contains("peek");
            // A comparison tells of its failures in its table, and printing ends where a page does.
            let may_pass = ["compare", "peek"].iter().any(|word| consumer.contains(word));
            assert!((fails || may_pass) && is_told, "{tree} {consumer}: {shown:.500}");
        }
    }
}

#[test]
fn a_tree_too_deep_to_draw_is_refused_with_the_limit() {
    for (fails, shown) in consume(&nested(9999), "(figure t \"t.svg\")") {
        assert!(fails && shown.contains("limit"), "{shown:.500}");
    }
}

fn nested_script(open: &str, close: &str, depth: usize) -> String {
    format!("(def x 1) {}0{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn calls_nest_ten_thousand_deep_and_no_depth_overflows_the_stack() {
    let down = "(defn down [n] (if (zero? n) 0 (+ 1 (down (dec n)))))";
    assert_eq!(json(&format!("{down} (down 10000)"))["value"], 10_000);
    assert!(error(&format!("{down} (down 100000000)")).contains("100,000"));
    let nestings = [
        ("(inc ", ")", "9998"),
        ("[", " x]", "[[[["),
        ("(let [] ", ")", "0"),
        ("(-> ", " inc)", "9998"),
    ];
    for (open, close, shown) in nestings {
        assert!(text(&nested_script(open, close, 9998)).contains(shown), "{open}");
        assert!(error(&nested_script(open, close, 200_000)).contains("10,000"), "{open}");
    }
}

#[test]
fn a_number_has_a_thousand_digits_at_most() {
    assert_eq!(json(&format!("(< 1e999 {})", "9".repeat(1000)))["value"], true);
    let squares = "(nth (iterate #(* % %) 10) 100)";
    for number in [&"9".repeat(1001), "1e1001", "1e-1001", "1e99999999999999999999", squares] {
        assert!(error(number).contains("digits"), "{number}");
    }
}

fn script_of_size(size: usize) -> String {
    format!("7 ;{}", "x".repeat(size - 3))
}

#[test]
fn a_script_has_64_mebibytes_at_most() {
    assert_eq!(json(&script_of_size(64 << 20))["value"], 7);
    assert!(error(&script_of_size((64 << 20) + 1)).contains("64 MiB"));
}

#[test]
fn the_list_of_pruned_nodes_gives_way_in_a_large_search() {
    assert!(json("(lazy-negamax (uniform 4 7))")["pruned"].is_array());
    assert!(json("(lazy-negamax (uniform 4 10))")["pruned"].is_null());
    let wide = json("(lazy-negamax (uniform 1000000000 1) :window [-1 0])");
    assert!(wide["pruned"].is_null() && wide["nodes"] == 2);
}

fn nested_lets(count: usize) -> String {
    format!("{}a{}", "(let [a 1] ".repeat(count), ")".repeat(count))
}

#[test]
fn a_thousand_names_can_be_bound_at_once() {
    assert_eq!(json(&nested_lets(1000))["value"], 1);
    assert!(error(&nested_lets(1001)).contains("limit of 1,000"));
}

#[test]
fn a_figure_too_wide_for_its_readers_comes_with_a_warning() {
    for (leaves, file, warns) in
        [(1900, "t.svg", true), (1900, "t.dot", true), (99, "t.svg", false)]
    {
        let script = format!("(figure (uniform {leaves} 1) \"{file}\")");
        for (fails, shown) in consume("", &script) {
            assert!(!fails && shown.contains("pixels across") == warns, "{shown}");
        }
    }
}
