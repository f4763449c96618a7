//! Drawing, cutting and cleaning outlines.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::geometry::{Ring, ring_sides, segment_distance};

/// A circle is drawn with this many sides, so its radius is short by at most 0.06%.
pub(super) const CIRCLE_SIDES: usize = 96;

/// The polygon inscribed in the unit circle.
pub(super) fn unit_circle() -> Ring {
    (0..CIRCLE_SIDES).map(|side| DVec2::from_angle(TAU * side as f64 / CIRCLE_SIDES as f64)).collect()
}

/// The part of a convex ring that is left of the line through `point` along `direction`, or at most `slack` right of it.
pub(super) fn keep_left(ring: Ring, point: DVec2, direction: DVec2, slack: f64) -> Ring {
    let slack = slack * direction.length();
    let height = |vertex: DVec2| direction.perp_dot(vertex - point) + slack;
    if ring.iter().all(|&vertex| height(vertex) >= 0.0) {
        return ring;
    }
    let mut kept = Vec::new();
    for [a, b] in ring_sides(&ring) {
        let (before, after) = (height(a), height(b));
        if before >= 0.0 {
            kept.push(a);
        }
        if before * after < 0.0 {
            kept.push(a + (b - a) * (before / (before - after)));
        }
    }
    kept
}

/// Drops the points that lie on the line between their neighbours. Gives nothing if no area is left.
pub(super) fn without_straight_points(ring: Ring, tolerance: f64) -> Ring {
    let is_straight = |a, b, c| segment_distance(b, a, c) <= tolerance;
    let mut kept: Ring = Vec::with_capacity(ring.len());
    for point in ring {
        while matches!(kept[..], [.., a, b] if is_straight(a, b, point)) {
            kept.pop();
        }
        kept.push(point);
    }
    loop {
        match kept[..] {
            [first, .., before, last] if is_straight(before, last, first) => _ = kept.pop(),
            [first, second, .., last] if is_straight(last, first, second) => _ = kept.remove(0),
            [_, _, _, ..] => return kept,
            _ => return Vec::new(),
        }
    }
}
