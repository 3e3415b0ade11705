//! Asking for a figure.

use super::keywords::choice;
use super::settings::Asked;
use super::table_figure::table_figure;
use crate::answer::Answer;
use crate::base::{Fault, Span, attempt};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, whole};
use crate::eval::compile::evaluate_alone;
use crate::eval::nodes::to_tree;
use crate::eval::scope::Scope;
use crate::eval::seq::SeqCursor;
use crate::eval::value::Value;
use crate::report::{Content, Figure, Format, SlideSteps};
use crate::search::Side;
use crate::syntax::{MAX_SCRIPT, Parser};
use crate::tree::notation;

pub const ALL: &[Builtin] = &[Builtin::new(
    "figure",
    "(figure T FILE :with SEARCH :blank true :step N OPTION…)",
    "Draws a search in a file: .svg, .tex (TikZ), .dot, or .html to replay it. With :blank \
         true it draws the question alone. With :step N it draws one step. With :step :all \
         it writes beamer slides of every step, and with :step :cutoffs of the cutoffs alone. \
         A .lmx file gets the bare tree. If T is a `table`, a .csv file gets its \
         rows, and an .svg file a line plot, which takes :x KEY, :y [KEY…], :log true, :title \
         and :y-label.",
    "(figure (max (min 3 12 8) (min 2 4 6)) \"tree.svg\")",
)
.lazy(2, MANY, figure)];

fn figure(call: &mut Call) -> Result<Value, Fault> {
    if let Value::Answer(answer) = call.value(0)?
        && let Answer::Table(table) = &*answer
    {
        return Ok(Answer::Figure(table_figure(call, table)?).into());
    }
    if call.read(0, starts_with_map)? {
        let fault = Fault::new("these are rows, and `figure` needs a table or a tree");
        return Err(call.blame(0, fault.hint("write (figure (table ROWS) FILE)")));
    }
    let tree = call.tree(0)?;
    let file = call.text(1)?;
    let format = Format::of(&file).map_err(|fault| call.blame(1, fault))?;
    let (search, asked) = super::watch::chosen_search(call, 2, &tree, &["blank", "step"])?;
    let Asked { mut options, keywords } = asked;
    if format == Format::Lmx && keywords.get("depth").is_none() {
        // A depth from `:set` is meant for searches, and must not cut a saved tree short.
        options.depth = None;
    }
    let is_blank = keywords.flag(call, "blank")? == Some(true);
    let figure = if is_blank {
        Figure::blank(&file, &tree, &options)
    } else {
        Figure::search(&file, &tree, search, &options)
    };
    let figure = figure.map_err(|fault| call.blame(0, fault))?;
    let figure = match keywords.get("step") {
        Some(index) if is_blank => {
            let fault = Fault::new("a blank figure has no steps").hint("remove :blank or :step");
            return Err(call.blame(index, fault));
        }
        Some(index) => call.read(index, |value| stepped(figure, &value))?,
        None => figure,
    };
    if let Content::Script(text) = &figure.content {
        check_reading(text, call.place.scope()).map_err(|fault| call.blame(0, fault))?;
    }
    Ok(Answer::Figure(figure).into())
}

fn starts_with_map(value: Value) -> Result<bool, Fault> {
    if !matches!(value, Value::Vector(_) | Value::Seq(_)) {
        return Ok(false);
    }
    let Some(first) = SeqCursor::new(value)?.next()? else { return Ok(false) };
    Ok(matches!(attempt(first.force())?, Ok(Value::Map(_))))
}

/// `figure` at the step with this number, or as slides of the steps that this keyword chooses.
fn stepped(figure: Figure, step: &Value) -> Result<Figure, Fault> {
    const CHOICES: [(&str, SlideSteps); 2] =
        [("all", SlideSteps::All), ("cutoffs", SlideSteps::Cutoffs)];
    match step {
        Value::Keyword(_) => figure.into_slides(choice(step, &CHOICES)?),
        _ => figure.stepped(Some(whole(step, "a step", (0, u32::MAX as usize))?)),
    }
}

/// Checks that `text` reads back as the tree that it was written from. A program can make trees
/// that no text stands for.
fn check_reading(text: &str, scope: &Scope) -> Result<(), Fault> {
    if text.len() > MAX_SCRIPT {
        return Err(unreadable("its text passes the limit of 64 MiB"));
    }
    match attempt(rewritten(text, scope))? {
        Ok(again) if again == text.trim_end() => Ok(()),
        Ok(_) => Err(unreadable("a payoff reads as one only under a player node")
            .hint("write the tree with its player, as in (player 1 T)")),
        Err(fault) => Err(unreadable(&fault.details().message)),
    }
}

fn unreadable(why: &str) -> Fault {
    Fault::new(format!("this tree would not read back: {why}"))
}

/// The text of the tree that `text` reads as.
fn rewritten(text: &str, scope: &Scope) -> Result<String, Fault> {
    let Some(form) = Parser::new(text, 0).next_form()? else { return Ok(String::new()) };
    let value = evaluate_alone(&form, scope)?;
    Ok(notation::write(&to_tree(value, Side::Max, Span::NOWHERE)?, usize::MAX)?.text)
}
