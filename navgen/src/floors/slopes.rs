//! The floors as planes and the borders between them, for what lays a mesh on the ground. All is in the plane.

use std::collections::hash_map::Entry;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::Floors;
use super::heights::ANY_HEIGHT;
use super::part::Role;
use super::rules::TOUCH;
use super::scene::Plane;
use crate::geometry::ring_sides;
use crate::lattice::key;
use crate::{Result, budget};

/// A plane that is not upright.
#[derive(Clone, Copy)]
pub(crate) struct Slope {
    pub gradient: DVec2,
    /// Its height at the origin.
    pub offset: f64,
}

impl Slope {
    #[inline]
    pub fn at(&self, point: DVec2) -> f64 {
        self.offset + self.gradient.dot(point)
    }
}

impl Floors {
    /// The plane of a level's floor at a point, or very near it.
    pub fn slope_at(&self, point: DVec2, level: i32) -> Option<Slope> {
        let plane = self.plane_near(self.to_steps(point), level, 4.0 * TOUCH)?;
        let offset = plane.at(self.to_steps(DVec2::ZERO)) * self.rules.unit;
        Some(Slope { gradient: plane.gradient, offset })
    }

    /// Segments that cover every line at which a floor changes its plane or ends, each with its level.
    pub fn borders(&self) -> Result<Vec<([DVec2; 2], i32)>> {
        let mut borders = Vec::new();
        for cell in &self.cells {
            let mut sides = FxHashMap::<_, ([DVec2; 2], Plane)>::default();
            cell.treads(cell.square(), ANY_HEIGHT, |level, tread| {
                for [a, b] in ring_sides(&tread.plan) {
                    match sides.entry((level, key(a).min(key(b)), key(a).max(key(b)))) {
                        Entry::Occupied(twin) if twin.get().1 == *tread.plane => drop(twin.remove()),
                        entry => drop(entry.or_insert(([a, b], *tread.plane))),
                    }
                }
            });
            budget::grow(&mut borders, sides.len())?;
            borders.extend(sides.into_iter().map(|(name, (ends, _))| (ends.map(|it| self.rules.to_plane(it)), name.0)));
        }
        Ok(borders)
    }

    /// Heights that differ by less than this were meant alike.
    pub fn noise(&self) -> f64 {
        self.rules.noise * self.rules.unit
    }

    /// The least height between two floors that lie over each other.
    pub fn least_headroom(&self) -> f64 {
        let has_navmesh = self.parts.values().any(|part| part.role == Role::Navmesh);
        self.rules.unit * if has_navmesh { self.rules.step.min(self.rules.height) } else { self.rules.height }
    }
}
