//! Figures for books and web pages.
//!
//! [`legend`] says what is written at each node, and [`scene`] where it all stands. The formats
//! only spell that out.

mod legend;
mod scene;
mod svg;
mod text;

use crate::report::{Content, Figure};
use crate::tree::Fault;

/// The contents of the figure's file.
pub fn document(figure: &Figure) -> Result<String, Fault> {
    match &figure.content {
        Content::Script(text) => Ok(text.clone()),
        Content::Svg(drawing) => Ok(svg::document(drawing)),
        _ => Err(Fault::new("this format cannot be written")),
    }
}
