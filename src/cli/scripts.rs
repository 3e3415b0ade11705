//! Running the scripts and texts of the command line.

use super::args::Input;
use super::console::Console;
use super::files;
use crate::base::guard;
use crate::render::style::{Role, paint};
use crate::render::words::counted;
use crate::session::Session;
use crate::session::frontend::Stop;
use std::io::{IsTerminal, stdin, stdout};

/// Runs `inputs` up to their first error, and tells how they have ended. It gives the exit status,
/// and fails only if the output cannot be written.
pub fn run(inputs: &[Input], session: &mut Session, console: &mut Console) -> Result<u8, Stop> {
    // This is a run of its own, so that a Ctrl-C ends the scripts and not what follows them.
    let outcome = guard::hosted(&session.host(), || {
        inputs.iter().try_for_each(|input| run_input(input, session, console))
    });
    let has_failed = matches!(outcome, Err(Stop::Failed(_)));
    let status = match outcome {
        Ok(()) => super::status::SUCCESS,
        Err(unwritable @ Stop::Output(_)) => return Err(unwritable),
        Err(stop) => super::complain(stop, session, console),
    };
    let held = session.scope.asserts_held();
    if held > 0 && !console.is_json && stdout().is_terminal() {
        let held = counted(held, "assert held", "asserts held");
        let summary =
            if has_failed { format!("{held} before this").into() } else { paint(Role::Best, held) };
        console.print(&[summary])?;
    }
    Ok(status)
}

fn run_input(input: &Input, session: &mut Session, console: &mut Console) -> Result<(), Stop> {
    match input {
        Input::File(path) => session.load(path, console),
        Input::Text(text) => session.run_text("<-e>", text.clone(), console),
        Input::Standard => {
            // Standard input may be redirected from a script, which no figure may overwrite.
            session.protect("/dev/stdin".as_ref());
            let text = session.files.text_of("<stdin>", "standard input", files::read(stdin()))?;
            session.run_text("<stdin>", text, console)
        }
    }
}
