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
mod scripts;
mod solve;
mod status;
mod stepper;
mod teletype;
mod watch;

use crate::base::guard;
use crate::import::Shaping;
use crate::session::Session;
use crate::session::files::reason;
use crate::session::frontend::Stop;
use args::{Args, Input, Subcommands};
use console::{Console, warn};
use interrupt::Usage;
use std::io::{self, ErrorKind, IsTerminal, stdin};
use std::process::ExitCode;
use std::rc::Rc;
use watch::FilesRead;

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
    console.echoes = args.running.echo;
    let mut session = new_session(&args, &console, None);
    let status = guard::hosted(&session.host(), || {
        let outcome = run(args, &inputs, &mut session, &mut console);
        outcome.unwrap_or_else(|stop| complain(stop, &session, &mut console))
    });
    // Taking a large tree apart would only delay the exit.
    std::mem::forget(session);
    console.progress.end();
    status
}

/// A session as `args` ask for it. It notes in `files_read` what it reads.
fn new_session(args: &Args, console: &Console, files_read: Option<Rc<FilesRead>>) -> Session {
    let progress = console.progress.clone();
    let host = host::ProcessHost { progress, is_json: args.json, files_read };
    let mut session = Session::with_host(host);
    session.lines = args.lines;
    session.shaping = args.shaping();
    session.files.encoding.set(args.encoding);
    session
}

fn run(
    args: Args,
    inputs: &[Input],
    session: &mut Session,
    console: &mut Console,
) -> Result<u8, Stop> {
    let has_only_a_terminal = args.command.is_none() && inputs.is_empty() && stdin().is_terminal();
    let is_repl = has_only_a_terminal || args.running.interactive;
    interrupt::listen(if is_repl { Usage::Repl } else { Usage::Batch });
    match args.command {
        Some(Subcommands::Play(args)) => play::run(&args, console),
        Some(Subcommands::Solve(args)) => return solve::run(&args, console),
        Some(Subcommands::Check(args)) => return check::run(&args, console),
        Some(Subcommands::Quiz(args)) => quiz::run(&args, console),
        Some(Subcommands::Mark(marking)) => mark::run(&marking, args.encoding, console),
        Some(Subcommands::Completions { shell }) => console.raw(&args::completions(shell)),
        Some(Subcommands::Man) => console.raw(&args::manual()?),
        None if is_repl => run_then_prompt(inputs, session, console),
        None if args.running.watch => return watch::run(&args, inputs, console),
        None if inputs.is_empty() => return scripts::run(&[Input::Standard], session, console),
        None => return scripts::run(inputs, session, console),
    }?;
    Ok(status::SUCCESS)
}

/// Runs `inputs`, and then the REPL with what they have defined, even if they have failed.
fn run_then_prompt(
    inputs: &[Input],
    session: &mut Session,
    console: &mut Console,
) -> Result<(), Stop> {
    if inputs.is_empty() {
        repl::greet(console)?;
    }
    scripts::run(inputs, session, console)?;
    // These flags are for the scripts alone.
    session.shaping = Shaping::default();
    console.echoes = false;
    repl::run(session, console)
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
