//! Which sessions there are, and who owns them.

use std::time::Duration;

use navd_api::{Clock, SessionSummary};
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, query, query_as, query_scalar};

use super::{Peer, Store, StoredCheckpoint, decode, encode, fresh_number, millis};
use crate::operations::Result;

/// The right to write to one session. It is void once the session changes hands or the node's lease runs out.
#[derive(Clone, Debug)]
pub struct Fence {
    pub session: String,
    pub node: String,
    pub number: i64,
}

impl Fence {
    /// Whether `number` was this session's fence a short while ago, and not that of another session with its id. A
    /// session's first fence is drawn from 2^62, and it rises by one with each change of owner.
    pub fn follows(&self, number: i64) -> bool {
        self.number.checked_sub(number).is_some_and(|changes| (0..1 << 20).contains(&changes))
    }
}

/// The test of a fence, on the table `sessions`.
pub(super) const FENCED: &str =
    "id = $1 AND fence = $2 AND owner = $3 AND (SELECT expires_at FROM nodes WHERE nodes.id = $3) > {now}";

/// A session that this node now owns.
#[derive(Clone, Debug)]
pub struct Claim {
    pub fence: Fence,
    pub epoch: u64,
    pub summary: SessionSummary,
    /// Tells a retry of the request that made the session from another request.
    pub request_digest: String,
}

#[derive(Debug, PartialEq)]
pub enum Owner {
    Nobody,
    Node(Peer),
}

impl Store {
    /// None where the id is taken.
    pub async fn create_session(
        &self,
        node: &str,
        summary: SessionSummary,
        request_digest: String,
        checkpoint: Option<&StoredCheckpoint>,
    ) -> Result<Option<Claim>> {
        let fence = Fence { session: summary.id.clone(), node: node.to_owned(), number: fresh_number() };
        let sql = "INSERT INTO sessions
                       (id, fence, owner, realtime, durable, idle_timeout, request_digest, summary, epoch, rested)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0, 0) ON CONFLICT (id) DO NOTHING";
        let insert = self.with_fence(sql, &fence).bind(flag(summary.clock)).bind(i64::from(summary.durable));
        let insert = insert.bind(summary.idle_timeout.map(|seconds| millis(Duration::from_secs_f64(seconds))));
        let insert = insert.bind(request_digest.as_str()).bind(encode(&summary));
        let created = self.attempt(async {
            let mut transaction = self.writes.begin().await?;
            if insert.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(false);
            }
            if let Some(checkpoint) = checkpoint {
                self.write_checkpoint(&mut transaction, &fence.session, checkpoint).await?;
            }
            transaction.commit().await.map(|()| true)
        });
        Ok(created.await?.then_some(Claim { fence, epoch: 0, summary, request_digest }))
    }

    /// None where there is no such session.
    pub async fn session_owner(&self, id: &str) -> Result<Option<Owner>> {
        let sql = "SELECT owner, address FROM sessions LEFT JOIN nodes ON nodes.id = owner
                   WHERE sessions.id = $1 AND (sessions.expires_at IS NULL OR sessions.expires_at > {now})";
        let row: Option<(Option<String>, Option<String>)> =
            self.attempt(query_as(self.sql(sql)).bind(id).fetch_optional(&self.reads)).await?;
        Ok(row.map(|row| match row {
            (Some(node), Some(address)) => Owner::Node(Peer { node, address }),
            _ => Owner::Nobody,
        }))
    }

    /// Takes a session that no other node has. One that was cut off while it ticked may rewind, so its epoch rises.
    pub async fn claim_session(&self, id: &str, node: &str) -> Result<Option<Claim>> {
        let sql = "UPDATE sessions
                   SET owner = $2, fence = fence + 1, epoch = epoch + realtime * (1 - rested), rested = 0, expires_at = NULL
                   WHERE id = $1 AND (owner IS NULL OR owner = $2)
                   RETURNING fence, epoch, realtime, request_digest, summary";
        // Fetching every row runs the statement to its end, where SQLite commits.
        let mut rows: Vec<(i64, i64, i64, String, String)> =
            self.attempt(query_as(sql).bind(id).bind(node).fetch_all(&self.writes)).await?;
        let Some((number, epoch, realtime, request_digest, summary)) = rows.pop() else { return Ok(None) };
        let fence = Fence { session: id.to_owned(), node: node.to_owned(), number };
        Ok(Some(Claim { fence, epoch: epoch as u64, summary: read_summary(&summary, realtime)?, request_digest }))
    }

    pub async fn set_summary(&self, fence: &Fence, summary: &SessionSummary) -> Result<bool> {
        let sql = format!("UPDATE sessions SET summary = $4 WHERE {FENCED}");
        self.change(self.with_fence(&sql, fence).bind(encode(summary))).await
    }

    pub async fn raise_epoch(&self, fence: &Fence) -> Result<bool> {
        self.change(self.with_fence(&format!("UPDATE sessions SET epoch = epoch + 1 WHERE {FENCED}"), fence)).await
    }

    /// Lets go of a session whose log holds every tick that it ran, and that has been `idle` for so long.
    pub async fn release_session(&self, fence: &Fence, idle: Duration) -> Result<bool> {
        let sql = format!(
            "UPDATE sessions SET owner = NULL, rested = 1, expires_at = {{now}} + idle_timeout - $4 WHERE {FENCED}"
        );
        self.change(self.with_fence(&sql, fence).bind(millis(idle))).await
    }

    pub async fn set_clock(&self, fence: &Fence, clock: Clock) -> Result<bool> {
        let sql = format!("UPDATE sessions SET realtime = $4 WHERE {FENCED}");
        self.change(self.with_fence(&sql, fence).bind(flag(clock))).await
    }

    pub async fn delete_session(&self, fence: &Fence) -> Result<bool> {
        self.change(self.with_fence(&format!("DELETE FROM sessions WHERE {FENCED}"), fence)).await
    }

    /// The real-time sessions that have no owner, and those of `node` where one is given.
    pub async fn ticking_sessions(&self, node: Option<&str>) -> Result<Vec<String>> {
        let sql = "SELECT id FROM sessions WHERE realtime = 1 AND (owner IS NULL OR owner = $1)";
        self.attempt(query_scalar(sql).bind(node).fetch_all(&self.reads)).await
    }

    /// Removes the sessions that have expired or died with their node, and the documents that only they used.
    pub async fn sweep_sessions(&self) -> Result<()> {
        for sql in [
            "UPDATE sessions SET expires_at = {now} + idle_timeout
             WHERE owner IS NULL AND expires_at IS NULL AND idle_timeout IS NOT NULL",
            "DELETE FROM sessions WHERE owner IS NULL AND (durable = 0 OR expires_at <= {now})",
            // The minute's grace covers a checkpoint that is about to refer to one.
            "DELETE FROM documents WHERE used_at < {now} - 60000
             AND NOT EXISTS (SELECT 1 FROM checkpoints WHERE document_digest = digest)",
        ] {
            self.attempt(query(self.sql(sql)).execute(&self.writes)).await?;
        }
        Ok(())
    }

    pub async fn list_sessions(&self, after: &str, count: usize) -> Result<Vec<SessionSummary>> {
        let sql = "SELECT summary, realtime FROM sessions
                   WHERE id > $1 AND (owner IS NOT NULL OR durable = 1) AND (expires_at IS NULL OR expires_at > {now})
                   ORDER BY id LIMIT $2";
        let rows: Vec<(String, i64)> =
            self.attempt(query_as(self.sql(sql)).bind(after).bind(count as i64).fetch_all(&self.reads)).await?;
        rows.iter().map(|(summary, realtime)| read_summary(summary, *realtime)).collect()
    }

    /// Binds a fence to `$1`, `$2` and `$3`.
    pub(super) fn with_fence(&self, sql: &str, fence: &Fence) -> Query<'static, Any, AnyArguments> {
        query(self.sql(sql)).bind(fence.session.clone()).bind(fence.number).bind(fence.node.clone())
    }

    /// False where the fence is void.
    async fn change(&self, statement: Query<'static, Any, AnyArguments>) -> Result<bool> {
        Ok(self.attempt(statement.execute(&self.writes)).await?.rows_affected() == 1)
    }
}

fn flag(clock: Clock) -> i64 {
    i64::from(clock == Clock::Realtime)
}

fn read_summary(json: &str, realtime: i64) -> Result<SessionSummary> {
    Ok(SessionSummary { clock: if realtime == 1 { Clock::Realtime } else { Clock::Manual }, ..decode(json)? })
}
