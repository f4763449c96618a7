//! Asks for memory before it is read. An agent's parts are too large for the processor to foresee, and a large crowd
//! would otherwise wait for them for a third of its tick.

use navgen::prefetch::{CACHE_LINE, prefetch_lines};

/// How many agents ahead a pass asks.
pub(crate) const AHEAD: usize = 6;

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
    prefetch_lines(item, size_of::<T>().div_ceil(CACHE_LINE));
    // An item that need not start a line may reach into one more.
    if align_of::<T>() < CACHE_LINE {
        prefetch_lines(item.wrapping_byte_add(size_of::<T>() - 1), 1);
    }
}
