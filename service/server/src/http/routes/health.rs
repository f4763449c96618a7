//! Probes and metrics.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{ACCEPT, VARY};
use axum::response::{IntoResponse, Response};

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
///
/// They are OpenMetrics text. A client that sends `Accept: text/plain`, and no more, gets the same text under that type.
#[utoipa::path(get, path = "/metrics", tag = "server", responses(
    (status = 200, description = "The metrics.", content(
        (String = "application/openmetrics-text"),
        (String = "text/plain"),
    )),
))]
pub async fn metrics(State(node): State<Arc<Node>>, headers: HeaderMap) -> Response {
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
    // Scrapers list `text/plain` with a version, by which they mean Prometheus's older format. This text is not that.
    let media_type = if headers.get(ACCEPT).is_some_and(|accepted| accepted == "text/plain") {
        "text/plain; charset=utf-8"
    } else {
        "application/openmetrics-text; version=1.0.0; charset=utf-8"
    };
    ([(VARY, "accept")], reply::typed(media_type, METRICS.render())).into_response()
}
