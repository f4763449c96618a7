//! Vectors on the plane: small sums, and their form in the API.

use glam::DVec2;
use navd_api::Point;

/// A client's direction or velocity which, unlike a position, is never projected.
#[inline]
pub(crate) fn from_client(vector: Point) -> DVec2 {
    DVec2::new(vector.x, vector.y)
}

/// A direction or a velocity for the client.
#[inline]
pub(crate) fn to_client(vector: DVec2) -> Point {
    // Adding 0 turns -0 into 0.
    Point::new(vector.x + 0.0, vector.y + 0.0)
}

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
