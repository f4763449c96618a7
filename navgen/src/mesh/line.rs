//! Straight lines between lattice points. Every test of sides is exact, which is quicker than a ray's tolerances.

use glam::DVec2;

use super::{Mesh, Place, PolygonId};
use crate::bake::NONE;
use crate::geometry::orient;

/// How a line ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passage {
    Arrives(PolygonId),
    Blocked,
    /// It brushes a wall, so that only a ray can tell.
    Unsure,
}

impl Mesh {
    /// As [`sees`](Self::sees), for pinned places.
    #[inline]
    pub(crate) fn sees_pinned(&self, from: Place, to: Place) -> bool {
        match self.follow_line(from, to.point) {
            Passage::Arrives(polygon) if polygon == to.polygon => true,
            Passage::Blocked if !self.is_newel_at(from.point) => false,
            _ => self.sees(from, to),
        }
    }

    /// Goes from a pinned place to a lattice point.
    #[inline(always)]
    fn follow_line(&self, from: Place, to: DVec2) -> Passage {
        let along = to - from.point;
        let leftness = |vertex: DVec2| along.perp_dot(vertex - from.point);
        // Counter-clockwise, the way in runs from the line's left to its right, and the way out runs back.
        let (first, sides) = self.sides(from.polygon);
        let (mut entry, mut ends_right) = (NONE, leftness(sides[0].from) < 0.0);
        for (position, side) in sides.iter().enumerate().rev() {
            let starts_right = leftness(side.from) < 0.0;
            entry = if ends_right & !starts_right { first + position as u32 } else { entry };
            ends_right = starts_right;
        }
        if entry == NONE {
            return Passage::Unsure;
        }
        loop {
            let (view, number) = self.view(entry);
            let side = &view.sides[number];
            let first = number - side.position as usize;
            let sides = &view.sides[first..first + side.count as usize];
            let after = |position: usize| if position + 1 == sides.len() { 0 } else { position + 1 };
            let mut exit = after(side.position as usize);
            let mut next = after(exit);
            while next != side.position as usize && leftness(sides[next].from) < 0.0 {
                (exit, next) = (next, after(next));
            }
            let (right, left) = (sides[exit].from, sides[next].from);
            let (polygon, beyond) = (PolygonId(entry - number as u32 + side.polygon), -orient(right, left, to));
            if beyond <= 0.0 {
                return Passage::Arrives(polygon);
            }
            entry = view.adjacency[first + exit].twin;
            if entry == NONE {
                let margin = |line: DVec2| 4.0 * self.tolerance() * line.abs().element_sum();
                let is_square = leftness(left).min(-leftness(right)) > margin(along) && beyond > margin(left - right);
                return if is_square { Passage::Blocked } else { Passage::Unsure };
            }
        }
    }
}
