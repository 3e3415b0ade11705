//! What a figure shows, as its SVG has it.

use super::{BOOK, DICE, Desk, HOSTILE, RAGGED, SAMPLES, THREE, hostile_tree, parse, texts};
use itertools::Itertools;
use roxmltree::Node;

fn svg(tree: &str, options: &str) -> String {
    Desk::new().figure(tree, "tree.svg", options)
}

fn is(node: Node, class: &str) -> bool {
    node.attribute("class") == Some(class)
}

/// What is written inside each node that has a mark for which `test` holds.
fn marked(svg: &str, test: impl Fn(Node) -> bool) -> Vec<String> {
    let inside = |node: Node| {
        node.children()
            .find(|mark| is(*mark, "inside"))
            .and_then(|mark| mark.text())
            .map(Into::into)
    };
    let document = parse(svg);
    let nodes = document.descendants().filter(|node| is(*node, "node"));
    nodes.filter(|node| node.children().any(&test)).filter_map(inside).sorted().collect()
}

fn struck(svg: &str) -> Vec<String> {
    marked(svg, |mark| is(mark, "strike"))
}

#[test]
fn the_figure_in_the_manual_is_current() {
    let kept = include_str!("../../../docs/first-tree.svg").replace("\r\n", "\n");
    assert_eq!(svg(BOOK, ""), kept, "write it again: (figure {BOOK} \"docs/first-tree.svg\")");
}

#[test]
fn a_figure_shows_values_bounds_cuts_and_the_best_line() {
    let svg = svg("A: (max B: (min 3 12 8) C: (min 2 E: (max 4 5) 6) D: (min 14 7 1))", "");
    assert_eq!(texts(&svg, Some("value")), ["3", "3", "≤ 2", "1"]);
    assert_eq!(texts(&svg, Some("bound")), ["α = 3", "β = 2"]);
    assert_eq!(struck(&svg), ["6", "E"]);
    assert_eq!(marked(&svg, |mark| mark.has_attribute("stroke-dasharray")), ["4", "5", "6", "E"]);
    assert_eq!(marked(&svg, |mark| mark.attribute("stroke-width") == Some("2.8")), ["3", "A", "B"]);
}

#[test]
fn options_change_the_search_that_is_drawn() {
    let tie = "(max (min 3 5) (min 3 9))";
    assert_eq!(struck(&svg(tie, "")), ["9"]);
    assert!(struck(&svg(tie, ":cut :strict")).is_empty());
    assert!(struck(&svg(tie, ":with minimax")).is_empty());
    assert_eq!(struck(&svg("(max (min 9 1) (min 5 3))", ":from :right")), ["9"]);
    let mover = svg(BOOK, ":view :mover");
    assert_eq!(texts(&mover, Some("value")), ["3", "−3", "≥ −2", "−2"]);
    assert_eq!(texts(&mover, Some("bound")), ["α = −2", "β = −3"]);
    let top = svg("(max (min :static 4 1 2) 3)", ":depth 1");
    assert_eq!(texts(&top, Some("inside")), ["≈4", "3"]);
}

#[test]
fn chance_has_circles_and_weights_and_players_have_numbers() {
    let dice = svg(DICE, ":with star1 :bounds [0 10]");
    assert_eq!(dice.matches("<circle").count(), 3);
    let weights = texts(&dice, Some("weight")).into_iter().sorted().dedup().collect_vec();
    assert_eq!(weights, ["0.1", "0.9", "1/4", "1/6", "3/4"]);
    assert!(texts(&dice, Some("value")).contains(&"≤ 1.9".to_owned()));
    let three = svg(THREE, ":sum 10");
    assert_eq!(texts(&three, Some("inside"))[..4], ["1", "2", "3", "[6 2 2]"]);
    assert_eq!(texts(&three, Some("bound")), ["shallow", "cutoff"]);
}

#[test]
fn pruned_leaves_are_computed_unless_they_fail_or_never_end() {
    let failing = svg("(max 3 (min 2 (+ 40 2) (/ 1 0) x))", "");
    assert_eq!(struck(&failing), ["42", "x", "…"]);
    assert_eq!(struck(&svg("(max 3 (min 2 (count (range))))", "")), ["…"]);
}

#[test]
fn a_blank_figure_is_the_same_whatever_the_answer() {
    let desk = Desk::new();
    for file in ["q.svg", "q.tex", "q.dot", "q.html"] {
        let blank = |tree| desk.figure(tree, file, ":blank true");
        let (pruning, open) = (
            blank("(max (min 7777 8888) (min 1111 9999))"),
            blank("(max (min x 8888) (min ? 9999))"),
        );
        // Here nothing is pruned, and the other move is best.
        let other = blank("(max (min 1111 8888) (min 7777 9999))");
        let swapped = other.replace("1111", "\0").replace("7777", "1111").replace('\0', "7777");
        assert_eq!(pruning, swapped, "{file}");
        assert!(open.contains('?') && !pruning.contains("<script"), "{file}");
    }
    assert_eq!(desk.refusal("(max 1 (/ 1 0))", "q.svg", ":blank true"), "error: division by zero");
}

#[test]
fn labels_stay_text() {
    let labels = texts(&svg(&hostile_tree(), ""), Some("label"));
    for (_, shown) in HOSTILE {
        assert_eq!(labels.iter().filter(|label| *label == shown).count(), 3, "{shown}");
    }
}

/// The left, top, right and bottom of an outline or a text, in a font of ordinary width.
fn extent(mark: Node) -> Option<[f64; 4]> {
    let number = |name| mark.attribute(name).unwrap().parse::<f64>().unwrap();
    match mark.tag_name().name() {
        "circle" => {
            let (x, y, r) = (number("cx"), number("cy"), number("r"));
            Some([x - r, y - r, x + r, y + r])
        }
        "polygon" if is(mark, "outline") => {
            let numbers = mark.attribute("points")?.split([' ', ',']).flat_map(str::parse::<f64>);
            let (xs, ys): (Vec<f64>, Vec<f64>) = numbers.tuples::<(_, _)>().unzip();
            let [xs, ys] = [xs, ys].map(|all| all.into_iter().minmax().into_option().unwrap());
            Some([xs.0, ys.0, xs.1, ys.1])
        }
        "text" if !is(mark, "inside") => {
            let ems = |c: char| match c {
                'W' | '\u{3000}'.. => 1.0,
                'a'..='z' | ' '..='/' | '[' | ']' => 0.3,
                _ => 0.6,
            };
            let (size, y) = (number("font-size"), number("y"));
            let width = size * mark.text()?.chars().map(ems).sum::<f64>();
            let before = match mark.attribute("text-anchor") {
                Some("middle") => 0.5,
                Some("end") => 1.0,
                _ => 0.0,
            };
            let left = number("x") - before * width;
            Some([left, y - 0.8 * size, left + width, y + 0.2 * size])
        }
        _ => None,
    }
}

/// A ragged tree with labels and chance, which `seed` decides.
fn ragged(seed: &mut u32, depth: u32) -> String {
    let mut next = |below: u32| {
        *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((*seed >> 16) % below) as usize
    };
    let label = ["", "", "", "B: ", "WWWWWWWWW: ", "中文标签: "][next(6)];
    let (turn, width) = (["max", "min", "max", "min", "chance"][next(5)], 1 + next(5));
    if depth == 0 || next(4) == 0 {
        return format!("{label}{}", ["1", "-20", "300", "4/7"][next(4)]);
    }
    format!("{label}({turn} {})", (0..width).map(|_| ragged(seed, depth - 1)).join(" "))
}

#[test]
fn nothing_overlaps_or_leaves_the_figure() {
    let drawn = (0..25).map(|mut seed| svg(&ragged(&mut seed, 4), ""));
    let blank = svg(RAGGED, ":blank true");
    for svg in
        SAMPLES.map(|(tree, options)| svg(tree, options)).into_iter().chain(drawn).chain([blank])
    {
        let document = parse(&svg);
        let side = |name| document.root_element().attribute(name).unwrap().parse::<f64>().unwrap();
        let boxes = document.descendants().filter_map(extent).collect_vec();
        for (index, a) in boxes.iter().enumerate() {
            assert!(a[0] > 0.0 && a[1] > 0.0 && a[2] < side("width") && a[3] < side("height"));
            for b in &boxes[..index] {
                let is_apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                assert!(is_apart, "{a:?} meets {b:?} in {svg}");
            }
        }
    }
}
