//! The command `:save`.

use super::Session;
use super::files::unwritable;
use super::frontend::{Frontend, RunMode, Stop};
use super::journal::ScriptText;
use crate::base::Fault;
use crate::render::page::{Lines, Page};
use crate::render::words::harmless;
use crate::syntax::MAX_SCRIPT;
use std::io::ErrorKind;
use std::path::Path;

/// Whether a file that exists may be replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
    Yes,
    /// Only if a person says so.
    Ask,
}

/// Writes the definitions and settings of `session` as a script.
pub fn save(
    session: &Session,
    path: &Path,
    overwrite: Overwrite,
    to: &mut dyn Frontend,
) -> Result<(), Stop> {
    if to.mode() == RunMode::Inspect {
        return Ok(());
    }
    let host = session.host();
    if session.loading.contains(&host.canonical(path)) {
        let message =
            format!("cannot write `{}`: it is the script that is running", path.display());
        return Err(Fault::new(message).hint("give another name").into());
    }
    let script = session.journal.script(&session.files, path, session.scope.dialect())?;
    check_size(&script)?;
    let contents = script.text.as_bytes();
    let written = match host.create(path, contents) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            if overwrite == Overwrite::Ask && !may_replace(path, to)? {
                return to.say(&["nothing is saved".into()]);
            }
            host.write(path, contents)
        }
        created => created,
    };
    written.map_err(|error| unwritable(path, &error))?;
    session.protect(path);
    to.say(&report(path, &script, to.page(session.lines)))
}

fn check_size(script: &ScriptText) -> Result<(), Fault> {
    match script.text.len() {
        0 => Err(Fault::new("there is nothing to save: nothing is defined or set")
            .hint("name the last tree with (def t it)")),
        length if length > MAX_SCRIPT => {
            Err(Fault::new("the script would pass the limit of 64 MiB, so it could not be run"))
        }
        _ => Ok(()),
    }
}

/// Asks whether to replace the file at `path`. It is an error if nobody is there to ask.
fn may_replace(path: &Path, to: &mut dyn Frontend) -> Result<bool, Stop> {
    if !to.is_interactive() {
        let fault = Fault::new(format!("`{}` exists already", path.display()));
        return Err(fault.hint("give another name, or use :save! to replace it").into());
    }
    to.print(&[format!("`{}` exists already.", shown(path)).into()])?;
    let reply = to.ask(&"Replace it? [y/N] ".into())?.unwrap_or_default();
    Ok(["y", "yes"].contains(&reply.trim().to_lowercase().as_str()))
}

fn report(path: &Path, script: &ScriptText, page: Page) -> Lines {
    let mut lines = vec![format!("wrote {}", shown(path)).into()];
    if !script.gaps.is_empty() {
        lines.extend(page.wrap("The script may give other values than this session:"));
        lines.extend(script.gaps.iter().flat_map(|gap| page.wrap(gap)));
    }
    lines
}

fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}
