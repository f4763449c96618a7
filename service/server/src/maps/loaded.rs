//! One revision of a map in memory, with its index on the way.

use std::sync::Arc;
use std::time::{Duration, Instant};

use navd_api::{IndexState, MapSummary, Warning};
use parking_lot::Mutex;
use tokio_util::task::AbortOnDropHandle;

use super::{Bake, Maps};
use crate::store::MapVersion;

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
        let indexer = self.start_index(&bake);
        let (confirmed, used) = (Mutex::new(None), Mutex::new(Instant::now()));
        let map = Arc::new(LoadedMap { version, bake, import_warnings, confirmed, used, indexer });
        let replaced = self.loaded.write().insert(id.to_owned(), Arc::clone(&map));
        drop(replaced);
        map
    }
}
