//! What is drawn and written at each node, in any format.

use super::text;
use crate::base::Num;
use crate::render::sentence::{Narrator, seen};
use crate::render::words::counted;
use crate::report::{Bound, Cutoff, Drawing, Fate, NodeRecord, Shape};
use crate::search::{Remark, Side, Window};
use crate::tree::{Turn, Worth};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    /// MAX's triangle.
    Up,
    /// MIN's triangle.
    Down,
    Circle,
    /// A numbered player's.
    Hexagon,
    /// A leaf's.
    Box,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Plain,
    /// The best line.
    Bold,
    /// What the search never entered.
    Faint,
}

/// What a search writes beside a node.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Notes {
    /// `3` or `≤ 2`.
    pub value: String,
    /// Two lines: alpha and beta, or the rule that cut. A blank figure has the static value there.
    pub bounds: [String; 2],
}

#[derive(Clone)]
pub struct Legend {
    pub outline: Outline,
    pub ink: Ink,
    /// A leaf's value, a player's number, or a label of one letter.
    pub inside: String,
    /// A label that does not stand inside.
    pub label: String,
    /// The probability, on the edge from a chance node.
    pub weight: String,
    /// Whether the edge into the node is struck out.
    pub is_struck: bool,
    pub notes: Notes,
}

/// One legend for each node.
pub fn legends(drawing: &Drawing) -> Vec<Legend> {
    (0..drawing.record.nodes.len()).map(|id| legend(drawing, id)).collect()
}

pub fn narrator(drawing: &Drawing) -> Narrator<'_> {
    Narrator { record: &drawing.record, as_mover: drawing.options.as_mover }
}

fn legend(drawing: &Drawing, id: usize) -> Legend {
    let (node, side) = (&drawing.record.nodes[id], narrator(drawing).side(id));
    let mut label = node.tag.label.as_deref().map(text::label).unwrap_or_default();
    let is_letter = label.chars().count() == 1 && label.chars().all(char::is_alphabetic);
    let fits = is_letter && text::width(&label, 100) <= 100;
    let mut letter = || if fits { std::mem::take(&mut label) } else { String::new() };
    let (outline, inside) = match &node.shape {
        Shape::Inner(Turn::Side(Side::Max)) => (Outline::Up, letter()),
        Shape::Inner(Turn::Side(Side::Min)) => (Outline::Down, letter()),
        Shape::Inner(Turn::Chance) => (Outline::Circle, letter()),
        Shape::Inner(Turn::Player(player)) => (Outline::Hexagon, (player + 1).to_string()),
        Shape::Leaf(worth) => (Outline::Box, text::worth(worth)),
        Shape::Static(worth) => (Outline::Box, format!("≈{}", text::worth(worth))),
        Shape::Unknown(name) => (Outline::Box, text::label(name.as_deref().unwrap_or("?"))),
        Shape::Unseen => (Outline::Box, "…".to_owned()),
    };
    let ink = match node.fate {
        _ if node.is_best => Ink::Bold,
        Fate::Entered => Ink::Plain,
        _ if drawing.solution.is_none() => Ink::Plain,
        _ => Ink::Faint,
    };
    let result = node.result.as_ref().filter(|_| outline != Outline::Box);
    let notes = Notes {
        value: result.map(|(bound, worth)| value(side, *bound, worth)).unwrap_or_default(),
        bounds: match drawing.statics.get(&id).filter(|_| node.cutoff.is_none()) {
            Some(worth) => [String::new(), format!("≈{}", text::worth(worth))],
            None => node.cutoff.as_ref().map(|cutoff| cut(side, cutoff)).unwrap_or_default(),
        },
    };
    let is_entered = |parent: usize| drawing.record.nodes[parent].fate == Fate::Entered;
    let is_struck = ink == Ink::Faint && node.parent.is_some_and(is_entered);
    Legend { outline, ink, inside, label, weight: weight(drawing, node), is_struck, notes }
}

fn weight(drawing: &Drawing, node: &NodeRecord) -> String {
    let parent = node.parent.map(|parent| &drawing.record.nodes[parent]);
    let Some(parent) = parent.filter(|parent| parent.turn() == Some(Turn::Chance)) else {
        return String::new();
    };
    let is_weighed = |&child: &usize| drawing.record.nodes[child].tag.weight.is_some();
    match &node.tag.weight {
        None if parent.children.iter().any(is_weighed) => String::new(),
        None => format!("1/{}", parent.children.len()),
        Some(weight) => {
            // The weights of one node are all spelled alike: as fractions, unless decimals are shorter.
            let weights =
                parent.children.iter().flat_map(|&child| &drawing.record.nodes[child].tag.weight);
            let length = |spell: fn(&Num) -> String| {
                weights.clone().map(|one| spell(one).len()).sum::<usize>()
            };
            let is_decimal = weights.clone().all(|one| one.decimal().is_some());
            if is_decimal && length(text::number) < length(Num::fraction) {
                text::number(weight)
            } else {
                weight.fraction()
            }
        }
    }
}

/// A result, which is from MAX's side, as `side` sees it.
pub fn value(side: Side, bound: Bound, worth: &Worth) -> String {
    let seen = match worth {
        Worth::Score(score) => text::number(&side.view(score.clone())),
        Worth::Payoff(_) => text::worth(worth),
    };
    let bound = match (bound, side) {
        (Bound::Exact, _) => return seen,
        (Bound::Partial, _) => return seen + "…",
        (Bound::Lower, Side::Min) => Bound::Upper,
        (Bound::Upper, Side::Min) => Bound::Lower,
        _ => bound,
    };
    format!("{} {seen}", bound.sign())
}

/// A window, which is from MAX's side, as `side` sees it.
pub fn bounds(side: Side, window: &Window<Num>) -> [String; 2] {
    let window = seen(side, window.clone());
    [format!("α = {}", text::number(&window.alpha)), format!("β = {}", text::number(&window.beta))]
}

fn cut(side: Side, cutoff: &Cutoff) -> [String; 2] {
    let rule = match (&cutoff.window, &cutoff.reason) {
        (_, Some(Remark::LookUp { .. })) => "table",
        (Some(window), _) => return bounds(side, window),
        (_, Some(Remark::Immediate { .. })) => "immediate",
        (_, Some(Remark::Shallow { .. })) => "shallow",
        (_, Some(Remark::Speculative { .. })) => "speculative",
        (_, Some(Remark::Naive { .. })) => "unsound",
        (_, Some(Remark::Alike { .. })) => "twin",
        (_, None) => return Default::default(),
        _ => "ceiling",
    };
    [rule.to_owned(), "cutoff".to_owned()]
}

/// What the figure shows, in a sentence.
pub fn title(drawing: &Drawing) -> String {
    let (Some(solution), Some((bound, worth))) =
        (&drawing.solution, &drawing.record.nodes[0].result)
    else {
        return "A game tree".to_owned();
    };
    format!(
        "{} finds the value {}, with {} read and {}",
        text::label(&solution.name),
        value(Side::Max, *bound, worth),
        counted(solution.counts.leaves, "leaf", "leaves"),
        counted(solution.counts.cutoffs, "cutoff", "cutoffs"),
    )
}
