//! Arguments, the REPL and scripts: the only code that touches the terminal or files.
//!
//! This module serves the binary. It is no part of the library's interface.

mod args;
mod commands;
mod console;
mod driver;
mod editor;
mod export;
mod files;
mod help;
mod history;
mod interrupt;
mod lines;
mod play;
mod progress;
mod quiz;
mod repl;
mod solve;
mod sources;
mod stepper;
mod teletype;

use crate::tree::guard;
use args::{Args, Command, Input};
use console::{Console, Stop};
use driver::Driver;
use std::io::{IsTerminal, stdin};
use std::process::ExitCode;

/// Runs the `lazymax` command.
#[must_use]
pub fn main() -> ExitCode {
    let (args, inputs) = match Args::read() {
        Ok(read) => read,
        Err(wrong) if wrong.use_stderr() => wrong.exit(),
        Err(help) => {
            return help.print().map_or_else(|error| driver::unwritten(&error), |()| 0).into();
        }
    };
    guard::with_stack(|| {
        let mut driver = Driver::new(Console::new(args.json, args.lines));
        let outcome = run(args, &inputs, &mut driver);
        let status = outcome.err().map_or(0, |stop| driver.complain(stop));
        // Taking a large tree apart would only delay the exit.
        std::mem::forget(driver);
        ExitCode::from(status)
    })
}

fn run(args: Args, inputs: &[Input], driver: &mut Driver) -> Result<(), Stop> {
    let is_repl = args.command.is_none() && inputs.is_empty() && stdin().is_terminal();
    interrupt::listen(is_repl);
    let console = &mut driver.console;
    match args.command {
        Some(Command::Play(args)) => play::run(&args, console),
        Some(Command::Solve(args)) => solve::run(&args, console),
        Some(Command::Quiz(args)) => quiz::run(&args, console),
        Some(Command::Completions { shell }) => console.raw(&args::completions(shell)),
        Some(Command::Man) => console.raw(&args::manual()?),
        None if is_repl => repl::run(driver),
        None if inputs.is_empty() => driver.input(&Input::Standard),
        None => inputs.iter().try_for_each(|input| driver.input(input)),
    }
}
