//! The one difference between solving and deepening: whether depth runs out.

use super::game::Game;
use super::moves::Naming;
use crate::search::{Depth, Estimate};
use std::marker::PhantomData;

/// What stands for a child that has not been entered.
pub(super) type Seed<G, H> = <<H as Horizon<G>>::Naming as Naming<G>>::Seed;

pub(super) trait Horizon<T: Game> {
    type Naming: Naming<T>;
    const IS_LIMITED: bool;

    /// The depth that is left for the children of `node`.
    fn below(node: &T, depth: u32) -> u32;

    /// The estimate of `node`, where no depth is left.
    fn estimate(node: &T) -> Result<T::Value, T::Error>;
}

/// Depth is `u32::MAX` all the way down.
pub(super) struct Unlimited<N>(PhantomData<N>);

impl<T: Game, N: Naming<T>> Horizon<T> for Unlimited<N> {
    type Naming = N;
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
pub(super) struct Limited<N>(PhantomData<N>);

impl<T: Game + Estimate, N: Naming<T>> Horizon<T> for Limited<N> {
    type Naming = N;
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
