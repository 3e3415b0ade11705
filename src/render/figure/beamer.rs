//! A search as one beamer frame, with an overlay for each step.

use super::stills::Stills;
use super::{legend, tex, tikz};
use crate::base::{Fault, guard};
use crate::report::{Drawing, SMALLER};
use itertools::Itertools;

/// TeX sets the whole frame again for each overlay.
const STEPS: usize = 300;

/// What stands in one place on the slides `first` to `last`, counted from 1.
struct Run {
    tex: Option<String>,
    first: usize,
    last: usize,
}

pub fn document(drawing: &Drawing) -> Result<String, Fault> {
    let stills = Stills::new(drawing);
    if stills.last() > STEPS + 1 {
        let message =
            format!("this search is too long for slides: it passes the limit of {STEPS} steps");
        return Err(Fault::new(message).hint(SMALLER));
    }
    let (start, slides) = (stills.scene(0), stills.last() + 1);
    let mut places: Vec<Vec<Run>> = start.marks().map(|_| Vec::new()).collect();
    for slide in 1..=slides {
        guard::poll()?;
        for (runs, tex) in places.iter_mut().zip(tikz::marks(&stills.scene(slide - 1))?) {
            match runs.last_mut() {
                Some(run) if run.tex == tex => run.last = slide,
                _ => runs.push(Run { tex, first: slide, last: slide }),
            }
        }
    }
    let marks = places.iter().flatten().filter_map(|run| run.overlay(slides)).join("");
    let sentence = |slide: usize| {
        let tex = Some(tex::escape(&stills.sentence(slide - 1)));
        Run { tex, first: slide, last: slide }.overlay(slides)
    };
    Ok(format!(
        include_str!("slides.tex"),
        title = legend::title(drawing),
        macros = tikz::MACROS,
        picture = tikz::picture(&start, &marks, Some(".7\\textheight")),
        sentences = (1..=slides).filter_map(sentence).join(""),
    ))
}

impl Run {
    /// A handout gets the last slide alone.
    fn overlay(&self, slides: usize) -> Option<String> {
        let (Run { first, last, .. }, tex) = (self, self.tex.as_ref()?.trim_end());
        Some(match (*first == 1, *last == slides) {
            (true, true) => format!("{tex}\n"),
            (_, true) => format!("\\only<{first}-{last}>{{{tex}}}%\n"),
            (_, false) => format!("\\only<{first}-{last}|handout:0>{{{tex}}}%\n"),
        })
    }
}
