//! A scene as SVG. Styles are attributes, so that the figure looks the same in any page or editor.

use super::legend::{Ink, NodeOutline};
use super::marks::{Anchor, Geometry, MarkRole, SceneMark, Writing};
use super::scene::Scene;
use super::stills;
use super::text::xml;
use crate::base::Fault;
use crate::report::Drawing;
use itertools::Itertools;

pub const FONTS: &str = "Helvetica, Arial, 'DejaVu Sans', sans-serif";

/// Grey enough to stand back, and dark enough to read.
pub const GREY: &str = "#767676";

pub fn document(drawing: &Drawing) -> Result<String, Fault> {
    let (scene, title) = stills::shown(drawing)?;
    Ok(element(&scene, &title, HiddenMarks::Dropped))
}

/// What becomes of the marks that are not shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HiddenMarks {
    Dropped,
    /// The player shows them as the search goes on.
    Kept,
}

/// An `svg` element with one group for each node, in their order.
pub fn element(scene: &Scene, title: &str, hidden: HiddenMarks) -> String {
    let Scene { width, height, .. } = scene;
    let mut nodes = scene.nodes.iter().zip(&scene.outlines).map(|(marks, outline)| {
        let class = match (outline, hidden) {
            (NodeOutline::Up, HiddenMarks::Kept) => "node max",
            (NodeOutline::Down, HiddenMarks::Kept) => "node min",
            _ => "node",
        };
        group(class, marks, hidden)
    });
    let names =
        if scene.names.is_empty() { String::new() } else { group("names", &scene.names, hidden) };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONTS}\" \
         stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}{}{names}</svg>\n",
        xml(title),
        group("headings", &scene.headings, hidden),
        nodes.join(""),
    )
}

fn group(class: &str, marks: &[SceneMark], hidden: HiddenMarks) -> String {
    let kept = marks.iter().filter(|mark| mark.is_shown || hidden == HiddenMarks::Kept);
    format!("<g class=\"{class}\">\n{}</g>\n", kept.map(mark).join(""))
}

fn mark(mark: &SceneMark) -> String {
    let hidden = if mark.is_shown { "" } else { " visibility=\"hidden\"" };
    let common = format!("class=\"{}\" {}{hidden}", class(mark.role), paint(mark));
    match &mark.geometry {
        Geometry::Line((x1, y1), (x2, y2)) => {
            format!("<line x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\" {common}/>\n")
        }
        Geometry::Polygon(points) => {
            let points = points.iter().map(|(x, y)| format!("{x},{y}")).join(" ");
            format!("<polygon points=\"{points}\" {common}/>\n")
        }
        Geometry::Circle((x, y), r) => {
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{r}\" {common}/>\n")
        }
        Geometry::Text(Writing { at: (x, y), anchor, size, content }) => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let place = format!("x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\"");
            format!("<text {place} font-size=\"{size}\" {common}>{}</text>\n", xml(content))
        }
    }
}

fn class(role: MarkRole) -> &'static str {
    match role {
        MarkRole::Edge => "edge",
        MarkRole::Strike => "strike",
        MarkRole::Ground => "ground",
        MarkRole::Weight => "weight",
        MarkRole::Outline => "outline",
        MarkRole::Inside => "inside",
        MarkRole::Label => "label",
        MarkRole::Value => "value",
        MarkRole::Bound => "bound",
        MarkRole::Heading => "heading",
        MarkRole::Sentence => "sentence",
        MarkRole::Name => "name",
        MarkRole::NameGround => "name-ground",
        MarkRole::Leader => "leader",
    }
}

fn paint(mark: &SceneMark) -> String {
    let colour = if mark.ink == Ink::Faint { GREY } else { "#000" };
    let line = match mark.ink {
        Ink::Plain => "stroke-width=\"1.1\"",
        Ink::Bold => "stroke-width=\"2.8\"",
        Ink::Faint => "stroke-width=\"1\" stroke-dasharray=\"2.5 3.5\"",
    };
    match mark.role {
        MarkRole::Edge | MarkRole::Leader => format!("stroke=\"{colour}\" {line}"),
        MarkRole::Outline => format!("fill=\"#fff\" stroke=\"{colour}\" {line}"),
        MarkRole::Strike => format!("stroke=\"{colour}\" stroke-width=\"1.6\""),
        MarkRole::Ground => "fill=\"#fff\"".to_owned(),
        MarkRole::NameGround => "fill=\"#e0e0e0\"".to_owned(),
        MarkRole::Label => format!("fill=\"{colour}\" font-style=\"italic\""),
        _ => format!("fill=\"{colour}\""),
    }
}
