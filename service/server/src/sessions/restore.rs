//! Bringing a stored session back: its checkpoint, then its log.

use std::mem::take;
use std::sync::Arc;

use navd_agents::{ENGINE_VERSION, Simulation};
use serde::Deserialize;
use tracing::warn;

use super::checkpoint::{Checkpoint, CheckpointInput, Rewind};
use super::draft::Draft;
use super::history::History;
use super::log::{Backlog, Log};
use super::record::Record;
use super::task::Launch;
use super::{Scene, Sessions};
use crate::cluster::Term;
use crate::maps::{Bake, Variant};
use crate::metrics::METRICS;
use crate::operations::{Code, Fault, Result, Stepper};
use crate::store::{Claim, StoredSession, decode, unpack};
use crate::work::Terms;

impl Sessions {
    pub(super) async fn restore(self: &Arc<Self>, term: Term, claim: Claim) -> Result<Launch> {
        let id = &claim.summary.id;
        self.maps.make_room(0)?;
        let stored = self.store.stored_session(id).await?.ok_or_else(|| Fault::no_session(id))?;
        let bake = self.stored_bake(&stored.document_digest).await?;
        let stored = Arc::new(stored);
        let bake = self.varied_bake(bake, &stored).await?;
        let position = stored.position + stored.records.len() as i64;
        let sessions = Arc::clone(self);
        let replaying = self.work.steps.run_repeatable(Terms::default(), move |_| {
            sessions.replay(term.clone(), claim.clone(), Arc::clone(&bake), &stored)
        });
        let (mut launch, other_engine) = replaying.await.map_err(as_unavailable)?;
        if let Some(logged) = other_engine {
            self.start_epoch(&mut launch, position).await?;
            let (session, epoch) = (&launch.claim.summary.id, launch.claim.epoch);
            warn!(session, logged, running = ENGINE_VERSION, epoch, "a log was replayed under another engine version");
        }
        METRICS.sessions_restored.inc();
        Ok(launch)
    }

    /// Also gives the engine version of the log, where any of it ran under another than ours.
    fn replay(
        &self,
        term: Term,
        claim: Claim,
        mut bake: Arc<Bake>,
        stored: &StoredSession,
    ) -> Result<(Launch, Option<u32>)> {
        let Checkpoint { snapshot, revision, events, mut receipts, replayed_from, rewind, variant: _ } =
            unpack(&stored.state)?;
        let mut draft = Draft::new(Simulation::restore_in(bake.world.clone(), &snapshot)?);
        drop(snapshot);
        let checkpoint_seq = draft.simulation().last_seq();
        let mut history = History::new(events, checkpoint_seq);
        let mut other_engine = None;
        for record in &stored.records {
            let record: Record = decode(record)?;
            other_engine = other_engine.or((record.engine_version != ENGINE_VERSION).then_some(record.engine_version));
            draft.replay(record, |Stepper { simulation, events }| {
                // Most are forgotten anyway, and a long log's would not fit.
                let keep = self.events_kept(simulation);
                if events.len() / 4 > keep {
                    history.extend(&take(events), keep);
                }
            })?;
            receipts.extend(take(&mut draft.receipts));
        }
        let map_edits = draft.map_edits();
        let Stepper { simulation, events } = draft.stepper;
        history.extend(&events, self.events_kept(&simulation));
        if map_edits > 0 {
            bake = self.maps.bakes.register_in_session(&bake, simulation.world().clone());
        }

        let (records, bytes) = (stored.records.len(), stored.records.iter().map(String::len).sum());
        let backlog = Backlog { records, bytes, replay: draft.cost };
        let log = Log::new(claim.fence.clone(), stored.position + records as i64, simulation.ticks(), backlog);
        let rewound_to = rewind.filter(|rewind| rewind.epoch == claim.epoch).map(|rewind| rewind.seq);
        let first_seq =
            if other_engine.is_some() { checkpoint_seq } else { rewound_to.unwrap_or(simulation.last_seq()) };
        let scene = Scene {
            bytes: simulation.memory(),
            simulation: Arc::new(simulation),
            bake,
            revision: revision + map_edits,
            clock: claim.summary.clock,
            behind: None,
            replayed_from: other_engine.or(replayed_from),
            set_aside: claim.summary.set_aside.as_deref().map(Arc::from),
        };
        Ok((Launch { term, claim, first_seq, scene, history, receipts, log: Some(log) }, other_engine))
    }

    /// The checkpoint keeps the log from being replayed again. It comes second, so that no crash can hide the change.
    async fn start_epoch(&self, launch: &mut Launch, position: i64) -> Result<()> {
        let (scene, receipts) = (launch.scene.clone(), launch.receipts.clone());
        let rewind = Some(Rewind { epoch: launch.claim.epoch + 1, seq: launch.first_seq });
        let input = CheckpointInput { scene, events: launch.history.latest(usize::MAX), receipts, rewind };
        let (checkpoint, _) = input.pack_on(&self.work.steps, position).await.map_err(as_unavailable)?;
        let fence = &launch.claim.fence;
        if !(self.store.raise_epoch(fence).await? && self.store.save_checkpoint(fence, &checkpoint).await?) {
            return Err(Fault::moving(&fence.session));
        }
        launch.claim.epoch += 1;
        launch.log.iter_mut().for_each(|log| log.backlog = Backlog::default());
        Ok(())
    }

    /// The checkpoint's own map, given the bake of the document that it refers to.
    async fn varied_bake(&self, base: Arc<Bake>, stored: &Arc<StoredSession>) -> Result<Arc<Bake>> {
        #[derive(Deserialize)]
        struct MapOnly {
            variant: Option<Variant>,
        }
        if !base.world.has_meshes() {
            return Ok(base);
        }
        let (stored, bakes) = (Arc::clone(stored), Arc::clone(&self.maps.bakes));
        let baking = self.work.bakes.run_repeatable(Terms::default(), move |cancel| {
            let MapOnly { variant } = unpack(&stored.state)?;
            variant.map_or(Ok(Arc::clone(&base)), |variant| bakes.bake_variant(&base, &variant, cancel))
        });
        baking.await.map_err(as_unavailable)
    }

    async fn stored_bake(&self, digest: &str) -> Result<Arc<Bake>> {
        // No session's id has a slash.
        let _guard = self.opening.lock(&format!("/{digest}")).await;
        if let Some(bake) = self.maps.bakes.find(digest) {
            return Ok(bake);
        }
        let (document, bakes) = (self.store.document(digest).await?, Arc::clone(&self.maps.bakes));
        let baking = self.work.bakes.run_repeatable(Terms::default(), move |cancel| {
            bakes.bake_incrementally(unpack(&document.packed)?, cancel)
        });
        baking.await.map_err(as_unavailable)
    }
}

/// What the engine refuses here is no fault of the request.
fn as_unavailable(fault: Fault) -> Fault {
    if fault.is_about_memory() {
        return Code::MemoryFull
            .because(format!("the session is set aside, whole, until there is room for it: {fault}"));
    }
    if fault.code.status() >= 500 {
        return fault;
    }
    Code::Internal.because(format!("the stored session cannot be restored: {fault}"))
}
