//! Carries out the client's orders.

use navd_api::{EventType, MoveToCommand, OnArrival};

use super::actor::Actor;
use super::march::March;
use super::order::{Order, ordered_speed};
use crate::floors::Floor;
use crate::motion::{Goal, Nearness, Progress};
use crate::steering::{Steering, SteeringContext};

/// How near to its goal an agent gets where `within` is not given, in radii.
const ON_THE_SPOT: f64 = 0.125;

impl Actor<'_> {
    /// Works on its order, if it has one, and drops it once it is done.
    #[inline]
    pub fn obey(&mut self) {
        let Some(mut order) = self.order.take() else { return };
        let goes_on = match &mut order {
            Order::MoveTo(command) => self.move_to(command),
            Order::MoveToAgent(command) => self.move_to_agent(command),
            Order::Patrol(patrol) => self.patrol(patrol),
            Order::Steer(steerings) => {
                self.steer(steerings);
                true
            }
            Order::Hold(hold) => {
                self.hold(hold);
                true
            }
            Order::Follow(command) => {
                self.follow(command);
                true
            }
            Order::March(march) => match self.march(march) {
                March::GoesOn => true,
                March::Over => false,
                March::Formed => {
                    order = Order::Hold(march.hold.clone().into());
                    true
                }
            },
        };
        if goes_on {
            *self.order = Some(order);
        } else if self.motor.walk.is_some() {
            self.motor.drop_walk();
        }
    }

    /// Moves by the sum of some steering forces.
    pub fn steer(&mut self, steerings: &mut [Steering]) {
        let context = SteeringContext { scene: self.scene, body: self.body, settings: self.settings };
        self.motor.intent = context.blend(steerings, &mut self.rng);
    }

    #[inline]
    fn move_to(&mut self, command: &MoveToCommand) -> bool {
        if let Some(progress) = self.keep_walking() {
            return progress == Progress::Underway || self.finish(command, progress);
        }
        let points = command.goals.as_deref().unwrap_or(command.to.as_slice());
        let spot = |index| {
            let own = Floor::in_list(command.goal_levels.as_deref(), command.goal_heights.as_deref(), index);
            self.spot_in(points, index, own.or(Floor::given(command.to_level, command.to_height)))
        };
        let goal = match points.len() {
            0 | 1 => spot(0).map(Goal::Spot),
            count => (0..count).map(spot).collect::<Option<_>>().map(|spots| Goal::Cheapest { spots, chosen: 0 }),
        };
        let Some(goal) = goal else { return false };
        self.set_out(goal, self.nearness(command), ordered_speed(command.speed));
        true
    }

    fn move_to_agent(&mut self, command: &MoveToCommand) -> bool {
        let scene = self.scene;
        let Some(index) = command.target_agent.as_deref().and_then(|id| scene.directory.by_id(id)) else {
            self.emit_here(EventType::Unreachable);
            return false;
        };
        let (quarry, serial) = (&scene.bodies[index], scene.directory.labels[index].serial);
        // Bodies cannot get nearer than touching, whatever `within` says.
        let within = command.within.unwrap_or(0.0);
        let nearness =
            if within > self.body.touching_distance(quarry) { Nearness::Within(within) } else { Nearness::About(0.0) };
        let progress = self.go_after(serial, quarry.spot(), nearness, ordered_speed(command.speed));
        let has_moved_on = || self.motor.walk.as_ref().is_some_and(|walk| walk.goal.spot() != quarry.spot());
        if self.can_reach(quarry, within) {
            self.finish(command, Progress::Arrived)
        } else if progress == Progress::Arrived && has_moved_on() {
            self.set_out(Goal::Quarry { serial, planned_for: quarry.spot() }, nearness, ordered_speed(command.speed));
            true
        } else {
            progress == Progress::Underway || self.finish(command, progress)
        }
    }

    /// Announces the end of a `move_to`, and gives false, as it does not go on.
    fn finish(&mut self, command: &MoveToCommand, progress: Progress) -> bool {
        let index = command.goals.as_ref().map(|_| self.motor.walk.as_ref().map_or(0, |walk| walk.goal.choice()));
        self.end_walk(progress, index);
        if progress == Progress::Arrived && command.on_arrival == OnArrival::Despawn {
            self.out.leaving.push(self.index);
        }
        false
    }

    fn nearness(&self, command: &MoveToCommand) -> Nearness {
        let radii = if command.on_arrival == OnArrival::Despawn { 1.0 } else { ON_THE_SPOT };
        command.within.map_or(Nearness::About(radii * self.body.radius), Nearness::Within)
    }
}
