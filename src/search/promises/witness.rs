//! Plain alpha-beta, which shares no search code with the engine.
//!
//! A search may meet what it cannot value: the end of its budget, a very long line, or a mean that
//! was rounded. It then runs twice, once with every doubt settled for MIN and once for MAX. The true
//! value lies between the two results, so a promise is never judged by a guess.

use super::naming::{Children, children, indexed};
use super::rules::{Kind, Rules};
use crate::search::engine::{Compact, Game};
use crate::search::{Score, Side, Tree, Window};
use std::fmt::{self, Debug, Display, Formatter};

/// The recursion goes no deeper than this.
pub(super) const MAX_PLIES: u32 = 64;

/// As [`Game::is_threatened`] says, this many threats are answered in a line past the depth limit.
const MAX_THREATS: u32 = 4;

type Valued<G> = Result<<G as Tree>::Value, <G as Tree>::Error>;

/// Which value of a position is wanted.
#[derive(Clone, Copy)]
pub(super) enum Horizon {
    /// The value under this depth limit, with quiescence.
    Depth(u32),
    /// The value at the end of the game, as far as this many plies show it.
    End(u32),
}

impl Display for Horizon {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Horizon::Depth(depth) => write!(formatter, "at depth {depth}"),
            Horizon::End(_) => formatter.write_str("when solved"),
        }
    }
}

/// The least and the most that a value can be, for MAX.
pub(super) struct Interval<V> {
    pub low: V,
    pub high: V,
}

impl<V: Score> Interval<V> {
    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    pub fn is_below(&self, other: &Self) -> bool {
        self.high < other.low
    }

    pub fn is_apart_from(&self, other: &Self) -> bool {
        self.is_below(other) || other.is_below(self)
    }
}

impl<V: Score + Debug> Display for Interval<V> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let Interval { low, high } = self;
        if self.is_exact() {
            write!(formatter, "{low:?}")
        } else if *high == V::infinity() {
            write!(formatter, "{low:?} or more")
        } else if *low == V::infinity().negate() {
            write!(formatter, "{high:?} or less")
        } else {
            write!(formatter, "between {low:?} and {high:?}")
        }
    }
}

/// A search from one position, with no positions played before it.
pub(super) struct Witness<'a, G: Game, M> {
    rules: &'a Rules<'a, G, M>,
    /// The nodes that one pass may spend.
    allowance: u64,
    /// The count of spent nodes at which this pass stops.
    deadline: u64,
    /// The side for which this pass settles every doubt.
    favoured: Side,
    has_doubt: bool,
    /// Whether any pass has spent its allowance.
    has_run_out: bool,
    /// Whether any pass has stopped at its horizon before the end of the game.
    has_met_horizon: bool,
    /// The keys of the open nodes, in a game with repetition.
    path: Vec<Option<u64>>,
    threats: u32,
}

impl<'a, G: Game, M> Witness<'a, G, M> {
    pub fn new(rules: &'a Rules<'a, G, M>, allowance: u64) -> Self {
        Witness {
            rules,
            allowance,
            deadline: 0,
            favoured: Side::Min,
            has_doubt: false,
            has_run_out: false,
            has_met_horizon: false,
            path: Vec::new(),
            threats: 0,
        }
    }

    /// Whether a search to a further horizon is pointless: it would run out of nodes, or would see
    /// nothing new.
    pub fn is_final(&self) -> bool {
        let has_searched = self.deadline > 0;
        self.has_run_out || (has_searched && !self.has_met_horizon)
    }

    pub fn value(&mut self, root: &G, horizon: Horizon) -> Result<Interval<G::Value>, G::Error> {
        self.both_passes(|witness| witness.visit(root, horizon, Window::full()))
    }

    /// The value of `turn` if its mover may choose only among `candidates(depth)`.
    pub fn value_of_candidates(
        &mut self,
        turn: &G,
        mover: Side,
        depth: u32,
        horizon: Horizon,
    ) -> Result<Interval<G::Value>, G::Error> {
        let below = self.below(turn, horizon);
        self.both_passes(|witness| {
            let candidates = indexed(turn.candidates(depth).into_iter().flatten());
            witness.choose(mover, loss_for(mover), candidates, below, Window::full())
        })
    }

    fn both_passes(
        &mut self,
        search: impl Fn(&mut Self) -> Valued<G>,
    ) -> Result<Interval<G::Value>, G::Error> {
        self.start_pass(Side::Min);
        let low = search(self)?;
        if !self.has_doubt {
            return Ok(Interval { high: low.clone(), low });
        }
        self.start_pass(Side::Max);
        let high = search(self)?;
        Ok(Interval { low, high })
    }

    fn start_pass(&mut self, favoured: Side) {
        self.favoured = favoured;
        self.has_doubt = false;
        self.deadline = self.rules.spent() + self.allowance;
    }

    fn is_out_of_nodes(&mut self) -> bool {
        let is_out = self.rules.spent() >= self.deadline;
        self.has_run_out |= is_out;
        is_out
    }

    /// Stands in for a value that is not known.
    fn unknown(&mut self) -> G::Value {
        self.has_doubt = true;
        loss_for(!self.favoured)
    }

    fn below(&self, position: &G, horizon: Horizon) -> Horizon {
        let estimator = self.rules.estimator.as_ref();
        match horizon {
            Horizon::Depth(_) if estimator.is_some_and(|game| (game.is_free)(position)) => horizon,
            Horizon::Depth(depth) => Horizon::Depth(depth.saturating_sub(1)),
            Horizon::End(plies) => Horizon::End(plies.saturating_sub(1)),
        }
    }

    /// The value for MAX, or a bound on it if it lies outside `window`.
    fn visit(&mut self, position: &G, horizon: Horizon, window: Window<G::Value>) -> Valued<G> {
        let kind = self.rules.kind(position)?;
        let draw = position.repetition();
        let key = draw.as_ref().and_then(|_| position.key());
        if let Some(draw) = draw.filter(|_| key.is_some() && self.path.contains(&key)) {
            return Ok(negatable(draw));
        }
        self.path.push(key);
        let is_too_deep = self.path.len() > MAX_PLIES as usize;
        let is_at_horizon = matches!(horizon, Horizon::Depth(0) | Horizon::End(0));
        self.has_met_horizon |= is_at_horizon && !matches!(kind, Kind::Leaf(_));
        let value = match (kind, horizon) {
            (Kind::Leaf(value), _) => negatable(value),
            (_, Horizon::End(0)) => self.unknown(),
            _ if is_too_deep => self.unknown(),
            (Kind::Chance, Horizon::Depth(0)) => self.estimate(position)?,
            (Kind::Chance, _) => self.average(position, horizon)?,
            (Kind::Turn(mover), Horizon::Depth(0)) => self.quiesce(position, mover, window)?,
            (Kind::Turn(mover), _) => {
                let legal = self.rules.naming.moves(position)?;
                let below = self.below(position, horizon);
                self.choose(mover, loss_for(mover), legal, below, window)?
            }
        };
        self.path.pop();
        Ok(value)
    }

    fn estimate(&mut self, position: &G) -> Valued<G> {
        Ok(self.rules.estimate(position)?.map_or_else(|| self.unknown(), negatable))
    }

    /// At the depth limit, a threatened mover tries every move. Any other mover takes the estimate
    /// or a noisy move.
    fn quiesce(&mut self, turn: &G, mover: Side, window: Window<G::Value>) -> Valued<G> {
        let naming = self.rules.naming;
        if turn.is_threatened() && self.threats < MAX_THREATS {
            self.threats += 1;
            let legal = naming.moves(turn)?;
            let value = self.choose(mover, loss_for(mover), legal, Horizon::Depth(0), window);
            self.threats -= 1;
            return value;
        }
        let estimate = self.estimate(turn)?;
        self.choose(mover, estimate, naming.noisy(turn), Horizon::Depth(0), window)
    }

    /// The better for `mover` of `best` and the best of `choices`.
    fn choose<N>(
        &mut self,
        mover: Side,
        mut best: G::Value,
        mut choices: Children<'_, G, N>,
        below: Horizon,
        mut window: Window<G::Value>,
    ) -> Valued<G> {
        loop {
            match mover {
                Side::Max => window.alpha = window.alpha.max(best.clone()),
                Side::Min => window.beta = window.beta.min(best.clone()),
            }
            if window.alpha >= window.beta {
                return Ok(best);
            }
            let Some((_, child)) = choices.next() else { return Ok(best) };
            if self.is_out_of_nodes() {
                return Ok(better_for(mover, best, self.unknown()));
            }
            best = better_for(mover, best, self.visit(&child, below, window.clone())?);
        }
    }

    /// The mean of the outcomes, with room for its rounding on the favoured side.
    fn average(&mut self, position: &G, horizon: Horizon) -> Valued<G> {
        let below = self.below(position, horizon);
        let mut valued = Vec::new();
        for (_, outcome) in children(position)? {
            if self.is_out_of_nodes() {
                return Ok(self.unknown());
            }
            valued.push((outcome.weight(), self.visit(&outcome, below, Window::full())?));
        }
        let favoured = self.favoured;
        let scores = valued.iter().map(|(_, value)| value.clone());
        let Some(extreme) = scores.reduce(|best, value| better_for(favoured, best, value)) else {
            return position.mean(valued.into_iter());
        };
        if valued.iter().all(|(_, value)| *value == extreme) {
            return Ok(extreme);
        }

        // No mean is beyond its most extreme outcome, or beyond the mean of the next scores along.
        self.has_doubt = true;
        let nudged =
            valued.into_iter().map(|(weight, value)| Some((weight, nudge(&value, favoured)?)));
        let Some(nudged) = nudged.collect::<Option<Vec<_>>>() else { return Ok(extreme) };
        Ok(better_for(!favoured, extreme, position.mean(nudged.into_iter())?))
    }
}

/// `value`, or the lowest score that has a negation if `value` is below that.
pub(super) fn negatable<V: Score>(value: V) -> V {
    value.max(loss_for(Side::Max))
}

fn loss_for<V: Score>(side: Side) -> V {
    side.view(V::infinity().negate())
}

fn better_for<V: Score>(side: Side, first: V, second: V) -> V {
    match side {
        Side::Max => first.max(second),
        Side::Min => first.min(second),
    }
}

/// The next score after a finite `value` that is better for `side`.
fn nudge<V: Compact>(value: &V, side: Side) -> Option<V> {
    let is_finite = loss_for::<V>(Side::Max) < *value && *value < V::infinity();
    let number = value.to_i32().filter(|_| is_finite)?;
    V::from_i32(number.checked_add(side.view(1))?)
}
