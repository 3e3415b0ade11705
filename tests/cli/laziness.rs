//! What `trace`, `step` and `peek` show of the fold and of lazy values.

use crate::support::{json, text};

const LEAF: &str = r#"(defn leaf [n] (println "computing" n) n)"#;
const COMPUTED: &str = "(max (leaf 3) (min (leaf 2) (leaf 4)))";

fn lines(script: &str) -> Vec<String> {
    text(script).lines().map(|line| line.trim().to_owned()).collect()
}

fn line_after(lines: &[String], start: &str) -> String {
    lines[lines.iter().position(|line| line.contains(start)).unwrap() + 1].clone()
}

#[test]
fn the_fold_is_told_as_a_fold_and_the_loop_as_a_loop() {
    let fold = lines("(trace (max 3 (min 2 4)))");
    assert_eq!(fold[2], "with 3, (best, α) goes from (-∞, -∞) to (3, 3); α 3 < β ∞: continue");
    assert_eq!(fold[5], "with 2, (best, β) goes from (∞, ∞) to (2, 2); α 3 ≥ β 2: break");
    assert_eq!(fold[6], "α cutoff: the rest is never pulled, so skip [2 2]");
    for other in [":with alpha-beta", ":fail :clamped"] {
        assert!(!text(&format!("(trace (max 3 (min 2 4)) {other})")).contains("fold"), "{other}");
    }
}

#[test]
fn the_fold_breaks_exactly_where_a_cutoff_follows() {
    for options in ["", ":cut :strict", ":fail :hard :window [0 3]", ":view :mover :from :right"] {
        let tree = "(map-leaves (uniform 3 4 :seed 2) #(mod % 5))";
        let trace = json(&format!("(trace {tree} {options})"));
        let steps = trace["steps"].as_array().unwrap();
        for pair in steps.windows(2) {
            let breaks = pair[0]["text"].as_str().unwrap().ends_with(": break");
            assert_eq!(breaks, pair[1]["event"] == "cutoff", "{options}: {}", pair[0]);
        }
    }
}

#[test]
fn a_leaf_prints_at_the_step_that_forces_it() {
    for search in ["lazy-negamax", "alpha-beta", "pvs", "#(min (apply max (children %)) 99)"] {
        let told = lines(&format!("{LEAF} (trace {COMPUTED} :with {search})"));
        assert_eq!(told[0], "before: (max _ (min _ _))");
        assert_eq!(line_after(&told, "force [1]: _ becomes 3"), "prints: computing 3");
        assert_eq!(line_after(&told, "force [2 1]: _ becomes 2"), "prints: computing 2");
        assert_eq!(told.iter().filter(|line| line.contains("computing 3")).count(), 1);
    }
}

#[test]
fn a_value_is_forced_only_by_the_first_search() {
    let second = lines(&format!("{LEAF} (def t {COMPUTED}) (value t) (trace t)"));
    assert_eq!(second[3], "before: (max 3 (min 2 _))");
    assert!(!second.iter().any(|line| line.contains("force")));
    assert!(second.iter().any(|line| line.contains("the rest is never made")));
}

#[test]
fn nothing_that_is_printed_is_lost_or_out_of_order() {
    let unseen = format!(r#"{LEAF} (do (println "a") (:value (trace {COMPUTED})) (println "b"))"#);
    assert_eq!(lines(&unseen), ["a", "computing 3", "computing 2", "b"]);
    let cut_short = text(&format!("{LEAF}\n:set lines 2\n(trace {COMPUTED})"));
    assert!(cut_short.contains("prints: computing 2"), "{cut_short}");
}

#[test]
fn peek_shows_no_children_of_a_generated_tree() {
    for (tree, shown) in [
        ("(uniform 2 4 :seed 1)", "(max _ _)"),
        ("(limit (uniform 2 4) 3)", "(max _ _)"),
        ("(min 99 (uniform 2 2))", "(min 99 (max _ _))"),
        ("(limit (max (min 1 2) 3) 5)", "(max (min 1 2) 3)"),
    ] {
        let script = format!("(def t {tree}) (value t) (peek t)");
        assert_eq!(lines(&script)[1], shown);
    }
}

#[test]
fn without_a_terminal_two_searches_give_two_traces() {
    let both = json("(step (max 3 (min 2 4)) alpha-beta minimax :from :left)");
    assert_eq!(both["leaves"], 2);
    assert_eq!(both["beside"]["leaves"], 3);
    assert_eq!(both["beside"]["steps"][0]["event"], "enter");
}

#[test]
fn a_shared_value_is_forced_at_the_first_of_its_places() {
    let told = text(&format!("{LEAF} (def a (leaf 2)) (trace (max (min a 9) (min a 7)))"));
    assert!(told.contains("pull and force [1 1]: _ becomes 2"), "{told}");
    assert!(told.contains("pull [2 1]: 2"), "{told}");
}

#[test]
fn an_outcome_that_is_computed_to_choose_the_search_prints_before_the_trace() {
    let told = lines(&format!("{LEAF} (trace (chance (leaf 3) (max (leaf 2) 4)))"));
    assert_eq!(told[..2], ["computing 3", "before: (chance 3 (max _ 4))"]);
    assert_eq!(line_after(&told, "force [2 1]"), "prints: computing 2");
}

#[test]
fn peek_says_why_a_tree_that_was_searched_shows_nothing() {
    let game = "(unfold 0 :moves #(if (< % 2) [(inc %)] []) :score inc)";
    for tree in [game, "(map-leaves (max 3 4) inc)"] {
        assert!(text(&format!("(def t {tree}) (value t) (peek t)")).contains("keeps no nodes"));
    }
    assert!(!text("(def t (max 1 (inc 1))) t (peek t)").contains("keeps no nodes"));
}
