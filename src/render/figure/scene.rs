//! Where everything in a figure stands, in pixels from the top left.
//!
//! Each ply has a row. A node's notes stay within the height of its row, and edges run only between
//! rows, so that no edge crosses a node or a note.

use super::columns::columns;
use super::legend::{Ink, Legend, NodeOutline, Notes};
use super::marks::{self, Anchor, LARGE, MarkRole, Point, ROW, SceneMark, writing};
use super::spacing::Spacing;
use super::text::width;
use crate::report::Record;
use itertools::Itertools;

/// The room around a caption.
pub const MARGIN: i32 = 12;

pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// Who moves in each row, where that is the same for the whole row; and any sentence below.
    pub headings: Vec<SceneMark>,
    /// The marks of each node, with those of the edge into it.
    pub nodes: Vec<Vec<SceneMark>>,
    /// The tags of the nodes that a sentence names. They lie over all else.
    pub names: Vec<SceneMark>,
    /// The middle of each node's top edge.
    pub places: Vec<Point>,
    pub outlines: Vec<NodeOutline>,
}

impl Scene {
    /// `passing` has the notes that a node holds at some time, for which there must be room too.
    pub fn new(record: &Record, legends: &[Legend], passing: &[(usize, &Notes)]) -> Scene {
        Scene::spaced(record, legends, passing, Spacing::Book)
    }

    pub fn spaced(
        record: &Record,
        legends: &[Legend],
        passing: &[(usize, &Notes)],
        spacing: Spacing,
    ) -> Scene {
        let mut rooms = legends.iter().map(|one| spacing.room(one, &one.notes)).collect_vec();
        for (id, notes) in passing {
            rooms[*id] = rooms[*id].or(spacing.room(&legends[*id], notes));
        }
        let columns = columns(record, &rooms, spacing);
        let margin = spacing.margin();
        let size = spacing.heading_size();
        let headings = row_headings(record);
        let widest_heading = headings.iter().map(|(_, name)| width(name, size)).max();
        let left = margin + widest_heading.map_or(0, |width| width + spacing.after_headings());
        let xs = columns.centres.iter().map(|centre| left + centre).collect_vec();
        let tops = row_tops(record, legends, &xs, spacing);
        let places = record.nodes.iter().zip(xs).map(|(node, x)| (x, tops[node.ply])).collect_vec();

        let bottoms = legends.iter().zip(&places).map(|(one, (_, y))| y + marks::height_of(one));
        let headings = headings.into_iter().map(|(ply, name)| {
            let at = (margin, tops[ply] + ROW / 2 + 4);
            writing(MarkRole::Heading, Ink::Plain, at, Anchor::Start, size, &name)
        });
        let nodes = record.nodes.iter().enumerate().map(|(id, node)| {
            node_marks(&legends[id], places[id], node.parent.map(|parent| places[parent]), spacing)
        });
        Scene {
            width: left + columns.width + margin,
            height: bottoms.max().unwrap_or(0) + margin,
            headings: headings.collect(),
            nodes: nodes.collect(),
            names: Vec::new(),
            outlines: legends.iter().map(|legend| legend.outline).collect(),
            places,
        }
    }

    /// The scene with `lines` under the tree, in a space of `rows` lines.
    pub fn captioned(mut self, lines: &[String], rows: usize) -> Scene {
        self.headings.extend(lines.iter().enumerate().map(|(row, line)| {
            writing(
                MarkRole::Sentence,
                Ink::Plain,
                (MARGIN, baseline(self.height, row)),
                Anchor::Start,
                LARGE,
                line,
            )
        }));
        Scene { height: baseline(self.height, rows.saturating_sub(1)) + MARGIN, ..self }
    }

    pub fn marks(&self) -> impl Iterator<Item = &SceneMark> {
        self.headings.iter().chain(self.nodes.iter().flatten()).chain(&self.names)
    }
}

/// The marks of a node at `place`, after those of the edge from its `parent`.
fn node_marks(
    legend: &Legend,
    place: Point,
    parent: Option<Point>,
    spacing: Spacing,
) -> Vec<SceneMark> {
    let edge = parent.map(|(x, top)| marks::edge(legend, (x, top + ROW), place));
    edge.into_iter().flatten().chain(spacing.node(legend, place)).collect()
}

/// Who moves at each ply, or nothing if some ply has more than one mover.
fn row_headings(record: &Record) -> Vec<(usize, String)> {
    let turns = record.nodes.iter().filter_map(|node| Some((node.ply, node.turn()?)));
    let rows = turns.into_group_map().into_iter().sorted_by_key(|(ply, _)| *ply);
    let headings = rows.map(|(ply, turns)| {
        let turn = turns.into_iter().all_equal_value().ok()?;
        Some((ply, turn.to_string().to_uppercase()))
    });
    headings.collect::<Option<_>>().unwrap_or_default()
}

/// The top of each row.
fn row_tops(record: &Record, legends: &[Legend], xs: &[i32], spacing: Spacing) -> Vec<i32> {
    let mut drops = vec![0; record.nodes.iter().map(|node| node.ply).max().unwrap_or(0)];
    for (id, node) in record.nodes.iter().enumerate() {
        let Some(parent) = node.parent else { continue };
        let drop = spacing.drop((xs[id] - xs[parent]).abs(), !legends[id].weight.is_empty());
        drops[node.ply - 1] = drop.max(drops[node.ply - 1]);
    }
    let below = drops.into_iter().scan(spacing.margin(), |top, drop| {
        *top += ROW + drop;
        Some(*top)
    });
    [spacing.margin()].into_iter().chain(below).collect()
}

/// Where the text of `row` stands, in a caption that starts at `top`.
fn baseline(top: i32, row: usize) -> i32 {
    top + (LARGE + 5) * i32::try_from(row + 1).unwrap_or(0)
}
