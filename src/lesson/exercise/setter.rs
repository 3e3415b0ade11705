//! Picking, among the trees of a source, those whose real search meets the plan.

use super::source::{LeafSource, TargetCounts};
use super::spread::{AnswerTally, Repeats};
use super::{Exercise, Plan, lettered_leaves};
use crate::base::{Fault, Num, guard};
use crate::lesson::cover::Cover;
use crate::lesson::mistake::{Flaw, SearchVariant};
use crate::report::Report;
use crate::search::random::draw;
use crate::search::{Counts, Cut};
use std::collections::{BTreeMap, HashSet};

/// The most trees that are tried for one exercise.
const MAX_TRIES: usize = 2000;

/// The leaves in all the trees that are looked at to settle a count that no table gives.
const SAMPLED_LEAVES: usize = 50_000;

/// Sets one exercise after another. A seed gives the same ones in every release.
pub struct Setter {
    pub plan: Plan,
    /// The answers so far.
    pub spread: AnswerTally,
    source: LeafSource,
    target: TargetCounts,
    pub(super) seed: u64,
    /// The trees that have been tried, for all exercises together.
    tried: u64,
    /// The leaves of each exercise so far.
    rows: HashSet<Vec<usize>>,
    /// The search for the next exercise stops at a tree whose answer repeats earlier ones no more
    /// than this. An earlier search used all of its tries and found nothing better.
    accepted_repeats: Repeats,
}

/// A tree that may become an exercise.
struct DraftExercise {
    row: Vec<usize>,
    search: Report,
}

impl Setter {
    /// Fails if no tree meets the plan.
    pub fn new(plan: impl Into<Plan>, seed: u64) -> Result<Setter, Fault> {
        let plan = plan.into();
        plan.check()?;
        let (source, target) = LeafSource::new(&plan)?;
        let mut setter = Setter {
            plan,
            spread: AnswerTally::default(),
            source,
            target,
            seed,
            tried: 0,
            rows: HashSet::new(),
            accepted_repeats: Repeats::default(),
        };
        if plan.fairness.is_some() && target.leaves.is_none() {
            setter.target.leaves = Some(setter.most_varied(|counts| counts.leaves)?);
        }
        if plan.fairness.is_none() && target.cutoffs.is_none() {
            setter.target.cutoffs = Some(setter.most_varied(|counts| counts.cutoffs)?);
        }
        Ok(setter)
    }

    /// The next exercise, which differs from all before it.
    pub fn set(&mut self) -> Result<Exercise, Fault> {
        let (repeats, draft) = self.least_repeating_draft()?.ok_or_else(|| self.exhausted())?;
        self.accepted_repeats = self.accepted_repeats.max(repeats);
        self.spread.add(&draft.search);
        self.rows.insert(draft.row);
        let leaves = lettered_leaves(self.plan.wishes.branching, self.plan.depth());
        Exercise::new(self.rows.len(), self.seed, self.plan.course, leaves, draft.search)
    }

    fn least_repeating_draft(&mut self) -> Result<Option<(Repeats, DraftExercise)>, Fault> {
        let mut best: Option<(Repeats, DraftExercise)> = None;
        for _ in 0..MAX_TRIES {
            self.tried += 1;
            let Some(draft) = self.draft(draw(self.seed, self.tried))? else { continue };
            let repeats = match self.plan.fairness {
                Some(_) => self.spread.repeats(&draft.search),
                None => Repeats::default(),
            };
            let is_better = best.as_ref().is_none_or(|(least, _)| repeats < *least);
            if is_better && self.meets_wishes(&draft.search)? {
                best = Some((repeats, draft));
                if repeats <= self.accepted_repeats {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// A tree that is new, if its search has the counts of the target.
    fn draft(&self, seed: u64) -> Result<Option<DraftExercise>, Fault> {
        guard::poll()?;
        let Plan { course, wishes, .. } = self.plan;
        let row = self.source.row(&self.plan, seed).filter(|row| !self.rows.contains(row));
        let Some(row) = row else { return Ok(None) };
        let search = course.search(&course.tree(&row, wishes.branching)?)?;
        let is_on_target = self.target.cutoffs.is_none_or(|count| count == search.counts.cutoffs)
            && self.target.leaves.is_none_or(|count| count == search.counts.leaves);
        // A student's 5.33 would be wrong, and a spreadsheet takes 16/3 for a date.
        let is_easy_to_write = search.value.score().and_then(Num::decimal).is_some();
        Ok((is_on_target && is_easy_to_write).then_some(DraftExercise { row, search }))
    }

    /// The value of `count` at which the trees have the most different sets of cuts. It is found in
    /// a sample that is the same for every seed.
    fn most_varied(&self, count: fn(&Counts) -> u64) -> Result<u64, Fault> {
        let mut spreads: BTreeMap<u64, AnswerTally> = BTreeMap::new();
        for index in 0..(SAMPLED_LEAVES / self.plan.size()).min(MAX_TRIES) as u64 {
            if let Some(DraftExercise { search: key, .. }) = self.draft(draw(0, index))?
                && (key.counts.cutoffs > 0 || self.target.cutoffs.is_some())
                && self.meets_wishes(&key)?
            {
                spreads.entry(count(&key.counts)).or_default().add(&key);
            }
        }
        let most = spreads.iter().max_by_key(|(_, spread)| (spread.cuts(), spread.keys()));
        most.map(|(count, _)| *count).ok_or_else(|| self.exhausted())
    }

    /// Whether the `real` search has a tie if and only if one is asked for, and has a deep cutoff
    /// if one is asked for.
    fn meets_wishes(&self, real: &Report) -> Result<bool, Fault> {
        let Plan { course, wishes, .. } = self.plan;
        let on_equal = SearchVariant::sound(Some(Cut::Equal));
        let strict = SearchVariant::sound(Some(Cut::Strict));
        if wishes.has_tie != prunes_more(&on_equal, &strict, real)? {
            return Ok(false);
        }
        let sound = SearchVariant::sound(Some(course.cut));
        let shallow = SearchVariant { flaw: Some(Flaw::Shallow), ..sound };
        Ok(!wishes.is_deep || prunes_more(&sound, &shallow, real)?)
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

/// Whether `one` prunes a node that `other` reads, in the tree of the `real` search.
fn prunes_more(one: &SearchVariant, other: &SearchVariant, real: &Report) -> Result<bool, Fault> {
    match cuts_of(one, real)?.zip(cuts_of(other, real)?) {
        Some((more, fewer)) => Ok(!more.without(&fewer, &real.tree)?.is_empty()),
        None => Ok(false),
    }
}

fn cuts_of(variant: &SearchVariant, real: &Report) -> Result<Option<Cover>, Fault> {
    let result = variant.in_place_of(real, &HashSet::new())?;
    result.map(|result| Cover::new(&real.tree, &result.pruned)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::message;
    use crate::lesson::{Course, Fairness, Wishes};

    const BINARY: Wishes =
        Wishes { branching: 2, depth: None, cutoffs: None, is_deep: false, has_tie: false };

    #[test]
    fn the_first_fair_exercise_of_seed_7_never_changes() {
        let fairness = Some(Fairness { leaves: None });
        let plan = Plan { wishes: BINARY, course: Course::default(), fairness };
        let exercise = Setter::new(plan, 7).unwrap().set().unwrap();
        assert_eq!(exercise.report.value, Num::Int(5).into());
        assert_eq!(exercise.unread().collect::<Vec<_>>(), ["G", "H", "J", "N"]);

        let restored = Exercise::restore(1, 7, &exercise.report).unwrap();
        assert_eq!((restored.notation, restored.leaves), (exercise.notation, exercise.leaves));
    }

    #[test]
    fn a_plan_that_no_tree_meets_is_refused() {
        let shallow = Wishes { depth: Some(3), is_deep: true, ..BINARY };
        assert_eq!(message(Setter::new(shallow, 1)), "a deep cutoff is impossible at depth 3");
        let too_many = Wishes { cutoffs: Some(9), has_tie: true, ..BINARY };
        let refusal = "--cutoffs 9 is impossible at branching 2 and depth 4, with --tie";
        assert_eq!(message(Setter::new(too_many, 1)), refusal);
    }
}
