//! Who moves at the root of the tree that a call searches.

use super::super::value::ProgramValue;
use super::super::vocabulary::may_search;
use super::Walker;
use super::call::{Bindings, Given, Invocation};
use super::probe::Probe;
use crate::base::{Num, Span};
use crate::import::literal::LiteralKind;
use crate::import::stated::{Fact, unknown_root};
use crate::import::words::{flag_side, names_player, parts, side_word};
use crate::search::Side;
use itertools::Itertools;

/// The names of arguments that are plainly no turn.
const NO_TURNS: [&str; 19] = [
    "depth", "d", "h", "height", "level", "ply", "plies", "limit", "alpha", "beta", "a", "b",
    "inf", "len", "length", "n", "index", "root", "node",
];

/// What an argument says about the turn.
enum TurnArgument {
    Side(Side),
    /// It is the turn, but its value or its meaning is not known.
    Unclear,
    NoTurn,
}

impl Probe<'_> {
    /// Whether `side` picks in the call that is nearest to the first one and has any picks.
    fn picks_first(&self, side: Side, is_ruled_out: bool) -> bool {
        let level = self.picks.iter().map(|pick| pick.level).min();
        let mut first = self.picks.iter().filter(|pick| Some(pick.level) == level);
        first.any(|pick| pick.side == side && pick.is_ruled_out == is_ruled_out)
    }

    pub(super) fn has_both_sides(&self) -> bool {
        [Side::Max, Side::Min].iter().all(|side| self.picks.iter().any(|pick| pick.side == *side))
    }
}

/// Whether a parameter's name says that it holds the turn.
pub fn names_turn(parameter: &str) -> bool {
    let may_be_bound =
        parameter.eq_ignore_ascii_case("max") || parameter.eq_ignore_ascii_case("min");
    (flag_side(parameter).is_some() && !may_be_bound) || names_player(parameter)
}

/// The turn at the root of a call of a function of the file, if the call has one.
///
/// The best evidence is what the function does: with these arguments it reaches only `max`, and
/// passes by a `min`. Failing that, the names of its parameters count, and then its own name.
pub fn probed_turn(
    probe: &Probe,
    name: &str,
    bindings: &Bindings,
    call: Span,
) -> Option<Fact<Side>> {
    let reached: Vec<Side> =
        [Side::Max, Side::Min].into_iter().filter(|side| probe.picks_first(*side, false)).collect();
    if let [side] = reached[..]
        && probe.picks_first(!side, true)
    {
        return Some(Fact::known(side, call));
    }
    let readings =
        bindings.iter().map(|(parameter, value)| match probe.negated.contains(parameter) {
            true if value.number().is_some() => colour(value),
            true if !names_turn(parameter) => TurnArgument::Unclear,
            _ if let Some(LiteralKind::Text(text)) = value.kind()
                && let Some(side) = side_word(text) =>
            {
                TurnArgument::Side(side)
            }
            // Where the function has both sides, only it knows which number stands for which.
            _ if reached.len() == 2 && names_player(parameter) && value.number().is_some() => {
                TurnArgument::Unclear
            }
            _ => named_reading(parameter, value),
        });
    if let Some(fact) = agreed(readings, call) {
        return Some(fact);
    }
    let named_side = parts(name).iter().filter_map(|word| side_word(word)).exactly_one().ok();
    match (reached.as_slice(), named_side) {
        ([side], _) if probe.has_both_sides() => Some(Fact::known(*side, call)),
        ([_, _], Some(side)) => Some(Fact::known(side, call)),
        _ if probe.has_both_sides() && !probe.negates_result => Some(unknown_root(call)),
        _ => None,
    }
}

impl Walker<'_, '_> {
    /// The turn at the root of a call of a function that the file does not define.
    pub(super) fn given_turn(&self, invocation: &Invocation) -> Option<Fact<Side>> {
        let last = invocation.arguments.len().saturating_sub(1);
        // Side by side, `MIN` and `MAX` are the first alpha and beta.
        let has_window =
            invocation.arguments.iter().filter(|given| is_min_or_max(given)).count() == 2;
        let readings = invocation.arguments.iter().enumerate();
        let readings = readings.filter(|(_, given)| !(has_window && is_min_or_max(given)));
        let readings = readings
            .map(|(place, given)| self.reading(given, place == last, may_search(invocation.name)));
        agreed(readings, invocation.span).or_else(|| turn_by_name(invocation))
    }

    fn reading(&self, given: &Given, is_last: bool, is_search: bool) -> TurnArgument {
        let name = given.keyword.or(given.written.last_name().filter(|name| names_turn(name)));
        if let Some(name) = name {
            return named_reading(name, &given.value);
        }
        match (&given.value, given.value.kind()) {
            (_, Some(LiteralKind::Bool(truth))) => {
                TurnArgument::Side(if *truth { Side::Max } else { Side::Min })
            }
            // These are functions, as in `map(min, tree)`.
            (_, Some(LiteralKind::Name("max" | "min" | "Math.max" | "Math.min"))) => {
                TurnArgument::NoTurn
            }
            (value, _) if let Some(side) = value.word().and_then(side_word) => {
                TurnArgument::Side(side)
            }
            (_, Some(LiteralKind::Number(Num::Int(-1)))) if is_search && is_last => {
                TurnArgument::Side(Side::Min)
            }
            (ProgramValue::Unknown(_), _) | (_, Some(LiteralKind::Name(_)))
                if is_search && !given.value.has_links() && !self.is_plainly_no_turn(given) =>
            {
                TurnArgument::Unclear
            }
            _ => TurnArgument::NoTurn,
        }
    }

    fn is_plainly_no_turn(&self, given: &Given) -> bool {
        let words = parts(self.text.slice(given.written.span));
        words.iter().any(|word| NO_TURNS.contains(&word.as_str()))
    }
}

/// What `value` says as the argument for a parameter of this `name`.
fn named_reading(name: &str, value: &ProgramValue) -> TurnArgument {
    if !names_turn(name) {
        return TurnArgument::NoTurn;
    }
    let flag = flag_side(name);
    let side_if_true = flag.unwrap_or(Side::Max);
    match (value.kind(), value.word().and_then(side_word)) {
        (_, Some(side)) => TurnArgument::Side(side),
        (Some(LiteralKind::Bool(truth)), _) => {
            TurnArgument::Side(if *truth { side_if_true } else { !side_if_true })
        }
        (Some(LiteralKind::Number(Num::Int(0))), _) if flag.is_some() => {
            TurnArgument::Side(!side_if_true)
        }
        (Some(LiteralKind::Number(Num::Int(1))), _) => TurnArgument::Side(side_if_true),
        _ if flag.is_none() => colour(value),
        _ => TurnArgument::Unclear,
    }
}

/// The colour of negamax: 1 for MAX, and -1 for MIN.
fn colour(value: &ProgramValue) -> TurnArgument {
    match value.number() {
        Some(Num::Int(1)) => TurnArgument::Side(Side::Max),
        Some(Num::Int(-1)) => TurnArgument::Side(Side::Min),
        _ => TurnArgument::Unclear,
    }
}

/// The side that all of `readings` that name one agree on.
fn agreed(readings: impl Iterator<Item = TurnArgument>, call: Span) -> Option<Fact<Side>> {
    let mut sides = Vec::new();
    let mut is_unclear = false;
    for reading in readings {
        match reading {
            TurnArgument::Side(side) if !sides.contains(&side) => sides.push(side),
            TurnArgument::Unclear => is_unclear = true,
            _ => {}
        }
    }
    match sides[..] {
        [side] => Some(Fact::known(side, call)),
        [] if !is_unclear => None,
        _ => Some(unknown_root(call)),
    }
}

fn is_min_or_max(given: &Given) -> bool {
    matches!(given.written.name(), Some("MIN" | "MAX"))
}

/// The side in the name of a function such as `max_value`.
fn turn_by_name(invocation: &Invocation) -> Option<Fact<Side>> {
    let words = parts(invocation.name);
    let side = side_word(words.first()?).filter(|_| words[1..] == ["value"]);
    side.map(|side| Fact::known(side, invocation.span))
}
