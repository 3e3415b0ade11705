//! A drawing and its search, as the player takes them. `replay.d.ts` has the types.

use super::frames::{Frame, State, frames};
use super::legend::{self, Legend, Notes};
use super::listing::Listing;
use super::scene::Scene;
use super::svg;
use crate::render::words::name;
use crate::report::{Algorithm, Drawing, NodeRecord, Property};
use crate::tree::Turn;
use itertools::Itertools;
use serde_json::{Value, json};

pub struct Replay {
    pub svg: String,
    pub search: Value,
}

impl Replay {
    /// With `is_filled_in`, a blank drawing has space for what a student writes at each node.
    pub fn new(drawing: &Drawing, is_filled_in: bool) -> Replay {
        let (record, legends) = (&drawing.record, legend::legends(drawing));
        let solution = drawing.solution.as_ref();
        let algorithm = solution.and_then(|solution| solution.algorithm);
        let listing = solution.map(|_| Listing::new(drawing, algorithm));
        let frames =
            listing.iter().flat_map(|lines| frames(drawing, &legends, lines)).collect_vec();
        let blanks = Notes { value: "00000".to_owned(), ..Notes::default() };
        let changes = frames.iter().flat_map(|frame| &frame.changes);
        let passing = changes.map(|(id, state)| (*id, &state.notes));
        let written = (0..legends.len()).filter(|_| is_filled_in).map(|id| (id, &blanks));
        let scene = Scene::new(record, &legends, &passing.chain(written).collect_vec());
        let node = |(id, node): (usize, &NodeRecord)| {
            let ((x, y), kind) = (scene.places[id], kind(node, &legends[id]));
            json!({ "parent": node.parent, "best": node.is_best, "name": name(record, id), "kind": kind, "x": x, "y": y })
        };
        let is_flawed = algorithm.is_some_and(|algorithm| algorithm.is(Property::Flawed));
        let search = json!({
            "heading": solution.map_or("A game tree", |solution| &solution.name),
            "warning": is_flawed.then_some("This search is flawed on purpose: its value or its cuts may be wrong."),
            "key": algorithm.map(|algorithm| key(drawing, algorithm)).unwrap_or_default(),
            "nodes": record.nodes.iter().enumerate().map(node).collect_vec(),
            "frames": frames.iter().map(frame).collect_vec(),
            "listing": listing.map(|listing| listing.lines).unwrap_or_default(),
        });
        let is_replayed = solution.is_some() || is_filled_in;
        Replay { svg: svg::element(&scene, &legend::title(drawing), is_replayed), search }
    }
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

fn key(drawing: &Drawing, algorithm: Algorithm) -> String {
    let is_negamax = algorithm.pseudocode.ends_with("fold") || algorithm.is(Property::Flawed);
    let side = match drawing.options.as_mover {
        _ if algorithm.is_for_players() => "The number in a node is the player who moves there.",
        true => "Leaves are from MAX's side. All else is as the side to move sees it.",
        false if is_negamax => {
            "Values are from MAX's side; at a MIN node the code sees them negated."
        }
        false => "Values are from MAX's side.",
    };
    format!("{side} A value that ends in … is the best so far. Struck branches are pruned.")
}

fn frame(
    Frame { at, place, sentence, reason, origin, line, changes, starts_over }: &Frame,
) -> Value {
    let change = |(id, State { notes, is_cut }): &(usize, State)| json!({ "node": id, "value": notes.value, "bounds": notes.bounds, "cut": is_cut });
    json!({
        "at": at, "place": place, "sentence": sentence, "reason": reason, "origin": origin,
        "line": line, "startsOver": starts_over, "changes": changes.iter().map(change).collect_vec(),
    })
}
