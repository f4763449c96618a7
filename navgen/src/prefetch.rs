//! Asks the processor for memory that will be read soon. It changes no result.

/// The bytes that are fetched together.
pub const CACHE_LINE: usize = 64;

/// Asks for so many lines, from the one that an item starts in. Any address will do.
#[inline(always)]
pub fn prefetch_lines<T>(item: *const T, lines: usize) {
    for _byte in (0..lines).map(|line| item.cast::<i8>().wrapping_add(line * CACHE_LINE)) {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        // SAFETY: every x86-64 has the instruction, which reads nothing and cannot fault at any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_byte, std::arch::x86_64::_MM_HINT_T0);
        }
    }
}
