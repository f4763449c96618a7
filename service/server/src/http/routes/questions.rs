//! Paths and the other questions about a world.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use navd_api as api;
use navgen::World;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{HttpMethod, Required, ResponseBuilder};

use super::subject::{Route, Scope, Subject};
use crate::fault::Result;
use crate::http::body::Parsed;
use crate::http::{Api, reply};
use crate::node::Node;

/// Where a question is answered.
enum Effort {
    /// On the async thread, as a hop to another would take longer.
    Instant,
    Brief,
    Long,
}

trait Question: DeserializeOwned + ToSchema + Send + 'static {
    type Reply: Serialize + ToSchema;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<Self::Reply>;

    fn effort(&self, world: &World) -> Effort;
}

/// Lists each question once, for its route and for [`NAMES`].
macro_rules! questions {
    ($($name:literal: $question:ident, $summary:literal;)*) => {
        pub const NAMES: &[&str] = &[$($name),*];

        pub fn routes(scope: Scope) -> Api {
            Api::new()$(.merge(route::<api::$question>(scope, $name, $summary)))*
        }
    };
}

questions! {
    "path": PathQuery, "Find a path";
    "paths": PathBatch, "Find many paths at once";
}

impl Question for api::PathQuery {
    type Reply = api::Path;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<api::Path> {
        Ok(api::Path { revision, ..world.path(self)? })
    }

    fn effort(&self, world: &World) -> Effort {
        match self.graph {
            _ if world.is_indexed(self) => Effort::Instant,
            api::GraphKind::Navmesh => Effort::Brief,
            _ => Effort::Long,
        }
    }
}

impl Question for api::PathBatch {
    type Reply = api::PathResults;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<api::PathResults> {
        let mut paths = world.paths(self)?;
        paths.results.iter_mut().for_each(|path| path.revision = revision);
        Ok(paths)
    }

    fn effort(&self, _: &World) -> Effort {
        Effort::Long
    }
}

async fn ask<Q: Question>(
    State(node): State<Arc<Node>>,
    subject: Subject,
    Parsed(question): Parsed<Q>,
) -> Result<Response> {
    let (bake, revision) = subject.world(&node).await?;
    let queue = match question.effort(&bake.world) {
        Effort::Instant => return respond(&question, &bake.world, revision),
        Effort::Brief => &node.work.queries,
        Effort::Long => &node.work.batches,
    };
    queue.run(move |cancel| respond(&question, &bake.world.cancellable(cancel), revision)).await
}

fn respond(question: &impl Question, world: &World, revision: u64) -> Result<Response> {
    let started = Instant::now();
    let answer = question.answer(world, revision)?;
    let micros = started.elapsed().as_micros();
    let timing = format!("work;dur={}.{:03}", micros / 1000, micros % 1000);
    Ok(([(reply::SERVER_TIMING, timing)], reply::json(&answer)).into_response())
}

fn route<Q: Question>(scope: Scope, name: &'static str, summary: &str) -> Api {
    let mut route = Route::new(scope, name, summary);
    let request =
        RequestBodyBuilder::new().required(Some(Required::True)).content("application/json", route.content::<Q>());
    let reply =
        ResponseBuilder::new().description("The answer.").content("application/json", route.content::<Q::Reply>());
    route.operation = route.operation.request_body(Some(request.build())).response("200", reply);
    route.serve(HttpMethod::Post, post(ask::<Q>))
}
