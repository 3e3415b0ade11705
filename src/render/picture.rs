//! Choosing how much of a search to draw, and in which way.

use super::diagram::Diagram;
use super::outline;
use super::page::{Lines, Page};
use crate::report::{Fate, NodeShape, Record};

/// More nodes than this are never drawn top-down.
const MAX_TOP_DOWN: usize = 1000;

/// An outline has room for the root, one child and the `…` for the others, however small the page.
const MIN_LINES: usize = 3;

/// One thing that is drawn. They are listed in the order of an outline, the root first.
pub(super) struct PictureItem {
    pub node: usize,
    /// Whether it stands for the unlisted children of `node`, and not for `node` itself.
    pub is_rest: bool,
    pub ply: usize,
    /// Indices of items.
    pub children: Vec<usize>,
}

impl PictureItem {
    /// Whether it lies under a node that `record` shows as `_`, and so is not drawn.
    pub fn is_hidden(&self, record: &Record) -> bool {
        let above = if self.is_rest { Some(self.node) } else { record.nodes[self.node].parent };
        above.is_some_and(|above| record.nodes[above].shape == NodeShape::Unseen)
    }
}

/// The part of a filled record that fits a page.
pub struct Picture {
    items: Vec<PictureItem>,
    /// `None` for an outline.
    diagram: Option<Diagram>,
    /// Whether entered nodes were left out.
    pub is_cut_short: bool,
}

/// Which nodes to list.
#[derive(Clone, Copy)]
struct Extent {
    plies: usize,
    /// The most children of one node.
    children: usize,
    /// Whether to list what lies under a pruned node.
    shows_buried: bool,
}

impl Extent {
    const ALL: Extent = Extent { plies: usize::MAX, children: usize::MAX, shows_buried: true };
    const UNBURIED: Extent = Extent { shows_buried: false, ..Extent::ALL };
}

impl Picture {
    /// Top-down if that fits, or else an outline of as many plies as fit. With `is_stepped`, there
    /// is room for every state of the search and for a mark.
    pub fn fit(record: &Record, page: Page, is_stepped: bool) -> Picture {
        let lines = page.lines.max(MIN_LINES);
        Picture::top_down(record, Extent::ALL, page, is_stepped)
            .or_else(|| Picture::top_down(record, Extent::UNBURIED, page, is_stepped))
            .or_else(|| Picture::outline(record, Extent::ALL, lines))
            .or_else(|| Picture::outline(record, Extent::UNBURIED, lines))
            .unwrap_or_else(|| Picture::top_of(record, lines))
    }

    /// Top-down whenever [`Picture::fit`] draws the result so, with room for a mark if there is any.
    /// Otherwise it is an outline of every node.
    pub fn for_stepping(record: &Record, page: Page) -> Picture {
        Picture::top_down(record, Extent::ALL, page, true)
            .or_else(|| Picture::top_down(record, Extent::ALL, page, false))
            .or_else(|| Picture::top_down(record, Extent::UNBURIED, page, true))
            .or_else(|| Picture::top_down(record, Extent::UNBURIED, page, false))
            .unwrap_or_else(|| Picture::fit(record, Page { lines: usize::MAX, columns: 0 }, true))
    }

    fn top_down(record: &Record, extent: Extent, page: Page, is_stepped: bool) -> Option<Picture> {
        let items = list(record, extent, MAX_TOP_DOWN)?;
        let diagram = Diagram::fit(record, &items, page, is_stepped)?;
        Some(Picture { items, diagram: Some(diagram), is_cut_short: false })
    }

    fn outline(record: &Record, extent: Extent, lines: usize) -> Option<Picture> {
        Some(Picture { items: list(record, extent, lines)?, diagram: None, is_cut_short: false })
    }

    /// An outline of as many plies as fit, or else of the first moves.
    fn top_of(record: &Record, lines: usize) -> Picture {
        let tops = (1..=outline::MAX_INDENT).map(|plies| Extent { plies, ..Extent::UNBURIED });
        let deepest = tops.map_while(|extent| list(record, extent, lines)).last();
        let first_moves = Extent { plies: 1, children: lines - 2, ..Extent::UNBURIED };
        let items = deepest.or_else(|| list(record, first_moves, lines)).unwrap_or_default();
        Picture { items, diagram: None, is_cut_short: true }
    }

    pub fn is_top_down(&self) -> bool {
        self.diagram.is_some()
    }

    /// The nodes that are drawn.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.items.iter().filter(|item| !item.is_rest).map(|item| item.node)
    }

    /// The line on which `node` stands when `record` is drawn.
    pub fn row(&self, record: &Record, node: usize) -> Option<usize> {
        if let Some(diagram) = &self.diagram {
            return Some(diagram.row_of_ply(record.nodes[node].ply));
        }
        self.items.iter().filter(|item| !item.is_hidden(record)).position(|item| item.node == node)
    }

    /// Draws `record`, which is the one that was fitted or an earlier state of it.
    pub fn draw(&self, record: &Record, current: Option<usize>) -> Lines {
        match &self.diagram {
            Some(diagram) => diagram.draw(record, &self.items, current),
            None => outline::draw(record, &self.items, current),
        }
    }
}

/// An item that is yet to be listed under the item `parent`.
struct Unlisted {
    parent: Option<usize>,
    node: usize,
    is_rest: bool,
}

/// The items within `extent`, unless there are more than `most`.
fn list(record: &Record, extent: Extent, most: usize) -> Option<Vec<PictureItem>> {
    let mut items: Vec<PictureItem> = Vec::new();
    let mut stack = vec![Unlisted { parent: None, node: 0, is_rest: false }];
    while let Some(Unlisted { parent, node: id, is_rest }) = stack.pop() {
        let here = items.len();
        if here == most {
            return None;
        }
        if let Some(parent) = parent {
            items[parent].children.push(here);
        }
        let node = &record.nodes[id];
        let ply = node.ply + usize::from(is_rest);
        items.push(PictureItem { node: id, is_rest, ply, children: Vec::new() });
        let is_buried = node.fate == Fate::Pruned && !extent.shows_buried;
        let is_folded = is_buried || node.shape == NodeShape::Unseen;
        if is_rest || is_folded || ply >= extent.plies {
            continue;
        }
        let parent = Some(here);
        if node.has_more() || node.children.len() > extent.children {
            stack.push(Unlisted { parent, node: id, is_rest: true });
        }
        let children = node.children.iter().take(extent.children).rev();
        stack.extend(children.map(|&node| Unlisted { parent, node, is_rest: false }));
    }
    Some(items)
}
