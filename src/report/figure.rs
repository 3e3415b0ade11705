//! A file that `figure` writes: its format, and what goes into it.

use super::{AnySearch, Drawing, Options, Plot, SMALLER, Table};
use crate::base::{Fault, excerpt, grouped, guard};
use crate::tree::{GameTree, notation, reshape};

/// The most nodes in a script.
const MAX_WRITTEN: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Tex,
    Dot,
    Html,
    Lmx,
    Csv,
}

impl Format {
    pub const ALL: [Format; 6] =
        [Format::Svg, Format::Tex, Format::Dot, Format::Html, Format::Lmx, Format::Csv];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Tex => "tex",
            Format::Dot => "dot",
            Format::Html => "html",
            Format::Lmx => "lmx",
            Format::Csv => "csv",
        }
    }

    /// The format with this extension, in any case.
    pub fn named(extension: &str) -> Option<Format> {
        Format::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// The format that the name of a file asks for.
    pub fn of(file: &str) -> Result<Format, Fault> {
        file.rsplit_once('.').and_then(|(_, extension)| Format::named(extension)).ok_or_else(|| {
            let known = Format::ALL.map(Format::extension).join(", .");
            Fault::new(format!("`{}` does not end in the name of a format", excerpt(file)))
                .hint(format!("end it with one of .{known}"))
        })
    }
}

/// A file to write. Whatever is too large for its format has been refused.
pub struct Figure {
    pub file: String,
    /// `None` for the figure of a table.
    pub tree: Option<GameTree>,
    pub content: Content,
}

pub enum Content {
    /// The bare tree, in the notation that reads back.
    Script(String),
    Svg(Box<Drawing>),
    Tex(Box<Drawing>),
    /// The chosen steps, as the overlays of a beamer frame.
    Slides(Box<Drawing>, SlideSteps),
    Dot(Box<Drawing>),
    Html(Box<Drawing>),
    Csv(Table),
    Plot(Plot),
}

/// The steps that get a slide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlideSteps {
    All,
    /// The cutoffs that skip something.
    Cutoffs,
}

/// The hint for a format that has no steps to choose.
const REPLAYS: &str = "an .html file replays every step without :step";

impl Figure {
    /// The question: `tree` down to the depth limit in `options`, which no search has touched.
    pub fn blank(file: &str, tree: &GameTree, options: &Options) -> Result<Figure, Fault> {
        Figure::new(file, tree, options, || Drawing::blank(tree, options))
    }

    /// The answer: `tree`, with all that a search does.
    pub fn search(
        file: &str,
        tree: &GameTree,
        search: impl Into<AnySearch>,
        options: &Options,
    ) -> Result<Figure, Fault> {
        Figure::new(file, tree, options, || Drawing::of(&Drawing::search(tree, search, options)?))
    }

    /// The figure of a search after one of its steps, or else after each of them.
    pub fn stepped(mut self, step: Option<usize>) -> Result<Figure, Fault> {
        if step.is_none() {
            return self.into_slides(SlideSteps::All);
        }
        let (Content::Svg(drawing) | Content::Tex(drawing)) = &mut self.content else {
            return Err(Fault::new("one step is drawn only as .svg or .tex").hint(REPLAYS));
        };
        drawing.step = step;
        Ok(self)
    }

    /// The figure of a search as slides of the `chosen` steps.
    pub fn into_slides(self, chosen: SlideSteps) -> Result<Figure, Fault> {
        let Content::Tex(drawing) = self.content else {
            return Err(Fault::new("slides are drawn only as .tex, for beamer").hint(REPLAYS));
        };
        Ok(Figure { content: Content::Slides(drawing, chosen), ..self })
    }

    fn new(
        file: &str,
        tree: &GameTree,
        options: &Options,
        drawing: impl FnOnce() -> Result<Drawing, Fault>,
    ) -> Result<Figure, Fault> {
        let content = match Format::of(file)? {
            Format::Lmx => Content::Script(script(tree, options.depth)?),
            Format::Svg => Content::Svg(drawing()?.into()),
            Format::Tex => Content::Tex(drawing()?.into()),
            Format::Dot => Content::Dot(drawing()?.into()),
            Format::Html => Content::Html(drawing()?.into()),
            Format::Csv => {
                return Err(Fault::new("a .csv file holds a table, and this is not one")
                    .hint("make one from a sequence of maps with (table ROWS)"));
            }
        };
        Ok(Figure { file: file.to_owned(), tree: Some(tree.clone()), content })
    }
}

/// `tree` down to `depth`, in the notation that reads back.
fn script(tree: &GameTree, depth: Option<u32>) -> Result<String, Fault> {
    if tree.size(depth).is_some_and(|size| size.nodes > MAX_WRITTEN as u64) {
        return Err(too_large_to_write());
    }
    let top = depth.map_or(tree.clone(), |depth| reshape::limit(tree.clone(), depth, None));
    let written = notation::write(&top, MAX_WRITTEN)?;
    if written.is_whole { Ok(written.text + "\n") } else { Err(too_large_to_write()) }
}

fn too_large_to_write() -> Fault {
    let plies = grouped(guard::max_depth() as u64);
    Fault::new(format!(
        "this tree is too large to write: it passes the limit of 1,000,000 nodes or {plies} plies"
    ))
    .hint(SMALLER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_extension_picks_the_format_in_any_case() {
        assert_eq!(Format::of("week.1.SVG").ok(), Some(Format::Svg));
        assert_eq!(Format::of("svg").ok(), None);
        assert_eq!(Format::of("tree.png").ok(), None);
    }
}
