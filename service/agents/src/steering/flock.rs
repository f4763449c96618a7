//! Reynolds's three rules of flocking.

use glam::DVec2;
use navd_api::{AlignmentBehavior, CohesionBehavior, SeparationBehavior};

use super::context::SteeringContext;
use crate::agent::{Body, cone_cosine};

pub(super) fn separation(context: &SteeringContext, rule: &SeparationBehavior) -> Option<DVec2> {
    let meter = context.scene.navigation.meter;
    let repulsion = |other: &Body| {
        let away = (context.body.position - other.position) / meter;
        if away.length_squared() > 1e-12 {
            away / away.length_squared()
        } else if context.body.key < other.key {
            DVec2::X
        } else {
            DVec2::NEG_X
        }
    };
    Some(sum_over_neighbors(context, context.length(rule.range, 2.0), rule.angle, repulsion)? * meter)
}

pub(super) fn alignment(context: &SteeringContext, rule: &AlignmentBehavior) -> Option<DVec2> {
    Some(context.head(sum_over_neighbors(context, context.length(rule.range, 6.0), rule.angle, |other| other.facing)?))
}

pub(super) fn cohesion(context: &SteeringContext, rule: &CohesionBehavior) -> Option<DVec2> {
    let offset = |other: &Body| other.position - context.body.position;
    Some(context.head(sum_over_neighbors(context, context.length(rule.range, 6.0), rule.angle, offset)?))
}

/// None where there are no neighbours.
fn sum_over_neighbors(
    context: &SteeringContext,
    range: f64,
    angle: Option<f64>,
    term: impl Fn(&Body) -> DVec2,
) -> Option<DVec2> {
    let mut sum = None;
    let cosine = cone_cosine(angle.unwrap_or(360.0));
    context
        .scene
        .proximity
        .allies(context.body, range, cosine, |_, other| *sum.get_or_insert(DVec2::ZERO) += term(other));
    sum
}
