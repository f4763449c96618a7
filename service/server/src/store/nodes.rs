//! The nodes that are alive, each with a lease timed by the database.

use std::time::Duration;

use sqlx::{query, query_scalar};

use super::{Store, millis, within};
use crate::operations::Result;

/// A heartbeat that takes longer is given up, so that the next can try another connection.
const HEARTBEAT_TIME: Duration = Duration::from_secs(2);

/// Another node.
#[derive(Clone, Debug, PartialEq)]
pub struct Peer {
    pub node: String,
    /// Its host and port.
    pub address: String,
}

impl Store {
    pub async fn join(&self, node: &str, address: &str, lease: Duration) -> Result<()> {
        let sql = self.sql("INSERT INTO nodes (id, address, expires_at) VALUES ($1, $2, {now} + $3)");
        let insert = query(sql).bind(node).bind(address).bind(millis(lease)).execute(&self.heartbeats);
        within(2 * HEARTBEAT_TIME, insert).await.map(drop)
    }

    /// False where the node has been evicted. A lapsed lease that nobody has acted on can still be renewed.
    pub async fn renew(&self, node: &str, lease: Duration) -> Result<bool> {
        let sql = self.sql("UPDATE nodes SET expires_at = {now} + $2 WHERE id = $1");
        let update = query(sql).bind(node).bind(millis(lease)).execute(&self.heartbeats);
        Ok(within(HEARTBEAT_TIME, update).await?.rows_affected() == 1)
    }

    pub async fn nodes(&self) -> Result<Vec<String>> {
        within(HEARTBEAT_TIME, query_scalar("SELECT id FROM nodes").fetch_all(&self.heartbeats)).await
    }

    /// Removes the nodes whose leases have run out, which frees their sessions.
    pub async fn evict_lapsed(&self) -> Result<Vec<String>> {
        let sql = self.sql("DELETE FROM nodes WHERE expires_at <= {now} RETURNING id");
        self.attempt(query_scalar(sql).fetch_all(&self.writes)).await
    }

    pub async fn evict(&self, node: &str) -> Result<()> {
        self.attempt(query("DELETE FROM nodes WHERE id = $1").bind(node).execute(&self.writes)).await.map(drop)
    }
}
