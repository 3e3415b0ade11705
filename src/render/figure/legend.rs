//! What is drawn and written at each node, in any format.

use super::text;
use crate::base::Num;
use crate::render::sentence::Narrator;
use crate::render::words::counted;
use crate::report::{Bound, Cutoff, Drawing, Fate, NodeRecord, NodeShape};
use crate::search::{Remark, Side, Window};
use crate::tree::{Turn, Worth};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeOutline {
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
    pub outline: NodeOutline,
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
    let node = &drawing.record.nodes[id];
    let outline = outline(node);
    let mut label = node.tag.label.as_deref().map(text::label).unwrap_or_default();
    let inside = match &node.shape {
        NodeShape::Inner(Turn::Player(player)) => (player + 1).to_string(),
        NodeShape::Inner(_) if fits_inside(&label) => std::mem::take(&mut label),
        NodeShape::Inner(_) => String::new(),
        NodeShape::Leaf(worth) => text::worth(worth),
        NodeShape::Static(worth) => format!("≈{}", text::worth(worth)),
        NodeShape::Unknown(name) => text::label(name.as_deref().unwrap_or("?")),
        NodeShape::Unseen => "…".to_owned(),
    };
    let ink = if node.is_best {
        Ink::Bold
    } else if node.fate == Fate::Entered || drawing.solution.is_none() {
        Ink::Plain
    } else {
        Ink::Faint
    };
    let parent = node.parent.map(|parent| &drawing.record.nodes[parent]);
    let is_struck = ink == Ink::Faint && parent.is_some_and(|parent| parent.fate == Fate::Entered);
    let weight = match parent {
        Some(parent) if parent.turn() == Some(Turn::Chance) => weight(drawing, parent, node),
        _ => String::new(),
    };
    Legend { outline, ink, inside, label, weight, is_struck, notes: notes(drawing, id) }
}

fn outline(node: &NodeRecord) -> NodeOutline {
    match node.turn() {
        Some(Turn::Side(Side::Max)) => NodeOutline::Up,
        Some(Turn::Side(Side::Min)) => NodeOutline::Down,
        Some(Turn::Chance) => NodeOutline::Circle,
        Some(Turn::Player(_)) => NodeOutline::Hexagon,
        None => NodeOutline::Box,
    }
}

/// Whether `label` is one letter, and no wider than it is high.
fn fits_inside(label: &str) -> bool {
    let is_letter = label.chars().count() == 1 && label.chars().all(char::is_alphabetic);
    is_letter && text::width(label, 100) <= 100
}

fn notes(drawing: &Drawing, id: usize) -> Notes {
    let node = &drawing.record.nodes[id];
    let side = narrator(drawing).side(id);
    let value = match &node.result {
        Some((bound, worth)) if node.turn().is_some() => value(side, *bound, worth),
        _ => String::new(),
    };
    let bounds = match (&node.cutoff, drawing.statics.get(&id)) {
        (Some(cutoff), _) => cutoff_notes(side, cutoff),
        (None, Some(worth)) => [String::new(), format!("≈{}", text::worth(worth))],
        (None, None) => Default::default(),
    };
    Notes { value, bounds }
}

/// The probability on the edge from the node `chance` to its `outcome`.
fn weight(drawing: &Drawing, chance: &NodeRecord, outcome: &NodeRecord) -> String {
    let outcomes = chance.children.iter().map(|&child| &drawing.record.nodes[child]);
    let weights: Vec<&Num> = outcomes.filter_map(|outcome| outcome.tag.weight.as_ref()).collect();
    match &outcome.tag.weight {
        None if weights.is_empty() => format!("1/{}", chance.children.len()),
        None => String::new(),
        Some(weight) if are_shorter_as_decimals(&weights) => text::number(weight),
        Some(weight) => weight.fraction(),
    }
}

/// The weights of one node are all spelled alike: as fractions, unless decimals are shorter.
fn are_shorter_as_decimals(weights: &[&Num]) -> bool {
    let as_decimals: usize = weights.iter().map(|weight| text::number(weight).len()).sum();
    let as_fractions: usize = weights.iter().map(|weight| weight.fraction().len()).sum();
    weights.iter().all(|weight| weight.decimal().is_some()) && as_decimals < as_fractions
}

/// A result, which is from MAX's side, as `side` sees it.
pub fn value(side: Side, bound: Bound, worth: &Worth) -> String {
    let seen = match worth {
        Worth::Score(score) => text::number(&side.view(score.clone())),
        Worth::Payoff(_) => text::worth(worth),
    };
    match bound.view(side) {
        Bound::Exact => seen,
        Bound::Partial => seen + "…",
        bound => format!("{} {seen}", bound.sign()),
    }
}

/// A window, which is from MAX's side, as `side` sees it.
pub fn bounds(side: Side, window: &Window<Num>) -> [String; 2] {
    let window = window.clone().view(side);
    [format!("α = {}", text::number(&window.alpha)), format!("β = {}", text::number(&window.beta))]
}

/// The two lines beside a node that was cut off: alpha and beta, or else the rule that cut.
fn cutoff_notes(side: Side, cutoff: &Cutoff) -> [String; 2] {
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
