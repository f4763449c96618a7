//! What a brain's formulas and leaves read and change in one tick.

use navd_api::{NodeOutcome, Sense};

use super::blackboard::{Entry, Layout};
use super::memory::{Cell, Memory, NodeId};
use crate::actions::Actor;
use crate::motion::{Breach, Intent, Progress};
use crate::navigation::Spot;
use crate::senses::Alarm;
use crate::timestep::has_run;

/// What came of running a node for a tick. A state keeps the number in its cell, and so in snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Running = 0,
    Success = 1,
    Failure = 2,
}

/// One agent's turn.
pub(crate) struct Turn<'t, 'a> {
    layout: &'t Layout,
    pub memory: &'t mut Memory,
    pub actor: &'t mut Actor<'a>,
    /// The session's time.
    pub now: f64,
    /// The current state of the innermost machine that is being run.
    pub state: Option<NodeId>,
    /// Whether an action has used the body in this turn, and is still running.
    pub is_body_busy: bool,
}

impl<'t, 'a> Turn<'t, 'a> {
    #[inline]
    pub fn begin(layout: &'t Layout, memory: &'t mut Memory, actor: &'t mut Actor<'a>) -> Self {
        if let Some(target) = actor.perception.target.filter(|target| target.sense != Sense::Memory) {
            memory.last_known = Some(target.last_known);
        }
        memory.takes_orders = false;
        let now = actor.scene.timestep.count as f64 * actor.scene.timestep.dt;
        Self { layout, memory, actor, now, state: None, is_body_busy: false }
    }

    /// Gives the body to an action, and says whether it has only now got it.
    #[inline]
    pub fn claim_body(&mut self, id: NodeId) -> bool {
        let is_new = self.memory.mover != Some(id);
        if is_new {
            self.free_body();
            self.memory.mover = Some(id);
        }
        self.is_body_busy = true;
        is_new
    }

    pub fn free_body(&mut self) {
        (self.memory.mover, self.is_body_busy, self.actor.motor.intent) = (None, false, Intent::Stand);
        self.memory.steerings.clear();
        // An agent that has settled at a goal stays one of those gathered there.
        if self.actor.motor.walk.is_some() {
            self.actor.motor.drop_walk();
        }
    }

    pub fn cell(&mut self, id: NodeId) -> &mut Cell {
        &mut self.memory.cells[id]
    }

    /// Whether the `time` in a node's cell has come.
    pub fn is_due(&self, id: NodeId) -> bool {
        has_run(self.now, self.memory.cells[id].time)
    }

    /// How the latest run of the innermost machine's state went.
    pub fn state_status(&self) -> Status {
        self.state.map_or(Status::Running, |state| Status::from_step(self.memory.cells[state].step))
    }

    /// Seconds in the innermost machine's state or, outside any machine, in the state that frames show.
    pub fn time_in_state(&self) -> f64 {
        self.now - self.state.map_or(self.memory.shown_since, |state| self.memory.cells[state].time)
    }

    /// Carries on the current walk. It fails where that is cut off, or where there is none.
    pub fn walk_on(&mut self, speed: f64) -> Status {
        let progress = self.actor.walk_on(speed);
        self.memory.arrived = progress == Some(Progress::Arrived);
        if progress == Some(Progress::Underway) { Status::Running } else { Status::of(self.memory.arrived) }
    }

    pub fn is_stuck(&mut self) -> bool {
        self.actor.is_stuck_for(self.actor.settings.traits.stuck_time)
    }

    /// Where its walk leads through an obstacle.
    pub fn breach(&self) -> Option<&Breach> {
        self.actor.motor.walk.as_ref()?.breach.as_deref()
    }

    /// Whether it has an order from the client or from another's brain.
    pub fn has_order(&self) -> bool {
        self.actor.order.as_ref().is_some_and(|order| !order.is_own())
    }

    pub fn blackboard(&self, key: usize) -> &Entry {
        self.memory.blackboard.get(key, self.layout)
    }

    pub fn target_id(&self) -> Option<&'a str> {
        let directory = self.actor.scene.directory;
        directory.by_serial(self.actor.perception.target?.serial).map(|target| directory.id(target))
    }

    /// Where the target is or, if it is only remembered, was.
    pub fn target_spot(&self) -> Option<Spot> {
        let target = self.actor.perception.target?;
        Some(self.actor.perceived().map_or(target.last_known, |(_, body)| body.spot()))
    }

    pub fn alarm_spot(&self) -> Option<Spot> {
        self.actor.perception.alarm.map(|(Alarm::Hit(spot) | Alarm::Noise(spot))| spot)
    }

    /// Whether a blow, or if `ranged` a shot, would reach the target.
    pub fn can_hit(&self, range: f64, ranged: bool) -> bool {
        let Some((_, other)) = self.actor.perceived() else { return false };
        if ranged { self.actor.can_shoot(other, range) } else { self.actor.can_reach(other, range) }
    }

    /// A length, cut to what can matter on this map.
    pub fn on_map(&self, length: f64) -> f64 {
        length.clamp(0.0, 2.0 * self.actor.scene.navigation.extent)
    }
}

impl Status {
    pub fn of(holds: bool) -> Self {
        if holds { Self::Success } else { Self::Failure }
    }

    /// Success once something is over.
    pub fn until(is_over: bool) -> Self {
        if is_over { Self::Success } else { Self::Running }
    }

    /// The status as a cell's `step` holds it.
    fn from_step(step: u32) -> Self {
        [Self::Success, Self::Failure].into_iter().find(|&status| status as u32 == step).unwrap_or(Self::Running)
    }
}

impl From<NodeOutcome> for Status {
    fn from(outcome: NodeOutcome) -> Self {
        Self::of(outcome == NodeOutcome::Success)
    }
}
