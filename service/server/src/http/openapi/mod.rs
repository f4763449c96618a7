//! The OpenAPI document, made from the routes, and the pages that show it.

mod operations;
mod unions;

use std::sync::LazyLock;

use axum::Router;
use axum::routing::get;
use navd_api::{ClientMessage, Problem};
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::{Api, reply, routes};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "navd",
        description = "Pathfinding, navigation meshes and simulated agents. Requests refuse unknown fields. Replies \
                       may gain fields and enum values. Bodies may be gzipped, and are read by their content.",
        license(name = "MIT OR Apache-2.0", identifier = "MIT OR Apache-2.0"),
    ),
    components(schemas(ClientMessage, Problem)),
    tags(
        (name = "maps", description = "Upload, edit and delete maps."),
        (name = "map questions", description = "Paths, rays, fields and graphs on a map."),
        (name = "sessions", description = "Running worlds with agents in them."),
        (name = "session questions", description = "The same questions, asked of a session's own world."),
        (name = "server", description = "Probes and metrics."),
    ),
)]
struct Outline;

pub fn openapi_document() -> Value {
    let api = Api::with_openapi(Outline::openapi()).merge(routes::anywhere()).merge(routes::at_owner());
    let mut document = json!(api.into_openapi());
    document["components"]["securitySchemes"] = json!({"key": {
        "type": "http", "scheme": "bearer", "description": "Needed where the server was started with keys.",
    }});
    document["security"] = json!([{"key": []}, {}]);
    operations::complete(&mut document);
    unions::discriminate(&mut document);
    document.sort_all_objects();
    document
}

pub fn pages<S: Clone + Send + Sync + 'static>() -> Router<S> {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| openapi_document().to_string());
    let docs = SwaggerUi::new("/docs").config(Config::from("../openapi.json").validator_url("none").use_base_layout());
    Router::new().route("/openapi.json", get(async || reply::typed("application/json", DOCUMENT.as_str()))).merge(docs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_document_is_the_generated_one() {
        let committed = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../openapi/openapi.json")).unwrap();
        assert!(
            serde_json::from_slice::<Value>(&committed).unwrap() == openapi_document(),
            "the API has changed: run `cargo run --release -- openapi > openapi/openapi.json`"
        );
    }
}
