//! The lattice that a map is rounded to.
//!
//! It follows from the map's content in coarse steps. So two equal maps bake alike however they came about, and only an
//! edit that changes the map's size a great deal changes it.

use glam::{DVec2, IVec2};

use crate::geometry::Bounds;
use crate::lattice::{ROUNDER, low_bits};

/// Lattice steps across a map: as many as leave cross products exact in an `f64`.
pub(super) const SPAN: f64 = (1 << 25) as f64;
/// The box round a map moves in jumps of this many steps.
const JUMP: f64 = SPAN / 8.0;
/// Sets the box off by an odd amount, so that seams between tiles miss the round numbers where walls are.
const PADDING: f64 = 1_602_083.0;

/// A map's lattice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// The plane length of one lattice step, a power of two.
    pub step: f64,
    /// The plane point at lattice zero.
    origin: DVec2,
    /// The greatest lattice coordinates in use.
    extent: DVec2,
    /// A power of ten whose inverse is some steps long.
    decimal_scale: f64,
}

impl Frame {
    pub fn around(floor: Bounds) -> Self {
        // Far from zero an f64 has too few digits for the finest lattice.
        let finest = floor.min.abs().max(floor.max.abs()).max_element() * f64::EPSILON * 16.0;
        let step = power_of_two_above((floor.size().max_element() / SPAN).max(finest).max(1e-30));
        let low = (floor.min / (step * JUMP)).floor() * JUMP - PADDING;
        let high = (floor.max / (step * JUMP)).ceil() * JUMP + PADDING;
        let decimal_scale = libm::exp10(-libm::log10(2.0 * step).ceil());
        Self { step, origin: low * step, extent: high - low, decimal_scale }
    }

    /// The part of the lattice in use.
    pub fn window(&self) -> Bounds {
        Bounds { min: DVec2::ZERO, max: self.extent }
    }

    /// The side of a square that holds the floor, in the plane.
    pub fn span(&self) -> f64 {
        self.step * SPAN
    }

    #[inline]
    pub fn to_lattice(self, point: DVec2) -> DVec2 {
        (point - self.origin) / self.step
    }

    #[inline]
    pub fn to_plane(self, point: DVec2) -> DVec2 {
        self.origin + point * self.step
    }

    pub fn bounds_to_lattice(&self, bounds: Bounds) -> Bounds {
        Bounds { min: self.to_lattice(bounds.min), max: self.to_lattice(bounds.max) }
    }

    pub fn bounds_to_plane(&self, bounds: Bounds) -> Bounds {
        Bounds { min: self.to_plane(bounds.min), max: self.to_plane(bounds.max) }
    }

    /// The nearest plane point that is on the lattice.
    #[inline]
    pub fn rounded(&self, point: DVec2) -> DVec2 {
        self.to_plane(crate::lattice::round(self.to_lattice(point)))
    }

    /// The nearest lattice point, for a point in the window.
    #[inline]
    pub fn lattice_point(&self, point: DVec2) -> IVec2 {
        let point = self.to_lattice(point);
        IVec2::new(low_bits(point.x) as i32, low_bits(point.y) as i32)
    }

    /// Gives a vertex back as the user most likely wrote it: 10.1 rather than 10.100000381.
    #[inline]
    pub fn tidy(&self, vertex: DVec2) -> DVec2 {
        let decimal = (vertex * self.decimal_scale + ROUNDER - ROUNDER) / self.decimal_scale;
        DVec2::select((decimal - vertex).abs().cmple(DVec2::splat(self.step / 2.0)), decimal, vertex)
    }
}

pub(super) fn power_of_two_above(value: f64) -> f64 {
    let (fraction, exponent) = libm::frexp(value);
    libm::ldexp(1.0, if fraction == 0.5 { exponent - 1 } else { exponent })
}
