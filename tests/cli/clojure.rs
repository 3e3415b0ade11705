//! The part of Clojure that the language has, and what it leaves as it was.

use crate::support::{Desk, error, json, run, text, within_a_minute};
use lazymax::session::Session;
use serde_json::{Value, json};

fn value(script: &str) -> Value {
    let last = json(script);
    assert_eq!(last["type"], "value", "{script} gave {last}");
    last["value"].clone()
}

#[test]
fn the_two_dialects_differ_only_where_they_must() {
    for (script, ours, clojures) in [
        ("(= (max -9 3) (min 9 3))", json!(false), json!(true)),
        ("(let [[a & more] [1]] (if more 1 0))", json!(1), json!(0)),
        ("((fn [& more] (if more 1 0)))", json!(1), json!(0)),
        ("(let [n (atom 0) _ (swap! n inc)] @n)", json!(0), json!(1)),
        ("(let [n (atom 0)] (count (map (fn [x] (swap! n inc)) [1 2])) @n)", json!(0), json!(2)),
        ("(let [n (atom 0)] (swap! n inc) @n)", json!(1), json!(1)),
        (
            "(sort-by second (frequencies \"aba\"))",
            json!([["b", 1], ["a", 2]]),
            json!([["b", 1], ["a", 2]]),
        ),
        ("{:a #{1} [0 1] 'x}", json!({"a": [1], "[0 1]": "x"}), json!({"a": [1], "[0 1]": "x"})),
    ] {
        assert_eq!(value(script), ours, "{script}");
        assert_eq!(
            value(&format!("(ns a.b (:require [clojure.string :as s]))\n{script}")),
            clojures,
            "{script}"
        );
    }
    assert_eq!(
        value("(ns a) (def inf 9) (defn player [a b] b) (let [[x y] [inf]] [x y (player 1 2)])"),
        json!([9, null, 2])
    );
}

#[test]
fn a_clj_file_has_clojures_meaning_and_its_caller_keeps_its_own() {
    let desk = Desk::default();
    desk.files.borrow_mut().insert("a.clj".into(), b"(defn best [a b] (max a b))".into());
    let outputs =
        Session::with_host(desk).run(":load a.clj\n[(number? (best 1 2)) (number? (max 1 2))]");
    assert_eq!(outputs[0].json(), r#"{"type":"value","value":[true,false]}"#);
}

#[test]
fn a_users_names_win_over_the_built_in_ones() {
    assert_eq!(value("(defn f [x] (when x 1)) (defn when [a b] (+ a b)) (f 2)"), 3);
    assert_eq!(value("(defn loop [n] (if (zero? n) 7 (loop (dec n)))) (loop 3)"), 7);
    assert_eq!(value("(def cycle (cons 1 cycle)) (take 2 cycle)"), json!([1, 1]));
    assert_eq!(value("(def t (max 3 next)) (def next 5) (value t)"), 5);
    assert_eq!(json("(max (min 3 12) (min 2 last do))")["value"], 3);
    assert_eq!(json("(what-if (max 3 (min val 4)) val)")["unknown"], "val");
    assert_eq!(json("(why (max (min 3 12) (min 2 second: 4)) second)")["pruned"], true);
    assert_eq!(value("(defn first [x] 0) (second [1 2])"), 2);
}

#[test]
fn the_name_of_any_built_in_can_be_an_unknown_or_a_label() {
    assert_eq!(value("(span (max 3 (min 2 first last)))"), json!([3, 3]));
    assert_eq!(value("(span (min 3 first last) :bounds [0 9])"), json!([0, 3]));
    for name in ["x", "first", "last", "value", "alpha-beta", "mcts", "join", "and", "do"] {
        assert_eq!(json(&format!("[[3 12] [2 {name}]]"))["value"], 3, "{name}");
        assert_eq!(json(&format!("(what-if (max 3 (min {name} 4)) {name})"))["unknown"], name);
        assert_eq!(value(&format!("(at (max 1 {name}: 7) {name})")), 7, "{name}");
        assert_eq!(value(&format!("(def t [[3 4] [9 {name}]]) (def {name} 5) (+ (tree t))")), 5);
        let needed = format!("`{name}` has no value, and its value is needed");
        assert_eq!(error(&format!("(max 3 {name})")), needed);
    }
}

#[test]
fn a_search_that_cannot_be_watched_says_why() {
    for call in ["trace t", "step t", "why t [1]", "what-if t [1]", "figure t \"t.svg\""] {
        let message = error(&format!("(def t (max 1 2)) ({call} :with mcts)"));
        assert_eq!(message, "`mcts` plays random games, and keeps no record of its steps");
    }
}

#[test]
fn a_function_keeps_the_dialect_in_which_it_was_written() {
    assert!(error("(defn f [] (nth [1 2] 0.5)) (ns a) (f)").contains("an index cannot be"));
}

#[test]
fn a_slice_of_a_vector_is_a_vector_that_costs_no_copy() {
    let sum = "(loop [v (vec (range 30000)) sum 0]
        (if (empty? v) sum (recur (subvec v 1) (+ sum (first v)))))";
    assert_eq!(within_a_minute(|| value(sum)), 449_985_000);
    assert_eq!(value("(conj (subvec [1 2 3 4] 1 3) 9)"), json!([2, 3, 9]));
    assert_eq!(value("(count (subvec [(error 1) (error 2)] 1))"), 1);
    assert_eq!(error("(subvec [1 2] 2 1)"), "these indices are out of range");
}

#[test]
fn the_small_habits_of_clojure_programs_hold() {
    for (script, expected) in [
        (
            "[(nth nil 0) (nth (range 9) (/ 9 2)) (name :a/b) (name \"a/b\")]",
            json!([null, 4, "b", "a/b"]),
        ),
        ("(require '[clojure.string :refer [join]]) (join 0 [1 2])", json!("102")),
        (
            "(sort (s/union #{1} (difference #{2 3} #{3}) (set/intersection #{4 5} #{5})))",
            json!([1, 2, 5]),
        ),
        ("[(subset? #{1} #{1 2}) (clojure.set/superset? #{1} #{1 2})]", json!([true, false])),
    ] {
        assert_eq!(value(&format!("(ns a) {script}")), expected, "{script}");
    }
    assert!(error("(ns a) (set/join #{} #{})").contains("does not have it"));
    assert!(error("(ns a) (condp some [1] #{1} :>> inc)").contains("does not have it"));
    assert!(error("(nth [1 2] 0.5)").contains("an index cannot be"));
    let memoized = "(def minimax (memoize (fn [n] (if (zero? n) 7 (minimax (dec n))))))";
    assert_eq!(value(&format!("(ns a) {memoized} (minimax 3)")), 7);
    assert_eq!(value("(def union 3) (inc union)"), 4);
    assert_eq!(json("(max (min 3 12) (min 2 join difference))")["value"], 3);
}

#[test]
fn what_clojure_has_and_we_lack_is_named() {
    for script in [
        "(defrecord A [x])",
        "(ns a) (defn f [] (try 1 (finally 2))) (f)",
        "(ns a) (map bigint [1])",
    ] {
        assert!(error(script).contains("is Clojure's, and lazymax does not have it"), "{script}");
    }
    assert!(error("(ns a) (.indexOf [1] 1)").contains("Java"));
    assert!(error("(loop [i 0] (inc (recur 1)))").contains("must be the last thing"));
    assert!(error("(loop [i 0] (recur))").contains("needs 1"));
}

#[test]
fn a_fault_within_the_prelude_points_at_the_users_call() {
    for call in ["(subvec v 5)", "(subs v 5)"] {
        let fault = json(&format!("(def v [1 2])\n(inc (count {call}))"));
        assert_eq!((&fault["line"], &fault["column"]), (&json!(2), &json!(13)), "{call}");
    }
}

#[test]
fn every_function_of_the_prelude_compiles_and_shows_its_source() {
    let listing = text(":help prelude");
    let names: Vec<&str> = listing.split_once("how:").unwrap().1.split_whitespace().collect();
    assert!(names.len() > 100);
    for name in names {
        assert_eq!(value(&format!("(ns a) (fn? {name})")), true, "{name}");
        assert!(text(&format!(":help {name}")).starts_with(&format!("(defn {name} \"")));
    }
}

#[test]
fn long_loops_and_deep_maps_take_no_stack() {
    assert_eq!(
        value("(loop [i 0 best 0] (if (< i 30000) (recur (inc i) (max best i)) (value best)))"),
        29999
    );
    assert_eq!(
        value("(ns a) (count (reduce (fn [m i] {:next m, (atom i) m}) {} (range 200000)))"),
        2
    );
    assert_eq!(
        value("(ns a) (count (reduce dissoc (zipmap (range 3000) (range)) (range 5 3000)))"),
        5
    );
}

#[test]
fn printed_text_is_an_output_of_its_own_and_cannot_drive_the_terminal() {
    let script = "(do (println \"a\\u001b\" [1 \"b\"] '(2)) 3)";
    assert_eq!(run(&["-e", script], "").out, "a\\u{1b} [1 b] (2)\n3\n");
    let objects = run(&["--json", "-e", script], "").objects();
    assert_eq!((&objects[0]["type"], &objects[1]["value"]), (&json!("text"), &json!(3)));
}
