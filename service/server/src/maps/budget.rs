//! Holding what is kept to `--memory`: maps that nothing uses leave first, and then new work is refused.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Maps;
use crate::metrics::METRICS;
use crate::operations::{Code, Result};

/// A map that was used this lately is no candidate for the background's trimming.
const RECENT: Duration = Duration::from_secs(5);

impl Maps {
    /// Evicts maps until `bytes` more fit the budget.
    pub fn make_room(&self, bytes: usize) -> Result<()> {
        if self.trim(bytes, Duration::ZERO) {
            return Ok(());
        }
        Err(Code::MemoryFull.because(format!("sessions and maps in use fill the limit `memory` of {}", self.budget)))
    }

    /// As [`make_room`](Self::make_room), but what could never fit is refused for good, and evicts nothing.
    pub fn make_room_to_grow(&self, bytes: usize) -> Result<()> {
        if bytes > self.budget { Err(self.work.budget.refusal(bytes)) } else { self.make_room(bytes) }
    }

    /// Frees what can be made again until `is_enough`: first maps that nothing uses, then the grids and graphs of the rest.
    pub fn reclaim(&self, is_enough: &dyn Fn() -> bool) {
        while !is_enough() && self.evict_one(Duration::ZERO).is_some() {}
        for bake in self.bakes.all().into_iter().take_while(|_| !is_enough()) {
            bake.world.forget_graphs();
        }
    }

    /// Caches and indexes grow after a map has been let in.
    pub(super) async fn keep_to_budget(self: Arc<Self>) {
        loop {
            tokio::time::sleep(RECENT).await;
            self.trim(0, RECENT);
        }
    }

    fn trim(&self, bytes: usize, idle_for: Duration) -> bool {
        let mut used = self.bakes.memory();
        while (used + self.session_memory.total()).saturating_add(bytes) > self.budget {
            let Some(freed) = self.evict_one(idle_for) else { return false };
            used = used.saturating_sub(freed);
        }
        true
    }

    /// Evicts the map that has gone longest unused, of those that no request or session holds. Gives its size.
    fn evict_one(&self, idle_for: Duration) -> Option<usize> {
        let mut loaded = self.loaded.write();
        let unheld = loaded.iter().filter(|(_, map)| Arc::strong_count(map) == 1 && Arc::strong_count(&map.bake) == 1);
        let (used, id): (Instant, _) = unheld.map(|(id, map)| (*map.used.lock(), id)).min()?;
        let id = (used.elapsed() >= idle_for).then(|| id.clone())?;
        let map = loaded.remove(&id)?;
        drop(loaded);
        METRICS.map_cache.get_or_create(&[("outcome", "eviction")]).inc();
        Some(map.bake.world.memory())
    }
}
