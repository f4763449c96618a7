//! Connecting to a database and bringing its tables up to date.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migrate, MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AnyPool, Connection, Executor, SqlSafeStr};
use tracing::warn;

use super::{Dialect, Store};

/// The database's version is the number of these that it has had.
const MIGRATIONS: &[(&str, &str)] = &[("initial", include_str!("migrations/0001_initial.sql"))];
const ADDITIONS: &str = include_str!("migrations/additions.sql");

/// In WAL mode `NORMAL` hands every commit to the operating system, which is enough to outlive the process.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216";

/// Statements rely on waiting for a row and then seeing what was committed, whatever the database's default.
const POSTGRES_ISOLATION: &str = "SET default_transaction_isolation = 'read committed'";

/// A node that freezes inside a transaction loses its locks before it loses its lease.
const POSTGRES_TIMEOUTS: &str =
    "SET idle_in_transaction_session_timeout = '4s'; SET lock_timeout = '3s'; SET statement_timeout = '12s'";

const POSTGRES_SETTINGS: &[&str] = &[POSTGRES_ISOLATION, POSTGRES_TIMEOUTS];

/// How long a starting node waits for PostgreSQL, which may be starting too.
const START_PATIENCE: Duration = Duration::from_secs(30);

impl Store {
    /// Opens a SQLite file or a `postgres://` URL.
    pub async fn open(database: &str) -> Result<Self> {
        sqlx::any::install_default_drivers();
        match database.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Self::postgres(database).await.context("cannot use PostgreSQL"),
            Some(_) => bail!("--database takes the path of a SQLite file, or a postgres:// URL"),
            None => Self::sqlite(Path::new(database)).await.with_context(|| format!("cannot use {database}")),
        }
    }

    async fn sqlite(path: &Path) -> Result<Self> {
        if path.as_os_str().is_empty() || path == Path::new(":memory:") || path.is_dir() {
            bail!("--database must name a file");
        }
        let path = std::path::absolute(path)?;
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        File::options().append(true).create(true).open(&path)?;
        let file_lock = lock_beside(&path)?;
        let url = format!("sqlite://{}", utf8_percent_encode(&path.to_string_lossy(), NON_ALPHANUMERIC));
        let writes = pool(&url, 1, &[SQLITE_SETTINGS])?;
        let mut connection = AnyConnection::connect(&url).await?;
        connection.execute(SQLITE_SETTINGS).await?;
        migrate(connection).await?;
        Ok(Self {
            dialect: Dialect::Sqlite,
            reads: pool(&url, 2, &[SQLITE_SETTINGS])?,
            heartbeats: writes.clone(),
            writes,
            away: Arc::default(),
            _file_lock: Some(Arc::new(file_lock)),
        })
    }

    async fn postgres(url: &str) -> Result<Self> {
        let started = Instant::now();
        let mut connection = loop {
            match AnyConnection::connect(url).await {
                Err(error) if is_not_up_yet(&error) && started.elapsed() < START_PATIENCE => {
                    warn!(%error, "waiting for PostgreSQL");
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
                // sqlx's `Any` driver has no way to leave this setting out.
                Err(error) if error.to_string().contains("extra_float_digits") => {
                    bail!("{error}: add `ignore_startup_parameters = extra_float_digits` to PgBouncer's settings")
                }
                outcome => break outcome?,
            }
        };
        connection.execute(POSTGRES_ISOLATION).await?;
        migrate(connection).await?;
        let connections = pool(url, 8, POSTGRES_SETTINGS)?;
        Ok(Self {
            dialect: Dialect::Postgres,
            reads: connections.clone(),
            writes: connections,
            heartbeats: pool(url, 2, POSTGRES_SETTINGS)?,
            away: Arc::default(),
            _file_lock: None,
        })
    }
}

fn is_not_up_yet(error: &sqlx::Error) -> bool {
    const CANNOT_CONNECT_NOW: &str = "57P03";
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(error, sqlx::Error::Io(_)) || code.as_deref() == Some(CANNOT_CONNECT_NOW)
}

/// Keeps a second navd off a SQLite file. The lock is on a file of its own, which leaves SQLite's locks alone.
fn lock_beside(database: &Path) -> Result<File> {
    let mut name = database.canonicalize()?.into_os_string();
    name.push(".lock");
    let file = File::options().append(true).create(true).open(name)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!("another navd is using it; a SQLite file serves one process, and several nodes need PostgreSQL")
        }
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn pool(url: &str, connections: u32, settings: &'static [&'static str]) -> sqlx::Result<AnyPool> {
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(Duration::from_secs(4))
        .after_connect(move |connection, _| {
            Box::pin(async move {
                for &statements in settings {
                    connection.execute(statements).await?;
                }
                Ok(())
            })
        })
        // Only a connection that has lain idle is worth a round trip to test.
        .test_before_acquire(false)
        .before_acquire(|connection, about| {
            Box::pin(async move { Ok(about.idle_for < Duration::from_millis(200) || connection.ping().await.is_ok()) })
        })
        .connect_lazy(url)
}

/// On PostgreSQL the migrator holds an advisory lock, so nodes may start together.
async fn migrate(mut connection: AnyConnection) -> Result<()> {
    let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
        // A checkout with other line ends must give the same checksum.
        let sql = sqlx::AssertSqlSafe(sql.replace('\r', "")).into_sql_str();
        Migration::new(version, (*name).into(), MigrationType::Simple, sql, false)
    });
    let migrator = Migrator::with_migrations(migrations.collect());
    migrator.run_direct(None, &mut connection, false).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => anyhow!(
            "a newer navd has brought it to version {version}, and this one knows up to {}: upgrade navd",
            MIGRATIONS.len()
        ),
        error => error.into(),
    })?;
    connection.lock().await?;
    connection.execute(ADDITIONS).await?;
    connection.unlock().await?;
    Ok(connection.close().await?)
}
