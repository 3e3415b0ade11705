//! What LaTeX and Graphviz make of a figure.

use super::{BOOK, Desk, HOSTILE, SAMPLES, hostile_tree, texts};
use itertools::Itertools;

/// The text of a document, which must compile to one page with nothing missing or in the margin.
#[track_caller]
fn compiled(desk: &Desk, name: &str) -> String {
    desk.tool("pdflatex", &["-interaction=batchmode", "-halt-on-error", "-no-shell-escape", name]);
    let log = std::fs::read(desk.path(&format!("{name}.log"))).unwrap();
    let log = String::from_utf8_lossy(&log);
    let is_clean = !log.contains("Overfull") && !log.contains("Missing character");
    assert!(is_clean && log.contains("(1 page,"), "{log}");
    desk.tool("pdftotext", &["-raw", &format!("{name}.pdf"), "-"]).out
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn tikz_compiles_alone() {
    let desk = Desk::new();
    for (tree, options) in SAMPLES {
        desk.figure(tree, "t.tex", options);
        let text = compiled(&desk, "t");
        for leaf in texts(&desk.figure(tree, "t.svg", options), Some("inside")) {
            assert!(text.replace(' ', "").contains(&leaf.replace(' ', "")), "{leaf} in {text}");
        }
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn tikz_can_be_input_twice_and_fits_the_line() {
    let desk = Desk::new();
    desk.figure(BOOK, "small.tex", "");
    desk.figure("(uniform 3 4)", "wide.tex", "");
    desk.write(
        "book.tex",
        r"\documentclass{article}\usepackage{tikz}\newcommand\fit{Mine}\begin{document} Before
          \begin{center}\input{small}\end{center}
          \begin{figure}[h]\centering\input{wide}\caption{Wide}\end{figure}
          After \fit \end{document}",
    );
    let text = compiled(&desk, "book");
    for part in ["Before", "≤ 2", "Wide", "After Mine"] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn labels_stay_text_in_tikz() {
    let desk = Desk::new();
    desk.figure(&hostile_tree(), "t.tex", "");
    let text = compiled(&desk, "t").replace(' ', "");
    for (_, shown) in HOSTILE {
        assert_eq!(text.matches(&shown.replace(' ', "")).count(), 3, "{shown} in {text}");
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn tikz_compiles_with_any_character_and_at_any_width() {
    let desk = Desk::new();
    let blocks = ['#'..='['].into_iter().chain([']'..='\u{45F}', '\u{2000}'..='\u{2270}']);
    let characters: Vec<char> = blocks.flatten().chain("!♠中😀\u{10FFFF}".chars()).collect();
    let leaves = characters
        .chunks(12)
        .map(|label: &[char]| format!("\"{}\": 1 ", String::from_iter(label)))
        .join("");
    let wide = format!("{}: 1 ", "W".repeat(500)).repeat(25);
    desk.figure(&format!("(max (min {leaves}) (min {wide}))"), "t.tex", "");
    assert!(compiled(&desk, "t").contains("MAX"));
}

#[track_caller]
fn drawn_by_graphviz(desk: &Desk, tree: &str, options: &str) -> Vec<String> {
    desk.figure(tree, "t.dot", options);
    let run = desk.tool("dot", &["-Tsvg", "t.dot"]);
    assert_eq!(run.err, "");
    texts(&run.out.replace("&#160;", " "), None)
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_the_same_text_as_the_svg() {
    let desk = Desk::new();
    let hostile = hostile_tree();
    for (tree, options) in SAMPLES.into_iter().chain([(hostile.as_str(), "")]) {
        let svg = desk.figure(tree, "t.svg", options);
        let headings = texts(&svg, Some("heading")).len();
        let theirs = sorted_without_blanks(drawn_by_graphviz(&desk, tree, options));
        let ours = sorted_without_blanks(texts(&svg, None).split_off(headings));
        assert_eq!(theirs, ours);
    }
}

fn sorted_without_blanks(mut texts: Vec<String>) -> Vec<String> {
    texts.retain(|text| !text.trim().is_empty());
    texts.sort();
    texts
}
