//! The sections that the pseudocode of a search is put together from. Their lines are in
//! `render/figure/pseudocode.rs`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    // The head of the function, with the case of a leaf.
    WithWindow,
    WithoutWindow,
    Players,

    // What an earlier pass has found.
    Memory,
    Table,

    // Chance nodes.
    Chance,
    WindowChance,
    Star1Chance,

    // The loop over the children.
    AlphaBeta,
    Minimax,
    Fold,
    TakeWhile,
    MaxN,
    NaiveMaxN,
    PrunedMaxN,

    // What stands after the function.
    Scout,
    Mtdf,
    Interval,
    Progressive,

    /// The listing for a user's function, whose code is not known.
    Own,
}

impl Section {
    /// Whether the section is left out for a tree that has no chance node.
    pub fn is_for_chance(self) -> bool {
        matches!(self, Section::Chance | Section::WindowChance | Section::Star1Chance)
    }

    /// Whether the code negates values where the turn changes, as negamax does.
    pub fn negates(self) -> bool {
        matches!(self, Section::Fold | Section::TakeWhile)
    }
}
