//! A mesh as a map keeps it.

use std::sync::Arc;

use glam::DVec3;
use navd_api::{TriangleMesh, UpAxis};

use crate::floors::{placed_corners, upright};

/// A mesh, and the box round it.
pub(crate) struct BoundedMesh {
    pub mesh: TriangleMesh,
    corners: [DVec3; 2],
}

impl BoundedMesh {
    pub fn new(mesh: TriangleMesh) -> Self {
        let widen = |[min, max]: [DVec3; 2], corner| [min.min(corner), max.max(corner)];
        let corners = placed_corners(&mesh, UpAxis::Z).fold([DVec3::INFINITY, DVec3::NEG_INFINITY], widen);
        Self { mesh, corners }
    }

    /// The least and the greatest corner of its box, with their plan first.
    pub fn corners(&self, up: UpAxis) -> [DVec3; 2] {
        self.corners.map(|corner| upright(corner, up))
    }

    /// The bytes that it holds. What it shares is divided among the sharers.
    pub fn memory(&self) -> usize {
        let TriangleMesh { vertices, triangles, .. } = &self.mesh;
        size_of::<Self>()
            + size_of_val(&vertices[..]) / Arc::strong_count(vertices)
            + size_of_val(&triangles[..]) / Arc::strong_count(triangles)
    }
}
