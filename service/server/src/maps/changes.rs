//! Uploads, edits and deletions. Each is baked first and stored second, so a refusal changes nothing.

use std::sync::Arc;

use navd_api::{ImportOptions, MapEdit, MapSummary, Warning};

use super::loaded::summarise;
use super::{Bake, Maps};
use crate::operations::{Code, Fault, Result};
use crate::store::{MapVersion, NewEdit, NewMap, Precondition, Uploaded, encode};
use crate::work::{Terms, finish};

/// One edit in this many stores the whole document.
const REWRITE_EVERY: u64 = 32;
/// How often an edit starts again because another node's got in first.
const EDIT_ATTEMPTS: usize = 16;

impl Maps {
    /// Also gives whether the id was free.
    pub async fn put(
        self: &Arc<Self>,
        id: String,
        file: impl AsRef<[u8]> + Send + Sync + 'static,
        options: ImportOptions,
        precondition: Precondition,
    ) -> Result<(MapSummary, bool)> {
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
            match maps.store.put_map(&id, map, &precondition).await.inspect_err(|_| maps.invalidate(&id))? {
                Some(Uploaded { version, created }) => {
                    Ok((maps.adopt(&id, version, bake, import_warnings).await, created))
                }
                None => Err(maps.unmet(&id, &precondition).await),
            }
        })
        .await
    }

    pub async fn edit(self: &Arc<Self>, id: &str, edit: MapEdit, precondition: Precondition) -> Result<MapSummary> {
        let edit = Arc::new(edit);
        let _guard = self.editing.lock(id).await;
        for _ in 0..EDIT_ATTEMPTS {
            if let Some(summary) = self.try_edit(id, Arc::clone(&edit), &precondition).await? {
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
        precondition: &Precondition,
    ) -> Result<Option<MapSummary>> {
        let map = self.current(id).await?;
        let base = map.version;
        if !precondition.holds(Some(base.revision)) {
            return Err(refusal(id, precondition, Some(base.revision)));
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
            if !maps.store.delete_map(&id, &precondition).await.inspect_err(|_| maps.invalidate(&id))? {
                return Err(maps.unmet(&id, &precondition).await);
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

    async fn unmet(&self, id: &str, precondition: &Precondition) -> Fault {
        match self.version(id).await {
            Ok(version) => refusal(id, precondition, version.map(|version| version.revision)),
            Err(fault) => fault,
        }
    }
}

/// Says why a change was refused, given the revision that the map has now.
fn refusal(id: &str, precondition: &Precondition, current: Option<u64>) -> Fault {
    let is_excluded = precondition.none_of.as_ref().is_some_and(|unwanted| unwanted.include(current));
    Code::StaleRevision.because(match (current, &precondition.one_of) {
        (None, None) if precondition.none_of.is_none() => return Fault::no_map(id),
        (Some(revision), _) if is_excluded => {
            format!("map `{id}` exists, at revision {revision}, which `If-None-Match` rules out")
        }
        (None, Some(_)) => format!("there is no map `{id}` for `If-Match` to match"),
        (Some(revision), Some(wanted)) if !wanted.include(current) => {
            format!("map `{id}` is at revision {revision}, and `If-Match` does not name \"{revision}\"")
        }
        _ => format!("map `{id}` changed during this request"),
    })
}
