//! Moving on: at random, or from point to point.

use std::f64::consts::TAU;

use glam::DVec2;
use navd_api::{FollowPathBehavior, WanderBehavior};

use super::{Pilot, target};
use crate::dice::Dice;

pub(super) fn wander(pilot: &Pilot, rule: &WanderBehavior, angle: &mut f64, dice: &mut Dice) -> DVec2 {
    let radius = pilot.length(rule.circle_radius, 1.0);
    // A random walk spreads with the root of time, so this drifts alike at every tick rate.
    let drift = pilot.length(rule.jitter, 1.0) * dice.signed() * (3.0 * pilot.scene.beat.dt).sqrt();
    let turned = (*angle + drift / radius) % TAU;
    *angle = if turned.is_finite() { turned } else { 0.0 };
    let (sine, cosine) = libm::sincos(*angle);
    let point = DVec2::X * pilot.length(rule.circle_distance, 4.0) + DVec2::new(cosine, sine) * radius;
    pilot.head(pilot.body.facing.rotate(point))
}

pub(super) fn follow_path(pilot: &Pilot, path: &FollowPathBehavior, waypoint: &mut usize) -> Option<DVec2> {
    let radius = pilot.length(path.waypoint_radius, 1.0).max(pilot.body.velocity.length() * pilot.scene.beat.dt);
    let mut point = pilot.point(*path.points.get(*waypoint)?)?;
    // At most one lap, as every point of a loop may be within the radius.
    for _ in 0..path.points.len() {
        if !path.looped && *waypoint + 1 == path.points.len() {
            return Some(target::arrive(pilot, point, None));
        }
        if point.distance(pilot.body.position) > radius {
            break;
        }
        *waypoint = (*waypoint + 1) % path.points.len();
        point = pilot.point(path.points[*waypoint])?;
    }
    Some(target::seek(pilot, point))
}
