//! Cutting a ring down to a box.

use glam::DVec2;

use super::round;
use crate::geometry::{Bounds, Ring, ring_sides};

/// A ring that winds round every point of `window` as `ring` does, and stays inside it (Sutherland and Hodgman).
/// It may run back and forth along the window's border.
pub(crate) fn clip(mut ring: Ring, window: Bounds) -> Ring {
    let bounds = Bounds::of(ring.iter().copied());
    for axis in 0..2 {
        if bounds.min[axis] < window.min[axis] {
            ring = keep_side(&ring, axis, window.min[axis], 1.0);
        }
        if bounds.max[axis] > window.max[axis] {
            ring = keep_side(&ring, axis, window.max[axis], -1.0);
        }
    }
    ring
}

fn keep_side(ring: &[DVec2], axis: usize, limit: f64, inward: f64) -> Ring {
    let is_kept = |point: DVec2| (point[axis] - limit) * inward >= 0.0;
    let mut kept = Vec::with_capacity(ring.len() + 2);
    for [a, b] in ring_sides(ring) {
        if is_kept(a) {
            kept.push(a);
        }
        if is_kept(a) != is_kept(b) {
            // Measured from the kept end, so that two shapes which share a side are cut at the same point.
            let (inner, outer) = if is_kept(a) { (a, b) } else { (b, a) };
            let mut cut = round(inner + (outer - inner) * ((limit - inner[axis]) / (outer[axis] - inner[axis])));
            cut[axis] = limit;
            kept.push(cut);
        }
    }
    kept
}
