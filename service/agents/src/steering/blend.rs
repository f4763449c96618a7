//! Sums the forces of some behaviours.

use glam::DVec2;
use navd_api::{Behavior, Point};

use super::context::SteeringContext;
use super::{flock, obstacles, roam, target};
use crate::motion::Intent;
use crate::rng::Rng;
use crate::vector;

/// A behaviour, with what it remembers between ticks.
#[derive(Clone, Debug)]
pub(crate) struct Steering {
    pub behavior: Behavior,
    /// `wander`: the point's angle on its circle, from straight ahead.
    pub angle: f64,
    /// `follow_path`: the point that it heads for.
    pub waypoint: usize,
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

    pub fn target_agent_mut(&mut self) -> Option<&mut String> {
        match &mut self.behavior {
            Behavior::Seek(it) => it.target_agent.as_mut(),
            Behavior::Flee(it) => it.target_agent.as_mut(),
            Behavior::Arrive(it) => it.target_agent.as_mut(),
            Behavior::Pursue(it) => Some(&mut it.target_agent),
            Behavior::Evade(it) => Some(&mut it.target_agent),
            _ => None,
        }
    }

    /// The points of its path, if it follows one.
    pub fn points(&self) -> &[Point] {
        if let Behavior::FollowPath(path) = &self.behavior { &path.points } else { &[] }
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(self.points())
    }

    /// Where it brings the agent to rest.
    fn resting_point(&self, context: &SteeringContext) -> Option<DVec2> {
        match &self.behavior {
            Behavior::Arrive(arrive) => context.aim(arrive.target, &arrive.target_agent),
            Behavior::FollowPath(path) if !path.looped && self.waypoint + 1 >= path.points.len() => {
                context.point(*path.points.last()?)
            }
            _ => None,
        }
    }

    /// The weighted force, or None where the behaviour has nothing to act on.
    fn force(&mut self, context: &SteeringContext, rest: Option<DVec2>, rng: &mut Rng) -> Option<DVec2> {
        let (weight, force) = match &self.behavior {
            Behavior::Seek(seek) => (seek.weight, target::seek(context, context.aim(seek.target, &seek.target_agent)?)),
            Behavior::Flee(flee) => {
                let rise = flee.target_agent.as_deref().and_then(|id| context.agent(id)).map(|it| context.rise_to(it));
                let threat = context.aim(flee.target, &flee.target_agent)?.extend(rise.unwrap_or(0.0));
                (flee.weight, target::flee(context, threat, flee.range)?)
            }
            Behavior::Arrive(arrive) => {
                let aim = context.aim(arrive.target, &arrive.target_agent)?;
                (arrive.weight, target::arrive(context, aim, arrive.slowing_radius))
            }
            Behavior::Pursue(pursue) => (pursue.weight, target::pursue(context, context.agent(&pursue.target_agent)?)),
            Behavior::Evade(evade) => {
                (evade.weight, target::evade(context, context.agent(&evade.target_agent)?, evade.range)?)
            }
            Behavior::Wander(wander) => (wander.weight, roam::wander(context, wander, &mut self.angle, rng)),
            Behavior::FollowPath(path) => (path.weight, roam::follow_path(context, path, &mut self.waypoint)?),
            Behavior::Velocity(given) => (given.weight, context.desire(vector::from_client(given.velocity))),
            Behavior::AvoidObstacles(avoid) => (avoid.weight, obstacles::avoid(context, avoid.look_ahead, rest)?),
            Behavior::Separation(rule) => (rule.weight, flock::separation(context, rule)?),
            Behavior::Alignment(rule) => (rule.weight, flock::alignment(context, rule)?),
            Behavior::Cohesion(rule) => (rule.weight, flock::cohesion(context, rule)?),
            _ => return None,
        };
        Some(force * weight.unwrap_or(1.0))
    }
}

impl SteeringContext<'_> {
    /// Sums the forces. An agent that none acts on comes to rest, rather than coast for ever.
    pub fn blend(&self, steerings: &mut [Steering], rng: &mut Rng) -> Intent {
        let rest = steerings.iter().find_map(|steering| steering.resting_point(self));
        let forces = steerings.iter_mut().filter_map(|steering| steering.force(self, rest, rng));
        forces.reduce(|sum, force| sum + force).map_or(Intent::Stand, |force| {
            let response = self.response();
            let wish = (self.body.velocity + force * response).clamp_length_max(self.settings.max_speed);
            Intent::Steer { force, wish, response }
        })
    }
}
