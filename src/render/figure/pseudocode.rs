//! The lines of each section of pseudocode, and the steps that light them.

use crate::render::words::closing;
use crate::report::{Algorithm, Options, Property, Section};
use crate::search::{Cut, Side};
use crate::tree::Turn;
use StepKind::{Again, CutOff, Enter, Exit, Order, PassOver, Read, Recall, Settle, Store, Weigh};

pub struct CodeLine {
    /// The steps that light this line.
    pub cue: Option<Cue>,
    pub code: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cue {
    pub action: StepKind,
    /// The kind of node, if the line is for one kind only.
    pub turn: Option<Turn>,
}

/// What a step does, as far as the pseudocode tells steps apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
    Enter,
    Read,
    Recall,
    Order,
    PassOver,
    Weigh,
    CutOff,
    Settle,
    Again,
    Store,
    Exit,
}

/// A line that no step lights.
fn plain(code: impl Into<String>) -> CodeLine {
    CodeLine { cue: None, code: code.into() }
}

/// A line that `action` lights at any node.
fn on(action: StepKind, code: impl Into<String>) -> CodeLine {
    CodeLine { cue: Some(Cue { action, turn: None }), code: code.into() }
}

/// A line that `action` lights at a node of this `turn`.
fn at(turn: Turn, action: StepKind, code: impl Into<String>) -> CodeLine {
    CodeLine { cue: Some(Cue { action, turn: Some(turn) }), code: code.into() }
}

/// The words of the pseudocode that depend on the search and its options.
pub struct Pseudocode {
    /// Whether the loops are written as negamax, for `:view :mover`.
    as_mover: bool,
    /// Where the recursion ends.
    leaf: &'static str,
    /// The order of the children.
    order: &'static str,
    /// The function that searches a child.
    search: &'static str,
    /// How a value compares with β, and with α, when it cuts.
    above: &'static str,
    below: &'static str,
    /// The whole test for a cutoff.
    cuts: String,
    /// What a node returns.
    result: &'static str,
}

impl Pseudocode {
    /// `algorithm` is `None` for a user's function.
    pub fn new(algorithm: Option<Algorithm>, options: &Options) -> Pseudocode {
        let has_limit =
            options.depth.is_some() || algorithm.is_some_and(|it| it.is(Property::Deepens));
        let scouts = algorithm.is_some_and(|it| it.pseudocode.contains(&Section::Scout));
        let has_null_windows = algorithm.is_some_and(|it| it.is(Property::NullWindows));
        let above = closing(options.cut);
        let or_settled =
            if has_null_windows { "; in a null window, if best settles it" } else { "" };
        Pseudocode {
            as_mover: options.as_mover,
            leaf: if has_limit { "a leaf or at the limit" } else { "a leaf" },
            order: if options.from_right { ", from the right" } else { "" },
            search: if scouts { "scout" } else { "search" },
            above,
            below: if options.cut == Cut::Strict { "<" } else { "≤" },
            cuts: format!("α {above} β{or_settled}"),
            result: if options.fails_hard() { "best, within the given α and β" } else { "best" },
        }
    }

    // The strings are aligned by hand, so that the indentation of the pseudocode can be seen.
    #[rustfmt::skip]
    #[allow(clippy::too_many_lines, reason = "it is a table, in which each line is one of code")]
    pub fn lines(&self, section: Section) -> Vec<CodeLine> {
        const MAX: Turn = Turn::Side(Side::Max);
        const MIN: Turn = Turn::Side(Side::Min);
        const CHANCE: Turn = Turn::Chance;
        let Pseudocode { as_mover, leaf, order, search, above, below, cuts, result } = self;
        match section {
            Section::WithWindow => vec![
                on(Enter,        "search(node, α, β):"),
                on(Read, format!("  if node is {leaf}: return its value")),
            ],
            Section::WithoutWindow => vec![
                on(Enter,        "search(node):"),
                on(Read, format!("  if node is {leaf}: return its value")),
            ],
            Section::Players => vec![
                on(Enter,        "search(node):"),
                on(Read, format!("  if node is {leaf}: return its payoff")),
            ],
            Section::Memory => vec![
                on(Recall, "  if an earlier pass settles it: return that bound"),
            ],
            Section::Table => vec![
                on(Recall, "  if node is shared and the table settles it: return that"),
                on(Order,  "  put the children that did best before first"),
            ],
            Section::Chance => vec![
                at(CHANCE, Enter, "  if chance moves:"),
                plain(            "    search each outcome"),
                at(CHANCE, Exit,  "    return their weighted average"),
            ],
            Section::WindowChance => vec![
                at(CHANCE, Enter, "  if chance moves:"),
                plain(            "    search(outcome, −∞, ∞) for each outcome"),
                at(CHANCE, Exit,  "    return their weighted average"),
            ],
            Section::Star1Chance => vec![
                at(CHANCE, Enter,          "  if chance moves:"),
                plain(                     "    low, high ← the bounds on the leaves"),
                plain(                     "    for each outcome:"),
                at(CHANCE, CutOff, format!("      if low {above} β or high {below} α: skip the rest")),
                plain(                     "      v ← search(outcome), in the window that matters"),
                at(CHANCE, Weigh,          "      narrow low and high by v and its weight"),
                at(CHANCE, Exit,           "    return the average, or the bound that missed"),
            ],
            Section::AlphaBeta if *as_mover => vec![
                plain(             "  best ← −∞"),
                plain(     format!("  for each child{order}:")),
                plain(     format!("    if the turn changes: v ← −{search}(child, −β, −α)")),
                plain(     format!("    else: v ← {search}(child, α, β)")),
                on(Weigh,          "    best ← max(best, v); α ← max(α, v)"),
                on(CutOff, format!("    if {cuts}: skip the rest")),
                on(Exit,   format!("  return {result}")),
            ],
            Section::AlphaBeta => vec![
                at(MAX, Enter,          "  if MAX moves:"),
                plain(                  "    best ← −∞"),
                plain(          format!("    for each child{order}:")),
                plain(          format!("      v ← {search}(child, α, β)")),
                at(MAX, Weigh,          "      best ← max(best, v); α ← max(α, v)"),
                at(MAX, CutOff, format!("      if {cuts}: skip the rest")),
                at(MAX, Exit,   format!("    return {result}")),
                at(MIN, Enter,          "  if MIN moves:"),
                plain(                  "    best ← ∞"),
                plain(          format!("    for each child{order}:")),
                plain(          format!("      v ← {search}(child, α, β)")),
                at(MIN, Weigh,          "      best ← min(best, v); β ← min(β, v)"),
                at(MIN, CutOff, format!("      if {cuts}: skip the rest")),
                at(MIN, Exit,   format!("    return {result}")),
            ],
            Section::Minimax if *as_mover => vec![
                plain(        "  best ← −∞"),
                plain(format!("  for each child{order}:")),
                plain(        "    v ← search(child), negated if the turn changes"),
                on(Weigh,     "    best ← max(best, v)"),
                on(Exit,      "  return best"),
            ],
            Section::Minimax => vec![
                at(MAX, Enter, "  if MAX moves:"),
                plain(         "    best ← −∞"),
                plain( format!("    for each child{order}:")),
                at(MAX, Weigh, "      best ← max(best, search(child))"),
                at(MAX, Exit,  "    return best"),
                at(MIN, Enter, "  if MIN moves:"),
                plain(         "    best ← ∞"),
                plain( format!("    for each child{order}:")),
                at(MIN, Weigh, "      best ← min(best, search(child))"),
                at(MIN, Exit,  "    return best"),
            ],
            Section::Fold => vec![
                plain(     format!("  fold the children{order}, from (−∞, α):")),
                plain(             "    given (best, α) and a child,"),
                plain(             "    v ← −search(child, −β, −α), if the turn changes"),
                on(Weigh,          "    (best, α) ← (max(best, v), max(α, v))"),
                on(CutOff, format!("    if α {above} β: break with best")),
                plain(             "    else: continue with (best, α)"),
                on(Exit,   format!("  return {result}")),
            ],
            Section::TakeWhile => vec![
                plain(     format!("  values ← lazily, for each child{order}:")),
                plain(             "    −search(child, −β, −α), if the turn changes"),
                on(CutOff, format!("  kept ← take values until one is {above} β, and drop that one")),
                on(Weigh,          "  best ← the greatest of α and kept"),
                on(Exit,           "  return best"),
            ],
            Section::Scout => vec![
                plain(    ""),
                plain(    "scout(child, α, β):"),
                plain(    "  if it is not the first child:"),
                plain(    "    v ← search(child), in the null window: α = β = the mover's bound"),
                plain(    "    if v is no better, is exact, or cuts: return v"),
                on(Again, "  return search(child, α, β)"),
            ],
            Section::Mtdf => vec![
                plain(    ""),
                plain(    "guess ← 0"),
                plain(    "repeat:"),
                plain(    "  guess ← search(root, guess, guess)"),
                on(Again, "until the bounds on the root's value meet"),
                plain(    "after 128 passes: search(root, α, β) instead"),
            ],
            Section::Interval => vec![
                plain(""),
                plain("at the root, α and β start within the bounds on the leaves"),
            ],
            Section::Progressive => vec![
                on(Store, "  before a shared node returns, store best in the table:"),
                plain(    "    a lower bound if ≥ β, an upper bound if ≤ α, else exact"),
                plain(    ""),
                on(Again, "for depth 1, 2, 3…: search(root, α, β) to that depth"),
                plain(    "  until a pass reads no static value"),
            ],
            Section::MaxN => vec![
                plain(format!("  for each child{order}:")),
                plain(        "    v ← search(child)"),
                on(Weigh,     "    if v gives the mover more than best: best ← v"),
                on(Exit,      "  return best"),
            ],
            Section::NaiveMaxN => vec![
                plain(format!("  for each child{order}:")),
                plain(        "    v ← search(child)"),
                on(Weigh,     "    if v gives the mover more than best: best ← v"),
                on(CutOff,    "    if player 2 moves and has more than −∞: skip the rest"),
                on(Exit,      "  return best"),
            ],
            Section::PrunedMaxN => vec![
                plain(format!("  for each child{order}:")),
                on(PassOver,  "    if it is known to be no better: pass it over"),
                plain(        "    v ← search(child)"),
                on(Weigh,     "    if v gives the mover more than best: best ← v"),
                on(CutOff,    "    if no other child can matter: skip the rest"),
                plain(        "  for each child that was cut on speculation:"),
                on(Settle,    "    if the player above would take best:"),
                on(Again,     "      go on with that child"),
                on(Exit,      "  return best"),
            ],
            Section::Own => vec![
                plain(     "your function, seen from the tree:"),
                on(Enter,  "  it looks at an inner node"),
                on(Read,   "  it reads a leaf"),
                on(CutOff, "  it never reads the other children"),
                on(Exit,   "  it gives its answer"),
            ],
        }
    }
}
