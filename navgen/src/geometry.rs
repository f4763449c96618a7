//! Small pieces of plane geometry.

use glam::DVec2;

/// An upright box in the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: DVec2,
    /// The corner with the greatest coordinates.
    pub max: DVec2,
}

impl Bounds {
    /// Holds nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    /// The least box that holds the points.
    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The square that reaches `distance` from `center` along each axis.
    pub fn around(center: DVec2, distance: f64) -> Self {
        Self { min: center - distance, max: center + distance }
    }

    /// The least box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What both hold.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The box with every side moved out by `margin`.
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether it holds no point.
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The width and the height.
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// Whether the point is inside or on the border.
    pub fn contains(self, point: DVec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether the boxes share a point.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The distance from the point to the box, 0 inside it.
    pub fn distance(self, point: DVec2) -> f64 {
        point.distance(point.max(self.min).min(self.max))
    }

    /// The corners, counter-clockwise.
    pub(crate) fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    /// The shares of the way from `a` to `b` at which that enters and leaves the box (Liang and Barsky).
    #[inline]
    pub(crate) fn clip(self, a: DVec2, b: DVec2) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0.0f64, 1.0f64);
        for axis in 0..2 {
            let (along, low, high) = (b[axis] - a[axis], self.min[axis] - a[axis], self.max[axis] - a[axis]);
            if along != 0.0 {
                let (low, high) = (low / along, high / along);
                (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enters <= leaves).then_some([enters, leaves])
    }

    /// Whether the segment shares a point with the box.
    pub(crate) fn meets_segment(self, a: DVec2, b: DVec2) -> bool {
        let along = b - a;
        self.overlaps(Self { min: a.min(b), max: a.max(b) })
            && along.perp_dot(self.min + self.max - 2.0 * a).abs() <= along.perp().abs().dot(self.size())
    }
}

/// A closed outline whose last point joins its first.
pub(crate) type Ring = Vec<DVec2>;

/// Twice the signed area of the triangle: above 0 where `c` is left of the line from `a` to `b`.
#[inline]
pub(crate) fn orient(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

/// Whether each of two segments has an end on either side of the other. Touching is not crossing.
#[inline]
pub(crate) fn segments_cross([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    orient(c, d, a) * orient(c, d, b) < 0.0 && orient(a, b, c) * orient(a, b, d) < 0.0
}

/// The point of the segment that is nearest to `point`.
#[inline]
pub(crate) fn nearest_on_segment(point: DVec2, a: DVec2, b: DVec2) -> DVec2 {
    let along = b - a;
    let reach = (point - a).dot(along);
    if reach <= 0.0 {
        a
    } else if reach >= along.length_squared() {
        b
    } else {
        a + along * (reach / along.length_squared())
    }
}

/// The distance from the point to the segment.
#[inline]
pub(crate) fn segment_distance(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    point.distance(nearest_on_segment(point, a, b))
}

/// The angle at a corner of a convex polygon, counter-clockwise from one direction to the other.
pub(crate) fn fan_angle(right: DVec2, left: DVec2) -> f64 {
    libm::atan2(right.perp_dot(left).abs(), right.dot(left))
}

/// The sides of a ring, as their two ends.
pub(crate) fn ring_sides(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + '_ {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// The area of a ring, above 0 where it runs counter-clockwise.
pub(crate) fn signed_area(ring: &[DVec2]) -> f64 {
    ring_sides(ring).map(|[a, b]| orient(ring[0], a, b)).sum::<f64>() / 2.0
}

/// How many times a ring winds counter-clockwise round a point.
pub(crate) fn winding(ring: &[DVec2], point: DVec2) -> i32 {
    let crossing = |[a, b]: [DVec2; 2]| match (a.y <= point.y, b.y <= point.y) {
        (true, false) => i32::from(orient(a, b, point) > 0.0),
        (false, true) => -i32::from(orient(a, b, point) < 0.0),
        _ => 0,
    };
    ring_sides(ring).map(crossing).sum()
}
