//! The searches that students run by mistake.

use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::search::{Cut, Node, Side, Tree as _, Window};
use crate::tree::{Fault, Num, Path, View, Worth, guard};

/// The steps after which a mistaken search is given up.
const EFFORT: u64 = 1_000_000;

/// The most numbers in the paths that a mistaken search prunes.
const PRUNED_NUMBERS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    StrictCutoff,
    /// The opposite slip, in a course that cuts on α > β only.
    CutOnTie,
    ShallowOnly,
    SwappedUpdates,
    BoundsPassedUp,
    NoPruning,
    ValueChanged,
}

impl Mistake {
    pub fn name(self) -> &'static str {
        match self {
            Mistake::StrictCutoff => "strict-cutoff",
            Mistake::CutOnTie => "cut-on-tie",
            Mistake::ShallowOnly => "shallow-only",
            Mistake::SwappedUpdates => "swapped-updates",
            Mistake::BoundsPassedUp => "bounds-passed-up",
            Mistake::NoPruning => "no-pruning",
            Mistake::ValueChanged => "value-changed",
        }
    }
}

/// A way of getting a search wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    /// The other rule for ties.
    Ties,
    /// A child gets only the bound that its parent has set.
    Shallow,
    /// A min node raises α and a max node lowers β, and each still takes its own best child.
    SwappedBounds,
    /// The same, and each takes the child that set its bound: the players change places.
    SwappedPlayers,
    /// A node takes over the bounds that its child ended with.
    PassedUp,
    NoCuts,
}

/// The value and the pruned nodes that a search ends with.
pub(super) type Outcome = (Worth, Vec<Path>);

impl Flaw {
    /// In the order in which they are suspected.
    pub const ALL: [Flaw; 6] = [
        Flaw::Ties,
        Flaw::Shallow,
        Flaw::SwappedBounds,
        Flaw::SwappedPlayers,
        Flaw::PassedUp,
        Flaw::NoCuts,
    ];

    pub fn mistake(self, cut: Cut) -> Mistake {
        match self {
            Flaw::Ties if cut == Cut::Strict => Mistake::CutOnTie,
            Flaw::Ties => Mistake::StrictCutoff,
            Flaw::Shallow => Mistake::ShallowOnly,
            Flaw::SwappedBounds | Flaw::SwappedPlayers => Mistake::SwappedUpdates,
            Flaw::PassedUp => Mistake::BoundsPassedUp,
            Flaw::NoCuts => Mistake::NoPruning,
        }
    }

    /// What the search of `real` gives with this flaw, unless it cannot have the flaw or fails
    /// with it, as by reading an unknown leaf.
    pub fn outcome(self, real: &Report) -> Result<Option<Outcome>, Fault> {
        let Some(algorithm) = real.algorithm else { return Ok(None) };
        let outcome = guard::with_fuel(EFFORT, || match (self, algorithm) {
            (Flaw::NoCuts, _) => Ok(Some((real.value.clone(), Vec::new()))),
            (Flaw::Ties, _) if !algorithm.is_for_players() => with_other_ties(real, algorithm),
            _ if [Algorithm::LAZY_NEGAMAX, Algorithm::ALPHA_BETA].contains(&algorithm) => {
                self.search(real).map(Some)
            }
            _ => Ok(None),
        });
        outcome.or_else(|fault| if fault.is_final() { Err(fault) } else { Ok(None) })
    }

    fn search(self, real: &Report) -> Result<Outcome, Fault> {
        let (options, reading) = (&real.options, real.options.reading());
        let (root, window) = (View::new(&real.tree, options.depth, &reading), options.window());
        let (path, pruned) = Default::default();
        let mut search = Search { flaw: self, options, path, pruned, capacity: PRUNED_NUMBERS };
        let (value, _) = search.visit(&root, window.clone())?;
        let value = if options.fails_hard { value.clamp(window.alpha, window.beta) } else { value };
        Ok((value.into(), search.pruned))
    }
}

fn with_other_ties(real: &Report, algorithm: Algorithm) -> Result<Option<Outcome>, Fault> {
    let cut = if real.options.cut == Cut::Equal { Cut::Strict } else { Cut::Equal };
    let options = Options { cut, ..real.options.clone() };
    let budget = Budget { nodes: Some(Budget::default().recorded), ..Budget::default() };
    let report = report::run(&real.tree, algorithm, &options, budget)?;
    Ok(report.pruned.map(|pruned| (report.value, pruned)))
}

/// Alpha-beta as it is done by hand, with one flaw.
struct Search<'a> {
    flaw: Flaw,
    options: &'a Options,
    path: Path,
    pruned: Vec<Path>,
    capacity: usize,
}

impl Search<'_> {
    /// The value of `node`, and the window that it ends with.
    fn visit(
        &mut self,
        node: &View<Num>,
        window: Window<Num>,
    ) -> Result<(Num, Window<Num>), Fault> {
        guard::check_stack()?;
        match node.node()? {
            Node::Leaf(value) => Ok((value, window)),
            Node::Turn(side, children) => self.turn(side, self.placed(children), window),
            Node::Chance(outcomes) => {
                let valued = self.placed(outcomes).map(|(place, outcome)| {
                    let (value, _) = self.child(place, &outcome, self.full())?;
                    Ok((outcome.weight(), value))
                });
                let valued: Vec<_> = valued.collect::<Result<_, Fault>>()?;
                Ok((node.mean(valued.into_iter())?, window))
            }
        }
    }

    fn turn<'t>(
        &mut self,
        side: Side,
        mut children: impl Iterator<Item = (usize, View<'t, Num>)>,
        mut window: Window<Num>,
    ) -> Result<(Num, Window<Num>), Fault> {
        let is_swapped = matches!(self.flaw, Flaw::SwappedBounds | Flaw::SwappedPlayers);
        let tighten = |window: Window<Num>, value: Num| {
            if (side == Side::Max) == is_swapped {
                Window { beta: window.beta.min(value), ..window }
            } else {
                Window { alpha: window.alpha.max(value), ..window }
            }
        };
        let chooser = if self.flaw == Flaw::SwappedPlayers { !side } else { side };
        let mut best = Num::NegInfinity;
        let mut own = if self.path.0.is_empty() { window.clone() } else { self.full() };
        for (place, child) in children.by_ref() {
            let given = if self.flaw == Flaw::Shallow { &own } else { &window };
            let (value, left) = self.child(place, &child, given.clone())?;
            best = best.max(chooser.view(value.clone()));
            own = tighten(own, value.clone());
            window = tighten(if self.flaw == Flaw::PassedUp { left } else { window }, value);
            if window.is_closed_by(&window.alpha) {
                break;
            }
        }
        for (place, _) in children {
            self.capacity =
                self.capacity.checked_sub(self.path.0.len() + 1).ok_or_else(guard::spent)?;
            self.pruned.push(self.path.child(place));
        }
        Ok((chooser.view(best), window))
    }

    fn child(
        &mut self,
        place: usize,
        child: &View<Num>,
        window: Window<Num>,
    ) -> Result<(Num, Window<Num>), Fault> {
        self.path.0.push(place);
        let result = self.visit(child, window);
        self.path.0.pop();
        result
    }

    fn full(&self) -> Window<Num> {
        Window::full().with_cut(self.options.cut)
    }

    /// Each child with its written place. A search from the right has listed them all.
    fn placed<I: Iterator>(&self, children: I) -> impl Iterator<Item = (usize, I::Item)> + use<I> {
        let width = self.options.from_right.then(|| children.size_hint().0);
        let place = move |index: usize| width.map_or(index, |width| width - 1 - index);
        children.enumerate().map(move |(index, child)| (place(index), child))
    }
}
