//! Which index serves a world: its own, or an older one with the edits since allowed for.

use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard};

use navd_api::{Algorithm, GraphKind, IndexState, PathQuery};

use super::NavData;
use crate::Result;
use crate::bake::BakeConfig;
use crate::mesh::{Mesh, Place};
use crate::search::Route;
use crate::search::hub_labels::{Adapted, Index, Table};

/// At most one index for each radius.
#[derive(Default)]
pub(super) struct Indexes {
    entries: RwLock<Vec<Arc<IndexEntry>>>,
    /// How the build for this world came out.
    outcome: OnceLock<IndexState>,
}

/// An index, as one world holds it.
pub(crate) struct IndexEntry {
    index: Arc<Index>,
    /// The index as it fits this world, worked out on first use.
    adapted: OnceLock<Option<Adapted>>,
}

impl Indexes {
    fn entries(&self) -> RwLockReadGuard<'_, Vec<Arc<IndexEntry>>> {
        self.entries.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, radius: f64) -> Option<Arc<IndexEntry>> {
        self.entries().iter().find(|entry| entry.index.radius() == radius).cloned()
    }

    fn set(&self, index: Arc<Index>) -> Arc<IndexEntry> {
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|entry| entry.index.radius() != index.radius());
        let entry = Arc::new(IndexEntry { index, adapted: OnceLock::new() });
        entries.push(entry.clone());
        entry
    }

    /// The same indexes, for an edited world.
    pub fn inherit(&self) -> Self {
        let inherited = Self::default();
        self.entries().iter().for_each(|entry| drop(inherited.set(entry.index.clone())));
        inherited
    }

    pub fn memory(&self) -> usize {
        // An index is held twice by each world that uses it, and once by their family.
        self.entries().iter().map(|entry| entry.index.memory() / (Arc::strong_count(&entry.index) / 2).max(1)).sum()
    }
}

impl IndexEntry {
    /// The shortest way on plain ground, where the index can vouch for it.
    #[inline]
    pub fn shortest(&self, mesh: &Mesh, from: Place, to: Place) -> Option<Route> {
        self.adapted(mesh)?.shortest(mesh, from, to)
    }

    /// The costs to some targets, where the index knows the mesh as it is and no link can shorten a way.
    pub fn table<'a>(&'a self, mesh: &'a Mesh, targets: &[Place]) -> Option<Table<'a>> {
        let is_current = mesh.links().is_empty() && self.adapted(mesh)?.is_current();
        is_current.then(|| Table::new(&self.index, mesh, targets))?
    }

    fn adapted(&self, mesh: &Mesh) -> Option<&Adapted> {
        self.adapted.get_or_init(|| Adapted::new(self.index.clone(), mesh)).as_ref()
    }
}

impl NavData {
    /// Builds an index for each listed radius and one of baked heights, within `budget` bytes in all.
    pub fn build_index(&self, mut budget: usize) -> Result<IndexState> {
        let (indexes, mut outcome) = (&self.state.indexes, IndexState::Skipped);
        if budget > 0 {
            self.build_roadmaps()?;
        }
        for &radius in [0.0].iter().chain(&self.state.source.settings.header.radii) {
            let mesh = self.mesh(radius, &[])?;
            let current = indexes.get(radius).filter(|entry| entry.adapted(&mesh).is_some_and(Adapted::is_current));
            let index = match current {
                Some(entry) => Some(entry.index.clone()),
                None => Index::build(mesh, budget, &self.cancel)?.map(Arc::new),
            };
            self.check_cancelled()?;
            if let Some(index) = index {
                budget = budget.saturating_sub(index.memory());
                outcome = IndexState::Ready;
                self.state.family.indexes.set(index.clone());
                indexes.set(index);
            }
        }
        self.state.source.index_heights(budget, &self.cancel)?;
        indexes.outcome.get_or_init(|| outcome);
        Ok(outcome)
    }

    pub fn index_state(&self) -> IndexState {
        self.state.indexes.outcome.get().copied().unwrap_or(IndexState::Building)
    }

    pub fn is_indexed(&self, query: &PathQuery) -> bool {
        let is_plain = (query.graph, query.algorithm) == (GraphKind::Navmesh, Algorithm::Best)
            && query.smooth
            && !query.trace
            && query.assume.is_none()
            && query.blocked.is_empty()
            && query.clearance <= query.radius
            && query.avoid.is_empty()
            && self.multipliers_in_use(&query.costs, &[]).all(|multiplier| multiplier == 1.0);
        let mesh = self
            .baked_radius(query.radius)
            .ok()
            .and_then(|radius| self.ready_mesh(BakeConfig { radius, for_sight: false }));
        mesh.filter(|mesh| is_plain && mesh.links().is_empty() && self.joins_ends(mesh, query)).is_some_and(|mesh| {
            self.index_state() == IndexState::Ready
                && self
                    .state
                    .indexes
                    .get(mesh.radius())
                    .is_some_and(|it| it.adapted(&mesh).is_some_and(Adapted::is_current))
        })
    }

    /// Whether a path's ends are at or near free space, and joined. To find a stand-in for one can take the whole mesh.
    fn joins_ends(&self, mesh: &Mesh, query: &PathQuery) -> bool {
        let within = self.state.source.default_snap(mesh.radius()).min(query.snap.unwrap_or(f64::INFINITY));
        let polygon = |point, level, height| {
            let (point, level) = self.state.source.site_of(self.to_plane(point, "").ok()?, level, height, within)?;
            Some(mesh.snap(point, level, within, Some(&self.state.base))?.polygon)
        };
        let from = polygon(query.from, query.from_level, query.from_height);
        from.zip(polygon(query.to, query.to_level, query.to_height)).is_some_and(|(from, to)| mesh.reaches(from, to))
    }

    /// The index that may serve a mesh of this world.
    pub fn index_for(&self, mesh: &Mesh) -> Option<Arc<IndexEntry>> {
        if !mesh.avoids().is_empty() {
            return None;
        }
        let from_family = || Some(self.state.indexes.set(self.state.family.indexes.get(mesh.radius())?.index.clone()));
        self.state.indexes.get(mesh.radius()).or_else(from_family)
    }
}
