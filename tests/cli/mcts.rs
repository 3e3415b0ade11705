//! Monte Carlo tree search at the prompt and at the board.

use crate::support::{FIRST, error, json, run, text, within_a_minute};
use lazymax::session::{Host, Session};
use serde_json::{Value, json};
use std::cell::Cell;

const ENDLESS: &str = "(unfold 0 :moves (fn [n] [(+ n 1) (+ n 2)]) :score (fn [n] n))";

fn column(survey: &Value, field: &str) -> Value {
    survey["moves"].as_array().unwrap().iter().map(|each| each[field].clone()).collect()
}

#[test]
fn a_written_tree_is_proven_exactly() {
    let found = json("(mcts (max a: (min 1/3 12) b: (min 2/7 inf)))");
    assert_eq!((&found["value"], &found["label"]), (&json!("1/3"), &json!("a")));
    assert_eq!(column(&found, "label"), json!(["a", "b"]));
    assert_eq!(text(&format!("(:move (mcts {FIRST}))")), "1\n");
    assert_eq!(json("(mcts 5)")["value"], 5);
}

fn connect_four_report(seed: u64) -> String {
    text(&format!("(mcts (connect-four) :playouts 300 :seed {seed})"))
}

#[test]
fn a_built_in_game_names_its_moves_and_follows_its_seed() {
    assert!(
        connect_four_report(1).contains("(column 7)")
            && connect_four_report(1).contains("300 playouts, seed 1")
    );
    assert_eq!(connect_four_report(1), connect_four_report(1));
    assert_ne!(connect_four_report(1), connect_four_report(2).replace("seed 2", "seed 1"));
    assert!(text("(mcts (connect-four \"4455\"))").contains("mcts: MAX wins"));
}

#[test]
fn chance_and_several_players_have_means() {
    let found = json("(mcts (player 2 (chance 1/4: [0 8] 3/4: [4 0]) [9 1]) :playouts 2000)");
    assert_eq!(found["move"], 1);
    assert!((found["moves"][0]["mean"][1].as_f64().unwrap() - 2.0).abs() < 0.25);
    assert_eq!(json("(mcts (max 3 (chance 1e400 0)) :playouts 50)")["move"], 2);
    let ludo = json("(mcts (ludo) :playouts 60)");
    assert_eq!((&ludo["move"], &ludo["moves"][5]["label"]), (&Value::Null, &json!("roll 6")));
}

#[test]
fn an_endless_game_is_cut_short_or_valued_at_a_depth() {
    assert_eq!(json(&format!("(mcts {ENDLESS} :playouts 5)"))["unfinished"], 5);
    assert!(text(&format!("(mcts {ENDLESS} :playouts 5 :plies 9)")).contains("after 9 plies"));
    assert_eq!(json(&format!("(mcts {ENDLESS} :depth 3)"))["value"], 5);
    assert_eq!(json(&format!("(mcts {ENDLESS} :time 0.01)"))["stopped"], false);
}

/// A host on which Ctrl-C is pressed once, when a search has told its progress.
#[derive(Default)]
struct OneInterrupt {
    has_progress: Cell<bool>,
    is_taken: Cell<bool>,
}

impl Host for OneInterrupt {
    fn progress(&self, _: u64, status: &str) {
        self.has_progress.set(status == "256 playouts");
    }

    fn take_interrupt(&self) -> bool {
        self.has_progress.get() && !self.is_taken.replace(true)
    }
}

#[test]
fn ctrl_c_is_answered_with_what_has_been_found() {
    for game in ["(connect-four)", ENDLESS] {
        let told = within_a_minute(move || {
            let mut session = Session::with_host(OneInterrupt::default());
            session.run(&format!("(mcts {game} :playouts 1000000000 :plies 50)"))[0]
                .json()
                .to_owned()
        });
        assert!(told.contains("\"stopped\":true"), "{told}");
    }
}

#[test]
fn mistakes_are_explained() {
    for (call, message) in [
        ("(max 1 2) :playouts 0", "the number of playouts cannot be 0"),
        ("(max 1 2) :plies 1/2", "the number of plies cannot be 0.5"),
        ("(max 1 2) :window [0 1]", "`mcts` has no option :window"),
        ("(ludo) :goal :win", "for a game of two sides"),
        ("(max 1 (min 2 ?))", "unknown"),
        ("(unfold 0 :moves (fn [n] [(/ 1 n)]) :score (fn [n] n))", "zero"),
    ] {
        let said = error(&format!("(mcts {call})"));
        assert!(said.contains(message), "{call}: {said}");
    }
}

#[test]
fn the_name_is_still_free() {
    assert_eq!(text("(def mcts 4) (+ mcts 1)"), "5\n");
    assert_eq!(json("(max mcts: 3 other: 2)")["label"], "mcts");
    assert_eq!(json("(max (min 3 4) (min 2 mcts))")["value"], 3);
}

#[test]
fn it_is_a_player() {
    let game = run(&["play", "tic-tac-toe", "--players", "ai,mcts", "--seed", "1"], "").out;
    assert!(game.contains("search plays O") && game.contains("It is a draw"), "{game}");
    let nim = "(unfold 9 :moves (fn [n] (range (max 0 (- n 3)) n)) :score (fn [n] 0))";
    assert_eq!(json(&format!("(play {nim} :players [:mcts :random] :seed 1)"))["finished"], true);
}
