//! What every behaviour reads, and the forces that they are built from.

use glam::DVec2;
use navd_api::Point;

use crate::agent::{Body, Settings};
use crate::senses::Scene;

/// Seconds in which an agent means to reach a desired velocity, unless a tick is longer.
const RESPONSE: f64 = 0.1;

/// What a behaviour reads.
pub(crate) struct SteeringContext<'a> {
    pub scene: &'a Scene<'a>,
    pub body: &'a Body,
    pub settings: &'a Settings,
}

impl SteeringContext<'_> {
    pub fn response(&self) -> f64 {
        RESPONSE.max(self.scene.timestep.dt)
    }

    /// The force that brings the agent to a velocity.
    pub fn desire(&self, velocity: DVec2) -> DVec2 {
        (velocity - self.body.velocity) / self.response()
    }

    /// The force that brings the agent to full speed along a vector.
    pub fn head(&self, direction: DVec2) -> DVec2 {
        self.desire(direction.normalize_or_zero() * self.settings.max_speed)
    }

    /// A length that was given, or else its default in metres.
    pub fn length(&self, given: Option<f64>, meters: f64) -> f64 {
        given.unwrap_or(meters * self.scene.navigation.meter)
    }

    pub fn agent(&self, id: &str) -> Option<&Body> {
        self.scene.living_named(id)
    }

    pub fn point(&self, point: Point) -> Option<DVec2> {
        self.scene.navigation.world.to_plane(point, "").ok()
    }

    /// How far above the agent another stands. 0 on a map with no heights.
    pub fn rise_to(&self, other: &Body) -> f64 {
        self.scene.navigation.in_space(other.spot()).z - self.scene.navigation.in_space(self.body.spot()).z
    }

    pub fn aim(&self, point: Option<Point>, agent: &Option<String>) -> Option<DVec2> {
        match agent {
            Some(id) => Some(self.agent(id)?.position),
            None => self.point(point?),
        }
    }
}
