//! The one difference between solving and deepening: whether depth runs out.

use crate::search::{Depth, Estimate, Tree};

pub(super) trait Horizon<T: Tree> {
    const IS_LIMITED: bool;

    /// The depth that is left for the children of `node`.
    fn below(node: &T, depth: u32) -> u32;

    /// The estimate of `node`, where no depth is left.
    fn estimate(node: &T) -> Result<T::Value, T::Error>;
}

/// Depth is `u32::MAX` all the way down.
pub(super) struct Unlimited;

impl<T: Tree> Horizon<T> for Unlimited {
    const IS_LIMITED: bool = false;

    #[inline(always)]
    fn below(_: &T, _: u32) -> u32 {
        u32::MAX
    }

    fn estimate(_: &T) -> Result<T::Value, T::Error> {
        unreachable!("unlimited depth does not run out")
    }
}

/// Depth runs out as it does under a [`Limit`](crate::search::Limit).
pub(super) struct Limited;

impl<T: Estimate> Horizon<T> for Limited {
    const IS_LIMITED: bool = true;

    #[inline(always)]
    fn below(node: &T, depth: u32) -> u32 {
        depth.below(|| node.is_free())
    }

    #[inline(always)]
    fn estimate(node: &T) -> Result<T::Value, T::Error> {
        node.estimate()
    }
}
