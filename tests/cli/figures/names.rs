//! Each node that a sentence names shows that name.

use super::{BOOK, DICE, Desk, SIXTEEN, hostile_tree, parse, replay, texts};
use itertools::Itertools;
use serde_json::Value;

/// Each `[…]` in `text`, once and in order.
fn paths_in(text: &str) -> Vec<String> {
    let insides = text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    insides.map(|inside| format!("[{inside}]")).sorted().dedup().collect()
}

fn names_of(ids: &Value, nodes: &Value) -> String {
    let ids = ids.as_array().unwrap().iter().map(|id| usize::try_from(id.as_u64().unwrap()));
    ids.map(|id| nodes[id.unwrap()]["name"].as_str().unwrap()).join(" ")
}

#[test]
fn each_frame_of_a_replay_lists_just_the_nodes_that_its_words_name() {
    let desk = Desk::new();
    let statics = "(max (min :static 4 3 12) (min :static 7 9 4))";
    for (tree, options) in [
        (SIXTEEN, ""),
        (SIXTEEN, ":with mtdf :from :right"),
        (SIXTEEN, ":with pvs :view :mover"),
        (DICE, ":with star1 :bounds [0 10]"),
        (statics, ":with deepen :depth 2"),
    ] {
        let search = replay(&desk.figure(tree, "t.html", options));
        for frame in search["frames"].as_array().unwrap() {
            let words = ["place", "sentence", "reason"].map(|field| frame[field].to_string());
            let names = names_of(&frame["named"], &search["nodes"]);
            assert_eq!(paths_in(&names), paths_in(&words.concat()), "{options}: {frame}");
        }
    }
}

/// The left, top, right and bottom of each polygon of one class.
fn boxes(svg: &str, class: &str) -> Vec<[i32; 4]> {
    let document = parse(svg);
    let polygons = document.descendants().filter(|mark| mark.attribute("class") == Some(class));
    polygons.filter_map(|mark| mark.attribute("points")).map(extent).collect()
}

fn extent(points: &str) -> [i32; 4] {
    let numbers = points.split([' ', ',']).map(|number| number.parse::<i32>().unwrap());
    let (xs, ys): (Vec<i32>, Vec<i32>) = numbers.tuples::<(_, _)>().unzip();
    let (left, right) = xs.into_iter().minmax().into_option().unwrap();
    let (top, bottom) = ys.into_iter().minmax().into_option().unwrap();
    [left, top, right, bottom]
}

fn are_apart(one: [i32; 4], other: [i32; 4]) -> bool {
    one[2] <= other[0] || other[2] <= one[0] || one[3] <= other[1] || other[3] <= one[1]
}

#[test]
fn a_step_tags_the_nodes_of_its_sentence_and_covers_no_node() {
    let desk = Desk::new();
    let svg = desk.figure(BOOK, "t.svg", ":step 14");
    assert_eq!(
        texts(&svg, Some("name")).into_iter().sorted().collect_vec(),
        ["[2 2]", "[2 3]", "[2]"]
    );
    let tags = boxes(&svg, "name-ground");
    let outlines = boxes(&svg, "outline");
    assert!(tags.iter().array_combinations().all(|[one, other]| are_apart(*one, *other)));
    assert!(tags.iter().cartesian_product(&outlines).all(|(tag, node)| are_apart(*tag, *node)));
    // The nodes that the search entered come first, so the pruned leaves are the last two.
    let middle = |[left, _, right, _]: [i32; 4]| left.midpoint(right);
    for leaf in &outlines[outlines.len() - 2..] {
        assert!(tags.iter().any(|tag| middle(*tag) == middle(*leaf) && tag[1] > leaf[3]));
    }
}

#[test]
fn a_label_gets_a_tag_only_if_another_node_has_it_too() {
    let desk = Desk::new();
    let own = desk.figure("(max B: (min 1 2) C: (min 3 4))", "t.svg", ":step 2");
    assert!(texts(&own, Some("name")).is_empty());
    let shared = desk.figure(&hostile_tree(), "t.svg", ":step 2");
    assert_eq!(texts(&shared, Some("name")), ["a?` b!`"]);
}
