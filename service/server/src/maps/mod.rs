//! Stored maps, and those of them that are in memory.

mod bakes;
mod budget;
mod changes;
mod document_diff;
mod indexing;
mod loaded;
mod loading;
mod variant;

use std::collections::HashMap;
use std::sync::Arc;

use navd_api::{IndexState, Limits, MapList};
use parking_lot::RwLock;
use tokio::sync::Semaphore;

pub use bakes::{Bake, Bakes};
pub use loaded::LoadedMap;
pub use variant::Variant;

use crate::keyed_lock::KeyedLock;
use crate::memory::Ledger;
use crate::operations::Result;
use crate::store::Store;
use crate::work::Work;

/// A page of maps is cut short at about this size, as no limit bounds a name.
const PAGE_BYTES: i64 = 16 << 20;

pub struct Maps {
    pub bakes: Arc<Bakes>,
    /// What sessions hold besides their bakes. It shares the budget.
    pub session_memory: Ledger,
    store: Store,
    work: Arc<Work>,
    limits: Limits,
    budget: usize,
    loaded: RwLock<HashMap<String, Arc<LoadedMap>>>,
    /// Held to change an entry of `loaded`.
    loading: KeyedLock,
    /// Held through an edit, so that one node's edits queue up rather than collide.
    editing: KeyedLock,
    /// One index is built at a time.
    indexing: Arc<Semaphore>,
    /// One session at most is in line for that, so a new map never waits behind many.
    indexing_sessions: Arc<Semaphore>,
}

impl Maps {
    pub fn start(store: Store, work: Arc<Work>, limits: Limits, budget: usize) -> Arc<Self> {
        let maps = Arc::new(Self {
            bakes: Arc::new(Bakes::new(limits.clone(), budget)),
            session_memory: Ledger::default(),
            store,
            work,
            limits,
            budget,
            loaded: RwLock::default(),
            loading: KeyedLock::default(),
            editing: KeyedLock::default(),
            indexing: Arc::new(Semaphore::new(1)),
            indexing_sessions: Arc::new(Semaphore::new(1)),
        });
        tokio::spawn(Arc::clone(&maps).keep_to_budget());
        maps
    }

    /// Loads nothing, so the index of a map that is not in memory is given as still to be built.
    pub async fn list(&self, after: &str, count: usize) -> Result<MapList> {
        let sizes = self.store.summary_sizes(after, count + 1).await?;
        let (mut count, mut bytes) = (count.min(sizes.len()), sizes.iter().take(count).sum::<i64>());
        while count > 1 && bytes > PAGE_BYTES {
            count -= 1;
            bytes -= sizes[count];
        }
        // The rows, the summaries and the reply.
        self.work.budget.make_room(3 * bytes as usize)?;
        let mut summaries = self.store.list_maps(after, count).await?;
        for summary in &mut summaries {
            let map = self.in_memory(&summary.id).filter(|map| map.version.revision == summary.revision);
            summary.index = map.map_or(IndexState::Building, |map| map.index_state());
        }
        let next = summaries.last().filter(|_| sizes.len() > count).map(|last| last.id.clone());
        Ok(MapList { items: summaries, next })
    }

    pub fn count_in_memory(&self) -> usize {
        self.loaded.read().len()
    }

    fn in_memory(&self, id: &str) -> Option<Arc<LoadedMap>> {
        self.loaded.read().get(id).cloned()
    }
}
