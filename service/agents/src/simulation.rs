//! The state of a running world. `commands`, `tick`, `snapshot` and `view` each add their own methods to it.

use std::sync::{Arc, OnceLock};

use navd_api::{ConfigureCommand, Event};
use navgen::{Error, Profile, Result, World};

use crate::agent::Settings;
use crate::brains::Library;
use crate::history::History;
use crate::navigation::{NavProfileId, Navigation};
use crate::outbox::Outbox;
use crate::roster::Roster;
use crate::scratch::Scratch;
use crate::senses::Teams;
use crate::sides::Alliances;

/// A world and its agents. A clone carries on exactly as the original would.
///
/// Large crowds use the current rayon pool, and give the same results on any number of threads.
#[derive(Clone)]
pub struct Simulation {
    pub(crate) navigation: Navigation,
    pub(crate) roster: Roster,
    pub(crate) brains: Arc<Library>,
    pub(crate) alliances: Arc<Alliances>,
    pub(crate) history: History,
    pub(crate) breakages: u64,
    pub(crate) seed: u64,
    pub(crate) tick_rate: f64,
    pub(crate) ticks: u64,
    pub(crate) last_seq: u64,
    /// The agents spawned so far.
    pub(crate) spawned: u64,
    /// None when it must be worked out again.
    pub(crate) teams: Option<Teams>,
    pub(crate) scratch: Scratch,
    /// The search steps of the last tick.
    pub(crate) planning_work: u64,
    /// Kept from when it is first asked for until the next change.
    pub(crate) hash: OnceLock<u64>,
}

impl Simulation {
    pub(crate) fn empty(
        world: World,
        brains: Library,
        alliances: Alliances,
        seed: u64,
        tick_rate: f64,
    ) -> Result<Self> {
        if !(1.0..=1000.0).contains(&tick_rate) {
            return Err(Error::invalid("/tick_rate", format!("must be from 1 to 1000, not {tick_rate:?}")));
        }
        Ok(Self {
            navigation: Navigation::new(world)?,
            roster: Roster::default(),
            brains: brains.into(),
            alliances: alliances.into(),
            history: History::default(),
            breakages: 0,
            seed,
            tick_rate,
            ticks: 0,
            last_seq: 0,
            spawned: 0,
            teams: None,
            scratch: Scratch::default(),
            planning_work: 0,
            hash: OnceLock::new(),
        })
    }

    /// Changes all that is random from here on.
    pub fn reseed(&mut self, seed: u64) {
        (self.seed, self.hash) = (seed, OnceLock::new());
    }

    /// Notes where the bodies stand, for shots at this tick's frame.
    pub(crate) fn remember(&mut self) {
        self.history.record(self.ticks, self.tick_rate, &self.roster.directory.labels, &self.roster.bodies);
    }

    /// Ends a change, and numbers the events that are about to leave.
    pub(crate) fn publish(&mut self, mut out: Outbox) -> Vec<Event> {
        self.hash = OnceLock::new();
        for event in &mut out.events {
            self.last_seq += 1;
            (event.seq, event.tick) = (self.last_seq, self.ticks);
        }
        out.events
    }

    pub(crate) fn settings_for(&self, given: ConfigureCommand) -> Result<Settings> {
        let program = self.brains.find(given.brain.as_deref())?;
        Ok(Settings::new(given, self.navigation.meter, program.map(|program| &program.defaults)))
    }

    /// How an agent with these settings moves, unless the client moves it.
    pub(crate) fn nav_profile_for(&mut self, settings: &Settings) -> Result<Option<NavProfileId>> {
        if settings.is_external() {
            return Ok(None);
        }
        let profile = Profile { radius: self.navigation.world.baked_radius(settings.radius)?, ..settings.profile() };
        if let Some(nav_profile) = self.navigation.find_profile(&profile) {
            return Ok(Some(nav_profile));
        }
        if self.navigation.check_room_for(&profile).is_err() {
            self.drop_unused_nav_profiles();
            self.navigation.check_room_for(&profile)?;
        }
        self.navigation.add_profile(profile).map(Some)
    }

    pub(crate) fn drop_unused_nav_profiles(&mut self) {
        self.navigation.keep_profiles(self.roster.bodies.iter().filter_map(|body| body.nav_profile));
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

    /// The search steps that the last tick spent on planning. They are counted against a budget, which the number of
    /// agents does not raise.
    pub fn planning_work(&self) -> u64 {
        self.planning_work
    }

    /// The obstacles that have broken since it was started or restored. Each was an edit of its world.
    pub fn breakages(&self) -> u64 {
        self.breakages
    }

    /// The world, with this session's edits.
    pub fn world(&self) -> &World {
        &self.navigation.world
    }

    /// Roughly the bytes held, without the world.
    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + self.roster.memory()
            + self.scratch.memory()
            + self.brains.memory()
            + self.navigation.triggers.memory()
            + self.navigation.breakables.memory()
            + self.alliances.memory()
            + History::memory(self.roster.len(), self.tick_rate)
    }
}
