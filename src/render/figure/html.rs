//! One web page that needs no other file: the figure, and a replay of its search.

use super::replay::{Replay, heading};
use super::text::xml;
use crate::report::Drawing;
use itertools::Itertools;
use serde_json::Value;

/// The modules of the player, each after those that it imports.
const MODULES: [&str; 10] = [
    include_str!("elements.js"),
    include_str!("names.js"),
    include_str!("tags.js"),
    include_str!("camera.js"),
    include_str!("stage.js"),
    include_str!("looks.js"),
    include_str!("pane.js"),
    include_str!("keys.js"),
    include_str!("parting.js"),
    include_str!("player.js"),
];

pub fn document(drawing: &Drawing) -> String {
    let Replay { svg, search } = Replay::new(drawing, false);
    let step = drawing.step.unwrap_or(0);
    format!(
        include_str!("page.html"),
        title = xml(heading(drawing)),
        style = include_str!("player.css"),
        figure = svg,
        replay = if drawing.solution.is_some() { scripts(&search, step) } else { String::new() },
    )
}

/// The elements that hold `search` and the player, which opens at `step`.
fn scripts(search: &Value, step: usize) -> String {
    // A script's text ends at the first `</script`, even within a string.
    let record = search.to_string().replace('<', "\\u003c");
    // The modules become one, so none has to import from another or pass its names on.
    let lines = MODULES.iter().flat_map(|code| code.lines());
    let player = lines
        .filter(|line| !line.starts_with("import") && !line.starts_with("export {"))
        .join("\n");
    format!(
        "<script id=\"record\" type=\"application/json\">{record}</script>\n\
         <script type=\"module\">\n{player}\nstart({step});\n</script>\n"
    )
}
