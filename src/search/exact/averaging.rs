//! The exact value of a chance node, for scores and payoffs alike.

use super::{Ratio, WeightedSum};
use crate::search::{Tree, Value};

pub(super) type Weight<T> = <<T as Tree>::Value as Value>::Weight;

/// What can be reported as a value of type `V`: such a value itself, or an [`Unrounded`] one.
pub(in crate::search) trait Roundable<V> {
    /// The value rounded once.
    fn as_rounded(&self) -> &V;

    /// Whether rounding loses something.
    fn is_fraction(&self) -> bool;
}

impl<V> Roundable<V> for V {
    #[inline]
    fn as_rounded(&self) -> &V {
        self
    }

    #[inline]
    fn is_fraction(&self) -> bool {
        false
    }
}

/// A value of type `V`, or a mean of such values with nothing rounded.
pub(in crate::search) trait Unrounded<V: Value>:
    Value<Player = V::Player, Weight = V::Weight> + From<V> + Roundable<V>
{
    /// The value with these exact entries.
    fn from_entries(entries: &[Ratio]) -> Self;

    /// The exact value of one entry.
    fn exact_entry(&self, entry: usize) -> Ratio;
}

/// The weighted average of `outcomes`.
pub(super) fn mean_of<V: Value, X: Unrounded<V>>(
    outcomes: impl Iterator<Item = (V::Weight, X)>,
) -> X {
    if const { !V::ROUNDS } {
        let rounded = outcomes.map(|(weight, value)| (weight, value.as_rounded().clone()));
        return V::mean(rounded).into();
    }
    let mut sums = V::per_entry(|_| WeightedSum::default());
    for (weight, value) in outcomes {
        add(sums.as_mut(), V::to_odds(&weight), |entry| value.exact_entry(entry));
    }
    X::from_entries(V::per_entry(|entry| sums.as_ref()[entry].mean()).as_ref())
}

/// The value of the chance node `tree`, from the weight and the value of each outcome.
///
/// [`Tree::mean`] is asked too, with the rounded outcomes, since it may fail. If it follows a rule
/// of its own, so that its result is not the rounded mean of those, that result stands.
pub(in crate::search) fn mean<T: Tree, X: Unrounded<T::Value>>(
    tree: &T,
    outcomes: impl Iterator<Item = (Weight<T>, X)>,
) -> Result<X, T::Error> {
    if const { !T::Value::ROUNDS } {
        let rounded = outcomes.map(|(weight, value)| (weight, value.as_rounded().clone()));
        return tree.mean(rounded).map(X::from);
    }
    let mut rounded_sums = T::Value::per_entry(|_| WeightedSum::default());
    let mut exact_sums = T::Value::per_entry(|_| WeightedSum::default());
    let mut has_fractions = false;
    let declared = tree.mean(outcomes.map(|(weight, value)| {
        let odds = T::Value::to_odds(&weight);
        // The two sums are the same until an outcome is a fraction.
        if !has_fractions && value.is_fraction() {
            has_fractions = true;
            exact_sums.as_mut().clone_from_slice(rounded_sums.as_ref());
        }
        if has_fractions {
            add(exact_sums.as_mut(), odds, |entry| value.exact_entry(entry));
        }
        add(rounded_sums.as_mut(), odds, |entry| value.as_rounded().to_ratio(entry));
        (weight, value.as_rounded().clone())
    }))?;
    if !has_fractions && is_whole_mean(rounded_sums.as_ref(), &declared) {
        return Ok(declared.into());
    }
    Ok(refine(declared, rounded_sums.as_ref(), has_fractions.then_some(exact_sums.as_ref())))
}

/// A mean in the tree's own type.
pub(super) struct RoundedMean<V> {
    pub value: V,
    /// Whether [`mean`] would give the same.
    pub is_exact: bool,
}

/// The tree's own mean of outcomes that are no fractions.
#[inline]
pub(super) fn rounded_mean<T: Tree, X: Unrounded<T::Value>>(
    tree: &T,
    outcomes: impl Iterator<Item = (Weight<T>, T::Value)>,
) -> Result<RoundedMean<T::Value>, T::Error> {
    let mut sums = T::Value::per_entry(|_| WeightedSum::default());
    let declared = tree.mean(outcomes.inspect(|(weight, value)| {
        add(sums.as_mut(), T::Value::to_odds(weight), |entry| value.to_ratio(entry));
    }))?;
    let is_exact = is_whole_mean(sums.as_ref(), &declared)
        || !refine::<_, X>(declared.clone(), sums.as_ref(), None).is_fraction();
    Ok(RoundedMean { value: declared, is_exact })
}

/// Adds one outcome to the sum of each entry.
#[inline]
fn add(sums: &mut [WeightedSum], odds: u32, ratio_of: impl Fn(usize) -> Ratio) {
    for (entry, sum) in sums.iter_mut().enumerate() {
        sum.add(odds, &ratio_of(entry));
    }
}

#[inline]
fn is_whole_mean<V: Value>(sums: &[WeightedSum], value: &V) -> bool {
    sums.iter().enumerate().all(|(entry, sum)| sum.has_whole_mean(&value.to_ratio(entry)))
}

/// The exact mean, unless the tree has `declared` something other than the rounded one.
/// `exact_sums` is `None` where it is the same as `rounded_sums`.
#[inline(never)]
fn refine<V: Value, X: Unrounded<V>>(
    declared: V,
    rounded_sums: &[WeightedSum],
    exact_sums: Option<&[WeightedSum]>,
) -> X {
    let means = V::per_entry(|entry| rounded_sums[entry].mean());
    let usual = V::from_ratios(means.as_ref());
    if (0..rounded_sums.len()).any(|entry| usual.to_ratio(entry) != declared.to_ratio(entry)) {
        return declared.into();
    }
    match exact_sums {
        Some(sums) => X::from_entries(V::per_entry(|entry| sums[entry].mean()).as_ref()),
        None => X::from_entries(means.as_ref()),
    }
}
