//! Operations on rings whose coordinates are whole numbers below 2^26.
//!
//! At that size a cross product is exact in an `f64`, so every test of sides here is exact. A region is a set of
//! rings with the inside on their left.

pub(crate) mod boolean;
pub(crate) mod clean;
pub(crate) mod clip;
pub(crate) mod clusters;
pub(crate) mod crossings;
pub(crate) mod noding;
pub(crate) mod offset;
mod sweep;
pub(crate) mod weld;

use glam::DVec2;

use crate::geometry::Ring;

/// The two ends of a straight piece of outline.
pub(crate) type Segment = [DVec2; 2];

/// The sides of some rings, in order.
pub(crate) fn sides_of<'a>(rings: impl Iterator<Item = &'a Ring> + Clone) -> Vec<Segment> {
    let mut sides = Vec::with_capacity(rings.clone().map(Vec::len).sum());
    for ring in rings {
        sides.extend(ring.windows(2).map(|ends| [ends[0], ends[1]]));
        sides.extend(ring.last().map(|&last| [last, ring[0]]));
    }
    sides
}

/// A lattice point in a form that can be hashed and sorted.
pub(crate) fn key(point: DVec2) -> (i32, i32) {
    (point.x as i32, point.y as i32)
}

/// A number that sorts lattice points as their [`key`]s do.
#[inline]
pub(crate) fn sort_key(point: DVec2) -> u64 {
    let [x, y] = point.to_array().map(|it| u64::from(low_bits(it) ^ 1 << 31));
    x << 32 | y
}

/// Rounds halves up, so that the result does not depend on where zero is.
pub(crate) fn round(point: DVec2) -> DVec2 {
    (point + 0.5).floor()
}

/// Adding this to a number below 2^51 rounds it to a whole one, which is then in the sum's low bits.
pub(crate) const ROUNDER: f64 = 1.5 / f64::EPSILON;

/// The nearest whole number, modulo 2^32. It is several times as quick as a cast, which must saturate.
#[inline]
pub(crate) fn low_bits(value: f64) -> u32 {
    (value + ROUNDER).to_bits() as u32
}
