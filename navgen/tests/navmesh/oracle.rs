//! Slow geometry that shares nothing with navgen.

use glam::DVec2;

use crate::scenes::Scene;

/// Obstacles are grown by this much, so that those which touch are sealed.
const SEAL: f64 = 1e-6;

fn sides(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..ring.len()).map(|index| (ring[index], ring[(index + 1) % ring.len()]))
}

/// Whether the segment enters a convex ring whose sides are moved out by `margin`.
fn enters(ring: &[DVec2], margin: f64, a: DVec2, b: DVec2) -> bool {
    let (mut first, mut last) = (0.0, 1.0);
    for (from, to) in sides(ring) {
        let depth = |point: DVec2| (to - from).normalize().perp_dot(point - from) + margin;
        match (depth(a), depth(b)) {
            (..=0.0, ..=0.0) => return false,
            (start @ ..0.0, end) => first = f64::max(first, start / (start - end)),
            (start, end @ ..0.0) => last = f64::min(last, start / (start - end)),
            _ => {}
        }
    }
    first < last
}

fn distance(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    let share = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

impl Scene {
    fn near(&self, a: DVec2, b: DVec2, reach: f64) -> impl Iterator<Item = &Vec<DVec2>> {
        // No obstacle is longer than 5.
        self.obstacles.iter().filter(move |ring| distance(ring[0], a, b) < 5.0 + reach)
    }

    fn room_clearance(&self, point: DVec2) -> f64 {
        point.min(self.size - point).min_element()
    }

    /// Whether the segment stays in the room and goes no deeper into any obstacle than `depth`.
    pub fn is_clear(&self, a: DVec2, b: DVec2, depth: f64) -> bool {
        self.room_clearance(a).min(self.room_clearance(b)) >= -depth
            && !self.near(a, b, 0.0).any(|ring| enters(ring, -depth, a, b))
    }

    /// How near the segment comes to a wall, up to 3.
    pub fn clearance(&self, a: DVec2, b: DVec2) -> f64 {
        let walls = self.near(a, b, 3.0).flat_map(|ring| sides(ring));
        let gaps = walls.flat_map(|(c, d)| [distance(a, c, d), distance(b, c, d), distance(c, a, b)]);
        let gap = gaps.fold(self.room_clearance(a).min(self.room_clearance(b)), f64::min);
        if self.is_clear(a, b, 0.0) { gap.min(3.0) } else { 0.0 }
    }

    /// A* over every pair of vertices that see each other.
    pub fn shortest(&self, from: DVec2, to: DVec2) -> Option<f64> {
        let corners = self.obstacles.iter().flat_map(|ring| {
            let outward =
                |i: usize| (ring[i] - ring[(i + 1) % 4]).normalize() + (ring[i] - ring[(i + 3) % 4]).normalize();
            (0..4).map(move |i| ring[i] + outward(i) * 1.5 * SEAL)
        });
        let free = corners.filter(|&corner| self.is_clear(corner, corner, -SEAL));
        let mut open: Vec<(DVec2, f64)> = free.chain([to]).map(|point| (point, f64::INFINITY)).collect();
        let (mut here, mut cost) = (from, 0.0);
        while here != to {
            for (point, best) in &mut open {
                if cost + here.distance(*point) < *best && self.is_clear(here, *point, -SEAL) {
                    *best = cost + here.distance(*point);
                }
            }
            let estimate = |&index: &usize| open[index].1 + open[index].0.distance(to);
            let next = (0..open.len()).min_by(|a, b| estimate(a).total_cmp(&estimate(b)))?;
            (here, cost) = Some(open.swap_remove(next)).filter(|node| node.1.is_finite())?;
        }
        Some(cost)
    }
}
