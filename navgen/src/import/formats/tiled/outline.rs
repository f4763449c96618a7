//! The outlines of objects.

use std::f64::consts::{PI, TAU};

use glam::{DAffine2, DMat2, DVec2};

use super::kit::Figure;
use super::model::Object;

/// The sides of the polygon that stands for an ellipse. A multiple of 4, so that it meets its box.
const ELLIPSE_SIDES: usize = 24;

/// An object's outline about its own position, or nothing for a point or a text.
pub(super) fn of(object: &Object) -> Option<Figure> {
    let size = object.size();
    match (&object.polygon, &object.polyline) {
        (Some(ring), _) => Some(Figure::Polygon(vec![ring.iter().map(DVec2::from).collect()])),
        (_, Some(line)) => Some(Figure::Line { points: line.iter().map(DVec2::from).collect(), width: 0.0 }),
        _ if object.point || object.text.is_some() || size == DVec2::ZERO => None,
        // A box that was dragged flat is still meant as a wall.
        _ if size.x == 0.0 || size.y == 0.0 => Some(Figure::Line { points: vec![DVec2::ZERO, size], width: 0.0 }),
        _ if (object.ellipse || object.capsule) && size.x == size.y => {
            Some(Figure::Circle { center: size / 2.0, radius: size.x.abs() / 2.0 })
        }
        _ if object.ellipse => Some(rounded(size / 2.0, size.abs() / 2.0, DVec2::ZERO)),
        _ if object.capsule => {
            let radii = DVec2::splat(size.abs().min_element() / 2.0);
            Some(rounded(size / 2.0, radii, size.abs() / 2.0 - radii))
        }
        _ => Some(Figure::rect(DVec2::ZERO, size)),
    }
}

/// A polygon round an ellipse whose quarters are moved apart by `spread` each way.
fn rounded(center: DVec2, radii: DVec2, spread: DVec2) -> Figure {
    let reach = 1.0 / libm::cos(PI / ELLIPSE_SIDES as f64);
    let corner = |index: usize| {
        let direction = DVec2::from_angle((index as f64 + 0.5) * TAU / ELLIPSE_SIDES as f64);
        center + direction * radii * reach + direction.signum() * spread
    };
    Figure::Polygon(vec![(0..ELLIPSE_SIDES).map(corner).collect()])
}

/// A turn by `degrees`, clockwise on the screen, and exact at right angles.
pub(super) fn turn(degrees: f64) -> DMat2 {
    let matrix = DMat2::from_angle(degrees.to_radians());
    if degrees % 90.0 == 0.0 { DMat2::from_cols(matrix.x_axis.round(), matrix.y_axis.round()) } else { matrix }
}

pub(super) fn transform(figure: &Figure, by: DAffine2) -> Figure {
    let all = |points: &Vec<DVec2>| points.iter().map(|point| by.transform_point2(*point)).collect();
    let (x, y) = (by.matrix2.x_axis, by.matrix2.y_axis);
    match figure {
        Figure::Polygon(rings) => Figure::Polygon(rings.iter().map(all).collect()),
        Figure::Line { points, width } => Figure::Line { points: all(points), width: *width },
        Figure::Circle { center, radius } if x.perp().abs_diff_eq(y, 1e-9) || x.perp().abs_diff_eq(-y, 1e-9) => {
            Figure::Circle { center: by.transform_point2(*center), radius: radius * x.length() }
        }
        Figure::Circle { center, radius } => transform(&rounded(*center, DVec2::splat(*radius), DVec2::ZERO), by),
    }
}
