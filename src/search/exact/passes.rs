//! Running a search in whole values, and again in fractions if it needs them.

use super::arithmetic::WholeError;
use super::averaging::Unrounded;
use super::relay::{RelayAll, RelayFromFraction, relay_all};
use super::{Fractions, Lifted, Whole};
use crate::search::{Best, SearchResult, Tree};

/// Runs a search so that no mean is rounded but the one that it reports.
///
/// `exactly!(T, X, |tree, observer| search)` takes the variables `tree`, of type `&T`, and
/// `observer`. `X` is [`Exact`](super::Exact) or [`ExactPayoff`](super::ExactPayoff). It is a macro
/// because the search is compiled once for each arithmetic, and a closure cannot be generic.
macro_rules! exactly {
    ($Tree:ty, $Exact:ident, |$tree:ident, $observer:ident| $search:expr) => {
        if const { <$Tree>::MAY_ROUND } && !$tree.has_whole_means(None) {
            $crate::search::exact::in_two_passes::<$Tree, $Exact<_>, _>(
                $tree,
                $observer,
                |$tree, $observer| $search,
                |$tree, $observer| $search,
            )
        } else {
            $search
        }
    };
}

pub(in crate::search) use exactly;

/// The result of `first`, unless it meets a fraction. Then it is that of `second`, which must be
/// the same search. The observer hears each step once.
#[inline]
pub(in crate::search) fn in_two_passes<'t, T: Tree, X: Unrounded<T::Value>, O>(
    tree: &'t T,
    observer: &mut O,
    first: impl FnOnce(
        &Lifted<'t, T, Whole<X>>,
        &mut RelayAll<O>,
    ) -> Result<Best<T::Value>, WholeError<T::Error>>,
    second: impl FnOnce(
        &Lifted<'t, T, Fractions<X>>,
        &mut RelayFromFraction<O>,
    ) -> Result<Best<X>, T::Error>,
) -> SearchResult<T> {
    match first(&Lifted::new(tree), relay_all(observer)) {
        Ok(best) => Ok(best),
        Err(WholeError::Failed(error)) => Err(error),
        Err(WholeError::Fraction) => {
            let best = second(&Lifted::new(tree), &mut RelayFromFraction::new(observer))?;
            Ok(best.map(|value| value.as_rounded().clone()))
        }
    }
}
