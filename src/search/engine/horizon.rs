//! The one difference between solving and deepening: whether depth runs out.

use super::game::Game;
use super::naming::Naming;
use crate::search::{Depth, Estimate};
use std::marker::PhantomData;

/// What stands for a child that has not been entered.
pub(super) type ChildHandle<G, H> = <<H as Horizon<G>>::Naming as Naming<G>>::ChildHandle;

/// What stands for a move in an outcome.
pub(super) type MoveName<G, H> = <<H as Horizon<G>>::Naming as Naming<G>>::Name;

/// The kind of search that a worker is compiled for, so that solving pays nothing for depth.
pub(super) trait Horizon<T: Game> {
    type Naming: Naming<T>;
    const IS_LIMITED: bool;

    /// The depth that is left for the children of `node`.
    fn below(node: &T, depth: u32) -> u32;

    /// The estimate of `node`, where no depth is left.
    fn estimate(node: &T) -> Result<T::Value, T::Error>;
}

/// Depth is `u32::MAX` all the way down.
pub(super) struct NoDepthLimit<N>(PhantomData<N>);

impl<T: Game, N: Naming<T>> Horizon<T> for NoDepthLimit<N> {
    type Naming = N;
    const IS_LIMITED: bool = false;

    #[inline]
    fn below(_: &T, _: u32) -> u32 {
        u32::MAX
    }

    fn estimate(_: &T) -> Result<T::Value, T::Error> {
        unreachable!("unlimited depth does not run out")
    }
}

/// Depth runs out as it does under a [`Limit`](crate::search::Limit).
pub(super) struct DepthLimited<N>(PhantomData<N>);

impl<T: Game + Estimate, N: Naming<T>> Horizon<T> for DepthLimited<N> {
    type Naming = N;
    const IS_LIMITED: bool = true;

    #[inline]
    fn below(node: &T, depth: u32) -> u32 {
        depth.below(|| node.is_free())
    }

    #[inline]
    fn estimate(node: &T) -> Result<T::Value, T::Error> {
        node.estimate()
    }
}
