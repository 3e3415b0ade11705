//! A search as one beamer frame, with an overlay for each step or for each cutoff.

use super::marks::MEDIUM;
use super::spacing::Spacing;
use super::stills::Stills;
use super::{legend, tex, text, tikz};
use crate::base::{Fault, guard};
use crate::report::{Drawing, SMALLER, SlideSteps};
use itertools::Itertools;

/// The most steps that get a slide. They are limited because TeX sets the whole frame again for each.
const MAX_STEPS: usize = 300;

/// How many times its natural size a small tree may have.
const GROWTH: f64 = 1.3;

/// The points that `slides.tex` leaves for the tree above a sentence of two lines.
const ROOM_ACROSS: f64 = 432.0;
const ROOM_DOWN: f64 = 215.0;

/// Type of fewer points than this is hard to read from the back of a room.
const LEGIBLE: f64 = 6.0;

/// What stands in one place on the slides `first` to `last`, counted from 1.
struct SlideRun {
    tex: Option<String>,
    first: usize,
    last: usize,
}

pub fn document(drawing: &Drawing, chosen: SlideSteps) -> Result<String, Fault> {
    let stills = Stills::new(drawing, chosen, Spacing::Slide);
    let slides = stills.all.len();
    // The start and the result have slides too.
    if slides > MAX_STEPS + 2 {
        return Err(too_long(chosen));
    }
    let runs = runs_of_each_mark(&stills)?;
    let marks = runs.iter().flatten().filter_map(|run| run.overlay(slides)).join("");
    let sentences = stills.all.iter().map(|still| still.sentence.as_str());
    let longest = sentences.clone().max_by_key(|sentence| text::width(sentence, MEDIUM));
    let mut overlays = (1..).zip(sentences).filter_map(|(slide, sentence)| {
        SlideRun { tex: Some(tex::escape(sentence)), first: slide, last: slide }.overlay(slides)
    });
    let start = stills.scene(&stills.all[0]);
    Ok(format!(
        include_str!("slides.tex"),
        title = legend::title(drawing),
        macros = tikz::MACROS,
        longest = tex::escape(longest.unwrap_or_default()),
        picture = tikz::growing_picture(&start, &marks, Some("\\treeheight"), GROWTH),
        sentences = overlays.join(""),
    ))
}

fn too_long(chosen: SlideSteps) -> Fault {
    let (steps, hint) = match chosen {
        SlideSteps::All => {
            ("steps", format!("show only the cutoffs with :step :cutoffs, or {SMALLER}"))
        }
        SlideSteps::Cutoffs => ("cutoffs", SMALLER.to_owned()),
    };
    let limit = format!("it passes the limit of {MAX_STEPS} {steps}");
    Fault::new(format!("this search is too long for slides: {limit}")).hint(hint)
}

/// A warning if the tree is so large that the type on its slides is hard to read.
pub fn warning(drawing: &Drawing, chosen: SlideSteps) -> Option<String> {
    let stills = Stills::new(drawing, chosen, Spacing::Slide);
    let across = ROOM_ACROSS / f64::from(stills.width);
    let down = ROOM_DOWN / f64::from(stills.height);
    let points = f64::from(MEDIUM) * across.min(down);
    (points < LEGIBLE).then(|| {
        format!(
            "the type on these slides has about {points:.1} pt, which is hard to read: {SMALLER}"
        )
    })
}

/// For each place in the list of a scene's marks, the runs of slides on which it is unchanged.
fn runs_of_each_mark(stills: &Stills) -> Result<Vec<Vec<SlideRun>>, Fault> {
    let mut all: Vec<Vec<SlideRun>> = Vec::new();
    for (slide, still) in (1..).zip(&stills.all) {
        guard::poll()?;
        let mut marks = tikz::marks(&stills.scene(still))?.collect_vec();
        // The names come last, and their number differs from slide to slide.
        let places = all.len().max(marks.len());
        all.resize_with(places, Vec::new);
        marks.resize(places, None);
        for (runs, tex) in all.iter_mut().zip(marks) {
            match runs.last_mut() {
                Some(run) if run.tex == tex => run.last = slide,
                _ => runs.push(SlideRun { tex, first: slide, last: slide }),
            }
        }
    }
    Ok(all)
}

impl SlideRun {
    /// A handout gets the last slide alone.
    fn overlay(&self, slides: usize) -> Option<String> {
        let SlideRun { first, last, .. } = *self;
        let tex = self.tex.as_ref()?.trim_end();
        Some(if last < slides {
            format!("\\only<{first}-{last}|handout:0>{{{tex}}}%\n")
        } else if first > 1 {
            format!("\\only<{first}-{last}>{{{tex}}}%\n")
        } else {
            format!("{tex}\n")
        })
    }
}
