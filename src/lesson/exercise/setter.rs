//! Picking, among the trees of a source, those whose real search meets the plan.

use super::source::{Source, Target};
use super::spread::{Spread, Wear};
use super::{Exercise, Plan, letter};
use crate::base::{Fault, Num, guard};
use crate::lesson::cover::Cover;
use crate::lesson::mistake::{Flaw, Style, Suspect};
use crate::report::Report;
use crate::search::random::draw;
use crate::search::{Counts, Cut};
use crate::tree::{Path, notation};
use itertools::Itertools;
use std::collections::{BTreeMap, HashSet};

/// The trees in a row that may be old, or fall short of the plan.
const TRIES: usize = 2000;

/// The leaves in all the trees that are looked at to settle a count that no table gives.
const SAMPLE: usize = 50_000;

/// Sets one exercise after another. A seed gives the same ones in every release.
pub struct Setter {
    pub plan: Plan,
    /// The keys so far.
    pub spread: Spread,
    source: Source,
    target: Target,
    pub(super) seed: u64,
    tried: u64,
    rows: HashSet<Vec<usize>>,
    /// A key that is worn no more than this is taken at once, since a long look found none better.
    bearable: Wear,
}

impl Setter {
    /// Fails if no tree meets the plan.
    pub fn new(plan: impl Into<Plan>, seed: u64) -> Result<Setter, Fault> {
        let plan = plan.into();
        plan.check()?;
        let (source, target) = Source::new(&plan)?;
        let (spread, rows, bearable) = Default::default();
        let mut setter = Setter { plan, spread, source, target, seed, tried: 0, rows, bearable };
        match plan.fairness {
            Some(_) if target.leaves.is_none() => {
                setter.target.leaves = Some(setter.most_varied(|counts| counts.leaves)?);
            }
            None if target.cutoffs.is_none() => {
                setter.target.cutoffs = Some(setter.most_varied(|counts| counts.cutoffs)?);
            }
            _ => {}
        }
        Ok(setter)
    }

    /// The next exercise, which differs from all before it.
    pub fn set(&mut self) -> Result<Exercise, Fault> {
        let mut best: Option<(Wear, Vec<usize>, Report)> = None;
        for _ in 0..TRIES {
            self.tried += 1;
            let Some((row, key)) = self.candidate(draw(self.seed, self.tried))? else { continue };
            let wear = self.plan.fairness.map(|_| self.spread.wear(&key)).unwrap_or_default();
            if best.as_ref().is_none_or(|(least, ..)| wear < *least) && self.is_met_by(&key)? {
                best = Some((wear, row, key));
                if wear <= self.bearable {
                    break;
                }
            }
        }
        let (wear, row, key) = best.ok_or_else(|| self.exhausted())?;
        self.bearable = self.bearable.max(wear);
        self.spread.add(&key);
        self.rows.insert(row);
        let places = (0..self.plan.depth()).map(|_| 0..self.plan.wishes.branching);
        Ok(Exercise {
            number: self.rows.len(),
            seed: self.seed,
            course: self.plan.course,
            notation: notation::write(&key.tree, usize::MAX)?.text,
            leaves: (0..).map(letter).zip(places.multi_cartesian_product().map(Path)).collect(),
            report: key.without_record(),
        })
    }

    /// A new row of leaves and its search, if that has the counts of the target.
    fn candidate(&self, seed: u64) -> Result<Option<(Vec<usize>, Report)>, Fault> {
        guard::poll()?;
        let Plan { course, wishes, .. } = self.plan;
        let row = self.source.row(&self.plan, seed).filter(|row| !self.rows.contains(row));
        let Some(row) = row else { return Ok(None) };
        let key = course.search(&course.tree(&row, wishes.branching)?)?;
        let is_on_target = self.target.cutoffs.is_none_or(|count| count == key.counts.cutoffs)
            && self.target.leaves.is_none_or(|count| count == key.counts.leaves);
        // A student's 5.33 would be wrong, and a spreadsheet takes 16/3 for a date.
        let is_easy_to_write = key.value.score().and_then(Num::decimal).is_some();
        Ok((is_on_target && is_easy_to_write).then_some((row, key)))
    }

    /// The count that goes with the most sets of cuts, in a sample that is the same for every seed.
    fn most_varied(&self, count: fn(&Counts) -> u64) -> Result<u64, Fault> {
        let mut spreads: BTreeMap<u64, Spread> = BTreeMap::new();
        for index in 0..(SAMPLE / self.plan.size()).min(TRIES) as u64 {
            if let Some((_, key)) = self.candidate(draw(0, index))?
                && (key.counts.cutoffs > 0 || self.target.cutoffs.is_some())
                && self.is_met_by(&key)?
            {
                spreads.entry(count(&key.counts)).or_default().add(&key);
            }
        }
        let most = spreads.iter().max_by_key(|(_, spread)| (spread.cuts(), spread.keys()));
        most.map(|(count, _)| *count).ok_or_else(|| self.exhausted())
    }

    /// Holds the real search to the wishes for a tie and a deep cutoff.
    fn is_met_by(&self, real: &Report) -> Result<bool, Fault> {
        let cuts = |cut: Cut, flaw: Option<Flaw>| {
            let suspect = Suspect { style: Style::plain(Some(cut)), flaw };
            let outcome = suspect.in_place_of(real, &HashSet::new())?;
            outcome.map(|outcome| Cover::new(&real.tree, &outcome.pruned)).transpose()
        };
        let loses_a_cut = |all: Option<Cover>, fewer: Option<Cover>| match all.zip(fewer) {
            Some((all, fewer)) => all.without(&fewer, &real.tree).map(|lost| !lost.is_empty()),
            None => Ok(false),
        };
        let Plan { course, wishes, .. } = self.plan;
        Ok(wishes.has_tie == loses_a_cut(cuts(Cut::Equal, None)?, cuts(Cut::Strict, None)?)?
            && (!wishes.is_deep
                || loses_a_cut(cuts(course.cut, None)?, cuts(course.cut, Some(Flaw::Shallow))?)?))
    }

    fn exhausted(&self) -> Fault {
        match self.rows.len() {
            0 => Fault::new(format!("no such exercise can be found at {}", self.plan.shape()))
                .hint("ask for other --cutoffs or --leaves, or change --branching or --depth"),
            found => {
                Fault::new(format!("only {found} different exercises of this kind can be found"))
                    .hint("lower --count, or raise --branching or --depth")
            }
        }
    }
}
