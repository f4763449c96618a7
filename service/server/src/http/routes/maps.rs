//! Storing, listing, editing and deleting maps.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use navd_api::{ImportOptions, ListOptions, MapDocument, MapEdit, MapList, MapSummary};

use super::subject::MIN_REVISION;
use crate::http::body::{Parsed, Payload};
use crate::http::params::{Id, Page, Query, header};
use crate::http::reply;
use crate::node::Node;
use crate::operations::Result;
use crate::store::{Precondition, fresh_id};

/// List maps
#[utoipa::path(get, path = "/v1/maps", tag = "maps", params(ListOptions),
    responses((status = 200, description = "A page of maps.", body = MapList)))]
pub async fn list_maps(State(node): State<Arc<Node>>, page: Page) -> Result<Response> {
    reply::large_json(&node.maps.list(&page.after, page.size).await?)
}

/// Upload a map under a new id
///
/// The body is a map document, or a file from an editor, which is recognised by its content.
#[utoipa::path(post, path = "/v1/maps", tag = "maps", params(ImportOptions),
    request_body(content((MapDocument = "application/json"), ("application/octet-stream"))),
    responses((status = 201, description = "The map is stored and answers questions.", body = MapSummary)))]
pub async fn create_map(node: State<Arc<Node>>, options: Query<ImportOptions>, file: Payload) -> Result<Response> {
    put_map(node, Id(fresh_id()), Precondition::default(), options, file).await
}

/// Upload or replace a map
///
/// The body is a map document, or a file from an editor, which is recognised by its content.
#[utoipa::path(put, path = "/v1/maps/{id}", tag = "maps",
    params(("id" = String, Path), ("If-Match" = Option<String>, Header), ("If-None-Match" = Option<String>, Header),
        ImportOptions),
    request_body(content((MapDocument = "application/json"), ("application/octet-stream"))),
    responses(
        (status = 200, description = "The map is replaced.", body = MapSummary),
        (status = 201, description = "The map is stored and answers questions.", body = MapSummary),
    ))]
pub async fn put_map(
    State(node): State<Arc<Node>>,
    id: Id,
    precondition: Precondition,
    Query(options): Query<ImportOptions>,
    file: Payload,
) -> Result<Response> {
    let (summary, created) = node.maps.put(id.checked()?, file, options, precondition).await?;
    let response = summary_reply(&summary);
    Ok(if created { reply::created("/v1/maps", &summary.id, response) } else { response })
}

/// Get a map's summary
#[utoipa::path(get, path = "/v1/maps/{id}", tag = "maps",
    params(("id" = String, Path), ("Navd-Min-Revision" = Option<u64>, Header)),
    responses((status = 200, description = "The summary.", body = MapSummary)))]
pub async fn get_map(State(node): State<Arc<Node>>, Id(id): Id, headers: HeaderMap) -> Result<Response> {
    let map = node.maps.get(&id, header(&headers, MIN_REVISION)?.unwrap_or(0)).await?;
    let summary = map.summary(&id);
    // No limit bounds a name.
    node.work.budget.make_room(summary.name.as_ref().map_or(0, String::len))?;
    Ok(summary_reply(&summary))
}

/// Edit a map
///
/// All or nothing. Running sessions are not affected.
#[utoipa::path(patch, path = "/v1/maps/{id}", tag = "maps",
    params(("id" = String, Path), ("If-Match" = Option<String>, Header), ("If-None-Match" = Option<String>, Header)),
    request_body = MapEdit,
    responses((status = 200, description = "The next revision.", body = MapSummary)))]
pub async fn edit_map(
    State(node): State<Arc<Node>>,
    Id(id): Id,
    precondition: Precondition,
    Parsed(edit, _charge): Parsed<MapEdit>,
) -> Result<Response> {
    Ok(summary_reply(&node.maps.edit(&id, edit, precondition).await?))
}

/// Delete a map
///
/// Its running sessions stay whole.
#[utoipa::path(delete, path = "/v1/maps/{id}", tag = "maps",
    params(("id" = String, Path), ("If-Match" = Option<String>, Header), ("If-None-Match" = Option<String>, Header)),
    responses((status = 204, description = "The map is gone.")))]
pub async fn delete_map(State(node): State<Arc<Node>>, Id(id): Id, precondition: Precondition) -> Result<StatusCode> {
    node.maps.delete(id, precondition).await.map(|()| StatusCode::NO_CONTENT)
}

fn summary_reply(summary: &MapSummary) -> Response {
    reply::with_revision(summary.revision, reply::json(summary))
}
