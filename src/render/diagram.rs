//! A tree drawn top-down, as in a textbook.

use super::caption;
use super::layout::{Block, layout};
use super::page::{Lines, Page};
use super::picture::PictureItem;
use super::style::{Role, Styled, paint};
use crate::report::{Fate, NodeRecord, Record};
use itertools::Itertools;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// The places of the items, which stay the same while a search is stepped through.
pub(super) struct Diagram {
    centres: Vec<usize>,
    plies: Vec<Ply>,
}

/// The items of one ply. They take up to four lines: tags, nodes, crossed bounds, and the bars that
/// join them to their children.
struct Ply {
    items: Vec<usize>,
    has_tags: bool,
    has_crossings: bool,
}

impl Ply {
    fn new(record: &Record, all: &[PictureItem], items: Vec<usize>) -> Ply {
        let drawn = items.iter().map(|&id| &all[id]).filter(|item| !item.is_rest);
        let nodes = drawn.map(|item| &record.nodes[item.node]).collect_vec();
        let has_tags = nodes.iter().any(|node| !caption::tag(node).is_empty());
        let has_crossings = nodes.iter().any(|node| caption::crossing(node).is_some());
        Ply { items, has_tags, has_crossings }
    }

    fn height(&self) -> usize {
        2 + usize::from(self.has_tags) + usize::from(self.has_crossings)
    }
}

impl Diagram {
    pub fn fit(
        record: &Record,
        items: &[PictureItem],
        page: Page,
        is_stepped: bool,
    ) -> Option<Diagram> {
        let by_ply = (0..items.len()).into_group_map_by(|&id| items[id].ply).into_iter().sorted();
        let plies = by_ply.map(|(_, ids)| Ply::new(record, items, ids)).collect_vec();
        // The last ply has no bars under it.
        if plies.iter().map(Ply::height).sum::<usize>() - 1 > page.lines {
            return None;
        }
        let blocks = items.iter().map(|item| block(record, item, is_stepped)).collect_vec();
        let gaps: &[usize] = if is_stepped { &[1] } else { &[2, 1] };
        let mut layouts = gaps.iter().map(|&gap| layout(&blocks, gap));
        let centres = layouts.find(|layout| layout.width <= page.columns)?.centres;
        Some(Diagram { centres, plies })
    }

    /// The line on which the nodes of `ply` stand.
    pub fn row_of_ply(&self, ply: usize) -> usize {
        let above: usize = self.plies.iter().take(ply).map(Ply::height).sum();
        above + usize::from(self.plies.get(ply).is_some_and(|ply| ply.has_tags))
    }

    pub fn draw(&self, record: &Record, items: &[PictureItem], current: Option<usize>) -> Lines {
        let mut lines = Lines::new();
        for ply in &self.plies {
            if ply.has_tags {
                lines.push(self.row(record, items, ply, tag_text));
            }
            lines.push(self.row(record, items, ply, |item, node| node_text(item, node, current)));
            if ply.has_crossings {
                lines.push(self.row(record, items, ply, crossing_text));
            }
            let bars = centred(ply.items.iter().filter_map(|&id| self.bar(record, items, id)));
            if bars.width() > 0 {
                lines.push(bars);
            }
        }
        lines
    }

    /// The line that has the `text` of each item of `ply` in its place.
    fn row(
        &self,
        record: &Record,
        items: &[PictureItem],
        ply: &Ply,
        text: impl Fn(&PictureItem, &NodeRecord) -> Styled,
    ) -> Styled {
        let texts = ply.items.iter().filter(|&&id| !items[id].is_hidden(record)).map(|&id| {
            let item = &items[id];
            (self.centres[id], text(item, &record.nodes[item.node]))
        });
        centred(texts)
    }

    /// The bar that joins item `id` to its children, and the centre of that bar.
    fn bar(&self, record: &Record, items: &[PictureItem], id: usize) -> Option<(usize, Styled)> {
        let children = &items[id].children;
        if items[*children.first()?].is_hidden(record) {
            return None;
        }
        let mut bar = Connector {
            parent: self.centres[id],
            children: children.iter().map(|&child| self.centres[child]).collect(),
            best: None,
            cut: Vec::new(),
            is_entered: record.nodes[items[id].node].fate == Fate::Entered,
        };
        for (&child, &column) in children.iter().zip(&bar.children) {
            let is_rest = items[child].is_rest;
            let node = &record.nodes[items[child].node];
            let is_cut = if is_rest { node.cutoff.is_some() } else { node.fate == Fate::Pruned };
            if is_cut {
                bar.cut.push(column);
            }
            if node.is_best && !is_rest {
                bar.best.get_or_insert(column);
            }
        }
        let columns = *bar.children.first()?..bar.children.last()? + 1;
        let centre = columns.start + columns.len() / 2;
        Some((centre, columns.clone().map(|x| bar.character(x, &columns)).collect()))
    }
}

fn block(record: &Record, item: &PictureItem, is_stepped: bool) -> Block {
    let node = &record.nodes[item.node];
    let width = if item.is_rest {
        1
    } else {
        // The node at which a search stands is drawn as `▶min◀`.
        let marks = if is_stepped && !node.is_skipped() { 2 } else { 0 };
        let crossing = caption::crossing(node).unwrap_or_default();
        (caption::body(node).width() + marks).max(caption::tag(node).width()).max(crossing.width())
    };
    Block { width, children: item.children.clone() }
}

fn tag_text(item: &PictureItem, node: &NodeRecord) -> Styled {
    let tag = caption::tag(node);
    if item.is_rest {
        paint(Role::Faint, "│")
    } else if !tag.is_empty() {
        caption::painted(node, &tag)
    } else if item.ply > 0 {
        stem(node)
    } else {
        Styled::default()
    }
}

fn node_text(item: &PictureItem, node: &NodeRecord, current: Option<usize>) -> Styled {
    if item.is_rest {
        paint(Role::Faint, "…")
    } else {
        caption::marked(node, current == Some(item.node))
    }
}

fn crossing_text(item: &PictureItem, node: &NodeRecord) -> Styled {
    match caption::crossing(node) {
        _ if item.children.is_empty() || node.turn().is_none() => Styled::default(),
        Some(crossing) => paint(Role::Cut, &crossing),
        None => stem(node),
    }
}

/// The upright line of a node, on a row where it has no text.
fn stem(node: &NodeRecord) -> Styled {
    caption::painted(node, if node.is_best { "┃" } else { "│" })
}

/// One line of texts, each around its centre, from left to right.
fn centred(texts: impl Iterator<Item = (usize, Styled)>) -> Styled {
    texts.filter(|(_, text)| text.width() > 0).fold(Styled::default(), |line, (centre, text)| {
        let gap = centre.saturating_sub(text.width() / 2 + line.width());
        line.then(" ".repeat(gap)).then(text)
    })
}

/// The line that joins a node to its children. Each number is a column.
struct Connector {
    parent: usize,
    children: Vec<usize>,
    /// The child on the best line.
    best: Option<usize>,
    /// The children that are pruned.
    cut: Vec<usize>,
    is_entered: bool,
}

impl Connector {
    /// The character in column `x` of the bar's `columns`.
    fn character(&self, x: usize, columns: &Range<usize>) -> (Role, char) {
        if self.cut.contains(&x) {
            return (Role::Cut, '╳');
        }
        let heavy = self.best.map_or(0..0, |best| best.min(self.parent)..best.max(self.parent));
        let up = (x == self.parent).then(|| Stroke::heavy_if(self.best.is_some()));
        let down = self.children.contains(&x).then(|| Stroke::heavy_if(self.best == Some(x)));
        let left = (x > columns.start).then(|| Stroke::heavy_if(heavy.contains(&(x - 1))));
        let right = (x + 1 < columns.end).then(|| Stroke::heavy_if(heavy.contains(&x)));
        let arms = [up, down, left, right].map(|arm| arm.unwrap_or(Stroke::Absent));
        let role = if arms.contains(&Stroke::Heavy) {
            Role::Best
        } else if self.is_entered {
            Role::Plain
        } else {
            Role::Faint
        };
        (role, junction(arms))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Absent,
    Light,
    Heavy,
}

impl Stroke {
    fn heavy_if(is_heavy: bool) -> Stroke {
        if is_heavy { Stroke::Heavy } else { Stroke::Light }
    }
}

/// The character with these arms: up, down, left and right. The heavy ones are always a pair.
fn junction(arms: [Stroke; 4]) -> char {
    use Stroke::{Absent, Heavy, Light};
    match arms {
        [Absent, Absent, Light, Light] => '─',
        [Absent, Absent, Heavy, Heavy] => '━',
        [Light, Light, Absent, Absent] => '│',
        [Heavy, Heavy, Absent, Absent] => '┃',
        [Absent, Light, Absent, Light] => '┌',
        [Absent, Heavy, Absent, Heavy] => '┏',
        [Absent, Light, Light, Absent] => '┐',
        [Absent, Heavy, Heavy, Absent] => '┓',
        [Absent, Light, Light, Light] => '┬',
        [Absent, Light, Heavy, Heavy] => '┯',
        [Absent, Heavy, Heavy, Light] => '┱',
        [Absent, Heavy, Light, Heavy] => '┲',
        [Light, Absent, Light, Light] => '┴',
        [Heavy, Absent, Heavy, Light] => '┹',
        [Heavy, Absent, Light, Heavy] => '┺',
        [Heavy, Heavy, Light, Light] => '╂',
        [Heavy, Light, Heavy, Light] => '╃',
        [Heavy, Light, Light, Heavy] => '╄',
        [Light, Light, Absent, Light] => '├',
        [Heavy, Heavy, Absent, Light] => '┠',
        [Heavy, Light, Absent, Heavy] => '┡',
        [Light, Light, Light, Absent] => '┤',
        [Heavy, Heavy, Light, Absent] => '┨',
        _ => '┼',
    }
}
