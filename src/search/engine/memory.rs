//! Two hints to the machine about a large table. Neither changes what any memory holds.

/// Starts loading `item` into the cache.
#[inline]
#[allow(unsafe_code, unused_variables)]
pub(super) fn prefetch<T>(item: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
}

/// Asks for huge pages, without which nearly every probe of a large table also misses the TLB.
#[allow(unsafe_code, unused_variables)]
pub(super) fn prefer_huge_pages<T>(memory: &mut [std::mem::MaybeUninit<T>]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skip = start.align_offset(HUGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skip) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies within `memory`, and this advice leaves its contents alone.
            unsafe { libc::madvise(start.add(skip).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
}
