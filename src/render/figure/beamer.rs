//! A search as one beamer frame, with an overlay for each step.

use super::stills::Stills;
use super::{legend, tex, tikz};
use crate::base::{Fault, guard};
use crate::report::{Drawing, SMALLER};
use itertools::Itertools;

/// The most steps of a search. They are limited because TeX sets the whole frame again for each.
const MAX_STEPS: usize = 300;

/// What stands in one place on the slides `first` to `last`, counted from 1.
struct SlideRun {
    tex: Option<String>,
    first: usize,
    last: usize,
}

pub fn document(drawing: &Drawing) -> Result<String, Fault> {
    let stills = Stills::new(drawing);
    if stills.last() > MAX_STEPS + 1 {
        let message =
            format!("this search is too long for slides: it passes the limit of {MAX_STEPS} steps");
        return Err(Fault::new(message).hint(SMALLER));
    }
    let start = stills.scene(0);
    let slides = stills.last() + 1;
    let runs = runs_of_each_mark(&stills, start.marks().count())?;
    let marks = runs.iter().flatten().filter_map(|run| run.overlay(slides)).join("");
    let mut sentences = (1..=slides).filter_map(|slide| {
        let tex = Some(tex::escape(stills.sentence(slide - 1)));
        SlideRun { tex, first: slide, last: slide }.overlay(slides)
    });
    Ok(format!(
        include_str!("slides.tex"),
        title = legend::title(drawing),
        macros = tikz::MACROS,
        picture = tikz::picture(&start, &marks, Some(".7\\textheight")),
        sentences = sentences.join(""),
    ))
}

/// For each of the `marks` that every still has, the runs of slides on which it is unchanged.
fn runs_of_each_mark(stills: &Stills, marks: usize) -> Result<Vec<Vec<SlideRun>>, Fault> {
    let mut all: Vec<Vec<SlideRun>> = (0..marks).map(|_| Vec::new()).collect();
    for step in 0..=stills.last() {
        guard::poll()?;
        let slide = step + 1;
        for (runs, tex) in all.iter_mut().zip(tikz::marks(&stills.scene(step))?) {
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
