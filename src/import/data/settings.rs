//! Which settings, such as `maximizing = False`, belong to which tree of a file.

use crate::base::Span;
use crate::import::stated::{Fact, Stated, StatedSetting, unknown_root};
use itertools::Itertools;

/// How many settings above and below a tree are looked at.
const NEAR: usize = 16;

/// What `settings` state for the tree at `span`. The trees of the file begin at `starts`.
///
/// A setting belongs to the trees below it. But if the first tree has none above it, each tree is
/// taken to have its own below.
pub fn stated_for(span: Span, starts: &[usize], settings: &[StatedSetting]) -> Stated {
    let start = span.start as usize;
    let next_tree = starts.get(starts.partition_point(|other| *other <= start));
    let (above, below) =
        settings.split_at(settings.partition_point(|setting| setting.start < start));
    let below = below
        .iter()
        .take(NEAR)
        .take_while(|setting| next_tree.is_none_or(|next| setting.start < *next));
    // Of two assignments on one side of the tree, the later one has the last word.
    let above = combined(above.iter().rev().take(NEAR), span);
    let below = combined(below.collect_vec().into_iter().rev(), span);
    if settings.first().map(|first| &first.start) > starts.first() {
        return below.or(above);
    }
    // No tree follows that the setting below could belong to.
    let disagreement = above
        .root
        .as_ref()
        .zip(below.root.as_ref())
        .filter(|(above, below)| next_tree.is_none() && Fact::get(above) != Fact::get(below));
    let root = disagreement.map(|(_, below)| unknown_root(below.span));
    Stated { root, ..Stated::default() }.or(above).or(below)
}

/// Combines the `settings` whose scope includes `span`. Where two state the same thing, the first
/// counts.
fn combined<'s>(settings: impl Iterator<Item = &'s StatedSetting>, span: Span) -> Stated {
    let holding =
        settings.filter(|setting| (setting.scope.start..=setting.scope.end).contains(&span.start));
    holding.map(|setting| setting.stated.clone()).fold(Stated::default(), Stated::or)
}
