//! The command line.

use crate::base::guard::max_depth;
use crate::import::Shaping;
use crate::search::Side;
use crate::syntax::head_turn;
use crate::tree::{Branching, Turn};
use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
use clap_complete::Shell;
use encoding_rs::Encoding;
use itertools::Itertools;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  lazymax                                        start the REPL; :help lists what it knows
  lazymax -e '(max (min 3 12 8) (min 2 4 6))'    search one tree
  lazymax --json lecture.lmx                     run a script, and print JSON

Exit status: 0; 1 for an error in the input or a failed assert; 2 for wrong usage;
130 when interrupted.";

/// Type a game tree and see it searched.
///
/// With no script, lazymax starts its REPL on a terminal, and otherwise runs standard input.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Args {
    /// Scripts to run, in order; `-` is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Text to run, in its place among the scripts
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    eval: Vec<String>,

    /// Print each result as one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    /// The most lines of one tree, trace or sequence [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub lines: Option<u32>,

    /// Who moves first in the trees that are read, whatever their files say
    #[arg(long, value_name = "max|min", value_parser = side)]
    root: Option<Side>,

    /// The shape of a flat row of leaves: one number, or one for each level from the root, as in 2,3
    #[arg(long, value_name = "N[,N…]", value_parser = branching)]
    branching: Option<Branching>,

    /// The encoding of files that have no byte-order mark, such as windows-1250
    #[arg(long, global = true, value_name = "LABEL", default_value = "utf-8", value_parser = encoding)]
    pub encoding: &'static Encoding,

    #[command(flatten)]
    pub running: RunningArgs,

    #[command(subcommand)]
    pub command: Option<Subcommands>,
}

// How the scripts are run. A doc comment here would replace the help of the whole command.
#[derive(clap::Args)]
pub struct RunningArgs {
    /// After the scripts, start the REPL with what they have defined, even if they fail
    #[arg(short, long)]
    pub interactive: bool,

    /// Run the scripts again whenever a file that they read changes, until Ctrl-C
    #[arg(long, requires = "files", conflicts_with = "interactive")]
    pub watch: bool,

    /// Show each form above its answer
    #[arg(long)]
    pub echo: bool,
}

#[derive(Subcommand)]
pub enum Subcommands {
    /// Play a game against the engine, or watch it play
    Play(super::play::PlayArgs),
    /// Solve positions of a game, one a line
    Solve(super::solve::SolveArgs),
    /// Drill alpha-beta in the terminal, or write exercises with their keys
    Quiz(super::quiz::QuizArgs),
    /// Mark a class's answers to the exercises of quiz, from a spreadsheet
    Mark(super::mark::MarkArgs),
    /// Find the bug in an alpha-beta of your own, in any language, and name it
    Check(super::check::CheckArgs),
    /// Print the completion script for a shell
    Completions {
        #[arg(value_enum)]
        shell: Shell,
    },
    /// Print the manual page, in roff
    Man,
}

/// Where a script comes from.
pub enum Input {
    File(PathBuf),
    Text(String),
    Standard,
}

impl Args {
    /// The arguments, and the scripts in the order given. The error may be a call for help.
    pub fn read() -> Result<(Args, Vec<Input>), clap::Error> {
        let matches = Args::command().try_get_matches()?;
        let args = Args::from_arg_matches(&matches)?;
        let inputs = args.inputs(&matches);
        match args.conflict(&inputs) {
            Some(message) => Err(Args::command().error(ErrorKind::ArgumentConflict, message)),
            None => Ok((args, inputs)),
        }
    }

    /// Why these arguments do not go together, if they do not.
    fn conflict(&self, inputs: &[Input]) -> Option<&'static str> {
        let RunningArgs { interactive, watch, echo } = self.running;
        let has_command = self.command.is_some();
        let has_only_prompt = inputs.is_empty() && (interactive || io::stdin().is_terminal());
        if has_command && !inputs.is_empty() {
            Some("a command cannot be combined with scripts or -e")
        } else if has_command && (interactive || echo) {
            Some("-i and --echo are for scripts, and cannot be combined with a command")
        } else if self.shaping().is_given() && (has_command || has_only_prompt) {
            Some("--root and --branching are for the trees of a file, and none is given")
        } else if watch && inputs.iter().any(|input| matches!(input, Input::Standard)) {
            Some("--watch cannot read standard input again; give it a file")
        } else {
            None
        }
    }

    pub fn shaping(&self) -> Shaping {
        Shaping { root: self.root, branching: self.branching.clone() }
    }

    fn inputs(&self, matches: &ArgMatches) -> Vec<Input> {
        let files =
            places(matches, "files").into_iter().zip(self.files.iter().map(|path| input_of(path)));
        let texts =
            places(matches, "eval").into_iter().zip(self.eval.iter().cloned().map(Input::Text));
        files.merge_by(texts, |a, b| a.0 < b.0).map(|(_, input)| input).collect()
    }
}

fn side(word: &str) -> Result<Side, &'static str> {
    match head_turn(word) {
        Some(Turn::Side(side)) => Ok(side),
        _ => Err("it is max or min"),
    }
}

fn branching(levels: &str) -> Result<Branching, &'static str> {
    let levels =
        levels.split(',').map(|level| level.trim().parse().ok().filter(|children| *children > 0));
    match levels.collect::<Option<Vec<usize>>>().as_deref() {
        Some(&[even]) if even > 1 => Ok(Branching::Even(even)),
        Some(levels @ [_, _, ..]) if levels.len() <= max_depth() => {
            Ok(Branching::ByLevel(levels.to_vec()))
        }
        _ => Err("it is a number from 2 on, or one number for each level, as in 2,3"),
    }
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("labels look like utf-8, windows-1252, iso-8859-2, koi8-r, shift_jis and gbk")
}

/// A seed for a run that is given none. It is short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "lazymax", &mut script);
    script
}

/// One page, with a section for each command.
pub fn manual() -> io::Result<Vec<u8>> {
    let (mut page, command) = (Vec::new(), Args::command().disable_help_subcommand(true));
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for sub in command.get_subcommands() {
        let name = sub.get_name();
        let man = clap_mangen::Man::new(sub.clone().bin_name(format!("lazymax {name}")));
        let mut part = Vec::new();
        man.render_synopsis_section(&mut part)?;
        man.render_description_section(&mut part)?;
        man.render_options_section(&mut part)?;
        let part = String::from_utf8_lossy(&part);
        let body = part.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line });
        page.extend(
            format!(".SH \"LAZYMAX {}\"\n{}\n", name.to_uppercase(), body.format("\n")).bytes(),
        );
    }
    page.extend(
        format!(".SH NOTES\n.nf\n{}\n.fi\n", EXAMPLES.replace('\'', "\\(aq").replace('-', "\\-"))
            .bytes(),
    );
    Ok(page)
}

/// Where each value of the argument `id` stands on the command line.
fn places(matches: &ArgMatches, id: &str) -> Vec<usize> {
    matches.indices_of(id).into_iter().flatten().collect()
}

fn input_of(path: &Path) -> Input {
    match path.to_str() {
        Some("-") => Input::Standard,
        _ => Input::File(path.to_owned()),
    }
}
