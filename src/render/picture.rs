//! Choosing how much of a search to draw, and in which way.

use super::diagram::Diagram;
use super::outline;
use super::page::{Lines, Page};
use crate::report::{Fate, Record};

/// More nodes than this are never drawn top-down.
const DRAWN: usize = 1000;

/// One thing that is drawn. They are listed in the order of an outline, the root first.
pub(super) struct Item {
    pub node: usize,
    /// Whether it stands for the unlisted children of `node`, and not for `node` itself.
    pub is_rest: bool,
    pub ply: usize,
    pub children: Vec<usize>,
}

/// The part of a filled record that fits a page.
pub struct Picture {
    items: Vec<Item>,
    diagram: Option<Diagram>,
    /// Whether entered nodes were left out.
    pub is_cut_short: bool,
}

/// Which nodes to list.
#[derive(Clone, Copy)]
struct Reach {
    plies: usize,
    children: usize,
    shows_buried: bool,
}

impl Picture {
    /// Top-down if that fits, or else an outline of as many plies as fit. With `is_stepped`, there
    /// is room for every state of the search and for a mark.
    pub fn fit(record: &Record, page: Page, is_stepped: bool) -> Picture {
        let all = Reach { plies: usize::MAX, children: usize::MAX, shows_buried: true };
        let unburied = Reach { shows_buried: false, ..all };
        let top_down = |reach: Reach| {
            let items = list(record, reach, DRAWN)?;
            let diagram = Diagram::fit(record, &items, page, is_stepped)?;
            Some(Picture { items, diagram: Some(diagram), is_cut_short: false })
        };
        let outline = |reach: Reach, is_cut_short: bool| {
            list(record, reach, page.lines.max(3)).map(|items| Picture {
                items,
                diagram: None,
                is_cut_short,
            })
        };
        let to_ply = |plies: usize| outline(Reach { plies, ..unburied }, true);
        let first_moves = Reach { plies: 1, children: page.lines.max(3) - 2, ..unburied };
        top_down(all)
            .or_else(|| top_down(unburied))
            .or_else(|| outline(all, false))
            .or_else(|| outline(unburied, false))
            .or_else(|| (1..=outline::DEEPEST).map_while(to_ply).last())
            .or_else(|| outline(first_moves, true))
            .unwrap_or(Picture { items: Vec::new(), diagram: None, is_cut_short: true })
    }

    pub fn is_top_down(&self) -> bool {
        self.diagram.is_some()
    }

    /// The nodes that are drawn.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.items.iter().filter(|item| !item.is_rest).map(|item| item.node)
    }

    /// The line of an outline on which `node` stands.
    pub fn row(&self, node: usize) -> Option<usize> {
        self.items.iter().position(|item| item.node == node).filter(|_| !self.is_top_down())
    }

    /// Draws `record`, which is the one that was fitted or an earlier state of it.
    pub fn draw(&self, record: &Record, current: Option<usize>) -> Lines {
        match &self.diagram {
            Some(diagram) => diagram.draw(record, &self.items, current),
            None => outline::draw(record, &self.items, current),
        }
    }
}

/// The items within `reach`, unless there are more than `most`.
fn list(record: &Record, reach: Reach, most: usize) -> Option<Vec<Item>> {
    let mut items: Vec<Item> = Vec::new();
    let mut waiting = vec![(None, 0, false)];
    while let Some((parent, id, is_rest)) = waiting.pop() {
        let (node, here) = (&record.nodes[id], items.len());
        if here == most {
            return None;
        }
        if let Some(parent) = parent.and_then(|parent: usize| items.get_mut(parent)) {
            parent.children.push(here);
        }
        let ply = node.ply + usize::from(is_rest);
        items.push(Item { node: id, is_rest, ply, children: Vec::new() });
        if is_rest || ply >= reach.plies || node.fate == Fate::Pruned && !reach.shows_buried {
            continue;
        }
        if node.has_more() || node.children.len() > reach.children {
            waiting.push((Some(here), id, true));
        }
        let children = node.children.iter().take(reach.children);
        waiting.extend(children.rev().map(|&child| (Some(here), child, false)));
    }
    Some(items)
}
