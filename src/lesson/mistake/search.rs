//! Alpha-beta as students write it: in some style, and perhaps with one flaw.
//!
//! It is written as negamax, which the two loops of MAX and MIN are equal to.

use super::Mistake;
use super::flaw::{Flaw, Style, other};
use crate::base::{Fault, Num, guard};
use crate::report::{self, Budget, Fail, Options, Property, Report};
use crate::search::{Cut, Node, Score, Side, Tree as _, Window};
use crate::tree::{GameTree, Path, View, Worth, notation};
use std::collections::{HashMap, HashSet};

/// The steps after which a mistaken search is given up.
const EFFORT: u64 = 1_000_000;

/// The most numbers in the paths that a mistaken search prunes.
const PRUNED_NUMBERS: usize = 100_000;

#[derive(Clone)]
pub struct Suspect {
    pub style: Style,
    pub flaw: Option<Flaw>,
}

/// What a search ends with.
pub struct Outcome {
    pub value: Worth,
    pub choice: Option<usize>,
    pub pruned: Vec<Path>,
    /// The leaves, in the order of their reading.
    pub read: Vec<Path>,
    /// The values and windows of the nodes that were asked about, where those are known.
    pub ends: HashMap<Path, (Worth, Window<Num>)>,
}

impl Outcome {
    fn new(value: Worth, pruned: Vec<Path>) -> Outcome {
        Outcome { value, choice: None, pruned, read: Vec::new(), ends: HashMap::new() }
    }
}

impl Suspect {
    /// The searches that a student may have done by hand, the plainest first.
    pub fn by_hand(rule: Cut) -> impl Iterator<Item = Suspect> {
        let plain = Style::plain(Some(rule));
        let dropped = Style { drops_root_alpha: true, ..plain };
        let sound = [Style::plain(None), Style::plain(Some(other(rule))), dropped];
        let flawed = Flaw::by_hand().map(move |flaw| Suspect { style: plain, flaw: Some(flaw) });
        sound.into_iter().map(|style| Suspect { style, flaw: None }).chain(flawed)
    }

    pub fn mistake(&self, rule: Cut) -> Option<Mistake> {
        self.flaw.as_ref().map(Flaw::mistake).or(self.style.waste(rule))
    }

    /// What it gives in place of the `real` search, unless that cannot go wrong in this way, or then
    /// fails, as by reading an unknown leaf.
    pub fn in_place_of(
        &self,
        real: &Report,
        asked: &HashSet<&Path>,
    ) -> Result<Option<Outcome>, Fault> {
        let Some(algorithm) = real.algorithm else { return Ok(None) };
        let is_sound = self.flaw.is_none() && !self.style.drops_root_alpha;
        let outcome = guard::with_fuel(EFFORT, || match self.style.cut {
            None => Ok(Some(Outcome::new(real.value.clone(), Vec::new()))),
            Some(cut) if is_sound && !algorithm.is_for_players() => {
                let options = Options { cut, ..real.options.clone() };
                let budget =
                    Budget { nodes: Some(Budget::default().recorded), ..Budget::default() };
                let report = report::run(&real.tree, algorithm, &options, budget)?;
                Ok(report.pruned().map(|paths| Outcome::new(report.value.clone(), paths.to_vec())))
            }
            _ if algorithm.is(Property::Plain) => {
                self.search(&real.tree, &real.options, asked).map(Some)
            }
            _ => Ok(None),
        });
        outcome.or_else(|fault| if fault.is_final() { Err(fault) } else { Ok(None) })
    }

    pub fn search(
        &self,
        tree: &GameTree,
        options: &Options,
        asked: &HashSet<&Path>,
    ) -> Result<Outcome, Fault> {
        let (reading, mut window) = (options.reading(), options.window());
        if let Some(Flaw::Starts { window: ends, .. }) = &self.flaw {
            [window.alpha, window.beta] = ends.clone();
        }
        let [starts_at_alpha, cuts_to_beta] = [self.style.starts_at_alpha, self.style.cuts_to_beta]
            .map(|own| own || options.fail == Fail::Clamped);
        let mut search = Search {
            style: Style { starts_at_alpha, cuts_to_beta, ..self.style },
            flaw: self.flaw.as_ref(),
            from_right: options.from_right,
            asked,
            path: Path::default(),
            cache: HashMap::new(),
            capacity: PRUNED_NUMBERS,
            outcome: Outcome::new(Num::ZERO.into(), Vec::new()),
        };
        let (value, _) =
            search.child(None, &View::new(tree, options.depth, &reading), Side::Max, &window)?;
        let value = match self.flaw {
            Some(Flaw::SwappedPlayers { negates: true }) => value.negate(),
            _ if options.fails_hard() => value.clamp(window.alpha, window.beta),
            _ => value,
        };
        Ok(Outcome { value: value.into(), ..search.outcome })
    }
}

struct Search<'a> {
    style: Style,
    flaw: Option<&'a Flaw>,
    from_right: bool,
    asked: &'a HashSet<&'a Path>,
    path: Path,
    cache: HashMap<(String, usize), Num>,
    capacity: usize,
    outcome: Outcome,
}

/// A node's value, and the window that it ends with.
type Ended = Result<(Num, Window<Num>), Fault>;

impl Search<'_> {
    /// Searches the child in `place`, or else the root. All is as the `parent` sees it.
    fn child(
        &mut self,
        place: Option<usize>,
        node: &View<Num>,
        parent: Side,
        window: &Window<Num>,
    ) -> Ended {
        guard::check_stack()?;
        self.path.0.extend(place);
        let key = match self.flaw {
            Some(Flaw::Cache { by_ply, .. }) => {
                let ply = if *by_ply { self.path.0.len() } else { (parent == Side::Min).into() };
                Some((notation::write(node.tree()?, usize::MAX)?.text, ply))
            }
            _ => None,
        };
        let known = key.as_ref().and_then(|key| self.cache.get(key)).cloned();
        let (value, ended) = match known {
            Some(value) => (value, window.clone()),
            None => self.visit(node, parent, window)?,
        };
        if let (Some(key), Some(Flaw::Cache { keeps_leaves, keeps_cuts, .. })) = (key, self.flaw) {
            let is_leaf = node.tree()?.turn()?.is_none();
            if if is_leaf { *keeps_leaves } else { *keeps_cuts || value > window.alpha } {
                self.cache.insert(key, value.clone());
            }
        }
        if self.asked.contains(&self.path) {
            let end = (parent.view(value.clone()).into(), ended.clone().view(parent));
            self.outcome.ends.insert(self.path.clone(), end);
        }
        self.path.0.pop();
        Ok((value, ended))
    }

    fn visit(&mut self, node: &View<Num>, parent: Side, window: &Window<Num>) -> Ended {
        let is_root = self.path.0.is_empty();
        let (side, children) = match node.node()? {
            Node::Leaf(value) => {
                self.outcome.read.push(self.path.clone());
                let value = match self.flaw {
                    Some(Flaw::RawLeaves) => value.negate(),
                    Some(Flaw::RawValues { raw_leaves: true }) => value,
                    Some(Flaw::RawValues { .. }) => (!parent).view(value),
                    _ => parent.view(value),
                };
                return Ok((value, window.clone()));
            }
            Node::Chance(outcomes) => {
                let passes = self.flaw == Some(&Flaw::WindowThroughChance);
                let given = if passes { window.clone() } else { Window::full() };
                let valued = self.placed(outcomes).map(|(place, outcome)| {
                    Ok((outcome.weight(), self.child(Some(place), &outcome, parent, &given)?.0))
                });
                let valued: Vec<_> = valued.collect::<Result<_, Fault>>()?;
                return Ok((node.mean(valued.into_iter())?, window.clone()));
            }
            Node::Turn(side, children) => (side, self.placed(children)),
        };
        let mover = match self.flaw {
            Some(Flaw::Always(always)) if !is_root => *always,
            Some(Flaw::SwappedPlayers { .. }) => !side,
            _ => side,
        };
        if mover == parent {
            return self.turn(mover, children, window.clone());
        }
        let Window { alpha, beta, cut } = window.clone();
        let (alpha, beta) = match self.flaw {
            Some(Flaw::UnswappedWindow) => (alpha.negate(), beta.negate()),
            Some(Flaw::UnnegatedWindow { swaps: true }) => (beta, alpha),
            Some(Flaw::UnnegatedWindow { .. }) => (alpha, beta),
            _ => (beta.negate(), alpha.negate()),
        };
        let (value, ended) = self.turn(mover, children, Window { alpha, beta, cut })?;
        let is_raw = matches!(self.flaw, Some(Flaw::RawValues { .. }));
        Ok((if is_raw { value } else { value.negate() }, ended.negate()))
    }

    fn turn<'t>(
        &mut self,
        mover: Side,
        mut children: impl Iterator<Item = (usize, View<'t, Num>)>,
        mut window: Window<Num>,
    ) -> Ended {
        let (style, flaw, is_root) = (self.style, self.flaw, self.path.0.is_empty());
        let is_here = |side: &Option<Side>| side.is_none_or(|side| side == mover);
        let tighten = |window: Window<Num>, value: &Num| match flaw {
            _ if is_root && style.drops_root_alpha => window,
            Some(Flaw::SwappedBounds) => Window { beta: window.beta.min(value.clone()), ..window },
            _ => window.raise(value),
        };
        let mut best = match flaw {
            Some(Flaw::Starts { best: [max, min], .. }) if max.is_finite() || min.is_finite() => {
                if mover == Side::Max {
                    max.clone()
                } else {
                    min.clone().negate()
                }
            }
            _ if style.starts_at_alpha => window.alpha.clone(),
            _ => Num::NegInfinity,
        };
        let mut own = if is_root { window.clone() } else { Window::full() };
        for (place, child) in children.by_ref() {
            let given = if flaw == Some(&Flaw::Shallow) { &own } else { &window };
            let (value, ended) = self.child(Some(place), &child, mover, given)?;
            if is_root && (value > best || (style.takes_ties && value == best)) {
                self.outcome.choice = Some(place);
            }
            best = match flaw {
                Some(Flaw::LastValue(side)) if is_here(side) => value.clone(),
                _ => best.max(value.clone()),
            };
            let by = if style.raises_by_best { &best } else { &value };
            own = tighten(own, by);
            window = tighten(if flaw == Some(&Flaw::PassedUp) { ended } else { window }, by);
            let tested = if style.tests_best { &best } else { &window.alpha };
            let cut = style.cut.filter(|_| flaw != Some(&Flaw::NeverCuts(mover)));
            if cut.is_some_and(|cut| window.clone().with_cut(cut).is_closed_by(tested)) {
                best = if style.cuts_to_beta { window.beta.clone() } else { best };
                break;
            }
            if matches!(flaw, Some(Flaw::FirstChild(side)) if is_here(side)) {
                break;
            }
        }
        for (place, _) in children {
            self.capacity =
                self.capacity.checked_sub(self.path.0.len() + 1).ok_or_else(guard::spent)?;
            self.outcome.pruned.push(self.path.child(place));
        }
        Ok((best, window))
    }

    /// Each child with its written place. A search from the right has listed them all.
    fn placed<I: Iterator>(&self, children: I) -> impl Iterator<Item = (usize, I::Item)> + use<I> {
        let width = self.from_right.then(|| children.size_hint().0);
        let place = move |index: usize| width.map_or(index, |width| width - 1 - index);
        children.enumerate().map(move |(index, child)| (place(index), child))
    }
}
