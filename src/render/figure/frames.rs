//! A recorded search as the frames of a replay. Each says what changes, so the page decides nothing.

use super::legend::{self, Legend, Notes};
use super::listing::Listing;
use super::text;
use crate::render::cutoffs;
use crate::render::sentence::Narrator;
use crate::render::words::{name, pass};
use crate::report::{Bound, Drawing, Event, Step};
use itertools::Itertools;

#[derive(Default)]
pub struct Frame {
    /// The node at which the search stands.
    pub at: Option<usize>,
    /// That node's name, with its alpha and beta.
    pub place: String,
    pub sentence: String,
    /// Why a cut is safe, a line for each cut, and the node that its bound came from.
    pub reason: Option<String>,
    pub origin: Option<usize>,
    /// The line of the listing that is lit.
    pub line: Option<usize>,
    pub changes: Vec<(usize, State)>,
    /// Whether all the changes before this frame are undone.
    pub starts_over: bool,
}

/// A node that the search has entered.
#[derive(Clone, Default, PartialEq)]
pub struct State {
    pub notes: Notes,
    /// Whether it has passed over the children that are not entered by now.
    pub is_cut: bool,
}

/// A frame before the search, one for each step, and one for the result.
pub fn frames(drawing: &Drawing, legends: &[Legend], listing: &Listing) -> Vec<Frame> {
    let (record, narrator) = (&drawing.record, legend::narrator(drawing));
    let mut states: Vec<Option<State>> = vec![None; legends.len()];
    let sentence = "Press Play, or Step to go at your own pace.".to_owned();
    let mut frames = vec![Frame { sentence, ..Frame::default() }];
    for (step, origins) in record.steps.iter().zip(record.origins()) {
        if step.event.is_pass() {
            states.fill(None);
        }
        let (reason, origin) = cutoffs::of_step(record, step, origins).unzip();
        let state = after(&narrator, step, states[step.node].take().unwrap_or_default());
        let window = step.window.as_ref().map(|it| legend::bounds(narrator.side(step.node), it));
        let bounds = window.map(|[alpha, beta]| format!(", with {alpha} and {beta}"));
        frames.push(Frame {
            at: Some(step.node),
            place: format!(
                "At {}{}{}",
                name(record, step.node),
                bounds.unwrap_or_default(),
                pass(record, frames.len() - 1)
            ),
            sentence: narrator.sentence(step),
            reason,
            origin: origin.flatten(),
            line: listing.line(step, record.nodes[step.node].turn()),
            changes: vec![(step.node, state.clone())],
            starts_over: step.event.is_pass(),
        });
        states[step.node] = Some(state);
    }
    let last = |(id, state): (usize, Option<State>)| {
        let last = State { notes: legends[id].notes.clone(), is_cut: true };
        state.filter(|state| *state != last).map(|_| (id, last))
    };
    frames.push(Frame {
        place: "The best line is bold".to_owned(),
        sentence: legend::title(drawing),
        reason: Some(cutoffs::explained(record).take(3).join("\n")).filter(|all| !all.is_empty()),
        changes: states.into_iter().enumerate().filter_map(last).collect(),
        ..Frame::default()
    });
    frames
}

/// A node shows its bounds while the search is within it, and keeps them if it was cut off.
fn after(narrator: &Narrator, step: &Step, State { notes, is_cut }: State) -> State {
    let (turn, side) = (narrator.record.nodes[step.node].turn(), narrator.side(step.node));
    let window = step.window.as_ref().map(|window| legend::bounds(side, window));
    let (value, bounds, is_cut) = match &step.event {
        _ if turn.is_none() => return State::default(),
        Event::Estimate(worth) => {
            (format!("≈{}", legend::value(side, Bound::Exact, worth)), notes.bounds, false)
        }
        Event::Enter => (String::new(), window.unwrap_or_default(), false),
        Event::Weigh { best, .. } => {
            (legend::value(side, Bound::Partial, best), window.unwrap_or_default(), is_cut)
        }
        Event::Narrow { range: (low, high) } => {
            (format!("{}…{}", text::number(low), text::number(high)), notes.bounds, is_cut)
        }
        Event::Cutoff { .. } => (notes.value, notes.bounds, step.event.skips()),
        Event::Exit(bound, worth) => {
            let bounds = if is_cut { notes.bounds } else { Default::default() };
            (legend::value(side, *bound, worth), bounds, is_cut)
        }
        Event::Read | Event::Remark(_) => (notes.value, notes.bounds, is_cut),
    };
    State { notes: Notes { value, bounds }, is_cut }
}
