//! A line that divides the plane, and cuts segments and convex rings.

use glam::DVec2;

use crate::geometry::{Ring, ring_sides};

pub(super) type Segment = [DVec2; 2];

#[derive(Clone, Copy)]
pub(super) struct Divider {
    /// Of unit length, to its left.
    pub normal: DVec2,
    pub offset: f64,
}

impl Divider {
    pub fn through([from, to]: Segment) -> Self {
        Self::along(from, to - from)
    }

    pub fn along(from: DVec2, direction: DVec2) -> Self {
        let normal = direction.perp().normalize();
        Self { normal, offset: normal.dot(from) }
    }

    /// The same with `margin` more on its left.
    pub fn widened(self, margin: f64) -> Self {
        Self { offset: self.offset - margin, ..self }
    }

    /// How far a point is to its left.
    #[inline]
    pub fn side(&self, point: DVec2) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// What is left of a segment on the side of `sign`, unless that keeps within `margin` of the line.
    pub fn part(&self, [a, b]: Segment, sign: f64, margin: f64) -> Option<Segment> {
        let (first, second) = (sign * self.side(a), sign * self.side(b));
        let cut = |end: DVec2, side: f64| if side < 0.0 { a.lerp(b, first / (first - second)) } else { end };
        (first.max(second) > margin).then(|| [cut(a, first), cut(b, second)])
    }

    /// The part of it that is inside a convex ring.
    pub fn chord(&self, ring: &[DVec2]) -> Option<Segment> {
        // Counter-clockwise, a ring passes from the left to the right where the line enters it.
        let crossing = |enters: bool| {
            ring_sides(ring).find_map(|[a, b]| {
                let (first, second) = (self.side(a), self.side(b));
                ((first > 0.0) == enters && (second > 0.0) != enters).then(|| a.lerp(b, first / (first - second)))
            })
        };
        Some([crossing(true)?, crossing(false)?])
    }

    /// What is left of a convex ring on the side of `sign`.
    pub fn half(&self, ring: &[DVec2], sign: f64) -> Ring {
        let mut half: Ring = ring_sides(ring).filter_map(|side| self.part(side, sign, 0.0)).flatten().collect();
        half.dedup();
        half
    }
}

/// What there is of a convex ring on the left of all the dividers.
pub(super) fn left_of(dividers: &[Divider], ring: &[DVec2]) -> Option<Ring> {
    let count_left = |divider: &Divider, ring: &[DVec2]| ring.iter().filter(|&&it| divider.side(it) > 0.0).count();
    if dividers.iter().any(|divider| count_left(divider, ring) == 0) {
        return None;
    }
    let cut = |ring: Ring, it: &Divider| if count_left(it, &ring) < ring.len() { it.half(&ring, 1.0) } else { ring };
    Some(dividers.iter().fold(ring.to_vec(), cut)).filter(|ring| !ring.is_empty())
}
