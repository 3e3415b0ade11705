//! Where everything in a figure stands, in pixels from the top left.
//!
//! Each ply has a row. A node's notes stay within the height of its row, and edges run only between
//! rows, so that no edge crosses a node or a note.

use super::columns::columns;
use super::legend::{Ink, Legend, Notes, Outline};
use super::text::width;
use crate::report::Record;
use crate::tree::Turn;
use itertools::Itertools;

pub type Point = (i32, i32);

/// The font sizes of values, of labels, and of bounds and weights.
pub const LARGE: i32 = 14;
pub const MEDIUM: i32 = 12;
pub const SMALL: i32 = 11;

/// The height of a row and of an inner node, and half that node's width.
pub const ROW: i32 = 30;
const REACH: i32 = 17;

/// The height of a leaf.
pub const LEAF: i32 = 24;

pub const MARGIN: i32 = 12;

/// The room between a node and its notes.
const SPACE: i32 = 4;

/// How far along its edge a weight stands, in hundredths.
const WEIGHT_AT: i32 = 58;

pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// Who moves in each row, where that is the same for the whole row; and any sentence below.
    pub headings: Vec<Mark>,
    /// The marks of each node, with those of the edge into it.
    pub nodes: Vec<Vec<Mark>>,
    /// The middle of each node's top edge.
    pub places: Vec<Point>,
    pub outlines: Vec<Outline>,
}

pub struct Mark {
    pub role: Role,
    pub ink: Ink,
    pub form: Form,
    /// A mark that is not shown keeps a place for the steps of a replay.
    pub is_shown: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Edge,
    Strike,
    /// The white under a weight.
    Ground,
    Weight,
    Outline,
    Inside,
    Label,
    Value,
    Bound,
    Heading,
    Sentence,
}

pub enum Form {
    Line(Point, Point),
    Polygon(Vec<Point>),
    Circle(Point, i32),
    Text(Text),
}

pub struct Text {
    /// On the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: i32,
    pub content: String,
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Scene {
    /// `passing` has the notes that a node holds at some time, for which there must be room too.
    pub fn new(record: &Record, legends: &[Legend], passing: &[(usize, &Notes)]) -> Scene {
        let mut widths: Vec<i32> = legends.iter().map(|one| breadth(one, &one.notes)).collect();
        for (id, notes) in passing {
            widths[*id] = widths[*id].max(breadth(&legends[*id], notes));
        }
        let (centres, whole) = columns(record, &widths);
        let names = headings(record);
        let left =
            MARGIN + names.iter().map(|(_, name)| width(name, SMALL) + 16).max().unwrap_or(0);
        let xs = centres.iter().map(|centre| left + centre).collect_vec();
        let tops = tops(record, legends, &xs);
        let top = |id: usize| (xs[id], tops[record.nodes[id].ply]);
        let marks = |(id, legend): (usize, &Legend)| {
            let foot = |parent: usize| (xs[parent], top(parent).1 + ROW);
            let edge = record.nodes[id].parent.map(|parent| edge(legend, foot(parent), top(id)));
            edge.into_iter().flatten().chain(node(legend, top(id))).collect()
        };
        let bottom = |(id, legend): (usize, &Legend)| top(id).1 + depth(legend);
        let heading = |(ply, name): (usize, String)| {
            let at = (MARGIN, tops[ply] + ROW / 2 + 4);
            writing(Role::Heading, Ink::Plain, at, Anchor::Start, SMALL, &name)
        };
        Scene {
            width: left + whole + MARGIN,
            height: legends.iter().enumerate().map(bottom).max().unwrap_or(0) + MARGIN,
            places: (0..legends.len()).map(top).collect(),
            outlines: legends.iter().map(|legend| legend.outline).collect(),
            headings: names.into_iter().map(heading).collect(),
            nodes: legends.iter().enumerate().map(marks).collect(),
        }
    }

    /// The scene with `lines` under the tree, in a space of `rows` lines that is `width` wide.
    pub fn captioned(mut self, lines: &[String], rows: usize, width: i32) -> Scene {
        let baseline = |row: usize| self.height + (LARGE + 5) * i32::try_from(row + 1).unwrap_or(0);
        self.headings.extend(lines.iter().enumerate().map(|(row, line)| {
            writing(Role::Sentence, Ink::Plain, (MARGIN, baseline(row)), Anchor::Start, LARGE, line)
        }));
        Scene { width, height: baseline(rows.saturating_sub(1)) + MARGIN, ..self }
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.headings.iter().chain(self.nodes.iter().flatten())
    }
}

fn headings(record: &Record) -> Vec<(usize, String)> {
    let turns = record.nodes.iter().filter_map(|node| Some((node.ply, node.turn()?)));
    let name = |(ply, turns): (usize, Vec<Turn>)| {
        Some((ply, turns.into_iter().all_equal_value().ok()?.to_string().to_uppercase()))
    };
    let rows = turns.into_group_map().into_iter().sorted_by_key(|(ply, _)| *ply);
    rows.map(name).collect::<Option<_>>().unwrap_or_default()
}

/// The top of each row. Edges that fan out far get more height, so that they stay apart.
fn tops(record: &Record, legends: &[Legend], xs: &[i32]) -> Vec<i32> {
    let mut drops = vec![0; record.nodes.iter().map(|node| node.ply).max().unwrap_or(0)];
    for (id, node) in record.nodes.iter().enumerate() {
        let Some(parent) = node.parent else { continue };
        let least = if legends[id].weight.is_empty() { 48 } else { 64 };
        let drop = (least / 2 + (xs[id] - xs[parent]).abs() / 5).clamp(least, 240);
        drops[node.ply - 1] = drop.max(drops[node.ply - 1]);
    }
    let below = drops.into_iter().scan(MARGIN, |top, drop| {
        *top += ROW + drop;
        Some(*top)
    });
    [MARGIN].into_iter().chain(below).collect()
}

/// Half the width of a node's outline.
pub fn reach(legend: &Legend) -> i32 {
    let least = if legend.outline == Outline::Box { 14 } else { REACH };
    least.max(width(&legend.inside, LARGE) / 2 + 4)
}

/// The room that an inner node needs on each side of its outline.
pub fn flank(legend: &Legend, notes: &Notes) -> i32 {
    let bounds = notes.bounds.iter().map(|line| width(line, SMALL));
    let others = [width(&legend.label, MEDIUM), width(&notes.value, LARGE)];
    bounds.chain(others).max().unwrap_or(0) + SPACE
}

/// The room that a node needs on its row.
pub fn breadth(legend: &Legend, notes: &Notes) -> i32 {
    let node = match legend.outline {
        Outline::Box => (2 * reach(legend)).max(width(&legend.label, MEDIUM)),
        _ => 2 * (reach(legend) + flank(legend, notes) + SPACE),
    };
    // Edges are closer together where their weights stand.
    node.max((width(&legend.weight, SMALL) + 8) * 100 / WEIGHT_AT)
}

/// How far a node reaches down from the top of its row.
fn depth(legend: &Legend) -> i32 {
    match legend.outline {
        Outline::Box if legend.label.is_empty() => LEAF,
        Outline::Box => LEAF + MEDIUM + 6,
        _ => ROW,
    }
}

fn writing(role: Role, ink: Ink, at: Point, anchor: Anchor, size: i32, content: &str) -> Mark {
    let form = Form::Text(Text { at, anchor, size, content: content.to_owned() });
    Mark { role, ink, form, is_shown: !content.is_empty() }
}

fn rectangle((x, top): Point, reach: i32, height: i32) -> Form {
    let (left, right, bottom) = (x - reach, x + reach, top + height);
    Form::Polygon(vec![(left, top), (right, top), (right, bottom), (left, bottom)])
}

fn edge(legend: &Legend, from: Point, to: Point) -> Vec<Mark> {
    let (ink, (dx, dy)) = (legend.ink, (to.0 - from.0, to.1 - from.1));
    let along = |share: i32| (from.0 + dx * share / 100, from.1 + dy * share / 100);
    let mut marks =
        vec![Mark { role: Role::Edge, ink, form: Form::Line(from, to), is_shown: true }];
    let middle = along(if legend.weight.is_empty() { 72 } else { 86 });
    marks.extend(strokes(middle, dx, dy).map(|form| Mark {
        role: Role::Strike,
        ink: Ink::Plain,
        form,
        is_shown: legend.is_struck,
    }));
    if !legend.weight.is_empty() {
        let (x, y) = along(WEIGHT_AT);
        let form = rectangle((x, y - 7), width(&legend.weight, SMALL) / 2 + 1, 14);
        marks.push(Mark { role: Role::Ground, ink, form, is_shown: true });
        marks.push(writing(Role::Weight, ink, (x, y + 4), Anchor::Middle, SMALL, &legend.weight));
    }
    marks
}

/// Two short strokes across an edge that runs by `dx` and `dy`.
fn strokes((x, y): Point, dx: i32, dy: i32) -> [Form; 2] {
    let angle = f64::from(dy).atan2(f64::from(dx));
    #[allow(clippy::cast_possible_truncation)]
    let step = |length: f64| [angle.cos(), angle.sin()].map(|part| (part * length).round() as i32);
    let ([ahead_x, ahead_y], [across_y, across_x]) = (step(2.4), step(6.5));
    [(x - ahead_x, y - ahead_y), (x + ahead_x, y + ahead_y)]
        .map(|(x, y)| Form::Line((x - across_x, y + across_y), (x + across_x, y - across_y)))
}

fn node(legend: &Legend, (x, top): Point) -> Vec<Mark> {
    let (ink, reach, middle, bottom) = (legend.ink, reach(legend), top + ROW / 2, top + ROW);
    let (left, right) = (x - reach, x + reach);
    let (form, baseline, size) = match legend.outline {
        Outline::Up => (Form::Polygon(vec![(x, top), (right, bottom), (left, bottom)]), 25, MEDIUM),
        Outline::Down => (Form::Polygon(vec![(left, top), (right, top), (x, bottom)]), 14, MEDIUM),
        Outline::Circle => (Form::Circle((x, middle), ROW / 2), 19, MEDIUM),
        Outline::Hexagon => {
            let upper = [(left, middle), (left + 8, top), (right - 8, top)];
            let lower = [(right, middle), (right - 8, bottom), (left + 8, bottom)];
            (Form::Polygon([upper, lower].concat()), 20, LARGE)
        }
        Outline::Box => (rectangle((x, top), reach, LEAF), 17, LARGE),
    };
    let mut marks = vec![
        Mark { role: Role::Outline, ink, form, is_shown: true },
        writing(Role::Inside, ink, (x, top + baseline), Anchor::Middle, size, &legend.inside),
    ];
    if legend.outline == Outline::Box {
        let under = (x, top + LEAF + MEDIUM + 2);
        marks.push(writing(Role::Label, ink, under, Anchor::Middle, MEDIUM, &legend.label));
        return marks;
    }
    let (before, after) = (left - SPACE, right + SPACE);
    let Notes { value, bounds: [alpha, beta] } = &legend.notes;
    let baseline = if legend.label.is_empty() { middle + 5 } else { bottom - 2 };
    marks.extend([
        writing(Role::Label, ink, (after, top + 11), Anchor::Start, MEDIUM, &legend.label),
        writing(Role::Value, ink, (after, baseline), Anchor::Start, LARGE, value),
        writing(Role::Bound, ink, (before, middle - 3), Anchor::End, SMALL, alpha),
        writing(Role::Bound, ink, (before, middle + 11), Anchor::End, SMALL, beta),
    ]);
    marks
}
