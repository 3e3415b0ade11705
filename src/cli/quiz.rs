//! `lazymax quiz`: a drill on the terminal, or exercises as files or JSON.

mod folder;

use super::console::{Console, warn};
use super::flags::{HasSettings, SettingFlags};
use crate::lesson::{Course, Exercise, Fairness, Plan, Setter, Wishes, check_variety};
use crate::render::lesson::exercise::link;
use crate::render::words::{counted, harmless};
use crate::report::Setting;
use crate::search::Side;
use crate::session::frontend::Stop;
use crate::session::quiz::drill;
use crate::session::quiz::exam::{self, Exam};
use crate::session::quiz::sheets::{FORMATS, sheets};
use clap::{ValueHint, value_parser};
use std::path::{Path, PathBuf};

/// With more leaves than this, a tree that is as wide as a page has numbers under 5 points high.
const LEGIBLE: usize = 50;

#[derive(clap::Args)]
#[allow(clippy::struct_excessive_bools)]
pub struct QuizArgs {
    /// How many exercises [default: 1, and no end in the drill]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    count: Option<u16>,

    /// The same seed and options always give the same exercises [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The children of each node
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u16).range(2..))]
    branching: u16,

    /// The plies of each tree [default: 4 at branching 2 or with --deep, 3 at branching 3, else 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Exactly so many cutoffs [default: two thirds of the most that the shape allows]
    #[arg(long, value_name = "N")]
    cutoffs: Option<u64>,

    /// At least one cutoff by a bound from above the parent
    #[arg(long)]
    deep: bool,

    /// At least one place where alpha equals beta with children left; without this there is none
    #[arg(long)]
    tie: bool,

    /// The same number of leaves to read in each, and keys that differ as far as the shape allows
    #[arg(long)]
    fair: bool,

    /// As --fair, with exactly so many leaves to read
    #[arg(long, value_name = "N")]
    leaves: Option<u64>,

    #[command(flatten)]
    settings: SettingFlags<QuizArgs>,

    /// Who moves first
    #[arg(long, value_parser = ["max", "min"], ignore_case = true, default_value = "max")]
    root: String,

    /// A chance node after every move, searched with Star1 for leaves between 0 and 10
    #[arg(long, conflicts_with = "deep")]
    chance: bool,

    /// Write a question, an answer key and a script for each exercise into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,

    /// The format of the questions and keys
    #[arg(long, value_parser = FORMATS, ignore_case = true, default_value = "svg", requires = "out")]
    format: String,

    /// Write all questions as exam.tex and exam.html, and all keys as key.tex and key.html
    #[arg(long, requires = "out", conflicts_with = "format")]
    document: bool,

    /// The title on each page of the document
    #[arg(long, value_name = "TEXT", default_value = "Game-tree search", requires = "document")]
    title: String,

    /// Link each page of the document to its exercise in the playground at this address
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url, value_parser = address, requires = "document")]
    playground: Option<String>,

    /// Replace the exam that the folder holds. Files that quiz did not write are never touched
    #[arg(long, requires = "out")]
    force: bool,
}

impl HasSettings for QuizArgs {
    const SETTINGS: &[Setting] = &[Setting::Cut, Setting::From];
}

fn address(text: &str) -> Result<String, &'static str> {
    let start = text.trim().to_lowercase();
    let is_page = ["https://", "http://", "file://"].iter().any(|scheme| start.starts_with(scheme));
    is_page.then(|| text.trim().to_owned()).ok_or("give the whole address, from https:// on")
}

impl QuizArgs {
    fn plan(&self) -> Plan {
        let wishes = Wishes {
            branching: self.branching.into(),
            depth: self.depth,
            cutoffs: self.cutoffs,
            is_deep: self.deep,
            has_tie: self.tie,
        };
        let options = &self.settings.options;
        let course = Course {
            cut: options.cut,
            from_right: options.from_right,
            root: if self.root.eq_ignore_ascii_case("min") { Side::Min } else { Side::Max },
            has_chance: self.chance,
        };
        let is_fair = self.fair || self.leaves.is_some();
        Plan { wishes, course, fairness: is_fair.then_some(Fairness { leaves: self.leaves }) }
    }
}

pub fn run(args: &QuizArgs, console: &mut Console) -> Result<(), Stop> {
    let seed = args.seed.unwrap_or_else(super::args::fresh_seed);
    let mut setter = Setter::new(args.plan(), seed)?;
    if !console.is_json && args.out.is_none() {
        return drill::run(&mut setter, seed, args.count, console);
    }
    let count = args.count.unwrap_or(1);
    let exercises: Vec<_> = (0..count).map(|_| setter.set()).collect::<Result<_, _>>()?;
    check_variety(&setter, count.into())?;
    if let Some(folder) = &args.out {
        write(args, folder, &exercises)?;
    }
    match &args.out {
        Some(folder) if !console.is_json => console.print(&[format!(
            "wrote {} of seed {seed} to {}, with {}",
            counted(count.into(), "exercise", "exercises"),
            harmless(&folder.to_string_lossy()),
            likeness(&setter, &exercises[0]),
        )
        .into()]),
        _ => exercises.iter().try_for_each(|exercise| {
            let link = args.playground.as_ref().map(|page| ("link", link(exercise, page).into()));
            console.object(exercise.fields().into_iter().chain(link).collect())
        }),
    }
}

fn write(args: &QuizArgs, folder: &Path, exercises: &[Exercise]) -> Result<(), Stop> {
    if !args.document {
        let format = args.format.to_lowercase();
        return Ok(folder::write(folder, &sheets(exercises, &format), args.force)?);
    }
    let exam = Exam { exercises, title: &args.title, playground: args.playground.as_deref() };
    folder::write(folder, &exam::sheets(exam), args.force)?;
    if let Some(wide) = exercises.first().filter(|first| first.leaves.len() > LEGIBLE) {
        let leaves = wide.leaves.len();
        warn(&format!(
            "note: {leaves} leaves across one page are whole, but hard to read in print"
        ));
    }
    Ok(())
}

/// What the exercises have in common, and for fair ones how far their keys differ.
fn likeness(setter: &Setter, first: &Exercise) -> String {
    let counts = first.report.counts;
    if setter.plan.fairness.is_none() {
        return format!("{} each", counted(counts.cutoffs, "cutoff", "cutoffs"));
    }
    format!(
        "{} to read in each, {} and {}",
        counted(counts.leaves, "leaf", "leaves"),
        counted(setter.spread.keys() as u64, "key", "different keys"),
        counted(setter.spread.cuts() as u64, "set of cuts", "different sets of cuts"),
    )
}
