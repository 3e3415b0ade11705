//! The frames of a replay as still pictures, in all of which the tree stands in the same place.

use super::frames::{Frame, State, frames};
use super::legend::{self, Ink, Legend, Notes};
use super::listing::Listing;
use super::scene::{LARGE, MARGIN, Scene};
use crate::base::Fault;
use crate::render::page::Page;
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
    if step > stills.last() {
        let (last, steps) = (stills.last(), stills.last().saturating_sub(1));
        return Err(Fault::new(format!("there is no step {step}: this search has {steps}"))
            .hint(format!("give :step from 0, the start, to {last}, the result")));
    }
    let scene = stills.scene(step);
    let width = scene.width.max(NARROWEST);
    // Few characters are wider than two thirds of their size.
    let columns = ((width - 2 * MARGIN) * 3 / (2 * LARGE)).unsigned_abs() as usize;
    let lines = |step: usize| {
        let wrapped = Page { columns, lines: usize::MAX }.wrap(stills.sentence(step));
        wrapped.iter().map(|line| line.to_string().trim().to_owned()).collect_vec()
    };
    let rows = (0..=stills.last()).map(|step| lines(step).len()).max().unwrap_or(0);
    Ok((scene.captioned(&lines(step), rows, width), stills.sentence(step)))
}

/// Still 0 comes before the search, then one for each step of the trace, and last the result.
pub struct Stills<'a> {
    drawing: &'a Drawing,
    legends: Vec<Legend>,
    frames: Vec<Frame>,
}

impl Stills<'_> {
    pub fn new(drawing: &Drawing) -> Stills<'_> {
        let legends = legend::legends(drawing);
        let listing = drawing.solution.as_ref().map(|it| Listing::new(drawing, it.algorithm));
        let frames = listing.map(|listing| frames(drawing, &legends, &listing)).unwrap_or_default();
        Stills { drawing, legends, frames }
    }

    pub fn last(&self) -> usize {
        self.frames.len().saturating_sub(1)
    }

    pub fn sentence(&self, step: usize) -> String {
        let Some(frame) = self.frames.get(step).filter(|_| step > 0) else {
            return "The search has not begun.".to_owned();
        };
        match frame.at {
            Some(_) => format!(
                "Step {step}{}: {}.",
                crate::render::words::pass(&self.drawing.record, step - 1),
                frame.sentence
            ),
            None => format!("{}.", frame.sentence),
        }
    }

    pub fn scene(&self, step: usize) -> Scene {
        let changes = self.frames.iter().flat_map(|frame| &frame.changes);
        let passing = changes.map(|(id, state)| (*id, &state.notes));
        let lasting = self.legends.iter().map(|legend| &legend.notes).enumerate();
        let all: Vec<(usize, &Notes)> = passing.chain(lasting).collect();
        Scene::new(&self.drawing.record, &self.legends_after(step), &all)
    }

    /// The way down to where the search stands is bold, and only what is pruned by now is faint.
    fn legends_after(&self, step: usize) -> Vec<Legend> {
        let (record, mut legends) = (&self.drawing.record, self.legends.clone());
        if step >= self.last() {
            return legends;
        }
        let mut states: Vec<Option<&State>> = vec![None; legends.len()];
        let pass = self.frames[..=step].iter().rposition(|frame| frame.starts_over).unwrap_or(0);
        for (id, state) in self.frames[pass..=step].iter().flat_map(|frame| &frame.changes) {
            states[*id] = Some(state);
        }
        for (id, node) in record.nodes.iter().enumerate() {
            let parent = node.parent.filter(|_| states[id].is_none());
            let is_struck = parent.and_then(|parent| states[parent]).is_some_and(|it| it.is_cut);
            let is_buried = parent.is_some_and(|parent| legends[parent].ink == Ink::Faint);
            let legend = &mut legends[id];
            legend.ink = if is_struck || is_buried { Ink::Faint } else { Ink::Plain };
            legend.is_struck = is_struck;
            legend.notes = states[id].map(|state| state.notes.clone()).unwrap_or_default();
        }
        for id in self.frames[step].at.into_iter().flat_map(|at| record.ancestry(at)) {
            legends[id].ink = Ink::Bold;
        }
        legends
    }
}
