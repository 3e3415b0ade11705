//! The frames of a replay as still pictures, in all of which the tree stands in the same place.

use super::frames::{self, ReplayFrame, frames, passing_notes};
use super::legend::{self, Ink, Legend};
use super::listing::Listing;
use super::marks::LARGE;
use super::names::{self, NameTag};
use super::scene::{MARGIN, Scene};
use super::spacing::Spacing;
use crate::base::Fault;
use crate::render::page::Page;
use crate::render::words::pass;
use crate::report::{Drawing, SlideSteps};
use itertools::Itertools;

/// The least width of a figure with a sentence under it.
const NARROWEST: i32 = 420;

/// The scene of `drawing`, at its step if it has one, and what that shows in a sentence.
pub fn shown(drawing: &Drawing) -> Result<(Scene, String), Fault> {
    let Some(step) = drawing.step else {
        let scene = Scene::new(&drawing.record, &legend::legends(drawing), &[]);
        return Ok((scene, legend::title(drawing)));
    };
    let stills = Stills::new(drawing, SlideSteps::All, Spacing::Book);
    let Some(still) = stills.all.get(step) else {
        let last = stills.all.len() - 1;
        let steps = last.saturating_sub(1);
        return Err(Fault::new(format!("there is no step {step}: this search has {steps}"))
            .hint(format!("give :step from 0, the start, to {last}, the result")));
    };
    let scene = stills.scene(still);
    // Every step gets room for the longest sentence, so that all have one size.
    let rows = stills.all.iter().map(|still| wrapped(&still.sentence, scene.width).len()).max();
    let lines = wrapped(&still.sentence, scene.width);
    Ok((scene.captioned(&lines, rows.unwrap_or(0)), still.sentence.clone()))
}

/// The lines of `sentence` in a figure that is `width` pixels wide.
fn wrapped(sentence: &str, width: i32) -> Vec<String> {
    // Few characters are wider than two thirds of their size.
    let columns = ((width - 2 * MARGIN) * 3 / (2 * LARGE)).unsigned_abs() as usize;
    let lines = Page { columns, lines: usize::MAX }.wrap(sentence);
    lines.iter().map(|line| line.to_string().trim().to_owned()).collect()
}

/// One picture of a search.
pub struct Still {
    /// How many steps have been taken. One more than the search has stands for its result.
    step: usize,
    pub sentence: String,
    /// The node at which the search stands, and those that the sentence names.
    named: Vec<usize>,
}

pub struct Stills<'a> {
    /// The first comes before the search, then one for each chosen step, and last the result.
    pub all: Vec<Still>,
    /// The size that every scene has. It has room for the names on any of them.
    pub width: i32,
    pub height: i32,
    drawing: &'a Drawing,
    /// The legends of the nodes once the search has ended.
    legends: Vec<Legend>,
    frames: Vec<ReplayFrame>,
    spacing: Spacing,
}

/// The stills of the `chosen` steps. A cutoff that is shown alone comes with its reason.
fn chosen_stills(drawing: &Drawing, frames: &[ReplayFrame], chosen: SlideSteps) -> Vec<Still> {
    let sentence = "The search has not begun.".to_owned();
    let mut stills = vec![Still { step: 0, sentence, named: Vec::new() }];
    let mut state = drawing.record.state_after(0);
    for (step, frame) in frames.iter().enumerate().skip(1) {
        let Some(taken) = state.advance() else {
            stills.push(Still {
                step,
                sentence: format!("{}.", frame.sentence),
                named: Vec::new(),
            });
            break;
        };
        let mut sentence = format!("Step {step}{}: {}.", pass(state.pass()), frame.sentence);
        let mut named = frame.named.clone();
        if chosen == SlideSteps::Cutoffs {
            if !taken.event.skips() {
                continue;
            }
            sentence = [sentence].iter().chain(&frame.reason).join(" ");
            named.extend(&frame.named_in_reason);
        }
        stills.push(Still { step, sentence, named });
    }
    stills
}

impl Stills<'_> {
    pub fn new(drawing: &Drawing, chosen: SlideSteps, spacing: Spacing) -> Stills<'_> {
        let legends = legend::legends(drawing);
        let listing = drawing.solution.as_ref().map(|it| Listing::new(drawing, it.algorithm));
        let frames = listing.map(|listing| frames(drawing, &legends, &listing)).unwrap_or_default();
        let all = chosen_stills(drawing, &frames, chosen);
        let mut stills = Stills { all, width: 0, height: 0, drawing, legends, frames, spacing };
        let mut scene = stills.bare_scene(0);
        if spacing == Spacing::Book {
            scene.width = scene.width.max(NARROWEST);
        }
        let tags = stills.all.iter().flat_map(|still| stills.tags(&scene, still));
        stills.height = tags.map(|tag| tag.reach()).fold(scene.height, i32::max);
        stills.width = scene.width;
        stills
    }

    pub fn scene(&self, still: &Still) -> Scene {
        let scene = Scene { width: self.width, height: self.height, ..self.bare_scene(still.step) };
        Scene { names: names::marks(&self.tags(&scene, still)), ..scene }
    }

    fn tags(&self, scene: &Scene, still: &Still) -> Vec<NameTag> {
        names::tags(&self.drawing.record, &self.legends, scene, &still.named)
    }

    /// The tree after `step`, with no names on it.
    fn bare_scene(&self, step: usize) -> Scene {
        let lasting = self.legends.iter().map(|legend| &legend.notes).enumerate();
        let all_notes = passing_notes(&self.frames).chain(lasting).collect_vec();
        Scene::spaced(&self.drawing.record, &self.legends_after(step), &all_notes, self.spacing)
    }

    /// The way down to where the search stands is bold, and only what is pruned by now is faint.
    fn legends_after(&self, step: usize) -> Vec<Legend> {
        let mut legends = self.legends.clone();
        if step + 1 >= self.frames.len() {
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
