//! Restores a simulation from a document that may come from anywhere, and so checks all that a tick takes for granted.

use std::sync::Arc;

use glam::DVec2;
use navd_api::Snapshot;
use navgen::mesh::{Mesh, PolygonId};
use navgen::{Bounds, Error, Options, Result, World};

use super::history::load_history;
use super::mind::load_mind;
use super::save::vertex_mean;
use super::v1;
use crate::actions::Order;
use crate::agent::{Body, Label, Settings};
use crate::brains::Library;
use crate::digest::Digest;
use crate::motion::Motor;
use crate::navigation::nearest_place;
use crate::roster::Mind;
use crate::sides::Alliances;
use crate::simulation::Simulation;
use crate::version::SNAPSHOT_VERSION;
use crate::{crowd, validate};

/// Counters stay below this, which JavaScript can still hold.
const LARGEST_COUNT: u64 = 1 << 53;

impl Simulation {
    /// Bakes a snapshot's map and carries on from it. Errors point into the snapshot.
    pub fn restore(snapshot: &Snapshot, options: Options) -> Result<Self> {
        check_version(snapshot)?;
        let world = World::with_options(snapshot.map.clone(), options).map_err(|error| error.under("/map"))?;
        Self::restore_in(world, snapshot)
    }

    /// Carries on from a snapshot in a world that was made from its map.
    pub fn restore_in(world: World, snapshot: &Snapshot) -> Result<Self> {
        check_version(snapshot)?;
        let state = navgen::json::parse(snapshot.state.get().as_bytes());
        state.and_then(|state| Self::from_state(world, state)).map_err(|error| error.under("/state"))
    }

    fn from_state(world: World, state: v1::State) -> Result<Self> {
        let seed = state.seed.parse().map_err(|_| Error::invalid("/seed", "must be a whole number, as text"))?;
        require(
            state.tick.max(state.seq).max(state.spawned).max(state.rent) < LARGEST_COUNT,
            "",
            "a counter is too large",
        )?;
        let limit = world.limits().agents;
        if state.agents.len() > limit {
            return Err(Error::limit("/agents", format!("{} agents", state.agents.len()), "agents", limit));
        }
        let brains = Library::new(&state.brains, &world)?;
        let mut simulation = Self::empty(world, brains, Alliances::new(&state.teams)?, seed, state.tick_rate)?;
        let breakables = &mut simulation.navigation.breakables;
        let fits = |(id, health): (&Arc<str>, &f64)| {
            breakables.get(id).is_some_and(|(_, it)| (0.0..=it.full_health).contains(health))
        };
        require(state.obstacles.iter().all(fits), "/obstacles", "they do not fit the map's")?;
        breakables.damaged = state.obstacles.into_owned();
        (simulation.ticks, simulation.last_seq, simulation.spawned) = (state.tick, state.seq, state.spawned);
        simulation.navigation.rent = state.rent;
        let mut settings = Vec::new();
        validate::each(state.settings, "/settings", |given| {
            validate::settings(&given)?;
            simulation.settings_for(given.into_owned()).map(|made| settings.push(Arc::new(made)))
        })?;
        validate::each(state.agents, "/agents", |saved| simulation.restore_agent(saved, &settings))?;
        let history = load_history(state.history, &simulation.roster.directory.labels, state.tick);
        simulation.history = history.ok_or_else(|| Error::invalid("/history", "it does not fit the agents"))?;
        Ok(simulation)
    }

    fn restore_agent(&mut self, saved: v1::Agent, settings: &[Arc<Settings>]) -> Result<()> {
        let settings =
            settings.get(saved.settings).ok_or_else(|| Error::invalid("/settings", "there are no such settings"))?;
        let largest = Digest::of(&(&saved.body, &saved.motor, &saved.mind, &saved.presence)).largest();
        let (label, mut body, motor) = (saved.label.into(), saved.body.into(), saved.motor.into());
        self.check_label(&label)?;
        require(largest <= 1e3 * validate::LARGEST, "", "a number is too large")?;
        check_body_and_motor(&body, &motor, settings)?;
        let mind = self.restore_mind(saved.mind, settings)?;
        let nav_profile = self.nav_profile_for(settings)?;
        body.assume(&label.id, settings, &self.alliances, nav_profile);
        let is_in_the_air = motor.crossing.is_some() || (!body.is_alive() && saved.footing.is_none());
        if let (Some(profile), false) = (body.nav_profile, is_in_the_air) {
            let mesh = self.navigation.navigator(profile).mesh();
            body.polygon = saved.footing.and_then(|mean| polygon_at(mesh, &body, mean));
            // Another engine may have cut the mesh differently.
            if let (None, Some(place)) = (body.polygon, nearest_place(mesh, body.spot())) {
                body.stand_at(place, mesh);
            }
        }
        self.roster.push(
            label,
            settings.clone(),
            body,
            motor,
            mind,
            saved.presence.map(|presence| Box::new(presence.into())),
        );
        Ok(())
    }

    fn check_label(&self, label: &Label) -> Result<()> {
        let directory = &self.roster.directory;
        validate::name(&label.id, "/label/id")?;
        require(directory.by_id(&label.id).is_none(), "/label/id", "another agent has this id")?;
        let first_free = directory.labels.last().map_or(0, |last| last.serial + 1);
        require((first_free..self.spawned).contains(&label.serial), "/label/serial", "it is out of order")
    }

    fn restore_mind(&self, saved: v1::Mind, settings: &Settings) -> Result<Mind> {
        let (world, program) = (self.world(), self.brains.program(&settings.brain));
        let mind = load_mind(saved, program).filter(|mind| mind.brain.is_sound(settings, program, world));
        let mind = mind.ok_or_else(|| Error::invalid("/mind/brain", "it does not fit the agent's settings"))?;
        let order = match &mind.order {
            Some(Order::MoveTo(command) | Order::MoveToAgent(command)) => validate::move_to(world, command),
            Some(Order::Patrol(patrol)) => validate::patrol(world, &patrol.command),
            Some(Order::Steer(steerings)) => {
                validate::behaviors(world, steerings.iter().map(|steering| &steering.behavior))
            }
            Some(Order::Follow(command)) => validate::follow(command),
            Some(Order::March(march)) => require(march.is_sound(), "", "no group can march like this"),
            Some(Order::Hold(_)) | None => Ok(()),
        };
        order.map(|()| mind).map_err(|error| Error::new(error.kind, "/mind/order", error.detail))
    }
}

fn check_body_and_motor(body: &Body, motor: &Motor, settings: &Settings) -> Result<()> {
    let is_body_sound = body.health >= 0.0 && body.facing.is_normalized() && crowd::is_sound(&body.contact_state);
    require(is_body_sound, "/body", "no body can be like this")?;
    let is_moved = motor.walk.is_some() || motor.crossing.is_some();
    let is_motor_sound = motor.walk.as_ref().is_none_or(|walk| walk.is_sound())
        && motor.push.as_ref().is_none_or(|push| push.seconds_left >= 0.0)
        && (!is_moved || body.is_alive())
        && !(settings.is_external() && (is_moved || motor.push.is_some()));
    require(is_motor_sound, "/motor", "no agent can move like this")
}

fn check_version(snapshot: &Snapshot) -> Result<()> {
    let detail =
        format!("this build reads snapshots of version {SNAPSHOT_VERSION}, not {}: use a newer navd", snapshot.version);
    require(snapshot.version == SNAPSHOT_VERSION, "/version", &detail)
}

fn require(holds: bool, pointer: &str, detail: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(pointer, detail)) }
}

/// The polygon with this [`vertex_mean`], if the body stands in it.
fn polygon_at(mesh: &Mesh, body: &Body, mean: DVec2) -> Option<PolygonId> {
    let slack = 4.0 * mesh.tolerance();
    let holds_body = |polygon| {
        mesh.edges(polygon).all(|edge| (edge.to - edge.from).normalize().perp_dot(body.position - edge.from) >= -slack)
    };
    let around = Bounds { min: body.position - slack, max: body.position + slack };
    mesh.polygons_in(body.level, around).find(|&polygon| vertex_mean(mesh, polygon) == mean && holds_body(polygon))
}
