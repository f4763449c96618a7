//! A session at one place in its log, as it is stored.

use std::time::{Duration, Instant};

use navd_api::{MapDocument, Snapshot};
use serde::{Deserialize, Serialize};

use super::history::StoredEvent;
use super::receipts::Receipts;
use super::scene::Scene;
use crate::maps::Variant;
use crate::operations::Result;
use crate::store::{StoredCheckpoint, pack};
use crate::work::{Queue, Terms};

/// All of a session but its map. A stored format, versioned by its snapshot and by the database.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    pub snapshot: Snapshot,
    pub revision: u64,
    pub events: Vec<StoredEvent>,
    pub receipts: Receipts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replayed_from: Option<u32>,
    /// How its map differs from the document that it refers to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rewind: Option<Rewind>,
}

/// Where an epoch began, for a stream of the one before that is resumed after the session has moved again.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Rewind {
    pub epoch: u64,
    /// The last event that the rewind left as it was.
    pub seq: u64,
}

/// What a checkpoint is made from.
pub struct CheckpointInput {
    pub scene: Scene,
    pub events: Vec<StoredEvent>,
    pub receipts: Receipts,
    pub rewind: Option<Rewind>,
}

impl CheckpointInput {
    fn pack(&self, position: i64) -> Result<StoredCheckpoint> {
        let snapshot = self.scene.snapshot()?;
        let snapshot = Snapshot { map: stand_in_for_map(snapshot.state.get()), ..snapshot };
        let Scene { revision, replayed_from, .. } = self.scene;
        let (events, receipts) = (self.events.clone(), self.receipts.clone());
        let (document, variant) = self.scene.bake.for_checkpoint()?;
        let state =
            pack(&Checkpoint { snapshot, revision, events, receipts, replayed_from, variant, rewind: self.rewind });
        Ok(StoredCheckpoint { position, document, state })
    }

    /// Packs it on one of the queues, for work that was let in earlier.
    pub async fn pack_on(self, queue: &Queue, position: i64) -> Result<(StoredCheckpoint, Duration)> {
        let terms = Terms { admitted: true, parallel: false, ..Terms::default() };
        let packing = queue.run_repeatable(terms, move |_| {
            let started = Instant::now();
            Ok((self.pack(position)?, started.elapsed()))
        });
        packing.await
    }
}

/// The first release would open a state with alliances or set targets, and drop them. It does refuse a map with an
/// `inset`, and later ones never look at this map. All else that it lacks, it refuses by itself.
fn stand_in_for_map(state: &str) -> MapDocument {
    let is_beyond_first_release = [r#""teams":"#, r#""assigned":"#].iter().any(|key| state.contains(key));
    MapDocument { inset: is_beyond_first_release.then_some(0.0), ..MapDocument::default() }
}
