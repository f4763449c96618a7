//! What can be seen from a point.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::DVec2;
use navd_api::{VisibilityQuery, VisibilityReply};

use super::rings::{CIRCLE_SIDES, without_straight_points};
use super::{QueryContext, check};
use crate::geometry::{Ring, segment_distance, signed_area};
use crate::mesh::{Edge, Mesh, Place};
use crate::navdata::{NavData, Profile};
use crate::visibility::Cone;
use crate::visibility::Eye;
use crate::{Error, Result};

pub(crate) fn visibility(data: &NavData, query: &VisibilityQuery) -> Result<VisibilityReply> {
    check::optional_size(query.range, "range")?;
    let angle = query.angle.unwrap_or(360.0);
    if !(angle > 0.0 && angle <= 360.0) {
        return Err(Error::invalid(
            "/angle",
            format!("`angle` must be above 0 and at most 360 degrees, not {angle:?}"),
        ));
    }
    let facing = query.facing.map_or(DVec2::X, |facing| DVec2::new(facing.x, facing.y));
    let Some(facing) = (facing / facing.abs().max_element()).try_normalize() else {
        return Err(Error::invalid("/facing", "`facing` must be a direction, so not [0, 0]"));
    };
    let context = QueryContext::new(data, query.radius, &Default::default(), &[], query.snap)?;
    let site = context.site(query.from, (query.from_level, query.from_height), ["/from", "/from_height"])?;
    let (mesh, place) = if query.radius == 0.0 {
        eye(data, site, query.snap)?
    } else {
        (Arc::clone(context.navigator.mesh()), context.snap(site))
    };
    let Some(place) = place else { return Ok(VisibilityReply::default()) };
    let angle = TAU * (angle / 360.0);
    let first = if angle == TAU { DVec2::X } else { DVec2::from_angle(-angle / 2.0).rotate(facing) };
    let sectors = Cone::fan(first, angle, (angle / FRAC_PI_2).ceil() as usize);
    let ring = outline(&mesh, place, &sectors, query.range.unwrap_or(f64::INFINITY));
    Ok(VisibilityReply {
        area: signed_area(&ring),
        polygon: ring.into_iter().map(|point| data.to_point(point)).collect(),
    })
}

/// The mesh of what sight passes through, and a point's place on it unless that is deep in a wall.
pub(super) fn eye(data: &NavData, site: Option<(DVec2, i32)>, snap: Option<f64>) -> Result<(Arc<Mesh>, Option<Place>)> {
    let (mesh, walker) = (data.sight()?, data.navigator(&Profile::default())?);
    let place = site.and_then(|(point, level)| {
        // Sight passes wherever a point can stand, so a point's own snapping serves for what is in a wall.
        let snapped =
            || walker.snap(point, level, snap).and_then(|it| mesh.locate(it.point, walker.mesh().level(it.polygon)));
        mesh.locate(point, level).or_else(snapped)
    });
    Ok((mesh, place))
}

fn outline(mesh: &Mesh, place: Place, sectors: &[Cone], range: f64) -> Ring {
    let mut eye = Eye::new(mesh, place);
    let mut outline = Outline { eye: eye.point, range, ring: Vec::new() };
    // Where one cone does not start at the side of the last, the outline goes back to the eye.
    let (mut first, mut last) = (None, None);
    let is_gap = |a: DVec2, b: DVec2| a.perp_dot(b) != 0.0 || a.dot(b) < 0.0;
    for &sector in sectors {
        eye.sweep(sector, |edge, cone| {
            if edge.twin.is_some() && segment_distance(outline.eye, edge.from, edge.to) < range {
                return true;
            }
            if last.replace(cone.left).is_some_and(|last| is_gap(last, cone.right)) {
                outline.ring.push(place.point);
            }
            first.get_or_insert(cone.right);
            outline.follow(edge, cone);
            false
        });
    }
    if first.zip(last).is_some_and(|(first, last)| is_gap(last, first)) {
        outline.ring.insert(0, place.point);
    }
    without_straight_points(outline.ring, mesh.tolerance() / 1024.0)
}

struct Outline {
    eye: DVec2,
    range: f64,
    ring: Ring,
}

impl Outline {
    /// Adds what closes the view within `cone`: the edge where it is in range, and else an arc.
    fn follow(&mut self, edge: &Edge, cone: Cone) {
        let [from, to] = [cone.right, cone.left].map(|side| self.meeting(edge, side));
        let (direction, length) = (to - from).normalize_and_length();
        let (foot, height) = (direction.dot(self.eye - from), direction.perp_dot(self.eye - from));
        let half_chord = (self.range * self.range - height * height).sqrt();
        let (enter, leave) = (foot - half_chord, foot + half_chord);
        if !(enter < length && leave > 0.0) {
            return self.arc(cone.right, cone.left);
        }
        if enter > 0.0 {
            self.arc(cone.right, from + direction * enter - self.eye)
        } else {
            self.ring.push(from)
        }
        if leave < length { self.arc(from + direction * leave - self.eye, cone.left) } else { self.ring.push(to) }
    }

    /// Where a ray from the eye meets an edge that it is known to meet.
    fn meeting(&self, edge: &Edge, ray: DVec2) -> DVec2 {
        let (right, left) = ((edge.from - self.eye).perp_dot(ray), ray.perp_dot(edge.to - self.eye));
        if left <= 0.0 { edge.to } else { edge.from + (edge.to - edge.from) * (right.max(0.0) / (right + left)) }
    }

    fn arc(&mut self, right: DVec2, left: DVec2) {
        let (start, angle) = (right.normalize() * self.range, libm::atan2(right.perp_dot(left), right.dot(left)));
        let sides = (angle / TAU * CIRCLE_SIDES as f64).ceil().max(1.0);
        let points = (0..=sides as u32).map(|side| DVec2::from_angle(angle * f64::from(side) / sides).rotate(start));
        self.ring.extend(points.map(|offset| self.eye + offset));
    }
}
