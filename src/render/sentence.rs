//! One sentence for each step of a search. Traces, the stepper and the web page all tell these.

use super::words::{self, counted, listed, name, number};
use crate::base::Num;
use crate::games::Ludo;
use crate::report::{Bound, Event, Record, Shape, Step};
use crate::search::{Cut, Held, Remark, Side, Window};
use crate::tree::{Native, Turn, Worth};
use itertools::Itertools;
use std::cmp::Ordering;

/// Tells the steps of `record`, from MAX's side or else from that of whoever moves.
pub struct Narrator<'a> {
    /// Filled, so that skipped children go by their labels.
    pub record: &'a Record,
    pub as_mover: bool,
}

impl Narrator<'_> {
    /// The side from which the values at `node` are told: a leaf's is its parent's.
    pub fn side(&self, node: usize) -> Side {
        let turn = self.record.ancestry(node).find_map(|node| self.record.nodes[node].turn());
        match turn {
            Some(Turn::Side(side)) if self.as_mover => side,
            _ => Side::Max,
        }
    }

    /// Alpha and beta after `step`, as they are told.
    pub fn window(&self, step: &Step) -> Option<Window<Num>> {
        step.window.clone().map(|window| seen(self.side(step.node), window))
    }

    pub fn sentence(&self, step: &Step) -> String {
        let (node, side) = (&self.record.nodes[step.node], self.side(step.node));
        let here = name(self.record, step.node);
        match (&step.event, &node.shape) {
            (Event::Enter, _) => self.enter(step),
            (Event::Estimate(worth), _) | (Event::Read, Shape::Static(worth)) => {
                format!("read the static value of {here}: {}", told(side, worth))
            }
            (Event::Read, Shape::Leaf(worth)) => format!("read {here}: {}", told(side, worth)),
            (Event::Read, _) => format!("read {here}"),
            (Event::Weigh { value, best, is_better, before, .. }, _) => {
                self.weigh(step, value, best, *is_better, before.as_ref())
            }
            (Event::Narrow { range: (low, high) }, _) if low == high => {
                format!("the average comes to {}", number(low))
            }
            (Event::Narrow { range: (low, high) }, _) => {
                format!("the average now lies from {} to {}", number(low), number(high))
            }
            (Event::Cutoff { skipped, first }, _) => self.cutoff(step, *skipped, first),
            (Event::Remark(remark), _) => self.remark(step.node, remark),
            (Event::Exit(bound, worth), _) => self.exit(step.node, *bound, worth),
        }
    }

    fn enter(&self, step: &Step) -> String {
        let node = &self.record.nodes[step.node];
        let turn = node.turn().map_or(String::new(), |turn| turn.to_string());
        let entering = format!("enter {} ({turn})", name(self.record, step.node));
        let Some(window) = self.window(step) else { return entering };
        let is_negated = self.side(step.node) != node.parent.map_or(Side::Max, |p| self.side(p));
        let how = if is_negated { " (-β, -α):" } else { "" };
        format!("{entering} with{how} α = {}, β = {}", number(&window.alpha), number(&window.beta))
    }

    fn weigh(
        &self,
        step: &Step,
        value: &Worth,
        best: &Worth,
        is_better: bool,
        before: Option<&Window<Num>>,
    ) -> String {
        let side = self.side(step.node);
        let found = best.score();
        let (value, best) = (told(side, value), told(side, best));
        let whom = match self.record.nodes[step.node].turn() {
            Some(turn @ Turn::Player(_)) => format!(" for {turn}"),
            _ => String::new(),
        };
        let weighed = match is_better {
            true => format!("{value} is the best so far{whom}"),
            false => format!("{value} is no better than {best}{whom}"),
        };
        let (Some(before), Some(now)) = (before, self.window(step)) else { return weighed };
        if let (Some(found), Some(Turn::Side(mover))) = (found, self.record.nodes[step.node].turn())
            && self.record.has_null_windows
            && before.alpha == before.beta
        {
            // A node is entered with its parent's rule for ties, and goes by its own.
            let before = before.clone().with_cut(now.cut);
            let is_settled = seen(mover, before.clone()).is_closed_by(&mover.view(found.clone()));
            let bound = number(&side.view(before.alpha.clone()));
            let asked = match (mover == side, before.cut) {
                (true, Cut::Strict) => "more than",
                (true, _) => "at least",
                (false, Cut::Strict) => "less than",
                (false, _) => "at most",
            };
            let answer = if is_settled { "that settles it" } else { "that is still open" };
            return format!("{weighed}; the null window asks for {asked} {bound}, and {answer}");
        }
        let before = seen(side, before.clone());
        let (alpha, beta) = (number(&now.alpha), number(&now.beta));
        // Failing hard clamps what is told, and not what is tested.
        let raw = |bound: &str| if bound == value { "" } else { ", its value before clamping" };
        let change = match () {
            () if now.alpha != before.alpha => format!(", so α rises to {alpha}{}", raw(&alpha)),
            () if now.beta != before.beta => format!(", so β falls to {beta}{}", raw(&beta)),
            () => String::new(),
        };
        let test = match now.alpha.cmp(&now.beta) {
            Ordering::Less => "<",
            Ordering::Equal if now.cut == Cut::Strict => "is not above",
            Ordering::Greater if now.cut == Cut::Strict => ">",
            _ => "≥",
        };
        format!("{weighed}{change}; α {alpha} {test} β {beta}")
    }

    fn cutoff(&self, step: &Step, skipped: Option<usize>, first: &[usize]) -> String {
        let node = &self.record.nodes[step.node];
        let has_own_reason = node.cutoff.as_ref().is_some_and(|cutoff| cutoff.reason.is_some());
        let is_recalled =
            skipped.is_some() && skipped == node.width && node.turn() != Some(Turn::Chance);
        let kind = if is_recalled { "cutoff" } else { cutoff_name(node.turn()) };
        let why = match (self.record.nodes[step.node].turn(), &step.window) {
            (Some(Turn::Chance), Some(Window { alpha, beta, .. })) if !has_own_reason => {
                format!(", since it matters only {}", between(alpha, beta))
            }
            _ => String::new(),
        };
        let mut names: Vec<String> = first.iter().map(|&i| self.child(step.node, i)).collect();
        match skipped {
            Some(0) => return "that was the last child, so nothing is skipped".to_owned(),
            Some(count) if count > names.len() => {
                names.push(counted((count - names.len()) as u64, "more", "more"));
            }
            Some(_) => {}
            None => names.push("any further children".to_owned()),
        }
        format!("{kind}{why}: skip {}", listed(&names))
    }

    fn child(&self, node: usize, index: usize) -> String {
        match self.record.child(node, index) {
            Some(child) => name(self.record, child),
            None => self.record.path(node).child(index).to_string(),
        }
    }

    fn exit(&self, node: usize, bound: Bound, worth: &Worth) -> String {
        let (side, here) = (self.side(node), name(self.record, node));
        let value = told(side, worth);
        let left = match (bound, side) {
            (Bound::Exact, _) => format!("leave {here} with {value}"),
            (Bound::Partial, _) => format!("leave {here} unfinished, at {value}"),
            (Bound::Lower, Side::Max) | (Bound::Upper, Side::Min) => {
                format!("leave {here} with ≥ {value}")
            }
            _ => format!("leave {here} with ≤ {value}"),
        };
        match self.record.nodes[node].parent.map_or(Side::Max, |parent| self.side(parent)) {
            above if above == side => left,
            above => format!("{left}, which is negated to {}", told(above, worth)),
        }
    }

    fn remark(&self, node: usize, remark: &Remark<Worth>) -> String {
        match remark {
            Remark::Again if node == 0 && self.record.nodes[0].turn().is_some_and(is_side) => {
                "that does not settle the value: search again".to_owned()
            }
            Remark::Reordered(order) => {
                let names = order.iter().take(12).map(|&index| self.child(node, index));
                let more = if order.len() > 12 { ", …" } else { "" };
                format!("by the values found before, the order is {}{more}", names.format(", "))
            }
            Remark::Store(held) => {
                format!("store {} in the table: {}", name(self.record, node), entry_of(held))
            }
            Remark::LookUp { held, depth, settles } => {
                let found = match held {
                    None => "nothing is stored".to_owned(),
                    Some(held) if *settles => format!("{}, which settles it", entry_of(held)),
                    Some(held) if held.holds_at(*depth) => {
                        format!("{}, which does not settle this window", entry_of(held))
                    }
                    Some(held) => format!("{}, but depth {depth} is needed", entry_of(held)),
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
                format!("{} fails take-while's test, and is lost", told(self.side(node), value))
            }
            _ => reason(remark),
        }
    }
}

fn is_side(turn: Turn) -> bool {
    matches!(turn, Turn::Side(_))
}

/// The values within a window, in words: `above 7 (α)`.
pub fn between(alpha: &Num, beta: &Num) -> String {
    match (alpha.is_finite(), beta.is_finite()) {
        (true, false) => format!("above {} (α)", number(alpha)),
        (false, true) => format!("below {} (β)", number(beta)),
        _ => format!("between {} (α) and {} (β)", number(alpha), number(beta)),
    }
}

/// A cut at a max node is a β cutoff, and one at a min node an α cutoff.
pub fn cutoff_name(turn: Option<Turn>) -> &'static str {
    match turn {
        Some(Turn::Side(Side::Max)) => "β cutoff",
        Some(Turn::Side(Side::Min)) => "α cutoff",
        _ => "cutoff",
    }
}

/// A remark in words that need no names of nodes.
pub fn reason(remark: &Remark<Worth>) -> String {
    match remark {
        Remark::Again => "that does not settle it: search it again".to_owned(),
        Remark::Recalled => "the value is remembered from before".to_owned(),
        Remark::Impossible => "an outcome of probability 0 adds nothing to the average".to_owned(),
        Remark::Pass(u32::MAX) => "one pass, to the leaves".to_owned(),
        Remark::Pass(depth) => format!("pass to depth {depth}"),
        Remark::Reordered(_) => "the children are reordered".to_owned(),
        Remark::LookUp { held: None, .. } => "the table holds nothing".to_owned(),
        Remark::LookUp { held: Some(held), .. } | Remark::Store(held) => {
            format!("the table holds {}", entry_of(held))
        }
        Remark::Partial => "some children are unread".to_owned(),
        Remark::Dropped(value) => format!("{} fails take-while's test", words::worth(value)),
        Remark::Immediate { player, best } => {
            format!("player {} has {}, the whole sum", player + 1, entry(best, *player))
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
            entry(best, *player)
        ),
        Remark::Alike { .. } => "the others are as good as earlier ones".to_owned(),
        Remark::Unbeatable { player, best } => {
            format!(
                "no other move can give player {} more than {}",
                player + 1,
                entry(best, *player)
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

/// `≥ 5 (a lower bound, at depth 2)`, from MAX's side.
fn entry_of(Held { value, truth, depth, .. }: &Held<Worth>) -> String {
    let (sign, flag) = match truth {
        Ordering::Less => ("≤", "an upper bound"),
        Ordering::Equal => ("=", "exact"),
        Ordering::Greater => ("≥", "a lower bound"),
    };
    let depth = if *depth == u32::MAX { String::new() } else { format!(", at depth {depth}") };
    format!("{sign} {} ({flag}{depth})", words::worth(value))
}

/// Only Ludo declares ceilings, so they are in its units.
fn points(units: i64) -> String {
    number(&Ludo::number(units))
}

fn entry(worth: &Worth, player: usize) -> String {
    worth.numbers().get(player).map_or(String::new(), number)
}

fn claims(players: &[usize], bests: &[Worth]) -> String {
    let pairs = || players.iter().zip(bests);
    let each =
        pairs().map(|(player, best)| format!("player {} has {}", player + 1, entry(best, *player)));
    let held = pairs().filter_map(|(player, best)| best.numbers().get(*player));
    let total = held.fold(Num::ZERO, |total, entry| total.plus(entry));
    format!("{}, and {} uses up the sum", listed(&each.collect::<Vec<_>>()), number(&total))
}

/// `window`, which is from MAX's side, as `side` sees it.
pub fn seen(side: Side, window: Window<Num>) -> Window<Num> {
    if side == Side::Max { window } else { window.negate() }
}

fn told(side: Side, worth: &Worth) -> String {
    match worth {
        Worth::Score(score) => number(&side.view(score.clone())),
        Worth::Payoff(_) => words::worth(worth),
    }
}
