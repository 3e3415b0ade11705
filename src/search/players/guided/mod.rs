//! Pruning max-n by what the game declares.

mod arithmetic;
mod chance;
mod turn;

use super::{Hint, Prunable, SearchResult};
use crate::search::exact::{Arithmetic, ExactPayoff, Lifted, Native, in_two_passes, relay_all};
use crate::search::{Best, Limit, Node, Observer, Remark, Side, Tree};
use arithmetic::{LiftedObserver, PayoffArithmetic};
use std::collections::HashMap;

/// Transpositions are rare until a player has moved twice, so nodes nearer the root skip the table.
const PLIES_BEFORE_TABLE: u32 = 4;
/// With fewer plies left, a node is searched about as fast as it is looked up and stored.
const PLIES_WORTH_STORING: u32 = 2;
/// A table with this many positions is emptied, so that memory stays flat.
const TABLE_SIZE: usize = 400_000;

/// The value and the move of [`max_n`](super::max_n()), from far fewer nodes.
///
/// A player tries the move with the highest ceiling first, and then only those whose ceiling beats
/// the best so far. A chance node stops, as in Star1, once its average cannot beat that best. Of
/// children that are alike only the first is searched, and a position reached twice is valued once.
///
/// Children may thus be entered out of order. A node that skips some reports one cutoff, at its
/// end, for all that it never entered. As in every search, an error from [`Observer::enter`] ends
/// it at once.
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
) -> SearchResult<G> {
    if const { G::MAY_ROUND } && !game.has_whole_means(None) {
        in_two_passes::<_, ExactPayoff<_>, _>(
            game,
            observer,
            |game, observer| search(game, observer),
            |game, observer| search(game, observer),
        )
    } else {
        search(&Lifted::<_, Native>::new(game), relay_all(observer))
    }
}

fn search<G: Prunable, A: PayoffArithmetic<G>>(
    root: &Lifted<Limit<G>, A>,
    observer: &mut impl LiftedObserver<G, A>,
) -> Result<Best<A::Value>, A::Error> {
    let game = root.tree();
    let table_depth = game.depth.saturating_sub(PLIES_BEFORE_TABLE);
    let mut search = GuidedSearch { observer, table: HashMap::new(), table_depth };
    search.visit(0, game, None).map(|(best, _)| best)
}

/// What a move has to beat.
struct Threshold {
    player: usize,
    /// The player's best entry so far, rounded down.
    best: i64,
    /// The most that the move can give the player, as the game has declared.
    ceiling: i64,
    /// Whether this move comes before the best one.
    wins_ties: bool,
}

impl Threshold {
    #[inline]
    fn is_cleared_by(&self, entry: i64) -> bool {
        entry > self.best || (entry == self.best && self.wins_ties)
    }
}

/// Whether a node's value is known, or only that it does not clear its [`Threshold`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clearance {
    Exact,
    Refuted,
}

type GuidedResult<G, A> = Result<
    (Best<<A as Arithmetic<Limit<G>>>::Value>, Clearance),
    <A as Arithmetic<Limit<G>>>::Error,
>;

struct GuidedSearch<'a, G: Prunable, A: PayoffArithmetic<G>, O> {
    observer: &'a mut O,
    table: HashMap<(G::Key, u32), A::Value>,
    /// The most plies that a node in the table has left.
    table_depth: u32,
}

impl<G: Prunable, A: PayoffArithmetic<G>, O: LiftedObserver<G, A>> GuidedSearch<'_, G, A, O> {
    #[inline(always)]
    fn visit(
        &mut self,
        index: usize,
        game: &Limit<G>,
        threshold: Option<&Threshold>,
    ) -> GuidedResult<G, A> {
        self.observer.enter(index, &Lifted::new(game), Side::Max, None)?;
        let (best, clearance) = if (PLIES_WORTH_STORING..=self.table_depth).contains(&game.depth) {
            self.probe_or_open(game, threshold)?
        } else {
            self.open(game, threshold)?
        };
        self.observer.exit(Side::Max, &best.value);
        Ok((best, clearance))
    }

    #[inline(always)]
    fn visit_child(
        &mut self,
        game: &Limit<G>,
        index: usize,
        threshold: Option<&Threshold>,
    ) -> GuidedResult<G, A> {
        self.visit(index, &Limit::new(game.tree.child(index), game.depth_below()), threshold)
    }

    /// Answers from the table, or opens the node and stores its value.
    #[inline(never)]
    fn probe_or_open(
        &mut self,
        game: &Limit<G>,
        threshold: Option<&Threshold>,
    ) -> GuidedResult<G, A> {
        let Some(key) = game.tree.key().map(|key| (key, game.depth)) else {
            return self.open(game, threshold);
        };
        if let Some(value) = self.table.get(&key) {
            self.observer.remark(Remark::Recalled);
            return Ok((Best::given(value.clone()), Clearance::Exact));
        }
        let (best, clearance) = self.open(game, threshold)?;
        if clearance == Clearance::Exact {
            if self.table.len() == TABLE_SIZE {
                self.table.clear();
            }
            self.table.insert(key, best.value.clone());
        }
        Ok((best, clearance))
    }

    #[inline(always)]
    fn open(&mut self, game: &Limit<G>, threshold: Option<&Threshold>) -> GuidedResult<G, A> {
        let lifted = Lifted::<_, A>::new(game);
        let node = lifted.node()?;
        self.observer.open(&node);
        let best = match (node, threshold) {
            (Node::Leaf(value), _) => Best::given(value),
            (Node::Turn(player, _), _) => {
                let greedy = if game.depth_below() == 0 { game.tree.greedy_move() } else { None };
                match greedy {
                    Some(index) => self.last_ply(game, player, index)?,
                    None => self.choose(game, player)?,
                }
            }
            (Node::Chance(_), None) => Best::given(self.average(game)?),
            (Node::Chance(_), Some(threshold)) => return self.star1(game, threshold),
        };
        Ok((best, Clearance::Exact))
    }

    /// The hint's number; or none, and a remark, if child `index` is like an earlier one.
    #[inline]
    fn distinct_or_remark<N>(&mut self, index: usize, hint: Hint<N>) -> Option<N> {
        if let Hint::Like(twin) = hint {
            self.observer.remark(Remark::Alike { index, twin });
        }
        hint.distinct()
    }

    /// Reports that so many children of the current node were never entered.
    #[inline]
    fn skip(&mut self, children: usize) {
        if children > 0 {
            self.observer.cutoff((children, Some(children)));
        }
    }
}

/// How many hints there are. They are not made if their size says so.
#[inline(always)]
fn count(hints: impl Iterator) -> usize {
    match hints.size_hint() {
        (least, Some(most)) if least == most => least,
        _ => hints.count(),
    }
}
