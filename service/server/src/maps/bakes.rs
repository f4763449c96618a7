//! Baked worlds, shared by content among maps and sessions.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock, Weak};
use std::time::Instant;

use navd_api::{Limits, MapDocument};
use navgen::{Cancel, Options, World, budget};
use parking_lot::Mutex;

use super::Variant;
use super::document_diff::{Fingerprint, edit_between};
use super::indexing::Demand;
use crate::metrics::METRICS;
use crate::operations::{Code, Profile, Result};
use crate::store::Document;

/// One state of a map, ready for questions.
pub struct Bake {
    pub world: World,
    fingerprint: Fingerprint,
    document: OnceLock<Arc<Document>>,
    /// The level that a session has edited into this. Its checkpoints refer to that, so sessions share it there too.
    base: Option<Arc<Self>>,
    /// The latest profiles that questions have been answered for, whose meshes are likely to be at hand.
    warm: Mutex<VecDeque<Profile>>,
    pub(super) demand: Mutex<Demand>,
}

const WARM_PROFILES: usize = 32;

impl Bake {
    fn new(world: World, fingerprint: Fingerprint, document: OnceLock<Arc<Document>>) -> Self {
        let warm = Mutex::new([(0.0, Vec::new())].into());
        Self { world, fingerprint, document, base: None, warm, demand: Mutex::default() }
    }

    pub fn is_warm(&self, profile: &Profile) -> bool {
        self.warm.lock().contains(profile)
    }

    pub fn note_warm(&self, profile: Profile) {
        let mut warm = self.warm.lock();
        warm.truncate(WARM_PROFILES);
        warm.push_front(profile);
    }

    /// A copy of the map as it stands.
    pub fn source(&self) -> Result<MapDocument> {
        budget::reserve(self.world.document_memory())?;
        Ok(self.world.document())
    }

    /// The map as it is stored. Slow on first use.
    pub fn document(&self) -> Result<&Arc<Document>> {
        if let Some(document) = self.document.get() {
            return Ok(document);
        }
        let document = Document::of(&self.source()?);
        Ok(self.document.get_or_init(|| Arc::new(document)))
    }

    /// The map as a checkpoint stores it: a document, and how the map differs from that, if it does.
    pub fn for_checkpoint(&self) -> Result<(Arc<Document>, Option<Variant>)> {
        if let Some(base) = &self.base
            && let Some(variant) = Variant::of(self.source()?, &base.source()?.meshes)
        {
            return Ok((Arc::clone(base.document()?), Some(variant)));
        }
        Ok((Arc::clone(self.document()?), None))
    }
}

/// Knows every bake that something holds, and keeps none alive.
pub struct Bakes {
    live: Mutex<Vec<Weak<Bake>>>,
    limits: Limits,
    budget: usize,
}

impl Bakes {
    pub fn new(limits: Limits, budget: usize) -> Self {
        Self { live: Mutex::default(), limits, budget }
    }

    pub fn find(&self, digest: &str) -> Option<Arc<Bake>> {
        self.all().into_iter().find(|bake| bake.document.get().is_some_and(|document| document.digest == digest))
    }

    /// Bakes a document, unless that very one is baked already.
    pub fn bake(&self, document: MapDocument, cancel: Cancel) -> Result<Arc<Bake>> {
        let stored = Document::of(&document);
        self.find(&stored.digest).map_or_else(|| self.bake_afresh(document, stored, cancel), Ok)
    }

    /// As `bake`, for a session's map. Sessions that differ only in doors and barricades come to share a bake again.
    pub fn bake_incrementally(&self, document: MapDocument, cancel: Cancel) -> Result<Arc<Bake>> {
        let (stored, fingerprint) = (Document::of(&document), Fingerprint::of(&document));
        if let Some(same) = self.find(&stored.digest) {
            return Ok(same);
        }
        let similar = self.all().into_iter().find(|bake| bake.fingerprint == fingerprint);
        let edited = similar.and_then(|similar| self.edit_into(&similar, &document, &cancel));
        let Some(bake) = edited else { return self.bake_afresh(document, stored, cancel) };
        bake.document.get_or_init(|| Arc::new(stored));
        Ok(bake)
    }

    /// Bakes what a checkpoint has told by `base`.
    pub fn bake_variant(&self, base: &Arc<Bake>, variant: &Variant, cancel: Cancel) -> Result<Arc<Bake>> {
        let damaged = || Code::Internal.because("a checkpoint names a mesh that its level lacks");
        let document = variant.over(&base.source()?.meshes).ok_or_else(damaged)?;
        if let Some(bake) = self.edit_into(base, &document, &cancel) {
            return Ok(bake);
        }
        // No edit gives the order that the session's own have left.
        Ok(self.register_in_session(base, self.world_of(document, cancel)?))
    }

    fn edit_into(&self, similar: &Arc<Bake>, document: &MapDocument, cancel: &Cancel) -> Option<Arc<Bake>> {
        let edit = edit_between(&similar.source().ok()?, document);
        let world = similar.world.cancellable(cancel.clone()).edit(&edit).ok()?;
        budget::reserve(world.document_memory()).ok()?;
        (world.document() == *document).then(|| self.register_in_session(similar, world))
    }

    /// Takes in a world that a session has edited from `parent`.
    pub fn register_in_session(&self, parent: &Arc<Bake>, world: World) -> Arc<Bake> {
        let base = parent.world.has_meshes().then(|| Arc::clone(parent.base.as_ref().unwrap_or(parent)));
        self.register(Bake { base, ..Bake::new(world, parent.fingerprint, OnceLock::new()) })
    }

    /// Takes in a world that was edited from `parent`.
    pub fn register_edited(&self, parent: &Bake, world: World) -> Arc<Bake> {
        self.register(Bake::new(world, parent.fingerprint, OnceLock::new()))
    }

    pub fn memory(&self) -> usize {
        self.all().iter().map(|bake| bake.world.memory()).sum()
    }

    fn bake_afresh(&self, document: MapDocument, stored: Document, cancel: Cancel) -> Result<Arc<Bake>> {
        let fingerprint = Fingerprint::of(&document);
        Ok(self.register(Bake::new(self.world_of(document, cancel)?, fingerprint, Arc::new(stored).into())))
    }

    fn world_of(&self, document: MapDocument, cancel: Cancel) -> Result<World> {
        let started = Instant::now();
        let options = Options { limits: self.limits.clone(), cache_bytes: self.budget / 8, cancel };
        let world = World::with_options(document, options)?;
        METRICS.bakes.observe(started.elapsed().as_secs_f64());
        if world.memory() > self.budget {
            let (size, budget) = (world.memory(), self.budget);
            return Err(
                Code::MemoryLimit.because(format!("a bake of {size} bytes is past the limit `memory` of {budget}"))
            );
        }
        Ok(world)
    }

    fn register(&self, bake: Bake) -> Arc<Bake> {
        let bake = Arc::new(bake);
        let mut live = self.live.lock();
        live.retain(|bake| bake.strong_count() > 0);
        live.push(Arc::downgrade(&bake));
        bake
    }

    pub(super) fn all(&self) -> Vec<Arc<Bake>> {
        self.live.lock().iter().filter_map(Weak::upgrade).collect()
    }
}
