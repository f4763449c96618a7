//! Reynolds's three rules of flocking.

use glam::DVec2;
use navd_api::{AlignmentBehavior, CohesionBehavior, SeparationBehavior};

use super::Pilot;
use crate::roster::Body;
use crate::senses::cone_cosine;

pub(super) fn separation(pilot: &Pilot, rule: &SeparationBehavior) -> Option<DVec2> {
    let meter = pilot.scene.terrain.meter;
    let repulsion = |other: &Body| {
        let away = (pilot.body.position - other.position) / meter;
        if away.length_squared() > 1e-12 {
            away / away.length_squared()
        } else if pilot.body.key < other.key {
            DVec2::X
        } else {
            DVec2::NEG_X
        }
    };
    Some(sum_over_neighbors(pilot, pilot.length(rule.range, 2.0), rule.angle, repulsion)? * meter)
}

pub(super) fn alignment(pilot: &Pilot, rule: &AlignmentBehavior) -> Option<DVec2> {
    Some(pilot.head(sum_over_neighbors(pilot, pilot.length(rule.range, 6.0), rule.angle, |other| other.facing)?))
}

pub(super) fn cohesion(pilot: &Pilot, rule: &CohesionBehavior) -> Option<DVec2> {
    let offset = |other: &Body| other.position - pilot.body.position;
    Some(pilot.head(sum_over_neighbors(pilot, pilot.length(rule.range, 6.0), rule.angle, offset)?))
}

/// None where there are no neighbours.
fn sum_over_neighbors(pilot: &Pilot, range: f64, angle: Option<f64>, term: impl Fn(&Body) -> DVec2) -> Option<DVec2> {
    let mut sum = None;
    let cosine = cone_cosine(angle.unwrap_or(360.0));
    pilot.scene.radar.allies(pilot.body, range, cosine, |_, other| *sum.get_or_insert(DVec2::ZERO) += term(other));
    sum
}
