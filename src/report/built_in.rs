//! The fast path for a built-in game, which is searched in its own type, with integer values.

use super::Report;
use super::job::{JobResult, SearchJob, TwoSidedSearch};
use super::recorder::{Recorder, Reportable};
use super::tally::StopSignal;
use super::variations::{ListedLines, PackedLines};
use crate::base::guard::max_depth;
use crate::base::{Fault, Num, Span};
use crate::games::Ludo;
use crate::search::{self, Estimate, Hint, Limit, Node, Prunable, Score, Value, Window};
use crate::tree::{GameTree, Native, Position, Worth};

/// The most children of any node of a game, and the most moves of any line.
#[derive(Clone, Copy)]
struct GameSize {
    branching: u32,
    plies: u32,
}

const TIC_TAC_TOE: GameSize = GameSize { branching: 9, plies: 9 };
const CONNECT_FOUR: GameSize = GameSize { branching: 7, plies: 42 };

type LudoRoot = Limit<Stoppable<Ludo>>;

impl SearchJob {
    /// The built-in game to search, unless an option needs the language's own trees and numbers.
    fn built_in(&self) -> Option<Position> {
        let options = &self.options;
        let needs_view = options.from_right || options.bounds.is_some() || options.sum.is_some();
        self.position.filter(|_| !needs_view)
    }

    /// The report, without a record, if the tree is a built-in game of two sides.
    pub(super) fn on_built_in<S: TwoSidedSearch>(&self) -> Option<Result<Report, Fault>> {
        match self.built_in()? {
            Position::Uniform(game) => {
                let (branching, plies) = game.shape();
                // Only a `View` checks the depth limit, so a tree that may be too deep is searched
                // as one.
                if plies as usize > max_depth() {
                    return None;
                }
                self.count::<S, _>(game, GameSize { branching, plies })
            }
            Position::TicTacToe(game) => self.count::<S, _>(game, TIC_TAC_TOE),
            Position::ConnectFour(game) => self.count::<S, _>(game, CONNECT_FOUR),
            Position::Ludo(_) => None,
        }
    }

    /// Searches `game` without a record. `None` if the window does not fit the game's integers.
    fn count<S: TwoSidedSearch, G: Native<Value: Score + Default + TryFrom<i128>>>(
        &self,
        game: G,
        size: GameSize,
    ) -> Option<Result<Report, Fault>> {
        let window = window_in_units::<G>(&self.options.window())?;
        let depth = self.options.depth.unwrap_or(size.plies);
        let whole = Stoppable(game);
        let limited = Limit::new(whole, depth);
        Some(match PackedLines::new(size.branching, size.plies.min(depth)) {
            Some(lines) if self.options.depth.is_none() => {
                self.with_tally::<S, _>(&whole, window, lines)
            }
            Some(lines) => self.with_tally::<S, _>(&limited, window, lines),
            None => self.with_tally::<S, _>(&limited, window, ListedLines::default()),
        })
    }

    /// Runs a search for several players, if the tree is Ludo.
    pub(super) fn on_ludo(
        &self,
        search: impl Fn(&LudoRoot, &mut Recorder<[i64; 3]>) -> JobResult<LudoRoot>,
    ) -> Option<Result<Report, Fault>> {
        let Position::Ludo(game) = self.built_in()? else { return None };
        let depth = self.options.depth.filter(|depth| *depth <= Ludo::MAX_DEPTH)?;
        let root = Limit::new(Stoppable(game), depth);
        Some(self.count_and_record(
            || Some(self.counting_only().with_recorder::<LudoRoot>(|to| search(&root, to))),
            || self.with_recorder::<LudoRoot>(|to| search(&root, to)),
        ))
    }
}

/// `window` in the game's own units, if its edges are whole numbers of them.
fn window_in_units<G: Native<Value: Score + TryFrom<i128>>>(
    window: &Window<Num>,
) -> Option<Window<G::Value>> {
    let alpha = in_units::<G>(&window.alpha)?;
    let beta = in_units::<G>(&window.beta)?;
    Some(Window { alpha, beta, cut: window.cut })
}

fn in_units<G: Native<Value: Score + TryFrom<i128>>>(number: &Num) -> Option<G::Value> {
    let infinity = G::Value::infinity();
    match number {
        Num::Infinity => Some(infinity),
        Num::NegInfinity => Some(infinity.negate()),
        _ => {
            let units: G::Value = number.mul(&G::UNIT.into()).ok()?.whole()?;
            (units < infinity && units > infinity.negate()).then_some(units)
        }
    }
}

/// A built-in game whose search can be stopped. The game itself cannot fail, so its observer would
/// have no error to stop it with. Each method is inlined, so that the wrapper costs nothing.
#[derive(Clone, Copy)]
pub struct Stoppable<G>(G);

impl<G: Native> search::Tree for Stoppable<G> {
    type Value = G::Value;
    type Error = StopSignal;

    /// Only Ludo has chance, and it is searched here no deeper than [`Ludo::MAX_DEPTH`].
    const MAY_ROUND: bool = false;

    #[inline]
    fn node(&self) -> Result<Node<G::Value, impl Iterator<Item = Self>>, StopSignal> {
        let Ok(node) = self.0.node();
        Ok(node.map(|children| children.map(Stoppable)))
    }

    #[inline]
    fn weight(&self) -> <G::Value as Value>::Weight {
        self.0.weight()
    }

    #[inline]
    fn mean(
        &self,
        outcomes: impl Iterator<Item = (<G::Value as Value>::Weight, G::Value)>,
    ) -> Result<G::Value, StopSignal> {
        let Ok(mean) = self.0.mean(outcomes);
        Ok(mean)
    }
}

impl<G: Native> Estimate for Stoppable<G> {
    #[inline]
    fn estimate(&self) -> Result<G::Value, StopSignal> {
        let Ok(estimate) = self.0.estimate();
        Ok(estimate)
    }

    #[inline]
    fn is_free(&self) -> bool {
        self.0.is_free()
    }
}

impl Prunable for Stoppable<Ludo> {
    type Key = <Ludo as Prunable>::Key;

    #[inline]
    fn key(&self) -> Option<Self::Key> {
        self.0.key()
    }

    #[inline]
    fn child(&self, index: usize) -> Self {
        Stoppable(self.0.child(index))
    }

    #[inline]
    fn ceilings(&self, depth: u32) -> impl Iterator<Item = Hint<i64>> {
        self.0.ceilings(depth)
    }

    #[inline]
    fn greedy_move(&self) -> Option<usize> {
        self.0.greedy_move()
    }

    #[inline]
    fn odds(&self) -> impl Iterator<Item = Hint<u32>> {
        self.0.odds()
    }
}

impl<G: Native> Reportable for Stoppable<G> {
    fn game_tree(&self) -> Option<GameTree> {
        Some(self.0.position().tree(Span::NOWHERE))
    }

    fn worth(value: &G::Value) -> Worth {
        G::worth(value)
    }
}

impl<G: Native> Reportable for Limit<Stoppable<G>> {
    fn game_tree(&self) -> Option<GameTree> {
        self.position().game_tree()
    }

    fn worth(value: &G::Value) -> Worth {
        G::worth(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{ConnectFour, TicTacToe};
    use crate::report::fixtures::search_with;
    use crate::report::{Algorithm, Budget, Options, run};

    #[test]
    fn a_window_is_converted_only_if_it_is_whole_in_the_games_units() {
        assert_eq!(in_units::<TicTacToe>(&Num::Int(-1)), Some(-1));
        assert_eq!(in_units::<TicTacToe>(&Num::ratio(1.into(), 2.into())), None);
        assert_eq!(in_units::<TicTacToe>(&Num::Int(i64::MAX)), None);
        assert_eq!(in_units::<ConnectFour>(&Num::ONE), Some(ConnectFour::POINT));
    }

    /// A report's counts come from one run and its record from another, so the two must agree.
    #[test]
    fn the_counted_search_is_the_recorded_one() {
        let games = [
            Position::TicTacToe(TicTacToe::default()),
            Position::ConnectFour(ConnectFour::default()),
        ];
        let options = Options { depth: Some(3), ..Options::default() };
        let traced = Budget { keeps_start: true, ..Budget::default() };
        for tree in games.map(|game| game.tree(Span::NOWHERE)) {
            for algorithm in [Algorithm::LAZY_NEGAMAX, Algorithm::PVS, Algorithm::MTDF] {
                let counted = search_with(&tree, algorithm, &options);
                let recorded = run(&tree, algorithm, &options, traced).unwrap();
                assert_eq!(counted.value, recorded.value);
                assert_eq!(counted.line, recorded.line);
                assert_eq!(counted.counts, recorded.counts);
                assert_eq!(counted.route, recorded.route);
            }
        }
    }
}
