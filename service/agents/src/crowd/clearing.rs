//! Spares the many bodies that are far from any join a look for one in every step. It changes no result.

use glam::DVec2;
use navgen::Bounds;
use navgen::mesh::Mesh;

use super::disc::Disc;
use crate::timestep::Timestep;

/// Seconds between looks for a new clearing.
const INTERVAL: f64 = 0.5;
/// How far the clearings that are tried reach, in radii. Until the next look, the first holds a walker's look ahead,
/// and the second its contacts.
const SIZES: [f64; 2] = [18.0, 8.0];

/// A square of one level that no join meets. That holds until the map is edited, whoever stands in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Clearing {
    center: DVec2,
    half_side: f64,
    level: i32,
}

impl Clearing {
    /// Follows a disc, and tells it how far it is at least from any join.
    #[inline]
    pub fn keep_around(&mut self, disc: &mut Disc, mesh: &Mesh, timestep: Timestep) {
        let (center, level) = (disc.position, disc.level);
        if timestep.every(INTERVAL, u64::from(disc.key) << 40) {
            let is_clear = |&size: &f64| mesh.levels_beyond(level, Bounds::around(center, size)).len() == 0;
            let half_side = SIZES.map(|radii| radii * disc.radius).into_iter().find(is_clear).unwrap_or(0.0);
            *self = Self { center, half_side, level };
        }
        // The factor covers the rounding to 32 bits.
        let gap = 0.99 * (self.half_side - (center - self.center).abs().max_element());
        disc.join_gap = if level == self.level { gap as f32 } else { 0.0 };
    }
}
