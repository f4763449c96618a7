//! Actions that get away from a threat, or out of its sight.

use crate::actions::Ground;
use crate::brains::expr::Formula;
use crate::brains::memory::NodeId;
use crate::brains::turn::{Status, Turn};
use crate::motion::{Goal, Intent, Nearness};
use crate::navigation::Spot;

/// Seconds between one action's surveys of the ground.
const SURVEY_INTERVAL: f64 = 0.5;

impl<'a> Turn<'_, 'a> {
    pub fn flee(&mut self, id: NodeId, distance: &Formula, speed: &Formula) -> Status {
        let (Some(threat), Some(ground)) = (self.threat(), self.ground()) else { return Status::Failure };
        let (here, navigation, distance) = (self.actor.body.spot(), self.actor.scene.navigation, distance.amount(self));
        let range = self.on_map(distance);
        if navigation.distance(here, threat) >= distance || !navigation.share_floor_within(here, threat, range) {
            return Status::Success;
        }
        match self.retreat(id, speed, |_| ground.escape(threat, range)) {
            // It is not safe yet, so it looks further in the next tick.
            Status::Success => Status::Running,
            status => status,
        }
    }

    pub fn take_cover(&mut self, id: NodeId, range: &Formula, speed: &Formula) -> Status {
        let (Some(threat), Some(ground)) = (self.threat(), self.ground()) else { return Status::Failure };
        if self.memory.mover != Some(id) && ground.is_hidden(threat) {
            return Status::Success;
        }
        let range = range.amount(self);
        self.retreat(id, speed, |goal| {
            let goal = goal.filter(|&goal| ground.hides(goal, threat));
            goal.or_else(|| ground.waypoint("cover", Some(threat), range)).or_else(|| ground.cover(threat, range))
        })
    }

    pub fn ambush(&mut self, id: NodeId, within: &Formula, range: &Formula, speed: &Formula) -> Status {
        let (body, within) = (self.actor.body, within.amount(self));
        let navigation = self.actor.scene.navigation;
        let is_near =
            |spot| navigation.distance(body.spot(), spot) <= within && navigation.share_floor(body.spot(), spot);
        if self.actor.perceived().is_some_and(|(_, prey)| is_near(prey.spot())) {
            return Status::Success;
        }
        let (threat, speed) = (self.threat(), speed.amount(self));
        if self.claim_body(id)
            && let Some(ground) = self.ground()
        {
            let range = range.amount(self);
            let cover = || ground.cover(threat.filter(|&threat| !ground.is_hidden(threat))?, range);
            if let Some(spot) = ground.waypoint("ambush", threat, range).or_else(cover) {
                self.set_out_exactly(spot, speed);
            }
        }
        if self.actor.motor.walk.is_none() || self.walk_on(speed) != Status::Running {
            self.actor.motor.drop_walk();
            self.actor.motor.intent = Intent::Face(threat.map_or(body.facing, |it| it.point - body.position));
        }
        Status::Running
    }

    /// Walks to the spot that `survey` picks, given the one that it picked before, and asks it again at `time`.
    /// `step` is 1 while the latest survey has found nothing.
    fn retreat(&mut self, id: NodeId, speed: &Formula, survey: impl FnOnce(Option<Spot>) -> Option<Spot>) -> Status {
        let walk = self.actor.motor.walk.as_ref().filter(|_| self.memory.mover == Some(id));
        let (goal, speed) = (walk.map(|walk| walk.goal.spot()), speed.amount(self));
        if self.is_due(id) || (goal.is_none() && self.cell(id).step == 0) {
            let found = survey(goal);
            (self.cell(id).step, self.cell(id).time) = (found.is_none().into(), self.now + SURVEY_INTERVAL);
            let Some(spot) = found else { return Status::Failure };
            self.claim_body(id);
            // Keeping a walk whose goal has barely moved keeps its count of time without headway.
            let (navigation, radius) = (self.actor.scene.navigation, self.actor.body.radius);
            if goal.is_none_or(|goal| goal.point.distance(spot.point) > radius || !navigation.share_floor(goal, spot)) {
                self.set_out_exactly(spot, speed);
            }
        } else if goal.is_none() {
            return Status::Failure;
        }
        self.claim_body(id);
        let status = self.walk_on(speed);
        if status == Status::Failure || self.is_stuck() {
            (self.cell(id).step, self.cell(id).time) = (1, self.now + SURVEY_INTERVAL);
            return Status::Failure;
        }
        if status == Status::Success {
            self.actor.motor.settle();
        }
        status
    }

    fn set_out_exactly(&mut self, spot: Spot, speed: f64) {
        self.actor.set_out(Goal::Spot(spot), Nearness::About(0.25 * self.actor.body.radius), speed);
    }

    /// The target, or else a pending hit or noise, which thereby becomes the last known place, or else that place.
    fn threat(&mut self) -> Option<Spot> {
        self.target_spot().or_else(|| {
            self.memory.last_known = self.alarm_spot().or(self.memory.last_known);
            self.actor.perception.alarm = None;
            self.memory.last_known
        })
    }

    fn ground(&self) -> Option<Ground<'a>> {
        let (scene, body) = (self.actor.scene, self.actor.body);
        Some(Ground { navigation: scene.navigation, navigator: scene.navigator(body)?, body, start: body.place()? })
    }
}
