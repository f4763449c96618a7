//! Storing a change, and only then showing it.

use std::mem::{replace, take};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use navd_agents::Handover;
use navd_api::{EndReason, Event};
use tokio::time::Instant;

use super::Task;
use crate::operations::{Fault, Result};
use crate::sessions::copier::Leftovers;
use crate::sessions::draft::Draft;
use crate::sessions::record::Record;
use crate::work::Terms;

/// A checkpoint of a running session holds this many events. A session that leaves in good order keeps them all.
const CHECKPOINT_EVENTS: usize = 1000;

/// What a change was made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    /// The real-time clock.
    Tick,
    Order,
    /// A step whose hash is still to be taken.
    LargeStep,
}

impl Task {
    /// Stores a draft and makes it the session. Real-time ticks alone are stored only once a second.
    pub(super) async fn commit(&mut self, mut draft: Draft, occasion: Occasion) -> Result<Vec<Event>> {
        let (realtime, map_edits) = (occasion == Occasion::Tick, draft.map_edits());
        let handover = Handover::new(draft.stepper.simulation);
        let (simulation, work) = (Arc::clone(handover.simulation()), Arc::clone(&self.sessions.work));
        let hashing = OptionFuture::from((occasion == Occasion::LargeStep).then(|| {
            let (simulation, terms) = (Arc::clone(&simulation), Terms { admitted: true, ..Terms::default() });
            work.steps.run_on(terms, move |_| Ok(simulation.hash()))
        }));
        let may_lose = if realtime { simulation.tick_rate() as u64 } else { 1 };
        // A hash that fails here is taken by whoever wants it.
        let logged = tokio::join!(self.record(&draft.record, draft.cost, may_lose), hashing).0?;

        let mut scene = self.scene();
        scene.bytes = draft.bytes.unwrap_or(scene.bytes);
        if map_edits > 0 {
            scene.revision += map_edits;
            scene.bake = self.sessions.maps.bakes.register_in_session(&scene.bake, simulation.world().clone());
        }
        let previous = replace(&mut scene.simulation, simulation);
        (self.leftovers, self.changed) = (Some(Leftovers::new(handover, previous)), Instant::now());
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

    /// Logs a change that took `cost`, unless it is only fewer ticks than the session `may_lose`. Gives whether it did.
    async fn record(&mut self, record: &Record, cost: Duration, may_lose: u64) -> Result<bool> {
        let Some(log) = &mut self.log else { return Ok(false) };
        log.backlog.replay += cost;
        if record.changes.is_empty() && record.until - log.tick < may_lose {
            return Ok(false);
        }
        let held = log.append(&self.sessions, record).await?;
        self.require(held).map(|()| true)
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
