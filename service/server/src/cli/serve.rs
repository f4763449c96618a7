//! `navd serve`: starts a node, and drains it on a signal.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tracing::{error, info, warn};
use tracing_subscriber::EnvFilter;

use crate::config::{Config, LogFormat};
use crate::http;
use crate::node::Node;

/// With the default `--stop-delay`, ends before the ten seconds after which container runtimes kill a process.
const DRAIN_TIME: Duration = Duration::from_secs(8);

pub fn run(config: Config) -> Result<()> {
    config.check()?;
    start_logging(&config)?;
    allow_many_files();
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(config.threads()).enable_all().build()?;
    let outcome = runtime.block_on(serve(config));
    runtime.shutdown_background();
    outcome
}

async fn serve(config: Config) -> Result<()> {
    survive_file_size_limit()?;
    let listener = http::bind(config.listen).with_context(|| format!("cannot listen on {}", config.listen))?;
    let address = listener.local_addr()?;
    let node = Node::start(config, address).await?;
    let stop = stop_signal(node.config.stop_delay)?;
    let connections = tokio::spawn(http::serve(listener, Arc::clone(&node)));
    info!(version = env!("CARGO_PKG_VERSION"), "listening on http://{address}");

    let delay = stop.await;
    node.leaving.cancel();
    tokio::time::sleep(delay).await;
    info!("draining");
    match tokio::time::timeout(DRAIN_TIME, node.drain(connections)).await {
        Ok(()) => info!("stopped"),
        Err(_) => warn!("stopped with work unfinished"),
    }
    Ok(())
}

fn start_logging(config: &Config) -> Result<()> {
    let filter = EnvFilter::try_new(format!("sqlx=error,{}", config.log)).context("--log is not a valid filter")?;
    // A full disk under the log must not stop the server.
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr).log_internal_errors(false);
    match config.log_format {
        LogFormat::Text => logs.with_target(false).with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| error!(%panic, "a job panicked")));
    Ok(())
}

/// The usual soft limit of 1,024 open files is far below the limit on connections.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }) {
            tracing::debug!(%error, "cannot raise the limit on open files");
        }
    }
}

/// A write past `ulimit -f` then fails as on a full disk. Unhandled, its signal would kill the process.
fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    drop(tokio::signal::unix::signal(rustix::process::Signal::XFSZ.as_raw().into())?);
    Ok(())
}

/// Gives how long to go on serving. Ctrl-C comes from a person, and no load balancer needs telling.
#[cfg(unix)]
fn stop_signal(delay: Duration) -> io::Result<impl Future<Output = Duration>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => delay,
            _ = interrupt.recv() => Duration::ZERO,
        }
    })
}

#[cfg(windows)]
fn stop_signal(_: Duration) -> io::Result<impl Future<Output = Duration>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
        Duration::ZERO
    })
}
