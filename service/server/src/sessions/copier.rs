//! Makes the copy of a session's simulation that a change is drafted on.

use std::sync::Arc;

use navd_agents::{Handover, Simulation};
use parking_lot::Mutex;

use super::Scene;
use crate::operations::Result;

/// What the last change has left for the next.
pub struct Leftovers {
    /// The bytes of the scratch space among them.
    pub scratch: usize,
    makings: Makings,
}

enum Makings {
    /// With the state before it, which is written over if no reader holds it by then.
    Parts(Box<Handover>, Arc<Simulation>),
    Whole(Box<Simulation>),
}

impl Leftovers {
    pub fn new(handover: Handover, previous: Arc<Simulation>) -> Self {
        Self { scratch: handover.memory(), makings: Makings::Parts(handover.into(), previous) }
    }

    /// Whether the next copy is still to be made, and would take no new memory.
    pub fn have_spare(&self) -> bool {
        let Makings::Parts(handover, previous) = &self.makings else { return false };
        Arc::strong_count(previous) == 1 && previous.agents().len() == handover.simulation().agents().len()
    }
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
        let scratch = leftovers.as_ref().map_or(0, |leftovers| leftovers.scratch);
        Self { scene, scratch, leftovers: leftovers.into() }
    }

    pub fn copy(&self) -> Result<Simulation> {
        let leftovers = self.leftovers.lock().take();
        let (handover, previous) = match leftovers.map(|leftovers| leftovers.makings) {
            None => return self.scene.copy_simulation(),
            Some(Makings::Whole(copy)) => return Ok(*copy),
            Some(Makings::Parts(handover, previous)) => (handover, previous),
        };
        let spare = Arc::into_inner(previous);
        let reused = spare.as_ref().is_some_and(|spare| spare.agents().len() == self.scene.simulation.agents().len());
        navgen::budget::reserve(if reused { 0 } else { self.scene.bytes })?;
        Ok(handover.into_successor(spare))
    }

    /// Makes the copy now, for a change that is yet to come.
    pub fn copy_ahead(self) -> Result<Leftovers> {
        Ok(Leftovers { scratch: self.scratch, makings: Makings::Whole(self.copy()?.into()) })
    }
}
