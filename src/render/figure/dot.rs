//! A figure for Graphviz, which places the nodes itself.

use super::legend::{self, Ink, Legend, Outline};
use super::scene::{self, LARGE, LEAF, MEDIUM, ROW, SMALL};
use super::svg::GREY;
use super::text;
use crate::report::Drawing;
use itertools::Itertools;

const BARE: &str = r#"border="0" cellspacing="0" cellpadding="0""#;

pub fn document(drawing: &Drawing) -> String {
    let legends = legend::legends(drawing);
    let nodes = legends.iter().enumerate().map(|(id, legend)| node(id, legend));
    let edges = drawing
        .record
        .spots
        .iter()
        .enumerate()
        .flat_map(|(parent, spot)| spot.children.iter().map(move |&child| (parent, child)));
    let drop = match legends.len() {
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
        drop,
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
        Outline::Up => ("triangle", ROW + 10, MEDIUM),
        Outline::Down => ("invtriangle", ROW + 10, MEDIUM),
        Outline::Circle => ("circle", ROW, MEDIUM),
        Outline::Hexagon => ("hexagon", ROW, LARGE),
        Outline::Box => ("box", LEAF, LARGE),
    };
    let (width, inside) = (2 * scene::reach(legend), writing(&legend.inside, size, false));
    let label = writing(&legend.label, MEDIUM, true);
    let rows = match legend.outline {
        Outline::Box => {
            let breadth = scene::breadth(legend, &legend.notes);
            let cell =
                format!("<td port=\"box\" width=\"{breadth}\" height=\"{LEAF}\">{inside}</td>");
            // An empty row above balances the label below, and keeps the value in its box.
            let [above, below] = [writing("", MEDIUM, false), label]
                .map(|content| format!("<tr><td height=\"20\">{content}</td></tr>"));
            match legend.label.is_empty() {
                true => format!("<tr>{cell}</tr>"),
                false => format!("{above}<tr>{cell}</tr>{below}"),
            }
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
                width + 8,
                value.format("<br/>"),
            )
        }
    };
    format!(
        "  n{id} [shape={shape}, width={:.2}, height={:.2}{}, \
         label=<<table {BARE}>{rows}</table>>]\n",
        f64::from(width) / 72.0,
        f64::from(height) / 72.0,
        pen(legend.ink),
    )
}

fn edge(parent: usize, child: usize, legend: &Legend) -> String {
    let port = if legend.outline == Outline::Box { "\"box:n\"" } else { "n" };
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
