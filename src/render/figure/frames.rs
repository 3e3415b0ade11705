//! A recorded search as the frames of a replay. Each frame says what changes, so that the page
//! decides nothing.

use super::legend::{self, Legend, Notes};
use super::listing::Listing;
use super::text;
use crate::render::cutoffs;
use crate::render::sentence::Narrator;
use crate::render::words::{name, pass};
use crate::report::{Bound, Drawing, Event, NodeState, SearchState, Step, Valuation};
use crate::search::Side;
use crate::tree::Turn;
use itertools::Itertools;

/// The most cutoffs that the last frame explains.
const EXPLAINED: usize = 3;

#[derive(Default)]
pub struct ReplayFrame {
    /// The node at which the search stands.
    pub at: Option<usize>,
    /// That node's name, with its alpha and beta.
    pub place: String,
    pub sentence: String,
    /// Why a cut is safe, a line for each cut, and the node that its bound came from.
    pub reason: Option<String>,
    pub origin: Option<usize>,
    /// The kind of step, by which two searches are compared. Only the frame of a step has one.
    pub event: Option<&'static str>,
    /// The nodes that the place and the sentence name.
    pub named: Vec<usize>,
    pub named_in_reason: Vec<usize>,
    /// The line of the listing that is lit.
    pub line: Option<usize>,
    /// The nodes that look different after this frame.
    pub changes: Vec<(usize, NodeLook)>,
    /// Whether all the changes before this frame are undone.
    pub starts_over: bool,
}

/// How a node looks once the search has entered it.
#[derive(Clone, Default, PartialEq)]
pub struct NodeLook {
    pub notes: Notes,
    /// Whether it has passed over the children that are not entered by now.
    pub is_cut: bool,
}

/// A frame before the search, one for each step, and one for the result.
pub fn frames(drawing: &Drawing, legends: &[Legend], listing: &Listing) -> Vec<ReplayFrame> {
    let narrator = legend::narrator(drawing);
    let sentence = "Press Play, or Step to go at your own pace.".to_owned();
    let mut frames = vec![ReplayFrame { sentence, ..ReplayFrame::default() }];
    let mut state = drawing.record.state_after(0);
    while let Some(step) = state.advance() {
        frames.push(step_frame(&narrator, listing, &state, step));
    }
    frames.push(result_frame(drawing, legends, &state));
    frames
}

/// The notes that each node holds at some time during `frames`.
pub fn passing_notes(frames: &[ReplayFrame]) -> impl Iterator<Item = (usize, &Notes)> {
    frames.iter().flat_map(|frame| &frame.changes).map(|(id, look)| (*id, &look.notes))
}

/// The frame of the `step` that has led to `state`.
fn step_frame(
    narrator: &Narrator,
    listing: &Listing,
    state: &SearchState,
    step: &Step,
) -> ReplayFrame {
    let record = narrator.record;
    let turn = record.nodes[step.node].turn();
    let bounds = step.window.as_ref().map_or(String::new(), |window| {
        let [alpha, beta] = legend::bounds(narrator.side(step.node), window);
        format!(", with {alpha} and {beta}")
    });
    let cutoff = state.cutoff_moment();
    let why_safe = cutoff.as_ref().map(|moment| cutoffs::why_safe(*narrator, moment));
    let named_in_reason =
        cutoff.as_ref().and_then(|moment| cutoffs::named_in_why_safe(record, moment));
    let opponent = if turn == Some(Turn::Side(Side::Max)) { Side::Min } else { Side::Max };
    ReplayFrame {
        at: Some(step.node),
        place: format!("At {}{bounds}{}", name(record, step.node), pass(state.pass())),
        sentence: narrator.sentence(step),
        origin: cutoff.as_ref().and_then(|moment| moment.origin(opponent)),
        reason: why_safe.map(|why| format!("This is safe: {why}.")),
        event: Some(event_kind(&step.event)),
        named: narrator.named(step),
        named_in_reason: Vec::from_iter(named_in_reason),
        line: listing.line_of(&step.event, turn),
        changes: vec![(step.node, look(narrator, state, step.node).unwrap_or_default())],
        starts_over: step.event.is_pass(),
    }
}

fn event_kind(event: &Event) -> &'static str {
    match event {
        Event::Enter => "enter",
        Event::Read => "read",
        Event::Estimate(_) => "estimate",
        Event::Weigh { .. } => "weigh",
        Event::Narrow { .. } => "narrow",
        Event::Cutoff { .. } => "cutoff",
        Event::Remark(_) => "remark",
        Event::Exit(..) => "exit",
    }
}

/// The frame that turns the `last` state into the finished figure.
fn result_frame(drawing: &Drawing, legends: &[Legend], last: &SearchState) -> ReplayFrame {
    let narrator = legend::narrator(drawing);
    let changes = legends.iter().enumerate().filter_map(|(id, legend)| {
        let finished = NodeLook { notes: legend.notes.clone(), is_cut: true };
        (look(&narrator, last, id)? != finished).then_some((id, finished))
    });
    let explained = drawing.record.cutoffs().into_iter().take(EXPLAINED).collect_vec();
    let reasons = explained.iter().map(|moment| cutoffs::sentence(narrator, moment)).join("\n");
    let named = explained.iter().flat_map(|it| cutoffs::named_in_sentence(&drawing.record, it));
    ReplayFrame {
        place: "The best line is bold".to_owned(),
        sentence: legend::title(drawing),
        reason: (!reasons.is_empty()).then_some(reasons),
        named_in_reason: named.unique().collect(),
        changes: changes.collect(),
        ..ReplayFrame::default()
    }
}

/// How node `id` looks in `state`. `None` if the search has not reached it.
pub fn look(narrator: &Narrator, state: &SearchState, id: usize) -> Option<NodeLook> {
    let NodeState { valuation, window, is_cut, .. } = state.node(id)?;
    if narrator.record.nodes[id].turn().is_none() {
        // A leaf has its value inside, and nothing beside it.
        return Some(NodeLook::default());
    }
    let side = narrator.side(id);
    let notes = Notes {
        value: valuation.as_ref().map(|valuation| value(side, valuation)).unwrap_or_default(),
        bounds: window.as_ref().map(|window| legend::bounds(side, window)).unwrap_or_default(),
    };
    Some(NodeLook { notes, is_cut: *is_cut })
}

fn value(side: Side, valuation: &Valuation) -> String {
    match valuation {
        Valuation::Static(worth) => format!("≈{}", legend::value(side, Bound::Exact, worth)),
        Valuation::BestSoFar(worth) => legend::value(side, Bound::Partial, worth),
        Valuation::Between(low, high) => format!("{}…{}", text::number(low), text::number(high)),
        Valuation::Returned(bound, worth) => legend::value(side, *bound, worth),
    }
}
