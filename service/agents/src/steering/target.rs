//! Towards a target, or away from it.

use glam::{DVec2, DVec3};

use super::context::SteeringContext;
use crate::agent::Body;

/// The cosine of 20 degrees.
const HEAD_ON: f64 = 0.939_692_620_785_908_4;

pub(super) fn seek(context: &SteeringContext, target: DVec2) -> DVec2 {
    context.head(target - context.body.position)
}

/// The threat's height is counted from the agent's own.
pub(super) fn flee(context: &SteeringContext, threat: DVec3, range: Option<f64>) -> Option<DVec2> {
    is_within(context, threat, range).then(|| away_from(context, threat.truncate()))
}

fn away_from(context: &SteeringContext, threat: DVec2) -> DVec2 {
    context.head((context.body.position - threat).normalize_or(context.body.facing))
}

pub(super) fn arrive(context: &SteeringContext, target: DVec2, slowing_radius: Option<f64>) -> DVec2 {
    let offset = target - context.body.position;
    let distance = offset.length();
    let slowed = context.settings.max_speed * (distance / context.length(slowing_radius, 2.0)).min(1.0);
    // However small the radius, it goes no faster than its response and its brakes can stop it from.
    let stoppable = (distance / (3.0 * context.response())).min((context.settings.max_force * distance).sqrt());
    context.desire(offset.normalize_or_zero() * slowed.min(stoppable))
}

pub(super) fn pursue(context: &SteeringContext, quarry: &Body) -> DVec2 {
    let is_ahead = context.body.facing.dot(quarry.position - context.body.position) > 0.0;
    let is_head_on = context.body.facing.dot(quarry.velocity.normalize_or_zero()) < -HEAD_ON;
    seek(context, if is_ahead && is_head_on { quarry.position } else { foresee(context, quarry, 1.0) })
}

pub(super) fn evade(context: &SteeringContext, pursuer: &Body, range: Option<f64>) -> Option<DVec2> {
    // Looking less far ahead keeps the point short of the agent, which would else flee towards a fast pursuer.
    is_within(context, pursuer.position.extend(context.rise_to(pursuer)), range)
        .then(|| away_from(context, foresee(context, pursuer, 0.9)))
}

/// Where another will be after `share` of the time that the two would take to meet head-on.
fn foresee(context: &SteeringContext, other: &Body, share: f64) -> DVec2 {
    let speeds = context.settings.max_speed + other.velocity.length();
    let lead = if speeds > 0.0 { other.velocity / speeds } else { DVec2::ZERO };
    other.position + lead * (share * other.position.distance(context.body.position))
}

fn is_within(context: &SteeringContext, point: DVec3, range: Option<f64>) -> bool {
    range.is_none_or(|range| context.body.position.extend(0.0).distance(point) < range)
}
