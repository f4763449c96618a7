//! Union and difference.
//!
//! These call geo's engine, i_overlay, in its integer mode: geo's own wrapper picks a new grid for every call, which
//! would move corners.

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::geometry::Ring;

/// What the rings wind round at all, less what the `cuts` wind round at all.
pub(crate) fn difference(rings: &[Ring], cuts: &[Ring]) -> Vec<Ring> {
    overlay(rings, cuts, FillRule::NonZero)
}

/// What the rings wind round at all.
pub(crate) fn union(rings: &[Ring]) -> Vec<Ring> {
    difference(rings, &[])
}

/// What the rings wind round counter-clockwise, on balance.
pub(crate) fn positive(rings: &[Ring]) -> Vec<Ring> {
    overlay(rings, &[], FillRule::Positive)
}

fn overlay(subject: &[Ring], cuts: &[Ring], fill: FillRule) -> Vec<Ring> {
    let mut overlay = Overlay::<i32>::new(subject.iter().chain(cuts).map(Vec::len).sum());
    overlay.solver.multithreading = None;
    for (rings, role) in [(subject, ShapeType::Subject), (cuts, ShapeType::Clip)] {
        for ring in rings {
            overlay.add_path_iter(ring.iter().map(|point| IntPoint::new(point.x as i32, point.y as i32)), role);
        }
    }
    let rings = overlay.overlay(OverlayRule::Difference, fill).into_iter().flatten();
    rings.map(|ring| ring.into_iter().map(|point| DVec2::new(point.x.into(), point.y.into())).collect()).collect()
}
