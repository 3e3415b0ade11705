//! `compare` on one tree and on many.

use crate::support::{Desk, FIRST, error, json, text, within_a_minute};
use lazymax::session::Session;
use serde_json::json;
use std::time::Duration;

const TREES: &str = "(for [s (range 100)] (uniform 3 4 :seed s))";

/// The same, but tree 57 is `odd_one`.
fn trees_with(odd_one: &str) -> String {
    format!("(for [s (range 100)] (if (= s 56) {odd_one} (uniform 3 4 :seed s)))")
}

#[test]
fn the_totals_are_those_of_each_tree_searched_alone() {
    for options in ["", ":cut :strict :from :right"] {
        let compared = json(&format!("(compare {TREES} lazy-negamax alpha-beta {options})"));
        assert_eq!(compared["trees"], 100);
        assert_eq!([&compared["agree"], &compared["same_nodes"]], [true, true]);
        for count in ["nodes", "leaves", "cutoffs"] {
            let each = format!("(map #(:{count} (alpha-beta % {options})) {TREES})");
            let totals = &compared["results"][1];
            assert_eq!(totals[count], json(&format!("(reduce + {each})"))["value"]);
            assert_eq!(totals[format!("mean_{count}")], json(&format!("(mean {each})"))["value"]);
        }
    }
}

#[test]
fn the_items_tell_one_tree_from_many() {
    let cases = [
        ("[[3 12] [2 4]]", 1, false),
        ("[[[3 12] [1 2]] [[2 4] [1 5]]]", 1, false),
        ("[(uniform 2 2) 5]", 1, false),
        ("(apply max (map #(uniform 2 %) [1 2]))", 1, false),
        ("[[3 12] [2 x]]", 1, true),
        ("[(min 3 12) (min 2 4)]", 1, true),
        ("(range 5)", 1, true),
        ("(partition 2 [3 12 2 4])", 1, true),
        ("[(max 1 2) (max 3 4)]", 2, true),
        ("(mapv #(uniform 2 %) (range 3))", 3, true),
        (r#"(mapv tic-tac-toe ["XOXOX...." "XOXO..X.."])"#, 2, true),
        ("(for [s (range 4)] (min s 2))", 4, false),
        ("(map tree (for [s (range 3)] [[s 1] [2 3]]))", 3, false),
    ];
    for (argument, trees, is_noted) in cases {
        let script = format!("(compare {argument} alpha-beta)");
        assert_eq!(json(&script)["trees"], trees, "{argument}");
        assert_eq!(text(&script).contains("ITEMS"), is_noted, "{argument}");
    }
}

#[test]
fn what_may_be_either_is_refused_with_both_spellings() {
    let cases =
        ["[a a]", "[a (max 1 2)]", "(for [s (range 3)] [[s 1] [2 3]])", "(list (max 1 2) [3 4])"];
    for argument in cases {
        let refusal = json(&format!("(def a [[3 12] [2 4]]) (compare {argument})"));
        let hint = refusal["hint"].as_str().unwrap_or_default();
        assert!(hint.contains("(map tree") && hint.contains("(apply max"), "{argument}: {refusal}");
    }
}

#[test]
fn telling_one_tree_from_many_computes_no_pruned_leaf() {
    let shown = text(r#"(compare [[3 12] [2 (do (println "forced") 4)]] alpha-beta)"#);
    assert!(!shown.contains("forced"), "{shown}");
}

#[test]
fn an_empty_or_endless_sequence_is_refused() {
    assert_eq!(error("(compare (for [s []] (max s)))"), "this sequence is empty");
    assert_eq!(error("(compare (repeat (max 1 2)))"), "this sequence of trees is endless");
}

#[test]
fn an_interrupt_ends_a_sequence_that_is_not_known_to_be_endless() {
    for searched in ["(max s 1)) alpha-beta", "(connect-four)) deepen"] {
        let script = format!("(compare (for [s (range)] {searched})");
        let told = within_a_minute(move || {
            Session::with_host(Desk::impatient(Duration::from_millis(200))).transcript(&script)
        });
        assert!(told.unwrap_err().contains("interrupted"), "{searched}");
    }
}

#[test]
fn the_first_tree_with_different_values_is_named_and_becomes_it() {
    let script = "(defn first-leaf [t] (value (first (children t))))
        (compare (for [s (range 6)] (max 3 s)) first-leaf alpha-beta)";
    let compared = json(script);
    assert_eq!([&compared["agree"], &compared["differing"]], [&json!(false), &json!(2)]);
    let first = &compared["first_difference"];
    assert_eq!(first["tree"], 5);
    assert_eq!([&first["results"][0]["value"], &first["results"][1]["value"]], [3, 4]);
    assert_eq!(json(&format!("{script} it"))["value"], 4);
}

#[test]
fn a_search_that_fails_on_one_tree_names_it_and_leaves_the_others() {
    let trees = trees_with("(max 3 (min 2 ?))");
    let compared = json(&format!("(compare {trees} minimax alpha-beta lazy-negamax)"));
    assert_eq!([&compared["results"][0]["tree"], &compared["trees"]], [57, 100]);
    assert_eq!(compared["results"][1]["type"], "totals");
    assert_eq!(compared["agree"], true);
    assert_eq!(json(&format!("(compare {trees} minimax alpha-beta)"))["agree"], false);
}

#[test]
fn a_tree_that_cannot_be_made_is_named() {
    let failure = json(&format!("(compare {})", trees_with("(/ 1 0)")));
    assert_eq!(failure["message"], "division by zero");
    assert!(failure["hint"].as_str().unwrap().contains("tree 57"));
}

#[test]
fn searches_that_all_fail_do_not_agree() {
    assert_eq!(json("(compare (max 1 ?))")["agree"], false);
    assert_eq!(json("(compare (list (max 1 ?)))")["agree"], false);
}

#[test]
fn seconds_are_shown_only_where_they_are_fair() {
    let cases = [
        (FIRST, false),
        (TREES, false),
        ("(uniform 10 5)", true),
        ("(repeat 10 (uniform 10 4))", true),
        // The first search would pay for computing these children.
        ("(apply max (range 100000))", false),
    ];
    for (argument, is_timed) in cases {
        let shown = text(&format!("(compare {argument} alpha-beta minimax)"));
        assert_eq!(shown.contains("seconds"), is_timed, "{shown}");
    }
}

#[test]
fn searches_that_have_failed_are_not_said_to_enter_the_same_nodes() {
    let script = format!("(compare {} lazy-negamax alpha-beta)", trees_with("(max 1 ?)"));
    assert!(json(&script)["same_nodes"].is_null());
}

#[test]
fn functions_of_one_name_are_numbered() {
    let results = &json("(compare (max 1 2) (fn [t] 1) (fn [t] 2))")["results"];
    assert_eq!([&results[0]["algorithm"], &results[1]["algorithm"]], ["fn#1", "fn#2"]);
}
