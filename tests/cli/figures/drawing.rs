//! What a figure shows, as its SVG has it.

use super::{BOOK, DICE, Desk, HOSTILE, RAGGED, SAMPLES, THREE, hostile_tree, parse, texts};
use itertools::Itertools;
use roxmltree::Node;

fn svg(tree: &str, options: &str) -> String {
    Desk::new().figure(tree, "tree.svg", options)
}

fn has_class(node: Node, class: &str) -> bool {
    node.attribute("class") == Some(class)
}

fn inside(node: Node) -> Option<String> {
    node.children().find(|mark| has_class(*mark, "inside"))?.text().map(Into::into)
}

/// What is written inside each node that has a mark for which `test` holds.
fn marked(svg: &str, test: impl Fn(Node) -> bool) -> Vec<String> {
    let document = parse(svg);
    let nodes = document.descendants().filter(|node| has_class(*node, "node"));
    nodes.filter(|node| node.children().any(&test)).filter_map(inside).sorted().collect()
}

fn struck(svg: &str) -> Vec<String> {
    marked(svg, |mark| has_class(mark, "strike"))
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

fn blank_figure(desk: &Desk, file: &str, tree: &str) -> String {
    desk.figure(tree, file, ":blank true")
}

#[test]
fn a_blank_figure_is_the_same_whatever_the_answer() {
    let desk = Desk::new();
    for file in ["q.svg", "q.tex", "q.dot", "q.html"] {
        let pruning = blank_figure(&desk, file, "(max (min 7777 8888) (min 1111 9999))");
        let open = blank_figure(&desk, file, "(max (min x 8888) (min ? 9999))");
        // Here nothing is pruned, and the other move is best.
        let other = blank_figure(&desk, file, "(max (min 1111 8888) (min 7777 9999))");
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

/// The box around a mark.
#[derive(Debug)]
struct Footprint {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

impl Footprint {
    /// That of an outline, or of a text in a font of ordinary width.
    fn of(mark: Node) -> Option<Footprint> {
        match mark.tag_name().name() {
            "circle" => {
                let [x, y, r] = ["cx", "cy", "r"].map(|name| number(mark, name));
                Some(Footprint { left: x - r, top: y - r, right: x + r, bottom: y + r })
            }
            "polygon" if has_class(mark, "outline") => {
                let numbers =
                    mark.attribute("points")?.split([' ', ',']).flat_map(str::parse::<f64>);
                let (xs, ys): (Vec<f64>, Vec<f64>) = numbers.tuples::<(_, _)>().unzip();
                let (left, right) = xs.into_iter().minmax().into_option().unwrap();
                let (top, bottom) = ys.into_iter().minmax().into_option().unwrap();
                Some(Footprint { left, top, right, bottom })
            }
            "text" if !has_class(mark, "inside") => {
                let [size, x, y] = ["font-size", "x", "y"].map(|name| number(mark, name));
                let width = size * mark.text()?.chars().map(ems).sum::<f64>();
                let left = match mark.attribute("text-anchor") {
                    Some("middle") => x - width / 2.0,
                    Some("end") => x - width,
                    _ => x,
                };
                Some(Footprint {
                    left,
                    top: y - 0.8 * size,
                    right: left + width,
                    bottom: y + 0.2 * size,
                })
            }
            _ => None,
        }
    }

    fn is_apart_from(&self, other: &Footprint) -> bool {
        let is_beside = self.right <= other.left || other.right <= self.left;
        is_beside || self.bottom <= other.top || other.bottom <= self.top
    }
}

fn number(element: Node, attribute: &str) -> f64 {
    element.attribute(attribute).unwrap().parse().unwrap()
}

/// The width of `c`, as a share of the font's size.
fn ems(c: char) -> f64 {
    match c {
        'W' | '\u{3000}'.. => 1.0,
        'a'..='z' | ' '..='/' | '[' | ']' => 0.3,
        _ => 0.6,
    }
}

fn random_below(seed: &mut u32, below: u32) -> usize {
    *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    ((*seed >> 16) % below) as usize
}

/// A ragged tree with labels and chance, which `seed` decides.
fn ragged(seed: &mut u32, depth: u32) -> String {
    let label = ["", "", "", "B: ", "WWWWWWWWW: ", "中文标签: "][random_below(seed, 6)];
    let turn = ["max", "min", "max", "min", "chance"][random_below(seed, 5)];
    let width = 1 + random_below(seed, 5);
    if depth == 0 || random_below(seed, 4) == 0 {
        return format!("{label}{}", ["1", "-20", "300", "4/7"][random_below(seed, 4)]);
    }
    format!("{label}({turn} {})", (0..width).map(|_| ragged(seed, depth - 1)).join(" "))
}

#[test]
fn nothing_overlaps_or_leaves_the_figure() {
    let drawn = (0..25).map(|mut seed| svg(&ragged(&mut seed, 4), ""));
    let blank = svg(RAGGED, ":blank true");
    let samples = SAMPLES.map(|(tree, options)| svg(tree, options));
    for svg in samples.into_iter().chain(drawn).chain([blank]) {
        let document = parse(&svg);
        let [width, height] = ["width", "height"].map(|name| number(document.root_element(), name));
        let boxes = document.descendants().filter_map(Footprint::of).collect_vec();
        for (index, a) in boxes.iter().enumerate() {
            assert!(a.left > 0.0 && a.top > 0.0 && a.right < width && a.bottom < height);
            for b in &boxes[..index] {
                assert!(a.is_apart_from(b), "{a:?} meets {b:?} in {svg}");
            }
        }
    }
}
