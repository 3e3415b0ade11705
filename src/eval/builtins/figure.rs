//! Asking for a figure.

use super::{Builtin, MANY};
use crate::answer::Answer;
use crate::eval::call::Call;
use crate::eval::settings::Asked;
use crate::eval::value::Value;
use crate::report::{Figure, Format};
use crate::tree::Fault;

pub const ALL: &[Builtin] = &[Builtin::new(
    "figure",
    "(figure T FILE :with SEARCH :blank true OPTION…)",
    "Draws a search in a file: .svg, .tex (TikZ), .dot, or .html to replay it. With :blank true it draws the question alone. A .lmx file gets the bare tree.",
    "(figure (max (min 3 12 8) (min 2 4 6)) \"tree.svg\")",
)
.lazy(2, MANY, figure)];

fn figure(call: &mut Call) -> Result<Value, Fault> {
    let (tree, file) = (call.tree(0)?, call.text(1)?);
    Format::of(&file).map_err(|fault| call.blame(1, fault))?;
    let (algorithm, Asked { options, keywords }) = Asked::watching(call, 2, &tree, &["blank"])?;
    let figure = match keywords.flag(call, "blank")? {
        Some(true) => Figure::blank(&file, &tree, &options),
        _ => Figure::search(&file, &tree, algorithm, &options),
    };
    Ok(Answer::Figure(figure.map_err(|fault| call.blame(0, fault))?).into())
}
