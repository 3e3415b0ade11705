//! Pruning at chance nodes, by bounds on the leaves: Ballard's Star1, and its interval form.

#[cfg(feature = "session")]
mod exact;
mod rounded;

#[cfg(feature = "session")]
pub(crate) use exact::{Fraction, Stochastic, exact_star1, interval_search};

use super::fold::for_max;
use super::variant::Variant;
use super::{Best, Found, Observer, Remark, Score, Side, Tree, Valued, Window};
use rounded::{Number, Rounded};
use std::marker::PhantomData;
use std::ops::RangeInclusive;

/// Ballard's Star1: fail-soft alpha-beta that also prunes at chance nodes. The values are signed
/// integers or [`Float`](super::Float)s, and means round just as in [`minimax`](super::minimax).
///
/// Every node must be worth something within `bounds`, or the result may be wrong. That includes a
/// player without a move, who has an infinite loss. The tighter the bounds, the more is pruned.
///
/// It generates all outcomes of a chance node at once, and averages them anew after each one read.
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
/// assert_eq!((best.value, best.choice, counts.leaves), (5, Some(0), 2)); // of 7
/// ```
pub fn star1<T: Tree<Value: Number>>(
    tree: &T,
    bounds: RangeInclusive<T::Value>,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    let bounds = &bounds.into_inner();
    let star1 = Star1::<_, Rounded<_>> { bounds, skips_impossible: false, average: PhantomData };
    for_max(0, tree, window, observer, &star1)
}

/// The arithmetic of one chance node, whose outcomes are read in order. Values are MAX's.
trait Average<T: Tree<Value: Score>>: Sized {
    fn new(tree: &T, outcomes: &[T], bounds: &(T::Value, T::Value)) -> Result<Self, T::Error>;

    /// Whether outcome `index` has probability 0.
    fn is_impossible(&self, index: usize) -> bool;

    /// The least and the most that the average can still come to.
    fn range(&self) -> Window<T::Value>;

    /// Turns to outcome `index`, and gives the values of it that can keep the average in `window`.
    fn begin(&mut self, index: usize, window: &Window<T::Value>) -> Window<T::Value>;

    /// Takes in the value of outcome `index`.
    fn add(&mut self, index: usize, value: T::Value);

    /// Whether the value just added, found in `inner`, is a mere bound that settles nothing.
    fn needs_more(&self, index: usize, inner: &Window<T::Value>, window: &Window<T::Value>)
    -> bool;

    /// The average, once every outcome is in.
    fn finish(self, tree: &T) -> Valued<T>;
}

struct Star1<'a, S, A> {
    bounds: &'a (S, S),
    /// Whether an outcome of probability 0 is left unread.
    skips_impossible: bool,
    average: PhantomData<A>,
}

impl<T: Tree<Value: Score>, O: Observer<T>, A: Average<T>> Variant<T, O>
    for Star1<'_, T::Value, A>
{
    fn average(
        &self,
        tree: &T,
        outcomes: impl Iterator<Item = T>,
        side: Side,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> Valued<T> {
        let outcomes: Vec<T> = outcomes.collect();
        Ok(side.view(narrow(tree, &outcomes, self, &window.clone().view(side), observer)?))
    }
}

/// Narrows the range of the average with each outcome, until it leaves MAX's window.
///
/// The observer's `update` gets that range in place of a window.
fn narrow<T: Tree<Value: Score>, A: Average<T>>(
    tree: &T,
    outcomes: &[T],
    star1: &Star1<T::Value, A>,
    window: &Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Valued<T> {
    let verdict = |range: &Window<T::Value>| {
        if window.is_closed_by(&range.alpha) {
            return Some(range.alpha.clone());
        }
        falls_short(&range.beta, window).then(|| range.beta.clone())
    };
    let mut average = A::new(tree, outcomes, star1.bounds)?;
    let (mut range, mut skipped) = (average.range(), outcomes.len());
    for (index, outcome) in outcomes.iter().enumerate() {
        if average.is_impossible(index) && star1.skips_impossible {
            continue;
        }
        if let Some(bound) = verdict(&range) {
            observer.cutoff((skipped, Some(skipped)));
            return Ok(bound);
        }
        let inner = average.begin(index, window);
        average.add(index, for_max(index, outcome, inner.clone(), observer, star1)?.value);
        if average.needs_more(index, &inner, window) {
            observer.remark(Remark::Again);
            let full = Window::full().with_cut(window.cut);
            average.add(index, for_max(index, outcome, full, observer, star1)?.value);
        }
        (range, skipped) = (average.range(), skipped - 1);
        observer.update(index, Side::Max, &Best::given(range.alpha.clone()), Some(&range));
    }
    if skipped > 0 {
        observer.remark(Remark::Impossible);
        observer.cutoff((skipped, Some(skipped)));
    }
    average.finish(tree)
}

/// Whether `value` is so low that MAX will not come here.
fn falls_short<S: Score>(value: &S, window: &Window<S>) -> bool {
    window.clone().negate().is_closed_by(&value.clone().negate())
}
