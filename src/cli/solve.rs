//! `lazymax solve`: the exact score of each position in a file.

use super::console::Console;
use super::files::expanded;
use super::lines::LineReader;
use super::status;
use crate::base::{Fault, Num, guard};
use crate::games::{ConnectFour, ConnectFourError};
use crate::render::error::Place;
use crate::report::hosted;
use crate::search::engine::Engine;
use crate::session::files::unreadable;
use crate::session::frontend::Stop;
use crate::syntax::MINUS;
use clap::{ValueEnum, ValueHint, value_parser};
use std::fs::File;
use std::io::{BufRead, BufReader, IsTerminal, stdin};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;

const ABOUT: &str = "\
A line is the columns played, from 1 to 7; a score after them is ignored. Each answer is
`moves score nodes microseconds`. The score is for the side to move: 0 for a draw, 22 less
the winner's stones for a win, and the negative of that for a loss.

Example:
  echo 4455 | lazymax solve connect-four";

#[derive(clap::Args)]
#[command(after_help = ABOUT)]
pub struct SolveArgs {
    /// The game that the positions are from
    game: SolvedGame,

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
enum SolvedGame {
    ConnectFour,
}

/// Solves each line, and gives the exit status. A bad line is reported, and the rest are still solved.
pub fn run(args: &SolveArgs, console: &mut Console) -> Result<u8, Stop> {
    let SolvedGame::ConnectFour = args.game;
    let mut input = PositionLines::open(args)?;
    let mut status = status::SUCCESS;
    let nodes = AtomicU64::new(0);
    let mut engine = Engine::with_table(args.table_mb.saturating_mul(1 << 20)).map_err(|_| {
        Fault::new(format!("there is no memory for a table of {} MiB", args.table_mb))
            .hint("give a smaller --table-mb")
    })?;
    for number in 1.. {
        // A progress line must not stand where a position is typed.
        if input.is_typed {
            console.progress.end();
        }
        let Some(line) = input.line()? else { break };
        let Some(moves) = line.split_whitespace().next() else { continue };
        let position = match read_position(&line, moves) {
            Ok(position) => position,
            Err(BadPosition { fault, blamed }) => {
                let place =
                    Place::new(&input.name, &line, blamed).map(|place| place.on_line(number));
                status = console.complain(&fault, place.as_ref());
                continue;
            }
        };
        guard::set_status(format!("line {number}"));
        // With a cleared table, a count of nodes does not depend on the lines before. With several
        // threads the table is kept, because it is slow to set up again and the counts vary in any
        // case.
        if args.threads == 1 {
            engine.clear();
        }
        let search = hosted(engine.search(&position).threads(args.threads.into()), &nodes);
        let outcome = search.value().map_err(|_| guard::interrupted())?;
        let solved = SolvedPosition {
            moves,
            score: position.mover().view(outcome.value) / ConnectFour::POINT,
            nodes: outcome.counts.nodes,
            microseconds: outcome.elapsed.as_micros().try_into().unwrap_or(u64::MAX),
        };
        solved.print(console)?;
    }
    Ok(status)
}

/// The file or the standard input that the positions come from.
struct PositionLines {
    lines: LineReader<Box<dyn BufRead>>,
    name: String,
    /// Whether a person types the lines at a terminal.
    is_typed: bool,
}

impl PositionLines {
    fn open(args: &SolveArgs) -> Result<PositionLines, Fault> {
        let Some(path) = args.file.as_ref().filter(|path| path.as_os_str() != "-") else {
            return Ok(PositionLines {
                lines: LineReader::new(Box::new(stdin().lock())),
                name: "<stdin>".to_owned(),
                is_typed: stdin().is_terminal(),
            });
        };
        let name = path.display().to_string();
        let file = File::open(expanded(path)).map_err(|error| {
            let fault = unreadable(&format!("`{name}`"), &error);
            match name.parse::<ConnectFour>() {
                Ok(_) => fault
                    .hint(format!("for one position: echo {name} | lazymax solve connect-four")),
                Err(_) => fault,
            }
        })?;
        let lines = LineReader::new(Box::new(BufReader::new(file)) as Box<dyn BufRead>);
        Ok(PositionLines { lines, name, is_typed: false })
    }

    fn line(&mut self) -> Result<Option<String>, Fault> {
        let line = self.lines.line();
        guard::poll_now()?;
        match line.map_err(|error| unreadable(&format!("`{}`", self.name), &error))? {
            Some(line) if line.contains('\0') => {
                Err(Fault::new(format!("cannot read `{}`: it is binary data", self.name))
                    .hint("save it as plain text in UTF-8, or in UTF-16 with a byte-order mark"))
            }
            line => Ok(line),
        }
    }
}

struct SolvedPosition<'a> {
    moves: &'a str,
    /// For the side to move.
    score: i32,
    nodes: u64,
    microseconds: u64,
}

impl SolvedPosition<'_> {
    fn print(&self, console: &Console) -> Result<(), Stop> {
        let SolvedPosition { moves, score, nodes, microseconds } = *self;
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

/// Why a line holds no position.
struct BadPosition {
    fault: Fault,
    /// The bytes of the line that the error points at.
    blamed: Range<usize>,
}

impl BadPosition {
    fn new(message: &str, blamed: Range<usize>) -> BadPosition {
        let hint = "a line is the columns played, with nothing between them, as in 4453; \
            a score may follow";
        BadPosition { fault: Fault::new(message).hint(hint), blamed }
    }
}

/// The position of a line whose first word is `moves`. Numbers may follow the moves, so that the
/// output of this command can be its input.
fn read_position(line: &str, moves: &str) -> Result<ConnectFour, BadPosition> {
    let start = line.len() - line.trim_start().len();
    let end = line.trim_end().len();
    let position = moves.parse().map_err(|error| {
        let (ConnectFourError::NoSuchColumn { number, .. }
        | ConnectFourError::FullColumn { number, .. }
        | ConnectFourError::GameOver { number }) = error;
        // The moves before the bad one are digits, of one byte each.
        let at = start + number as usize - 1;
        let message = format!("this position is impossible: {error}");
        BadPosition::new(&message, at..line.ceil_char_boundary(at + 1))
    })?;
    let words = line.split_whitespace();
    if words.clone().count() > 2 && words.clone().all(|word| word.len() == 1) {
        return Err(BadPosition::new("there are spaces between the moves", start..end));
    }
    if !words.skip(1).all(|word| word.replace(MINUS, "-").parse::<i64>().is_ok()) {
        let rest = line.len() - line[start + moves.len()..].trim_start().len();
        return Err(BadPosition::new("what follows the moves is no score", rest..end));
    }
    Ok(position)
}
