//! Straight lines with two ends.

use glam::DVec2;

/// The point of a segment that is nearest to another.
#[inline]
pub(crate) fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let (along, length) = (to - from).normalize_and_length();
    from + along * along.dot(point - from).clamp(0.0, length)
}
