//! Pruning max-n by a bound on the sum of a payoff.
//!
//! A player's best move so far is a [`Claim`]: a later line is played only if it gives that player
//! more. Where the claims of different players along a line use up the sum, no payoff can beat them
//! all. One claim gives immediate pruning, two shallow pruning (Korf, 1991), and three speculative
//! pruning (Sturtevant, 2003).

use super::{Entries, Found, Payoff, average, or_nothing, prefer};
use crate::search::observer::open;
use crate::search::{Best, Node, Observer, Remark, Side, Tree};

/// The value and the move of [`max_n`](super::max_n()), for payoffs whose entries are not negative
/// and add up to at most `sum`. On other payoffs the result may be wrong.
///
/// No node is entered more than twice.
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
) -> Found<T> {
    let mut search = SumPruning { sum, observer, re_searches: 0, is_re_searching: false };
    search.visit(0, tree, &Ancestors::NONE).map(|(best, _)| best)
}

/// The best payoff so far of a player higher up, who keeps it unless the line below beats it.
struct Claim<'a, V> {
    player: usize,
    best: &'a V,
    /// Whether the line below starts with an earlier move than `best`, and so wins a tie.
    yields_ties: bool,
}

impl<'a, V: Payoff> Claim<'a, V> {
    /// The claim that child `index` has to beat.
    fn against(index: usize, player: usize, best: &'a Best<V>) -> Self {
        Claim { player, best: &best.value, yields_ties: Some(index) < best.choice }
    }

    fn is_beaten_by(&self, value: &V) -> bool {
        value.beats(self.best, self.player, self.yields_ties)
    }
}

/// The claims on a node. None reaches through chance, where any outcome can tip the average.
struct Ancestors<'a, V> {
    parent: Option<&'a Claim<'a, V>>,
    /// Given only while the grandparent rejects the parent's best, when speculation tends to pay.
    grandparent: Option<&'a Claim<'a, V>>,
}

impl<V> Ancestors<'_, V> {
    const NONE: Self = Ancestors { parent: None, grandparent: None };
}

/// What the search of a node has proved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// The value found is the true one.
    Exact,
    /// The true value does not beat the parent's claim.
    Refuted,
    /// The true value does not beat both the parent's claim and the grandparent's.
    SetAside,
}

type Proved<T> = Result<(Best<<T as Tree>::Value>, Proof), <T as Tree>::Error>;

struct SumPruning<'a, T: Tree<Value: Payoff>, O> {
    sum: &'a <T::Value as Payoff>::Entry,
    observer: &'a mut O,
    /// A node is not set aside if there was a re-search within it, and nothing is set aside during
    /// a re-search. So no node is entered a third time.
    re_searches: u64,
    is_re_searching: bool,
}

impl<T: Tree<Value: Payoff>, O: Observer<T>> SumPruning<'_, T, O> {
    fn visit(&mut self, index: usize, tree: &T, above: &Ancestors<T::Value>) -> Proved<T> {
        let (best, proof) = match open(index, tree, Side::Max, None, self.observer)? {
            Node::Leaf(value) => (Best::given(value), Proof::Exact),
            Node::Turn(player, moves) => self.choose(tree, player, moves, above)?,
            Node::Chance(outcomes) => {
                let mean = average(tree, outcomes, |index, outcome| {
                    Ok(self.visit(index, outcome, &Ancestors::NONE)?.0.value)
                })?;
                (Best::given(mean), Proof::Exact)
            }
        };
        if proof != Proof::Exact {
            self.observer.remark(Remark::Partial);
        }
        self.observer.exit(Side::Max, &best.value);
        Ok((best, proof))
    }

    /// Searches the moves in order until a rule applies, then returns to those set aside.
    fn choose(
        &mut self,
        tree: &T,
        player: usize,
        moves: impl Iterator<Item = T>,
        above: &Ancestors<T::Value>,
    ) -> Proved<T> {
        let re_searches_before = self.re_searches;
        let mut moves = moves.enumerate();
        let Some((_, first)) = moves.next() else {
            return Ok((or_nothing(tree, None)?, Proof::Exact));
        };
        let mut best = prefer(player, None, 0, self.visit(0, &first, &Ancestors::NONE)?.0.value);
        self.observer.update(0, Side::Max, &best, None);
        let mut aside = Vec::new();
        while moves.size_hint().1 != Some(0) {
            let may_speculate = self.re_searches == re_searches_before;
            if let Some((remark, proof)) = self.rule(player, &best.value, above, may_speculate) {
                self.observer.remark(remark);
                self.observer.cutoff(moves.size_hint());
                match proof {
                    Proof::Exact => break,
                    Proof::Refuted | Proof::SetAside => return Ok((best, proof)),
                }
            }
            let Some((index, child)) = moves.next() else { break };
            let grandparent = above
                .parent
                .filter(|parent| !self.is_re_searching && !parent.is_beaten_by(&best.value));
            let proof;
            (best, proof) = self.search_move(player, best, index, &child, grandparent)?;
            if proof == Proof::SetAside {
                aside.push((index, child));
            }
        }
        self.re_search(player, best, aside, above.parent)
    }

    /// The better of `best` and child `index`, and what was proved of that child.
    fn search_move(
        &mut self,
        player: usize,
        best: Best<T::Value>,
        index: usize,
        child: &T,
        grandparent: Option<&Claim<T::Value>>,
    ) -> Proved<T> {
        let claim = Claim::against(index, player, &best);
        let (found, proof) =
            self.visit(index, child, &Ancestors { parent: Some(&claim), grandparent })?;
        let best = match proof {
            Proof::Exact => prefer(player, Some(best), index, found.value),
            Proof::Refuted | Proof::SetAside => best,
        };
        self.observer.update(index, Side::Max, &best, None);
        Ok((best, proof))
    }

    /// The rule that lets `player` stop with `best`, if any, and what it proves.
    fn rule(
        &self,
        player: usize,
        best: &T::Value,
        above: &Ancestors<T::Value>,
        may_speculate: bool,
    ) -> Option<(Remark<T::Value>, Proof)> {
        let own = best.entry(player)?;
        if own >= self.sum {
            return Some((Remark::Immediate { player, best: best.clone() }, Proof::Exact));
        }

        let parent = above.parent.filter(|parent| parent.player != player)?;
        let two = T::Value::add_entries(own, parent.best.entry(parent.player)?);
        if two > *self.sum || (two == *self.sum && !parent.yields_ties) {
            let players = [parent.player, player];
            let bests = [parent.best.clone(), best.clone()];
            return Some((Remark::Shallow { players, bests }, Proof::Refuted));
        }

        let grandparent = above.grandparent.filter(|grandparent| {
            may_speculate && grandparent.player != player && grandparent.player != parent.player
        })?;
        let three = T::Value::add_entries(&two, grandparent.best.entry(grandparent.player)?);
        (three >= *self.sum).then(|| {
            let players = [grandparent.player, parent.player, player];
            let bests = [grandparent.best.clone(), parent.best.clone(), best.clone()];
            (Remark::Speculative { players, bests }, Proof::SetAside)
        })
    }

    /// If `player` would take a child that was set aside, the parent would turn it down. So these
    /// matter only while the parent would take `best`, and then they are searched again.
    fn re_search(
        &mut self,
        player: usize,
        mut best: Best<T::Value>,
        aside: Vec<(usize, T)>,
        parent: Option<&Claim<T::Value>>,
    ) -> Proved<T> {
        let Some(parent) = parent else { return Ok((best, Proof::Exact)) };
        for (index, child) in aside {
            let players = [parent.player, player];
            let bests = [parent.best.clone(), best.value.clone()];
            if !parent.is_beaten_by(&best.value) {
                self.observer.remark(Remark::Vindicated { players, bests });
                return Ok((best, Proof::Refuted));
            }
            self.observer.remark(Remark::Reopened { index, players, bests });
            self.observer.remark(Remark::Again);
            self.re_searches += 1;
            self.is_re_searching = true;
            (best, _) = self.search_move(player, best, index, &child, None)?;
            self.is_re_searching = false;
        }
        Ok((best, Proof::Exact))
    }
}
