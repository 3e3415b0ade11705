//! How each curve is drawn. Its marker and its dashes tell it from the others without its colour.

use crate::report::MAX_CURVES;

pub struct Pen {
    colour: &'static str,
    dashes: &'static str,
    /// The outline of the marker, as an SVG path that starts from its centre.
    marker: &'static str,
    is_filled: bool,
}

const CIRCLE: &str = "m-4,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0z";
const SQUARE: &str = "m-3.5,-3.5h7v7h-7z";
const TRIANGLE: &str = "m0,-5l4.5,8h-9z";
const DIAMOND: &str = "m0,-5l5,5l-5,5l-5,-5z";
const CROSS: &str = "m-4,-4l8,8m0,-8l-8,8";
const LARGE_CIRCLE: &str = "m-7,0a7,7 0 1 0 14,0a7,7 0 1 0 -14,0z";
const PLUS: &str = "m-6,0h12m-6,-6v12";
const LARGE_SQUARE: &str = "m-6,-6h12v12h-12z";

/// Only the first three markers are filled, so that a later curve does not hide an equal one.
pub const PENS: [Pen; MAX_CURVES] = [
    Pen { colour: "#0072b2", dashes: "none", marker: CIRCLE, is_filled: true },
    Pen { colour: "#d55e00", dashes: "none", marker: SQUARE, is_filled: true },
    Pen { colour: "#009e73", dashes: "none", marker: TRIANGLE, is_filled: true },
    Pen { colour: "#56b4e9", dashes: "7 4", marker: DIAMOND, is_filled: false },
    Pen { colour: "#e69f00", dashes: "9 3 2 3", marker: CROSS, is_filled: false },
    Pen { colour: "#000000", dashes: "2 4", marker: LARGE_CIRCLE, is_filled: false },
    Pen { colour: "#cc79a7", dashes: "14 4", marker: PLUS, is_filled: false },
    Pen { colour: "#767676", dashes: "4 4", marker: LARGE_SQUARE, is_filled: false },
];

/// A place in the picture, from its top left corner.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub x: f64,
    pub y: f64,
}

impl Pen {
    pub fn line(&self, through: &[Pixel]) -> String {
        let Pen { colour, dashes, .. } = self;
        let points: Vec<String> = through.iter().map(|at| coordinates(*at)).collect();
        format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.6\" \
             stroke-dasharray=\"{dashes}\"/>\n",
            points.join(" ")
        )
    }

    pub fn marker(&self, at: Pixel) -> String {
        let Pen { colour, marker, .. } = self;
        let fill = if self.is_filled { colour } else { "none" };
        format!(
            "<path d=\"M{}{marker}\" fill=\"{fill}\" stroke=\"{colour}\" stroke-width=\"1.3\"/>\n",
            coordinates(at)
        )
    }
}

fn coordinates(at: Pixel) -> String {
    format!("{:.1},{:.1}", at.x, at.y)
}
