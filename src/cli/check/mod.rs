//! `lazymax check`: somebody's alpha-beta, in any language, tried on thousands of trees.

mod child;
mod foreign;

use super::console::Console;
use super::files::expanded;
use crate::base::{Fault, guard};
use crate::lesson::{Family, Mistake, Verdict};
use crate::render::style::{Styled, styled};
use crate::render::verdict::{outcome, verdict};
use crate::render::words::harmless;
use crate::search::Cut;
use crate::session::files::unreadable;
use crate::session::frontend::Stop;
use clap::{ValueHint, value_parser};
use foreign::Foreign;
use itertools::Itertools;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const HARNESS: &str = include_str!("harness.py");

const ABOUT: &str = "\
The program runs with your own rights, so check only code that you would run anyway.

The call sees the file's names, inf, and the tree in any of these shapes:
  tree                  nested lists, with numbers as leaves
  node                  an object with children, value and name
  leaves, depth         a flat row and its plies
  graph, values, start  a dict of children, a dict of leaf values, and the root's name
It gives a value, or a pair of the value and the move's index from 0.

Any other program gets one tree a line as nested JSON arrays, and answers each with a line
such as {\"value\": 3, \"move\": 1, \"read\": [[1,1],[1,2]]}, in which only the value is required.

Examples:
  lazymax check search.py --call 'alphabeta(tree, -inf, inf, True)'
  lazymax check -- java Search";

#[derive(clap::Args)]
#[command(after_help = ABOUT)]
pub struct Args {
    /// Python files, which stay as they are
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, required_unless_present = "program")]
    files: Vec<PathBuf>,

    /// The Python that searches a tree from MAX's turn [default: suggest one]
    #[arg(long, value_name = "PYTHON", allow_hyphen_values = true, conflicts_with = "program")]
    call: Option<String>,

    /// Cut on alpha >= beta, or on alpha > beta only
    #[arg(long, value_parser = ["equal", "strict"], default_value = "equal")]
    cut: String,

    /// The least and the greatest leaf [default: -10000 10000]
    #[arg(long, num_args = 2, value_names = ["LO", "HI"], allow_negative_numbers = true, action = clap::ArgAction::Set)]
    leaves: Vec<i32>,

    /// Put chance nodes in the trees, as {"chance": [...]} with equally likely outcomes
    #[arg(long)]
    chance: bool,

    /// Put every leaf just so deep, for a program that has its depth written in
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=6))]
    depth: Option<u8>,

    /// The seconds to wait for an answer
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u16).range(1..))]
    timeout: u16,

    /// The Python to run
    #[arg(long, value_name = "COMMAND", default_value = if cfg!(windows) { "python" } else { "python3" })]
    python: OsString,

    /// Any other program, with its arguments
    #[arg(last = true, value_name = "PROGRAM", conflicts_with = "files")]
    program: Vec<OsString>,
}

impl Args {
    fn family(&self) -> Result<Family, Fault> {
        let leaves =
            self.leaves.iter().copied().collect_tuple().unwrap_or(Family::default().leaves);
        if leaves.0 >= leaves.1 {
            return Err(Fault::new("the first of --leaves must be below the second"));
        }
        let cut = if self.cut == "strict" { Cut::Strict } else { Cut::Equal };
        Ok(Family {
            cut,
            leaves,
            has_chance: self.chance,
            depth: self.depth.map(usize::from),
            ..Family::default()
        })
    }

    fn foreign(&self, command: Vec<OsString>) -> Foreign {
        Foreign { command, patience: Duration::from_secs(self.timeout.into()) }
    }

    fn harness(&self, task: &str, argument: &Path) -> Foreign {
        let words = ["-B", "-c", HARNESS, task].map(OsString::from);
        let last = [argument.into(), self.call.clone().unwrap_or_default().into()];
        self.foreign([self.python.clone()].into_iter().chain(words).chain(last).collect())
    }
}

/// Gives the exit status.
pub fn run(args: &Args, console: &mut Console) -> Result<u8, Stop> {
    let mut family = args.family()?;
    let Some(first) = args.files.first() else {
        let name = args.program.iter().map(|word| word.to_string_lossy()).join(" ");
        return show(
            &Verdict::new(&name, &args.foreign(args.program.clone()), family)?,
            None,
            console,
        );
    };
    if args.files.len() == 1 || args.call.is_none() {
        check_file(first)?;
    }
    if args.call.is_none() {
        let told = args.harness("suggest", &expanded(first)).say()?;
        return console
            .say(&told.lines().map(|line| harmless(line).into()).collect_vec())
            .map(|()| 2);
    }
    let shapes = args.harness("shapes", Path::new("")).say()?;
    family.is_binary = shapes.contains("leaves");
    if args.chance && (family.is_binary || shapes.contains("start")) {
        return Err(Fault::new("only `tree` and `node` can hold chance nodes").into());
    }
    let names = args.files.iter().map(|file| file.display().to_string()).collect_vec();
    let widest = names
        .iter()
        .map(|name| Styled::from(harmless(name)).width())
        .max()
        .filter(|_| names.len() > 1);
    let mut status = 0;
    for (done, (file, name)) in args.files.iter().zip(&names).enumerate() {
        guard::set_status(format!("file {} of {}", done + 1, names.len()));
        let found = Verdict::new(name, &args.harness("search", &expanded(file)), family)?;
        status = status.max(show(&found, widest, console)?);
    }
    Ok(status)
}

fn check_file(path: &Path) -> Result<(), Fault> {
    let name = format!("`{}`", path.display());
    std::fs::read(expanded(path)).map_err(|error| unreadable(&name, &error))?;
    match path.extension().and_then(|end| end.to_str()) {
        Some("java" | "js" | "c" | "cpp" | "class" | "jar" | "ipynb") => {
            Err(Fault::new(format!("{name} is no Python file"))
                .hint("any other program goes after --, as in: lazymax check -- java Search"))
        }
        _ => Ok(()),
    }
}

/// Tells all that was found, or one row whose name has this `width`.
fn show(found: &Verdict, width: Option<usize>, console: &mut Console) -> Result<u8, Stop> {
    let failure = found.failure();
    if console.is_json {
        let error = failure
            .map(|failure| format!("{}\n{}", failure.fault.details().message, failure.output));
        let more = vec![
            ("trees", found.trees.into()),
            ("failure", failure.map(|failure| failure.kind).into()),
            ("error", error.as_deref().map(str::trim_end).into()),
            ("program", found.name.as_str().into()),
        ];
        console.object([found.fields("check"), more].concat())?;
    } else if let Some(width) = width {
        let name = Styled::from(harmless(&found.name));
        let tree = found.finding.as_ref().map(|finding| format!(" on {}", finding.notation));
        let cause = found.mistake.map(Mistake::name).or_else(|| failure?.output.lines().last());
        let cause = cause.map(|cause| format!(": {}", harmless(cause))).unwrap_or_default();
        let gap = " ".repeat(width + 2 - name.width());
        console.print(&[styled![name, gap, outcome(found), tree.unwrap_or_default(), cause]])?;
    } else {
        console.print(&verdict(found, console.page(None), &|_| None)?)?;
    }
    Ok((!found.is_correct).into())
}
