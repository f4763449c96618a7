//! How a session leaves memory: deleted, expired, unloaded, or handed over.

use std::sync::Arc;
use std::time::Duration;

use navd_api::EndReason;
use tokio::time::{Instant, sleep};
use tracing::info;

use super::Task;
use crate::operations::Result;
use crate::sessions::checkpoint::{CheckpointInput, Rewind};

/// A durable session on the manual clock leaves memory when it has been idle this long. Any request brings it back.
const UNLOAD_AFTER: Duration = Duration::from_secs(60);
const RETRY_AFTER: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(10);

impl Task {
    pub(super) fn next_leave_check(&self) -> Instant {
        if self.sessions.stopping.is_cancelled() {
            return Instant::now() + POLL;
        }
        let idle = self.session.idle_time();
        let limits = [self.idle_timeout(), self.may_unload().then_some(UNLOAD_AFTER)].into_iter().flatten();
        Instant::now() + limits.map(|limit| limit.saturating_sub(idle)).fold(UNLOAD_AFTER, Duration::min).max(POLL)
    }

    pub(super) async fn leave_if_due(&mut self) {
        if self.ended.is_some() {
            return;
        }
        let idle = self.session.idle_time();
        if self.idle_timeout().is_some_and(|timeout| idle >= timeout) {
            match self.delete().await {
                Ok(()) => info!(session = self.session.id(), "a session expired"),
                Err(_) => sleep(RETRY_AFTER).await,
            }
        } else if self.sessions.stopping.is_cancelled() {
            if !self.session.is_in_use() || self.sessions.overdue.is_cancelled() {
                self.hand_over().await;
            }
        } else if self.may_unload() && idle >= UNLOAD_AFTER {
            self.unload().await;
        }
    }

    pub(super) async fn delete(&mut self) -> Result<()> {
        let held = self.sessions.store.delete_session(&self.session.claim.fence).await?;
        self.require(held)?;
        // The orders behind this one are dropped before the task is, and must find out why.
        self.ended = Some(*self.session.ended.get_or_init(|| EndReason::Deleted));
        self.unlist();
        Ok(())
    }

    /// If anything here fails, the session is freed with the lease, as after a crash.
    async fn hand_over(&mut self) {
        self.ended = Some(EndReason::Moved);
        if self.log.is_none() {
            drop(self.delete().await);
        } else if self.save().await.is_ok() {
            drop(self.release().await);
        }
    }

    async fn unload(&mut self) {
        if self.save().await.is_err() {
            return sleep(RETRY_AFTER).await;
        }
        {
            // Handles are taken under this lock.
            let mut running = self.sessions.running.write();
            if self.session.idle_time() < UNLOAD_AFTER || !self.orders.is_empty() {
                return;
            }
            running.remove(self.session.id());
        }
        self.ended = Some(EndReason::Moved);
        while self.release().await.is_err() && !self.sessions.stopping.is_cancelled() {
            sleep(RETRY_AFTER).await;
        }
    }

    /// Leaves a checkpoint and an empty log, so that the next owner, which may be a newer navd, replays nothing.
    async fn save(&mut self) -> Result<()> {
        self.settle().await?;
        let input = self.checkpoint_input(usize::MAX);
        if let Some(log) = &mut self.log {
            log.finish_checkpoint().await;
            if log.has_grown() {
                log.start_checkpoint(&self.sessions, input);
                log.finish_checkpoint().await;
            }
        }
        Ok(())
    }

    async fn release(&self) -> Result<bool> {
        self.sessions.store.release_session(&self.session.claim.fence, self.session.idle_time()).await
    }

    pub(super) fn checkpoint_input(&self, events: usize) -> CheckpointInput {
        let events = self.session.history.lock().latest(events);
        let (epoch, seq) = (self.session.claim.epoch, self.session.first_seq);
        let rewind = (epoch > 0).then_some(Rewind { epoch, seq });
        CheckpointInput { scene: self.scene(), events, receipts: self.receipts.clone(), rewind }
    }

    /// Leaves alone a successor of the same id.
    pub(super) fn unlist(&self) {
        let mut running = self.sessions.running.write();
        if running.get(self.session.id()).is_some_and(|listed| Arc::ptr_eq(listed, &self.session)) {
            running.remove(self.session.id());
        }
    }

    fn may_unload(&self) -> bool {
        self.log.is_some() && self.pace.is_none()
    }

    fn idle_timeout(&self) -> Option<Duration> {
        self.session.claim.summary.idle_timeout.map(Duration::from_secs_f64)
    }
}
