//! Laziness, functions, reshaping, and searches of one's own.

use crate::support::{FIRST, error, json};
use serde_json::{Value, json};

#[track_caller]
fn gives(script: &str, expected: impl Into<Value>) {
    assert_eq!(json(script)["value"], expected.into(), "{script}");
}

#[test]
fn nothing_is_computed_before_it_is_needed() {
    gives("(def boom (error \"no\")) (let [x boom] 1)", 1);
    gives("(defn first-of [a b] a) (first-of 1 (error \"no\"))", 1);
    gives("(max 3 (min 2 (error \"no\")))", 3);
    gives("(count [(error \"no\") 2])", 2);
    gives("(take 2 (map #(/ 1 %) [1 2 0]))", json!([1, 0.5]));
    gives("(def ones (cons 1 ones)) (nth ones 1000)", 1);
    assert_eq!(json("(max 5 (apply min (iterate dec 9)))")["leaves"], 6);
}

#[test]
fn a_value_is_computed_once() {
    gives(
        "(defn twice [n] (if (zero? n) 1 (let [x (twice (dec n))] (+ x x)))) (twice 62)",
        1_u64 << 62,
    );
}

#[test]
fn peek_shows_what_a_search_has_left_alone() {
    let tree = "(def t (max (+ 1 2) (min (+ 1 1) (+ 2 2))))";
    gives(&format!("{tree} (peek t)"), "(max _ (min _ _))");
    gives(&format!("{tree} t (peek t)"), "(max 3 (min 2 _))");
}

#[test]
fn a_definition_sees_the_old_value_and_functions_see_each_other() {
    gives("(def t (max 1 2)) (def t (edit t [1] 9)) t", 9);
    let pair = "(defn e [n] (or (zero? n) (o (dec n)))) (defn o [n] (and (> n 0) (e (dec n))))";
    gives(&format!("{pair} (e 10)"), true);
}

#[test]
fn long_folds_and_sequences_take_no_stack() {
    gives("(reduce + 0 (range 300000))", 44_999_850_000_u64);
    gives("(nth (iterate inc 0) 300000)", 300_000);
    gives("(first (filter #(> % 300000) (range)))", 300_001);
    gives("(count (reduce conj [] (range 200000)))", 200_000);
    gives(
        "(defn sum [n all] (if (zero? n) all (sum (dec n) (+ all n)))) (sum 300000 0)",
        45_000_150_000_u64,
    );
    gives("(value (reduce max 0 (range 300000)))", 299_999);
}

#[test]
fn what_cannot_end_is_an_error_in_the_source() {
    let cases = [
        ("(defn f [n] (+ 1 (f n))) (f 1)", "recursion"),
        ("(def x (+ x 1)) x", "itself"),
        ("(- inf inf)", "inf"),
        ("(minimax (unfold 0 :moves (fn [n] [n]) :score inc))", "10,000"),
    ];
    for (script, words) in cases {
        assert!(error(script).contains(words), "{script}: {}", error(script));
        assert_eq!(json(script)["line"], 1);
    }
}

#[test]
fn a_function_in_a_comparison_gets_no_help_from_pruning() {
    let textbook = "(defn mm [t] (cond (leaf? t) (value t)
        (= (turn t) :max) (apply max (map mm (children t))) :else (apply min (map mm (children t)))))";
    let compared = json(&format!("{textbook} (compare {FIRST} mm value alpha-beta)"));
    let leaves = [0, 1, 2].map(|row| compared["results"][row]["leaves"].clone());
    assert_eq!((leaves, &compared["agree"]), ([6, 6, 4].map(Value::from), &json!(true)));
    let verdict = json(&format!("{textbook} (verify mm)"));
    let expected = json!({"type": "verify", "correct": true, "optimal": false, "mistake": "no-pruning", "tree": "(max 0 (min 0 0))"});
    assert_eq!(verdict, expected);
}

#[test]
fn a_search_that_fails_in_a_comparison_leaves_the_others() {
    let compared = json("(compare (max 3 (min 2 ?)))");
    let kinds = [0, 1, 2, 3].map(|row| compared["results"][row]["type"].clone());
    assert_eq!(kinds, ["search", "search", "error", "error"]);
    assert_eq!(compared["agree"], true);
}

#[test]
fn reshaping_is_lazy_on_a_tree_without_end() {
    let game = "(def g (unfold 1 :moves (fn [n] [(* 2 n) (inc (* 2 n))]) :score #(mod % 5)))";
    gives(&format!("{game} (state (at g [2 1 2]))"), 13);
    gives(&format!("{game} (limit g 1 :score #(* 10 %))"), 30);
    gives(&format!("{game} (-> g (shuffle :seed 4) (map-leaves -) (limit 2))"), -2);
    gives(&format!("{game} (limit (edit g [1] 9) 3)"), 9);
}

#[test]
fn a_seed_gives_the_same_tree_in_every_release() {
    gives("[(uniform 2 2 :seed 7)]", json!(["(max (min 72 64) (min 50 75))"]));
    gives("[(shuffle (max 1 2 3 (min 4 5 6)) :seed 7)]", json!(["(max 2 1 (min 4 5 6) 3)"]));
}

#[test]
fn a_bare_generated_tree_stops_at_a_million_nodes() {
    let answer = json("(uniform 10 40)");
    assert_eq!((&answer["type"], &answer["nodes"]), (&json!("unfinished"), &json!(1_000_000)));
    assert!(answer["message"].as_str().unwrap().contains("(lazy-negamax it)"));
}

#[test]
fn every_search_and_reshaping_keeps_the_weights_of_a_generated_node() {
    let game = "(defn game [score] (unfold 1 :turn (fn [n] :chance) :score score
        :moves #(if (= % 1) [(weight 1/4 8) (weight 3/4 0)] []))) (def g (game abs))";
    let searches = "minimax alpha-beta lazy-negamax take-while-negamax pvs mtdf star1 solve deepen";
    for tree in
        ["g", "(shuffle g)", "(limit g 3)", "(max 0 g)", "(edit g [2] 0)", "(order g :reverse)"]
    {
        let values = format!("(map :value (:results (compare {tree} {searches} :bounds [0 8])))");
        gives(&format!("{game} {values}"), vec![2; 9]);
    }
    gives(&format!("{game} (map weight (children g))"), json!([0.25, 0.75]));
    gives(&format!("{game} (value (game (fn [n] [n 0 0])))"), json!([2, 0, 0]));
    gives("(edit (chance (weight 1/4 8) (weight 3/4 0)) [1] 4)", 1);
}

#[test]
fn ludo_can_be_reshaped_like_any_tree() {
    let ludo = "(def l (ludo :roll 6 :red [3 9 -1]))";
    let plain = json(&format!("{ludo} (max-n l)"));
    for tree in ["(order-by l #(limit % 0))", "(shuffle l)", "(limit l 3)"] {
        assert_eq!(
            json(&format!("{ludo} (max-n {tree})"))["value"][0],
            plain["value"][0],
            "{tree}"
        );
    }
    assert_ne!(json(&format!("{ludo} (max-n (limit l 4))"))["nodes"], plain["nodes"]);
}
