//! Adds, removes, moves and changes agents.

use std::sync::Arc;

use glam::DVec2;
use navd_api::{AgentSpec, ConfigureCommand, EventType, PlaceCommand, SetBlackboardCommand};
use navgen::mesh::PolygonId;
use navgen::{Error, Result};

use super::rejection::Rejection;
use crate::actions::Order;
use crate::agent::{Body, Label, Settings};
use crate::brains::Brain;
use crate::floors::Floor;
use crate::motion::Motor;
use crate::navigation::{NavProfileId, Spot, nearest_place};
use crate::outbox::Outbox;
use crate::roster::{Mind, Roster};
use crate::simulation::Simulation;
use crate::triggers::Presence;
use crate::vector;

impl Simulation {
    pub(super) fn spawn(&mut self, spec: &AgentSpec) -> Result<(), Rejection> {
        if self.roster.directory.by_id(&spec.id).is_some() {
            return Err(Rejection::new("duplicate_id", "/id", format!("an agent already has the id `{}`", spec.id)));
        }
        let limit = self.navigation.world.limits().agents;
        if self.roster.directory.len() >= limit {
            return Err(Error::limit("", "one more agent", "agents", limit).into());
        }
        let given = Settings::given_by(spec);
        let settings = match self.roster.settings.last() {
            Some(last) if last.given == given => last.clone(),
            _ => Arc::new(self.settings_for(given)?),
        };
        let mut body = Body {
            position: self.navigation.world.to_plane(spec.position, "/position")?,
            facing: spec.facing.map_or(DVec2::X, |facing| vector::from_client(facing).normalize()),
            health: spec.health.unwrap_or(100.0),
            ..Body::default()
        };
        let nav_profile = self.nav_profile_for(&settings)?;
        body.assume(&spec.id, &settings, &self.alliances, nav_profile);
        let floor = Floor::of(spec.level, spec.height);
        let (spot, polygon) = self.footing(&spec.id, body.nav_profile, body.position, floor)?;
        (body.position, body.level, body.polygon) = (spot.point, spot.level, polygon);
        let label = Label {
            id: spec.id.as_str().into(),
            serial: self.spawned,
            properties: spec.properties.clone().map(Arc::new),
        };
        let mut mind = Mind::new(Brain::new(&settings, self.brains.program(&settings.brain), body.spot(), self.time()));
        mind.brain.write(&self.brains.read_blackboard(Some(&settings.brain), &spec.blackboard, self.world())?);
        let presence = || Box::new(Presence { at: self.navigation.whereabouts(spot), inside: Vec::new() });
        self.roster.push(
            label,
            settings,
            body,
            Motor::default(),
            mind,
            (!self.navigation.triggers.is_empty()).then(presence),
        );
        self.spawned += 1;
        self.teams = None;
        Ok(())
    }

    /// Strikes an agent off. The roster closes the gap at the next sweep.
    pub(crate) fn despawn(&mut self, agent: usize, out: &mut Outbox) {
        for trigger in self.roster.presences[agent].take().iter().flat_map(|presence| &presence.inside) {
            out.triggered(EventType::Left, self.roster.directory.id(agent), trigger);
        }
        out.emit(EventType::Despawned, self.roster.directory.id(agent));
        self.roster.directory.strike(agent);
        self.roster.bodies[agent].nav_profile = None;
    }

    /// Removes the despawned for good, once those who hunted them have lost them.
    pub(crate) fn sweep(&mut self, out: &mut Outbox) {
        let Roster { directory, minds, .. } = &mut self.roster;
        if !directory.has_gaps() {
            return;
        }
        for (agent, mind) in minds.iter_mut().enumerate() {
            let target = mind.perception.target.and_then(|target| directory.by_serial(target.serial));
            if let Some(target) = target.filter(|&target| directory.is_struck(target) && !directory.is_struck(agent)) {
                mind.perception.target = None;
                out.emit(EventType::Lost, directory.id(agent)).target = Some(directory.id(target).to_owned());
            }
        }
        self.roster.sweep();
        self.teams = None;
    }

    pub(super) fn place(&mut self, command: &PlaceCommand) -> Result<(), Rejection> {
        let agent = self.find(&command.agent)?;
        let floor = Floor::given(command.level, command.height);
        if command.position.is_some() || floor.is_some() {
            let body = &self.roster.bodies[agent];
            let point = command.position.map(|point| self.navigation.world.to_plane(point, "/position")).transpose()?;
            let point = point.unwrap_or(body.position);
            let floor = floor.unwrap_or_else(|| Floor::Level(self.navigation.follow_floor(body.spot(), point).level));
            let (spot, polygon) = self.footing(&command.agent, body.nav_profile, point, floor)?;
            let (body, motor) = (&mut self.roster.bodies[agent], &mut self.roster.motors[agent]);
            (body.position, body.level, body.polygon, body.velocity) = (spot.point, spot.level, polygon, DVec2::ZERO);
            (motor.crossing, motor.push, motor.settled_in) = (None, None, None);
            motor.walk.iter_mut().for_each(|walk| walk.start_over(self.ticks));
            if let Some(Order::Hold(hold)) = &mut self.roster.minds[agent].order {
                hold.post = None;
                motor.drop_walk();
            }
        }
        let body = &mut self.roster.bodies[agent];
        body.facing = command.facing.map_or(body.facing, |facing| vector::from_client(facing).normalize());
        body.velocity = command.velocity.filter(|_| body.is_alive()).map_or(body.velocity, vector::from_client);
        Ok(())
    }

    pub(super) fn configure(&mut self, change: &ConfigureCommand, out: &mut Outbox) -> Result<(), Rejection> {
        let agent = self.find(&change.agent)?;
        let given = self.roster.settings[agent].given_after(change);
        if given != self.roster.settings[agent].given {
            self.change_settings(agent, self.settings_for(given)?, out)?;
        }
        if let Some(properties) = &change.properties {
            Arc::make_mut(&mut self.roster.directory.labels)[agent].properties = Some(Arc::new(properties.clone()));
        }
        if let Some(health) = change.health {
            self.set_health(agent, health, None, out);
        }
        Ok(())
    }

    pub(super) fn set_blackboard(&mut self, command: &SetBlackboardCommand) -> Result<(), Rejection> {
        let agent = command.agent.as_deref().map(|id| self.find(id)).transpose()?;
        let settings = &self.roster.settings;
        let brain = agent.map(|agent| settings[agent].brain.as_str()).or(command.brain.as_deref());
        let values = self.brains.read_blackboard(brain, &command.values, &self.navigation.world);
        // An event has no pointer, so its detail must say which value is at fault.
        let values = values.map_err(|error| Error::new(error.kind, "", error.under("/values").to_string()))?;
        for agent in agent.map_or(0..settings.len(), |agent| agent..agent + 1) {
            if Some(settings[agent].brain.as_str()) == brain {
                self.roster.minds[agent].brain.write(&values);
            }
        }
        Ok(())
    }

    fn change_settings(&mut self, agent: usize, settings: Settings, out: &mut Outbox) -> Result<(), Rejection> {
        let (nav_profile, now) = (self.nav_profile_for(&settings)?, self.time());
        let roster = &mut self.roster;
        let (id, state) = (roster.directory.labels[agent].id.clone(), roster.state(agent).to_owned());
        let (body, motor, mind) = (&mut roster.bodies[agent], &mut roster.motors[agent], &mut roster.minds[agent]);
        if nav_profile != body.nav_profile {
            match nav_profile.map(|nav_profile| self.navigation.navigator(nav_profile)) {
                Some(navigator) if motor.crossing.is_none() => {
                    let place = navigator.snap(body.position, body.level, None);
                    let place = place.or_else(|| nearest_place(navigator.mesh(), body.spot()));
                    body.stand_at(place.ok_or_else(|| blocked(&id))?, navigator.mesh());
                }
                Some(_) => {}
                None => (*motor, body.polygon, body.velocity, mind.order) = (Motor::default(), None, DVec2::ZERO, None),
            }
            motor.walk.iter_mut().for_each(|walk| walk.start_over(self.ticks));
        }
        let old = &roster.settings[agent];
        if settings.clearance != old.clearance || settings.can_break() != old.can_break() {
            motor.walk.iter_mut().for_each(|walk| walk.replan(self.ticks));
        }
        if settings.brain != old.brain {
            *mind = Mind {
                order: mind.order.take(),
                ..Mind::new(Brain::new(&settings, self.brains.program(&settings.brain), body.spot(), now))
            };
            motor.drop_walk();
        }
        body.assume(&id, &settings, &self.alliances, nav_profile);
        if settings.team != old.team || settings.radius != old.radius {
            self.teams = None;
        }
        let neighbor = &roster.settings[agent.saturating_sub(1)];
        roster.settings[agent] = if neighbor.given == settings.given { neighbor.clone() } else { Arc::new(settings) };
        out.state_changed(&id, &state, roster.state(agent));
        Ok(())
    }

    /// Where an agent that is put at a point stands: in free space, unless it is the client's.
    fn footing(
        &self,
        id: &str,
        nav_profile: Option<NavProfileId>,
        point: DVec2,
        floor: Floor,
    ) -> Result<(Spot, Option<PolygonId>), Rejection> {
        let Some(navigator) = nav_profile.map(|nav_profile| self.navigation.navigator(nav_profile)) else {
            return Ok((self.navigation.spot_near(point, floor), None));
        };
        let no_floor = || {
            Rejection::new("blocked", "/height", format!("there is no floor for `{id}` near that point at that height"))
        };
        let Spot { point, level } = floor.spot_at(point, navigator).ok_or_else(no_floor)?;
        let place = navigator.snap(point, level, None).ok_or_else(|| blocked(id))?;
        Ok((Spot::of(place, navigator.mesh()), Some(place.polygon)))
    }
}

fn blocked(id: &str) -> Rejection {
    Rejection::new("blocked", "/position", format!("there is no free space for `{id}` near that point on that level"))
}
