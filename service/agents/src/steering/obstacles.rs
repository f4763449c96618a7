//! Away from walls ahead.

use glam::DVec2;

use super::context::SteeringContext;
use crate::line_of_sight::{WallHit, first_wall};

/// Both feelers lie along the velocity, so one ray serves for the two: a touch in its nearer half is the short one's.
/// They reach no further than the point at which the agent means to `rest`, as a wall beyond it is no danger.
pub(super) fn avoid(context: &SteeringContext, look_ahead: Option<f64>, rest: Option<DVec2>) -> Option<DVec2> {
    let (body, mesh) = (context.body, context.scene.navigator(context.body)?.mesh());
    let length = look_ahead.unwrap_or(context.settings.max_speed).min(context.scene.navigation.extent);
    let length = rest.map_or(length, |rest| length.min(rest.distance(body.position)));
    let ahead = body.velocity.normalize_or(body.facing);
    let WallHit { place, normal } = first_wall(mesh, body.place()?, body.position + ahead * length)?;
    let urgency = if place.point.distance(body.position) <= length / 2.0 { 2.0 } else { 1.0 };
    // Pushing along the wall as well as off it turns the agent, where a push straight back would only stall it.
    let along = if normal.perp_dot(ahead) < 0.0 { -normal.perp() } else { normal.perp() };
    Some(context.head(along + normal * (0.5 * urgency)) * urgency)
}
