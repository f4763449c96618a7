//! Saves a simulation, and restores one from a document that may come from anywhere.
//!
//! The layout of `state` is that of the engine's own types. A change to any of them needs a new [`SNAPSHOT_VERSION`], and a
//! way to read the old.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::DVec2;
use navd_api::{BrainDefinition, ConfigureCommand, Snapshot};
use navgen::mesh::{Mesh, PolygonId};
use navgen::{Bounds, Error, Options, Result, World};
use serde::{Deserialize, Serialize};

use crate::brains::{Library, Order};
use crate::commands::check;
use crate::digest::Digest;
use crate::motion::{Motor, find_footing};
use crate::roster::{Body, Label, Mind, Traits};
use crate::{ENGINE_VERSION, Simulation};

/// The version of the snapshot format. Every earlier one can be restored.
pub const SNAPSHOT_VERSION: u32 = 1;
/// Counters stay below this, which JavaScript can still hold.
const LARGEST_COUNT: u64 = 1 << 53;

#[derive(Serialize, Deserialize)]
struct State<'a> {
    /// As text, which JavaScript does not round.
    seed: String,
    tick_rate: f64,
    tick: u64,
    seq: u64,
    spawned: u64,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    brains: Cow<'a, BTreeMap<String, BrainDefinition>>,
    /// What has been set on agents. Many share one entry.
    settings: Vec<Cow<'a, ConfigureCommand>>,
    agents: Vec<SavedAgent<'a>>,
}

#[derive(Serialize, Deserialize)]
struct SavedAgent<'a> {
    label: Cow<'a, Label>,
    /// A place in `settings`.
    settings: usize,
    body: Cow<'a, Body>,
    /// The landmark of the polygon that it stands in. Its position may lie on the border of several.
    footing: Option<DVec2>,
    motor: Cow<'a, Motor>,
    mind: Cow<'a, Mind>,
}

impl Simulation {
    /// The whole session, with its map.
    pub fn snapshot(&self) -> Snapshot {
        let roster = &self.roster;
        let (mut settings, mut places) = (Vec::<Cow<ConfigureCommand>>::new(), HashMap::new());
        let agents = (0..roster.len()).map(|agent| {
            let (traits, body) = (&roster.traits[agent], &roster.bodies[agent]);
            let mut place = *places.entry(traits.digest).or_insert(settings.len());
            if settings.get(place).is_none_or(|known| **known != traits.given) {
                place = settings.len();
                settings.push(Cow::Borrowed(&traits.given));
            }
            SavedAgent {
                label: Cow::Borrowed(&roster.directory.labels[agent]),
                settings: place,
                body: Cow::Borrowed(body),
                footing: body
                    .gait
                    .zip(body.footing)
                    .map(|(gait, at)| landmark(self.terrain.navigator(gait).mesh(), at)),
                motor: Cow::Borrowed(&roster.motors[agent]),
                mind: Cow::Borrowed(&roster.minds[agent]),
            }
        });
        let agents = agents.collect();
        let Self { tick_rate, ticks: tick, last_seq: seq, spawned, .. } = *self;
        let brains = Cow::Borrowed(&self.brains.definitions);
        let state = State { seed: self.seed.to_string(), tick_rate, tick, seq, spawned, brains, settings, agents };
        let state = serde_json::value::to_raw_value(&state).expect("the state has only text for keys");
        Snapshot { version: SNAPSHOT_VERSION, engine_version: ENGINE_VERSION, map: self.world().document(), state }
    }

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

    fn from_state(world: World, state: State) -> Result<Self> {
        let seed = state.seed.parse().map_err(|_| Error::invalid("/seed", "must be a whole number, as text"))?;
        require(state.tick.max(state.seq).max(state.spawned) < LARGEST_COUNT, "", "a counter is too large")?;
        let limit = world.limits().agents;
        if state.agents.len() > limit {
            return Err(Error::limit("/agents", format!("{} agents", state.agents.len()), "agents", limit));
        }
        let brains = Library::new(&state.brains, &world)?;
        let mut simulation = Self::empty(world, brains, seed, state.tick_rate)?;
        (simulation.ticks, simulation.last_seq, simulation.spawned) = (state.tick, state.seq, state.spawned);
        let mut traits = Vec::new();
        check::each(state.settings, "/settings", |given| {
            check::settings(&given)?;
            simulation.traits_for(given.into_owned()).map(|made| traits.push(Arc::new(made)))
        })?;
        for (index, saved) in state.agents.into_iter().enumerate() {
            simulation.restore_agent(saved, &traits).map_err(|error| error.under(format_args!("/agents/{index}")))?;
        }
        Ok(simulation)
    }

    fn restore_agent(&mut self, saved: SavedAgent, traits: &[Arc<Traits>]) -> Result<()> {
        let traits =
            traits.get(saved.settings).ok_or_else(|| Error::invalid("/settings", "there are no such settings"))?;
        self.check_agent(&saved, traits)?;
        let (label, mut body, motor) = (saved.label.into_owned(), saved.body.into_owned(), saved.motor.into_owned());
        body.assume(&label.id, traits, self.gait_for(traits)?);
        if let (Some(gait), None) = (body.gait, &motor.crossing) {
            let mesh = self.terrain.navigator(gait).mesh();
            body.footing = saved.footing.and_then(|mark| polygon_at(mesh, &body, mark));
            // Another engine may have cut the mesh differently.
            if let (None, Some(place)) = (body.footing, find_footing(mesh, body.spot())) {
                body.stand_at(place);
            }
        }
        self.roster.push(label, traits.clone(), body, motor, saved.mind.into_owned());
        Ok(())
    }

    /// Checks all that a tick takes for granted.
    fn check_agent(&self, saved: &SavedAgent, traits: &Traits) -> Result<()> {
        let SavedAgent { label, body, motor, mind, .. } = saved;
        let directory = &self.roster.directory;
        check::name(&label.id, "/label/id")?;
        require(directory.by_id(&label.id).is_none(), "/label/id", "another agent has this id")?;
        let first_free = directory.labels.last().map_or(0, |last| last.serial + 1);
        require((first_free..self.spawned).contains(&label.serial), "/label/serial", "it is out of order")?;
        require(Digest::of(&(body, motor, mind)).largest() <= 1e3 * check::LARGEST, "", "a number is too large")?;
        let is_body_sound = body.health >= 0.0 && body.facing.is_normalized() && body.jostle.is_sound();
        require(is_body_sound, "/body", "no body can be like this")?;
        let is_moved = motor.walk.is_some() || motor.crossing.is_some() || motor.push.is_some();
        let is_motor_sound = motor.walk.as_ref().is_none_or(|walk| walk.is_sound())
            && motor.push.as_ref().is_none_or(|push| push.seconds_left >= 0.0)
            && (!is_moved || (body.is_alive() && !traits.is_external()));
        require(is_motor_sound, "/motor", "no agent can move like this")?;
        require(mind.brain.is_sound(traits, self.world()), "/mind/brain", "it does not fit the agent's settings")?;
        let world = self.world();
        let order = match &mind.order {
            Some(Order::MoveTo(command) | Order::Follow(command)) => check::move_to(world, command),
            Some(Order::Patrol(patrol)) => check::patrol(world, &patrol.command),
            Some(Order::Steer(steerings)) => {
                check::behaviors(world, steerings.iter().map(|steering| &steering.behavior))
            }
            None => Ok(()),
        };
        order.map_err(|error| Error::new(error.kind, "/mind/order", error.detail))
    }
}

fn check_version(snapshot: &Snapshot) -> Result<()> {
    let detail =
        format!("this build reads snapshots of version {SNAPSHOT_VERSION}, not {}: use a newer navd", snapshot.version);
    require(snapshot.version == SNAPSHOT_VERSION, "/version", &detail)
}

fn require(holds: bool, pointer: &str, detail: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(pointer, detail)) }
}

/// The mean of a polygon's corners, which names it in any mesh of the same map, as its id does not.
fn landmark(mesh: &Mesh, polygon: PolygonId) -> DVec2 {
    let (sum, count) =
        mesh.edges(polygon).fold((DVec2::ZERO, 0.0), |(sum, count), edge| (sum + edge.from, count + 1.0));
    sum / count
}

/// The polygon with this landmark, if the body stands in it.
fn polygon_at(mesh: &Mesh, body: &Body, mark: DVec2) -> Option<PolygonId> {
    let slack = 4.0 * mesh.tolerance();
    let holds_body = |polygon| {
        mesh.edges(polygon).all(|edge| (edge.to - edge.from).normalize().perp_dot(body.position - edge.from) >= -slack)
    };
    let around = Bounds { min: body.position - slack, max: body.position + slack };
    mesh.polygons_in(body.level, around).find(|&polygon| landmark(mesh, polygon) == mark && holds_body(polygon))
}
