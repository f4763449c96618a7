//! Steering behaviours, and their blend.

mod flock;
mod obstacles;
mod roam;
mod target;

use glam::DVec2;
use navd_api::{Behavior, Point};
use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::motion::Intent;
use crate::roster::{Body, Traits};
use crate::scene::Scene;

/// Seconds in which an agent means to reach a desired velocity, unless a tick is longer.
const RESPONSE: f64 = 0.1;

/// A behaviour, with what it remembers between ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Steering {
    pub behavior: Behavior,
    /// `wander`: the point's angle on its circle, from straight ahead.
    angle: f64,
    /// `follow_path`: the point that it heads for.
    waypoint: usize,
}

/// What a behaviour reads.
pub(crate) struct Pilot<'a> {
    pub scene: &'a Scene<'a>,
    pub body: &'a Body,
    pub traits: &'a Traits,
}

impl Steering {
    pub fn new(behavior: Behavior) -> Self {
        Self { behavior, angle: 0.0, waypoint: 0 }
    }

    /// The id of the agent that it bears on.
    pub fn target_agent(&self) -> Option<&str> {
        match &self.behavior {
            Behavior::Seek(it) => it.target_agent.as_deref(),
            Behavior::Flee(it) => it.target_agent.as_deref(),
            Behavior::Arrive(it) => it.target_agent.as_deref(),
            Behavior::Pursue(it) => Some(&it.target_agent),
            Behavior::Evade(it) => Some(&it.target_agent),
            _ => None,
        }
    }

    /// The weighted force, or None where the behaviour has nothing to act on.
    fn force(&mut self, pilot: &Pilot, dice: &mut Dice) -> Option<DVec2> {
        let (weight, force) = match &self.behavior {
            Behavior::Seek(seek) => (seek.weight, target::seek(pilot, pilot.aim(seek.target, &seek.target_agent)?)),
            Behavior::Flee(flee) => {
                (flee.weight, target::flee(pilot, pilot.aim(flee.target, &flee.target_agent)?, flee.range)?)
            }
            Behavior::Arrive(arrive) => {
                let aim = pilot.aim(arrive.target, &arrive.target_agent)?;
                (arrive.weight, target::arrive(pilot, aim, arrive.slowing_radius))
            }
            Behavior::Pursue(pursue) => (pursue.weight, target::pursue(pilot, pilot.agent(&pursue.target_agent)?)),
            Behavior::Evade(evade) => {
                (evade.weight, target::evade(pilot, pilot.agent(&evade.target_agent)?, evade.range)?)
            }
            Behavior::Wander(wander) => (wander.weight, roam::wander(pilot, wander, &mut self.angle, dice)),
            Behavior::FollowPath(path) => (path.weight, roam::follow_path(pilot, path, &mut self.waypoint)?),
            Behavior::Velocity(given) => (given.weight, pilot.desire(DVec2::new(given.velocity.x, given.velocity.y))),
            Behavior::AvoidObstacles(avoid) => (avoid.weight, obstacles::avoid(pilot, avoid.look_ahead)?),
            Behavior::Separation(rule) => (rule.weight, flock::separation(pilot, rule)?),
            Behavior::Alignment(rule) => (rule.weight, flock::alignment(pilot, rule)?),
            Behavior::Cohesion(rule) => (rule.weight, flock::cohesion(pilot, rule)?),
            _ => return None,
        };
        Some(force * weight.unwrap_or(1.0))
    }
}

impl Pilot<'_> {
    /// Sums the forces. An agent that none acts on comes to rest, rather than coast for ever.
    pub fn blend(&self, steerings: &mut [Steering], dice: &mut Dice) -> Intent {
        let forces = steerings.iter_mut().filter_map(|steering| steering.force(self, dice));
        forces.reduce(|sum, force| sum + force).map_or(Intent::Stand, |force| {
            let response = self.response();
            let wish = (self.body.velocity + force * response).clamp_length_max(self.traits.max_speed);
            Intent::Steer { force, wish, response }
        })
    }

    fn response(&self) -> f64 {
        RESPONSE.max(self.scene.beat.dt)
    }

    /// The force that brings the agent to a velocity.
    fn desire(&self, velocity: DVec2) -> DVec2 {
        (velocity - self.body.velocity) / self.response()
    }

    /// The force that brings the agent to full speed along a vector.
    fn head(&self, direction: DVec2) -> DVec2 {
        self.desire(direction.normalize_or_zero() * self.traits.max_speed)
    }

    /// A length that was given, or else its default in metres.
    fn length(&self, given: Option<f64>, meters: f64) -> f64 {
        given.unwrap_or(meters * self.scene.terrain.meter)
    }

    fn agent(&self, id: &str) -> Option<&Body> {
        self.scene.living_named(id)
    }

    fn point(&self, point: Point) -> Option<DVec2> {
        self.scene.terrain.world.to_plane(point, "").ok()
    }

    fn aim(&self, point: Option<Point>, agent: &Option<String>) -> Option<DVec2> {
        match agent {
            Some(id) => Some(self.agent(id)?.position),
            None => self.point(point?),
        }
    }
}
