//! Speeds a body up and turns it, within its limits.

use glam::DVec2;

use crate::agent::Body;
use crate::crowd::{Disc, Stance};
use crate::vector::at_most;

/// Radians a second.
const TURN_RATE: f64 = 3.0 * std::f64::consts::PI;

/// What a motor asks of its body in one step.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// In its velocity.
    pub change: DVec2,
    pub most_change: f64,
    /// The way that it turns, unless it is under way.
    pub look: DVec2,
}

impl Effort {
    /// Gives the disc its velocity, and turns the body.
    #[inline]
    pub fn make(&self, body: &mut Body, disc: &mut Disc, dt: f64) {
        let velocity = body.velocity + at_most(self.change, self.most_change);
        disc.velocity = at_most(velocity, disc.top_speed);
        let is_under_way =
            disc.stance == Stance::Moving && disc.velocity.length_squared() > 0.01 * disc.wish.length_squared();
        body.facing = turn_towards(body.facing, if is_under_way { velocity } else { self.look }, dt);
    }
}

/// Turns a unit vector towards `look` for `dt` seconds.
#[inline]
pub(super) fn turn_towards(facing: DVec2, look: DVec2, dt: f64) -> DVec2 {
    let angle = TURN_RATE * dt;
    let Some(wanted) = look.try_normalize() else { return facing };
    let side = facing.perp_dot(wanted);
    if facing.dot(wanted) > 0.0 && side.abs() <= angle {
        return wanted;
    }
    (facing + facing.perp() * if side < 0.0 { -angle } else { angle }).normalize()
}
