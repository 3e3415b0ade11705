//! Arguments, the REPL and scripts: the only code that touches the terminal or files.
//!
//! This module serves the binary. It is no part of the library's interface.

mod ansi;
mod args;
mod check;
mod console;
mod editor;
mod files;
mod flags;
mod history;
mod host;
mod interrupt;
mod lines;
mod mark;
mod play;
mod progress;
mod quiz;
mod repl;
mod solve;
mod status;
mod stepper;
mod teletype;

use crate::base::guard;
use crate::session::Session;
use crate::session::files::reason;
use crate::session::frontend::Stop;
use args::{Args, Input, Subcommands};
use console::{Console, warn};
use interrupt::Usage;
use std::io::{self, ErrorKind, IsTerminal, stdin};
use std::process::ExitCode;

/// Runs the `lazymax` command.
#[must_use]
pub fn main() -> ExitCode {
    // Windows commits all the memory of a stack that is grown later, but only reserves the stack of
    // a new thread. So there the command runs on a new thread with a large stack.
    if cfg!(windows)
        && let Ok(thread) =
            std::thread::Builder::new().stack_size(guard::stack::STACK).spawn(run_command_line)
    {
        return thread.join().unwrap_or(status::PANIC).into();
    }
    run_command_line().into()
}

/// Does what the arguments ask for, and gives the exit status.
fn run_command_line() -> u8 {
    let (args, inputs) = match Args::read() {
        Ok(read) => read,
        Err(wrong) if wrong.use_stderr() => wrong.exit(),
        // `--help` and `--version` come as errors too.
        Err(help) => match help.print() {
            Ok(()) => return status::SUCCESS,
            Err(error) => return report_output_error(&error),
        },
    };
    let mut console = Console::new(args.json);
    let mut session = Session::with_host(host::ProcessHost {
        progress: console.progress.clone(),
        is_json: args.json,
    });
    session.lines = args.lines;
    session.shaping = args.shaping();
    session.files.encoding.set(args.encoding);
    let status = guard::hosted(&session.host(), || {
        let outcome = run(args, &inputs, &mut session, &mut console);
        outcome.unwrap_or_else(|stop| complain(stop, &session, &mut console))
    });
    // Taking a large tree apart would only delay the exit.
    std::mem::forget(session);
    console.progress.end();
    status
}

fn run(
    args: Args,
    inputs: &[Input],
    session: &mut Session,
    console: &mut Console,
) -> Result<u8, Stop> {
    let is_repl = args.command.is_none() && inputs.is_empty() && stdin().is_terminal();
    interrupt::listen(if is_repl { Usage::Repl } else { Usage::Batch });
    match args.command {
        Some(Subcommands::Play(args)) => play::run(&args, console),
        Some(Subcommands::Solve(args)) => return solve::run(&args, console),
        Some(Subcommands::Check(args)) => return check::run(&args, console),
        Some(Subcommands::Quiz(args)) => quiz::run(&args, console),
        Some(Subcommands::Mark(marking)) => mark::run(&marking, args.encoding, console),
        Some(Subcommands::Completions { shell }) => console.raw(&args::completions(shell)),
        Some(Subcommands::Man) => console.raw(&args::manual()?),
        None if is_repl => repl::run(session, console),
        None if inputs.is_empty() => run_inputs(&[Input::Standard], session, console),
        None => run_inputs(inputs, session, console),
    }?;
    Ok(status::SUCCESS)
}

fn run_inputs(inputs: &[Input], session: &mut Session, console: &mut Console) -> Result<(), Stop> {
    inputs.iter().try_for_each(|input| match input {
        Input::File(path) => session.load(path, console),
        Input::Text(text) => session.enter("<-e>", text.clone(), console),
        Input::Standard => {
            // Standard input may be redirected from a script, which no figure may overwrite.
            session.protect("/dev/stdin".as_ref());
            let text = session.files.text_of("<stdin>", "standard input", files::read(stdin()))?;
            session.enter("<stdin>", text, console)
        }
    })
}

/// Tells why a run has stopped, and gives the exit status for that.
fn complain(stop: Stop, session: &Session, console: &mut Console) -> u8 {
    match stop {
        Stop::Quit => status::SUCCESS,
        Stop::Answered => status::INTERRUPTED,
        Stop::Output(error) => report_output_error(&error),
        Stop::Failed(fault) => console.complain(&fault, session.locate(&fault).as_ref()),
    }
}

/// Tells why standard output cannot be written, unless its reader has left, and gives the exit status.
fn report_output_error(error: &io::Error) -> u8 {
    if error.kind() == ErrorKind::BrokenPipe {
        return status::SUCCESS;
    }
    warn(&format!("error: cannot write the output: {}", reason(error)));
    status::FAILURE
}
