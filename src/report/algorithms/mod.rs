//! The searches that the language knows by name.
//!
//! [`table`] has a row for each. This file says what a row holds, and what follows from it.

mod method;
mod players;
mod pseudocode;
mod table;

pub use pseudocode::Section;

use super::{Fail, Options, Setting};
use crate::base::Fault;
use crate::tree::{GameTree, Position};
use method::{AlgorithmFamily, Method};

#[derive(Clone, Copy)]
pub struct Algorithm(&'static AlgorithmRow);

/// All that is known of one search. No field has a default, so a row that lacks one does not
/// compile.
pub struct AlgorithmRow {
    pub name: &'static str,
    aliases: &'static [&'static str],
    /// One for the name, and then one for each alias.
    pub help: &'static [SearchHelp],
    method: Method,
    properties: &'static [Property],
    /// The sections of the listing that a replay shows, from the top down.
    pub pseudocode: &'static [Section],
}

/// What `:help` says about a search.
#[derive(Clone, Copy)]
pub struct SearchHelp {
    pub usage: &'static str,
    pub about: &'static str,
    pub example: &'static str,
}

/// What sets a search apart, for those who explain its steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    /// It is alpha-beta and no more.
    Plain,
    /// It never prunes.
    Exhaustive,
    /// It is there to be seen failing.
    Flawed,
    /// It asks yes-or-no questions, with α = β.
    NullWindows,
    /// It searches the root again and again, from a first guess of 0.
    Passes,
    /// It searches the root again and again, one ply deeper each time.
    Deepens,
    PrunesChance,
    /// A player who reaches a bound on the leaves stops.
    StopsAtBounds,
}

impl std::ops::Deref for Algorithm {
    type Target = AlgorithmRow;

    fn deref(&self) -> &AlgorithmRow {
        self.0
    }
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Algorithm) -> bool {
        self.name == other.name
    }
}

impl Algorithm {
    /// Each of its names, with the help under that name.
    pub fn names(self) -> impl Iterator<Item = (&'static str, SearchHelp)> {
        let AlgorithmRow { name, aliases, help, .. } = self.0;
        std::iter::once(name).chain(*aliases).copied().zip(help.iter().copied())
    }

    pub fn named(name: &str) -> Option<Algorithm> {
        Self::ALL.iter().copied().find(|search| search.names().any(|(own, _)| own == name))
    }

    pub fn is(self, property: Property) -> bool {
        self.properties.contains(&property)
    }

    pub(super) fn method(self, options: &Options) -> Method {
        let is_clamped = options.fail == Fail::Clamped && self.is(Property::Plain);
        if is_clamped { Method::CLAMPED } else { self.method }
    }

    /// The search whose steps are shown for this one, since the engine tells none.
    pub fn watchable(self) -> Algorithm {
        if self == Self::DEEPEN { Self::PROGRESSIVE } else { self }
    }

    pub fn is_for_players(self) -> bool {
        self.method.family == AlgorithmFamily::Players
    }

    pub fn is_engine(self) -> bool {
        self.method.family == AlgorithmFamily::Engine
    }

    /// Whether `setting` is one of this search's options.
    pub fn takes(self, setting: Setting) -> bool {
        (setting.row().is_taken_by)(self)
    }

    /// The search that runs on `tree` where none is named.
    pub fn fitting(tree: &GameTree, options: &Options) -> Result<Algorithm, Fault> {
        let is_ludo = matches!(Position::of(&tree.resolve()?), Some(Position::Ludo(_)));
        Ok(match tree.has_players()? {
            true if is_ludo || options.sum.is_some() => Self::PRUNED_MAX_N,
            true => Self::MAX_N,
            false => Self::LAZY_NEGAMAX,
        })
    }

    /// The searches that are compared on `tree` where none is named.
    pub fn rivals(tree: &GameTree, options: &Options) -> Result<Vec<Algorithm>, Fault> {
        Ok(match (tree.has_players()?, tree.shows_chance(), &options.bounds) {
            (true, ..) => vec![Self::MAX_N, Self::PRUNED_MAX_N],
            (false, true, Some(_)) => {
                vec![Self::LAZY_NEGAMAX, Self::ALPHA_BETA, Self::MINIMAX, Self::STAR1]
            }
            (false, true, None) => vec![Self::LAZY_NEGAMAX, Self::ALPHA_BETA, Self::MINIMAX],
            (false, false, _) => {
                vec![Self::LAZY_NEGAMAX, Self::ALPHA_BETA, Self::MINIMAX, Self::TAKE_WHILE]
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Num;
    use crate::report::fixtures::*;

    #[test]
    fn each_name_finds_its_search_and_has_its_own_help() {
        for algorithm in Algorithm::ALL {
            assert_eq!(algorithm.help.len(), 1 + algorithm.aliases.len());
            for (name, SearchHelp { usage, .. }) in algorithm.names() {
                assert!(Algorithm::named(name) == Some(*algorithm), "{name}");
                assert!(usage.starts_with(&format!("({name} ")), "{name}");
            }
        }
    }

    #[test]
    fn each_search_that_tells_its_steps_has_pseudocode() {
        for algorithm in Algorithm::ALL {
            assert_eq!(
                algorithm.pseudocode.is_empty(),
                algorithm.is_engine(),
                "{}",
                algorithm.name
            );
        }
    }

    #[test]
    fn each_sound_search_of_two_sides_finds_the_same_value() {
        let options = Options { bounds: Some((Num::ZERO, Num::Int(20))), ..Options::default() };
        for algorithm in Algorithm::ALL {
            if !algorithm.is_for_players() && !algorithm.is(Property::Flawed) {
                let report = search_with(&textbook(), *algorithm, &options);
                assert_eq!(report.value, score(3), "{}", algorithm.name);
            }
        }
    }
}
