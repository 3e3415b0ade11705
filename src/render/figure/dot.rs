//! A figure for Graphviz, which places the nodes itself.

use super::legend::{self, Ink, Legend, NodeOutline};
use super::marks::{self, LARGE, LEAF, MEDIUM, ROW, SMALL};
use super::svg::GREY;
use super::text;
use crate::report::Drawing;
use itertools::Itertools;

/// The attributes of a table that takes no room of its own.
const BARE: &str = r#"border="0" cellspacing="0" cellpadding="0""#;

pub fn document(drawing: &Drawing) -> String {
    let legends = legend::legends(drawing);
    let nodes = legends.iter().enumerate().map(|(id, legend)| node(id, legend));
    let edges = drawing
        .record
        .nodes
        .iter()
        .enumerate()
        .flat_map(|(parent, node)| node.children.iter().map(move |&child| (parent, child)));
    // The room between two ranks, in inches.
    let rank_gap = match legends.len() {
        _ if legends.iter().any(|legend| !legend.weight.is_empty()) => 0.9,
        ..40 => 0.6,
        _ => 1.1,
    };
    format!(
        "// {}.\n\
         digraph tree {{\n  \
           graph [ordering=out, splines=false, bgcolor=white, nodesep=0.15, ranksep={:.2}, pad=0.15]\n  \
           node [fontname=Helvetica, fixedsize=shape, margin=0]\n  \
           edge [fontname=Helvetica, fontsize={SMALL}, arrowhead=none, labelangle=0, labeldistance=3]\n\
         {}{}}}\n",
        legend::title(drawing),
        rank_gap,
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slant {
    Upright,
    Italic,
}

/// Part of an HTML-like label, in which a backslash still starts an escape.
fn writing(content: &str, size: i32, slant: Slant) -> String {
    let content = text::xml(content).replace('\\', "\\\\");
    let content = match content.trim() {
        "" => "&nbsp;".to_owned(),
        _ if slant == Slant::Italic => format!("<i>{content}</i>"),
        _ => content,
    };
    format!("<font point-size=\"{size}\">{content}</font>")
}

/// The label is a table that is wider than the shape, so that Graphviz keeps room for the notes.
fn node(id: usize, legend: &Legend) -> String {
    let (shape, height, size) = match legend.outline {
        NodeOutline::Up => ("triangle", ROW + 10, MEDIUM),
        NodeOutline::Down => ("invtriangle", ROW + 10, MEDIUM),
        NodeOutline::Circle => ("circle", ROW, MEDIUM),
        NodeOutline::Hexagon => ("hexagon", ROW, LARGE),
        NodeOutline::Box => ("box", LEAF, LARGE),
    };
    let width = 2 * marks::half_width(legend);
    let inside = writing(&legend.inside, size, Slant::Upright);
    let rows = match legend.outline {
        NodeOutline::Box => leaf_rows(legend, &inside),
        _ => inner_row(legend, &inside),
    };
    format!(
        "  n{id} [shape={shape}, width={:.2}, height={:.2}{}, \
         label=<<table {BARE}>{rows}</table>>]\n",
        f64::from(width) / 72.0,
        f64::from(height) / 72.0,
        pen(legend.ink),
    )
}

fn leaf_rows(legend: &Legend, inside: &str) -> String {
    let width = marks::row_width(legend, &legend.notes);
    let row = format!(r#"<tr><td port="box" width="{width}" height="{LEAF}">{inside}</td></tr>"#);
    // An empty row above balances the label below, and keeps the value in its box.
    let [above, below] = ["", &legend.label].map(|label| {
        format!(r#"<tr><td height="20">{}</td></tr>"#, writing(label, MEDIUM, Slant::Italic))
    });
    if legend.label.is_empty() { row } else { format!("{above}{row}{below}") }
}

fn inner_row(legend: &Legend, inside: &str) -> String {
    let mut bounds = legend.notes.bounds.iter().map(|line| writing(line, SMALL, Slant::Upright));
    let label = (!legend.label.is_empty()).then(|| writing(&legend.label, MEDIUM, Slant::Italic));
    let mut value = label.into_iter().chain([writing(&legend.notes.value, LARGE, Slant::Upright)]);
    format!(
        r#"<tr>{}<td width="{}">{inside}</td>{}</tr>"#,
        flank(legend, "right", &bounds.join("<br/>")),
        2 * marks::half_width(legend) + 8,
        flank(legend, "left", &value.join("<br/>")),
    )
}

fn edge(parent: usize, child: usize, legend: &Legend) -> String {
    let port = if legend.outline == NodeOutline::Box { "\"box:n\"" } else { "n" };
    let strike = if legend.is_struck { ", arrowhead=noneteetee" } else { "" };
    let weight = match legend.weight.as_str() {
        "" => String::new(),
        weight => format!(
            ", headlabel=<<table {BARE} bgcolor=\"white\"><tr><td>{}</td></tr></table>>",
            text::xml(weight)
        ),
    };
    format!(
        "  n{parent} -> n{child} [tailport=s, headport={port}{}{strike}{weight}]\n",
        pen(legend.ink)
    )
}

/// The cell on one side of a node.
fn flank(legend: &Legend, align: &str, lines: &str) -> String {
    let width = marks::side_room(legend, &legend.notes);
    format!(r#"<td width="{width}" align="{align}" balign="{align}">{lines}</td>"#)
}
