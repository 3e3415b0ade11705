//! A drawing and its search, as the player takes them. `replay.d.ts` has the types.

use super::frames::{NodeLook, ReplayFrame, frames, passing_notes};
use super::legend::{self, Legend, Notes};
use super::listing::Listing;
use super::marks::Point;
use super::scene::Scene;
use super::svg::{self, HiddenMarks};
use crate::render::words::name;
use crate::report::{Algorithm, Drawing, NodeRecord, Property, Record};
use crate::tree::Turn;
use itertools::Itertools;
use serde_json::{Value, json};

const FLAWED: &str = "This search is flawed on purpose: its value or its cuts may be wrong.";

pub struct Replay {
    pub svg: String,
    pub search: Value,
}

impl Replay {
    /// With `is_filled_in`, a blank drawing has space for what a student writes at each node.
    pub fn new(drawing: &Drawing, is_filled_in: bool) -> Replay {
        let record = &drawing.record;
        let legends = legend::legends(drawing);
        let solution = drawing.solution.as_ref();
        let algorithm = solution.and_then(|solution| solution.algorithm);
        let listing = solution.map(|_| Listing::new(drawing, algorithm));
        let frames = listing.iter().flat_map(|it| frames(drawing, &legends, it)).collect_vec();

        let room_to_write = Notes { value: "00000".to_owned(), ..Notes::default() };
        let mut passing = passing_notes(&frames).collect_vec();
        if is_filled_in {
            passing.extend((0..legends.len()).map(|id| (id, &room_to_write)));
        }
        let scene = Scene::new(record, &legends, &passing);

        let nodes = (0..legends.len()).map(|id| node(record, id, &legends[id], scene.places[id]));
        let is_flawed = algorithm.is_some_and(|algorithm| algorithm.is(Property::Flawed));
        let search = json!({
            "heading": heading(drawing),
            "warning": is_flawed.then_some(FLAWED),
            "key": algorithm.map(|algorithm| key(drawing, algorithm)).unwrap_or_default(),
            "nodes": nodes.collect_vec(),
            "frames": frames.iter().map(frame).collect_vec(),
            "listing": listing.as_ref().map(Listing::code).unwrap_or_default(),
        });
        let is_replayed = solution.is_some() || is_filled_in;
        let hidden = if is_replayed { HiddenMarks::Kept } else { HiddenMarks::Dropped };
        Replay { svg: svg::element(&scene, &legend::title(drawing), hidden), search }
    }
}

/// The name of the search, if the drawing has one.
pub fn heading(drawing: &Drawing) -> &str {
    drawing.solution.as_ref().map_or("A game tree", |solution| &solution.name)
}

fn node(record: &Record, id: usize, legend: &Legend, (x, y): Point) -> Value {
    let node = &record.nodes[id];
    json!({
        "parent": node.parent,
        "best": node.is_best,
        "name": name(record, id),
        "path": record.path(id).to_string(),
        "kind": kind(node, legend),
        "x": x,
        "y": y,
    })
}

/// `MIN node`, `leaf 12, probability 1/4`.
fn kind(node: &NodeRecord, legend: &Legend) -> String {
    let own = match node.turn() {
        Some(turn @ Turn::Side(_)) => format!("{} node", turn.to_string().to_uppercase()),
        Some(turn) => format!("{turn} node"),
        None => format!("leaf {}", legend.inside),
    };
    if legend.weight.is_empty() { own } else { format!("{own}, probability {}", legend.weight) }
}

/// How to read the drawing.
fn key(drawing: &Drawing, algorithm: Algorithm) -> String {
    let side = if algorithm.is_for_players() {
        "The number in a node is the player who moves there."
    } else if drawing.options.as_mover {
        "Leaves are from MAX's side. All else is as the side to move sees it."
    } else if algorithm.pseudocode.iter().any(|section| section.negates()) {
        "Values are from MAX's side; at a MIN node the code sees them negated."
    } else {
        "Values are from MAX's side."
    };
    format!("{side} A value that ends in … is the best so far. Struck branches are pruned.")
}

fn frame(frame: &ReplayFrame) -> Value {
    json!({
        "at": frame.at,
        "event": frame.event,
        "named": frame.named.iter().chain(&frame.named_in_reason).unique().collect_vec(),
        "place": frame.place,
        "sentence": frame.sentence,
        "reason": frame.reason,
        "origin": frame.origin,
        "line": frame.line,
        "startsOver": frame.starts_over,
        "changes": frame.changes.iter().map(change).collect_vec(),
    })
}

fn change((id, look): &(usize, NodeLook)) -> Value {
    json!({ "node": id, "value": look.notes.value, "bounds": look.notes.bounds, "cut": look.is_cut })
}
