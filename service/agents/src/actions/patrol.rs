//! Patrols. [`PatrolRoute`] says what follows each point, for a `patrol` order and a brain's `patrol` node alike.
//!
//! The two differ only in how they walk a leg: an order walks up to whatever cuts a point off, and a node skips the
//! point.

use super::actor::Actor;
use super::order::{PatrolOrder, ordered_speed};
use crate::floors::Floor;
use crate::motion::Progress;
use crate::timestep::count_down;

/// Seconds for which a patrol pauses after a point that is cut off, or one that is shut in would search in every tick.
const CUT_OFF_PAUSE: f64 = 1.0;

/// The shape of a patrol.
#[derive(Clone, Copy)]
pub(crate) struct PatrolRoute {
    /// At least 1.
    pub points: usize,
    pub looped: bool,
}

/// What a patrol does once it is done with a point.
pub(crate) struct NextLeg {
    /// The point to walk to. Past the last, if the patrol is over.
    pub point: usize,
    /// Seconds to rest first.
    pub rest: f64,
    pub is_over: bool,
}

impl PatrolRoute {
    /// What follows the point at `index`. `wait` is the rest there, or None if the point was cut off.
    pub fn after(self, index: usize, wait: Option<f64>) -> NextLeg {
        let next = index.saturating_add(1);
        let point = if self.looped { next % self.points } else { next };
        NextLeg { point, rest: wait.unwrap_or(CUT_OFF_PAUSE), is_over: point >= self.points }
    }
}

impl Actor<'_> {
    /// Works on a `patrol` order, and says whether it goes on.
    pub(super) fn patrol(&mut self, patrol: &mut PatrolOrder) -> bool {
        let command = &patrol.command;
        if patrol.resting > 0.0 {
            patrol.resting = count_down(patrol.resting, self.scene.timestep.dt);
            return true;
        }
        let (points, speed) = (command.points.len(), ordered_speed(command.speed));
        match self.walk_on(speed) {
            Some(Progress::Underway) => return true,
            Some(progress) => {
                self.end_walk(progress, Some(patrol.next));
                // A loop of one point would arrive again in every tick.
                let route = PatrolRoute { points, looped: command.looped.unwrap_or(true) && points > 1 };
                let leg = route.after(patrol.next, (progress == Progress::Arrived).then_some(command.wait));
                (patrol.next, patrol.resting) = (leg.point, leg.rest.max(command.wait));
                if patrol.resting > 0.0 {
                    return !leg.is_over;
                }
            }
            None => {}
        }
        let own = Floor::in_list(command.levels.as_deref(), command.heights.as_deref(), patrol.next);
        let spot = self.spot_in(&command.points, patrol.next, own.or(Floor::given(command.level, command.height)));
        spot.inspect(|&spot| self.set_out_for(spot, speed)).is_some()
    }
}
