//! The edges that run along a join.

use glam::DVec2;

use crate::geometry::{Ring, ring_sides, segment_distance};
use crate::lattice::{Segment, round};

/// The part of a join that a stroke runs along, as distances from the join's start, unless it strays beyond `reach`.
pub(super) fn overlap(stroke: Segment, [from, to]: Segment, reach: f64) -> Option<[f64; 2]> {
    let (direction, length) = (to - from).normalize_and_length();
    let [a, b] = stroke.map(|end| DVec2::new(direction.dot(end - from), direction.perp_dot(end - from)));
    let (first, last) = (a.x.min(b.x).max(0.0), a.x.max(b.x).min(length));
    let is_near = |along: f64| (a.y + (b.y - a.y) * (along - a.x) / (b.x - a.x)).abs() <= reach;
    let is_within =
        || a.y.abs().max(b.y.abs()) <= reach && stroke.iter().all(|&it| segment_distance(it, from, to) <= reach);
    ((first < last && is_near(first) && is_near(last)) || is_within()).then_some([first, last])
}

/// Bars that thicken a thin wall wherever it runs along a join, which would otherwise reach across it.
pub(super) fn bars_along(wall: &[Ring], line: Segment, reach: f64) -> impl Iterator<Item = Ring> {
    let parts = wall.iter().flat_map(|ring| ring_sides(ring)).filter_map(move |side| overlap(side, line, reach));
    let direction = (line[1] - line[0]).normalize();
    let across = direction.perp() * (reach + 8.0);
    parts.filter(move |[first, last]| last - first > 4.0 * reach).map(move |part| {
        let [a, b] = part.map(|along| line[0] + direction * along);
        [a - across, b - across, b + across, a + across].map(round).to_vec()
    })
}
