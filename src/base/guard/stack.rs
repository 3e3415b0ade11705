//! The stack that deep recursion runs on. A browser's cannot be measured or grown, so there the
//! host's limits alone keep within it.

pub use system::{deeper, has_stack, with_stack};

/// Address space for the stack; pages cost memory only once they are touched.
#[cfg(not(target_family = "wasm"))]
pub const STACK: usize = if cfg!(debug_assertions) { 1024 << 20 } else { 256 << 20 };

#[cfg(not(target_family = "wasm"))]
mod system {
    use super::STACK;
    use std::cell::Cell;

    thread_local! {
        /// Kept free for the code between two checks, and 0 outside [`with_stack`].
        static RESERVE: Cell<usize> = const { Cell::new(0) };
    }

    /// Whether there is memory for a stack of `size` bytes, and some to spare.
    fn can_reserve(size: usize) -> bool {
        let mut both = Vec::<u8>::new();
        std::hint::black_box(&mut both).try_reserve(size + (256 << 20).min(size)).is_ok()
    }

    /// Runs `work` on a stack that is large enough for the limits on depth. If memory is short, the
    /// stack is smaller, so that there is room for the heap too.
    pub fn with_stack<R>(work: impl FnOnce() -> R) -> R {
        if RESERVE.get() > 0 {
            return work();
        }
        let size = (0..8)
            .map(|halvings| STACK >> halvings)
            .find(|size| can_reserve(*size))
            .unwrap_or(STACK >> 8);
        let _restore = super::super::set(&RESERVE, size / 8);
        stacker::maybe_grow(size - size / 8, size, work)
    }

    /// For recursion that has no way to fail: grows the stack when it runs low.
    pub fn deeper<R>(work: impl FnOnce() -> R) -> R {
        stacker::maybe_grow(256 << 10, 16 << 20, work)
    }

    /// For recursion that may give up without an error: whether it can go deeper.
    #[inline]
    pub fn has_stack() -> bool {
        stacker::remaining_stack().is_none_or(|left| left >= RESERVE.get())
    }
}

#[cfg(target_family = "wasm")]
mod system {
    pub use self::with_stack as deeper;

    pub fn with_stack<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    pub fn has_stack() -> bool {
        true
    }
}
