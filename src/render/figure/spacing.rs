//! The two ways to set a tree: as in a book, or packed so that the type on a slide can be large.

use super::legend::{Legend, NodeOutline, Notes};
use super::marks::{
    self, Anchor, MEDIUM, MarkRole, Point, ROW, SMALL, SceneMark, half_width, writing,
};
use super::text::width;

/// On a slide: half the width of a triangle, the room between it and its notes, and the distance
/// from one line of notes to the next.
const SLIM_HALF_WIDTH: i32 = 13;
const SPACE: i32 = 3;
const LEADING: i32 = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// A node has α and β on its left, and its value on its right.
    Book,
    /// A node has all its notes on its right, one under the other.
    Slide,
}

/// The room that a node needs on its row.
#[derive(Clone, Copy)]
pub struct Room {
    /// The width of what stands evenly around its centre.
    pub centred: i32,
    /// How far anything else reaches to the right of its centre.
    pub right: i32,
}

impl Room {
    /// The room that is enough for either.
    pub fn or(self, other: Room) -> Room {
        Room { centred: self.centred.max(other.centred), right: self.right.max(other.right) }
    }

    /// How far it reaches past the right end of what is centred.
    pub fn overhang(self) -> i32 {
        (self.right - self.centred / 2).max(0)
    }
}

impl Spacing {
    fn pick(self, in_book: i32, on_slide: i32) -> i32 {
        if self == Spacing::Book { in_book } else { on_slide }
    }

    /// The room around the whole tree.
    pub fn margin(self) -> i32 {
        self.pick(12, 3)
    }

    /// The least room between two neighbours.
    pub fn gap(self) -> i32 {
        self.pick(7, 3)
    }

    /// The room that sets the leaves of one node apart from those of the next.
    pub fn between_families(self) -> i32 {
        self.pick(12, 6)
    }

    /// The font size of a row's heading.
    pub fn heading_size(self) -> i32 {
        self.pick(SMALL, MEDIUM)
    }

    /// The room between the headings and the tree.
    pub fn after_headings(self) -> i32 {
        self.pick(16, 0)
    }

    /// The height of an edge that runs so far `across`. Edges that fan out far get more height, so
    /// that they stay apart.
    pub fn drop(self, across: i32, has_weight: bool) -> i32 {
        let least = if has_weight { self.pick(64, 50) } else { self.pick(48, 30) };
        (least / 2 + across / self.pick(5, 12)).clamp(least, 240)
    }

    /// The room that a node needs while it holds `notes`.
    pub fn room(self, legend: &Legend, notes: &Notes) -> Room {
        if self == Spacing::Book || legend.outline == NodeOutline::Box {
            return Room { centred: marks::row_width(legend, notes), right: 0 };
        }
        let half_width = slim_half_width(legend);
        let label = if legend.label.is_empty() { 0 } else { width(&legend.label, MEDIUM) + SPACE };
        let widest = stacked(notes).iter().map(|(_, text)| width(text, MEDIUM)).max().unwrap_or(0);
        Room {
            centred: (2 * (half_width + label)).max(marks::weight_width(legend)),
            right: half_width + SPACE + widest,
        }
    }

    /// The marks of a node whose top edge has its middle at `place`.
    pub fn node(self, legend: &Legend, place: Point) -> Vec<SceneMark> {
        if self == Spacing::Book || legend.outline == NodeOutline::Box {
            return marks::node(legend, place);
        }
        let (x, top) = place;
        let half_width = slim_half_width(legend);
        let mut all = Vec::from(marks::body(legend, place, half_width));
        let before = (x - half_width - SPACE, top + ROW / 2 + 4);
        all.push(writing(MarkRole::Label, legend.ink, before, Anchor::End, MEDIUM, &legend.label));
        for (line, (role, text)) in (0..).zip(stacked(&legend.notes)) {
            let after = (x + half_width + SPACE, top + 9 + line * LEADING);
            all.push(writing(role, legend.ink, after, Anchor::Start, MEDIUM, &text));
        }
        all
    }
}

/// Only an empty triangle can be slimmer than in a book.
fn slim_half_width(legend: &Legend) -> i32 {
    let is_triangle = matches!(legend.outline, NodeOutline::Up | NodeOutline::Down);
    if is_triangle && legend.inside.is_empty() { SLIM_HALF_WIDTH } else { half_width(legend) }
}

/// The lines beside a node on a slide, from the top: `≤ 2`, `α=3` and `β=2`.
fn stacked(Notes { value, bounds: [alpha, beta] }: &Notes) -> [(MarkRole, String); 3] {
    [
        (MarkRole::Value, value.clone()),
        (MarkRole::Bound, alpha.replace(" = ", "=")),
        (MarkRole::Bound, beta.replace(" = ", "=")),
    ]
}
