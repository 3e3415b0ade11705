//! `lazymax check` tests a user's alpha-beta, written in any language, on thousands of trees.

mod answer_line;
mod external;
mod subprocess;

use super::console::Console;
use super::files::expanded;
use super::flags::{HasSettings, SettingFlags};
use crate::base::{Fault, Fields, guard};
use crate::lesson::{Family, Mistake, Verdict};
use crate::render::style::{Styled, styled};
use crate::render::verdict::{outcome, verdict};
use crate::render::words::harmless;
use crate::report::Setting;
use crate::session::files::unreadable;
use crate::session::frontend::Stop;
use clap::{ValueHint, value_parser};
use external::ExternalProgram;
use itertools::Itertools;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The Python program that loads a user's file and calls its search.
const HARNESS: &str = include_str!("harness.py");

const WRONG_USAGE: u8 = 2;

const ABOUT: &str = "\
The program runs with your own rights, so check only code that you would run anyway.

The call can use the file's own names, inf, and the tree in any of these shapes:
  tree                  nested lists, with numbers as leaves
  node                  an object with children, value and name
  leaves, depth         a flat list of leaves, and the depth of the tree
  graph, values, start  a dict of children, a dict of leaf values, and the root's name
The call returns a value, or a pair of the value and the move's index from 0.

Any other program gets one tree a line as nested JSON arrays, and answers each with a line
such as {\"value\": 3, \"move\": 1, \"read\": [[1,1],[1,2]]}, in which only the value is required.

Examples:
  lazymax check search.py --call 'alphabeta(tree, -inf, inf, True)'
  lazymax check -- java Search";

#[derive(clap::Args)]
#[command(after_help = ABOUT)]
pub struct CheckArgs {
    /// The Python files to check. They are not changed
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, required_unless_present = "program")]
    files: Vec<PathBuf>,

    /// The Python code that calls the search, with MAX to move [default: suggest one]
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
        let cut = self.settings.options.cut;
        Ok(Family {
            cut,
            leaves: (least, greatest),
            has_chance: self.chance,
            depth: self.depth.map(usize::from),
            ..Family::default()
        })
    }

    fn external(&self, command: Vec<OsString>) -> ExternalProgram {
        ExternalProgram { command, timeout: Duration::from_secs(self.timeout.into()) }
    }

    /// The Python harness, set to do `task` with `file`. The head of `harness.py` lists the tasks.
    fn harness(&self, task: &str, file: &Path) -> ExternalProgram {
        let mut command = vec![self.python.clone()];
        // `-B` keeps Python from writing `__pycache__` into the user's folder.
        command.extend(["-B", "-c", HARNESS, task].map(OsString::from));
        command.push(file.into());
        command.push(self.call.clone().unwrap_or_default().into());
        self.external(command)
    }
}

/// How much of a verdict to print as text.
#[derive(Clone, Copy)]
enum VerdictLayout {
    Full,
    /// One row of a table, whose first column holds the names of the files.
    Row {
        name_width: usize,
    },
}

/// Runs the check, and gives the exit status.
pub fn run(args: &CheckArgs, console: &mut Console) -> Result<u8, Stop> {
    let family = args.family()?;
    let Some(first) = args.files.first() else {
        let name = args.program.iter().map(|word| word.to_string_lossy()).join(" ");
        let found = Verdict::new(&name, &args.external(args.program.clone()), family)?;
        return show(&found, VerdictLayout::Full, console);
    };
    // Among several files, one that cannot be read only fails its own row.
    if args.files.len() == 1 || args.call.is_none() {
        require_python_file(first)?;
    }
    if args.call.is_none() {
        let suggestion = args.harness("suggest", &expanded(first)).output()?;
        console.say(&suggestion.lines().map(|line| harmless(line).into()).collect_vec())?;
        return Ok(WRONG_USAGE);
    }
    check_python_files(args, family, console)
}

fn check_python_files(
    args: &CheckArgs,
    mut family: Family,
    console: &mut Console,
) -> Result<u8, Stop> {
    let shapes = args.harness("shapes", Path::new("")).output()?;
    // A flat list of leaves can only stand for a full binary tree.
    family.is_binary = shapes.contains("leaves");
    if args.chance && (family.is_binary || shapes.contains("start")) {
        return Err(Fault::new("only `tree` and `node` can hold chance nodes").into());
    }
    let names = args.files.iter().map(|file| file.display().to_string()).collect_vec();
    let widest = names.iter().map(|name| Styled::from(harmless(name)).width()).max();
    let layout = match widest {
        Some(name_width) if names.len() > 1 => VerdictLayout::Row { name_width },
        _ => VerdictLayout::Full,
    };
    let mut status = 0;
    for (done, (file, name)) in args.files.iter().zip(&names).enumerate() {
        guard::set_status(format!("file {} of {}", done + 1, names.len()));
        let found = Verdict::new(name, &args.harness("search", &expanded(file)), family)?;
        status = status.max(show(&found, layout, console)?);
    }
    Ok(status)
}

/// Refuses a file that cannot be read, or whose extension shows that it is not Python.
fn require_python_file(path: &Path) -> Result<(), Fault> {
    let name = format!("`{}`", path.display());
    std::fs::read(expanded(path)).map_err(|error| unreadable(&name, &error))?;
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("java" | "js" | "c" | "cpp" | "class" | "jar" | "ipynb") => {
            Err(Fault::new(format!("{name} is no Python file"))
                .hint("any other program goes after --, as in: lazymax check -- java Search"))
        }
        _ => Ok(()),
    }
}

/// Prints a verdict, and gives its exit status: 0 for a correct program, and otherwise 1.
fn show(found: &Verdict, layout: VerdictLayout, console: &mut Console) -> Result<u8, Stop> {
    if console.is_json {
        console.object(json_fields(found))?;
    } else if let VerdictLayout::Row { name_width } = layout {
        console.print(&[row(found, name_width)])?;
    } else {
        console.print(&verdict(found, console.page(None), &|_| None)?)?;
    }
    Ok((!found.is_correct).into())
}

fn json_fields(found: &Verdict) -> Fields {
    let failure = found.failure();
    let error =
        failure.map(|failure| format!("{}\n{}", failure.fault.details().message, failure.output));
    let mut fields = found.fields("check");
    fields.extend([
        ("trees", found.trees.into()),
        ("failure", failure.map(|failure| failure.kind.name()).into()),
        ("error", error.as_deref().map(str::trim_end).into()),
        ("program", found.name.as_str().into()),
    ]);
    fields
}

/// One line with the file's name, the outcome, the tree that shows it, and the likely cause.
fn row(found: &Verdict, name_width: usize) -> Styled {
    let name = Styled::from(harmless(&found.name));
    let gap = " ".repeat(name_width + 2 - name.width());
    let tree = found.finding.as_ref().map(|finding| format!(" on {}", finding.notation));
    let last_output = found.failure().and_then(|failure| failure.output.lines().last());
    let cause = found.mistake.map(Mistake::name).or(last_output);
    let cause = cause.map(|cause| format!(": {}", harmless(cause)));
    styled![name, gap, outcome(found), tree.unwrap_or_default(), cause.unwrap_or_default()]
}
