//! Exercises: different trees of one shape, each with the same number of cutoffs.

mod build;
mod counts;

use super::cover::Cover;
use super::mistake::{Flaw, Style, Suspect};
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::search::random::draw;
use crate::search::{Cut, Side};
use crate::tree::{
    Branching, Datum, Fault, Fields, GameTree, Num, Path, Span, Tag, guard, notation,
};
use build::Builder;
use counts::{Quota, Table};
use itertools::Itertools;
use std::collections::HashSet;

/// The most leaves of an exercise.
const LEAVES: usize = 1024;

/// Where no depth is asked for, an exercise has as many plies as fit so many leaves.
const USUAL_LEAVES: usize = 27;

/// The plies that a deep cutoff needs.
const DEEP: u32 = 4;

/// The trees in a row that may be old, or lack a tie or a deep cutoff.
const TRIES: usize = 2000;

/// Q is left out, since it ends the drill.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPRSTUVWXYZ";

/// What every exercise of a run must be like.
#[derive(Clone, Copy)]
pub struct Wishes {
    /// Two or more.
    pub branching: usize,
    pub depth: Option<u32>,
    pub cutoffs: Option<u64>,
    /// There is a cutoff that a search misses if it hands bounds down one ply only.
    pub is_deep: bool,
    /// There is a cutoff with α = β. Otherwise there is none, and both rules for ties agree.
    pub has_tie: bool,
}

pub struct Exercise {
    /// Counted from 1.
    pub number: usize,
    pub seed: u64,
    /// The tree in the notation that reads back as it.
    pub notation: String,
    /// The letter and the place of each leaf, from the left.
    pub leaves: Vec<(String, Path)>,
    /// The search of the tree, which is the answer. Its steps are not kept.
    pub report: Report,
}

/// Sets one exercise after another. A seed gives the same ones in every release.
pub struct Setter {
    wishes: Wishes,
    depth: u32,
    quota: Quota,
    table: Table,
    seed: u64,
    tried: u64,
    seen: HashSet<Vec<usize>>,
}

impl Setter {
    /// Fails if no tree meets the wishes.
    pub fn new(wishes: Wishes, seed: u64) -> Result<Setter, Fault> {
        let Wishes { branching, is_deep, has_tie, .. } = wishes;
        let usual = USUAL_LEAVES.ilog(branching).max(if is_deep { DEEP } else { 2 });
        let depth = wishes.depth.unwrap_or(usual);
        let shape = format!("branching {branching} and depth {depth}");
        if branching.checked_pow(depth).is_none_or(|leaves| leaves > LEAVES) {
            return Err(Fault::new(format!("a tree of {shape} passes the limit of 1,024 leaves"))
                .hint("lower --branching or --depth"));
        }
        if is_deep && depth < DEEP {
            return Err(Fault::new(format!("a deep cutoff is impossible at depth {depth}")).hint(
                "a bound must come from three plies above the cutoff: use --depth 4 or more",
            ));
        }
        let table = Table::new(branching, depth);
        let counts = table.counts(table.root(depth));
        // Any cutoff can be made one on a tie, by moving the leaves under it into its window.
        let possible = counts.all(is_deep).filter(|&count| count > 0 || !has_tie).collect_vec();
        let (Some(least), Some(most)) = (possible.first(), possible.last()) else {
            return Err(Fault::new(format!("a cutoff on a tie is impossible at depth {depth}"))
                .hint("use --depth 2 or more"));
        };
        let usual = possible.iter().copied().find(|count| 3 * count >= 2 * most).unwrap_or(*most);
        let cutoffs = wishes.cutoffs.unwrap_or(usual);
        if !possible.contains(&cutoffs) {
            let with = [(is_deep, " --deep"), (has_tie, " --tie")];
            let with = with.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag).join(" and");
            let with = if with.is_empty() { with } else { format!(", with{with}") };
            return Err(Fault::new(format!("--cutoffs {cutoffs} is impossible at {shape}{with}"))
                .hint(match least == most {
                    true => {
                        format!("the only number of cutoffs that such a tree can have is {most}")
                    }
                    false => format!("such a tree has from {least} to {most} cutoffs"),
                }));
        }
        let quota = Quota { cutoffs, is_deep };
        Ok(Setter { wishes, depth, quota, table, seed, tried: 0, seen: HashSet::new() })
    }

    /// The next exercise, which differs from all before it.
    pub fn set(&mut self) -> Result<Exercise, Fault> {
        for _ in 0..TRIES {
            guard::poll()?;
            self.tried += 1;
            let Wishes { branching, has_tie, .. } = self.wishes;
            let builder =
                Builder::new(&self.table, branching, has_tie, draw(self.seed, self.tried));
            let values = builder.build(self.table.root(self.depth), self.quota);
            let Some(values) = values.filter(|values| !self.seen.contains(values)) else {
                continue;
            };
            let exercise = self.exercise(&values)?;
            if self.is_met_by(&exercise.report)? {
                self.seen.insert(values);
                return Ok(exercise);
            }
        }
        Err(Fault::new(format!(
            "only {} different exercises of this kind can be found",
            self.seen.len()
        ))
        .hint("lower --count, or raise --branching or --depth"))
    }

    fn exercise(&self, values: &[usize]) -> Result<Exercise, Fault> {
        let (branching, letters) =
            (self.wishes.branching, (0..values.len()).map(letter).collect_vec());
        let leaf = |(&value, letter): (&usize, &String)| {
            GameTree::leaf(Num::from(value), Span::NOWHERE).tagged(Tag::label(letter.as_str()))
        };
        let row = values.iter().zip(&letters).map(leaf).collect_vec();
        let tree = GameTree::from_row(row, &Branching::Even(branching), Side::Max, Span::NOWHERE)?;
        let paths = (0..self.depth).map(|_| 0..branching).multi_cartesian_product().map(Path);
        Ok(Exercise {
            number: self.seen.len() + 1,
            seed: self.seed,
            notation: notation::write(&tree, usize::MAX)?.text,
            leaves: letters.into_iter().zip(paths).collect(),
            report: Report { record: None, ..search(&tree)? },
        })
    }

    /// Holds the real search to the wishes.
    fn is_met_by(&self, real: &Report) -> Result<bool, Fault> {
        let misses_a_cut = |cut: Cut, flaw: Option<Flaw>| {
            let suspect = Suspect { style: Style::plain(Some(cut)), flaw };
            let Some((flawed, pruned)) =
                suspect.in_place_of(real, &HashSet::new())?.zip(real.pruned.as_ref())
            else {
                return Ok(false);
            };
            let [flawed, pruned] =
                [&flawed.pruned, pruned].map(|paths| Cover::new(&real.tree, paths));
            Ok::<_, Fault>(!pruned?.without(&flawed?, &real.tree)?.is_empty())
        };
        Ok(real.counts.cutoffs == self.quota.cutoffs
            && self.wishes.has_tie == misses_a_cut(Cut::Strict, None)?
            && (!self.wishes.is_deep || misses_a_cut(Cut::Equal, Some(Flaw::Shallow))?))
    }
}

fn search(tree: &GameTree) -> Result<Report, Fault> {
    report::run(tree, Algorithm::LAZY_NEGAMAX, &Options::default(), Budget::default())
}

impl Exercise {
    /// The search once more, with its steps.
    pub fn recorded(&self) -> Result<Report, Fault> {
        search(&self.report.tree)
    }

    /// The letters of the leaves that the search never reads.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        let pruned = self.report.pruned.as_deref().unwrap_or_default();
        let is_unread = move |leaf: &Path| pruned.iter().any(|path| path.covers(leaf));
        self.leaves
            .iter()
            .filter(move |(_, leaf)| is_unread(leaf))
            .map(|(letter, _)| letter.as_str())
    }

    pub fn fields(&self) -> Fields {
        vec![
            ("type", "exercise".into()),
            ("tree", self.notation.as_str().into()),
            ("number", self.number.into()),
            ("seed", self.seed.into()),
            ("value", (&self.report.value).into()),
            ("cutoffs", self.report.counts.cutoffs.into()),
            ("pruned", self.report.pruned.as_ref().map(Datum::list).into()),
        ]
    }
}

/// A to Z, then AA, AB and so on.
fn letter(index: usize) -> String {
    let start = (index / LETTERS.len()).checked_sub(1).map(letter).unwrap_or_default();
    format!("{start}{}", char::from(LETTERS[index % LETTERS.len()]))
}
