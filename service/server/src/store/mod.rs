//! What is kept: one set of tables and statements over SQLite or PostgreSQL.

mod checkpoints;
mod codec;
mod journal;
mod maps;
mod nesting;
mod nodes;
mod open;
mod precondition;
mod sessions;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use sqlx::{AnyPool, AssertSqlSafe};
use tracing::warn;

pub use checkpoints::{StoredCheckpoint, StoredSession};
pub use codec::{Document, decode, digest, encode, encode_large, large_text, pack, unpack};
pub use journal::{Append, Journal};
pub use maps::{MapVersion, NewEdit, NewMap, Uploaded};
pub use nesting::check_nesting;
pub use nodes::Peer;
pub use precondition::{Precondition, Revisions};
pub use sessions::{Claim, Fence, Owner};

use crate::metrics::METRICS;
use crate::operations::{Code, Fault, Result};

/// The longest that any operation may take, whatever the network does.
const OPERATION_TIME: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Store {
    dialect: Dialect,
    reads: AnyPool,
    /// On SQLite a single connection, so that our own writers queue here and never meet the file's lock.
    writes: AnyPool,
    /// Kept apart, so that a busy node does not lose its lease.
    heartbeats: AnyPool,
    away: Arc<AtomicBool>,
    _file_lock: Option<Arc<File>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Sqlite,
    Postgres,
}

impl Store {
    /// Whether other nodes may be using the database too.
    pub fn is_shared(&self) -> bool {
        self.dialect == Dialect::Postgres
    }

    /// Whether the last heartbeat failed.
    pub fn is_away(&self) -> bool {
        self.away.load(Relaxed)
    }

    pub fn set_away(&self, away: bool) {
        self.away.store(away, Relaxed);
    }

    pub async fn close(&self) {
        for pool in [&self.heartbeats, &self.reads, &self.writes] {
            pool.close().await;
        }
    }

    /// Fills in the two things that the dialects spell differently: `{now}`, and `{hold}`, which keeps the selected
    /// rows of `sessions` from changing until the commit.
    fn sql(&self, statement: &str) -> AssertSqlSafe<String> {
        let (now, hold) = match self.dialect {
            Dialect::Sqlite => ("CAST(unixepoch('subsec') * 1000 AS BIGINT)", ""),
            Dialect::Postgres => {
                ("CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)", "FOR SHARE OF sessions")
            }
        };
        AssertSqlSafe(statement.replace("{now}", now).replace("{hold}", hold))
    }

    /// Runs an operation against the clock. After a failure, a write may or may not have been committed.
    async fn attempt<T>(&self, operation: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
        if self.is_away() {
            return Err(unavailable("it cannot be reached"));
        }
        within(OPERATION_TIME, operation).await
    }
}

async fn within<T>(time: Duration, operation: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let outcome = tokio::time::timeout(time, operation).await.unwrap_or(Err(sqlx::Error::PoolTimedOut));
    outcome.map_err(|error| {
        METRICS.database_errors.inc();
        warn!(%error, "a database operation failed");
        match error {
            sqlx::Error::Database(error) => unavailable(error.message()),
            _ => unavailable("it does not answer"),
        }
    })
}

fn unavailable(cause: &str) -> Fault {
    Code::DatabaseUnavailable.because(format!("the database is unavailable: {cause}"))
}

/// A name that no other map, session or node has had.
pub fn fresh_id() -> String {
    format!("{:016x}", fastrand::u64(..))
}

/// Whether `id` may name a map or a session.
pub fn is_valid_id(id: &str) -> bool {
    (1..=128).contains(&id.len()) && !matches!(id, "." | "..") && !id.contains(|c: char| c.is_control() || c == '/')
}

/// A number to count up from, which leaves the stragglers of a deleted namesake no match.
fn fresh_number() -> i64 {
    fastrand::i64(0..1 << 62)
}

fn millis(time: Duration) -> i64 {
    time.as_millis().min(1 << 62) as i64
}
