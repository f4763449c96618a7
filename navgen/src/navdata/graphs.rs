//! Keeps a world's grids and waypoint graphs, and hands them on to the worlds that are edited from it.

use std::hash::Hash;
use std::sync::Arc;

use super::cache::Cache;
use super::{Footprint, NavData};
use crate::Result;
use crate::mesh::Mesh;

/// A graph that is made from a mesh.
pub(crate) trait OnMesh: Footprint {
    fn mesh(&self) -> &Arc<Mesh>;
}

impl NavData {
    /// The graph of one of this world's meshes. Unless it is kept, `build` makes it, and may start from that of another
    /// state of the map. Threads that ask at once may each build it.
    pub(crate) fn graph<T: OnMesh>(
        &self,
        mesh: &Arc<Mesh>,
        key: impl Hash,
        build: impl FnOnce(Option<&T>) -> Result<T>,
    ) -> Result<Arc<T>> {
        let (cache, latest) = (&self.state.cache, &self.state.family.graphs);
        let key = (mesh.bake.config, mesh.avoids(), key);
        let earlier = match cache.get::<T>(&key) {
            Some(graph) if Arc::ptr_eq(graph.mesh(), mesh) => return Ok(graph),
            inherited => inherited.or_else(|| latest.get(&key)),
        };
        let graph = Arc::new(build(earlier.as_deref())?);
        self.check_cancelled()?;
        cache.insert_shared(&key, graph.clone(), latest);
        Ok(graph)
    }

    pub fn forget_graphs(&self) {
        [&self.state.cache, &self.state.family.graphs].into_iter().for_each(Cache::keep_only::<Mesh>);
    }
}
