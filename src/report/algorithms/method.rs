//! How a row of the table runs its search.
//!
//! A search is generic over its tree, and a row holds plain function pointers. The macros here
//! write those pointers, one for each type of tree that the search is run on.

use crate::base::Fault;
use crate::report::job::SearchJob;
use crate::report::sweep::{SweptNode, SweptValue};
use crate::report::{Options, Report};
use crate::search::Window;
use crate::search::watched::clamped;

type RunFn = fn(&SearchJob) -> Result<Report, Fault>;

type SweepFn = fn(&SweptNode, Window<SweptValue>, &Options) -> Result<SweptValue, Fault>;

#[derive(Clone, Copy)]
pub(in crate::report) struct Method {
    pub family: AlgorithmFamily,
    pub run: RunFn,
    /// The same search on a tree with an unknown leaf, if `what-if` can follow it.
    pub sweep: Option<SweepFn>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AlgorithmFamily {
    /// MAX and MIN, and perhaps chance.
    TwoSided,
    /// Several players, each with an entry in the payoffs.
    Players,
    /// The engine, which tells no observer of its steps.
    Engine,
}

impl Method {
    /// Plain alpha-beta under `:fail :clamped`. It needs no speed, so it has no fast paths.
    pub const CLAMPED: Method = Method::two_sided(
        |job| job.on_view(|root, recorder| clamped(root, job.options.window(), recorder)),
        |root, window, _| Ok(clamped(root, window, &mut ())?.value),
    );

    pub const fn two_sided(run: RunFn, sweep: SweepFn) -> Method {
        Method { family: AlgorithmFamily::TwoSided, run, sweep: Some(sweep) }
    }

    /// A search of two sides, to one depth after another.
    pub const fn deepening(run: RunFn) -> Method {
        Method { family: AlgorithmFamily::TwoSided, run, sweep: None }
    }

    pub const fn players(run: RunFn) -> Method {
        Method { family: AlgorithmFamily::Players, run, sweep: None }
    }

    pub const fn engine(run: RunFn) -> Method {
        Method { family: AlgorithmFamily::Engine, run, sweep: None }
    }
}

/// The method of `$search(root, window, observer)`, which takes any tree of two sides.
macro_rules! two_sided {
    ($search:expr) => {{
        use crate::report::job::{JobResult, TwoSidedSearch};
        use crate::search::{Observer, Score, Tree, Window};

        struct ThisSearch;

        impl TwoSidedSearch for ThisSearch {
            #[allow(clippy::redundant_closure_call)]
            fn search<T: Tree<Value: Score + Default>>(
                root: &T,
                window: Window<T::Value>,
                observer: &mut impl Observer<T>,
            ) -> JobResult<T> {
                $search(root, window, observer)
            }
        }

        Method::two_sided(
            |job| job.two_sided::<ThisSearch>(),
            |root, window, _| Ok(ThisSearch::search(root, window, &mut ())?.value),
        )
    }};
}

/// The method of `$search(root, bounds, window, observer)`, which prunes by the bounds on the
/// leaves. `$bounds` takes those from the options.
macro_rules! bounded {
    ($search:ident, $bounds:expr) => {{
        use crate::base::{Fault, Num};

        const BOUNDS: fn(&Options) -> Result<(Num, Num), Fault> = $bounds;

        Method::two_sided(
            |job| {
                let bounds = BOUNDS(&job.options)?;
                job.on_view(|root, recorder| $search(root, &bounds, job.options.window(), recorder))
            },
            |root, window, options| {
                let (low, high) = BOUNDS(options)?;
                Ok($search(root, &(low.into(), high.into()), window, &mut ())?.value)
            },
        )
    }};
}

pub(super) use {bounded, two_sided};
