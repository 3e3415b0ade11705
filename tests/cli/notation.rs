//! Trees as people type, paste and save them.

use crate::support::{FIRST, error, feed, json, lazymax, run, text};
use serde_json::json;

#[test]
fn every_spelling_of_the_first_tree_is_the_first_tree() {
    let spellings = [
        "[[3, 12, 8], [2, 4, 6]]",
        "((3 12 8) (2 4 6))",
        "max(min(3,12,8), min(2,4,6))",
        "(MAX (Min +3 1.2e1 16/2) (min\u{a0}2 4.0 6))",
        "(tree [3 12 8 2 4 6] :branching 3)",
        "#!/usr/bin/env lazymax\n(max ; MAX moves\n (min 3 12 8)\n (min 2 4 6))",
    ];
    for spelling in spellings {
        assert_eq!(text(spelling), text(FIRST), "{spelling}");
    }
}

fn encode_utf16(script: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{script}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let script = "; café\n(max \"é\": (min 3 12)\n  (min 2 4))\n";
    let saved = [
        format!("\u{feff}{script}").into_bytes(),
        script.replace('\n', "\r\n").into_bytes(),
        script.replace('\n', "\r").into_bytes(),
        script.replace("\"é\"", "“é”").into_bytes(),
        encode_utf16(script, u16::to_le_bytes),
        encode_utf16(script, u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(feed(&mut lazymax(), &bytes).out, text(script), "{bytes:?}");
    }
}

#[test]
fn other_bytes_are_refused_until_their_encoding_is_named() {
    let polish = b"; a tree\n(max \"\xa3\xf3d\x9f\": 3 2)\n";
    let refused = feed(lazymax().arg("--json"), polish).objects().pop().unwrap();
    assert_eq!([&refused["line"], &refused["column"]], [2, 7]);
    assert!(refused["hint"].as_str().unwrap().contains("--encoding"));
    let named = feed(lazymax().args(["--json", "--encoding", "windows-1250"]), polish);
    assert_eq!(named.objects()[0]["label"], "Łódź");
    let marked = feed(lazymax().args(["--json", "--encoding", "latin2"]), "\u{feff}(max é: 3 2)");
    assert_eq!(marked.objects()[0]["label"], "é");
    assert_eq!(feed(lazymax().args(["--encoding", "klingon"]), "1").status, 2);
}

#[test]
fn numbers_are_exact() {
    assert_eq!(json("(max 0.3 (+ 0.1 0.2))")["move"], 1);
    assert_eq!(json("[(/ 1 3) (/ 1 8) −2 -Infinity]")["value"], json!(["1/3", 0.125, -2, "-inf"]));
    assert_eq!(json("[\u{2010}1 \u{2011}2 (\u{2012} 3)]")["value"], json!([-1, -2, -3]));
    let long = "123456789012345678901234567890.5";
    assert_eq!(run(&["--json"], long).out, format!("{{\"type\":\"value\",\"value\":{long}}}\n"));
}

fn printed_tree(call: &str) -> serde_json::Value {
    json(&format!("[{call}]"))["value"][0].clone()
}

#[test]
fn a_flat_row_is_grouped_from_the_leaves_up() {
    assert_eq!(
        printed_tree("(tree [1 2 3 4] :branching 2 :root :min)"),
        "(min (max 1 2) (max 3 4))"
    );
    assert_eq!(printed_tree("(tree [1 2] :branching 3)"), "(max 1 2)");
    assert!(error("(tree [1 2 3 4 5] :branching 2)").contains("do not fill"));
}

#[test]
fn an_error_points_at_its_cause() {
    let cases = [
        ("(max 3,5 2,5)", "ambiguous", 1, 6),
        ("(max 1\n  (min 2 3)", "never closed", 1, 1),
        ("(max 1 2]", "where `)` is needed", 1, 9),
        ("(max é:1 (mni 2))", "no function `mni`", 1, 11),
        ("(max 1\n\t(min 2 x))", "`x` has no value", 2, 9),
        ("(max)", "child", 1, 1),
        ("(chance 1/2: 1 1/4: 2)", "add up", 1, 1),
        ("(minimax (max 1) :window [2 1])", "empty", 1, 26),
        ("(minimax (max 1) :dpeth 1)", "dpeth", 1, 18),
    ];
    for (script, words, line, column) in cases {
        let fault = json(script);
        assert!(fault["message"].as_str().unwrap().contains(words), "{script}: {fault}");
        assert_eq!((&fault["line"], &fault["column"]), (&json!(line), &json!(column)), "{script}");
    }
}

fn column_of(line: &str, c: char) -> Option<usize> {
    line.chars().position(|other| other == c)
}

#[test]
fn a_long_line_is_trimmed_around_the_error() {
    let told = run(&[], &format!("(max {0} 1x {0})", "1 ".repeat(5000))).err;
    let lines: Vec<&str> = told.lines().collect();
    assert!(lines[1].ends_with("<stdin>:1:10007"), "{told}");
    assert!(lines.iter().all(|line| line.chars().count() <= 80), "{told}");
    assert_eq!(column_of(lines[2], 'x'), column_of(lines[3], '^').map(|caret| caret + 1));
}

#[test]
fn a_label_cannot_drive_the_terminal() {
    let tree = r#"(max "a\u001b[2Jb\n\u202e": (min 1 2) (min 0 "\u009b": 3))"#;
    for call in ["T", "(trace T)", "(compare T)", "[T]", "(error \"\\u001b[2J\")"] {
        for flags in [&[][..], &["--json"]] {
            let run =
                feed(lazymax().args(flags).env("CLICOLOR_FORCE", "1"), call.replace('T', tree));
            let shown = run.out + &run.err;
            assert!(shown.contains("[2J"), "{shown}");
            assert!(
                !shown.contains("\x1b[2J") && !shown.contains(['\u{202e}', '\u{9b}']),
                "{shown}"
            );
        }
    }
    assert_eq!(json(tree)["label"], "a\x1b[2Jb\n\u{202e}");
}

#[test]
fn a_hint_knows_what_was_meant() {
    let cases = [
        ("(A (B 3 12) (C 2 4))", "A: (max"),
        ("(trace max(min(3,12),5))", "stands alone"),
        ("max (min (3, 12), min (2, 4))", "no space before"),
        ("(at (max 1 2) [0])", "counted from 1"),
        (":set window 0 10", "square brackets"),
        ("(alpha-bta (max 1))", "`alpha-beta`"),
    ];
    for (script, words) in cases {
        assert!(json(script)["hint"].as_str().unwrap().contains(words), "{}", json(script));
    }
}
