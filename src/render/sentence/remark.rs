//! The sentences for the steps that plain alpha-beta does not have.

use super::{Narrator, worth_for};
use crate::base::Num;
use crate::games::Ludo;
use crate::render::words::{self, listed, name, number};
use crate::search::{Held, Remark, Side};
use crate::tree::{Native, Turn, Worth};
use itertools::Itertools;
use std::cmp::Ordering;

/// The most children that a new order names.
pub(super) const NAMED_IN_ORDER: usize = 12;

impl Narrator<'_> {
    pub(super) fn remark(&self, node: usize, remark: &Remark<Worth>) -> String {
        let side = self.side(node);
        match remark {
            Remark::Again
                if node == 0 && matches!(self.record.nodes[0].turn(), Some(Turn::Side(_))) =>
            {
                "that does not settle the value: search again".to_owned()
            }
            Remark::Reordered(order) => {
                let names = order.iter().take(NAMED_IN_ORDER).map(|&index| self.child(node, index));
                let more = if order.len() > NAMED_IN_ORDER { ", …" } else { "" };
                format!("by the values found before, the order is {}{more}", names.format(", "))
            }
            Remark::Store(held) => {
                format!(
                    "store {} in the table: {}",
                    name(self.record, node),
                    table_entry(held, side)
                )
            }
            Remark::LookUp { held, depth, settles } => {
                let found = match held {
                    None => "nothing is stored".to_owned(),
                    Some(held) if *settles => {
                        format!("{}, which settles it", table_entry(held, side))
                    }
                    Some(held) if held.holds_at(*depth) => {
                        format!("{}, which does not settle this window", table_entry(held, side))
                    }
                    Some(held) => {
                        format!("{}, but depth {depth} is needed", table_entry(held, side))
                    }
                };
                format!("look {} up in the table: {found}", name(self.record, node))
            }
            Remark::Recalled => format!("{} is remembered from before", name(self.record, node)),
            Remark::Reopened { index, players: [above, _], bests: [_, best] } => format!(
                "player {} would take {}, so {} matters after all",
                above + 1,
                words::worth(best),
                self.child(node, *index)
            ),
            Remark::Alike { index, twin } => {
                format!("{} is as good as {}", self.child(node, *index), self.child(node, *twin))
            }
            Remark::Outdone { index, player, ceiling, best } => format!(
                "{} gives player {} {} at most, which does not beat {}",
                self.child(node, *index),
                player + 1,
                points(*ceiling),
                points(*best)
            ),
            Remark::Dropped(value) => {
                format!("{} fails take-while's test, and is lost", worth_for(side, value))
            }
            _ => reason(remark, side),
        }
    }

    /// A remark at `node` in words that name no node, which is how it explains a cutoff.
    pub fn reason(&self, node: usize, remark: &Remark<Worth>) -> String {
        reason(remark, self.side(node))
    }
}

fn reason(remark: &Remark<Worth>, side: Side) -> String {
    match remark {
        Remark::Again => "that does not settle it: search it again".to_owned(),
        Remark::Recalled => "the value is remembered from before".to_owned(),
        Remark::Impossible => "an outcome of probability 0 adds nothing to the average".to_owned(),
        Remark::Pass(u32::MAX) => "one pass, to the leaves".to_owned(),
        Remark::Pass(depth) => format!("pass to depth {depth}"),
        Remark::Reordered(_) => "the children are reordered".to_owned(),
        Remark::LookUp { held: None, .. } => "the table holds nothing".to_owned(),
        Remark::LookUp { held: Some(held), .. } | Remark::Store(held) => {
            format!("the table holds {}", table_entry(held, side))
        }
        Remark::Partial => "some children are unread".to_owned(),
        Remark::Dropped(value) => format!("{} fails take-while's test", worth_for(side, value)),
        Remark::Immediate { player, best } => {
            format!("player {} has {}, the whole sum", player + 1, share(best, *player))
        }
        Remark::Shallow { players, bests } => format!("shallow: {}", claims(players, bests)),
        Remark::Speculative { players, bests } => {
            format!("speculative: {}", claims(players, bests))
        }
        Remark::Vindicated { players: [above, _], bests: [_, best] } => format!(
            "player {} turns down {}, so the speculation holds",
            above + 1,
            words::worth(best)
        ),
        Remark::Reopened { .. } => "the speculation does not hold".to_owned(),
        Remark::Naive { player, best } => format!(
            "the two-player test holds, with α = {} and β = ∞, though it proves nothing here",
            share(best, *player)
        ),
        Remark::Alike { .. } => "the others are as good as earlier ones".to_owned(),
        Remark::Unbeatable { player, best } => {
            format!(
                "no other move can give player {} more than {}",
                player + 1,
                share(best, *player)
            )
        }
        Remark::Outdone { player, best, .. } => {
            format!("the others cannot give player {} more than {}", player + 1, points(*best))
        }
        Remark::Hopeless { player, ceiling, best } => format!(
            "the average gives player {} {} at most, which does not beat {}",
            player + 1,
            points(*ceiling),
            points(*best)
        ),
    }
}

/// `≥ 5 (a lower bound, at depth 2)`, as `side` sees it.
fn table_entry(Held { value, truth, depth, .. }: &Held<Worth>, side: Side) -> String {
    let truth = if side == Side::Max { *truth } else { truth.reverse() };
    let (sign, flag) = match truth {
        Ordering::Less => ("≤", "an upper bound"),
        Ordering::Equal => ("=", "exact"),
        Ordering::Greater => ("≥", "a lower bound"),
    };
    let depth = if *depth == u32::MAX { String::new() } else { format!(", at depth {depth}") };
    format!("{sign} {} ({flag}{depth})", worth_for(side, value))
}

/// `units` of Ludo's score, as points. Ludo is the only game that declares ceilings on its payoffs.
fn points(units: i64) -> String {
    number(&Ludo::number(units))
}

/// The entry of `player` in a payoff.
fn share(worth: &Worth, player: usize) -> String {
    worth.numbers().get(player).map_or(String::new(), number)
}

/// `player 1 has 6 and player 2 has 5, and 11 uses up the sum`.
fn claims(players: &[usize], bests: &[Worth]) -> String {
    let mut claims = Vec::new();
    let mut total = Num::ZERO;
    for (&player, best) in players.iter().zip(bests) {
        claims.push(format!("player {} has {}", player + 1, share(best, player)));
        total = total.plus(best.numbers().get(player).unwrap_or(&Num::ZERO));
    }
    format!("{}, and {} uses up the sum", listed(&claims), number(&total))
}
