//! Gives upright faces, which have no area in plan, a skin on each side.

use glam::DVec2;

use crate::floors::rules::SKIN;
use crate::lattice::offset::mitre;
use crate::lattice::{Segment, key};

/// Tells `add` a counter-clockwise quadrilateral for each wall. Two that alone meet at a point share a mitred end, so
/// that the outline of a pillar has no more corners than the pillar.
pub(super) fn thicken(walls: &mut Vec<Segment>, mut add: impl FnMut(&[DVec2])) {
    walls.iter_mut().for_each(|wall| wall.sort_unstable_by_key(|&end| key(end)));
    walls.sort_unstable_by_key(|wall| wall.map(key));
    walls.dedup();
    // From an end into its wall.
    let inward = |end: usize| walls[end / 2][1 - end % 2] - walls[end / 2][end % 2];
    let directions: Vec<DVec2> = (0..walls.len()).map(|wall| inward(2 * wall).normalize()).collect();
    let direction = |end: usize| if end.is_multiple_of(2) { directions[end / 2] } else { -directions[end / 2] };
    let whole = |offset: DVec2| (offset * (SKIN + 1.0)).as_ivec2().as_dvec2();

    let mut ends: Vec<((i32, i32), usize)> = walls.as_flattened().iter().map(|&end| key(end)).zip(0..).collect();
    ends.sort_unstable();
    // Where each end's corners are about it, and the way to the left one as seen from it.
    let mut caps: Vec<[DVec2; 2]> =
        (0..ends.len()).map(|end| [-direction(end), direction(end).perp()].map(whole)).collect();
    for meeting in ends.chunk_by(|a, b| a.0 == b.0) {
        if let &[(_, first), (_, second)] = meeting
            && direction(first).dot(direction(second)) < 0.5
            && [first, second].iter().all(|&end| inward(end).abs().max_element() > 4.0 * SKIN)
        {
            let left = whole(mitre(direction(first).perp(), -direction(second).perp()));
            (caps[first], caps[second]) = ([DVec2::ZERO, left], [DVec2::ZERO, -left]);
        }
    }
    for (&[a, b], caps) in walls.iter().zip(caps.chunks(2)) {
        let ([back, left], [on, right]) = (caps[0], caps[1]);
        add(&[a + back + left, a + back - left, b + on + right, b + on - right]);
    }
}
