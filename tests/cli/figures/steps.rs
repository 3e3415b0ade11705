//! Single steps and slides; and what a question shows of static values and labels.

use super::{BOOK, Desk, SIXTEEN, hostile_tree, parse, texts};
use crate::support::{json, text};
use itertools::Itertools;

const STATICS: &str = "(max A: (min :static 4 a: 3 b: 12) B: (min :static 7 c: 9 d: 4))";

/// The size of a figure, and the corners of all its outlines.
fn layout(svg: &str) -> String {
    let document = parse(svg);
    let lasting = document.descendants().filter(|it| it.attribute("class") != Some("name-ground"));
    let places = lasting.map(|it| it.attribute("points").or(it.attribute("viewBox")));
    places.flatten().join(";")
}

#[test]
fn a_step_shows_what_is_known_by_then_and_the_tree_stands_still() {
    let desk = Desk::new();
    let trace = json(&format!("(trace {BOOK} :with alpha-beta)"));
    let told = trace["steps"].as_array().unwrap();
    let steps = (0..told.len() + 2).map(|n| desk.figure(BOOK, "t.svg", &format!(":step {n}")));
    let steps = steps.collect_vec();
    assert!(steps.iter().map(|svg| layout(svg)).all_equal());
    for (n, step) in (1..).zip(told) {
        let sentence = format!("Step {n}: {}.", step["text"].as_str().unwrap());
        assert_eq!(texts(&steps[n], Some("sentence")).join(" "), sentence);
    }
    let cut = 1 + told.iter().position(|step| step["event"] == "cutoff").unwrap();
    assert_eq!(
        [0, cut - 1, cut].map(|n: usize| steps[n].matches("class=\"strike\"").count()),
        [0, 0, 4]
    );
    assert!(texts(&steps[0], Some("value")).is_empty());
    assert_eq!(texts(&steps[cut], Some("value")), ["3…", "3", "2…"]);
    assert_eq!(texts(steps.last().unwrap(), Some("value")), ["3", "3", "≤ 2", "2"]);
}

#[test]
fn each_pass_of_deepening_starts_from_a_clean_tree() {
    let desk = Desk::new();
    let options = ":with deepen :depth 2";
    let steps = json(&format!("(trace {STATICS} {options})"))["steps"].as_array().unwrap().len();
    let notes = (1..=steps).map(|n| {
        texts(&desk.figure(STATICS, "t.svg", &format!("{options} :step {n}")), Some("value"))
            .join(" ")
    });
    let notes = notes.collect_vec();
    let first_pass = notes.iter().position(|values| values == "7 ≈4 ≈7").expect("both are read");
    assert!(notes[first_pass..].contains(&String::new()), "{notes:?}");
}

#[test]
fn a_step_that_cannot_be_drawn_is_refused() {
    let desk = Desk::new();
    for (tree, file, options, message) in [
        (BOOK, "t.svg", ":step 99", "this search has 27"),
        (BOOK, "t.svg", ":step :all", "only as .tex"),
        (BOOK, "t.svg", ":step :cutoffs", "only as .tex"),
        (BOOK, "t.html", ":step 1", "only as .svg or .tex"),
        (BOOK, "t.svg", ":step 1 :blank true", "has no steps"),
        ("(uniform 3 5)", "t.tex", ":step :all :with minimax", "300 steps"),
    ] {
        let refusal = desk.refusal(tree, file, options);
        assert!(refusal.contains(message), "{refusal}");
    }
    assert_eq!(desk.files(), 0);
}

fn statics_shown(tree: &str, options: &str) -> Vec<String> {
    texts(&Desk::new().figure(tree, "t.svg", &format!(":blank true {options}")), Some("bound"))
}

#[test]
fn a_blank_figure_shows_the_static_values_that_were_written() {
    assert_eq!(statics_shown(STATICS, ""), ["≈4", "≈7"]);
    assert_eq!(
        statics_shown(&format!("(map-leaves (order {STATICS} :reverse) -)"), ""),
        ["≈−7", "≈−4"]
    );
    assert!(statics_shown("(tic-tac-toe)", ":depth 2").is_empty());
}

#[test]
fn reordered_leaves_keep_their_labels_even_where_they_are_pruned() {
    let tree = format!("(order-by {STATICS} #(limit % 0))");
    assert_eq!(texts(&Desk::new().figure(&tree, "t.svg", ""), Some("label")), ["d", "c", "a", "b"]);
    let drawn = text(&tree);
    assert!(drawn.contains("b:") && drawn.contains("(12)"), "{drawn}");
}

fn compiled_pages(desk: &Desk, name: &str) -> Vec<String> {
    let log = desk.tool("pdflatex", &["-interaction=nonstopmode", "-halt-on-error", name]).out;
    assert!(!log.contains("Overfull"), "{log}");
    let text = desk.tool("pdftotext", &["-raw", &format!("{name}.pdf"), "-"]).out;
    text.split_terminator('\u{c}').map(str::to_owned).collect_vec()
}

#[test]
#[ignore = "needs pdflatex with beamer, and pdftotext"]
fn slides_compile_alone_in_a_talk_and_as_a_handout() {
    let desk = Desk::new();
    desk.figure(BOOK, "book.tex", ":step :all");
    let alone = compiled_pages(&desk, "book");
    assert!(alone.len() == 29 && alone[14].contains("Step 14") && !alone[14].contains("Step 13"));
    desk.figure(&hostile_tree(), "labels.tex", ":step :all");
    let talk = r"{beamer}\usepackage{tikz}\begin{document}\input{book}\frame{After}";
    desk.write("talk.tex", &format!(r"\documentclass{talk}\end{{document}}"));
    assert_eq!(compiled_pages(&desk, "talk").len(), 30);
    desk.write(
        "all.tex",
        &format!(r"\documentclass[handout]{talk}\input{{labels}}\end{{document}}"),
    );
    let handout = compiled_pages(&desk, "all");
    assert!(handout.len() == 3 && !handout[0].contains("Step"), "{handout:?}");
}

#[test]
fn slides_of_the_cutoffs_alone_give_each_its_reason_and_its_names() {
    let desk = Desk::new();
    let slides = desk.figure(BOOK, "t.tex", ":step :cutoffs");
    let second = slides.lines().filter(|line| line.starts_with(r"\only<2-2|")).join("\n");
    for part in ["Step 14: ", "MAX already has 3 from [1]", "{[1]}", "{[2]}", "{[2 2]}", "{[2 3]}"]
    {
        assert!(second.contains(part), "{part} in {second}");
    }
    assert!(slides.contains(r"\only<3-3>{lazy-{}negamax finds") && !slides.contains("Step 13"));
    // A search that is too long for a slide a step may still have few enough cutoffs.
    assert!(desk.refusal("(uniform 4 5)", "t.tex", ":step :all").contains("300 steps"));
    assert!(desk.figure("(uniform 4 5)", "t.tex", ":step :cutoffs").contains("This is safe"));
}

#[test]
fn slides_with_small_type_come_with_a_warning() {
    let desk = Desk::new();
    for (tree, is_small) in [(SIXTEEN, false), ("(uniform 3 4)", true)] {
        let run = desk.run(&format!("(figure {tree} \"t.tex\" :step :cutoffs)"));
        assert_eq!((run.status, run.out.contains("hard to read")), (0, is_small), "{run:?}");
    }
}

/// The size of the smallest type in a compiled document, in points.
fn smallest_type(desk: &Desk, name: &str) -> f64 {
    let xml =
        desk.tool("pdftohtml", &["-xml", "-stdout", "-zoom", "3", &format!("{name}.pdf")]).out;
    let document = parse(&xml);
    let sizes = document.descendants().filter_map(|font| font.attribute("size")?.parse().ok());
    sizes.min_by(f64::total_cmp).unwrap() / 3.0
}

#[test]
#[ignore = "needs pdflatex with beamer, and poppler"]
fn slides_of_sixteen_leaves_have_type_of_eight_points() {
    let desk = Desk::new();
    desk.figure(SIXTEEN, "t.tex", ":step :cutoffs");
    assert_eq!(compiled_pages(&desk, "t").len(), 7);
    let smallest = smallest_type(&desk, "t");
    assert!(smallest >= 8.0, "{smallest}");
}
