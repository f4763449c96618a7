//! Maps: a document and the edits since.

use navd_api::{MapSummary, Warning};
use sqlx::{query, query_as, query_scalar};

use super::{Precondition, Store, decode, encode, fresh_number};
use crate::operations::Result;

/// Edits stay this long after the document has taken them in, for other nodes to catch up by.
const EDITS_KEPT: i64 = 64;

/// Tells one state of a map from every other, also from those of a deleted map of the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapVersion {
    pub generation: i64,
    pub revision: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Uploaded {
    pub version: MapVersion,
    /// Whether the id was free.
    pub created: bool,
}

pub struct NewMap<'a> {
    pub document: &'a [u8],
    pub summary: &'a MapSummary,
    pub import_warnings: &'a [Warning],
}

pub struct NewEdit<'a> {
    pub edit: &'a str,
    pub summary: &'a MapSummary,
    /// The edited document, now and then, so that loading replays few edits.
    pub document: Option<&'a [u8]>,
}

pub struct StoredMap {
    /// The version of `document`, which may be behind the map's.
    pub version: MapVersion,
    pub document: Vec<u8>,
    pub import_warnings: Vec<Warning>,
}

impl Store {
    /// None where the precondition fails.
    pub async fn put_map(&self, id: &str, map: NewMap<'_>, precondition: &Precondition) -> Result<Option<Uploaded>> {
        let generation = fresh_number();
        let sql = "INSERT INTO maps (id, generation, summary, import_warnings, document, revision, document_revision)
                   VALUES ($1, $2, $3, $4, $5, 1, 1)
                   ON CONFLICT (id) DO UPDATE SET generation = $2, summary = $3, import_warnings = $4, document = $5,
                       revision = maps.revision + 1, document_revision = maps.revision + 1
                   RETURNING revision";
        let put = query_scalar(sql).bind(id).bind(generation).bind(encode(map.summary));
        let put = put.bind(encode(&map.import_warnings)).bind(map.document);
        self.attempt(async {
            // Writing first locks the row, so that what it held cannot change while it is judged.
            let mut transaction = self.writes.begin().await?;
            let mut revision: i64 = put.fetch_one(&mut *transaction).await?;
            let created = revision == 1;
            if !precondition.holds((!created).then_some(revision as u64 - 1)) {
                return transaction.rollback().await.map(|()| None);
            }
            if created {
                let namesake = query_scalar("DELETE FROM deleted_maps WHERE id = $1 RETURNING revision").bind(id);
                if let Some::<i64>(last) = namesake.fetch_optional(&mut *transaction).await? {
                    revision = last + 1;
                    let sql = "UPDATE maps SET revision = $2, document_revision = $2 WHERE id = $1";
                    query(sql).bind(id).bind(revision).execute(&mut *transaction).await?;
                }
            }
            query("DELETE FROM map_edits WHERE map_id = $1").bind(id).execute(&mut *transaction).await?;
            transaction.commit().await?;
            Ok(Some(Uploaded { version: MapVersion { generation, revision: revision as u64 }, created }))
        })
        .await
    }

    /// False where the map is no longer at `base`.
    pub async fn edit_map(&self, id: &str, base: MapVersion, edit: NewEdit<'_>) -> Result<bool> {
        let revision = base.revision as i64 + 1;
        self.attempt(async {
            let mut transaction = self.writes.begin().await?;
            let sql =
                "UPDATE maps SET revision = $3, summary = $4 WHERE id = $1 AND generation = $2 AND revision = $3 - 1";
            let update = query(sql).bind(id).bind(base.generation).bind(revision).bind(encode(edit.summary));
            if update.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(false);
            }
            let sql = "INSERT INTO map_edits (map_id, generation, revision, edit) VALUES ($1, $2, $3, $4)";
            query(sql).bind(id).bind(base.generation).bind(revision).bind(edit.edit).execute(&mut *transaction).await?;
            if let Some(document) = edit.document {
                let sql = "UPDATE maps SET document = $2, document_revision = revision WHERE id = $1";
                query(sql).bind(id).bind(document).execute(&mut *transaction).await?;
                let sql = "DELETE FROM map_edits WHERE map_id = $1 AND revision <= $2";
                query(sql).bind(id).bind(revision - EDITS_KEPT).execute(&mut *transaction).await?;
            }
            transaction.commit().await.map(|()| true)
        })
        .await
    }

    /// False where there is no such map or the precondition fails.
    pub async fn delete_map(&self, id: &str, precondition: &Precondition) -> Result<bool> {
        self.attempt(async {
            let mut transaction = self.writes.begin().await?;
            let delete = query_scalar("DELETE FROM maps WHERE id = $1 RETURNING revision").bind(id);
            let last: Option<i64> = delete.fetch_optional(&mut *transaction).await?;
            let Some(last) = last.filter(|&last| precondition.holds(Some(last as u64))) else {
                return transaction.rollback().await.map(|()| false);
            };
            let sql = "INSERT INTO deleted_maps (id, revision) VALUES ($1, $2)
                       ON CONFLICT (id) DO UPDATE SET revision = $2 WHERE deleted_maps.revision < $2";
            query(sql).bind(id).bind(last).execute(&mut *transaction).await?;
            transaction.commit().await.map(|()| true)
        })
        .await
    }

    pub async fn map_version(&self, id: &str) -> Result<Option<MapVersion>> {
        let select = query_as("SELECT generation, revision FROM maps WHERE id = $1").bind(id);
        let row: Option<(i64, i64)> = self.attempt(select.fetch_optional(&self.reads)).await?;
        Ok(row.map(|(generation, revision)| MapVersion { generation, revision: revision as u64 }))
    }

    pub async fn map(&self, id: &str) -> Result<Option<StoredMap>> {
        let select =
            query_as("SELECT generation, document_revision, document, import_warnings FROM maps WHERE id = $1");
        let row: Option<(i64, i64, Vec<u8>, String)> =
            self.attempt(select.bind(id).fetch_optional(&self.reads)).await?;
        row.map(|(generation, revision, document, warnings)| {
            let version = MapVersion { generation, revision: revision as u64 };
            Ok(StoredMap { version, document, import_warnings: decode(&warnings)? })
        })
        .transpose()
    }

    /// The edits that lead from one version to another, where all of them are kept.
    pub async fn map_edits(&self, id: &str, from: MapVersion, to: MapVersion) -> Result<Option<Vec<String>>> {
        if from.generation != to.generation || from.revision > to.revision {
            return Ok(None);
        }
        let sql = "SELECT edit FROM map_edits
                   WHERE map_id = $1 AND generation = $2 AND revision > $3 AND revision <= $4 ORDER BY revision";
        let select = query_scalar(sql).bind(id).bind(to.generation).bind(from.revision as i64).bind(to.revision as i64);
        let edits: Vec<String> = self.attempt(select.fetch_all(&self.reads)).await?;
        Ok((edits.len() as u64 == to.revision - from.revision).then_some(edits))
    }

    /// The bytes of each summary that [`list_maps`](Self::list_maps) would give.
    pub async fn summary_sizes(&self, after: &str, count: usize) -> Result<Vec<i64>> {
        let select =
            query_scalar("SELECT CAST(octet_length(summary) AS BIGINT) FROM maps WHERE id > $1 ORDER BY id LIMIT $2");
        self.attempt(select.bind(after).bind(count as i64).fetch_all(&self.reads)).await
    }

    pub async fn list_maps(&self, after: &str, count: usize) -> Result<Vec<MapSummary>> {
        let select = query_as("SELECT id, revision, summary FROM maps WHERE id > $1 ORDER BY id LIMIT $2");
        let rows: Vec<(String, i64, String)> =
            self.attempt(select.bind(after).bind(count as i64).fetch_all(&self.reads)).await?;
        rows.into_iter()
            .map(|(id, revision, summary)| Ok(MapSummary { id, revision: revision as u64, ..decode(&summary)? }))
            .collect()
    }
}
