//! Small sums on the plane.

use glam::DVec2;

/// A vector, shortened to `longest` if it is longer. It has no branch, as at top speed that would be a coin toss.
#[inline]
pub(crate) fn at_most(vector: DVec2, longest: f64) -> DVec2 {
    let share = longest / vector.length();
    vector * if share < 1.0 { share } else { 1.0 }
}

/// The point of a segment that is nearest to another.
#[inline]
pub(crate) fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let (along, length) = (to - from).normalize_and_length();
    from + along * along.dot(point - from).clamp(0.0, length)
}
