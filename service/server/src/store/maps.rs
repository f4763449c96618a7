//! Maps: a document and the edits since.

use navd_api::{MapSummary, Warning};
use sqlx::{query, query_as, query_scalar};

use super::{Store, decode, encode, fresh_number};
use crate::operations::Result;

/// Edits stay this long after the document has taken them in, for other nodes to catch up by.
const EDITS_KEPT: i64 = 64;

/// Tells one state of a map from every other, also from those of a deleted map of the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapVersion {
    pub generation: i64,
    pub revision: u64,
}

/// What `If-Match` asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precondition {
    None,
    Exists,
    Revision(u64),
}

impl Precondition {
    /// The revisions that pass.
    fn range(self) -> (i64, i64) {
        match self {
            Self::Revision(revision) => (revision as i64, revision as i64),
            Self::None | Self::Exists => (0, i64::MAX),
        }
    }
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
    pub async fn put_map(&self, id: &str, map: NewMap<'_>, precondition: Precondition) -> Result<Option<MapVersion>> {
        let generation = fresh_number();
        let sql = if precondition == Precondition::None {
            "INSERT INTO maps (id, generation, summary, import_warnings, document, revision, document_revision)
             VALUES ($1, $2, $3, $4, $5, 1, 1)
             ON CONFLICT (id) DO UPDATE SET generation = $2, summary = $3, import_warnings = $4, document = $5,
                 revision = maps.revision + 1, document_revision = maps.revision + 1
             WHERE maps.revision BETWEEN $6 AND $7 RETURNING revision"
        } else {
            "UPDATE maps SET generation = $2, summary = $3, import_warnings = $4, document = $5,
                 revision = revision + 1, document_revision = revision + 1
             WHERE id = $1 AND revision BETWEEN $6 AND $7 RETURNING revision"
        };
        let (least, most) = precondition.range();
        let put = query_scalar(sql).bind(id).bind(generation).bind(encode(map.summary));
        let put = put.bind(encode(&map.import_warnings)).bind(map.document).bind(least).bind(most);
        self.attempt(async {
            let mut transaction = self.writes.begin().await?;
            let Some::<i64>(revision) = put.fetch_optional(&mut *transaction).await? else { return Ok(None) };
            query("DELETE FROM map_edits WHERE map_id = $1").bind(id).execute(&mut *transaction).await?;
            transaction.commit().await?;
            Ok(Some(MapVersion { generation, revision: revision as u64 }))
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
    pub async fn delete_map(&self, id: &str, precondition: Precondition) -> Result<bool> {
        let (least, most) = precondition.range();
        let delete = query("DELETE FROM maps WHERE id = $1 AND revision BETWEEN $2 AND $3");
        Ok(self.attempt(delete.bind(id).bind(least).bind(most).execute(&self.writes)).await?.rows_affected() == 1)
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
