//! Counts which search answered each path. One gives way to another in silence, so only this shows an idle index.

use std::sync::atomic::{AtomicU64, Ordering};

/// A kind of search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Method {
    Index,
    Polyanya,
    Weighted,
    #[default]
    AStar,
    Roadmap,
}

/// In the order of [`Method`].
const NAMES: [&str; 5] = ["index", "polyanya", "weighted", "astar", "roadmap"];

static PROCESS: Counters = Counters([const { AtomicU64::new(0) }; NAMES.len()]);

/// How many answers of [`World::path`](crate::World::path) and [`World::paths`](crate::World::paths) each search gave.
/// A query whose end is blocked needs no search, and is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchCounts([u64; NAMES.len()]);

impl SearchCounts {
    /// Each search's name and count: `index`, `polyanya` (exact, with no index), `weighted` (terrain), `astar` (on
    /// any graph) and `roadmap` (where there is one, and the index cannot answer).
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        NAMES.into_iter().zip(self.0)
    }

    pub(crate) fn add(&mut self, method: Method) {
        self.0[method as usize] += 1;
    }
}

/// The counts of every world in this process, since it started.
pub fn searches() -> SearchCounts {
    PROCESS.read()
}

/// Counts that threads share.
#[derive(Default)]
pub(crate) struct Counters([AtomicU64; NAMES.len()]);

impl Counters {
    /// Adds to these and to the process's.
    #[inline]
    pub fn record(&self, counts: SearchCounts) {
        counts.0.into_iter().enumerate().filter(|it| it.1 > 0).for_each(|(method, count)| self.add(method, count));
    }

    #[inline]
    pub fn record_one(&self, method: Method) {
        self.add(method as usize, 1);
    }

    #[inline]
    fn add(&self, method: usize, count: u64) {
        self.0[method].fetch_add(count, Ordering::Relaxed);
        PROCESS.0[method].fetch_add(count, Ordering::Relaxed);
    }

    pub fn read(&self) -> SearchCounts {
        SearchCounts(self.0.each_ref().map(|count| count.load(Ordering::Relaxed)))
    }
}
