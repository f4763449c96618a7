//! Sessions' logs. The records that arrive during one commit share the next.

use std::time::Instant;

use sqlx::query_as;
use tokio::sync::{mpsc, oneshot};

use super::{Fence, Store};
use crate::metrics::METRICS;
use crate::operations::{Fault, Result};

/// Every size of group is a prepared statement of its own, and they all fit the driver's cache.
const GROUP: usize = 48;

pub struct Append {
    pub fence: Fence,
    pub position: i64,
    /// Rises with every try. A write that failed may have landed all the same, or may yet: its owner carries on
    /// without it and uses the position again, and the later attempt wins in whichever order they arrive.
    pub attempt: i64,
    pub record: String,
}

type Waiting = (Append, oneshot::Sender<Result<bool>>);

/// Each session has one record on its way at most, which bounds the queue.
pub struct Journal(mpsc::UnboundedSender<Waiting>);

impl Journal {
    pub fn start(store: Store) -> Self {
        let (sender, mut queue) = mpsc::unbounded_channel::<Waiting>();
        tokio::spawn(async move {
            let mut group = Vec::new();
            while queue.recv_many(&mut group, GROUP).await > 0 {
                let (appends, replies): (Vec<_>, Vec<_>) = group.drain(..).unzip();
                let outcome = store.append_all(appends).await;
                for (index, reply) in replies.into_iter().enumerate() {
                    drop(reply.send(outcome.as_ref().map(|written| written[index]).map_err(Fault::clone)));
                }
            }
        });
        Self(sender)
    }

    /// Returns once the record is committed. False where the fence is void.
    pub async fn append(&self, append: Append) -> Result<bool> {
        let (reply, outcome) = oneshot::channel();
        self.0.send((append, reply)).map_err(|_| Fault::panicked())?;
        outcome.await.map_err(|_| Fault::panicked())?
    }
}

impl Store {
    /// One statement tests the fences and writes the records, so a node that freezes holds no lock.
    async fn append_all(&self, appends: Vec<Append>) -> Result<Vec<bool>> {
        let row = |row| format!("({})", (1..=6).map(|n| format!("${}", 6 * row + n)).collect::<Vec<_>>().join(", "));
        let rows = (0..appends.len()).map(row).collect::<Vec<_>>().join(", ");
        let mut insert = query_as(self.sql(&format!(
            "WITH new (session_id, fence, node, position, attempt, record) AS (VALUES {rows})
             INSERT INTO session_log (session_id, position, attempt, record)
             SELECT new.session_id, new.position, new.attempt, new.record FROM new
             JOIN sessions ON sessions.id = new.session_id AND sessions.fence = new.fence AND sessions.owner = new.node
             JOIN nodes ON nodes.id = new.node
             WHERE nodes.expires_at > {{now}} {{hold}}
             ON CONFLICT (session_id, position) DO UPDATE SET attempt = excluded.attempt, record = excluded.record
             WHERE session_log.attempt < excluded.attempt
             RETURNING session_id, attempt"
        )));
        let bytes: usize = appends.iter().map(|append| append.record.len()).sum();
        let mut wanted = Vec::with_capacity(appends.len());
        for Append { fence, position, attempt, record } in appends {
            wanted.push((fence.session.clone(), attempt));
            insert = insert.bind(fence.session).bind(fence.number).bind(fence.node);
            insert = insert.bind(position).bind(attempt).bind(record);
        }
        let started = Instant::now();
        let written: Vec<(String, i64)> = self.attempt(insert.fetch_all(&self.writes)).await?;
        METRICS.log_commits.observe(started.elapsed().as_secs_f64());
        METRICS.log_records.inc_by(written.len() as u64);
        METRICS.session_bytes_written.inc_by(bytes as u64);
        Ok(wanted.iter().map(|append| written.contains(append)).collect())
    }
}
