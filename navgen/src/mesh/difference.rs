//! Where one mesh differs from an earlier one, for the graphs that follow it through edits.

use std::sync::Arc;

use super::{Bounds, Mesh, PolygonId, View};
use crate::bake::Zone;
use crate::source::{Region, Role};

/// Rays and walks read polygons up to this many tolerances from where they go.
const SLACK: f64 = 8.0;

/// Boxes outside which two meshes have the same polygons, with the same ids and the same neighbours.
pub(crate) struct Difference<'a> {
    mesh: &'a Mesh,
    /// One for each slot, in the plane.
    boxes: Vec<Bounds>,
}

impl Mesh {
    /// How it differs from another of the same radius. `None` where the two are not cut into the same tiles.
    pub(crate) fn difference(&self, earlier: &Self) -> Option<Difference<'_>> {
        let (layout, old_layout) = (&self.bake.layout, &earlier.bake.layout);
        let pieces = layout.differences(old_layout)?;
        let mut difference = Difference { mesh: self, boxes: vec![Bounds::EMPTY; self.views.len()] };
        for (slot, (view, old)) in self.views.iter().zip(&earlier.views).enumerate() {
            difference.widen(slot, view.changed_since(old));
        }
        // Which levels a line may come to goes by the joins alone, even where no floor ends on them.
        for join in pieces.iter().filter(|it| it.piece.role == Role::Join) {
            let level = join.piece.level;
            for level in layout.joins.joined_to(level).chain([level]) {
                for slot in self.bake.slots_in(level, join.bounds) {
                    let part = join.bounds.intersection(self.bake.square(slot));
                    difference.widen(slot, self.frame().bounds_to_plane(part));
                }
            }
        }
        Some(difference)
    }
}

impl View {
    fn changed_since(&self, old: &Self) -> Bounds {
        let union = |all: Bounds, zone: &Zone| all.union(zone.bounds);
        if !Arc::ptr_eq(&self.tile, &old.tile) {
            return self.tile.zones.iter().chain(&old.tile.zones).fold(Bounds::EMPTY, union);
        }
        if Arc::ptr_eq(&self.states, &old.states) {
            return Bounds::EMPTY;
        }
        let switched = (0..self.tile.zones.len()).filter(|&zone| self.is_zone_open(zone) != old.is_zone_open(zone));
        switched.map(|zone| &self.tile.zones[zone]).fold(Bounds::EMPTY, union)
    }
}

impl Difference<'_> {
    /// Adds a box in or by a polygon of either mesh.
    pub fn add(&mut self, polygon: PolygonId, bounds: Bounds) {
        self.widen((polygon.0 >> self.mesh.shift) as usize, bounds);
    }

    fn widen(&mut self, slot: usize, bounds: Bounds) {
        if !bounds.is_empty() {
            self.boxes[slot] = self.boxes[slot].union(bounds.grown(SLACK * self.mesh.tolerance()));
        }
    }

    /// The boxes that are not empty, by level.
    pub fn regions(&self) -> Vec<Region> {
        let boxes = self.boxes.iter().zip(&self.mesh.views).filter(|(bounds, _)| !bounds.is_empty());
        boxes.map(|(&bounds, view)| Region { level: view.level, bounds }).collect()
    }
}
