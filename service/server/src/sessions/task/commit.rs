//! Storing a change, and only then showing it.

use std::mem::{replace, take};
use std::sync::Arc;

use navd_agents::Handover;
use navd_api::{EndReason, Event};
use tokio::time::Instant;

use super::Task;
use crate::operations::{Fault, Result};
use crate::sessions::copier::Leftovers;
use crate::sessions::draft::Draft;

/// A checkpoint of a running session holds this many events. A session that leaves in good order keeps them all.
const CHECKPOINT_EVENTS: usize = 1000;

impl Task {
    /// Stores a draft and makes it the session. Real-time ticks alone are stored only once a second.
    pub(super) async fn commit(&mut self, mut draft: Draft, realtime: bool) -> Result<Vec<Event>> {
        let mut logged = false;
        if let Some(log) = &mut self.log {
            let may_lose = if realtime { draft.simulation().tick_rate() as u64 } else { 1 };
            logged = !draft.record.changes.is_empty() || draft.record.until - log.tick >= may_lose;
            log.backlog.replay += draft.cost;
            if logged {
                let held = log.append(&self.sessions, &draft.record).await?;
                self.require(held)?;
            }
        }

        let mut scene = self.scene();
        scene.bytes = draft.bytes.unwrap_or(scene.bytes);
        if draft.map_edits() > 0 {
            scene.revision += draft.map_edits();
            scene.bake = self.sessions.maps.bakes.register_in_session(&scene.bake, draft.simulation().world().clone());
        }
        let handover = Handover::new(draft.stepper.simulation);
        let previous = replace(&mut scene.simulation, Arc::clone(handover.simulation()));
        (self.leftovers, self.changed) = (Some(Leftovers { handover, previous }), Instant::now());
        if let Some(pace) = self.pace.as_mut().filter(|_| realtime) {
            scene.behind = pace.ticked(Instant::now());
        }
        self.receipts.extend(take(&mut draft.receipts));
        self.session.history.lock().extend(&draft.stepper.events, self.sessions.events_kept(&scene.simulation));
        self.publish(scene);

        if logged && let Some(mut log) = self.log.take() {
            if log.wants_checkpoint().await {
                log.start_checkpoint(&self.sessions, self.checkpoint_input(CHECKPOINT_EVENTS));
            }
            self.log = Some(log);
        }
        Ok(draft.stepper.events)
    }

    /// Logs the ticks that have not been.
    pub(super) async fn settle(&mut self) -> Result<()> {
        let tick = self.scene().simulation.ticks();
        let Some(log) = &mut self.log else { return Ok(()) };
        let held = log.settle(&self.sessions, tick).await?;
        self.require(held)
    }

    /// Ends the task where the database has refused its fence.
    pub(super) fn require(&mut self, fence_held: bool) -> Result<()> {
        if fence_held {
            return Ok(());
        }
        self.ended = Some(EndReason::Moved);
        Err(Fault::moving(self.session.id()))
    }
}
