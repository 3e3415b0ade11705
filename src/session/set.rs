//! The command `:set`.

use super::Session;
use super::commands::{evaluate, in_own_dialect};
use crate::base::{Fault, excerpt};
use crate::eval::print::{Capacity, print};
use crate::eval::value::Value;
use crate::render::page::Lines;
use crate::render::style::Styled;
use crate::report::{Algorithm, SETTINGS, Setting};
use crate::syntax::{Dialect, Form, Shape};
use itertools::Itertools;

pub const DIALECTS: [Dialect; 2] = [Dialect::Lazymax, Dialect::Clojure];

/// What `:set` alone prints.
pub fn listing(session: &Session) -> Result<Lines, Fault> {
    let mut lines = settings(session)?;
    if lines.is_empty() {
        lines.push("nothing is set; `:help options` lists what can be".into());
    }
    Ok(lines)
}

/// A line for each default that is set.
pub fn settings(session: &Session) -> Result<Lines, Fault> {
    let mut lines: Lines = session.scope.defaults().0.iter().map(setting_line).try_collect()?;
    lines.extend(session.lines.map(|lines| format!("lines {lines}").into()));
    if session.scope.dialect() != Dialect::default() {
        lines.push(format!("dialect {}", dialect_word(session.scope.dialect())).into());
    }
    Ok(lines)
}

/// Makes `form` the default of an option, or else takes the default away.
pub fn set(session: &mut Session, option: &Form, form: Option<&Form>) -> Result<(), Fault> {
    let (Shape::Name(word) | Shape::Keyword(word)) = &option.shape else {
        let fault = Fault::new("this is not the name of an option");
        return Err(fault.hint("write it as in :set depth 3").at(option.span));
    };
    match &**word {
        // Each record of the journal has its own dialect, so this one needs no record.
        "dialect" => {
            let dialect = form.map(dialect).transpose()?;
            session.scope = session.scope.with_dialect(dialect.unwrap_or_default());
            return Ok(());
        }
        "lines" => session.lines = form.map(lines).transpose()?,
        _ => in_own_dialect(session, |session| set_default(session, word, option, form))?,
    }
    session.record_setting(option, form);
    Ok(())
}

/// As [`set`], for the option of a search that is called `word`.
fn set_default(
    session: &mut Session,
    word: &str,
    option: &Form,
    form: Option<&Form>,
) -> Result<(), Fault> {
    let setting = Setting::named(word).ok_or_else(|| {
        let names = SETTINGS.iter().map(|row| row.name).collect::<Vec<_>>();
        Fault::new(format!("there is no option `{}`", excerpt(word)))
            .hint(format!("the options are {}, lines and dialect", names.join(", ")))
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
        // Only a built-in search can be the default, whatever the user has defined.
        Some(name) if setting == Setting::With && Algorithm::named(name).is_some() => {
            evaluate(session, &Form::named(format!(":{name}"), form.span))
        }
        _ => evaluate(session, form),
    }
}

pub fn dialect_word(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Lazymax => "lazymax",
        Dialect::Clojure => "clojure",
    }
}

fn dialect(form: &Form) -> Result<Dialect, Fault> {
    let named = DIALECTS.into_iter().find(|dialect| {
        let word = dialect_word(*dialect);
        form.name() == Some(word) || form.is_keyword(word)
    });
    named.ok_or_else(|| Fault::new("the dialect is lazymax or clojure").at(form.span))
}

fn lines(form: &Form) -> Result<u32, Fault> {
    let count = if let Shape::Number(number) = &form.shape { number.whole() } else { None };
    count.filter(|count| *count > 0).ok_or_else(|| {
        Fault::new(format!("the number of lines is a whole number from 1 to {}", u32::MAX))
            .hint("write it as in :set lines 500")
            .at(form.span)
    })
}

fn setting_line((name, value): &(&str, Value)) -> Result<Styled, Fault> {
    match value {
        Value::Builtin(builtin) => Ok(format!("{name} {}", builtin.name).into()),
        _ => print(value.clone(), Capacity::BRIEF)
            .map(|(value, _)| format!("{name} {}", value.text).into()),
    }
}
