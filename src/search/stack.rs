//! How much of the stack is left, so that a deep search can stop before it overflows.

/// Kept free for the frames between two checks, and for the game's own code.
const MARGIN: usize = if cfg!(debug_assertions) { 256 << 10 } else { 64 << 10 };

/// Whether another ply might overflow the stack.
#[inline(never)]
pub(super) fn is_stack_low() -> bool {
    remaining_stack().is_some_and(|bytes| bytes < MARGIN)
}

/// WebAssembly keeps its calls on a stack of the host's, which a program cannot measure.
#[cfg(target_family = "wasm")]
fn remaining_stack() -> Option<usize> {
    None
}

// A session runs its searches on stacks that `stacker` allocates, and only `stacker` knows where
// those end.
#[cfg(all(not(target_family = "wasm"), feature = "session"))]
use stacker::remaining_stack;

#[cfg(all(not(target_family = "wasm"), not(feature = "session")))]
use thread::remaining_stack;

/// The stack that the operating system gave to this thread. It grows towards lower addresses.
#[cfg(all(not(target_family = "wasm"), any(test, not(feature = "session"))))]
mod thread {
    use std::ops::Range;

    /// Where the system does not tell, so many bytes are taken to be free at the first check.
    /// Rust gives a new thread four times as much.
    const ASSUMED_FREE: usize = 512 << 10;

    thread_local! {
        static ADDRESSES: Range<usize> = ask_system().unwrap_or_else(assumed_addresses);
    }

    /// The bytes that are left. They are unknown on any other stack, such as a coroutine's.
    pub fn remaining_stack() -> Option<usize> {
        let here = current_address();
        ADDRESSES.with(|stack| stack.contains(&here).then(|| here - stack.start))
    }

    /// An address near the top of the stack.
    fn current_address() -> usize {
        let local = 0_u8;
        std::hint::black_box(&raw const local).addr()
    }

    fn assumed_addresses() -> Range<usize> {
        current_address().saturating_sub(ASSUMED_FREE)..usize::MAX
    }

    #[cfg(any(target_os = "linux", target_os = "android"))]
    #[allow(unsafe_code, reason = "the standard library does not tell where a stack lies")]
    fn ask_system() -> Option<Range<usize>> {
        let mut storage = std::mem::MaybeUninit::<libc::pthread_attr_t>::uninit();
        let attributes = storage.as_mut_ptr();
        // SAFETY: the calling thread is alive, and `attributes` has room for what is written.
        if unsafe { libc::pthread_getattr_np(libc::pthread_self(), attributes) } != 0 {
            return None;
        }
        let mut lowest = std::ptr::null_mut();
        let mut size = 0;
        // SAFETY: the call above initialised `attributes`, and the other two point to locals.
        let status =
            unsafe { libc::pthread_attr_getstack(attributes, &raw mut lowest, &raw mut size) };
        // SAFETY: `attributes` is initialised, and is not used again.
        unsafe { libc::pthread_attr_destroy(attributes) };
        (status == 0).then(|| lowest.addr()..lowest.addr() + size)
    }

    #[cfg(target_os = "macos")]
    #[allow(unsafe_code, reason = "the standard library does not tell where a stack lies")]
    fn ask_system() -> Option<Range<usize>> {
        // SAFETY: this only reads the record of the calling thread, which is alive.
        let end = unsafe { libc::pthread_get_stackaddr_np(libc::pthread_self()) }.addr();
        // SAFETY: the same holds here.
        let size = unsafe { libc::pthread_get_stacksize_np(libc::pthread_self()) };
        Some(end.checked_sub(size)?..end)
    }

    #[cfg(windows)]
    #[allow(unsafe_code, reason = "the standard library does not tell where a stack lies")]
    fn ask_system() -> Option<Range<usize>> {
        /// The lowest pages are guard pages, and room for the handler of an overflow.
        const RESERVED: usize = 32 << 10;

        // SAFETY: this is the signature in `processthreadsapi.h`, since Windows 8.
        #[link(name = "kernel32")]
        unsafe extern "system" {
            fn GetCurrentThreadStackLimits(low: *mut usize, high: *mut usize);
        }

        let mut low = 0;
        let mut high = 0;
        // SAFETY: both pointers are to locals, and the function does nothing but write to them.
        unsafe { GetCurrentThreadStackLimits(&raw mut low, &raw mut high) };
        Some(low.checked_add(RESERVED)?..high)
    }

    #[cfg(not(any(target_os = "linux", target_os = "android", target_os = "macos", windows)))]
    fn ask_system() -> Option<Range<usize>> {
        None
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        #[cfg(any(target_os = "linux", target_os = "android", target_os = "macos", windows))]
        fn a_new_thread_has_about_the_stack_that_it_asked_for() {
            for size in [1 << 20, 64 << 20] {
                let thread = std::thread::Builder::new().stack_size(size).spawn(remaining_stack);
                let remaining = thread.unwrap().join().unwrap().unwrap();
                // The system may hand out a larger stack that an earlier thread has left.
                assert!((size - (128 << 10)..=4 * size).contains(&remaining), "{remaining}");
            }
        }

        #[test]
        fn the_assumed_stack_starts_a_fixed_way_below_the_first_check() {
            let free = current_address() - assumed_addresses().start;
            assert!(free.abs_diff(ASSUMED_FREE) < 4096);
        }
    }
}
