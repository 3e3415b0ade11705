//! `lazymax solve`: the exact score of each position in a file.

use super::console::{Console, Stop};
use super::files::unreadable;
use super::lines::LineReader;
use super::progress::Progress;
use crate::games::{ConnectFour, ConnectFourError};
use crate::render::error::Place;
use crate::search::engine::Engine;
use crate::syntax::MINUS;
use crate::tree::guard::{self, INTERRUPT, PROGRESS, STATUS};
use crate::tree::{Fault, Num};
use clap::{ValueEnum, ValueHint, value_parser};
use std::fs::File;
use std::io::{BufRead, BufReader, IsTerminal, stdin, stdout};
use std::ops::Range;
use std::path::PathBuf;

const ABOUT: &str = "\
A line is the columns played, from 1 to 7; a score after them is ignored. Each answer is
`moves score nodes microseconds`. The score is for the side to move: 0 for a draw, 22 less
the winner's stones for a win, and the negative of that for a loss.

Example:
  echo 4455 | lazymax solve connect-four";

#[derive(clap::Args)]
#[command(after_help = ABOUT)]
pub struct Args {
    /// The game that the positions are from
    game: Game,

    /// The positions, one a line; without it, or as `-`, standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// The threads that work on each position
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,

    /// The most memory for the transposition table, in MiB
    #[arg(long, value_name = "N", default_value_t = 64)]
    table_mb: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    ConnectFour,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Stop> {
    let Game::ConnectFour = args.game;
    let mut solver = Solver::new(args, console)?;
    let (progress, mut outcome) = (Progress::new(), Ok(()));
    // Where neither positions nor answers pass over the terminal, one progress line can stay up.
    let is_batch = !stdout().is_terminal() && !solver.input.is_typed;
    loop {
        let bad = if is_batch {
            progress.during(|| solver.until_bad_line(None))?
        } else {
            solver.until_bad_line(Some(&progress))?
        };
        let Some((fault, place)) = bad else { return outcome };
        console.complain(&fault, place.as_ref());
        outcome = Err(Stop::Told);
    }
}

struct Input {
    lines: LineReader<Box<dyn BufRead>>,
    name: String,
    is_typed: bool,
}

impl Input {
    fn open(args: &Args) -> Result<Input, Fault> {
        let Some(path) = args.file.as_ref().filter(|path| path.as_os_str() != "-") else {
            let (name, is_typed) = ("<stdin>".to_owned(), stdin().is_terminal());
            return Ok(Input { lines: LineReader::new(Box::new(stdin().lock())), name, is_typed });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| {
            let fault = unreadable(&format!("`{name}`"), &error);
            match name.parse::<ConnectFour>() {
                Ok(_) => fault
                    .hint(format!("for one position: echo {name} | lazymax solve connect-four")),
                Err(_) => fault,
            }
        })?;
        Ok(Input { lines: LineReader::new(Box::new(BufReader::new(file))), name, is_typed: false })
    }

    fn line(&mut self) -> Result<Option<String>, Fault> {
        let line = self.lines.line();
        guard::poll()?;
        match line.map_err(|error| unreadable(&format!("`{}`", self.name), &error))? {
            Some(line) if line.contains('\0') => {
                Err(Fault::new(format!("cannot read `{}`: it is binary data", self.name))
                    .hint("save it as plain text in UTF-8, or in UTF-16 with a byte-order mark"))
            }
            line => Ok(line),
        }
    }
}

struct Solver<'a> {
    input: Input,
    console: &'a Console,
    engine: Engine<ConnectFour>,
    threads: usize,
    /// The lines read so far.
    number: usize,
}

impl<'a> Solver<'a> {
    fn new(args: &Args, console: &'a Console) -> Result<Self, Fault> {
        let input = Input::open(args)?;
        let engine = Engine::with_table(args.table_mb.saturating_mul(1 << 20)).map_err(|_| {
            Fault::new(format!("there is no memory for a table of {} MiB", args.table_mb))
                .hint("give a smaller --table-mb")
        })?;
        Ok(Solver { input, console, engine, threads: args.threads.into(), number: 0 })
    }

    /// Answers lines up to the first that holds no position, or else to the end.
    fn until_bad_line(
        &mut self,
        progress: Option<&Progress>,
    ) -> Result<Option<(Fault, Option<Place>)>, Stop> {
        while let Some(line) = self.input.line()? {
            self.number += 1;
            let Some(moves) = line.split_whitespace().next() else { continue };
            let position = match read(&line, moves) {
                Ok(position) => position,
                Err((fault, range)) => {
                    let place = Place::new(&self.input.name, &line, range);
                    return Ok(Some((fault, place.map(|place| place.on_line(self.number)))));
                }
            };
            let solution = match progress {
                Some(progress) => progress.during(|| self.solve(&position))?,
                None => self.solve(&position)?,
            };
            solution.print(moves, self.console)?;
        }
        Ok(None)
    }

    fn solve(&mut self, position: &ConnectFour) -> Result<Solution, Fault> {
        STATUS.lock().map(|mut status| *status = format!("line {}", self.number)).ok();
        // Threads share a table of full size, which is slow to set up again, and their counts vary
        // in any case.
        if self.threads == 1 {
            self.engine.clear();
        }
        let search = self.engine.search(position).threads(self.threads);
        let outcome = search.interrupt(&INTERRUPT).progress(&PROGRESS).value();
        let outcome = outcome.map_err(|_| guard::stopped())?;
        Ok(Solution {
            score: position.mover().view(outcome.value) / ConnectFour::POINT,
            nodes: outcome.counts.nodes,
            microseconds: outcome.elapsed.as_micros().try_into().unwrap_or(u64::MAX),
        })
    }
}

struct Solution {
    score: i32,
    nodes: u64,
    microseconds: u64,
}

impl Solution {
    fn print(&self, moves: &str, console: &Console) -> Result<(), Stop> {
        let Solution { score, nodes, microseconds } = *self;
        if !console.is_json {
            return console.raw(format!("{moves} {score} {nodes} {microseconds}\n").as_bytes());
        }
        console.object(vec![
            ("type", "solution".into()),
            ("moves", moves.into()),
            ("score", Num::from(i64::from(score)).into()),
            ("nodes", nodes.into()),
            ("microseconds", microseconds.into()),
        ])
    }
}

/// The position of a line whose first word is `moves`, or a fault and the bytes to blame for it.
/// Numbers may follow, so that answers can be read again.
fn read(line: &str, moves: &str) -> Result<ConnectFour, (Fault, Range<usize>)> {
    let hint =
        "a line is the columns played, with nothing between them, as in 4453; a score may follow";
    let start = line.len() - line.trim_start().len();
    let position = moves.parse().map_err(|error| {
        let (ConnectFourError::NoSuchColumn { number, .. }
        | ConnectFourError::FullColumn { number, .. }
        | ConnectFourError::GameOver { number }) = error;
        // The moves before the bad one are digits, of one byte each.
        let at = start + number as usize - 1;
        let fault = Fault::new(format!("this position is impossible: {error}")).hint(hint);
        (fault, at..line.ceil_char_boundary(at + 1))
    })?;
    let (words, end) = (line.split_whitespace(), line.trim_end().len());
    if words.clone().count() > 2 && words.clone().all(|word| word.len() == 1) {
        return Err((Fault::new("there are spaces between the moves").hint(hint), start..end));
    }
    if !words.skip(1).all(|word| word.replace(MINUS, "-").parse::<i64>().is_ok()) {
        let rest = line.len() - line[start + moves.len()..].trim_start().len();
        return Err((Fault::new("what follows the moves is no score").hint(hint), rest..end));
    }
    Ok(position)
}
