//! What `/metrics` reports.

use std::sync::LazyLock;

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeLabelSet, EncodeMetric};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

type Label = [(&'static str, &'static str); 1];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct RequestLabels {
    pub method: &'static str,
    pub route: String,
    pub status: u16,
}

pub struct Metrics {
    registry: Registry,
    pub requests: Family<RequestLabels, Histogram, fn() -> Histogram>,
    pub connections: Gauge,
    pub streams: Gauge,
    pub forwards: Counter,
    pub jobs: Family<Label, Gauge>,
    pub jobs_refused: Family<Label, Counter>,
    pub panics: Counter,
    pub maps_loaded: Gauge,
    pub map_cache: Family<Label, Counter>,
    /// One of those, which every question counts.
    pub map_hits: Counter,
    pub bakes: Histogram,
    pub sessions: Gauge,
    pub sessions_restored: Counter,
    pub ticks: Histogram,
    pub ticks_late: Counter,
    pub ticks_dropped: Counter,
    pub log_commits: Histogram,
    pub log_records: Counter,
    pub checkpoints: Counter,
    pub session_bytes_written: Counter,
    pub database_errors: Counter,
    pub lease_held: Gauge,
    pub memory: Family<Label, Gauge>,
}

impl Metrics {
    fn new() -> Self {
        let mut registry = Registry::with_prefix("navd");
        let all = &mut registry;
        let by_route = Family::new_with_constructor(seconds as fn() -> Histogram);
        all.register_collector(Box::new(Paths));
        let map_cache: Family<Label, Counter> = plain(all, "map_cache", "Hits, loads and evictions of maps in memory");
        Self {
            requests: add(all, "request_seconds", "Time from a request's head to its reply's", by_route),
            connections: plain(all, "connections", "Open connections"),
            streams: plain(all, "streams", "Open streams of this node's sessions"),
            forwards: plain(all, "forwards", "Requests passed to the node that runs their session"),
            jobs: plain(all, "queue_jobs", "Jobs that wait or run"),
            jobs_refused: plain(all, "queue_refusals", "Jobs refused by a full queue"),
            panics: plain(all, "panics", "Jobs that failed by a bug"),
            maps_loaded: plain(all, "maps_loaded", "Maps in memory"),
            map_hits: map_cache.get_or_create_owned(&[("outcome", "hit")]),
            map_cache,
            bakes: add(all, "bake_seconds", "Time to bake a whole map", seconds()),
            sessions: plain(all, "sessions", "Sessions in memory"),
            sessions_restored: plain(all, "sessions_restored", "Sessions read back from the database"),
            ticks: add(all, "tick_seconds", "Time to run and store a real-time tick", seconds()),
            ticks_late: plain(all, "ticks_late", "Real-time ticks that ended after the next was due"),
            ticks_dropped: plain(all, "ticks_dropped", "Real-time ticks given up by overloaded sessions"),
            log_commits: add(all, "log_commit_seconds", "Time to commit a group of log records", seconds()),
            log_records: plain(all, "log_records", "Records written to sessions' logs"),
            checkpoints: plain(all, "checkpoints", "Checkpoints written"),
            session_bytes_written: plain(all, "session_written_bytes", "Bytes of log records and checkpoints"),
            database_errors: plain(all, "database_errors", "Database operations that failed"),
            lease_held: plain(all, "lease_held", "1 while this node may serve its sessions"),
            memory: plain(all, "memory_bytes", "Memory by kind, with the budget and the resident size"),
            registry,
        }
    }

    pub fn render(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("writing to a string cannot fail");
        text
    }
}

/// Which search answered each path. navgen keeps the counts.
#[derive(Debug)]
struct Paths;

impl Collector for Paths {
    fn encode(&self, mut encoder: DescriptorEncoder) -> std::fmt::Result {
        let mut family =
            encoder.encode_descriptor("paths", "Paths by the search that answered.", None, MetricType::Counter)?;
        for (search, count) in navgen::searches().iter() {
            ConstCounter::new(count).encode(family.encode_family(&[("search", search)])?)?;
        }
        Ok(())
    }
}

/// Counts towards a gauge while it lives.
pub struct Counted(&'static Gauge);

impl Counted {
    pub fn among(gauge: &'static Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}

fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.0001, 2.0, 19))
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

fn plain<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    add(registry, name, help, M::default())
}
