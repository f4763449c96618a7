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
}

/// What a checkpoint is made from.
pub struct CheckpointInput {
    pub scene: Scene,
    pub events: Vec<StoredEvent>,
    pub receipts: Receipts,
}

impl CheckpointInput {
    fn pack(&self, position: i64) -> Result<StoredCheckpoint> {
        let snapshot = Snapshot { map: MapDocument::default(), ..self.scene.snapshot()? };
        let Scene { revision, replayed_from, .. } = self.scene;
        let (events, receipts) = (self.events.clone(), self.receipts.clone());
        let (document, variant) = self.scene.bake.for_checkpoint()?;
        let state = pack(&Checkpoint { snapshot, revision, events, receipts, replayed_from, variant });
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
