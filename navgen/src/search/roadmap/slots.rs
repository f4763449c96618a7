//! A table that threads fill in as they go, and read without a lock. It takes memory only near what it holds.

use std::array::from_fn;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PAGE: usize = 32;

type Page<T> = OnceLock<Box<[OnceLock<T>; PAGE]>>;

/// A value for any number, each set once.
pub(super) struct Slots<T> {
    /// Each has twice the pages of the one before.
    volumes: [OnceLock<Box<[Page<T>]>>; u32::BITS as usize],
    bytes: AtomicUsize,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { volumes: from_fn(|_| OnceLock::new()), bytes: AtomicUsize::new(0) }
    }
}

/// The volume, the page in that, and the place on that.
#[inline(always)]
fn address(number: usize) -> [usize; 3] {
    let page = number / PAGE + 1;
    [page.ilog2() as usize, page - (1 << page.ilog2()), number % PAGE]
}

impl<T> Slots<T> {
    #[inline(always)]
    pub fn get(&self, number: usize) -> Option<&T> {
        let [volume, page, place] = address(number);
        self.volumes[volume].get()?[page].get()?[place].get()
    }

    /// The value for a number. `make` gives it if there is none yet, with the bytes that it holds on the heap.
    #[inline(always)]
    pub fn get_or_make(&self, number: usize, make: impl FnOnce() -> (T, usize)) -> &T {
        self.get(number).unwrap_or_else(|| self.make(number, make))
    }

    /// Threads that want the same at once each make it, so that none waits for another.
    #[cold]
    #[inline(never)]
    fn make(&self, number: usize, make: impl FnOnce() -> (T, usize)) -> &T {
        let ([volume, page, place], (value, bytes)) = (address(number), make());
        let count = |bytes: usize| _ = self.bytes.fetch_add(bytes, Relaxed);
        let pages = self.volumes[volume].get_or_init(|| {
            count(size_of::<Page<T>>() << volume);
            (0..1_usize << volume).map(|_| OnceLock::new()).collect()
        });
        let page = pages[page].get_or_init(|| {
            count(PAGE * size_of::<OnceLock<T>>());
            Box::new(from_fn(|_| OnceLock::new()))
        });
        page[place].get_or_init(|| {
            count(bytes);
            value
        })
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.bytes.load(Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_keeps_its_first_value_and_the_others_have_none() {
        let slots = Slots::default();
        for round in 0..2 {
            (0..5000).step_by(3).for_each(|number| _ = slots.get_or_make(number, || (number + round, 0)));
        }
        assert!((0..6000).all(|number| slots.get(number) == Some(&number).filter(|&&it| it < 5000 && it % 3 == 0)));
    }
}
