//! A tree drawn top-down, as in a textbook.

use super::caption;
use super::layout::{Block, layout};
use super::page::{Lines, Page};
use super::picture::Item;
use super::style::{Role, Styled, paint};
use crate::report::{Fate, NodeRecord, Record};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// The places of the items, which stay the same while a search is stepped through.
pub(super) struct Diagram {
    centres: Vec<usize>,
    plies: Vec<Ply>,
}

struct Ply {
    items: Vec<usize>,
    has_tags: bool,
    has_crossings: bool,
}

/// The weight of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stroke {
    None,
    Light,
    Heavy,
}

impl Diagram {
    pub fn fit(record: &Record, items: &[Item], page: Page, is_stepped: bool) -> Option<Diagram> {
        let node = |item: &Item| Some(&record.nodes[item.node]).filter(|_| !item.is_rest);
        let block = |item: &Item| {
            let widest = node(item).map_or(1, |node| {
                let mark = if is_stepped && !node.is_skipped() { 2 } else { 0 };
                let others = [caption::tag(node), caption::crossing(node).unwrap_or_default()];
                others
                    .iter()
                    .map(|text| text.width())
                    .fold(caption::body(node).width() + mark, Ord::max)
            });
            Block { width: widest, children: item.children.clone() }
        };
        let blocks: Vec<Block> = items.iter().map(block).collect();
        let by_ply = (0..items.len()).into_group_map_by(|&id| items[id].ply);
        let ply = |(_, ids): (usize, Vec<usize>)| {
            let nodes = || ids.iter().filter_map(|&id| node(&items[id]));
            let has_tags = nodes().any(|node| !caption::tag(node).is_empty());
            let has_crossings = nodes().any(|node| caption::crossing(node).is_some());
            Ply { items: ids, has_tags, has_crossings }
        };
        let plies: Vec<Ply> = by_ply.into_iter().sorted().map(ply).collect();
        let rows = |ply: &Ply| 2 + usize::from(ply.has_tags) + usize::from(ply.has_crossings);
        if plies.iter().map(rows).sum::<usize>() - 1 > page.lines {
            return None;
        }
        let gaps: &[usize] = if is_stepped { &[1] } else { &[2, 1] };
        let mut layouts = gaps.iter().map(|&gap| layout(&blocks, gap));
        let centres = layouts.find(|layout| layout.width <= page.columns)?.centres;
        Some(Diagram { centres, plies })
    }

    pub fn draw(&self, record: &Record, items: &[Item], current: Option<usize>) -> Lines {
        let mut lines = Lines::new();
        for ply in &self.plies {
            let row = |text: &dyn Fn(&Item, &NodeRecord) -> Styled| {
                let text = |id: usize| text(&items[id], &record.nodes[items[id].node]);
                place(ply.items.iter().map(|&id| (self.centres[id], text(id))))
            };
            if ply.has_tags {
                lines.push(row(&|item, node| match caption::tag(node) {
                    _ if item.is_rest => paint(Role::Faint, "│"),
                    _ if item.ply == 0 && caption::tag(node).is_empty() => Styled::default(),
                    tag if tag.is_empty() => stem(node),
                    tag => caption::painted(node, &tag),
                }));
            }
            lines.push(row(&|item, node| match item.is_rest {
                true => paint(Role::Faint, "…"),
                false => caption::marked(node, current == Some(item.node)),
            }));
            if ply.has_crossings {
                lines.push(row(&|item, node| match caption::crossing(node) {
                    _ if item.children.is_empty() => Styled::default(),
                    Some(crossing) => paint(Role::Cut, &crossing),
                    None => stem(node),
                }));
            }
            let bars = ply.items.iter().filter_map(|&id| self.bar(record, items, id));
            lines.extend(Some(place(bars)).filter(|line| line.width() > 0));
        }
        lines
    }

    /// The line that joins item `id` to its children, and the centre of that line.
    fn bar(&self, record: &Record, items: &[Item], id: usize) -> Option<(usize, Styled)> {
        let (above, children) = (self.centres[id], &items[id].children);
        let (first, last) = (self.centres[*children.first()?], self.centres[*children.last()?]);
        let node = |id: usize| &record.nodes[items[id].node];
        let best = children.iter().find(|&&child| !items[child].is_rest && node(child).is_best);
        let best = best.map(|&child| self.centres[child]);
        let heavy = best.map_or(0..0, |best| best.min(above)..best.max(above));
        let stroke = |is_there: bool, is_heavy: bool| match (is_there, is_heavy) {
            (false, _) => Stroke::None,
            (true, false) => Stroke::Light,
            (true, true) => Stroke::Heavy,
        };
        let cell = |x: usize| {
            let child = children.iter().find(|&&child| self.centres[child] == x);
            let is_cut = child.is_some_and(|&child| match items[child].is_rest {
                true => node(child).cutoff.is_some(),
                false => node(child).fate == Fate::Pruned,
            });
            let arms = [
                stroke(x == above, best.is_some()),
                stroke(child.is_some(), best == Some(x)),
                stroke(x > first, x > first && heavy.contains(&(x - 1))),
                stroke(x < last, heavy.contains(&x)),
            ];
            match () {
                () if is_cut => (Role::Cut, '╳'),
                () if arms.contains(&Stroke::Heavy) => (Role::Best, junction(arms)),
                () if node(id).fate == Fate::Entered => (Role::Plain, junction(arms)),
                () => (Role::Faint, junction(arms)),
            }
        };
        Some((first + (last + 1 - first) / 2, (first..=last).map(cell).collect()))
    }
}

fn stem(node: &NodeRecord) -> Styled {
    caption::painted(node, if node.is_best { "┃" } else { "│" })
}

/// Texts around their centres, from left to right.
fn place(texts: impl Iterator<Item = (usize, Styled)>) -> Styled {
    texts.filter(|(_, text)| text.width() > 0).fold(Styled::default(), |line, (centre, text)| {
        let gap = centre.saturating_sub(text.width() / 2 + line.width());
        line.then(" ".repeat(gap)).then(text)
    })
}

/// The character with these arms: up, down, left and right. The heavy ones are always a pair.
fn junction(arms: [Stroke; 4]) -> char {
    const JUNCTIONS: [(&str, char); 24] = [
        ("..ll", '─'),
        ("..HH", '━'),
        ("ll..", '│'),
        ("HH..", '┃'),
        (".l.l", '┌'),
        (".H.H", '┏'),
        (".ll.", '┐'),
        (".HH.", '┓'),
        (".lll", '┬'),
        (".lHH", '┯'),
        (".HHl", '┱'),
        (".HlH", '┲'),
        ("l.ll", '┴'),
        ("H.Hl", '┹'),
        ("H.lH", '┺'),
        ("llll", '┼'),
        ("HHll", '╂'),
        ("HlHl", '╃'),
        ("HllH", '╄'),
        ("ll.l", '├'),
        ("HH.l", '┠'),
        ("Hl.H", '┡'),
        ("lll.", '┤'),
        ("HHl.", '┨'),
    ];
    let code = arms.map(|stroke| b".lH"[stroke as usize]);
    JUNCTIONS.iter().find(|(name, _)| name.as_bytes() == code).map_or('┼', |(_, c)| *c)
}
