//! Turns a body on the spot.

use glam::DVec2;

/// Radians a second.
const TURN_RATE: f64 = 3.0 * std::f64::consts::PI;

/// Turns a unit vector towards `look` for `dt` seconds.
pub(super) fn turn_towards(facing: DVec2, look: DVec2, dt: f64) -> DVec2 {
    let angle = TURN_RATE * dt;
    let Some(wanted) = look.try_normalize() else { return facing };
    let side = facing.perp_dot(wanted);
    if facing.dot(wanted) > 0.0 && side.abs() <= angle {
        return wanted;
    }
    (facing + facing.perp() * if side < 0.0 { -angle } else { angle }).normalize()
}
