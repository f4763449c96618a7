//! Makes the copy of a session's simulation that a change is drafted on.

use std::sync::Arc;

use navd_agents::{Handover, Simulation};
use parking_lot::Mutex;

use super::Scene;
use crate::operations::Result;

/// What the last change has left for the next.
pub struct Leftovers {
    pub handover: Handover,
    /// The state before it, which is written over if no reader holds it by then.
    pub previous: Arc<Simulation>,
}

pub struct Copier {
    pub scene: Scene,
    /// The scratch space that a copy may start with, which the scene's `bytes` need not have counted.
    pub scratch: usize,
    /// A job that is run again finds them used up.
    leftovers: Mutex<Option<Leftovers>>,
}

impl Copier {
    /// `leftovers` are those of the change that led to `scene`.
    pub fn new(scene: Scene, leftovers: Option<Leftovers>) -> Self {
        let scratch = leftovers.as_ref().map_or(0, |leftovers| leftovers.handover.memory());
        Self { scene, scratch, leftovers: leftovers.into() }
    }

    pub fn copy(&self) -> Result<Simulation> {
        let leftovers = self.leftovers.lock().take();
        let Some(Leftovers { handover, previous }) = leftovers else { return self.scene.copy_simulation() };
        let spare = Arc::into_inner(previous);
        let reused = spare.as_ref().is_some_and(|spare| spare.agents().len() == self.scene.simulation.agents().len());
        navgen::budget::reserve(if reused { 0 } else { self.scene.bytes })?;
        Ok(handover.into_successor(spare))
    }
}
