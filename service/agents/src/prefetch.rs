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

/// Asks for only the line that an item starts in.
#[inline(always)]
pub(crate) fn prefetch_start<T>(item: &T) {
    prefetch_line(std::ptr::from_ref(item).cast());
}

/// Asks for whatever comes [`AHEAD`] places after an item of an array.
#[inline(always)]
pub(crate) fn prefetch_after<T>(item: &T) {
    prefetch_at(std::ptr::from_ref(item).wrapping_add(AHEAD));
}

#[inline(always)]
fn prefetch_at<T>(item: *const T) {
    let (start, size) = (item.cast::<i8>(), size_of::<T>());
    for line in 0..size.div_ceil(CACHE_LINE) {
        prefetch_line(start.wrapping_add(line * CACHE_LINE));
    }
    // An item that need not start a line may reach into one more.
    if align_of::<T>() < CACHE_LINE {
        prefetch_line(start.wrapping_add(size - 1));
    }
}

#[inline(always)]
fn prefetch_line(_byte: *const i8) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 has the instruction, which reads nothing and cannot fault at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_byte, std::arch::x86_64::_MM_HINT_T0);
    }
}
