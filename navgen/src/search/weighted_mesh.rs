//! A mesh with a price on each of its polygons.

use std::sync::Arc;

use crate::Cancel;
use crate::mesh::{Mesh, PolygonId};

/// What a search runs on. Clones are cheap.
#[derive(Clone)]
pub(crate) struct WeightedMesh {
    mesh: Arc<Mesh>,
    /// The multiplier of each zone; `None` where all are 1.
    multipliers: Option<Arc<[f64]>>,
    least_multiplier: f64,
    cancel: Cancel,
}

impl WeightedMesh {
    pub fn new(mesh: Arc<Mesh>, multipliers: Option<Arc<[f64]>>, least_multiplier: f64, cancel: Cancel) -> Self {
        Self { mesh, multipliers, least_multiplier, cancel }
    }

    #[inline]
    pub fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    /// Stops the searches that run on it.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// The cost of a unit of length inside a polygon.
    #[inline]
    pub fn multiplier(&self, polygon: PolygonId) -> f64 {
        self.multipliers.as_ref().map_or(1.0, |multipliers| multipliers[self.mesh.zone(polygon)])
    }

    /// No multiplier is less than this, nor is it above 1.
    pub fn least_multiplier(&self) -> f64 {
        self.least_multiplier
    }

    /// No multiplier is more than this, nor is it below 1.
    pub fn greatest_multiplier(&self) -> f64 {
        self.multipliers.iter().flat_map(|all| all.iter().copied()).fold(1.0, f64::max)
    }

    /// The same, with searches that nothing stops, to be kept.
    pub fn lasting(&self) -> Self {
        Self { cancel: Cancel::default(), ..self.clone() }
    }

    /// Whether every multiplier is 1.
    pub fn is_uniform(&self) -> bool {
        self.multipliers.is_none()
    }
}
