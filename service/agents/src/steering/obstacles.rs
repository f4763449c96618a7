//! Away from walls ahead.

use glam::DVec2;

use super::Pilot;

/// Both feelers lie along the velocity, so one ray serves for the two: a touch in its nearer half is the short one's.
pub(super) fn avoid(pilot: &Pilot, look_ahead: Option<f64>) -> Option<DVec2> {
    let (body, mesh) = (pilot.body, pilot.scene.navigator(pilot.body)?.mesh());
    let length = look_ahead.unwrap_or(pilot.traits.max_speed).min(pilot.scene.terrain.extent);
    let ahead = body.velocity.normalize_or(body.facing);
    let ray = mesh.raycast(body.place()?, body.position + ahead * length);
    let normal = ray.normal?;
    let urgency = if ray.end.point.distance(body.position) <= length / 2.0 { 2.0 } else { 1.0 };
    // Pushing along the wall as well as off it turns the agent, where a push straight back would only stall it.
    let along = if normal.perp_dot(ahead) < 0.0 { -normal.perp() } else { normal.perp() };
    Some(pilot.head(along + normal * (0.5 * urgency)) * urgency)
}
