//! What counts as floor, in lattice steps. Heights are in steps too, but are never rounded.

use glam::{DVec2, DVec3};
use navd_api::{BakeSettings, MapDocument, UpAxis};

/// Edges that are this near are one edge. It covers the rounding of a few boolean operations.
pub(super) const TOUCH: f64 = 6.0;
/// Floors that are this near must be one surface, or else on different levels. It is more than a join's reach.
pub(super) const CLEAR: f64 = 16.0;
/// How far a wall reaches on each side of its face, which keeps the floors there clear of each other.
pub(super) const SKIN: f64 = 20.0;

/// The defaults, in metres and degrees.
const AGENT_HEIGHT: f64 = 1.8;
const MAX_STEP: f64 = 0.4;
const MAX_SLOPE: f64 = 45.0;
/// The widest crack that is walked over, in metres.
const CRACK: f64 = 0.1;
/// Heights that differ by less than this many metres, and slopes by less than this many degrees, were meant alike.
const NOISE: f64 = 1e-3;
const SLOPE_NOISE: f64 = 0.05;

/// The size of the body that a map's floor is for, in the map's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub height: f64,
    pub step: f64,
}

impl Body {
    pub fn new(bake: &BakeSettings, units_per_meter: f64) -> Self {
        let height = bake.agent_height.unwrap_or(AGENT_HEIGHT * units_per_meter);
        // A step as high as the body would leave no wall.
        Self { height, step: bake.max_step.unwrap_or(MAX_STEP * units_per_meter).min(0.9 * height) }
    }
}

/// A vertex of a mesh with its plan first and its height last.
pub(crate) fn upright(vertex: DVec3, up: UpAxis) -> DVec3 {
    match up {
        UpAxis::Y => DVec3::new(vertex.x, vertex.z, vertex.y),
        UpAxis::Z => vertex,
    }
}

/// A map's settings and its lattice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    /// The plane point at lattice zero, and the plane length of a step.
    pub(super) origin: DVec2,
    pub(super) unit: f64,
    pub(super) up: UpAxis,
    pub(super) meter: f64,
    pub(super) noise: f64,
    /// What is between these two above a floor is in the way. Both allow for noise.
    pub(super) step: f64,
    pub(super) height: f64,
    /// The tangent of the steepest slope.
    pub(super) gradient: f64,
    pub(super) crack: f64,
    pub(super) inset: f64,
    pub(super) drop: f64,
    pub(super) jump: f64,
    /// How far off a face can be and still shape a tile.
    pub(super) margin: f64,
    /// No tile is quartered that is this small.
    pub(super) least_tile: f64,
}

impl Rules {
    /// `span` is the lattice's, in the plane.
    pub fn new(header: &MapDocument, origin: DVec2, unit: f64, span: f64) -> Self {
        let (bake, units_per_meter) = (&header.bake, header.units_per_meter.unwrap_or(1.0));
        let (body, meter, span) = (Body::new(bake, units_per_meter), units_per_meter / unit, span / unit);
        let (height, step) = (body.height / unit, body.step / unit);
        let gradient = libm::tan((bake.max_slope.unwrap_or(MAX_SLOPE) + SLOPE_NOISE).min(89.9).to_radians());
        // In a level that is drawn in the wrong units, everything is within a few centimetres of everything.
        let crack = (CRACK * meter).min(span / 64.0).max(2.0 * SKIN);
        let noise = (NOISE * meter).min(height / 100.0).min(crack / 8.0);
        let length = |given: Option<f64>| (given.unwrap_or(0.0) / unit).min(span);
        let inset = length(header.inset).min(span / 4.0);
        let margin = ((step / gradient.max(0.5)).min(span / 32.0).max(3.0 * crack).max(1.1 * inset) + SKIN).ceil();
        Self {
            origin,
            unit,
            up: bake.up.unwrap_or(UpAxis::Y),
            meter,
            noise,
            step: step + noise,
            height: height - noise,
            gradient,
            crack,
            inset,
            drop: bake.drop_height.unwrap_or(0.0) / unit,
            jump: length(bake.jump_distance),
            margin,
            least_tile: (4.0 * margin).max(8192.0),
        }
    }

    /// A point with its plan first, on the lattice's scale.
    #[inline]
    pub(super) fn to_steps(self, point: DVec3) -> DVec3 {
        (point - self.origin.extend(0.0)) / self.unit
    }

    #[inline]
    pub(super) fn to_plane(self, point: DVec2) -> DVec2 {
        self.origin + point * self.unit
    }

    /// The narrowest floor that a foot finds a hold on.
    pub(super) fn foothold(&self) -> f64 {
        self.crack / 2.0
    }

    /// Floors that meet within this height are one surface. It is a little more than where a wall starts.
    pub(super) fn stride(&self) -> f64 {
        self.step + self.noise
    }
}
