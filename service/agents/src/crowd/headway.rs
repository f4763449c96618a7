//! Keeps a time gap: speed is the free distance to the body ahead, over that time.

use glam::DVec2;

use super::disc::{Disc, Stance};
use super::neighbors::Neighbors;

/// Those who keep a time gap heed bodies within the angle of this cosine, and this many summed radii to the side.
const HEEDED_COSINE: f64 = 0.5;
const HEEDED_WIDTH: f64 = 2.0;
/// The longest gap that is kept, in radii.
const LONGEST_GAP: f64 = 100.0;

/// The share of its speed at which a disc keeps its time gap to the nearest who is ahead of it and going its way.
pub(super) fn headway(neighbors: &Neighbors, disc: &Disc, ahead: DVec2, speed: f64) -> f64 {
    let (wanted, mut pace) = (speed * f64::from(disc.time_gap), 1.0_f64);
    let range = wanted.min(LONGEST_GAP * disc.radius) + disc.radius;
    neighbors.around(disc, disc.position + ahead * (0.5 * range), 0.87 * range, |other| {
        let (offset, bodies) = (other.position - disc.position, disc.radius + other.radius);
        let distance = offset.length();
        let is_heeded =
            ahead.dot(offset) > HEEDED_COSINE * distance && ahead.perp_dot(offset).abs() < HEEDED_WIDTH * bodies;
        if other.stance == Stance::Moving && !other.is_waiting && is_heeded && other.leads(disc) {
            pace = pace.min((distance - bodies) / wanted);
        }
    });
    pace
}
