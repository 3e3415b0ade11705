//! Pruning max-n by a bound on the sum of a payoff.
//!
//! A player's best move so far is a [`Claim`]: a later line is played only if it gives that player
//! more. Where the claims of different players along a line use up the sum, no payoff can beat them
//! all. One claim gives immediate pruning, two shallow pruning (Korf, 1991), and three speculative
//! pruning (Sturtevant, 2003).

use super::{Entries, Found, Payoff, average, or_nothing, prefer};
use crate::search::observer::open;
use crate::search::{Best, Node, Observer, Remark, Side, Tree};
use std::collections::VecDeque;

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
    SumPruning::run(tree, &|_, _| sum.clone(), false, observer)
}

/// [`pruned_max_n`] that speculates only where that cannot cost a leaf, and reads none twice. Where
/// the players move in rotation, it reads no leaf that shallow pruning alone would skip.
///
/// `most` gives what so many players of so many in all can have between them.
#[cfg(feature = "session")]
pub(crate) fn thrifty_max_n<T: Tree<Value: Payoff>>(
    tree: &T,
    most: &dyn Fn(usize, usize) -> <T::Value as Payoff>::Entry,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    SumPruning::run(tree, most, true, observer)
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
    /// Whether the parent has no later move.
    is_last: bool,
    /// Whether the parent has set an earlier move aside, so that its claim may be too low.
    is_unsettled: bool,
}

impl<V> Ancestors<'_, V> {
    const NONE: Self =
        Ancestors { parent: None, grandparent: None, is_last: false, is_unsettled: false };
}

/// What the search of a node has proved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// The value found is the true one.
    Exact,
    /// The true value does not beat the parent's claim.
    Refuted,
    /// The true value does not beat both the parent's claim and the grandparent's. So many children
    /// have been searched.
    SetAside(usize),
}

type Proved<T> = Result<(Best<<T as Tree>::Value>, Proof), <T as Tree>::Error>;

/// A child that was set aside, with its best so far and the number of its children searched.
struct Aside<T: Tree> {
    index: usize,
    child: T,
    progress: Progress<T::Value>,
}

type Progress<V> = (Best<V>, usize);

/// A player's search of their moves, so far.
struct Turn<T: Tree> {
    player: usize,
    best: Best<T::Value>,
    searched: usize,
    aside: VecDeque<Aside<T>>,
    re_searches_before: u64,
}

struct SumPruning<'a, T: Tree<Value: Payoff>, O> {
    most: &'a dyn Fn(usize, usize) -> <T::Value as Payoff>::Entry,
    is_thrifty: bool,
    observer: &'a mut O,
    /// A node is not set aside if there was a re-search within it, and nothing is set aside during
    /// a re-search. So no node is entered a third time.
    re_searches: u64,
    is_re_searching: bool,
}

impl<T: Tree<Value: Payoff>, O: Observer<T>> SumPruning<'_, T, O> {
    fn run(
        tree: &T,
        most: &dyn Fn(usize, usize) -> <T::Value as Payoff>::Entry,
        is_thrifty: bool,
        observer: &mut O,
    ) -> Found<T> {
        let mut search =
            SumPruning { most, is_thrifty, observer, re_searches: 0, is_re_searching: false };
        search.visit(0, tree, &Ancestors::NONE, None).map(|(best, _)| best)
    }

    fn visit(
        &mut self,
        index: usize,
        tree: &T,
        above: &Ancestors<T::Value>,
        progress: Option<Progress<T::Value>>,
    ) -> Proved<T> {
        let (best, proof) = match open(index, tree, Side::Max, None, self.observer)? {
            Node::Leaf(value) => (Best::given(value), Proof::Exact),
            Node::Turn(player, moves) => self.choose(tree, player, moves, above, progress)?,
            Node::Chance(outcomes) => {
                let mean = average(tree, outcomes, |index, outcome| {
                    Ok(self.visit(index, outcome, &Ancestors::NONE, None)?.0.value)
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

    /// Searches the moves in order until a rule applies, and returns to those set aside.
    fn choose(
        &mut self,
        tree: &T,
        player: usize,
        moves: impl Iterator<Item = T>,
        above: &Ancestors<T::Value>,
        progress: Option<Progress<T::Value>>,
    ) -> Proved<T> {
        let re_searches_before = self.re_searches;
        let mut moves = moves.enumerate();
        let Some((_, first)) = moves.next() else {
            return or_nothing(tree, None).map(|best| (best, Proof::Exact));
        };
        let (best, searched) = progress.map_or_else(|| self.start(player, &first), Ok)?;
        moves.by_ref().take(searched - 1).for_each(drop);
        let mut turn = Turn { player, best, searched, aside: VecDeque::new(), re_searches_before };
        while moves.size_hint().1 != Some(0) {
            match self.cut(&turn, above, moves.size_hint()) {
                Some(Proof::Exact) => break,
                Some(proof) => return Ok((turn.best, proof)),
                None => {}
            }
            let Some((index, child)) = moves.next() else { break };
            self.try_move(&mut turn, index, child, moves.size_hint().1 == Some(0), above)?;
        }
        self.conclude(turn, above.parent)
    }

    /// Searches the first move, which has no claim to beat.
    fn start(&mut self, player: usize, first: &T) -> Result<Progress<T::Value>, T::Error> {
        let value = self.visit(0, first, &Ancestors::NONE, None)?.0.value;
        let best = prefer(player, None, 0, value);
        self.observer.update(0, Side::Max, &best, None);
        Ok((best, 1))
    }

    /// What is proved, if a rule lets the player stop with so many moves `left`.
    fn cut(
        &mut self,
        turn: &Turn<T>,
        above: &Ancestors<T::Value>,
        left: (usize, Option<usize>),
    ) -> Option<Proof> {
        let Turn { player, best, aside, .. } = turn;
        let may_speculate = match self.is_thrifty {
            true => aside.is_empty() && self.is_free_to_speculate(*player, &best.value, above),
            false => self.re_searches == turn.re_searches_before,
        };
        let if_set_aside = may_speculate.then_some(Proof::SetAside(turn.searched));
        let (remark, proof) = self.rule(*player, &best.value, above, if_set_aside)?;
        self.observer.remark(remark);
        self.observer.cutoff(left);
        Some(proof)
    }

    /// Searches a move after the first.
    fn try_move(
        &mut self,
        turn: &mut Turn<T>,
        index: usize,
        child: T,
        is_last: bool,
        above: &Ancestors<T::Value>,
    ) -> Result<(), T::Error> {
        let grandparent = above.parent.filter(|parent| {
            !self.is_re_searching && !above.is_unsettled && !parent.is_beaten_by(&turn.best.value)
        });
        let claim = Claim::against(index, turn.player, &turn.best);
        let is_unsettled = self.is_thrifty && !turn.aside.is_empty();
        let below = Ancestors { parent: Some(&claim), grandparent, is_last, is_unsettled };
        let (found, proof) = self.visit(index, &child, &below, None)?;
        if let Proof::SetAside(searched) = proof {
            turn.aside.push_back(Aside { index, child, progress: (found.clone(), searched) });
        }
        turn.searched = index + 1;
        self.weigh(turn, index, (found, proof));
        if self.is_thrifty { self.re_search(turn, above.parent) } else { Ok(()) }
    }

    /// The result of a turn whose last move has been tried.
    fn conclude(&mut self, mut turn: Turn<T>, parent: Option<&Claim<T::Value>>) -> Proved<T> {
        self.re_search(&mut turn, parent)?;
        let Some(parent) = parent.filter(|_| !turn.aside.is_empty()) else {
            return Ok((turn.best, Proof::Exact));
        };
        let bests = [parent.best.clone(), turn.best.value.clone()];
        self.observer.remark(Remark::Vindicated { players: [parent.player, turn.player], bests });
        Ok((turn.best, Proof::Refuted))
    }

    /// Takes child `index` if its value is known and is the best so far.
    fn weigh(&mut self, turn: &mut Turn<T>, index: usize, (found, proof): (Best<T::Value>, Proof)) {
        if proof == Proof::Exact {
            turn.best = prefer(turn.player, Some(turn.best.clone()), index, found.value);
        }
        self.observer.update(index, Side::Max, &turn.best, None);
    }

    /// Whether this node's value, left unknown, could not have spared the parent its later moves by
    /// a shallow cutoff.
    fn is_free_to_speculate(
        &self,
        player: usize,
        best: &T::Value,
        above: &Ancestors<T::Value>,
    ) -> bool {
        let is_harmless = || {
            let (parent, grandparent) = above.parent.zip(above.grandparent)?;
            let held = grandparent.best.entry(grandparent.player)?;
            let together = T::Value::add_entries(best.entry(parent.player)?, held);
            Some(best.entry(player)? >= held && together < (self.most)(2, best.entries().len()))
        };
        above.is_last || is_harmless() == Some(true)
    }

    /// The rule that lets `player` stop with `best`, if any, and what it proves.
    fn rule(
        &self,
        player: usize,
        best: &T::Value,
        above: &Ancestors<T::Value>,
        if_set_aside: Option<Proof>,
    ) -> Option<(Remark<T::Value>, Proof)> {
        let most = |players: usize| (self.most)(players, best.entries().len());
        let own = best.entry(player)?;
        if *own >= most(1) {
            return Some((Remark::Immediate { player, best: best.clone() }, Proof::Exact));
        }

        let parent = above.parent.filter(|parent| parent.player != player)?;
        let two = T::Value::add_entries(own, parent.best.entry(parent.player)?);
        if two > most(2) || (two == most(2) && !parent.yields_ties) {
            let players = [parent.player, player];
            let bests = [parent.best.clone(), best.clone()];
            return Some((Remark::Shallow { players, bests }, Proof::Refuted));
        }

        let grandparent = above
            .grandparent
            .filter(|grandparent| ![player, parent.player].contains(&grandparent.player))?;
        let three = T::Value::add_entries(&two, grandparent.best.entry(grandparent.player)?);
        if_set_aside.filter(|_| three >= most(3)).map(|proof| {
            let players = [grandparent.player, parent.player, player];
            let bests = [grandparent.best.clone(), parent.best.clone(), best.clone()];
            (Remark::Speculative { players, bests }, proof)
        })
    }

    /// If the player would take a child that was set aside, the parent would turn it down. So these
    /// matter only while the parent would take the best so far, and then they are searched again.
    fn re_search(
        &mut self,
        turn: &mut Turn<T>,
        parent: Option<&Claim<T::Value>>,
    ) -> Result<(), T::Error> {
        while let Some(parent) = parent.filter(|parent| parent.is_beaten_by(&turn.best.value))
            && let Some(Aside { index, child, progress }) = turn.aside.pop_front()
        {
            let players = [parent.player, turn.player];
            let bests = [parent.best.clone(), turn.best.value.clone()];
            self.observer.remark(Remark::Reopened { index, players, bests });
            self.observer.remark(Remark::Again);
            self.re_searches += 1;
            self.is_re_searching = true;
            let claim = Claim::against(index, turn.player, &turn.best);
            let below = Ancestors { parent: Some(&claim), ..Ancestors::NONE };
            let proved = self.visit(index, &child, &below, self.is_thrifty.then_some(progress))?;
            self.weigh(turn, index, proved);
            self.is_re_searching = false;
        }
        Ok(())
    }
}
