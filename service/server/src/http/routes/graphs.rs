//! A world's document and its three graphs.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use axum::routing::get;
use navd_api::{ExportOptions, GraphKind, Grid, MapDocument, Navmesh, WaypointGraph};
use utoipa::openapi::path::ParameterIn;
use utoipa::openapi::{Content, HttpMethod, ResponseBuilder};
use utoipa::{IntoParams, ToSchema};

use super::subject::{Route, Scope, Subject};
use crate::http::params::Query;
use crate::http::{Api, reply};
use crate::node::Node;
use crate::operations::Result;
use crate::work::Terms;

pub fn routes(scope: Scope) -> Api {
    source_route(scope)
        .merge(graph_route::<Navmesh>(scope, "navmesh", "Get the navigation mesh", GraphKind::Navmesh))
        .merge(graph_route::<Grid>(scope, "grid", "Get a grid of squares or hexes", GraphKind::Grid))
        .merge(graph_route::<WaypointGraph>(scope, "waypoints", "Get the waypoint graph", GraphKind::Waypoints))
}

async fn source(State(node): State<Arc<Node>>, subject: Subject) -> Result<Response> {
    let (bake, revision) = subject.world(&node).await?;
    let write = move |_| Ok(reply::with_revision(revision, reply::large_json(&bake.source()?)?));
    node.work.batches.run_repeatable(Terms::default(), write).await
}

async fn export(node: Arc<Node>, subject: Subject, options: ExportOptions) -> Result<Response> {
    let (bake, _) = subject.world(&node).await?;
    let exporting = node.work.batches.run_repeatable(Terms::default(), move |cancel| {
        Ok(navgen::export::export(&bake.world.cancellable(cancel), &options)?)
    });
    let file = exporting.await?;
    Ok(reply::typed(file.media_type, file.bytes))
}

fn source_route(scope: Scope) -> Api {
    let mut route = Route::new(scope, "source", "Get the map document, with every edit so far");
    let reply =
        ResponseBuilder::new().description("The document.").content("application/json", route.content::<MapDocument>());
    route.operation = route.operation.response("200", reply);
    route.serve(HttpMethod::Get, get(source))
}

fn graph_route<Graph: ToSchema>(scope: Scope, name: &'static str, summary: &str, graph: GraphKind) -> Api {
    let mut route = Route::new(scope, name, summary);
    let reply = ResponseBuilder::new().description("The graph, in the format asked for.");
    let others = ["application/geo+json", "image/svg+xml", "image/png"].into_iter();
    let others = others.chain(["model/obj", "model/gltf-binary"].into_iter().filter(|_| graph == GraphKind::Navmesh));
    let reply = others.fold(reply.content("application/json", route.content::<Graph>()), |reply, media_type| {
        reply.content(media_type, Content::default())
    });
    let options = ExportOptions::into_params(|| Some(ParameterIn::Query));
    route.operation = route.operation.parameters(Some(options)).response("200", reply);
    let handler = move |State(node), subject, Query(options)| export(node, subject, ExportOptions { graph, ..options });
    route.serve(HttpMethod::Get, get(handler))
}
