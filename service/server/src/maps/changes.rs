//! Uploads, edits and deletions. Each is baked first and stored second, so a refusal changes nothing.

use std::sync::Arc;

use navd_api::{ImportOptions, MapEdit, MapSummary, Warning};

use super::loaded::summarise;
use super::loading::stale;
use super::{Bake, Maps};
use crate::operations::{Code, Fault, Result};
use crate::store::{MapVersion, NewEdit, NewMap, Precondition, encode};
use crate::work::{Terms, finish};

/// One edit in this many stores the whole document.
const REWRITE_EVERY: u64 = 32;
/// How often an edit starts again because another node's got in first.
const EDIT_ATTEMPTS: usize = 16;

impl Maps {
    pub async fn put(
        self: &Arc<Self>,
        id: String,
        file: impl AsRef<[u8]> + Send + Sync + 'static,
        options: ImportOptions,
        precondition: Precondition,
    ) -> Result<MapSummary> {
        self.make_room(0)?;
        let (bakes, limits) = (Arc::clone(&self.bakes), self.limits.clone());
        let baking = self.work.bakes.run_repeatable(Terms::default(), move |cancel| {
            let imported = navgen::import::import(file.as_ref(), &options, &limits)?;
            Ok((bakes.bake(imported.document, cancel)?, imported.warnings))
        });
        let (bake, import_warnings) = baking.await?;
        self.make_room(0)?;

        let maps = Arc::clone(self);
        finish(async move {
            let summary = summarise(&bake, &import_warnings);
            let map =
                NewMap { document: &bake.document()?.packed, summary: &summary, import_warnings: &import_warnings };
            match maps.store.put_map(&id, map, precondition).await.inspect_err(|_| maps.invalidate(&id))? {
                Some(version) => Ok(maps.adopt(&id, version, bake, import_warnings).await),
                None => Err(maps.unmet(&id, precondition).await),
            }
        })
        .await
    }

    pub async fn edit(self: &Arc<Self>, id: &str, edit: MapEdit, precondition: Precondition) -> Result<MapSummary> {
        let edit = Arc::new(edit);
        let _guard = self.editing.lock(id).await;
        for _ in 0..EDIT_ATTEMPTS {
            if let Some(summary) = self.try_edit(id, Arc::clone(&edit), precondition).await? {
                return Ok(summary);
            }
        }
        Err(Code::Busy.because(format!("other edits of map `{id}` keep getting in first")))
    }

    /// None where the map changed while the edit was baked.
    async fn try_edit(
        self: &Arc<Self>,
        id: &str,
        edit: Arc<MapEdit>,
        precondition: Precondition,
    ) -> Result<Option<MapSummary>> {
        let map = self.current(id).await?;
        let base = map.version;
        if let Precondition::Revision(wanted) = precondition
            && wanted != base.revision
        {
            return Err(stale(id, base.revision, wanted));
        }
        let version = MapVersion { revision: base.revision + 1, ..base };
        let bakes = Arc::clone(&self.bakes);
        let baking = self.work.bakes.run_repeatable(Terms::default(), move |cancel| {
            let world = map.bake.world.cancellable(cancel).edit(&edit)?;
            let bake = bakes.register_edited(&map.bake, world);
            let document =
                version.revision.is_multiple_of(REWRITE_EVERY).then(|| bake.document().cloned()).transpose()?;
            Ok((summarise(&bake, &map.import_warnings), bake, document, encode(&edit), map.import_warnings.clone()))
        });
        let (summary, bake, document, edit, import_warnings) = baking.await?;

        let (maps, id) = (Arc::clone(self), id.to_owned());
        finish(async move {
            let document = document.as_ref().map(|document| document.packed.as_slice());
            let edit = NewEdit { edit: &edit, summary: &summary, document };
            if !maps.store.edit_map(&id, base, edit).await.inspect_err(|_| maps.invalidate(&id))? {
                return Ok(None);
            }
            Ok(Some(maps.adopt(&id, version, bake, import_warnings).await))
        })
        .await
    }

    pub async fn delete(self: &Arc<Self>, id: String, precondition: Precondition) -> Result<()> {
        self.version(&id).await?.ok_or_else(|| Fault::no_map(&id))?;
        let maps = Arc::clone(self);
        finish(async move {
            if !maps.store.delete_map(&id, precondition).await.inspect_err(|_| maps.invalidate(&id))? {
                return Err(maps.unmet(&id, precondition).await);
            }
            let _guard = maps.loading.lock(&id).await;
            let removed = maps.loaded.write().remove(&id);
            drop(removed);
            Ok(())
        })
        .await
    }

    /// Two changes may get here in the wrong order. The map is unconfirmed, so its next reader sets that right.
    async fn adopt(&self, id: &str, version: MapVersion, bake: Arc<Bake>, warnings: Vec<Warning>) -> MapSummary {
        let _guard = self.loading.lock(id).await;
        self.install(id, version, bake, warnings).summary(id)
    }

    /// A write that failed may have been committed all the same.
    fn invalidate(&self, id: &str) {
        if let Some(map) = self.in_memory(id) {
            *map.confirmed.lock() = None;
        }
    }

    async fn unmet(&self, id: &str, precondition: Precondition) -> Fault {
        match (self.version(id).await, precondition) {
            (Err(fault), _) => fault,
            (Ok(Some(version)), Precondition::Revision(wanted)) => stale(id, version.revision, wanted),
            (_, Precondition::None) => Fault::no_map(id),
            _ => Code::StaleRevision.because(format!("there is no map `{id}` for `If-Match` to match")),
        }
    }
}
