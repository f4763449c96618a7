//! One revision of a map in memory, with its index on the way.

use std::sync::Arc;
use std::time::{Duration, Instant};

use navd_api::{IndexState, MapSummary, Warning};
use parking_lot::Mutex;
use tokio_util::task::AbortOnDropHandle;
use tracing::warn;

use super::{Bake, Maps};
use crate::memory::Rank;
use crate::operations::Code;
use crate::store::MapVersion;
use crate::work::Terms;

/// An index gives way to any request that needs its memory, and is tried again after ever longer pauses.
const INDEX_ATTEMPTS: u32 = 6;

pub struct LoadedMap {
    pub version: MapVersion,
    pub bake: Arc<Bake>,
    pub(super) import_warnings: Vec<Warning>,
    /// When the database last named this version as the newest, if that can still be trusted.
    pub(super) confirmed: Mutex<Option<Instant>>,
    pub(super) used: Mutex<Instant>,
    /// Dropping the map cancels its index.
    indexer: AbortOnDropHandle<()>,
}

impl LoadedMap {
    pub fn summary(&self, id: &str) -> MapSummary {
        let summary = summarise(&self.bake, &self.import_warnings);
        MapSummary { id: id.to_owned(), revision: self.version.revision, index: self.index_state(), ..summary }
    }

    pub(super) fn index_state(&self) -> IndexState {
        let ended = self.indexer.is_finished();
        match self.bake.world.index_state() {
            IndexState::Building if ended => IndexState::Skipped,
            state => state,
        }
    }

    pub(super) fn confirmed_within(&self, time: Duration, now: Instant) -> bool {
        self.confirmed.lock().is_some_and(|confirmed| now.duration_since(confirmed) <= time)
    }
}

pub(super) fn summarise(bake: &Bake, import_warnings: &[Warning]) -> MapSummary {
    let mut summary = bake.world.summary();
    summary.warnings.splice(..0, import_warnings.iter().cloned());
    summary
}

impl Maps {
    /// Puts a map in memory, unconfirmed, and starts on its index. The caller holds the map's `loading` lock.
    pub(super) fn install(
        &self,
        id: &str,
        version: MapVersion,
        bake: Arc<Bake>,
        import_warnings: Vec<Warning>,
    ) -> Arc<LoadedMap> {
        let indexer = AbortOnDropHandle::new(tokio::spawn(self.build_index(&bake)));
        let (confirmed, used) = (Mutex::new(None), Mutex::new(Instant::now()));
        let map = Arc::new(LoadedMap { version, bake, import_warnings, confirmed, used, indexer });
        let replaced = self.loaded.write().insert(id.to_owned(), Arc::clone(&map));
        drop(replaced);
        map
    }

    fn build_index(&self, bake: &Bake) -> impl Future<Output = ()> + use<> {
        let (world, budget) = (bake.world.clone(), self.budget / 8);
        let (work, indexing) = (Arc::clone(&self.work), Arc::clone(&self.indexing));
        async move {
            if world.index_state() != IndexState::Building {
                return;
            }
            for attempt in 1..=INDEX_ATTEMPTS {
                let (permit, world) = (Arc::clone(&indexing).acquire_owned().await, world.clone());
                let build = work.indexes.run_on(Terms { rank: Rank::Background, ..Terms::default() }, move |cancel| {
                    let _permit = permit;
                    Ok(world.cancellable(cancel).build_index(budget)?)
                });
                match build.await {
                    Ok(_) => return,
                    Err(fault) if fault.code == Code::MemoryFull && attempt < INDEX_ATTEMPTS => {
                        tokio::time::sleep(Duration::from_secs(1 << attempt)).await;
                    }
                    Err(error) => return warn!(%error, "an index could not be built"),
                }
            }
        }
    }
}
