//! One web page that needs no other file: the figure, and a replay of its search.

use super::replay::Replay;
use super::text::xml;
use crate::report::Drawing;
use itertools::Itertools;

pub fn document(drawing: &Drawing) -> String {
    let Replay { svg, search } = Replay::new(drawing, false);
    let modules = [include_str!("stage.js"), include_str!("player.js")];
    let script =
        modules.iter().flat_map(|code| code.lines()).filter(|line| !line.starts_with("import"));
    let replay = drawing.solution.as_ref().map(|_| {
        // A script's text ends at the first `</script`, even within a string.
        let record = search.to_string().replace('<', "\\u003c");
        format!(
            "<script id=\"record\" type=\"application/json\">{record}</script>\n\
             <script type=\"module\">\n{}\nstart();\n</script>\n",
            script.format("\n")
        )
    });
    format!(
        include_str!("page.html"),
        title = xml(search["heading"].as_str().unwrap_or_default()),
        style = include_str!("player.css"),
        figure = svg,
        replay = replay.unwrap_or_default(),
    )
}
