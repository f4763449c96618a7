//! The questions that only a session can answer, as they are about its agents.

use navd_api::{RayMode, RaycastBatch, RaycastQuery, RaycastReply, RaycastResults, SampleQuery, SampleReply, Warning};
use navgen::sight::EYE_HEIGHT;
use navgen::{Cancel, Error, Result};

use crate::floors::Floor;
use crate::line_of_fire::LineOfFire;
use crate::senses::{Proximity, Teams};
use crate::simulation::Simulation;
use crate::{validate, vector};

impl Simulation {
    /// As [`World::raycast`](navgen::World::raycast), where `agents` may be true.
    pub fn raycast(&self, query: &RaycastQuery) -> Result<RaycastReply> {
        let mut reply = self.world().raycast(&RaycastQuery { agents: false, ..query.clone() })?;
        self.with_proximity(|proximity| self.stop_at_body(proximity, query, &mut reply)).map(|()| reply)
    }

    /// As [`World::raycasts`](navgen::World::raycasts), where `agents` may be true.
    pub fn raycasts(&self, batch: &RaycastBatch, cancel: Cancel) -> Result<RaycastResults> {
        let world = self.world().cancellable(cancel);
        let queries = batch.queries.iter().map(|query| RaycastQuery { agents: false, ..query.clone() }).collect();
        let mut reply = world.raycasts(&RaycastBatch { queries })?;
        self.with_proximity(|proximity| {
            validate::each(batch.queries.iter().zip(&mut reply.results), "/queries", |(query, reply)| {
                world.check_cancelled().and_then(|()| self.stop_at_body(proximity, query, reply))
            })
        })?;
        Ok(reply)
    }

    /// As [`World::sample`](navgen::World::sample), where `hidden_from_team` may be given.
    pub fn sample(&self, query: &SampleQuery, cancel: Cancel) -> Result<SampleReply> {
        let (world, mut query) = (self.world().cancellable(cancel), query.clone());
        let Some(team) = query.hidden_from_team.take() else { return world.sample(&query) };
        if !query.hidden_from.is_empty() {
            return Err(Error::invalid("/hidden_from_team", "give `hidden_from` or `hidden_from_team`, not both"));
        }
        let members = || self.roster.bodies.iter().zip(&self.roster.settings).filter(|(_, it)| it.team == team);
        let watchers = members().map(|(body, _)| body).filter(|body| body.is_alive());
        (query.hidden_from, query.hidden_from_levels) =
            watchers.map(|it| (world.to_point(it.position), it.level)).unzip();
        query.hidden_from_heights.clear();
        // The client sent a team, and not these points.
        let as_sent = |pointer: &mut String| {
            if pointer.starts_with("/hidden_from") {
                *pointer = "/hidden_from_team".into();
            }
        };
        let mut reply = world.sample(&query).map_err(|mut error| {
            as_sent(&mut error.pointer);
            error
        })?;
        reply.warnings.iter_mut().for_each(|warning| as_sent(&mut warning.pointer));
        reply.warnings.extend(members().next().is_none().then(|| Warning {
            code: "unknown_team".into(),
            detail: format!("no agent is of the team {team:?}"),
            pointer: "/hidden_from_team".into(),
        }));
        Ok(reply)
    }

    fn with_proximity<T>(&self, work: impl FnOnce(&Proximity) -> T) -> T {
        let fresh = if self.teams.is_none() { Teams::new(&self.roster.bodies) } else { Teams::default() };
        work(&Proximity::new(self.teams.as_ref().unwrap_or(&fresh), &self.roster.bodies, &self.navigation))
    }

    /// Cuts a ray short at the first body on it, if it asks for that.
    fn stop_at_body(&self, proximity: &Proximity, query: &RaycastQuery, reply: &mut RaycastReply) -> Result<()> {
        if !query.agents {
            return Ok(());
        }
        let (navigation, is_sight) = (&self.navigation, query.mode == RayMode::Sight);
        let floor = Floor::of(query.from_level, query.from_height);
        let from = navigation.spot_near(navigation.world.to_plane(query.from, "/from")?, floor);
        let at_eyes = || navigation.in_space(from).z + EYE_HEIGHT * navigation.meter;
        let height = (is_sight && navigation.solids.is_some()).then(|| query.from_height.unwrap_or_else(at_eyes));
        let line = LineOfFire::of_ray(navigation, from, height, reply)?;
        let hits = proximity.on_line(&line, if is_sight { 0.0 } else { query.radius });
        let first = hits.into_iter().filter(|hit| hit.share >= 0.0).min_by_key(|hit| (hit.share.to_bits(), hit.agent));
        if let Some(hit) = first {
            let (point, height) = line.at(navigation, hit.share, hit.level);
            let normal = (point - self.roster.bodies[hit.agent].position).try_normalize();
            *reply = RaycastReply {
                hit: true,
                point: navigation.world.to_point(point),
                level: reply.level.map(|_| hit.level),
                height,
                normal: normal.map(vector::to_client),
                distance: point.distance(from.point),
                obstacle: None,
                agent: Some(self.roster.directory.id(hit.agent).to_owned()),
                warnings: std::mem::take(&mut reply.warnings),
            };
        }
        Ok(())
    }
}
