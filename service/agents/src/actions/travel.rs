//! Actions that take an agent somewhere.

use glam::DVec2;
use navd_api::{EventType, Point};

use super::actor::Actor;
use crate::digest::Digest;
use crate::floors::{Floor, NO_FLOOR};
use crate::motion::{Goal, Intent, Nearness, Progress, Walk};
use crate::navigation::Spot;
use crate::senses::Alarm;
use crate::timestep::has_run;

/// Seconds without headway after which an agent says that it is stuck.
const STUCK_TIME: f64 = 1.5;
/// The same, for a whole queue that it waits its turn in.
const QUEUE_TIME: f64 = 15.0;
/// The random points that a wanderer tries in one tick.
const WANDER_TRIES: usize = 6;

impl Actor<'_> {
    /// Starts a walk in place of any other. [`Self::walk_on`] then carries it on.
    pub fn set_out(&mut self, goal: Goal, nearness: Nearness, speed: f64) {
        self.motor.drop_walk();
        if let Some(navigator) = self.scene.navigator(self.body) {
            self.motor.walk = Some(Walk::new(goal, nearness, speed, self.body, navigator, self.scene.timestep));
            self.motor.intent = Intent::Walk;
        }
    }

    /// Starts a walk that ends within the agent's radius of a spot, or of the reachable point nearest to it.
    pub fn set_out_for(&mut self, spot: Spot, speed: f64) {
        self.set_out(Goal::Spot(spot), Nearness::About(self.body.radius), speed);
    }

    /// Carries on the current walk, if there is one, and says how it is going.
    #[inline]
    pub fn walk_on(&mut self, speed: f64) -> Option<Progress> {
        self.motor.walk.as_mut()?.speed = speed;
        self.keep_walking()
    }

    /// The same, at the speed that it has.
    #[inline]
    pub fn keep_walking(&mut self) -> Option<Progress> {
        let walk = self.motor.walk.as_mut()?;
        let progress = walk.progress(self.body, self.scene.navigator(self.body)?);
        if progress == Progress::Underway {
            (self.motor.intent, self.motor.settled_in) = (Intent::Walk, None);
            let may_be_stuck = !walk.has_queued || f64::from(walk.jam.seconds) >= QUEUE_TIME;
            if !(walk.breach.is_some() && self.besiege()) && may_be_stuck {
                self.is_stuck_for(STUCK_TIME);
            }
        } else {
            (self.motor.intent, self.motor.settled_in) = (Intent::Stand, Some(walk.gathering));
            walk.halted = true;
        }
        Some(progress)
    }

    /// Whether its walk has made no headway for `seconds`. It says `stuck` once for each such spell.
    #[inline]
    pub fn is_stuck_for(&mut self, seconds: f64) -> bool {
        let Some(walk) = &mut self.motor.walk else { return false };
        let is_stuck = walk.stalled > 0.0 && has_run(walk.stalled, seconds);
        if is_stuck && walk.speed > 0.0 && !std::mem::replace(&mut walk.said_stuck, true) {
            self.emit_here(EventType::Stuck);
        }
        is_stuck
    }

    /// Says `unreachable`, once for each obstacle that cuts its walk off.
    pub fn say_cut_off(&mut self, index: Option<usize>) {
        let Some(walk) = self.motor.walk.as_mut().filter(|walk| !walk.sought_blocker) else { return };
        walk.sought_blocker = true;
        let (goal, navigator) = (walk.goal.spot(), self.scene.navigator(self.body));
        let obstacle =
            navigator.zip(self.body.place()).and_then(|(way, place)| way.blocker(place, goal.point, goal.level));
        let name = Digest::of(&obstacle).hash() as u32;
        if walk.named_blocker.replace(name) != Some(name) {
            let event = self.emit_here(EventType::Unreachable);
            (event.obstacle, event.index) = (obstacle, index);
        }
    }

    /// Ends the current walk with `arrived` or `unreachable`.
    pub fn end_walk(&mut self, progress: Progress, index: Option<usize>) {
        if progress == Progress::Arrived {
            self.emit_here(EventType::Arrived).index = index;
        } else {
            self.say_cut_off(index);
        }
        self.motor.settle();
    }

    /// Walks from one random point to the next, each within `scope` on each axis, and turns back when stuck.
    #[inline]
    pub fn wander(&mut self, speed: f64, scope: f64, stuck_time: f64) {
        if speed <= 0.0 {
            self.motor.drop_walk();
            return;
        }
        let is_underway = self.walk_on(speed) == Some(Progress::Underway);
        let is_stuck = is_underway && self.is_stuck_for(stuck_time);
        if is_underway && !is_stuck {
            return;
        }
        let next_corner = self.motor.walk.as_ref().and_then(|walk| walk.corners_ahead().next()).filter(|_| is_stuck);
        let back = next_corner.map(|stop| (self.body.position - stop.point).normalize_or(-self.body.facing));
        // Where the scope is mostly wall, the later tries look nearer.
        let spot = (0..WANDER_TRIES).find_map(|tries| {
            let (scope, random) = (scope / f64::from(1 << tries.saturating_sub(2)), self.rng.square());
            let behind = |back: DVec2| (back + back.perp() * 0.5 * random.y).normalize() * random.x.abs();
            self.reachable(self.body.position + scope * back.map_or(random, behind))
        });
        if let Some(spot) = spot {
            self.set_out_for(spot, speed);
            self.motor.walk.iter_mut().for_each(|walk| walk.is_aimless = true);
        }
    }

    /// Acts on a pending alarm: sets out for a noise, or for the point `distance` away towards a shot.
    pub fn answer_alarm(&mut self, distance: f64, speed: f64) {
        let navigation = self.scene.navigation;
        let spot = match self.perception.alarm.take() {
            None => return,
            Some(Alarm::Hit(from)) if navigation.share_floor(self.body.spot(), from) => {
                let towards = (from.point - self.body.position).normalize_or(self.body.facing);
                let distance = distance.min(navigation.extent);
                let point = self.body.position + towards * distance;
                let ahead =
                    navigation.touch.has_joins().then(|| navigation.floor_ahead(self.body.spot(), point, distance));
                ahead.flatten().unwrap_or(Spot { point, ..from })
            }
            Some(Alarm::Hit(spot) | Alarm::Noise(spot)) => spot,
        };
        self.set_out_for(spot, speed);
    }

    /// A client's point, on the plane.
    pub fn spot_at(&self, point: Point, floor: Floor) -> Option<Spot> {
        let point = self.scene.navigation.world.to_plane(point, "").ok()?;
        Some(floor.spot_at(point, self.scene.navigator(self.body)?).unwrap_or(Spot { point, level: NO_FLOOR }))
    }

    /// One of a command's points, which is on level 0 unless its floor is given.
    pub fn spot_in(&self, points: &[Point], index: usize, floor: Option<Floor>) -> Option<Spot> {
        self.spot_at(*points.get(index)?, floor.unwrap_or(Floor::Level(0)))
    }

    /// A point on the agent's floor, if it can walk there.
    fn reachable(&self, point: DVec2) -> Option<Spot> {
        let (mesh, here) = (self.scene.navigator(self.body)?.mesh(), self.body.spot());
        let level =
            if mesh.has_joins() { self.scene.navigation.floor_ahead(here, point, 0.0)?.level } else { here.level };
        let place = mesh.locate(point, level)?;
        mesh.reaches(self.body.polygon?, place.polygon).then(|| Spot::of(place, mesh))
    }
}
