//! Carries a simulation on while others still read it, for less than a clone costs.

use std::mem::take;
use std::sync::Arc;

use rayon::prelude::*;

use crate::motion::{Motor, Path, Walk};
use crate::parallel::CHUNK;
use crate::prefetch::prefetch_after;
use crate::roster::Roster;
use crate::scratch::Scratch;
use crate::simulation::Simulation;

/// A simulation that is shared, and the scratch space of its last tick, which only its successor has a use for.
pub struct Handover {
    simulation: Arc<Simulation>,
    scratch: Scratch,
}

impl Handover {
    /// Freezes a simulation.
    pub fn new(mut simulation: Simulation) -> Self {
        Self { scratch: take(&mut simulation.scratch), simulation: simulation.into() }
    }

    /// The simulation as it was frozen.
    pub fn simulation(&self) -> &Arc<Simulation> {
        &self.simulation
    }

    /// Roughly the bytes held besides the simulation's own.
    pub fn memory(&self) -> usize {
        self.scratch.memory()
    }

    /// A clone of the simulation. It is written over `spare`, which saves most where that is an earlier state of it.
    pub fn into_successor(self, spare: Option<Simulation>) -> Simulation {
        let (source, mut roster) = (&*self.simulation, spare.map(|spare| spare.roster).unwrap_or_default());
        let Roster { directory, settings, bodies, motors, minds, presences } = &source.roster;
        roster.directory.clone_from(directory);
        copy_all(&mut roster.bodies, bodies, Clone::clone_from);
        copy_all(&mut roster.motors, motors, copy_motor);
        copy_all(&mut roster.minds, minds, Clone::clone_from);
        roster.presences.clone_from(presences);
        // Agents share a few of these, whose counts threads would fight over.
        if !roster.settings.iter().map(Arc::as_ptr).eq(settings.iter().map(Arc::as_ptr)) {
            roster.settings.clone_from(settings);
        }
        Simulation {
            navigation: source.navigation.clone(),
            roster,
            brains: source.brains.clone(),
            alliances: source.alliances.clone(),
            history: source.history.clone(),
            teams: source.teams.clone(),
            scratch: self.scratch,
            hash: source.hash.clone(),
            ..*source
        }
    }
}

fn copy_all<T: Clone + Send + Sync>(copies: &mut Vec<T>, items: &[T], copy: impl Fn(&mut T, &T) + Sync) {
    copies.truncate(items.len());
    copies.shrink_to(items.len());
    let (known, new) = items.split_at(copies.len());
    copies.par_chunks_mut(CHUNK).zip(known.par_chunks(CHUNK)).for_each(|(copies, items)| {
        for (old, item) in copies.iter_mut().zip(items) {
            prefetch_after(old);
            prefetch_after(item);
            copy(old, item);
        }
    });
    copies.reserve_exact(new.len());
    copies.extend_from_slice(new);
}

/// Most have the path that they had, and its count of owners is then left alone: that would miss the cache.
fn copy_motor(copy: &mut Motor, motor: &Motor) {
    let old = copy.walk.take().and_then(|walk| walk.path).map(|path| path.later);
    let copy_path = |path: &Path| {
        let later = old.filter(|old| Arc::ptr_eq(old, &path.later)).unwrap_or_else(|| path.later.clone());
        Path { later, ..*path }
    };
    let walk = motor.walk.as_ref().map(|walk| Walk {
        goal: walk.goal.clone(),
        path: walk.path.as_ref().map(copy_path),
        breach: walk.breach.clone(),
        via: walk.via.clone(),
        ..*walk
    });
    *copy = Motor { walk, push: motor.push.clone(), crossing: motor.crossing.clone(), ..*motor };
}
