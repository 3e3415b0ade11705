//! The three rules by which a player may stop before the last move.
//!
//! A player's best move so far is a [`PlayerClaim`]: a later line is played only if it gives that
//! player more. Where the claims of different players along a line use up the sum, no payoff can
//! beat them all. One claim gives immediate pruning, two shallow pruning (Korf, 1991), and three
//! speculative pruning (Sturtevant, 2003).

use crate::search::players::PayoffExt;
use crate::search::{Best, Payoff, Remark};

/// The best payoff so far of a player higher up, who keeps it unless the line below beats it.
pub(super) struct PlayerClaim<'a, V> {
    pub player: usize,
    pub best: &'a V,
    /// Whether the line below starts with an earlier move than `best`, and so wins a tie.
    yields_ties: bool,
}

impl<'a, V: Payoff> PlayerClaim<'a, V> {
    /// The claim that child `index` has to beat.
    pub fn against(index: usize, player: usize, best: &'a Best<V>) -> Self {
        PlayerClaim { player, best: &best.value, yields_ties: Some(index) < best.choice }
    }

    pub fn is_beaten_by(&self, value: &V) -> bool {
        value.beats(self.best, self.player, self.yields_ties)
    }

    /// What the player is sure of.
    fn amount(&self) -> Option<&V::Entry> {
        self.best.entry(self.player)
    }
}

/// The claims on a node. None reaches through chance, where any outcome can tip the average.
pub(super) struct ClaimsAbove<'a, V> {
    pub parent: Option<&'a PlayerClaim<'a, V>>,
    /// Given only while the grandparent rejects the parent's best, when speculation tends to pay.
    pub grandparent: Option<&'a PlayerClaim<'a, V>>,
    /// Whether this node is the parent's last move.
    pub is_last_move: bool,
    /// Whether the parent has set an earlier move aside, so that its claim may be too low.
    pub is_parent_unsettled: bool,
}

impl<V> ClaimsAbove<'_, V> {
    pub const NONE: Self = ClaimsAbove {
        parent: None,
        grandparent: None,
        is_last_move: false,
        is_parent_unsettled: false,
    };
}

/// The bound on the sum of a payoff. Given a number of players, and how many there are in all, it
/// says the most that those players can have between them.
pub(super) struct SumBound<'a, V: Payoff>(pub &'a dyn Fn(usize, usize) -> V::Entry);

impl<V: Payoff> SumBound<'_, V> {
    fn most_for(&self, players: usize, payoff: &V) -> V::Entry {
        (self.0)(players, payoff.entries().len())
    }

    /// Immediate pruning: with `best`, the `player` has all that one player can have.
    pub fn immediate(&self, player: usize, best: &V) -> Option<Remark<V>> {
        let has_all = *best.entry(player)? >= self.most_for(1, best);
        has_all.then(|| Remark::Immediate { player, best: best.clone() })
    }

    /// Shallow pruning: the `player` is sure of so much that the rest cannot beat the parent's
    /// claim.
    pub fn shallow(&self, player: usize, best: &V, above: &ClaimsAbove<V>) -> Option<Remark<V>> {
        let parent = above.parent.filter(|parent| parent.player != player)?;
        let claimed = V::add_entries(best.entry(player)?, parent.amount()?);
        let most = self.most_for(2, best);
        let is_used_up = claimed > most || (claimed == most && !parent.yields_ties);
        is_used_up.then(|| Remark::Shallow {
            players: [parent.player, player],
            bests: [parent.best.clone(), best.clone()],
        })
    }

    /// Speculative pruning: three different players in a row have claimed the whole sum.
    ///
    /// It leaves the node's value unknown, and that value might have given the parent a shallow
    /// cutoff. So the rule is used only where the parent has no later move to skip, or where no
    /// such cutoff was possible. It then never costs a leaf that shallow pruning would have saved.
    pub fn speculative(
        &self,
        player: usize,
        best: &V,
        above: &ClaimsAbove<V>,
    ) -> Option<Remark<V>> {
        let parent = above.parent?;
        let grandparent = above.grandparent?;
        if player == parent.player || [player, parent.player].contains(&grandparent.player) {
            return None;
        }
        let claimed_by_two = V::add_entries(best.entry(player)?, parent.amount()?);
        let claimed = V::add_entries(&claimed_by_two, grandparent.amount()?);
        let applies = claimed >= self.most_for(3, best)
            && (above.is_last_move
                || self.cannot_cut_parent(player, best, parent, grandparent) == Some(true));
        applies.then(|| Remark::Speculative {
            players: [grandparent.player, parent.player, player],
            bests: [grandparent.best.clone(), parent.best.clone(), best.clone()],
        })
    }

    /// Whether neither `best` nor any payoff that the `player` prefers to it can give the parent a
    /// shallow cutoff. `None` if one of the players has no entry.
    fn cannot_cut_parent(
        &self,
        player: usize,
        best: &V,
        parent: &PlayerClaim<V>,
        grandparent: &PlayerClaim<V>,
    ) -> Option<bool> {
        let claimed_above = grandparent.amount()?;
        let together = V::add_entries(best.entry(parent.player)?, claimed_above);
        Some(best.entry(player)? >= claimed_above && together < self.most_for(2, best))
    }
}
