//! Actions that bear on another agent.

use glam::DVec2;
use navd_api::{Event, EventType, Sense};

use super::actor::Actor;
use crate::agent::{Body, TraitRules};
use crate::line_of_sight::{can_see, can_touch};
use crate::motion::{Goal, Intent, Nearness, Progress};
use crate::navigation::Spot;
use crate::outbox::Blow;
use crate::timestep::has_run;

/// The most blows that fall in one tick, where a tick is longer than the interval between them.
const MOST_BLOWS: usize = 16;

impl<'a> Actor<'a> {
    /// The target's place in the roster and its body, unless it is only remembered.
    pub fn perceived(&self) -> Option<(usize, &'a Body)> {
        self.scene.living(self.perception.target.filter(|target| target.sense != Sense::Memory)?.serial)
    }

    /// Follows the target, or goes to where a lost one was last perceived.
    #[inline]
    pub fn chase(&mut self, speed: f64) {
        let Some(target) = self.perception.target else { return };
        let spot = self.perceived().map_or(target.last_known, |(_, body)| body.spot());
        if self.go_after(target.serial, spot, Nearness::About(0.25 * self.body.radius), speed) == Progress::CutOff {
            self.say_cut_off(None);
        }
    }

    /// Walks towards the agent with this serial number, which is at `spot`.
    pub fn go_after(&mut self, serial: u64, spot: Spot, nearness: Nearness, speed: f64) -> Progress {
        let walk = self.motor.walk.as_mut().filter(|walk| walk.goal.quarry() == Some(serial));
        match walk.zip(self.scene.navigator(self.body)) {
            Some((walk, navigator)) => walk.track(spot, self.body, navigator, self.scene.timestep),
            None => self.set_out(Goal::Quarry { serial, planned_for: spot }, nearness, speed),
        }
        self.walk_on(speed).unwrap_or(Progress::Underway)
    }

    /// Whether another is within `range` or touches it, with no wall or floor between.
    #[inline]
    pub fn can_reach(&self, other: &Body, range: f64) -> bool {
        let (body, in_plan) = (self.body, range.max(self.body.touching_distance(other)));
        other.position.distance_squared(body.position) <= in_plan * in_plan
            && self.is_within_in_space(other, range)
            && can_touch(self.scene.navigation, body.spot(), other.spot(), other.radius)
    }

    /// The same for a shot, which crosses a fence but no other body.
    pub fn can_shoot(&self, other: &Body, range: f64) -> bool {
        other.position.distance(self.body.position) <= range.max(self.body.touching_distance(other))
            && self.is_within_in_space(other, range)
            && can_see(self.scene.navigation, self.body.eye(), other.eye(), other.radius)
            && !self.is_screened_from(other)
    }

    /// Whether one who is near enough in plan is so in space too. Bodies that touch are, however steep the stairs.
    fn is_within_in_space(&self, other: &Body, range: f64) -> bool {
        let (body, navigation) = (self.body, self.scene.navigation);
        !navigation.world.has_heights()
            || other.position.distance(body.position) <= body.touching_distance(other)
            || navigation.distance(body.spot(), other.spot()) <= range
    }

    /// Turns to the target and, once it is inside the cone, runs `timer` and strikes at each interval.
    pub fn attack(&mut self, rules: &TraitRules, timer: &mut f64) {
        let Some((victim, body)) = self.perceived() else { return };
        let (offset, target) = (body.position - self.body.position, self.scene.directory.id(victim));
        for _ in 0..self.wind_up(offset, rules, timer, |event| event.target = Some(target.to_owned())) {
            let event = self.emit(EventType::Attacked);
            (event.target, event.amount) = (Some(target.to_owned()), Some(rules.attack_damage));
            self.out.blows.push(Blow { attacker: self.index, victim, amount: rules.attack_damage });
        }
    }

    /// The same for whatever lies at `offset`, which `name` puts in the event. Gives the blows that fall.
    pub(super) fn wind_up(
        &mut self,
        offset: DVec2,
        rules: &TraitRules,
        timer: &mut f64,
        name: impl FnOnce(&mut Event),
    ) -> usize {
        self.motor.intent = Intent::Face(offset);
        if !self.body.faces(offset, rules.attack_cosine) {
            return 0;
        }
        let interval = if rules.attack_interval > 0.0 { rules.attack_interval } else { self.scene.timestep.dt };
        if *timer <= 0.0 {
            name(self.emit(EventType::AttackStarted));
        }
        *timer += self.scene.timestep.dt;
        let blows = (1..=MOST_BLOWS).take_while(|&blows| has_run(*timer, blows as f64 * interval)).count();
        if blows > 0 {
            *timer = 0.0;
        }
        blows
    }
}
