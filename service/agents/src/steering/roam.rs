//! Moving on: at random, or from point to point.

use std::f64::consts::TAU;

use glam::DVec2;
use navd_api::{FollowPathBehavior, WanderBehavior};

use super::context::SteeringContext;
use super::target;
use crate::rng::Rng;

pub(super) fn wander(context: &SteeringContext, rule: &WanderBehavior, angle: &mut f64, rng: &mut Rng) -> DVec2 {
    let radius = context.length(rule.circle_radius, 1.0);
    // A random walk spreads with the root of time, so this drifts alike at every tick rate.
    let drift = context.length(rule.jitter, 1.0) * rng.signed() * (3.0 * context.scene.timestep.dt).sqrt();
    let turned = (*angle + drift / radius) % TAU;
    *angle = if turned.is_finite() { turned } else { 0.0 };
    let (sine, cosine) = libm::sincos(*angle);
    let point = DVec2::X * context.length(rule.circle_distance, 4.0) + DVec2::new(cosine, sine) * radius;
    context.head(context.body.facing.rotate(point))
}

pub(super) fn follow_path(context: &SteeringContext, path: &FollowPathBehavior, waypoint: &mut usize) -> Option<DVec2> {
    let radius =
        context.length(path.waypoint_radius, 1.0).max(context.body.velocity.length() * context.scene.timestep.dt);
    let mut point = context.point(*path.points.get(*waypoint)?)?;
    // At most one lap, as every point of a loop may be within the radius.
    for _ in 0..path.points.len() {
        if !path.looped && *waypoint + 1 == path.points.len() {
            return Some(target::arrive(context, point, None));
        }
        if point.distance(context.body.position) > radius {
            break;
        }
        *waypoint = (*waypoint + 1) % path.points.len();
        point = context.point(path.points[*waypoint])?;
    }
    Some(target::seek(context, point))
}
