//! One web page that needs no other file: the figure, and a replay of its search.

use super::frames::{Frame, State, frames};
use super::legend::{self, Notes};
use super::listing::Listing;
use super::scene::Scene;
use super::svg;
use super::text::xml;
use crate::report::{Algorithm, Drawing, NodeRecord, Record};
use itertools::Itertools;
use serde_json::{Value, json};

pub fn document(drawing: &Drawing) -> String {
    let legends = legend::legends(drawing);
    let Some(solution) = &drawing.solution else {
        return page("A game tree", &Scene::new(&drawing.record, &legends, &[]), None);
    };
    let listing = Listing::new(drawing, solution.algorithm);
    let frames = frames(drawing, &legends, &listing);
    let changes = frames.iter().flat_map(|frame| &frame.changes);
    let passing = changes.map(|(id, state)| (*id, &state.notes)).collect_vec();
    let replay = format!(
        include_str!("replay.html"),
        last = frames.len() - 1,
        listing = listing.lines.iter().map(|line| format!("<li>{}</li>\n", xml(line))).join(""),
        key = key(drawing, solution.algorithm),
        // A script's text ends at the first `</script`, even within a string.
        record = record(&drawing.record, &frames).to_string().replace('<', "\\u003c"),
        script = include_str!("replay.js"),
    );
    let title = format!("{}, step by step", solution.algorithm.name);
    page(&title, &Scene::new(&drawing.record, &legends, &passing), Some(&replay))
}

fn page(title: &str, scene: &Scene, replay: Option<&str>) -> String {
    format!(
        include_str!("page.html"),
        title = title,
        style = include_str!("page.css"),
        width = scene.width,
        figure = svg::element(scene, "A game tree", replay.is_some()),
        replay = replay.unwrap_or_default(),
    )
}

fn key(drawing: &Drawing, algorithm: Algorithm) -> &'static str {
    match drawing.options.as_mover {
        _ if algorithm.is_for_players() => "The number in a node is the player who moves there.",
        true => "Leaves are from MAX's side. All else is as the side to move sees it.",
        false => "Values are from MAX's side.",
    }
}

fn record(record: &Record, frames: &[Frame]) -> Value {
    let node = |node: &NodeRecord| json!({ "parent": node.parent, "best": node.is_best });
    let change = |(id, State { notes: Notes { value, bounds }, is_cut }): &(usize, State)| json!({ "node": id, "value": value, "bounds": bounds, "cut": is_cut });
    let frame = |Frame { at, place, sentence, line, changes }: &Frame| {
        let changes = changes.iter().map(change).collect_vec();
        json!({ "at": at, "place": place, "sentence": sentence, "line": line, "changes": changes })
    };
    json!({
        "nodes": record.nodes.iter().map(node).collect_vec(),
        "frames": frames.iter().map(frame).collect_vec(),
    })
}
