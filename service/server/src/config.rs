//! The settings of `navd serve`.

use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use axum::http::Uri;
use clap::builder::BoolishValueParser;
use clap::{Parser, ValueEnum};
use navd_api::Limits;

/// It has no `Debug`, so that keys and passwords cannot reach a log.
#[derive(Parser)]
#[command(about = None, long_about = None)]
pub struct Config {
    /// The address to listen on
    #[arg(long, env = "NAVD_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:7878", value_parser = address)]
    pub listen: SocketAddr,
    /// A SQLite file, made on first start, or a postgres:// URL
    #[arg(long, env = "NAVD_DATABASE", value_name = "PATH|URL", default_value = "navd.db", hide_env_values = true)]
    pub database: String,
    /// A key that may do everything; repeat it, or separate with commas
    #[arg(long = "api-key", env = "NAVD_API_KEY", value_name = "KEY", value_delimiter = ',', hide_env_values = true)]
    pub api_keys: Vec<String>,
    /// A key that may query and watch; repeat it, or separate with commas
    #[arg(long = "read-key", env = "NAVD_READ_KEY", value_name = "KEY", value_delimiter = ',', hide_env_values = true)]
    pub read_keys: Vec<String>,
    /// Listen beyond loopback with no key, open to all who can reach the address
    #[arg(long, env = "NAVD_ALLOW_KEYLESS", value_parser = BoolishValueParser::new())]
    pub allow_keyless: bool,
    /// A web origin whose pages may call the API, or * for all
    #[arg(long = "cors-origin", env = "NAVD_CORS_ORIGIN", value_name = "URL", value_delimiter = ',', value_parser = origin)]
    pub cors_origins: Vec<String>,
    /// With no key: a host name, besides localhost, by which clients reach the server
    #[arg(long = "allow-host", env = "NAVD_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    pub allowed_hosts: Vec<String>,
    /// Threads for each kind of work [default: the number of cores]
    #[arg(long, env = "NAVD_THREADS", value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The memory that maps, sessions and all work may take, such as 512MB or 8GB
    #[arg(long, env = "NAVD_MEMORY", value_name = "SIZE", default_value = "4GB", value_parser = size)]
    pub memory: usize,
    /// Where other nodes reach this one [default: the listen address]
    #[arg(long, env = "NAVD_ADVERTISE", value_name = "URL", value_parser = node_url)]
    pub advertise: Option<Uri>,
    /// Change a limit, as in batch_queries=50000; repeat it, or separate with commas
    #[arg(long = "limit", env = "NAVD_LIMIT", value_name = "NAME=VALUE", value_delimiter = ',')]
    limits: Vec<String>,
    /// How long a client may stall while it sends or reads
    #[arg(long, env = "NAVD_CLIENT_TIMEOUT", value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub client_timeout: Duration,
    /// How long to go on serving after SIGTERM while /readyz answers 503, so that a load balancer can notice
    #[arg(long, env = "NAVD_STOP_DELAY", value_name = "SECONDS", default_value = "1", value_parser = seconds_or_zero)]
    pub stop_delay: Duration,
    /// What to log: error, warn, info, or debug for every request
    #[arg(long, env = "NAVD_LOG", value_name = "FILTER", default_value = "info")]
    pub log: String,
    /// How to write the log
    #[arg(long, env = "NAVD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Everything that `--limit` sets.
#[derive(Clone, Debug)]
pub struct NodeLimits {
    pub input: Limits,
    /// Open connections, streams included.
    pub connections: usize,
    /// Jobs in one work queue, or changes that wait for one session.
    pub queue: usize,
    /// Past events that a session keeps, at least.
    pub events: usize,
}

impl Config {
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// Refuses settings that are wrong or unsafe together.
    pub fn check(&self) -> Result<()> {
        let has_key = self.api_keys.iter().chain(&self.read_keys).any(|key| !key.trim().is_empty());
        ensure!(
            has_key || self.allow_keyless || self.listen.ip().to_canonical().is_loopback(),
            "{} is open to other machines and no key is set: give --api-key, or --allow-keyless if that is meant",
            self.listen
        );
        self.limits().map(drop)
    }

    pub fn limits(&self) -> Result<NodeLimits> {
        NodeLimits::parse(&self.limits)
    }
}

impl NodeLimits {
    /// The defaults, changed by settings like `ticks=500`.
    pub fn parse(settings: &[String]) -> Result<Self> {
        let mut limits = Self { input: Limits::default(), connections: 10_000, queue: 256, events: 10_000 };
        for setting in settings.iter().filter(|setting| !setting.is_empty()) {
            limits.set(setting).with_context(|| format!("--limit {setting}"))?;
        }
        Ok(limits)
    }

    fn set(&mut self, setting: &str) -> Result<()> {
        let (name, value) = setting.split_once('=').context("a limit is written NAME=VALUE")?;
        let count = || value.trim().parse().map(NonZeroUsize::get).context("the value is a whole number above 0");
        let input = &mut self.input;
        match name.trim() {
            "body_bytes" => input.body_bytes = size(value)?,
            "unpacked_bytes" => input.unpacked_bytes = size(value)?,
            "zip_files" => input.zip_files = count()?,
            "vertices" => input.vertices = count()?,
            "triangles" => input.triangles = count()?,
            "coordinate" => input.coordinate = positive(value)?,
            "cells" => input.cells = count()?,
            "batch_queries" => input.batch_queries = count()?,
            "matrix_cells" => input.matrix_cells = count()?,
            "trace_entries" => input.trace_entries = count()?,
            "radii" => input.radii = count()?,
            "agents" => input.agents = count()?,
            "agent_ticks" => input.agent_ticks = count()? as u64,
            "ticks" => input.ticks = count()? as u64,
            "connections" => self.connections = count()?.min(u32::MAX as usize),
            "queue" => self.queue = count()?.min(u32::MAX as usize),
            "events" => self.events = count()?,
            _ => bail!(
                "the limits are body_bytes, unpacked_bytes, zip_files, vertices, triangles, coordinate, cells, \
                 batch_queries, matrix_cells, trace_entries, radii, agents, agent_ticks, ticks, connections, queue \
                 and events"
            ),
        }
        Ok(())
    }
}

fn address(text: &str) -> Result<SocketAddr> {
    text.to_socket_addrs().ok().and_then(|mut found| found.next()).context("an address is written like 127.0.0.1:7878")
}

fn size(text: &str) -> Result<usize> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim()).ok().filter(|&bytes| bytes > 0);
    Ok(usize::try_from(bytes.context("a size is written like 512MB")?)?)
}

fn positive(text: &str) -> Result<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0).context("give a number above 0")
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::from_secs_f64(positive(text)?.min(f64::from(u32::MAX))))
}

fn seconds_or_zero(text: &str) -> Result<Duration> {
    if text.trim().parse() == Ok(0.0) { Ok(Duration::ZERO) } else { seconds(text) }
}

/// Browsers send an origin in lower case, with no path and no default port.
fn origin(text: &str) -> Result<String> {
    let text = text.trim().to_ascii_lowercase();
    if text.is_empty() || text == "*" {
        return Ok(text);
    }
    let url: Uri = text.parse().unwrap_or_default();
    let (scheme, host) = url.scheme_str().zip(url.host()).context("an origin is written like https://game.example")?;
    Ok(match (scheme, url.port_u16()) {
        ("http", Some(80)) | ("https", Some(443)) | (_, None) => format!("{scheme}://{host}"),
        (_, Some(port)) => format!("{scheme}://{host}:{port}"),
    })
}

fn node_url(text: &str) -> Result<Uri> {
    let url: Uri = if text.contains("://") { text.parse()? } else { format!("http://{text}").parse()? };
    ensure!(url.scheme_str() == Some("http") && url.path() == "/", "a node's URL is written like http://10.0.0.5:7878");
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(flags: &[&str]) -> Config {
        Config::parse_from(["navd"].iter().chain(flags))
    }

    #[test]
    fn an_open_address_needs_a_key_or_consent() {
        let open = |flags: &[&str]| config(&[&["--listen", "0.0.0.0:1"], flags].concat()).check().is_ok();
        assert!(!open(&[]) && !open(&["--api-key", ""]));
        assert!(open(&["--api-key", "k"]) && open(&["--allow-keyless"]));
    }

    #[test]
    fn limits_take_counts_and_sizes() {
        let limits = config(&["--limit", "body_bytes=2MB,ticks=7"]).limits().unwrap().input;
        assert_eq!((limits.body_bytes, limits.ticks), (2 << 20, 7));
        for wrong in ["tick=7", "ticks=0", "ticks", "coordinate=nan"] {
            assert!(config(&["--limit", wrong]).limits().is_err(), "{wrong}");
        }
    }

    #[test]
    fn origins_are_written_as_browsers_send_them() {
        assert_eq!(origin("HTTPS://Game.example:443/play/").unwrap(), "https://game.example");
        assert_eq!(origin("http://localhost:5173/").unwrap(), "http://localhost:5173");
        assert!(origin("game.example").is_err());
    }
}
