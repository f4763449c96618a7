//! A session's checkpoint, and reading it back with the log that follows it.

use std::sync::Arc;

use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::sessions::FENCED;
use super::{Document, Fence, Store};
use crate::metrics::METRICS;
use crate::operations::Result;

pub struct StoredCheckpoint {
    /// The last log record that it takes in.
    pub position: i64,
    pub document: Arc<Document>,
    pub state: Vec<u8>,
}

/// All that is stored of a durable session.
pub struct StoredSession {
    pub position: i64,
    pub document_digest: String,
    pub state: Vec<u8>,
    pub records: Vec<String>,
}

impl Store {
    /// Replaces a session's checkpoint and prunes its log. False where the fence is void.
    pub async fn save_checkpoint(&self, fence: &Fence, checkpoint: &StoredCheckpoint) -> Result<bool> {
        let hold = self.with_fence(&format!("SELECT id FROM sessions WHERE {FENCED} {{hold}}"), fence);
        let prune = query("DELETE FROM session_log WHERE session_id = $1 AND position <= $2");
        self.attempt(async {
            let mut transaction = self.writes.begin_with(self.begin_writing()).await?;
            if hold.fetch_optional(&mut *transaction).await?.is_none() {
                return Ok(false);
            }
            self.write_checkpoint(&mut transaction, &fence.session, checkpoint).await?;
            prune.bind(fence.session.as_str()).bind(checkpoint.position).execute(&mut *transaction).await?;
            transaction.commit().await.map(|()| true)
        })
        .await
    }

    /// SQLite waits for a busy file only if a transaction says at its start that it will write.
    fn begin_writing(&self) -> &'static str {
        if self.is_shared() { "BEGIN" } else { "BEGIN IMMEDIATE" }
    }

    pub(super) async fn write_checkpoint(
        &self,
        transaction: &mut AnyConnection,
        session: &str,
        checkpoint: &StoredCheckpoint,
    ) -> sqlx::Result<()> {
        let digest = checkpoint.document.digest.as_str();
        // Many sessions share a document, so its row is written only when it might otherwise be swept.
        let sql = self.sql("SELECT used_at FROM documents WHERE digest = $1 AND used_at > {now} - 30000");
        if query(sql).bind(digest).fetch_optional(&mut *transaction).await?.is_none() {
            let sql = self.sql("UPDATE documents SET used_at = {now} WHERE digest = $1");
            if query(sql).bind(digest).execute(&mut *transaction).await?.rows_affected() == 0 {
                let sql =
                    "INSERT INTO documents (digest, document, used_at) VALUES ($1, $2, {now}) ON CONFLICT DO NOTHING";
                let insert = query(self.sql(sql)).bind(digest).bind(checkpoint.document.packed.as_slice());
                insert.execute(&mut *transaction).await?;
            }
        }
        let sql = "INSERT INTO checkpoints (session_id, position, document_digest, state) VALUES ($1, $2, $3, $4)
                   ON CONFLICT (session_id) DO UPDATE
                   SET position = excluded.position, document_digest = excluded.document_digest, state = excluded.state
                   WHERE checkpoints.position <= excluded.position";
        let upsert = query(sql).bind(session).bind(checkpoint.position).bind(digest).bind(checkpoint.state.as_slice());
        upsert.execute(transaction).await?;
        METRICS.checkpoints.inc();
        METRICS.session_bytes_written.inc_by(checkpoint.state.len() as u64);
        Ok(())
    }

    /// For the session's owner alone, as only then can nothing change between the two reads.
    pub async fn stored_session(&self, id: &str) -> Result<Option<StoredSession>> {
        self.attempt(async {
            let select = query_as("SELECT position, document_digest, state FROM checkpoints WHERE session_id = $1");
            let Some((position, document_digest, state)) = select.bind(id).fetch_optional(&self.reads).await? else {
                return Ok(None);
            };
            let sql = "SELECT record FROM session_log WHERE session_id = $1 AND position > $2 ORDER BY position";
            let records = query_scalar(sql).bind(id).bind(position).fetch_all(&self.reads).await?;
            Ok(Some(StoredSession { position, document_digest, state, records }))
        })
        .await
    }

    pub async fn document(&self, digest: &str) -> Result<Document> {
        let select = query_scalar("SELECT document FROM documents WHERE digest = $1").bind(digest);
        Ok(Document { digest: digest.to_owned(), packed: self.attempt(select.fetch_one(&self.reads)).await? })
    }
}
