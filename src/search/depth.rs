//! How a depth limit runs out.

/// The plies that a search has left at a node. `None` is no limit.
pub(crate) trait Depth: Copy {
    /// What is left for the children of the node: one ply less, unless the node is free.
    fn below(self, is_free: impl FnOnce() -> bool) -> Self;
}

impl Depth for u32 {
    #[inline]
    fn below(self, is_free: impl FnOnce() -> bool) -> u32 {
        self.saturating_sub(u32::from(!is_free()))
    }
}

impl Depth for Option<u32> {
    #[inline]
    fn below(self, is_free: impl FnOnce() -> bool) -> Self {
        self.map(|depth| depth.below(is_free))
    }
}
