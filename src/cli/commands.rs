//! The commands that start with a colon. They work at the prompt and in scripts alike.

use super::console::Stop;
use super::driver::Driver;
use super::help;
use crate::syntax::{Command, Form, Parser, Shape};
use crate::tree::{Fault, excerpt};
use std::path::PathBuf;

/// The name, the usage and the purpose of each.
pub const COMMANDS: [(&str, &str, &str); 7] = [
    ("help", ":help NAME", "explain a built-in or an option, with an example"),
    ("trace", ":trace", "tell each step of the search of the last tree, `it`"),
    ("step", ":step", "walk through that search, forwards and backwards"),
    ("compare", ":compare", "set several searches of `it` side by side"),
    (
        "set",
        ":set OPTION VALUE",
        "give an option a default; no VALUE unsets it, no OPTION lists all",
    ),
    ("load", ":load FILE", "run a script"),
    ("quit", ":quit", "leave, as Ctrl-D does"),
];

/// Runs `command`, which stands in `text`.
pub fn run(driver: &mut Driver, command: &Command, text: &str) -> Result<(), Stop> {
    let forms = || {
        let mut parser = Parser::within(text, command.argument_span);
        std::iter::from_fn(|| parser.next_form().transpose()).collect::<Result<Vec<Form>, Fault>>()
    };
    let outcome = match command.name {
        "help" | "h" | "?" => {
            let topic = command.argument.split(';').next().unwrap_or_default().trim();
            let lines = help::about(topic, driver.console.page());
            driver.console.say(&lines.map_err(|fault| fault.at(command.argument_span))?)
        }
        "trace" | "step" | "compare" => watch(driver, command, forms()?),
        "set" => set(driver, &forms()?),
        "load" => file(command.argument, forms().ok().as_deref())
            .map_err(Stop::from)
            .and_then(|path| driver.load(&path).map_err(|stop| stop.at(command.argument_span))),
        "quit" | "q" | "exit" => Err(Stop::Quit),
        name => Err(Fault::new(format!("there is no command `:{}`", excerpt(name)))
            .hint("`:help` lists the commands; an option goes inside its call's brackets")
            .suggest(name, COMMANDS.map(|(name, ..)| name))
            .into()),
    };
    outcome.map_err(|stop| stop.at(command.span))
}

/// Calls the built-in of the command's name, on `it` unless a tree is given.
fn watch(driver: &mut Driver, command: &Command, arguments: Vec<Form>) -> Result<(), Stop> {
    let name = |name: String| Form { shape: Shape::Name(name.into()), span: command.span };
    let has_tree = arguments.first().is_some_and(|first| {
        !matches!(first.shape, Shape::Keyword(_)) && !driver.session.is_function(first)
    });
    let it = (!has_tree).then(|| name("it".to_owned()));
    let items = [name(format!(":{}", command.name))].into_iter().chain(it).chain(arguments);
    driver.form(&Form { shape: Shape::Call(items.collect()), span: command.span })
}

fn set(driver: &mut Driver, forms: &[Form]) -> Result<(), Stop> {
    if forms.is_empty() {
        let lines = driver.console.lines.map(|lines| ("lines", lines.to_string()));
        let defaults = driver.session.defaults()?.into_iter().chain(lines);
        let mut lines: Vec<String> =
            defaults.map(|(name, value)| format!("{name} {value}")).collect();
        if lines.is_empty() {
            lines.push("nothing is set; `:help options` lists what can be".to_owned());
        }
        return driver.console.say(&lines);
    }
    for pair in forms.chunks(2) {
        let (Shape::Name(option) | Shape::Keyword(option)) = &pair[0].shape else {
            let fault = Fault::new("this is not the name of an option");
            return Err(fault.hint("write it as in :set depth 3").at(pair[0].span).into());
        };
        match &**option {
            "lines" => driver.console.lines = pair.get(1).map(lines).transpose()?,
            _ => driver.session.set(option, pair.get(1)).map_err(|fault| fault.at(pair[0].span))?,
        }
    }
    Ok(())
}

fn lines(form: &Form) -> Result<u32, Fault> {
    let count = if let Shape::Number(number) = &form.shape { number.whole() } else { None };
    count.filter(|count| *count > 0).ok_or_else(|| {
        Fault::new(format!("the number of lines is a whole number from 1 to {}", u32::MAX))
            .hint("write it as in :set lines 500")
            .at(form.span)
    })
}

/// The file that `:load` names: in quotes, or else bare up to a comment.
fn file(argument: &str, forms: Option<&[Form]>) -> Result<PathBuf, Fault> {
    let name = match forms {
        Some([]) => {
            return Err(Fault::new("`:load` needs a file").hint("write it as in :load tree.lmx"));
        }
        Some([Form { shape: Shape::Text(name), .. }]) => name,
        _ => argument.split(" ;").next().unwrap_or_default().trim().trim_matches('\''),
    };
    Ok(match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    })
}
