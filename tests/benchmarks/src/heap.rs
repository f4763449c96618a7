//! Counts the bytes that Rust code allocates, so that memory figures do not rest on navd's own accounts.

#[cfg(not(feature = "service"))]
use std::alloc::System as Inner;
use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

// The echo that navd is timed against has navd's allocator.
#[cfg(feature = "service")]
use mimalloc::MiMalloc as Inner;

/// The bytes that some work allocated.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Still held at its end.
    pub kept: usize,
    /// The most held at once.
    pub peak: usize,
}

/// The result of `work` and what all threads allocated meanwhile. Counting slows the allocator a little.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    assert!(!COUNTING.swap(true, Relaxed), "measurements cannot be nested");
    let result = work();
    COUNTING.store(false, Relaxed);
    (result, Usage { kept: HELD.load(Relaxed).max(0) as usize, peak: PEAK.load(Relaxed) as usize })
}

static COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

fn count(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

struct Counted;

#[global_allocator]
static ALLOCATOR: Counted = Counted;

// SAFETY: every call is passed unchanged to the inner allocator.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { Inner.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { Inner.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { Inner.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { Inner.dealloc(block, layout) }
    }
}
