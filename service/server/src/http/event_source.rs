//! Keeps a browser's `EventSource` trying. It gives up for good on any status but 200, and comes back after a 200 ends.

use axum::extract::{MatchedPath, Request};
use axum::http::StatusCode;
use axum::http::header::{ACCEPT, CACHE_CONTROL, UPGRADE};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{reply, routes};
use crate::operations::Fault;

const EVENT_STREAM: &str = "text/event-stream";

/// Turns a stream's 503 into an empty stream that says when to come back, for a client that accepts nothing else.
pub async fn invite_back(request: Request, next: Next) -> Response {
    let is_event_source = request.headers().get(ACCEPT).is_some_and(|accepted| accepted == EVENT_STREAM)
        && !request.headers().contains_key(UPGRADE)
        && request.extensions().get::<MatchedPath>().is_some_and(|route| route.as_str() == routes::STREAM);
    let response = next.run(request).await;
    if !is_event_source || response.status() != StatusCode::SERVICE_UNAVAILABLE {
        return response;
    }
    let cause = response.extensions().get::<Fault>().map_or("unavailable", |fault| fault.code.name());
    let mut invitation = reply::typed(EVENT_STREAM, format!(": {cause}\nretry: 1000\n\n"));
    // The log still gives the fault.
    *invitation.extensions_mut() = response.into_parts().0.extensions;
    ([(CACHE_CONTROL, "no-cache")], invitation).into_response()
}
