//! Finding a map in memory, and bringing it up to date with the database.

use std::sync::Arc;
use std::time::{Duration, Instant};

use navd_api::MapDocument;

use super::{Bake, LoadedMap, Maps};
use crate::metrics::METRICS;
use crate::operations::{Code, Fault, Result};
use crate::store::{MapVersion, decode, is_valid_id, unpack};
use crate::work::{Terms, finish};

/// For how long a node may serve a revision that another node has replaced.
const STALENESS: Duration = Duration::from_millis(500);
/// For how long a question waits for the database when there is a map in memory to fall back on.
const PATIENCE: Duration = Duration::from_secs(1);

impl Maps {
    /// The map, at `least_revision` or later. While the database is away, whatever is in memory answers.
    pub async fn get(self: &Arc<Self>, id: &str, least_revision: u64) -> Result<Arc<LoadedMap>> {
        self.work.budget.admit_small()?;
        if let Some(map) = self.usable(id, least_revision) {
            METRICS.map_hits.inc();
            return Ok(map);
        }
        // Boxed, or every request would carry the room for it about.
        Box::pin(self.wait_for(id, least_revision)).await
    }

    async fn wait_for(self: &Arc<Self>, id: &str, least_revision: u64) -> Result<Arc<LoadedMap>> {
        let guard = self.loading.lock(id).await;
        if let Some(map) = self.usable(id, least_revision) {
            return Ok(map);
        }
        let fallback = self.in_memory(id).filter(|map| map.version.revision >= least_revision);
        let (maps, name) = (Arc::clone(self), id.to_owned());
        // A load serves all who wait behind it, so it outlives the request that began it.
        let map = finish(async move {
            let _guard = guard;
            maps.refresh(&name, fallback).await
        });
        match map.await? {
            map if map.version.revision >= least_revision => Ok(map),
            map => Err(stale(id, map.version.revision, least_revision)),
        }
    }

    /// The map as the database has it now.
    pub async fn current(&self, id: &str) -> Result<Arc<LoadedMap>> {
        let version = self.version(id).await?;
        if let Some(map) = self.in_memory(id).filter(|map| Some(map.version) == version) {
            return Ok(map);
        }
        let _guard = self.loading.lock(id).await;
        self.refresh(id, None).await
    }

    pub(super) async fn version(&self, id: &str) -> Result<Option<MapVersion>> {
        if is_valid_id(id) { self.store.map_version(id).await } else { Ok(None) }
    }

    fn usable(&self, id: &str, least_revision: u64) -> Option<Arc<LoadedMap>> {
        let map = self.in_memory(id).filter(|map| map.version.revision >= least_revision)?;
        let now = Instant::now();
        *map.used.lock() = now;
        let trusted_for = if self.store.is_shared() { STALENESS } else { Duration::MAX };
        (map.confirmed_within(trusted_for, now) || self.store.is_away()).then_some(map)
    }

    async fn refresh(&self, id: &str, fallback: Option<Arc<LoadedMap>>) -> Result<Arc<LoadedMap>> {
        loop {
            let asked = Instant::now();
            let version = match &fallback {
                None => self.version(id).await?,
                Some(map) => match tokio::time::timeout(PATIENCE, self.version(id)).await {
                    Ok(Ok(version)) => version,
                    _ => {
                        *map.confirmed.lock() = self.store.is_shared().then(Instant::now);
                        return Ok(Arc::clone(map));
                    }
                },
            };
            let Some(version) = version else {
                self.loaded.write().remove(id);
                return Err(Fault::no_map(id));
            };
            if let Some(map) = self.load(id, version).await? {
                *map.confirmed.lock() = Some(asked);
                return Ok(map);
            }
        }
    }

    /// None where the map has changed again meanwhile.
    async fn load(&self, id: &str, version: MapVersion) -> Result<Option<Arc<LoadedMap>>> {
        if let Some(map) = self.in_memory(id) {
            if map.version == version {
                return Ok(Some(map));
            }
            if let Some(edits) = self.store.map_edits(id, map.version, version).await? {
                let bake = self.replay(Arc::clone(&map.bake), edits).await?;
                return Ok(Some(self.install(id, version, bake, map.import_warnings.clone())));
            }
        }
        let Some(stored) = self.store.map(id).await? else { return Ok(None) };
        let Some(edits) = self.store.map_edits(id, stored.version, version).await? else {
            return match self.version(id).await? {
                Some(now) if now == version => Err(Code::Internal.because(format!("edits of map `{id}` are missing"))),
                _ => Ok(None),
            };
        };
        METRICS.map_cache.get_or_create(&[("outcome", "load")]).inc();
        self.make_room(0)?;
        let bakes = Arc::clone(&self.bakes);
        let bake = self.work.bakes.run_repeatable(Terms::default(), move |cancel| {
            bakes.bake(unpack::<MapDocument>(&stored.document)?, cancel)
        });
        let bake = self.replay(bake.await?, edits).await?;
        Ok(Some(self.install(id, version, bake, stored.import_warnings)))
    }

    async fn replay(&self, bake: Arc<Bake>, edits: Vec<String>) -> Result<Arc<Bake>> {
        let bakes = Arc::clone(&self.bakes);
        let replay = self.work.bakes.run_unless_small(edits.is_empty(), move || {
            edits.iter().try_fold(bake, |bake, edit| Ok(bakes.register_edited(&bake, bake.world.edit(&decode(edit)?)?)))
        });
        replay.await
    }
}

fn stale(id: &str, actual: u64, wanted: u64) -> Fault {
    Code::StaleRevision.because(format!("map `{id}` is at revision {actual}, not {wanted}"))
}
