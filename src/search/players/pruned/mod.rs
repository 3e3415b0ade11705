//! Pruning max-n by a bound on the sum of a payoff.
//!
//! The [`rules`] say when a player may stop. A node that stops by the speculative rule is *set
//! aside*: its parent comes back to it if its value turns out to matter after all.

mod rules;

use super::{Payoff, SearchResult, average, or_nothing, prefer};
use crate::search::exact::{ExactPayoff, exactly};
use crate::search::observer::open;
use crate::search::{Best, Node, Observer, Remark, Side, Tree};
use rules::{ClaimsAbove, PlayerClaim, SumBound};
use std::collections::VecDeque;

/// The value and the move of [`max_n`](super::max_n()), for payoffs whose entries are not negative
/// and add up to at most `sum`. On other payoffs the result may be wrong.
///
/// No node is entered more than twice, and no leaf is read twice. Where the players move in
/// rotation, it reads no leaf that shallow pruning alone would skip.
///
/// ```
/// use lazymax::search::{Counts, Node, Tree, pruned_max_n};
/// use std::convert::Infallible;
///
/// /// Three players in turn take up to four of the coins that are left of six.
/// struct Share(usize, [i32; 3]);
///
/// impl Tree for Share {
///     type Value = [i32; 3];
///     type Error = Infallible;
///
///     fn node(&self) -> Result<Node<[i32; 3], impl Iterator<Item = Self>>, Infallible> {
///         let Share(player, coins) = *self;
///         let takes = (0..=4.min(6 - coins.iter().sum::<i32>())).rev().map(move |take| {
///             Share(player + 1, std::array::from_fn(|p| if p == player { take } else { coins[p] }))
///         });
///         Ok(if player == 3 { Node::Leaf(coins) } else { Node::Turn(player, takes) })
///     }
/// }
///
/// let mut counts = Counts::default();
/// let Ok(best) = pruned_max_n(&Share(0, [0; 3]), &6, &mut counts);
/// assert_eq!(best.value, [4, 2, 0]);
/// assert!(counts.cutoffs > 0);
/// ```
pub fn pruned_max_n<T: Tree<Value: Payoff>>(
    tree: &T,
    sum: &<T::Value as Payoff>::Entry,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let most = |_, _| sum.clone();
    exactly!(T, ExactPayoff, |tree, observer| pruned_max_n_by(tree, &most, observer))
}

/// [`pruned_max_n`] with a bound that depends on the number of players, as it does where entries
/// may be negative. `most(some, all)` is the most that `some` of `all` players can have together.
/// The means of `tree` must not round.
pub(crate) fn pruned_max_n_by<T: Tree<Value: Payoff>>(
    tree: &T,
    most: &dyn Fn(usize, usize) -> <T::Value as Payoff>::Entry,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let mut search = SumPruning { bound: SumBound(most), observer, is_resuming: false };
    Ok(search.visit(0, tree, &ClaimsAbove::NONE, None)?.best)
}

/// What the search of a node has proved about its true value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    /// The value found is the true one.
    Exact,
    /// The true value does not beat the parent's claim.
    Refuted,
    /// The true value does not beat both the parent's claim and the grandparent's. The node
    /// stopped after `searched` of its moves.
    SetAside { searched: usize },
}

struct PrunedNode<V> {
    best: Best<V>,
    certainty: Certainty,
}

impl<V> PrunedNode<V> {
    fn exact(best: Best<V>) -> Self {
        PrunedNode { best, certainty: Certainty::Exact }
    }
}

type PrunedResult<T> = Result<PrunedNode<<T as Tree>::Value>, <T as Tree>::Error>;

/// How far the search of a turn has come: it has `searched` so many moves, and found `best`.
struct ResumePoint<V> {
    best: Best<V>,
    searched: usize,
}

/// A child that stopped by the speculative rule.
struct SetAsideChild<T: Tree> {
    index: usize,
    child: T,
    resume_at: ResumePoint<T::Value>,
}

/// A player's search of their moves, so far.
struct TurnSoFar<T: Tree> {
    player: usize,
    best: Best<T::Value>,
    searched: usize,
    set_aside: VecDeque<SetAsideChild<T>>,
}

struct SumPruning<'a, T: Tree<Value: Payoff>, O> {
    bound: SumBound<'a, T::Value>,
    observer: &'a mut O,
    /// Whether a child that was set aside is being finished. Nothing below it is set aside, so no
    /// node is entered a third time.
    is_resuming: bool,
}

impl<T: Tree<Value: Payoff>, O: Observer<T>> SumPruning<'_, T, O> {
    fn visit(
        &mut self,
        index: usize,
        tree: &T,
        above: &ClaimsAbove<T::Value>,
        resume_at: Option<ResumePoint<T::Value>>,
    ) -> PrunedResult<T> {
        let found = match open(index, tree, Side::Max, None, self.observer)? {
            Node::Leaf(value) => PrunedNode::exact(Best::given(value)),
            Node::Turn(player, moves) => self.choose(tree, player, moves, above, resume_at)?,
            Node::Chance(outcomes) => {
                let mean = average(tree, outcomes, |index, outcome| {
                    Ok(self.visit(index, outcome, &ClaimsAbove::NONE, None)?.best.value)
                })?;
                PrunedNode::exact(Best::given(mean))
            }
        };
        if found.certainty != Certainty::Exact {
            self.observer.remark(Remark::Partial);
        }
        self.observer.exit(Side::Max, &found.best.value);
        Ok(found)
    }

    /// Searches the moves in order, from the first or from `resume_at`, until a rule applies.
    fn choose(
        &mut self,
        tree: &T,
        player: usize,
        moves: impl Iterator<Item = T>,
        above: &ClaimsAbove<T::Value>,
        resume_at: Option<ResumePoint<T::Value>>,
    ) -> PrunedResult<T> {
        let mut moves = moves.enumerate();
        let Some((_, first)) = moves.next() else {
            return or_nothing(tree, None).map(PrunedNode::exact);
        };
        let ResumePoint { best, searched } = match resume_at {
            Some(point) => point,
            None => self.search_first_move(player, &first)?,
        };
        moves.by_ref().take(searched - 1).for_each(drop);
        let mut turn = TurnSoFar { player, best, searched, set_aside: VecDeque::new() };
        while moves.size_hint().1 != Some(0) {
            if let Some((remark, certainty)) = self.rule_to_stop(&turn, above) {
                self.observer.remark(remark);
                self.observer.cutoff(moves.size_hint());
                if certainty == Certainty::Exact {
                    break;
                }
                return Ok(PrunedNode { best: turn.best, certainty });
            }
            let Some((index, child)) = moves.next() else { break };
            let is_last_move = moves.size_hint().1 == Some(0);
            self.search_later_move(&mut turn, index, child, is_last_move, above)?;
            self.resume_set_aside(&mut turn, above.parent)?;
        }
        Ok(self.conclude(turn, above.parent))
    }

    /// The rule that lets the player stop here, if any, and what it proves.
    fn rule_to_stop(
        &self,
        turn: &TurnSoFar<T>,
        above: &ClaimsAbove<T::Value>,
    ) -> Option<(Remark<T::Value>, Certainty)> {
        let best = &turn.best.value;
        if let Some(remark) = self.bound.immediate(turn.player, best) {
            return Some((remark, Certainty::Exact));
        }
        if let Some(remark) = self.bound.shallow(turn.player, best, above) {
            return Some((remark, Certainty::Refuted));
        }
        // A `ResumePoint` has no room for children that are set aside themselves.
        if !turn.set_aside.is_empty() {
            return None;
        }
        let remark = self.bound.speculative(turn.player, best, above)?;
        Some((remark, Certainty::SetAside { searched: turn.searched }))
    }

    /// Searches the first move, which has no claim to beat.
    fn search_first_move(
        &mut self,
        player: usize,
        first: &T,
    ) -> Result<ResumePoint<T::Value>, T::Error> {
        let value = self.visit(0, first, &ClaimsAbove::NONE, None)?.best.value;
        let best = prefer(player, None, 0, value);
        self.observer.update(0, Side::Max, &best, None);
        Ok(ResumePoint { best, searched: 1 })
    }

    fn search_later_move(
        &mut self,
        turn: &mut TurnSoFar<T>,
        index: usize,
        child: T,
        is_last_move: bool,
        above: &ClaimsAbove<T::Value>,
    ) -> Result<(), T::Error> {
        let may_speculate = !self.is_resuming && !above.is_parent_unsettled;
        let claim = PlayerClaim::against(index, turn.player, &turn.best);
        let claims = ClaimsAbove {
            parent: Some(&claim),
            grandparent: above
                .parent
                .filter(|parent| may_speculate && !parent.is_beaten_by(&turn.best.value)),
            is_last_move,
            is_parent_unsettled: !turn.set_aside.is_empty(),
        };
        let found = self.visit(index, &child, &claims, None)?;
        if let Certainty::SetAside { searched } = found.certainty {
            let resume_at = ResumePoint { best: found.best.clone(), searched };
            turn.set_aside.push_back(SetAsideChild { index, child, resume_at });
        }
        turn.searched = index + 1;
        self.take_if_better(turn, index, found);
        Ok(())
    }

    /// Finishes the children that were set aside, for as long as they matter.
    ///
    /// If the player took such a child, the parent would turn it down. So they matter only while
    /// the parent would take the player's best so far.
    fn resume_set_aside(
        &mut self,
        turn: &mut TurnSoFar<T>,
        parent: Option<&PlayerClaim<T::Value>>,
    ) -> Result<(), T::Error> {
        while let Some(parent) = parent.filter(|parent| parent.is_beaten_by(&turn.best.value))
            && let Some(SetAsideChild { index, child, resume_at }) = turn.set_aside.pop_front()
        {
            let players = [parent.player, turn.player];
            let bests = [parent.best.clone(), turn.best.value.clone()];
            self.observer.remark(Remark::Reopened { index, players, bests });
            self.observer.remark(Remark::Again);
            let claim = PlayerClaim::against(index, turn.player, &turn.best);
            let claims = ClaimsAbove { parent: Some(&claim), ..ClaimsAbove::NONE };
            self.is_resuming = true;
            let found = self.visit(index, &child, &claims, Some(resume_at))?;
            self.is_resuming = false;
            self.take_if_better(turn, index, found);
        }
        Ok(())
    }

    /// Takes child `index` if its value is known and is the best so far.
    fn take_if_better(
        &mut self,
        turn: &mut TurnSoFar<T>,
        index: usize,
        found: PrunedNode<T::Value>,
    ) {
        if found.certainty == Certainty::Exact {
            turn.best = prefer(turn.player, Some(turn.best.clone()), index, found.best.value);
        }
        self.observer.update(index, Side::Max, &turn.best, None);
    }

    /// The result of a turn that needs no more moves. If children are still set aside, the parent
    /// turns down both them and the best of the others.
    fn conclude(
        &mut self,
        turn: TurnSoFar<T>,
        parent: Option<&PlayerClaim<T::Value>>,
    ) -> PrunedNode<T::Value> {
        let Some(parent) = parent.filter(|_| !turn.set_aside.is_empty()) else {
            return PrunedNode::exact(turn.best);
        };
        let players = [parent.player, turn.player];
        let bests = [parent.best.clone(), turn.best.value.clone()];
        self.observer.remark(Remark::Vindicated { players, bests });
        PrunedNode { best: turn.best, certainty: Certainty::Refuted }
    }
}
