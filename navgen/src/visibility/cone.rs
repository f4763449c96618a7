//! Wedges of directions.

use glam::DVec2;

/// The directions from `right` counter-clockwise to `left`, at most half a turn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cone {
    pub right: DVec2,
    pub left: DVec2,
}

impl Cone {
    /// The directions in which `eye` sees the inner side of a counter-clockwise edge, if it does.
    #[inline]
    pub fn through(eye: DVec2, from: DVec2, to: DVec2) -> Option<Self> {
        let (right, left) = (from - eye, to - eye);
        (right.perp_dot(left) > 0.0).then_some(Self { right, left })
    }

    /// Whether `direction` is inside, or on a side.
    #[inline]
    pub fn contains(&self, direction: DVec2) -> bool {
        self.right.perp_dot(direction) >= 0.0 && direction.perp_dot(self.left) >= 0.0
    }

    /// The directions in both cones, unless they only touch.
    #[inline]
    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let right = if self.contains(other.right) { other.right } else { self.right };
        let left = if self.contains(other.left) { other.left } else { self.left };
        (right.perp_dot(left) > 0.0 && other.contains(right) && other.contains(left)).then_some(Self { right, left })
    }

    /// Grows with the angle from the right side to a direction inside.
    pub fn turn_to(&self, direction: DVec2) -> f64 {
        -self.right.dot(direction) / self.right.perp_dot(direction).abs()
    }

    /// `count` equal cones, in order, that turn by `angle` radians in all from `first`.
    pub fn fan(first: DVec2, angle: f64, count: usize) -> Vec<Self> {
        let side = |index: usize| match index {
            _ if index == 0 || (index == count && angle >= std::f64::consts::TAU) => first,
            _ => DVec2::from_angle(angle * index as f64 / count as f64).rotate(first),
        };
        (0..count).map(|index| Self { right: side(index), left: side(index + 1) }).collect()
    }
}
