//! Flips diagonals until no triangle's circle holds a vertex that it can see (Lawson), which leaves the fewest slivers.

use glam::DVec2;

use super::half_edges::{HalfEdges, twin};

/// Two long rows of vertices can take a flip for each pair. Past this many the triangles are left as they are, which
/// costs searches time and lengthens no shortest path.
const FLIPS_PER_DIAGONAL: usize = 64;
const SPARE_FLIPS: usize = 4_000_000;

pub(super) fn flip(edges: &mut HalfEdges) {
    let mut pending: Vec<u32> = edges.pairs().filter(|&half| !edges.is_drawn[half as usize / 2]).collect();
    // Those that are drawn count as pending for ever.
    let mut is_pending = vec![true; edges.is_drawn.len()];
    let mut flips_left = SPARE_FLIPS + FLIPS_PER_DIAGONAL * pending.len();
    pending.reverse();
    while let Some(half) = pending.pop().filter(|_| flips_left > 0) {
        is_pending[half as usize / 2] = false;
        let (left, right) = (edges[half], edges[twin(half)]);
        let apexes = [edges[left.previous].origin, edges[right.previous].origin];
        let [a, b, c, d] = [left.origin, right.origin, apexes[0], apexes[1]].map(|it| edges.points[it as usize]);
        if !is_in_circle([a, b, c], d) {
            continue;
        }
        flips_left -= 1;
        for (diagonal, origin, second, third) in
            [(half, apexes[1], left.previous, right.next), (twin(half), apexes[0], right.previous, left.next)]
        {
            edges[diagonal].origin = origin;
            edges.link(diagonal, second);
            edges.link(second, third);
            edges.link(third, diagonal);
            for side in [second, third] {
                if !std::mem::replace(&mut is_pending[side as usize / 2], true) {
                    pending.push(side);
                }
            }
        }
    }
}

/// Whether a lattice point is strictly inside the circle through a counter-clockwise triangle of them. It is exact.
#[inline]
pub(super) fn is_in_circle(triangle: [DVec2; 3], point: DVec2) -> bool {
    let [a, b, c] = triangle.map(|corner| corner - point);
    // Each factor is exact, and only their products are rounded.
    let factors = [(a, b, c), (b, c, a), (c, a, b)].map(|(a, b, c)| (a.length_squared(), b.perp_dot(c)));
    let [first, second, third] = factors.map(|(lift, area)| lift * area);
    let sum = first + second + third;
    if sum.abs() > 4.0 * f64::EPSILON * (first.abs() + second.abs() + third.abs()) {
        return sum > 0.0;
    }
    factors.into_iter().map(|(lift, area)| i128::from(lift as i64) * i128::from(area as i64)).sum::<i128>() > 0
}
