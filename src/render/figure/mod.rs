//! Figures for books and web pages.
//!
//! [`legend`] says what is written at each node, and [`scene`] where it all stands. The formats
//! only spell that out.

mod columns;
mod dot;
mod frames;
mod html;
mod legend;
mod listing;
mod scene;
mod svg;
mod tex;
mod text;
mod tikz;

use crate::report::{Content, Figure};
use crate::tree::Fault;

/// The contents of the figure's file.
pub fn document(figure: &Figure) -> Result<String, Fault> {
    Ok(match &figure.content {
        Content::Script(text) => text.clone(),
        Content::Svg(drawing) => svg::document(drawing),
        Content::Tex(drawing) => tikz::document(drawing)?,
        Content::Dot(drawing) => dot::document(drawing),
        Content::Html(drawing) => html::document(drawing),
    })
}
