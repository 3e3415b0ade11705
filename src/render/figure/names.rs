//! The names that a sentence gives to nodes, as tags under those nodes in a still picture.

use super::legend::{Ink, Legend};
use super::marks::{
    self, Anchor, Geometry, MEDIUM, MarkRole, Point, SceneMark, rectangle, writing,
};
use super::scene::Scene;
use super::text::width;
use crate::render::words::name;
use crate::report::Record;
use itertools::Itertools;

const HEIGHT: i32 = 14;

/// The least room between a tag and its node, or another tag.
const SPACE: i32 = 2;

pub struct NameTag {
    name: String,
    /// The middle of the node's bottom edge.
    node: Point,
    /// The middle of the tag's top edge.
    at: Point,
    half_width: i32,
}

/// A tag for each of the `named` nodes. One that would cover an earlier tag moves further down.
pub fn tags(record: &Record, legends: &[Legend], scene: &Scene, named: &[usize]) -> Vec<NameTag> {
    let in_need = named.iter().copied().unique().filter(|&id| !has_own_label(record, id));
    let mut tags: Vec<NameTag> = Vec::new();
    for id in in_need.sorted_by_key(|&id| scene.places[id]) {
        let (x, top) = scene.places[id];
        let bottom = top + marks::height_of(&legends[id]);
        let name = name(record, id);
        let half_width = width(&name, MEDIUM) / 2 + 1;
        let within_scene = x.min(scene.width - half_width - 1).max(half_width + 1);
        let at = (within_scene, bottom + SPACE);
        let mut tag = NameTag { name, node: (x, bottom), at, half_width };
        while tags.iter().any(|earlier| earlier.meets(&tag)) {
            tag.at.1 += HEIGHT + SPACE;
        }
        tags.push(tag);
    }
    tags
}

/// Whether the drawing shows a label at this node and at no other, so that it needs no tag.
fn has_own_label(record: &Record, id: usize) -> bool {
    let label = &record.nodes[id].tag.label;
    label.is_some() && record.nodes.iter().filter(|node| node.tag.label == *label).count() == 1
}

/// The marks of `tags`. The lines come first, so that none runs through a name.
pub fn marks(tags: &[NameTag]) -> Vec<SceneMark> {
    tags.iter().map(NameTag::leader).chain(tags.iter().flat_map(NameTag::plate)).collect()
}

impl NameTag {
    /// The height that a scene needs to hold it.
    pub fn reach(&self) -> i32 {
        self.at.1 + HEIGHT + SPACE
    }

    fn meets(&self, other: &NameTag) -> bool {
        let across = (self.at.0 - other.at.0).abs();
        let down = (self.at.1 - other.at.1).abs();
        across < self.half_width + other.half_width + SPACE && down < HEIGHT + SPACE
    }

    /// The line from the node to a tag that has moved down.
    fn leader(&self) -> SceneMark {
        let (x, bottom) = self.node;
        SceneMark {
            role: MarkRole::Leader,
            ink: Ink::Plain,
            geometry: Geometry::Line(self.node, (x, self.at.1)),
            is_shown: self.at.1 > bottom + SPACE,
        }
    }

    fn plate(&self) -> [SceneMark; 2] {
        let (x, top) = self.at;
        let geometry = rectangle(self.at, self.half_width, HEIGHT);
        let baseline = (x, top + HEIGHT - 4);
        [
            SceneMark { role: MarkRole::NameGround, ink: Ink::Plain, geometry, is_shown: true },
            writing(MarkRole::Name, Ink::Plain, baseline, Anchor::Middle, MEDIUM, &self.name),
        ]
    }
}
