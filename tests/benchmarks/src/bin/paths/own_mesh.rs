//! Detour on a mesh that Recast baked, as its users have it. That mesh is simpler than the map, so it shaves walls.

use anyhow::{Result, ensure};
use navd_benchmarks::peers::{Detour, Partition, Recast};
use navd_benchmarks::scene::Trip;

/// A mesh that joins fewer of the trips' ends than this has been baked wrongly.
const LEAST_FOUND: f64 = 0.9;

pub struct OwnMesh<'a> {
    pub detour: Detour,
    trips: &'a [&'a Trip],
    found: Vec<bool>,
}

impl<'a> OwnMesh<'a> {
    pub fn new(recast: &Recast, trips: &'a [&'a Trip]) -> Result<Self> {
        let mut detour = recast.bake(Partition::Watershed)?;
        let found = trips.iter().map(|trip| detour.path(trip.from, trip.to).is_some()).collect();
        let mesh = Self { detour, trips, found };
        let share = mesh.share_found();
        ensure!(share >= LEAST_FOUND, "Recast's mesh has a path for only {:.0}% of the trips", 100.0 * share);
        Ok(mesh)
    }

    /// Leaves out the trips that the mesh has cut off, as a search that fails floods it and would count against Detour.
    pub fn path(&mut self, trip: usize) -> Option<f64> {
        self.found[trip].then(|| self.detour.path(self.trips[trip].from, self.trips[trip].to))?
    }

    pub fn share_found(&self) -> f64 {
        self.found.iter().filter(|&&found| found).count() as f64 / self.found.len() as f64
    }
}
