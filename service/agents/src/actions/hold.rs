//! Keeps a spot.

use super::actor::Actor;
use super::order::{HoldOrder, ordered_speed};
use crate::motion::{Goal, Intent, Nearness, Progress};
use crate::timestep::count_down;

/// How far from its post an agent sets out for it, and how near it then gets, in radii.
const OFF_POST: f64 = 0.25;
const ON_POST: f64 = 0.1;
/// Seconds for which it stays aside once it has made way, or has found its post cut off.
const PAUSE: f64 = 1.0;
/// The cosine of the angle within which it looks the way that it should.
const LOOKING: f64 = 0.9999;

impl Actor<'_> {
    /// Works on a `hold` order.
    pub(super) fn hold(&mut self, hold: &mut HoldOrder) {
        let (body, Some(navigator)) = (self.body, self.scene.navigator(self.body)) else { return };
        let post = *hold.post.get_or_insert(body.spot());
        hold.resting = count_down(hold.resting, self.scene.timestep.dt);
        let progress = self.motor.walk.as_ref().map(|walk| walk.progress(body, navigator));
        if progress.is_some_and(|progress| progress != Progress::Underway) {
            self.motor.drop_walk();
        }
        if progress == Some(Progress::CutOff) || body.contact_state.give_way.is_some() {
            hold.resting = PAUSE;
        }
        if hold.resting <= 0.0 && self.motor.walk.is_none() && self.is_off_post(hold) {
            self.set_out(Goal::Spot(post), Nearness::Within(ON_POST * body.radius), ordered_speed(None));
        }
        let facing = hold.facing.unwrap_or(body.facing);
        self.motor.intent = match self.motor.walk {
            Some(_) => Intent::Return,
            None if hold.yields && (hold.resting > 0.0 || body.faces(facing, LOOKING)) => Intent::Stand,
            None => Intent::Face(facing),
        };
    }

    pub(super) fn is_off_post(&self, hold: &HoldOrder) -> bool {
        let (body, navigation) = (self.body, self.scene.navigation);
        hold.post.is_none_or(|post| {
            body.position.distance(post.point) > OFF_POST * body.radius + navigation.touch.tolerance()
                || !navigation.share_floor(body.spot(), post)
        })
    }
}
