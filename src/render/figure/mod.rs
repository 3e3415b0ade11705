//! Figures for books and web pages.
//!
//! [`legend`] says what is written at each node, [`marks`] which lines and texts that takes, and
//! [`scene`] where it all stands, by the [`spacing`] of a book or of a slide. [`stills`] are the
//! scenes of single steps, with [`names`] on them. The formats only spell that out.
//!
//! A replay adds [`frames`], and
//! the [`listing`] of its pseudocode. A [`plot`] draws a table, and has no scene.

mod beamer;
mod booklet;
mod columns;
mod dot;
mod frames;
mod html;
mod legend;
mod listing;
mod marks;
mod names;
mod plot;
mod pseudocode;
mod replay;
mod scene;
mod spacing;
mod stills;
mod svg;
mod tex;
mod text;
mod tikz;

pub use booklet::{Booklet, BookletPage};
pub use listing::Listing;
pub use replay::Replay;

use super::spreadsheet;
use super::words::grouped;
use crate::base::Fault;
use crate::report::{Content, Figure, SMALLER};

/// The contents of the figure's file.
pub fn document(figure: &Figure) -> Result<String, Fault> {
    Ok(match &figure.content {
        Content::Script(text) => text.clone(),
        Content::Svg(drawing) => svg::document(drawing)?,
        Content::Tex(drawing) => tikz::document(drawing)?,
        Content::Slides(drawing, chosen) => beamer::document(drawing, *chosen)?,
        Content::Dot(drawing) => dot::document(drawing),
        Content::Html(drawing) => html::document(drawing),
        Content::Csv(table) => spreadsheet::document(table)?,
        Content::Plot(plot) => plot::document(plot),
    })
}

/// A warning if the figure is larger than some of the programs that read it allow, or than a
/// slide can show legibly.
pub fn warning(figure: &Figure) -> Option<String> {
    // Graphviz's points become four thirds as many pixels.
    let (drawing, most, readers) = match &figure.content {
        Content::Svg(drawing) => (drawing, 32_767, "converters to PNG and PDF refuse"),
        Content::Dot(drawing) => (drawing, 24_000, "Graphviz shrinks or refuses"),
        Content::Slides(drawing, chosen) => return beamer::warning(drawing, *chosen),
        _ => return None,
    };
    let scene = scene::Scene::new(&drawing.record, &legend::legends(drawing), &[]);
    let size = scene.width.max(scene.height).unsigned_abs().into();
    (size > most).then(|| {
        let size = grouped(size);
        let most = grouped(most);
        format!("this figure is {size} pixels across, and {readers} more than {most}: {SMALLER}")
    })
}
