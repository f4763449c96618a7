//! What is done for sessions that nobody is asking about.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use tokio::time::{sleep, timeout};
use tracing::warn;

use super::Sessions;
use crate::operations::Code;

const ADOPT_EVERY: Duration = Duration::from_millis(250);
const SWEEP_EVERY: Duration = Duration::from_secs(5);
/// Few at a time, so that every node gets a share of a dead node's sessions.
const ADOPTIONS_AT_ONCE: usize = 4;
/// A session that this node could not restore is left alone for this long, and for twice as long each time after.
const BACK_OFF: Duration = Duration::from_secs(10);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(600);
/// How long a stopping node lets the requests under way hold up a handover.
const HANDOVER_PATIENCE: Duration = Duration::from_secs(3);

impl Sessions {
    pub(super) fn start_upkeep(self: &Arc<Self>) {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(Arc::clone(self).adopt_orphans()));
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(Arc::clone(self).sweep()));
    }

    /// Checkpoints every session and frees it for another node, or for the next start.
    pub async fn hand_over(&self) {
        self.stopping.cancel();
        self.tasks.close();
        if timeout(HANDOVER_PATIENCE, self.tasks.wait()).await.is_err() {
            self.overdue.cancel();
            self.tasks.wait().await;
        }
    }

    /// Real-time sessions must run whether or not a request comes for them.
    async fn adopt_orphans(self: Arc<Self>) {
        let mut failed = HashMap::<String, (Instant, Duration)>::new();
        for round in 0_u64.. {
            failed.retain(|_, (when, _)| when.elapsed() < 2 * LONGEST_BACK_OFF);
            let mut orphans = self.orphans(round % 8 == 0).await;
            orphans.retain(|id| failed.get(id).is_none_or(|(when, pause)| when.elapsed() >= *pause));
            fastrand::shuffle(&mut orphans);
            let adopt = |id: String| async {
                self.forget_route(&id);
                self.locate(&id).await.err().map(|fault| (id, fault))
            };
            let mut outcomes = stream::iter(orphans).map(adopt).buffer_unordered(ADOPTIONS_AT_ONCE);
            while let Some(outcome) = outcomes.next().await {
                if let Some((id, fault)) =
                    outcome.filter(|(_, fault)| matches!(fault.code, Code::Internal | Code::MemoryFull))
                {
                    warn!(session = id, %fault, "cannot take over a session");
                    let pause = failed.get(&id).map_or(BACK_OFF, |(_, pause)| (2 * *pause).min(LONGEST_BACK_OFF));
                    failed.insert(id, (Instant::now(), pause));
                }
            }
            sleep(ADOPT_EVERY).await;
        }
    }

    /// A failed write can leave a session that is ours in the database and not running, so `ours` looks for those too.
    async fn orphans(&self, ours: bool) -> Vec<String> {
        let Ok(term) = self.lease.term() else { return Vec::new() };
        let mut ids = self.store.ticking_sessions(ours.then_some(&term.node)).await.unwrap_or_default();
        let running = self.running.read();
        ids.retain(|id| !running.contains_key(id));
        ids
    }

    async fn sweep(self: Arc<Self>) {
        loop {
            // The store has logged any failure, and the next round tries again.
            drop(self.store.sweep_sessions().await);
            self.forget_old_routes();
            sleep(SWEEP_EVERY).await;
        }
    }
}
