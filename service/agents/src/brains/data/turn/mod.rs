//! One agent's turn: runs a program from its root.

mod acts;
mod choosers;
mod machine;
mod moves;
mod retreats;

use navd_api::{NodeOutcome, Sense};

use super::board::Entry;
use super::memory::{Cell, Memory};
use super::program::{Kind, NodeId, Program, ROOT};
use crate::brains::Actor;
use crate::motion::Intent;
use crate::senses::Alarm;
use crate::terrain::{Spot, is_clear};

/// What came of running a node for a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Running,
    Success,
    Failure,
}

pub(super) struct Turn<'t, 'a> {
    program: &'a Program,
    pub memory: &'t mut Memory,
    pub actor: &'t mut Actor<'a>,
    /// The session's time.
    pub now: f64,
    /// The current state of the innermost machine that is being run.
    state: Option<NodeId>,
    /// The named node that the agent will show, and how many events came before that node ran.
    shown: Option<(NodeId, usize)>,
    /// Whether an action has used the body in this turn, and is still running.
    is_body_busy: bool,
}

impl<'t, 'a> Turn<'t, 'a> {
    #[inline]
    pub fn take(program: &'a Program, memory: &'t mut Memory, actor: &'t mut Actor<'a>) {
        if let Some(target) = actor.perception.target.filter(|target| target.sense != Sense::Memory) {
            memory.last_known = Some(target.last_known);
        }
        memory.takes_orders = false;
        let now = actor.scene.beat.count as f64 * actor.scene.beat.dt;
        let mut turn = Self { program, memory, actor, now, state: None, shown: None, is_body_busy: false };
        if let Some(rules) = &program.fuzzy {
            rules.update(&mut turn);
        }
        turn.run(ROOT);
        if turn.shown.map(|(node, _)| node) != turn.memory.shown {
            turn.announce();
        }
    }

    /// Says that the state has changed, ahead of the events that the new state has caused.
    fn announce(&mut self) {
        let (before, after) = (self.memory.shown, self.shown.map(|(node, _)| node));
        let (from, to) = (self.program.name(before), self.program.name(after));
        self.memory.shown = after;
        if from != to {
            self.memory.shown_since = self.now;
            let out = &mut *self.actor.out;
            let first = self.shown.map_or(out.events.len(), |(_, first)| first);
            out.state_changed(self.actor.scene.directory.id(self.actor.index), from, to);
            out.events[first..].rotate_right(1);
        }
    }

    fn run(&mut self, id: NodeId) -> Status {
        let node = &self.program.nodes[id];
        let starts = !self.memory.cells[id].running;
        let status = match &node.kind {
            Kind::Machine { transitions } => self.machine(id, transitions, starts),
            Kind::Sequence => self.in_turn(id, Status::Success, starts),
            Kind::Selector { interrupt } => self.in_turn(id, Status::Failure, starts || *interrupt),
            // It waits its turn without having started.
            Kind::Move(_) if self.is_body_busy => return Status::Running,
            Kind::Move(action) => self.move_by(id, action),
            Kind::Attack(attack) => self.attack(id, attack),
            _ if node.children.is_empty() => self.act(id, starts),
            _ => self.decide(id, starts),
        };
        if status == Status::Running {
            self.memory.cells[id].running = true;
        } else {
            self.stop(id);
        }
        status
    }

    /// Runs a node's only child, and shows the node's name unless a node within it shows its own.
    #[inline]
    fn run_named(&mut self, id: NodeId) -> Status {
        let node = &self.program.nodes[id];
        let (earlier, events) = (self.shown.take(), self.actor.out.events.len());
        let status = self.run(node.children[0]);
        // A machine stays in a state that fails, while a tree moves on.
        let counts = status != Status::Failure || matches!(node.kind, Kind::State { .. });
        let own = node.name.as_ref().map(|_| (id, events));
        self.shown = if counts { self.shown.or(own).or(earlier) } else { earlier };
        status
    }

    /// Interrupts a node, if it is running.
    fn halt(&mut self, id: NodeId) {
        if self.memory.cells[id].running {
            if let Kind::Cooldown(duration) = &self.program.nodes[id].kind {
                self.cell(id).time = self.now + duration.amount(self);
            }
            self.stop(id);
        }
    }

    /// Ends a node and all within it, and frees the body if it had that.
    #[inline]
    fn stop(&mut self, id: NodeId) {
        self.memory.cells[id].running = false;
        for &child in &self.program.nodes[id].children {
            self.halt(child);
        }
        if self.memory.mover == Some(id) {
            self.free_body();
        }
    }

    /// Gives the body to an action, and says whether it has only now got it.
    #[inline]
    fn claim_body(&mut self, id: NodeId) -> bool {
        let is_new = self.memory.mover != Some(id);
        if is_new {
            self.free_body();
            self.memory.mover = Some(id);
        }
        self.is_body_busy = true;
        is_new
    }

    fn free_body(&mut self) {
        (self.memory.mover, self.is_body_busy, self.actor.motor.intent) = (None, false, Intent::Stand);
        self.memory.steerings.clear();
        // An agent that has settled at a goal stays one of those gathered there.
        if self.actor.motor.walk.is_some() {
            self.actor.motor.drop_walk();
        }
    }

    fn cell(&mut self, id: NodeId) -> &mut Cell {
        &mut self.memory.cells[id]
    }

    pub fn board(&self, key: usize) -> &Entry {
        self.memory.board.get(key, &self.program.board)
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
        if !ranged {
            return self.actor.can_reach(other, range);
        }
        let body = self.actor.body;
        other.level == body.level
            && other.position.distance(body.position) <= range.max(body.touching_distance(other))
            && is_clear(&self.actor.scene.terrain.sight, body.level, body.position, other.position, other.radius)
    }

    /// A length, cut to what can matter on this map.
    pub fn on_map(&self, length: f64) -> f64 {
        length.clamp(0.0, 2.0 * self.actor.scene.terrain.extent)
    }
}

impl Status {
    fn of(holds: bool) -> Self {
        if holds { Self::Success } else { Self::Failure }
    }

    /// Success once something is over.
    fn until(is_over: bool) -> Self {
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
