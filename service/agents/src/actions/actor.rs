//! One agent's turn: what it may read, and what it may change.

use navd_api::{Event, EventType};

use super::order::Order;
use crate::agent::{Body, Settings};
use crate::motion::Motor;
use crate::outbox::Outbox;
use crate::rng::Rng;
use crate::senses::{Perception, Scene};

/// What a brain acts through. Its actions are in the files beside this. Each lasts for one tick and is called
/// again to go on; an agent that calls none stands still.
pub(crate) struct Actor<'a> {
    pub scene: &'a Scene<'a>,
    /// Its place in the roster.
    pub index: usize,
    pub body: &'a Body,
    pub settings: &'a Settings,
    pub perception: &'a mut Perception,
    pub order: &'a mut Option<Order>,
    pub motor: &'a mut Motor,
    pub out: &'a mut Outbox,
    pub rng: Rng,
}

impl Actor<'_> {
    pub fn emit(&mut self, kind: EventType) -> &mut Event {
        self.out.emit(kind, self.scene.directory.id(self.index))
    }

    /// Records an event that says where the agent is.
    pub fn emit_here(&mut self, kind: EventType) -> &mut Event {
        let position = self.scene.navigation.world.to_point(self.body.position);
        let height = self.scene.navigation.height(self.body.spot());
        let event = self.emit(kind);
        (event.position, event.height) = (Some(position), height);
        event
    }

    /// Announces a new state, which drops the current path.
    pub fn change_state(&mut self, from: &str, to: &str) {
        self.motor.drop_walk();
        self.out.state_changed(self.scene.directory.id(self.index), from, to);
    }
}
