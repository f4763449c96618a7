//! Adds, removes, moves and changes agents.

use std::sync::Arc;

use glam::DVec2;
use navd_api::{AgentSpec, ConfigureCommand, EventType, PlaceCommand, Point};
use navgen::mesh::Place;
use navgen::{Error, Profile, Result};

use super::Rejection;
use crate::Simulation;
use crate::brains::Brain;
use crate::motion::{Motor, find_footing};
use crate::outbox::Outbox;
use crate::roster::{Body, Label, Mind, Traits};
use crate::terrain::{Gait, Spot};

impl Simulation {
    pub(crate) fn spawn(&mut self, spec: &AgentSpec) -> Result<(), Rejection> {
        if self.roster.directory.by_id(&spec.id).is_some() {
            return Err(Rejection::new("duplicate_id", "/id", format!("an agent already has the id `{}`", spec.id)));
        }
        let limit = self.terrain.world.limits().agents;
        if self.roster.directory.len() >= limit {
            return Err(Error::limit("", "one more agent", "agents", limit).into());
        }
        let given = Traits::given_by(spec);
        let traits = match self.roster.traits.last() {
            Some(last) if last.given == given => last.clone(),
            _ => Arc::new(self.traits_for(given)?),
        };
        let mut body = Body {
            position: self.terrain.world.to_plane(spec.position, "/position")?,
            facing: spec.facing.map_or(DVec2::X, |facing| vector(facing).normalize()),
            level: spec.level,
            health: spec.health.unwrap_or(100.0),
            ..Body::default()
        };
        body.assume(&spec.id, &traits, self.gait_for(&traits)?);
        if let Some(gait) = body.gait {
            body.stand_at(self.snap(&spec.id, gait, body.spot())?);
        }
        let label = Label {
            id: spec.id.as_str().into(),
            serial: self.spawned,
            properties: spec.properties.clone().map(Arc::new),
        };
        let mut mind = Mind::new(Brain::new(&traits, body.spot(), self.time()));
        mind.brain.write(&self.brains.read_board(Some(&traits.brain), &spec.blackboard, self.world())?);
        self.roster.push(label, traits, body, Motor::default(), mind);
        self.spawned += 1;
        self.sides = None;
        Ok(())
    }

    /// Strikes an agent off. The roster closes the gap at the next sweep.
    pub(crate) fn despawn(&mut self, agent: usize, out: &mut Outbox) {
        out.emit(EventType::Despawned, self.roster.directory.id(agent));
        self.roster.directory.strike(agent);
        self.roster.bodies[agent].gait = None;
    }

    pub(super) fn place(&mut self, command: &PlaceCommand) -> Result<(), Rejection> {
        let agent = self.find(&command.agent)?;
        if command.position.is_some() || command.level.is_some() {
            let body = &self.roster.bodies[agent];
            let point = command.position.map(|point| self.terrain.world.to_plane(point, "/position")).transpose()?;
            let spot = Spot { point: point.unwrap_or(body.position), level: command.level.unwrap_or(body.level) };
            let place = body.gait.map(|gait| self.snap(&command.agent, gait, spot)).transpose()?;
            let (body, motor) = (&mut self.roster.bodies[agent], &mut self.roster.motors[agent]);
            (body.position, body.level, body.velocity) = (spot.point, spot.level, DVec2::ZERO);
            place.inspect(|&place| body.stand_at(place));
            (motor.crossing, motor.push, motor.settled_in) = (None, None, None);
            motor.walk.iter_mut().for_each(|walk| walk.start_over(self.ticks));
        }
        let body = &mut self.roster.bodies[agent];
        body.facing = command.facing.map_or(body.facing, |facing| vector(facing).normalize());
        body.velocity = command.velocity.filter(|_| body.is_alive()).map_or(body.velocity, vector);
        Ok(())
    }

    pub(super) fn configure(&mut self, change: &ConfigureCommand, out: &mut Outbox) -> Result<(), Rejection> {
        let agent = self.find(&change.agent)?;
        let given = self.roster.traits[agent].given_after(change);
        if given != self.roster.traits[agent].given {
            self.change_traits(agent, self.traits_for(given)?, out)?;
        }
        if let Some(properties) = &change.properties {
            Arc::make_mut(&mut self.roster.directory.labels)[agent].properties = Some(Arc::new(properties.clone()));
        }
        if let Some(health) = change.health {
            self.set_health(agent, health, None, out);
        }
        Ok(())
    }

    fn change_traits(&mut self, agent: usize, traits: Traits, out: &mut Outbox) -> Result<(), Rejection> {
        let (gait, now) = (self.gait_for(&traits)?, self.time());
        let roster = &mut self.roster;
        let (id, state) = (roster.directory.labels[agent].id.clone(), roster.state(agent).to_owned());
        let (body, motor, mind) = (&mut roster.bodies[agent], &mut roster.motors[agent], &mut roster.minds[agent]);
        if gait != body.gait {
            match gait.map(|gait| self.terrain.navigator(gait)) {
                Some(navigator) if motor.crossing.is_none() => {
                    let place = navigator.snap(body.position, body.level, None);
                    let place = place.or_else(|| find_footing(navigator.mesh(), body.spot()));
                    body.stand_at(place.ok_or_else(|| blocked(&id))?);
                }
                Some(_) => {}
                None => (*motor, body.footing, body.velocity, mind.order) = (Motor::default(), None, DVec2::ZERO, None),
            }
            motor.walk.iter_mut().for_each(|walk| walk.start_over(self.ticks));
        }
        let old = &roster.traits[agent];
        if traits.brain != old.brain {
            *mind = Mind { order: mind.order.take(), ..Mind::new(Brain::new(&traits, body.spot(), now)) };
            motor.drop_walk();
        }
        body.assume(&id, &traits, gait);
        if traits.team != old.team {
            self.sides = None;
        }
        let neighbor = &roster.traits[agent.saturating_sub(1)];
        roster.traits[agent] = if neighbor.given == traits.given { neighbor.clone() } else { Arc::new(traits) };
        out.state_changed(&id, &state, roster.state(agent));
        Ok(())
    }

    pub(crate) fn traits_for(&self, given: ConfigureCommand) -> Result<Traits> {
        Traits::new(given, self.terrain.meter, &self.brains)
    }

    /// How an agent with these traits moves, unless the client moves it.
    pub(crate) fn gait_for(&mut self, traits: &Traits) -> Result<Option<Gait>> {
        if traits.is_external() {
            return Ok(None);
        }
        let profile = Profile { radius: self.terrain.world.baked_radius(traits.radius)?, ..traits.profile() };
        if let Some(gait) = self.terrain.find_gait(&profile) {
            return Ok(Some(gait));
        }
        if self.terrain.check_room_for(&profile).is_err() {
            self.drop_unused_gaits();
            self.terrain.check_room_for(&profile)?;
        }
        self.terrain.add_gait(profile).map(Some)
    }

    pub(crate) fn drop_unused_gaits(&mut self) {
        self.terrain.keep_gaits(self.roster.bodies.iter().filter_map(|body| body.gait));
    }

    fn snap(&self, id: &str, gait: Gait, spot: Spot) -> Result<Place, Rejection> {
        self.terrain.navigator(gait).snap(spot.point, spot.level, None).ok_or_else(|| blocked(id))
    }
}

fn blocked(id: &str) -> Rejection {
    Rejection::new("blocked", "/position", format!("there is no free space for `{id}` near that point on that level"))
}

pub(super) fn vector(vector: Point) -> DVec2 {
    DVec2::new(vector.x, vector.y)
}
