//! A scene as SVG. Styles are attributes, so that the figure looks the same in any page or editor.

use super::legend::{Ink, Outline};
use super::scene::{Anchor, Form, Mark, Role, Scene, Text};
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
    Ok(element(&scene, &title, false))
}

/// One group for each node, in their order. `is_replayed` keeps the marks that are not shown.
pub fn element(scene: &Scene, title: &str, is_replayed: bool) -> String {
    let Scene { width, height, .. } = scene;
    let group = |class: &str, marks: &[Mark]| {
        let kept = marks.iter().filter(|mark| mark.is_shown || is_replayed);
        format!("<g class=\"{class}\">\n{}</g>\n", kept.map(mark).join(""))
    };
    let node = |(marks, outline): (&Vec<Mark>, &Outline)| match outline {
        Outline::Up if is_replayed => group("node max", marks),
        Outline::Down if is_replayed => group("node min", marks),
        _ => group("node", marks),
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONTS}\" \
         stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}{}</svg>\n",
        xml(title),
        group("headings", &scene.headings),
        scene.nodes.iter().zip(&scene.outlines).map(node).join(""),
    )
}

fn mark(mark: &Mark) -> String {
    let hidden = if mark.is_shown { "" } else { " visibility=\"hidden\"" };
    let common = format!("class=\"{}\" {}{hidden}", class(mark.role), paint(mark));
    match &mark.form {
        Form::Line((x1, y1), (x2, y2)) => {
            format!("<line x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\" {common}/>\n")
        }
        Form::Polygon(points) => {
            let points = points.iter().map(|(x, y)| format!("{x},{y}")).join(" ");
            format!("<polygon points=\"{points}\" {common}/>\n")
        }
        Form::Circle((x, y), r) => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{r}\" {common}/>\n"),
        Form::Text(Text { at: (x, y), anchor, size, content }) => {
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

fn class(role: Role) -> &'static str {
    match role {
        Role::Edge => "edge",
        Role::Strike => "strike",
        Role::Ground => "ground",
        Role::Weight => "weight",
        Role::Outline => "outline",
        Role::Inside => "inside",
        Role::Label => "label",
        Role::Value => "value",
        Role::Bound => "bound",
        Role::Heading => "heading",
        Role::Sentence => "sentence",
    }
}

fn paint(mark: &Mark) -> String {
    let colour = if mark.ink == Ink::Faint { GREY } else { "#000" };
    let line = match mark.ink {
        Ink::Plain => "stroke-width=\"1.1\"",
        Ink::Bold => "stroke-width=\"2.8\"",
        Ink::Faint => "stroke-width=\"1\" stroke-dasharray=\"2.5 3.5\"",
    };
    match mark.role {
        Role::Edge => format!("stroke=\"{colour}\" {line}"),
        Role::Outline => format!("fill=\"#fff\" stroke=\"{colour}\" {line}"),
        Role::Strike => format!("stroke=\"{colour}\" stroke-width=\"1.6\""),
        Role::Ground => "fill=\"#fff\"".to_owned(),
        Role::Label => format!("fill=\"{colour}\" font-style=\"italic\""),
        _ => format!("fill=\"{colour}\""),
    }
}
