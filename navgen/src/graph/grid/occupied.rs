//! The cells that a question says are taken.

use glam::DVec2;
use navd_api::Point;
use rustc_hash::FxHashSet;

use super::Grid;
use crate::Result;
use crate::geometry::{Bounds, ring_sides};
use crate::navdata::NavData;
use crate::navdata::check;

/// A line that comes this close to a taken cell, in cells, touches it.
const GRAZE: f64 = 1e-6;

/// Cells of one surface that may not be entered.
#[derive(Default)]
pub(super) struct Occupied {
    indices: FxHashSet<usize>,
    surface: i32,
    /// In cell space.
    centers: Vec<DVec2>,
    corners: Vec<DVec2>,
}

impl Occupied {
    /// The cells that hold `points`, but for those in `spared`.
    pub fn new(data: &NavData, grid: &Grid, points: &[Point], level: i32, spared: &[usize]) -> Result<Self> {
        check::count(data, points.len(), "/blocked", "blocked points")?;
        let mut taken = Self { surface: grid.mesh.bake.layout.joins.surface(level), ..Self::default() };
        for (number, &point) in points.iter().enumerate() {
            let point = data.to_plane(point, "").map_err(|error| error.under(format_args!("/blocked/{number}")))?;
            taken.indices.extend(grid.free_cell_at(point, level));
        }
        spared.iter().for_each(|index| _ = taken.indices.remove(index));
        if !taken.is_empty() {
            taken.centers = taken.indices.iter().map(|&index| grid.cell(index).as_dvec2()).collect();
            taken.corners = grid.layout.corners();
        }
        Ok(taken)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.indices.contains(&index)
    }

    /// Whether a segment in cell space touches a taken cell.
    pub fn meets(&self, [a, b]: [DVec2; 2], surface: i32) -> bool {
        let near = Bounds::of([a, b]).grown(1.0);
        surface == self.surface
            && self.centers.iter().any(|&center| near.contains(center) && self.meets_cell(a - center, b - center))
    }

    /// Two convex shapes meet unless a side of one keeps them apart.
    fn meets_cell(&self, a: DVec2, b: DVec2) -> bool {
        let outside =
            |from: DVec2, to: DVec2, point: DVec2| (to - from).perp_dot(point - from) < -GRAZE * from.distance(to);
        let beside = |from, to| self.corners.iter().all(|&corner| outside(from, to, corner));
        !(beside(a, b)
            || beside(b, a)
            || ring_sides(&self.corners).any(|[from, to]| outside(from, to, a) && outside(from, to, b)))
    }
}
