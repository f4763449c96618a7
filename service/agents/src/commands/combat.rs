//! Hits, deaths, noises, knock-back and stuns.

use glam::DVec2;
use navd_api::{DamageCommand, EventType, NoiseCommand, PushCommand, StunCommand};
use navgen::Result;

use super::rejection::Rejection;
use crate::floors::Floor;
use crate::motion::{Motor, Push};
use crate::navigation::Spot;
use crate::outbox::Outbox;
use crate::roster::Mind;
use crate::senses::Alarm;
use crate::simulation::Simulation;
use crate::vector;

/// Seconds that a push lasts where none is given.
const PUSH_DURATION: f64 = 0.2;

impl Simulation {
    pub(super) fn damage(&mut self, command: &DamageCommand, out: &mut Outbox) -> Result<(), Rejection> {
        let agent = self.find(&command.agent)?;
        let (navigation, floor) = (&self.navigation, Floor::given(command.from_level, command.from_height));
        let from = match command.from {
            Some(point) => {
                let point = navigation.world.to_plane(point, "/from")?;
                Some(match floor {
                    Some(floor) => navigation.spot_near(point, floor),
                    None => navigation.follow_floor(self.roster.bodies[agent].spot(), point),
                })
            }
            None => command
                .by
                .as_deref()
                .and_then(|by| self.roster.directory.by_id(by))
                .map(|by| self.roster.bodies[by].spot()),
        };
        self.hurt(agent, command.amount, from, command.by.as_deref(), out);
        Ok(())
    }

    /// Lowers an agent's health. If it survives, it notes where the hit came from.
    pub(crate) fn hurt(&mut self, agent: usize, amount: f64, from: Option<Spot>, by: Option<&str>, out: &mut Outbox) {
        let body = &self.roster.bodies[agent];
        if !body.is_alive() {
            return;
        }
        let health = (body.health - amount).max(0.0);
        let event = out.emit(EventType::Damaged, self.roster.directory.id(agent));
        (event.amount, event.health, event.by) = (Some(amount), Some(health), by.map(str::to_owned));
        let (perception, directory) = (&mut self.roster.minds[agent].perception, &self.roster.directory);
        from.into_iter().for_each(|from| perception.raise(Alarm::Hit(from)));
        let attacker = by.and_then(|by| directory.by_id(by)).filter(|&attacker| attacker != agent);
        attacker.into_iter().for_each(|attacker| perception.blame(directory.labels[attacker].serial));
        self.set_health(agent, health, by, out);
    }

    /// Sets an agent's health, which may kill or revive it.
    pub(super) fn set_health(&mut self, agent: usize, health: f64, by: Option<&str>, out: &mut Outbox) {
        let (now, roster) = (self.time(), &mut self.roster);
        if roster.bodies[agent].is_alive() == (health > 0.0) {
            roster.bodies[agent].health = health;
            return;
        }
        let before = roster.state(agent).to_owned();
        let (body, motor) = (&mut roster.bodies[agent], &mut roster.motors[agent]);
        if body.is_dead_in_the_air() {
            body.set_down(body.spot(), &self.navigation);
        }
        (body.health, body.velocity, *motor) = (health, DVec2::ZERO, Motor::default());
        roster.minds[agent] = Mind::new(roster.minds[agent].brain.restarted(&roster.settings[agent], now));
        let id = roster.directory.id(agent);
        if !body.is_alive() {
            let event = out.emit(EventType::Died, id);
            (event.by, event.position) = (by.map(str::to_owned), Some(self.navigation.world.to_point(body.position)));
            event.height = self.navigation.height(body.spot());
        }
        out.state_changed(id, &before, roster.state(agent));
    }

    pub(super) fn noise(&mut self, noise: &NoiseCommand) -> Result<(), Rejection> {
        let (navigation, floor) = (&self.navigation, Floor::of(noise.level, noise.height));
        let spot = navigation.spot_near(navigation.world.to_plane(noise.position, "/position")?, floor);
        // It may be made in the air.
        let height = noise.height.filter(|_| navigation.world.has_heights());
        let source = height.map_or_else(|| navigation.in_space(spot), |height| spot.point.extend(height));
        let squared_range = noise.range * noise.range;
        for (body, mind) in self.roster.bodies.iter().zip(&mut self.roster.minds) {
            // The plan is tried first, as a height has to be looked up.
            let is_near = body.position.distance_squared(spot.point) <= squared_range
                && navigation.in_space(body.spot()).distance_squared(source) <= squared_range;
            if is_near && body.is_alive() && navigation.within_earshot(body.spot(), spot) {
                mind.perception.raise(Alarm::Noise(spot));
            }
        }
        Ok(())
    }

    pub(super) fn push(&mut self, command: &PushCommand) -> Result<(), Rejection> {
        let agent = self.find_walker(&command.agent)?;
        let push = Push {
            velocity: vector::from_client(command.velocity),
            seconds_left: command.duration.unwrap_or(PUSH_DURATION),
        };
        let motor = &mut self.roster.motors[agent];
        if motor.crossing.is_some() {
            return Err(Rejection::new(
                "on_link",
                "",
                format!("`{}` is on a link, where nothing moves it", command.agent),
            ));
        }
        motor.push = Some(push.into());
        Ok(())
    }

    /// Knocks an agent back, dead or alive, unless it is the client's or on a link.
    pub(crate) fn throw(&mut self, agent: usize, velocity: DVec2) {
        if self.roster.bodies[agent].polygon.is_some() {
            self.roster.motors[agent].push = Some(Push { velocity, seconds_left: PUSH_DURATION }.into());
        }
    }

    pub(super) fn stun(&mut self, command: &StunCommand) -> Result<(), Rejection> {
        let agent = self.find_walker(&command.agent)?;
        let motor = &mut self.roster.motors[agent];
        motor.stunned_for = motor.stunned_for.max(command.duration);
        self.roster.bodies[agent].velocity = DVec2::ZERO;
        Ok(())
    }
}
