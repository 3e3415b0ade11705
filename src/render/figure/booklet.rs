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
        let has_links = self.pages.iter().any(|page| page.link.is_some());
        Ok(format!(
            include_str!("booklet.tex"),
            orientation = self.orientation(),
            links = if has_links { "\\usepackage[hidelinks]{hyperref}\n" } else { "" },
            macros = tikz::MACROS,
            title = tex::escape(&harmless(&self.title)),
            pages = self.pages.iter().map(BookletPage::tex).collect::<Result<String, Fault>>()?,
        ))
    }

    pub fn html(&self) -> Result<String, Fault> {
        let title = xml(&harmless(&self.title));
        let pages = self.pages.iter().map(|page| page.html(&title));
        Ok(format!(
            include_str!("booklet.html"),
            title = title,
            orientation = self.orientation(),
            fonts = svg::FONTS,
            tallest = if self.is_landscape { 90 } else { 130 },
            pages = pages.collect::<Result<String, Fault>>()?,
        ))
    }

    fn orientation(&self) -> &'static str {
        if self.is_landscape { "landscape" } else { "portrait" }
    }
}

impl BookletPage {
    fn tex(&self) -> Result<String, Fault> {
        guard::poll()?;
        let (scene, _) = stills::shown(&self.drawing)?;
        let marks = tikz::marks(&scene)?.flatten().join("");
        Ok(format!(
            "\\heading{{{}}}\n{}\n{}\n\n\\begin{{center}}\n{}\\end{{center}}\n{}{}\\newpage\n\n",
            tex::escape(&self.heading),
            tex_blanks(self.above),
            tex::escape(&self.text),
            tikz::picture(&scene, &marks, Some(".5\\textheight")),
            tex_blanks(self.below),
            self.link.as_deref().map(tex_link).unwrap_or_default(),
        ))
    }

    /// `title` is the booklet's, and is escaped already.
    fn html(&self, title: &str) -> Result<String, Fault> {
        guard::poll()?;
        Ok(format!(
            "<section>\n<h1>{title}</h1>\n<h2>{}</h2>\n{}<p>{}</p>\n{}{}{}</section>\n",
            xml(&self.heading),
            html_blanks(self.above),
            xml(&self.text),
            svg::document(&self.drawing)?,
            html_blanks(self.below),
            self.link.as_deref().map(html_link).unwrap_or_default(),
        ))
    }
}

fn tex_blanks(names: &[&str]) -> String {
    names.iter().map(|name| format!("\\blank{{{name}}}\n")).join("")
}

fn html_blanks(names: &[&str]) -> String {
    names.iter().map(|name| format!("<p class=\"blank\">{name}:</p>\n")).join("")
}

fn tex_link(address: &str) -> String {
    let address = address.replace('%', "\\%").replace('#', "\\#").replace('&', "\\&");
    format!("\\vfill\\href{{{address}}}{{\\underline{{{LINK}}}}}\n")
}

fn html_link(address: &str) -> String {
    format!("<p><a href=\"{}\">{LINK}</a></p>\n", xml(address))
}
