//! The agents, oldest first, in one array for each part, so that each pass of a tick reads only what it needs.

use std::sync::Arc;

use crate::actions::Order;
use crate::agent::{Body, Directory, Label, Settings, remove_all};
use crate::brains::Brain;
use crate::motion::Motor;
use crate::senses::Perception;
use crate::triggers::Presence;

/// The state that any agent shows while it strikes an obstacle.
pub(crate) const BESIEGING: &str = "attack";

/// What only the agent itself knows.
#[derive(Clone, Debug)]
pub(crate) struct Mind {
    pub brain: Brain,
    pub perception: Perception,
    pub order: Option<Order>,
    /// Seconds since it died.
    pub dead_for: f64,
    /// Whether it struck an obstacle in its last turn.
    pub is_besieging: bool,
}

impl Mind {
    pub fn new(brain: Brain) -> Self {
        Self { brain, perception: Perception::default(), order: None, dead_for: 0.0, is_besieging: false }
    }

    /// Its brain's state, or whatever that is, `attack` while it strikes an obstacle.
    pub fn state(&self) -> &str {
        if self.is_besieging { BESIEGING } else { self.brain.state() }
    }
}

/// Every agent of a session.
#[derive(Clone, Default)]
pub(crate) struct Roster {
    pub directory: Directory,
    pub settings: Vec<Arc<Settings>>,
    pub bodies: Vec<Body>,
    pub motors: Vec<Motor>,
    pub minds: Vec<Mind>,
    /// None on a map with no triggers.
    pub presences: Vec<Option<Box<Presence>>>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    pub fn push(
        &mut self,
        label: Label,
        settings: Arc<Settings>,
        body: Body,
        motor: Motor,
        mind: Mind,
        presence: Option<Box<Presence>>,
    ) {
        self.directory.push(label);
        self.settings.push(settings);
        self.bodies.push(body);
        self.motors.push(motor);
        self.minds.push(mind);
        self.presences.push(presence);
    }

    /// The name of an agent's state.
    pub fn state(&self, agent: usize) -> &str {
        if self.bodies[agent].is_alive() { self.minds[agent].state() } else { "dead" }
    }

    /// Closes the gaps that the agents struck from the directory leave, which renumbers those after them.
    pub fn sweep(&mut self) {
        let gone = self.directory.sweep();
        remove_all(&mut self.settings, &gone);
        remove_all(&mut self.bodies, &gone);
        remove_all(&mut self.motors, &gone);
        remove_all(&mut self.minds, &gone);
        remove_all(&mut self.presences, &gone);
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        let arrays = self.bodies.capacity() * (size_of::<Body>() + size_of::<Motor>() + size_of::<Mind>());
        let settings =
            self.settings.chunk_by(Arc::ptr_eq).count() * size_of::<Settings>() + size_of_val(&*self.settings);
        let paths: usize = self.motors.iter().filter_map(|motor| motor.walk.as_ref()).map(|walk| walk.memory()).sum();
        let orders: usize = self.minds.iter().filter_map(|mind| mind.order.as_ref()).map(Order::memory).sum();
        let brains: usize =
            self.minds.iter().filter_map(|mind| mind.brain.data()).map(|data| data.memory.bytes()).sum();
        let presences = self.presences.iter().flatten().map(|it| size_of::<Presence>() + size_of_val(&*it.inside));
        let presences = size_of_val(&*self.presences) + presences.sum::<usize>();
        arrays + presences + settings + paths + orders + brains + self.directory.memory()
    }
}
