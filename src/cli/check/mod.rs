//! `lazymax check` tests a user's alpha-beta, written in any language, on thousands of trees.

mod answer_line;
mod external;
mod harness;
mod judgement;
mod plan;
mod python;
mod subprocess;
mod verdict_output;

use super::console::Console;
use super::files::expanded;
use super::flags::{HasSettings, SettingFlags};
use crate::base::{Fault, guard};
use crate::lesson::Family;
use crate::render::style::Styled;
use crate::render::words::harmless;
use crate::report::Setting;
use crate::session::files::unreadable;
use crate::session::frontend::Stop;
use clap::{ValueHint, value_parser};
use external::ExternalProgram;
use itertools::Itertools;
use judgement::Judgement;
use python::Request;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use verdict_output::{Layout, show};

const ABOUT: &str = "\
The program runs with your own rights, so check only code that you would run anyway.

With no --call, lazymax finds the search in a Python file or a notebook, and a way to run it.
A call may start the search on its own game. Or it may take the test tree in one of these shapes:
  tree                  nested lists, with numbers as leaves
  node                  an object with children, value and name
  leaves, depth         a flat list of leaves, and the depth of the tree
  graph, values, start  a dict of children, a dict of leaf values, and the root's name

Any other program gets one tree a line as nested JSON arrays, and answers each with a line
such as {\"value\": 3, \"move\": 1, \"read\": [[1,1],[1,2]]}, in which only the value is required.

The exit status is 0 for a correct program, 1 for a wrong one, and 2 if it could not be judged.

Examples:
  lazymax check tictactoe.py
  lazymax check tictactoe.py --call 'best_move([\" \"] * 9)'
  lazymax check search.py --call 'alphabeta(tree, -inf, inf, True)'
  lazymax check -- java Search";

#[derive(clap::Args)]
#[command(after_help = ABOUT)]
pub struct CheckArgs {
    /// The Python files or notebooks to check. They are not changed
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, required_unless_present = "program")]
    files: Vec<PathBuf>,

    /// The Python code that calls the search [default: find a call]
    #[arg(long, value_name = "PYTHON", allow_hyphen_values = true, conflicts_with = "program")]
    call: Option<String>,

    #[command(flatten)]
    settings: SettingFlags<CheckArgs>,

    /// The least and the greatest leaf [default: -10000 10000]
    #[arg(long, num_args = 2, value_names = ["LO", "HI"], allow_negative_numbers = true, action = clap::ArgAction::Set)]
    leaves: Vec<i32>,

    /// Put chance nodes in the trees, as {"chance": [...]} with equally likely outcomes
    #[arg(long)]
    chance: bool,

    /// Put every leaf N plies deep, for a program whose depth is hard-coded
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=6))]
    depth: Option<u8>,

    /// Give every node N children, and put all leaves of a tree equally deep
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=9), conflicts_with = "chance")]
    branching: Option<u8>,

    /// The seconds to wait for an answer
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u16).range(1..))]
    timeout: u16,

    /// The Python interpreter to run
    #[arg(long, value_name = "COMMAND", default_value = if cfg!(windows) { "python" } else { "python3" })]
    python: OsString,

    /// Any other program, with its arguments
    #[arg(last = true, value_name = "PROGRAM", conflicts_with = "files")]
    program: Vec<OsString>,
}

impl HasSettings for CheckArgs {
    const SETTINGS: &[Setting] = &[Setting::Cut];
}

impl CheckArgs {
    /// The kind of trees to test on.
    fn family(&self) -> Result<Family, Fault> {
        let (least, greatest) =
            self.leaves.iter().copied().collect_tuple().unwrap_or(Family::default().leaves);
        if least >= greatest {
            return Err(Fault::new("the first of --leaves must be below the second"));
        }
        if let Some((branching, depth)) = self.branching.zip(self.depth)
            && usize::from(branching).pow(depth.into()) > Family::MAX_LEAVES
        {
            let message = format!("such trees have more than {} leaves", Family::MAX_LEAVES);
            return Err(Fault::new(message).hint("lower --branching or --depth"));
        }
        let cut = self.settings.options.cut;
        Ok(Family {
            cut,
            leaves: (least, greatest),
            has_chance: self.chance,
            depth: self.depth.map(usize::from),
            branching: self.branching.map(usize::from),
            ..Family::default()
        })
    }

    fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout.into())
    }
}

/// Runs the check, and gives the exit status.
pub fn run(args: &CheckArgs, console: &mut Console) -> Result<u8, Stop> {
    let family = args.family()?;
    if args.files.is_empty() {
        let name = args.program.iter().map(|word| word.to_string_lossy()).join(" ");
        let program = ExternalProgram { command: args.program.clone(), timeout: args.timeout() };
        return show(&Judgement::of_external(&name, &program, family)?, Layout::Full, console);
    }
    // Among several files, one that cannot be read only fails its own row.
    if let [only] = &args.files[..] {
        require_python_file(only)?;
    }
    let names = args.files.iter().map(|file| file.display().to_string()).collect_vec();
    let widest = names.iter().map(|name| Styled::from(harmless(name)).width()).max();
    let layout = match widest {
        Some(name_width) if names.len() > 1 => Layout::Row { name_width },
        _ => Layout::Full,
    };
    let mut status = 0;
    for (done, (file, name)) in args.files.iter().zip(&names).enumerate() {
        guard::set_status(format!("file {} of {}", done + 1, names.len()));
        let request = Request {
            python: &args.python,
            file: &expanded(file),
            call: args.call.as_deref(),
            family,
            timeout: args.timeout(),
        };
        status = status.max(show(&Judgement::of_python(name, &request)?, layout, console)?);
    }
    Ok(status)
}

/// Refuses a file that cannot be read, or whose extension shows that it is not Python.
fn require_python_file(path: &Path) -> Result<(), Fault> {
    let name = format!("`{}`", path.display());
    std::fs::read(expanded(path)).map_err(|error| unreadable(&name, &error))?;
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("java" | "js" | "mjs" | "c" | "cpp" | "class" | "jar") => {
            Err(Fault::new(format!("{name} is no Python file"))
                .hint("any other program goes after --, as in: lazymax check -- java Search"))
        }
        _ => Ok(()),
    }
}
