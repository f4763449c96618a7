//! A running world.

use std::sync::Arc;

use navd_api::{Command, Event, Frame, SessionRequest};
use navgen::{Error, Result, World};
use rayon::prelude::*;

use crate::brains::Library;
use crate::commands::check;
use crate::crowd::Crowd;
use crate::digest::Digest;
use crate::outbox::Outbox;
use crate::roster::Roster;
use crate::senses::Sides;
use crate::terrain::Terrain;
use crate::tick::CHUNK;
use crate::view::AgentView;

/// A world and its agents. A clone carries on exactly as the original would.
///
/// Large crowds use the current rayon pool, and give the same results on any number of threads.
#[derive(Clone)]
pub struct Simulation {
    pub(crate) terrain: Terrain,
    pub(crate) roster: Roster,
    pub(crate) brains: Arc<Library>,
    pub(crate) seed: u64,
    pub(crate) tick_rate: f64,
    pub(crate) ticks: u64,
    pub(crate) last_seq: u64,
    /// The agents spawned so far.
    pub(crate) spawned: u64,
    /// None when it must be worked out again.
    pub(crate) sides: Option<Sides>,
    pub(crate) crowd: Crowd,
}

impl Simulation {
    /// Starts a session from a request's `seed`, `tick_rate`, `brains` and `agents`.
    pub fn new(world: World, request: &SessionRequest) -> Result<Self> {
        let brains = Library::new(&request.brains, &world)?;
        check::agents(&world, &brains, &request.agents)?;
        brains.check_room(request.agents.iter().filter_map(|spec| spec.brain.as_deref()), "/agents")?;
        let walkers = request.agents.iter().filter(|spec| spec.brain.as_deref() != Some("external"));
        check::radii(&world, walkers.filter_map(|spec| spec.radius), "/agents")?;
        let mut simulation = Self::empty(world, brains, request.seed.unwrap_or(0), request.tick_rate.unwrap_or(30.0))?;
        check::each(&request.agents, "/agents", |spec| simulation.spawn(spec).map_err(|rejection| rejection.error))?;
        Ok(simulation)
    }

    pub(crate) fn empty(world: World, brains: Library, seed: u64, tick_rate: f64) -> Result<Self> {
        if !(1.0..=1000.0).contains(&tick_rate) {
            return Err(Error::invalid("/tick_rate", format!("must be from 1 to 1000, not {tick_rate:?}")));
        }
        let (terrain, roster, crowd) = (Terrain::new(world)?, Roster::default(), Crowd::default());
        Ok(Self {
            terrain,
            roster,
            brains: brains.into(),
            seed,
            tick_rate,
            ticks: 0,
            last_seq: 0,
            spawned: 0,
            sides: None,
            crowd,
        })
    }

    /// Changes all that is random from here on.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Whether [`Self::apply`] would take these commands. Errors point into `/commands`.
    pub fn check(&self, commands: &[Command]) -> Result<()> {
        self.prepare(commands).map(drop)
    }

    /// Whether a step of these commands and this many ticks is within the limits. Errors point at `/ticks`.
    pub fn check_ticks(&self, ticks: u64, commands: &[Command]) -> Result<()> {
        let limits = self.world().limits();
        if ticks > limits.ticks {
            return Err(Error::limit("/ticks", format!("{ticks} ticks"), "ticks", limits.ticks));
        }
        let spawns = commands.iter().map(|command| if let Command::Spawn(it) = command { it.agents.len() } else { 0 });
        let agents = self.roster.len() + spawns.sum::<usize>();
        if ticks.saturating_mul(agents as u64) > limits.agent_ticks {
            return Err(Error::limit(
                "/ticks",
                format!("{agents} agents for {ticks} ticks"),
                "agent_ticks",
                limits.agent_ticks,
            ));
        }
        Ok(())
    }

    /// Applies commands in order. If any is malformed, nothing changes. One that cannot apply gives a
    /// `command_rejected` event, and the rest go on.
    pub fn apply(&mut self, commands: &[Command]) -> Result<Vec<Event>> {
        let worlds = self.prepare(commands)?;
        let mut out = Outbox::default();
        self.carry_out(commands, worlds, &mut out);
        self.sweep(&mut out);
        Ok(self.publish(out))
    }

    /// Runs one tick.
    pub fn tick(&mut self) -> Vec<Event> {
        let out = self.run_tick();
        self.publish(out)
    }

    fn publish(&mut self, mut out: Outbox) -> Vec<Event> {
        for event in &mut out.events {
            self.last_seq += 1;
            (event.seq, event.tick) = (self.last_seq, self.ticks);
        }
        out.events
    }

    /// The agents, oldest first.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = AgentView<'_>> {
        (0..self.roster.len()).map(|index| AgentView::new(self, index))
    }

    /// The agent with this id.
    pub fn agent(&self, id: &str) -> Option<AgentView<'_>> {
        self.roster.directory.by_id(id).map(|index| AgentView::new(self, index))
    }

    /// The current frame, with every agent and no events. What only a server knows is left at its default.
    pub fn frame(&self) -> Frame {
        self.frame_where(|_| true)
    }

    /// The current frame, with only some agents.
    pub fn frame_where(&self, keep: impl FnMut(&AgentView) -> bool) -> Frame {
        Frame {
            tick_rate: self.tick_rate,
            tick: self.ticks,
            time: self.time(),
            hash: self.hash(),
            seq: self.last_seq,
            agents: self.agents().filter(keep).map(|agent| agent.to_state()).collect(),
            ..Frame::default()
        }
    }

    /// A digest of the clock, the seed, the brains and all the agents' state but their `properties`.
    pub fn hash(&self) -> String {
        let roster = &self.roster;
        let agents = (0..roster.len()).into_par_iter().with_min_len(CHUNK).map(|agent| {
            let (body, serial) = (&roster.bodies[agent], roster.directory.labels[agent].serial);
            let state =
                (serial, body.key, roster.traits[agent].digest, body, &roster.motors[agent], &roster.minds[agent]);
            Digest::of(&state).hash()
        });
        let agents = agents.reduce(|| 0, u64::wrapping_add);
        let agents = agents.wrapping_add(self.brains.digest);
        format!(
            "{:016x}",
            Digest::of(&(self.seed, self.tick_rate, self.ticks, self.last_seq, self.spawned, agents)).hash()
        )
    }

    /// The ticks run so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.ticks as f64 / self.tick_rate
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// The `seq` of the latest event, or 0.
    pub fn last_seq(&self) -> u64 {
        self.last_seq
    }

    /// The world, with this session's edits.
    pub fn world(&self) -> &World {
        &self.terrain.world
    }

    /// Roughly the bytes held, without the world.
    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.roster.memory() + self.crowd.memory() + self.brains.memory()
    }
}
