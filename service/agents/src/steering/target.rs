//! Towards a target, or away from it.

use glam::DVec2;

use super::Pilot;
use crate::roster::Body;

/// The cosine of 20 degrees.
const HEAD_ON: f64 = 0.939_692_620_785_908_4;

pub(super) fn seek(pilot: &Pilot, target: DVec2) -> DVec2 {
    pilot.head(target - pilot.body.position)
}

pub(super) fn flee(pilot: &Pilot, threat: DVec2, range: Option<f64>) -> Option<DVec2> {
    let away = pilot.body.position - threat;
    is_within(pilot, threat, range).then(|| pilot.head(away.normalize_or(pilot.body.facing)))
}

pub(super) fn arrive(pilot: &Pilot, target: DVec2, slowing_radius: Option<f64>) -> DVec2 {
    let offset = target - pilot.body.position;
    let distance = offset.length();
    let slowed = pilot.traits.max_speed * (distance / pilot.length(slowing_radius, 2.0)).min(1.0);
    // However small the radius, it goes no faster than its response and its brakes can stop it from.
    let stoppable = (distance / (3.0 * pilot.response())).min((pilot.traits.max_force * distance).sqrt());
    pilot.desire(offset.normalize_or_zero() * slowed.min(stoppable))
}

pub(super) fn pursue(pilot: &Pilot, quarry: &Body) -> DVec2 {
    let is_ahead = pilot.body.facing.dot(quarry.position - pilot.body.position) > 0.0;
    let is_head_on = pilot.body.facing.dot(quarry.velocity.normalize_or_zero()) < -HEAD_ON;
    seek(pilot, if is_ahead && is_head_on { quarry.position } else { foresee(pilot, quarry, 1.0) })
}

pub(super) fn evade(pilot: &Pilot, pursuer: &Body, range: Option<f64>) -> Option<DVec2> {
    // Looking less far ahead keeps the point short of the agent, which would else flee towards a fast pursuer.
    flee(pilot, foresee(pilot, pursuer, 0.9), None).filter(|_| is_within(pilot, pursuer.position, range))
}

/// Where another will be after `share` of the time that the two would take to meet head-on.
fn foresee(pilot: &Pilot, other: &Body, share: f64) -> DVec2 {
    let speeds = pilot.traits.max_speed + other.velocity.length();
    let lead = if speeds > 0.0 { other.velocity / speeds } else { DVec2::ZERO };
    other.position + lead * (share * other.position.distance(pilot.body.position))
}

fn is_within(pilot: &Pilot, point: DVec2, range: Option<f64>) -> bool {
    range.is_none_or(|range| pilot.body.position.distance(point) < range)
}
