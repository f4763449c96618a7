//! Turns each kind of shape into rings in the plane.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use navd_api::{Circle, Line, Point, Shape};

use super::Settings;
use crate::geometry::{Bounds, Ring};
use crate::lattice::offset::round_corner;

/// How far a circle's polygon may stray from it, in metres, within the bounds on its sides.
const CIRCLE_ERROR: f64 = 0.02;
const CIRCLE_SIDES: (f64, f64) = (16.0, 256.0);

/// A shape as rings: what any of `filled` winds round, less `holes`.
#[derive(Default)]
pub(crate) struct Outline {
    pub filled: Vec<Ring>,
    pub holes: Vec<Ring>,
}

/// Which way a circle's polygon errs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Inside,
    Outside,
}

/// The outline of a valid shape. Lines are at least `least_width` wide.
pub(crate) fn outline(shape: &Shape, settings: &Settings, fit: Fit, least_width: f64) -> Outline {
    let ring = |points: &[Point]| points.iter().map(|&point| settings.projection.to_plane(point)).collect::<Ring>();
    let filled = if let Some(polygon) = &shape.polygon {
        vec![ring(polygon)]
    } else if let Some(rect) = shape.rect {
        vec![Bounds::of(ring(&[rect.min, rect.max])).corners().to_vec()]
    } else if let Some(circle) = shape.circle {
        vec![circle_ring(circle, settings, fit)]
    } else if let Some(Line { points, width }) = &shape.line {
        strokes(ring(points), width.max(least_width) / 2.0)
    } else {
        Vec::new()
    };
    Outline { filled, holes: shape.holes.iter().map(|hole| ring(hole)).collect() }
}

/// The vertices that a shape counts for against the limit.
pub(crate) fn vertex_count(shape: &Shape, settings: &Settings) -> usize {
    shape.polygon.iter().chain(&shape.holes).map(Vec::len).sum::<usize>()
        + shape.rect.map_or(0, |_| 4)
        + shape.circle.map_or(0, |circle| circle_sides(circle, settings))
        + shape.line.as_ref().map_or(0, |line| 2 * line.points.len())
}

fn circle_sides(circle: Circle, settings: &Settings) -> usize {
    let needed = PI * (circle.radius / (2.0 * CIRCLE_ERROR * settings.units_per_meter)).sqrt();
    (needed.clamp(CIRCLE_SIDES.0, CIRCLE_SIDES.1) as usize).next_multiple_of(4)
}

fn circle_ring(circle: Circle, settings: &Settings, fit: Fit) -> Ring {
    let (center, sides) = (settings.projection.to_plane(circle.center), circle_sides(circle, settings));
    let turn = TAU / sides as f64;
    // Either way the polygon touches the circle on both axes.
    let (reach, phase) = match fit {
        Fit::Inside => (circle.radius, 0.0),
        Fit::Outside => (circle.radius / libm::cos(turn / 2.0), 0.5),
    };
    (0..sides).map(|side| center + reach * DVec2::from_angle((side as f64 + phase) * turn)).collect()
}

/// A counter-clockwise bar for each stretch of a line, and a wedge for the outside of each bend.
fn strokes(mut points: Ring, half_width: f64) -> Vec<Ring> {
    points.dedup();
    let normal = |a: DVec2, b: DVec2| (b - a).normalize_or(DVec2::X).perp();
    let bar = |pair: &[DVec2]| {
        let (a, b, side) = (pair[0], pair[1], normal(pair[0], pair[1]) * half_width);
        // The ends' own points keep the bar sealed to its wedges after rounding.
        vec![a - side, b - side, b, b + side, a + side, a]
    };
    let mut rings: Vec<Ring> = points.windows(2).map(bar).collect();
    if points.len() > 2 && points.first() == points.last() {
        points.push(points[1]);
    }
    for bend in points.windows(3) {
        let (before, after) = (normal(bend[0], bend[1]), normal(bend[1], bend[2]));
        let (first, last) = if before.perp_dot(after) > 0.0 { (-before, -after) } else { (after, before) };
        let mut wedge = vec![bend[1], bend[1] + first * half_width];
        if first.dot(last) > -0.01 {
            wedge.push(bend[1] + (first + last) / (1.0 + first.dot(last)) * half_width);
        } else if first.perp_dot(last) > 0.0 {
            round_corner(first, last, |direction| wedge.push(bend[1] + direction * half_width));
        }
        wedge.push(bend[1] + last * half_width);
        rings.push(wedge);
    }
    rings
}
