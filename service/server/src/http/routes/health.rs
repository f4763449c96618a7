//! Probes and metrics.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;

use crate::http::reply;
use crate::metrics::METRICS;
use crate::node::Node;
use crate::operations::{Fault, Result};

/// Say whether the process is alive
#[utoipa::path(get, path = "/healthz", tag = "server", responses((status = 200, description = "It is.", body = String)))]
pub async fn health() -> &'static str {
    "ok\n"
}

/// Say whether to send this node requests
///
/// It stays ready while the database is away, as it can still answer for the maps that it has in memory.
#[utoipa::path(get, path = "/readyz", tag = "server", responses(
    (status = 200, description = "It is ready.", body = String),
    (status = 503, description = "It is stopping."),
))]
pub async fn readiness(State(node): State<Arc<Node>>) -> Result<&'static str> {
    if node.leaving.is_cancelled() { Err(Fault::shutting_down()) } else { Ok("ok\n") }
}

/// Get metrics for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "server", responses(
    (status = 200, description = "The metrics.", body = String, content_type = "application/openmetrics-text"),
))]
pub async fn metrics(State(node): State<Arc<Node>>) -> Response {
    let sizes = [
        ("bakes", node.maps.bakes.memory()),
        ("sessions", node.maps.session_memory.total()),
        ("bodies", node.bodies.total()),
        ("heap", crate::memory::allocated()),
        ("budget", node.config.memory),
        ("resident", memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)),
    ];
    for (kind, bytes) in sizes {
        METRICS.memory.get_or_create(&[("kind", kind)]).set(bytes as i64);
    }
    METRICS.maps_loaded.set(node.maps.count_in_memory() as i64);
    METRICS.sessions.set(node.sessions.count_in_memory() as i64);
    METRICS.lease_held.set(node.lease.term().is_ok().into());
    reply::typed("application/openmetrics-text; version=1.0.0; charset=utf-8", METRICS.render())
}
