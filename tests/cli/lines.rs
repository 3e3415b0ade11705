//! The best line of a search.

use crate::support::{json, text};
use serde_json::json;

fn best_line(script: &str) -> String {
    let text = text(script);
    let line = text.lines().find(|line| line.starts_with("best line"));
    line.unwrap_or_else(|| panic!("no best line in {text}")).to_owned()
}

#[test]
fn a_board_game_names_cells_and_columns() {
    let game = "(minimax (tic-tac-toe))";
    assert_eq!(best_line(game), "best line: cells 1 5 2 3 7 4 6 8 9");
    assert_eq!(json(game)["line"], json!([1, 4, 1, 1, 3, 1, 1, 1, 1]));
    let won = best_line("(minimax (connect-four \"4455\") :depth 5)");
    assert!(won.starts_with("best line: columns 3 "), "{won}");
}

#[test]
fn a_tree_names_the_moves_that_have_labels() {
    let large = "(uniform 11 4 :range [0 0])";
    assert_eq!(best_line(&format!("(minimax {large})")), "best line [1 1 1 1]");
    let labelled = format!("(minimax (max A: -1 B: (min C: {large})))");
    assert_eq!(best_line(&labelled), "best line: B C 1 1 1 1");
}

#[test]
fn solve_takes_a_win_in_one_move() {
    let solved = json("(solve (tic-tac-toe \"XOO.X....\"))");
    assert_eq!(
        [&solved["value"], &solved["label"], &solved["line"]],
        [&json!(1), &json!("9"), &json!([5])]
    );
}

#[test]
fn a_game_of_ones_own_names_its_moves() {
    let moves = "(fn [n] (if (= n 0) [] [(label \"left\" (dec n)) (label \"right\" (dec n))]))";
    let script = format!("(minimax (unfold 13 :moves {moves} :score (fn [n] n)))");
    assert_eq!(best_line(&script), format!("best line:{}", " left".repeat(13)));
}
