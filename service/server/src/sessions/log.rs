//! Keeping a durable session: a record for each change, and a checkpoint now and then.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinHandle;
use tracing::warn;

use super::Sessions;
use super::checkpoint::CheckpointInput;
use super::record::Record;
use crate::operations::{Fault, Result};
use crate::store::{Append, Fence, encode};

/// A checkpoint is due once the log is this long, or would take this long to replay.
const MOST_RECORDS: usize = 1000;
const MOST_BYTES: usize = 4 << 20;
const MOST_REPLAY: Duration = Duration::from_millis(150);
/// A large session waits longer, so that it works this many times as long as it spends on checkpoints.
const WORK_PER_CHECKPOINT: u32 = 10;

/// What has been logged or run since the last checkpoint.
#[derive(Default)]
pub struct Backlog {
    pub records: usize,
    pub bytes: usize,
    pub replay: Duration,
}

pub struct Log {
    fence: Fence,
    position: i64,
    attempts: i64,
    /// The tick that the log reaches.
    pub tick: u64,
    /// Whether a failed write may have left a record past `position`.
    in_doubt: bool,
    pub backlog: Backlog,
    saving: Option<JoinHandle<Option<Duration>>>,
    checkpoint_cost: Duration,
}

impl Log {
    pub fn new(fence: Fence, position: i64, tick: u64, backlog: Backlog) -> Self {
        let checkpoint_cost = Duration::ZERO;
        Self { fence, position, attempts: 0, tick, in_doubt: false, backlog, saving: None, checkpoint_cost }
    }

    /// False where the fence is void.
    pub async fn append(&mut self, sessions: &Sessions, record: &Record) -> Result<bool> {
        let text = encode(record);
        let bytes = text.len();
        self.attempts += 1;
        self.in_doubt = true;
        let append =
            Append { fence: self.fence.clone(), position: self.position + 1, attempt: self.attempts, record: text };
        if !sessions.journal.append(append).await? {
            return Ok(false);
        }
        (self.position, self.tick, self.in_doubt) = (self.position + 1, record.until, false);
        self.backlog.records += 1;
        self.backlog.bytes += bytes;
        Ok(true)
    }

    /// Makes the log end at `tick` and hold nothing else. False where the fence is void.
    pub async fn settle(&mut self, sessions: &Sessions, tick: u64) -> Result<bool> {
        if self.tick == tick && !self.in_doubt { Ok(true) } else { self.append(sessions, &Record::mark(tick)).await }
    }

    /// Whether there has been any record since the checkpoint that the session started from.
    pub fn has_grown(&self) -> bool {
        self.attempts > 0 || self.backlog.records > 0
    }

    /// A checkpoint must be of the very state that the log ends in, so ask just after an append.
    pub async fn wants_checkpoint(&mut self) -> bool {
        if let Some(saving) = self.saving.take_if(|saving| saving.is_finished()) {
            self.checkpoint_cost = saving.await.ok().flatten().unwrap_or(self.checkpoint_cost);
        }
        let Backlog { records, bytes, replay } = self.backlog;
        let slow = replay > MOST_REPLAY.max(self.checkpoint_cost * WORK_PER_CHECKPOINT);
        self.saving.is_none() && (slow || records >= MOST_RECORDS || bytes >= MOST_BYTES)
    }

    /// The session runs on meanwhile. A checkpoint that fails loses nothing, as the log is pruned only with it.
    pub fn start_checkpoint(&mut self, sessions: &Arc<Sessions>, input: CheckpointInput) {
        let (sessions, fence, position) = (Arc::clone(sessions), self.fence.clone(), self.position);
        self.backlog = Backlog::default();
        self.saving = Some(tokio::spawn(async move {
            let packed = input.pack_on(&sessions.work.batches, position).await;
            let failed = |fault: &Fault| warn!(session = fence.session, %fault, "cannot make a checkpoint");
            let (checkpoint, cost) = packed.inspect_err(failed).ok()?;
            sessions.store.save_checkpoint(&fence, &checkpoint).await.ok().map(|_| cost)
        }));
    }

    pub async fn finish_checkpoint(&mut self) {
        if let Some(saving) = self.saving.take() {
            drop(saving.await);
        }
    }
}
