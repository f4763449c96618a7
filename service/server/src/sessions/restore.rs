//! Bringing a stored session back: its checkpoint, then its log.

use std::sync::Arc;

use navd_agents::Simulation;

use super::draft::Draft;
use super::history::History;
use super::log::{Backlog, Checkpoint, Log};
use super::task::Launch;
use super::{Scene, Sessions};
use crate::cluster::Term;
use crate::fault::{Code, Fault, Result};
use crate::maps::Bake;
use crate::metrics::METRICS;
use crate::store::{Claim, decode, unpack};

impl Sessions {
    pub(super) async fn restore(self: &Arc<Self>, term: Term, claim: Claim) -> Result<Launch> {
        let id = &claim.summary.id;
        self.maps.make_room(0)?;
        let stored = self.store.stored_session(id).await?.ok_or_else(|| Fault::no_session(id))?;
        let mut bake = self.stored_bake(&stored.document_digest).await?;
        let sessions = Arc::clone(self);
        let replaying = self.work.steps.run(move |_| {
            let Checkpoint { snapshot, revision, events, mut receipts } = unpack(&stored.state)?;
            let mut draft = Draft::new(Simulation::restore_in(bake.world.clone(), &snapshot)?);
            let mut history = History::new(events, draft.simulation.last_seq());
            for record in &stored.records {
                draft.replay(decode(record)?)?;
            }
            history.extend(&draft.events, sessions.events_kept(&draft.simulation));
            receipts.extend(draft.receipts);
            if draft.map_edits > 0 {
                bake = sessions.maps.bakes.descend(&bake, draft.simulation.world().clone());
            }

            let (records, bytes) = (stored.records.len(), stored.records.iter().map(String::len).sum());
            let backlog = Backlog { records, bytes, replay: draft.cost };
            let log =
                Log::new(claim.fence.clone(), stored.position + records as i64, draft.simulation.ticks(), backlog);
            let (revision, clock) = (revision + draft.map_edits, claim.summary.clock);
            let scene = Scene { simulation: Arc::new(draft.simulation), bake, revision, clock, behind: None };
            Ok(Launch { term, claim, scene, history, receipts, log: Some(log) })
        });
        let launch = replaying.await.map_err(blame_the_store)?;
        METRICS.sessions_restored.inc();
        Ok(launch)
    }

    async fn stored_bake(&self, digest: &str) -> Result<Arc<Bake>> {
        // No session's id has a slash.
        let _turn = self.opening.take(&format!("/{digest}")).await;
        if let Some(bake) = self.maps.bakes.find(digest) {
            return Ok(bake);
        }
        let (document, bakes) = (self.store.document(digest).await?, Arc::clone(&self.maps.bakes));
        let baking = self.work.bakes.run(move |cancel| bakes.bake_beside_kin(unpack(&document.packed)?, cancel));
        baking.await.map_err(blame_the_store)
    }
}

/// What the engine refuses here is no fault of the request.
fn blame_the_store(fault: Fault) -> Fault {
    if fault.code.status().is_server_error() {
        return fault;
    }
    Code::Internal.because(format!("the stored session cannot be restored: {fault}"))
}
