//! Each test runs on SQLite, and on PostgreSQL too where `NAVD_TEST_POSTGRES` is the URL of a server.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use navd_api::{Clock, MapDocument, MapSummary, SessionSummary};
use sqlx::{AssertSqlSafe, query, query_scalar};

use super::*;

const LONG: Duration = Duration::from_secs(600);

async fn on_each_database(test: impl AsyncFn(&str)) {
    let name = format!("navd_test_{}", fresh_id());
    let folder = std::env::temp_dir().join(&name);
    test(folder.join("a file?#%.db").to_str().unwrap()).await;
    std::fs::remove_dir_all(folder).unwrap();

    let Ok(url) = std::env::var("NAVD_TEST_POSTGRES") else {
        return eprintln!("SKIPPED on PostgreSQL: `tests/run store` starts one");
    };
    let server = sqlx::AnyPool::connect(&url).await.unwrap();
    query(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&server).await.unwrap();
    test(&format!("{}/{name}", url.rsplit_once('/').unwrap().0)).await;
}

/// The store has two nodes, `a` and `b`.
async fn on_each_store(test: impl AsyncFn(&Store)) {
    on_each_database(async |database| {
        let store = Store::open(database).await.unwrap();
        for node in ["a", "b"] {
            store.join(node, node, LONG).await.unwrap();
        }
        test(&store).await;
        store.close().await;
    })
    .await;
}

fn checkpoint(position: i64) -> StoredCheckpoint {
    StoredCheckpoint {
        position,
        document: Arc::new(Document::of(&MapDocument::default())),
        state: vec![position as u8],
    }
}

async fn create(store: &Store, id: &str, clock: Clock, durable: bool) -> Fence {
    let summary = SessionSummary { id: id.into(), clock, durable, ..SessionSummary::default() };
    store.create_session("a", summary, String::new(), Some(&checkpoint(0))).await.unwrap().unwrap().fence
}

async fn append(store: &Store, fence: &Fence, position: i64, attempt: i64) -> bool {
    let append = Append { fence: fence.clone(), position, attempt, record: format!("{position}.{attempt}") };
    Journal::start(store.clone()).append(append).await.unwrap()
}

async fn log(store: &Store, id: &str) -> Vec<String> {
    store.stored_session(id).await.unwrap().unwrap().records
}

async fn can_write(store: &Store, fence: &Fence) -> [bool; 5] {
    [
        append(store, fence, 9, 9).await,
        store.save_checkpoint(fence, &checkpoint(9)).await.unwrap(),
        store.set_clock(fence, Clock::Manual).await.unwrap(),
        store.release_session(fence, Duration::ZERO).await.unwrap(),
        store.delete_session(fence).await.unwrap(),
    ]
}

#[tokio::test]
async fn an_owner_writes_nothing_once_its_lease_lapses_or_its_session_moves() {
    on_each_store(async |store| {
        let old = create(store, "s", Clock::Manual, true).await;
        assert!(append(store, &old, 1, 1).await);
        assert!(store.claim_session("s", "b").await.unwrap().is_none());

        assert!(store.renew("a", Duration::ZERO).await.unwrap());
        assert_eq!(can_write(store, &old).await, [false; 5]);
        assert_eq!(store.evict_lapsed().await.unwrap(), ["a"]);
        assert!(!store.renew("a", LONG).await.unwrap());

        let new = store.claim_session("s", "b").await.unwrap().unwrap().fence;
        let newer = store.claim_session("s", "b").await.unwrap().unwrap().fence;
        assert!(old.number < new.number && new.number < newer.number);
        assert_eq!([can_write(store, &old).await, can_write(store, &new).await], [[false; 5]; 2]);
        assert!(append(store, &newer, 2, 1).await);
        assert_eq!(log(store, "s").await, ["1.1", "2.1"]);
    })
    .await;
}

#[tokio::test]
async fn one_of_many_claims_wins() {
    on_each_store(async |store| {
        let fence = create(store, "s", Clock::Manual, true).await;
        assert!(store.release_session(&fence, Duration::ZERO).await.unwrap());
        let claims = join_all(["a", "b"].map(|node| store.claim_session("s", node))).await;
        assert_eq!(claims.into_iter().flat_map(Result::unwrap).count(), 1);
    })
    .await;
}

#[tokio::test]
async fn a_straggler_never_replaces_a_later_attempt_or_checkpoint() {
    on_each_store(async |store| {
        let fence = create(store, "s", Clock::Manual, true).await;
        for (position, attempt) in [(1, 1), (2, 2), (2, 4), (2, 3)] {
            append(store, &fence, position, attempt).await;
        }
        assert_eq!(log(store, "s").await, ["1.1", "2.4"]);
        for position in [1, 0] {
            store.save_checkpoint(&fence, &checkpoint(position)).await.unwrap();
        }
        let stored = store.stored_session("s").await.unwrap().unwrap();
        assert_eq!((stored.state, stored.records), (vec![1], vec!["2.4".to_owned()]));
    })
    .await;
}

#[tokio::test]
async fn each_record_in_a_group_meets_its_own_fence() {
    on_each_store(async |store| {
        let (journal, mut appends) = (Journal::start(store.clone()), Vec::new());
        for index in 0..100 {
            let mut fence = create(store, &index.to_string(), Clock::Manual, true).await;
            fence.number += index % 2;
            appends.push(journal.append(Append { fence, position: 1, attempt: 1, record: String::new() }));
        }
        let written: Vec<_> = join_all(appends).await.into_iter().map(Result::unwrap).collect();
        assert_eq!(written, [true, false].repeat(50));
    })
    .await;
}

#[tokio::test]
async fn the_epoch_rises_only_for_a_session_cut_off_while_it_ticked() {
    on_each_store(async |store| {
        create(store, "manual", Clock::Manual, true).await;
        create(store, "cut", Clock::Realtime, true).await;
        store.release_session(&create(store, "rested", Clock::Realtime, true).await, Duration::ZERO).await.unwrap();
        store.evict("a").await.unwrap();
        assert_eq!(store.ticking_sessions(None).await.unwrap().len(), 2);
        for (id, epoch) in [("manual", 0), ("cut", 1), ("rested", 0)] {
            assert_eq!(store.claim_session(id, "b").await.unwrap().unwrap().epoch, epoch, "{id}");
        }
    })
    .await;
}

#[tokio::test]
async fn a_sweep_takes_only_what_nothing_needs() {
    on_each_store(async |store| {
        let rows = async |table| -> i64 {
            query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {table}"))).fetch_one(&store.reads).await.unwrap()
        };
        create(store, "kept", Clock::Manual, true).await;
        create(store, "fleeting", Clock::Manual, false).await;
        query("UPDATE documents SET used_at = 0").execute(&store.writes).await.unwrap();
        store.evict("a").await.unwrap();
        store.sweep_sessions().await.unwrap();
        assert_eq!((rows("sessions").await, rows("documents").await), (1, 1));

        let fence = store.claim_session("kept", "b").await.unwrap().unwrap().fence;
        assert!(store.delete_session(&fence).await.unwrap());
        store.sweep_sessions().await.unwrap();
        assert_eq!((rows("checkpoints").await, rows("documents").await), (0, 0));
    })
    .await;
}

#[tokio::test]
async fn an_edit_applies_only_to_the_very_map_that_it_was_made_for() {
    on_each_store(async |store| {
        let summary = &MapSummary::default();
        let map = || NewMap { document: b"\0map", summary, import_warnings: &[] };
        let put = async || store.put_map("m", map(), &Precondition::default()).await.unwrap().unwrap().version;
        let edit =
            async |base| store.edit_map("m", base, NewEdit { edit: "e", summary, document: None }).await.unwrap();
        let first = put().await;
        assert!(store.delete_map("m", &Precondition::default()).await.unwrap());
        let namesake = put().await;
        assert_eq!([edit(first).await, edit(namesake).await, edit(namesake).await], [false, true, false]);

        let now = store.map_version("m").await.unwrap().unwrap();
        assert_eq!(store.map_edits("m", namesake, now).await.unwrap().unwrap(), ["e"]);
        assert_eq!(store.map_edits("m", first, now).await.unwrap(), None);
        assert_eq!(store.map("m").await.unwrap().unwrap().document, b"\0map");
    })
    .await;
}

#[tokio::test]
async fn a_database_from_a_newer_navd_is_refused() {
    on_each_database(async |database| {
        let store = Store::open(database).await.unwrap();
        query("UPDATE _sqlx_migrations SET version = 999 WHERE version = 1").execute(&store.writes).await.unwrap();
        store.close().await;
        drop(store);
        let refusal = Store::open(database).await.err().unwrap();
        assert!(format!("{refusal:#}").contains("a newer navd has brought it to version 999"), "{refusal:#}");
    })
    .await;
}
