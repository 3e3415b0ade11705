//! The lines, shapes and texts that draw one node and the edge into it, and the room for them.

use super::legend::{Ink, Legend, NodeOutline, Notes};
use super::text::width;

/// In pixels from the top left.
pub type Point = (i32, i32);

/// The font sizes of values, of labels, and of bounds and weights.
pub const LARGE: i32 = 14;
pub const MEDIUM: i32 = 12;
pub const SMALL: i32 = 11;

/// The height of a row, and of an inner node.
pub const ROW: i32 = 30;

/// Half the least width of an inner node.
const HALF_WIDTH: i32 = 17;

/// The height of a leaf.
pub const LEAF: i32 = 24;

/// The room between a node and its notes.
const SPACE: i32 = 4;

/// How far along its edge a weight stands, in hundredths.
const WEIGHT_AT: i32 = 58;

pub struct SceneMark {
    pub role: MarkRole,
    pub ink: Ink,
    pub geometry: Geometry,
    /// A mark that is not shown keeps a place for the steps of a replay.
    pub is_shown: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarkRole {
    Edge,
    Strike,
    /// The white background behind a weight.
    Ground,
    Weight,
    Outline,
    Inside,
    Label,
    Value,
    Bound,
    Heading,
    Sentence,
    /// The name by which a sentence calls a node, its grey background, and the line to the node.
    Name,
    NameGround,
    Leader,
}

pub enum Geometry {
    Line(Point, Point),
    Polygon(Vec<Point>),
    Circle(Point, i32),
    Text(Writing),
}

pub struct Writing {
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

/// Half the width of a node's outline.
pub fn half_width(legend: &Legend) -> i32 {
    let least = if legend.outline == NodeOutline::Box { 14 } else { HALF_WIDTH };
    least.max(width(&legend.inside, LARGE) / 2 + 4)
}

/// The room that an inner node needs on each side of its outline.
pub fn side_room(legend: &Legend, notes: &Notes) -> i32 {
    let bounds = notes.bounds.iter().map(|line| width(line, SMALL));
    let others = [width(&legend.label, MEDIUM), width(&notes.value, LARGE)];
    bounds.chain(others).max().unwrap_or(0) + SPACE
}

/// The room that a node needs on its row.
pub fn row_width(legend: &Legend, notes: &Notes) -> i32 {
    let node = match legend.outline {
        NodeOutline::Box => (2 * half_width(legend)).max(width(&legend.label, MEDIUM)),
        _ => 2 * (half_width(legend) + side_room(legend, notes) + SPACE),
    };
    node.max(weight_width(legend))
}

/// The room that a node needs on its row for its weight. Edges are closer together where that stands.
pub fn weight_width(legend: &Legend) -> i32 {
    (width(&legend.weight, SMALL) + 8) * 100 / WEIGHT_AT
}

/// How far a node reaches down from the top of its row.
pub fn height_of(legend: &Legend) -> i32 {
    match legend.outline {
        NodeOutline::Box if legend.label.is_empty() => LEAF,
        NodeOutline::Box => LEAF + MEDIUM + 6,
        _ => ROW,
    }
}

pub fn writing(
    role: MarkRole,
    ink: Ink,
    at: Point,
    anchor: Anchor,
    size: i32,
    content: &str,
) -> SceneMark {
    let geometry = Geometry::Text(Writing { at, anchor, size, content: content.to_owned() });
    SceneMark { role, ink, geometry, is_shown: !content.is_empty() }
}

pub fn rectangle((x, top): Point, half_width: i32, height: i32) -> Geometry {
    let left = x - half_width;
    let right = x + half_width;
    let bottom = top + height;
    Geometry::Polygon(vec![(left, top), (right, top), (right, bottom), (left, bottom)])
}

/// The edge into a node, with the strokes that strike it out and with its weight.
pub fn edge(legend: &Legend, from: Point, to: Point) -> Vec<SceneMark> {
    let ink = legend.ink;
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let mut marks = vec![SceneMark {
        role: MarkRole::Edge,
        ink,
        geometry: Geometry::Line(from, to),
        is_shown: true,
    }];
    let middle = along(from, to, if legend.weight.is_empty() { 72 } else { 86 });
    marks.extend(strokes(middle, dx, dy).map(|geometry| SceneMark {
        role: MarkRole::Strike,
        ink: Ink::Plain,
        geometry,
        is_shown: legend.is_struck,
    }));
    if !legend.weight.is_empty() {
        let (x, y) = along(from, to, WEIGHT_AT);
        let geometry = rectangle((x, y - 7), width(&legend.weight, SMALL) / 2 + 1, 14);
        marks.push(SceneMark { role: MarkRole::Ground, ink, geometry, is_shown: true });
        marks.push(writing(
            MarkRole::Weight,
            ink,
            (x, y + 4),
            Anchor::Middle,
            SMALL,
            &legend.weight,
        ));
    }
    marks
}

/// Two short strokes across an edge that runs by `dx` and `dy`.
fn strokes((x, y): Point, dx: i32, dy: i32) -> [Geometry; 2] {
    let angle = f64::from(dy).atan2(f64::from(dx));
    let [ahead_x, ahead_y] = offset(angle, 2.4);
    let [across_y, across_x] = offset(angle, 6.5);
    [(x - ahead_x, y - ahead_y), (x + ahead_x, y + ahead_y)]
        .map(|(x, y)| Geometry::Line((x - across_x, y + across_y), (x + across_x, y - across_y)))
}

/// The outline of a node whose top edge has its middle at `(x, top)`, and the text inside it.
pub fn body(legend: &Legend, (x, top): Point, half_width: i32) -> [SceneMark; 2] {
    let ink = legend.ink;
    let left = x - half_width;
    let right = x + half_width;
    let middle = top + ROW / 2;
    let bottom = top + ROW;
    // The baseline and the font size are those of the text inside.
    let (geometry, baseline, size) = match legend.outline {
        NodeOutline::Up => {
            (Geometry::Polygon(vec![(x, top), (right, bottom), (left, bottom)]), 25, MEDIUM)
        }
        NodeOutline::Down => {
            (Geometry::Polygon(vec![(left, top), (right, top), (x, bottom)]), 14, MEDIUM)
        }
        NodeOutline::Circle => (Geometry::Circle((x, middle), ROW / 2), 19, MEDIUM),
        NodeOutline::Hexagon => {
            let upper = [(left, middle), (left + 8, top), (right - 8, top)];
            let lower = [(right, middle), (right - 8, bottom), (left + 8, bottom)];
            (Geometry::Polygon([upper, lower].concat()), 20, LARGE)
        }
        NodeOutline::Box => (rectangle((x, top), half_width, LEAF), 17, LARGE),
    };
    [
        SceneMark { role: MarkRole::Outline, ink, geometry, is_shown: true },
        writing(MarkRole::Inside, ink, (x, top + baseline), Anchor::Middle, size, &legend.inside),
    ]
}

/// A node whose top edge has its middle at `(x, top)`, with its label and its notes.
pub fn node(legend: &Legend, (x, top): Point) -> Vec<SceneMark> {
    let ink = legend.ink;
    let half_width = half_width(legend);
    let mut marks = Vec::from(body(legend, (x, top), half_width));
    if legend.outline == NodeOutline::Box {
        let under = (x, top + LEAF + MEDIUM + 2);
        marks.push(writing(MarkRole::Label, ink, under, Anchor::Middle, MEDIUM, &legend.label));
        return marks;
    }
    let before = x - half_width - SPACE;
    let after = x + half_width + SPACE;
    let middle = top + ROW / 2;
    let Notes { value, bounds: [alpha, beta] } = &legend.notes;
    let baseline = if legend.label.is_empty() { middle + 5 } else { top + ROW - 2 };
    marks.extend([
        writing(MarkRole::Label, ink, (after, top + 11), Anchor::Start, MEDIUM, &legend.label),
        writing(MarkRole::Value, ink, (after, baseline), Anchor::Start, LARGE, value),
        writing(MarkRole::Bound, ink, (before, middle - 3), Anchor::End, SMALL, alpha),
        writing(MarkRole::Bound, ink, (before, middle + 11), Anchor::End, SMALL, beta),
    ]);
    marks
}

/// The point `percent` of the way from `from` to `to`.
fn along(from: Point, to: Point, percent: i32) -> Point {
    (from.0 + (to.0 - from.0) * percent / 100, from.1 + (to.1 - from.1) * percent / 100)
}

/// A step of `length` in the direction of `angle`, in whole pixels.
#[allow(clippy::cast_possible_truncation)]
fn offset(angle: f64, length: f64) -> [i32; 2] {
    [angle.cos(), angle.sin()].map(|part| (part * length).round() as i32)
}
