//! A line plot as SVG: the curves in a frame, with the legend to its right.

mod axis;
mod pen;

use super::svg::{FONTS, GREY};
use super::text::{self, xml};
use crate::report::{AxisScale, Curve, Plot, PlotPoint};
use axis::Axis;
use itertools::Itertools;
use pen::{PENS, Pen, Pixel};

const FONT_SIZE: i32 = 13;
const TITLE_SIZE: i32 = 16;
const LINE_HEIGHT: f64 = 22.0;
const MARGIN: f64 = 16.0;
/// The space between a label and what it names.
const GAP: f64 = 10.0;
/// From the middle of a digit down to its baseline.
const HALF_DIGIT: f64 = 4.5;
const FRAME_HEIGHT: f64 = 340.0;
const LEAST_FRAME_WIDTH: f64 = 460.0;
/// The length of a curve's sample in the legend.
const SAMPLE: f64 = 44.0;
/// A curve with more points has a marker only on some of them.
const MAX_MARKERS: usize = 30;

/// The rectangle that holds the curves, and the axes along it.
struct PlotFrame {
    x_axis: Axis,
    y_axis: Axis,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl PlotFrame {
    fn new(plot: &Plot) -> PlotFrame {
        let x_axis = Axis::new(&plot.points().map(|point| point.x).collect_vec(), plot.x_scale);
        let y_axis = Axis::new(&plot.points().map(|point| point.y).collect_vec(), plot.y_scale);
        let x_label = widest(x_axis.ticks.iter().map(|tick| &tick.label));
        let y_label = widest(y_axis.ticks.iter().map(|tick| &tick.label));
        let labels_side_by_side: f64 = x_axis.ticks.iter().map(|_| x_label + GAP).sum();
        let left = MARGIN + (LINE_HEIGHT + y_label + GAP).max(x_label / 2.0);
        let right = left + labels_side_by_side.max(LEAST_FRAME_WIDTH);
        let top = if plot.title.is_some() { 2.0 * MARGIN + LINE_HEIGHT } else { MARGIN };
        PlotFrame { x_axis, y_axis, left, right, top, bottom: top + FRAME_HEIGHT }
    }

    fn x(&self, value: f64) -> f64 {
        self.left + self.x_axis.share(value) * (self.right - self.left)
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom - self.y_axis.share(value) * FRAME_HEIGHT
    }

    fn pixel(&self, point: PlotPoint) -> Pixel {
        Pixel { x: self.x(point.x), y: self.y(point.y) }
    }

    fn legend_left(&self) -> f64 {
        self.right + 1.5 * MARGIN
    }
}

pub fn document(plot: &Plot) -> String {
    let frame = PlotFrame::new(plot);
    let names = plot.curves.iter().map(|curve| text::label(&curve.name)).collect_vec();
    let x_name = axis_name(&text::label(&plot.x_name), plot.x_scale);
    let title = plot.title.as_deref().map(text::label);

    let legend_right = frame.legend_left() + SAMPLE + GAP + widest(names.iter());
    let title_width = title.as_ref().map_or(0, |title| text::width(title, TITLE_SIZE));
    let width = (legend_right.max(frame.left + f64::from(title_width)) + MARGIN).ceil();
    let height = frame.bottom + 2.0 * LINE_HEIGHT + MARGIN;

    let mut parts = vec![grid(&frame), axis_names(&frame, &x_name, y_axis_name(plot).as_deref())];
    parts.extend(title.iter().map(|title| heading(&frame, title)));
    parts.extend(plot.curves.iter().zip(&PENS).map(|(each, pen)| curve(&frame, each, pen)));
    parts.push(legend(&frame, &names));
    let description = title.unwrap_or_else(|| format!("{} by {x_name}", names.join(", ")));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONTS}\" \
         font-size=\"{FONT_SIZE}\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        xml(&description),
        parts.concat(),
    )
}

/// A faint line and a label for each tick, and the outline of the frame.
fn grid(frame: &PlotFrame) -> String {
    let PlotFrame { left, right, top, bottom, .. } = *frame;
    let mut lines = Vec::new();
    let mut labels = Vec::new();
    for tick in &frame.x_axis.ticks {
        let x = frame.x(tick.value);
        lines.push(format!("M{x:.1},{top}V{bottom}"));
        labels.push(writing(Pixel { x, y: bottom + LINE_HEIGHT }, "middle", &tick.label));
    }
    for tick in &frame.y_axis.ticks {
        let y = frame.y(tick.value);
        lines.push(format!("M{left},{y:.1}H{right}"));
        labels.push(writing(Pixel { x: left - GAP, y: y + HALF_DIGIT }, "end", &tick.label));
    }
    format!(
        "<g class=\"axes\">\n<path d=\"{}\" stroke=\"#e2e2e2\"/>\n\
         <path d=\"M{left},{top}H{right}V{bottom}H{left}z\" fill=\"none\" stroke=\"{GREY}\"/>\n\
         {}</g>\n",
        lines.concat(),
        labels.concat(),
    )
}

fn axis_name(name: &str, scale: AxisScale) -> String {
    match scale {
        AxisScale::Linear => name.to_owned(),
        AxisScale::Logarithmic => format!("{name} (logarithmic scale)"),
    }
}

/// A y axis that the user has not named only says if it is logarithmic.
fn y_axis_name(plot: &Plot) -> Option<String> {
    match &plot.y_name {
        Some(name) => Some(axis_name(&text::label(name), plot.y_scale)),
        None => (plot.y_scale == AxisScale::Logarithmic).then(|| "logarithmic scale".to_owned()),
    }
}

fn axis_names(frame: &PlotFrame, x_name: &str, y_name: Option<&str>) -> String {
    let below = Pixel { x: frame.left.midpoint(frame.right), y: frame.bottom + 2.0 * LINE_HEIGHT };
    let x_text = writing(below, "middle", x_name);
    let Some(y_name) = y_name else { return x_text };
    // The text is turned about the corner of the picture, so its x runs upwards.
    let beside = Pixel { x: -frame.top.midpoint(frame.bottom), y: MARGIN + GAP };
    let y_text = writing(beside, "middle", y_name);
    format!("{x_text}<g transform=\"rotate(-90)\">\n{y_text}</g>\n")
}

fn heading(frame: &PlotFrame, title: &str) -> String {
    let text = writing(Pixel { x: frame.left, y: frame.top - LINE_HEIGHT }, "start", title);
    format!("<g font-size=\"{TITLE_SIZE}\">\n{text}</g>\n")
}

fn curve(frame: &PlotFrame, curve: &Curve, pen: &Pen) -> String {
    let pixels = curve.points.iter().map(|point| frame.pixel(*point)).collect_vec();
    let marked = pixels.iter().step_by(pixels.len().div_ceil(MAX_MARKERS));
    let markers = marked.map(|at| pen.marker(*at)).join("");
    format!("<g class=\"curve\">\n{}{markers}</g>\n", pen.line(&pixels))
}

fn legend(frame: &PlotFrame, names: &[String]) -> String {
    let x = frame.legend_left();
    let mut y = frame.top + GAP;
    let mut parts = Vec::new();
    for (name, pen) in names.iter().zip(&PENS) {
        parts.push(pen.line(&[Pixel { x, y }, Pixel { x: x + SAMPLE, y }]));
        parts.push(pen.marker(Pixel { x: x + SAMPLE / 2.0, y }));
        parts.push(writing(Pixel { x: x + SAMPLE + GAP, y: y + HALF_DIGIT }, "start", name));
        y += LINE_HEIGHT;
    }
    format!("<g class=\"legend\">\n{}</g>\n", parts.concat())
}

fn writing(at: Pixel, anchor: &str, content: &str) -> String {
    let Pixel { x, y } = at;
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", xml(content))
}

fn widest<'a>(labels: impl Iterator<Item = &'a String>) -> f64 {
    labels.map(|label| text::width(label, FONT_SIZE)).max().unwrap_or(0).into()
}
