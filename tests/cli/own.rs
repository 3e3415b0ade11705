//! Games and searches of one's own: keys, play, and being watched.

use crate::support::{Desk, error, json, run, text};
use lazymax::session::Session;

const NIM: &str = "(defn moves [[left side]] (for [n [1 2] :when (<= n left)] (label n [(- left n) (- side)])))
    (defn nim [left key] (unfold [left 1] :moves moves :score #(- (second %)) :key key :show #(str (first %) \" sticks\")))";

const TAKE_WHILE: &str = "(defn classic [t alpha beta]
    (if (leaf? t) (value t)
      (apply max (cons alpha (take-while #(< % beta) (map #(classic % alpha beta) (children t)))))))";

#[test]
fn a_key_gives_the_engine_its_table_through_any_reshaping() {
    for reshaping in
        ["identity", "(limit 99)", "(map-leaves inc)", "(shuffle :seed 1)", "(edit [1] -5)"]
    {
        let report = json(&format!("{NIM} (solve (-> (nim 60 identity) {reshaping}))"));
        assert!(report["nodes"].as_u64().unwrap() < 5000, "{report}");
        let [keyed, plain] = ["solve", "minimax"]
            .map(|search| json(&format!("{NIM} ({search} (-> (nim 12 first) {reshaping}))")));
        assert_eq!(keyed["value"], plain["value"]);
    }
    assert!(
        error(&format!("{NIM} (solve (nim 9 (constantly nil)))"))
            .contains(":key of a state is nil")
    );
    let apart = "(def g (nim 9 identity)) (solve (max (map-leaves g dec) (map-leaves g inc)))";
    assert_eq!(json(&format!("{NIM} {apart}"))["value"], 0);
    assert!(error(&format!("{NIM} (solve (nim 9 #(nth % 7)))")).contains("no item 7"));
}

#[test]
fn a_game_of_ones_own_is_played_by_its_labels_with_hints_and_undo() {
    let played = run(&["-e", NIM, "-e", "(play (nim 4 identity) :seed 1)"], "3\n2\nhint\n");
    assert!(
        played.out.contains("`3` is not a legal move") && played.out.contains("MIN wins"),
        "{played:?}"
    );
    let played =
        run(&["-e", NIM, "-e", "(play (nim 7 identity) :seed 1)"], "2\nundo\nhint\n1\nq\n");
    for line in
        ["7 sticks", "back to turn 1", "Hint: 1. With best play, it is worth 1", "left unfinished"]
    {
        assert!(played.out.contains(line), "{line} in {}", played.out);
    }
}

#[test]
fn chance_and_several_players_can_be_played() {
    let game = json("(play (max (chance 0: -1 1: (min 3 4))) :players [:ai :random] :seed 3)");
    assert_eq!((&game["winner"], &game["turns"]), (&"MAX".into(), &2.into()));
    let game = json("(play (player 1 [1 0 0] (player 2 [5 6 0] [9 0 0])) :players [:ai :ai :ai])");
    assert_eq!(game["winner"], "Player 2");
}

#[test]
fn a_function_is_watched_by_the_nodes_that_it_forces() {
    let call = "(max (max 5 20 7) 1)";
    let traced = text(&format!("{TAKE_WHILE} (trace {call} :with #(classic % 0 10))"));
    let steps: Vec<&str> = traced.lines().map(str::trim).take(7).collect();
    let expected = [
        "enter the root (max)",
        "enter [1] (max)",
        "read [1 1]: 5",
        "read [1 2]: 20",
        "β cutoff: skip [1 3]",
        "read [2]: 1",
        "leave the root with 5",
    ];
    assert_eq!(steps, expected);
    let desk = Desk::default();
    let figure = format!("{TAKE_WHILE} (figure {call} \"a.html\" :with #(classic % 0 10))");
    Session::with_host(desk.clone()).transcript(&figure).unwrap();
    assert!(
        String::from_utf8_lossy(desk.files.borrow().values().next().unwrap())
            .contains("finds the value 5")
    );
}

#[test]
fn a_fault_deep_in_nested_searches_is_computed_once() {
    let deep = "(defn deep [n] (if (zero? n) (error \"bottom\") (:value (solve (max (deep (dec n))) :table-mb 0))))";
    assert!(error(&format!("{deep} (deep 40)")).contains("bottom"));
}
