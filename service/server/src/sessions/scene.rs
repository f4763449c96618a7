//! What readers see of a session.

use std::sync::Arc;

use navd_agents::Simulation;
use navd_api::{Clock, Snapshot};

use crate::maps::Bake;
use crate::operations::Result;

/// So many agents and events are quick enough to write on an async thread.
pub const SMALL_FRAME: usize = 1000;

/// A session at one moment. It never changes.
#[derive(Clone)]
pub struct Scene {
    pub simulation: Arc<Simulation>,
    pub bake: Arc<Bake>,
    /// Rises with every edit of the map.
    pub revision: u64,
    pub clock: Clock,
    pub behind: Option<f64>,
    /// The engine version that wrote a log which was replayed under another.
    pub replayed_from: Option<u32>,
    /// Why its real-time clock was stopped.
    pub set_aside: Option<Arc<str>>,
    /// What the simulation held when it was last measured.
    pub bytes: usize,
}

impl Scene {
    /// Whether a frame is quick enough to make and write on an async thread.
    pub fn is_small(&self, events: usize) -> bool {
        self.simulation.agents().len() + events <= SMALL_FRAME && self.is_light()
    }

    /// Whether no agent can be large.
    pub fn is_light(&self) -> bool {
        self.bytes <= 4 << 20
    }

    pub(super) fn copy_simulation(&self) -> Result<Simulation> {
        navgen::budget::reserve(self.bytes)?;
        Ok(Simulation::clone(&self.simulation))
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        navgen::budget::reserve(self.bytes / 2 + self.bake.world.document_memory())?;
        let snapshot = self.simulation.snapshot();
        Ok(navgen::budget::check().map(|()| snapshot)?)
    }
}
