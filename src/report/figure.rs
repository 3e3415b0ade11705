//! What a figure shows, and how large it may be.

use super::{
    Algorithm, Budget, NodeRecord, Options, Property, Record, Report, SMALLER, Search, Shape,
};
use crate::base::{Cause, Fault, attempt, excerpt, grouped, guard};
use crate::search::Counts;
use crate::tree::{GameTree, Open, Worth, notation, reshape};
use itertools::Itertools;
use std::collections::HashMap;
use std::rc::Rc;

/// The most nodes in a drawing.
const DRAWN: usize = 2000;

/// The most plies in a drawing.
const PLIES: usize = 100;

/// The most nodes that a drawn search enters. Some searches enter a node many times.
const ENTERED: u64 = 8000;

/// The most nodes in a script.
const WRITTEN: usize = 1_000_000;

/// The steps that are spent on computing what a search has pruned.
const FUEL: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Tex,
    Dot,
    Html,
    Lmx,
}

impl Format {
    pub const ALL: [Format; 5] = [Format::Svg, Format::Tex, Format::Dot, Format::Html, Format::Lmx];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Tex => "tex",
            Format::Dot => "dot",
            Format::Html => "html",
            Format::Lmx => "lmx",
        }
    }

    /// The format with this extension, in any case.
    pub fn named(extension: &str) -> Option<Format> {
        Format::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// The format that the name of a file asks for.
    pub fn of(file: &str) -> Result<Format, Fault> {
        file.rsplit_once('.').and_then(|(_, extension)| Format::named(extension)).ok_or_else(|| {
            let known = Format::ALL.map(Format::extension).iter().join(", .");
            Fault::new(format!("`{}` does not end in the name of a format", excerpt(file)))
                .hint(format!("end it with one of .{known}"))
        })
    }
}

/// A file to write. Whatever is too large for its format has been refused.
pub struct Figure {
    pub file: String,
    pub tree: GameTree,
    pub content: Content,
}

pub enum Content {
    /// The bare tree, in the notation that reads back.
    Script(String),
    Svg(Box<Drawing>),
    Tex(Box<Drawing>),
    /// Every step, as the overlays of a beamer frame.
    Slides(Box<Drawing>),
    Dot(Box<Drawing>),
    Html(Box<Drawing>),
}

pub struct Drawing {
    /// Lists every node.
    pub record: Record,
    pub options: Options,
    /// A blank figure has none, and no steps or results in its record.
    pub solution: Option<Solution>,
    /// The one step to show in place of the whole search, counted from 1. At 0 it has not begun.
    pub step: Option<usize>,
    /// In a blank figure and one of deepening, the static values that are written at inner nodes.
    pub statics: HashMap<usize, Worth>,
}

pub struct Solution {
    pub name: Rc<str>,
    /// `None` for a user's function.
    pub algorithm: Option<Algorithm>,
    pub counts: Counts,
}

impl Figure {
    /// The question: `tree` down to the depth limit in `options`, which no search has touched.
    pub fn blank(file: &str, tree: &GameTree, options: &Options) -> Result<Figure, Fault> {
        Figure::new(file, tree, options, || Drawing::blank(tree, options))
    }

    /// The answer: `tree`, with all that a search does.
    pub fn search(
        file: &str,
        tree: &GameTree,
        search: impl Into<Search>,
        options: &Options,
    ) -> Result<Figure, Fault> {
        Figure::new(file, tree, options, || Drawing::of(&Drawing::search(tree, search, options)?))
    }

    /// The figure of a search after one of its steps, or else after each of them.
    pub fn stepped(self, step: Option<usize>) -> Result<Figure, Fault> {
        let at = |drawing: Box<Drawing>| Box::new(Drawing { step, ..*drawing });
        let content = match (self.content, step) {
            (Content::Svg(drawing), Some(_)) => Content::Svg(at(drawing)),
            (Content::Tex(drawing), Some(_)) => Content::Tex(at(drawing)),
            (Content::Tex(drawing), None) => Content::Slides(drawing),
            (_, Some(_)) => {
                return Err(Fault::new("one step is drawn only as .svg or .tex")
                    .hint("an .html file replays every step without :step"));
            }
            (_, None) => {
                return Err(Fault::new("all steps are drawn only as .tex, for beamer")
                    .hint("an .html file replays every step without :step"));
            }
        };
        Ok(Figure { content, ..self })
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
        };
        Ok(Figure { file: file.to_owned(), tree: tree.clone(), content })
    }
}

impl Drawing {
    pub fn blank(tree: &GameTree, options: &Options) -> Result<Drawing, Fault> {
        let record = Record::unsearched(tree, options.depth, DRAWN + 1)?;
        record.check_computed()?;
        record.check_size()?;
        let statics = record.statics()?;
        Ok(Drawing { record, options: options.clone(), solution: None, step: None, statics })
    }

    /// A search that stops as soon as it is too large to draw.
    pub fn search(
        tree: &GameTree,
        search: impl Into<Search>,
        options: &Options,
    ) -> Result<Report, Fault> {
        let budget = Budget { recorded: ENTERED, keeps_start: true, nodes: Some(ENTERED) };
        match search.into().run(tree, options, budget) {
            Err(fault) if fault.is(Cause::Spent) => {
                Record::unsearched(tree, options.depth, DRAWN + 1)?.check_size()?;
                Err(too_long())
            }
            report => report,
        }
    }

    pub fn of(report: &Report) -> Result<Drawing, Fault> {
        let searched = report.whole_record().ok_or_else(too_long)?;
        // A book shows the pruned leaves too. Those that fail or take too long stay unseen.
        let computed = || searched.clone().grow(DRAWN + 1, |tree| Ok(attempt(tree.open())?.ok()));
        let record = match guard::with_fuel(FUEL, computed) {
            Err(fault) if fault.is(Cause::Spent) => searched.fill(DRAWN + 1)?,
            record => record?,
        };
        record.check_size()?;
        let solution = Some(Solution {
            name: report.name.clone(),
            algorithm: report.algorithm,
            counts: report.counts,
        });
        let options = report.options.clone();
        let statics = if report.is(Property::Deepens) { record.statics()? } else { HashMap::new() };
        Ok(Drawing { record, options, solution, step: None, statics })
    }
}

impl Record {
    fn check_size(&self) -> Result<(), Fault> {
        let limit = match () {
            () if self.nodes.iter().any(|node| node.ply > PLIES) => "100 plies",
            () if self.nodes.len() > DRAWN || !self.is_complete() => "2,000 nodes",
            () => return Ok(()),
        };
        let message = format!("this tree is too large to draw: it passes the limit of {limit}");
        Err(Fault::new(message).hint(SMALLER))
    }

    /// The static values that were written at inner nodes, as any reshaping has left them. Those
    /// that a game computes are no part of a question.
    fn statics(&self) -> Result<HashMap<usize, Worth>, Fault> {
        let written = |tree: &GameTree| {
            let is_written =
                tree.written_estimate().or(tree.source()?.written_estimate()).is_some();
            let estimate = if is_written { tree.estimate()? } else { None };
            Ok(match estimate.as_ref().map(GameTree::open).transpose()? {
                Some(Open::Leaf(worth)) => Some(worth),
                _ => None,
            })
        };
        let inner = self.nodes.iter().enumerate().filter(|(_, node)| node.turn().is_some());
        let found = inner.filter_map(|(id, node)| {
            let worth = attempt(written(node.tree.as_ref()?)).map(|found| found.ok().flatten());
            worth.map(|worth| Some((id, worth?))).transpose()
        });
        found.collect()
    }

    /// Fails as the first node did that could not be computed.
    fn check_computed(&self) -> Result<(), Fault> {
        let compute = |node: &NodeRecord| {
            let parent = node.parent.and_then(|parent| self.nodes[parent].tree.as_ref());
            match (&node.tree, parent) {
                (Some(tree), _) if node.depth == Some(0) => tree.at_limit()?.open().map(drop),
                (Some(tree), _) => tree.open().map(drop),
                (None, Some(parent)) => parent.child(node.index).map(drop),
                (None, None) => Ok(()),
            }
        };
        self.nodes.iter().filter(|node| node.shape == Shape::Unseen).try_for_each(compute)
    }
}

fn too_long() -> Fault {
    Fault::new("this search is too long to draw: it passes the limit of 8,000 nodes entered")
        .hint(SMALLER)
}

fn script(tree: &GameTree, depth: Option<u32>) -> Result<String, Fault> {
    let too_large = || {
        Fault::new(format!(
            "this tree is too large to write: it passes the limit of 1,000,000 nodes or {} plies",
            grouped(guard::max_depth() as u64)
        ))
        .hint(SMALLER)
    };
    if tree.size(depth).is_some_and(|size| size.nodes > WRITTEN as u64) {
        return Err(too_large());
    }
    let top = depth.map_or(tree.clone(), |depth| reshape::limit(tree.clone(), depth, None));
    let written = notation::write(&top, WRITTEN)?;
    if written.is_whole { Ok(written.text + "\n") } else { Err(too_large()) }
}
