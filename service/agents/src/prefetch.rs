//! Asks for memory before it is read. An agent's parts are too large for the processor to foresee, and a large crowd
//! would otherwise wait for them for a third of its tick.

/// How many agents ahead a pass asks.
pub(crate) const AHEAD: usize = 6;
const CACHE_LINE: usize = 64;

/// Asks for an item.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    prefetch_at(std::ptr::from_ref(item));
}

/// Asks for whatever comes [`AHEAD`] places after an item of an array.
#[inline(always)]
pub(crate) fn prefetch_after<T>(item: &T) {
    prefetch_at(std::ptr::from_ref(item).wrapping_add(AHEAD));
}

#[inline(always)]
fn prefetch_at<T>(item: *const T) {
    // An item need not start a line, so it may reach into one more.
    let offsets = (0..size_of::<T>().div_ceil(CACHE_LINE)).map(|line| line * CACHE_LINE).chain([size_of::<T>() - 1]);
    for _line in offsets.map(|offset| item.cast::<i8>().wrapping_add(offset)) {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        // SAFETY: every x86-64 has the instruction, which reads nothing and cannot fault at any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_line, std::arch::x86_64::_MM_HINT_T0);
        }
    }
}
