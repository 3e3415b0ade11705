//! Pruning max-n by what the game declares.

use super::{Entries, Found, Hint, Prunable, or_nothing, prefer};
use crate::search::{Best, Limit, Node, Observer, Remark, Side, Tree};
use itertools::process_results;
use std::collections::HashMap;

/// Two lines seldom meet before someone has moved twice, so nodes nearer the root skip the table.
const PLIES_BEFORE_TABLE: u32 = 4;
/// With fewer plies left, a node is searched about as fast as it is looked up and stored.
const PLIES_WORTH_STORING: u32 = 2;
/// A table with this many positions is emptied, so that memory stays flat.
const TABLE_SIZE: usize = 400_000;

/// The value and the move of [`max_n`](super::max_n), from far fewer nodes.
///
/// A player tries the move with the highest ceiling first, and then only those whose ceiling beats
/// the best so far. A chance node stops, as in Star1, once its average cannot. Of children that are
/// alike only the first is searched, and a position reached twice is valued once.
///
/// Children may thus be entered out of order. A node that skips some reports one cutoff, at its
/// end, for all that it never entered.
///
/// ```
/// use lazymax::games::Ludo;
/// use lazymax::search::{Counts, Limit, guided_max_n, max_n};
///
/// let game = Limit::new(Ludo::new([[14, 4, -1], [42, 35, 7], [52, 16, 8]], 0, Some(4))?, 5);
/// let (mut plain, mut guided) = (Counts::default(), Counts::default());
/// assert_eq!(guided_max_n(&game, &mut guided), max_n(&game, &mut plain));
/// assert!(guided.nodes < plain.nodes / 4);
/// # Ok::<(), lazymax::games::LudoError>(())
/// ```
pub fn guided_max_n<G: Prunable>(
    game: &Limit<G>,
    observer: &mut impl Observer<Limit<G>>,
) -> Found<G> {
    let table_depth = game.depth.saturating_sub(PLIES_BEFORE_TABLE);
    let mut search = Search { observer, table: HashMap::new(), table_depth };
    search.visit(0, game, None).map(|(best, _)| best)
}

/// What a move has to beat, and what the game says that it can reach.
#[derive(Clone, Copy)]
struct Bar {
    player: usize,
    best: i64,
    ceiling: i64,
    /// Whether this move comes before the best one.
    wins_ties: bool,
}

impl Bar {
    #[inline]
    fn is_cleared_by(&self, entry: i64) -> bool {
        entry > self.best || (entry == self.best && self.wins_ties)
    }

    /// The highest average of outcomes with these odds in all, once some have fallen short of the
    /// ceiling by `shortfall`, weighted. It rounds as [`Value::mean`](crate::search::Value::mean).
    fn ceiling_after(&self, shortfall: i128, odds: i128) -> i64 {
        let mean = (i128::from(self.ceiling) * odds - shortfall).checked_div(odds);
        mean.and_then(|mean| mean.try_into().ok()).unwrap_or(self.ceiling)
    }
}

/// Whether a node's value is known, or only that it does not clear its [`Bar`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    Exact,
    Refuted,
}

type Proved<G> = Result<(Best<<G as Tree>::Value>, Proof), <G as Tree>::Error>;

struct Search<'a, G: Prunable, O> {
    observer: &'a mut O,
    table: HashMap<(G::Key, u32), G::Value>,
    /// The most plies that a node in the table has left.
    table_depth: u32,
}

impl<G: Prunable, O: Observer<Limit<G>>> Search<'_, G, O> {
    #[inline]
    fn visit(&mut self, index: usize, game: &Limit<G>, bar: Option<&Bar>) -> Proved<G> {
        self.observer.enter(index, game, Side::Max, None)?;
        let (best, proof) = if (PLIES_WORTH_STORING..=self.table_depth).contains(&game.depth) {
            self.recall(game, bar)?
        } else {
            self.open(game, bar)?
        };
        self.observer.exit(Side::Max, &best.value);
        Ok((best, proof))
    }

    /// Answers from the table, or opens the node and stores its value.
    fn recall(&mut self, game: &Limit<G>, bar: Option<&Bar>) -> Proved<G> {
        let Some(key) = game.tree.key().map(|key| (key, game.depth)) else {
            return self.open(game, bar);
        };
        if let Some(value) = self.table.get(&key) {
            self.observer.remark(Remark::Recalled);
            return Ok((Best::given(value.clone()), Proof::Exact));
        }
        let (best, proof) = self.open(game, bar)?;
        if proof == Proof::Exact {
            if self.table.len() == TABLE_SIZE {
                self.table.clear();
            }
            self.table.insert(key, best.value.clone());
        }
        Ok((best, proof))
    }

    #[inline]
    fn open(&mut self, game: &Limit<G>, bar: Option<&Bar>) -> Proved<G> {
        let node = game.node()?;
        self.observer.open(&node);
        match node {
            Node::Leaf(value) => Ok((Best::given(value), Proof::Exact)),
            Node::Turn(player, _) => Ok((self.choose(game, player)?, Proof::Exact)),
            Node::Chance(_) => self.average(game, bar),
        }
    }

    #[inline]
    fn visit_child(&mut self, game: &Limit<G>, index: usize, bar: Option<&Bar>) -> Proved<G> {
        let depth = game.depth - u32::from(!game.tree.is_free());
        self.visit(index, &Limit::new(game.tree.child(index), depth), bar)
    }

    /// Tries the first move with the highest ceiling, and the others only if it falls short.
    #[inline]
    fn choose(&mut self, game: &Limit<G>, player: usize) -> Found<G> {
        let ceilings = game.tree.ceilings(game.depth).enumerate();
        let favourite = ceilings
            .filter_map(|(index, hint)| Some((index, hint.distinct()?)))
            .reduce(|best, next| if next.1 > best.1 { next } else { best });
        let Some((index, ceiling)) = favourite else { return or_nothing(game, None) };

        let best = prefer(player, None, index, self.visit_child(game, index, None)?.0.value);
        self.observer.update(index, Side::Max, &best, None);
        if best.value.entry(player) < Some(&ceiling) {
            return self.challenge(game, player, best);
        }
        let others = game.tree.ceilings(game.depth).count().saturating_sub(1);
        if others > 0 {
            self.observer.remark(Remark::Unbeatable { player, best: best.value.clone() });
        }
        self.skip(others);
        Ok(best)
    }

    /// Weighs against the favourite each other move that might beat it.
    fn challenge(&mut self, game: &Limit<G>, player: usize, favourite: Best<G::Value>) -> Found<G> {
        let tried = favourite.choice;
        let mut others = game.tree.ceilings(game.depth).enumerate().filter(|m| Some(m.0) != tried);
        let (best, skipped) =
            others.try_fold((favourite, 0), |(best, skipped), (index, hint)| {
                let Some(bar) = self.bar(player, &best, index, hint) else {
                    return Ok((best, skipped + 1));
                };
                let best = match self.visit_child(game, index, Some(&bar))? {
                    (found, Proof::Exact) => prefer(player, Some(best), index, found.value),
                    (_, Proof::Refuted) => best,
                };
                self.observer.update(index, Side::Max, &best, None);
                Ok((best, skipped))
            })?;
        self.skip(skipped);
        Ok(best)
    }

    /// The bar for move `index`; or none, and a remark, if the hint rules the move out.
    #[inline]
    fn bar(
        &mut self,
        player: usize,
        best: &Best<G::Value>,
        index: usize,
        hint: Hint<i64>,
    ) -> Option<Bar> {
        let ceiling = self.unless_alike(index, hint)?;
        let wins_ties = Some(index) < best.choice;
        let best = best.value.entry(player).copied().unwrap_or(i64::MIN);
        let bar = Bar { player, best, ceiling, wins_ties };
        if !bar.is_cleared_by(ceiling) {
            self.observer.remark(Remark::Outdone { index, player, ceiling, best });
            return None;
        }
        Some(bar)
    }

    /// Averages the distinct outcomes, for as long as the average can clear the bar.
    fn average(&mut self, game: &Limit<G>, bar: Option<&Bar>) -> Proved<G> {
        let odds_in_all = || game.tree.odds().filter_map(Hint::distinct).map(i128::from).sum();
        let (mut shortfall, mut entered, mut proof) = (0, 0, Proof::Exact);
        let mut outcomes = game.tree.odds().enumerate();
        let valued = std::iter::from_fn(|| {
            let (index, odds) = outcomes
                .find_map(|(index, hint)| Some((index, self.unless_alike(index, hint)?)))?;
            if let Some(bar) = bar.filter(|_| shortfall > 0) {
                let ceiling = bar.ceiling_after(shortfall, odds_in_all());
                if !bar.is_cleared_by(ceiling) {
                    let Bar { player, best, .. } = *bar;
                    self.observer.remark(Remark::Hopeless { player, ceiling, best });
                    proof = Proof::Refuted;
                    return None;
                }
            }
            entered += 1;
            Some(self.visit_child(game, index, None).map(|(Best { value, .. }, _)| {
                if let Some(bar) = bar
                    && let Some(&entry) = value.entry(bar.player)
                {
                    shortfall += i128::from(odds) * (i128::from(bar.ceiling) - i128::from(entry));
                }
                (odds, value)
            }))
        });
        let mean = process_results(valued, |valued| game.mean(valued))??;
        self.skip(game.tree.odds().count().saturating_sub(entered));
        if proof == Proof::Refuted {
            self.observer.remark(Remark::Partial);
        }
        Ok((Best::given(mean), proof))
    }

    #[inline]
    fn unless_alike<N>(&mut self, index: usize, hint: Hint<N>) -> Option<N> {
        if let Hint::Like(twin) = hint {
            self.observer.remark(Remark::Alike { index, twin });
        }
        hint.distinct()
    }

    #[inline]
    fn skip(&mut self, children: usize) {
        if children > 0 {
            self.observer.cutoff((children, Some(children)));
        }
    }
}
