//! Running a [`SearchVariant`].
//!
//! The search is written as negamax, which is equal to the two loops of MAX and MIN. Each flaw takes
//! effect at the line that a student would have got wrong.

use super::{Flaw, SearchStyle, SearchVariant, VariantResult};
use crate::base::{Fault, Num, guard};
use crate::report::{Fail, Options};
use crate::search::{Node, Score, Side, Tree as _, Window};
use crate::tree::{GameTree, Path, View, notation};
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

/// The most numbers in all the paths that one search prunes.
const MAX_PRUNED_NUMBERS: usize = 100_000;

/// The result has the final value and window of each node in `asked`.
pub fn run(
    variant: &SearchVariant,
    tree: &GameTree,
    options: &Options,
    asked: &HashSet<&Path>,
) -> Result<VariantResult, Fault> {
    let mut window = options.window();
    if let Some(Flaw::Starts { window: ends, .. }) = &variant.flaw {
        [window.alpha, window.beta] = ends.clone();
    }
    let mut style = variant.style;
    if options.fail == Fail::Clamped {
        style.starts_at_alpha = true;
        style.cuts_to_beta = true;
    }
    let mut search = VariantSearch {
        style,
        flaw: variant.flaw.as_ref(),
        from_right: options.from_right,
        asked,
        path: Path::default(),
        cache: HashMap::new(),
        pruned_numbers_left: MAX_PRUNED_NUMBERS,
        result: VariantResult::new(Num::ZERO.into(), Vec::new()),
    };
    let reading = options.reading();
    let root = View::new(tree, options.depth, &reading);
    let value = search.visit(&root, Side::Max, &window)?.value;
    let value = match variant.flaw {
        Some(Flaw::SwappedPlayers { negates: true }) => value.negate(),
        _ if options.fails_hard() => value.clamp(window.alpha, window.beta),
        _ => value,
    };
    Ok(VariantResult { value: value.into(), ..search.result })
}

/// A subtree's notation, and its ply or its mover.
type CacheKey = (String, usize);

struct VariantSearch<'a> {
    style: SearchStyle,
    flaw: Option<&'a Flaw>,
    from_right: bool,
    asked: &'a HashSet<&'a Path>,
    /// The path of the node that is being searched.
    path: Path,
    cache: HashMap<CacheKey, Num>,
    pruned_numbers_left: usize,
    result: VariantResult,
}

/// A node's value, and the window that it ends with.
struct NodeEnd {
    value: Num,
    window: Window<Num>,
}

impl<'a> VariantSearch<'a> {
    fn is_at_root(&self) -> bool {
        self.path.0.is_empty()
    }

    /// The flaw, as far as it is in the loop of the present node.
    fn flaw_of_loop(&self) -> Option<&'a Flaw> {
        self.flaw.filter(|_| !(self.style.has_own_root && self.is_at_root()))
    }

    fn visit_child(
        &mut self,
        place: usize,
        child: &View<Num>,
        parent: Side,
        window: &Window<Num>,
    ) -> Result<NodeEnd, Fault> {
        self.path.0.push(place);
        let end = self.visit(child, parent, window);
        self.path.0.pop();
        end
    }

    /// Searches `node`. The window and the result are as the player at its `parent` sees them.
    fn visit(
        &mut self,
        node: &View<Num>,
        parent: Side,
        window: &Window<Num>,
    ) -> Result<NodeEnd, Fault> {
        guard::check_stack()?;
        let end = match self.flaw {
            Some(&Flaw::Cache { by_ply, keeps_leaves, keeps_cuts }) => {
                let level = if by_ply { self.path.0.len() } else { (parent == Side::Min).into() };
                let key = (notation::write(node.tree()?, usize::MAX)?.text, level);
                let end = match self.cache.get(&key) {
                    Some(value) => NodeEnd { value: value.clone(), window: window.clone() },
                    None => self.evaluate(node, parent, window)?,
                };
                let is_leaf = node.tree()?.turn()?.is_none();
                let is_kept =
                    if is_leaf { keeps_leaves } else { keeps_cuts || end.value > window.alpha };
                if is_kept {
                    self.cache.insert(key, end.value.clone());
                }
                end
            }
            _ => self.evaluate(node, parent, window)?,
        };
        if self.asked.contains(&self.path) {
            let for_max = (parent.view(end.value.clone()).into(), end.window.clone().view(parent));
            self.result.nodes.insert(self.path.clone(), for_max);
        }
        Ok(end)
    }

    fn evaluate(
        &mut self,
        node: &View<Num>,
        parent: Side,
        window: &Window<Num>,
    ) -> Result<NodeEnd, Fault> {
        let value = match node.node()? {
            Node::Leaf(value) => {
                self.result.read.push(self.path.clone());
                self.leaf_value(value, parent)
            }
            Node::Chance(outcomes) => {
                let passes_window = self.flaw == Some(&Flaw::WindowThroughChance);
                let given = if passes_window { window.clone() } else { Window::full() };
                let mut weighted = Vec::new();
                for (place, outcome) in self.with_places(outcomes) {
                    let weight = outcome.weight();
                    weighted
                        .push((weight, self.visit_child(place, &outcome, parent, &given)?.value));
                }
                node.mean(weighted.into_iter())?
            }
            Node::Turn(side, children) => return self.take_turn(side, children, parent, window),
        };
        Ok(NodeEnd { value, window: window.clone() })
    }

    fn leaf_value(&self, value: Num, parent: Side) -> Num {
        match self.flaw {
            Some(Flaw::RawLeaves) => value.negate(),
            Some(Flaw::RawValues { raw_leaves: true }) => value,
            Some(Flaw::RawValues { raw_leaves: false }) => (!parent).view(value),
            _ => parent.view(value),
        }
    }

    /// Searches a node at which `side` should move, and negates where the turn changes.
    fn take_turn<'t>(
        &mut self,
        side: Side,
        children: impl Iterator<Item = View<'t, Num>>,
        parent: Side,
        window: &Window<Num>,
    ) -> Result<NodeEnd, Fault> {
        let mover = match self.flaw {
            Some(Flaw::Always(always)) if !self.is_at_root() => *always,
            Some(Flaw::RootKeepsTurn) if !self.is_at_root() => !side,
            Some(Flaw::SwappedPlayers { .. }) => !side,
            _ => side,
        };
        if mover == parent {
            return self.best_child(mover, children, window.clone());
        }
        let end = self.best_child(mover, children, self.window_for_opponent(window.clone()))?;
        let forgets_to_negate = matches!(self.flaw, Some(Flaw::RawValues { .. }));
        let value = if forgets_to_negate { end.value } else { end.value.negate() };
        Ok(NodeEnd { value, window: end.window.negate() })
    }

    fn window_for_opponent(&self, Window { alpha, beta, cut }: Window<Num>) -> Window<Num> {
        let is_from_own_root = self.style.has_own_root && self.path.0.len() == 1;
        match self.flaw.filter(|_| !is_from_own_root) {
            Some(Flaw::UnswappedWindow) => {
                Window { alpha: alpha.negate(), beta: beta.negate(), cut }
            }
            Some(Flaw::UnnegatedWindow { swaps: true }) => Window { alpha: beta, beta: alpha, cut },
            Some(Flaw::UnnegatedWindow { swaps: false }) => Window { alpha, beta, cut },
            _ => Window { alpha: beta.negate(), beta: alpha.negate(), cut },
        }
    }

    /// The loop over the children. The window and the result are as the `mover` sees them.
    fn best_child<'t>(
        &mut self,
        mover: Side,
        children: impl Iterator<Item = View<'t, Num>>,
        mut window: Window<Num>,
    ) -> Result<NodeEnd, Fault> {
        let style = self.style;
        let flaw = self.flaw_of_loop();
        let mut children = self.with_places(children);
        let mut best = self.starting_value(mover, &window);
        // The bound that this node has set, without those that it has inherited.
        let mut own_window = if self.is_at_root() { window.clone() } else { Window::full() };
        for (place, child) in children.by_ref() {
            let given = if flaw == Some(&Flaw::Shallow) { &own_window } else { &window };
            let NodeEnd { value, window: childs_window } =
                self.visit_child(place, &child, mover, given)?;
            if self.is_at_root() {
                self.note_choice(place, value.cmp(&best));
            }
            best = match flaw {
                Some(Flaw::LastValue(side)) if applies_to(*side, mover) => value.clone(),
                _ => best.max(value.clone()),
            };
            if flaw == Some(&Flaw::PassedUp) {
                window = childs_window;
            }
            let bound = if style.raises_by_best { &best } else { &value };
            own_window = self.tightened(own_window, bound);
            window = self.tightened(window, bound);
            if self.cuts_off(mover, &window, &best) {
                if style.cuts_to_beta {
                    best = window.beta.clone();
                }
                break;
            }
            if matches!(flaw, Some(Flaw::FirstChild(side)) if applies_to(*side, mover)) {
                break;
            }
        }
        for (place, _) in children {
            self.record_pruned(place)?;
        }
        Ok(NodeEnd { value: best, window })
    }

    /// Notes a move of the root, given how its value compares with the best so far.
    fn note_choice(&mut self, place: usize, against_best: Ordering) {
        match against_best {
            Ordering::Greater => self.result.choices = vec![place],
            Ordering::Equal if self.style.takes_ties => self.result.choices.push(place),
            _ => {}
        }
    }

    /// The best so far, before any child is searched.
    fn starting_value(&self, mover: Side, window: &Window<Num>) -> Num {
        match self.flaw_of_loop() {
            Some(Flaw::Starts { best: [max, min], .. }) if max.is_finite() || min.is_finite() => {
                mover.view(if mover == Side::Max { max } else { min }.clone())
            }
            _ if self.style.starts_at_alpha => window.alpha.clone(),
            _ => Num::NegInfinity,
        }
    }

    fn tightened(&self, window: Window<Num>, value: &Num) -> Window<Num> {
        match self.flaw_of_loop() {
            _ if self.is_at_root() && self.style.drops_root_alpha => window,
            Some(Flaw::SwappedBounds) => Window { beta: window.beta.min(value.clone()), ..window },
            _ => window.raise(value),
        }
    }

    fn cuts_off(&self, mover: Side, window: &Window<Num>, best: &Num) -> bool {
        let tested = if self.style.tests_best { best } else { &window.alpha };
        let rule = self.style.cut.filter(|_| self.flaw != Some(&Flaw::NeverCuts(mover)));
        rule.is_some_and(|rule| window.clone().with_cut(rule).is_closed_by(tested))
    }

    fn record_pruned(&mut self, place: usize) -> Result<(), Fault> {
        let path = self.path.child(place);
        self.pruned_numbers_left =
            self.pruned_numbers_left.checked_sub(path.0.len()).ok_or_else(guard::spent)?;
        self.result.pruned.push(path);
        Ok(())
    }

    /// Each child with the place at which it is written. A search from the right has listed all the
    /// children, so their number is known.
    fn with_places<I: Iterator>(
        &self,
        children: I,
    ) -> impl Iterator<Item = (usize, I::Item)> + use<I> {
        let width = self.from_right.then(|| children.size_hint().0);
        children.enumerate().map(move |(index, child)| match width {
            Some(width) => (width - 1 - index, child),
            None => (index, child),
        })
    }
}

/// Whether a flaw in the loop of `side`, or in both loops, is in that of `mover`.
fn applies_to(side: Option<Side>, mover: Side) -> bool {
    side.is_none_or(|side| side == mover)
}
