//! Which index serves a world: its own, or an older one with the edits since allowed for.

use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard};

use navd_api::{Algorithm, GraphKind, IndexState, PathQuery};

use super::NavData;
use crate::bake::BakeConfig;
use crate::mesh::{Mesh, Place};
use crate::search::drapery::Drapery;
use crate::search::hub_labels::{Adapted, Index, LinkTable, Table};
use crate::search::{Lead, Route};
use crate::{Cancel, Result};

/// A mesh that has no index, as an open field has none, may have very many legs. Its drapery keeps this many bytes of them.
const FOR_LEGS_WITHOUT_INDEX: usize = 8 << 20;

/// At most one index for each radius.
#[derive(Default)]
pub(super) struct Indexes {
    entries: RwLock<Vec<Arc<IndexEntry>>>,
    /// What edits inherit, where the entries are for this world alone.
    displaced: OnceLock<Vec<Arc<Index>>>,
    /// For this world alone. Each comes with the index of its radius, which saves a query the lock.
    draperies: OnceLock<Vec<(Drapery, Option<Arc<IndexEntry>>)>>,
    /// How the build for this world came out.
    outcome: OnceLock<IndexState>,
}

/// An index, as one world holds it.
pub(crate) struct IndexEntry {
    index: Arc<Index>,
    /// The index as it fits this world, worked out on first use.
    adapted: OnceLock<Option<Adapted>>,
    /// For this world alone, which has the index's very free space.
    links: OnceLock<LinkTable>,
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
        let entry = Arc::new(IndexEntry { index, adapted: OnceLock::new(), links: OnceLock::new() });
        entries.push(entry.clone());
        entry
    }

    /// The same indexes, for an edited world.
    pub fn inherit(&self) -> Self {
        let inherited = Self::default();
        let own = self.all();
        self.displaced.get().unwrap_or(&own).iter().for_each(|index| drop(inherited.set(index.clone())));
        inherited
    }

    fn all(&self) -> Vec<Arc<Index>> {
        self.entries().iter().map(|entry| entry.index.clone()).collect()
    }

    pub fn memory(&self) -> usize {
        // An index is held twice by each world that uses it, and once by their family.
        let shared = |index: &Arc<Index>| index.memory() / (Arc::strong_count(index) / 2).max(1);
        self.entries().iter().map(|entry| shared(&entry.index) + entry.own_memory()).sum::<usize>()
            + self.draperies.get().into_iter().flatten().map(|(drapery, _)| drapery.memory()).sum::<usize>()
    }
}

impl IndexEntry {
    /// The shortest way on plain ground, where the index can vouch for it.
    #[inline]
    pub fn shortest(&self, mesh: &Mesh, from: Place, to: Place) -> Result<Route, Lead> {
        match self.links.get() {
            Some(links) => links.shortest(&self.index, mesh, from, to).ok_or_else(Lead::default),
            None => self.adapted(mesh).ok_or_else(Lead::default)?.shortest(mesh, from, to),
        }
    }

    /// Whether it can vouch for the ways that take links too.
    pub fn knows_links(&self) -> bool {
        self.links.get().is_some()
    }

    /// Adds the link table, if it takes no more than `budget` bytes.
    fn add_links(&self, mesh: &Mesh, budget: usize, cancel: &Cancel) -> Result<()> {
        if !self.knows_links()
            && let Some(links) = LinkTable::build(&self.index, mesh, budget, cancel)?
        {
            cancel.check()?;
            self.links.get_or_init(|| links);
        }
        Ok(())
    }

    fn own_memory(&self) -> usize {
        self.links.get().map_or(0, LinkTable::memory)
            + self.adapted.get().and_then(Option::as_ref).map_or(0, Adapted::memory)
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
        let mut built = Vec::new();
        for radius in self.prepared_radii() {
            let mesh = self.mesh(radius, &[])?;
            let current = indexes.get(radius).filter(|entry| entry.adapted(&mesh).is_some_and(Adapted::is_current));
            let for_signposts = self.source().has_meshes() && mesh.links().is_empty();
            let fresh =
                if current.is_some() { None } else { Index::build(mesh.clone(), for_signposts, budget, &self.cancel)? };
            self.check_cancelled()?;
            let entry = current.or_else(|| Some(indexes.set(Arc::new(fresh?))));
            if let Some(entry) = &entry {
                budget = budget.saturating_sub(entry.index.memory());
                outcome = IndexState::Ready;
                if indexes.displaced.get().is_none() {
                    self.state.family.indexes.set(entry.index.clone());
                }
            }
            built.push((mesh, entry));
        }
        budget = budget.saturating_sub(self.state.source.index_heights(budget, &self.cancel)?);
        let mut draperies = Vec::new();
        // Agents' radii are asked about more than 0 is.
        for (mesh, entry) in built.into_iter().rev() {
            if let Some(entry) = &entry {
                entry.add_links(&mesh, budget, &self.cancel)?;
                budget = budget.saturating_sub(entry.own_memory());
            }
            let for_legs = if entry.is_some() { budget } else { FOR_LEGS_WITHOUT_INDEX };
            if indexes.draperies.get().is_none()
                && let Some(drapery) = Drapery::build(
                    mesh,
                    entry.as_ref().map(|it| &*it.index),
                    self.source(),
                    budget,
                    for_legs,
                    &self.cancel,
                )?
            {
                budget -= drapery.memory();
                draperies.push((drapery, entry));
            }
        }
        self.check_cancelled()?;
        if !draperies.is_empty() {
            indexes.draperies.get_or_init(|| draperies);
        }
        indexes.outcome.get_or_init(|| outcome);
        Ok(outcome)
    }

    pub fn build_passing_index(&self, budget: usize) -> Result<IndexState> {
        if !self.state.family.indexes.entries().is_empty() {
            self.state.indexes.displaced.get_or_init(|| self.state.indexes.all());
        }
        self.build_index(budget)
    }

    pub fn index_state(&self) -> IndexState {
        self.state.indexes.outcome.get().copied().unwrap_or(IndexState::Building)
    }

    /// Whether a question asks for no more than the shortest way on this world's own mesh.
    #[inline]
    pub fn is_plain(&self, query: &PathQuery) -> bool {
        (query.graph, query.algorithm) == (GraphKind::Navmesh, Algorithm::Best)
            && query.smooth
            && !query.trace
            && query.assume.is_none()
            && query.blocked.is_empty()
            && query.clearance <= query.radius
            && query.avoid.is_empty()
            && self.multipliers_in_use(&query.costs, &[]).all(|multiplier| multiplier == 1.0)
    }

    pub fn suits_index(&self, query: &PathQuery) -> bool {
        let is_prepared = |radius: f64| self.prepared_radii().any(|prepared| prepared == radius);
        self.is_plain(query) && self.baked_radius(query.radius).is_ok_and(is_prepared)
    }

    pub fn is_indexed(&self, query: &PathQuery) -> bool {
        let mesh = self
            .baked_radius(query.radius)
            .ok()
            .and_then(|radius| self.ready_mesh(BakeConfig { radius, for_sight: false }));
        let serves = |entry: Arc<IndexEntry>, mesh: &Mesh| {
            (mesh.links().is_empty() || entry.knows_links()) && entry.adapted(mesh).is_some_and(Adapted::is_current)
        };
        mesh.filter(|mesh| self.is_plain(query) && self.joins_ends(mesh, query)).is_some_and(|mesh| {
            self.index_state() == IndexState::Ready
                && self.state.indexes.get(mesh.radius()).is_some_and(|entry| serves(entry, &mesh))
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

    /// The drapery of a baked radius with nothing avoided, and its index if it has one.
    #[inline]
    pub fn drapery(&self, radius: f64) -> Option<(&Drapery, Option<&IndexEntry>)> {
        let (drapery, index) = self.state.indexes.draperies.get()?.iter().find(|it| it.0.mesh().radius() == radius)?;
        Some((drapery, index.as_deref()))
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
