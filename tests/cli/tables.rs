//! `mean`, and tables as text, JSON, CSV and plots.

use crate::support::{Desk, error, json, text};
use itertools::Itertools;
use lazymax::session::Session;
use serde_json::json;
use std::path::Path;

/// What `script` writes to `file`.
fn written(script: &str, file: &str) -> String {
    let desk = Desk::default();
    Session::with_host(desk.clone()).transcript(script).unwrap();
    let bytes = desk.files.borrow()[Path::new(file)].clone();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_mean_is_exact_and_needs_an_item() {
    assert_eq!(json("(mean [1 2 (max 1 2)])")["value"], "5/3");
    assert_eq!(error("(mean [])"), "an empty sequence has no mean");
    assert_eq!(error("(mean (range))"), "an endless sequence has no mean");
}

#[test]
fn ragged_rows_keep_their_own_keys_in_json() {
    let table = json("(table [{:a 1/3} {:b :x, :a nil}])");
    let rows = json!([{"a": "1/3"}, {"a": null, "b": "x"}]);
    assert_eq!(table, json!({"type": "table", "columns": ["a", "b"], "rows": rows}));
}

#[test]
fn wide_letters_and_decimal_points_line_up() {
    let shown = text(r#"(table [{:name "日本語", :n 1.25} {:name "ab", :n 10} {:n -0.5}])"#);
    let lines = ["name        n", "日本語   1.25", "ab      10", "        -0.5"];
    assert_eq!(shown.lines().collect_vec(), lines);
}

#[test]
fn a_table_too_large_for_the_page_breaks_no_number_and_says_what_it_leaves_out() {
    let row =
        r#"(into {:i i, :text (apply str (repeat 200 "x"))} (for [k (range 5)] [k (+ 1e30 k)]))"#;
    let shown = text(&format!(":set lines 2\n(table (for [i (range 3)] {row}))"));
    assert!(shown.lines().all(|line| line.chars().count() <= 100), "{shown}");
    assert_eq!(shown.matches(&"0".repeat(29)).count(), 10, "{shown}");
    assert!(shown.contains("2 of 3 rows"), "{shown}");
}

#[test]
fn chosen_columns_come_in_their_order_and_no_other_is_computed() {
    let table = json("(table [{:a 1, :b (error), :c 3}] :columns [:c :a])");
    assert_eq!(table["columns"], json!(["c", "a"]));
    let reports = json("(table [(minimax (max 1 2))] :columns [:algorithm :leaves])");
    assert_eq!(reports["rows"], json!([{"algorithm": "minimax", "leaves": 2}]));
}

#[test]
fn bad_rows_and_plots_are_refused_with_their_cause() {
    let cases = [
        ("(table {:a 1})", "a sequence of maps"),
        ("(table [{:a 1} 3])", "row 2"),
        ("(table (repeat {:a 1}))", "endless"),
        ("(table (for [i (range)] {i i}))", "limit"),
        ("(table [{:a (range)}])", "too large for a cell"),
        (r#"(table [{:a 1, "a" 2}])"#, "two keys"),
        ("(table [{:a 1}] :columns [:b])", "no row has the key `b`"),
        (r#"(figure (max 1 2) "t.csv")"#, "holds a table"),
        (r#"(figure [{:a 1}] "t.svg")"#, "these are rows"),
        (r#"(figure (table [{:a 1}]) "t.tex")"#, "only as .csv or .svg"),
        (r#"(figure (table []) "t.svg")"#, "nothing to plot"),
        (r#"(figure (table [{:a 1, :b 0}]) "t.svg" :log true)"#, "above 0"),
        (r#"(figure (table [{:a 1, :b inf}]) "t.svg")"#, "no axis can show"),
        (r#"(figure (table [{:a 1, :b :x}]) "t.svg")"#, "not a number"),
        (r#"(figure (table [{:a 1, :b 2}]) "t.svg" :y :c)"#, "no column `c`"),
        (r#"(figure (table [{:a 1, :b 2} {:a 1, :b 3}]) "t.svg")"#, "two values"),
    ];
    for (script, cause) in cases {
        let message = error(script);
        assert!(message.contains(cause), "{script}: {message}");
    }
}

#[test]
fn in_csv_text_stays_text_and_numbers_stay_numbers() {
    let rows = r#"[{"=h" "=1+1", :n -2.5} {"=h" "a,\"b\"\nc", :n 1/3} {:n -inf}]"#;
    let csv = written(&format!(r#"(figure (table {rows}) "t.csv")"#), "t.csv");
    assert_eq!(csv, "'=h,n\n'=1+1,-2.5\n\"a,\"\"b\"\"\nc\",0.3333333333333333\n,'-inf\n");
}

#[test]
fn powers_lie_on_a_straight_line_in_a_logarithmic_plot() {
    let rows = r#"[{:d 3, "<&>" 100} {:d 1, "<&>" 1} {:d 2, "<&>" 10} {:d 4}]"#;
    let svg = written(&format!(r#"(figure (table {rows}) "t.svg" :log true)"#), "t.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some("<&>")));
    let points = document.descendants().find_map(|node| node.attribute("points")).unwrap();
    let heights = points.split([' ', ',']).skip(1).step_by(2).map(|y| y.parse::<f64>().unwrap());
    let [low, middle, high] = heights.collect_array().unwrap();
    assert!(low > high && (low.midpoint(high) - middle).abs() < 0.1, "{points}");
}

#[test]
fn the_tutorial_has_the_study_of_the_example_and_its_real_picture() {
    let example = include_str!("../../examples/growth.lmx");
    let kept = include_str!("../../docs/growth.svg").replace("\r\n", "\n");
    assert_eq!(written(example, "growth.svg"), kept, "run examples/growth.lmx in docs");

    let tutorial = include_str!("../../docs/tutorial.md");
    let code = example.lines().filter(|line| !line.starts_with(';'));
    for line in code.take_while(|line| !line.is_empty()) {
        assert!(tutorial.contains(line), "the tutorial lacks {line}");
    }
}

#[test]
fn a_row_of_many_keys_keeps_the_written_order() {
    let row = "{:depth 0 :a 1 :b 2 :c 3 :d 4 :e 5 :f 6 :g 7 :h 8}";
    let table = json(&format!("(table [(assoc (dissoc {row} :b) :i 9 :a 0)])"));
    assert_eq!(table["columns"], json!(["depth", "a", "c", "d", "e", "f", "g", "h", "i"]));
}

#[test]
fn the_rows_come_back_as_they_were_written() {
    let start = r#"(def rows [{:best 1, "b" :x, 3 [1/3]} {:best nil}]) (def t (table rows))"#;
    assert_eq!(text(&format!("{start} (= rows (:rows t))")), "true\n");
    assert_eq!(text(&format!("{start} (:columns t)")), "[:best \"b\" 3]\n");
}

#[test]
fn the_y_axis_can_be_named() {
    let svg = written(r#"(figure (table [{:a 1, :b 2}]) "t.svg" :y-label "<n>")"#, "t.svg");
    assert!(svg.contains(">&lt;n&gt;</text>"), "{svg}");
}

#[test]
fn a_whole_power_is_exact_or_refused() {
    assert_eq!(text("(Math/pow 3 40)"), "12157665459056928801\n");
    assert_eq!(text("[(Math/pow -3 -1) (Math/pow 4 1/2) (Math/pow 0 0)]"), "[-1/3 2 1]\n");
    assert!(error("(Math/pow 3 1000000000)").contains("too long"));
}
