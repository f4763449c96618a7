//! Questions about a map's shapes rather than its mesh.

use glam::DVec2;
use navd_api::Shape;

use super::NavData;
use crate::Result;
use crate::geometry::{Bounds, orient, ring_sides, segment_distance, signed_area};
use crate::source::outline::{Fit, outline};
use crate::source::{Placed, Role, validate};

impl NavData {
    /// The id of the enabled obstacle nearest to a point, if one is `within` that distance and has an id.
    /// `for_sight` leaves out those that do not block it.
    pub fn obstacle_at(&self, point: DVec2, level: i32, within: f64, for_sight: bool) -> Option<&str> {
        let layout = &self.state.source.layout;
        let (point, within) = (layout.frame.to_lattice(point), within / layout.frame.step + layout.weld);
        let mut near = layout.near(level, Bounds::around(point, within));
        near.retain(|placed| placed.enabled && placed.piece.role == Role::Obstacle);
        near.retain(|placed| placed.piece.blocks_sight || !for_sight);
        let shapes = near.chunk_by(|a, b| a.order.0 == b.order.0);
        let measured = shapes.map(|pieces| (distance(pieces, point), pieces[0].piece.name.as_deref()));
        // Where a named obstacle and a plain one are as near, the name is the more useful answer.
        let rank = |&(distance, name): &(f64, Option<&str>)| distance + if name.is_some() { 0.0 } else { 2.0 };
        measured.filter(|shape| shape.0 <= within).min_by(|a, b| rank(a).total_cmp(&rank(b)))?.1
    }

    /// A shape's rings in the plane, to be filled by the non-zero rule. A fault is reported under `pointer`.
    pub fn outline(&self, shape: &Shape, pointer: &str) -> Result<Vec<Vec<DVec2>>> {
        validate::geometry(shape, self.limits()).map_err(|error| error.under(pointer))?;
        let outline = outline(shape, &self.state.source.settings, Fit::Inside, 0.0);
        let wound = |sign: f64| {
            move |mut ring: Vec<DVec2>| {
                if signed_area(&ring) * sign < 0.0 {
                    ring.reverse();
                }
                ring
            }
        };
        Ok(outline.filled.into_iter().map(wound(1.0)).chain(outline.holes.into_iter().map(wound(-1.0))).collect())
    }
}

/// The distance from a point to a shape, 0 inside it.
fn distance(pieces: &[&Placed], point: DVec2) -> f64 {
    let sides = || pieces.iter().flat_map(|placed| ring_sides(&placed.piece.ring));
    let crosses_ray =
        |&[a, b]: &[DVec2; 2]| (a.y > point.y) != (b.y > point.y) && (orient(a, b, point) > 0.0) == (b.y > a.y);
    if sides().filter(crosses_ray).count() % 2 == 1 {
        return 0.0;
    }
    sides().map(|[a, b]| segment_distance(point, a, b)).fold(f64::INFINITY, f64::min)
}
