//! One member's part in a `move_group`.

use navd_api::EventType;

use super::actor::Actor;
use super::order::MarchOrder;
use crate::motion::{Goal, Nearness, Progress, leeway};
use crate::timestep::has_run;

/// How near it gets to a station before it makes for the next, and to its slot, in radii.
const AT_STATION: f64 = 4.0;
const ON_SLOT: f64 = 0.1;
/// Seconds on its slot after which it says `arrived`, though others are still on their way.
const SETTLING_TIME: f64 = 2.0;

/// How a march is going.
pub(super) enum March {
    GoesOn,
    /// The group stands in its formation, so all that is left is to hold.
    Formed,
    /// It has no slot, that is cut off, or a brain's group has formed and is free again.
    Over,
}

impl Actor<'_> {
    pub(super) fn march(&mut self, order: &mut MarchOrder) -> March {
        self.out.marching.push(self.index);
        if order.hold.post.is_none() && !self.walk_to_slot(order) {
            return March::Over;
        }
        if order.hold.post.is_none() {
            return March::GoesOn;
        }
        self.hold(&mut order.hold);
        order.settled_for += self.scene.timestep.dt;
        // A brain's group is let go all in one tick, so that its next muster finds everyone free.
        let is_let_go = order.is_formed && order.summons.is_some();
        if !is_let_go && (self.motor.walk.is_some() || self.is_off_post(&order.hold)) {
            return March::GoesOn;
        }
        if !order.has_arrived && (order.is_formed || has_run(order.settled_for, SETTLING_TIME)) {
            self.emit_here(EventType::Arrived);
            order.has_arrived = true;
        }
        match order.is_formed {
            true if is_let_go => March::Over,
            true => March::Formed,
            false => March::GoesOn,
        }
    }

    /// Gives false if that is the end of its order.
    fn walk_to_slot(&mut self, order: &mut MarchOrder) -> bool {
        let (speed, radius) = (order.speed * order.pace, leeway(self.body, self.scene.navigation));
        loop {
            let (spot, is_last) = (order.station().spot, order.is_on_last_leg());
            if self.motor.walk.as_ref().is_none_or(|walk| walk.goal.spot() != spot) {
                let nearness = match is_last && order.room > 0.0 {
                    true => Nearness::Within(ON_SLOT * radius),
                    false => Nearness::About(AT_STATION * radius),
                };
                self.set_out(Goal::Spot(spot), nearness, speed);
            }
            match self.walk_on(speed) {
                None | Some(Progress::Underway) => return true,
                Some(_) if !is_last => order.stage += 1,
                Some(Progress::Arrived) if order.room > 0.0 => {
                    self.motor.drop_walk();
                    order.hold.post = Some(spot);
                    return true;
                }
                Some(progress) => {
                    self.end_walk(progress, None);
                    return false;
                }
            }
        }
    }
}
