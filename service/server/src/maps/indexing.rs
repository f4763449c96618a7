//! Building indexes in the background: a map's at once, and that of a session's own world once it would have paid.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use navd_api::IndexState;
use navgen::World;
use tokio_util::task::AbortOnDropHandle;
use tracing::warn;

use super::{Bake, Maps};
use crate::memory::Rank;
use crate::operations::Code;
use crate::work::Terms;

/// An index gives way to any request that needs its memory, and is tried again after ever longer pauses.
const INDEX_ATTEMPTS: u32 = 6;
/// About what an index takes to build.
const BUILD_TIME_PER_POLYGON: Duration = Duration::from_micros(150);

/// How near a session's world is to an index of its own.
#[derive(Default)]
pub(super) struct Demand {
    /// The time spent on its paths since an index was last weighed.
    searched: Duration,
    /// It ends with the bake.
    indexer: Option<AbortOnDropHandle<()>>,
}

impl Maps {
    /// Counts the time that paths took in a session. Its next edit may come at any moment, so it gets an index only when
    /// they have cost as much as that will.
    pub fn note_search(&self, bake: &Bake, time: Duration) {
        let mut demand = bake.demand.lock();
        if demand.indexer.is_some() || bake.world.index_state() != IndexState::Building {
            return;
        }
        demand.searched += time;
        if demand.searched >= BUILD_TIME_PER_POLYGON.mul_f64(bake.world.polygon_count() as f64)
            && let Ok(turn) = Arc::clone(&self.indexing_sessions).try_acquire_owned()
        {
            // Nothing can evict it, so it must not take the room that new sessions need.
            let has_room = self.bakes.memory() + self.session_memory.total() + self.index_budget() <= self.budget / 2;
            let building = self.build_index(bake, World::build_passing_index).map(|()| drop(turn));
            let indexer = has_room.then(|| AbortOnDropHandle::new(tokio::spawn(building)));
            *demand = Demand { searched: Duration::ZERO, indexer };
        }
    }

    /// Dropping the handle cancels the build.
    pub(super) fn start_index(&self, bake: &Bake) -> AbortOnDropHandle<()> {
        AbortOnDropHandle::new(tokio::spawn(self.build_index(bake, World::build_index)))
    }

    fn index_budget(&self) -> usize {
        self.budget / 8
    }

    fn build_index(
        &self,
        bake: &Bake,
        build: fn(&World, usize) -> navgen::Result<IndexState>,
    ) -> impl Future<Output = ()> + use<> {
        let (world, budget) = (bake.world.clone(), self.index_budget());
        let (work, indexing) = (Arc::clone(&self.work), Arc::clone(&self.indexing));
        async move {
            if world.index_state() != IndexState::Building {
                return;
            }
            for attempt in 1..=INDEX_ATTEMPTS {
                let (permit, world) = (Arc::clone(&indexing).acquire_owned().await, world.clone());
                let building =
                    work.indexes.run_on(Terms { rank: Rank::Background, ..Terms::default() }, move |cancel| {
                        let _permit = permit;
                        Ok(build(&world.cancellable(cancel), budget)?)
                    });
                match building.await {
                    Ok(_) => return,
                    Err(fault) if fault.code == Code::MemoryFull && attempt < INDEX_ATTEMPTS => {
                        tokio::time::sleep(Duration::from_secs(1 << attempt)).await;
                    }
                    Err(error) => return warn!(%error, "an index could not be built"),
                }
            }
        }
    }
}
