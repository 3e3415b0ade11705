//! A scene as a LaTeX file. It can be compiled alone, or included as a picture in another document.

use super::legend::{self, Ink};
use super::marks::{Anchor, Geometry, MarkRole, Point, SceneMark, Writing};
use super::scene::Scene;
use super::{stills, tex, text};
use crate::base::Fault;
use crate::report::Drawing;
use itertools::Itertools;

/// The points in a pixel, for a picture of ordinary size.
const NATURAL: f64 = 0.75;

/// The most points on a side: PDF readers stop at 14,400, and TeX soon after.
const LARGEST: f64 = 14_000.0;

/// The most lines, shapes and texts that pdflatex has memory for.
const MAX_MARKS: usize = 8000;

/// The commands that a picture uses. They stand apart, since a beamer frame cannot define them.
pub const MACROS: &str = include_str!("macros.tex");

pub fn document(drawing: &Drawing) -> Result<String, Fault> {
    let (scene, _) = stills::shown(drawing)?;
    Ok(format!(
        include_str!("figure.tex"),
        title = legend::title(drawing),
        paper_width = paper_size(&scene, scene.width),
        paper_height = paper_size(&scene, scene.height),
        macros = MACROS,
        picture = picture(&scene, &marks(&scene)?.flatten().join(""), None),
    ))
}

/// The command for each mark of `scene`, or none where that is not shown.
pub fn marks(scene: &Scene) -> Result<impl Iterator<Item = Option<String>>, Fault> {
    if scene.marks().filter(|mark| mark.is_shown).map(cost).sum::<usize>() > MAX_MARKS {
        let message = "this figure is too large for TeX: it passes the limit of 8,000 marks";
        return Err(Fault::new(message).hint("draw less of the tree, or write an .svg file"));
    }
    let scale = PointsPerPixel::fitting(scene);
    Ok(scene.marks().map(move |mark| mark.is_shown.then(|| scale.mark(mark))))
}

/// A picture of the size of `scene`. It shrinks to the line, and to the TeX length `tallest`.
pub fn picture(scene: &Scene, marks: &str, tallest: Option<&str>) -> String {
    growing_picture(scene, marks, tallest, 1.0)
}

/// Like [`picture`]. Where there is room, it grows to so many times its natural size.
pub fn growing_picture(scene: &Scene, marks: &str, tallest: Option<&str>, growth: f64) -> String {
    let scale = PointsPerPixel::fitting(scene);
    let of_height =
        tallest.map(|room| scale.share(&format!("\\dimexpr{room}\\relax"), scene.height));
    format!(
        include_str!("picture.tex"),
        shares = [scale.share("\\linewidth", scene.width)].into_iter().chain(of_height).join(", "),
        width = scale.of(scene.width),
        height = scale.of(scene.height),
        plain = scale.of(1),
        best = scale.of(2.8),
        strike = scale.of(1.6),
        dash = scale.of(2.5),
        gap = scale.of(3.5),
        marks = marks,
        growth = decimal(growth),
    )
}

/// How many plain marks take as much of TeX's memory as this one.
fn cost(mark: &SceneMark) -> usize {
    let Geometry::Text(Writing { content, .. }) = &mark.geometry else { return 1 };
    1 + content.chars().count() / 20 + 3 * content.chars().filter(|&c| tex::is_missing(c)).count()
}

/// The scale of a picture. It is applied here, because the unscaled lengths may be too large for
/// TeX.
#[derive(Clone, Copy)]
struct PointsPerPixel(f64);

fn decimal(number: f64) -> String {
    format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl PointsPerPixel {
    fn fitting(scene: &Scene) -> PointsPerPixel {
        PointsPerPixel(NATURAL.min(LARGEST / f64::from(scene.width.max(scene.height))))
    }

    fn of(self, pixels: impl Into<f64>) -> String {
        decimal(pixels.into() * self.0)
    }

    /// TeX that works out how many times `pixels` fit into the length `room`.
    fn share(self, room: &str, pixels: i32) -> String {
        let own = self.of(pixels);
        format!("\\the\\dimexpr 1pt*{room}/\\dimexpr{own}pt\\relax-1sp\\relax")
    }

    fn point(self, (x, y): Point) -> String {
        format!("({},{})", self.of(x), self.of(y))
    }

    fn mark(self, mark: &SceneMark) -> String {
        let style = match mark.ink {
            _ if mark.role == MarkRole::Strike => "strike",
            Ink::Plain => "plain",
            Ink::Bold => "best",
            Ink::Faint => "pruned",
        };
        let path = match &mark.geometry {
            Geometry::Line(from, to) => format!("{} -- {}", self.point(*from), self.point(*to)),
            Geometry::Polygon(points) => {
                format!("{} -- cycle", points.iter().map(|&point| self.point(point)).join(" -- "))
            }
            Geometry::Circle(centre, radius) => {
                format!("{} circle[radius={}pt]", self.point(*centre), self.of(*radius))
            }
            Geometry::Text(text) => return self.text(text, style, mark.role == MarkRole::Label),
        };
        match mark.role {
            MarkRole::Ground => format!("\\fill[white] {path};\n"),
            MarkRole::NameGround => format!("\\fill[black!12] {path};\n"),
            _ => format!("\\draw[{style}] {path};\n"),
        }
    }

    fn text(
        self,
        Writing { at, anchor, size, content }: &Writing,
        style: &str,
        slants: bool,
    ) -> String {
        let anchor = match anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        format!(
            "\\node[{style}, anchor={anchor}] at {} {{\\fit{{{}}}{{{}}}{{{}{}}}}};\n",
            self.point(*at),
            self.of(f64::from(*size) / 10.0),
            text::width(content, 10),
            if slants { "\\slshape " } else { "" },
            tex::escape(content),
        )
    }
}

/// The points of paper that hold `pixels` of `scene`.
fn paper_size(scene: &Scene, pixels: i32) -> String {
    decimal(f64::from(pixels) * PointsPerPixel::fitting(scene).0 + 1.0)
}
