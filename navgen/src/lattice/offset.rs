//! Shrinking and growing a region by a radius.

use std::f64::consts::FRAC_PI_4;

use glam::DVec2;

use super::{boolean, round};
use crate::geometry::{Ring, ring_sides};

/// The most that a rounded corner turns at one vertex. Finer steps only add corners to search; the slack keeps a turn
/// of 45 degrees in one step after rounding.
const CORNER_STEP: f64 = FRAC_PI_4 * 1.02;
/// No vertex of a rounded corner is further from the corner than this many radii.
pub(crate) const OVERSHOOT: f64 = 1.09;

/// The points of the region that are at least `radius` from its border.
pub(crate) fn shrink(region: Vec<Ring>, radius: f64) -> Vec<Ring> {
    in_stages(region, radius, offset_left)
}

/// The points within `radius` of the region.
pub(crate) fn grow(region: Vec<Ring>, radius: f64) -> Vec<Ring> {
    in_stages(region, radius, |ring, distance| {
        let reversed: Ring = ring.iter().rev().copied().collect();
        offset_left(&reversed, distance).into_iter().rev().collect()
    })
}

/// An offset that is long beside the sides crosses itself quadratically often. Short stages wear the detail away first.
fn in_stages(mut region: Vec<Ring>, radius: f64, offset: impl Fn(&[DVec2], f64) -> Ring) -> Vec<Ring> {
    let mut done = 0.0;
    while done < radius && !region.is_empty() {
        let stage = (radius - done).min((4.0 * median_side(&region)).max(done).ceil());
        region = boolean::positive(&region.iter().map(|ring| offset(ring, stage)).collect::<Vec<_>>());
        done += stage;
    }
    region
}

fn median_side(region: &[Ring]) -> f64 {
    let mut lengths: Vec<f64> = region.iter().flat_map(|ring| ring_sides(ring)).map(|[a, b]| a.distance(b)).collect();
    let middle = lengths.len() / 2;
    *lengths.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// Moves every side to its left. The result winds positively round just what is that far inside the ring.
fn offset_left(ring: &[DVec2], distance: f64) -> Ring {
    let mut moved = Vec::with_capacity(ring.len() * 2);
    for (index, &vertex) in ring.iter().enumerate() {
        let arriving = vertex - ring[(index + ring.len() - 1) % ring.len()];
        let leaving = ring[(index + 1) % ring.len()] - vertex;
        let (before, after) = (arriving.normalize().perp(), leaving.normalize().perp());
        let (sine, cosine) = (before.perp_dot(after), before.dot(after));
        let mut put = |direction: DVec2| moved.push(vertex + round(direction * distance));
        if arriving.perp_dot(leaving) < 0.0 {
            round_corner(before, after, put);
        } else if 2.0 * distance * sine < (1.0 + cosine) * arriving.length().min(leaving.length()) {
            put(mitre(before, after));
        } else {
            // The moved sides are too short to meet. Going back through the vertex keeps the winding right.
            [before, DVec2::ZERO, after].into_iter().for_each(put);
        }
    }
    moved
}

/// Where the tangents to the unit circle at two unit vectors meet.
pub(crate) fn mitre(first: DVec2, second: DVec2) -> DVec2 {
    (first + second) / (1.0 + first.dot(second))
}

/// The number of vertices that a corner of this angle is rounded with.
pub(crate) fn corner_steps(angle: f64) -> f64 {
    (angle.abs() / CORNER_STEP).ceil().max(1.0)
}

/// The vertices of a polygon drawn round the outside of the unit circle, between two unit vectors the short way.
pub(crate) fn round_corner(from: DVec2, to: DVec2, mut put: impl FnMut(DVec2)) {
    let angle = libm::atan2(from.perp_dot(to), from.dot(to));
    let steps = corner_steps(angle);
    let (turn, mut tangent) = (DVec2::from_angle(angle / steps), from);
    for _ in 1..steps as u32 {
        let next = turn.rotate(tangent);
        put(mitre(tangent, next));
        tangent = next;
    }
    put(mitre(tangent, to));
}
