//! Directions in which to try a way round a body.

use glam::{DVec2, dvec2};

/// Twelve directions, evenly spread counter-clockwise.
#[rustfmt::skip]
pub(crate) const COMPASS: [DVec2; 12] = {
    const C: f64 = 0.866_025_403_784_438_6;
    [
        dvec2(1.0, 0.0), dvec2(C, 0.5), dvec2(0.5, C), dvec2(0.0, 1.0), dvec2(-0.5, C), dvec2(-C, 0.5),
        dvec2(-1.0, 0.0), dvec2(-C, -0.5), dvec2(-0.5, -C), dvec2(0.0, -1.0), dvec2(0.5, -C), dvec2(C, -0.5),
    ]
};

/// The place in [`COMPASS`] of the direction that is nearest to a vector's.
#[inline]
pub(crate) fn nearest_compass_point(vector: DVec2) -> u8 {
    /// The tangents of 15, 45 and 75 degrees.
    const BORDERS: [f64; 3] = [0.267_949_192_431_122_7, 1.0, 3.732_050_807_568_877];
    let in_quarter: u8 = BORDERS.map(|tangent| u8::from(vector.y.abs() > tangent * vector.x.abs())).iter().sum();
    let in_half = if vector.x < 0.0 { 6 - in_quarter } else { in_quarter };
    if vector.y < 0.0 { (12 - in_half) % 12 } else { in_half }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn no_point_of_the_compass_is_nearer_than_the_one_found() {
        for vector in (0..1000).map(|seed| Rng::new(seed, 0, 0).square()) {
            let found = COMPASS[usize::from(nearest_compass_point(vector))];
            assert!(COMPASS.iter().all(|point| point.dot(vector) <= found.dot(vector)), "{vector}");
        }
    }
}
