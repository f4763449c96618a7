//! Batters down the obstacle that a walk leads through.

use glam::DVec2;

use super::actor::Actor;
use crate::line_of_sight::walk_towards;
use crate::motion::{Breach, Walk};
use crate::outbox::Battering;
use crate::timestep::count_down;

/// It is up against an obstacle within this many radii.
const AGAINST: f64 = 1.25;
/// One who is in reach, and has made no headway for this many seconds, strikes past those in front.
const PATIENCE: f64 = 0.3;
/// A blow lands if it gets within this many metres of the obstacle.
const GRAZE: f64 = 0.02;

impl Actor<'_> {
    /// Strikes the obstacle in its way if it has got there, and tells whether it has.
    pub(super) fn besiege(&mut self) -> bool {
        let Some(mut breach) = self.motor.walk.as_mut().and_then(|walk| walk.breach.take()) else { return false };
        let offset = self.motor.walk.as_ref().and_then(|walk| self.offset_to_strike(walk, &breach));
        breach.is_striking = offset.is_some();
        if let Some(offset) = offset {
            let (rules, Breach { obstacle, timer, .. }) = (&self.settings.traits, &mut *breach);
            let blows = self.wind_up(offset, rules, timer, |event| event.obstacle = Some(obstacle.to_string()));
            let blow = Battering { attacker: self.index, obstacle: obstacle.clone(), amount: rules.attack_damage };
            self.out.batterings.extend(std::iter::repeat_n(blow, blows));
        }
        let (Some(walk), timestep) = (&mut self.motor.walk, self.scene.timestep) else { return false };
        if breach.is_striking {
            (walk.stalled, walk.said_stuck) = (0.0, false);
        } else {
            breach.review_in = count_down(breach.review_in, timestep.dt);
            if breach.review_in <= 0.0 && timestep.every(1.0, self.body.key) {
                walk.replan(timestep.count);
            }
        }
        walk.breach = Some(breach);
        offset.is_some()
    }

    /// From the agent to where it would strike.
    fn offset_to_strike(&self, walk: &Walk, breach: &Breach) -> Option<DVec2> {
        let (body, navigation) = (self.body, self.scene.navigation);
        let (_, breakable) = navigation.breakables.get(&breach.obstacle)?;
        // Its range is between centres, as for a body of its own size.
        let (against, graze) = (AGAINST * body.radius, GRAZE * navigation.meter);
        let reach = (self.settings.traits.attack_range - body.radius).max(against) + graze;
        let is_there = body.position.distance(breach.place.point) <= 0.5 * body.radius + graze;
        if !is_there && breakable.bounds.distance(body.position) > reach {
            return None;
        }
        let point = breakable.nearest(body.position);
        let distance = point.distance(body.position);
        let is_near = distance <= if breach.is_striking || walk.stalled >= PATIENCE { reach } else { against };
        let is_clear = || {
            let start = navigation.touch.nearest(body.position, body.level, body.radius);
            start.is_some_and(|start| walk_towards(&navigation.touch, start, point).point.distance(point) <= graze)
        };
        let lands = (is_there || (is_near && (breach.is_striking || is_clear())))
            && navigation.share_floor(body.spot(), breach.place);
        lands.then(|| (point - body.position).normalize_or(body.facing))
    }
}
