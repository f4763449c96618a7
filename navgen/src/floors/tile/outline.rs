//! Unites plots into one clean outline.

use glam::DVec2;

use crate::Result;
use crate::floors::rules::{CLEAR, SKIN, TOUCH};
use crate::geometry::{Bounds, Ring, orient, ring_sides, segment_distance, signed_area};
use crate::lattice::weld::{Gaps, weld};
use crate::lattice::{Segment, boolean, round};

/// A vertex that is this near to the line between its neighbours is rounding.
const STRAIGHT: f64 = 1.5;
/// Jags up to this size are what the skins of walls leave.
const JAG: f64 = 3.0 * SKIN;

/// The union of regions that may be parted by rounding.
pub(super) fn unite(rings: &[Ring]) -> Result<Vec<Ring>> {
    let mut rings = boolean::union(rings);
    if weld(&mut rings, TOUCH, Gaps::Cracks)? {
        rings = boolean::union(&rings);
    }
    // The hole of a wall is at least as wide as its skin.
    rings.retain(|ring| 2.0 * signed_area(ring).abs() > TOUCH * perimeter(ring) || signed_area(ring) > 0.0);
    Ok(rings)
}

pub(super) fn perimeter(ring: &[DVec2]) -> f64 {
    ring_sides(ring).map(|[a, b]| a.distance(b)).sum()
}

/// Drops the vertices that say nothing. The floor only shrinks by that, and never from the tile's border or a join.
pub(super) fn simplify(rings: &mut Vec<Ring>, square: Bounds, joins: &[Segment]) {
    let is_on_border = |point: DVec2| (point.cmpeq(square.min) | point.cmpeq(square.max)).any();
    let is_by_join = |a: DVec2, b: DVec2| {
        let near = Bounds::of([a, b]).grown(CLEAR);
        joins.iter().filter(|join| near.overlaps(Bounds::of(**join))).any(|&[c, d]| {
            let gaps =
                [[a, c, d], [b, c, d], [c, a, b], [d, a, b]].map(|[point, from, to]| segment_distance(point, from, to));
            gaps.iter().any(|&gap| gap <= CLEAR)
        })
    };
    let is_fixed = |a: DVec2, b: DVec2, c: DVec2| is_on_border(b) || is_by_join(a, b) || is_by_join(b, c);
    for ring in rings.iter_mut() {
        straighten(ring, is_on_border);
        while shave(ring, is_fixed) {}
    }
    rings.retain(|ring| ring.len() > 2);
}

/// Replaces each run of vertices that keep to a straight line with its two ends (Douglas and Peucker).
fn straighten(ring: &mut Ring, is_fixed: impl Fn(DVec2) -> bool) {
    let count = ring.len();
    let Some(first) = (0..count).min_by_key(|&index| crate::lattice::key(ring[index])) else { return };
    ring.rotate_left(first);
    let mut is_kept: Vec<bool> = (0..count).map(|index| index == 0 || is_fixed(ring[index])).collect();
    let fixed: Vec<usize> = (0..count).filter(|&index| is_kept[index]).chain([count]).collect();
    let mut pending: Vec<(usize, usize)> = fixed.windows(2).map(|run| (run[0], run[1])).collect();
    while let Some((first, last)) = pending.pop() {
        let gaps =
            (first + 1..last).map(|index| (segment_distance(ring[index], ring[first], ring[last % count]), index));
        if let Some((_, worst)) = gaps.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|worst| worst.0 > STRAIGHT) {
            is_kept[worst] = true;
            pending.extend([(first, worst), (worst, last)]);
        }
    }
    let mut is_kept = is_kept.into_iter();
    ring.retain(|_| is_kept.next() == Some(true));
}

/// Cuts off slight points of floor, and makes one corner of two that nearly coincide. True if any was.
fn shave(ring: &mut Ring, is_fixed: impl Fn(DVec2, DVec2, DVec2) -> bool) -> bool {
    let (count, mut at) = (ring.len(), 0);
    let mut kept: Ring = Vec::with_capacity(count);
    while at < count {
        let ahead = |by: usize| if at + by < count { Some(ring[at + by]) } else { kept.get(at + by - count).copied() };
        let (a, b) = (kept.last().copied().unwrap_or(ring[count - 1]), ring[at]);
        let (Some(c), true) = (ahead(1), kept.len() + count - at > 3) else {
            kept.push(b);
            at += 1;
            continue;
        };
        let corner = ahead(2).filter(|_| at + 1 < count).and_then(|d| Some((d, sharpened([a, b, c, d])?)));
        if orient(a, b, c) >= 0.0 && segment_distance(b, a, c) <= JAG && !is_fixed(a, b, c) {
            // Its neighbour waits for the next round, or a gentle curve would be cut off in one go.
            kept.extend((at + 1 < count).then_some(c));
            at += 2;
        } else if let Some((_, corner)) = corner.filter(|&(d, _)| !is_fixed(a, b, c) && !is_fixed(b, c, d)) {
            kept.push(corner);
            at += 2;
        } else {
            kept.push(b);
            at += 1;
        }
    }
    *ring = kept;
    ring.len() < count
}

/// Where the outer two of three sides meet, if the middle one is a short bevel on a corner that juts into the floor.
fn sharpened([a, b, c, d]: [DVec2; 4]) -> Option<DVec2> {
    let turn = (b - a).perp_dot(d - c);
    if (c - b).abs().max_element() > JAG || turn >= 0.0 || orient(a, b, c) >= 0.0 || orient(b, c, d) >= 0.0 {
        return None;
    }
    let corner = b + (b - a) * ((c - b).perp_dot(d - c) / turn);
    (corner.distance(b) <= 2.0 * JAG).then(|| round(corner))
}
