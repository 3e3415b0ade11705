//! A scene as a LaTeX file, which is a document alone and a picture within another.

use super::legend::{self, Ink};
use super::scene::{Anchor, Form, Mark, Point, Role, Scene, Text};
use super::{stills, tex, text};
use crate::base::Fault;
use crate::report::Drawing;
use itertools::Itertools;

/// The points in a pixel, for a picture of ordinary size.
const NATURAL: f64 = 0.75;

/// The most points on a side: PDF readers stop at 14,400, and TeX soon after.
const LARGEST: f64 = 14_000.0;

/// The most lines, shapes and texts that pdflatex has memory for.
const MARKS: usize = 8000;

/// The commands that a picture uses. They stand apart, since a beamer frame cannot define them.
pub const MACROS: &str = include_str!("macros.tex");

pub fn document(drawing: &Drawing) -> Result<String, Fault> {
    let (scene, _) = stills::shown(drawing)?;
    let paper = |pixels: i32| decimal(f64::from(pixels) * Scale::fitting(&scene).0 + 1.0);
    Ok(format!(
        include_str!("figure.tex"),
        title = legend::title(drawing),
        paper_width = paper(scene.width),
        paper_height = paper(scene.height),
        macros = MACROS,
        picture = picture(&scene, &marks(&scene)?.flatten().join(""), None),
    ))
}

/// The command for each mark of `scene`, or none where that is not shown.
pub fn marks(scene: &Scene) -> Result<impl Iterator<Item = Option<String>>, Fault> {
    if scene.marks().filter(|mark| mark.is_shown).map(cost).sum::<usize>() > MARKS {
        let message = "this figure is too large for TeX: it passes the limit of 8,000 marks";
        return Err(Fault::new(message).hint("draw less of the tree, or write an .svg file"));
    }
    let scale = Scale::fitting(scene);
    Ok(scene.marks().map(move |mark| mark.is_shown.then(|| scale.mark(mark))))
}

/// A picture of the size of `scene`. It shrinks to the line, and to the TeX length `tallest`.
pub fn picture(scene: &Scene, marks: &str, tallest: Option<&str>) -> String {
    let scale = Scale::fitting(scene);
    let share = |room: &str, pixels: i32| {
        let own = scale.of(pixels);
        format!("\\the\\dimexpr 1pt*{room}/\\dimexpr{own}pt\\relax-1sp\\relax")
    };
    let of_height = tallest.map(|room| share(&format!("\\dimexpr{room}\\relax"), scene.height));
    format!(
        include_str!("picture.tex"),
        shares = [share("\\linewidth", scene.width)].into_iter().chain(of_height).join(", "),
        width = scale.of(scene.width),
        height = scale.of(scene.height),
        plain = scale.of(1),
        best = scale.of(2.8),
        strike = scale.of(1.6),
        dash = scale.of(2.5),
        gap = scale.of(3.5),
        marks = marks,
    )
}

/// How many plain marks take as much of TeX's memory as this one.
fn cost(mark: &Mark) -> usize {
    let Form::Text(Text { content, .. }) = &mark.form else { return 1 };
    1 + content.chars().count() / 20 + 3 * content.chars().filter(|&c| tex::is_missing(c)).count()
}

/// The points in a pixel. TeX cannot scale a length that it cannot hold, so that is done here.
#[derive(Clone, Copy)]
struct Scale(f64);

fn decimal(number: f64) -> String {
    format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl Scale {
    fn fitting(scene: &Scene) -> Scale {
        Scale(NATURAL.min(LARGEST / f64::from(scene.width.max(scene.height))))
    }

    fn of(self, pixels: impl Into<f64>) -> String {
        decimal(pixels.into() * self.0)
    }

    fn point(self, (x, y): Point) -> String {
        format!("({},{})", self.of(x), self.of(y))
    }

    fn mark(self, mark: &Mark) -> String {
        let style = match mark.ink {
            _ if mark.role == Role::Strike => "strike",
            Ink::Plain => "plain",
            Ink::Bold => "best",
            Ink::Faint => "pruned",
        };
        let path = match &mark.form {
            Form::Line(from, to) => format!("{} -- {}", self.point(*from), self.point(*to)),
            Form::Polygon(points) => {
                format!("{} -- cycle", points.iter().map(|&point| self.point(point)).join(" -- "))
            }
            Form::Circle(centre, radius) => {
                format!("{} circle[radius={}pt]", self.point(*centre), self.of(*radius))
            }
            Form::Text(text) => return self.text(text, style, mark.role == Role::Label),
        };
        match mark.role {
            Role::Ground => format!("\\fill[white] {path};\n"),
            _ => format!("\\draw[{style}] {path};\n"),
        }
    }

    fn text(self, Text { at, anchor, size, content }: &Text, style: &str, slants: bool) -> String {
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
