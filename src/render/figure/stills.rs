//! The frames of a replay as still pictures, in all of which the tree stands in the same place.

use super::frames::{self, ReplayFrame, frames, passing_notes};
use super::legend::{self, Ink, Legend};
use super::listing::Listing;
use super::marks::LARGE;
use super::scene::{MARGIN, Scene};
use crate::base::Fault;
use crate::render::page::Page;
use crate::render::words::pass;
use crate::report::Drawing;
use itertools::Itertools;

/// The least width of a figure with a sentence under it.
const NARROWEST: i32 = 420;

/// The scene of `drawing`, at its step if it has one, and what that shows in a sentence.
pub fn shown(drawing: &Drawing) -> Result<(Scene, String), Fault> {
    let Some(step) = drawing.step else {
        let scene = Scene::new(&drawing.record, &legend::legends(drawing), &[]);
        return Ok((scene, legend::title(drawing)));
    };
    let stills = Stills::new(drawing);
    let last = stills.last();
    if step > last {
        let steps = last.saturating_sub(1);
        return Err(Fault::new(format!("there is no step {step}: this search has {steps}"))
            .hint(format!("give :step from 0, the start, to {last}, the result")));
    }
    let scene = stills.scene(step);
    let width = scene.width.max(NARROWEST);
    // Every step gets room for the longest sentence, so that all have one size.
    let rows = stills.sentences.iter().map(|sentence| wrapped(sentence, width).len()).max();
    let sentence = stills.sentence(step);
    let scene = scene.captioned(&wrapped(sentence, width), rows.unwrap_or(0), width);
    Ok((scene, sentence.to_owned()))
}

/// The lines of `sentence` in a figure that is `width` pixels wide.
fn wrapped(sentence: &str, width: i32) -> Vec<String> {
    // Few characters are wider than two thirds of their size.
    let columns = ((width - 2 * MARGIN) * 3 / (2 * LARGE)).unsigned_abs() as usize;
    let lines = Page { columns, lines: usize::MAX }.wrap(sentence);
    lines.iter().map(|line| line.to_string().trim().to_owned()).collect()
}

/// Still 0 comes before the search, then one for each step of the trace, and last the result.
pub struct Stills<'a> {
    drawing: &'a Drawing,
    /// The legends of the nodes once the search has ended.
    legends: Vec<Legend>,
    frames: Vec<ReplayFrame>,
    sentences: Vec<String>,
}

impl Stills<'_> {
    pub fn new(drawing: &Drawing) -> Stills<'_> {
        let legends = legend::legends(drawing);
        let listing = drawing.solution.as_ref().map(|it| Listing::new(drawing, it.algorithm));
        let frames = listing.map(|listing| frames(drawing, &legends, &listing)).unwrap_or_default();
        let mut sentences = vec!["The search has not begun.".to_owned()];
        let mut state = drawing.record.state_after(0);
        for (step, frame) in frames.iter().enumerate().skip(1) {
            sentences.push(match state.advance() {
                Some(_) => format!("Step {step}{}: {}.", pass(state.pass()), frame.sentence),
                None => format!("{}.", frame.sentence),
            });
        }
        Stills { drawing, legends, frames, sentences }
    }

    /// The number of the still that shows the result.
    pub fn last(&self) -> usize {
        self.sentences.len() - 1
    }

    pub fn sentence(&self, step: usize) -> &str {
        &self.sentences[step]
    }

    pub fn scene(&self, step: usize) -> Scene {
        let lasting = self.legends.iter().map(|legend| &legend.notes).enumerate();
        let all_notes = passing_notes(&self.frames).chain(lasting).collect_vec();
        Scene::new(&self.drawing.record, &self.legends_after(step), &all_notes)
    }

    /// The way down to where the search stands is bold, and only what is pruned by now is faint.
    fn legends_after(&self, step: usize) -> Vec<Legend> {
        let mut legends = self.legends.clone();
        if step >= self.last() {
            return legends;
        }
        let record = &self.drawing.record;
        let narrator = legend::narrator(self.drawing);
        let state = record.state_after(step);
        let looks = (0..legends.len()).map(|id| frames::look(&narrator, &state, id)).collect_vec();
        for (id, node) in record.nodes.iter().enumerate() {
            // Only a node that is not entered takes its ink from its parent.
            let parent = node.parent.filter(|_| looks[id].is_none());
            let is_struck = parent.and_then(|id| looks[id].as_ref()).is_some_and(|it| it.is_cut);
            let is_buried = parent.is_some_and(|parent| legends[parent].ink == Ink::Faint);
            let legend = &mut legends[id];
            legend.ink = if is_struck || is_buried { Ink::Faint } else { Ink::Plain };
            legend.is_struck = is_struck;
            legend.notes = looks[id].clone().unwrap_or_default().notes;
        }
        if let Some((_, step)) = state.last_step() {
            record.ancestry(step.node).for_each(|id| legends[id].ink = Ink::Bold);
        }
        legends
    }
}
