//! Carries out the client's orders.

use std::sync::Arc;

use navd_api::{EventType, MoveToCommand, OnArrival, PatrolCommand, Point};
use serde::{Deserialize, Serialize};

use super::Actor;
use crate::beat::count_down;
use crate::commands::check::LARGEST;
use crate::motion::{Goal, Nearness, Progress};
use crate::steering::{Pilot, Steering};
use crate::terrain::Spot;

/// How near to its goal an agent gets where `within` is not given, in radii.
const ON_THE_SPOT: f64 = 0.125;

/// A standing order. It holds the command as it was given, so that it can be taken up again after an interruption.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    MoveTo(Arc<MoveToCommand>),
    /// A `move_to` whose goal is another agent.
    Follow(Arc<MoveToCommand>),
    Patrol(Box<Patrol>),
    Steer(Box<[Steering]>),
}

/// A patrol and how far it has got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Patrol {
    pub command: PatrolCommand,
    next: usize,
    /// Seconds until it walks on.
    resting: f64,
}

impl Order {
    pub fn move_to(command: &MoveToCommand) -> Self {
        let held = Arc::new(MoveToCommand { agent: String::new(), ..command.clone() });
        if command.target_agent.is_some() { Self::Follow(held) } else { Self::MoveTo(held) }
    }

    pub fn patrol(command: &PatrolCommand) -> Self {
        Self::Patrol(Box::new(Patrol { command: command.clone(), next: 0, resting: 0.0 }))
    }

    /// The type of its command.
    pub fn name(&self) -> &'static str {
        match self {
            Self::MoveTo(_) | Self::Follow(_) => "move_to",
            Self::Patrol(_) => "patrol",
            Self::Steer(_) => "steer",
        }
    }

    /// Roughly the bytes that it holds on the heap.
    pub fn memory(&self) -> usize {
        match self {
            Self::MoveTo(order) | Self::Follow(order) => {
                size_of::<MoveToCommand>() + order.goals.as_deref().map_or(0, size_of_val)
            }
            Self::Patrol(patrol) => size_of::<Patrol>() + size_of_val(&*patrol.command.points),
            Self::Steer(steerings) => size_of_val(&**steerings),
        }
    }
}

impl Actor<'_> {
    /// Works on its order, if it has one, and drops it once it is done.
    #[inline]
    pub fn obey(&mut self) {
        let Some(mut order) = self.order.take() else { return };
        let goes_on = match &mut order {
            Order::MoveTo(command) => self.move_to(command),
            Order::Follow(command) => self.follow(command),
            Order::Patrol(patrol) => self.patrol(patrol),
            Order::Steer(steerings) => {
                self.steer(steerings);
                true
            }
        };
        if goes_on {
            *self.order = Some(order);
        } else if self.motor.walk.is_some() {
            self.motor.drop_walk();
        }
    }

    /// Moves by the sum of some steering forces.
    pub fn steer(&mut self, steerings: &mut [Steering]) {
        let pilot = Pilot { scene: self.scene, body: self.body, traits: self.traits };
        self.motor.intent = pilot.blend(steerings, &mut self.dice);
    }

    #[inline]
    fn move_to(&mut self, command: &MoveToCommand) -> bool {
        if let Some(progress) = self.keep_walking() {
            return progress == Progress::Underway || self.finish(command, progress);
        }
        let points = command.goals.as_deref().unwrap_or(command.to.as_slice());
        let spot = |index| self.spot(points, command.goal_levels.as_deref(), command.to_level, index);
        let goal = match points.len() {
            0 | 1 => spot(0).map(Goal::Spot),
            count => (0..count).map(spot).collect::<Option<_>>().map(|spots| Goal::Cheapest { spots, chosen: 0 }),
        };
        let Some(goal) = goal else { return false };
        self.set_out(goal, self.nearness(command), speed(command.speed));
        true
    }

    fn follow(&mut self, command: &MoveToCommand) -> bool {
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
        let progress = self.go_after(serial, quarry.spot(), nearness, speed(command.speed));
        let has_moved_on = || self.motor.walk.as_ref().is_some_and(|walk| walk.goal.spot() != quarry.spot());
        if self.can_reach(quarry, within) {
            self.finish(command, Progress::Arrived)
        } else if progress == Progress::Arrived && has_moved_on() {
            self.set_out(Goal::Quarry { serial, planned_for: quarry.spot() }, nearness, speed(command.speed));
            true
        } else {
            progress == Progress::Underway || self.finish(command, progress)
        }
    }

    /// Announces the end of a `move_to`, and gives false, as it does not go on.
    fn finish(&mut self, command: &MoveToCommand, progress: Progress) -> bool {
        let index = command.goals.as_ref().map(|_| self.motor.walk.as_ref().map_or(0, |walk| walk.goal.choice()));
        self.announce(progress, index);
        if progress == Progress::Arrived && command.on_arrival == OnArrival::Despawn {
            self.out.leaving.push(self.index);
        }
        false
    }

    fn patrol(&mut self, patrol: &mut Patrol) -> bool {
        let command = &patrol.command;
        if patrol.resting > 0.0 {
            patrol.resting = count_down(patrol.resting, self.scene.beat.dt);
            return true;
        }
        match self.walk_on(speed(command.speed)) {
            Some(Progress::Underway) => return true,
            Some(progress) => {
                self.announce(progress, Some(patrol.next));
                patrol.next = patrol.next.saturating_add(1);
                // A loop of one point would arrive again in every tick.
                if command.looped.unwrap_or(true) && command.points.len() > 1 {
                    patrol.next %= command.points.len();
                }
                // After a point that is cut off it pauses, or a patrol that is shut in would search in every tick.
                patrol.resting = if progress == Progress::CutOff { command.wait.max(1.0) } else { command.wait };
                if patrol.resting > 0.0 {
                    return patrol.next < command.points.len();
                }
            }
            None => {}
        }
        let spot = self.spot(&command.points, command.levels.as_deref(), command.level, patrol.next);
        spot.inspect(|&spot| self.set_out_for(spot, speed(command.speed))).is_some()
    }

    /// Ends the current walk with `arrived` or `unreachable`.
    fn announce(&mut self, progress: Progress, index: Option<usize>) {
        if progress == Progress::Arrived {
            self.emit_here(EventType::Arrived).index = index;
        } else {
            self.say_cut_off(index);
        }
        self.motor.settle();
    }

    fn spot(&self, points: &[Point], levels: Option<&[i32]>, level: Option<i32>, index: usize) -> Option<Spot> {
        let point = self.scene.terrain.world.to_plane(*points.get(index)?, "").ok()?;
        Some(Spot { point, level: levels.and_then(|levels| levels.get(index).copied()).or(level).unwrap_or(0) })
    }

    fn nearness(&self, command: &MoveToCommand) -> Nearness {
        let radii = if command.on_arrival == OnArrival::Despawn { 1.0 } else { ON_THE_SPOT };
        command.within.map_or(Nearness::About(radii * self.body.radius), Nearness::Within)
    }
}

/// With no speed given, only `max_speed` bounds it, whatever that becomes.
fn speed(given: Option<f64>) -> f64 {
    given.unwrap_or(LARGEST)
}
