//! Actions that need the agent's body. One that cannot start fails before it claims the body, so that trying it does
//! not disturb another's walk.

use navd_api::{EventType, Point};

use crate::actions::{PatrolRoute, has_way};
use crate::brains::blackboard::Entry;
use crate::brains::expr::Formula;
use crate::brains::memory::NodeId;
use crate::brains::program::{FloorFormula, Move, Patrol, Place, Route, TARGET};
use crate::brains::turn::{Status, Turn};
use crate::floors::Floor;
use crate::motion::{Goal, Intent, Nearness, Progress};
use crate::navigation::Spot;
use crate::steering::Steering;

/// The cosine of the angle within which an agent looks at a place.
const LOOKING: f64 = 0.999;

impl Turn<'_, '_> {
    #[inline]
    pub fn move_by(&mut self, id: NodeId, action: &Move) -> Status {
        match action {
            Move::Obey => self.obey(id),
            Move::Wander { speed, scope } => {
                let (speed, scope) = (speed.amount(self), scope.amount(self));
                self.claim_body(id);
                self.memory.arrived = false;
                self.actor.wander(speed, scope, self.actor.settings.traits.stuck_time);
                Status::Running
            }
            Move::GoTo { place, floor, within, speed } => self.go_to(id, *place, floor, within.as_ref(), speed),
            Move::Patrol(patrol) => self.patrol(id, patrol),
            Move::Chase { within, speed } => self.chase(id, within.as_ref(), speed),
            Move::Investigate { distance, speed } => self.investigate(id, distance, speed),
            Move::Search { duration, scope, speed } => self.search(id, duration, scope, speed),
            Move::Flee { distance, speed } => self.flee(id, distance, speed),
            Move::TakeCover { range, speed } => self.take_cover(id, range, speed),
            Move::Ambush { within, range, speed } => self.ambush(id, within, range, speed),
            Move::Steer(steerings) => self.steer(id, steerings),
            Move::Face(place) => self.face(id, *place),
            Move::Follow { leader, distance, speed } => {
                let Some(leader) = self.find(leader) else { return Status::Failure };
                let (distance, speed) = (distance.amount(self), speed.amount(self));
                self.claim_body(id);
                self.actor.keep_near(leader, distance, speed);
                self.memory.arrived = !matches!(self.actor.motor.intent, Intent::Walk);
                Status::Running
            }
            Move::Group(group) => self.move_group(id, group),
        }
    }

    #[inline]
    fn obey(&mut self, id: NodeId) -> Status {
        self.memory.takes_orders = true;
        if self.has_order() { self.carry_out_order(id) } else { Status::Failure }
    }

    #[inline]
    pub(super) fn carry_out_order(&mut self, id: NodeId) -> Status {
        self.claim_body(id);
        let earlier = self.actor.out.events.len();
        self.actor.obey();
        self.memory.arrived = self.actor.out.events[earlier..].iter().any(|event| event.kind == EventType::Arrived);
        Status::until(self.actor.order.is_none())
    }

    /// `step` is 1 once it has said that its goal is cut off.
    fn go_to(
        &mut self,
        id: NodeId,
        place: Place,
        floor: &FloorFormula,
        within: Option<&Formula>,
        speed: &Formula,
    ) -> Status {
        let floor = self.floor(floor);
        let Some(spot) = self.locate(place, floor) else { return Status::Failure };
        let (body, within) = (self.actor.body, within.map(|within| within.amount(self)));
        let is_near = within.is_some_and(|it| spot.point.distance(body.position) <= it)
            && self.actor.scene.navigation.share_floor(body.spot(), spot);
        if self.memory.mover != Some(id) && !is_near && !self.has_way_to(spot) {
            return self.give_up(id, spot);
        }
        self.claim_body(id);
        let speed = speed.amount(self);
        let status = self.visit(spot, within.map_or(Nearness::About(body.radius), Nearness::Within), speed, None);
        self.cell(id).step = (status == Status::Failure).into();
        status
    }

    /// `step` is the next point, which is kept between runs. It rests until `time`.
    fn patrol(&mut self, id: NodeId, patrol: &Patrol) -> Status {
        let count = self.route(patrol).len();
        if count == 0 {
            return Status::Failure;
        }
        self.claim_body(id);
        if !self.is_due(id) {
            return Status::Running;
        }
        let next = self.cell(id).step as usize % count;
        let floor = patrol.floors.get(next).copied().unwrap_or_else(|| self.floor(&patrol.floor));
        let Some(spot) = self.actor.spot_at(self.route(patrol)[next], floor) else { return Status::Failure };
        let speed = patrol.speed.amount(self);
        let status = if self.actor.motor.walk.is_some() || self.has_way_to(spot) {
            self.visit(spot, Nearness::About(self.actor.body.radius), speed, Some(next))
        } else {
            self.say_no_way(spot, Some(next));
            Status::Failure
        };
        if status == Status::Running {
            return Status::Running;
        }
        let wait = (status == Status::Success).then(|| patrol.wait.amount(self));
        let leg = PatrolRoute { points: count, looped: patrol.looped }.after(next, wait);
        // One that is over starts from its first point when it is run again.
        (self.cell(id).step, self.cell(id).time) = ((leg.point % count) as u32, self.now + leg.rest);
        Status::until(leg.is_over)
    }

    fn route<'r>(&'r self, patrol: &'r Patrol) -> &'r [Point] {
        match &patrol.route {
            Route::Points(points) => points,
            Route::Blackboard(key) => match self.blackboard(*key) {
                Entry::Points(points) => points,
                _ => &[],
            },
        }
    }

    fn chase(&mut self, id: NodeId, within: Option<&Formula>, speed: &Formula) -> Status {
        if self.actor.perception.target.is_none() {
            return Status::Failure;
        }
        self.memory.arrived = within.map(|within| within.amount(self)).is_some_and(|range| self.can_hit(range, false));
        if !self.memory.arrived {
            let speed = speed.amount(self);
            self.claim_body(id);
            self.actor.chase(speed);
        }
        Status::until(self.memory.arrived)
    }

    fn investigate(&mut self, id: NodeId, distance: &Formula, speed: &Formula) -> Status {
        if self.actor.perception.alarm.is_none() && self.memory.mover != Some(id) {
            return Status::Failure;
        }
        let speed = speed.amount(self);
        self.claim_body(id);
        if self.actor.perception.alarm.is_some() {
            let distance = distance.amount(self);
            self.actor.answer_alarm(distance, speed);
            self.memory.arrived = false;
            return Status::Running;
        }
        match self.walk_on(speed) {
            Status::Running if self.is_stuck() => Status::Failure,
            status => status,
        }
    }

    /// `step` is 0 on the way there, and 1 while it roams, which it does until `time`.
    fn search(&mut self, id: NodeId, duration: &Formula, scope: &Formula, speed: &Formula) -> Status {
        if self.actor.perceived().is_some() {
            return Status::Success;
        }
        let Some(spot) = self.memory.last_known else { return Status::Failure };
        if self.claim_body(id) || self.cell(id).step == 0 {
            let speed = speed.amount(self);
            self.aim_at(spot, Nearness::About(self.actor.body.radius), speed);
            let is_there = self.walk_on(speed) != Status::Running || self.is_stuck();
            (self.cell(id).step, self.cell(id).time) = (is_there.into(), self.now + duration.amount(self));
        } else if self.is_due(id) {
            self.memory.last_known = None;
            return Status::Failure;
        } else {
            let (scope, rules) = (scope.amount(self), &self.actor.settings.traits);
            self.actor.wander(rules.wander_speed, scope, rules.stuck_time);
        }
        Status::Running
    }

    fn steer(&mut self, id: NodeId, given: &[Steering]) -> Status {
        if self.claim_body(id) {
            (self.memory.steerings, self.memory.arrived) = (given.to_vec(), false);
        }
        let target = self.actor.perceived().and(self.target_id()).unwrap_or_default();
        for (steering, given) in self.memory.steerings.iter_mut().zip(given) {
            if let Some(id) = steering.target_agent_mut().filter(|_| given.target_agent() == Some(TARGET)) {
                target.clone_into(id);
            }
        }
        self.actor.steer(&mut self.memory.steerings);
        Status::Running
    }

    fn face(&mut self, id: NodeId, place: Place) -> Status {
        let Some(spot) = self.locate(place, Floor::Level(self.actor.body.level)) else { return Status::Failure };
        let offset = spot.point - self.actor.body.position;
        if self.actor.body.faces(offset, LOOKING) {
            return Status::Success;
        }
        self.claim_body(id);
        self.actor.motor.intent = Intent::Face(offset);
        Status::Running
    }

    /// Walks to a spot and says how that ends, unless the agent was there already.
    fn visit(&mut self, spot: Spot, nearness: Nearness, speed: f64, index: Option<usize>) -> Status {
        let settled_in = self.actor.motor.settled_in;
        self.aim_at(spot, nearness, speed);
        let is_same_goal = self.actor.motor.walk.as_ref().is_some_and(|walk| Some(walk.gathering) == settled_in);
        let was_there = is_same_goal && self.memory.arrived;
        let status = if was_there { Status::Success } else { self.walk_on(speed) };
        match status {
            Status::Running => {}
            Status::Success if was_there => self.actor.motor.settle(),
            Status::Success => self.actor.end_walk(Progress::Arrived, index),
            Status::Failure => self.actor.end_walk(Progress::CutOff, index),
        }
        status
    }

    /// Sets out for a spot, unless that is where the current walk leads.
    fn aim_at(&mut self, spot: Spot, nearness: Nearness, speed: f64) {
        if self.actor.motor.walk.as_ref().is_none_or(|walk| walk.goal.spot() != spot) {
            self.actor.set_out(Goal::Spot(spot), nearness, speed);
        }
    }

    /// Fails as there is no way to a spot, and says so unless `step` shows that it has.
    pub(super) fn give_up(&mut self, id: NodeId, spot: Spot) -> Status {
        if std::mem::replace(&mut self.cell(id).step, 1) == 0 {
            self.say_no_way(spot, None);
        }
        Status::Failure
    }

    pub(super) fn has_way_to(&self, spot: Spot) -> bool {
        has_way(self.actor.scene.navigation, self.actor.body, self.actor.settings, spot)
    }

    fn say_no_way(&mut self, spot: Spot, index: Option<usize>) {
        let way = self.actor.scene.navigator(self.actor.body).zip(self.actor.body.place());
        let obstacle = way.and_then(|(navigator, from)| navigator.blocker(from, spot.point, spot.level));
        let event = self.actor.emit_here(EventType::Unreachable);
        (event.obstacle, event.index) = (obstacle, index);
    }

    pub(super) fn floor(&mut self, floor: &FloorFormula) -> Floor {
        match floor {
            FloorFormula::Level(level) => Floor::Level(level.value(self) as i32),
            FloorFormula::Height(height) => Floor::Height(height.value(self)),
        }
    }

    /// Where a place is now. A bare point lies on `floor`.
    pub(super) fn locate(&self, place: Place, floor: Floor) -> Option<Spot> {
        match place {
            Place::Point(point) => self.actor.spot_at(point, floor),
            Place::Blackboard(key) => match self.blackboard(key) {
                Entry::Point(point) => self.actor.spot_at(*point, floor),
                _ => None,
            },
            Place::Home => Some(self.memory.home),
            Place::Target => self.actor.perception.target.map(|target| target.last_known),
            Place::LastKnown => self.memory.last_known,
            Place::Alarm => self.alarm_spot(),
        }
    }
}
