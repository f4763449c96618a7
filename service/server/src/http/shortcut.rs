//! A single path on a map goes past the router, whose boxes and clones would take as long as the path does.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use axum::response::{IntoResponse, Response};

use super::routes;
use crate::node::Node;

const ROUTE: &str = "/v1/maps/{id}/path";

/// The map's id, where a request is for the short cut. The router has the same route, for an id that needs decoding.
pub fn map_of(request: &Request) -> Option<&str> {
    let id = request.uri().path().strip_prefix("/v1/maps/")?.strip_suffix("/path")?;
    (request.method() == Method::POST && !id.is_empty() && !id.contains(['/', '%'])).then_some(id)
}

/// The route that a request is for, as the OpenAPI document writes it.
pub fn route_of(request: &Request) -> Option<&str> {
    request.extensions().get().map(MatchedPath::as_str).or_else(|| map_of(request).map(|_| ROUTE))
}

pub async fn answer(node: Arc<Node>, request: Request) -> Result<Response, Infallible> {
    let id = map_of(&request).unwrap_or_default().to_owned();
    Ok(routes::ask_map_for_path(node, id, request).await.into_response())
}
