//! The commands that start with a colon. They work at the prompt and in scripts alike.

use super::Session;
use super::frontend::{Frontend, Stop};
use super::help::{self, Topic};
use crate::base::{Fault, excerpt};
use crate::eval::print::{Capacity, print};
use crate::eval::value::Value;
use crate::render::page::Lines;
use crate::render::style::Styled;
use crate::report::{SETTINGS, Setting};
use crate::syntax::{Command, Form, Parser, Shape};
use itertools::Itertools;

pub const COMMANDS: [Topic; 7] = [
    Topic::new("help", ":help NAME", "explain a built-in or an option, with an example"),
    Topic::new("trace", ":trace", "tell each step of the search of the last tree, `it`"),
    Topic::new("step", ":step", "walk through that search, forwards and backwards"),
    Topic::new("compare", ":compare", "set several searches of `it` side by side"),
    Topic::new(
        "set",
        ":set OPTION VALUE",
        "give an option a default; no VALUE unsets it, no OPTION lists all",
    ),
    Topic::new("load", ":load FILE", "run a script"),
    Topic::new("quit", ":quit", "leave, as Ctrl-D does"),
];

/// Runs `command`, which stands in `text`.
pub fn run(
    session: &mut Session,
    command: &Command,
    text: &str,
    to: &mut dyn Frontend,
) -> Result<(), Stop> {
    let outcome = match command.name {
        "help" | "h" | "?" => {
            let topic = command.argument.split(';').next().unwrap_or_default().trim();
            let lines = help::about(topic, to.page(session.lines));
            to.say(&lines.map_err(|fault| fault.at(command.argument_span))?)
        }
        "trace" | "step" | "compare" => {
            session.form(&watch(session, command, forms(command, text)?), to)
        }
        "set" => match forms(command, text)?.as_slice() {
            [] => to.say(&settings(session)?),
            forms => {
                Ok(forms.chunks(2).try_for_each(|pair| set(session, &pair[0], pair.get(1)))?)
            }
        },
        "load" => file(command.argument, forms(command, text).ok().as_deref())
            .and_then(|name| session.files.named(&name, command.span))
            .map_err(Stop::from)
            .and_then(|path| {
                session.load(&path, to).map_err(|stop| stop.at(command.argument_span))
            }),
        "quit" | "q" | "exit" => Err(Stop::Quit),
        name => Err(Fault::new(format!("there is no command `:{}`", excerpt(name)))
            .hint("`:help` lists the commands; an option goes inside its call's brackets")
            .suggest(name, COMMANDS.map(|command| command.name))
            .into()),
    };
    outcome.map_err(|stop| stop.at(command.span))
}

/// The call of the built-in of the command's name, on `it` unless a tree is given.
fn watch(session: &Session, command: &Command, arguments: Vec<Form>) -> Form {
    let has_tree = arguments.first().is_some_and(|first| {
        !matches!(first.shape, Shape::Keyword(_))
            && !matches!(evaluate(session, first), Ok(Value::Function(_) | Value::Builtin(_)))
    });
    let it = (!has_tree).then(|| Form::named("it", command.span));
    let items = [Form::named(format!(":{}", command.name), command.span)]
        .into_iter()
        .chain(it)
        .chain(arguments);
    Form { shape: Shape::Call(items.collect()), span: command.span }
}

fn evaluate(session: &Session, form: &Form) -> Result<Value, Fault> {
    session.scope.retry_if_too_deep(|| session.scope.evaluate(form))
}

/// Each default that is set.
fn settings(session: &Session) -> Result<Lines, Fault> {
    let mut lines: Lines = session.scope.defaults().0.iter().map(setting_line).try_collect()?;
    lines.extend(session.lines.map(|lines| format!("lines {lines}").into()));
    if lines.is_empty() {
        lines.push("nothing is set; `:help options` lists what can be".into());
    }
    Ok(lines)
}

/// Makes `form` the default of an option, or else takes the default away.
fn set(session: &mut Session, option: &Form, form: Option<&Form>) -> Result<(), Fault> {
    let (Shape::Name(word) | Shape::Keyword(word)) = &option.shape else {
        let fault = Fault::new("this is not the name of an option");
        return Err(fault.hint("write it as in :set depth 3").at(option.span));
    };
    if &**word == "lines" {
        return form.map(lines).transpose().map(|lines| session.lines = lines);
    }
    let setting = Setting::named(word).ok_or_else(|| {
        let names = SETTINGS.iter().map(|row| row.name).collect::<Vec<_>>();
        Fault::new(format!("there is no option `{}`", excerpt(word)))
            .hint(format!("the options are {} and lines", names.join(", ")))
            .suggest(word, names)
            .at(option.span)
    })?;
    let value = form.map(|form| value_for(session, setting, form)).transpose();
    let defaults = value.and_then(|value| session.scope.defaults().with(setting, value));
    let span = form.unwrap_or(option).span;
    session.scope = session.scope.with_defaults(defaults.map_err(|fault| fault.at(span))?);
    Ok(())
}

/// The value of `form`. Where an option takes a word, it may be written with no colon: `:set cut strict`.
fn value_for(session: &Session, setting: Setting, form: &Form) -> Result<Value, Fault> {
    match form.name() {
        Some(word) if !setting.row().alternatives().is_empty() => Ok(Value::keyword(word)),
        _ => evaluate(session, form),
    }
}

fn lines(form: &Form) -> Result<u32, Fault> {
    let count = if let Shape::Number(number) = &form.shape { number.whole() } else { None };
    count.filter(|count| *count > 0).ok_or_else(|| {
        Fault::new(format!("the number of lines is a whole number from 1 to {}", u32::MAX))
            .hint("write it as in :set lines 500")
            .at(form.span)
    })
}

/// The file that `:load` names: in quotes, or else bare up to a comment. In a bare name, a
/// backslash escapes a space or punctuation, as in `my\ tree.lmx`, which Tab completion writes.
fn file(argument: &str, forms: Option<&[Form]>) -> Result<String, Fault> {
    let bare = match forms {
        Some([]) => {
            return Err(Fault::new("`:load` needs a file").hint("write it as in :load tree.lmx"));
        }
        Some([Form { shape: Shape::Text(name), .. }]) => return Ok(name.to_string()),
        _ => argument.split(" ;").next().unwrap_or_default().trim().trim_matches(['\'', '"']),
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

fn setting_line((name, value): &(&str, Value)) -> Result<Styled, Fault> {
    match value {
        Value::Builtin(builtin) => Ok(format!("{name} {}", builtin.name).into()),
        _ => print(value.clone(), Capacity::BRIEF)
            .map(|(value, _)| format!("{name} {}", value.text).into()),
    }
}
