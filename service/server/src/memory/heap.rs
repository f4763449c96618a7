//! Counts every allocation, for the process and for the job that makes it.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::{Cell, OnceCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use mimalloc::MiMalloc;

/// A thread counts this much by itself before it touches the shared totals.
const BATCH: isize = 64 << 10;

/// Giving memory back to the system costs page faults later, so it is never done for less than this.
const LEAST_PURGE: isize = 16 << 20;

static ALLOCATED: AtomicIsize = AtomicIsize::new(0);
static RESERVED: AtomicIsize = AtomicIsize::new(0);
/// Since the last purge. mimalloc keeps freed memory resident for a second, in case it is wanted again.
static FREED: AtomicIsize = AtomicIsize::new(0);
static PURGE_ABOVE: AtomicIsize = AtomicIsize::new(isize::MAX);

#[allow(unsafe_code)]
unsafe extern "C" {
    /// mimalloc's own, which its crate links in.
    safe fn mi_collect(force: bool);
}

thread_local! {
    static TALLY: Tally = const { Tally { pending: Cell::new(0), flushed: Cell::new(0), usage: OnceCell::new() } };
}

/// The bytes on the heap.
pub fn allocated() -> usize {
    ALLOCATED.load(Relaxed).max(0) as usize
}

/// Those, and the bytes that jobs have reserved.
pub(super) fn in_use() -> usize {
    (ALLOCATED.load(Relaxed) + RESERVED.load(Relaxed)).max(0) as usize
}

/// Has freed memory given back to the system at once, whenever it and the heap may come to more than this.
pub(super) fn purge_above(bytes: usize) {
    PURGE_ABOVE.store(bytes as isize, Relaxed);
}

/// Runs something, and also gives the bytes by which it grew the heap.
pub(super) fn growth_of<T>(action: impl FnOnce() -> T) -> (T, isize) {
    let total = || TALLY.with(|tally| tally.flushed.get().wrapping_add(tally.pending.get()));
    let before = total();
    (action(), total().wrapping_sub(before))
}

/// What some threads have allocated between them, less what they have freed.
#[derive(Default)]
pub(super) struct Usage {
    allocated: AtomicIsize,
    /// Counts as in use already, and shrinks as the threads allocate.
    reserved: AtomicIsize,
}

impl Usage {
    /// Counts the calling thread in, for the rest of its life.
    pub fn add_thread(self: &Arc<Self>) {
        TALLY.with(|tally| drop(tally.usage.set(Arc::clone(self))));
    }

    pub fn bytes(&self) -> usize {
        (self.allocated.load(Relaxed).max(0) + self.reserved.load(Relaxed)) as usize
    }

    /// Replaces what is left of the last reservation.
    pub fn reserve(&self, bytes: usize) {
        if bytes > 0 || self.reserved.load(Relaxed) > 0 {
            let bytes = bytes as isize;
            RESERVED.fetch_add(bytes - self.reserved.swap(bytes, Relaxed), Relaxed);
        }
    }

    pub fn reset(&self) {
        self.reserve(0);
        self.allocated.store(0, Relaxed);
    }

    /// Runs something that frees others' memory, which is not to this usage's credit.
    pub fn excluding(&self, action: impl FnOnce()) {
        let before = self.allocated.load(Relaxed);
        action();
        self.allocated.fetch_max(before, Relaxed);
    }

    fn add(&self, bytes: isize) {
        self.allocated.fetch_add(bytes, Relaxed);
        let draw = |reserved: isize| (bytes > 0 && reserved > 0).then(|| (reserved - bytes).max(0));
        if let Ok(reserved) = self.reserved.fetch_update(Relaxed, Relaxed, draw) {
            RESERVED.fetch_sub(reserved.min(bytes), Relaxed);
        }
    }
}

struct Tally {
    pending: Cell<isize>,
    flushed: Cell<isize>,
    usage: OnceCell<Arc<Usage>>,
}

impl Tally {
    #[cold]
    fn flush(&self) {
        let bytes = self.pending.take();
        self.flushed.set(self.flushed.get().wrapping_add(bytes));
        let allocated = ALLOCATED.fetch_add(bytes, Relaxed) + bytes;
        self.usage.get().inspect(|usage| usage.add(bytes));
        let freed = if bytes < 0 { FREED.fetch_sub(bytes, Relaxed) - bytes } else { FREED.load(Relaxed) };
        if freed >= LEAST_PURGE && allocated + freed > PURGE_ABOVE.load(Relaxed) {
            FREED.store(0, Relaxed);
            mi_collect(true);
        }
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        self.flush();
    }
}

#[inline(always)]
fn count(bytes: isize) {
    let counted = TALLY.try_with(|tally| {
        let pending = tally.pending.get() + bytes;
        tally.pending.set(pending);
        if pending.abs() >= BATCH {
            tally.flush();
        }
    });
    if counted.is_err() {
        ALLOCATED.fetch_add(bytes, Relaxed);
    }
}

/// mimalloc, as the system's allocator took an eighth of a busy server's time.
pub struct CountingAllocator;

// SAFETY: every call goes to mimalloc unchanged, and counting neither allocates nor unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { MiMalloc.alloc(layout) }, layout.size() as isize)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { MiMalloc.alloc_zeroed(layout) }, layout.size() as isize)
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let resized = counted(unsafe { MiMalloc.realloc(block, layout, size) }, size as isize);
        counted(resized, -(layout.size() as isize))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) };
        count(-(layout.size() as isize));
    }
}

#[inline(always)]
fn counted(block: *mut u8, growth: isize) -> *mut u8 {
    if block as usize != 0 {
        count(growth);
    }
    block
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    #[test]
    fn an_allocation_draws_on_the_reservation_and_a_free_gives_it_back() {
        let (usage, megabytes) = (Arc::<Usage>::default(), |usage: &Usage| (usage.bytes() + (1 << 19)) >> 20);
        usage.add_thread();
        usage.reserve(8 << 20);
        let block = black_box(vec![0_u8; 5 << 20]);
        assert_eq!(megabytes(&usage), 8);
        usage.reserve(0);
        assert_eq!(megabytes(&usage), 5);
        drop(block);
        assert_eq!(megabytes(&usage), 0);
    }
}
