//! A document to print, with one figure on each page.

use super::text::xml;
use super::{stills, svg, tex, tikz};
use crate::base::{Fault, guard};
use crate::render::words::harmless;
use crate::report::Drawing;
use itertools::Itertools;

const LINK: &str = "Work this exercise in the playground";

pub struct Booklet {
    pub title: String,
    pub is_landscape: bool,
    pub pages: Vec<BookletPage>,
}

pub struct BookletPage {
    pub heading: String,
    /// The names of the lines to write on, above the text and below the drawing.
    pub above: &'static [&'static str],
    pub below: &'static [&'static str],
    pub text: String,
    pub drawing: Drawing,
    /// An address with no white space, brace or backslash in it.
    pub link: Option<String>,
}

impl Booklet {
    pub fn tex(&self) -> Result<String, Fault> {
        let title = tex::escape(&harmless(&self.title));
        let blanks =
            |names: &[&str]| names.iter().map(|name| format!("\\blank{{{name}}}\n")).join("");
        let page = |page: &BookletPage| {
            guard::poll()?;
            let (scene, _) = stills::shown(&page.drawing)?;
            let marks = tikz::marks(&scene)?.flatten().join("");
            let link = page.link.as_ref().map(|link| {
                let link = link.replace('%', "\\%").replace('#', "\\#").replace('&', "\\&");
                format!("\\vfill\\href{{{link}}}{{\\underline{{{LINK}}}}}\n")
            });
            Ok(format!(
                "\\heading{{{}}}\n{}\n{}\n\n\\begin{{center}}\n{}\\end{{center}}\n{}{}\\newpage\n\n",
                tex::escape(&page.heading),
                blanks(page.above),
                tex::escape(&page.text),
                tikz::picture(&scene, &marks, Some(".5\\textheight")),
                blanks(page.below),
                link.unwrap_or_default(),
            ))
        };
        let has_links = self.pages.iter().any(|page| page.link.is_some());
        Ok(format!(
            include_str!("booklet.tex"),
            orientation = self.orientation(),
            links = if has_links { "\\usepackage[hidelinks]{hyperref}\n" } else { "" },
            macros = tikz::MACROS,
            title = title,
            pages = self.pages.iter().map(page).collect::<Result<String, Fault>>()?,
        ))
    }

    pub fn html(&self) -> Result<String, Fault> {
        let title = xml(&harmless(&self.title));
        let blanks = |names: &[&str]| {
            names.iter().map(|name| format!("<p class=\"blank\">{name}:</p>\n")).join("")
        };
        let page = |page: &BookletPage| {
            guard::poll()?;
            let link = |link: &String| format!("<p><a href=\"{}\">{LINK}</a></p>\n", xml(link));
            Ok(format!(
                "<section>\n<h1>{title}</h1>\n<h2>{}</h2>\n{}<p>{}</p>\n{}{}{}</section>\n",
                xml(&page.heading),
                blanks(page.above),
                xml(&page.text),
                svg::document(&page.drawing)?,
                blanks(page.below),
                page.link.as_ref().map(link).unwrap_or_default(),
            ))
        };
        Ok(format!(
            include_str!("booklet.html"),
            title = title,
            orientation = self.orientation(),
            fonts = svg::FONTS,
            tallest = if self.is_landscape { 90 } else { 130 },
            pages = self.pages.iter().map(page).collect::<Result<String, Fault>>()?,
        ))
    }

    fn orientation(&self) -> &'static str {
        if self.is_landscape { "landscape" } else { "portrait" }
    }
}
