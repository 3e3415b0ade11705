//! Pruning at chance nodes, by bounds on the leaves: Ballard's Star1.
//!
//! The search is here. The arithmetic of a chance node is a [`RunningAverage`], since outcomes
//! have whole weights in the library, and probabilities in a session.

mod weighted;

use super::exact::{Exact, Fractions, Lifted, relay_all};
use super::fold::fold;
use super::observer::{TurnObserver, open};
use super::{Best, Node, Observer, Remark, Score, SearchResult, Side, Tree, ValueResult, Window};
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use weighted::{RoundingScore, WeightedAverage};

/// Ballard's Star1: fail-soft alpha-beta that also prunes at chance nodes. The values are signed
/// integers or [`Float`](super::Float)s, and means are exact, as in [`minimax`](super::minimax).
///
/// Every node must be worth something within `bounds`, or the result may be wrong. That includes a
/// player without a move, who has an infinite loss. The tighter the bounds, the more is pruned.
///
/// It generates all outcomes of a chance node at once.
///
/// ```
/// use lazymax::search::{Counts, Node, Side, Tree, Window, star1};
/// use std::convert::Infallible;
///
/// /// Keep 5 points, or roll a die for them.
/// enum Bet { Open, Roll, Points(i32) }
///
/// impl Tree for Bet {
///     type Value = i32;
///     type Error = Infallible;
///
///     fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
///         let node = match *self {
///             Bet::Open => Node::Turn(Side::Max, vec![Bet::Points(5), Bet::Roll]),
///             Bet::Roll => Node::Chance((1..=6).map(Bet::Points).collect()),
///             Bet::Points(points) => Node::Leaf(points),
///         };
///         Ok(node.map(Vec::into_iter))
///     }
/// }
///
/// let mut counts = Counts::default();
/// let Ok(best) = star1(&Bet::Open, 1..=6, Window::full(), &mut counts);
/// assert_eq!((best.value, best.choice, counts.leaves), (5, Some(0), 3)); // of 7
/// ```
#[expect(clippy::needless_pass_by_value, reason = "every search takes its window by value")]
pub fn star1<T: Tree<Value: RoundingScore>>(
    tree: &T,
    bounds: RangeInclusive<T::Value>,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let (low, high) = bounds.into_inner();
    let bounds = (Exact::from(low), Exact::from(high));
    let tree = Lifted::<T, Fractions<Exact<T::Value>>>::new(tree);
    let star1 = Star1::<_, WeightedAverage<_>>::new(&bounds, ZeroOdds::Read);
    let best = star1.search(&tree, &window.lift(), relay_all(observer))?;
    Ok(best.map(Exact::rounded))
}

/// The arithmetic of one chance node, whose outcomes are read in order. Values are MAX's.
pub(super) trait RunningAverage<T: Tree<Value: Score>>: Sized {
    /// Starts with no outcome read. `bounds` are the least and the most that any can be worth.
    fn new(tree: &T, outcomes: &[T], bounds: &(T::Value, T::Value)) -> Result<Self, T::Error>;

    /// Whether outcome `index` has probability 0.
    fn is_impossible(&self, index: usize) -> bool;

    /// The least and the most that the average can still come to.
    fn range(&self) -> Window<T::Value>;

    /// Starts on outcome `index`, and gives the window to search it in: those of its values that
    /// can keep the average in `window`.
    fn begin(&mut self, index: usize, window: &Window<T::Value>) -> Window<T::Value>;

    /// Takes in the value of outcome `index`. If that is only a bound, it lies outside the window
    /// of the outcome, and so takes the average outside the window of the chance node.
    fn add(&mut self, index: usize, value: T::Value);

    /// The average, once every outcome is in.
    fn finish(self, tree: &T) -> ValueResult<T>;
}

/// What becomes of an outcome whose probability is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ZeroOdds {
    Read,
    Skipped,
}

/// Star1 on trees of type `T`, with the arithmetic `A`.
pub(super) struct Star1<'a, T: Tree, A> {
    /// The least and the most that a node can be worth.
    bounds: &'a (T::Value, T::Value),
    zero_odds: ZeroOdds,
    arithmetic: PhantomData<A>,
}

impl<'a, T: Tree<Value: Score>, A: RunningAverage<T>> Star1<'a, T, A> {
    pub fn new(bounds: &'a (T::Value, T::Value), zero_odds: ZeroOdds) -> Self {
        Star1 { bounds, zero_odds, arithmetic: PhantomData }
    }

    /// The window and the result are from MAX's side.
    pub fn search(
        &self,
        tree: &T,
        window: &Window<T::Value>,
        observer: &mut impl Observer<T>,
    ) -> SearchResult<T> {
        self.visit(0, tree, Side::Max, window, observer)
    }

    /// What `tree` is worth to `side`. This is negamax, except at a chance node.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a leaf should cost no call")]
    fn visit(
        &self,
        index: usize,
        tree: &T,
        side: Side,
        window: &Window<T::Value>,
        observer: &mut impl Observer<T>,
    ) -> SearchResult<T> {
        let best = match open(index, tree, side, Some(window), observer)? {
            Node::Leaf(value) => Best::given(side.view(value)),
            Node::Turn(mover, children) if mover == side => {
                self.choose(mover, children, window.clone(), observer)?
            }
            Node::Turn(mover, children) => {
                self.choose(mover, children, window.clone().negate(), observer)?.negate()
            }
            Node::Chance(outcomes) => {
                let for_max = window.clone().view(side);
                Best::given(side.view(self.average(tree, outcomes, &for_max, observer)?))
            }
        };
        observer.exit(side, &best.value);
        Ok(best)
    }

    /// The mover's best move.
    #[inline(never)] // The recursion is cut here and not at `visit`, so that a leaf costs no call.
    fn choose(
        &self,
        mover: Side,
        children: impl Iterator<Item = T>,
        window: Window<T::Value>,
        observer: &mut impl Observer<T>,
    ) -> SearchResult<T> {
        fold(
            children,
            window,
            &mut TurnObserver::new(mover, observer),
            |index, child, window, turn| {
                Ok(self.visit(index, child, mover, window, turn.observer)?.value)
            },
        )
    }

    /// MAX's value of a chance node. Each outcome narrows the range of the average, and the node
    /// is cut off once that range lies outside MAX's `window`.
    ///
    /// The observer's `update` gets the range in place of a window.
    fn average(
        &self,
        tree: &T,
        outcomes: impl Iterator<Item = T>,
        window: &Window<T::Value>,
        observer: &mut impl Observer<T>,
    ) -> ValueResult<T> {
        let outcomes: Vec<T> = outcomes.collect();
        let mut average = A::new(tree, &outcomes, self.bounds)?;
        let mut range = average.range();
        let mut unread = outcomes.len();
        for (index, outcome) in outcomes.iter().enumerate() {
            if average.is_impossible(index) && self.zero_odds == ZeroOdds::Skipped {
                continue;
            }
            if let Some(bound) = bound_outside(&range, window) {
                observer.cutoff((unread, Some(unread)));
                return Ok(bound);
            }
            let outcome_window = average.begin(index, window);
            let found = self.visit(index, outcome, Side::Max, &outcome_window, observer)?;
            average.add(index, found.value);
            range = average.range();
            unread -= 1;
            observer.update(index, Side::Max, &Best::given(range.alpha.clone()), Some(&range));
        }
        if unread > 0 {
            observer.remark(Remark::Impossible);
            observer.cutoff((unread, Some(unread)));
        }
        average.finish(tree)
    }
}

/// The nearer end of `range`, if all of the range lies outside `window`.
fn bound_outside<S: Score>(range: &Window<S>, window: &Window<S>) -> Option<S> {
    if window.is_closed_by(&range.alpha) {
        Some(range.alpha.clone())
    } else if falls_short(&range.beta, window) {
        Some(range.beta.clone())
    } else {
        None
    }
}

/// Whether `value` is so low that MAX will not come here.
fn falls_short<S: Score>(value: &S, window: &Window<S>) -> bool {
    window.clone().negate().is_closed_by(&value.clone().negate())
}
