//! The commands that start with a colon. They work at the prompt and in scripts alike.

use super::frontend::{Frontend, Stop};
use super::help::{self, Topic};
use super::journal::Origin;
use super::save::{Overwrite, save};
use super::{Session, set};
use crate::base::{Fault, excerpt};
use crate::eval::value::Value;
use crate::syntax::{Command, Dialect, Form, Parser, Shape};
use std::path::PathBuf;

pub const COMMANDS: [Topic; 8] = [
    Topic::new("help", ":help NAME", "explain a built-in, an option, or a function of your own"),
    Topic::new("trace", ":trace", "tell each step of the search of the last tree, `it`"),
    Topic::new("step", ":step", "walk through that search, forwards and backwards"),
    Topic::new("compare", ":compare", "set several searches of `it` side by side"),
    Topic::new(
        "set",
        ":set OPTION VALUE",
        "give an option a default; no VALUE unsets it, no OPTION lists all",
    ),
    Topic::new("load", ":load FILE", "run a script"),
    Topic::new(
        "save",
        ":save FILE",
        "write your definitions and settings as a script; :save! replaces a file",
    ),
    Topic::new("quit", ":quit", "leave, as Ctrl-D does"),
];

/// Runs `command`, which stands in `text`.
pub fn run(
    session: &mut Session,
    command: &Command,
    text: &str,
    to: &mut dyn Frontend,
) -> Result<(), Stop> {
    let outcome = dispatch(session, command, text, to);
    session.record_stray_effects(command.span);
    outcome.map_err(|stop| stop.at(command.span))
}

fn dispatch(
    session: &mut Session,
    command: &Command,
    text: &str,
    to: &mut dyn Frontend,
) -> Result<(), Stop> {
    match command.name {
        "help" | "h" | "?" => {
            let topic = command.argument.split(';').next().unwrap_or_default().trim();
            let lines = help::about(topic, session, to.page(session.lines));
            to.say(&lines.map_err(|fault| fault.at(command.argument_span))?)
        }
        "trace" | "step" | "compare" => {
            let arguments = forms(command, text)?;
            let origin = Origin::Written(command.span.to(command.argument_span));
            in_own_dialect(session, |session| {
                session.form(&watch(session, command, arguments), origin, to)
            })
        }
        "set" => match forms(command, text)?.as_slice() {
            [] => to.say(&set::listing(session)?),
            forms => {
                Ok(forms.chunks(2).try_for_each(|pair| set::set(session, &pair[0], pair.get(1)))?)
            }
        },
        "load" => {
            let path = path(session, command, text)?;
            session.load(&path, to).map_err(|stop| stop.at(command.argument_span))
        }
        "save" | "save!" => {
            let path = path(session, command, text)?;
            let overwrite = if command.name == "save!" { Overwrite::Yes } else { Overwrite::Ask };
            save(session, &path, overwrite, to).map_err(|stop| stop.at(command.argument_span))
        }
        "quit" | "q" | "exit" => Err(Stop::Quit),
        name => Err(Fault::new(format!("there is no command `:{}`", excerpt(name)))
            .hint("`:help` lists the commands; an option goes inside its call's brackets")
            .suggest(name, COMMANDS.map(|command| command.name))
            .into()),
    }
}

/// Runs `work` in lazymax's dialect, so that a command means the same after `(ns …)`.
pub fn in_own_dialect<R>(session: &mut Session, work: impl FnOnce(&mut Session) -> R) -> R {
    let outer = session.scope.dialect();
    session.scope = session.scope.with_dialect(Dialect::Lazymax);
    let result = work(session);
    session.scope = session.scope.with_dialect(outer);
    result
}

/// The call of the built-in of the command's name, on `it` unless a tree is given.
fn watch(session: &Session, command: &Command, arguments: Vec<Form>) -> Form {
    let has_tree = arguments.first().is_some_and(|first| !is_search_or_option(session, first));
    let it = (!has_tree).then(|| Form::named("it", command.span));
    Form::calling(command.name, it.into_iter().chain(arguments), command.span)
}

fn is_search_or_option(session: &Session, form: &Form) -> bool {
    matches!(form.shape, Shape::Keyword(_))
        || matches!(evaluate(session, form), Ok(Value::Function(_) | Value::Builtin(_)))
}

pub fn evaluate(session: &Session, form: &Form) -> Result<Value, Fault> {
    session.scope.retry_if_too_deep(|| session.scope.evaluate(form))
}

/// The path of the file that `command` names.
fn path(session: &Session, command: &Command, text: &str) -> Result<PathBuf, Fault> {
    let name = file(command, forms(command, text).ok().as_deref())?;
    session.files.named(&name, command.span)
}

/// The file that `:load` or `:save` names: in quotes, or else bare up to a comment. In a bare name, a
/// backslash escapes a space or punctuation, as in `my\ tree.lmx`, which Tab completion writes.
fn file(command: &Command, forms: Option<&[Form]>) -> Result<String, Fault> {
    let bare = match forms {
        Some([]) => {
            let name = command.name;
            let hint = format!("write it as in :{name} tree.lmx");
            return Err(Fault::new(format!("`:{name}` needs a file")).hint(hint));
        }
        Some([Form { shape: Shape::Text(name), .. }]) => return Ok(name.to_string()),
        _ => {
            command.argument.split(" ;").next().unwrap_or_default().trim().trim_matches(['\'', '"'])
        }
    };
    let mut chars = bare.chars().peekable();
    let unescaped = std::iter::from_fn(|| match chars.next()? {
        '\\' if !cfg!(windows) => chars.next_if(|c| !c.is_alphanumeric()).or(Some('\\')),
        other => Some(other),
    });
    Ok(unescaped.collect())
}

/// The arguments of `command`, which stands in `text`.
fn forms(command: &Command, text: &str) -> Result<Vec<Form>, Fault> {
    let mut parser = Parser::within(text, command.argument_span);
    std::iter::from_fn(|| parser.next_form().transpose()).collect::<Result<Vec<Form>, Fault>>()
}
