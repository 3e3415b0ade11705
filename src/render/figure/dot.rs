//! A figure for Graphviz, which places the nodes itself.

use super::legend::{self, Ink, Legend, Outline};
use super::scene::{self, LARGE, LEAF, MEDIUM, ROW, SMALL};
use super::svg::GREY;
use super::text;
use crate::report::Drawing;
use itertools::Itertools;

pub fn document(drawing: &Drawing) -> String {
    let legends = legend::legends(drawing);
    let nodes = legends.iter().enumerate().map(|(id, legend)| node(id, legend));
    let edges = drawing.record.spots.iter().enumerate().flat_map(|(parent, spot)| {
        spot.children.iter().map(move |&child| (parent, child))
    });
    format!(
        "// {}.\n\
         digraph tree {{\n  \
           graph [ordering=out, splines=false, bgcolor=white, nodesep=0.12, ranksep={:.2}, pad=0.15]\n  \
           node [fontname=Helvetica, fixedsize=shape, margin=0]\n  \
           edge [fontname=Helvetica, fontsize={SMALL}, arrowhead=none]\n\
         {}{}}}\n",
        legend::title(drawing),
        (0.5 + drawing.record.spots.iter().map(|_| 0.005).sum::<f64>()).min(2.0),
        nodes.format(""),
        edges.map(|(parent, child)| edge(parent, child, &legends[child])).format(""),
    )
}

fn pen(ink: Ink) -> String {
    match ink {
        Ink::Plain => String::new(),
        Ink::Bold => ", penwidth=2.8".to_owned(),
        Ink::Faint => format!(", style=dashed, color=\"{GREY}\", fontcolor=\"{GREY}\""),
    }
}

/// Part of an HTML-like label, in which a backslash still starts an escape.
fn writing(content: &str, size: i32, slants: bool) -> String {
    let content = text::xml(content).replace('\\', "\\\\");
    match slants {
        _ if content.trim().is_empty() => format!("<font point-size=\"{size}\">&nbsp;</font>"),
        true => format!("<font point-size=\"{size}\"><i>{content}</i></font>"),
        false => format!("<font point-size=\"{size}\">{content}</font>"),
    }
}

/// The label is a table that is wider than the shape, so that Graphviz keeps room for the notes.
fn node(id: usize, legend: &Legend) -> String {
    let (shape, height, size) = match legend.outline {
        Outline::Up => ("triangle", ROW, MEDIUM),
        Outline::Down => ("invtriangle", ROW, MEDIUM),
        Outline::Circle => ("circle", ROW, MEDIUM),
        Outline::Hexagon => ("hexagon", ROW, LARGE),
        Outline::Box => ("box", LEAF, LARGE),
    };
    let (width, inside) = (2 * scene::reach(legend), writing(&legend.inside, size, false));
    let label = writing(&legend.label, MEDIUM, true);
    let rows = match legend.outline {
        Outline::Box if legend.label.is_empty() => format!("<tr><td>{inside}</td></tr>"),
        Outline::Box => {
            let above = writing("", MEDIUM, false);
            format!(
                "<tr><td>{above}</td></tr><tr><td height=\"28\">{inside}</td></tr>\
                 <tr><td>{label}</td></tr>"
            )
        }
        _ => {
            let flank = scene::flank(legend, &legend.notes);
            let bounds = legend.notes.bounds.iter().map(|line| writing(line, SMALL, false));
            let label = Some(label).filter(|_| !legend.label.is_empty());
            let value = label.into_iter().chain([writing(&legend.notes.value, LARGE, false)]);
            format!(
                "<tr><td width=\"{flank}\" align=\"right\" balign=\"right\">{}</td>\
                 <td width=\"{}\">{inside}</td>\
                 <td width=\"{flank}\" align=\"left\" balign=\"left\">{}</td></tr>",
                bounds.format("<br/>"),
                width + 6,
                value.format("<br/>"),
            )
        }
    };
    format!(
        "  n{id} [shape={shape}, width={:.2}, height={:.2}{}, \
         label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\">{rows}</table>>]\n",
        f64::from(width) / 72.0,
        f64::from(height) / 72.0,
        pen(legend.ink),
    )
}

fn edge(parent: usize, child: usize, legend: &Legend) -> String {
    let strike = if legend.is_struck { ", arrowhead=teeteenonenone" } else { "" };
    let weight = match legend.weight.as_str() {
        "" => String::new(),
        weight => format!(", label=\" {weight}\""),
    };
    format!("  n{parent} -> n{child} [tailport=s, headport=n{}{strike}{weight}]\n", pen(legend.ink))
}
