//! Triangles that block sight from both sides.

use std::sync::Arc;

use glam::DVec3;

use super::tree::{Tree, Volume};

/// How far outside its sides a triangle is still hit, as a share of it, so that no line slips between two.
const OVERLAP: f64 = 1e-9;

pub(super) struct Solid {
    pub vertices: Arc<[[f64; 3]]>,
    pub triangles: Arc<[[u32; 3]]>,
    pub tree: Tree,
}

impl Solid {
    pub fn new(vertices: Arc<[[f64; 3]]>, triangles: Arc<[[u32; 3]]>) -> Self {
        let corners = |triangle: u32| triangles[triangle as usize].map(|corner| vertices[corner as usize].into());
        let tree = Tree::new(triangles.len(), |triangle| Volume::of(corners(triangle)));
        Self { vertices, triangles, tree }
    }

    pub fn of(triangles: &[[DVec3; 3]]) -> Self {
        let indices = (0..triangles.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
        Self::new(triangles.as_flattened().iter().map(DVec3::to_array).collect(), indices.collect())
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [DVec3; 3] {
        self.triangles[triangle as usize].map(|corner| self.vertices[corner as usize].into())
    }
}

/// The share of `way` at which a line meets a triangle, after Möller and Trumbore.
#[inline]
pub(super) fn meeting(from: DVec3, way: DVec3, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    let (first, second, offset) = (b - a, c - a, from - a);
    let (across, turned) = (way.cross(second), offset.cross(first));
    let size = first.dot(across);
    // In the triangle's plane, what follows would be rounding alone.
    if size * size <= 1e-24 * first.length_squared() * second.length_squared() * way.length_squared() {
        return None;
    }
    let (u, v) = (offset.dot(across) / size, way.dot(turned) / size);
    (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP).then(|| second.dot(turned) / size)
}
