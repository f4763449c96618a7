//! A world's document and its three graphs.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use axum::routing::get;
use navd_api::MapDocument;
use utoipa::openapi::{HttpMethod, ResponseBuilder};

use super::subject::{Route, Scope, Subject};
use crate::fault::Result;
use crate::http::{Api, reply};
use crate::node::Node;

pub fn routes(scope: Scope) -> Api {
    source_route(scope)
}

async fn source(State(node): State<Arc<Node>>, subject: Subject) -> Result<Response> {
    let (bake, revision) = subject.world(&node).await?;
    node.work.batches.run(move |_| Ok(reply::with_revision(revision, reply::json(&bake.world.document())))).await
}

fn source_route(scope: Scope) -> Api {
    let mut route = Route::new(scope, "source", "Get the map document, with every edit so far");
    let reply =
        ResponseBuilder::new().description("The document.").content("application/json", route.content::<MapDocument>());
    route.operation = route.operation.response("200", reply);
    route.serve(HttpMethod::Get, get(source))
}
