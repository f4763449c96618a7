//! Keeps near another agent.

use navd_api::FollowCommand;

use super::actor::Actor;
use super::order::ordered_speed;
use crate::motion::{Nearness, Progress};

/// Metres at which it keeps where no distance is given.
const DISTANCE: f64 = 2.0;
/// The share of its distance by which that may be off before it starts or stops.
const PLAY: f64 = 0.1;
/// The share of the gap that it closes in a second.
const CLOSING_RATE: f64 = 3.0;
/// The share of its speed that it keeps up to one who stands.
const LEAST_PACE: f64 = 0.2;

impl Actor<'_> {
    /// Works on a `follow` order. It stands while its leader is dead or gone.
    pub(super) fn follow(&mut self, command: &FollowCommand) {
        let distance = command.distance.unwrap_or(DISTANCE * self.scene.navigation.meter);
        match self.scene.directory.by_id(&command.target_agent).filter(|&it| self.scene.bodies[it].is_alive()) {
            Some(leader) => self.keep_near(leader, distance, ordered_speed(command.speed)),
            None => self.motor.drop_walk(),
        }
    }

    /// Stands within `distance` of a leader, or else walks after it. Close behind, it takes the leader's speed.
    pub fn keep_near(&mut self, leader: usize, distance: f64, speed: f64) {
        let (body, other) = (self.body, &self.scene.bodies[leader]);
        let (distance, speed) = (distance.max(body.touching_distance(other)), speed.min(self.settings.max_speed));
        let leaves = other.velocity.dot((other.position - body.position).normalize_or_zero()).max(0.0);
        let stops_at = match &self.motor.walk {
            None => 1.0 + PLAY,
            Some(_) if leaves > LEAST_PACE * speed => 1.0 - PLAY,
            Some(_) => 1.0,
        };
        if self.can_reach(other, stops_at * distance) {
            if self.motor.walk.is_some() {
                self.motor.settle();
            }
            return;
        }
        let walked = self.motor.walk.as_ref().map_or(0.0, |walk| walk.remaining(body.position));
        let gap = walked.max(other.position.distance(body.position)) - distance;
        let speed = (leaves + CLOSING_RATE * gap).clamp(LEAST_PACE * speed, speed);
        let serial = self.scene.directory.labels[leader].serial;
        if self.go_after(serial, other.spot(), Nearness::About(0.0), speed) == Progress::CutOff {
            self.say_cut_off(None);
        }
    }
}
