//! A client's shots and blasts.

use navd_api::{BlastCommand, EventType, ShootCommand};
use navgen::sight::EYE_HEIGHT;

use super::rejection::Rejection;
use crate::agent::ATTACK_DAMAGE;
use crate::floors::Floor;
use crate::history::{self, Moment};
use crate::line_of_fire::{Blast, Hit, LineOfFire, Shot};
use crate::navigation::Spot;
use crate::outbox::Outbox;
use crate::simulation::Simulation;

impl Simulation {
    pub(super) fn shoot(&mut self, command: &ShootCommand, out: &mut Outbox) -> Result<(), Rejection> {
        let by = command.by.as_deref();
        let shooter = by.and_then(|id| self.roster.directory.by_id(id));
        let line = self.aim(command, shooter)?;
        let (moment, labels) = (self.moment(command.at_tick)?, &self.roster.directory.labels);
        let mut then = moment.iter().flat_map(|moment| moment.poses_of(labels).map(|pose| moment.spot(pose)));
        let hits = self.roster.bodies.iter().enumerate().filter_map(|(agent, body)| {
            // One who came later is hit only by a shot at the latest frame.
            let is_present = moment.is_none_or(|moment| moment.tick == self.ticks);
            let spot = then.next().or(is_present.then(|| body.spot()))?;
            let share = line.meets(&self.navigation, body, spot, 0.0).filter(|_| body.is_alive())?;
            (Some(agent) != shooter && !self.roster.directory.is_struck(agent)).then_some(Hit {
                share,
                agent,
                level: spot.level,
            })
        });
        let hits = hits.collect();
        drop(then);
        let shot = Shot::new(line, hits, command.pierce);

        let event = out.report(EventType::Shot, by);
        shot.describe(&self.navigation, event);
        event.target = shot.stopper.map(|hit| self.roster.directory.id(hit.agent).to_owned());
        let own_damage = shooter.map_or(ATTACK_DAMAGE, |shooter| self.roster.settings[shooter].traits.attack_damage);
        let damage = command.damage.unwrap_or(own_damage);
        shot.hits.iter().for_each(|hit| self.hurt(hit.agent, damage, Some(shot.line.from), by, out));
        Ok(self.batter(shot.obstacle().map(|obstacle| (obstacle, damage, by)), out)?)
    }

    fn aim(&self, command: &ShootCommand, shooter: Option<usize>) -> Result<LineOfFire, Rejection> {
        let (navigation, body) = (&self.navigation, shooter.map(|shooter| &self.roster.bodies[shooter]));
        let point = match command.from {
            Some(point) => navigation.world.to_plane(point, "/from")?,
            None => self.roster.bodies[self.find(command.by.as_deref().unwrap_or_default())?].position,
        };
        let from = match (Floor::given(command.from_level, command.from_height), body) {
            (None, Some(body)) => navigation.follow_floor(body.spot(), point),
            (floor, _) => navigation.spot_near(point, floor.unwrap_or(Floor::Level(0))),
        };
        self.require_floor(from, "/from_level")?;
        let (to, ground) = (navigation.world.to_plane(command.to, "/to")?, navigation.in_space(from).z);
        let eye = body.map_or(EYE_HEIGHT * navigation.meter, |body| body.eye_height);
        let far_ground =
            || navigation.in_space(Spot { point: to, level: navigation.world.nearest_level(to, ground) }).z;
        let at_eyes = || navigation.solids.is_some().then(|| far_ground() + eye);
        let heights =
            (command.from_height.unwrap_or(ground + eye), command.to_height.or(command.from_height).or_else(at_eyes));
        Ok(LineOfFire::cast(navigation, from, to, heights)?)
    }

    fn require_floor(&self, Spot { level, .. }: Spot, pointer: &str) -> Result<(), Rejection> {
        let missing = || Rejection::new("blocked", pointer, format!("the map has no level {level}"));
        self.world().levels().contains(&level).then_some(()).ok_or_else(missing)
    }

    fn moment(&self, at_tick: Option<u64>) -> Result<Option<&Moment>, Rejection> {
        let (now, oldest) = (self.ticks, self.ticks.saturating_sub(history::depth(self.tick_rate)));
        match at_tick {
            Some(tick) if tick > now => {
                Err(Rejection::new("invalid", "/at_tick", format!("tick {tick} has not come: the session is at {now}")))
            }
            Some(tick) if tick < oldest => {
                let detail = format!("tick {tick} is over a second ago: the oldest that is kept is {oldest}");
                Err(Rejection::new("too_late", "/at_tick", detail))
            }
            _ => Ok(at_tick.and_then(|tick| self.history.at(tick))),
        }
    }

    pub(super) fn blast(&mut self, command: &BlastCommand, out: &mut Outbox) -> Result<(), Rejection> {
        let (navigation, by) = (&self.navigation, command.by.as_deref());
        let point = navigation.world.to_plane(command.position, "/position")?;
        let spot = navigation.spot_near(point, Floor::of(command.level, command.height));
        self.require_floor(spot, "/level")?;
        let lift = command.height.zip(navigation.height(spot)).map_or(0.0, |(height, ground)| height - ground);
        let blast = Blast { spot, lift, range: command.range };
        let bodies = self.roster.bodies.iter().enumerate();
        let reached = bodies.filter_map(|(agent, body)| Some((agent, blast.on_body(navigation, body)?)));
        let reached: Vec<_> = reached.filter(|&(agent, _)| !self.roster.directory.is_struck(agent)).collect();
        let obstacles = if command.damage > 0.0 { blast.on_obstacles(navigation) } else { Vec::new() };
        for (agent, (share, way)) in reached {
            if command.damage > 0.0 {
                self.hurt(agent, share * command.damage, Some(spot), by, out);
            }
            if command.push > 0.0 {
                self.throw(agent, way * (share * command.push));
            }
        }
        Ok(self.batter(obstacles.iter().map(|(obstacle, share)| (&**obstacle, share * command.damage, by)), out)?)
    }
}
